"""The choices that make a table, as people give them, and their checking into a `Setup`."""

import re
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, get_args

from solo_ocean.config.limits import letters_within
from solo_ocean.config.paths import expanded
from solo_ocean.games import all_options
from solo_ocean.games.declaration import Game
from solo_ocean.kernel.errors import Usage
from solo_ocean.kernel.questions import MAX_NAME
from solo_ocean.kernel.setup import GM, Agreement, Character, Harshness, Setup
from solo_ocean.kernel.words import clean, listed, tokens, words

MAX_AGREED = 370  # Characters, each for the tone, the premise, and lines and veils together.
# They are in every prompt, so they share their room. The last of it is kept for lines and veils.
AGREEMENT_TOKENS, _SAFETY_TOKENS = 400, 100


def topics(given: Iterable[str]) -> tuple[str, ...]:
    """Lines or veils, from text with commas between them. "No spiders" means spiders."""
    parts = (part for text in given for part in re.split(r"[,;\n]| and | or ", clean(text)))
    named = (re.sub(r"(?i)^(?:no|never|not)\s+", "", " ".join(part.split())) for part in parts)
    return tuple(topic for topic in named if words(topic) and topic.casefold() not in ("no", "none", "nothing"))


def _one_of(value: str | None, known: Iterable[str], what: str) -> str:
    """The first is the default."""
    names = list(known)
    chosen = re.sub(r"[\s_]+", "-", value.strip().casefold()) if value else next(iter(names), "")
    if value and not names:
        raise Usage(f"This game has no --{what}.")
    if value and chosen not in names:
        raise Usage(f"--{what} can be {listed(names, 'or')}, not {value!r}.")
    return chosen


def rules_named(game: Game[Any], names: Iterable[str], flag: str) -> tuple[str, ...]:
    """The game's topics, in its own order."""
    named = {_one_of(name, game.topics, flag) for name in names}
    return tuple(topic for topic in game.topics if topic in named)


def _short(value: str | None, what: str) -> str:
    text = " ".join(clean(value or "").split())
    if len(text) > MAX_NAME:
        raise Usage(f"The {what} can be at most {MAX_NAME} characters.")
    return text


def _refuse_too_long(tone: str, premise: str, avoided: str) -> None:
    for what, text, room in (
        ("tone", tone, (AGREEMENT_TOKENS - _SAFETY_TOKENS) // 2),
        ("premise", premise, AGREEMENT_TOKENS - _SAFETY_TOKENS - tokens(tone)),
        ("lines and veils", avoided, AGREEMENT_TOKENS - tokens(tone) - tokens(premise)),
    ):
        if (fit := letters_within(text[:MAX_AGREED], room)) < len(text):
            raise Usage(f"Keep the {what} to {fit} letters, with spaces. That is {len(text):,}.")


@dataclass(frozen=True)
class GameOptions:
    """None is "not said"."""

    game: str | None = None
    seats: int | None = None
    seed: int | None = None
    role: str | None = None
    name: str | None = None
    pronouns: str | None = None
    length: str | None = None
    tone: str | None = None
    stakes: str | None = None
    lines: tuple[str, ...] | None = None
    veils: tuple[str, ...] | None = None
    premise: str | None = None
    cast: tuple[Character, ...] = ()
    companions: tuple[Character, ...] = ()  # From cards. They take the seats that the cast and the human leave.
    show: tuple[str, ...] = ()
    own: Mapping[str, int | str] = field(default_factory=dict)  # The game's own options.

    @classmethod
    def given(cls, said: Mapping[str, Any]) -> "GameOptions":
        """From flags, by their names in Python. Those that are not the table's are passed over."""
        known = {one.name: said[one.name] for one in fields(cls) if one.name in said}
        known |= {name: topics(known[name]) for name in ("lines", "veils") if name in known}
        if "cast" in known:
            from solo_ocean.config.cast import read_files

            paths = known["cast"] if isinstance(known["cast"], list | tuple) else [known["cast"]]
            known["cast"], known["companions"] = read_files([expanded(path) for path in paths])
        own = {name: said[key] for name in all_options() if (key := name.replace("-", "_")) in said}
        return cls(**known, own={name: int(one) if isinstance(one, bool) else one for name, one in own.items()})

    def _seated(self, game: Game[Any], role: str) -> list[Character]:
        """Whoever takes a name from the cast plays that character. Otherwise a companion is never the human's."""
        name, cast = _short(self.name, "name").casefold(), [*self.cast, *self.companions]
        names = [one.name.casefold() for one in cast]
        if twice := [one.name for one in cast if one.name and names.count(one.name.casefold()) > 1]:
            raise Usage(f"The cast has two characters called {twice[0]}.")
        if name and name in names:
            return sorted(cast, key=lambda one: one.name.casefold() != name)
        place = game.roles[role] - (GM in game.roles) if role else -1
        if len(self.cast) <= place < len(cast):
            cast.insert(place, Character())
        return cast

    def setup(self, game: Game[Any], human: bool) -> Setup:
        role = _one_of(self.role, game.roles, "role") if human else ""
        cast = self._seated(game, role)
        fits = len(cast) in game.seats and not (self.companions and len(cast) < game.default_seats)
        usual = len(cast) if fits else game.default_seats
        seats = usual if self.seats is None else self.seats
        if seats not in game.seats:
            raise Usage(f"{game.title} takes {game.seats[0]} to {game.seats[-1]} seats, not {seats}.")
        if len(cast) > seats:
            room = f"--seats is {seats}" if self.seats else f"{game.title} takes at most {game.seats[-1]}"
            yours = " with yours" * (len(cast) > len(self.cast) + len(self.companions))
            raise Usage(f"The cast has {len(cast)} characters{yours}, but {room}.")
        own = dict(self.own)
        for name, value in self.own.items():
            if (option := game.options.get(name)) is None:
                raise Usage(f"{game.title} has no option --{name}.")
            if option.words:
                own[name] = _one_of(str(value), option.words, name)
            elif value not in option.values:
                given = f"the text {value!r}" if isinstance(value, str) else value
                raise Usage(f"--{name} can be {option.low} to {option.high}, not {given}.")
        length = game.lengths.get(_one_of(self.length, game.lengths, "length"))
        tone = " ".join(clean(self.tone or next(iter(game.tones), "")).split())
        lines, veils = self.lines or (), self.veils or ()
        premise = " ".join(clean(self.premise or "").split())
        _refuse_too_long(tone, premise, ", ".join(lines + veils))
        show = rules_named(game, self.show, "show")
        name = _short(self.name, "name")
        stakes: Any = _one_of(self.stakes or Agreement().stakes, get_args(Harshness), "stakes")
        setup = Setup(
            game.key,
            secrets.randbelow(1_000_000) if self.seed is None else self.seed,
            seats,
            game.roles[role] if human else None,
            name,
            _short(self.pronouns, "pronouns"),
            (length.options(seats) if length else {}) | own,
            Agreement(game.tones.get(tone.casefold(), tone), stakes, lines, veils, premise, show),
            role,
            tuple(cast),
        )
        if why := game.objection(setup):
            raise Usage(why)
        return setup
