"""One line of the story, and who may see it."""

from dataclasses import dataclass
from typing import Literal

# chapter, heading: a new story or scene. prose: a player's words. event: a fact of the story that the rules state.
# rule: bookkeeping, dice included. lesson: teaches a rule to the human, once.
Kind = Literal["chapter", "heading", "prose", "event", "rule", "lesson"]
# How long prompts hold a line: never, while it is recent, for this chapter, or through sequels too.
Keep = Literal["never", "", "chapter", "always"]
READER = -2  # Not a seat: someone reading afterwards, from whom nothing is kept.
FACILITATOR = -3  # Not a seat either: the human at a practice table of a game with no GM.


def reaches(audience: tuple[int, ...] | None, seat: int | None) -> bool:
    return audience is None or seat in audience or seat == READER


@dataclass(frozen=True, slots=True)
class Line:
    kind: Kind
    text: str = ""  # In a save, prose has none here: `ref` points at it.
    seat: int | None = None
    who: str = ""
    label: str = ""  # Such as "Stakes".
    ref: int | None = None  # The number of the answer that holds the prose.
    keep: Keep = ""
    audience: tuple[int, ...] | None = None  # None is everyone.

    @property
    def is_heading(self) -> bool:
        return self.kind in ("chapter", "heading")

    def seen_by(self, seat: int | None) -> bool:
        return reaches(self.audience, seat)
