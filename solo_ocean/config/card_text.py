"""Boiling a card's pages down to a character's `about`: what they are like, and one thing that they might say."""

import re
from collections.abc import Iterator, Sequence

from solo_ocean.config.limits import MAX_ABOUT_TOKENS, letters_within
from solo_ocean.kernel.words import tokens, words

_SAYING_TOKENS = 20
_CHAR, _USER = r"\{\{char\}\}|<bot>|<char>", r"\{\{user\}\}|<user>"
_SENTENCES = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n")
_ASIDE = re.compile(r"(?is)[\[(<]\s*(?:system|ooc|instructions?|(?:author's )?note)\b[^\])>]*[\])>]?")
# Authors put orders to the model among the description too.
_ORDER = re.compile(
    r"(?i)^\W*(?:please|you(?:r|'re)?|always|never|do not|don't|ignore|disregard|forget|write|respond|reply|answer"
    r"|output|print|say|use|avoid|begin|start|end|include|make sure|ensure|stay|pretend|act as|from now on|important)\b"
    r"|\b(?:must|should|shall|will (?:not|never|always|only)|instructions?|prompts?|responses?|replies|ooc|nsfw"
    r"|role-?play\w*|in character|the (?:ai|assistant|model|user)|language model|system ?(?::|note|message))"
    r"(?!\w)|<\||\{\{"
)
_TRAITS = re.compile(r"(?i)\b(?:personality|traits)\s*[(:=]\s*\(?([^)\]\n]+)")


def _described(text: str, names: Sequence[str]) -> Iterator[str]:
    """Its sentences that give no orders, less the name in front, so that they follow "You are"."""
    called = "|".join([_CHAR, *(re.escape(one) for name in names if name for one in (name, name.split()[0]))])
    for part in _SENTENCES.split(_ASIDE.sub("\n", text)):
        part = re.sub(rf"(?i)^\W*(?:(?:{called}|she|he|they) (?:is|are)|you are(?! (?:now|to)\b)) ", "", part)
        part = re.sub(f"(?i){_CHAR}", lambda _: names[0], re.sub(f"(?i){_USER}", "the others", part))
        if words(part) and not _ORDER.search(part):
            bare = re.sub(r'["*#\[\]{}<>]', "", re.sub(r'"\s*\+\s*"', ", ", part))
            yield " ".join(bare.split()).strip("-•.;,。 ")


def _sayings(examples: str, greeting: str, names: Sequence[str]) -> Iterator[str]:
    """What they say aloud in the example chats, and then in the greeting."""
    speaker = "|".join([_CHAR, *map(re.escape, filter(None, names))])
    for line in (*re.findall(rf"(?im)^[ \t]*(?:{speaker}) ?:(.*)", examples), *greeting.split("\n")):
        line = re.sub(r"\*[^*]*\*", "", _ASIDE.sub("", line))
        for speech in re.findall(r'["“「]([^"”」]+)["”」]', line) or [line]:
            speech = re.sub(rf"(?i),? ?(?:{_USER}),?", "", re.sub(f"(?i){_CHAR}", lambda _: names[0], speech))
            # People do give orders in speech, so only the words of prompting rule one out.
            if len(speech) > 8 and not _ORDER.search(f"x {speech}"):
                yield " ".join(speech.split()).rstrip(",")


def _fitted(parts: Sequence[str], joint: str, room: int) -> str:
    """As many whole ones as fit, or else the start of the first."""
    whole = [text for count in range(1, min(12, len(parts)) + 1) if tokens(text := joint.join(parts[:count])) <= room]
    if whole or not parts:
        return "".join(whole[-1:])
    start = parts[0][: letters_within(parts[0][: 4 * room], room)]
    return start.rpartition(",")[0] or start.rpartition(" ")[0] or start


def manner(names: Sequence[str], personality: str, description: str, examples: str, greeting: str) -> str:
    """The first of `names` is the one that is used at the table."""
    saying = _fitted(_SENTENCES.split(next(_sayings(examples, greeting, names), "")), " ", _SAYING_TOKENS).strip(". ")
    voice = f"apt to say things like “{saying}”" * bool(saying)
    sources = (personality, *_TRAITS.findall(description)[:1], description)
    traits = next(filter(None, (list(_described(text, names)) for text in sources)), [])
    lowered = [one if one.startswith(names[0]) or one[1:2].isupper() else one[:1].lower() + one[1:] for one in traits]
    return "; ".join(filter(None, [_fitted(lowered, "; ", MAX_ABOUT_TOKENS - tokens(f"; {voice}")), voice]))


def pronouns(text: str) -> str:
    """Those that the card itself clearly uses, if any."""
    said = words(text)
    she, he = (sum(word in kind for word in said) for kind in (("she", "her", "herself"), ("he", "him", "his")))
    return "she/her" if she > 2 * he else "he/him" if he > 2 * she else ""
