"""A large model's review: every criterion in one reply, each with its reason, and the writer's own text made better."""

from collections.abc import Mapping
from dataclasses import replace

from pydantic import BaseModel

from solo_ocean.kernel.words import clean
from solo_ocean.practice.asking import Asker
from solo_ocean.practice.coach.attempt import MAX_TEXT, Attempt
from solo_ocean.practice.coach.marking import Mark, Outcome, Report, fault_in, nothing_to_mark, skipped
from solo_ocean.practice.coach.rubric import Criterion

_OUTCOMES: dict[str, Outcome] = {"yes": "met", "no": "missed", "unknown": "skipped"}
_MOST_WHY = 400  # Characters.


class _Finding(BaseModel):
    quote: str | None = None
    why: str
    answer: str


class _Review(BaseModel):
    checks: dict[str, _Finding]
    rewrite: str | None = None


def review(asker: Asker, criteria: Mapping[str, Criterion], attempt: Attempt) -> Report | None:
    """None if the reply is of no use."""
    if hollow := nothing_to_mark(attempt):
        return hollow
    asked = {key: one for key, one in criteria.items() if attempt.situation or not one.needs}
    checks = (f"- {key}: {one.title}. {one.check} {one.rule}".rstrip() for key, one in asked.items())
    values = {"checks": "\n".join(checks), "situation": attempt.situation or "None is given.", "text": attempt.counted}
    reply = asker.whole("coach_review", values, _Review)
    if not reply or asked.keys() - reply.checks.keys():
        return None
    marks = [
        _mark(key, one, reply.checks[key], attempt, asker.name) if key in asked else skipped(key, one)
        for key, one in criteria.items()
    ]
    report = Report(marks, attempt.set_aside)
    return report if report.verdict == "strong" else replace(report, rewrite=_flat(reply.rewrite or "", MAX_TEXT))


def _mark(key: str, criterion: Criterion, found: _Finding, attempt: Attempt, model: str) -> Mark:
    outcome = _OUTCOMES.get(found.answer.strip().casefold(), "unsure")
    if outcome == "skipped" and not criterion.needs:
        outcome = "unsure"
    if outcome == "met" and (fault := fault_in(key, criterion, attempt)):  # It may be flattery.
        return replace(fault, outcome="unsure", why=f"Code and the model disagree. Code says: {fault.why}")
    return Mark(key, criterion, outcome, "model", _flat(found.why, _MOST_WHY), attempt.own(found.quote or ""), model)


def _flat(text: str, most: int) -> str:
    return " ".join(clean(text).split())[:most]
