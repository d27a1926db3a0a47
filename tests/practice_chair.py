"""The facilitator's place at a practice table, a line at a time."""

import io
from dataclasses import replace

from play_script import _Script, flat
from rich.console import Console

from solo_ocean.config.settings import load
from solo_ocean.frontends.terminal.repl import Repl
from solo_ocean.frontends.terminal.screen import Screen
from solo_ocean.games import find
from solo_ocean.host.options import GameOptions
from solo_ocean.host.seating import AiPlayers
from solo_ocean.kernel.setup import Practice
from solo_ocean.log.session import Session
from solo_ocean.practice.table.record import Record, players

# At these seeds the quiet player wants a way in, and is happy to listen.
CROWDED_OUT, CONTENT = 3, 5


class Host:
    def __init__(self, path=None, difficulty="hard", short=True, server=None, guided=None, **options):
        options = GameOptions(**{"seed": CROWDED_OUT} | options)
        setup = options.setup(find(options.game), human=bool(options.role))
        self.session = Session.start(replace(setup, practice=Practice(difficulty, short)), path)
        self._output, self._keyboard = io.StringIO(), _Script()
        screen = Screen(live=False, console=Console(file=self._output, width=100))
        settings = load(model="mock", base_url=server.url, guided=guided) if server else load(model="oracle")
        self.repl = Repl(self.session, AiPlayers(self.session.game, settings, screen), screen, self._keyboard)

    def type(self, *lines):
        """Play until more input is wanted, and return what was shown meanwhile."""
        start = self._output.tell()
        self._keyboard.lines = list(lines)
        self.repl.run()
        return flat(self._output.getvalue()[start:])

    def until(self, habit, times=1):
        """Let them play until that habit has shown so often, and return its player's name."""
        while habit not in self.record.courses or len(self.course(habit).showings) < times:
            assert self.session.question and not self.record.closed, f"{habit} did not show"
            self.type("/auto" if self.repl.host.asked else "")
        return players(self.session)[self.course(habit).seat]

    def course(self, habit):
        return self.record.courses[habit]

    def outcomes(self, habit):
        return [outcome for _, outcome in self.course(habit).handled]

    def other_than(self, *names):
        return next(name for name in players(self.session).values() if name not in names)

    def close(self):
        self.repl.host.ai.close()
        if self.session.save:
            self.session.save.close()

    @property
    def record(self):
        return Record(self.session)

    @property
    def shown(self):
        return flat(self._output.getvalue())

    @property
    def menu(self):
        return next(ask.menu for ask in reversed(self._keyboard.asks) if ask.menu)

    @property
    def rolls(self):
        return [roll for step in self.session.history.steps() for roll in step.rolls]
