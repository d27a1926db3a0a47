"""What a model thinks of one criterion. It is apart from the judge, which is slow to import."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Opinion:
    outcome: Literal["met", "missed", "unsure"]
    why: str
    lean: float = 0  # How far from undecided it is, in log-odds.
