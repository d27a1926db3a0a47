"""A game as a program holds it: start or open it, get the next question, answer, export."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import fields
from os import PathLike, fspath
from types import UnionType
from typing import Self

from pydantic import TypeAdapter, ValidationError

from solo_ocean.api.asking import answered, asked, told
from solo_ocean.api.seats import Model, Player, Seats
from solo_ocean.api.values import Answer, Line, Question, Result
from solo_ocean.config.paths import expanded
from solo_ocean.games import all_options, find
from solo_ocean.host.events import Compose, Event, Form, Quit, Text, Told
from solo_ocean.host.options import GameOptions
from solo_ocean.kernel.errors import Illegal, Problem, Usage
from solo_ocean.kernel.words import clean
from solo_ocean.log import saves
from solo_ocean.log.session import Session
from solo_ocean.log.verify import blaming

FilePath = str | PathLike[str]


class Game:
    """Made by `start_game` or `open_game`. Close it, or use it in a `with` block, to free its save and its model."""

    def __init__(self, session: Session, seats: Seats) -> None:
        self._session, self._seats, self._closed = session, seats, False
        self._host = seats.host(session)
        self._heard: deque[Event] = deque(maxlen=100)
        self._host.listen(
            self._host.seat, lambda event: self._heard.append(event) if isinstance(event, Told | Text) else None
        )

    @property
    def ending(self) -> str | None:
        """How the story ended, such as `won`, or None while it goes on."""
        return self._session.ending

    @property
    def story(self) -> tuple[Line, ...]:
        """What your seat has heard. With no seat, what the whole table has."""
        return told(self._session.story(self._session.setup.human).lines())

    def next_question(self) -> Question | None:
        """Let the other seats play until yours is asked. None means that the game is over.

        Raises `Problem` if a model or the disk fails. All before that is kept, and calling again goes on from there.
        """
        while self._session.question:
            self._check_playable()
            with self._blaming():
                if self._host.step():
                    return asked(self._session)
        return None

    def answer(self, answer: Answer | str | None) -> None:
        """Answer the question that `next_question` gave. A str is prose, and None has the table answer for you.

        Raises `Illegal`, and changes nothing, if the rules refuse it.
        """
        self._check_playable()
        session, question = self._session, self._session.question
        if not question:
            raise Illegal("The story has ended.")
        if question.seat != session.setup.human:
            raise Illegal("It is another seat's turn. Call next_question() first.")
        with self._blaming():
            if answer is None:
                self._host.command(question.seat, "auto", "")
            else:
                self._host.answer(
                    question.seat, answered(question, answer if isinstance(answer, Answer) else Answer(answer))
                )

    def command(self, name: str, text: str = "") -> Result:
        """Use a slash command, such as `undo`, `retry`, `canon` or `hint`. Raises `Illegal` if it is refused."""
        self._check_playable()
        _require(str, name=name, text=text)
        name = name.strip().casefold().removeprefix("/")
        if text and name in self._session.game.moves.keys() - self._session.game.boards.keys():
            raise Illegal(f"Make the move {name!r} with no text, and then answer the question that follows.")
        self._heard.clear()
        with self._blaming():
            returned = self._host.command(self._host.seat, name, clean(text))
        if any(isinstance(event, Form) and event.options for event in returned):
            raise Illegal("That may mean either contribution. Write `mine` in lower case for your own.")
        if any(isinstance(event, Form | Compose | Quit) for event in returned):
            raise Illegal(f"/{name} needs a keyboard{' or the new text' * (name == 'edit')}.")
        events = [*self._heard, *returned]
        lines = told(line for event in events if isinstance(event, Told) for line in event.lines)
        return Result(text="\n".join(row for event in events for row in event.rows), lines=lines)

    def export(
        self, format: str = "markdown", *, annotate: bool = False, story_only: bool = False, secrets: bool = False
    ) -> str:
        """The game so far, as `solo-ocean export` writes it."""
        from solo_ocean.export.formats import Style, find_format

        _require(str, format=format)
        with self._blaming():
            return find_format(format).render(self._session, Style(annotate, story_only, secrets))

    def close(self) -> None:
        """It can still be read and exported afterwards."""
        if not self._closed:
            self._closed = True
            with self._session:
                for ai in {self._host.ai, *self._seats.models.values()}:
                    ai.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _blaming(self) -> AbstractContextManager[None]:
        return blaming(self._session.save.path) if self._session.save else nullcontext()

    def _check_playable(self) -> None:
        if self._closed:
            raise Problem("This game is closed. Open its save again to go on.")
        if self._session.setup.practice:
            raise Problem("A practice table is played with `solo-ocean resume`. Here it can be read and exported.")


def start_game(
    game: str = "ocean",
    *,
    save: FilePath | None = None,
    human: bool = True,
    model: Model = "oracle",
    players: Mapping[int, Player] | None = None,
    base_url: str | None = None,
    context: int | None = None,
    **options: int | str | Sequence[str] | FilePath | None,
) -> Game:
    """Start a game, with any of `solo-ocean play`'s table options. With no `save` it lives in memory.

    Raises `Problem` for a wrong option, or if the save exists.
    """
    _require(str | None, game=game)
    _require(str | PathLike | None, save=save, cast=options.get("cast"))
    _require(int | None, human=human)
    rules = find(game)
    setup = _table(options).setup(rules, human)
    seats = Seats(rules, setup, model, players or {}, base_url=base_url, context=context)
    path = None if save is None else expanded(save)
    return Game(Session.start(setup, path, seats.rest.name), seats)


def open_game(
    save: FilePath,
    *,
    model: Model = "oracle",
    players: Mapping[int, Player] | None = None,
    base_url: str | None = None,
    context: int | None = None,
) -> Game:
    """Open a file, or a name from `solo-ocean saves`. Raises `Problem` if it is missing, damaged or in use."""
    _require(str | PathLike, save=save)
    session = Session.resume(saves.locate(fspath(save)))
    try:
        seats = Seats(session.game, session.setup, model, players or {}, base_url=base_url, context=context)
    except BaseException:
        with session:
            raise
    return Game(session, seats)


def _require(kind: type | UnionType, **given: object) -> None:
    for name, value in given.items():
        if not isinstance(value, kind):
            raise Usage(f"`{name}` can't be {value!r}.")


def _table(options: Mapping[str, object]) -> GameOptions:
    known = {one.name for one in fields(GameOptions)} - {"own", "show", "companions"}
    known |= {name.replace("-", "_") for name in all_options()}
    if strange := sorted(options.keys() - known):
        raise TypeError(f"start_game() got an unexpected keyword argument {strange[0]!r}")
    said = {name: value for name, value in options.items() if value is not None}
    said |= {name: [said[name]] for name in ("lines", "veils") if isinstance(said.get(name), str)}
    # A program, unlike a command line, may pass anything, and a save must hold only what can be read back.
    for name, value in said.items():
        wrong = isinstance(value, bool) and name in ("seats", "seed")
        if name in ("lines", "veils"):
            said[name] = parts = list(value) if isinstance(value, Iterable) else [value]
            wrong = not all(isinstance(part, str) for part in parts)
        if wrong:
            raise Usage(f"`{name}` can't be {value!r}.")
    try:
        return TypeAdapter(GameOptions).validate_python(vars(GameOptions.given(said)))
    except ValidationError as error:
        raise Usage(f"The option {saves.reason(error).removeprefix('own.')}.") from None
