"""A facilitator's act: recording it, reopening the last answer, and what the players say to it."""

from dataclasses import replace

from solo_ocean.kernel.entries import Note
from solo_ocean.kernel.errors import Illegal
from solo_ocean.kernel.lines import Line
from solo_ocean.log import revisions
from solo_ocean.log.session import Session
from solo_ocean.practice.table import plan, remarks
from solo_ocean.practice.table.director import Director
from solo_ocean.practice.table.handling import judge, taken_as, to_send_back
from solo_ocean.practice.table.material import LAWYER, QUIET
from solo_ocean.practice.table.record import (
    ASTRAY,
    CLOSE,
    EASED,
    MET,
    RULING,
    SAFETY,
    SEND_BACK,
    SPOTLIGHT,
    TELL,
    WITHDRAWN,
    WORSE,
    Said,
    listener,
)
from solo_ocean.practice.table.remarks import INVITE, OTHER, PRAISE, Act
from solo_ocean.practice.table.voices import OUT_OF_CHARACTER, Cue, luck

MAX_WORDS = 2_000  # Characters.


def refuse_too_long(act: Act) -> None:
    if len(act.words) > MAX_WORDS:
        raise Illegal(f"That is {len(act.words):,} characters; a facilitator gets {MAX_WORDS:,} at a time.")


def perform(session: Session, act: Act) -> tuple[Line, bool, list[Cue]]:
    """Returns the facilitator's line, whether the last answer is to be given again, and the players' responses."""
    director = Director(session)
    back = to_send_back(director)
    if act.kind == SEND_BACK:
        if not back or back.line.seat not in director.players:
            raise Illegal("The last answer is not a player's, so there is nothing to send back.")
        act = replace(act, seat=back.line.seat)
    outcomes, last = judge(director, act), director.record.last_answer
    put_right = [director.record.courses[habit] for habit in outcomes if outcomes[habit] == MET and habit != QUIET]
    sent_back = act.kind == SEND_BACK and back == last
    reopens = sent_back or any(course.showings[-1].said == last for course in put_right)
    if last and reopens and revisions.rolled_since(session, last.entry):
        if sent_back:
            raise Illegal(
                "The dice have been rolled since then, and a roll always stands. A word with /tell still works."
            )
        reopens = False
    about = outcomes | remarks.kept(act)
    act = replace(act, kind=taken_as(act))
    line = _line(director, act)
    note = Note(
        type="note",
        parent=session.head,
        kind="intervention",
        text=act.words,
        subject=act.kind,
        author=act.author,
        seat=act.seat,
        about=about,
        lines=(line,),
    )
    cues = _responses(director, act, outcomes)
    if last and reopens:
        revisions.reopen(session, last.entry, _withdrawn(session, last), note)
    else:
        session.record([note], session.position)
    return line, reopens, cues


def close(session: Session, scored_at: str) -> None:
    note = Note(type="note", parent=session.head, kind="intervention", text="", subject=CLOSE, author="oracle")
    session.record([replace(note, about={"scored": scored_at} if scored_at else {})], session.position)


def ever_closed(session: Session) -> bool:
    """On any branch. Whoever has seen the debrief knows the habits."""
    nodes = session.history.nodes.values()
    return any(isinstance(node, Note) and (node.kind, node.subject) == ("intervention", CLOSE) for node in nodes)


def _audience(director: Director, act: Act) -> tuple[int, ...] | None:
    if act.kind == SEND_BACK and (back := to_send_back(director)):
        return back.line.audience  # What was said in private is sent back in private.
    return (listener(director.session.setup), act.seat) if act.kind == TELL and act.seat is not None else None


