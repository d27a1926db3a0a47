"""What of the story goes into a prompt.

Facts that must last come first, then a summary of older story, then the recent story word for word. Between two
compactions this only grows at its end, and it is the same for every seat, so a server reads each line once.

Where llama.cpp can shift, there is no summary and the facts stay where they were told. A compaction then only takes
rows out, and costs no reading.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from solo_ocean.english.sentences import gist
from solo_ocean.kernel.history import CANON, STRUCK, Summary
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.words import tokens
from solo_ocean.llm.watcher import Watcher
from solo_ocean.players.turns import Story

SUMMARY_TOKENS = 160
LINE_TOKENS = 260  # A longer narration is summarised to this.
PRIVATE_TOKENS = 200
_FACTS_SHARE = 0.65
_IDEAS_SHARE, _IDEA_LETTERS = 0.1, 200
_KEPT_AFTER_COMPACTION = 0.1
_LANDMARKS = 8


@dataclass(frozen=True)
class Memory:
    facts: list[str]
    summary: str
    recent: list[str]
    fullness: float  # Of the budget. Above 1, lines had to be left out, and it is time to compact.
    cut: int  # How many lines the next summary should cover.


@dataclass(frozen=True)
class Public:
    """A seat's story, less what only that seat has heard."""

    story: Story

    def lines(self) -> list[Line]:
        return [line for line in self.story.lines() if line.audience is None]

    def prose(self, ref: int) -> str:
        return self.story.prose(ref)

    def summary(self) -> Summary:
        return self.story.summary()


@dataclass(frozen=True)
class Compacted(Public):
    """The story as it will be, once that summary is kept."""

    coming: Summary

    def summary(self) -> Summary:
        return self.coming


class Unfinished(Watcher):
    """A summary that was broken off because the human acted, to be taken up in their next pause."""

    def __init__(self) -> None:
        self._text = ""
        self._made_from: Sequence[Line] = ()

    def draft(self, text: str) -> None:
        self._text = max(self._text, text, key=len)

    def take_up(self, story: Story) -> str:
        """Its whole words, unless the story that they sum up has been changed since."""
        lines = story.lines()
        if lines[: len(self._made_from)] != self._made_from:
            self.forget()
        self._made_from = lines
        return self._text.rpartition(" ")[0] if len(self._text.split()) > 4 else ""

    def forget(self) -> None:
        self._text = ""


def told(line: Line, numbers: bool = False) -> bool:
    """Whether a prompt holds it. Without `numbers`, that leaves out the rules' lines of dice, and table talk."""
    if line.kind == "rule" and not numbers and any(map(str.isdigit, line.text)):
        return False
    talk = numbers and line.kind == "prose" and line.ref is None
    return line.kind != "lesson" and (talk or line.keep != "never") and line.text != STRUCK


@lru_cache(maxsize=2048)  # Every prompt needs every fact again, and a long one is slow to shorten.
def row_of(line: Line, limit: int) -> str:
    text = " ".join(line.text.split())
    text = text if line.label == CANON else gist(text, limit)
    if line.is_heading:
        return f"\n[{text}]"
    speaker = f"{line.who} ({line.label})" if line.who and line.label else line.who or line.label
    return f"{speaker}: {text}" if speaker else text


def _size(rows: Sequence[str]) -> int:
    return sum(tokens(row) + 1 for row in rows)


def _fitted(facts: list[Line], budget: int) -> list[str]:
    """Every fact, with the longest ones shortened as far as it takes."""
    limit = LINE_TOKENS
    while _size(rows := [row_of(line, limit) for line in facts]) > budget and limit > 12:
        limit = limit * 4 // 5
    return rows


def lasting(lines: Sequence[Line], before: int) -> list[Line]:
    """The facts among the first so many lines that still have to be remembered."""
    chapter = max((index for index, line in enumerate(lines) if line.kind == "chapter"), default=0)
    return [
        line
        for index, line in enumerate(lines[:before])
        if line.keep == "always" or (line.keep == "chapter" and index >= chapter)
    ]


