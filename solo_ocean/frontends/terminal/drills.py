"""The drills themselves: a situation, a try, the marks, and another go."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from solo_ocean.frontends.terminal.human import command_in
from solo_ocean.frontends.terminal.keyboard import Ask, from_editor
from solo_ocean.frontends.terminal.launcher import Launcher
from solo_ocean.games.declaration import Game
from solo_ocean.host import menus
from solo_ocean.host.seating import AiPlayers
from solo_ocean.kernel.dice import Luck
from solo_ocean.kernel.errors import Illegal, Problem, Usage
from solo_ocean.kernel.questions import YES_NO, Field, ticked
from solo_ocean.kernel.setup import Setup
from solo_ocean.kernel.teaching import Call
from solo_ocean.kernel.words import clean, listed
from solo_ocean.practice.coach import feedback, pairs, progress
from solo_ocean.practice.coach.attempt import Attempt
from solo_ocean.practice.coach.judging import Judges, judges_of, report_on
from solo_ocean.practice.coach.marking import Report
from solo_ocean.practice.coach.rubric import Criterion, Rubric, drills_of, rubric_of
from solo_ocean.practice.coach.situations import Situation, situation

EXPLAIN, CALLS, COMPARE = "explain", "calls", "compare"
_A_ROUND = range(1, 6)
_COMMANDS = {"skip": "Leave this drill", "rules": "Look up a rule", "edit": "Write in your editor", "quit": "Stop"}


class Skipped(Exception):
    """The human has had enough of this drill."""


def on_offer(game: Game[Any]) -> dict[str, str]:
    """The game's drills, each with its title."""
    data = drills_of(game)
    titles = {key: drill.title for key, drill in data.drills.items()}
    titles |= {EXPLAIN: "Explain a rule to a new player"} if data.explain else {}
    titles |= {CALLS: "Make rules calls"} if game.calls else {}
    return titles | ({COMPARE: "Say which of two is better, and why"} if data.pair else {})


