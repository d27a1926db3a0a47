"""What a game declares. The shared layers read this and know nothing else about it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib.resources.abc import Traversable
from typing import Any

from solo_ocean.kernel.dice import Luck
from solo_ocean.kernel.setup import Setup
from solo_ocean.kernel.table import Rules, S
from solo_ocean.kernel.teaching import Call
from solo_ocean.kernel.view import Prose, View
from solo_ocean.players.turns import Oracle


@dataclass(frozen=True)
class Board:
    """A slash command that shows something."""

    help: str
    show: Callable[[Any, Prose], list[str]]  # Given the seat's view.


@dataclass(frozen=True)
class Option:
    """A command-line option of the game's own: one of some words, or a number. From 0 to 1, it is a switch."""

    help: str
    low: int = 0
    high: int = 1
    ask: str = ""  # A switch or a choice of words with this is asked about at set-up.
    words: tuple[str, ...] = ()  # The first is usual.

    @property
    def values(self) -> Sequence[int | str]:
        return self.words or range(self.low, self.high + 1)

    @property
    def switch(self) -> bool:
        return self.values == range(2)


@dataclass(frozen=True)
class Length:
    about: str
    options: Callable[[int], dict[str, int | str]]  # Given the number of seats.


@dataclass(frozen=True, kw_only=True)
class Game(Rules[S]):
    key: str
    credit: str
    seats: range
    default_seats: int
    view: Callable[[S, int], View]
    oracle: Oracle
    endings: Sequence[str]  # The first is the win.
    rules: Mapping[str, str] = field(default_factory=dict)  # By topic.
    hints: Mapping[str, Sequence[str]] = field(default_factory=dict)  # By question, where the oracle has too few.
    roles: Mapping[str, int] = field(default_factory=lambda: {"player": 0})  # The human's seat. The first is usual.
    tones: Mapping[str, str] = field(default_factory=dict)  # The first is usual.
    lengths: Mapping[str, Length] = field(default_factory=dict)  # The first is usual.
    options: Mapping[str, Option] = field(default_factory=dict)
    boards: Mapping[str, Board] = field(default_factory=dict)
    spare_dice: Callable[[Any], Mapping[int, int]] = lambda view: {}  # By seat: those that no gauge counts.
    reserved: Callable[[str], str] = lambda question: ""  # Why `/ask` may not settle this, if it may not.
    objection: Callable[[Setup], str] = lambda setup: ""  # Why these choices don't go together, if they don't.
    secret_answers: bool = False  # Some are given in private, so not even their number may get out.
    calls: Callable[[Luck], Call] | None = None  # Makes up a rules call.
    folder: Traversable | None = None  # Where its rubric, drills and habits are.
    # By edition, the fields of this declaration that were different in it. Beats may also look at `rules_version`.
    earlier: Mapping[int, Mapping[str, Any]] = field(default_factory=dict)

    def edition(self, number: int | None) -> "Game[S]":
        """The game as a save that began under that edition knows it. None is the latest."""
        if number is None or number == self.rules_version:
            return self
        return replace(self, rules_version=number, **self.earlier.get(number, {}))
