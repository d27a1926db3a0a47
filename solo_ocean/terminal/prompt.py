"""The input line at a terminal: completion, history, the toolbar and the editor."""

import os
import shlex
import subprocess
import tempfile
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.styles import Style

from solo_ocean.kernel.errors import Illegal
from solo_ocean.kernel.words import clean
from solo_ocean.terminal.keyboard import Ask
from solo_ocean.terminal.screen import Screen

_STYLE = Style.from_dict({"ask": "bold ansiyellow", "you": "bold ansigreen"})


class _Words(Completer):
    def __init__(self) -> None:
        self.commands: Mapping[str, str] = {}
        self.words: Iterable[str] = ()

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        if typed.startswith("/") and " " not in typed:
            for name, about in self.commands.items():
                if f"/{name}".startswith(typed.casefold()):
                    yield Completion(f"/{name}", -len(typed), display_meta=about)
        elif complete_event.completion_requested:  # Names would get in the way of prose, so they wait for Tab.
            last = document.get_word_before_cursor()
            for word in self.words:
                if word.casefold().startswith(last.casefold()):
                    yield Completion(clean(word), -len(last))


class Prompt:
    def __init__(self, screen: Screen) -> None:
        self._screen, self._completer = screen, _Words()
        self.remember(())

    def offer(self, commands: Mapping[str, str]) -> None:
        self._completer.commands = commands

    def remember(self, said: Iterable[str]) -> None:
        """Start the input history afresh. It is never written to disk, so a struck line can be forgotten."""
        self._session: PromptSession[str] = PromptSession(
            history=InMemoryHistory([clean(text) for text in said]),
            completer=self._completer,
            style=_STYLE,
            erase_when_done=True,  # What was typed comes back as a line of the story.
            enable_open_in_editor=True,
            reserve_space_for_menu=4,
        )

    def read(self, ask: Ask) -> str:
        width = max(10, self._screen.width - 1)
        message: StyleAndTextTuples = [("class:ask", "\n" + textwrap.fill(clean(ask.text), width) + "\n")]
        if ask.menu:
            message.append(("", _packed(ask.menu, width, "   ") + "\n"))
        message.append(("class:you", "you › "))
        self._completer.words = ask.words
        self._session.bottom_toolbar = (
            [("", _packed(ask.toolbar, max(10, self._screen.console.width - 1), " │ "))] if ask.toolbar else None
        )
        return self._session.prompt(message, default=clean(ask.draft))

    def typed(self) -> str:
        return self._session.default_buffer.text if self._session.app.is_running else ""

    def edit(self, draft: str) -> str:
        editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("notepad" if os.name == "nt" else "vi")
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "narration.txt"
            path.write_text(draft, "utf-8")
            try:
                subprocess.run([*shlex.split(editor, posix=os.name != "nt"), str(path)], check=True)
            except (OSError, ValueError, subprocess.CalledProcessError) as error:
                raise Illegal(f"The editor {editor!r} failed ({error}). Set EDITOR to another.") from None
            return path.read_text("utf-8-sig", errors="replace")


def _packed(items: Iterable[str], width: int, gap: str) -> str:
    """As many to a row as fit."""
    rows: list[str] = []
    for item in map(clean, items):
        if rows and len(rows[-1]) + len(gap) + len(item) <= width:
            rows[-1] += gap + item
        else:
            rows += textwrap.wrap(item, width)
    return "\n".join(rows)
