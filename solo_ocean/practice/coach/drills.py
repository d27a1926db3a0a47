"""The drills themselves: a situation, a try, the marks, and another go."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, Protocol

from solo_ocean.games.declaration import Game
from solo_ocean.host import menus
from solo_ocean.host.events import Event, Text, Thinking, Thought, Told, Tone
from solo_ocean.host.seating import AiPlayers
from solo_ocean.kernel.dice import Luck
from solo_ocean.kernel.errors import Illegal, Problem
from solo_ocean.kernel.questions import YES_NO, Field, ticked
from solo_ocean.kernel.setup import Setup
from solo_ocean.kernel.teaching import Call
from solo_ocean.kernel.words import listed
from solo_ocean.practice.coach import feedback, pairs, progress
from solo_ocean.practice.coach.attempt import Attempt
from solo_ocean.practice.coach.judging import Judges, judges_of, report_on
from solo_ocean.practice.coach.marking import Report
from solo_ocean.practice.coach.rubric import Criterion, Rubric, drills_of, rubric_of
from solo_ocean.practice.coach.situations import Situation, situation

EXPLAIN, CALLS, COMPARE = "explain", "calls", "compare"
_A_ROUND = range(1, 6)


class Skipped(Exception):
    """The human has had enough of this drill."""


def on_offer(game: Game[Any]) -> dict[str, str]:
    """The game's drills, each with its title."""
    data = drills_of(game)
    titles = {key: drill.title for key, drill in data.drills.items()}
    titles |= {EXPLAIN: "Explain a rule to a new player"} if data.explain else {}
    titles |= {CALLS: "Make rules calls"} if game.calls else {}
    return titles | ({COMPARE: "Say which of two is better, and why"} if data.pair else {})


def rule_on(game: Game[Any], typed: str) -> str:
    if not (topic := menus.nearest(typed, game.rules)):
        raise Illegal(f"/rules takes one of: {', '.join(game.rules)}.")
    return game.rules[topic]


class Learner(Protocol):
    """A front end's side of a drill. What it asks, it asks until it is understood, or raises `Skipped`."""

    def hear(self, event: Event) -> None: ...

    def choose(self, field: Field) -> str: ...

    def write(self, task: str, names: Sequence[str], draft: str, understand: Callable[[str], Attempt]) -> Attempt: ...

    def ai(self) -> AiPlayers: ...


