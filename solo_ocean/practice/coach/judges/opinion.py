"""What a model thinks of one criterion. It is apart from the judges, which are slow to import."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Opinion:
    outcome: Literal["met", "missed", "unsure"]
    why: str
    model: str
    lean: float = 0  # How far its score is past the point of doubt.


@dataclass(frozen=True)
class Band:
    """Between these two scores a model is unsure."""

    missed: float
    met: float

    def opinion(self, score: float | None, model: str) -> Opinion:
        if score is None:
            return Opinion("unsure", "The model gave no usable answer.", model)
        if score >= self.met:
            return Opinion("met", "", model, score - self.met)
        if score <= self.missed:
            return Opinion("missed", "", model, self.missed - score)
        return Opinion("unsure", "The model can't tell.", model)
