"""Practice results, kept in one append-only file, and the trend in each skill."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from statistics import fmean
from typing import Literal

from filelock import FileLock
from pydantic import BaseModel, Field, ValidationError

from solo_ocean.log import saves

Marker = Literal["program", "self"]
RECENT = 5  # Results that make up a skill's present level.
_UNTRIED = 0.6  # A skill that was never tried comes up before any that is going better than this.
_STEADY = 0.1
_BARS = "▁▂▃▄▅▆▇█"


class Result(BaseModel):
    version: Literal[1]
    time: datetime
    game: str
    skill: str
    score: float = Field(ge=0, le=1)
    marked_by: Marker
    corrects: datetime | None = None  # The time of the result that it replaces.


def path() -> Path:
    return saves.folder().parent / "practice.jsonl"


def record(game: str, skill: str, score: float, marked_by: Marker = "program", corrects: str = "") -> str:
    """Keep one result, and return its time. `score` is from 0 to 1."""
    now = datetime.now(UTC).replace(microsecond=0)
    kept = {"time": now, "game": game, "skill": skill, "score": round(score, 3), "marked_by": marked_by}
    result = Result.model_validate({"version": 1, **kept, "corrects": corrects or None})
    path().parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{path()}.lock"), path().open("a+b") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - 1))
        torn = file.read(1) not in (b"", b"\n")  # A crash must not spoil the next result as well.
        file.write(b"\n" * torn + result.model_dump_json(exclude_none=True).encode() + b"\n")
    return now.isoformat()


def read(game: str) -> tuple[list[Result], int]:
    """A game's results, oldest first, and how many lines of the file could not be read."""
    results, unread = [], 0
    rows = path().read_text("utf-8-sig", errors="replace").split("\n") if path().exists() else []
    for row in filter(str.strip, rows):
        try:
            results.append(Result.model_validate_json(row))
        except ValidationError:
            unread += 1
    ours = [result for result in results if result.game == game]
    corrected = {(result.skill, result.corrects): result for result in ours if result.corrects}
    return [corrected.get((one.skill, one.time), one) for one in ours if not one.corrects], unread


@dataclass(frozen=True)
class Trend:
    skill: str
    scores: Sequence[float]
    self_marked: int

    @property
    def level(self) -> float:
        return fmean(self.scores[-RECENT:]) if self.scores else _UNTRIED

    @property
    def direction(self) -> str:
        """The latest results against as many before them. Fewer than four show nothing."""
        span = min(RECENT, len(self.scores) // 2)
        if span < 2:
            return ""
        change = fmean(self.scores[-span:]) - fmean(self.scores[-2 * span : -span])
        return "steady" if abs(change) < _STEADY else "rising" if change > 0 else "falling"

    @property
    def bars(self) -> str:
        return "".join(_BARS[round(score * (len(_BARS) - 1))] for score in self.scores[-2 * RECENT :])


def trends(results: Sequence[Result], skills: Iterable[str]) -> list[Trend]:
    """One for each of these skills, and then for any other that has results."""
    return [
        Trend(
            skill,
            [result.score for result in results if result.skill == skill],
            sum(result.skill == skill and result.marked_by == "self" for result in results),
        )
        for skill in dict.fromkeys([*skills, *(result.skill for result in results)])
    ]


def weakest(among: Iterable[Trend]) -> Trend:
    return min(among, key=lambda trend: (trend.level, len(trend.scores)))
