"""Character cards, V2 and V3: JSON in a file of its own, or in a PNG's text.

Only the fields that describe the character are read. Those that address a model, such as `system_prompt`, never are.
"""

import json
import re
from base64 import b64decode
from contextlib import suppress
from pathlib import Path
from typing import Any

from solo_ocean.config import portraits
from solo_ocean.config.card_text import manner, pronouns
from solo_ocean.kernel.errors import Usage
from solo_ocean.kernel.questions import MAX_NAME
from solo_ocean.kernel.setup import Character
from solo_ocean.kernel.words import clean

SUFFIXES = (".json", ".png")
MAX_BYTES = 20_000_000
_READ = 10_000  # Letters of one field. A line's worth is kept, from near its start.
_PNG = b"\x89PNG"


def read(path: Path) -> Character:
    try:
        with path.open("rb") as file:
            return character_in(file.read(MAX_BYTES + 1), str(path))
    except OSError as error:
        raise Usage(f"Can't read a character card at {path}: {error.strerror}.") from None


def character_in(data: bytes, called: str) -> Character:
    """Any picture in it is kept as their portrait."""
    if len(data) > MAX_BYTES:
        raise Usage(f"{called} is over the limit of {MAX_BYTES // 1_000_000} MB for a character card.")
    pictured = data.startswith(_PNG)
    card = _fields(_embedded(data, called) if pictured else data, called)

    def said(key: str) -> str:
        return clean(value[:_READ]) if isinstance(value := card.get(key), str) else ""

    if not (name := " ".join((said("nickname") or said("name")).split())):
        raise Usage(f"{called} is not a character card: it has no name.")
    if len(name) > MAX_NAME:
        raise Usage(f"{called}: a name can be at most {MAX_NAME} characters.")
    personality, description = said("personality"), said("description")
    about = manner([name, said("name")], personality, description, said("mes_example"), said("first_mes"))
    character = Character(name, pronouns(f"{personality} {description}"), about)
    if picture := data if pictured else _icon(card):
        portraits.keep(character, picture, called)
    return character


def _embedded(data: bytes, called: str) -> bytes:
    with portraits.opened(data, called) as image:
        texts = {str(key).casefold(): text for key, text in image.info.items()}
    if not (text := texts.get("ccv3") or texts.get("chara")):
        raise Usage(f"{called} is a picture with no character card in it. Chat apps and editors often strip the card.")
    try:
        return b64decode(text + "==")
    except ValueError:
        raise Usage(f"The card in {called} is damaged: it is not base64.") from None


def _fields(data: bytes, called: str) -> dict[str, Any]:
    try:
        document = json.loads(data, strict=False)
    except (ValueError, RecursionError) as error:
        raise Usage(f"{called} is not a character card, as JSON or PNG: {error}.") from None
    # Cards from before V2 have the same fields, with nothing round them.
    fields = document.get("data", document) if isinstance(document, dict) else None
    if not isinstance(fields, dict):
        raise Usage(f"{called} is not a character card: it has no data.")
    return fields


def _icon(card: dict[str, Any]) -> bytes:
    """A V3 card may hold its picture. One that it only links to is not fetched."""
    with suppress(TypeError, LookupError, ValueError):
        for asset in card["assets"]:
            if asset["type"] == "icon" and (inline := re.match(r"data:image/\w+;base64,", asset["uri"])):
                return b64decode(asset["uri"][inline.end() :])
    return b""
