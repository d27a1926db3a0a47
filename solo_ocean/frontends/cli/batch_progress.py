"""What `generate` shows meanwhile: a progress bar, a plain log, or the story itself."""

import sys
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from math import ceil

from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeElapsedColumn
from rich.table import Column

from solo_ocean.batch.generate import BatchListener, Order, Outcome
from solo_ocean.frontends.cli.common import tell
from solo_ocean.frontends.terminal.plain import PlainScreen, screen_for
from solo_ocean.frontends.terminal.screen import Screen, SteadyConsole
from solo_ocean.host.events import Event, Text, Told
from solo_ocean.host.seating import ORACLE
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.words import clean, listed
from solo_ocean.log.session import Session

_MOST_ROWS = 12  # Games under way that are listed below the bar.
_ROOM_FOR_A_BAR = 70
_LETTERS_A_SECOND = 120  # A quick skim.


def choose(order: Order, watch: bool, plain: bool) -> "Log":
    if watch:
        return Stage(order, plain)
    return Tenths(order) if plain else Bar(order) if sys.stderr.isatty() else Log(order)


def sum_up(summary: str, plain: bool) -> None:
    """Its columns need a wide screen, and eyes."""
    live = sys.stdout.isatty()
    if plain or (live and Screen(live).wordy):
        PlainScreen(live).say(summary)
    else:
        print(clean(summary))


class Log(BatchListener):
    """A line a game on standard error, and a line a scene when there is one slow game."""

    def __init__(self, order: Order) -> None:
        self.order, self.done = order, 0
        self._problem = ""

    def shown(self) -> AbstractContextManager[object]:
        return nullcontext()

    def name(self, seed: int) -> str:
        return self.order.save(seed).stem

    def notice(self, text: str) -> None:
        tell(text)

    def hear(self, seed: int, event: Event) -> None:
        if isinstance(event, Text) and event.tone == "notice":
            self.notice("\n".join(event.rows))
        elif isinstance(event, Told) and (heading := _heading(event.lines)):
            self.reached(seed, heading)

    def reached(self, seed: int, heading: str) -> None:
        if self.order.count == 1 and self.order.model != ORACLE:
            tell(heading)

    def closed(self, outcome: Outcome) -> None:
        name = self.name(outcome.seed)
        self.done += bool(outcome.ending or outcome.problem)
        if outcome.problem:
            self.notice(f"{name} failed{' likewise.' if outcome.problem == self._problem else f': {outcome.problem}'}")
            self._problem = outcome.problem
        elif outcome.missed:
            self.notice(f"{name} left the course of its trial run, and {listed(outcome.missed)} never came up.")
        elif outcome.no_excerpt:
            self.notice(f"{name} is saved, but not exported. {outcome.no_excerpt}")
        if outcome.ending and not outcome.earlier:
            self.finished(outcome)

    def finished(self, outcome: Outcome) -> None:
        if self.order.count > 1:
            tell(f"{self.done}/{self.order.count} {self.name(outcome.seed)}: {outcome.ending}")


class Tenths(Log):
    """For a screen reader, which would have to say a line for each of a thousand games."""

    def finished(self, outcome: Outcome) -> None:
        count = self.order.count
        if count > 1 and (self.order.model != ORACLE or self.done % ceil(count / 10) == 0):
            tell(f"{self.done:,} of {count:,} games played.")


class Bar(Log):
    """A game with a model can take an hour, so each one under way has a row of its own."""

    def __init__(self, order: Order) -> None:
        super().__init__(order)
        console = SteadyConsole(stderr=True)
        bar = [BarColumn(20)] if console.width >= _ROOM_FOR_A_BAR else []
        self.progress = Progress(
            TextColumn("{task.description}", markup=False),
            *bar,
            TimeElapsedColumn(),
            TextColumn("{task.fields[where]}", markup=False, table_column=Column(ratio=1)),
            console=console,
            transient=True,
            expand=True,
            refresh_per_second=4,
        )
        self.whole = self.progress.add_task("Games", total=order.count, where=f"0 of {order.count:,}")
        self.rows: dict[int, TaskID] = {}

    def shown(self) -> AbstractContextManager[object]:
        return self.progress

    def opened(self, seed: int, session: Session) -> None:
        if self.order.model != ORACLE and len(self.rows) < _MOST_ROWS:
            where = _heading(session.history.told)
            self.rows[seed] = self.progress.add_task(self.name(seed), total=None, where=where)

    def reached(self, seed: int, heading: str) -> None:
        if seed in self.rows:
            self.progress.update(self.rows[seed], where=heading)

    def closed(self, outcome: Outcome) -> None:
        super().closed(outcome)
        if outcome.seed in self.rows:
            self.progress.remove_task(self.rows.pop(outcome.seed))
        self.progress.update(self.whole, completed=self.done, where=f"{self.done:,} of {self.order.count:,}")

    def finished(self, outcome: Outcome) -> None:
        """The bar says it."""


class Stage(Log):
    """The story as it is played, on the screen that `play` uses."""

    def __init__(self, order: Order, plain: bool = False) -> None:
        super().__init__(order)
        self.screen = screen_for(plain, live=sys.stdout.isatty())

    def opened(self, seed: int, session: Session) -> None:
        self.screen.say(f"{self.name(seed)}. {session.game.credit}", "dim")
        self._show(session.history.told)

    def hear(self, seed: int, event: Event) -> None:
        if isinstance(event, Told):
            self._show(event.lines)
            if self.order.model == ORACLE and self.screen.live and not self.screen.plain:  # It would be over at once.
                time.sleep(sum(len(line.text) for line in event.lines) / _LETTERS_A_SECOND)
        elif isinstance(event, Text) and event.tone == "notice":
            super().hear(seed, event)
        else:
            self.screen.hear(event)

    def _show(self, lines: Sequence[Line]) -> None:
        """A watcher overhears private scenes, but not what the rules tell one seat, which says only "you"."""
        for line in lines:
            if line.audience is not None and line.kind == "prose":
                self.screen.show([replace(line, label=f"{line.label}, in private" if line.label else "In private")])
            elif line.audience is None and not (line.kind == "rule" and self.order.style.story_only):
                self.screen.show([line])

    def finished(self, outcome: Outcome) -> None:
        self.screen.console.print()


def _heading(lines: Sequence[Line]) -> str:
    public = (line.text for line in reversed(lines) if line.is_heading and line.audience is None)
    return clean(next(public, ""))
