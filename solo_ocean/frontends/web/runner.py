"""What runs behind an open page, on a thread of its own: it puts one prompt at a time, and takes one act for each."""

import secrets
import threading
from abc import ABC, abstractmethod
from concurrent.futures import Future
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from pydantic import BaseModel

from solo_ocean.frontends.web.feed import Feed
from solo_ocean.frontends.web.prompts import Prompt
from solo_ocean.frontends.web.story import Rows
from solo_ocean.frontends.web.unsent import Unsent
from solo_ocean.host.events import Draft, Event, Status, Thinking, Thought
from solo_ocean.kernel.errors import Problem
from solo_ocean.kernel.words import clean

Outcome = Future[dict[str, Any]]
_CLOSING_SECONDS = 30  # A local model takes a while to keep what it has read.


class Act(BaseModel):
    """One thing that the human does. `asked` names the prompt that they were looking at."""

    asked: str
    line: str = ""  # As typed.
    choice: str | None = None  # A button's value.
    room: str | None = None  # On the map.
    place: int | None = None  # The row of the story that the command in `line` is meant for.
    words: str | None = None  # What `/edit` puts there.
    moment: int | None = None  # From the debrief, to play again from.


class Stale(Problem):
    """The page was showing a question that has gone."""


class Left(Exception):
    """The runner has been closed."""


class Runner(ABC):
    """Its public methods are for any thread."""

    def __init__(self, name: str, path: Path, story: Rows) -> None:
        """Unsent words are kept by `path`."""
        self.name, self._path = name, path
        self.feed, self.unsent = Feed(story), Unsent.of(path)
        self._acts: SimpleQueue[tuple[Act, Outcome] | None] = SimpleQueue()
        self._asked, self._lock, self._stop = "", threading.Lock(), threading.Event()
        self._closing = self._heard = False
        self._draft: dict[str, Any] | None = None
        self._thread = threading.Thread(target=self._run, daemon=True)

    @abstractmethod
    def _play(self) -> None:
        """Until `Left`, and then free whatever is held."""

    @abstractmethod
    def _publish(self, **parts: Any) -> None:
        """All that the page shows, with these parts."""

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def start(self) -> None:
        self._publish(prompt=None, draft=None)
        self._thread.start()

    def act(self, act: Act) -> Outcome:
        with self._lock:
            if not self._asked or act.asked != self._asked:
                raise Stale("That question has gone. Nothing was sent.")
            self._asked, outcome = "", Outcome()
            outcome.set_running_or_notify_cancel()  # It goes ahead even if the page hangs up.
            self._stop.clear()
            self._acts.put((act, outcome))
        return outcome

    def stop(self) -> None:
        self._stop.set()

    def type(self, typed: str) -> None:
        self._keep(typed=typed)

    def close(self) -> None:
        with self._lock:
            self._asked, self._closing = "", True
            self._stop.set()
            self._acts.put(None)
        self._thread.join(_CLOSING_SECONDS)

    def _run(self) -> None:
        try:
            self._play()
        except Left:
            pass
        finally:
            self.feed.publish(closed=True, prompt=None, draft=None)

    def _ask(self, prompt: Prompt) -> tuple[Act, Outcome]:
        asked = secrets.token_hex(8)
        with self._lock:
            if self._closing:
                raise Left
            self._asked = asked
        self._publish(prompt=prompt | {"id": asked}, draft=None)
        if not (sent := self._acts.get()):
            raise Left
        self.feed.publish(prompt=None)
        return sent

    def _taken(self, act: Act, outcome: Outcome, result: dict[str, Any]) -> None:
        if act.line == self.unsent.typed:
            self._keep(typed="")
        outcome.set_result(result)

    def _keep(self, **changes: Any) -> None:
        with self._lock:
            if (unsent := self.unsent.model_copy(update=changes)) != self.unsent:
                self.unsent = unsent
                unsent.keep(self._path)

    def _show_work(self, event: Event) -> None:
        match event:
            case Thinking(who, seat, heard):
                self._draft = {"who": clean(who), "colour": (seat or 0) % 8, "text": "", "doing": "thinking"}
                self._heard = heard
                self._publish(draft=self._draft)
            case Thought():
                self._draft = None  # The page keeps it until the story that replaces it is sent.
            case Draft(text) if self._draft and self._heard:
                self._draft = self._draft | {"text": clean(text)}
                self.feed.publish(draft=self._draft)
            case Status(text) if self._draft:
                self._draft = self._draft | {"doing": text}
                self.feed.publish(draft=self._draft)
