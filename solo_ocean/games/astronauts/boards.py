"""What `/status`, `/crew`, `/world` and `/suspects` show."""

from solo_ocean.english.sentences import gist
from solo_ocean.games.astronauts.rules.state import GOAL_TRACK, ROUNDS
from solo_ocean.games.astronauts.view import AstronautsView
from solo_ocean.kernel import record
from solo_ocean.kernel.view import Prose
from solo_ocean.kernel.words import capital, listed, the


def status(view: AstronautsView, prose: Prose) -> list[str]:
    rows = [f"The shared goal: {view.goal or 'not yet set'}."]
    for number, mission in enumerate(view.missions, start=1):
        going = f"progress {mission.progress} of {view.target}, round {max(1, mission.round)} of {ROUNDS}"
        rows.append(f"  Mission {number}, {mission.objective}: {mission.result or going}.")
    untended = " No trust scene yet in this round." * bool(view.waiting and not view.tended)
    rows.append(f"Trust: {view.trust} of at most {view.most_trust}.{untended}")
    rows.append(f"Complications: {listed(view.complications) or 'none'}.")
    if view.waiting:
        names = [view.face(seat).name if seat else "the GM's event" for seat in view.waiting]
        rows.append(f"Still to play in this round: {', '.join(names)}.")
    if view.costs:
        rows += ["What failure has cost:", *(f"  {capital(c.loss) or gist(prose(c.ref), 40)}" for c in view.costs)]
    return rows + _goals(view, view.seat, "Your ")


def _goals(view: AstronautsView, seat: int, lead: str) -> list[str]:
    return [
        capital(f"{lead}{kind} goal: {goal.text}, {goal.track} of {GOAL_TRACK}.")
        + f" Cover story: {goal.cover}." * bool(goal.cover)
        for kind, goal in view.goals.get(seat, {}).items()
    ]


def crew(view: AstronautsView, prose: Prose) -> list[str]:
    rows = []
    for face in view.faces:
        if not face.traits:
            continue
        marks = ["you"] * (face.seat == view.seat) + ["the saboteur"] * (face.seat == view.saboteur)
        marks += ["relieved of duty"] * face.relieved
        rows.append(f"{face.name} ({', '.join([face.pronouns, *marks])}): {face.job}, from {face.nation}.")
        rows += [f"  {capital(', '.join(face.traits))}.", *(f"  {row}" for row in _goals(view, face.seat, ""))]
    return rows or ["The crew has yet to be made."]


def world(view: AstronautsView, prose: Prose) -> list[str]:
    accounts = [f"{one.owner}'s account: {prose(one.ref or 0)}" for one in view.world.of("account")]
    return [f"You are in {the(view.here or 'the ship')}.", *record.rows(view.world, view.here), *accounts]


def suspects(view: AstronautsView, prose: Prose) -> list[str]:
    rows = {"never": ["This game has no saboteur."], "always": ["One of the crew is a saboteur."]}.get(view.setting, [])
    if view.exposed:
        rows = [f"{view.face(view.exposed).name} has been exposed as the saboteur."]
    for oddity in view.oddities:
        there = listed([view.face(seat).name for seat in sorted(oddity.present)])
        rows.append(f"Scene {oddity.scene}: two unexplained dice. Present: {there}.")
    for face in view.faces:
        rows += [f"Noticed of {face.name}: {listed(face.noticed)}."] * bool(face.noticed)
        rows += [f"{face.name} was accused and proved innocent."] * face.cleared
    for quarrel in view.quarrels:
        verb = "accused" if quarrel.accused else "confronted"
        rows.append(f"{view.face(quarrel.by).name} {verb} {view.face(quarrel.against).name}.")
    return rows or ["You have seen nothing suspicious so far."]
