"""Reading what `--cast` names: a cast file, which people type by hand, or character cards."""

from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from solo_ocean.config import cards
from solo_ocean.config.limits import MAX_ABOUT_TOKENS, letters_within
from solo_ocean.config.text_files import read_toml
from solo_ocean.kernel.errors import Usage
from solo_ocean.kernel.questions import MAX_NAME
from solo_ocean.kernel.setup import Character
from solo_ocean.kernel.words import clean, listed

_HEADS = ("character", "characters", "cast")
_KEYS = [field.name for field in fields(Character)]
_FORM = 'Begin each character with a line [[character]], and then lines such as name = "Mara".'


def read_files(paths: Sequence[Path]) -> tuple[tuple[Character, ...], tuple[Character, ...]]:
    """The characters of the cast files, and those of the cards."""
    typed = [one for path in paths if path.suffix.casefold() not in cards.SUFFIXES for one in read_cast(path)]
    return tuple(typed), tuple(cards.read(path) for path in paths if path.suffix.casefold() in cards.SUFFIXES)


def read_cast(path: Path) -> tuple[Character, ...]:
    document = read_toml(path, "a cast", _FORM)
    if strange := [head for head in document if head.strip().casefold() not in _HEADS]:
        raise Usage(f"{path} has {strange[0]!r} outside any character. {_FORM}")
    if len(document) > 1:  # TOML keeps each spelling in a list of its own, so the order of seats is lost.
        raise Usage(f"{path} mixes {listed([f'[[{head}]]' for head in document])}. Spell them all alike.")
    rows: Any = next(iter(document.values()), [])
    rows = [rows] if isinstance(rows, dict) else rows
    if not (rows and isinstance(rows, list) and all(isinstance(row, dict) for row in rows)):
        raise Usage(f"{path} has no characters. {_FORM}")
    cast = tuple(character(row, f"{path}, character {number}") for number, row in enumerate(rows, start=1))
    names = [one.name.casefold() for one in cast]
    if twice := [one.name for one in cast if one.name and names.count(one.name.casefold()) > 1]:
        raise Usage(f"{path} has two characters called {twice[0]}.")
    return cast


def character(row: dict[str, Any], where: str) -> Character:
    said: dict[str, str] = {}
    for typed, value in row.items():
        key = typed.strip().casefold()
        if key not in _KEYS:
            raise Usage(f"{where}: there is no key {typed!r}. A character has {listed(_KEYS)}.")
        if key in said:
            raise Usage(f"{where} has {key} twice. {_FORM}")
        if not isinstance(value, str):
            raise Usage(f"{where}: {key} has to be text in quotes.")
        said[key] = " ".join(clean(value).split())
    one = Character(**said)
    if max(len(one.name), len(one.pronouns)) > MAX_NAME:
        raise Usage(f"{where}: a name or pronouns can be at most {MAX_NAME} characters.")
    if (fit := letters_within(one.about, MAX_ABOUT_TOKENS)) < len(one.about):
        raise Usage(f"{where}: keep about to some {fit // 10 * 10} letters.")
    return Character(one.name, "/".join(part.strip() for part in one.pronouns.split("/")), one.about.rstrip(". "))