def _ideas(lines: Sequence[Line], seat: int, budget: int) -> list[Line]:
    """A summary loses the human's ideas, so the fullest of their older lines stay word for word."""
    theirs = [line for line in lines if line.kind == "prose" and line.seat == seat and told(line) and not line.keep]
    kept = set()
    for line in sorted(theirs, key=lambda line: -min(len(line.text), _IDEA_LETTERS)):
        if (budget := budget - tokens(row_of(line, LINE_TOKENS))) < 0:
            break  # Rather than try a shorter one, which may have been dropped before.
        kept.add(line)
    return [line for line in dict.fromkeys(theirs) if line in kept]


def _landmarks(lines: Sequence[Line], before: int) -> list[Line]:
    """With no summary, the latest headings say where the party has been."""
    return [line for line in lines[:before] if line.is_heading][-_LANDMARKS:]


def recall(
    story: Story, budget: int, quoted: int | None = None, shifting: bool = False, spare: int = 0, numbers: bool = False
) -> Memory:
    """`quoted` is the seat whose own words are to outlast the summary. Recent story may go `spare` over the budget."""
    public = Public(story).lines()
    summary = story.summary()
    rows = {
        index: row_of(line, LINE_TOKENS)
        for index, line in enumerate(public)
        if index >= summary.covers and told(line, numbers)
    }

    def facts_before(start: int) -> list[str]:
        kept = [line for line in lasting(public, start) if told(line)]
        kept += [line for line in _landmarks(public, start) if line not in kept] if shifting else []
        facts = _fitted(kept, int(budget * _FACTS_SHARE))
        room = min(int(budget * _IDEAS_SHARE), int(budget * _FACTS_SHARE) - _size(facts))
        ideas = [] if quoted is None else _ideas(public[:start], quoted, room)
        facts += [row_of(line, LINE_TOKENS) for line in ideas]
        if not shifting:
            return facts
        place = {id(line): index for index, line in enumerate(public)}
        return [row for _, row in sorted(zip((place[id(line)] for line in kept + ideas), facts, strict=True))]

    def start_within(room: float) -> int:
        """The earliest line from which the rest fit."""
        start = len(public)
        for index in reversed(rows):
            if (room := room - tokens(rows[index]) - 1) < 0:
                break
            start = index
        return start

    text = "" if shifting else gist(summary.text, SUMMARY_TOKENS)
    facts, start = facts_before(summary.covers), summary.covers
    fullness = (_size(facts) + tokens(text) + _size(list(rows.values()))) / (budget + spare)
    if fullness > 1:
        start = start_within(budget - _size(facts_before(len(public))) - tokens(text))
        facts = facts_before(start)
    recent = [row for index, row in rows.items() if index >= start]
    if not shifting:
        return Memory(facts, text, recent, fullness, start_within(budget * _KEPT_AFTER_COMPACTION))
    # A blank line would join the last token of the row before, which would then differ once its neighbour had gone.
    in_order = [row.strip() for row in facts + recent]
    return Memory([], "", in_order, fullness, start_within((budget - _size(facts_before(len(public)))) / 2))


def private(story: Story, budget: int = PRIVATE_TOKENS) -> list[str]:
    """What this seat has heard and others haven't: whatever is to be kept always, and the latest of the rest."""
    lines = [line for line in story.lines() if line.audience is not None and told(line)]
    rows = [
        row_of(line, min(LINE_TOKENS, budget // 2)) for line in sorted(lines, key=lambda line: line.keep == "always")
    ]
    while _size(rows) > budget:
        del rows[0]
    return rows


def digest(story: Story, cut: int) -> str:
    """A summary with no model: the last one, and the most telling sentences since."""
    summary = story.summary()
    since = Public(story).lines()[summary.covers : cut]
    rows = [row_of(line, 40) for line in since if line.kind == "prose" and told(line) and not line.keep]
    return f"{gist(summary.text, SUMMARY_TOKENS // 3)} {gist(' '.join(rows), SUMMARY_TOKENS * 2 // 3 - 1)}".strip()
