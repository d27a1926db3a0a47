"""What a model on this computer does while the human thinks: it reads, sums up, and plays out their likely answer.

It all happens on a copy of the game. A reply written early is used only if the real game then sends the very same
request, so a wrong guess changes nothing.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from solo_ocean.english.sentences import sentence_ends
from solo_ocean.kernel.entries import Author
from solo_ocean.kernel.errors import Illegal
from solo_ocean.kernel.history import Summary
from solo_ocean.kernel.questions import Answer
from solo_ocean.llm.watcher import Cancelled
from solo_ocean.log.session import Session
from solo_ocean.players.turns import Reply

if TYPE_CHECKING:
    from solo_ocean.players.model import ModelPlayer

Guess = Callable[[], Answer | None]  # What the human would answer if they pressed Enter now.
_NEARLY_FULL = 0.8  # Early enough that a few pauses finish the summary before anyone has to wait for it.
_SHIFT_AT = 0.9
_MOST_ANSWERS = 40
_RESTING = 0.6  # Seconds. After a shorter rest, another sentence may be coming.
_GLANCE = 0.1  # Seconds between looks at what is being typed.
_WORTH_READING = 16  # Characters typed since the last look.


class WorkAhead:
    """One pause's work. It stops at the server's next word."""

    def __init__(self, session: Session, guess: Guess) -> None:
        self._session, self._guess = session.copy(), guess
        self.acted, self._stopping = threading.Event(), threading.Lock()
        self._summary: tuple[Summary, Author] | None = None

    def stop(self) -> tuple[Summary, Author] | None:
        """Any summary is for the real game to keep."""
        with self._stopping:
            self.acted.set()
            return self._summary

    def work(self, player: ModelPlayer) -> None:
        self._catch_up(player.early(self.acted.is_set))
        seen, since, tried, read = None, time.monotonic(), None, ""
        while not self.acted.is_set():
            if (answer := self._guess()) != seen:
                seen, since = answer, time.monotonic()
            whole_words = answer.text.rpartition(" ")[0] if answer else ""
            with suppress(Cancelled, Illegal):
                if answer and answer != tried and _looks_done(answer, time.monotonic() - since):
                    self._try(player, tried := answer)
                elif answer and answer != tried and abs(len(whole_words) - len(read)) >= _WORTH_READING:
                    self._read(player, replace(answer, text=(read := whole_words)))
                else:
                    self.acted.wait(_GLANCE)

    def _catch_up(self, player: ModelPlayer) -> None:
        turn = self._session.turn()

        def keep(summary: Summary, author: Author) -> None:
            with self._stopping:
                if self.acted.is_set():
                    raise Cancelled
                self._summary = summary, author
            turn.keep_summary(summary, author)

        player.compact(replace(turn, keep_summary=keep), _SHIFT_AT if player.prompter.shifts(turn) else _NEARLY_FULL)
        player.read_ahead(turn)

    def _after(self, answer: Answer) -> Session:
        session = self._session.copy()
        session.submit(Reply(answer, "human"))
        return session

    def _read(self, player: ModelPlayer, answer: Answer) -> None:
        if not player.must_compact(turn := self._after(answer).turn()):
            player.early(self.acted.is_set).read_ahead(turn)

    def _try(self, player: ModelPlayer, answer: Answer) -> None:
        session = self._after(answer)
        player = player.early(lambda: self.acted.is_set() or self._guess() != answer)
        for _ in range(_MOST_ANSWERS):
            if not session.question or session.question.seat == session.setup.human:
                return
            # A summary made here would be lost, and the cached story with it.
            if player.must_compact(turn := session.turn()):
                return
            session.submit(player.reply(turn))


def _looks_done(answer: Answer, unchanged_for: float) -> bool:
    return not answer.text or (len(answer.text) in sentence_ends(answer.text) and unchanged_for >= _RESTING)
