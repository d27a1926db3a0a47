"""An expedition from launch to epilogue: up to three missions, each of up to three rounds."""

from dataclasses import replace

from solo_ocean.games.astronauts.rules import conflict, crew, scenes, talk, tracks
from solo_ocean.games.astronauts.rules.state import (
    FAILED,
    GM,
    GOAL_TRACK,
    MISSIONS_TO_END,
    ROUNDS,
    SUCCEEDED,
    Astronaut,
    Astronauts,
    Mission,
)
from solo_ocean.kernel.questions import PASS, TABLE, Facts, Field
from solo_ocean.kernel.record import has_world
from solo_ocean.kernel.table import Table
from solo_ocean.kernel.words import capital

NEGLECT = 2  # The Trust that a round with no trust scene costs.
_SETTINGS = {
    "never": "There is no saboteur.",
    "maybe": "One of the crew may be a saboteur.",
    "always": "One of the crew is a saboteur.",
}


def launch(table: Table[Astronauts]) -> str:
    """The shared goal."""
    state = table.state
    table.say("chapter", "The crew")
    table.teach("gm" if table.setup.human == GM else "goal")
    fields = Field("goal", "The shared goal?", kind="name"), Field("home", "Where do they live?", kind="name")
    dealt = table.fill(TABLE, "expedition", *fields, wish=str(table.setup.options.get("expedition", "any"))).fields
    goal = Field("goal", "The expedition sets out to… what?", kind="name", default=dealt["goal"])
    said = table.narrate(GM, "launch", "Set the scene: where are they, and how far from help?", goal)
    state.goal = said.fields["goal"]
    state.visit(dealt["home"])
    table.say("event", f"The shared goal: {state.goal}.", keep="always")
    return "muster"


def muster(table: Table[Astronauts]) -> str:
    """Astronauts, their secret goals, and perhaps a saboteur."""
    state = table.state
    for astronaut in state.crew:
        crew.make_astronaut(table, astronaut)
    crew.pick_saboteur(table)
    table.say("rule", f"{_SETTINGS[state.setting]} Trust starts at {state.trust}.")
    table.explain("goals", "Traits are public. Each astronaut also has two secret goals, which even the GM can't see.")
    return "introductions"


def introductions(table: Table[Astronauts]) -> str:
    state = table.state
    # The first seat goes last, so that a human there has examples to follow.
    for astronaut in (*state.crew[1:], state.crew[0]):
        table.say("event", f"{crew.title(astronaut)}.", keep="always")
        table.say("rule", crew.traits(astronaut))
        crew.tell_secrets(table, astronaut)
        table.narrate(astronaut.seat, "introduce", "Introduce yourself: what do the others know of you by now?")
    return "mission"


def mission(table: Table[Astronauts]) -> str:
    """The players name its objective."""
    state, human = table.state, table.setup.human
    number = len(state.missions) + 1
    proposers = [one for one in state.crew if one.seat != human]
    proposer = proposers[(number - 1) % len(proposers)]
    blank = Field("objective", "Name the objective: the crew sets out to…", kind="name")
    objective = table.fill(proposer.seat, "objective", blank).fields["objective"]
    if human:
        ask = f"{proposer.name} proposes the objective of mission {number}: {objective}. Agreed?"
        agree = Field("agree", ask, {"yes": "yes", "no": "no, I have another"}, default="yes")
        said = table.fill(human, "agree", agree, replace(blank, when=("agree", ("no",)), default=objective))
        objective = said.fields.get("objective", objective)
    state.missions.append(Mission(objective))
    state.has_sabotaged = False
    for astronaut in state.crew:
        astronaut.relieved = astronaut.has_confronted = False
    table.say("chapter", f"Mission {number}: {capital(state.mission.objective)}")
    table.say("event", f"The objective now: {state.mission.objective}.", keep="chapter")
    table.explain("objective", f"The players name it. They have {ROUNDS} rounds to make {state.target} progress.")
    table.narrate(proposer.seat, "briefing", "Tell the crew why this objective matters.")
    return "new_round"


def new_round(table: Table[Astronauts]) -> str:
    """Each astronaut picks one scene, and the GM then plays one event."""
    state = table.state
    state.mission.round += 1
    first = sum(one.round for one in state.missions) % len(state.crew)
    if has_world(table) and table.setup.human and state.mission.round == 1:
        first = (table.setup.human - 2) % len(state.crew)  # They go second, and no mission is won in one scene.
    state.waiting, state.tended = (*(one.seat for one in state.crew[first:] + state.crew[:first]), GM), False
    standing = f"Progress {state.mission.progress} of {state.target}, Trust {state.trust}."
    table.say("rule", f"Round {state.mission.round} of {ROUNDS}. {standing}")
    return "scene"


