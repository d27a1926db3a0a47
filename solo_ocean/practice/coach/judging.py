"""Who marks a text: a large model reviews it whole, and a local or small one is asked a question at a time."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from solo_ocean.host.seating import ORACLE, AiPlayers
from solo_ocean.practice.asking import Asker, asker_of
from solo_ocean.practice.coach import advice, review
from solo_ocean.practice.coach.attempt import Attempt
from solo_ocean.practice.coach.judges.opinion import Opinion
from solo_ocean.practice.coach.marking import Report, mark
from solo_ocean.practice.coach.rubric import Criterion

if TYPE_CHECKING:
    from solo_ocean.practice.coach.judges.chat import Judge
    from solo_ocean.practice.coach.judges.classifier import Classifier


class Judges:
    def __init__(self, ai: AiPlayers) -> None:
        self._ai = ai
        self._chat: Judge | None = None

    @cached_property
    def _asker(self) -> Asker:
        asker = asker_of(self._ai)
        assert asker
        return asker

    @cached_property
    def _classifier(self) -> Classifier | None:
        """It answers the questions on which it beats a model of the embedded one's size."""
        from solo_ocean.practice.coach.judges.classifier import Classifier

        return Classifier(embedder) if (embedder := self._asker.embedder) else None

    def chat(self) -> Judge:
        if not self._chat:
            from solo_ocean.practice.coach.judges.chat import Judge

            self._chat = Judge(self._asker)
        return self._chat

    def opinion(self, prompt: str, text: str, situation: str) -> Opinion:
        if self._classifier and prompt in self._classifier.questions:
            return self._classifier.opinion(prompt, text)
        return self.chat().opinion(prompt, text, situation)

    def report(self, criteria: Mapping[str, Criterion], attempt: Attempt, advise: bool = True) -> Report:
        """A criterion whose prompt the user has replaced is always asked about in their words."""
        asker = self._asker
        if not (asker.stepwise or asker.small) and (whole := review.review(asker, criteria, attempt)):
            own = {key: one for key, one in criteria.items() if one.prompt in asker.templates.own}
            asked = {one.key: one for one in mark(own, attempt, self).marks} if own else {}
            return replace(whole, marks=[asked.get(one.key, one) for one in whole.marks])
        report = mark(criteria, attempt, self, quotes=advise)
        if advise and asker.stepwise and not asker.small:
            return advice.advised(asker, report, attempt, lambda better: mark(criteria, better, self, quotes=False))
        return report

    @property
    def caveat(self) -> str:
        return self._chat.caveat if self._chat else ""


def judges_of(ai: AiPlayers) -> Judges | None:
    """None with the oracle, which has no opinions."""
    return None if (ai.settings.model or ORACLE).casefold() == ORACLE else Judges(ai)


def report_on(criteria: Mapping[str, Criterion], attempt: Attempt, judges: Judges | None) -> Report:
    return judges.report(criteria, attempt) if judges else mark(criteria, attempt, None)
