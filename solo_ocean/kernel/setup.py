"""What is agreed before play. It is stored in the save's header and never changes."""

from dataclasses import dataclass, field
from typing import Literal

Harshness = Literal["firm", "harsh", "brutal"]
GM = "gm"  # The role, in a game that has one, that a facilitator takes.


@dataclass(frozen=True, slots=True)
class Agreement:
    """The part of the set-up that every seat knows."""

    tone: str = ""
    stakes: Harshness = "harsh"
    lines: tuple[str, ...] = ()  # Never appears.
    veils: tuple[str, ...] = ()  # Happens off screen.
    premise: str = ""
    show: tuple[str, ...] = ()  # The game's topics that AI seats try to bring up.
    # The model that made up the premise. An unfinished batch is known by its set-up's repr, which must not change.
    premise_by: str = field(default="", repr=False)

    @property
    def avoided(self) -> tuple[str, ...]:
        return self.lines + self.veils


@dataclass(frozen=True, slots=True)
class Character:
    """What a cast file says of one player's character. The game makes up whatever is empty."""

    name: str = ""
    pronouns: str = ""
    about: str = ""  # Their manner, in a few words.


@dataclass(frozen=True, slots=True)
class Practice:
    """A practice table: the human facilitates, and the AI players have habits."""

    difficulty: Literal["easy", "normal", "hard"] = "normal"
    short: bool = False


@dataclass(frozen=True, slots=True)
class Setup:
    game: str
    seed: int
    seats: int
    human: int | None = None  # The human's seat.
    name: str = ""
    pronouns: str = ""
    options: dict[str, int | str] = field(default_factory=dict)  # The game's own.
    agreement: Agreement = Agreement()
    role: str = ""  # The human's, where roles share a seat.
    cast: tuple[Character, ...] = ()  # In seat order, a GM not counted.
    practice: Practice | None = None

    def character(self, player: int) -> Character:
        return self.cast[player] if player < len(self.cast) else Character()
