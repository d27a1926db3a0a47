"""The form for a new game: what it offers, and the checking of what comes back."""

from dataclasses import asdict, replace
from typing import Any, Literal

from pydantic import BaseModel

from solo_ocean.config.cast import character
from solo_ocean.english.sentences import sentences
from solo_ocean.frontends.web.panels import portrait
from solo_ocean.games import FOLDERS, find
from solo_ocean.host.options import GameOptions, topics
from solo_ocean.kernel.setup import GM, Character, Practice, Setup


def shown(one: Character) -> dict[str, str]:
    return asdict(one) | {"portrait": portrait(one)}


def on_offer(given: GameOptions) -> dict[str, Any]:
    games = [
        {
            "key": game.key,
            "title": game.title,
            "about": " ".join(sentences(next(iter(game.rules.values()), ""))[:1]),
            "credit": game.credit,
            "roles": list(game.roles),
            "seats": list(game.seats),
            "lengths": {name: length.about for name, length in game.lengths.items()},
            "tones": dict(game.tones),
            "options": {name: {"ask": one.ask, "words": one.words} for name, one in game.options.items() if one.ask},
        }
        for game in map(find, FOLDERS)
    ]
    return {"games": games, "cast": list(map(shown, given.cast)), "companions": list(map(shown, given.companions))}


class NewGame(BaseModel):
    game: str | None = None
    role: str | None = None
    seats: int | None = None
    seed: int | None = None
    name: str = ""
    pronouns: str = ""
    length: str | None = None
    tone: str | None = None
    stakes: str | None = None
    premise: str = ""
    lines: str = ""
    veils: str = ""
    own: dict[str, int | str] = {}
    companions: list[dict[str, str]] = []
    difficulty: Literal["easy", "normal", "hard"] | None = None  # Only a practice table has one.
    short: bool = False
    watching: bool = False

    def setup(self, given: GameOptions) -> Setup:
        game = find(self.game)
        options = replace(
            given,
            **self.model_dump(exclude={"lines", "veils", "companions", "difficulty", "short", "watching"}),
            lines=topics([self.lines]),
            veils=topics([self.veils]),
            companions=tuple(character(one, "A companion") for one in self.companions),
        )
        if self.watching:
            return replace(options, name="", pronouns="").setup(game, human=False)
        if not self.difficulty:
            return options.setup(game, human=True)
        # A facilitator has a seat only where there is a GM's, and no character.
        setup = replace(options, role=GM, name="", pronouns="").setup(game, human=GM in game.roles)
        return replace(setup, practice=Practice(self.difficulty, self.short))
