"""The table that a game's beats talk to, and the one function that runs them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from solo_ocean.kernel import dice
from solo_ocean.kernel.errors import Illegal
from solo_ocean.kernel.lines import Keep, Kind, Line, reaches
from solo_ocean.kernel.questions import PASS, Answer, Facts, Field, Question, check
from solo_ocean.kernel.setup import Setup
from solo_ocean.kernel.teaching import Pool, Remark, Verdict

S = TypeVar("S")
MAX_STREAK = 4  # AI contributions in a row before the human is offered the floor.
_MAX_SILENT_BEATS = 1_000  # With no question. Only a damaged save goes round for longer.


@dataclass(frozen=True)
class Move(Generic[S]):
    """A slash command that is an answer. With `play` it is made out of turn; without, it is a question's exit."""

    help: str
    usage: str = ""
    refusal: Callable[[S, int], str] = lambda state, seat: ""  # Why that seat can't now, if it can't.
    play: Callable[[Table[S], int], None] | None = None


@dataclass(frozen=True, kw_only=True)
class Rules(Generic[S]):
    title: str
    rules_version: int
    state_type: type[S]
    start: Callable[[Setup], S]
    beats: Mapping[str, Callable[[Table[S]], str | None]]  # Play starts at the first. Each names the next, or ends.
    speaker: Callable[[S, int], str]
    ending: Callable[[S], str | None]
    lessons: Mapping[str, str] = field(default_factory=dict)
    moves: Mapping[str, Move[S]] = field(default_factory=dict)
    interlude: Callable[[Table[S], int], None] | None = None  # Gives the human the floor amid AI contributions.
    topics: Mapping[str, str] = field(default_factory=dict)  # The rules that `Table.explain` names, with titles.
    strides: bool = False  # Released editions step through a deck evenly, so two seeds may deal the same run.

    @cached_property
    def codec(self) -> TypeAdapter[S]:
        return TypeAdapter(self.state_type)


@dataclass(slots=True)
class Counts:
    answers: int = 0
    streak: int = 0
    asked: dict[str, int] = field(default_factory=dict)
    rolled: dict[str, int] = field(default_factory=dict)

    def copy(self) -> Counts:
        return replace(self, asked=dict(self.asked), rolled=dict(self.rolled))


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The game between two beats. `beat` is the next one, or None at the end."""

    beat: str | None
    counts: Counts
    state: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Said:
    """An answer as the rules get it: they can point at its prose, and can't read it."""

    ref: int
    fields: Mapping[str, str]
    move: str = ""


