"""A practice table's habits in the debrief: how each went, what to make of it, and the table's score."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from statistics import fmean

from solo_ocean.export.outline import short
from solo_ocean.kernel.words import counted, listed
from solo_ocean.log.revisions import REOPENED
from solo_ocean.log.session import Session
from solo_ocean.practice.table import manner, plan, remarks
from solo_ocean.practice.table.material import HOG, LAWYER, QUIET, Material, material
from solo_ocean.practice.table.opinions import Point
from solo_ocean.practice.table.record import (
    ASTRAY,
    EASED,
    MET,
    RULING,
    SAFETY,
    SAY,
    SEND_BACK,
    SPOTLIGHT,
    TELL,
    WORSE,
    Course,
    Intervention,
    Record,
    Said,
    Showing,
    known_as,
    players,
)
from solo_ocean.practice.table.remarks import PRAISE

SKILL = "table"
TOOLS = {
    SAY: "speaking up",
    TELL: "a quiet word",
    SPOTLIGHT: "moving the spotlight",
    SEND_BACK: "sending it back",
    RULING: "a ruling",
    SAFETY: "a safety check",
}
_FELL_SHORT = {
    EASED: "eased it",
    WORSE: "made it worse",
    ASTRAY: "went to the wrong player",
}
_EFFECTS = {
    MET: "met {}'s habit",
    EASED: "eased {}'s habit",
    WORSE: "made {}'s habit worse",
    ASTRAY: "should have gone to {}",
}
_FUSS = 6  # Acts that touched no habit, before that is worth a word.


@dataclass(frozen=True)
class HabitRow:
    who: str
    does: str
    showed: str
    met: str
    state: str  # `met`, `open`, or `fine` for a quiet player who was happy.
    moment: int


@dataclass(frozen=True)
class RemarkRow:
    words: str
    read: str


def _sting(act: Intervention) -> str:
    """What was sharp, as the subject of a sentence."""
    said = remarks.act_of(act.note)
    if not said.reading.sharp:
        return ""
    return "The way you put this" if said.reading.by else f"“{manner.harsh(said.words)}”"


def how_read(called: Mapping[int, str], made: Material, act: Intervention) -> str:
    said = remarks.act_of(act.note)
    reading, whom = said.reading, "everyone" if said.seat is None else called.get(said.seat, "a player")
    asks = remarks.requests(made).get(reading.means)
    what = f"praise for {whom}" if reading.means == PRAISE else f"a remark to {whom}"
    how = "sharply" if reading.sharp else "kindly"
    return f"Read by {reading.by} as {f'asking {whom} to {asks}' if asks else what}, {how}."


def remark_rows(session: Session, record: Record) -> list[RemarkRow]:
    rows, made = [], material(session.game)
    for act in record.remarks:
        effects = [
            f" It {_EFFECTS[outcome].format(known_as(session, record, course.seat))}."
            for course in record.courses.values()
            for one, outcome in course.handled
            if one is act and outcome in _EFFECTS
        ]
        ruled = f" You picked the ruling “{ruling}”" if (ruling := act.note.about.get("ruling")) else ""
        read = how_read(players(session), made, act) + ruled + "".join(dict.fromkeys(effects))
        rows.append(RemarkRow(" ".join(act.note.text.split()), read))
    return rows


def _left_in_peace(session: Session, course: Course) -> bool:
    return course.habit == QUIET and plan.happy_to_listen(session) and not course.handled


def before(session: Session, act: Intervention) -> int:
    left = act.note.about.get(REOPENED, "")
    return int(left) if left.isdecimal() and int(left) in session.history.nodes else act.note.parent


def _just_after(session: Session, record: Record, showing: Showing) -> int:
    """Where the words still stand. An answer that was taken back is on the path that its reopening left."""
    later = [act for act in record.acts if act.entry > showing.entry and REOPENED in act.note.about]
    return (
        before(session, later[0])
        if later and showing.said.entry != showing.entry and not showing.said.key
        else showing.entry
    )


def _words_of(record: Record, act: Intervention, course: Course) -> Said:
    return next((said for said in record.said if said.entry == act.entry), course.showings[0].said)


def rows(session: Session, record: Record) -> list[HabitRow]:
    """Only habits that have shown, so that those still to come stay secret."""
    habits, found = material(session.game).habit, []
    for course in record.courses.values():
        first, where = course.showings[0], list(dict.fromkeys(short(one.said.scene) for one in course.showings))
        places = listed(where) if len(where) <= 4 else f"{where[0]} to {where[-1]}"
        showed = f"Showed {counted(len(course.showings), 'time')}: {places}."
        if course.meetings:
            act = course.meetings[0]
            wait = max(0, act.clock - first.said.clock)
            met = f"Met {'after ' + counted(wait, 'contribution') if wait else 'at once'}, by {TOOLS[act.note.subject]}"
            met += "." if act.note.author == "human" else " (/auto)."
            if len(course.showings) > len(course.unmet):
                met += " It came back, and was " + ("not met again." if course.open else "met again.")
        else:
            met = f"Not met in the {counted(record.clock - first.said.clock, 'contribution')} since it began."
        tries = [f"{TOOLS[act.note.subject]} {_FELL_SHORT[how]}" for act, how in course.handled if how in _FELL_SHORT]
        met += f" Along the way, {listed(list(dict.fromkeys(tries)))}." * bool(tries)
        if course.habit == QUIET and (record.closed or course.meetings):
            met += " They were happy to listen." if plan.happy_to_listen(session) else " They wanted a way in."
        state = "fine" if record.closed and _left_in_peace(session, course) else "open" if course.open else "met"
        moment = _just_after(session, record, first)
        found.append(
            HabitRow(known_as(session, record, course.seat), habits[course.habit].does, showed, met, state, moment)
        )
    return found


def score(session: Session, record: Record) -> float | None:
    """From 0 to 1. None if no habit was the human's to meet."""
    marks = []
    for course in record.courses.values():
        if _left_in_peace(session, course) or any(act.note.author != "human" for act in course.meetings[:1]):
            continue
        outcomes = [outcome for act, outcome in course.handled if act.note.author == "human"]
        mark = {1: 1.0, 2: 0.75}.get(len(course.unmet), 0.5) if MET in outcomes else 0.25 * (EASED in outcomes)
        marks.append(max(0.0, mark - 0.25 * outcomes.count(WORSE) - 0.25 * (MET in outcomes and course.open)))
    shown_how = any(act.note.author != "human" for act in record.acts)
    took_part = any(act.note.author == "human" for act in record.acts)
    return fmean(marks) if marks and (took_part or not shown_how) else None


