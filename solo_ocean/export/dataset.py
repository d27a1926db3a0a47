"""A save as JSON Lines: one row a contribution, each a chat sample made from what its seat had heard."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from solo_ocean.export import credits
from solo_ocean.export.style import Style
from solo_ocean.export.visible import Stop, VisibleGame
from solo_ocean.kernel.entries import Note, Step
from solo_ocean.kernel.history import Heard
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.questions import TABLE
from solo_ocean.kernel.teaching import Remark
from solo_ocean.kernel.words import clean, tokens
from solo_ocean.log.session import Session
from solo_ocean.players.memory import lasting, row_of
from solo_ocean.players.templates import Templates

WITHHELD = -1  # For a seed. A null would give a file of them another column type.
RECENT_TOKENS, LASTING_TOKENS, LINE_TOKENS = 1_000, 1_000, 300


def _told(line: Line) -> str:
    return row_of(line, LINE_TOKENS).removeprefix("\n")


def _latest(lines: Sequence[Line], budget: int) -> int:
    """Where the last lines that fit begin."""
    start = len(lines)
    while start and (budget := budget - tokens(_told(lines[start - 1])) - 1) >= 0:
        start -= 1
    return start


class _Rows:
    def __init__(self, visible: VisibleGame) -> None:
        self.visible, self.templates = visible, Templates(visible.game.key, ())

    def words(self, name: str, **values: str) -> str:
        """A part whose every blank is empty is left out."""
        if values and not any(values.values()):
            return ""
        return self.templates.find(f"dataset_{name}").body.format_map(values)

    def system(self, who: str) -> str:
        game, agreed = self.visible.game, self.visible.setup.agreement
        parts = [
            self.words("system", title=game.title, summary=next(iter(game.rules.values()), ""), who=who),
            self.words("tone", tone=credits.tone(self.visible)),
            self.words("premise", premise=agreed.premise),
        ]
        return "\n".join(filter(None, parts))

    def shown(self, lines: Sequence[Line]) -> str:
        return "\n".join(
            _told(one) if one.audience is None else self.words("private", line=_told(one)) for one in lines
        )

    def story(self, heard: Sequence[Line]) -> list[str]:
        start = _latest(heard, RECENT_TOKENS)
        kept = lasting(heard, start)
        facts = self.shown(kept[_latest(kept, LASTING_TOKENS) :])
        return [self.words("facts", facts=facts), self.words("story", story=self.shown(heard[start:]))]

    def question(self, stop: Stop, step: Step, said: Line) -> list[str]:
        """The rules may put a secret into what they ask one seat, so a game that can go on gets a plain question."""
        if not (stop.question and step.answer and self.visible.open):
            return [self.words("turn"), self.words("label", label=said.label)]
        given = step.answer.fields
        chosen = [
            self.words("chosen", ask=one.ask, answer=one.options.get(given[one.name], given[one.name]))
            for one in stop.question.fields
            if given.get(one.name) and not one.quiet
        ]
        return [*chosen, stop.question.ask]

    def state(self, state: Any, seat: int) -> dict[str, Any]:
        if state is None:
            return {}
        game, history = self.visible.game, self.visible.session.history
        view = game.view(state, seat)
        known: dict[str, Any] = {
            "situation": view.situation(),
            "cast": [asdict(one) for one in view.cast()],
            "here": next((room.name for room in view.rooms() if room.here), ""),
            "threads": [{"title": one.title, "closed": one.closed} for one in view.threads()],
        }
        if not self.visible.style.story_only:
            known["gauges"] = [asdict(gauge) for gauge in view.gauges()]
            if seat != TABLE:  # A board is drawn for someone who has a seat.
                prose = Heard(history, seat).prose
                known["boards"] = {name: board.show(view, prose) for name, board in game.boards.items()}
        return known

    def row(self, before: Stop, stop: Stop, step: Step, said: Line, heard: Sequence[Line]) -> dict[str, Any]:
        visible = self.visible
        assert step.seat is not None
        state = self.state(before.state, step.seat if visible.open else TABLE)
        asked = "\n".join(filter(None, [state.get("situation"), *self.question(stop, step, said)]))
        user = "\n\n".join(filter(None, [*self.story(heard), asked]))
        chat = {"system": self.system(said.who), "user": user, "assistant": said.text}
        notes = [told.why for told in stop.told if isinstance(told, Remark) and visible.style.annotate]
        return {
            "messages": [{"role": role, "content": clean(content)} for role, content in chat.items()],
            "state": clean(json.dumps(state, ensure_ascii=False)),
            "author": step.author,
            "model": clean(step.model) if step.author == "model" else "",
            "supplied": step.opening if step.author == "model" else 0,
            "game": visible.game.key,
            "seed": visible.setup.seed if visible.open else WITHHELD,
            "ending": visible.session.ending or "",
            "number": stop.ref,
            "seat": step.seat,
            "speaker": clean(said.who),
            "question": step.key if visible.open else "",
            "private": said.audience is not None,
            "notes": clean(" ".join(notes)),
        }

    def __iter__(self) -> Iterator[dict[str, Any]]:
        stops, story_only = self.visible.stops, self.visible.style.story_only
        lines: list[Line] = []
        heard: dict[int, list[Line]] = defaultdict(list)
        counted: dict[int, int] = defaultdict(int)  # How many of the lines each seat has been offered.
        first: dict[int | None, Line] = {}  # Where each answer was first told.
        for shown in self.visible.shown.values():
            for told in shown:
                if isinstance(told, Line) and told.kind == "prose":
                    first.setdefault(told.ref, told)
        # A habit with no words of its own was shown by the answer before it, which is bad play on purpose.
        bent = {
            node.parent
            for stop in stops
            if isinstance(node := stop.node, Note) and node.kind == "habit" and not node.lines
        }
        for ref, entry in enumerate(self.visible.session.history.step_ids):
            if entry in bent:
                first.pop(ref, None)
        for before, stop in zip([stops[0], *stops], stops, strict=False):
            step = stop.node
            if isinstance(step, Step) and step.seat is not None and stop.ref in first:
                heard[step.seat] += [line for line in lines[counted[step.seat] :] if line.seen_by(step.seat)]
                counted[step.seat] = len(lines)
                yield self.row(before, stop, step, first[stop.ref], heard[step.seat])
            lines += [one for one in stop.told if isinstance(one, Line) and not (story_only and one.kind == "rule")]


def render(session: Session, style: Style) -> str:
    visible = VisibleGame(session, style)
    found = list(_Rows(visible))
    if not visible.open and session.game.secret_answers:  # A gap would tell how much was done in secret.
        found = [row | {"number": number} for number, row in enumerate(found, start=1)]
    rows = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in found)
    return rows.replace("\u2028", r"\u2028").replace("\u2029", r"\u2029")  # Some readers end a row at these.
