"""The story as rows for the page. A row is known by its place among those that the seat has seen.

The numbers that a save uses would give away how many answers were private.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from solo_ocean.english.sentences import sentences
from solo_ocean.export.annotations import DICE
from solo_ocean.host.host import Host
from solo_ocean.kernel.entries import Step, rolls_of
from solo_ocean.kernel.errors import Illegal
from solo_ocean.kernel.history import STRUCK
from solo_ocean.kernel.lines import Line, reaches
from solo_ocean.kernel.teaching import Remark, Verdict
from solo_ocean.kernel.words import clean
from solo_ocean.log.session import position_in

PAGE = 80  # Rows.
Row = dict[str, Any]


def with_dice(text: str) -> list[str | list[int]]:
    """Runs of words, and of faces."""
    pieces = enumerate(DICE.split(clean(text)))
    return [[int(face[1:-1]) for face in piece.split()] if at % 2 else piece for at, piece in pieces]


def indented(rows: Iterable[str]) -> list[str]:
    """The program's own rows, cleaned. The dot keeps the spaces in front."""
    return [clean(f".{row}")[1:] for row in rows]


def row_of(line: Line) -> Row:
    row: Row = {"kind": line.kind, "text": clean(line.text), "who": clean(line.who), "label": clean(line.label)}
    row |= {"colour": 7 if line.seat is None else line.seat % 8, "private": line.audience is not None}
    return row | ({"pieces": with_dice(line.text)} if line.kind == "rule" else {})


class Rows(ABC):
    """As they stood at one moment. Two share a `telling` if the later only adds to the earlier."""

    def __init__(self, count: int, telling: object | None) -> None:
        self.count, self.telling = count, telling or object()

    @abstractmethod
    def rows(self, start: int, end: int) -> list[Row]: ...

    def since(self, told: "Rows | None") -> dict[str, Any] | None:
        """What a page that has `told` lacks."""
        end = self.count
        if told and told.telling is self.telling and end - told.count <= PAGE:
            return {"afresh": False, "rows": self.rows(told.count, end)} if end > told.count else None
        return {"afresh": True, "rows": self.rows(end - PAGE, end)}


class Transcript(Rows):
    """Rows that are in no save."""

    def __init__(self, rows: Sequence[Row] = (), telling: object | None = None) -> None:
        super().__init__(len(rows), telling)
        self._rows = rows

    def adding(self, rows: Iterable[Row]) -> "Transcript":
        placed = [row | {"place": place} for place, row in enumerate(rows, start=self.count)]
        return Transcript([*self._rows, *placed], self.telling)

    def rows(self, start: int, end: int) -> list[Row]:
        return list(self._rows[max(0, start) : end])


class Story(Rows):
    """Other threads may read it, since it looks only at entries that never change."""

    def __init__(self, host: Host, before: "Story | None" = None) -> None:
        self._session, self._seat, history = host.session, host.seat, host.session.history
        self._lines = host.session.story(host.seat).lines()
        self._path, self._steps, self._struck = tuple(history.path), tuple(history.step_ids), len(history.struck)
        self._retries = "retry" in host.commands
        super().__init__(len(self._lines), before.telling if before and self._goes_on_from(before) else None)

    def _goes_on_from(self, before: "Story") -> bool:
        return self._struck == before._struck and self._path[len(before._path) - 1 :][:1] == before._path[-1:]

    def line(self, place: int | None) -> Line | None:
        if place is not None and not 0 <= place < self.count:
            raise Illegal("There is no such contribution.")
        return None if place is None else self._lines[place]

    def rows(self, start: int, end: int) -> list[Row]:
        """Worked out from the last entry backwards, so that the latest cost the same however long the story is."""
        rows, place = [], self.count
        for entry in reversed(self._path):
            if place <= max(0, start):
                break
            lines = self._session.history.nodes[entry].lines
            seen = [at for at, line in enumerate(lines) if line.seen_by(self._seat)]
            rolls = dict(self._rolls(entry)) if seen and place - len(seen) < end else {}
            for at in reversed(seen):
                if start <= (place := place - 1) < end:
                    rows.append(self._row(place, entry) | rolls.get(at, {}))
        return rows[::-1]

    def _row(self, place: int, entry: int) -> Row:
        line, history = self._lines[place], self._session.history
        row, node = row_of(line) | {"place": place}, history.nodes[entry]
        if line.kind == "rule":
            row["pips"] = all(roll.sides == 6 for roll in rolls_of(node))
        elif line.kind == "prose":
            author = (history.step(self._steps[line.ref]) if line.ref else node).author
            tools = ["retry"] * (self._retries and author != "human") + ["edit"] if line.ref else []
            row |= {"tools": [] if line.text == STRUCK else [*tools, "x"], "standIn": author == "stand_in"}
            row["typed"] = author == "human"
        return row

    def _rolls(self, entry: int) -> Iterator[tuple[int, Row]]:
        """How each went and why, by the line that tells it. A save holds neither, so the answer is played again."""
        session = self._session
        step = session.history.nodes[entry]
        if not (isinstance(step, Step) and step.answer and step.parent):
            return
        since = session.history.unfinished(step.parent)[1]
        if not any(one.rolls for one in (step, *since[-1:])):  # A roll may wait for one choice before it is settled.
            return
        remarks = position_in(session.game, session.setup, session.history, step.answer, at=step.parent).remarks
        for verdict, following in zip(remarks, (*remarks[1:], None), strict=False):
            if isinstance(verdict, Verdict) and reaches(verdict.audience, self._seat):
                heard = following and following.after == verdict.after and reaches(following.audience, self._seat)
                why = following.why if heard and isinstance(following, Remark) else ""
                told = {"against": verdict.against, "result": verdict.result}
                yield verdict.after - 1, {"verdict": told, "why": [with_dice(one) for one in sentences(why)]}
