"""Chance. Everything is drawn from SHA-256, so a seed means the same on every Python version."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from math import gcd
from typing import TypeVar

T = TypeVar("T")
MAX_DICE = 100  # In one roll. Only a damaged save asks for more.


def _draw(label: str) -> int:
    return int.from_bytes(sha256(label.encode()).digest()[:12], "big")


@dataclass(frozen=True, slots=True)
class Roll:
    purpose: str
    number: int  # How many rolls for this purpose came before it.
    sides: int
    faces: tuple[int, ...]


def roll(seed: int, purpose: str, number: int, count: int, sides: int) -> Roll:
    """Each die depends on its index and not on `count`, so undoing and adding a die rerolls nothing."""
    if count > MAX_DICE:
        raise ValueError(f"a roll has at most {MAX_DICE} dice")
    faces = tuple(_draw(f"{seed}|{purpose}|{number}|{index}") % sides + 1 for index in range(count))
    return Roll(purpose, number, sides, faces)


def shown(faces: Sequence[int]) -> str:
    """As a rule line gives dice, and as the exports recognise them."""
    return " ".join(f"[{face}]" for face in faces)


def salt(seed: int) -> int:
    """What players draw from. The seed, and so the dice to come, can't be read back from it."""
    return _draw(f"{seed}|players")


@lru_cache(maxsize=1024)
def _shuffled(label: str, size: int) -> list[int]:
    return sorted(range(size), key=lambda index: _draw(f"{label}|{index}"))


@dataclass(frozen=True, slots=True)
class Luck:
    """A player's source of whims for one question."""

    salt: int
    moment: str
    strides: bool = False  # See `Rules.strides`.

    def below(self, limit: int, why: str) -> int:
        return _draw(f"{self.salt}|{self.moment}|{why}") % limit

    def chance(self, percent: int, why: str) -> bool:
        return self.below(100, why) < percent

    def pick(self, things: Sequence[T], why: str) -> T:
        return things[self.below(len(things), why)]

    def card(self, deck: Sequence[T], name: str, position: int) -> T:
        """A card of a deck that is shuffled once a game, so that nothing repeats before all has been seen."""
        size = len(deck)
        if not self.strides:
            return deck[_shuffled(f"{self.salt}|{name}", size)[position % size]]
        stride, start = divmod(_draw(f"{self.salt}|{name}") % (size * size), size)
        while gcd(stride, size) != 1:
            stride += 1
        return deck[(start + position * stride) % size]
