"""What a game's pages are shown. Only the latest is kept, and each page is sent what it lacks."""

import asyncio
import json
import threading
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Any

from solo_ocean.frontends.web.story import Rows

_BREATH = 0.03  # Seconds. What changes faster than this goes out together.


class Feed:
    def __init__(self, story: Rows) -> None:
        self._now: tuple[Rows, dict[str, Any]] = story, {}
        self._wakers: set[Callable[[], object]] = set()
        self._changing = threading.Lock()

    @property
    def story(self) -> Rows:
        return self._now[0]

    def publish(self, story: Rows | None = None, **parts: Any) -> None:
        """From any thread."""
        with self._changing:
            self._now = story or self.story, self._now[1] | parts
            for wake in self._wakers:
                wake()

    async def follow(self) -> AsyncIterator[str]:
        """Everything, and then each change, until the game is closed. A page that comes back starts again."""
        changed = asyncio.Event()
        wake = partial(asyncio.get_running_loop().call_soon_threadsafe, changed.set)
        with self._changing:
            self._wakers.add(wake)
        told: Rows | None = None
        sent: dict[str, Any] = {}
        try:
            while not sent.get("closed"):
                changed.clear()
                story, parts = self._now
                news = {name: part for name, part in parts.items() if name not in sent or sent[name] != part}
                if rows := story.since(told):
                    news["story"] = rows
                told, sent = story, parts
                if news:
                    yield json.dumps(news)
                if not sent.get("closed"):
                    await asyncio.sleep(_BREATH if "draft" in news else 0)
                    await changed.wait()
        finally:
            with self._changing:
                self._wakers.discard(wake)
