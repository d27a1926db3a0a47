"""A game's rubric and drills, read from the data in its folder. docs/practice-material.md gives the format."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from pydantic import BaseModel, ConfigDict

from solo_ocean.games.declaration import Game
from solo_ocean.kernel.errors import Problem, Usage
from solo_ocean.kernel.words import listed


class _Data(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Rule(_Data):
    """Something that code can see in a text. It holds when all of the patterns that it has agree."""

    why: str
    finds: str = ""
    lacks: str = ""
    when: str = ""  # In the situation.


class Criterion(_Data):
    title: str
    check: str  # The question to put to oneself. Yes means that it is met.
    change: str
    because: str = "This falls short because"  # How a local model's reason begins.
    rule: str = ""  # What a model has to know, and the situation doesn't say.
    faults: tuple[Rule, ...] = ()
    signs: tuple[Rule, ...] = ()
    prompt: str = ""
    presumed: bool = False  # It is met unless something shows otherwise.
    counted: bool = False  # Code can settle it alone: with no fault, it is met.
    about_roller: bool = False  # A model is told who is who: the roller is "you", and anyone else "your friend".
    focus: str = ""  # Finds the part of the situation that it is about.
    given: str = ""  # Stands for that part, where it is always the same.
    needs: str = ""  # What that part is. With this, the criterion is skipped where there is none.


class Kind(_Data):
    criteria: tuple[str, ...]  # The one that matters most comes first.
    example: str


class Drill(_Data):
    title: str
    kind: str
    question: str
    task: str
    situation: str = ""
    thread: str = ""
    after: int = 0
    then: str = ""


class Point(_Data):
    title: str
    finds: str


class Lesson(_Data):
    """A rule to explain to a new player."""

    question: str
    asks: str
    points: tuple[Point, ...]
    errors: tuple[Rule, ...] = ()
    example: str

    @property
    def criteria(self) -> dict[str, Criterion]:
        right = Criterion(
            title="Gets the rule right",
            check="Is all of it true?",
            change=f"Keep to the rule: {self.example}",
            because="This is not the rule, because",
            rule=f"The rule is this, and leaving part of it out is no error: {self.example}",
            faults=self.errors,
            prompt="coach_agrees",
            given=self.example,
            presumed=True,
        )
        return {"right": right} | {str(number): _point(one) for number, one in enumerate(self.points, start=1)}


def _point(point: Point) -> Criterion:
    return Criterion(
        title=point.title,
        check=f"Does it get this across, in any words? {point.title}.",
        change=f"Add: {point.title}.",
        because="A new player would still not know",
        signs=(Rule(finds=point.finds, why="It has the words for this."),),
        prompt="coach_says",
        given=f"{point.title}.",
    )


class Pair(_Data):
    """Two texts for one moment. The worse misses just one criterion."""

    kind: str
    situation: str
    better: str
    worse: str
    misses: str
    why: str


class Drills(_Data):
    drills: dict[str, Drill] = {}
    explain: dict[str, Lesson] = {}
    pair: list[Pair] = []


@dataclass(frozen=True)
class Rubric:
    kinds: Mapping[str, Kind]
    criteria: Mapping[str, Criterion]
    words: Mapping[str, str]  # Patterns that others use by name, as `{injury}`.

    def of(self, kind: str) -> dict[str, Criterion]:
        return {key: self.criteria[key] for key in self.kinds[kind].criteria}

    def kind(self, typed: str) -> str:
        """The kind that was meant, whatever its case or number."""
        for kind in self.kinds:
            if typed.strip().casefold().removesuffix("s") == kind.removesuffix("s"):
                return kind
        raise Usage(f"The coach knows no kind called {typed[:60]!r}. Choose {listed(list(self.kinds), 'or')}.")


def _file(game: Game[Any], name: str) -> Traversable | None:
    return game.folder / name if game.folder and (game.folder / name).is_file() else None


def _toml(file: Traversable | None) -> dict[str, Any]:
    return tomllib.loads(file.read_text("utf-8")) if file else {}


def rubric_of(game: Game[Any]) -> Rubric:
    """The game's criteria are laid over the shared ones, key by key."""
    own, shared = _toml(_file(game, "rubric.toml")), _toml(files(__package__) / "criteria.toml")
    if not own:
        raise Problem(f"{game.title} has no rubric to coach by.")
    criteria = shared["criteria"]
    for key, changes in own.get("criteria", {}).items():
        criteria[key] = criteria.get(key, {}) | changes
    words = _toml(files(__package__) / "words.toml") | own.get("words", {})
    return Rubric(
        {name: Kind(**kind) for name, kind in own["kinds"].items()},
        {key: Criterion(**criterion) for key, criterion in criteria.items()},
        {name: "|".join(word.replace("_", " ") for word in pattern.split()) for name, pattern in words.items()},
    )


def drills_of(game: Game[Any]) -> Drills:
    return Drills(**_toml(_file(game, "drills.toml")), **_toml(_file(game, "pairs.toml")))


def crib_of(game: Game[Any]) -> str:
    if not (file := _file(game, "crib.md")):
        raise Problem(f"{game.title} has no crib.")
    return file.read_text("utf-8")