class Drills:
    def __init__(self, learner: Learner, game: Game[Any], setup: Setup) -> None:
        self._learner, self.game, self._setup = learner, game, setup
        self._data, self.rounds = drills_of(game), 0
        self._ai: AiPlayers | None = None
        self._judges: Judges | None = None

    def close(self) -> None:
        if self._ai:
            self._ai.close()

    @cached_property
    def _rubric(self) -> Rubric:
        return rubric_of(self.game)

    def run(self, key: str) -> None:
        setup = replace(self._setup, seed=self._setup.seed + self.rounds)
        self.rounds += 1
        if key == CALLS:
            assert self.game.calls
            self._calls(key, "Call", [self.game.calls(Luck(setup.seed, f"call {one}")) for one in _A_ROUND])
        elif key == COMPARE:
            luck, dealt = Luck(self._setup.seed, COMPARE), (self.rounds - 1) * len(_A_ROUND)
            chosen = {dealt + one: luck.card(self._data.pair, COMPARE, dealt + one) for one in _A_ROUND}
            calls = [pairs.as_call(pair, self._rubric, Luck(setup.seed, f"pair {at}")) for at, pair in chosen.items()]
            self._calls(key, "Pair", calls)
        else:
            if not self._ai:  # The model loads while the human reads and types.
                self._ai = self._learner.ai()
                self._judges = judges_of(self._ai)
            if key == EXPLAIN:
                lesson = Luck(self._setup.seed, EXPLAIN).card(list(self._data.explain.values()), EXPLAIN, self.rounds)
                self._tries(key, situation(lesson, self._rubric, setup), lesson.criteria)
            else:
                drill = self._data.drills[key]
                self._tries(key, situation(drill, self._rubric, setup), self._rubric.of(drill.kind))

    def _say(self, text: str | Sequence[str], tone: Tone = "") -> None:
        self._learner.hear(Text(text, tone))

    def _marked(self, key: str, criteria: Mapping[str, Criterion], attempt: Attempt) -> Report:
        """A try is never lost to a model's trouble."""
        unaided = feedback.WORDS_ONLY if key == EXPLAIN else feedback.NO_MODEL
        try:
            try:
                self._learner.hear(Thinking("Coach"))
                report = report_on(criteria, attempt, self._judges)
            finally:
                self._learner.hear(Thought())
            if note := self._judges.caveat if self._judges else unaided:
                self._say(note, "quiet")
            return report
        except (Problem, KeyboardInterrupt) as trouble:
            self._say(f"{trouble} This try is marked without the model.".strip(), "notice")
            return report_on(criteria, attempt, None)

    def _tries(self, key: str, given: Situation, criteria: Mapping[str, Criterion]) -> None:
        self._say("The story so far:", "quiet")
        self._learner.hear(Told(given.lines))
        draft = ""
        while True:
            attempt = self._learner.write(given.task, given.cast, draft, partial(self._attempt, given))
            report = self._marked(key, criteria, attempt)
            self._say(feedback.findings(report))
            report = self._settled(report)
            if not draft:  # Later tries have seen the example.
                progress.record(self.game.key, key, report.score, "self" if report.self_marked else "program")
            if report.change:
                self._say(f"The one change that would help most: {report.change}", "strong")
            if report.rewrite:
                self._say(f"{feedback.REWRITE} {report.rewrite}")
            elif not draft:
                label = "A stronger example" if report.verdict == "weak" else "Another way to do it"
                self._say(f"{label}, from the game's own tables: {given.example}")
            again = Field("", "Another go at this one?", YES_NO, default="yes" if report.change else "no")
            if self._learner.choose(again) == "no":
                return
            draft = attempt.text

    def _attempt(self, given: Situation, line: str) -> Attempt:
        if menus.meant_for_a_menu(line):
            raise Illegal("No menu is open: the coach wants your words.")
        return Attempt(line, given.told, self._rubric.words, given.cast)

    def _settled(self, report: Report) -> Report:
        """The human marks what the coach could not. Of a weak try, they are spared what is seldom at fault."""
        marks = list(report.marks)
        for one in report.having("unsure"):
            if report.verdict != "weak" or not one.criterion.presumed:
                met = self._learner.choose(Field("", f"Mark yourself. {one.criterion.check}", YES_NO)) == "yes"
                marks[marks.index(one)] = replace(one, outcome="met" if met else "missed", by="self")
        return replace(report, marks=marks)

    def _calls(self, key: str, noun: str, calls: list[Call]) -> None:
        right: list[bool] = []
        try:
            for number, call in enumerate(calls, start=1):
                self._say(f"{noun} {number} of {len(calls)}. {call.situation}".split("\n"))
                right.append(self._call(call))
        finally:
            if right:
                progress.record(self.game.key, key, sum(right) / len(right))
                self._say(f"{sum(right)} of {len(right)} {noun.lower()}s right in every part.", "strong")

    def _call(self, call: Call) -> bool:
        given: dict[str, str] = {}
        for field in call.fields:
            if field.applies(given):
                given[field.name] = self._learner.choose(field)
        rows, wrong = [], False
        for field in call.fields:
            if field.name in given and field.name in call.right:
                said, ruled = (_labelled(field, answers[field.name]) for answers in (given, call.right))
                rows.append(f"✓ {field.ask} {ruled}" if said == ruled else f"✗ {field.ask} {ruled}. You said: {said}")
                wrong |= said != ruled
        self._say([*rows, call.why])
        return not wrong


def _labelled(field: Field, value: str) -> str:
    return listed([label for key, label in field.options.items() if key in ticked(value)]) or value or "none"
