"""Taking old story out of what llama.cpp has read, so that it need not read the rest again.

It can close a gap in its cache by moving the later text up. It finds that text by a greedy search, which a short row
between two gaps would derail, so the gaps are closed one at a time.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from solo_ocean.kernel.history import Summary
from solo_ocean.llm import llama_cpp
from solo_ocean.llm.completion import Completion, Overflow, Request
from solo_ocean.llm.watcher import Cancelled
from solo_ocean.players import memory
from solo_ocean.players.prompting import QUESTION_TOKENS, Prompter
from solo_ocean.players.turns import Turn


def steps(before: Sequence[str], after: Sequence[str]) -> Iterator[list[str]]:
    """The rows as each gap is closed. It stops at a row that has changed, since all from there must be read."""
    rows = list(before)
    for place, row in enumerate(after):
        if row not in rows[place:]:
            return
        if (found := rows.index(row, place)) > place:
            yield (rows := rows[:place] + rows[found:])


class Shifter:
    def __init__(self, prompter: Prompter, complete: Callable[[Request], Completion]) -> None:
        self._prompter, self._complete, self._busy = prompter, complete, threading.Lock()

    def compact(self, turn: Turn, room: int, cut: int, cancelled: Callable[[], bool] | None) -> None:
        """The summary that it keeps is only for `/recap`, and for another model that may take over."""
        prompter, summary = self._prompter, Summary(cut, memory.digest(turn.story, cut))
        before = prompter.recall(turn, room, spare=QUESTION_TOKENS)
        after = prompter.recall(replace(turn, story=memory.Compacted(turn.story, summary)), room)
        closing: list[list[str]] = []
        if before.fullness <= 1:  # Or else it has never been read.
            with suppress(Overflow):
                self._complete(Request(prompter.laid_out(turn, before), 1, llama_cpp.READ_ONLY, cancelled=cancelled))
                closing += steps(before.recent, after.recent)
        # Left half done, this would have the whole story read again. So it is not cancelled, and replies wait for it.
        with self._busy:
            turn.keep_summary(summary, "stand_in")
            with suppress(Cancelled):  # The stream broke. The next reply will meet the same trouble, and report it.
                for rows in closing:
                    messages = prompter.laid_out(turn, replace(before, recent=rows))
                    self._complete(Request(messages, 1, llama_cpp.SHIFT, cancelled=lambda: False))

    def wait(self) -> None:
        with self._busy:
            pass
