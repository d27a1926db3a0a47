"""Getting at the prose in a reply: without thinking, wrapping or an unfinished last sentence."""

import re

from solo_ocean.english.sentences import sentence_ends
from solo_ocean.english.stems import COMMON
from solo_ocean.kernel.markup import without_markup
from solo_ocean.kernel.words import clean

_JOINT = re.compile(r" (?:and|at|before|by|for|from|in|into|on|so|that|to|using|while|with|without) ")
_RELATING = "above across against along among around behind below between during inside near outside within without"
_NO_NAME = COMMON | set(_RELATING.split())
# A fence that names a programming language is left, for the guards to reject.
_PROSE_FENCE = re.compile(r"```(?:(?:text|txt|plaintext|markdown|md)\n|(?![\w+]+\n))")

_EAGER = r"(?:sure(?: thing)?|certainly|of course|okay|ok|absolutely|alright|got it|understood|great)\b[!,.]* ?"
_CRAFT = r"\b(?:scene|reply|response|description|narration|continuation|paragraph|passage|sentences?|version)\b"
_ALSO_TALK = r"\b(?:answer|obstacle|stakes|clue|story|text|lines?|take|attempt|turn|part|go)\b"
_OFFER = r"(?:here(?:['’]s| is| are| you)|below is|let me|let['’]s|I['’]ll|I will|I can|I['’]d be)\b"
_PREAMBLE = re.compile(
    rf"(?:{_EAGER}\n?)?(?:{_OFFER}|this is the\b)[^\n:]{{0,60}}{_CRAFT}[^\n:]{{0,60}}(?::|[.!]\n)\s*"
    # A survivor may say `Here is my answer: no`, so these need one more sign of an assistant.
    rf"|{_EAGER}\n?{_OFFER}[^\n:]{{0,60}}{_ALSO_TALK}[^\n:]{{0,60}}(?::|[.!]\n)\s*"
    rf"|{_OFFER}[^\n:]{{0,60}}{_ALSO_TALK}[^\n:]{{0,60}}:\n"
    rf"|{_EAGER}(?:I can (?:do|help with) that[.!]|I['’]d be (?:happy|glad) to[^\n]{{0,40}})?\n"
    r"|(?:certainly|absolutely|I['’]d be happy to help)! ",
    re.I,
)
_LABEL = re.compile(
    r"\A(?:assistant|GM|game master|narrator|narration|response|reply|scene(?: \d+)?|obstacle|stakes|clue):", re.I
)
_DECORATION = re.compile(r"^#{1,6} .*\n|\*\*|^\[[^\]\n]*\]\n|\A-{3,}\n|^> ", re.M)
_SIGN_OFF = re.compile(
    r"\n-{3,}|(?:\n\(?|\()(?:Note|OOC|Word count):"
    r"|Let me know (?:if|how|what) you(?:['’]d| would) like"
    r"|Let me know if (?:this works|you (?:want|need) (?:any )?changes)"
    r"|(?:Would you like|Do you want) me to (?:continue|write|revise|expand|adjust|describe)\b"
    r"|(?<![\"“])I hope (?:this|that) helps[.!]\Z"
    r"|(?<![\"“])What (?:do|will|would) you (?:like to )?do(?: next| now)?\?\Z"
)


def unfenced(text: str) -> str:
    return re.sub(r"```\w*", "", without_markup(text)).strip()


def _spaced(text: str) -> str:
    """With single spaces and no empty lines, so that no pattern has a run of blanks to crawl through."""
    return "\n".join(filter(None, (" ".join(row.split()) for row in text.split("\n"))))


def tidy(text: str, speaker: str) -> str:
    text = _spaced(_PROSE_FENCE.sub("\n", clean(without_markup(text))))
    text = _DECORATION.sub("", text)
    if preamble := _PREAMBLE.match(text):
        text = _DECORATION.sub("", text[preamble.end() :])
    if sign_off := _SIGN_OFF.search(text):
        text = text[: sign_off.start()]
    if speaker:
        text = re.sub(rf"(?im)^{re.escape(speaker)}(?:'s seat)?(?: \([^)\n]*\))?[:：]", "", text)
    return _spaced(_LABEL.sub("", text))


def whole_sentences(text: str) -> str:
    """Thai has no full stop, and puts a space where a sentence ends."""
    ends = sentence_ends(text) or [gap.start() for gap in re.finditer(r"(?<=[ก-ໝ]) (?=[ก-ໝ])", text)]
    return text[: ends[-1]] if ends else ""


def shortened(clause: str, limit: int) -> str:
    """Without as many of its last phrases as it takes to fit. It stays too long rather than become one word."""
    joints = [found.start() for found in _JOINT.finditer(clause) if clause.find(" ") < found.start() <= limit]
    return clause[: joints[-1]] if len(clause) > limit and joints else clause


def subject(phrase: str) -> str:
    """What it begins by naming: `the screw` in `the screw is not only loose`."""
    said = phrase.split()
    common = [word.casefold() in _NO_NAME for word in said]
    return " ".join(said[: next((at for at in range(1, len(said)) if common[at] and not common[at - 1]), None)])


def as_name(text: str, most: int) -> str:
    """More than `most` words are the start of a sentence, and its subject will do."""
    return text if len(text.split()) <= most else " ".join(subject(text).split()[:most])
