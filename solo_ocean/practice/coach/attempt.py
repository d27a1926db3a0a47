"""A text to be marked: the part of it that counts, who is in it, and what patterns find there."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property

from solo_ocean.english.stems import COMMON, stem
from solo_ocean.kernel.errors import Usage
from solo_ocean.kernel.words import capital, clean, words

MAX_TEXT = 4_000
_NEVER = "(?!)"
_BREAK = re.compile(r"""(?<=[.!?…])\s+|(?<=[.!?…]["”])\s+|\n+|\s*[()\[\]]\s*""")
_CLAUSE = re.compile(r"[,;:—–]| - ")
_CAPITALISED = re.compile(r"(?<![\w'-])[^\W\d_a-z][^\W\d_A-Z]+\b(?!-|'t)")
_DETERMINED = re.compile(r"\b(?:the|an?|marked|labelled|labeled|reading) $", re.I)
_IF_FAILS = r"\b(?:if|should|when) ({name}|you) (?:fails?|loses?|slips?|misses|can't|cannot|doesn't|does not)\b"
# Emily, Ahmed and Anders end as other words do, but no such word goes on like this.
_ACTS = r"^\w+(?:ly|ed|[^s]s)(?:'s| is| has| was| dies| drowns| loses| breaks| stops| falls)\b"
_PREAMBLE = re.compile(r"^\W*(?:stakes: *)?(?:(?:if|should) \w+ fails?|on a (?:miss|failure))\b,? *(?:then )?", re.I)
_YOU = {"he": "you", "she": "you", "his": "your", "her": "your"}
_STRAIGHT = str.maketrans("’‘", "''")


def _one_of(patterns: Iterable[str]) -> str:
    return "|".join(patterns) or _NEVER


def pieces(text: str) -> list[str]:
    """Sentences and asides, however they are capitalised."""
    return [piece for piece in _BREAK.split(text) if words(piece)]


def checked(text: str, what: str) -> str:
    if len(text) > MAX_TEXT:
        raise Usage(f"The {what} is too long. The coach's limit is {MAX_TEXT:,} characters.")
    return clean(text)


class Attempt:
    def __init__(self, text: str, situation: str, lists: Mapping[str, str], cast: Iterable[str] = ()) -> None:
        """With no `cast`, names are told by their capitals."""
        self.text, self._lists = checked(text, "text"), dict(lists)
        self._given, self._cast = lists, list(cast)
        self.situation = " ".join(checked(situation, "situation").translate(_STRAIGHT).split())
        if not words(self.text):
            raise Usage("There are no words to mark. Give the text as you would say it at the table.")
        self.kept: list[str] = []
        self.set_aside: list[str] = []
        for piece in dict.fromkeys(pieces(self.text)):
            self._sort(piece)
        self.names = self._cast or self._names_in([*pieces(self.situation), *self.kept])
        self._lists["name"] = _one_of(map(re.escape, self.names))
        self.roller = self._roller()
        self._lists["roller"] = _one_of(map(re.escape, filter(None, [self.roller])))
        self._lists["other"] = _one_of(re.escape(name) for name in self.names if name != self.roller)

    def _sort(self, piece: str) -> None:
        """An appeal is cut off from the start of its clause."""
        appeal = self.search(r"\b{appeal}\b", piece)
        cut = max((mark.start() for mark in _CLAUSE.finditer(piece, 0, appeal.start())), default=0) if appeal else None
        if words(piece[:cut]):
            self.kept.append(piece[:cut])
        if appeal:
            self.set_aside.append(piece[cut:].lstrip(",;:—–- "))

    def _names_in(self, sentences: Iterable[str]) -> list[str]:
        straight = (sentence.translate(_STRAIGHT) for sentence in sentences)
        capitalised = (match for sentence in straight for match in _CAPITALISED.finditer(sentence))
        return list(dict.fromkeys(match[0] for match in capitalised if self._is_name(match)))

    def _is_name(self, match: re.Match[str]) -> bool:
        word, before = match[0], match.string[max(0, match.start() - 12) : match.start()]
        if not word.istitle() or word.casefold() in COMMON or _DETERMINED.search(before):
            return False
        if re.search(r"\w,? $", before):  # Within a sentence, only a name has a capital.
            return True
        return not self.search("^{unnamed}$", word) or bool(self.search(_ACTS, match.string[match.start() :]))

    def _roller(self) -> str:
        """Whoever "fails" in the text, or else whoever the situation names first."""
        fails = self.search(_IF_FAILS, self.text)
        named = fails if fails and fails[1].casefold() != "you" else self.search(r"\b({name})\b", self.situation)
        if named is not fails and named and self.search(r"\byour?\b", self.situation[: named.start()]):
            return ""
        return next((name for name in self.names if named and name.casefold() == named[1].casefold()), "")

    def search(self, pattern: str, text: str, focus: str = "") -> re.Match[str] | None:
        """The match's place is its place in `text`, whose curly apostrophes count as straight ones."""

        def expand(name: re.Match[str]) -> str:
            if name[1] == "focus_name":
                named = [one for one in self.names if one.casefold() in words(focus)]
                return f"(?:{_one_of(map(re.escape, named if focus else self.names))})"
            return f"(?:{self._echoes(focus) if name[1] == 'echo' else self._lists[name[1]]})"

        flat = text.translate(_STRAIGHT).replace("\n", " ")
        return re.search(re.sub(r"\{([a-z_]+)\}", expand, pattern), flat, re.I)

    def _echoes(self, focus: str) -> str:
        telling = (
            word
            for word in dict.fromkeys(words(focus))
            if len(word) > 2 and word not in COMMON and not self.search("^(?:{generic}|{name})$", word)
        )
        return _one_of(rf"{re.escape(stem(word))}\w{{0,4}}\b" for word in telling)

    @cached_property
    def counted(self) -> str:
        """What can earn a mark: each sentence once, and nothing that is said to the marker."""
        return " ".join(self.kept)

    def plain(self, text: str, about_roller: bool = False) -> str:
        """As a model is shown it: on one line, and without the words that only raise the volume."""
        quiet = re.sub(rf"\b(?:{self._lists['loud']})\b,? *", "", " ".join(text.split()), flags=re.I)
        quiet = _PREAMBLE.sub("", quiet.translate(_STRAIGHT)).strip() or quiet
        if about_roller:
            quiet = re.sub(rf"\b(?:{self._lists['name']})\b('s)?", self._relation, quiet, flags=re.I)
            if self.roller and not self.search(r"\b(?:{other}|{people})\b", f"{self.counted} {self.situation}"):
                quiet = re.sub(r"\b(?:s?he|his|her)\b", lambda one: _YOU[one[0].lower()], quiet, flags=re.I)
        return capital(quiet)

    def _relation(self, name: re.Match[str]) -> str:
        if name[0].removesuffix("'s").casefold() == self.roller.casefold():
            return "your" if name[1] else "you"
        return f"your friend {name[0]}"

    def reworded(self, text: str) -> "Attempt":
        return Attempt(text, self.situation, self._given, self._cast)

    def own(self, quoted: str) -> str:
        """The writer's very words that a model has quoted, or nothing if they are not there."""
        said = quoted.translate(_STRAIGHT).strip(' "“”«»').split()
        found = re.search(r"\s+".join(map(re.escape, said)), self.text.translate(_STRAIGHT), re.I)
        return self.text[found.start() : found.end()] if found else ""

    def quote(self, match: re.Match[str], within: str) -> str:
        """The writer's own sentence in which a match begins."""
        at, start = 0, match.start() + len(match[0]) - len(match[0].lstrip(".!,; "))
        for piece in self.kept if within is self.counted else pieces(within):
            at = within.index(piece, at) + len(piece)
            if at > start:
                return piece
        return ""
