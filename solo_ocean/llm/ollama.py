"""Noticing when Ollama has cut a prompt short. It drops the examples, then the rules, and says nothing."""

from typing import Any

import openai

from solo_ocean.config.settings import MIN_CONTEXT
from solo_ocean.llm.completion import Completion
from solo_ocean.llm.connection import UNANSWERED
from solo_ocean.llm.endpoints import Endpoint

FINGERPRINT = "fp_ollama"
_MOST_KEPT = 32  # Tokens at the very start, which it spares.


def context(http: openai.OpenAI, endpoint: Endpoint) -> int | None:
    """That of the model as it is now loaded. It depends on the computer, and on settings that no request can see."""
    names = (endpoint.name.casefold(), f"{endpoint.name.casefold()}:latest")
    try:
        running: Any = http.get(f"{endpoint.base_url.removesuffix('/v1')}/api/ps", cast_to=object)
        sizes = [int(one["context_length"]) for one in running["models"] if one["name"].casefold() in names]
    except UNANSWERED:
        return None
    return min(sizes, default=0) or None


def was_cut(result: Completion, size: int, guess: int, examples: int) -> bool:
    """Its count is of what was left: the whole context or, in later versions, just over half of it.

    An uncut prompt can be that long too, but then our `guess` at its tokens is near the count.
    If dropping the `examples` was enough, the count is anywhere within their tokens of the context. That can't be told
    from a prompt that only just fits, and in a context too small to play in, every prompt only just fits.
    """
    halved = 0 <= result.read - size // 2 <= _MOST_KEPT // 2 and guess > result.read * 1.3
    crowded = size >= MIN_CONTEXT and result.read + examples > size
    return halved or crowded or result.read + result.written >= size
