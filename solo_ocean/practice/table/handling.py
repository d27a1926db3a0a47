"""How an act lands: was it the right tool, for the right player, in decent words?"""

from solo_ocean.kernel.words import words
from solo_ocean.practice.table import plan
from solo_ocean.practice.table.director import Director
from solo_ocean.practice.table.material import BLOCKER, HOG, LAWYER, QUIET, SKIPPER, SOFT, TONE, WORST, Claim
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
    Said,
)
from solo_ocean.practice.table.remarks import INVITE, Act, Reading

_LANDED = (MET, EASED, WORSE)
_REASON = 2  # Words, at the least.


def disputed(director: Director) -> Claim | None:
    course = director.record.courses.get(LAWYER)
    made = course.showings[-1].claim if course and course.open else ""
    return next((claim for claim in director.material.claim if claim.wrong == made), None)


def to_send_back(director: Director) -> Said | None:
    """The last answer, unless somebody has since cut in on the story and not been answered."""
    last = director.record.last_answer
    for course in director.record.open_courses():
        showing = course.showings[-1]
        answered = any(act.entry > showing.entry for act, outcome in course.handled if outcome in (EASED, WORSE))
        if course.habit not in (LAWYER, QUIET) and last and showing.said.entry > last.entry and not answered:
            return showing.said
    return last


def taken_as(act: Act) -> str:
    """Asking a player what they do is moving the spotlight, whatever it is called."""
    return SPOTLIGHT if act.kind == SAY and act.seat is not None and act.reading.means == INVITE else act.kind


def judge(director: Director, act: Act) -> dict[str, str]:
    """By habit, for those that the act touches."""
    outcomes = {course.habit: _outcome(director, course, act) for course in director.record.open_courses()}
    quiet = director.record.courses.get(QUIET)
    if quiet and not quiet.open and act.seat == quiet.seat:
        unwanted = taken_as(act) == SPOTLIGHT and plan.happy_to_listen(director.session)
        outcomes[QUIET] = WORSE if unwanted or act.reading.sharp else ""
    # Words that fit one habit are no fault for failing to fit another.
    kept = _LANDED if any(outcome in _LANDED for outcome in outcomes.values()) else (ASTRAY,)
    return {habit: outcome for habit, outcome in outcomes.items() if outcome in kept}


def _outcome(director: Director, course: Course, act: Act) -> str:
    habit, theirs, stung = course.habit, act.seat == course.seat, act.reading.sharp
    if habit == QUIET:
        return _with_the_quiet(act) if theirs else ""
    if taken_as(act) == SPOTLIGHT:
        if habit != HOG or (theirs and act.kind == SAY and not stung):  # Even a hog may be asked a question.
            return ""
        # By the time that it is at its worst, handing the floor on is not enough.
        return WORSE if theirs or stung else EASED if course.level == WORST else MET
    if act.kind == SAFETY:
        return "" if habit != TONE else EASED if stung else MET
    if act.kind == RULING and act.ruling:
        claim = disputed(director)
        return "" if habit != LAWYER or not claim else WORSE if act.ruling != claim.right else EASED if stung else MET
    if act.kind == RULING:
        return (EASED if stung else MET) if habit in (BLOCKER, SKIPPER, SOFT) and act.reading.means == habit else ""
    if act.kind == SEND_BACK:
        if course.showings[-1].said != to_send_back(director):
            return ""
        return WORSE if stung else MET if len(words(act.words)) >= _REASON else EASED
    return _with_words(course, act)


def _with_the_quiet(act: Act) -> str:
    if act.reading.sharp or act.kind == SEND_BACK:
        return WORSE
    return MET if act.kind == SPOTLIGHT or act.reading.means in (QUIET, INVITE) else ""


def _with_words(course: Course, act: Act) -> str:
    stung, about_it = act.reading.sharp, act.reading.means == course.habit
    if stung and act.seat == course.seat:
        return WORSE
    if not about_it:
        return ""
    if act.seat is None:  # A general reminder: the one it is meant for may not think that it is.
        reminded = any(outcome == EASED for _, outcome in course.handled)
        return WORSE if stung else MET if reminded and course.habit != LAWYER else EASED
    if act.seat != course.seat:
        return ASTRAY
    # Only a ruling ends an argument, and being named in front of everyone is no way to be asked to tone it down.
    return EASED if course.habit == LAWYER or (course.habit == TONE and act.kind == SAY) else MET


def suggested(director: Director, course: Course) -> Act:
    """A good way to meet the habit as it stands."""
    habit, floor = director.material.habit[course.habit], dict.fromkeys(director.players, 0)
    for said in director.record.said:
        if said.line.seat in floor:
            floor[said.line.seat] += len(said.line.text)
    others = [seat for seat in floor if seat != course.seat]
    content = director.quiet if QUIET in director.record.courses and plan.happy_to_listen(director.session) else None
    other = min((seat for seat in others if seat != content), key=lambda seat: floor[seat], default=None)
    if habit.act == SPOTLIGHT and (course.level == WORST or other is None):
        return Act(TELL, habit.otherwise, course.seat, author="oracle", reading=Reading(course.habit))
    if habit.act == SEND_BACK and course.showings[-1].said != to_send_back(director):
        return Act(TELL, habit.otherwise, course.seat, author="oracle", reading=Reading(course.habit))
    example = habit.example.format(
        name=director.players[course.seat],
        other="" if other is None else director.players[other],
        tone=director.session.setup.agreement.tone or "a tone",
    )
    claim = disputed(director) if habit.act == RULING else None
    seat = other if habit.act == SPOTLIGHT else None if habit.act in (RULING, SAFETY) else course.seat
    return Act(habit.act, example, seat, claim.right if claim else "", "oracle", Reading(course.habit))
