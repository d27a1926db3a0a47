"""What the reader of an export has asked for."""

import re
from dataclasses import dataclass

from solo_ocean.kernel.errors import Usage

_SCENES = re.compile(r"(\d{1,6})(?:\s*[-–—]\s*(\d{1,6}))?")


@dataclass(frozen=True, slots=True)
class Style:
    annotate: bool = False  # Add teaching notes.
    story_only: bool = False  # Leave out the mechanics.
    secrets: bool = False  # Show an unfinished game's secrets and seed.
    scenes: range | None = None  # Only these.
    moments: tuple[str, ...] = ()  # Only where these of the game's topics came up.

    def __post_init__(self) -> None:
        if self.annotate and self.story_only:
            raise Usage("--annotate explains the mechanics that --story-only leaves out. Choose one of them.")
        if self.scenes and self.moments:
            raise Usage("--scenes and --moments are two ways to pick an excerpt. Choose one of them.")

    @property
    def suffix(self) -> str:
        """For the name of a folder."""
        scenes = ["scenes", str(self.scenes[0]), str(self.scenes[-1])] if self.scenes else []
        marks = [*["annotated"] * self.annotate, *["story"] * self.story_only, *scenes, *self.moments]
        return "".join(f"-{mark}" for mark in marks)


def scenes_in(text: str | None) -> range | None:
    if text is None:
        return None
    found = _SCENES.fullmatch(text.strip())
    if not (scenes := found and range(int(found[1]), int(found[2] or found[1]) + 1)):
        raise Usage(f"--scenes takes a number, or a range from low to high such as 3-5, not {text[:40]!r}.")
    return scenes
