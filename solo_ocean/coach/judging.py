"""The judge that goes with a company."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solo_ocean.seating import Company

if TYPE_CHECKING:
    from solo_ocean.llm.judge import Judge


def judge_of(company: Company) -> Judge | None:
    """None with the oracle, which has no opinions."""
    if not (player := company.model()):
        return None
    from solo_ocean.llm.judge import Judge

    return Judge(player.client, player.prompter.templates, company.settings.max_tokens)