class Drills:
    def __init__(self, launcher: Launcher, game: Game[Any], setup: Setup) -> None:
        self._launcher, self.screen, self.game, self._setup = launcher, launcher.screen, game, setup
        self._data, self._rounds = drills_of(game), 0
        self._ai: AiPlayers | None = None
        self._judges: Judges | None = None
        launcher.keyboard.offer(_COMMANDS)

    def close(self) -> None:
        if self._ai:
            self._ai.close()

    @cached_property
    def _rubric(self) -> Rubric:
        return rubric_of(self.game)

    def _read(self, ask: Ask, understand: Callable[[str], Any]) -> Any:
        """Ask until a line is understood. Raises `Skipped`, or `EOFError` to stop altogether."""
        keyboard = self._launcher.keyboard
        while True:
            try:
                line = clean(keyboard.read(replace(ask, toolbar=[f"/{name}" for name in _COMMANDS])))
                typed = command_in(line)
                if (typed.name if typed else line.casefold()) in ("quit", "exit"):
                    raise EOFError
                if not typed:
                    return understand(line)
                if typed.name == "skip":
                    raise Skipped
                if typed.name == "edit":
                    with from_editor(keyboard, self.screen, ask.draft) as text:
                        return understand(text)
                if typed.name != "rules":
                    offered = [f"  /{name}: {about}" for name, about in _COMMANDS.items()]
                    raise Illegal("\n".join(["Here there are only these commands.", *offered]))
                if not (topic := menus.nearest(typed.argument, self.game.rules)):
                    raise Illegal(f"/rules takes one of: {', '.join(self.game.rules)}.")
                self.screen.say(self.game.rules[topic])
            except (Illegal, Usage) as refusal:
                self.screen.notice(str(refusal))

    def choose(self, field: Field) -> str:
        ask = Ask(menus.question(field), menus.rows(field), list(field.options))
        return str(self._read(ask, lambda line: menus.value(line, field)))

    def run(self, key: str) -> None:
        setup = replace(self._setup, seed=self._setup.seed + self._rounds)
        self._rounds += 1
        if key == CALLS:
            assert self.game.calls
            self._calls(key, "Call", [self.game.calls(Luck(setup.seed, f"call {one}")) for one in _A_ROUND])
        elif key == COMPARE:
            luck, dealt = Luck(self._setup.seed, COMPARE), (self._rounds - 1) * len(_A_ROUND)
            chosen = {dealt + one: luck.card(self._data.pair, COMPARE, dealt + one) for one in _A_ROUND}
            calls = [pairs.as_call(pair, self._rubric, Luck(setup.seed, f"pair {at}")) for at, pair in chosen.items()]
            self._calls(key, "Pair", calls)
        else:
            if not self._ai:  # The model loads while the human reads and types.
                self._ai = self._launcher.welcome.ai(self.game, self._launcher.settings)
                self._judges = judges_of(self._ai)
            if key == EXPLAIN:
                lesson = Luck(self._setup.seed, EXPLAIN).card(list(self._data.explain.values()), EXPLAIN, self._rounds)
                self._tries(key, situation(lesson, self._rubric, setup), lesson.criteria)
            else:
                drill = self._data.drills[key]
                self._tries(key, situation(drill, self._rubric, setup), self._rubric.of(drill.kind))

    def _marked(self, key: str, criteria: Mapping[str, Criterion], attempt: Attempt) -> Report:
        """A try is never lost to a model's trouble."""
        unaided = feedback.WORDS_ONLY if key == EXPLAIN else feedback.NO_MODEL
        try:
            with self.screen.waiting_for("Coach", None):
                report = report_on(criteria, attempt, self._judges)
            if note := self._judges.caveat if self._judges else unaided:
                self.screen.say(note, "dim")
            return report
        except (Problem, KeyboardInterrupt) as trouble:
            self.screen.notice(f"{trouble} This try is marked without the model.".strip())
            return report_on(criteria, attempt, None)

    def _tries(self, key: str, given: Situation, criteria: Mapping[str, Criterion]) -> None:
        self.screen.say("The story so far:", "dim")
        self.screen.show(given.lines)
        draft = ""
        while True:
            attempt = self._read(Ask(given.task, words=given.cast, draft=draft), partial(self._attempt, given))
            self.screen.echo(given.task, "dim")
            self.screen.echo(f"you › {attempt.text}")
            report = self._marked(key, criteria, attempt)
            self.screen.say(feedback.findings(report))
            report = self._settled(report)
            if not draft:  # Later tries have seen the example.
                progress.record(self.game.key, key, report.score, "self" if report.self_marked else "program")
            if report.change:
                self.screen.say(f"The one change that would help most: {report.change}", "bold")
            if report.rewrite:
                self.screen.say(f"{feedback.REWRITE} {report.rewrite}")
            elif not draft:
                label = "A stronger example" if report.verdict == "weak" else "Another way to do it"
                self.screen.say(f"{label}, from the game's own tables: {given.example}")
            again = Field("", "Another go at this one?", YES_NO, default="yes" if report.change else "no")
            if self.choose(again) == "no":
                return
            draft = attempt.text
            if self.screen.erases:
                self.screen.say("Your last try is on the line, to change. Ctrl-U clears it.", "dim")

    def _attempt(self, given: Situation, line: str) -> Attempt:
        if menus.meant_for_a_menu(line):
            raise Illegal("No menu is open: the coach wants your words.")
        return Attempt(line, given.told, self._rubric.words, given.cast)

    def _settled(self, report: Report) -> Report:
        """The human marks what the coach could not. Of a weak try, they are spared what is seldom at fault."""
        marks = list(report.marks)
        for one in report.having("unsure"):
            if report.verdict != "weak" or not one.criterion.presumed:
                met = self.choose(Field("", f"Mark yourself. {one.criterion.check}", YES_NO)) == "yes"
                marks[marks.index(one)] = replace(one, outcome="met" if met else "missed", by="self")
        return replace(report, marks=marks)

    def _calls(self, key: str, noun: str, calls: list[Call]) -> None:
        right: list[bool] = []
        try:
            for number, call in enumerate(calls, start=1):
                self.screen.say(f"{noun} {number} of {len(calls)}. {call.situation}".split("\n"))
                right.append(self._call(call))
        finally:
            if right:
                progress.record(self.game.key, key, sum(right) / len(right))
                self.screen.say(f"{sum(right)} of {len(right)} {noun.lower()}s right.", "bold")

    def _call(self, call: Call) -> bool:
        given: dict[str, str] = {}
        for field in call.fields:
            if field.applies(given):
                given[field.name] = self.choose(field)
        rows, wrong = [], False
        for field in call.fields:
            if field.name in given and field.name in call.right:
                said, ruled = (_labelled(field, answers[field.name]) for answers in (given, call.right))
                rows.append(f"✓ {field.ask} {ruled}" if said == ruled else f"✗ {field.ask} {ruled}, not {said}")
                wrong |= said != ruled
        self.screen.say([*rows, call.why])
        return not wrong


def _labelled(field: Field, value: str) -> str:
    return listed([label for key, label in field.options.items() if key in ticked(value)]) or value or "none"
