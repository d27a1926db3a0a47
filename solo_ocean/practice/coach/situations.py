"""Situations for drills. The oracle plays a game up to a question of the right kind, so they don't run out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from string import Formatter

from solo_ocean.kernel.dice import Luck
from solo_ocean.kernel.errors import Problem
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.setup import Setup
from solo_ocean.kernel.words import capital, words
from solo_ocean.log.session import Session
from solo_ocean.players.turns import Reply, Turn
from solo_ocean.practice.coach.attempt import Attempt
from solo_ocean.practice.coach.marking import mark
from solo_ocean.practice.coach.rubric import Drill, Lesson, Rubric

_GAMES = 12  # To look through before giving up.
_AMONG = 6  # The situation is one of a game's first so many that fit, so that it is quick to reach.
_SHOWN = 5


@dataclass(frozen=True)
class Situation:
    lines: Sequence[Line]  # The story so far, as far as it matters.
    task: str
    told: str  # What the marker is told.
    cast: Sequence[str]
    example: str


def _played(setup: Setup, key: str) -> Iterator[tuple[Session, Turn, Reply]]:
    """Each time that the question comes up, with the oracle's answer, which is not yet given."""
    session = Session.start(setup)
    while session.question:
        turn, head = session.turn(), session.head
        reply = session.game.oracle.reply(turn)
        if turn.question.key == key and not reply.answer.move:
            yield session, turn, reply
        if session.head == head:  # Otherwise the caller has played on.
            session.submit(reply)


def _recent(turn: Turn) -> list[Line]:
    """The scene's heading and opening words, and the last few lines."""
    lines = [line for line in turn.story.lines() if line.kind != "lesson"]
    start = max((at for at, line in enumerate(lines) if line.is_heading), default=0)
    scene = lines[start:]
    return scene[:2] + scene[2:][-_SHOWN:]


def _thread(drill: Drill, turn: Turn) -> list[Line]:
    title = turn.question.about.get(drill.thread, "").casefold()
    refs = next((thread.refs for thread in turn.view.threads() if thread.title.casefold() == title), ())
    heard = {line.ref: line for line in reversed(turn.story.lines())}
    return [heard[ref] for ref in refs if ref in heard]


def _follow_up(session: Session, reply: Reply, template: str) -> str | None:
    """The oracle's next answers to other questions, where a drill asks for all at once. None if they don't come."""
    wanted = {key for _, key, _, _ in Formatter().parse(template) if key}
    answers: dict[str, str] = {}
    while wanted - set(answers):
        session.submit(reply)
        if not session.question:
            return None
        reply = session.game.oracle.reply(session.turn())
        if reply.answer.text:
            answers.setdefault(session.question.key, reply.answer.text)
    return template.format_map(answers)


def _for_drill(drill: Drill, setup: Setup) -> Iterator[Situation]:
    for session, turn, reply in _played(setup, drill.question):
        thread = _thread(drill, turn) if drill.thread else []
        if len(thread) < drill.after:
            continue
        # A placeholder that this moment has no value for is left empty.
        values = defaultdict(str, {**turn.question.about, **reply.answer.fields})
        values |= {f"last_{'_'.join(words(line.label))}": line.text for line in turn.story.lines() if line.label}
        values["name"] = session.game.speaker(session.position.state, turn.question.seat)
        values |= {"ask": turn.question.ask, "heard": turn.heard, "thread": " ".join(line.text for line in thread)}
        lines, cast = thread or _recent(turn), [figure.name for figure in turn.view.cast()]
        if (rest := _follow_up(session, reply, drill.then)) is None:
            return
        example = f"{reply.answer.text} {rest}".strip()
        yield Situation(
            lines, capital(drill.task.format_map(values)), drill.situation.format_map(values), cast, example
        )


def _for_lesson(lesson: Lesson, setup: Setup) -> Iterator[Situation]:
    for _, turn, _ in _played(setup, lesson.question):
        task = f'A new player stops you: "{lesson.asks}" Explain it.'
        yield Situation(_recent(turn), task, "", [figure.name for figure in turn.view.cast()], lesson.example)


def situation(drill: Drill | Lesson, rubric: Rubric, setup: Setup) -> Situation:
    """The same for the same set-up. The example never has a fault that the coach would count against a try."""

    def sound(one: Situation) -> bool:
        if isinstance(drill, Lesson):
            return True
        example = Attempt(one.example, one.told, rubric.words, one.cast)
        return mark(rubric.of(drill.kind), example, None).verdict != "weak"

    for game in range(_GAMES):
        luck = Luck(setup.seed, f"drill {game}")
        table = replace(setup, seed=luck.below(1_000_000, "seed"))
        found = _for_drill(drill, table) if isinstance(drill, Drill) else _for_lesson(drill, table)
        rare = isinstance(drill, Drill) and drill.after
        if fitting := list(islice(filter(sound, found), 1 + luck.below(2 if rare else _AMONG, "which"))):
            return fitting[-1]
    raise Problem(f"That situation did not come up in {_GAMES} games. Try other table options, or another drill.")