class Table(Generic[S]):
    def __init__(
        self, game: Rules[S], setup: Setup, state: S, counts: Counts, source: Callable[[Question], Answer]
    ) -> None:
        self.game, self.setup, self.state, self.counts = game, setup, state, counts
        self._source = source
        self._undisturbed = 0
        self._audience: tuple[int, ...] | None = None
        self.remarks: list[Remark | Verdict] = []
        self.lines: list[Line] = []
        self.rolls: list[dice.Roll] = []
        if setup.agreement.premise and not counts.answers:  # For readers. A model has it in its system prompt.
            self.lines.append(Line("event", setup.agreement.premise, label="Premise", keep="never"))

    def narrate(
        self,
        seat: int,
        key: str,
        ask: str,
        *fields: Field,
        exits: Sequence[str] = (),
        label: str = "",
        keep: Keep = "",
        heard: int | None = None,
        facts: Facts = Facts(),  # noqa: B008 (it is frozen)
        audience: tuple[int, ...] | None = None,
        heading: str = "",
        **about: str,
    ) -> Said:
        """Ask for prose, after any fields. `heading`, filled from the fields, stands above it."""
        human, audience = self.setup.human, self._audience if audience is None else audience
        listening = human is not None and human != seat and reaches(audience, human)
        while True:
            if listening and human is not None and self.counts.streak >= MAX_STREAK and self.game.interlude:
                self.counts.streak = 0
                self.game.interlude(self, human)
            legal = tuple(name for name in exits if name == PASS or not self.game.moves[name].refusal(self.state, seat))
            question = Question(seat, key, ask, True, fields, legal, about, heard, facts, audience=audience)
            said = self._ask(question)
            if not said.move or said.move in legal:
                break
            play = self.game.moves[said.move].play
            assert play
            with self.undisturbed():
                play(self, seat)
        if seat == human:
            self.counts.streak = 0
        elif not said.move and (listening or human is None):
            self.counts.streak += 1
        if not said.move:
            if heading:
                self.lines.append(Line("heading", heading.format_map(said.fields), audience=audience))
            self.quote(seat, said.ref, label, keep, audience)
        return said

    def fill(
        self, seat: int, key: str, *fields: Field, exits: Sequence[str] = (), heard: int | None = None, **about: str
    ) -> Said:
        """Ask a small form with no prose."""
        return self._ask(Question(seat, key, fields[0].ask, False, fields, tuple(exits), about, heard))

    def choose(self, seat: int, key: str, ask: str, options: Mapping[str, str], **about: str) -> str:
        return self.fill(seat, key, Field(key, ask, options), exits=(), heard=None, **about).fields[key]

    def roll(self, purpose: str, count: int = 1, sides: int = 6) -> tuple[int, ...]:
        number = self.counts.rolled.get(purpose, 0)
        self.counts.rolled[purpose] = number + 1
        self.rolls.append(dice.roll(self.setup.seed, purpose, number, count, sides))
        return self.rolls[-1].faces

    def say(self, kind: Kind, text: str, keep: Keep = "", to: int | None = None) -> None:
        self.lines.append(Line(kind, text, keep=keep, audience=self._audience if to is None else (to,)))

    def quote(
        self, seat: int, ref: int, label: str = "", keep: Keep = "", audience: tuple[int, ...] | None = None
    ) -> None:
        who = self.game.speaker(self.state, seat)
        audience = self._audience if audience is None else audience
        self.lines.append(Line("prose", "", seat, who, label, ref, keep, audience))

    def explain(self, topic: str, why: str, kind: str = "") -> None:
        """Note that a rule came up, for teaching notes, `--show` and `simulate`. Nobody at the table sees it."""
        assert topic in self.game.topics
        if topic in self.setup.agreement.show:
            self.counts.asked[f"shown {topic}"] = 1
        self.remarks.append(Remark(topic, why, len(self.lines), self._audience, kind))

    def judge(self, result: str, against: str, *pools: Pool) -> None:
        """Note how a roll went, straight after the line that says so."""
        self.remarks.append(Verdict(pools, against, result, len(self.lines), self._audience))

    @contextmanager
    def among(self, *seats: int) -> Iterator[None]:
        """For a while, only these seats hear what is said, rolled and explained."""
        before, self._audience = self._audience, tuple(sorted(set(seats)))
        try:
            yield
        finally:
            self._audience = before

    def teach(self, lesson: str) -> None:
        """Tell the human a rule, the first time only."""
        if self.setup.human is not None and not self.taught(lesson):
            self.counts.asked[f"lesson {lesson}"] = 1
            self.say("lesson", self.game.lessons[lesson], to=self.setup.human)

    def taught(self, lesson: str) -> bool:
        return f"lesson {lesson}" in self.counts.asked

    @contextmanager
    def undisturbed(self) -> Iterator[None]:
        """Refuse out-of-turn moves for a while, so that what a beat has worked out stays true."""
        self._undisturbed += 1
        try:
            yield
        finally:
            self._undisturbed -= 1

    def _ask(self, question: Question) -> Said:
        question.nth = self.counts.asked.get(question.key, 0)
        if show := self.setup.agreement.show:
            question.wanted = tuple(topic for topic in show if f"shown {topic}" not in self.counts.asked)
        answer = self._source(question)
        if answer.move:
            self._check_move(question, answer)
        else:
            check(question, answer)
            self.counts.asked[question.key] = question.nth + 1
        self.counts.answers += 1
        return Said(self.counts.answers, answer.fields, answer.move)

    def _check_move(self, question: Question, answer: Answer) -> None:
        if answer.text or answer.fields:
            raise Illegal("A move carries no prose.")
        if answer.move in question.exits:
            return
        if answer.move == PASS:
            raise Illegal("This one can't be passed. /auto hands it to the table.")
        move = self.game.moves.get(answer.move)
        if move is None:
            raise Illegal(f"{self.game.title} has no move called {answer.move!r}.")
        if reason := move.refusal(self.state, question.seat):
            raise Illegal(reason)
        if not move.play:
            raise Illegal(f"/{answer.move} has to wait until you have the floor. Answer this first.")
        if not question.prose or self._undisturbed:
            raise Illegal(f"Answer this first; /{answer.move} can come straight after.")


@dataclass(frozen=True, slots=True)
class Position(Generic[S]):
    """Where a run stopped. All after `question` is what its last answer brought about."""

    state: S
    question: Question | None
    lines: tuple[Line, ...]
    rolls: tuple[dice.Roll, ...]
    snapshot: Snapshot | None
    remarks: tuple[Remark | Verdict, ...]


class _Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


def beginning(game: Rules[S], setup: Setup) -> Snapshot:
    return Snapshot(next(iter(game.beats)), Counts(), game.codec.dump_python(game.start(setup), mode="json"))


def run(game: Rules[S], setup: Setup, start: Snapshot, answers: Sequence[Answer]) -> Position[S]:
    """Play from a snapshot until a question has no answer. Pure; raises `Illegal` at an answer that doesn't fit."""
    waiting = list(reversed(answers))

    def recorded(question: Question) -> Answer:
        if not waiting:
            raise _Unanswered(question)
        table.lines.clear()
        table.rolls.clear()
        table.remarks.clear()
        return waiting.pop()

    table = Table(game, setup, game.codec.validate_python(start.state), start.counts.copy(), recorded)
    beat, question, snapshot = start.beat, None, None
    beats_left = _MAX_SILENT_BEATS * (len(answers) + 1)
    try:
        while beat:
            if not (beats_left := beats_left - 1):
                raise ValueError("play goes round without asking anything")
            beat = game.beats[beat](table)
            if not waiting:
                snapshot = Snapshot(beat, table.counts.copy(), game.codec.dump_python(table.state, mode="json"))
    except _Unanswered as stop:
        question = stop.question
    if waiting:
        raise Illegal("The story has ended.")
    return Position(table.state, question, tuple(table.lines), tuple(table.rolls), snapshot, tuple(table.remarks))
