"""A facilitator's act with its reading, and how a save keeps that."""

from collections.abc import Mapping
from dataclasses import dataclass

from solo_ocean.kernel.entries import Author, Note
from solo_ocean.practice.table import manner
from solo_ocean.practice.table.material import BLOCKER, HOG, LAWYER, QUIET, SKIPPER, SOFT, TONE, Material

INVITE, PRAISE, OTHER = "invite", "praise", "other"  # What a remark can mean, besides a habit's cure.
# By the word that prompts and labelled cases have for each.
MEANINGS = {"room": HOG, "ideas": BLOCKER, "rules": LAWYER, "stakes": SOFT, "dice": SKIPPER, "tone": TONE}
MEANINGS |= {"check": QUIET, "invite": INVITE, "praise": PRAISE, "other": OTHER}
MANNER, MEANING = "manner", "means"
LISTS, YOU = "word lists", "you"
_BY, _TOOL = "read_by", "tool"


@dataclass(frozen=True)
class Reading:
    means: str = OTHER
    sharp: bool = False
    by: str = ""  # A model's name, `LISTS` or `YOU`. Empty if there was nothing to read.
    doubts: tuple[str, ...] = ()  # What must be asked about before anyone is marked down for it.


@dataclass(frozen=True)
class Act:
    kind: str  # The command that was used.
    words: str = ""
    seat: int | None = None  # Whom it is for. None is the table.
    ruling: str = ""  # The one chosen, of a claim's three.
    author: Author = "human"
    reading: Reading = Reading()


def kept(act: Act) -> dict[str, str]:
    """For its note's `about`."""
    reading = act.reading
    read = {_TOOL: act.kind, MEANING: reading.means, MANNER: "sharp" if reading.sharp else "kind", _BY: reading.by}
    return ({"ruling": act.ruling} if act.ruling else {}) | (read if reading.by else {})


def act_of(note: Note) -> Act:
    """An older save has no readings, and its remarks were taken by the word lists."""
    about = note.about
    sharp = about[MANNER] == "sharp" if MANNER in about else bool(manner.harsh(note.text))
    reading = Reading(about.get(MEANING, OTHER), sharp, about.get(_BY, ""))
    return Act(about.get(_TOOL, note.subject), note.text, note.seat, about.get("ruling", ""), note.author, reading)


def requests(material: Material) -> Mapping[str, str]:
    """What a remark can ask a player to do, by its meaning."""
    return {name: habit.asks for name, habit in material.habit.items()} | {INVITE: "take the floor, or say more"}
