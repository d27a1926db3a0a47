"""Small tools for prose: cleaning it, splitting it and comparing its words."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil

_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_WORD = re.compile(r"[^\W_]+")
_SENTENCE_END = re.compile(
    r"""(?<!\bDr)(?<!\bMr)(?<!\bMs)(?<!\bMrs)(?<![.!?…])[.!?…]++["”'’)\]]*+(?=\s+[^\sa-z]|\s*$)|[。！？]+["”」]?"""
)
_CALLING = (  # Best first, with @ for the name. Calling someone by name outranks asking or telling them.
    r"(?:^|[.!?\"“]|\b(?:hey|ok|okay|so|but|please),?)\s*@\s*[,:]|,\s*@\s*\?",
    r"\b(?:ask|asks|asking|turn to|say to|whisper to|call to|hey|ok|okay),? @",
    r"(?:^|[,.!?\"“]\s*)@\s*(?:[,.!?:\"”]|$)",
    r"^\W*@ (?:what|why|where|who|how|do|can|are|will|did|have|tell)",
    r"\b(?:tell|so) @",
    r"@\W*$",
    "@",
)
_COMMON = """a about after again all an and any are as at back be been before but by can could did do does down for
from had has have he her here him his how i if in into is it its just like me more my no not now of off on one only
or our out over s she so some still t than that the their them then there these they this those through to too under
up us very was we were what when where which while who why will with would you your"""
COMMON = frozenset(_COMMON.split())


def clean(text: str) -> str:
    """Make text safe to print and to store: no control characters, no lone surrogates, plain newlines."""
    text = _ESCAPE.sub("", text).replace("\r\n", "\n").replace("\r", "\n").replace("\t", " ")
    return _SURROGATE.sub("\ufffd", _CONTROL.sub("", text)).strip()


def words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """Strip English endings, so that `drowns`, `drowned` and `drowning` compare equal."""
    word = re.sub(r"(?<=\w\w)ie[sd]$", "y", word)
    word = re.sub(r"(?<=\w{3})(?:ing|ed|es|(?<!s)s)$", "", word)
    return re.sub(r"(?<=\w\w)(\w)\1$", r"\1", re.sub(r"(?<=\w{3})e$", "", word))


def stems(text: str) -> set[str]:
    """The words that carry meaning."""
    return {stem(word) for word in words(text) if word not in COMMON}


def topic_in(text: str, topics: Iterable[str]) -> str:
    """The first topic whose every meaningful word is in the text, or an empty string."""
    return next((topic for topic in topics if (wanted := stems(topic)) and wanted <= stems(text)), "")


def sentence_ends(text: str) -> list[int]:
    return [match.end() for match in _SENTENCE_END.finditer(text)]


def sentences(text: str) -> list[str]:
    """Split into sentences. An unfinished last one is kept."""
    cuts = [0, *sentence_ends(text), len(text)]
    return [part for start, end in pairwise(cuts) if (part := text[start:end].strip())]


def first_words(text: str, count: int = 4) -> str:
    """Enough of the oracle's line to set a small model off in the right direction."""
    return " ".join(text.split()[:count]).rstrip(".,;:")


def addressed(text: str, names: Sequence[str]) -> str | None:
    """The one who is spoken to, rather than spoken of. Where the wording leaves it open, the earliest name given."""
    who = {name: rf"(?<!\w){re.escape(name)}(?![\w'’])" for name in names}
    return next(
        (name for clue in _CALLING for name in names if re.search(clue.replace("@", who[name]), text, re.I)), None
    )


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(things: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(things[:-1])} {last} {things[-1]}" if len(things) > 1 else "".join(things)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def tokens(text: str) -> int:
    """A high guess at a model's token count. Scripts other than Latin cost about a token a byte."""
    plain = len(text.encode("ascii", "ignore"))
    return ceil(plain / 3.7) + len(text.encode()) - plain


def gist(text: str, limit: int) -> str:
    """Summarise to about `limit` tokens by keeping whole sentences: the first, the last, then the most telling."""
    if tokens(text) <= limit:
        return text
    parts = list(dict.fromkeys(sentences(text)))
    middle = sorted(
        range(1, len(parts) - 1), key=lambda index: -len(stems(parts[index])) / (8 + len(words(parts[index])))
    )
    kept, spent = set(), 0
    for index in (0, len(parts) - 1, *middle):
        if index not in kept and spent + tokens(parts[index]) + 1 <= limit:
            kept.add(index)
            spent += tokens(parts[index]) + 1
    if 0 not in kept and spent < limit // 2:
        return text[: max(1, len(text) * (limit - 3) // tokens(text))].rstrip() + "…"
    return " ".join(parts[index] for index in sorted(kept))
