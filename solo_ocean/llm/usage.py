"""What a model has been asked to do, counted by the server where it says."""

from dataclasses import dataclass

from solo_ocean.kernel.errors import Problem
from solo_ocean.kernel.words import counted


class BudgetSpent(Problem):
    pass


@dataclass
class Usage:
    calls: int = 0
    read: int = 0  # Prompt tokens, cached ones included.
    cached: int = 0
    written: int = 0
    seconds: float = 0
    estimated: bool = False  # Some call came back with no counts.

    def __str__(self) -> str:
        about = "about " * self.estimated
        tokens = f"{about}{self.read:,} tokens read ({self.cached:,} of them cached), {self.written:,} written"
        return f"{counted(self.calls, 'call')}, {tokens}, {self.seconds:.0f} s"
