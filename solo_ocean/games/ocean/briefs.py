"""What a model that invents is told for each question, and what it may pick from. No story here is the tables'."""

from collections.abc import Callable
from dataclasses import replace

from solo_ocean.games.ocean.oracle.draws import act, monster_is_due, persona
from solo_ocean.games.ocean.oracle.tables import table
from solo_ocean.games.ocean.rules.gear import ITEMS
from solo_ocean.games.ocean.rules.stakes import broken
from solo_ocean.games.ocean.rules.state import MYSTERIES, Mystery, level
from solo_ocean.games.ocean.rules.talk import ACTS, DEEDS
from solo_ocean.games.ocean.view import OceanView
from solo_ocean.kernel.questions import MAX_NAME
from solo_ocean.kernel.words import listed, the, words
from solo_ocean.kernel.world import Sort
from solo_ocean.players import briefing, language
from solo_ocean.players.decks import deal
from solo_ocean.players.turns import Advice, Brief, Turn

_QUOTED = ("thing", "keeps", "stranger", "gift")
# These need nothing beyond what every prompt is given.
_PLAIN = {"monster", "climax", "approach", "failure", "death", "detail", "way", "setting", "arrive", "argue", "hint"}
_PLAIN |= {"expose"}
# Begun with these, a small model's clue is about its mystery.
_SUBJECTS = dict(zip(MYSTERIES, ("we", "the Station", "the monsters"), strict=True))
# A small model takes a bare "move" or "look" for any movement or any sight.
_SAID_AS = {
    "talk": "chatting",
    "request": "requesting help",
    "look": "examining",
    "move": "choosing where to go",
    "gift": "handing over",
    "risk": "a dangerous feat",
    "attack": "hurting someone",
    "escape": "quitting the Station",
}


def brief(turn: Turn, advice: Advice) -> Brief | None:
    view: OceanView = turn.view
    key = turn.question.key
    made = Brief(key) if key in _PLAIN else _BRIEFS[key](turn, view, advice) if key in _BRIEFS else None
    return made and replace(made, values={**_common(turn, view), **made.values}, quoted=(*_QUOTED, *made.quoted))


def _common(turn: Turn, view: OceanView) -> dict[str, str]:
    monster = view.monster
    human = view.faces[turn.human] if turn.human is not None else None
    values = {
        "premise": turn.agreement.premise,
        "here": view.place,
        "monster": monster.name if monster else "",
        "ways": monster.about if monster else "",
        "things": listed([one.name for one in view.world.at_hand(view.here, "thing")][-4:]),
        "nudge": deal(turn, table("world")["nudges"], "nudges", view.scene),
        "human": human.name if human else "",
        "idea": briefing.idea(turn),
    }
    if view.seat < 0:
        return values
    me = view.me

    def own(sort: Sort) -> str:
        return next((one.about or turn.story.prose(one.ref or 0) for one in view.world.of(sort, owner=me.name)), "")

    return values | {
        "me": me.name or "a stranger",
        "voice": me.about or persona(turn)["voice"],
        "protects": view.faces[me.protects].name,
        "distrusts": view.faces[me.distrusts].name,
        "condition": level(me.health),
        "my_want": own("want"),
        "promised": own("promise"),
        "refused": own("refusal"),
    }


def wake(turn: Turn, view: OceanView, advice: Advice) -> Brief:
    name = advice.fields.get("name", "")
    return Brief("wake", {"other": name or turn.question.about["other"]}, {"name": name} if name else {})


def scene(turn: Turn, view: OceanView, advice: Advice) -> Brief:
    if place := turn.given.get("place") or turn.question.about["bound_for"]:
        return Brief("scene_again" if place == view.here else "scene_at", {"there": the(place)}, {"place": place})
    return Brief("scene")


def talk(turn: Turn, view: OceanView, advice: Advice) -> Brief:
    question, me = turn.question, view.me
    if not me.health:
        return Brief("haunt")
    if view.obstacle and question.key == "floor":
        return Brief("approach", {"obstacle": view.obstacle.name})
    if occasion := question.about.get("occasion"):
        return Brief("react_exposed" if occasion == "clue" and question.about["touched"] else f"react_{occasion}")
    enemy = view.faces[me.distrusts]
    feud = broken(view.consequences, me.name, enemy.name)
    if feud and "attack" in question.exits and enemy.health and enemy.seat != turn.human and not turn.retries:
        choices = {"keep the peace": {}, f"attack {enemy.name}": {"move": "attack"}}
        return Brief("talk", {"enemy": enemy.name}, menus={"choice": choices})
    return Brief("talk")


def reply(turn: Turn, view: OceanView, advice: Advice) -> Brief:
    return Brief("request" if turn.question.fields else "reply" if turn.question.about["other"] else "talk")


def look(turn: Turn, view: OceanView, advice: Advice) -> Brief:
    being = view.world.named(turn.question.about["being"])
    return Brief("voice", {"about": being.about}) if being else Brief("look")


