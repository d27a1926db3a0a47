"""A local model's advice on a weak text, a short step at a time: why it falls short, and then a rewrite."""

from collections.abc import Callable
from dataclasses import replace

from solo_ocean.english.sentences import sentences
from solo_ocean.english.tidy import whole_sentences
from solo_ocean.kernel.errors import Usage
from solo_ocean.kernel.words import clean
from solo_ocean.llm import llama_cpp
from solo_ocean.practice.asking import Asker
from solo_ocean.practice.coach.attempt import Attempt
from solo_ocean.practice.coach.marking import Mark, Report

_TRIES, _WHY_TOKENS, _REWRITE_TOKENS = 3, 50, 130


def advised(asker: Asker, report: Report, attempt: Attempt, remark: Callable[[Attempt], Report]) -> Report:
    """A rewrite is offered only if the coach itself finds no fault in it."""
    missed = report.having("missed")
    if not missed or missed[0].key == "own":
        return report
    marks = [_explained(asker, one, attempt) if one in missed and one.by == "model" else one for one in report.marks]
    for again in range(_TRIES):
        question, begun = _prompt(asker, "coach_rewrite", missed[0], attempt, " ".join(_changes(missed)))
        options = llama_cpp.sampling((), "", again) | {"temperature": 0.3 + 0.3 * again, "dry_multiplier": 0}
        text = whole_sentences(clean(asker.go_on(question, begun, _REWRITE_TOKENS, options).text).split("»")[0])
        try:
            if text != attempt.counted and remark(attempt.reworded(text)).verdict != "weak":
                return replace(report, marks=marks, rewrite=text)
        except Usage:  # It has no words.
            continue
    return replace(report, marks=marks)


def _changes(missed: list[Mark]) -> list[str]:
    return [one.criterion.change for one in missed]


def _explained(asker: Asker, missed: Mark, attempt: Attempt) -> Mark:
    question, begun = _prompt(asker, "coach_why", missed, attempt, missed.criterion.change)
    options = llama_cpp.sampling((), "", 0, 12) | {"temperature": 0}
    said = "".join(sentences(whole_sentences(clean(asker.go_on(question, begun, _WHY_TOKENS, options).text)))[:1])
    why = f"{missed.criterion.because} {said}" if said else missed.why
    return replace(missed, why=why, quote=missed.quote or attempt.kept[-1])


def _prompt(asker: Asker, name: str, missed: Mark, attempt: Attempt, change: str) -> tuple[str, str]:
    """The file's last line begins the reply."""
    one = missed.criterion
    values = {"situation": f"{attempt.situation} {one.rule}".strip(), "text": attempt.counted, "change": change}
    question, _, begun = asker.text(name, values | {"check": one.check, "because": one.because}).rpartition("\n")
    return question, begun.strip()
