"""What a typed line does, going by its words. It is for a table with no model that can read it."""

import re

from solo_ocean.english.syntax import addressed
from solo_ocean.games.ocean.oracle import keywords
from solo_ocean.kernel.talk import ANYONE, EVERYONE

_NAME = (
    r"(?P<name>(?:(?!\b(?:and|to|with|before|while|so|but|because|instead|now|next|together|first)\b)[\w' -]){1,50})"
)
_MOVE = re.compile(
    r"(?i)\b(?:we|I|let'?s|let us) (?:all |both |should )?(?:go|head|walk|move|return|hurry|set off|lead \w+(?: \w+)?)"
    rf"(?: (?:back|on|over|down|up|off))? (?:to|into|for|towards?) (?=the\b|(?-i:[A-Z])){_NAME}"
)
_KEEPS = re.compile(
    rf"(?i)\bI (?:pick up|pocket|keep|take) (?:the|an?) (?!lead|chance|step|breath|look|risk|stairs){_NAME}"
)
_GIFT = re.compile(rf"(?i)\bI (?:give|hand|pass) (?:\w+ )??(?:the|my) {_NAME}")
_PASSED_ON = re.compile(r"(?i)\b(?:give|hand|pass) (?:it|them) to\b")
_ATTACK = r"\bI (?:attack|punch|stab|shoot|strangle|hit|kill) @"
_ESCAPE = re.compile(r"(?i)\b(?:we|I|let'?s) (?:escape(?! from| the)|(?:go|make|run) for the way out)")
_LOOK = re.compile(r"(?i)\bI (?:\w+ly )?(?:look|listen|open|read|examine|inspect|peer|search|check|study)\b")
_REQUEST = re.compile(r"(?i)\b(?:please|(?:can|could|will|would) you (?!remember|recall|tell|say|see|hear|think))")
_ALL = re.compile(r"(?i)\b(?:any(?:one|body)|every(?:one|body)|(?:any|all) of you|you all)\b")


def intent(text: str, listeners: list[str], survivors: list[str], kind: str) -> dict[str, str]:
    """The fields of a `notice`, given whether the line sounds easy or risky."""
    to = addressed(text, listeners) or (EVERYONE if _ALL.search(text) and keywords.is_question(text) else ANYONE)
    if victim := addressed(text, survivors, [_ATTACK]):
        return {"kind": "risky", "deed": "attack", "to": victim}
    if _ESCAPE.search(text):
        return {"kind": "risky", "deed": "escape", "to": to}
    fields = {"kind": "easy", "to": to}
    if kept := _KEEPS.search(text):
        if to in survivors and _PASSED_ON.search(text):
            return fields | {"act": "gift", "gift": kept["name"].strip()}
        fields["keeps"] = kept["name"].strip()
    if (move := _MOVE.search(text)) and "?" not in text and not keywords.is_hard(text):
        return fields | {"act": "move", "place": move["name"].strip()}
    if to in survivors and (gift := _GIFT.search(text)):
        return fields | {"act": "gift", "gift": gift["name"].strip()}
    if to in survivors and _REQUEST.search(text):
        return fields | {"act": "request"}
    if kind == "risky":
        return {"kind": kind, "deed": "risk", "to": to}
    looks = to == ANYONE and (_LOOK.search(text) or keywords.is_searching(text))
    return fields | {"act": "look" if looks else "talk"}
