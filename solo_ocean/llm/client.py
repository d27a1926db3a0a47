"""One streamed chat completion through openai, with every way that it can go wrong."""

import re
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import openai

from solo_ocean.kernel.errors import Problem
from solo_ocean.kernel.words import clean, tokens
from solo_ocean.llm.endpoints import Endpoint
from solo_ocean.llm.usage import Usage
from solo_ocean.llm.watcher import Cancelled, Watcher
from solo_ocean.settings import MIN_CONTEXT

Message = dict[str, Any]
STREAM_TRIES = 3
_EARLY_KEPT = 24
MAX_REPLY_CHARS = 40_000  # For a server that ignores the length limit.
_EVERY_CHUNK_CHARS = 2_000  # Past this, looking at the whole text after every chunk would take quadratic time.
_UNKNOWN_MODEL = re.compile(r"model.{0,80}(not found|not exist)|(invalid|unknown|not a valid) model(?! param)", re.I)
_BAD_KEY = re.compile(r"api.?key.{0,20}(not valid|invalid)|(invalid|incorrect) api.?key", re.I)
_FILTERED = re.compile(r"content_filter|content_policy_violation|was flagged")
_OVERFLOW = re.compile(r"context.{0,20}(length|size|window)|maximum context|too many tokens|too long|n_ctx", re.I)


class ModelFailure(Problem):
    """The server can't be used as things stand. The message names the cause and the fix."""


class Overflow(Exception):
    def __init__(self, context: int | None) -> None:
        self.context = context


class _Broken(Exception):
    """A stream went wrong in a way that another try may not."""


@dataclass(frozen=True)
class Request:
    messages: Sequence[Message]
    max_tokens: int
    options: Mapping[str, object] = field(default_factory=dict)  # Dropped if the server refuses them.
    enough: Callable[[str], bool] = lambda text: False  # Sees the text so far, and may end the reply.
    cancelled: Callable[[], bool] | None = None  # Set for work done ahead. Its reply is kept for the same request.


@dataclass
class Completion:
    text: str = ""
    finish: str = ""  # The server's reason, `refusal`, or `enough`.
    thought: str = ""  # What was sent apart from the text, as reasoning.
    read: int = 0
    cached: int = 0
    written: int = 0
    writing: float = 0  # Seconds, where the server says.
    likely: dict[str, float] = field(default_factory=dict)  # Log-probabilities for the first word, if they were sent.

    @property
    def refused(self) -> bool:
        return self.finish in ("refusal", "content_filter")


def _stop_if_cancelled(request: Request) -> None:
    if request.cancelled and request.cancelled():
        raise Cancelled


