"""A table as its save tells it: who said what, how each habit has gone, and what the facilitator did.

Nothing else is remembered, so resuming, undoing and branching need no code of their own.
"""

from dataclasses import dataclass, field, replace

from solo_ocean.kernel.entries import Author, Note
from solo_ocean.kernel.history import STRUCK
from solo_ocean.kernel.lines import FACILITATOR, Line
from solo_ocean.kernel.setup import GM, Setup
from solo_ocean.log.revisions import REOPENED
from solo_ocean.log.session import Session
from solo_ocean.practice.table.material import WORST, material

# How an act left a habit. The last changed nothing: it went to the wrong player.
MET, EASED, WORSE, ASTRAY = "met", "eased", "worse", "astray"
SAY, TELL, SPOTLIGHT, SEND_BACK, RULING, SAFETY = "say", "tell", "spotlight", "sendback", "ruling", "safety"
CLOSE, WITHDRAWN, MENDED, REREAD = "close", "withdrawn", "mended", "reread"
_TOOLS = (SAY, TELL, SPOTLIGHT, SEND_BACK, RULING, SAFETY)
OPENING = "The opening"


def listener(setup: Setup) -> int:
    return FACILITATOR if setup.human is None else setup.human


@dataclass(frozen=True, slots=True)
class Said:
    entry: int
    line: Line
    author: Author | None
    key: str  # The question that it answered. Table talk answers none.
    scene: str
    clock: int  # Contributions so far, table talk not counted.


@dataclass(frozen=True, slots=True)
class Showing:
    entry: int
    said: Said
    claim: str  # The wrong ruling, if it is a claim about the rules.


@dataclass(frozen=True, slots=True)
class Intervention:
    entry: int
    note: Note
    clock: int


@dataclass
class Course:
    """One habit, from when it first showed."""

    habit: str
    seat: int
    showings: list[Showing] = field(default_factory=list)
    handled: list[tuple[Intervention, str]] = field(default_factory=list)
    level: int = 0
    open: bool = True
    mended: bool = False
    since: int = 0  # The clock when it last showed or was changed.

    @property
    def meetings(self) -> list[Intervention]:
        return [act for act, outcome in self.handled if outcome == MET]

    @property
    def unmet(self) -> list[Showing]:
        """Its showings before it was first met."""
        return [one for one in self.showings if not self.meetings or one.entry < self.meetings[0].entry]

    def take(self, act: Intervention, outcome: str) -> None:
        self.handled.append((act, outcome))
        if outcome in (MET, EASED, WORSE):
            self.level = {MET: 0, EASED: max(0, self.level - 1), WORSE: min(WORST, self.level + 1)}[outcome]
            self.open = outcome != MET
        if outcome in (MET, EASED):
            self.since = act.clock


