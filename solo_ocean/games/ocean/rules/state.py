"""Everything that the rules of Ocean keep track of. Prose is pointed at by `ref`, never held."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from solo_ocean.kernel.setup import Setup
from solo_ocean.kernel.words import ARTICLES, capital
from solo_ocean.kernel.world import Detail, World

FULL_HEALTH = 9
CLUES_TO_SOLVE = 3
MYSTERIES = ("who the survivors are", "what the Station is", "what the monsters are")
FIRST_ROOM = "Recovery ward"


def level(health: int) -> str:
    return "unhurt" if health >= 7 else "hurt" if health >= 4 else "very badly hurt" if health else "dead"


def usual_clue_cost(seats: int) -> int:
    return min(3, seats - 1)


def spellings(name: str) -> list[str]:
    """The case-folded names that mean the same thing: an article does not make it another."""
    first, _, rest = name.casefold().partition(" ")
    bare = rest if first in ARTICLES and rest else name.casefold()
    return [bare, *(f"{article} {bare}" for article in ARTICLES)]


def closed(names: Iterable[str]) -> dict[str, str]:
    """What a name field refuses, so that what was lost can't come back."""
    return {form: f"{capital(name)} is lost for good." for name in names for form in spellings(name)}


@dataclass(slots=True)
class Item:
    kind: str
    first_owner: int | None  # None once a gun's gift has been paid for, or that survivor is gone.
    scene: int = -1  # When a Manual or Journal was last read.


@dataclass(slots=True)
class Survivor:
    seat: int
    name: str = ""
    pronouns: str = ""
    age: str = ""
    chapter: int = 1  # The story that they joined in.
    health: int = FULL_HEALTH
    bonus: int = 0
    items: list[Item] = field(default_factory=list)
    skills: list[str] = field(default_factory=list)
    revealed: list[str] = field(default_factory=list)
    mystery: int | None = None
    safe: bool = False
    mourned: bool = False  # Their death has been told.
    last_risk: int = 0
    about: str = ""  # From a cast file.

    @property
    def alive(self) -> bool:
        return self.health > 0

    def holding(self, kind: str) -> Item | None:
        return next((item for item in self.items if item.kind == kind), None)


@dataclass(frozen=True, slots=True)
class Clue:
    buyer: int
    finder: str
    ref: int


@dataclass(frozen=True, slots=True)
class Mystery:
    title: str
    clues: tuple[Clue, ...] = ()
    truth: int | None = None

    @property
    def solved(self) -> bool:
        return len(self.clues) >= CLUES_TO_SOLVE


@dataclass(frozen=True, slots=True)
class Place:
    name: str
    links: tuple[str, ...] = ()  # Rooms from which the party came here.
    lost: bool = False


@dataclass(frozen=True, slots=True)
class Obstacle:
    name: str
    kind: Literal["raised", "attempt", "escape", "search", "attack"] = "raised"
    ref: int | None = None
    victim: int | None = None
    kill: bool = False


@dataclass(frozen=True, slots=True)
class Stakes:
    """What a failure costs. Once paid, it is a consequence."""

    kind: str  # person, place, way_out, answers, bond or thing.
    target: str
    loss: str  # The clause that comes true, if the setter gave one.
    roller: str
    ref: int
    argued: bool = False


@dataclass(slots=True)
class Ocean:
    survivors: list[Survivor]
    clue_cost: int
    spared: int | None = None  # The seat that AI survivors may not attack.
    chapter: int = 1
    mysteries: tuple[Mystery, ...] = tuple(Mystery(title) for title in MYSTERIES)
    places: tuple[Place, ...] = (Place(FIRST_ROOM),)
    here: str = FIRST_ROOM
    scene: int = 0
    spoken: int = 0  # What the human has said in this scene.
    urged: int | None = None  # Whom the human last spoke to. They face an obstacle first.
    raiser: int | None = None
    obstacle: Obstacle | None = None
    turned_back: int = 0  # Obstacles in a row.
    risks: int = 0
    at_risk: bool = False
    standing: dict[str, Stakes] = field(default_factory=dict)
    consequences: tuple[Stakes, ...] = ()
    last_loss: int = 0  # The scene of the latest consequence.
    way_out: str = ""
    cut_off: bool = False  # The way out was lost, and no other has been found.
    ending: str | None = None
    # Dice that have come into and gone out of the game, so that all of them can be accounted for.
    entered: int = 0
    discarded: int = 0
    # The rest is used from edition 2 on.
    world: World = field(default_factory=World)
    heading: str = ""  # Where the next scene is, if that is settled.
    lead: int | None = None  # The human's words that set the party off.
    settled: bool = False  # Nothing more stands in the way here.
    wandered: int = 0  # Scenes since the last obstacle.
    stayed: int = 0  # Scenes in a row that have not moved on.
    bound: dict[int, bool] = field(default_factory=dict)  # By seat: whether they agreed to step up in this scene.
    yielded: bool = False  # The human has left the ending to the others.
    cornered: bool = False  # The monster has come to bar the way out.

    @classmethod
    def start(cls, setup: Setup) -> "Ocean":
        return cls(
            [Survivor(seat) for seat in range(setup.seats)],
            int(setup.options.get("clue-cost", usual_clue_cost(setup.seats))),
            None if setup.options.get("allow-attacks") else setup.human,
            entered=FULL_HEALTH * setup.seats,
        )

    def ring(self, first: int) -> list[Survivor]:
        """Every seat, going right from `first`."""
        first %= len(self.survivors)
        return self.survivors[first:] + self.survivors[:first]

    def living(self, first: int = 0) -> list[Survivor]:
        return [survivor for survivor in self.ring(first) if survivor.health]

    def others(self, survivor: Survivor) -> list[Survivor]:
        return [other for other in self.living(survivor.seat) if other is not survivor]

    def protected(self, survivor: Survivor) -> Survivor:
        return self.survivors[(survivor.seat + 1) % len(self.survivors)]

    def distrusted(self, survivor: Survivor) -> Survivor:
        seats = len(self.survivors)
        return self.survivors[(survivor.seat + min(2, seats - 1)) % seats]

    def named(self, name: str) -> Survivor:
        return next(survivor for survivor in self.survivors if survivor.name == name)

    def place(self, name: str) -> Place | None:
        return next((place for place in self.places if name.casefold() in spellings(place.name)), None)

    @property
    def stranded(self) -> bool:
        """The place where they stand has just been lost."""
        return any(place.lost for place in self.places if place.name == self.here)

    def clues_left(self) -> int:
        return sum(CLUES_TO_SOLVE - len(mystery.clues) for mystery in self.mysteries)

    def anyone_safe(self) -> bool:
        return any(survivor.safe for survivor in self.survivors)

    def bearers(self) -> list[str]:
        return [one.name for one in self.living() if one.name]

    def taken(self) -> list[str]:
        lost = [one.target for one in self.consequences]
        return [one.name for one in self.survivors] + [one.name for one in self.places] + lost

    @property
    def monster(self) -> Detail | None:
        return next(iter(self.world.of("monster")), None)

    def lost(self, kind: str) -> list[str]:
        return [consequence.target for consequence in self.consequences if consequence.kind == kind]

    def earn(self, survivor: Survivor, dice: int) -> None:
        """Bonus dice from outside the game."""
        survivor.bonus += dice
        self.entered += dice

    def pay(self, survivor: Survivor, dice: int) -> None:
        survivor.bonus -= dice
        self.discarded += dice
