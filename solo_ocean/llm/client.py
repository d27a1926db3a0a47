"""One chat completion from an OpenAI-compatible server, asked for again for as long as that may help."""

import time
from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import Any

import httpx2
import openai

from solo_ocean.config.settings import MIN_CONTEXT
from solo_ocean.kernel.words import clean, tokens
from solo_ocean.llm import caching, ollama
from solo_ocean.llm.completion import Completion, Message, ModelFailure, Overflow, Request
from solo_ocean.llm.connection import UNANSWERED, connect
from solo_ocean.llm.dialect import Dialect
from solo_ocean.llm.early import Early
from solo_ocean.llm.endpoints import Endpoint
from solo_ocean.llm.refusals import Refusal
from solo_ocean.llm.stopping import stoppable
from solo_ocean.llm.stream import Broken, Reader
from solo_ocean.llm.usage import Usage
from solo_ocean.llm.watcher import Cancelled, Watcher

STREAM_TRIES = 3
_ASKING_SECONDS = 5
_LONGEST_WAIT = 120  # Seconds. It is openai's own limit.
_MAYBE_A_FILTER = (400, 403, 422, 451)
_REAL_KEY_CHARS = 12  # A shorter key is a placeholder such as `ollama`, and might be a word of the story.


class Client:
    def __init__(self, endpoint: Endpoint, timeout: float | None, watcher: Watcher, usage: Usage) -> None:
        self.endpoint, self.usage, self._watcher = endpoint, usage, watcher
        # A local model on a small CPU can read for minutes before its first word.
        self._timeout = timeout or (600 if endpoint.on_this_machine else 120)
        self._dialect, self._cache = Dialect(endpoint), caching.Cache(endpoint)
        self._gives_reasons = False
        self._early = Early()
        self._openai = connect(endpoint, self._timeout, self._waiting)
        self._once = self._openai.with_options(max_retries=0)  # For work ahead, which nobody waits for.
        self._briefly = self._once.with_options(timeout=min(_ASKING_SECONDS, self._timeout))
        self.llama, self.context = bool(endpoint.llama), endpoint.context or MIN_CONTEXT
        self.context_stated = False
        self.parameters: int | None = None  # How big the model is, if its server says.
        self._unidentified = endpoint.llama is None
        if endpoint.llama is not False:
            self._identify()

    @property
    def thinks_in_context(self) -> bool:
        """Whether the prompt has to leave room for thought. A hosted model's real context is far beyond ours."""
        return self._dialect.thinks and (self.context_stated or self.endpoint.on_this_machine)

    def _identify(self) -> None:
        """llama-server and vLLM say what they are in their list of models. Other servers need not."""
        try:
            listing: Any = self._briefly.get("/models", cast_to=object)
            listed = listing["data"]
            llama = listed[0].get("owned_by") == "llamacpp"
            # With one model, llama-server answers to any name.
            about: Any = next((one for one in listed if one.get("id") == self.endpoint.name or len(listed) == 1), {})
            size = about.get("max_model_len") or (about.get("meta") or {}).get("n_ctx")
            count = (about.get("meta") or {}).get("n_params")
        except UNANSWERED as error:
            # One that is down, or still loading its model, is asked again once it has answered.
            down = isinstance(error, openai.APIConnectionError) and not isinstance(error, openai.APITimeoutError)
            self._unidentified = down or getattr(error, "status_code", None) == 503
            return
        self._unidentified, self.llama = False, llama or bool(self.endpoint.llama)
        self.parameters = count if isinstance(count, int) else None
        if isinstance(size, int) and size > 0:
            self.context, self.context_stated = size, True

    def _waiting(self, event: Any) -> None:
        if event.status_code:
            seconds = ceil(event.planned_delay)
            self._watcher.notice(f"The server answered {event.status_code}. Trying again in {seconds} s.")
        elif event.reason == "timeout":
            self._watcher.notice("The server has not answered in time. Trying again.")

    def close(self) -> None:
        self._openai.close()

    def complete(self, request: Request) -> Completion:
        """Raises `Overflow` if the prompt is too long, and `ModelFailure` if nothing more can be tried."""
        if not request.cancelled:
            stop = self._watcher.stopper()
            result = stoppable(self._awaited, request, stop) if stop else self._awaited(request)
            self.usage.calls += 1  # Work done ahead counts as a call only once it is used.
            self._count_cached(result)
        elif request.max_tokens > 1:
            result = self._early.write(request, self._complete)
        else:
            result = self._complete(request)
        if len(self.endpoint.key) >= _REAL_KEY_CHARS:  # Some gateways send their errors as the model's words.
            return replace(result, text=result.text.replace(self.endpoint.key, "[key]"))
        return result

    def _awaited(self, request: Request) -> Completion:
        return self._early.take(request) or self._complete(request)

    def _complete(self, request: Request) -> Completion:
        result = self._answer(request)
        if self._unidentified:
            self._identify()
            self._unidentified = False
        while request.max_tokens > 1 and result.crowded_out(request.max_tokens):
            before = self._dialect
            if roomier := before.roomier():
                self._dialect = roomier
                self._count_cached(result)
                if not request.cancelled:
                    self._watcher.draft("")
                    self._watcher.notice("The model spent its allowance on thinking. Trying again with more room.")
                result = self._answer(request)
            if self._dialect.room <= before.room:  # There is no more to be had.
                result.starved = result.crowded_out(request.max_tokens)
                break
        if result.fingerprint == ollama.FINGERPRINT:
            self._check_ollama(request, result)
        return result

    def _answer(self, request: Request) -> Completion:
        breaks, dialect = 0, self._dialect
        slot = {"id_slot": int(request.apart)} if self.endpoint.two_slots else {}
        while True:
            request.stop_if_cancelled()
            parameters = dialect.parameters(request, {**self._cache.options(request), **slot})
            try:
                result = self._stream(request, dialect, parameters)
            except openai.APIConnectionError as error:
                raise self._unreachable(error) from None
            except httpx2.HTTPError:  # openai lets these out while it reads the body of an error.
                raise self._failure(f"{self.endpoint.base_url} sent an unreadable error. Check its log.") from None
            except openai.APIStatusError as error:
                if error.response.has_redirect_location:
                    raise self._redirected(error.response.headers["Location"]) from None
                refusal: Refusal | None = Refusal(error.status_code, error.body)
                broken = None
            except Broken as error:
                refusal, broken = error.refusal, error
                if not request.cancelled:
                    self._watcher.draft("")
            else:
                self._dialect = dialect  # Only now is it known that the changes helped.
                return result
            if refusal and refusal.filtered:
                return self._turned_down(refusal)
            if refusal and (amended := dialect.amended(refusal, parameters)):
                dialect = amended
            elif refusal and refusal.overflow:
                raise Overflow(refusal.context)
            elif broken:
                self._broke(broken, request, breaks := breaks + 1)
            elif refusal:
                if refusal.status in _MAYBE_A_FILTER and self._takes_other_words(request, dialect):
                    return self._turned_down(refusal)
                said, fix = refusal.quoted(self.endpoint), refusal.fix(self.endpoint)
                raise self._failure(f"{self.endpoint.base_url} answered {refusal.status} ({said}). {fix}")

    def _takes_other_words(self, request: Request, dialect: Dialect) -> bool:
        """No list holds every filter's wording. If harmless words pass in the same shape, it was the story."""
        harmless = [{**message, "content": "Hello."} for message in request.messages]
        probe = Request(harmless, 16, cancelled=request.cancelled)
        try:
            self._stream(probe, dialect, replace(dialect, room=0).parameters(probe, {}))
        except (openai.OpenAIError, httpx2.HTTPError, Broken):
            return False
        return True

    def _turned_down(self, refusal: Refusal) -> Completion:
        return Completion(finish="content_filter", objection=refusal.quoted(self.endpoint))

    def _check_ollama(self, request: Request, result: Completion) -> None:
        if size := self.context if self.context_stated else ollama.context(self._briefly, self.endpoint):
            if ollama.was_cut(result, size, _guess(request.messages), _guess(request.messages[1:-1])):
                self._watcher.draft("")
                raise Overflow(size)
            self.context, self.context_stated = size, True

    def _stream(self, request: Request, dialect: Dialect, parameters: dict[str, object]) -> Completion:
        began, reader = time.monotonic(), Reader(request, self._watcher, self._timeout, self._gives_reasons)
        messages: Any = dialect.messages(request)
        if caching.OPTIONS in parameters:
            messages = self._cache.marked(messages, request.question)
        with (self._once if request.cancelled else self._openai).chat.completions.with_streaming_response.create(
            model=self.endpoint.name, messages=messages, stream=True, extra_body=parameters
        ) as response:
            try:
                reader.read(response.iter_bytes())
            finally:
                self._count(request, reader.result, time.monotonic() - began)
        if caching.OPTIONS in parameters:
            self._cache.answered()
        if reader.result.finish == "done" and reader.result.written >= request.max_tokens + dialect.room:
            reader.result.finish = "length"
        # Some give a reason only for a reply that was cut short.
        self._gives_reasons |= reader.result.finish == "stop"
        return reader.result

    def _count_cached(self, result: Completion) -> None:
        self.usage.read += result.cached
        self.usage.cached += result.cached

    def _count(self, request: Request, result: Completion, seconds: float) -> None:
        usage = self.usage
        if not (result.read or request.cancelled):
            usage.estimated = True
            result.read, result.written = _guess(request.messages), tokens(clean(result.text + result.thought))
        usage.read += result.read - result.cached
        usage.written += result.written
        usage.seconds += seconds

    def _broke(self, broken: Broken, request: Request, times: int) -> None:
        """Raises unless it is worth another try."""
        if request.cancelled:  # Nobody is waiting, so nobody is told.
            raise Cancelled
        trouble, fix = str(broken), "Check the address, and the server's log."
        if refusal := broken.refusal:
            trouble, fix = f"{trouble} ({refusal.quoted(self.endpoint)})", refusal.fix(self.endpoint)
        wait = (refusal and refusal.delay) or 0
        if times == STREAM_TRIES or wait > _LONGEST_WAIT:
            raise self._failure(f"{self.endpoint.base_url} keeps failing: {trouble}. {fix}")
        self._watcher.notice(f"The reply broke off: {trouble}. Trying again{f' in {wait} s' * bool(wait)}.")
        time.sleep(wait)

    def _unreachable(self, error: openai.APIConnectionError) -> ModelFailure:
        address, cause = self.endpoint.base_url, error.__cause__
        if isinstance(cause, httpx2.ReadTimeout):
            return self._failure(
                f"{address} gave no answer within {self._timeout:g} s. If it is slow, raise --timeout."
            )
        return self._failure(f"Can't reach {address}: {cause or error}. {self.endpoint.start_hint}")

    def _redirected(self, location: str) -> ModelFailure:
        there = self.endpoint.masked(location).partition("?")[0][:200]
        return self._failure(
            f"{self.endpoint.base_url} redirects to {there}. If you trust that, pass it as --base-url."
        )

    def _failure(self, message: str) -> ModelFailure:
        return ModelFailure(self.endpoint.masked(message))


def _guess(messages: Sequence[Message]) -> int:
    return sum(tokens(message["content"]) for message in messages)
