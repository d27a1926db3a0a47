"""The oracle's prose. The same rows give a model the ideas to write from."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from solo_ocean.english.sentences import first_words
from solo_ocean.english.stems import topic_in
from solo_ocean.games.ocean.oracle import keywords, tables
from solo_ocean.games.ocean.oracle.banter import reply, talk
from solo_ocean.games.ocean.oracle.draws import arc, persona, stakes_row, way_in
from solo_ocean.games.ocean.oracle.tables import table
from solo_ocean.games.ocean.rules.gear import ITEMS, SKILLS
from solo_ocean.games.ocean.rules.stakes import describe, target_of
from solo_ocean.games.ocean.rules.state import Mystery, level
from solo_ocean.games.ocean.view import OceanView
from solo_ocean.kernel.words import capital, the
from solo_ocean.players.decks import already_told, deal
from solo_ocean.players.turns import Spark, Turn

Fields = Mapping[str, str]
COMMON_IDEAS = ("name", "voice", "fear", "protects", "distrusts", "condition", "own_mystery", "place", "start")


def spark(turn: Turn, fields: Fields) -> Spark:
    view: OceanView = turn.view
    made = SPARKS[turn.question.key](turn, view, fields)
    me, who = view.me, persona(turn)
    common = {
        "name": me.name or "a stranger",
        "voice": me.about or who["voice"],
        "fear": who["fear"],
        "protects": view.faces[me.protects].name,
        "distrusts": view.faces[me.distrusts].name,
        "condition": level(me.health),
        "own_mystery": "" if view.mystery is None else view.mysteries[view.mystery].title,
        "place": view.place,
        "start": first_words(made.text),
    }
    text = re.sub(r"(^|[.!?] )(the|a|an) ", lambda start: f"{start[1]}{start[2].title()} ", made.text)
    return replace(made, text=text, ideas=common | dict(made.ideas))


def wake(turn: Turn, view: OceanView, fields: Fields) -> Spark:
    waking, other = table("people")["waking"], fields.get("name") or turn.question.about["other"]
    room, look, card = (deal(turn, waking[deck], deck) for deck in ("rooms", "looks", "cards"))
    first = persona(turn)["waking"]
    seen = look.replace(waking["neighbours"][0], deal(turn, waking["neighbours"], "neighbours"))
    order = (room, first) if turn.luck.chance(65, "room first") else (first, room)
    text = " ".join((*order, seen, card.format(other=other)))
    return Spark(text, {"room": room, "detail": look, "other": other, "start": first_words(first, 5)})


def scene(turn: Turn, view: OceanView, fields: Fields) -> Spark:
    name = fields["place"]
    row = tables.places().get(name.casefold())
    haunt = deal(turn, table("talk")["haunt"], "haunt")
    text = row["text"] if row else f"The way leads into {the(name)}. {haunt}"
    ideas = {"new_place": the(name), "details": str(row["details"] if row else haunt)}
    if thing := fields.get("thing"):
        text += " " + deal(turn, table("stakes")["glimpses"], "glimpses").format(target=capital(the(thing)))
    # A failure shows in the next place, and again now and then.
    if view.consequences and (view.scene % 2 or view.last_loss == view.scene):
        lost = view.consequences[-1] if view.last_loss == view.scene else deal(turn, view.consequences, "losses")
        paid = stakes_row(lost.kind, lost.loss, lost.target, lost.roller)
        gone = any(not face.health for face in view.faces if face.name in (lost.target, lost.roller))
        if paid and not (gone and lost.kind in ("person", "bond")):
            after = paid["after"].format(target=lost.target, roller=lost.roller)
            if after[1:] not in already_told(turn):
                ideas["after"] = capital(after)
                return Spark(f"{text} {capital(after)}", ideas, "scene_after_loss")
    return Spark(text, ideas, hint=f"{name}: {ideas['details']}")


def obstacle(turn: Turn, view: OceanView, fields: Fields) -> Spark:
    name = the(fields["name"])
    if view.monster and name == view.monster.name:
        return _from_world(turn, view, "attacks", obstacle=name)
    if row := tables.obstacles().get(name.casefold()):
        text: str = row.get("text") or f"The way on is barred by {name}."
        return Spark(text, {"obstacle": name, "idea": row.get("idea") or text})
    if name.startswith("the ruin of "):
        text = deal(turn, table("obstacles")["plain"]["aftermath"], "ruin").format(
            lost=name.removeprefix("the ruin of ")
        )
    else:
        text = f"The only way on from {view.place} is past {name}."
    return Spark(text, {"obstacle": name, "idea": text})


def _plain(turn: Turn, part: str, view: OceanView, way: str = "") -> str:
    """A line for an obstacle or an approach that is in no table."""
    about, rows = turn.question.about, table("obstacles")
    if view.monster and about["obstacle"] == view.monster.name:
        return str(deal(turn, table("world")[part], part, view.risks // 2).format(monster=view.monster.name))
    if about["goal"] == "attack":
        return str(deal(turn, rows["attack"][part], part).format(other=about["obstacle"]))
    deck = rows["plain"][f"search_{part}" if about["goal"] == "search" else part]
    return str(deal(turn, deck, part).format(obstacle=about["obstacle"].replace("the attempt", "it"), way=way))


def approach(turn: Turn, view: OceanView, fields: Fields) -> Spark:
    ways = tables.obstacles().get(turn.question.about["obstacle"].casefold(), {}).get("way", [])
    ways = [way for way in ways if not topic_in(str(way), turn.agreement.avoided)]
    suited = [way for way in ways if any(SKILLS[skill] in way["involves"] for skill in view.skills)]
    how = (
        deal(turn, suited if suited and not turn.retries else ways, "ways")["how"]
        if ways
        else _plain(turn, "how", view)
    )
    leads = "marked_leads" if turn.luck.chance(30, "lead") else "leads"
    lead = deal(turn, table("talk")[leads], leads)
    return Spark(f"{lead} {how}.", {"how": how, "lead": lead})


def stakes(turn: Turn, view: OceanView, fields: Fields) -> Spark:
    kind, roller = fields["kind"], turn.question.about["roller"]
    target = target_of(fields, view.here, view.way_out, turn.question.about["friend"])
    loss = fields.get("loss") or f"{target} pays the price"
    row = stakes_row(kind, loss, target, roller)
    then = row["then"].format(target=target, roller=roller) if row else ""
    sign = ""
    if "what" in fields and not view.world.named(target):  # Nobody has heard of it yet.
        signs = {way["name"]: way["sign"] for way in table("obstacles")["way_out"]}
        sign = signs.get(target) or deal(turn, table("stakes")["glimpses"], "glimpses").format(target=capital(target))
    text = " ".join(filter(None, (sign, f"If {roller} fails, {loss}.", then)))
    return Spark(text, {"loss": loss, "then": then, "sign": sign, "target": target}, names=(target,))


def result(turn: Turn, view: OceanView, fields: Fields) -> Spark:
    about, injuries = turn.question.about, table("talk")["injury"]
    part = "won" if turn.question.key == "success" else "lost"
    way = way_in(turn, about["obstacle"])
    outcome = way[part] if way else _plain(turn, part, view, the(fields["way"]) if "way" in fields else "")
    size = ("none", "one", "two", "three")[int(about["dice"])] if view.me.health else "last"
    wound = deal(turn, injuries[size], size, view.risks)
    state = {"hurt": "hurt", "very badly hurt": "badly_hurt"}.get(level(view.me.health))
    worse = deal(turn, injuries[state], state, view.seat) if about["worse"] and state else ""
    ideas = {"outcome": outcome, "wound": wound, "way": fields.get("way", ""), "start": first_words(outcome)}
    ideas["hurt"] = first_words(wound, 3)
    ideas["alas"] = deal(turn, table("talk")["alas"], "alas")
    special = {"escape": "success_escape", "search": "success_search"}.get(about["goal"], "") if part == "won" else ""
    return Spark(" ".join(filter(None, (outcome, wound, worse))), ideas, special, hint=outcome)


def price(turn: Turn, view: OceanView, fields: Fields) -> Spark:
    lost = view.consequences[-1]
    row = stakes_row(lost.kind, lost.loss, lost.target, lost.roller)
    text = row["paid"].format(target=lost.target, roller=lost.roller) if row else f"It happens. {describe(lost)}"
    loss = lost.loss or describe(lost).rstrip(".")
    return Spark(
        text,
        {"loss": capital(loss), "paid": capital(text), "target": lost.target, "start": capital(first_words(text))},
        names=(lost.target,),
    )


def death(turn: Turn, view: OceanView, fields: Fields) -> Spark:
    about = turn.question.about
    deck = "death_killed" if about["killer"] else "death_won" if about["won"] else "death_lost"
    text = deal(turn, table("talk")[deck], deck).format(other=about["killer"])
    return Spark(text, {"idea": text})


def find(turn: Turn, view: OceanView, fields: Fields) -> Spark:
    about = turn.question.about
    text = deal(turn, table("talk")["find"][about["item"]], "find").format(finder=about["finder"])
    item = ITEMS[about["item"]].name.lower()
    return Spark(text, {"thing": item, "idea": text}, names=(item,))


def _mystery(turn: Turn, view: OceanView) -> tuple[Mystery, str]:
    """The mystery that is asked about, and its clues so far."""
    mystery = next(mystery for mystery in view.mysteries if mystery.title == turn.question.about["mystery"])
    return mystery, " ".join(turn.story.prose(clue.ref) for clue in mystery.clues)


def clue(turn: Turn, view: OceanView, fields: Fields) -> Spark:
    about = turn.question.about
    mystery, earlier = _mystery(turn, view)
    row = arc(turn, mystery)["clue"][len(mystery.clues)]
    found, fact, reveal = (
        row[key].format(other=about["other"], mystery=mystery.title) for key in ("find", "fact", "reveal")
    )
    ideas = {"find": found, "fact": fact, "reveal": reveal, "earlier": earlier}
    # After a human's clue the table's storyline may no longer fit, so a model builds on theirs instead.
    by_human = [clue.finder for clue in mystery.clues if clue.buyer == turn.human and not _ours(turn, clue.ref)]
    link = f" It fits what {by_human[-1]} found." if by_human and view.seat != turn.human else ""
    prompt = "clue_building" if by_human else ""
    return Spark(f"I find {found}.{link} {fact} {reveal}", ideas, prompt, (about["other"],), f"You find {found}.")


def _ours(turn: Turn, ref: int) -> bool:
    text = turn.story.prose(ref)
    return any(clue["find"] in text for row in table("mysteries")["arc"] for clue in row["clue"])


def detail(turn: Turn, view: OceanView, fields: Fields) -> Spark:
    text = deal(turn, table("talk")["gift"], "gift").format(other=turn.question.about["other"])
    return Spark(text, {"idea": text})


def truth(turn: Turn, view: OceanView, fields: Fields) -> Spark:
    mystery, earlier = _mystery(turn, view)
    text = arc(turn, mystery)["truth"].format(mystery=mystery.title)
    ideas = {"idea": text, "earlier": earlier}
    return Spark(text, ideas, "" if all(_ours(turn, clue.ref) for clue in mystery.clues) else "truth_building")


def epilogue(turn: Turn, view: OceanView, fields: Fields) -> Spark:
    fate = turn.question.about["fate"]
    text = deal(turn, table("talk")[f"epilogue_{fate}"], fate).format(name=view.me.name)
    return Spark(text, {"idea": text}, f"epilogue_{fate}", names=(view.me.name,) * (fate == "dead"))


def setting(turn: Turn, view: OceanView, fields: Fields) -> Spark:
    known = {row["setting"].casefold(): row["text"] for row in table("mysteries")["sequel"]}
    text = known.get(
        fields["place"].casefold(), f"What was left unfinished comes to light again at {the(fields['place'])}."
    )
    return Spark(text, {"idea": text, "new_place": the(fields["place"])})


def arrive(turn: Turn, view: OceanView, fields: Fields) -> Spark:
    text = deal(turn, table("people")["waking"]["newcomers"], "newcomers")
    return Spark(text, {"idea": text})


def _from_world(turn: Turn, view: OceanView, deck: str, **ideas: str) -> Spark:
    blanks = {**turn.question.about, "monster": view.monster.name if view.monster else "", "way": view.way_out}
    text = capital(deal(turn, table("world")[deck], deck).format_map(blanks))
    return Spark(text, {"idea": text, **ideas})


def monster(turn: Turn, view: OceanView, fields: Fields) -> Spark:
    rows = table("world")["monster"]
    text = next((row for row in rows if row["name"] == fields["name"]), rows[0])["sign"]
    return Spark(text, {"idea": text})


def look(turn: Turn, view: OceanView, fields: Fields) -> Spark:
    about = turn.question.about
    if about["being"] or not keywords.is_searching(turn.heard):
        return _from_world(turn, view, "voices" if about["being"] else "finds")
    text = deal(turn, table("talk")["turns_up"], "turns_up").format(other=about["other"])
    return Spark(text, {"idea": text})


SPARKS: dict[str, Callable[[Turn, OceanView, Fields], Spark]] = {
    **{make.__name__: make for make in (wake, scene, talk, reply, obstacle, approach, stakes, price, death)},
    **{make.__name__: make for make in (find, clue, detail, truth, epilogue, setting, arrive)},
    "floor": lambda turn, view, fields: (
        approach(_at_obstacle(turn), view, fields) if view.obstacle and view.me.health else talk(turn, view, fields)
    ),
    "aside": talk,
    "monster": monster,
    "look": look,
    "climax": lambda turn, view, fields: _from_world(turn, view, "climax"),
    "argue": lambda turn, view, fields: _from_world(turn, view, "pleas"),
    "restate": lambda turn, view, fields: _from_world(turn, view, "stands"),
    "success": result,
    "failure": result,
}


def _at_obstacle(turn: Turn) -> Turn:
    about = {"obstacle": turn.view.obstacle.name, "goal": "raised"}
    return replace(turn, question=replace(turn.question, about=about))
