"""The oracle's decisions: a sound dice game, played to each survivor's temperament."""

from collections.abc import Callable

from solo_ocean.english.syntax import addressed
from solo_ocean.games.ocean.oracle import inventions, keywords, steering, tables
from solo_ocean.games.ocean.oracle.draws import act, chosen, persona, way_in
from solo_ocean.games.ocean.oracle.intents import intent
from solo_ocean.games.ocean.rules.gear import ITEMS
from solo_ocean.games.ocean.view import OceanView
from solo_ocean.kernel.questions import PASS
from solo_ocean.kernel.talk import ANYONE, EVERYONE
from solo_ocean.players.turns import Advice, Turn, correction

# The size of pool that each temperament wants before it rolls.
NERVE = {"bold": 1, "steady": 2, "careful": 2}
RESERVE = 6  # Spare dice to keep for the escape.


def advise(turn: Turn) -> Advice:
    decide = DECISIONS.get(turn.question.key)
    return (decide(turn, turn.view) if decide else Advice()).fitted(turn)


def _options(turn: Turn) -> list[str]:
    return list(turn.question.fields[0].options)


def _slack(view: OceanView) -> int:
    """Dice at the table beyond what the missing clues will cost."""
    return sum(face.health + face.bonus for face in view.faces) - view.clues_left * view.clue_cost


def _bold_move(turn: Turn, view: OceanView) -> str:
    """Whether it is time to go for the way out, or for a throat."""
    me, exits = view.me, turn.question.exits
    living, enemy = view.living(), view.faces[me.distrusts]
    if "attack" in exits and enemy.health and steering.attacks(turn):
        return "attack"
    if "escape" in exits and not steering.doomed(turn):
        fittest = max(face.health for face in living)
        if not view.clues_left:
            return "escape" if me.health >= min(fittest, 3) else ""
        # The human's story is theirs to cut short while they live.
        humans_call = turn.human not in (None, me.seat) and any(face.seat == turn.human for face in living)
        if _slack(view) <= 2 and sum(face.health for face in living) <= 6 and me.health == fittest and not humans_call:
            return "escape"
    grudge = any(bond.kind == "bond" and me.name in (bond.roller, bond.target) for bond in view.consequences)
    if grudge and "attack" in exits and enemy.health > 3 < me.health and persona(turn)["temperament"] == "bold":
        return "attack" if turn.luck.chance(6, f"attack {view.scene}") else ""
    return ""


def talk(turn: Turn, view: OceanView) -> Advice:
    return Advice(move=_bold_move(turn, view))


def floor(turn: Turn, view: OceanView) -> Advice:
    if not view.me.health:
        return Advice(move=PASS)
    if view.obstacle:
        return Advice(move="risk" if view.next_up[0] == view.seat else PASS)
    return Advice(move=_bold_move(turn, view) or PASS * (view.spoken > 0 or view.settled))


def obstacle(turn: Turn, view: OceanView) -> Advice:
    if not turn.given and (move := _bold_move(turn, view)):
        return Advice(move=move)
    return inventions.obstacle(turn, view)


def face(turn: Turn, view: OceanView) -> Advice:
    assert view.obstacle
    if view.turned_back or turn.question.about["last"]:
        return chosen(turn, "face")  # Someone has to, or the story never ends.
    if doomed := steering.doomed(turn):
        return chosen(turn, "face" if doomed.seat == view.seat else "leave")
    me = persona(turn)
    row = tables.obstacles().get(view.obstacle.name.casefold(), {})
    afraid = me["fear_of"] in row.get("involves", ()) or any(
        me["fear_of"] in way["involves"] for way in row.get("way", ())
    )
    frail = view.me.health <= 2 < max(face.health for face in view.faces if face.seat != turn.human)
    leave = frail or (afraid and me["temperament"] != "bold")
    return chosen(turn, "leave" if leave else "face", story=afraid or frail)


def notice(turn: Turn, view: OceanView) -> Advice:
    text, to = turn.heard, turn.question.fields[1]
    listener = addressed(text, [name for name in to.options if name not in (ANYONE, EVERYONE)])
    hard = not keywords.is_talk(text) if turn.question.about["obstacle"] else keywords.is_hard(text)
    if hard is None and listener and keywords.is_question(text):
        hard = False
    fields = {"kind": turn.given.get("kind") or ("risky" if hard else "easy"), "to": listener or ANYONE}
    if EVERYONE in to.options:
        listeners = [name for name in to.options if name not in (ANYONE, EVERYONE)]
        survivors = [face.name for face in view.faces if face.name in listeners]
        fields = intent(text, listeners, survivors, fields["kind"])
    plain = fields.get("act", "talk") in ("talk", "look") and fields.get("deed", "risk") == "risk"
    return Advice(fields, open=("kind",) * (hard is None and plain))


def reply(turn: Turn, view: OceanView) -> Advice:
    """Whether to do as asked."""
    doubts = view.faces[view.me.distrusts].name == turn.question.about.get("other")
    refuses = view.me.health <= 2 or turn.luck.chance(50 if doubts else 15, "stance")
    return Advice({"stance": "refuse" if refuses else "agree"})


