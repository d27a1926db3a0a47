"""Small tools for prose: cleaning it, measuring it and wording the rules' own lines."""

import re
import unicodedata
from collections.abc import Sequence
from math import ceil

from solo_ocean.kernel.scripts import MARKS

ARTICLES = ("the", "a", "an")
_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_WORD = re.compile(rf"[^\W_]+(?:[{MARKS}]+[^\W_]*)*")


def clean(text: str) -> str:
    """Make text safe to print and to store: no control characters, no lone surrogates, plain newlines."""
    text = _ESCAPE.sub("", text).replace("\r\n", "\n").replace("\r", "\n").replace("\t", " ")
    return _SURROGATE.sub("\ufffd", _CONTROL.sub("", text)).strip()


def words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFC", text.casefold()))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def the(name: str) -> str:
    """`Pump gallery` as it reads inside a sentence."""
    first = name.split()[0]
    if first.casefold() in ARTICLES:
        return first.casefold() + name[len(first) :]
    return f"the {name[0].lower()}{name[1:]}" if first.istitle() and name[1:] == name[1:].lower() else f"the {name}"


def listed(things: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(things[:-1])} {last} {things[-1]}" if len(things) > 1 else "".join(things)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def tokens(text: str) -> int:
    """A high guess at a model's token count. Scripts other than Latin cost about a token a byte."""
    plain = len(text.encode("ascii", "ignore"))
    return ceil(plain / 3.7) + len(text.encode()) - plain