class Record:
    def __init__(self, session: Session, seat: int | None = None, until_closed: bool = False) -> None:
        """As the human has heard it, unless another seat is named."""
        self.said: list[Said] = []
        self.courses: dict[str, Course] = {}
        self.acts: list[Intervention] = []
        self.clock, self.closed, self.scene = 0, False, OPENING
        self.scored_at = ""  # When its score went into the practice history.
        notes = session.history.notes("intervention")
        self._rereads = {one.about.get("of"): one for one in notes if one.subject == REREAD}
        # A damaged or later save may name a habit, a player or an act that this table lacks. Those are passed over.
        self._habits, first = material(session.game).habit, int(GM in session.game.roles)
        self._seats = range(first, first + session.setup.seats)
        history, told = session.history, set()
        seat = listener(session.setup) if seat is None else seat
        for entry in history.path:
            node = history.nodes[entry]
            for line in history.lines_of(entry):
                if not line.seen_by(seat):
                    continue
                if line.is_heading:
                    self.scene = line.text
                elif line.kind == "prose" and line.ref is None:
                    self.said.append(Said(entry, line, node.author, "", self.scene, self.clock))
                elif line.kind == "prose" and line.ref and line.ref not in told:  # The rules may quote it again.
                    told.add(line.ref)
                    step = history.step(source := history.step_ids[line.ref])
                    self.clock += 1
                    self.said.append(Said(source, line, step.author, step.key, self.scene, self.clock))
            if isinstance(node, Note):
                self._note(entry, node)
            if until_closed and self.closed:
                break

    def _note(self, entry: int, note: Note) -> None:
        if note.kind == "habit" and note.subject in self._habits and note.seat in self._seats and self.said:
            assert note.seat is not None
            course = self.courses.setdefault(note.subject, Course(note.subject, note.seat))
            course.level, course.open, course.since = min(WORST, course.level + 1), True, self.clock
            said = self.said[-1]  # A note with no words of its own follows the answer that it marks.
            if note.text == STRUCK or said.line.seat != note.seat:
                said = replace(said, entry=entry, key="", line=Line("prose", STRUCK, note.seat))
            course.showings.append(Showing(entry, said, note.about.get("claim", "")))
        elif note.kind == "intervention" and note.subject == CLOSE:
            self.closed, self.scored_at = True, self.scored_at or note.about.get("scored", "")
        elif note.kind == "intervention" and note.subject in _TOOLS:
            if (reread := self._rereads.get(str(len(self.acts)))) and reread.about.get("as") in _TOOLS:
                about = {**reread.about, **{key: one for key, one in note.about.items() if key == REOPENED}}
                note = replace(note, subject=about["as"], seat=reread.seat, about=about)
            self.acts.append(Intervention(entry, note, self.clock))
            for habit, course in self.courses.items():
                if habit in note.about:
                    course.take(self.acts[-1], note.about[habit])
        elif note.kind == "talk" and note.subject == MENDED and note.about.get("habit") in self.courses:
            self.courses[note.about["habit"]].mended = True

    @property
    def remarks(self) -> list[Intervention]:
        """The acts in which the human's own words were read."""
        return [act for act in self.acts if "read_by" in act.note.about and act.note.text != STRUCK]

    @property
    def last_answer(self) -> Said | None:
        return next((said for said in reversed(self.said) if said.key), None)

    def open_courses(self) -> list[Course]:
        """The worst first."""
        return sorted((one for one in self.courses.values() if one.open), key=lambda one: (-one.level, -one.since))


def players(session: Session) -> dict[int, str]:
    """The AI seats that have a character, by what the table calls them."""
    seats = sorted({figure.seat for figure in session.view(session.setup.human).cast()} - {session.setup.human})
    return {seat: session.game.speaker(session.position.state, seat) for seat in seats}


def known_as(session: Session, record: Record, seat: int) -> str:
    """A seat over the whole game, in which it may have spoken as several characters."""
    cast = {figure.name for figure in session.view(session.setup.human).cast() if figure.seat == seat}
    spoken = dict.fromkeys(said.line.who for said in record.said if said.line.seat == seat and said.line.who in cast)
    return "/".join(spoken) or session.game.speaker(session.position.state, seat)


def living(session: Session) -> set[int]:
    cast = session.view(session.setup.human).cast()
    return {figure.seat for figure in cast if figure.alive and figure.seat != session.setup.human}


def names(session: Session) -> dict[str, int]:
    """Whatever a player may be called, case-folded: their seat's name, a character's, or a word of only theirs."""
    cast = session.view(session.setup.human).cast()
    whole = {name.casefold(): seat for seat, name in players(session).items()}
    whole |= {one.name.casefold(): one.seat for one in cast if one.seat != session.setup.human}
    parts: dict[str, set[int]] = {}
    for name, seat in whole.items():
        for part in name.split():
            parts.setdefault(part, set()).add(seat)
    return {
        part: min(seats)
        for part, seats in parts.items()
        if len(seats) == 1 and len(part) > 2 and part not in ("the", "seat")
    } | whole