def notice(turn: Turn, view: OceanView, advice: Advice) -> Brief:
    kinds = {_SAID_AS[act]: {"kind": "easy", "act": act} for act in ACTS}
    kinds |= {_SAID_AS[deed]: {"kind": "risky", "deed": deed} for deed in DEEDS}
    kinds["following a trail"] = {"kind": "easy", "act": "move", "place": ""}  # Or the trail is taken for a room.
    if briefing.asks(turn.heard):
        kinds = {said: fields for said, fields in kinds.items() if fields.get("act") != "move"}
    options = list(turn.question.fields[1].options)
    if (monster := view.monster) and monster.name in options:
        # Offered every time, a small model has every line said to it.
        present = view.obstacle and view.obstacle.name == monster.name
        if not (present or set(words(monster.name)[-1:]) & set(words(turn.heard)) or '"' in turn.heard):
            options.remove(monster.name)
    whom = briefing.listeners(options)
    return Brief("notice", menus={"does": kinds, "to": whom}, quoted=("place",), guesses=advice.fields, apart=True)


def obstacle(turn: Turn, view: OceanView, advice: Advice) -> Brief:
    if view.monster and monster_is_due(view) and not turn.given:
        return Brief("obstacle_monster", fields={"name": view.monster.name[:MAX_NAME].strip()})
    return Brief("obstacle", quoted=("name",), whole=True)


def face(turn: Turn, view: OceanView, advice: Advice) -> Brief | None:
    """Once the party has turned back, the oracle's advice keeps the story moving."""
    assert view.obstacle
    return None if view.turned_back else Brief("face", {"obstacle": view.obstacle.name})


def stakes(turn: Turn, view: OceanView, advice: Advice) -> Brief | None:
    """Only what the story already holds can be threatened, and not the same thing time after time."""
    about, fields = turn.question.about, {field.name: field.options for field in turn.question.fields}
    targets = {name: {"kind": "person", "who": name} for name in fields["who"]}
    targets |= {name: {"kind": "thing", "thing": name} for name in list(fields.get("thing", ()))[-4:]}
    if "place" in fields["kind"]:
        targets[view.place] = {"kind": "place"}
    if about["friend"] and act(view) > 1:
        targets[f"the bond between {about['roller']} and {about['friend']}"] = {"kind": "bond"}
    if view.way_out and "way_out" in fields["kind"]:
        targets[view.way_out] = {"kind": "way_out"}
    lately = [one.target for one in view.consequences[-2:]]
    resting = "bond" if turn.question.nth % 3 else ""  # A small model picks the bond whenever it can.
    fresh = {name: one for name, one in targets.items() if name not in lately and one["kind"] != resting}
    given = {name: one for name, one in targets.items() if all(turn.given.get(key) == one[key] for key in one)}
    return Brief("stakes", menus={"target": given or fresh or targets}, whole=True) if targets else None


def price(turn: Turn, view: OceanView, advice: Advice) -> Brief:
    lost = view.consequences[-1]
    return Brief("price", {"roller": lost.roller, "loss": lost.loss or turn.heard}, retells=(turn.heard,))


def success(turn: Turn, view: OceanView, advice: Advice) -> Brief:
    return Brief("escape" if turn.question.about["goal"] == "escape" else "success")


def _mystery(turn: Turn, view: OceanView) -> Mystery:
    return next(one for one in view.mysteries if one.title == turn.question.about["mystery"])


def clue(turn: Turn, view: OceanView, advice: Advice) -> Brief:
    mystery = _mystery(turn, view)
    clues = tuple(turn.story.prose(one.ref) for one in mystery.clues)
    theory = view.world.theory(mystery.title)
    subject = "" if language.sample(turn) else _SUBJECTS.get(mystery.title, "")
    # A mystery's first clue goes on from a truth, or a small model starts another story.
    solved = [turn.story.prose(one.truth) for one in view.mysteries if one.truth]
    known = " ".join((turn.agreement.premise, *(clues or solved)[:1]))
    values = {"my_theory": theory, "known": known, "subject": subject}
    values |= {f"clue{number}": text for number, text in enumerate(clues, start=1)}
    key = turn.question.key
    return Brief(key, values, notes=("settled",), retells=clues * (key == "truth"), backstory=True)


def epilogue(turn: Turn, view: OceanView, advice: Advice) -> Brief:
    fate = turn.question.about["fate"]
    return Brief(f"epilogue_{fate}" if fate in ("dead", "stayed") else "epilogue")


_BRIEFS: dict[str, Callable[[Turn, OceanView, Advice], Brief | None]] = {
    **{one.__name__: one for one in (wake, scene, talk, reply, look, notice, obstacle, face, stakes, price)},
    **{one.__name__: one for one in (success, clue, epilogue)},
    "floor": talk,
    "truth": clue,
    "record": lambda turn, view, advice: Brief("record", quoted=("next", "wound")),
    "reading": lambda turn, view, advice: Brief("reading", apart=True),
    "restate": lambda turn, view, advice: Brief("restate", retells=tuple(one.text for one in turn.story.lines()[-6:])),
    "new_mystery": lambda turn, view, advice: Brief("new_mystery"),
    "find": lambda turn, view, advice: Brief("find", {"item": ITEMS[turn.question.about["item"]].name.lower()}),
}
