"""Putting a question to the model outside any story: about a text for the coach, or a facilitator's remark."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from math import exp
from typing import TYPE_CHECKING, TypeVar

from pydantic import BaseModel, ValidationError

from solo_ocean.english.tidy import unfenced
from solo_ocean.host.seating import AiPlayers
from solo_ocean.llm import llama_cpp
from solo_ocean.llm.completion import Completion, Message, Overflow, Request
from solo_ocean.llm.model_files import DownloadFailed, file_of

if TYPE_CHECKING:
    from solo_ocean.players.model import ModelPlayer
    from solo_ocean.practice.embedding import Embedder

Reply = TypeVar("Reply", bound=BaseModel)
ODDS = {"temperature": 0, "logprobs": True, "top_logprobs": 20}
_WHOLE_TOKENS = 1_200


class Asker:
    def __init__(self, ai: AiPlayers, player: ModelPlayer) -> None:
        self._ai, self._client = ai, player.client
        self.name, self.templates, self.text = ai.name, player.prompter.templates, player.prompter.text

    @property
    def stepwise(self) -> bool:
        """On llama.cpp a reply can be begun, and held to a grammar. A small model manages only such short steps."""
        return self._client.llama

    @property
    def small(self) -> bool:
        """Too small to give reasons, or to read between the lines."""
        return self._ai.small

    @cached_property
    def embedder(self) -> Embedder | None:
        """For the classifiers that help the embedded model. Whoever uses a server has not asked for a download."""
        if not file_of(self._ai.settings.model or ""):
            return None
        from solo_ocean.practice.embedding import Embedder

        try:
            return Embedder()
        except DownloadFailed as failure:
            self._ai.watcher.notice(f"{failure} The chat model will do without it, and make more mistakes.")
            return None

    def ask(self, messages: Sequence[Message], most: int, options: Mapping[str, object]) -> Completion:
        """What doesn't fit the context gets an empty reply."""
        self._ai.check_budget()
        options = {**options, **llama_cpp.ALWAYS} if self.stepwise else options
        try:
            return self._client.complete(Request(messages, most, options, apart=True))
        except Overflow:
            return Completion()

    def go_on(self, question: str, begun: str, most: int, options: Mapping[str, object]) -> Completion:
        """The rest of a line of a reply that has been begun."""
        result = self.ask(llama_cpp.begun(question, f"\n{begun}"), most, {"stop": ["\n"], **options})
        result.text = result.text.lstrip().removeprefix(begun).strip()
        return result

    def whole(self, prompt: str, values: Mapping[str, str], shape: type[Reply]) -> Reply | None:
        """One reply in JSON. None if it is of another shape."""
        result = self.ask([{"role": "user", "content": self.text(prompt, values)}], _WHOLE_TOKENS, {"temperature": 0})
        try:
            return shape.model_validate_json(unfenced(result.text))
        except ValidationError:
            return None


@lru_cache(maxsize=1)  # So that the embedder is loaded once.
def asker_of(ai: AiPlayers) -> Asker | None:
    """None with the oracle."""
    player = ai.model()
    return Asker(ai, player) if player else None


def chance_of(word: str, likely: Mapping[str, float]) -> float:
    """That a reply begins with it. A token may be only the start of a word, as `v` is of `vague`."""
    starts = ((token.strip().casefold(), logprob) for token, logprob in likely.items())
    return sum(exp(min(0, logprob)) for start, logprob in starts if start and word.startswith(start))
