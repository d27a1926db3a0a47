"""The decisions of an AI GM, and what the table deals and reads."""

from collections.abc import Callable

from solo_ocean.english.stems import topic_in
from solo_ocean.english.syntax import addressed
from solo_ocean.games.astronauts.oracle import draws, keywords, tables
from solo_ocean.games.astronauts.oracle.tables import EXPEDITIONS, table
from solo_ocean.games.astronauts.rules.crew import TRAIT_FIELDS
from solo_ocean.games.astronauts.rules.state import GOALS
from solo_ocean.games.astronauts.rules.task import FAVOURABLE, NONE
from solo_ocean.games.astronauts.view import AstronautsView
from solo_ocean.kernel.questions import MAX_NAME, ticked
from solo_ocean.kernel.talk import ANYONE, EVERYONE
from solo_ocean.players.decks import Row, allowed, deal
from solo_ocean.players.turns import Advice, Turn

# How many hindrances the GM names, by kind of scene. Each is as likely as the next.
HINDRANCES = {
    "mission": (1, 2, 2, 3),
    "repair": (0, 0, 1, 1),
    "trust": (0, 0, 1),
    "personal": (0, 0, 0, 1),
    "event": (1, 2, 2, 3),
}
# The percent chance of favourable conditions. For a personal scene an astronaut picks their moment.
FAVOURED = {"personal": 80}
USUALLY_FAVOURED = 35


def expedition(turn: Turn, view: AstronautsView) -> Advice:
    wish = turn.question.about["wish"]
    if wish not in EXPEDITIONS:
        premise = turn.agreement.premise  # One that no table knows is not swapped for one that does.
        wish = (draws.expedition_of(premise) or "aboard") if premise else turn.luck.pick(EXPEDITIONS, "expedition")
    return Advice({"goal": table(wish)["goal"], "home": table(wish)["home"]})


def sheet(turn: Turn, view: AstronautsView) -> Advice:
    seat, people = int(turn.question.about["of"]), table("people")
    nation, job = (deal(turn, people[deck], deck, seat) for deck in ("nation", "job"))
    rows = (job["trait"], *(deal(turn, people[deck], deck, seat) for deck in ("skill", "body", "mind")))
    given = view.face(seat)
    dealt = turn.luck.card(("she/her", "he/him"), "pronouns", seat)
    pronouns = given.pronouns or ("they/them" if given.name or given.manner else dealt)  # A name is not guessed from.
    names = nation.get(pronouns.split("/")[0].casefold(), people["any_name"])
    first = turn.luck.below(len(names), "name")
    taken = {face.name.casefold() for face in view.faces}
    free = [name for name in (*names[first:], *names[:first], *people["any_name"]) if name.casefold() not in taken]
    fields = {"name": free[0], "pronouns": pronouns, "nation": nation["name"], "job": job["name"]}
    return Advice(fields | {blank: row["name"] for blank, row in zip(TRAIT_FIELDS, rows, strict=True)})


def goals(turn: Turn, view: AstronautsView) -> Advice:
    seat = int(turn.question.about["of"])
    return Advice({kind: deal(turn, table("goals")[kind], f"{kind} goals", seat)["goal"] for kind in GOALS})


def task_of(turn: Turn) -> Row:
    """The row for the task in hand: the one that an AI roller named, or else the nearest to a human's words."""
    view: AstronautsView = turn.view
    assert view.scene
    if row := tables.tasks().get(turn.question.about["task"]):
        return row
    plain, subject = keywords.plain_task(turn.heard), view.scene.subject
    usual: Row = table("reading").get(view.scene.kind, {})
    match view.scene.kind:
        case "mission":
            return plain
        case "event" if known := tables.events().get(subject.casefold()):
            return plain | {key: known[key] for key in ("against", "complication")} | usual | {"also": known["tags"]}
    return plain | usual


def ruling(turn: Turn, view: AstronautsView) -> Advice:
    assert view.scene
    row, roller, question = task_of(turn), view.face(view.scene.seat), turn.question
    traits = ticked(question.fields[0].default or "")
    unread = False
    if roller.seat == turn.human and not question.about["task"]:
        traits = keywords.traits_in(turn.heard, roller.traits, row.get("also", ()))
        unread = not traits
    favours = traits + [FAVOURABLE] * turn.luck.chance(FAVOURED.get(view.scene.kind, USUALLY_FAVOURED), "conditions")
    count = turn.luck.pick(HINDRANCES[view.scene.kind], f"hindrances {turn.retries}")
    if {"paid", "complication", "repair"}.intersection(question.wanted) and view.scene.kind == "event":
        count = 3
    named = [one for one in row["against"] if not topic_in(one, turn.agreement.avoided)][:count]
    while len(", ".join(named)) > MAX_NAME:
        named.pop()
    fields = {"favours": ",".join(dict.fromkeys(favours)), "hindrances": ", ".join(named) or NONE}
    for field in question.fields[2:]:
        fields[field.name] = str(row.get(field.name, "")).format(name=roller.name)
        if field.name == "complication":
            spares = (fields[field.name], *table("reading")["complications"])
            fields[field.name] = next(one for one in spares if one and one.casefold() not in field.refused)
    return Advice(fields, open=("favours",) * unread)


def event(turn: Turn, view: AstronautsView) -> Advice:
    """The expedition's own troubles take turns with those of any spacecraft. The spotlight goes round."""
    own, common = draws.expedition(view)["event"], table("aboard")["event"]
    rows = allowed(turn, own if turn.luck.card((True, False), "own events", turn.question.nth) else common)
    fresh = [row for row in rows if row["name"] not in view.done and row["complication"] not in view.complications]
    on_duty = [face for face in view.faces if not face.relieved and face.seat != view.exposed] or view.faces
    row = deal(turn, fresh or rows, "events")
    nearest = [deal(turn, on_duty, "facers", 2 * turn.question.nth + index) for index in range(2)]
    facer = max(nearest, key=lambda face: len(draws.fitting(face.traits, row["tags"])))
    return Advice({"name": row["name"], "who": facer.name})


def notice(turn: Turn, view: AstronautsView) -> Advice:
    names = [name for name in turn.question.fields[0].options if name not in (ANYONE, EVERYONE)]
    return Advice({"to": addressed(turn.heard, names) or ANYONE, "act": "talk"})


def cost(turn: Turn, view: AstronautsView) -> Advice:
    return Advice({"kind": keywords.cost(turn.heard)})


DECISIONS: dict[str, Callable[[Turn, AstronautsView], Advice]] = {
    **{decide.__name__: decide for decide in (expedition, sheet, goals, ruling, event, notice, cost)},
    "stakes": ruling,
}
