"""The five rows of the scene table: mission, repair, trust, personal and event."""

from dataclasses import replace

from solo_ocean.games.astronauts.rules import talk, task, tracks
from solo_ocean.games.astronauts.rules.pool import EXCEPTIONAL, FAILURE, FULL, PARTIAL, RESULTS, trust_gained
from solo_ocean.games.astronauts.rules.state import FLAW, GM, GOAL_TRACK, KEEPER, Astronaut, Astronauts, Cost, Scene
from solo_ocean.kernel import record
from solo_ocean.kernel.questions import TABLE, Facts, Field, quiet
from solo_ocean.kernel.table import Said, Table
from solo_ocean.kernel.teaching import PAID, STAKES
from solo_ocean.kernel.world import Detail

# What a stated cost can endanger.
COSTS = {
    "equipment": "a piece of equipment",
    "supplies": "air, water, food or power",
    "health": "someone's health",
    "science": "samples or data",
    "standing": "the crew's standing, or their time",
}
_FACTS = (Facts("lost"), Facts(), Facts("won"), Facts("won"))
_TELL = (
    "It fails. Tell how, and make the stated cost come true.",
    "A partial success. Tell how it works, and what it costs.",
    "A full success. Tell how it works.",
    "An exceptional success. Tell how it goes better than anyone hoped.",
)


def mission_scene(table: Table[Astronauts], astronaut: Astronaut) -> None:
    state = table.state
    scene = _open(table, Scene("mission", astronaut.seat), f"{astronaut.name} at work")
    degree = _work(table, scene, f"What do you do to help {state.mission.objective}?")
    gain = f"{degree} progress" if degree else "no progress, and the stated cost"
    table.explain("mission", f"In a mission scene, {_a(degree)} brings {gain}. The mission needs {state.target}.")
    if degree:
        tracks.advance(table, degree)


def repair_scene(table: Table[Astronauts], astronaut: Astronaut, complication: str) -> None:
    scene = _open(table, Scene("repair", astronaut.seat, complication), f"{astronaut.name} tackles {complication}")
    degree = _work(table, scene, f"How do you deal with {complication}?")
    gain = ("leaves it open", "clears it, at a cost in the story", "clears it", "clears it and adds 1 progress")
    table.explain("repair", f"A mission scene may be spent on a complication, and {_a(degree)} {gain[degree]}.")
    if degree:
        tracks.clear(table, complication)
    if degree == EXCEPTIONAL:
        tracks.advance(table, 1)


def _work(table: Table[Astronauts], scene: Scene, ask: str) -> int:
    """A mission scene's task, whose cost the GM states."""
    state = table.state
    roller = state.astronaut(scene.seat)
    attempt = _attempt(table, scene, "attempt", ask)
    task.gather(table, scene, f"Join {roller.name}?")
    if table.setup.human == GM:
        table.teach("ruling")
    stated = table.narrate(
        GM,
        "stakes",
        f"Before the roll: what will it cost if {roller.name} fails?",
        *task.ruling_fields(roller, attempt),
        quiet("loss"),
        quiet("kind"),
        *record.details(table, "target"),
        label="Stakes",
        heard=attempt.ref,
        facts=Facts("open"),
        task=_task(attempt),
        roller=roller.name,
    )
    kind, loss = stated.fields.get("kind", ""), stated.fields.get("loss", "")
    if kind not in COSTS:
        field = Field("kind", "What does this cost endanger?", COSTS)
        kind = table.fill(TABLE, "cost", field, heard=stated.ref).fields["kind"]
    table.explain(STAKES, f"The GM states the cost of failure before the roll. This one risks {COSTS[kind]}.", kind)
    degree = task.roll(table, scene, task.ruling(stated.fields))
    told = _outcome(table, degree, attempt, loss=loss, stated=str(stated.ref))
    state.mission.refs += (told.ref,)
    if degree == FAILURE:
        state.costs += (Cost(stated.ref, loss),)
        if thing := state.world.named(stated.fields.get("target", "")):
            state.world, state.wrecked = state.world.without(thing), (*state.wrecked, thing.name)
        table.explain(PAID, "The task failed, so the stated cost comes true. It changes the story, and no number.")
    return degree


