"""A save as its reader may know it. Every format is made from this, so secrets are kept in one place."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from solo_ocean.export.excerpts import Cut, Excerpts, Told
from solo_ocean.export.style import Style
from solo_ocean.kernel.entries import Node, Step
from solo_ocean.kernel.errors import Illegal, Problem
from solo_ocean.kernel.history import CANON, STRUCK
from solo_ocean.kernel.lines import FACILITATOR, READER, Line
from solo_ocean.kernel.questions import TABLE, Question
from solo_ocean.kernel.view import Figure, View
from solo_ocean.log.replay import Moment, moments
from solo_ocean.log.session import Session


@dataclass(frozen=True, slots=True)
class Stop:
    """One entry of the save, less what the reader may not know."""

    node: Node
    ref: int | None  # The answer's number. A note has none.
    told: tuple[Told, ...]  # In the order in which it happened.
    question: Question | None
    state: Any  # Just after it. None where the rules could not replay the save.
    view: View | None


class VisibleGame:
    """While a question is open the game can go on, so only what the whole table heard is read."""

    def __init__(self, session: Session, style: Style) -> None:
        self.session, self.style, self.game, self.setup = session, style, session.game, session.setup
        self.open = style.secrets or session.question is None
        self.seat = READER if self.open else TABLE
        try:
            replayed = {moment.entry: moment for moment in moments(session)}
        except Illegal:  # The story is still in the save, and `verify` is the command that names the fault.
            replayed = {}
        self.replayed = bool(replayed)
        self.stops = list(self._walk(replayed))
        self._stand_ins = set(self._stood_in())
        self.views = [stop.view for stop in self.stops if stop.view] or [session.view(self.seat)]
        self.cut = self._cut() if style.scenes or style.moments else None
        whole = {at: stop.told for at, stop in enumerate(self.stops)}
        self.shown: Mapping[int, Sequence[Told]] = self.cut.told if self.cut else whole  # By stop.

    def _cut(self) -> Cut:
        excerpts = Excerpts([stop.told for stop in self.stops], [stop.view for stop in self.stops])
        if self.style.scenes:
            return excerpts.scenes(self.style.scenes)
        if not self.replayed:
            raise Problem("The rules can't replay this save, so its moments can't be found. Use --scenes.")
        return excerpts.moments({topic: self.game.topics[topic] for topic in self.style.moments})

    def _walk(self, replayed: dict[int, Moment]) -> Iterator[Stop]:
        history = self.session.history
        refs, canon = {entry: ref for ref, entry in enumerate(history.step_ids)}, history.canon()
        state, view = None, None
        for entry in history.path:
            node, moment = history.nodes[entry], replayed.get(entry)
            placed: list[tuple[int, Told]] = []
            if moment:
                state, view = moment.after.state, self.game.view(moment.after.state, self.seat)
                placed += [(remark.after, remark) for remark in moment.after.remarks]
            placed += [
                (index, line)
                for index, line in enumerate(history.lines_of(entry))
                if line.kind != "lesson"
                and line.text not in ("", STRUCK)
                and (isinstance(node, Step) or line.label != CANON or line.text in canon)
                and (line.kind, line.text) != ("event", self.setup.agreement.premise)  # It heads every format.
            ]
            placed.sort(key=lambda pair: pair[0])
            told = tuple(one for _, one in placed if one.audience != () and self.hears(one.audience))
            yield Stop(node, refs.get(entry), told, moment.question if moment else None, state, view)

    def hears(self, audience: tuple[int, ...] | None) -> bool:
        return audience is None or self.open

    def _stood_in(self) -> Iterator[Line]:
        """Talk at a practice table answers no question, so its author is its note's."""
        authors = {stop.ref: stop.node.author for stop in self.stops}
        for stop in self.stops:
            for line in stop.told:
                if isinstance(line, Line) and line.kind == "prose":
                    yield from [line] * ((authors.get(line.ref) if line.ref else stop.node.author) == "stand_in")

    def stood_in(self, line: Line) -> bool:
        return line in self._stand_ins

    def cast(self) -> list[Figure]:
        """Everyone who has been in the story, as they were last seen."""
        return list({(one.seat, one.name): one for view in self.views for one in view.cast()}.values())

    def names(self, seats: Sequence[int], at: int) -> list[str]:
        """Those seats at that stop. A character who has yet to be named is called what they will be."""
        return [self._name(seat, at) for seat in seats]

    def _name(self, seat: int, at: int) -> str:
        if seat == FACILITATOR:
            return "the facilitator"
        if not self.replayed:
            return self.game.speaker(self.session.position.state, seat)
        named = (stop for stop in self.stops[at:] if stop.view and any(one.seat == seat for one in stop.view.cast()))
        return self.game.speaker(next(named, self.stops[at]).state, seat)
