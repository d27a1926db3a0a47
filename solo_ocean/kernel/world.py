"""The world's record: what the table has made up, apart from places. None of it moves a die."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from solo_ocean.kernel.words import words

Sort = Literal["monster", "stranger", "thing", "wound", "want", "promise", "refusal", "theory", "account"]
NAMED: tuple[Sort, ...] = ("monster", "stranger", "thing")
_MOST_LEFT_BEHIND = 12  # Every snapshot holds the record, so it must not grow with the game.


@dataclass(frozen=True, slots=True)
class Detail:
    sort: Sort
    name: str = ""
    about: str = ""
    owner: str = ""  # The character who carries, bears or holds it.
    place: str = ""  # Where it is, if nobody has it.
    ref: int | None = None  # The prose that it came from.


def same(one: str, other: str) -> bool:
    """Whether two names differ only by case, punctuation or a word in front, such as `the`."""
    short, long = sorted((words(one), words(other)), key=len)
    return bool(short) and short in (long, long[1:])


@dataclass(frozen=True, slots=True)
class World:
    details: tuple[Detail, ...] = ()

    def of(self, *sorts: Sort, owner: str | None = None) -> list[Detail]:
        return [one for one in self.details if one.sort in sorts and owner in (None, one.owner)]

    def named(self, name: str) -> Detail | None:
        known = self.of(*NAMED)
        exact = (one for one in known if one.name.casefold() == name.casefold())
        return next(exact, None) or next((one for one in known if same(one.name, name)), None)

    def at_hand(self, place: str, *sorts: Sort) -> list[Detail]:
        return [one for one in self.of(*sorts) if one.owner or one.place == place]

    def without(self, *gone: Detail | None) -> "World":
        return World(tuple(one for one in self.details if one not in gone))

    def noting(self, new: Detail) -> "World":
        """It replaces the detail of that name or, if it has no name, its owner's last of that sort."""
        if new.sort in NAMED:
            if (old := self.named(new.name)) and old.sort != new.sort:
                return self
            new = replace(new, name=old.name, about=new.about or old.about) if old else new
        else:
            old = next((one for one in self.of(new.sort, owner=new.owner) if one.name == new.name), None)
        world = World((*self.without(old).details, new))
        return world.without(*[one for one in world.details if one.place][:-_MOST_LEFT_BEHIND])

    def theory(self, name: str) -> str:
        return next((one.about for one in self.of("theory") if one.name == name), "")

    def known_to(self, character: str) -> "World":
        """A theory is its owner's secret."""
        return World(tuple(one for one in self.details if one.sort != "theory" or one.owner == character))


def names(details: Sequence[Detail]) -> dict[str, str]:
    """As the options of a field."""
    return {one.name: one.name for one in details}
