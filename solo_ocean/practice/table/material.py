"""What a practice table is made from: this folder's `habits.toml`, and the game's own laid over it."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, Literal

from pydantic import ConfigDict, TypeAdapter, with_config

from solo_ocean.games.declaration import Game

HOG, QUIET, BLOCKER, LAWYER, SOFT, SKIPPER, TONE = "hog", "quiet", "blocker", "lawyer", "soft", "skipper", "tone"
WORST = 3

Part = Literal["scene", "talk", "obstacle", "attempt", "stakes", "result"]
Worsening = tuple[list[str], list[str], list[str]]


@dataclass(frozen=True)
class Habit:
    does: str
    asks: str
    nudge: str
    why: str
    act: str
    example: str
    cues: str
    otherwise: str = ""  # A quiet word, for when the moment for `act` has passed.


@dataclass(frozen=True)
class Claim:
    """A wrong claim about the rules, and the three rulings to choose from."""

    after: list[str]
    says: str
    wrong: str
    right: str
    other: str


@dataclass(frozen=True)
class Push:
    toward: str
    unless: list[str]
    shows: Worsening


@dataclass(frozen=True)
class Stance:
    """What a model is told in place of a deck's lines."""

    you: str
    begins: str  # For a small one.


@dataclass(frozen=True)
class Volunteer:
    yes: str
    no: str


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class Material:
    habit: dict[str, Habit]
    shows: dict[str, Worsening]
    says: dict[str, list[str]]
    push: list[Push]
    stance: dict[str, Stance]
    degrees: tuple[str, str, str]
    keys: dict[Part, list[str]] = field(default_factory=dict)
    spotlight: str = ""
    volunteer: dict[str, Volunteer] = field(default_factory=dict)
    own: dict[str, Worsening] = field(default_factory=dict)
    frames: dict[str, str] = field(default_factory=dict)
    fields: dict[str, dict[str, str]] = field(default_factory=dict)
    claim: list[Claim] = field(default_factory=list)

    def part(self, key: str) -> str:
        """What kind of contribution that question asks for, if the game says."""
        return next((part for part, keys in self.keys.items() if key in keys), "")

    def possible(self) -> list[str]:
        """The habits that this game gives an occasion for."""
        needs = {LAWYER: self.claim, SOFT: self.keys.get("stakes")}
        needs[SKIPPER] = self.keys.get("obstacle") or (SKIPPER in self.own and self.keys.get("attempt")) or None
        return [name for name in self.habit if needs.get(name, True)]


def material(game: Game[Any]) -> Material:
    return _laid_over(game.folder)  # type: ignore[arg-type]  # Paths hash, though `Traversable` does not say so.


@cache  # Every decision at the table asks for it.
def _laid_over(folder: Traversable | None) -> Material:
    file = folder and folder / "habits.toml"
    own = file.read_text("utf-8") if file and file.is_file() else ""
    merged = tomllib.loads(files(__package__).joinpath("habits.toml").read_text("utf-8"))
    for name, value in tomllib.loads(own).items():
        merged[name] = merged.get(name, {}) | value if isinstance(value, dict) else value
    return TypeAdapter(Material).validate_python(merged)
