"""Starting a game at the keyboard, or taking an old one up again.

Saves and the REPL are imported only once they are needed, so that the first question comes quickly.
"""

from __future__ import annotations

import sys
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from solo_ocean.config.settings import Settings
from solo_ocean.frontends.terminal.keyboard import Keyboard, Pipe
from solo_ocean.frontends.terminal.plain import screen_for
from solo_ocean.frontends.terminal.welcome import Welcome
from solo_ocean.games import find
from solo_ocean.host.options import GameOptions
from solo_ocean.host.seating import AiPlayers
from solo_ocean.kernel.errors import Problem
from solo_ocean.kernel.setup import GM, Practice
from solo_ocean.llm.usage import BudgetSpent

if TYPE_CHECKING:
    from solo_ocean.log.session import Session


class Launcher:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.screen = screen_for(settings.plain, live=sys.stdin.isatty() and sys.stdout.isatty())
        self.keyboard: Keyboard = Pipe(self.screen)
        if self.screen.erases:
            from solo_ocean.frontends.terminal.prompt import Prompt

            self.keyboard = Prompt(self.screen)
        elif self.screen.live:
            from solo_ocean.frontends.terminal.plain_prompt import PlainPrompt

            self.keyboard = PlainPrompt(self.screen)
        self.welcome = Welcome(self.screen, self.keyboard)

    def play(self, options: GameOptions, path: Path | None, ask: bool = True, practice: Practice | None = None) -> None:
        game = find(options.game)
        options.setup(game, human=True)  # Wrong options are refused before anything is asked or downloaded.
        if path:
            from solo_ocean.log.saves import refuse_existing

            refuse_existing(path)
        self.screen.say(f"Solo Ocean. {game.credit}", "dim")
        # The model loads while the human answers.
        with suppress(EOFError), closing(self.welcome.ai(game, self.settings)) as ai:
            # A facilitator has a seat only where there is a GM's.
            seated = not practice or GM in game.roles
            setup = (self.welcome.table(game, options) if ask else options).setup(game, human=seated)
            setup = replace(setup, practice=practice)
            from solo_ocean.log.saves import fresh_path
            from solo_ocean.log.session import Session

            with Session.start(setup, path or fresh_path(game.key), ai.name) as session:
                self.screen.show(session.story(setup.human).lines())
                self._sit(session, ai)

    def resume(self, path: Path, branch: str | None = None) -> None:
        from solo_ocean.host.recap import recap
        from solo_ocean.log import revisions
        from solo_ocean.log.session import Session
        from solo_ocean.log.verify import blaming

        with suppress(EOFError), blaming(path), Session.resume(path) as session:
            revisions.choose(session, branch)
            for notice in session.notices:
                self.screen.notice(notice)
            self.screen.show(recap(session.story(session.setup.human), short=True))
            if not session.save:
                if session.question:
                    raise Problem(f"{path} can't be written to, so play can't go on in it.")
                self.screen.say(f"This game is over ({session.ending}). `solo-ocean export` writes it out.")
                return
            if session.question and session.setup.human is not None and "status" in session.game.boards:
                self.screen.say("/status shows who you are and how things stand, and /recap gives more.", "dim")
            with closing(self.welcome.ai(session.game, self.settings)) as ai:
                self._sit(session, ai)

    def play_or_resume(self) -> None:
        from solo_ocean.frontends.save_names import last_unfinished
        from solo_ocean.log.session import Session

        unfinished = last_unfinished() if self.screen.live else None
        with suppress(EOFError):
            if unfinished and self.welcome.confirm(
                f"Go on with your last game ({Session.peek(unfinished).whereabouts()})?"
            ):
                self.resume(unfinished)
            else:
                self.play(GameOptions(), None)

    def _sit(self, session: Session, ai: AiPlayers) -> None:
        from solo_ocean.frontends.save_names import called
        from solo_ocean.frontends.terminal.repl import Repl

        repl = Repl(session, ai, self.screen, self.keyboard)
        assert session.save
        name = called(session.save.path)
        try:
            repl.run()
        except BudgetSpent as spent:
            self.screen.notice(str(spent))
        except Problem as problem:
            raise Problem(f"{problem}\nThe game is saved. To go on: solo-ocean resume {name}") from None
        finally:
            repl.host.ai.close()
        verb = "To go on: solo-ocean resume" if session.question else "To read it again: solo-ocean export"
        self.screen.say(f"Saved. {verb} {name}", "dim")
