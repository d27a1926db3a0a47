"""Marking a text one criterion at a time: first by what code can see, and only then by a model's opinion."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Protocol

from solo_ocean.english.stems import COMMON, stems
from solo_ocean.kernel.words import words
from solo_ocean.practice.coach.attempt import Attempt
from solo_ocean.practice.coach.judges.opinion import Opinion
from solo_ocean.practice.coach.rubric import Criterion, Rule

Outcome = Literal["met", "missed", "unsure", "skipped"]
_MOST_QUOTES = 5  # Each sentence that is tried as the quotation costs a call.
_ENOUGH_TO_TELL = 7  # Words. With no small English word among so many, it is another language.
_SAYS_SOMETHING = Criterion(
    title="Says something of its own",
    check="Is it something that you would say at the table?",
    change="Write a sentence of your own in which something is there, or happens.",
)


class Judge(Protocol):
    def opinion(self, prompt: str, text: str, situation: str) -> Opinion: ...


@dataclass(frozen=True)
class Mark:
    key: str
    criterion: Criterion
    outcome: Outcome
    by: Literal["code", "model", "self", ""] = ""
    why: str = ""
    quote: str = ""  # Always cut from the text, and never written by a model.
    model: str = ""


@dataclass(frozen=True)
class Report:
    marks: Sequence[Mark]
    set_aside: Sequence[str] = ()
    rewrite: str = ""  # A model's better version of the text.

    def having(self, *outcomes: Outcome) -> list[Mark]:
        return [mark for mark in self.marks if mark.outcome in outcomes]

    @property
    def verdict(self) -> str:
        return "weak" if self.having("missed") else "unsure" if self.having("unsure") else "strong"

    @property
    def change(self) -> str:
        """The one that would help most. Criteria are listed in order of weight."""
        return next((mark.criterion.change for mark in self.having("missed")), "")

    @property
    def self_marked(self) -> bool:
        return any(mark.by == "self" for mark in self.marks)

    @property
    def score(self) -> float:
        """From 0 to 1. Most faults are easy to avoid, so a weak try never scores over a half."""
        marked = self.having("met", "missed", "unsure")
        share = len(self.having("met")) / len(marked)
        return share / 2 if self.verdict == "weak" else share


def _holds(rule: Rule, attempt: Attempt, text: str, focus: str) -> str | None:
    """The words that show it, which may be none. None if the rule doesn't hold."""
    if rule.when and not attempt.search(rule.when, attempt.situation):
        return None
    if rule.lacks and attempt.search(rule.lacks, attempt.counted, focus):
        return None
    if not rule.finds:
        return ""
    match = attempt.search(rule.finds, text, focus)
    return attempt.quote(match, text) if match else None


def focus_of(criterion: Criterion, attempt: Attempt) -> str:
    match = attempt.search(criterion.focus, attempt.situation) if criterion.focus else None
    return match[1].strip() if match else criterion.given


def skipped(key: str, criterion: Criterion) -> Mark:
    return Mark(key, criterion, "skipped", why=f"The situation doesn't give {criterion.needs}.")


def fault_in(key: str, criterion: Criterion, attempt: Attempt) -> Mark | None:
    """Faults are sought in the whole text too, so that an appeal can't be used to hide one."""
    for rule in criterion.faults:
        for text in (attempt.counted, attempt.text):
            if (quote := _holds(rule, attempt, text, focus_of(criterion, attempt))) is not None:
                return Mark(key, criterion, "missed", "code", rule.why, quote)
    return None


def _by_code(key: str, criterion: Criterion, attempt: Attempt) -> Mark | None:
    focus = focus_of(criterion, attempt)
    if criterion.needs and not focus:
        return skipped(key, criterion)
    if fault := fault_in(key, criterion, attempt):
        return fault
    for rule in criterion.signs:
        if (quote := _holds(rule, attempt, attempt.counted, focus)) is not None:
            return Mark(key, criterion, "met", "code", rule.why, quote)
    return Mark(key, criterion, "met", "code", "No fault found.") if criterion.counted else None


def _by_model(key: str, criterion: Criterion, attempt: Attempt, judge: Judge, quotes: bool) -> Mark:
    def ask(text: str) -> Opinion:
        return judge.opinion(
            criterion.prompt, attempt.plain(text, criterion.about_roller), focus_of(criterion, attempt)
        )

    opinion = ask(attempt.counted)
    mark = Mark(key, criterion, opinion.outcome, "model", opinion.why, model=opinion.model)
    # What a text lacks can't be quoted. What it does can: it is the sentence that sways the model most by itself.
    if not quotes or opinion.outcome != ("missed" if criterion.presumed else "met"):
        return mark
    if len(attempt.kept) == 1:
        return replace(mark, quote=attempt.kept[0])
    fullest = sorted(attempt.kept, key=lambda piece: -len(stems(piece)))[:_MOST_QUOTES]
    agreeing = {piece: one.lean for piece in fullest if (one := ask(piece)).outcome == opinion.outcome}
    return replace(mark, quote=max(agreeing, key=agreeing.__getitem__, default=""))


def _mark(key: str, criterion: Criterion, attempt: Attempt, judge: Judge | None, quotes: bool) -> Mark:
    if counted := _by_code(key, criterion, attempt):
        return counted
    if judge and criterion.prompt:
        return _by_model(key, criterion, attempt, judge, quotes)
    why = "No fault was found, but there may be one." if criterion.presumed else "The program can't tell."
    return Mark(key, criterion, "unsure", why=why)


def _hollow(attempt: Attempt) -> str:
    """Why there is nothing to mark, if there isn't."""
    said = [word for word in words(attempt.plain(attempt.counted)) if not attempt.search("^{doom}$", word)]
    if len(said) < 2 or not set(said) - COMMON:
        return "Next to nothing is left without the loud words and any words to the coach."
    if len(said) > 3 and " ".join(words(attempt.counted)) in " ".join(words(attempt.situation)):
        return "It only repeats the situation."
    return ""


def _foreign(attempt: Attempt) -> bool:
    said = words(attempt.counted)
    if sum(not word.isascii() for word in said) * 2 > len(said):
        return True
    listing = attempt.search(r"\b(?:{doom}|{loud})\b", attempt.counted) or len(attempt.kept) > 1
    return len(said) >= _ENOUGH_TO_TELL and COMMON.isdisjoint(said) and not listing


def nothing_to_mark(attempt: Attempt) -> Report | None:
    why = _hollow(attempt)
    return Report([Mark("own", _SAYS_SOMETHING, "missed", "code", why)], attempt.set_aside) if why else None


def mark(criteria: Mapping[str, Criterion], attempt: Attempt, judge: Judge | None, quotes: bool = True) -> Report:
    if _foreign(attempt):
        why = "Without a large model, the coach reads only English sentences."
        return Report([Mark(key, one, "unsure", why=why) for key, one in criteria.items()], attempt.set_aside)
    return nothing_to_mark(attempt) or Report(
        [_mark(key, one, attempt, judge, quotes) for key, one in criteria.items()], attempt.set_aside
    )
