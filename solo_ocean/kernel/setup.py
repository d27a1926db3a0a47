"""What is agreed before play. It is stored in the save's header and never changes."""

from dataclasses import dataclass, field
from typing import Literal

Harshness = Literal["firm", "harsh", "brutal"]


@dataclass(frozen=True, slots=True)
class Agreement:
    """The part of the set-up that every seat knows."""

    tone: str = ""
    stakes: Harshness = "harsh"
    lines: tuple[str, ...] = ()  # Never appears.
    veils: tuple[str, ...] = ()  # Happens off screen.

    @property
    def avoided(self) -> tuple[str, ...]:
        return self.lines + self.veils


@dataclass(frozen=True, slots=True)
class Setup:
    game: str
    seed: int
    seats: int
    human: int | None = None  # The human's seat.
    name: str = ""
    pronouns: str = ""
    options: dict[str, int] = field(default_factory=dict)  # The game's own.
    agreement: Agreement = Agreement()
