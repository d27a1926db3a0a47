"""Lists of words that guess at a facilitator's meaning, where no model can read it."""

import re
from collections.abc import Mapping

from solo_ocean.english.stems import stem
from solo_ocean.kernel.scripts import folded, standing_alone
from solo_ocean.kernel.words import words

_HARSH = re.compile(
    r"\b(?:shut (?:up|it|your)|stupid|idiot\w*|moron\w*|dumb|pathetic|useless|lame|rubbish|garbage|crap|sucks?|annoying"
    r"|selfish|childish|obnoxious|ruin(?:ing|ed) (?:it|this|the game|every\w+)|(?:you(?:'re| are)|so|that's) boring"
    r"|you (?:always|never)|nobody (?:cares|asked|likes)|no one (?:cares|asked|likes)|grow up|get out|or leave"
    r"|what(?:'s| is) wrong with you|be quiet|stop talking|(?:fuck|piss|sod) (?:off|you)|jerk|loser|asshole)\b"
)
_PUSHY = re.compile(
    r"\b(?:(?<!do )you (?:have to|must|need to|should|ought to|have got to)|speak up|say something"
    r"|(?:talk|contribute) more|why (?:are|aren't|don't|won't) you|come on|hurry|pay attention|wake up"
    r"|everyone(?:'s| is) waiting)\b"
)
_DENIED = re.compile(r"(?:\bnot|n't|\bno|\bnever|\bnothing)(?: \w+){0,2} $")
_PRAISE = re.compile(r"\b(?:great|good|nice|love[ds]?|lovely|brilliant|perfect|excellent|thanks?|well done|awesome)\b")
_REQUEST = re.compile(r"\?|n't\b|\b(?:but|could|can|please|let|try|need|would|stop|keep|give|make|not|only|just|now)\b")
_CORRECTION = re.compile(
    r"n't\b|\b(?:not|no|stop|less|fewer|too|more|instead|enough|keep|let|try|again|ease|back|rather|only|without"
    r"|drop|cut|leave|hold|dial|rein|avoid|redo|bit)\b"
)
_INVITATION = re.compile(
    r"\b(?:(?:what|how) (?:do|does|are|is|would|about)|hear from|over to|your turn|your go|anything to add"
    r"|(?:say|tell (?:us|me)) more)\b"
)
_APOLOGY = re.compile(r"(?:\w+, )?(?:i'm |i am )?(?:so )?(?:sorry|my (?:bad|mistake|apologies))\b|i apologi[sz]e")
_TURN = re.compile(r"\b(?:but|could|can|please|need|stop)\b")  # From an apology to a request.
_HANDING_TO = r"(?:hear from|over to|what about|how about) "


def _plain(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").split())


def _first(pattern: re.Pattern[str], text: str) -> str:
    plain = _plain(text)
    meant = (found for found in pattern.finditer(plain) if not _DENIED.search(plain[: found.start()][-40:]))
    return next((found[0] for found in meant), "")


def harsh(text: str) -> str:
    """The words that would sting, if any."""
    shouted = len(words(text)) >= 3 and text.isupper()
    return _first(_HARSH, text) or (" ".join(text.split()[:4]) if shouted else "")


def pushy(text: str) -> str:
    """The words that leave no room to say no, if any."""
    return _first(_PUSHY, text)


def only_praise(text: str) -> bool:
    return bool(_PRAISE.search(" ".join(words(text)[:3]))) and not _REQUEST.search(_plain(text))


def apologises(text: str) -> bool:
    return bool(_APOLOGY.match(_plain(text))) and not _TURN.search(_plain(text))


def corrects(text: str) -> bool:
    """Whether it asks for something to be done differently, whatever that is."""
    return bool(_CORRECTION.search(_plain(text)))


def invites(text: str) -> bool:
    return bool(_INVITATION.search(_plain(text)))


def cues_in(text: str, cues: str) -> int:
    return len({stem(word) for word in words(text)} & {stem(word) for word in cues.split()})


def mentioned(text: str, names: Mapping[str, int]) -> list[int]:
    plain = _plain(folded(text))
    return sorted({seat for name, seat in names.items() if re.search(standing_alone(name), plain)})


def addressed(text: str, names: Mapping[str, int]) -> int | None:
    """Who is handed the floor; or else called by name; or else the only one mentioned."""
    plain = _plain(folded(text))
    for before, after in ((_HANDING_TO, ""), (r"(?:^|[.!?] )(?:\w+,? )?", "[,:]"), (", ", "[,.!?]*$"), ("", "")):
        seats = {seat for name, seat in names.items() if re.search(rf"{before}{standing_alone(name)}{after}", plain)}
        if len(seats) == 1:
            return seats.pop()
    return None