def read(turn: Turn, view: OceanView) -> Advice:
    about = turn.question.about
    row = tables.obstacles().get(about["obstacle"].casefold(), {})
    if way := way_in(turn, about["obstacle"]):
        return chosen(turn, ",".join(dict.fromkeys(row["involves"] + way["involves"])))
    scene = f"{about['obstacle']}. {turn.story.prose(int(about['obstacle_ref']))}"
    found = keywords.involves(scene, turn.heard, [face.name for face in view.faces if face.seat != turn.human])
    return chosen(
        turn, ",".join(dict.fromkeys(found + row.get("involves", []))), story=not found and turn.human is not None
    )


def dice(turn: Turn, view: OceanView) -> Advice:
    about, me, temperament = turn.question.about, view.me, persona(turn)["temperament"]
    dear = about["target"] == view.faces[me.protects].name
    first = view.next_up[:1] == [me.seat] and me.seat != turn.human and not view.turned_back
    balks = dear and temperament == "careful" and len(view.next_up) > 2 and turn.luck.chance(40, "balk")
    if first and "back" in _options(turn) and (balks or steering.balks(turn)):
        return chosen(turn, "back")
    if not view.clues_left or steering.doomed(turn) == me:  # Dice have no other use now.
        return chosen(turn, [key for key in _options(turn) if key[0].isdigit()][-1])
    wary = temperament == "careful" and me.health > 6
    wanted = NERVE[temperament] + (wary or dear or about["target"] == view.way_out)
    if _slack(view) <= RESERVE:
        wanted = 1  # A one-die risk wastes nothing, whatever it does to the story.
    wanted -= int(about["extra"]) + 2 * ("shotgun" in about["kit"]) + ("drink" in about["kit"])
    return chosen(turn, str(max(1, min(wanted, 3, me.health - 1))))


def spend(turn: Turn, view: OceanView) -> Advice:
    options, me = _options(turn), view.me
    if "give" in options:
        return chosen(turn, "give")
    if "item" in options and "item" in turn.question.wanted:
        return chosen(turn, "item")
    # Asking for gifts is for those who are nearly there, or when time is running out.
    asks = me.bonus >= view.clue_cost - 1 or view.leaving or act(view) == 3 or "gift" in turn.question.wanted
    if "clue" in options and asks:
        return chosen(turn, "clue")
    curious = me.bonus == 1 and not me.items and act(view) < 3 and turn.luck.chance(14, f"item {view.scene}")
    return chosen(turn, "item" if curious and "item" in options else "keep")


def give(turn: Turn, view: OceanView) -> Advice:
    items, people = turn.question.fields
    dear = view.faces[view.me.protects].name
    return Advice(
        {"item": max(items.options, key=lambda kind: ITEMS[kind].gift)}
        | ({"to": dear} if dear in people.options else {})
    )


def gift(turn: Turn, view: OceanView) -> Advice:
    grudging = turn.question.about["buyer"] == view.faces[view.me.distrusts].name and act(view) < 3 and not view.leaving
    grudging = grudging and "gift" not in turn.question.wanted
    return chosen(turn, "0" if grudging and turn.luck.chance(50, "grudge") else _options(turn)[-1], story=grudging)


def attack(turn: Turn, view: OceanView) -> Advice:
    enemy, targets = view.faces[view.me.distrusts].name, _options(turn)
    return Advice({"victim": enemy}) if enemy in targets else Advice(move=PASS)


def _any(story: bool = False) -> Callable[[Turn, OceanView], Advice]:
    return lambda turn, view: chosen(turn, turn.luck.pick(_options(turn), "any"), story)


DECISIONS: dict[str, Callable[[Turn, OceanView], Advice]] = {
    "wake": inventions.wake,
    "mystery": _any(),
    "scene": inventions.scene,
    "talk": talk,
    "floor": floor,
    "aside": lambda turn, view: Advice(move=PASS),
    "notice": notice,
    "reply": reply,
    "monster": inventions.monster,
    "world": correction,
    "obstacle": obstacle,
    "face": face,
    "reading": read,
    "correct": lambda turn, view: chosen(turn, turn.question.fields[0].default or ""),
    "stakes": inventions.stakes,
    "kit": lambda turn, view: chosen(turn, ",".join(_options(turn))),
    "dice": dice,
    "drink": lambda turn, view: chosen(turn, "keep" if turn.question.about["won"] else "again"),
    "success": inventions.way,
    "way": inventions.way,
    "spend": spend,
    "give": give,
    "gift": gift,
    "expose": _any(story=True),
    "attack": attack,
    "legacy": lambda turn, view: chosen(turn, "item" if turn.luck.chance(15, "legacy") else "pass"),
    "follow": lambda turn, view: chosen(turn, "go", story=bool(view.clues_left)),
    "setting": inventions.setting,
    "new_mystery": inventions.new_mystery,
    "new_name": inventions.name,
    "skill": _any(),
    "mend": lambda turn, view: chosen(turn, _options(turn)[-1]),
}
