"""Conversation with the human, in any game: who answers a line, and the floor amid AI contributions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from solo_ocean.kernel.lines import Keep
from solo_ocean.kernel.questions import PASS, quiet
from solo_ocean.kernel.table import Said, Table
from solo_ocean.kernel.words import capital
from solo_ocean.kernel.world import Detail

ANYONE, EVERYONE = "-", "*"
UNNAMED = {ANYONE: "nobody in particular", EVERYONE: "everyone"}
_MOST_ANSWERS = 3


@dataclass(frozen=True)
class Spoken:
    """A line of the human's."""

    ref: int
    speaker: str  # Empty for a GM.
    to: str = ANYONE
    keep: Keep = ""


def answerers(table: Table[Any], to: str, voices: Mapping[str, int]) -> list[int]:
    """Whoever was addressed. Otherwise they take turns. `voices` are the seats in earshot, by what `to` calls them."""
    seats = list(voices.values())
    if to == EVERYONE or not seats:
        return seats[:_MOST_ANSWERS]
    return [voices.get(to, seats[table.counts.asked.get("reply", 0) % len(seats)])]


def reply(table: Table[Any], line: Spoken, voices: Mapping[str, int], **about: str) -> None:
    about = {"other": line.speaker} | about
    for seat in answerers(table, line.to, voices):
        ask = f"Answer {line.speaker or 'the GM'}."
        table.narrate(seat, "reply", ask, keep=line.keep, heard=line.ref, **about)  # type: ignore[arg-type]


def look(table: Table[Any], line: Spoken, teller: int, being: Detail | None = None) -> Said:
    """A seat answers for the world, or for a creature or stranger in it."""
    return table.narrate(
        teller,
        "look",
        f"Answer {line.speaker} as {being.name}." if being else f"What does {line.speaker} find?",
        quiet("thing"),
        quiet("stranger"),
        label=capital(being.name) if being else "",
        heard=line.ref,
        other=line.speaker,
        being=being.name if being else "",
    )


def interlude(table: Table[Any], seat: int, answer: Callable[[int], object], keep: Keep = "") -> None:
    """The human speaks for as long as they like. `answer` is given each line's `ref`."""
    while not (said := table.narrate(seat, "aside", "Anything to say? Enter goes on.", exits=(PASS,), keep=keep)).move:
        answer(said.ref)
