"""Teaching notes: which of the rules' remarks are worth a reader's time."""

import re
from dataclasses import dataclass
from typing import Any

from solo_ocean.games.declaration import Game
from solo_ocean.kernel.teaching import Remark

DICE = re.compile(r"(\[\d+\](?: \[\d+\])*)")  # As the rules show them.
_MOST_ROWS = 4  # A longer rule ends in a table, which is for looking things up.


@dataclass(frozen=True, slots=True)
class Note:
    why: str
    title: str = ""  # Only a topic's first note has this and the rule.
    rule: str = ""


def _rule(game: Game[Any], topic: str) -> str:
    rows = (game.rules.get(topic) or game.rules.get(f"{topic}s") or game.lessons.get(topic, "")).split("\n")
    return "\n".join(rows if len(rows) <= _MOST_ROWS else rows[:1])


def introduction(game: Game[Any]) -> list[Note]:
    """A game's first rule is its summary."""
    return [Note("", "The game in brief", _rule(game, topic)) for topic in list(game.rules)[:1]]


class Teacher:
    """Gives a rule in full the first time. After that, only a roll or a new kind of case gets a note."""

    def __init__(self, game: Game[Any], only: tuple[str, ...] = ()) -> None:
        """With `only`, no other topic is given in full."""
        self._game = game
        self._shown = set(game.topics).difference(only or game.topics)
        self._kinds: set[tuple[str, str]] = set()
        self._said: set[str] = set()

    def note(self, remark: Remark, rolled: bool, settles: bool) -> Note | None:
        """`rolled`: it came with a roll. `settles`: it comes straight after the roll's result."""
        topic, first = remark.topic, remark.topic not in self._shown
        telling = rolled or (topic, remark.kind) not in self._kinds
        if not (first or settles or DICE.search(remark.why) or (telling and remark.why not in self._said)):
            return None
        self._shown.add(topic)
        self._kinds.add((topic, remark.kind))
        self._said.add(remark.why)
        return Note(remark.why, self._game.topics[topic], _rule(self._game, topic)) if first else Note(remark.why)
