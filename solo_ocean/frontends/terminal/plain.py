"""The screen for a screen reader: lines of words, each written once, with no colour, padding or drawing."""

import re
import shutil
from collections.abc import Iterable
from contextlib import AbstractContextManager

from rich.text import Text

from solo_ocean.frontends.terminal.screen import Screen
from solo_ocean.frontends.terminal.waiting import Waiting
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.words import clean, listed

_DICE = re.compile(r"(?P<lead>(?:[:+]|\b(?:rolls|against|extra)) )?(?P<faces>\[\d+\](?: \[\d+\])*)")
_SIGNS = {"✓": "Good: ", "✗": "Missed: ", "?": "Unsure: ", "•": "", "›": "", "[ ]": ""}
_SIGN = re.compile(f"^({'|'.join(map(re.escape, _SIGNS))}) ")


def screen_for(plain: bool, live: bool) -> Screen:
    return PlainScreen(live) if plain else Screen(live)


def _faces(found: re.Match[str]) -> str:
    return listed(re.findall(r"\d+", found["faces"]))


def _dice(found: re.Match[str]) -> str:
    return found["lead"] + _faces(found) if found["lead"] else f"(rolled {_faces(found)})"


def _worded(row: str) -> str:
    """One of the program's own rows, with words and commas for its signs and columns."""
    row = _SIGN.sub(lambda sign: _SIGNS[sign[1]], clean(row))
    row = re.sub(r"^\[([\w+]+)\] ", r"\1: ", row)
    row = _DICE.sub(lambda found: (found["lead"] or "") + _faces(found), row)
    return re.sub(r"(?<=[\w%)]) {2,}", ": ", row).replace(" · ", ", ")


class PlainScreen(Screen):
    plain = True

    def _write(self, row: str) -> None:
        row = " ".join(row.split())
        # A terminal would break a word in two at its edge, and it would be read as two.
        width = shutil.get_terminal_size().columns  # rich takes every dumb terminal for 80 wide.
        parts = Text(row).wrap(self.console, width) if self.live and row else [Text(row)]
        self.console.file.write("".join(f"{part.plain.rstrip()}\n" for part in parts))
        self.console.file.flush()

    def show(self, lines: Iterable[Line]) -> None:
        for line in lines:
            text = clean(line.text)
            if line.is_heading:
                self._write("")
                text = text.replace(" · ", ": ")
            elif line.kind == "rule":
                text = _DICE.sub(_dice, text)
            named = ", ".join(filter(None, [clean(line.who), "Rule" if line.kind == "lesson" else clean(line.label)]))
            for row in filter(str.strip, (f"{named}: {text}" if named else text).split("\n")):
                self._write(row)

    def say(self, rows: str | Iterable[str], style: str = "") -> None:
        for row in (rows if isinstance(rows, str) else "\n".join(rows)).split("\n"):
            if worded := _worded(row):
                self._write(worded)

    def verbatim(self, text: str) -> None:
        print(clean(text), file=self.console.file, flush=True)

    def _signs_of_life(self, waiting: Waiting) -> AbstractContextManager[object]:
        return waiting.announced(self.say)
