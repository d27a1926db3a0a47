"""An open game. Only its own thread touches its host."""

import logging
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from solo_ocean.frontends.web.controls import Controls
from solo_ocean.frontends.web.models import Models
from solo_ocean.frontends.web.panels import panels
from solo_ocean.frontends.web.prompts import Prompt
from solo_ocean.frontends.web.runner import Left, Runner
from solo_ocean.frontends.web.story import Story
from solo_ocean.host.events import Event, Text
from solo_ocean.host.seating import AiPlayers
from solo_ocean.kernel.errors import Illegal, Problem
from solo_ocean.llm.stopping import Stopped
from solo_ocean.log.session import Session
from solo_ocean.log.verify import blaming
from solo_ocean.practice.table.commands import host_for


class GameRunner(Runner):
    def __init__(self, name: str, path: Path, session: Session, ai: AiPlayers, models: Models) -> None:
        host = host_for(session, ai)
        self._host, self._controls, self._story = host, Controls(host, models), Story(host)
        super().__init__(name, path, self._story)
        host.stop = self._stop
        host.listen(host.seat, self._hear)
        if host.asked and session.question and self.unsent.at == session.history.step_ids[-1]:
            with suppress(Illegal):
                for value in self.unsent.given.values():
                    self._controls.answering.choose(session.question, value)

    def _play(self) -> None:
        try:
            with self._host.session:
                while not self._closing:
                    self._go_on()
        finally:
            self._host.ai.close()

    def _go_on(self) -> None:
        try:
            with blaming(self._path), suppress(Left):
                if prompt := self._controls.step():
                    self._put(prompt)
                elif self._stop.is_set():
                    raise Stopped
        except (Problem, OSError, Stopped) as why:
            self._stop.clear()
            self._controls.pause(why)
        except Exception as error:
            if self._controls.stalled:  # It can't even ask what to do.
                raise
            logging.getLogger(__name__).exception("Solo Ocean has a fault.")
            self._controls.pause(Problem(f"Solo Ocean has a fault ({type(error).__name__}). The game is saved."))

    def _put(self, prompt: Prompt) -> None:
        host, answering, session = self._host, self._controls.answering, self._host.session
        self._keep(given=dict(answering.given), at=session.history.step_ids[-1] * bool(answering.given))
        with ExitStack() as meanwhile:
            if session.question and host.awaited:
                guess = answering.guesser(session.turn(), session.game.oracle, lambda: self.unsent.typed)
                meanwhile.enter_context(host.ai.working_ahead(session, guess if host.asked else lambda: None))
            act, outcome = self._ask(prompt)
            before = session.history.next_id
            try:
                meanwhile.close()
                self._taken(act, outcome, self._controls.take(act, self._story.line(act.place)))
            except Illegal as refusal:
                outcome.set_exception(refusal)
            except BaseException:
                # The next prompt says why. A remark may have been made, and only its answer have failed.
                outcome.set_result({"failed": session.history.next_id == before})
                raise

    def _hear(self, event: Event) -> None:
        self._show_work(event)
        if isinstance(event, Text) and self._draft:  # Such as word that a server is being tried again.
            self.feed.publish(asides=list(self._controls.asides))

    def _publish(self, **parts: Any) -> None:
        host, session = self._host, self._host.session
        about = {
            "title": session.game.title,
            "practice": bool(session.setup.practice),
            "watching": host.seat is None and not session.setup.practice,
            "branch": session.history.branch,
            "model": host.ai.name,
            "commands": {name: [one.usage, one.help] for name, one in host.commands.items()},
        }
        self._story = Story(host, self._story)
        self.feed.publish(self._story, about=about, asides=list(self._controls.asides), **panels(host), **parts)
