"""Part of a game: a range of its scenes, or the moments at which some rules came up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeGuard

from solo_ocean.english.sentences import gist
from solo_ocean.kernel.errors import Problem
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.teaching import STAKES, Remark, Verdict
from solo_ocean.kernel.view import View
from solo_ocean.kernel.words import listed

Told = Line | Remark | Verdict
MOST_MOMENTS = 2  # Of each rule. A common one comes up in every scene.
_BESIDE = 3  # Contributions that are kept after a rule has come up, and searched for a roll before it.
_QUOTED_TOKENS = 45
_SCENE = re.compile(r"Scene (\d+)")


class NotInGame(Problem):
    """The game has nothing of what was asked for."""


@dataclass(frozen=True, slots=True)
class Cut:
    told: dict[int, list[Told]]  # By stop.
    scenes: list[int]  # The scene of each heading that is shown.
    about: str
    left_out: list[str]


def is_heading(part: object) -> bool:
    return isinstance(part, Line) and part.is_heading


def _is_prose(told: Told) -> TypeGuard[Line]:
    return isinstance(told, Line) and told.kind == "prose"


def _numbered(story: Sequence[Told]) -> Iterator[int]:
    """The scene that each is in. The opening is 0, and where a sequel numbers its scenes afresh the count goes on."""
    scene = before = 0
    for told in story:
        if isinstance(told, Line) and told.is_heading and (found := _SCENE.match(told.text)):
            before = scene if before + int(found[1]) <= scene else before
            scene = before + int(found[1])
        yield scene


def _named(scenes: Sequence[int], between: str = "and") -> str:
    return f"scene{'s' * (len(scenes) > 1)} {listed([str(scene) for scene in scenes], between)}"


class Excerpts:
    def __init__(self, stops: Sequence[Sequence[Told]], views: Sequence[View | None]) -> None:
        self._views = views
        self._story = [told for stop in stops for told in stop]
        self._stop = [at for at, stop in enumerate(stops) for _ in stop]
        self._scene = list(_numbered(self._story))

    def scenes(self, wanted: range) -> Cut:
        inside = [index for index, scene in enumerate(self._scene) if scene in wanted]
        if not inside:
            raise NotInGame(f"This game has no scene {wanted[0]}. Its last is {max(self._scene, default=0)}.")
        ends = list(dict.fromkeys((self._scene[inside[0]], self._scene[inside[-1]])))
        return self._cut([range(inside[0], inside[-1] + 1)], _named(ends, "to"), [])

    def moments(self, titles: dict[str, str]) -> Cut:
        """`titles` are those of the rules that are wanted, by topic."""
        kept: set[int] = set()
        came, left_out = [], []
        for topic, title in titles.items():
            hits = [at for at, told in enumerate(self._story) if isinstance(told, Remark) and told.topic == topic]
            own: set[int] = set()
            for _ in range(MOST_MOMENTS):
                own.update(next((self._around(hit) for hit in hits if hit not in own), ()))
            kept |= own
            came += [title.lower()] * bool(hits)
            if rest := sorted({self._scene[hit] for hit in hits if hit not in own}):
                left_out.append(f"{title} came up again in {_named(rest)}.")
            elif not hits:
                left_out.append(f"{title} never came up.")
        if not kept:
            raise NotInGame(f"There is no moment of {listed(list(titles), 'or')} in this game.")
        starts, ends = sorted(kept - {at + 1 for at in kept}), sorted({at + 1 for at in kept} - kept)
        return self._cut(list(map(range, starts, ends)), listed(came), left_out)

    def _heading_over(self, index: int) -> int:
        """-1 before the first."""
        return next((at for at in range(index, -1, -1) if is_heading(self._story[at])), -1)

    def _around(self, hit: int) -> range:
        """From what led to it, to what came of it, under one heading."""
        story, stop = self._story, self._stop
        top = max(0, self._heading_over(hit))
        bottom = next((at for at in range(hit + 1, len(story)) if is_heading(story[at])), len(story))
        said = [at for at in range(top, bottom) if _is_prose(story[at])]
        before, after = [top, *(at for at in said if at < hit)], [at for at in said if at > hit]
        start = reach = stop.index(stop[hit])
        if before[-1] >= start:  # It came up in someone's words, which follow from what was said before them.
            start, reach = before[-2:][0], before[-_BESIDE - 1 :][0]
        if any(isinstance(story[at], Verdict) for at in range(reach, bottom) if stop[at] <= stop[hit]):
            start = min(start, self._attempt(top, hit))
        end = min([*after[_BESIDE:], self._next_roll(hit, bottom)])
        return range(max(top, stop.index(stop[start])), end)

    def _attempt(self, top: int, hit: int) -> int:
        """A roll means little without its stakes, what was tried, and any obstacle that it was tried against."""
        story = self._story
        staked = [at for at in range(top, hit + 1) if isinstance(one := story[at], Remark) and one.topic == STAKES]
        said = [(at, one) for at in range(top, max(staked, default=top)) if _is_prose(one := story[at])][-3:]
        if len(said) == 3 and not said[0][1].label:
            del said[0]
        return said[0][0] if said else hit

    def _next_roll(self, hit: int, bottom: int) -> int:
        """Where the answer that makes it begins. Its outcome would be cut off."""
        rolls = (at for at in range(hit, bottom) if isinstance(self._story[at], Verdict))
        return next((self._stop.index(self._stop[at]) for at in rolls if self._stop[at] > self._stop[hit]), bottom)

    def _setting(self, top: int, start: int) -> str:
        """How things stood, with the words that opened the scene, or else the last before it."""
        public = [(at, one) for at, one in enumerate(self._story[:start]) if _is_prose(one) and one.audience is None]
        opening = [one for at, one in public if at > top]
        quoted = opening[:1] or [one for _, one in public[-1:]]
        lead = "{} began the scene" if opening else "Just before, {} said"
        said = [f"{lead.format(one.who)}: “{gist(one.text, _QUOTED_TOKENS)}”" for one in quoted]
        view = self._views[self._stop[start - 1]]
        return " ".join(filter(None, [*said, view.situation() if view else ""]))

    def _cut(self, spans: Sequence[range], about: str, left_out: list[str]) -> Cut:
        cut, headed = Cut({}, [], about, left_out), -1
        for span in spans:
            top = self._heading_over(span.start)
            body = [at for at in span if at != top]
            lead: list[Told] = []
            if top != headed:
                lead.append(self._story[headed := top])
                cut.scenes.append(self._scene[top])
            if span.start and (setting := self._setting(top, span.start)):
                lead.append(Line("event", setting, label="So far"))
            cut.told.setdefault(self._stop[span.start], []).extend(lead)
            for at in body:
                cut.told.setdefault(self._stop[at], []).append(self._story[at])
                if is_heading(self._story[at]):
                    cut.scenes.append(self._scene[headed := at])
        return cut
