"""One streamed chat completion through openai, with every way that it can go wrong."""

import re
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import openai

from solo_ocean.kernel.errors import Problem
from solo_ocean.kernel.words import clean, tokens
from solo_ocean.llm.endpoints import Endpoint
from solo_ocean.llm.usage import Usage
from solo_ocean.llm.watcher import Watcher
from solo_ocean.settings import MIN_CONTEXT

Message = dict[str, Any]
STREAM_TRIES = 3
MAX_REPLY_CHARS = 40_000  # For a server that ignores the length limit.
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


@dataclass
class Completion:
    text: str = ""
    finish: str = ""  # The server's reason, `refusal`, or `enough`.
    read: int = 0
    cached: int = 0
    written: int = 0

    @property
    def refused(self) -> bool:
        return self.finish in ("refusal", "content_filter")


class Client:
    def __init__(self, endpoint: Endpoint, timeout: float | None, watcher: Watcher, usage: Usage) -> None:
        self.endpoint, self.usage, self._watcher = endpoint, usage, watcher
        # A local model on a small CPU can read for minutes before its first word.
        self._timeout = timeout or (600 if endpoint.on_this_machine else 120)
        self._refused: set[str] = set()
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
        if endpoint.llama is None:
            self._identify()

    def _identify(self) -> None:
        """llama-server and vLLM say what they are in their list of models. Other servers need not."""
        try:
            listed = self._openai.with_options(max_retries=0, timeout=min(5, self._timeout)).models.list().data
            about = next((one for one in listed if one.id == self.endpoint.name), listed[0]).to_dict(warnings=False)
            meta = about.get("meta")
            size = about.get("max_model_len") or (meta.get("n_ctx") if isinstance(meta, dict) else None)
        except (openai.OpenAIError, ValueError, LookupError, TypeError, AttributeError):
            return
        self.llama = about.get("owned_by") == "llamacpp"
        if isinstance(size, int):
            self.context, self.context_stated = size, True

    def _waiting(self, event: Any) -> None:
        if event.status_code:
            self._watcher.notice(
                f"The server answered {event.status_code}. Trying again in {event.planned_delay:.0f} s."
            )

    def close(self) -> None:
        self._openai.close()

    def complete(self, request: Request) -> Completion:
        broken = 0
        while True:
            optional = {"stream_options": {"include_usage": True}, **self.endpoint.extras, **request.options}
            optional = {name: value for name, value in optional.items() if name not in self._refused}
            try:
                return self._stream(request, optional)
            except openai.APIStatusError as error:
                self._make_do(error, list(optional))
            except openai.APIConnectionError as error:
                slow = isinstance(error, openai.APITimeoutError)
                cause = f"no answer within {self._timeout:g} s (--timeout)" if slow else str(error.__cause__ or error)
                raise self._failure(
                    f"Can't reach {self.endpoint.base_url}: {cause}. {self.endpoint.start_hint}"
                ) from None
            except _Broken as error:
                if (broken := broken + 1) == STREAM_TRIES:
                    raise self._failure(
                        f"{self.endpoint.base_url} keeps failing: {error}. Check the server's log."
                    ) from None
                self._watcher.draft("")
                self._watcher.notice(self._masked(f"The reply broke off: {error}. Trying again."))

    def _make_do(self, error: openai.APIStatusError, optional: list[str]) -> None:
        """Drop what the server objects to, or raise."""
        body = error.body.get("message") if isinstance(error.body, dict) else error.body
        said, whole, status = " ".join(str(body or error.message).split())[:200], str(error.body), error.status_code
        endpoint = self.endpoint
        if status in (400, 413, 422) and (status == 413 or _OVERFLOW.search(whole)):
            size = re.search(r"n_ctx\W+(\d+)|context length is (\d+)", whole)
            raise Overflow(int(size[1] or size[2]) if size else None) from None
        unknown = status == 404 or re.search(
            r"model.{0,80}(not found|not exist)|(invalid|unknown|not a valid) model", said, re.I
        )
        if status in (400, 422) and not unknown:
            if endpoint.length_field in whole and "length field" not in self._refused:
                self._refused.add("length field")
                return
            if optional:
                self._refused.update([name for name in optional if name in whole] or optional)
                return
        if unknown:
            fix = f"Check that it has a model called {endpoint.name!r}, and that the address ends in /v1."
        elif status in (401, 403):
            fix = f"It refused the key. Check {endpoint.key_variable}."
        elif status == 402 or "quota" in whole:
            fix = "The account is out of credit. Add some, or choose another model."
        else:
            fix = "It is limiting requests. Wait a while." if status == 429 else "Try again later, or check its log."
        raise self._failure(f"{endpoint.base_url} answered {status} ({said}). {fix}") from None

    def _masked(self, message: str) -> str:
        key = self.endpoint.key
        return clean(message.replace(key, "[key]") if len(key) > 4 else message)

    def _failure(self, message: str) -> ModelFailure:
        return ModelFailure(self._masked(message))

    def _stream(self, request: Request, optional: Mapping[str, object]) -> Completion:
        length = self.endpoint.length_field
        if "length field" in self._refused:
            length = "max_completion_tokens" if length == "max_tokens" else "max_tokens"
        began, result = time.monotonic(), Completion()
        messages: Any = request.messages
        stream = self._openai.chat.completions.create(
            model=self.endpoint.name,
            messages=messages,
            stream=True,
            extra_body={length: request.max_tokens, **optional},
        )
        try:
            with stream:
                for chunk in stream:
                    self._take(chunk, result)
                    if len(result.text) > MAX_REPLY_CHARS:
                        result.finish = "length"
                        break
                    if request.enough(result.text) and not result.finish:
                        result.finish = "enough"
                        break
        except openai.APITimeoutError:
            raise _Broken(f"it fell silent for {self._timeout:g} s (--timeout)") from None
        except openai.APIConnectionError:
            raise _Broken("the connection was cut") from None
        except openai.APIError as error:
            if _OVERFLOW.search(error.message):
                raise Overflow(None) from None
            raise _Broken(f"the server reported {error.message[:200]!r}") from None
        except (ValueError, TypeError, AttributeError, LookupError):
            raise _Broken("the stream was malformed") from None
        finally:
            self._count(request, result, time.monotonic() - began)
        if result.finish in ("", "error"):
            raise _Broken("it did not send a whole chat completion")
        return result

    def _take(self, chunk: Any, result: Completion) -> None:
        """Chunks are not validated by the library, and any part of one may be missing."""
        extra = chunk.model_extra or {}
        if (progress := extra.get("prompt_progress")) and progress["total"] - progress["cache"] > 400:
            done = (progress["processed"] - progress["cache"]) / (progress["total"] - progress["cache"])
            self._watcher.status(f"reading the story, {done:.0%}")
        if timings := extra.get("timings"):
            result.cached, result.written = timings.get("cache_n", 0), timings["predicted_n"]
            result.read = result.cached + timings["prompt_n"]
        elif usage := chunk.usage:
            result.read, result.written = usage.prompt_tokens or 0, usage.completion_tokens or 0
            result.cached = getattr(usage.prompt_tokens_details, "cached_tokens", 0) or 0
        for choice in (chunk.choices or [])[:1]:
            content = getattr(choice.delta, "content", None) or ""
            result.text += content if isinstance(content, str) else "".join(part.get("text", "") for part in content)
            if getattr(choice.delta, "refusal", None):
                result.finish = "refusal"
            result.finish = result.finish or choice.finish_reason or ""

    def _count(self, request: Request, result: Completion, seconds: float) -> None:
        usage = self.usage
        if not result.read:
            usage.estimated = True
            result.read = sum(tokens(message["content"]) for message in request.messages)
            result.written = tokens(clean(result.text))
        usage.calls += 1
        usage.read += result.read
        usage.cached += result.cached
        usage.written += result.written
        usage.seconds += seconds
