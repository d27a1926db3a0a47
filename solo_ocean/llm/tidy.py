"""Getting at the prose in a reply: without thinking, wrapping or an unfinished last sentence."""

import re

from solo_ocean.kernel.words import clean, sentence_ends

_TAGS = "think|thinking|thought|reasoning"
_PREAMBLE = re.compile(
    r"^(?:(?:sure|certainly|of course|okay|ok|absolutely|alright|got it)\b[!,.]*\s*)?"
    r"(?:here(?:'s|’s| is| are)|this is|below is)\b[^\n:]{0,60}"
    r"\b(?:scene|reply|response|answer|description|narration|obstacle|stakes|clue|sentences?|story|text|line|take|attempt|version)"
    r"\b[^\n:]{0,50}:\s*|^(?:sure|certainly|absolutely)!\s*\n",
    re.I,
)
_SIGN_OFF = re.compile(
    r"\s*(?:\n-{3,}|\(?\bNote:|Let me know if|Would you like me to|I hope (?:this|that) helps|What do you do\b).*", re.S
)


def without_thinking(text: str) -> str:
    text = re.sub(rf"(?s)^.*</(?:{_TAGS})>", "", text)
    # An unclosed tag hides the rest, and so does what may be the start of one.
    return re.sub(rf"(?s)<(?:{_TAGS})>.*|</?[a-z]{{0,9}}$", "", text)


def unfenced(text: str) -> str:
    return re.sub(r"```\w*", "", without_thinking(text)).strip()


def tidy(text: str, speaker: str) -> str:
    text = _SIGN_OFF.sub("", _PREAMBLE.sub("", clean(without_thinking(text))))
    text = re.sub(r"(?m)^#{1,6} .*\n|\*\*|^\[[^\]\n]*\]\n", "", _PREAMBLE.sub("", unfenced(text)))
    if speaker:
        text = re.sub(rf"(?im)^\s*{re.escape(speaker)}(?:'s seat)?(?: \([^)\n]*\))?:\s*", "", text)
    return re.sub(r"\s*\n\s*", "\n", re.sub(r" {2,}", " ", text)).strip()


def whole_sentences(text: str) -> str:
    return text[: ends[-1]] if (ends := sentence_ends(text)) else ""


def closed(text: str) -> str:
    """Close speech that was cut off."""
    return text + '"' * (text.count('"') % 2) + "”" * (text.count("“") > text.count("”"))
