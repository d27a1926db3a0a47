"""Keeping the world's record: what narration brings into it, and the monster."""

from dataclasses import replace

from solo_ocean.games.ocean.rules.state import Ocean, Survivor
from solo_ocean.kernel import record
from solo_ocean.kernel.questions import MAX_NAME, TABLE, Facts, Field, quiet
from solo_ocean.kernel.record import has_world
from solo_ocean.kernel.table import Said, Table
from solo_ocean.kernel.words import capital, the, words
from solo_ocean.kernel.world import Detail

NEARNESS = ("somewhere far off", "on their trail", "a room or two away", "just out of sight", "almost upon them")


def nearness(failures: int) -> str:
    return NEARNESS[min(failures, len(NEARNESS) - 1)]


def note(table: Table[Ocean], teller: Survivor, said: Said) -> None:
    """Copy an answer's details into the record."""
    state = table.state
    record.note(table, said, (teller.name or "A stranger") * teller.alive)
    for sort in ("wound", "want"):
        if about := said.fields.get(sort):
            state.world = state.world.noting(Detail(sort, about=about, owner=teller.name))
    if words(place := said.fields.get("next", "")) and state.lead is None:
        set_out(state, place)


def note_narration(table: Table[Ocean], teller: Survivor, said: Said, *wanted: str) -> None:
    """An AI seat gives the details with its prose. The table reads them out of a human's."""
    if has_world(table) and teller.seat == table.setup.human and not any(map(said.fields.get, wanted)):
        read = table.fill(TABLE, "record", *map(quiet, wanted), heard=said.ref, speaker=teller.name)
        said = replace(read, fields={**said.fields, **read.fields})
    note(table, teller, said)


def set_out(state: Ocean, name: str) -> bool:
    """Settle where the next scene is. False if that place is lost."""
    known = state.place(name)
    if known and known.lost:
        return False
    first, _, rest = name.partition(" ")
    state.heading = (
        known.name if known else capital(rest if first.casefold() == "the" and rest else name)[:MAX_NAME].strip()
    )
    return True


def first_sign(table: Table[Ocean]) -> None:
    """The monster gets its ways, which last. What it is stays a mystery."""
    state = table.state
    taken = {one.name.casefold(): "That is a survivor." for one in state.survivors}
    said = table.narrate(
        state.ring(-1)[0].seat,
        "monster",
        "Tell us the first sign of the thing that is in here with the survivors.",
        Field("name", "What do the survivors call it?", kind="name", refused=taken),
        quiet("nature"),
        quiet("hunger"),
        keep="chapter",
    )
    ways = (said.fields.get("nature", ""), said.fields.get("hunger", ""))
    about = " ".join(f"{capital(one.rstrip('.'))}." for one in ways if one)
    name = the(said.fields["name"])
    state.world = state.world.without(state.world.named(name)).noting(Detail("monster", name, about))
    table.say("event", f"The survivors come to call it {name}.", keep="chapter")


def draw_closer(table: Table[Ocean]) -> None:
    state = table.state
    if state.monster and state.living() and len(state.consequences) < len(NEARNESS):
        table.say("event", f"Closer now: {state.monster.name}, {nearness(len(state.consequences))}.")
        table.teach("closer")


def bar_the_way(table: Table[Ocean], roller: Survivor) -> bool:
    """The climax: the first try for a way out brings the monster into the open."""
    state = table.state
    if not state.monster or state.cornered:
        return False
    state.cornered = True
    ask = f"{capital(state.monster.name)} comes between {roller.name} and {state.way_out}. Show it at last."
    with table.undisturbed():
        table.narrate(
            state.distrusted(roller).seat, "climax", ask, label="Obstacle", facts=Facts("open"), roller=roller.name
        )
    return True


def leave_behind(state: Ocean, dead: Survivor) -> None:
    """What the dead carried lies where they fell, and they want and promise nothing."""
    for one in state.world.of("thing", owner=dead.name):
        state.world = state.world.noting(replace(one, owner="", place=state.here))
    state.world = state.world.without(*[one for one in state.world.details if one.owner == dead.name])


def react(table: Table[Ocean], first: Survivor, teller: Survivor, ref: int, occasion: str) -> None:
    """An AI survivor takes in a clue or a death: if possible, the one whom it touches most."""
    living = table.state.living(first.seat)
    hearers = [one for one in living if one is not teller and one.seat != table.setup.human and one.safe == teller.safe]
    if has_world(table) and hearers:
        touched = "yes" * (hearers[0] is first)
        table.narrate(
            hearers[0].seat,
            "talk",
            "How do you take that?",
            heard=ref,
            occasion=occasion,
            other=teller.name,
            touched=touched,
        )
