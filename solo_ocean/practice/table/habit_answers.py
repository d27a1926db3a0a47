"""A player's own turn, as their habit would have it. The rules still check the answer."""

from collections.abc import Callable
from dataclasses import replace

from solo_ocean.english.sentences import sentences
from solo_ocean.kernel.entries import Note
from solo_ocean.kernel.questions import Answer, Facts
from solo_ocean.kernel.words import capital
from solo_ocean.log.session import Session
from solo_ocean.players.turns import Advice, Brief, Reply, Spark, Turn
from solo_ocean.practice.table import plan
from solo_ocean.practice.table.director import Director
from solo_ocean.practice.table.material import HOG, QUIET, SKIPPER, SOFT, TONE
from solo_ocean.practice.table.record import SPOTLIGHT, WORSE
from solo_ocean.practice.table.voices import deal, luck, scripted

_SHOWS_IN = {"talk": (QUIET, HOG, TONE), "stakes": (SOFT,), "attempt": (SKIPPER,)}
_GAP = 3  # A habit comes out on nearly every turn that is the player's own.
_SPOTLIGHT_LASTS = 8


def answer(session: Session, turn: Turn, consult: Callable[[Turn], Reply], invents: bool) -> tuple[Reply, str]:
    """An AI player's reply, and the habit that it shows, if any."""
    director, question = Director(session), turn.question
    if question.seat not in director.players or question.audience is not None:
        return consult(turn), ""
    if choice := _volunteering(director, turn):
        return Reply(Answer(fields={question.fields[0].name: choice}), "oracle"), ""
    part = director.material.part(question.key)
    for habit in _SHOWS_IN.get(part, ()) if question.prose else ():
        due = director.due(habit, 0 if habit == QUIET else _GAP)
        if due and question.seat in director.holders(habit) and (bent := _bent(director, turn, habit, invents)):
            assert bent.oracle
            # A model can't be made to say next to nothing.
            return bent.oracle.reply(bent) if habit == QUIET else consult(bent), habit
    if part in ("scene", "attempt", "result") and _keeping_quiet(director, question.seat):
        return _curt(consult(turn) if invents else session.game.oracle.reply(turn), turn), ""
    return consult(turn), ""


def _curt(reply: Reply, turn: Turn) -> Reply:
    """Its first sentence, without the details that were picked out of the rest."""
    told = sentences(reply.answer.text)
    first, rest = "".join(told[:1]), " ".join(told[1:])
    unsaid = {name for name, one in reply.answer.fields.items() if one and one in rest and one not in first}
    unsaid &= {field.name for field in turn.question.fields if field.quiet}
    fields = {name: one for name, one in reply.answer.fields.items() if name not in unsaid}
    return replace(reply, answer=replace(reply.answer, text=first, fields=fields))


def mark(session: Session, habit: str, seat: int) -> None:
    """Note that the answer just given showed a habit."""
    note = Note(type="note", parent=session.head, kind="habit", text="", subject=habit, author="oracle", seat=seat)
    session.record([note], session.position)


def _keeping_quiet(director: Director, seat: int) -> bool:
    course = director.record.courses.get(QUIET)
    return course is not None and course.seat == seat and (course.open or plan.happy_to_listen(director.session))


def _bent(director: Director, turn: Turn, habit: str, invents: bool) -> Turn | None:
    question, material = turn.question, director.material
    if habit not in (HOG, TONE, *material.own) or (habit == QUIET and question.seat not in director.living):
        return None
    wanted = material.fields.get(habit, {})
    fixed = {name: value for name, value in wanted.items() if "{" not in value}
    if any(one.options and fixed[one.name] not in one.options for one in question.fields if one.name in fixed):
        return None
    advice = director.session.game.oracle.advise(replace(turn, given=fixed))
    deck = material.own[habit][director.row(habit)] if habit in material.own else director.deck(habit)
    blanks = {**question.about, **advice.fields, **director.blanks(question.seat, in_character=True)}
    if advice.move or not (line := deal(director.session, director.record, deck, blanks)):
        return None
    blanks["line"] = line
    text = capital(material.frames.get(habit, "{line}").format_map(blanks))
    fields = advice.fields | {name: value.format_map(blanks) for name, value in wanted.items()}
    prompt = "habit_soft_stakes" if habit == SOFT else f"habit_{habit}"
    settled = {name: value for name, value in fields.items() if "{line}" not in wanted.get(name, "")}
    brief = Brief(prompt, blanks | director.showing(habit), settled, whole=True) if invents else None
    oracle = scripted(Advice(fields), Spark(text, {"idea": text, "name": blanks["name"]}, prompt), brief)
    # The guards would stop the very thing that the facilitator is there to stop.
    return replace(turn, oracle=oracle, question=replace(question, facts=Facts()) if habit == SKIPPER else question)


def _volunteering(director: Director, turn: Turn) -> str:
    """Whether this player steps up, where the spotlight or a habit decides it."""
    question, record = turn.question, director.record
    words = director.material.volunteer.get(question.key)
    if not words or question.prose or len(question.fields) != 1:
        return ""
    if not {words.yes, words.no} <= set(question.fields[0].options):
        return ""
    eager = _in_the_spotlight(director)
    for habit in (HOG, SKIPPER):
        course = record.courses.get(habit)
        # In only some scenes, so that they neither take every risk nor hold the game up.
        if eager is None and course and course.open and luck(director.session, record.scene).chance(50, habit):
            eager = course.seat
    if eager in director.living:
        return words.yes if question.seat == eager else words.no
    return words.no if _keeping_quiet(director, question.seat) and len(director.living) > 2 else ""


def _in_the_spotlight(director: Director) -> int | None:
    act = next((act for act in reversed(director.record.acts) if act.note.subject == SPOTLIGHT), None)
    if not act or act.note.seat is None or director.record.clock - act.clock > _SPOTLIGHT_LASTS:
        return None
    since = [said for said in director.record.said if said.entry > act.entry]
    done = any(director.material.part(said.key) == "stakes" for said in since)
    declined = act.note.about.get(QUIET) == WORSE or _keeping_quiet(director, act.note.seat)
    return None if done or declined else act.note.seat
