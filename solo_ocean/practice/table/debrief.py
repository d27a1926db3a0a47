"""A debrief, ready to show: the terminal and the page both print this."""

from collections import Counter
from dataclasses import dataclass

from solo_ocean.kernel.history import MAIN, STRUCK
from solo_ocean.kernel.words import counted, listed
from solo_ocean.log.session import Session
from solo_ocean.practice.table import opinions, verdicts
from solo_ocean.practice.table.counts import Counts, count
from solo_ocean.practice.table.opinions import Point, best_two
from solo_ocean.practice.table.verdicts import HabitRow, RemarkRow

COUNTED = "Counted from the record"
OPINION = "Opinion"
READ = "How your remarks were read"
_QUOTED = 220  # Characters.


@dataclass(frozen=True)
class Debrief:
    title: str
    facts: str
    counts: Counts
    pace: list[str]
    stakes: str
    threads: list[tuple[str, str, bool]]  # Its title, how it stands, and whether it is closed.
    habits: list[HabitRow] | None  # None unless it is a practice table.
    unshown: str
    remarks: list[RemarkRow]
    strengths: list[Point]
    to_try: list[Point]
    save: str  # As the command line takes it.

    def replay(self, moment: int) -> str:
        return f"solo-ocean review {self.save} --replay {moment}"

    @property
    def correct(self) -> str:
        return f"solo-ocean review {self.save} --correct NUMBER"

    @property
    def caveat(self) -> str:
        how = "It rests on the readings above." if self.remarks else "It goes by lists of words, and can misread yours."
        return f"Rules of thumb, applied by the program and not by a model. {how}"

    @staticmethod
    def quote(point: Point) -> str:
        text = " ".join(point.said.line.text.split())
        return text if len(text) <= _QUOTED else text[:_QUOTED].rsplit(" ", 1)[0] + "…"


def debrief(session: Session, save: str) -> Debrief:
    counts, practice = count(session), session.setup.practice
    record = counts.record
    strengths, to_try = list(opinions.strengths(session, counts)), list(opinions.to_try(session, counts))
    if practice:
        strengths += verdicts.strengths(session, record)
        to_try += verdicts.to_try(session, record)
    facts = [f"ending: {session.ending}" if session.ending else "closed" if record.closed else "unfinished"]
    facts += [f"practice table, {practice.difficulty}" + ", short" * practice.short] if practice else []
    facts += [f"branch {session.history.branch}"] * (session.history.branch != MAIN)
    still_playing = practice and not (record.closed or session.ending)
    return Debrief(
        session.game.title,
        " · ".join(facts),
        counts,
        _pace(counts),
        _stakes(counts),
        _threads(counts),
        verdicts.rows(session, record) if practice else None,
        "Any habit that has yet to show stays secret." if still_playing else "" if record.courses else "None showed.",
        verdicts.remark_rows(session, record),
        best_two(point for point in strengths if point.said.line.text != STRUCK),
        best_two(point for point in to_try if point.said.line.text != STRUCK),
        save,
    )


def _pace(counts: Counts) -> list[str]:
    if not counts.record.clock:
        return ["Nothing has been played yet."]
    longest, rolls = max(counts.scenes, key=lambda scene: scene.turns), sum(scene.rolls for scene in counts.scenes)
    whole = f"{counted(counts.record.clock, 'contribution')} in {counted(len(counts.scenes), 'scene')}"
    return [
        f"{whole}, with {counted(rolls, 'roll')}.",
        f"The median scene took {counts.usual_scene:g}, and the longest {longest.turns} ({longest.title}).",
        f"The longest stretch without you was {counted(counts.longest_wait(), 'contribution')}.",
    ]


def _stakes(counts: Counts) -> str:
    if not counts.stakes:
        return "None were set."
    fates = Counter(
        "paid" if one.paid else "in the scene being played" if one.open else "averted" if one.rolled else "dropped"
        for one in counts.stakes
    )
    yours = sum(one.said.author == "human" for one in counts.stakes)
    told = [f"{fates.pop('paid', 0)} paid", *(f"{count} {fate}" for fate, count in sorted(fates.items()))]
    return f"{len(counts.stakes)} set{f', {yours} of them by you' * bool(yours)}: {listed(told)}."


def _threads(counts: Counts) -> list[tuple[str, str, bool]]:
    rows = []
    for strand in counts.strands:
        where = f" in {strand.last.scene}" if strand.last else ""
        state = (
            f"closed{where}"
            if strand.thread.closed
            else f"hanging, last moved{where}"
            if where
            else "hanging, never moved"
        )
        rows.append((strand.thread.title, state, strand.thread.closed))
    return rows
