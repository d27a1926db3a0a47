"""What one seat may know. Anything not listed here stays secret."""

from dataclasses import dataclass
from typing import NamedTuple

from solo_ocean.games.ocean.rules.flow import next_up
from solo_ocean.games.ocean.rules.state import (
    CLUES_TO_SOLVE,
    FULL_HEALTH,
    Mystery,
    Obstacle,
    Ocean,
    Place,
    Stakes,
    level,
)
from solo_ocean.kernel.view import Figure, Gauge, Room, Thread
from solo_ocean.kernel.words import capital, the
from solo_ocean.kernel.world import Detail, World


class Face(NamedTuple):
    """A survivor as everyone sees them."""

    seat: int
    name: str
    pronouns: str
    chapter: int
    health: int
    bonus: int
    items: tuple[str, ...]
    revealed: tuple[str, ...]
    protects: int
    distrusts: int
    about: str


@dataclass(slots=True)
class OceanView:
    seat: int
    skills: tuple[str, ...]
    mystery: int | None
    faces: list[Face]
    next_up: list[int]
    clue_cost: int
    chapter: int
    mysteries: tuple[Mystery, ...]
    places: tuple[Place, ...]
    here: str
    scene: int
    spoken: int
    obstacle: Obstacle | None
    turned_back: int
    risks: int
    consequences: tuple[Stakes, ...]
    last_loss: int
    way_out: str
    cut_off: bool
    clues_left: int
    leaving: bool
    world: World
    heading: str
    settled: bool

    @property
    def me(self) -> Face:
        return self.faces[self.seat]

    @property
    def monster(self) -> Detail | None:
        return next(iter(self.world.of("monster")), None)

    def living(self) -> list[Face]:
        return [face for face in self.faces if face.health]

    def cast(self) -> list[Figure]:
        return [Figure(face.seat, face.name, face.health > 0, face.pronouns) for face in self.faces if face.name]

    def tracks(self) -> list[str]:
        tracks = []
        for face in self.faces:
            dice = "●" * face.health + "○" * (FULL_HEALTH - face.health) if face.seat == self.seat else str(face.health)
            name = face.name or ("You" if face.seat == self.seat else "?")
            tracks.append(f"{name} {dice}{f' +{face.bonus}' * (face.bonus > 0)}" if face.health else f"{name} dead")
        return [*tracks, "clues " + "·".join(str(len(mystery.clues)) for mystery in self.mysteries)]

    def situation(self) -> str:
        hurt = [f"{face.name} is {level(face.health)}." for face in self.faces if level(face.health) != "unhurt"]
        return " ".join(hurt)

    def rooms(self) -> list[Room]:
        return [Room(place.name, place.links, place.name == self.here, place.lost) for place in self.places]

    def gauges(self) -> list[Gauge]:
        health = [Gauge("Health", face.name, face.health, FULL_HEALTH) for face in self.faces if face.name]
        return health + [Gauge("Clues", capital(one.title), len(one.clues), CLUES_TO_SOLVE) for one in self.mysteries]

    def threads(self) -> list[Thread]:
        return [
            Thread(capital(one.title), (*(clue.ref for clue in one.clues), *filter(None, [one.truth])), one.solved)
            for one in self.mysteries
        ]

    @property
    def place(self) -> str:
        return the(self.here)


def view(state: Ocean, seat: int) -> OceanView:
    own = state.survivors[seat] if seat >= 0 else None
    return OceanView(
        seat,
        tuple(own.skills) if own else (),
        own.mystery if own else None,
        [
            Face(
                one.seat,
                one.name,
                one.pronouns,
                one.chapter,
                one.health,
                one.bonus,
                tuple([item.kind for item in one.items]),
                tuple(one.revealed),
                state.protected(one).seat,
                state.distrusted(one).seat,
                one.about,
            )
            for one in state.survivors
        ],
        [one.seat for one in next_up(state)] if state.obstacle else [],
        state.clue_cost,
        state.chapter,
        state.mysteries,
        state.places,
        state.here,
        state.scene,
        state.spoken,
        state.obstacle,
        state.turned_back,
        state.risks,
        state.consequences,
        state.last_loss,
        state.way_out,
        state.cut_off,
        state.clues_left(),
        state.anyone_safe(),
        state.world.known_to(own.name if own else ""),
        state.heading,
        state.settled,
    )
