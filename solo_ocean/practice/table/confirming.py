"""Asking the facilitator what they meant: before a doubtful reading costs them anything, or to correct one later."""

from dataclasses import replace

from solo_ocean.host.events import Form
from solo_ocean.kernel.entries import Head, Note
from solo_ocean.kernel.errors import Illegal
from solo_ocean.log.session import Session
from solo_ocean.practice.coach import progress
from solo_ocean.practice.table import handling, remarks, verdicts
from solo_ocean.practice.table.director import Director
from solo_ocean.practice.table.record import ASTRAY, REREAD, SAY, TELL, WORSE, Intervention, Record
from solo_ocean.practice.table.remarks import MANNER, MEANING, OTHER, PRAISE, YOU, Act

_KINDLY, _SHARPLY = "kindly", "sharply"


def _doubt(director: Director, act: Act) -> str:
    reading = act.reading
    if reading.sharp and MANNER in reading.doubts:
        return MANNER
    if MEANING not in reading.doubts or act.seat is None or act.kind not in (SAY, TELL):
        return ""
    costs = not reading.sharp and not {WORSE, ASTRAY}.isdisjoint(handling.judge(director, act).values())
    return MEANING if costs or not reading.means else ""


def question(director: Director, act: Act) -> Form | None:
    if not (doubt := _doubt(director, act)):
        return None
    if doubt == MANNER:
        return Form("That could sting. How do you mean it? Enter for kindly.", [_KINDLY, _SHARPLY])
    assert act.seat is not None
    ask = f"What are you asking {director.players[act.seat]} to do? Enter if it is none of these."
    return Form(ask, list(remarks.requests(director.material).values()))


def answered(director: Director, act: Act, filled: str) -> Act:
    doubt, reading = _doubt(director, act), act.reading
    reading = replace(reading, doubts=tuple(one for one in reading.doubts if one != doubt))
    if doubt == MANNER:
        settled = replace(reading, sharp=filled == _SHARPLY)
    else:
        meant = {asks: means for means, asks in remarks.requests(director.material).items()}
        settled = replace(reading, means=meant.get(filled, OTHER))
    return replace(act, reading=settled if settled == reading else replace(settled, by=YOU))


def _numbered(record: Record, typed: str) -> Intervention:
    """As the debrief numbers them. With no number, the last."""
    read = record.remarks
    if not read:
        raise Illegal("You have made no remark yet, so there is no reading to correct.")
    if typed and typed not in (numbers := [str(number) for number in range(1, len(read) + 1)]):
        raise Illegal(f"Give a remark's number, from 1 to {numbers[-1]}, as the debrief lists them.")
    return read[int(typed or 0) - 1]


def _corrections(director: Director, act: Act) -> dict[str, Act]:
    reading = replace(act.reading, by=YOU)

    def meaning(means: str) -> Act:
        return replace(act, reading=replace(reading, means=means))

    how = _KINDLY if reading.sharp else _SHARPLY
    options = {f"I meant it {how}": replace(act, reading=replace(reading, sharp=not reading.sharp))}
    options |= {f"I asked them to {asks}": meaning(one) for one, asks in remarks.requests(director.material).items()}
    options |= {"It was praise": meaning(PRAISE), "It asked for nothing": meaning(OTHER)}
    for seat in (*director.players, None) if act.kind == SAY else ():
        name = "everyone" if seat is None else director.players[seat]
        options[f"It was to {name}"] = replace(act, seat=seat, reading=reading)
    return {label: one for label, one in options.items() if one != replace(act, reading=reading)}


def _as_it_stood(session: Session, made: Intervention) -> Director:
    """The table just before that act, with every correction since."""
    earlier = session.copy()
    earlier.record([Head(type="head", branch=session.history.branch, to=verdicts.before(session, made))])
    for note in session.history.notes("intervention"):
        if note.subject == REREAD:
            earlier.record([replace(note, parent=earlier.head)], earlier.position)
    return Director(earlier)


def correction(session: Session, typed: str) -> Form:
    made = _numbered(Record(session), typed)
    director = _as_it_stood(session, made)
    ask = f"“{' '.join(made.note.text.split())}” {verdicts.how_read(director.players, director.material, made)}"
    return Form(f"{ask} What was wrong? Enter if nothing.", list(_corrections(director, remarks.act_of(made.note))))


def correct(session: Session, typed: str, filled: str) -> str:
    """The marks follow the new reading. What the players said and did stands."""
    record = Record(session)
    made = _numbered(record, typed)
    director = _as_it_stood(session, made)
    if not (act := _corrections(director, remarks.act_of(made.note)).get(filled)):
        return "The reading stands."
    about = handling.judge(director, act) | remarks.kept(act) | {"as": handling.taken_as(act)}
    about["of"] = str(record.acts.index(made))  # Not its entry, which changes when the path is rewritten.
    note = Note(type="note", parent=session.head, kind="intervention", text="", subject=REREAD, seat=act.seat)
    session.record([replace(note, about=about)], session.position)
    said = verdicts.how_read(director.players, director.material, _numbered(Record(session), typed))
    scored = Record(session, until_closed=True)
    if scored.scored_at and (score := verdicts.score(session, scored)) is not None:
        progress.record(session.game.key, verdicts.SKILL, score, "self", corrects=scored.scored_at)
        return f"{said} The table now scores {score:.0%}."
    return said
