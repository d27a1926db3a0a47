"""A save's current branch played through again, for what the rules know and the save doesn't hold."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from solo_ocean.kernel.questions import Question
from solo_ocean.kernel.table import Position, beginning, run
from solo_ocean.log.session import Session, positions


@dataclass(frozen=True, slots=True)
class Moment:
    entry: int
    question: Question | None  # The one that it answered. The game's first step answers nothing.
    after: Position[Any]


def moments(session: Session) -> Iterator[Moment]:
    game, setup, history = session.game, session.setup, session.history
    first, *steps = history.steps()
    assert first.snapshot
    later = islice(positions(game, setup, first.snapshot, steps), 1, None)
    question = None
    for ref, after in enumerate(chain([run(game, setup, beginning(game, setup), [])], later)):
        yield Moment(history.step_ids[ref], question, after)
        question = after.question
