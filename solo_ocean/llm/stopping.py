"""Leaving a reply from another thread, where Ctrl-C can't reach."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import replace

from solo_ocean.llm.completion import Completion, Request

_GLANCE = 0.05  # Seconds.


class Stopped(KeyboardInterrupt):
    """It leaves the game as Ctrl-C does."""


def stoppable(complete: Callable[[Request], Completion], request: Request, stop: threading.Event) -> Completion:
    """A read can't be broken off, so it is left to a thread that hangs up at the server's next word."""
    reply, left = Future[Completion](), threading.Event()

    def enough(text: str) -> bool:
        if left.is_set():
            raise Stopped
        return request.enough(text)

    def work() -> None:
        try:
            reply.set_result(complete(replace(request, enough=enough)))
        except BaseException as error:
            reply.set_exception(error)

    if not stop.is_set():
        threading.Thread(target=work, daemon=True).start()
    while not stop.is_set():
        if wait([reply], _GLANCE).done:
            return reply.result()
    left.set()
    raise Stopped
