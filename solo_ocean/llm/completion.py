"""What a model is asked, and what can come of it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from solo_ocean.kernel.errors import Problem
from solo_ocean.kernel.markup import without_markup
from solo_ocean.kernel.words import clean, tokens
from solo_ocean.llm.watcher import Cancelled

Message = dict[str, Any]
MAX_REPLY_CHARS = 40_000  # For a server that ignores the length limit.
_FINISHES = {
    "content_filter": "filter|safety|prohibited|blocklist|recitation|sensitive|guardrail",
    "refusal": "refusal",
    "length": "length|max_tokens",
    "error": "error|abort|insufficient",
}


class ModelFailure(Problem):
    """The server can't be used as things stand. The message names the cause and the fix."""


class Overflow(Exception):
    """The prompt is too long. `context` is the room that there is, if the server has said."""

    def __init__(self, context: int | None) -> None:
        self.context = context


@dataclass(frozen=True)
class Request:
    messages: Sequence[Message]
    max_tokens: int
    options: Mapping[str, object] = field(default_factory=dict)  # Dropped if the server refuses them.
    enough: Callable[[str], bool] = lambda text: False  # Sees the text so far, and may end the reply.
    cancelled: Callable[[], bool] | None = None  # Set for work done ahead. Its reply is kept for the same request.
    question: str = ""  # How the last message ends. All before it will be sent again.
    apart: bool = False  # It holds no story, and must not push the story out of the server's cache.

    def stop_if_cancelled(self) -> None:
        if self.cancelled and self.cancelled():
            raise Cancelled


@dataclass
class Completion:
    text: str = ""
    finish: str = ""  # One that `finish_of` gives, `enough`, or `done` where the server gave none.
    objection: str = ""  # The server's words, if it turned the prompt down.
    starved: bool = False  # Thought left too little of the allowance for the reply.
    thought: str = ""  # What was sent apart from the text, as reasoning.
    read: int = 0
    cached: int = 0
    written: int = 0
    writing: float = 0  # Seconds, where the server says.
    likely: dict[str, float] = field(default_factory=dict)  # Log-probabilities for the first word, if they were sent.
    fingerprint: str = ""  # Some servers sign their replies.

    @property
    def refused(self) -> bool:
        return self.finish in ("refusal", "content_filter")

    def crowded_out(self, wanted: int) -> bool:
        """Whether thought cut short a reply of `wanted` tokens. Some servers show it only in their count."""
        said = without_markup(self.text).strip()
        size = tokens(clean(said))
        thought = self.thought or not said or said != self.text.strip() or self.written - size > wanted / 2
        cut = self.finish == "length" or (self.finish == "done" and not said)
        return cut and size < wanted / 2 and bool(thought)


def finish_of(said: str) -> str:
    """Each provider has its own words for why a reply ended."""
    return next((finish for finish, words in _FINISHES.items() if re.search(words, said, re.I)), "stop")
