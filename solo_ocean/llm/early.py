"""Replies that are written ahead, for the real game to take if it sends the very same request."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from solo_ocean.llm.completion import Completion, Request

_KEPT = 24
_GRACE = 0.5  # Seconds for the real game to come to the request that is being answered.
_GLANCE = 0.03


@dataclass
class _Reply:
    text: str = ""
    result: Completion | None = None
    wanted: bool = False
    decided: threading.Event = field(default_factory=threading.Event)  # Whether it is wanted.
    over: threading.Event = field(default_factory=threading.Event)


def _key(request: Request) -> str:
    return repr((request.messages, request.max_tokens, request.options))


class Early:
    def __init__(self) -> None:
        self._replies: dict[str, _Reply] = {}

    def write(self, request: Request, complete: Callable[[Request], Completion]) -> Completion:
        """Once cancelled, it goes on only if the real game has taken it over."""
        reply = self._replies.get(key := _key(request))
        if reply and reply.result:
            return reply.result
        request.stop_if_cancelled()
        reply = _Reply()
        self._replies = dict([*self._replies.items(), (key, reply)][-_KEPT:])

        def enough(text: str) -> bool:
            reply.text = text
            return request.enough(text)

        def cancelled() -> bool:
            if not (request.cancelled and request.cancelled()):
                return False
            reply.decided.wait(_GRACE)
            return not reply.wanted

        try:
            reply.result = complete(replace(request, enough=enough, cancelled=cancelled))
            return reply.result
        finally:
            reply.over.set()

    def take(self, request: Request) -> Completion | None:
        """The request sees the text as it would have from the server, so that it is shown."""
        replies = self._replies
        if not (reply := replies.pop(_key(request), None)):
            for other in replies.values():
                other.decided.set()
            return None
        reply.wanted = True
        reply.decided.set()
        try:
            while not reply.over.wait(_GLANCE):
                request.enough(reply.text)
        finally:
            reply.wanted = False  # Ctrl-C has to stop it.
        if reply.result:
            request.enough(reply.result.text)
        return reply.result
