"""The host: one game, its seats and its listeners. Every front end plays through it, and it never calls a human."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import groupby

from solo_ocean.host.events import Draft, Event, Moved, Rewound, Status, Text, Thinking, Thought, Told
from solo_ocean.host.menus import nearest
from solo_ocean.host.seating import ORACLE, AiPlayers
from solo_ocean.kernel.entries import Step
from solo_ocean.kernel.errors import Illegal, Problem
from solo_ocean.kernel.history import Heard
from solo_ocean.kernel.lines import Line, reaches
from solo_ocean.kernel.questions import Answer, Field, Question
from solo_ocean.kernel.view import View
from solo_ocean.llm.usage import BudgetSpent
from solo_ocean.llm.watcher import Watcher
from solo_ocean.log.session import Session
from solo_ocean.players.turns import Reply, Turn

Audience = tuple[int, ...] | None
RECOVERY = Field("", "What now?", {"retry": "try again", ORACLE: "go on with the oracle", "quit": "quit"})


class Stalled(Problem):
    """The model could not answer. Nothing is lost: step again, or switch to another model."""


@dataclass(frozen=True)
class Waiting:
    """The human is awaited. With no question they have only the floor, and use it through commands."""

    seat: int | None
    question: Question | None
    at: int


class Ended:
    """Play has stopped."""


@dataclass(frozen=True)
class Call:
    """One use of a command."""

    host: Host
    seat: int | None
    text: str
    given: Mapping[str, str] = field(default_factory=dict)  # The fields of a half-made answer.
    filled: str | None = None  # The answer to the `Form` that this command returned.
    line: Line | None = None  # The contribution that it is meant for, where one can be pointed at.

    @property
    def session(self) -> Session:
        return self.host.session

    @property
    def story(self) -> Heard:
        return self.session.story(self.seat)

    def turn(self) -> Turn:
        return replace(self.host.turn(self.seat), given=dict(self.given))


@dataclass(frozen=True)
class Command:
    group: str
    usage: str  # Empty if it takes no text.
    help: str
    run: Callable[[Call], Iterable[Event] | None]


class Host(Watcher):
    """`step`, `interrupt`, `delegate`, `submit` and `rewound` are the hooks that a practice table takes hold of."""

    def __init__(self, session: Session, ai: AiPlayers, commands: Mapping[str, Command] | None = None) -> None:
        self.session, self.ai, self.commands = session, ai, commands or {}
        self.seat = session.setup.human
        self.players: Mapping[int, Callable[[Turn], Reply]] = {}  # Seats that `ai` does not play.
        self.redo: list[Step] = []  # The human's choices to make again after a strike.
        self.skipping = False
        self.stop: threading.Event | None = None
        self._listeners: list[tuple[int | None, Callable[[Event], None]]] = []
        self._drafting: Audience = ()
        ai.watcher = self

    def listen(self, seat: int | None, listener: Callable[[Event], None]) -> None:
        self._listeners.append((seat, listener))

    def view(self, seat: int | None) -> View:
        return self.session.view(seat if seat is None or seat >= 0 else None)

    @property
    def asked(self) -> bool:
        """Whether the rules are waiting for the human."""
        return self.session.question is not None and self.session.question.seat == self.seat

    @property
    def awaited(self) -> bool:
        return self.asked

    def turn(self, seat: int | None) -> Turn:
        if self.session.question and self.session.question.seat != seat:
            raise Illegal("It is another seat's turn.")
        return self.session.turn()

    def step(self) -> Waiting | Ended | None:
        """Play one AI answer, or say who is awaited."""
        if not (question := self.session.question):
            return Ended()
        if not self.asked or (self.skipping and not self.session.ending):
            self.delegate(self.session.turn())
        elif self.redo:
            step, *self.redo = self.redo
            if step.key == question.key and step.answer and step.author:
                self.submit(Reply(step.answer, step.author, step.model))
        else:
            self.skipping = False
            return Waiting(self.seat, question, self.session.history.step_ids[-1])
        return None

    def answer(self, seat: int | None, answer: Answer, at: int | None = None) -> None:
        """`at`, from `Waiting`, refuses an answer to a question that has gone."""
        if at not in (None, self.session.history.step_ids[-1]):
            raise Illegal("That question has gone.")
        self.turn(seat)
        self.submit(Reply(answer, "human"))

    def look_up(self, name: str) -> Command:
        name = {"?": "help", "": "help", "exit": "quit", "q": "quit"}.get(name, name)
        if name in self.commands:
            return self.commands[name]
        guess = nearest(name, self.commands)
        advice = f"Did you mean /{guess}?" if guess else "/help lists the commands."
        raise Illegal(f"There is no /{name[:40]}. {advice}")

    def command(
        self,
        seat: int | None,
        name: str,
        text: str,
        given: Mapping[str, str] | None = None,
        filled: str | None = None,
        line: Line | None = None,
    ) -> list[Event]:
        command = self.look_up(name)
        if text and not command.usage:
            raise Illegal(f"/{name} takes nothing after it.")
        return list(command.run(Call(self, seat, text, given or {}, filled, line)) or ())

    def interrupt(self) -> None:
        self.skipping = False

    def delegate(self, turn: Turn) -> None:
        self.submit(self.consult(turn))

    def consult(self, turn: Turn) -> Reply:
        question = turn.question
        player = self.players.get(question.seat, self.ai.reply)
        if self.ai.name == ORACLE and not self.players:
            return player(turn)
        who = self.session.game.speaker(self.session.position.state, question.seat) if question.seat >= 0 else ""
        audience = question.audience if question.prose else ()
        with self.stalling(), self.thinking(Thinking(who, question.seat, question.prose), audience):
            reply = player(turn)
        if reply.author == "stand_in" and question.prose:
            self.tell(Text(f"(The oracle stands in: {reply.why}.)", "quiet"), audience)
        return reply

    def submit(self, reply: Reply) -> None:
        lines = self.session.submit(reply)
        self.tell(Moved())
        self.show(lines, reply.answer.text * (reply.author == "human"))

    def rewound(self, what_happened: str, wipe: bool = False) -> None:
        self.redo = self.redo if wipe else []
        self.tell(Rewound(what_happened, "notice", wipe))

    def switch_model(self, choice: str) -> None:
        """The old model stays unless the new one can be set up."""
        ai = self.ai.switched(choice)
        self.ai.close()
        self.ai = ai

    def tell(self, event: Event, audience: Audience = None) -> None:
        for seat, listener in self._listeners:
            if reaches(audience, seat):
                listener(event)

    def show(self, lines: Sequence[Line], typed: str = "") -> None:
        for seat, listener in self._listeners:
            seen = (line for line in lines if line.seen_by(seat))
            for theirs, run in groupby(seen, lambda line: bool(typed) and line.text == typed):
                listener(Told(tuple(run), theirs))

    @contextmanager
    def stalling(self) -> Iterator[None]:
        """Around any use of the model."""
        try:
            yield
        except (BudgetSpent, Illegal):
            raise
        except Problem as failure:
            raise Stalled(str(failure)) from failure.__cause__

    @contextmanager
    def thinking(self, event: Thinking, audience: Audience) -> Iterator[None]:
        """Those who won't hear the words learn only that there is a wait."""
        self._drafting = audience
        try:
            for seat, listener in self._listeners:
                listener(event if reaches(audience, seat) else Thinking())
            yield
        finally:
            self._drafting = ()
            self.tell(Thought())

    def draft(self, text: str) -> None:
        if not self.session.setup.agreement.avoided:  # A draft can't be taken back once it has been read.
            self.tell(Draft(text), self._drafting)

    def status(self, text: str) -> None:
        self.tell(Status(text))

    def notice(self, text: str) -> None:
        self.tell(Text(text, "notice"))

    def stopper(self) -> threading.Event | None:
        return self.stop
