"""The kernel's questions in the API's words, and the API's answers in the kernel's."""

from collections.abc import Iterable, Mapping

from solo_ocean.api.values import Answer, Choice, Line, Question
from solo_ocean.kernel import lines, questions
from solo_ocean.kernel.errors import Illegal
from solo_ocean.kernel.words import clean, listed
from solo_ocean.log.session import Session


def told(story: Iterable[lines.Line]) -> tuple[Line, ...]:
    """Lessons are left out, since they teach the terminal's commands."""
    return tuple(
        Line(kind=line.kind, text=line.text, seat=line.seat, speaker=line.who, label=line.label)
        for line in story
        if line.kind != "lesson"
    )


def asked(session: Session) -> Question:
    turn = session.turn()
    question = turn.question
    return Question(
        seat=question.seat,
        character=session.game.speaker(session.position.state, question.seat),
        text=question.ask,
        prose=question.prose,
        choices=tuple(_choice(field) for field in question.fields if not field.quiet),
        moves=tuple(session.moves()),
        status=tuple(turn.view.tracks()),
        story=told(turn.story.lines()),
    )


def _choice(field: questions.Field) -> Choice:
    return Choice(
        name=field.name,
        text=field.ask,
        kind="one" if field.kind == "choice" else field.kind,
        options=dict(field.options),
        default=field.default,
        when=field.when,
    )


def answered(question: questions.Question, answer: Answer) -> questions.Answer:
    """A choice that is left out gets its default, and one that doesn't apply is dropped."""
    if not isinstance(answer.text, str):
        raise TypeError(f"An answer's text has to be a str, not {type(answer.text).__name__}.")
    if not (isinstance(answer.choices, Mapping) and isinstance(answer.move, str | None)):
        raise Illegal("An answer's choices have to be a mapping, and its move a str.")
    for name, value in answer.choices.items():
        if isinstance(value, bool) or not isinstance(value, str | int):
            raise Illegal(f"The choice {name!r} has to be a str, not {value!r}.")
    given = {str(name): clean(str(value)) for name, value in answer.choices.items()}
    if answer.move:
        return questions.Answer(answer.text, given, answer.move.strip().casefold().removeprefix("/"))
    blanks = {field.name: field for field in question.fields if not field.quiet}
    if strange := sorted(given.keys() - blanks.keys()):
        raise Illegal(f"There is no choice called {strange[0]!r}. This question has {listed(list(blanks)) or 'none'}.")
    fields: dict[str, str] = {}
    for name, field in blanks.items():
        if field.applies(fields):
            if (said := given.get(name, field.default)) is None:
                raise Illegal(f"The choice {name!r} needs an answer: {field.ask}")
            fields[name] = said if field.kind == "name" else _as_offered(said, field)
    return questions.Answer(answer.text, fields)


def _as_offered(value: str, field: questions.Field) -> str:
    keys = {key.casefold(): key for key in field.options}
    picks = questions.ticked(value) if field.kind == "several" else [value]
    return ",".join(keys.get(pick.strip().casefold(), pick) for pick in picks)