def trust_scene(table: Table[Astronauts], astronaut: Astronaut, crewmate: Astronaut) -> None:
    state = table.state
    scene = _open(table, Scene("trust", astronaut.seat, crewmate.name), f"{astronaut.name} and {crewmate.name}")
    state.tended = True
    state.visit(state.places[0])
    attempt = _attempt(table, scene, "reach_out", f"What do you say or do to win {crewmate.name}'s trust?")
    task.gather(table, scene, f"{astronaut.name} is reaching out to {crewmate.name}. And you?")
    ruled = _rule(table, astronaut, attempt)
    table.say("rule", "If it fails, nothing changes between them.")
    degree = task.roll(table, scene, task.ruling(ruled.fields))
    feel = ("It doesn't reach you", "It half reaches you", "It reaches you", "It means a great deal to you")[degree]
    ask = f"{feel}. How do you answer {astronaut.name}?"
    table.narrate(crewmate.seat, "respond", ask, heard=attempt.ref, degree=str(degree), task=_task(attempt))
    gain = f"adds {trust_gained(degree)} Trust" if degree else "changes nothing"
    table.explain("trust", f"In a trust scene, {_a(degree)} {gain}. Win or lose, it spares the round its loss of 2.")
    if degree:
        tracks.shift_trust(table, trust_gained(degree), f"between {astronaut.name} and {crewmate.name}")


def personal_scene(table: Table[Astronauts], astronaut: Astronaut, aim: str) -> None:
    """Those who join see what is done. Which goal it serves, only the roller knows."""
    state, name = table.state, astronaut.name
    scene = _open(table, Scene("personal", astronaut.seat), f"{name}'s own time")
    task.gather(table, scene, f"{name} slips away. Follow, and see what for?")
    table.teach("personal")
    with table.among(GM, *scene.present):
        ask = "What do you do for your goal? Whoever is here sees it, so you need not say why."
        attempt = _attempt(table, scene, "pursue", ask, aim)
        sign = Field("sign", f"If {name} is careless, the crew will notice… what? A few words.", kind="name")
        ruled = _rule(table, astronaut, attempt, sign)
        table.say("rule", f"Short of a full success, the crew will notice {ruled.fields['sign']}.")
        table.explain(STAKES, "A personal scene always risks being noticed. The GM says by what sign.", "secrecy")
        degree = task.roll(table, scene, task.ruling(ruled.fields))
        ask = ("It fails.", "It half works.", "It works.", "It works perfectly.")[degree] + " Tell how."
        keep, done = talk.keeping(table), _task(attempt)
        table.narrate(scene.seat, "private_result", ask, keep=keep, heard=attempt.ref, degree=str(degree), task=done)
        noticed = "is noticed, which costs 1 Trust" if degree < FULL else "goes unnoticed"
        table.explain("personal", f"In a personal scene, {_a(degree)} adds {degree} to a secret goal and {noticed}.")
    goal = astronaut.goals[aim]
    goal = astronaut.goals[aim] = replace(goal, track=min(GOAL_TRACK, goal.track + degree))
    cover = "Behind that cover, " * bool(goal.cover)
    table.say("rule", f"{cover}{name}'s goal to {goal.text} is at {goal.track} of {GOAL_TRACK}.", to=astronaut.seat)
    if degree >= FULL:
        table.say("event", f"{name} is back before anyone else has cause to wonder.", keep="never")
        return
    astronaut.noticed += (ruled.fields["sign"],)
    table.say("event", f"The crew notices {ruled.fields['sign']}. It points to {name}.")
    table.explain(PAID, "Those who were not there learn this much of a personal scene, and no more.")
    if astronaut.seat != state.exposed:
        tracks.shift_trust(table, -1, "for what was noticed")


