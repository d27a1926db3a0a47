"""Checks on a model's prose. They may cut a reply short or reject it; they never change the game."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from solo_ocean.kernel.game import Figure
from solo_ocean.kernel.questions import Facts
from solo_ocean.kernel.words import sentence_ends, sentences, stem, stems, topic_in, words
from solo_ocean.llm import phrases
from solo_ocean.llm.tidy import closed

MIN_WORDS = 3


class Rejected(Exception):
    """`fault` names the file in prompts/shared that tells the model what was wrong."""

    def __init__(self, fault: str, subject: str = "") -> None:
        super().__init__(WHY[fault].format(subject))
        self.fault, self.subject = fault, subject


WHY = {
    "empty": "the reply was empty",
    "refusal": "the model refused",
    "form": "the reply was not story prose",
    "puppet": "the reply spoke or chose for {}",
    "repeat": "the reply repeated earlier text",
    "dice": "the reply made up dice",
    "death": "the reply killed {}, who is alive",
    "ghost": "the reply had {} act, who is dead",
    "early": "the reply settled a risk before the dice",
    "won": "the reply told a success as a failure",
    "lost": "the reply told a failure as a success",
    "subject": "the reply left out {}",
    "topic": "the reply crossed a line or veil",
    "choice": "the reply was not one of the options",
}
FINAL = ("empty", "refusal")  # Asking again would only loop.


@dataclass(frozen=True)
class Context:
    cast: Sequence[Figure] = ()
    seat: int | None = None
    human: int | None = None
    facts: Facts = Facts()  # noqa: RUF009 (it is frozen)
    names: Sequence[str] = ()  # What the prose has to bring up.
    earlier: Sequence[str] = ()
    avoided: Sequence[str] = ()
    opening: str = ""  # Written for the model, and not held against it.

    @property
    def speaker(self) -> Figure | None:
        return next((figure for figure in self.cast if figure.seat == self.seat), None)


def _narration(text: str) -> str:
    """The text with speech blanked out, letter for letter."""
    return re.sub(
        r'"[^"]*"?|“[^”]*”?', lambda speech: '"' + " " * (len(speech[0]) - 2) + '"'[: len(speech[0]) - 1], text
    )


def _acts(name: str, narration: str, harmless: frozenset[str]) -> int | None:
    """Where that character is first made to speak or do something of their own will."""
    who = rf"(?<![\w'’]){re.escape(name)}"
    spoken = rf"{who}\s*(?:\([^)]*\))?:\s*[\"A-Z]|\b(?:{phrases.SAYING}) {who}(?![\w'’])(?<!\bask {re.escape(name)})"
    found = [
        match.start()
        for match in re.finditer(spoken, narration)
        if not re.search(
            r"\b(?:I|it|card|label|tag|sign|name|that|which|reads?)\b",
            narration[max(0, match.start() - 14) : match.start()],
            re.I,
        )
    ]
    found += [
        match.start()
        for match in re.finditer(
            rf"{who}['’]s (?:voice|words?) (?:\w+ly )?(?:{phrases.SAYING}|cuts|breaks|rings|echoes|is|comes)\b",
            narration,
        )
    ]
    subject = rf"(?:^|[.!?…\"\n,;:—–]\s*|\b(?:and|as|but|while|then|so|until|before|when|now|suddenly)\s+){who}"
    for match in re.finditer(
        rf"{subject}(?:,[^,.]{{1,50}},)?(?: and (?:I|[A-Z]\w+))? (?:\w+ly |just |then |now |also )?(\w+)(?: (\w+))?",
        narration,
    ):
        verb, after = match[1].casefold(), (match[2] or "").casefold()
        joint = re.search(rf"{who} and (?:I|[A-Z])", match[0])
        if verb in ("is", "was", "are", "has", "will") and after:
            willed = stem(after) in phrases.WILLED and (after.endswith("ing") or verb in ("has", "will"))
        elif verb in ("looks", "turns"):
            willed = after in phrases.TOWARD
        else:
            willed = stem(verb) in phrases.WILLED if joint else verb.endswith("s") or verb in phrases.DECIDED
        if willed and verb not in harmless:
            found.append(match.start() + match[0].index(name))
    return min(found, default=None)


def cut(text: str, context: Context) -> tuple[str, Rejected | None]:
    """Stop before the sentence where the reply takes over someone else's character or the dice's job."""
    narration, given = _narration(text), len(context.opening)
    stops: list[tuple[int, Rejected]] = []
    # What was written for the model may have anyone do anything.
    own = max([0, *(end for end in sentence_ends(text) if end <= given)])
    theirs = " " * own + narration[own:]
    for figure in context.cast:
        if figure.seat == context.seat:
            continue
        if script := re.search(
            rf"(?m)(?:^|(?<=[.!?\"] )){re.escape(figure.name)}(?:'s seat)?(?: \([^)]*\))?:", text[own:]
        ):
            stops.append((own + script.start(), Rejected("puppet" if figure.alive else "ghost", figure.name)))
        if figure.seat == context.human and figure.alive:
            you = re.search(
                rf"(?:^|[.!?,\"]\s*)([Yy]ou) (?:\w+ly )?(?:{phrases.YOU_DO})\b", theirs.lstrip().rjust(len(theirs), ".")
            )
            for at in (_acts(figure.name, theirs, phrases.BEFALLS), you.start(1) if you else None):
                if at is not None and at >= given:
                    stops.append((at, Rejected("puppet", figure.name)))
    if context.facts.outcome == "open" and (settled := _first(phrases.SETTLED, narration, given)) is not None:
        stops.append((settled, Rejected("early")))
    if not stops:
        return text, None
    at, why = min(stops, key=lambda stop: stop[0])
    ends = [end for end in sentence_ends(text) if end <= at] + [text.rfind("\n", 0, at), 0]
    kept = text[: max(ends)].strip()
    # In `"Run!" Mara says`, the speech is hers too.
    if kept.endswith(('"', "”")) and re.match(
        rf"\s*\S+ (?:{phrases.SAYING})\b|\s*(?:{phrases.SAYING})\b", text[len(kept) :]
    ):
        kept = re.sub(r'["“][^"“]*["”]$', "", kept).strip()
    return kept, why


def _first(pattern: str, text: str, start: int = 0) -> int | None:
    """Where the text first states this as a fact, and not as a fear, a hope or a denial."""
    for match in re.finditer(pattern, text, re.I):
        sentence = re.split(r"[.!?;]", text[: match.start()])[-1]
        if match.end() > start and not re.search(phrases.UNREAL, sentence, re.I):
            return match.start()
    return None


def _check_form(text: str, context: Context) -> None:
    if re.search(phrases.REFUSAL, text, re.I):
        raise Rejected("refusal")
    if re.search(r'^\s*(?:\{|\[\s*["{\[\d])|"\w+"\s*:\s*["\[{\d]|<\|', text) or re.search(
        phrases.OUT_OF_STORY, text, re.I
    ):
        raise Rejected("form")
    if re.search(phrases.DICE, text, re.I):
        raise Rejected("dice")
    if topic_in(text, context.avoided):
        raise Rejected("topic")


def _check_lives(text: str, context: Context) -> None:
    narration = _narration(text)
    for figure in context.cast:
        if figure.name in context.facts.dying:
            continue
        speaking, name = figure.seat == context.seat, re.escape(figure.name)
        if figure.alive:
            dies = phrases.DIES.format(name=name) + (f"|{phrases.I_DIE}" if speaking else "")
            # Stakes are a promise, and they can't promise a death.
            promised = re.sub(r"\b[Ii]f\b", "As", text) if context.facts.outcome == "open" else text
            if _first(dies, promised, len(context.opening)) is not None:
                raise Rejected("death", figure.name)
        elif _acts(figure.name, narration, phrases.REMAINS) is not None or (
            speaking and re.search(r"\bI\b", narration)
        ):
            raise Rejected("ghost", figure.name)


def _check_repeats(written: str, context: Context) -> None:
    said = [" ".join(words(sentence)) for sentence in sentences(written)]
    whole = " ".join(said)
    if len(set(long := [one for one in said if len(one) > 25])) < len(long):
        raise Rejected("repeat")
    for earlier in context.earlier:
        before = " ".join(words(earlier))
        if len(whole) > 20 and fuzz.ratio(whole, before) >= 82:
            raise Rejected("repeat")
        if any(45 <= len(one) <= len(before) and fuzz.partial_ratio(one, before, score_cutoff=88) for one in said):
            raise Rejected("repeat")


def _check_outcome(text: str, context: Context) -> None:
    last = sentences(text)[-1]
    if context.facts.outcome == "lost":
        triumph = _first(phrases.TRIUMPH, last)
        spoiled = triumph is not None and re.search(phrases.REVERSAL, last[triumph:], re.I)
        harmless = not context.names and not re.search(phrases.SETBACK, text, re.I)
        if (triumph is not None and not spoiled) or harmless:
            raise Rejected("lost")
    if context.facts.outcome == "won" and _first(phrases.DEFEAT, last) is not None:
        raise Rejected("won")
    for name in context.names:
        wanted, found = stems(name), stems(text)
        # The head noun will do: "the log" for "the dive log".
        if wanted and stem(words(name)[-1]) not in found and len(wanted & found) * 2 < len(wanted) and name not in text:
            raise Rejected("subject", name)


def vet(text: str, context: Context) -> str:
    """The prose to keep. Raises `Rejected` if there is none."""
    if not text[len(context.opening) :].strip():
        raise Rejected("empty")
    kept, why = cut(text, context)
    written = kept[len(context.opening) :]
    if why and len(words(written)) < MIN_WORDS:
        raise why
    if not words(written):
        raise Rejected("form")
    _check_form(kept, context)
    _check_lives(kept, context)
    _check_repeats(written, context)
    _check_outcome(kept, context)
    return closed(" ".join(kept.split()))
