"""The labelled texts in coaching/, as the coach's questions see them, and calibration from their scores."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import log
from pathlib import Path
from statistics import fmean

from solo_ocean.games import find
from solo_ocean.players.prompting import fill
from solo_ocean.players.templates import Templates
from solo_ocean.practice.coach.attempt import Attempt
from solo_ocean.practice.coach.judges.chat import NOT_ASKED, Quiz
from solo_ocean.practice.coach.judges.opinion import Band
from solo_ocean.practice.coach.marking import focus_of
from solo_ocean.practice.coach.rubric import Criterion, drills_of, rubric_of

HERE = Path(__file__).parent / "coaching"
GAME = find("ocean")
RUBRIC, TEMPLATES = rubric_of(GAME), Templates(GAME.key, ())
LESSONS = drills_of(GAME).explain
ASKED = {one.prompt: one for one in (*RUBRIC.criteria.values(), *LESSONS["risks"].criteria.values()) if one.prompt}
LEAST_AUC = 0.75  # A question that a model ranks worse than this is not put to it.
LEAST_CASES = 3  # Of each kind, to calibrate by.
SURE = log(3)  # The odds at which an opinion is given.
LIKELY, PRESUMED = log(1.5), log(6)  # The odds that a criterion is met, once code has found no fault.


@dataclass(frozen=True)
class Case:
    kind: str
    text: str
    misses: tuple[str, ...]
    situation: str = ""
    hard: str = ""
    lesson: str = ""

    @property
    def verdict(self) -> str:
        return "weak" if self.misses else "strong"

    @property
    def criteria(self) -> Mapping[str, Criterion]:
        return LESSONS[self.lesson].criteria if self.lesson else RUBRIC.of(self.kind)


def _read(file: str) -> list[Case]:
    return [
        Case(kind, **row | {"misses": tuple(row.get("misses", ()))})
        for kind, rows in tomllib.loads((HERE / file).read_text("utf-8")).items()
        for row in rows
    ]


@cache
def tuning() -> list[Case]:
    return _read("tuning.toml")


def held_out() -> list[Case]:
    return _read("held-out.toml")


@cache
def training() -> list[Case]:
    return [
        Case(kind, text, tuple(misses.removeprefix("strong").split()))
        for kind, lists in tomllib.loads((HERE / "training.toml").read_text("utf-8")).items()
        for misses, texts in lists.items()
        for text in texts
    ]


@cache
def quiz(prompt: str) -> Quiz:
    return Quiz.parse(prompt, TEMPLATES.find(prompt).body)


@cache
def attempt(case: Case) -> Attempt:
    return Attempt(case.text, case.situation, RUBRIC.words)


@cache
def _sent(key: str, case: Case) -> str:
    one, criterion = attempt(case), case.criteria[key]
    if not (focus := focus_of(criterion, one)) and criterion.needs:
        return ""
    text = one.plain(one.counted, criterion.about_roller)
    return fill(quiz(criterion.prompt).form, {"text": text, "situation": focus})


def labelled(prompt: str, among: Sequence[Case], telling: bool = False) -> list[tuple[str, bool]]:
    """Each text that the question applies to, as a model gets it, and whether it meets the criterion."""
    asked = ((key, case) for case in among for key, one in case.criteria.items() if one.prompt == prompt)
    kept = ((key, case) for key, case in asked if not (telling and case.misses) or key in case.misses)
    return [(text, key not in case.misses) for key, case in kept if (text := _sent(key, case))]


def calibrating(prompt: str) -> list[tuple[str, bool]]:
    """The tuning cases that are strong or miss this criterion. One that is weak for another reason tells little."""
    return labelled(prompt, tuning(), telling=True)


def auc(scored: Sequence[tuple[float, bool]]) -> float:
    """How often a text that meets the criterion scores above one that misses it."""
    pairs = [good > bad for good, met in scored if met for bad, also in scored if not also]
    return fmean(pairs) if pairs else 0.5


def band(prompt: str, scored: Sequence[tuple[float, bool]]) -> Band:
    """Two normal curves with one spread: there are too few cases to fit more."""
    met, missed = ([score for score, good in scored if good == wanted] for wanted in (True, False))
    if min(len(met), len(missed)) < LEAST_CASES or auc(scored) < LEAST_AUC or fmean(met) <= fmean(missed):
        return NOT_ASKED
    high, low = fmean(met), fmean(missed)
    spread = sum((score - (high if good else low)) ** 2 for score, good in scored) / (len(scored) - 2)
    per_log_odds = spread / (high - low)
    even = (high + low) / 2 - per_log_odds * (PRESUMED if ASKED[prompt].presumed else LIKELY)
    return Band(round(even - SURE * per_log_odds, 3), round(even + SURE * per_log_odds, 3))