def event(table: Table[Astronauts]) -> None:
    state = table.state
    if table.setup.human == GM:
        table.teach("event")
    said = table.narrate(
        GM,
        "event",
        "Describe it: what do they see and hear, and what is about to get worse?",
        Field("name", "Your event. Name it in a few words.", kind="name"),
        Field("who", "Who faces it?", {one.name: one.name for one in state.crew}),
        *record.details(table, FLAW, secret=True),
        label="Event",
        facts=Facts("open"),
        heading=f"Scene {state.scenes + 1} · {{name}}",
    )
    if flaw := said.fields.get(FLAW):
        state.world = state.world.noting(Detail("theory", FLAW, flaw, KEEPER))
    name, facer = said.fields["name"], state.named(said.fields["who"])
    state.scenes, state.done = state.scenes + 1, (*state.done, name)
    scene = state.scene = Scene("event", facer.seat, name)
    table.say("rule", f"It falls to {facer.name}.")
    attempt = _attempt(table, scene, "react", "It falls to you. What do you do?", heard=said.ref)
    task.gather(table, scene, f"Join {facer.name}?")
    taken = {one.casefold(): "That complication is open already." for one in state.complications}
    ask = f"If {facer.name} fails, which complication opens? A few words."
    ruled = _rule(table, facer, attempt, Field("complication", ask, kind="name", refused=taken))
    complication = ruled.fields["complication"]
    table.say("rule", f"If it fails, the crew is left with {complication}.")
    table.explain(STAKES, "An event always risks a complication. The GM names it before the roll.", "complication")
    degree = task.roll(table, scene, task.ruling(ruled.fields))
    _outcome(table, degree, attempt, loss=complication)
    gain = ("opens a complication", "handles it, at a cost in the story", "handles it", "handles it and adds 1 Trust")
    table.explain("event", f"The GM ends each round with an event and picks who faces it: {_a(degree)} {gain[degree]}.")
    if degree == FAILURE:
        table.explain(PAID, "The event was not handled, so the complication that the GM named comes true.")
        tracks.complicate(table, complication)
    elif degree == EXCEPTIONAL:
        tracks.shift_trust(table, 1, "for a crisis well met")


def _open(table: Table[Astronauts], scene: Scene, title: str) -> Scene:
    state = table.state
    state.scenes, state.scene = state.scenes + 1, scene
    table.say("heading", f"Scene {state.scenes} · {title}")
    return scene


def _attempt(
    table: Table[Astronauts], scene: Scene, key: str, ask: str, aim: str = "", heard: int | None = None
) -> Said:
    state, private = table.state, scene.kind == "personal"
    if scene.seat == table.setup.human:
        table.teach("traits")
    traits = Field("traits", "", task.trait_options(state.astronaut(scene.seat)), "several", quiet=True)
    said = table.narrate(
        scene.seat,
        key,
        ask,
        quiet("task"),
        quiet("where"),
        traits,
        *record.details(table, "plan" if private else "thing", secret=private),
        keep=talk.keeping(table),
        heard=heard,
        facts=Facts("" if scene.kind == "trust" else "open"),
        aim=aim,
    )
    roller = state.astronaut(scene.seat).name
    if private:
        if plan := said.fields.get("plan"):
            state.world = state.world.noting(Detail("theory", aim, plan, roller))
        return said
    told = said
    if key == "attempt" and record.has_world(table) and scene.seat == table.setup.human and not said.fields:
        told = table.fill(TABLE, "record", quiet("thing"), heard=said.ref, speaker=roller)
    state.visit(said.fields.get("where", ""))
    state.done += (_task(said),) * (_task(said) not in ("", *state.done))
    record.note(table, told)
    return said


def _rule(table: Table[Astronauts], roller: Astronaut, attempt: Said, *cost: Field) -> Said:
    if table.setup.human == GM:
        table.teach("ruling")
    fields = (*task.ruling_fields(roller, attempt), *cost)
    return table.fill(GM, "ruling", *fields, heard=attempt.ref, task=_task(attempt))


def _task(attempt: Said) -> str:
    """Its name, by which the oracle knows one of its own. A human's has none."""
    return attempt.fields.get("task", "")


def _outcome(table: Table[Astronauts], degree: int, attempt: Said, loss: str, stated: str = "") -> Said:
    assert table.state.scene
    return table.narrate(
        GM,
        "result" if degree >= PARTIAL else "failure",
        _TELL[degree],
        heard=attempt.ref,
        facts=_FACTS[degree],
        degree=str(degree),
        task=_task(attempt),
        loss=loss,
        stated=stated,
        roller=table.state.astronaut(table.state.scene.seat).name,
    )


def _a(degree: int) -> str:
    return f"{'an' if degree == EXCEPTIONAL else 'a'} {RESULTS[degree]}"
