"""Reading a narration by its words: what it involves, whether it is hard, and whom it speaks to.

This is only ever advice. It becomes a fact through an answer that the rules check and the save records.
"""

import re
from collections.abc import Sequence
from functools import cache

from solo_ocean.games.ocean.gear import CONDITIONS
from solo_ocean.games.ocean.tables import table
from solo_ocean.kernel.words import sentences, stem, words

_SPEECH = re.compile(r'"[^"]*"?|“[^”]*”?')
_ASKING = re.compile(r"\?|\bask(s|ing)?\b|\b(what|whats|why|where|who|how|when|which)\b.*\byour?\b|\b(do|are|can|will|did) you\b")


def _stemmed(text: str) -> str:
    return " " + " ".join(map(stem, words(text))) + " "


@cache
def _pattern(phrases: str) -> re.Pattern[str]:
    choices = [
        r"(?: \S+){0,4} ".join(re.escape(_stemmed(part).strip()) for part in phrase.split("_"))
        for phrase in phrases.split(",")
        if phrase.strip()
    ]
    return re.compile(f" (?:{'|'.join(choices)}) " if choices else "(?!)")


def _has(stemmed: str, phrases: str) -> bool:
    return _pattern(phrases).search(stemmed) is not None


def involves(obstacle: str, approach: str, names: Sequence[str]) -> list[str]:
    lexicon = table("reading")["involves"]
    scene, doing = _stemmed(obstacle), _stemmed(approach)
    found = {key for key, row in lexicon.items() if _has(doing, row.get("doing", ""))}
    found |= {key for key, row in lexicon.items() if _has(scene + doing, row.get("about", ""))}
    named = any(name.casefold() in words(f"{obstacle} {approach}") for name in names)
    if not found - {"monster", "darkness"}:
        found |= {key for key, row in lexicon.items() if _has(doing, row.get("weak", ""))}
    if "monster" in found or not named:
        found -= {"arguing", "survivor"}
    elif "fighting" in found:
        found.add("survivor")
    if "monster" in found and "breaking" in found and _has(doing, "it, its") and not _has(doing, "door, wall, glass"):
        found = found - {"breaking"} | {"fighting"}  # Smashing a creature is a fight.
    if "fighting" in found or "survivor" in found:
        found -= {"lifting", "jumping"}
    return [condition for condition in CONDITIONS if condition in found]


def is_question(text: str) -> bool:
    return _ASKING.search(text.casefold()) is not None


def is_hard(text: str) -> bool | None:
    """None when the words don't say."""
    narration, lexicon = table("reading")["narration"], table("reading")["involves"]
    deeds = [
        _stemmed(clause)
        for sentence in sentences(_SPEECH.sub(" ", text))
        if not is_question(sentence)
        for clause in re.split(r"\b(?:then|and|but)(?= [iI] )", sentence)
        if words(clause)
    ]
    deeds = [deed for deed in deeds if not _has(deed, narration["unreal"]) and not _has(deed, narration["easy"])]
    calm = [_pattern(narration["calm"]).match(deed.removeprefix(" i")) is not None for deed in deeds]
    for deed, starts_calmly in zip(deeds, calm, strict=True):
        # After "I look at", a pump is only a pump. What follows "then" or "and" is another deed.
        rest = "".join(re.split(r" (?=then |and )", deed, maxsplit=1)[1:]) if starts_calmly else deed
        if _has(rest, narration["hard"]) or any(_has(rest, row.get("doing", "")) for row in lexicon.values()):
            return True
    return False if all(calm) else None


def is_talk(text: str) -> bool:
    """With an obstacle open, whatever is not plainly talk or looking is a try at it."""
    deeds = _SPEECH.sub(" ", text)
    looking = re.match(r"\W*(?:i )?(?:look|listen|watch|wait|say|tell|nod|shrug|stare|glance|think|whisper)", deeds, re.I)
    return is_hard(text) is not True and (is_question(text) or not words(deeds) or looking is not None)


def addressed(text: str, names: Sequence[str]) -> str | None:
    """The survivor who is spoken to, rather than spoken of."""
    best, best_score = None, 0
    for name in names:
        who = rf"(?<!\w){re.escape(name)}(?![\w'’])"
        clues = (
            (5, rf"\b(?:ask|asks|asking|tell|turn to|say to|whisper to|call to|hey|ok|okay|so),? {who}"),
            (4, rf"(?:^|[,.!?\"“]\s*){who}\s*(?:[,.!?:\"”]|$)"),
            (3, rf"{who}\W*$|^\W*{who} (?:what|why|where|who|how|do|can|are|will|did|have)"),
            (1, who),
        )
        score = next((score for score, pattern in clues if re.search(pattern, text, re.I)), 0)
        if score > best_score:
            best, best_score = name, score
    return best


def reserved(question: str) -> str:
    """Why `/ask` may not settle this, if it may not."""
    lexicon, asked = table("reading")["mysteries"], _stemmed(question)
    doer = re.match(r"\W*(?:do|does|can|could|will|would) (?:i|we)\b", question, re.I)
    deed = doer and is_hard("I" + question[doer.end() :].rstrip("? "))
    if deed or (doer and _has(asked, lexicon["outcomes"])):
        return "Only a risk settles whether you manage something hard. Narrate the attempt."
    what = re.match(r"\W*(?:is|are|was|were|am|did)\b(?! there)", question, re.I)
    if what and _has(asked, lexicon["subjects"]) and _has(asked, lexicon["natures"]):
        return "Only a clue settles anything about a mystery."
    return ""
