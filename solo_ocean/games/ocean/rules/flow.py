"""The loop: a place, talk, an obstacle, a risk, and dice to spend."""

from dataclasses import replace

from solo_ocean.games.ocean.rules import clues, items, talk, world
from solo_ocean.games.ocean.rules.attacks import attack
from solo_ocean.games.ocean.rules.escape import escape
from solo_ocean.games.ocean.rules.risks import risk, risk_refusal
from solo_ocean.games.ocean.rules.rolling import may_back_out
from solo_ocean.games.ocean.rules.state import Obstacle, Ocean, Place, Survivor, closed, spellings
from solo_ocean.kernel.questions import PASS, Facts, Field
from solo_ocean.kernel.record import details, has_world
from solo_ocean.kernel.table import Table
from solo_ocean.kernel.words import counted, the

BOLD_MOVES = ("escape", "attack")
_MOST_WANDERED = 2  # Scenes with no obstacle, before the others have to raise one.
_MOST_STAYED = 1


def scene(table: Table[Ocean]) -> str:
    """The place that the party set out for, or else one of the framer's choosing."""
    state, human = table.state, table.setup.human
    if not state.scene:
        first = state.survivors[0]
        wins, losses = state.protected(first).name, state.distrusted(first).name
        table.explain("ties", f"{first.name}'s wins will pay {wins}, and {first.name}'s losses {losses}.")
    # Whoever led the way is told what they find.
    framer = next(one for one in state.ring(state.scene + 1) if one.seat != human or state.lead is None)
    refused = closed(place.name for place in state.places if place.lost)
    if state.stayed >= _MOST_STAYED and state.lead is None:
        refused = dict.fromkeys(spellings(state.here), "It is time to move on.") | refused
    heading = "" if state.heading.casefold() in refused else state.heading
    ask = "Your turn to frame a scene. Name the next place, or one to go back to."
    if heading and framer.seat != human:
        place = Field("place", ask, {heading: heading})
    else:
        place = Field("place", ask, {}, "name", refused, default=heading or None)
    if framer.seat == human:
        table.teach("scene")
    lead, state.heading, state.lead = state.lead, "", None
    said = table.narrate(
        framer.seat,
        "scene",
        "Describe the place: what do we see, hear and smell, and what invites a closer look?",
        place,
        *details(table, "thing", "stranger"),
        heard=lead,
        heading=f"Scene {state.scene + 1} · {{place}}",
        bound_for=heading,
    )
    left = state.here
    enter(state, said.fields["place"])
    state.stayed = (state.stayed + 1) * (state.here == left)
    state.scene, state.wandered, state.spoken, state.urged = state.scene + 1, state.wandered + 1, 0, None
    state.settled, state.bound = False, {}
    world.note_narration(table, framer, said, "thing", "stranger")
    items.read_kept_books(table)
    return "explore"


def enter(state: Ocean, name: str) -> None:
    place = state.place(name)
    if place is None:
        state.places += (Place(name, (state.here,)),)
    elif place.name != state.here and state.here not in place.links:
        linked = replace(place, links=(*place.links, state.here))
        state.places = tuple(linked if known is place else known for known in state.places)
    state.here = place.name if place else name


def bold_moves(table: Table[Ocean], survivor: Survivor) -> tuple[str, ...]:
    """While the human lives, the ending is theirs unless they hand it over."""
    state, human = table.state, table.setup.human
    theirs = has_world(table) and human is not None and human != survivor.seat and state.survivors[human].alive
    return ("attack",) if theirs and not state.yielded else BOLD_MOVES


def explore(table: Table[Ocean]) -> str:
    """An AI survivor takes in the place. With no human to answer, another sometimes does."""
    state, human = table.state, table.setup.human
    if talkers := [survivor for survivor in state.living(state.scene + 2) if survivor.seat != human]:
        said = table.narrate(
            talkers[0].seat,
            "talk",
            "What do you say or do here?",
            *details(table, "keeps"),
            exits=bold_moves(table, talkers[0]),
        )
        if said.move and (beat := bold_move(table, talkers[0], said.move)):
            return beat
        world.note(table, talkers[0], said)
        if not said.move and human is None and len(talkers) > 1 and state.scene % 3 == 1:
            talk.reply(table, talkers[0], said.ref, talkers[-1].name)
    if state.lead is not None:
        return "scene"
    return "obstacle" if human is None or state.wandered > _MOST_WANDERED else "floor"


