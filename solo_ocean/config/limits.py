"""Limits are in tokens, and people count letters, which cost more in some scripts than in others."""

from bisect import bisect_right

from solo_ocean.kernel.words import tokens

MAX_ABOUT_TOKENS = 60  # A character's manner is in most of their prompts.


def letters_within(text: str, room: int) -> int:
    """How much of the start of this text fits in so many tokens."""
    return bisect_right(range(1, len(text) + 1), room, key=lambda size: tokens(text[:size]))
