"""The beats of edition 1 that edition 2 replaced. Saves that began under it are played by these for good."""

from solo_ocean.games.ocean.rules import items
from solo_ocean.games.ocean.rules.flow import BOLD_MOVES, bold_move, enter, next_up, offer, raise_obstacle, turn_back
from solo_ocean.games.ocean.rules.risks import risk
from solo_ocean.games.ocean.rules.state import Obstacle, Ocean, Survivor, closed
from solo_ocean.games.ocean.rules.talk import HAS_TO_WAIT, KINDS, reply
from solo_ocean.kernel import talk
from solo_ocean.kernel.questions import PASS, TABLE, Field
from solo_ocean.kernel.table import Table
from solo_ocean.kernel.talk import ANYONE


def scene(table: Table[Ocean]) -> str:
    state = table.state
    if not state.scene:
        first = state.survivors[0]
        wins, losses = state.protected(first).name, state.distrusted(first).name
        table.explain("ties", f"{first.name}'s wins will pay {wins}, and {first.name}'s losses {losses}.")
    framer = state.ring(state.scene + 1)[0]
    if framer.seat == table.setup.human:
        table.teach("scene")
    lost = closed(place.name for place in state.places if place.lost)
    said = table.narrate(
        framer.seat,
        "scene",
        "Describe the place: what do we see, hear and smell, and what invites a closer look?",
        Field("place", "Your turn to frame a scene. Name the next place, or one to go back to.", {}, "name", lost),
        heading=f"Scene {state.scene + 1} · {{place}}",
    )
    enter(state, said.fields["place"])
    state.scene, state.spoken, state.urged = state.scene + 1, 0, None
    items.read_kept_books(table)
    return "explore"


def explore(table: Table[Ocean]) -> str:
    """An AI survivor takes in the place. With no human to answer, another sometimes does."""
    state, human = table.state, table.setup.human
    talkers = [survivor for survivor in state.living(state.scene + 2) if survivor.seat != human]
    if talkers:
        said = table.narrate(talkers[0].seat, "talk", "What do you say or do here?", exits=BOLD_MOVES)
        if said.move and (beat := bold_move(table, talkers[0], said.move)):
            return beat
        if not said.move and human is None and len(talkers) > 1 and state.scene % 3 == 1:
            reply(table, talkers[0], said.ref, talkers[-1].name)
    return "obstacle" if human is None else "floor"


def floor(table: Table[Ocean]) -> str:
    """The human says one thing. They keep the floor until they pass it or dice are rolled."""
    state = table.state
    assert table.setup.human is not None
    you = state.survivors[table.setup.human]
    if not you.alive:
        ask = "Add a detail to this place, or press Enter to watch."
    elif state.obstacle:
        table.teach("obstacle")
        ask = f"How do you tackle {state.obstacle.name}? Or talk it over, /back away, or Enter to leave it to others."
    else:
        table.teach("floor")
        ask = "What do you say or do? Enter moves on."
    said = table.narrate(you.seat, "floor", ask, exits=(PASS, "risk", "back", "obstacle", *BOLD_MOVES))
    if said.move == PASS:
        return "face" if state.obstacle else "obstacle"
    if said.move == "back":
        return turn_back(table)
    if said.move == "obstacle":
        return raise_obstacle(table, you) or "floor"
    if said.move in BOLD_MOVES:
        return bold_move(table, you, said.move) or "floor"
    approach = None
    if not said.move:
        state.spoken += 1
        to, hard = notice(table, you, said.ref, state.obstacle)
        if not hard:
            reply(table, you, said.ref, to)
            return "floor"
        approach = said.ref
    if not state.obstacle:
        table.say("rule", "That is an obstacle: nobody gets past a hard thing for free.")
    return "spend" if risk(table, you, state.obstacle or Obstacle("the attempt", "attempt"), approach) else "floor"


def face(table: Table[Ocean]) -> str:
    """The AI survivors decide, one after another, whether to take the obstacle on."""
    state = table.state
    assert state.obstacle
    willing = [survivor for survivor in next_up(state) if survivor.seat != table.setup.human]
    options = {"face": "face it", "leave": "leave it"}
    for survivor in willing:
        last = "yes" if survivor is willing[-1] else ""
        faces = table.choose(survivor.seat, "face", f"Do you face {state.obstacle.name}?", options, last=last) == "face"
        if faces and risk(table, survivor, state.obstacle):
            return "spend"
    return turn_back(table)


def spend(table: Table[Ocean]) -> str:
    state = table.state
    for survivor in state.living(state.scene):
        while offer(table, survivor):
            pass
    return "end" if state.anyone_safe() or not state.living() else "scene"


def notice(table: Table[Ocean], you: Survivor, ref: int, obstacle: Obstacle | None) -> tuple[str, bool]:
    """The table reads a narration: whom it speaks to, and whether it needs a risk."""
    state = table.state
    if not you.alive:
        return ANYONE, False
    listeners = {other.name: other.name for other in state.others(you) if other.name}
    fields = table.fill(
        TABLE,
        "notice",
        Field("kind", "What is it?", KINDS),
        Field("to", "Whom does it speak to?", listeners | {ANYONE: "nobody in particular"}),
        heard=ref,
        speaker=you.name,
        obstacle=obstacle.name if obstacle else "",
    ).fields
    return fields["to"], fields["kind"] == "risky"


def interlude(table: Table[Ocean], seat: int) -> None:
    you = table.state.survivors[seat]

    def answer(ref: int) -> None:
        to, hard = notice(table, you, ref, None)
        if hard:
            table.say("rule", HAS_TO_WAIT)
        else:
            reply(table, you, ref, to)

    talk.interlude(table, seat, answer)
