"""All that the rules keep. `view.py` says how much of it a seat may know."""

from dataclasses import dataclass, field
from math import ceil

from solo_ocean.kernel.setup import Setup
from solo_ocean.kernel.world import World

GM = 0
ROUNDS = 3
MISSIONS_TO_END = 2  # Successes, or failures.
MAX_COMPLICATIONS = 3
TRAITS = 4
GOAL_TRACK = 3
GOALS = ("personal", "national")
SABOTEURS_GOAL = "make the expedition fail"
KEEPER, FLAW = "GM", "flaw"  # The owner and the name of what is really wrong aboard, in the record.
SUCCEEDED, FAILED = "succeeded", "failed"


@dataclass(frozen=True, slots=True)
class Goal:
    text: str
    track: int = 0
    cover: str = ""  # The saboteur's: what their nation is supposed to want.


@dataclass(slots=True)
class Astronaut:
    seat: int
    name: str = ""
    pronouns: str = ""
    manner: str = ""
    nation: str = ""
    job: str = ""
    traits: tuple[str, ...] = ()
    goals: dict[str, Goal] = field(default_factory=dict)
    noticed: tuple[str, ...] = ()  # What the crew has noticed of their personal scenes.
    cleared: bool = False  # By a false accusation.
    relieved: bool = False  # These two last for a mission.
    has_confronted: bool = False


@dataclass(slots=True)
class Mission:
    objective: str
    progress: int = 0
    round: int = 0
    result: str = ""
    refs: tuple[int, ...] = ()


@dataclass(slots=True)
class Scene:
    kind: str  # mission, repair, trust, personal or event.
    seat: int  # Who is in the spotlight.
    subject: str = ""  # The complication, the crewmate or the event.
    joined: tuple[int, ...] = ()
    helpers: tuple[int, ...] = ()
    sabotaged: bool = False
    trick: str = ""  # How, if the saboteur said.

    @property
    def present(self) -> tuple[int, ...]:
        return (self.seat, *self.joined)


@dataclass(frozen=True, slots=True)
class Oddity:
    """Two dice that nothing explained."""

    scene: int
    present: tuple[int, ...]  # The roller first.
    private: bool


@dataclass(frozen=True, slots=True)
class Quarrel:
    scene: int
    by: int
    against: int
    accused: bool


@dataclass(frozen=True, slots=True)
class Cost:
    """A stated cost that came true."""

    ref: int
    loss: str  # In brief, if the GM gave it so.


@dataclass(slots=True)
class Astronauts:
    crew: list[Astronaut]
    setting: str  # never, maybe or always. Everyone knows it.
    trust: int
    goal: str = ""
    places: tuple[str, ...] = ()  # Home first.
    here: str = ""
    missions: list[Mission] = field(default_factory=list)
    waiting: tuple[int, ...] = ()  # Who has a scene still to come in this round.
    tended: bool = False  # Whether this round has had a trust scene.
    scenes: int = 0
    scene: Scene | None = None
    complications: tuple[str, ...] = ()
    repaired: tuple[str, ...] = ()
    done: tuple[str, ...] = ()  # The tasks and events that were played in public, by name.
    costs: tuple[Cost, ...] = ()
    oddities: tuple[Oddity, ...] = ()
    quarrels: tuple[Quarrel, ...] = ()
    saboteur: int | None = None
    has_sabotaged: bool = False  # In this mission.
    exposed: int | None = None
    revealed: bool = False
    ending: str | None = None
    world: World = field(default_factory=World)  # From edition 2 on.
    wrecked: tuple[str, ...] = ()  # The things that failure has cost.

    @classmethod
    def start(cls, setup: Setup) -> "Astronauts":
        crew = []
        for player in range(setup.seats):
            given = setup.character(player)
            crew.append(Astronaut(player + 1, given.name, given.pronouns, given.about))
        if setup.human:
            you = crew[setup.human - 1]
            you.name, you.pronouns = setup.name or you.name, setup.pronouns or you.pronouns
        return cls(crew, str(setup.options.get("saboteur", "maybe")), trust=setup.seats)

    @property
    def mission(self) -> Mission:
        return self.missions[-1]

    @property
    def target(self) -> int:
        return ceil(1.5 * len(self.crew))

    @property
    def most_trust(self) -> int:
        return 2 * len(self.crew)

    def astronaut(self, seat: int) -> Astronaut:
        return self.crew[seat - 1]

    def named(self, name: str) -> Astronaut:
        return next(one for one in self.crew if one.name == name)

    def others(self, astronaut: Astronaut) -> list[Astronaut]:
        """Round the table, from their left."""
        return self.crew[astronaut.seat :] + self.crew[: astronaut.seat - 1]

    def names(self, seats: tuple[int, ...]) -> list[str]:
        return [self.astronaut(seat).name for seat in seats]

    def bearers(self) -> list[str]:
        return [one.name for one in self.crew if one.name]

    def taken(self) -> list[str]:
        return [*self.bearers(), *self.places, *self.wrecked]

    def tally(self, result: str) -> int:
        return sum(mission.result == result for mission in self.missions)

    def visit(self, place: str) -> None:
        if place:
            self.here = place
            self.places += (place,) * (place not in self.places)
