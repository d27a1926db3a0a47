"""A program in a pseudo-terminal, read as a person would see it."""

import time

import pexpect
import pyte
from play_script import PROGRAM, flat

PATIENCE = 90
UP, CTRL_C, CTRL_D, CTRL_U = "\x1b[A", "\x03", "\x04", "\x15"


class Terminal:
    def __init__(self, arguments, environment, program=PROGRAM, columns=72):
        self.raw = b""  # All that was written, escape sequences included.
        self.screen = pyte.HistoryScreen(columns, 50, history=5000)
        self._stream = pyte.ByteStream(self.screen)
        self.child = pexpect.spawn(program[0], [*program[1:], *arguments], env=environment, dimensions=(50, columns))
        self.child.delaybeforesend = None
        self.screen.write_process_input = self.child.send  # The toolbar waits to be told where the cursor is.

    @property
    def rows(self):
        """Scrollback included."""
        scrolled = [
            "".join(row[column].data for column in range(self.screen.columns)) for row in self.screen.history.top
        ]
        return [row.rstrip() for row in scrolled + self.screen.display]

    @property
    def text(self):
        return flat(" ".join(self.rows))

    @property
    def line(self):
        return self.screen.display[self.screen.cursor.y].rstrip()

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, "\n".join(self.rows)
            try:
                self._stream.feed(written := self.child.read_nonblocking(65536, 0.05))
                self.raw += written
            except pexpect.TIMEOUT:
                continue
            except pexpect.EOF:
                assert condition(), "\n".join(self.rows)

    def sees(self, text):
        self.wait(lambda: text in self.text)

    def asks(self, text):
        """Wait for that text and an empty prompt."""
        self.wait(lambda: self.line in ("you ›", ">") and text in self.text)

    def answer(self, question, line):
        self.asks(question)
        self.child.send(line + "\r")

    def leave(self):
        self.child.send(CTRL_D)
        self.sees("Saved. To go on")
        self.child.expect(pexpect.EOF, timeout=PATIENCE)
        assert self.child.wait() == 0
        assert "Traceback" not in self.text