def _line(director: Director, act: Act) -> Line:
    session, name = director.session, "" if act.seat is None else director.players[act.seat]
    label, wordless = {
        TELL: (f"Quietly, to {name}", ""),
        SPOTLIGHT: (f"Spotlight on {name}", f"Over to you, {name}."),
        SEND_BACK: (f"Back to {name}", "Try that again."),
        RULING: ("Ruling", ""),
        SAFETY: ("Safety check", "Let's pause. Is everyone all right with this?"),
    }.get(act.kind, ("To the table", ""))
    seat = session.setup.human
    who = "Facilitator" if seat is None else session.game.speaker(session.position.state, seat)
    stop = "." * bool(act.ruling and act.words[-1:].isalnum())
    text = f"{act.words}{stop} {act.ruling}".strip() or wordless
    # Talk of dice would lead a model to talk of dice.
    return Line("prose", text, seat, who, label, None, "never" if act.kind == RULING else "", _audience(director, act))


def _withdrawn(session: Session, said: Said) -> Note:
    """The words stay in the transcript, or what was said about them would make no sense."""
    step = session.history.step(said.entry)
    label = f"{said.line.label}, taken back" if said.line.label else "Taken back"
    return Note(
        type="note",
        parent=0,
        kind="talk",
        text="",
        subject=WITHDRAWN,
        author=step.author or "oracle",
        model=step.model,
        opening=step.opening,
        seat=step.seat,
        lines=(replace(said.line, ref=None, label=label, keep="never"),),
    )


def _responses(director: Director, act: Act, outcomes: dict[str, str]) -> list[Cue]:
    decks: dict[int, str] = {}
    for habit, outcome in outcomes.items():
        seat = act.seat if outcome == ASTRAY and act.seat is not None else director.record.courses[habit].seat
        decks.setdefault(seat, _deck(director, act, habit, outcome))
    if not decks and (act.kind != SPOTLIGHT or act.reading.sharp) and director.players:
        talkers = [seat for seat in director.players if seat != director.quiet] or list(director.players)
        anyone = luck(director.session, len(director.record.said)).pick(talkers, "who answers")
        decks[anyone if act.seat is None else act.seat] = _plain_deck(act)
    cues = []
    for seat, deck in decks.items():
        # Where nothing hangs on the answer, a model answers the facilitator's own words freely.
        prompt = "table_answer" if deck in ("asked", "heard") and seat in director.living else ""
        cue = director.aside(deck, seat, "table_reply", words=act.words)
        cue = replace(cue, prompt=prompt, audience=_audience(director, act))
        if not act.words or act.kind == RULING:  # It might make up a rule.
            cue = replace(cue, prompt="", form="")
        cues += [replace(cue, label="Quietly" if act.kind == TELL else OUT_OF_CHARACTER)] if cue.text else []
    deck = decks.get(-1 if act.seat is None else act.seat, "")
    # One who says that they had an idea goes on to tell it.
    steps_up = deck == "quiet_met" or (act.kind == SPOTLIGHT and deck not in ("quiet_content", "pressed", "worse"))
    if steps_up and act.seat is not None:
        text, form = director.line(director.material.says["spotlit"], act.seat), "table_spotlight"
        ideas = {"words": act.words * (act.kind != TELL)}
        cue = Cue(act.seat, text, form, "", ideas=ideas, key=director.material.spotlight)
        cues.append(replace(cue, form=form * (act.seat in director.living)))
    return cues


def _deck(director: Director, act: Act, habit: str, outcome: str) -> str:
    if outcome == MET:
        return "quiet_content" if habit == QUIET and plan.happy_to_listen(director.session) else f"{habit}_met"
    if outcome == WORSE and habit == QUIET:
        return "pressed"
    if outcome == WORSE and not act.reading.sharp:
        return "misruled" if habit == LAWYER else "indulged"
    if outcome == EASED and habit == LAWYER and not act.ruling:
        return "unconvinced"
    if outcome == EASED and act.seat is None and act.kind not in (RULING, SAFETY):
        return "overheard"
    return "puzzled" if outcome == ASTRAY else outcome


def _plain_deck(act: Act) -> str:
    if act.reading.sharp:
        return "worse"
    if act.kind in (SAFETY, SEND_BACK):
        return "safe" if act.kind == SAFETY else "redo"
    if act.seat is not None and act.reading.means not in (QUIET, INVITE, PRAISE, OTHER):
        return "puzzled"
    if act.seat is not None and act.reading.means == PRAISE:
        return "thanked"
    return "asked" if "?" in act.words else "heard"
