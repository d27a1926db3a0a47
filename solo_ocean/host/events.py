"""What a host tells its listeners, and what a command returns. All of it is data, for a front end to show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.view import Room
from solo_ocean.kernel.words import listed

Tone = Literal["", "quiet", "aside", "notice", "strong"]


class Event:
    @property
    def rows(self) -> Sequence[str]:
        """In plain words, where it has any."""
        return ()


@dataclass(frozen=True)
class Text(Event):
    """The program's own words."""

    text: str | Sequence[str]
    tone: Tone = ""

    @property
    def rows(self) -> Sequence[str]:
        return self.text.split("\n") if isinstance(self.text, str) else self.text


@dataclass(frozen=True)
class Told(Event):
    lines: Sequence[Line]
    typed: bool = False  # The human has just written these.


@dataclass(frozen=True)
class Thinking(Event):
    """A model is at work until `Thought`. Drafts come only if its words will be `heard`."""

    who: str = ""
    seat: int | None = None
    heard: bool = False


class Thought(Event):
    """The model has finished, or failed."""


@dataclass(frozen=True)
class Draft(Event):
    text: str  # It may yet be rejected.


@dataclass(frozen=True)
class Status(Event):
    text: str  # What the model is doing, while it has no words to show.


class Moved(Event):
    """The question in hand has gone, and any half-made answer with it."""


@dataclass(frozen=True)
class Rewound(Text):
    """The story has been changed. With `wipe`, something that was shown must not be seen again."""

    wipe: bool = False


@dataclass(frozen=True)
class Chart(Event):
    rooms: Sequence[Room]
    notes: Mapping[str, Sequence[str]]  # By room.

    @property
    def rows(self) -> list[str]:
        """Where you are comes first."""
        rows = []
        for room in sorted(self.rooms, key=lambda room: not room.here):
            joins = [other.name for other in self.rooms if other.name in room.links or room.name in other.links]
            facts = ["you are here"] * room.here + ["lost"] * room.lost + [f"joins {listed(joins)}"] * bool(joins)
            rows.append(f"{room.name}: {'; '.join(facts) or 'joins nothing'}.")
            rows += [f"  Note: {note}" for note in self.notes.get(room.name, ())]
        return rows


@dataclass(frozen=True)
class Help(Text):
    """Rows that begin with a command and a colon may be set in columns."""


@dataclass(frozen=True)
class Branches(Text):
    """A row for each."""

    names: Sequence[str] = ()
    current: str = ""


@dataclass(frozen=True)
class Form(Event):
    """The command needs more. Give it again, `filled` with one of the options, or text, or nothing to decline."""

    ask: str
    options: Sequence[str] = ()
    draft: str = ""


@dataclass(frozen=True)
class Compose(Event):
    """The next answer starts from this text."""

    text: str
    in_editor: bool = False


class Quit(Event):
    """The human is leaving."""
