"""What every game's briefs share."""

from collections.abc import Iterable, Mapping

from solo_ocean.kernel.scripts import folded
from solo_ocean.kernel.talk import ANYONE, EVERYONE
from solo_ocean.players.turns import Turn

Menu = dict[str, Mapping[str, str]]


def idea(turn: Turn) -> str:
    """The fullest of the human's latest lines."""
    typed = [line.text for line in turn.story.lines()[-12:] if line.kind == "prose" and line.seat == turn.human]
    return max(typed, key=len, default="")


def asks(line: str) -> bool:
    """A small model takes "Which way?" for setting out, so a question is not offered that reading."""
    return folded(line).rstrip("\"' ").endswith("?")


def listeners(keys: Iterable[str]) -> Menu:
    """For the row that says whom a line is to."""
    return {{ANYONE: "nobody", EVERYONE: "everyone"}.get(key, key): {"to": key} for key in keys}
