"""One game in play: it asks players, checks their answers against the rules, and appends to the save."""

import signal
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import replace
from pathlib import Path
from types import TracebackType
from typing import Any

from solo_ocean.games import find
from solo_ocean.games.declaration import Game
from solo_ocean.kernel import dice
from solo_ocean.kernel.entries import Author, Entry, Head, Note, Step
from solo_ocean.kernel.errors import Illegal
from solo_ocean.kernel.history import Heard, History, Summary
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.questions import TABLE, Answer, Question
from solo_ocean.kernel.setup import Setup
from solo_ocean.kernel.table import Position, Snapshot, beginning, run
from solo_ocean.kernel.view import View
from solo_ocean.kernel.words import clean, counted
from solo_ocean.log import saves
from solo_ocean.players.turns import Reply, Turn

_MAX_NUMBER = 1_000_000  # In a state. Rules count up to these, and views draw them.


def position_in(game: Game[Any], setup: Setup, history: History, *more: Answer, at: int | None = None) -> Position[Any]:
    """Where play stands after that entry, usually the head, and then some more answers."""
    snapshot, since = history.unfinished(at)
    return run(game, setup, snapshot, [step.answer for step in since if step.answer] + list(more))


def positions(game: Game[Any], setup: Setup, snapshot: Snapshot, steps: Iterable[Step]) -> Iterator[Position[Any]]:
    """Where play stands at the snapshot, and then after each step."""
    answers: list[Answer] = []
    yield run(game, setup, _plausible(game, snapshot), answers)
    for step in steps:
        assert step.answer
        answers.append(step.answer)
        position = run(game, setup, snapshot, answers)
        if ended := step.snapshot or position.snapshot:
            snapshot, answers = ended if ended == position.snapshot else _plausible(game, ended), []
        yield position


def _plausible(game: Game[Any], snapshot: Snapshot) -> Snapshot:
    """A number that no game reaches could take all of the memory, where other nonsense only raises."""
    parts = [game.codec.dump_python(game.codec.validate_python(snapshot.state), mode="json")]
    for part in parts:
        if isinstance(part, dict | list):
            parts += part.values() if isinstance(part, dict) else part
        elif isinstance(part, int) and abs(part) > _MAX_NUMBER:
            raise ValueError(f"it holds a number over {_MAX_NUMBER:,}")
    return snapshot


def first_step(game: Game[Any], setup: Setup) -> Step:
    start = beginning(game, setup)
    at = run(game, setup, start, [])
    return Step(type="step", parent=None, rolls=at.rolls, lines=at.lines, snapshot=at.snapshot or start)


