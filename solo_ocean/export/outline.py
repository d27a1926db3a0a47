"""A game laid out for the page: sections, passages that the same people heard, and boxes of mechanics."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import TypeGuard

from solo_ocean.export.annotations import DICE, Note, Teacher
from solo_ocean.export.excerpts import is_heading
from solo_ocean.export.visible import VisibleGame
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.teaching import Remark, Verdict
from solo_ocean.kernel.words import listed

Part = Line | Note | Verdict


@dataclass(frozen=True, slots=True)
class Box:
    """Rule lines in a row, with the verdicts and the short notes on them."""

    parts: tuple[Part, ...]


@dataclass(frozen=True, slots=True)
class Passage:
    heard_by: str  # Empty if everyone did.
    blocks: tuple[Line | Note | Box, ...]


@dataclass(slots=True)
class Section:
    title: str
    chapter: bool
    start: int  # The stop that it begins in.
    passages: list[Passage] = field(default_factory=list)


def short(title: str) -> str:
    """`Scene 3 · Pump gallery` by its number; a heading with none by its name."""
    kind, _, name = title.partition(" · ")
    return kind if any(map(str.isdigit, kind)) else name or kind


def parts(visible: VisibleGame) -> Iterator[tuple[int, str, Part]]:
    """What the style shows, each with its stop and, if it was private, who heard it."""
    style, teacher, quoted = visible.style, Teacher(visible.game, visible.style.moments), set()
    for at, shown in visible.shown.items():
        rolled = any(isinstance(told, Verdict) for told in shown)
        for before, told in zip((None, *shown), shown, strict=False):
            part: Part | None
            if isinstance(told, Remark):
                part = teacher.note(told, rolled, isinstance(before, Verdict)) if style.annotate else None
            elif isinstance(told, Verdict) or told.kind == "rule":
                part = None if style.story_only else told
            else:
                reminder = told.ref in quoted and told.audience is not None and told.keep == "never"
                part = None if reminder else told
                quoted.add(told.ref or -1)
            if part:
                yield at, listed(visible.names(told.audience or (), at)), part


def _mechanics(part: Part) -> bool:
    return not isinstance(part, Line) or part.kind == "rule"


def _in_full(part: Part) -> TypeGuard[Note]:
    return isinstance(part, Note) and bool(part.title)


def _boxes(together: Sequence[Part]) -> Iterator[Note | Box]:
    """Once a roll has begun to be told, a rule in full waits until it is over."""
    rolled = (at for at, part in enumerate(together) if isinstance(part, Line) and DICE.search(part.text))
    start = next(rolled, len(together))
    ordered = [*together[:start], *sorted(together[start:], key=_in_full)]
    for in_full, group in groupby(ordered, _in_full):
        alike = tuple(group)
        yield from filter(_in_full, alike) if in_full else [Box(alike)]


def _blocks(run: Sequence[Part]) -> Iterator[Line | Note | Box]:
    for mechanics, group in groupby(run, _mechanics):
        alike = list(group)
        yield from _boxes(alike) if mechanics else (part for part in alike if isinstance(part, Line))


def _passages(heard: Sequence[tuple[str, Part]]) -> list[Passage]:
    runs: list[tuple[str, list[Part]]] = []
    for heard_by, group in groupby(heard, lambda pair: pair[0]):
        run = [part for _, part in group]
        if heard_by and all(isinstance(part, Line) and part.kind == "rule" for part in run):
            # A word from the rules to one seat is too small to frame as a scene.
            run = [replace(part, label=f"Only to {heard_by}") for part in run if isinstance(part, Line)]
            heard_by = ""
        if runs and runs[-1][0] == heard_by:
            runs[-1][1].extend(run)
        else:
            runs.append((heard_by, run))
    return [Passage(heard_by, tuple(_blocks(run))) for heard_by, run in runs]


def sections(visible: VisibleGame) -> list[Section]:
    """What comes before the first heading is a section with no title."""
    found: list[tuple[Section, list[tuple[str, Part]]]] = []
    for at, heard_by, part in parts(visible):
        if isinstance(part, Line) and is_heading(part):
            found.append((Section(part.text, part.kind == "chapter", at), []))
        else:
            found = found or [(Section("", True, 0), [])]
            found[-1][1].append((heard_by, part))
    for section, heard in found:
        section.passages = _passages(heard)
    return [section for section, _ in found]
