"""Everything that is shown. Players' words are only ever printed as `Text`, so nothing in them is markup."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rich.console import Console, RenderableType
from rich.text import Text

from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.words import clean
from solo_ocean.llm.watcher import Watcher

MAX_WIDTH = 100
_GUTTER = 12
_NARROW = 60  # Below this, a speaker's name runs into their words instead of standing beside them.
_SEAT_COLOURS = ("green", "cyan", "magenta", "blue", "yellow", "red")
_STYLES = {"rule": "dim", "lesson": "italic yellow", "event": "bold"}
_PULSE = "|/-\\"


class Screen(Watcher):
    def __init__(self, live: bool, console: Console | None = None) -> None:
        """Only a `live` screen can erase, so only it shows drafts."""
        self.live, self.drafts = live, live
        self.console = console or Console(highlight=False, markup=False, emoji=False)
        self._waiting: _Waiting | None = None
        self._last = ""

    @property
    def width(self) -> int:
        return min(self.console.width, MAX_WIDTH)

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
        if line.kind in ("chapter", "heading"):
            title = Text(f"── {text} ", "bold")
            return title + Text(("═" if line.kind == "chapter" else "─") * max(0, self.width - title.cell_len), "dim")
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
            parts = Text(clean(row), style).wrap(self.console, max(10, self.width - len(indent) - 2))
            for index, part in enumerate(parts):
                part.rstrip()
                hanging = "  " if index and indent else ""
                wrapped.append(Text(indent + hanging) + part)
        self._print(Text("\n").join(wrapped), "say")

    def notice(self, text: str) -> None:
        self.say(text, "yellow")

    def wipe(self) -> None:
        """Clear the screen and its scrollback."""
        if self.live:
            self.console.file.write("\x1b[H\x1b[2J\x1b[3J")
            self._last = ""

    @contextmanager
    def waiting_for(self, who: str, seat: int | None, heard: bool = True) -> Iterator[None]:
        """Show signs of life and, if the words will be `heard`, the draft. Erase both afterwards."""
        if not self.live:
            yield
            return
        from rich.live import Live

        self._waiting = _Waiting(self, who, seat, heard)
        try:
            live = Live(
                self._waiting, console=self.console, transient=True, refresh_per_second=8, vertical_overflow="crop"
            )
            with _no_echo(), live:
                yield
        finally:
            self._waiting = None

    def draft(self, text: str) -> None:
        if self._waiting and self._waiting.heard and self.drafts:
            self._waiting.text = text

    def status(self, text: str) -> None:
        if self._waiting:
            self._waiting.doing = text


@contextmanager
def _no_echo() -> Iterator[None]:
    """An echoed Enter would move the cursor, and a row of the draft would escape being erased."""
    if sys.platform == "win32" or not sys.stdin.isatty():  # Windows echoes only while it is reading.
        yield
        return
    import termios

    usual, quiet = termios.tcgetattr(sys.stdin), termios.tcgetattr(sys.stdin)
    quiet[3] &= ~termios.ECHO  # The local modes.
    try:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, quiet)
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, usual)


class _Waiting:
    def __init__(self, screen: Screen, who: str, seat: int | None, heard: bool) -> None:
        self.screen, self.who, self.seat, self.heard, self.began = screen, who, seat, heard, time.monotonic()
        self.text, self.doing = "", "thinking"

    def __rich__(self) -> RenderableType:
        waited = time.monotonic() - self.began
        pulse = f"{_PULSE[int(waited * 4) % len(_PULSE)]} {self.doing}, {waited:.0f} s"
        line = Line("prose" if self.text else "rule", self.text or pulse, self.seat, self.who)
        return Text("\n") + self.screen._render(line)
