"""What the rules say about their own working. None of it is saved: a replay gives it again."""

from collections.abc import Mapping
from dataclasses import dataclass

from solo_ocean.kernel.questions import Field
from solo_ocean.kernel.words import counted

# Two topics that every game has, so that a review can count what was put at stake and what was paid.
STAKES, PAID = "stakes", "paid"


@dataclass(frozen=True, slots=True)
class Remark:
    """A rule came up, and why it went as it did."""

    topic: str  # One of the game's `topics`.
    why: str
    after: int  # How many of its answer's lines come before it.
    audience: tuple[int, ...] | None = None
    kind: str = ""  # Of stakes: what sort of thing they endanger.


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice of one kind in a roll."""

    name: str
    sides: int
    faces: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Verdict:
    """How a roll went."""

    pools: tuple[Pool, ...]
    against: str  # What it had to reach, such as `5+`.
    result: str
    after: int
    audience: tuple[int, ...] | None = None


@dataclass(frozen=True, slots=True)
class Call:
    """A rules call to practise on, with the answers that the rules core gives."""

    situation: str
    fields: tuple[Field, ...]
    right: Mapping[str, str]
    why: str


def amount(name: str, ask: str, most: int, unit: tuple[str, str] = ("die", "dice")) -> Field:
    """A blank of a call, for a number from none up to `most`."""
    return Field(name, ask, {str(count): counted(count, *unit) for count in range(most + 1)})
