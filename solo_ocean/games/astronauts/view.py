"""What one seat may know. Anything not listed here stays secret."""

from dataclasses import dataclass
from typing import NamedTuple

from solo_ocean.games.astronauts.rules.state import (
    GM,
    GOAL_TRACK,
    KEEPER,
    MAX_COMPLICATIONS,
    ROUNDS,
    Astronauts,
    Cost,
    Goal,
    Oddity,
    Quarrel,
)
from solo_ocean.kernel.lines import READER
from solo_ocean.kernel.view import Figure, Gauge, Room, Thread
from solo_ocean.kernel.words import capital, listed
from solo_ocean.kernel.world import World


class Face(NamedTuple):
    """An astronaut as everyone sees them."""

    seat: int
    name: str
    pronouns: str
    manner: str
    nation: str
    job: str
    traits: tuple[str, ...]
    noticed: tuple[str, ...]
    cleared: bool
    relieved: bool


class MissionSoFar(NamedTuple):
    objective: str
    progress: int
    round: int
    result: str
    refs: tuple[int, ...]


class OpenScene(NamedTuple):
    kind: str
    seat: int
    subject: str
    joined: tuple[int, ...]
    helpers: tuple[int, ...]


@dataclass(slots=True)
class AstronautsView:
    seat: int
    goals: dict[int, dict[str, Goal]]  # By seat: its own, or everyone's at the end.
    saboteur: int | None  # If this seat knows.
    may_sabotage: bool
    exposed: int | None
    oddities: tuple[Oddity, ...]
    faces: list[Face]
    setting: str
    goal: str
    places: tuple[str, ...]
    here: str
    missions: list[MissionSoFar]
    target: int
    trust: int
    most_trust: int
    waiting: tuple[int, ...]
    tended: bool
    scenes: int
    scene: OpenScene | None
    complications: tuple[str, ...]
    repaired: tuple[str, ...]
    done: tuple[str, ...]
    costs: tuple[Cost, ...]
    quarrels: tuple[Quarrel, ...]
    world: World

    def face(self, seat: int) -> Face:
        return self.faces[seat - 1]

    @property
    def me(self) -> Face:
        return self.face(self.seat)

    @property
    def others(self) -> list[Face]:
        return [face for face in self.faces if face.seat != self.seat]

    @property
    def mission(self) -> MissionSoFar:
        return self.missions[-1] if self.missions else MissionSoFar(self.goal, 0, 0, "", ())

    @property
    def disloyal(self) -> bool:
        return self.seat == self.saboteur

    def cast(self) -> list[Figure]:
        return [Figure(face.seat, face.name, True, face.pronouns) for face in self.faces if face.name]

    def tracks(self) -> list[str]:
        tracks = [f"Trust {self.trust}/{self.most_trust}"]
        if self.missions:
            mission = self.mission
            when = f"mission {len(self.missions)} round {max(1, mission.round)}/{ROUNDS}"
            tracks = [when, f"progress {mission.progress}/{self.target}", *tracks]
        tracks += [f"trouble {len(self.complications)}"] * bool(self.complications)
        if own := self.goals.get(self.seat):
            tracks.append("goals " + "·".join(str(goal.track) for goal in own.values()))
        return tracks + ["sabotage ready"] * self.may_sabotage

    def situation(self) -> str:
        mood = "The crew barely trust one another." * (self.trust <= 1)
        return f"{mood} Not yet fixed: {listed(self.complications)}.".strip() if self.complications else mood

    def rooms(self) -> list[Room]:
        return [
            Room(capital(place), (capital(self.places[0]),) * (index > 0), place == self.here)
            for index, place in enumerate(self.places)
        ]

    def gauges(self) -> list[Gauge]:
        return [
            Gauge("Trust", "Trust", self.trust, self.most_trust),
            Gauge("Mission", "Progress", min(self.target, self.mission.progress), self.target),
            Gauge("Mission", "Complications", len(self.complications), MAX_COMPLICATIONS),
            *(
                Gauge("Goals", f"{self.face(seat).name}, {kind}", goal.track, GOAL_TRACK)
                for seat, goals in self.goals.items()
                for kind, goal in goals.items()
            ),
        ]

    def threads(self) -> list[Thread]:
        missions = [
            Thread(f"Mission {number}: {one.objective}", one.refs, bool(one.result))
            for number, one in enumerate(self.missions, start=1)
        ]
        troubles = dict.fromkeys(self.repaired + self.complications)
        return missions + [Thread(capital(name), (), name not in self.complications) for name in troubles]


def view(state: Astronauts, seat: int) -> AstronautsView:
    knows_all, scene = state.revealed or seat == READER, state.scene
    return AstronautsView(
        seat,
        {one.seat: dict(one.goals) for one in state.crew if knows_all or one.seat == seat},
        state.saboteur if knows_all or seat == state.saboteur else state.exposed,
        seat == state.saboteur and not (state.has_sabotaged or state.exposed or state.revealed),
        state.exposed,
        tuple(one for one in state.oddities if knows_all or not one.private or seat in (GM, *one.present)),
        [
            Face(
                one.seat,
                one.name,
                one.pronouns,
                one.manner,
                one.nation,
                one.job,
                one.traits,
                one.noticed,
                one.cleared,
                one.relieved,
            )
            for one in state.crew
        ],
        state.setting,
        state.goal,
        state.places,
        state.here,
        [MissionSoFar(one.objective, one.progress, one.round, one.result, one.refs) for one in state.missions],
        state.target,
        state.trust,
        state.most_trust,
        state.waiting,
        state.tended,
        state.scenes,
        OpenScene(scene.kind, scene.seat, scene.subject, scene.joined, scene.helpers) if scene else None,
        state.complications,
        state.repaired,
        state.done,
        state.costs,
        state.quarrels,
        state.world.known_to(state.astronaut(seat).name if seat > GM else KEEPER * (seat == GM)),
    )
