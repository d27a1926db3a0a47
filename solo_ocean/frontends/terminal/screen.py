"""Everything that is shown. Players' words are only ever printed as `Text`, so nothing in them is markup."""

import re
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

from rich.console import Console
from rich.live import Live
from rich.text import Text

from solo_ocean.frontends.terminal import chart
from solo_ocean.frontends.terminal.waiting import Waiting, no_echo
from solo_ocean.host import events
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.words import clean
from solo_ocean.llm.watcher import Watcher

MAX_WIDTH = 100
_GUTTER = 12
_NARROW = 60  # Below this, a speaker's name runs into their words instead of standing beside them.
_SEAT_COLOURS = ("green", "cyan", "magenta", "blue", "yellow", "red")
_STYLES = {"rule": "dim", "lesson": "italic yellow", "event": "bold"}
_TONES = {"": "", "quiet": "dim", "aside": "italic", "notice": "yellow", "strong": "bold"}


class SteadyConsole(Console):
    """It never hides the cursor, which Ctrl-Z or a kill would leave hidden in the shell."""

    def show_cursor(self, show: bool = True) -> bool:
        return False


class Screen(Watcher):
    plain = False

    def __init__(self, live: bool, console: Console | None = None) -> None:
        """`live`: someone is at it. Only a screen that `erases` as well can show drafts."""
        self.live = live
        self.erases = live and not self.plain
        self.console = console or SteadyConsole(highlight=False, markup=False, emoji=False)
        self._waiting: Waiting | None = None
        self._wait = ExitStack()
        self._last = ""

    @property
    def width(self) -> int:
        return min(self.console.width, MAX_WIDTH)

    @property
    def wordy(self) -> bool:
        """Whether figures are better said in words than laid out in columns and bars."""
        return self.plain or self.width < _NARROW

    def wrapped(self, text: str, width: int) -> list[str]:
        """By the room that letters take on screen, which for some is double."""
        return [row.plain.rstrip() for row in Text(clean(text)).wrap(self.console, max(10, width))]

    def _block(self, who: Text, body: Text) -> Text:
        """Wrapped text with a hanging indent, and the speaker in the margin."""
        gutter = _GUTTER if self.width >= _NARROW else 0
        if who and who.cell_len > gutter - 2:
            who, body = Text(), Text.assemble(who, ": ", body)
        rows = body.wrap(self.console, self.width - gutter)
        for row in rows:
            row.rstrip()
        margins = [who + " " * (gutter - who.cell_len), *[Text(" " * gutter)] * len(rows)]
        return Text("\n").join(margin + row for margin, row in zip(margins, rows, strict=False))

    def _render(self, line: Line) -> Text:
        text = clean(line.text)
        if line.is_heading:
            *above, title = (Text(f"── {row} ", "bold") for row in self.wrapped(text, self.width - 4))
            rule = Text(("═" if line.kind == "chapter" else "─") * (self.width - title.cell_len), "dim")
            return Text("\n").join([*above, title + rule])
        who = Text.assemble((clean(line.who), f"bold {_SEAT_COLOURS[(line.seat or 0) % len(_SEAT_COLOURS)]}"))
        label = "Rule" if line.kind == "lesson" else clean(line.label)
        body = Text.assemble((f"{label}: " if label else "", "bold"), text, style=_STYLES.get(line.kind, ""))
        return self._block(who, body)

    def _print(self, text: Text, kind: str) -> None:
        # Runs of bookkeeping stay together; everything else gets air.
        if self._last and not (kind == self._last == "rule"):
            self.console.print()
        self._last = kind
        self.console.print(text, soft_wrap=True)

    def show(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self._print(self._render(line), line.kind)

    def say(self, rows: str | Iterable[str], style: str = "") -> None:
        """The program's own words. A row's leading spaces indent all of it."""
        wrapped = []
        for row in rows.split("\n") if isinstance(rows, str) else rows:
            indent = " " * (len(row) - len(row.lstrip(" ")))
            hanging = indent + "  " * bool(indent)
            first, *rest = self.wrapped(row, self.width - len(hanging))
            wrapped += [indent + first, *(hanging + part for part in rest)]
        self._print(Text("\n".join(wrapped), style), "say")

    def verbatim(self, text: str) -> None:
        """Unwrapped, so that a command can be copied."""
        self.console.print(Text(clean(text), "dim"), soft_wrap=True)

    def echo(self, typed: str, style: str = "") -> None:
        """What was typed, where the input line has erased it."""
        if self.erases:
            self.say(typed, style)

    def notice(self, text: str) -> None:
        self.say(text, "yellow")

    def wipe(self) -> None:
        """Clear the screen and its scrollback."""
        if self.erases:
            self.console.file.write("\x1b[H\x1b[2J\x1b[3J")
            self._last = ""

    @contextmanager
    def waiting_for(self, who: str, seat: int | None, heard: bool = True, doing: str = "thinking") -> Iterator[None]:
        """Show signs of life and, if the words will be `heard`, the draft. Erase both afterwards."""
        if not self.live:
            yield
            return
        self._waiting = Waiting(who, seat, heard, doing=doing)
        try:
            with no_echo(), self._signs_of_life(self._waiting):
                yield
        finally:
            self._waiting = None

    def _signs_of_life(self, waiting: Waiting) -> AbstractContextManager[object]:
        return Live(
            console=self.console,
            get_renderable=lambda: Text("\n") + self._render(waiting.line()),
            transient=True,
            refresh_per_second=8,
            vertical_overflow="crop",
        )

    def hear(self, event: events.Event) -> None:
        match event:
            case events.Told(lines, typed) if not (typed and self.plain and self.live):  # There it is still on screen.
                self.show(lines)
            case events.Thinking(who, seat, heard):
                self._wait.enter_context(self.waiting_for(who, seat, heard))
            case events.Thought():
                self._wait.close()
            case events.Draft(text):
                self.draft(text)
            case events.Status(text):
                self.status(text)
            case events.Help() if not self.wordy:
                self.say([re.sub(r"^  /(\w+): ", lambda row: f"  /{row[1]:<9} ", row) for row in event.rows])
            case events.Chart(rooms, notes) if not self.plain:
                self.say(chart.draw(rooms, notes, lambda text, margin: self.wrapped(text, self.width - margin)))
            case events.Chart() | events.Text():
                self.say(event.rows, _TONES[getattr(event, "tone", "")])

    def draft(self, text: str) -> None:
        if self._waiting and self._waiting.heard and self.erases:
            self._waiting.text = text

    def status(self, text: str) -> None:
        if self._waiting:
            self._waiting.doing = text