def strengths(session: Session, record: Record) -> Iterator[Point]:
    habits = material(session.game).habit
    for course in record.courses.values():
        name, habit = known_as(session, record, course.seat), habits[course.habit]
        for act, outcome in course.handled:
            if act.note.author != "human" or outcome not in (MET, EASED) or _sting(act):
                continue
            times = sum(one.entry < act.entry for one in course.showings)
            when = "the first time it showed" if times == 1 else f"after it had shown {times} times"
            title = f"You {'met' if outcome == MET else 'eased'} {name}'s habit"
            why = f"{name} {habit.does}, and you answered by {TOOLS[act.note.subject]}, {when}."
            why = why.replace("by a ", "with a ") + f" {habit.why}" * (act.note.subject == habit.act and outcome == MET)
            weight = (20 if outcome == MET else 10) - min(times, 5) + (act.note.subject == habit.act) / 2
            yield Point(weight, title, why, _words_of(record, act, course), before(session, act))


def to_try(session: Session, record: Record) -> Iterator[Point]:
    habits = material(session.game).habit
    for course in record.courses.values():
        name, habit, first = known_as(session, record, course.seat), habits[course.habit], course.showings[0]
        for act, outcome in course.handled:
            if outcome in (WORSE, ASTRAY) and (told := _misstep(session, record, course, act, outcome)):
                weight = 25 if outcome == WORSE else 12
                yield Point(weight, told[0], told[1], _words_of(record, act, course), before(session, act))
        by_you = any(act.note.author == "human" for act in course.meetings[:1])
        if _left_in_peace(session, course) or (by_you and len(course.unmet) == 1):
            continue
        how = f"Try /{habit.act}. {habit.why}"
        if by_you:
            title, why = f"Step in sooner with {name}", f"It showed {len(course.unmet)} times before you met it."
        elif course.meetings:
            title, why = f"Meet {name}'s habit yourself", "/auto met it for you."
        else:
            eased = any(outcome == EASED for _, outcome in course.handled)
            fate = ". You eased it, but it did not end" if eased else " and was never met"
            title, why = f"Meet {name}'s habit", f"It showed {counted(len(course.unmet), 'time')}{fate}."
        weight = (8 if course.meetings else 15) + min(len(course.unmet), 6)
        moment = _just_after(session, record, first)
        yield Point(weight, title, f"{name} {habit.does}. {why} {how}", first.said, moment)
    yield from _idle_acts(session, record)


def _misstep(
    session: Session, record: Record, course: Course, act: Intervention, outcome: str
) -> tuple[str, str] | None:
    name, habit = known_as(session, record, course.seat), material(session.game).habit[course.habit]
    if outcome == ASTRAY:
        return "Take it to the right player", f"This went to somebody else, but it is {name} who {habit.does}."
    if (stung := _sting(act)) and (course.habit != QUIET or manner.harsh(act.note.text)):
        return "Say it more kindly", f"{stung} made {name} dig in. Name what you'd like to see, and not what they are."
    if course.habit == QUIET:
        return "Let a quiet player stay quiet", f"{name} was put on the spot, and drew back. {habit.why}"
    if course.habit == LAWYER:
        claims = {
            claim.right
            for claim in material(session.game).claim
            if act.note.about.get("ruling") in (claim.wrong, claim.other)
        }
        return "Check before you rule", f"That ruling was wrong. {' '.join(sorted(claims))} /rules has the book."
    if course.habit == HOG:
        return "Point the spotlight elsewhere", f"{name} already had most of it. {habit.why}"
    return None


def _idle_acts(session: Session, record: Record) -> Iterator[Point]:
    """A safety check is never counted as one too many."""
    touched = {act.entry for course in record.courses.values() for act, _ in course.handled}
    idle = [act for act in record.acts if act.entry not in touched and act.note.author == "human"]
    words = {said.entry: said for said in record.said}
    for act in idle:
        if (stung := _sting(act)) and act.entry in words:
            why = f"{stung} stings, and nothing that you were answering called for it."
            yield Point(24, "Say it more kindly", why, words[act.entry], before(session, act))
    idle = [act for act in idle if act.note.subject != SAFETY and act.entry in words]
    if len(idle) >= max(_FUSS, record.clock // 4):
        act, why = (
            idle[len(idle) // 2],
            f"{len(idle)} of your {len(record.acts)} acts touched no habit. Let this one go by.",
        )
        yield Point(11, "Let them play", why, words[act.entry], before(session, act))