def scene(table: Table[Astronauts]) -> str:
    state = table.state
    seat = state.waiting[0]
    astronaut = state.astronaut(seat)
    if seat == table.setup.human:
        table.teach("scenes")
    match table.choose(seat, "pick", "Your scene. Which kind?", _kinds(state, astronaut)):
        case "confront":
            conflict.confront(table, astronaut)
            return "scene"  # It does not use up their scene.
        case "mission":
            scenes.mission_scene(table, astronaut)
        case "repair":
            first, *more = troubles = {name: name for name in state.complications}
            scenes.repair_scene(
                table, astronaut, table.choose(seat, "which", "Which one?", troubles) if more else first
            )
        case "trust":
            others = {other.name: other.name for other in state.others(astronaut)}
            scenes.trust_scene(table, astronaut, state.named(table.choose(seat, "crewmate", "With whom?", others)))
        case "personal":
            goals = {kind: f"{kind}: {one.text} ({one.track} of {GOAL_TRACK})" for kind, one in astronaut.goals.items()}
            scenes.personal_scene(
                table, astronaut, table.choose(seat, "aim", "For which goal? It stays secret.", goals)
            )
    return _close(table)


def _kinds(state: Astronauts, astronaut: Astronaut) -> dict[str, str]:
    kinds = {}
    if not astronaut.relieved:
        kinds["mission"] = f"mission ({state.mission.progress} of {state.target})"
        if state.complications:
            kinds["repair"] = "repair a complication"
    kinds["trust"] = "trust" if state.tended else "trust (none yet this round)"
    kinds["personal"] = "personal"
    if not conflict.refusal(state, astronaut.seat):
        kinds["confront"] = "first confront someone"
    return kinds


def event(table: Table[Astronauts]) -> str:
    scenes.event(table)
    return _close(table)


def _close(table: Table[Astronauts]) -> str:
    state, human = table.state, table.setup.human
    assert state.scene
    over, odd = state.scene, state.scene.sabotaged and state.scene.kind != "personal"
    state.scene, state.waiting = None, state.waiting[1:]
    if odd and over.seat != human:
        table.narrate(over.seat, "wonder", "That should not have happened. What do you say?")
    if odd and has_world(table):
        talk.accounts(table, over)
    if state.mission.result:
        return "debrief"
    # A GM who has just had the last word needs no more.
    return "floor" if human or (human == GM and table.counts.streak) else _next(state)


def floor(table: Table[Astronauts]) -> str:
    """Between scenes the human may talk for as long as they like, or confront someone."""
    state, human = table.state, table.setup.human
    assert human is not None
    table.teach("floor" if human else "gm floor")
    said = table.narrate(human, "floor", "Anything to say? Enter goes on.", exits=(PASS, "confront"))
    if said.move == PASS:
        return _next(state)
    if said.move:
        conflict.confront(table, state.astronaut(human))
    else:
        talk.answer(table, human, said.ref)
    return "floor"


def _next(state: Astronauts) -> str:
    return "end_round" if not state.waiting else "event" if state.waiting[0] == GM else "scene"


def end_round(table: Table[Astronauts]) -> str:
    state = table.state
    if not state.tended:
        table.explain("neglect", f"Nobody picked a trust scene in this round, and that costs {NEGLECT} Trust.")
        tracks.shift_trust(table, -NEGLECT, "for a round with no trust scene")
        table.teach("neglect")
    if state.mission.round == ROUNDS:
        state.mission.result = FAILED
        return "debrief"
    if state.mission.round == 1 and len(state.missions) % 2:  # A quiet moment, in the first and last missions.
        talkers = [one for one in state.crew if one.seat != table.setup.human]
        talk.chat(table, talkers[-len(state.missions) % len(talkers)])
    return "new_round"


def debrief(table: Table[Astronauts]) -> str:
    """Two successes or two failures end the expedition. Trust and complications carry over."""
    state, ended = table.state, table.state.mission
    won, state.waiting = ended.result == SUCCEEDED, ()
    table.say("event", f"The mission to {ended.objective} has {ended.result}.", keep="always")
    table.say("rule", f"Missions: {state.tally(SUCCEEDED)} succeeded, {state.tally(FAILED)} failed. Two end it.")
    ask = "Tell what the crew has achieved." if won else "Time is up. Tell what is left undone."
    said = table.narrate(GM, "debrief", ask, facts=Facts("won" if won else "lost"))
    ended.refs += (said.ref,)
    return "end" if state.tally(ended.result) == MISSIONS_TO_END else "mission"


def end(table: Table[Astronauts]) -> None:
    """All goals are revealed, and each astronaut narrates an epilogue."""
    state, result = table.state, table.state.mission.result
    state.revealed = True
    table.say("chapter", "Afterwards")
    table.say("event", f"The expedition to {state.goal} has {result}.", keep="always")
    if state.setting != "never":
        who = (
            f"{state.astronaut(state.saboteur).name} was the saboteur." if state.saboteur else "There was no saboteur."
        )
        table.say("event", who, keep="always")
    table.explain("epilogue", "Every goal is revealed. Each epilogue follows from the result and those two tracks.")
    for astronaut in (*state.crew[1:], state.crew[0]):
        table.say("rule", crew.revealed(astronaut))
        ask = f"The expedition has {result}. What becomes of you, and of your two goals?"
        table.narrate(astronaut.seat, "epilogue", ask)
    state.ending = result