def floor(table: Table[Ocean]) -> str:
    """The human says one thing. They keep the floor until they pass it, move on, or dice are rolled."""
    state = table.state
    assert table.setup.human is not None
    you = state.survivors[table.setup.human]
    said = table.narrate(
        you.seat, "floor", _invitation(table, you), exits=(PASS, "risk", "back", "obstacle", *BOLD_MOVES)
    )
    if said.move == PASS and not state.obstacle:
        state.yielded = not state.clues_left()
        return "scene" if state.settled or state.lead is not None else "obstacle"
    if said.move in (PASS, "back"):
        return "face" if said.move == PASS else turn_back(table)
    if said.move == "obstacle":
        return raise_obstacle(table, you) or "floor"
    if said.move:
        return take_on(table, you) if said.move == "risk" else bold_move(table, you, said.move) or "floor"
    state.spoken += 1
    meant = talk.notice(table, you, said.ref, state.obstacle)
    if meant.act in BOLD_MOVES and not table.game.moves[meant.act].refusal(state, you.seat):
        return bold_move(table, you, meant.act, said.ref, meant.to) or "floor"
    if meant.act in talk.DEEDS:
        return take_on(table, you, said.ref)
    if meant.act == "move":
        if not talk.lead(table, meant, said.ref):
            return "floor"
        return turn_back(table) if state.obstacle else "scene"
    helper = talk.respond(table, you, said.ref, meant)
    if helper and state.obstacle and risk(table, helper, state.obstacle):  # What they agreed to, they do.
        return "spend"
    return "floor"


def _invitation(table: Table[Ocean], you: Survivor) -> str:
    state = table.state
    if not you.alive:
        return "Add a detail to this place, or press Enter to watch."
    if state.obstacle:
        table.teach("obstacle")
        return f"How do you tackle {state.obstacle.name}? Or talk it over, /back away, or Enter to leave it to others."
    if not state.clues_left():
        return "Do you go for the way out? Enter leaves that to the others."
    table.teach("lead" if state.settled else "floor")
    onward = f" to {the(state.heading)}" if state.settled and state.heading not in ("", state.here) else ""
    if state.stranded:
        return f"You can't stay in {the(state.here)}. Where do you lead the others? Enter moves on."
    return f"What do you say or do? Enter moves on{onward}."


def take_on(table: Table[Ocean], you: Survivor, approach: int | None = None) -> str:
    if not table.state.obstacle:
        table.say("rule", "That is an obstacle: nobody gets past a hard thing for free.")
    return (
        "spend" if risk(table, you, table.state.obstacle or Obstacle("the attempt", "attempt"), approach) else "floor"
    )


def obstacle(table: Table[Ocean]) -> str:
    """Each seat in turn may raise one. Whoever raised the last is asked last."""
    state = table.state
    for raiser in state.ring(2 if state.raiser is None else state.raiser + 1):
        if beat := raise_obstacle(table, raiser):
            return beat
    return "scene"


def raise_obstacle(table: Table[Ocean], raiser: Survivor) -> str | None:
    state, human = table.state, table.setup.human
    if raiser.seat == human:
        table.teach("raise")
    said = table.narrate(
        raiser.seat,
        "obstacle",
        "Describe it: what does it block that the survivors want?",
        Field("name", "Raise an obstacle. Name it in a few words, or Enter to pass.", kind="name"),
        exits=(*[PASS] * (raiser.seat == human or state.wandered < _MOST_WANDERED), *bold_moves(table, raiser)),
        label="Obstacle",
        facts=Facts("open"),
    )
    if said.move:
        return None if said.move == PASS else bold_move(table, raiser, said.move)
    state.obstacle, state.raiser = Obstacle(the(said.fields["name"]), ref=said.ref), raiser.seat
    state.wandered = 0
    table.explain("obstacle", f"{raiser.name} raises {state.obstacle.name}. One survivor may take a risk against it.")
    return "floor" if human is not None and state.survivors[human].alive else "face"


