"""The drills, on the table's page: what the coach says takes the story's place."""

import threading
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from typing import Any, TypeVar

from solo_ocean.config.paths import data_folder
from solo_ocean.frontends.web import prompts
from solo_ocean.frontends.web.prompts import Prompt
from solo_ocean.frontends.web.runner import Act, Runner
from solo_ocean.frontends.web.story import Row, Transcript, indented, row_of
from solo_ocean.games.declaration import Game
from solo_ocean.host import menus
from solo_ocean.host.answering import command_in
from solo_ocean.host.events import Event, Text, Told
from solo_ocean.host.options import GameOptions
from solo_ocean.host.seating import AiPlayers
from solo_ocean.kernel.errors import Illegal, Problem, Usage
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.questions import Field
from solo_ocean.kernel.words import clean
from solo_ocean.llm.watcher import Watcher
from solo_ocean.practice.coach import progress
from solo_ocean.practice.coach.attempt import Attempt
from solo_ocean.practice.coach.drills import Drills, Skipped, on_offer, rule_on

T = TypeVar("T")
_COMMANDS = {"skip": ["", "Leave this drill"], "rules": ["TOPIC", "Look up a rule"], "quit": ["", "Stop"]}


class DrillRunner(Runner, Watcher):
    def __init__(self, name: str, game: Game[Any], seat: Callable[[Watcher], AiPlayers], model: str) -> None:
        """`seat` loads the model, once a drill needs it."""
        self._game, self._seat, self._model, self._titles = game, seat, model, on_offer(game)
        self._told = Transcript()
        self._in_a_drill = False
        super().__init__(name, data_folder() / name, self._told)

    def _play(self) -> None:
        # A drill that has yet to be answered is dealt again after a restart.
        begun = self.unsent.given
        setup = GameOptions(seed=self.unsent.at if begun else None).setup(self._game, human=False)
        with closing(Drills(self, self._game, setup)) as drills:
            key, drills.rounds = begun.get("drill"), int(begun.get("round", 0))
            while True:
                with suppress(Skipped):
                    if key not in self._titles:
                        trends = progress.trends(progress.read(self._game.key)[0], self._titles)
                        weakest = progress.weakest(trend for trend in trends if trend.skill in self._titles)
                        key = self.choose(Field("", "Which drill?", self._titles, default=weakest.skill))
                    self._keep(given={"drill": key, "round": str(drills.rounds)}, at=setup.seed)
                    self._told, self._in_a_drill = Transcript(), True
                    self.hear(Told([Line("chapter", self._titles[key])]))
                    try:
                        drills.run(key)
                    except (Problem, OSError) as problem:
                        self.notice(str(problem))
                key, self._in_a_drill = None, False
                self._keep(given={})

    def hear(self, event: Event) -> None:
        match event:
            case Told(lines):
                self._add(*map(row_of, lines))
            case Text():
                self._add({"kind": "note", "rows": indented(event.rows), "tone": event.tone})
        self._show_work(event)

    def choose(self, field: Field) -> str:
        def understand(act: Act) -> str:
            if act.choice is None:
                return menus.value(clean(act.line), field)
            field.check(act.choice)
            return act.choice

        return self._read(prompts.of_field(field), understand)

    def write(self, task: str, names: Sequence[str], draft: str, understand: Callable[[str], Attempt]) -> Attempt:
        attempt = self._read({"kind": "prose", "ask": task, "begun": draft}, lambda act: understand(clean(act.line)))
        self._add(row_of(Line("event", task)), row_of(Line("prose", attempt.text, 0, "You")) | {"typed": True})
        return attempt

    def ai(self) -> AiPlayers:
        return self._seat(self)

    def notice(self, text: str) -> None:
        self.hear(Text(text, "notice"))

    def stopper(self) -> threading.Event:
        return self._stop

    def _add(self, *rows: Row) -> None:
        self._told = self._told.adding(rows)

    def _read(self, prompt: Prompt, understand: Callable[[Act], T]) -> T:
        while True:
            act, outcome = self._ask(prompt | {"moves": ["skip", "rules"] if self._in_a_drill else []})
            typed = command_in(clean(act.line))
            try:
                if not typed:
                    understood = understand(act)
                    self._keep(given={})
                    return understood
                if typed.name not in _COMMANDS:
                    raise Illegal("Here there are only /skip, /rules and /quit.")
                if typed.name == "skip":
                    raise Skipped
                if typed.name == "rules":
                    self.hear(Text(rule_on(self._game, typed.argument), "aside"))
            except (Illegal, Usage) as refusal:
                outcome.set_exception(refusal)
            finally:
                if not outcome.done():
                    self._taken(act, outcome, {"quit": bool(typed and typed.name == "quit")})

    def _publish(self, **parts: Any) -> None:
        about = {"title": f"{self._game.title} drills", "drills": True, "model": self._model, "commands": _COMMANDS}
        skills = [
            {"name": one.skill.replace("_", " "), "level": one.level, "direction": one.direction, "scores": one.scores}
            for one in progress.trends(progress.read(self._game.key)[0], self._titles)
        ]
        self.feed.publish(self._told, about=about, skills=skills, **parts)
