"""What a game declares. The shared layers read this and know nothing else about it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from solo_ocean.kernel.setup import Setup

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

    from pydantic import TypeAdapter

    from solo_ocean.kernel.dice import Luck
    from solo_ocean.kernel.players import Oracle
    from solo_ocean.kernel.table import Table
    from solo_ocean.kernel.teaching import Call

S = TypeVar("S")
Prose = Callable[[int], str]  # Looks up the prose that the state points at.


@dataclass(frozen=True, slots=True)
class Figure:
    """A character, as the guards need to know them. Of a seat's several, the one it is playing is listed first."""

    seat: int
    name: str
    alive: bool = True
    pronouns: str = ""
    able: bool = True  # One who is not is alive and may speak, but can do nothing.
    called: tuple[str, ...] = ()  # Other names, such as a nickname or `the Captain`.


@dataclass(frozen=True, slots=True)
class Room:
    name: str
    links: tuple[str, ...] = ()
    here: bool = False
    lost: bool = False


@dataclass(frozen=True, slots=True)
class Gauge:
    """A number worth plotting over a game. Those of one group share a chart."""

    group: str
    name: str
    value: int
    top: int


@dataclass(frozen=True, slots=True)
class Thread:
    """Something that the story has opened and means to close, such as a mystery or a mission."""

    title: str
    refs: tuple[int, ...] = ()  # The prose that has moved it on.
    closed: bool = False


class View(Protocol):
    """All that one seat may know of the state. A game builds it by listing what goes in."""

    def cast(self) -> Sequence[Figure]: ...

    def tracks(self) -> Sequence[str]:
        """Short figures for the toolbar."""

    def situation(self) -> str:
        """How things stand, in a sentence or two with no dice in it."""

    def rooms(self) -> Sequence[Room]: ...

    def gauges(self) -> Sequence[Gauge]: ...

    def threads(self) -> Sequence[Thread]: ...


@dataclass(frozen=True)
class Move(Generic[S]):
    """A slash command that is an answer. With `play` it is made out of turn; without, it is a question's exit."""

    help: str
    usage: str = ""
    refusal: Callable[[S, int], str] = lambda state, seat: ""  # Why that seat can't now, if it can't.
    play: Callable[[Table[S], int], None] | None = None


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


@dataclass(frozen=True)
class Game(Generic[S]):
    key: str
    title: str
    credit: str
    rules_version: int
    seats: range
    default_seats: int
    state_type: type[S]
    start: Callable[[Setup], S]
    beats: Mapping[str, Callable[[Table[S]], str | None]]  # Play starts at the first. Each names the next, or ends.
    view: Callable[[S, int], View]
    oracle: Oracle
    speaker: Callable[[S, int], str]
    ending: Callable[[S], str | None]
    endings: Sequence[str]  # The first is the win.
    rules: Mapping[str, str] = field(default_factory=dict)  # By topic.
    lessons: Mapping[str, str] = field(default_factory=dict)
    hints: Mapping[str, Sequence[str]] = field(default_factory=dict)  # By question, where the oracle has too few.
    roles: Mapping[str, int] = field(default_factory=lambda: {"player": 0})  # The human's seat. The first is usual.
    tones: Mapping[str, str] = field(default_factory=dict)  # The first is usual.
    lengths: Mapping[str, Length] = field(default_factory=dict)  # The first is usual.
    options: Mapping[str, Option] = field(default_factory=dict)
    moves: Mapping[str, Move[S]] = field(default_factory=dict)
    boards: Mapping[str, Board] = field(default_factory=dict)
    interlude: Callable[[Table[S], int], None] | None = None  # Gives the human the floor amid AI contributions.
    reserved: Callable[[str], str] = lambda question: ""  # Why `/ask` may not settle this, if it may not.
    objection: Callable[[Setup], str] = lambda setup: ""  # Why these choices don't go together, if they don't.
    topics: Mapping[str, str] = field(default_factory=dict)  # The rules that `Table.explain` names, with titles.
    calls: Callable[[Luck], Call] | None = None  # Makes up a rules call.
    folder: Traversable | None = None  # Where its rubric, drills and habits are.

    @cached_property
    def codec(self) -> TypeAdapter[S]:
        from pydantic import TypeAdapter  # Slow to import, and set-up has no need of it.

        return TypeAdapter(self.state_type)