class Client:
    def __init__(self, endpoint: Endpoint, timeout: float | None, watcher: Watcher, usage: Usage) -> None:
        self.endpoint, self.usage, self._watcher = endpoint, usage, watcher
        # A local model on a small CPU can read for minutes before its first word.
        self._timeout = timeout or (600 if endpoint.on_this_machine else 120)
        self._refused: set[str] = set()
        self._early: dict[str, Completion] = {}
        own = endpoint.key_variable == "OPENAI_API_KEY"
        strangers: dict[str, Any] = {"OpenAI-Organization": openai.omit, "OpenAI-Project": openai.omit}
        self._openai = openai.OpenAI(
            api_key=endpoint.key,
            base_url=endpoint.base_url,
            timeout=openai.Timeout(self._timeout, connect=min(10, self._timeout)),
            default_headers=None if own else strangers,
            http_client=openai.DefaultHttpx2Client(trust_env=not endpoint.on_this_machine),
            on_retry=self._waiting,
        )
        self.llama, self.context = bool(endpoint.llama), endpoint.context or MIN_CONTEXT
        self.context_stated = False
        self._unidentified = endpoint.llama is None
        if self._unidentified:
            self._identify()

    def _identify(self) -> None:
        """llama-server and vLLM say what they are in their list of models. Other servers need not."""
        try:
            listed = self._openai.with_options(max_retries=0, timeout=min(5, self._timeout)).models.list().data
            about = next((one for one in listed if one.id == self.endpoint.name), listed[0]).to_dict(warnings=False)
            meta = about.get("meta")
            size = about.get("max_model_len") or (meta.get("n_ctx") if isinstance(meta, dict) else None)
        except (openai.OpenAIError, ValueError, LookupError, TypeError, AttributeError) as error:
            # One that is down, or still loading its model, is asked again once it has answered.
            down = isinstance(error, openai.APIConnectionError) and not isinstance(error, openai.APITimeoutError)
            self._unidentified = down or getattr(error, "status_code", None) == 503
            return
        self._unidentified = False
        self.llama = about.get("owned_by") == "llamacpp"
        if isinstance(size, int) and size > 0:
            self.context, self.context_stated = size, True

    def _waiting(self, event: Any) -> None:
        if event.status_code:
            self._watcher.notice(
                f"The server answered {event.status_code}. Trying again in {event.planned_delay:.0f} s."
            )

    def close(self) -> None:
        self._openai.close()

    def complete(self, request: Request) -> Completion:
        """Raises `Overflow` if the prompt is too long, and `ModelFailure` if nothing more can be tried."""
        key = repr((request.messages, request.max_tokens, request.options))
        result = self._early.pop(key, None) or self._complete(request)
        if not request.cancelled:  # Work done ahead counts as a call only once it is used.
            self.usage.calls += 1
            self.usage.read += result.cached
            self.usage.cached += result.cached
        elif request.max_tokens > 1:
            self._early = dict([*self._early.items(), (key, result)][-_EARLY_KEPT:])
        return result

    def _complete(self, request: Request) -> Completion:
        broken, refused = 0, set(self._refused)
        while True:
            _stop_if_cancelled(request)
            try:
                result = self._stream(request, refused)
                break
            except openai.APIStatusError as error:
                if _FILTERED.search(str(error.body)):
                    return Completion(finish="content_filter")
                refused |= self._objections(error, request, refused)
            except openai.APIConnectionError as error:
                slow = isinstance(error, openai.APITimeoutError)
                cause = f"no answer within {self._timeout:g} s (--timeout)" if slow else str(error.__cause__ or error)
                raise self._failure(
                    f"Can't reach {self.endpoint.base_url}: {cause}. {self.endpoint.start_hint}"
                ) from None
            except _Broken as error:
                if request.cancelled:  # Nobody is waiting, so nobody is told.
                    raise Cancelled from None
                self._watcher.draft("")
                if (broken := broken + 1) == STREAM_TRIES:
                    raise self._failure(
                        f"{self.endpoint.base_url} keeps failing: {error}. Check the server's log."
                    ) from None
                self._watcher.notice(f"The reply broke off: {error}. Trying again.")
        self._refused = refused  # Only now is it known that going without them helped.
        if self._unidentified:
            self._identify()
            self._unidentified = False
        return result

    def _parameters(self, request: Request, refused: set[str]) -> dict[str, object]:
        """The length limit under a name that the server takes, and whichever options it has not refused."""
        length = self.endpoint.length_field
        if length in refused:
            length = "max_completion_tokens" if length == "max_tokens" else "max_tokens"
        optional = {"stream_options": {"include_usage": True}, **self.endpoint.extras, **request.options}
        return {length: request.max_tokens} | {name: value for name, value in optional.items() if name not in refused}

    def _objections(self, error: openai.APIStatusError, request: Request, refused: set[str]) -> set[str]:
        """The parameters to try going without. Raises if that is no use."""
        whole, status = str(error.body), error.status_code
        if status == 413 or (status in (400, 422, 500) and _OVERFLOW.search(whole)):
            size = re.search(r"n_ctx\W+(\d+)|context length is (\d+)", whole)
            raise Overflow(int(size[1] or size[2]) if size else None) from None
        if status in (400, 422, 500) and not (_UNKNOWN_MODEL.search(whole) or _BAD_KEY.search(whole)):
            length, *optional = self._parameters(request, refused)
            if named := {name for name in optional if re.search(rf"\b{name}\b", whole)}:
                return named
            if length == self.endpoint.length_field and length in whole:
                return {length}
            if optional and status != 500:
                return set(optional)
        body = error.body.get("message") if isinstance(error.body, dict) else error.body
        said = self._quoted(str(body or error.message))
        raise self._failure(
            f"{self.endpoint.base_url} answered {status} ({said}). {self._fix(status, whole)}"
        ) from None

    def _fix(self, status: int, said: str) -> str:
        if status == 404 or _UNKNOWN_MODEL.search(said):
            return f"Check that it has a model called {self.endpoint.name!r}, and that the address ends in /v1."
        if status in (401, 403) or _BAD_KEY.search(said):
            return f"It refused the key. Check {self.endpoint.key_variable}."
        if status == 402 or "quota" in said:
            return "The account is out of credit. Add some, or choose another model."
        return "It is limiting requests. Wait a while." if status == 429 else "Try again later, or check its log."

    def _quoted(self, said: str) -> str:
        """A server's words, in brief. The key goes first, since half of one would not be recognised."""
        return " ".join(self._masked(said).split())[:200]

    def _masked(self, message: str) -> str:
        key = self.endpoint.key
        return clean(message.replace(key, "[key]") if len(key) > 4 else message)

    def _failure(self, message: str) -> ModelFailure:
        return ModelFailure(self._masked(message))

    def _stream(self, request: Request, refused: set[str]) -> Completion:
        began, result = time.monotonic(), Completion()
        messages: Any = request.messages
        stream = self._openai.chat.completions.create(
            model=self.endpoint.name, messages=messages, stream=True, extra_body=self._parameters(request, refused)
        )
        trouble = "it did not send a whole chat completion"
        try:
            with stream:
                self._read(stream, request, result)
        except openai.APITimeoutError:
            trouble = f"it fell silent for {self._timeout:g} s (--timeout)"
        except openai.APIConnectionError:
            trouble = "the connection was cut"
        except openai.APIError as error:
            if _OVERFLOW.search(error.message):
                raise Overflow(None) from None
            trouble = f"the server reported {self._quoted(error.message)!r}"
        except (ValueError, TypeError, AttributeError, LookupError):
            trouble = "the stream was malformed"
        finally:
            self._count(request, result, time.monotonic() - began)
        # Trouble after the finish reason costs only the token counts.
        if result.finish in ("", "error"):
            raise _Broken(trouble)
        return result

    def _read(self, chunks: Iterable[Any], request: Request, result: Completion) -> None:
        seen = 0
        for chunk in chunks:
            self._take(chunk, result)
            _stop_if_cancelled(request)
            if max(len(result.text), len(result.thought)) > MAX_REPLY_CHARS:
                result.finish = "length"
                return
            if seen > _EVERY_CHUNK_CHARS and len(result.text) < seen * 1.1:
                continue
            seen = len(result.text)
            if request.enough(result.text) and not result.finish:
                result.finish = "enough"
                return

    def _take(self, chunk: Any, result: Completion) -> None:
        """Chunks are not validated by the library, and any part of one may be missing."""
        extra = chunk.model_extra or {}
        if (progress := extra.get("prompt_progress")) and progress["total"] - progress["cache"] > 400:
            done = (progress["processed"] - progress["cache"]) / (progress["total"] - progress["cache"])
            self._watcher.status(f"reading the story, {done:.0%}")
        if progress:
            result.read, result.cached = progress["processed"], progress["cache"]
        elif (timings := extra.get("timings")) and "prompt_n" in timings:
            result.cached, result.written = timings.get("cache_n", 0), timings.get("predicted_n", 0)
            result.read = result.cached + timings["prompt_n"]
            result.writing = timings.get("predicted_ms", 0) / 1000
        elif usage := chunk.usage:
            result.read, result.written = usage.prompt_tokens or 0, usage.completion_tokens or 0
            result.cached = getattr(usage.prompt_tokens_details, "cached_tokens", 0) or 0
        for choice in (chunk.choices or [])[:1]:
            content = getattr(choice.delta, "content", None) or ""
            result.text += content if isinstance(content, str) else "".join(part.get("text", "") for part in content)
            result.thought += str(getattr(choice.delta, "reasoning_content", None) or "")
            for token in getattr(getattr(choice, "logprobs", None), "content", None) or []:
                if not result.likely and any(map(str.isalpha, token.token)):
                    result.likely = {one.token: float(one.logprob) for one in token.top_logprobs or []}
            if getattr(choice.delta, "refusal", None):
                result.finish = "refusal"
            result.finish = result.finish or choice.finish_reason or ""

    def _count(self, request: Request, result: Completion, seconds: float) -> None:
        usage = self.usage
        if not (result.read or request.cancelled):
            usage.estimated = True
            result.read = sum(tokens(message["content"]) for message in request.messages)
            result.written = tokens(clean(result.text + result.thought))
        usage.read += result.read - result.cached
        usage.written += result.written
        usage.seconds += seconds
