"""One scripted story of any game: playing it on, and keeping its cases."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from play_tests import report
from play_tests.report import Row
from solo_ocean.games.declaration import Game
from solo_ocean.host.seating import AiPlayers
from solo_ocean.kernel.questions import Answer
from solo_ocean.kernel.setup import Character, Setup
from solo_ocean.log.session import Session
from solo_ocean.players.turns import Reply

CAST = (Character("Mara", "she/her"), Character("Tomas", "he/him"), Character("Ines", "she/her"))
ROUNDS = 3


def shown(session: Session, since: int = 0) -> list[str]:
    """The story as the human has seen it, with an officer's plan but no other line of the rules."""
    lines = session.story(session.setup.human).lines()[since:]
    told = (one for one in lines if one.kind not in ("rule", "lesson") or "'s plan: " in one.text)
    return [": ".join(filter(None, (line.who, line.label, line.text))) for line in told]


def authored(replies: list[Reply]) -> list[Row]:
    return [{"author": one.author, "text": one.answer.text, "why": one.why} for one in replies if one.answer.text]


class Story(ABC):
    COMPARED: ClassVar[tuple[tuple[str, int], ...]]  # The key of each question, and which one.
    UNMEASURED: ClassVar[tuple[str, ...]] = ()  # The oracle answers these.

    def __init__(self, script: Row, out: Path, ai: AiPlayers) -> None:
        self.script, self.ai, self.name = script, ai, script["name"]
        self.cases, save = out / f"{self.name}.cases.jsonl", out / f"{self.name}.save.jsonl"
        self.aside = False
        self.done = {row["id"] for row in report.read(self.cases)}
        self.session = Session.resume(save) if save.exists() else Session.start(self.setup(), save, ai.name)

    @staticmethod
    @abstractmethod
    def rigged() -> Game[Any]:
        """The game, changed so that a short story holds every case."""

    @abstractmethod
    def setup(self) -> Setup: ...

    @abstractmethod
    def scripted(self, session: Session) -> Answer | None:
        """The human's answer, and any choice of another's that the test depends on."""

    @abstractmethod
    def act(self, session: Session, fields: Mapping[str, str]) -> tuple[str, str]:
        """What a line was read as doing, and whom it is for."""

    @abstractmethod
    def play(self) -> None:
        """Each case that is played for real has a twin on a copy of the game, which is then thrown away."""

    def secrets(self) -> list[str]:
        """For the judge."""
        return []

    def keep(self, case: str, **row: Any) -> None:
        self.done.add(name := f"{self.name} {case}")
        with self.cases.open("a", encoding="utf-8") as file:
            file.write(json.dumps({"id": name, "model": self.ai.name, **row}, ensure_ascii=False) + "\n")

    def wants(self, case: str) -> bool:
        return f"{self.name} {case}" not in self.done

    def step(self, session: Session, again: int = 0) -> Reply:
        turn = session.turn()
        if answer := self.scripted(session):
            reply = Reply(answer, "human")
        elif turn.question.key in self.UNMEASURED:
            reply = session.game.oracle.reply(turn)
        else:
            reply = self.ai.reply(replace(turn, retries=turn.retries + again))
        session.submit(reply)
        return reply

    def case(
        self,
        name: str,
        until: str,
        *,
        twin: bool = False,
        first: Answer | None = None,
        paid: Callable[[Session], list[Reply]] = lambda session: [],
    ) -> None:
        """Play on until that question has been answered, and keep what was shown. `paid` goes on, on the copy."""
        session = self.session.copy()  # So that a run that is cut off never leaves half a case in the save.
        before, start = shown(session), len(session.story(session.setup.human).lines())
        replies = [Reply(first, "human")] if first else []
        for reply in replies:
            session.submit(reply)
        while session.question and len(replies) < 12:
            key = session.question.key
            replies.append(self.step(session, again=int((twin or self.aside) and until != "scene")))
            if key == until and not replies[-1].answer.move:
                break
            if until in ("scene", "reply") and session.question and session.question.key == "floor":
                break  # The party has not moved, or nobody has answered.
        told, told_on = authored(replies), authored(paid(session))
        self.keep(
            name,
            before=before,
            shown=shown(session, start),
            told=told + told_on,
            fork=twin or self.aside,
            forked=told_on,
        )
        for reply in () if twin else replies:
            self.session.submit(reply)

    @contextmanager
    def forking(self, twin: bool) -> Iterator[None]:
        """Several cases in a row on one copy of the game."""
        real, self.aside = self.session, twin
        self.session = real.copy() if twin else real
        try:
            yield
        finally:
            self.session, self.aside = real, False

    def typed(self, number: int, text: str, does: str, to: str = "") -> None:
        if self.wants(case := f"line {number}"):
            fork = self.session.copy()
            fork.submit(Reply(Answer(text), "human"))
            fields = self.step(fork).answer.fields
            act, whom = self.act(fork, fields)
            right = act in does.split() and to in ("", whom)
            self.keep(case, text=text, meant=[does, to], read=dict(fields), good=right)

    def compare(self, guided: AiPlayers) -> None:
        """The guided player answers some of the same questions, from the same story."""
        steps = list(enumerate(self.session.history.steps()))
        for key, which in self.COMPARED:
            refs = [
                ref
                for ref, step in steps
                if step.key == key and step.author != "human" and step.answer and step.answer.text
            ]
            if refs[which:] and self.wants(case := f"pair {key}{which}"):
                fork = Session(self.session.header, self.session.history.before(refs[which]), None)
                before, other = shown(fork), guided.reply(fork.turn())
                answers = {"inventing": self.session.history.prose(refs[which]), "guided": other.answer.text}
                self.keep(case, before=before, asked=fork.turn().question.ask, **answers)

    def sum_up(self) -> None:
        if self.wants("whole"):
            steps = (step for step in self.session.history.steps() if step.answer and step.answer.text)
            told = [{"author": one.author, "text": one.answer.text, "why": one.why} for one in steps if one.answer]
            self.keep("whole", shown=shown(self.session), told=told, secrets=self.secrets())
