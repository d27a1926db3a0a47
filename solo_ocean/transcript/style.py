"""What the reader of an export has asked for."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Style:
    annotate: bool = False  # Add teaching notes.
    story_only: bool = False  # Leave out the mechanics.
    secrets: bool = False  # Show an unfinished game's secrets and seed.