class Session:
    def __init__(self, header: saves.Header, history: History, save: saves.SaveFile | None) -> None:
        self.header, self.setup, self.history, self.save = header, header.setup, history, save
        self.game = find(header.setup.game).edition(header.rules_version)
        self.notices: list[str] = []  # What opening had to mend.
        self.position = self._catch_up()

    @classmethod
    def start(
        cls, setup: Setup, path: Path | None = None, model: str = "oracle", edition: int | None = None
    ) -> "Session":
        """A new game. With no path it lives in memory."""
        game = find(setup.game).edition(edition)
        header = saves.Header(
            format="solo-ocean",
            version=saves.FORMAT_VERSION,
            rules_version=game.rules_version,
            model=model,
            setup=setup,
        )
        entries = [first_step(game, setup)]
        return cls(header, History(entries), saves.SaveFile.create(path, header, entries) if path else None)

    @classmethod
    def peek(cls, path: Path) -> "Session":
        """A save to read. Nothing done with it reaches the file."""
        return cls.opened(path, saves.read(path))

    @classmethod
    def resume(cls, path: Path) -> "Session":
        try:
            save = saves.SaveFile.open(path)
        except OSError:  # A finished game has no need to be written to.
            if (session := cls.peek(path)).question:
                raise
            return session
        try:
            contents = save.read()
            written = contents.history.next_id
            session = cls.opened(path, contents)  # Only a save that opens is touched.
            if aside := save.mend(contents):
                session.notices.append(f"The last line was cut short by a crash. It has been set aside in {aside}.")
            if session.history.next_id > written:
                save.append([session._head()])
        except BaseException:
            save.close()
            raise
        session.save = save
        return session

    @classmethod
    def opened(cls, path: Path, contents: saves.Contents) -> "Session":
        try:
            session = cls(contents.header, contents.history, None)
            session.view(session.setup.human).cast()
            if not (session.question or session.ending):
                raise ValueError("the game has stopped with no ending")
        except Exception as error:  # The rules trust their state, so nonsense in it may raise anything.
            history = contents.history
            line = next(number for number in reversed(history.step_ids) if history.step(number).snapshot)
            raise saves.Damaged(path, line, f"its snapshot makes no sense ({saves.reason(error)})") from None
        return session

    def _catch_up(self) -> Position[Any]:
        """Replay the unfinished beat, keeping as many of its answers as the rules still take."""
        snapshot, since = self.history.unfinished()
        replay = positions(self.game, self.setup, snapshot, since)
        position, dropped = next(replay), len(since)
        with suppress(Illegal):
            for step in since:
                asked = position.question
                # Prose would fit any prose question, so it has to be the very question that it answered.
                if not asked or (asked.seat, asked.key) != (step.seat, step.key):
                    break
                position, dropped = next(replay), dropped - 1
        if dropped:
            lost = counted(dropped, "answer")
            self.notices.append(f"The rules no longer take the last {lost}, so play goes on from just before.")
            self._append([replace(self._head(), to=self.history.step_ids[-1 - dropped])])
        return position

    def copy(self) -> "Session":
        """A game to try things in. Nothing done with it reaches this one or its save."""
        twin = copy(self)
        twin.history, twin.save = self.history.copy(), None
        return twin

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        if self.save:
            self.save.close()

    @property
    def question(self) -> Question | None:
        return self.position.question

    @property
    def ending(self) -> str | None:
        return self.game.ending(self.position.state)

    @property
    def head(self) -> int:
        return self.history.path[-1]

    def whereabouts(self) -> str:
        """Enough to tell one save from another."""
        title = self.game.title + " practice table" * bool(self.setup.practice)
        if self.ending:
            return f"{title}, ended: {self.ending}"
        headings = [line.text for line in self.story(None).lines() if line.is_heading]
        return ", ".join([title, *headings[-1:]])

    def moves(self) -> list[str]:
        """Those that the seat that is asked may make now."""
        legal = []
        for move in dict.fromkeys((*self.question.exits, *self.game.moves)) if self.question else ():
            with suppress(Illegal):
                position_in(self.game, self.setup, self.history, Answer(move=move))
                legal.append(move)
        return legal

    def view(self, seat: int | None) -> View:
        return self.game.view(self.position.state, TABLE if seat is None else seat)

    def story(self, seat: int | None) -> Heard:
        return Heard(self.history, seat)

    def turn(self, ref: int | None = None) -> Turn:
        """What the seat that is asked gets to see: now, or as it was just before answer number `ref`."""
        history = self.history
        position = self.position
        if ref is not None:
            history = history.before(ref)
            position = position_in(self.game, self.setup, history)
        if not (question := position.question):
            raise Illegal("The story has ended." if ref is None else "The rules no longer ask that question.")
        return Turn(
            question,
            self.game.view(position.state, question.seat),
            Heard(history, question.seat),
            question.luck(dice.salt(self.setup.seed), self.game.strides),
            self.setup.agreement,
            self.setup.human,
            retries=self.history.tellings.get(history.step_ids[-1], 0) if question.prose else 0,
            struck=tuple(self.history.struck),
            keep_summary=self._keep_summary if ref is None else lambda summary, author: None,
            oracle=self.game.oracle,
            inventive=self.game.oracle.brief is not None,
        )

    def submit(self, reply: Reply) -> list[Line]:
        """Put an answer to the rules and to disk, and return the new lines. `Illegal` leaves all as it was."""
        question, given = self.question, reply.answer
        if question is None:
            raise Illegal("The story has ended.")
        answer = Answer(clean(given.text), {name: clean(value) for name, value in given.fields.items()}, given.move)
        position = position_in(self.game, self.setup, self.history, answer)
        step = Step(
            type="step",
            parent=self.head,
            seat=question.seat,
            key=question.key,
            answer=answer,
            author=reply.author,
            model=reply.model,
            opening=reply.opening,
            why=reply.why,
            rolls=position.rolls,
            lines=position.lines,
            snapshot=position.snapshot,
        )
        self.record([step], position)
        return list(self.history.lines_of(self.head))

    def record(self, entries: Sequence[Entry], position: Position[Any] | None = None) -> None:
        """Append one entry, or a head and what follows it: all or none."""
        first, *rest = entries
        if rest:
            assert isinstance(first, Head)
            first = replace(first, followed_by=len(rest))
        with uninterrupted():
            self._append([first, *rest])
            self.position = position or self._catch_up()

    def _append(self, entries: Sequence[Entry]) -> None:
        if self.save:
            self.save.append(entries)
        for entry in entries:
            self.history.add(entry)

    def _head(self) -> Head:
        return Head(type="head", branch=self.history.branch, to=self.head)

    def _keep_summary(self, summary: Summary, author: Author) -> None:
        note = Note(
            type="note", parent=self.head, kind="summary", text=summary.text, covers=summary.covers, author=author
        )
        self.record([note], self.position)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back, so that it can't fall between the disk and the game in memory."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, frame: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        raise KeyboardInterrupt
