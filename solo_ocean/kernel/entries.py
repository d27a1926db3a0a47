"""The entries of a save. docs/saves.md gives their fields."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from solo_ocean.kernel.dice import Roll
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.questions import Answer
from solo_ocean.kernel.table import Snapshot

Author = Literal["human", "model", "oracle", "stand_in"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """One answer and all that followed from it, written as one line so that a crash can't split them.

    The first step of a game has no parent and no answer.
    """

    type: Literal["step"]
    parent: int | None
    seat: int | None = None
    key: str = ""
    answer: Answer | None = None
    author: Author | None = None
    model: str = ""
    opening: int = 0
    why: str = ""
    rolls: tuple[Roll, ...] = ()
    lines: tuple[Line, ...] = ()
    snapshot: Snapshot | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Note:
    """Something beside the rules: canon, a question to the dice, a mark on the map, a summary, a facilitator's act."""

    type: Literal["note"]
    parent: int
    kind: Literal["canon", "unpin", "ask", "room", "mark", "summary", "habit", "intervention", "talk"]
    text: str
    subject: str = ""  # The room that a new room links to, or that a mark is on; the odds of an `ask`.
    author: Author = "human"
    model: str = ""
    opening: int = 0
    roll: Roll | None = None
    covers: int = 0
    seat: int | None = None  # Whose habit it is, or whom a facilitator addressed.
    about: Mapping[str, str] = field(default_factory=dict)  # How a practice table took it.
    lines: tuple[Line, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Head:
    """Play goes on from entry `to`, on that branch."""

    type: Literal["head"]
    branch: str
    to: int
    past_roll: bool = False  # It went back past dice that had been seen.
    strikes: int | None = None  # A step whose prose is never shown again, on any branch.
    followed_by: int = 0  # Entries written with it. If a crash leaves fewer, none of them counts.


Node = Step | Note
Entry = Step | Note | Head


def rolls_of(node: Node) -> tuple[Roll, ...]:
    if isinstance(node, Step):
        return node.rolls
    return (node.roll,) if node.roll else ()