def face(table: Table[Ocean]) -> str:
    """The AI survivors decide, one after another, whether to take the obstacle on. Their word binds them."""
    state = table.state
    assert state.obstacle
    willing = [one for one in next_up(state) if one.seat != table.setup.human and state.bound.get(one.seat, True)]
    ask, options = f"Do you face {state.obstacle.name}?", {"face": "face it", "leave": "leave it"}
    for survivor in sorted(willing, key=lambda one: one.seat not in state.bound):
        last = "yes" if survivor is willing[-1] else ""
        must = survivor.seat in state.bound or not may_back_out(table, survivor)
        faces = must or table.choose(survivor.seat, "face", ask, options, last=last) == "face"
        if faces and risk(table, survivor, state.obstacle):
            return "spend"
    return turn_back(table)


def next_up(state: Ocean) -> list[Survivor]:
    """Whoever was asked to, then the fittest, with a rest for whoever went last."""
    return sorted(
        state.living(),
        key=lambda one: (one.seat != state.urged, -one.health + 2 * (0 < one.last_risk == state.risks), one.last_risk),
    )


def turn_back(table: Table[Ocean]) -> str:
    state = table.state
    assert state.obstacle
    table.say("event", f"Nobody takes on {state.obstacle.name}. There must be another route.")
    table.explain("back", "An obstacle never forces a risk. Turning back costs no health, and earns no bonus dice.")
    state.obstacle, state.turned_back = None, state.turned_back + 1
    return "scene"


def bold_move(
    table: Table[Ocean], survivor: Survivor, move: str, approach: int | None = None, at: str = ""
) -> str | None:
    """The next beat, or None if the survivor thought better of it."""
    rolled = escape(table, survivor, approach) if move == "escape" else attack(table, survivor, approach, at)
    return "spend" if rolled else None


def spend(table: Table[Ocean]) -> str:
    state = table.state
    for survivor in state.living(state.scene):
        while offer(table, survivor):
            pass
    if state.anyone_safe() or not state.living():
        return "end"
    state.settled, state.wandered, state.bound, human = True, 0, {}, table.setup.human
    return "floor" if human is not None and state.survivors[human].alive and state.lead is None else "scene"


def offer(table: Table[Ocean], survivor: Survivor) -> bool:
    """Ask a survivor who can afford something. True if they took the offer up."""
    state, seat = table.state, survivor.seat
    options = {}
    if not clues.refusal(state, seat):
        options["clue"] = f"buy a clue for {state.clue_cost}" + (", with gifts" * (survivor.bonus < state.clue_cost))
    if seat == table.setup.human and not options:
        return False  # They have /item and /give, and are only stopped for a clue.
    if not items.purchase_refusal(state, seat):
        options["item"] = "buy a random item for 1"
    if items.gun_to_give(state, survivor):
        options["give"] = "hand over an item"
    if not options:
        return False
    ask = f"You hold {counted(survivor.bonus, 'bonus die', 'bonus dice')}. Spend?"
    choice = table.choose(seat, "spend", ask, options | {"keep": "not now"})
    before = (survivor.bonus, state.clues_left(), state.discarded, len(survivor.items))
    with table.undisturbed():
        if choice != "keep":
            {"clue": clues.buy, "item": items.buy, "give": items.give}[choice](table, seat)
    return (survivor.bonus, state.clues_left(), state.discarded, len(survivor.items)) != before


def back_refusal(state: Ocean, seat: int) -> str:
    return risk_refusal(state, seat) or ("" if state.obstacle else "There is no obstacle to turn back from.")


def obstacle_refusal(state: Ocean, seat: int) -> str:
    if state.obstacle:
        return f"One obstacle at a time: {state.obstacle.name} is still open."
    return "You raised the last obstacle, so the others go first." if state.raiser == seat else ""
