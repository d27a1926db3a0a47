"""One game with AI in every seat, from its seed to its exports."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from solo_ocean.batch import seeds
from solo_ocean.export.excerpts import NotInGame
from solo_ocean.export.formats import Style, find_format
from solo_ocean.host.events import Event
from solo_ocean.host.host import Host
from solo_ocean.host.seating import AiPlayers
from solo_ocean.kernel.errors import Problem
from solo_ocean.kernel.lines import READER
from solo_ocean.kernel.setup import Setup
from solo_ocean.log import saves
from solo_ocean.log.session import Session
from solo_ocean.log.verify import authors, blaming


@dataclass(frozen=True)
class Order:
    """What is asked for. Game k is `setup` with k added to its seed."""

    setup: Setup
    count: int
    model: str
    out: Path
    formats: tuple[str, ...]
    style: Style
    edition: int | None = None  # Of the rules. None is the latest.
    own_premises: bool = False  # A model may make one up for each game.

    @property
    def seeds(self) -> range:
        return range(self.setup.seed, self.setup.seed + self.count)

    def save(self, seed: int) -> Path:
        """Named for the seed that was asked for, even if a sub-seed is played."""
        return self.out / f"{self.setup.game}-{seed}.jsonl"

    def folder(self, format_name: str) -> Path:
        """Each style has its own, so that no export ever has to replace another."""
        return self.out / (format_name + self.style.suffix)

    def check(self, seed: int, header: saves.Header) -> None:
        """Refuse a save that this order would not have made."""
        asked = replace(self.setup, seed=seed)
        found = replace(header.setup, seed=seed)
        if self.own_premises and found.agreement.premise_by:
            found = replace(found, agreement=replace(found.agreement, premise="", premise_by=""))
        ours = found == asked and header.setup.seed in seeds.candidates(asked)
        if not ours or header.model != self.model:
            raise Problem(f"{self.save(seed)} holds a game made with other settings. Choose another --out or --seed.")


@dataclass(frozen=True)
class Outcome:
    """All that a batch keeps of a game, and that only until it is counted."""

    seed: int
    ending: str | None = None
    problem: str = ""
    contributions: int = 0
    stand_ins: int = 0
    words: int = 0
    missed: tuple[str, ...] = ()  # Topics that were to be shown and never came up.
    no_excerpt: str = ""  # Why it has none.
    earlier: bool = False  # It was over before this run.
    wordless: bool = False  # It has yet to get a contribution that is not a stand-in.


class BatchListener:
    """Follows a batch, and shows nothing. It is called from several threads."""

    def notice(self, text: str) -> None:
        """Something worth a line of its own."""

    def opened(self, seed: int, session: Session) -> None:
        """A game is about to be played, or played on."""

    def hear(self, seed: int, event: Event) -> None:
        """What that game's host tells a reader."""

    def closed(self, outcome: Outcome) -> None:
        """A game has ended, failed or been left for later."""


def generate(
    order: Order, seed: int, ai: AiPlayers, listener: BatchListener, going: Callable[[], bool] = lambda: True
) -> Outcome:
    """Play the game, or what is missing of it, for as long as `going`. One game's failure is only its outcome."""
    outcome = Outcome(seed, wordless=not order.save(seed).exists())
    try:
        with blaming(order.save(seed)), _open(order, seed, ai) as session:
            earlier = not session.question
            if not earlier:
                listener.opened(seed, session)
            host = Host(session, ai)
            host.listen(READER, partial(listener.hear, seed))
            try:
                while session.question and going():
                    host.step()
            finally:
                outcome = _measured(seed, session)
            if session.question:
                return outcome
            try:
                _export(order, seed, session, afresh=not earlier)
            except NotInGame as why:
                outcome = replace(outcome, no_excerpt=str(why))
            return replace(outcome, ending=session.ending, missed=_missed(session), earlier=earlier)
    except BrokenPipeError:
        raise
    except Exception as error:
        return replace(outcome, problem=str(error) if isinstance(error, Problem | OSError) else repr(error))


def _open(order: Order, seed: int, ai: AiPlayers) -> Session:
    path = order.save(seed)
    if not path.exists():
        setup = seeds.showing(replace(order.setup, seed=seed), order.edition)
        if order.own_premises:
            setup = ai.with_premise(setup, order.edition)
        return Session.start(setup, path, order.model, order.edition)
    found = Session.peek(path)
    order.check(seed, found.header)
    return Session.resume(path) if found.question else found


def _measured(seed: int, session: Session) -> Outcome:
    counts = authors(session.history)
    words = sum(len(step.answer.text.split()) for step in session.history.steps() if step.answer)
    told = sum(counts.values())
    stand_ins = counts["stand_in"]
    return Outcome(seed, contributions=told, stand_ins=stand_ins, words=words, wordless=told == stand_ins)


def _missed(session: Session) -> tuple[str, ...]:
    """A model's choices can take a game off the course of its trial run."""
    marks = session.history.unfinished()[0].counts.asked
    return tuple(topic for topic in session.setup.agreement.show if f"shown {topic}" not in marks)


def _export(order: Order, seed: int, session: Session, afresh: bool) -> None:
    """An earlier run's export stays, since someone may have edited it."""
    for export in map(find_format, order.formats):
        path = order.folder(export.name) / order.save(seed).with_suffix(export.suffix).name
        if afresh or not path.exists():
            saves.write_whole(path, export.render(session, order.style).encode())
