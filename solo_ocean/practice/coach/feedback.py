"""A report in words, and as JSON. Counted facts and a model's opinions are never mixed."""

from itertools import groupby
from operator import attrgetter
from typing import Any

from solo_ocean.practice.coach.marking import Mark, Report

NO_MODEL = (
    "No model is in use, so this is only what the program can check. It can find faults, but can't call a text strong. "
    "It can fully mark the drill that compares two texts (solo-ocean practice compare)."
)
WORDS_ONLY = (
    "The program looks for the usual words for each point, and for common errors. It can't tell if you were clear."
)
REWRITE = "Your text, as the model would put it:"
_model = attrgetter("model")
_OPINIONS = {"met": "The model thinks so.", "missed": "The model thinks not."}
_SIGNS = {"met": "✓", "missed": "✗", "unsure": "?", "skipped": "-"}
_VERDICTS = {"strong": "Strong.", "weak": "Weak.", "unsure": "Unsure: the coach can't settle this one."}


def _rows(mark: Mark) -> list[str]:
    quote = [f"      “{' '.join(mark.quote.split())}”"] if mark.quote else []
    return [f"  {_SIGNS[mark.outcome]} {mark.criterion.title}. {mark.why}".rstrip(), *quote]


def findings(report: Report) -> list[str]:
    rows = [_VERDICTS[report.verdict]]
    rows += [f"Set aside, as words to the coach: “{words}”" for words in report.set_aside]
    for model, marks in groupby(sorted(report.having("met", "missed"), key=_model), key=_model):
        rows += [f"In the opinion of {model}:" if model else "Checked by the program:"]
        rows += [row for mark in marks for row in _rows(mark)]
    if unsettled := [*report.having("unsure"), *report.having("skipped")]:
        rows += ["Not marked:", *(row for mark in unsettled for row in _rows(mark))]
    return rows


def checklist(report: Report) -> list[str]:
    rows = [f"  [ ] {mark.criterion.check}" for mark in report.having("unsure")]
    return ["Mark yourself:", *rows] if rows else []


def as_json(report: Report, note: str, example: str) -> dict[str, Any]:
    return {
        "verdict": report.verdict,
        "criteria": [
            {
                "name": mark.key,
                "title": mark.criterion.title,
                "result": mark.outcome,
                "by": mark.by or None,
                "model": mark.model or None,
                "why": mark.why or _OPINIONS.get(mark.outcome, ""),
                "quote": mark.quote or None,
                "check": mark.criterion.check,
            }
            for mark in report.marks
        ],
        "change": report.change or None,
        "rewrite": report.rewrite or None,
        "example": example,
        "set_aside": list(report.set_aside),
        "note": note or None,
    }
