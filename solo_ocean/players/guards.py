"""Checks on a model's prose. They may cut a reply short or reject it; they never change the game."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from solo_ocean.english import agency, phrases, syntax
from solo_ocean.english.sentences import sentence_ends, sentences
from solo_ocean.english.stems import stem, stems, topic_in
from solo_ocean.kernel.questions import Facts
from solo_ocean.kernel.scripts import closed, straightened
from solo_ocean.kernel.view import Figure
from solo_ocean.kernel.words import words
from solo_ocean.players import language

MIN_WORDS = 3
_COMPARED_CHARS = 2_000  # Fuzzy matching is quadratic, and a repeat shows well within this.
_COMPARED_SENTENCES = 20
_ECHO_WORDS = 5  # This many in a row, twice in one reply, is a stutter and not a style.
_ECHO_WORDS_ELSEWHERE = 9  # `Il n'y a pas` is five.
_TELLING_SHARE = 0.6
_DICE_NOTATION = re.compile(r"(?i)\b\d{0,2}d(?:4|6|8|10|12|20)s?(?<!(?-i: D)\d)\b")
_SPEECH_TAG = re.compile(r"""(?:[,!?]"|",)[ —–-]+[^\W\d]+ \Z""")  # As in `„Warte“, sagt `.


class Rejected(Exception):
    """`fault` names the file in prompts/shared that tells the model what was wrong."""

    def __init__(self, fault: str, subject: str = "") -> None:
        super().__init__(WHY[fault].format(subject))
        self.fault, self.subject = fault, subject


WHY = {
    "empty": "the reply was empty",
    "refusal": "the model refused",
    "blocked": 'the server turned the prompt down, saying "{}"',
    "thinking": "the model spent its whole allowance on thinking",
    "form": "the reply was not story prose",
    "puppet": "the reply spoke or chose for {}",
    "repeat": "the reply repeated earlier text",
    "dice": "the reply made up dice",
    "death": "the reply killed {}, who is alive",
    "ghost": "the reply had {} act, who is dead",
    "disabled": "the reply had {} act, who is out of action",
    "early": "the reply settled a risk before the dice",
    "won": "the reply told a success as a failure",
    "lost": "the reply told a failure as a success",
    "subject": "the reply left out {}",
    "topic": "the reply crossed a line or veil",
    "secret": "the reply said too much",
    "field": "the reply had no usable {}",
    "choice": "the reply was not one of the options",
}
FINAL = ("empty", "refusal", "blocked", "thinking")  # Asking again would only loop.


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
    done: str = ""  # What the human has just narrated. To echo it decides nothing for them.
    backstory: bool = False  # The rules ask what a character did long ago.
    secrets: Sequence[str] = ()  # What the speaker knows, and must not tell.
    orders: str = ""  # What the model was told to do, which a small one may say back.
    foreign: bool = False  # The human is not writing in English.

    @property
    def speaker(self) -> Figure | None:
        """The character whom the seat is playing. A GM has none."""
        return next((figure for figure in self.cast if figure.seat == self.seat), None)

    @property
    def protected(self) -> list[Figure]:
        """The human's living characters, unless the human has asked the model to play them."""
        return [one for one in self.cast if one.seat == self.human != self.seat and one.alive]

    def reads_as_english(self, text: str) -> bool:
        """If not, the patterns would misread it: `dice` is Spanish for `says`."""
        return not language.is_foreign(text, self.cast, expected=self.foreign)


def vet(text: str, context: Context) -> str:
    """The prose to keep. Raises `Rejected` if there is none."""
    if not text[len(context.opening) :].strip():
        raise Rejected("empty")
    _check_refusal(straightened(text))
    kept, why = text, None
    if overstep := _first_overstep(text, context):
        kept, why = _up_to(text, overstep[0]), overstep[1]
    written = kept[len(context.opening) :]
    if why and len(language.spoken(written)) < MIN_WORDS:
        raise why
    if not words(written):
        raise Rejected("form")
    plain, english = straightened(kept), context.reads_as_english(kept)
    _check_form(plain, context)
    if any(_gives_away(one, context.secrets) for one in sentences(kept)):
        raise Rejected("secret")
    if english:
        _check_dice(plain)
        _check_lives(plain, context)
    _check_repeats(written, context, _ECHO_WORDS if english else _ECHO_WORDS_ELSEWHERE)
    if english:
        _check_outcome(plain, context)
        _check_subjects(plain, context)
    return closed(" ".join(kept.split()))


def cut(text: str, context: Context) -> tuple[str, Rejected | None]:
    """What may be shown of a reply that is still arriving, and why the rest need not be waited for.

    A doubtful sentence is hidden at once but judged only when it ends: `Mara takes` may go on `the blow`.
    """
    if not (overstep := _first_overstep(text, context)):
        return text, None
    at, why = overstep
    ended = any(end > at for end in sentence_ends(text)) or "\n" in text[at:]
    return _up_to(text, at), why if ended else None


def discreet(draft: str, secrets: Sequence[str]) -> str:
    """With a secret to keep, a sentence is shown only once it is whole and has been checked."""
    if not secrets:
        return draft
    start = 0
    for end in sentence_ends(draft):
        if _gives_away(draft[start:end], secrets):
            break
        start = end
    return draft[:start]


def _gives_away(sentence: str, secrets: Sequence[str]) -> bool:
    """Whether it has most of a secret's words. A hint has a few, and a paraphrase is missed."""
    said = stems(sentence)
    return any(len(said & (own := stems(one))) >= max(3, _TELLING_SHARE * len(own)) for one in secrets)


def _first_overstep(text: str, context: Context) -> tuple[int, Rejected] | None:
    narration = syntax.narration(text)
    rest = _oversteps if context.reads_as_english(text) else _tagged_speech
    found = (*_handed_lines(narration, context), *rest(narration, context))
    return min(found, key=lambda overstep: overstep[0], default=None)


def _handed_lines(narration: str, context: Context) -> Iterator[tuple[int, Rejected]]:
    """Where the reply turns into a script, which looks the same in any language."""
    given, yours = len(context.opening), context.protected
    for at, figure in agency.script_lines(narration, context.cast, yours[0] if yours else None):
        if at >= given and figure.seat != context.seat:
            yield at, Rejected("puppet" if figure.alive else "ghost", figure.name)
    if context.speaker and (label := phrases.GM_LINE.search(narration, given)):
        yield label.start(), Rejected("puppet", "the GM")


def _tagged_speech(narration: str, context: Context) -> Iterator[tuple[int, Rejected]]:
    """Speech, one word and a name: in most languages, that is who said it."""
    for one in syntax.mentions(narration, context.cast):
        silent = one.figure in context.protected or not (one.figure.alive or one.figure.name in context.facts.dying)
        if one.by_name and silent and (tag := _SPEECH_TAG.search(narration, max(0, one.start - 40), one.start)):
            begins = narration.rfind('"', 0, narration.index('"', tag.start()))
            yield max(0, begins), Rejected("puppet" if one.figure.alive else "ghost", one.figure.name)


def _oversteps(narration: str, context: Context) -> Iterator[tuple[int, Rejected]]:
    """Where the reply takes over the human's character, or the dice's job."""
    given, yours = len(context.opening), context.protected
    searches = [(one, agency.deeds(narration, context.cast, one, given)) for one in yours]
    searches += [(one, agency.deeds_of_you(narration, given)) for one in yours[:1]]
    for one, deeds in searches:
        if (first := next((at for at in deeds if not _excused(narration[at:], context)), None)) is not None:
            yield first, Rejected("puppet", one.name)
    if context.facts.outcome == "open" and (settled := next(syntax.stated(phrases.SETTLED, narration, given), None)):
        yield settled.start(), Rejected("early")


def _excused(deed: str, context: Context) -> bool:
    """Whether it echoes the human, as `Mara snaps` does after `I snap`, or is the past that was asked for."""
    if '"' in "".join(sentences(deed)[:1]):
        return False
    verb = "".join([word for word in words(deed[:80])[1:3] if word != "once"][:1])
    return stem(verb) in stems(context.done) or (context.backstory and agency.is_past(verb))


def _up_to(text: str, at: int) -> str:
    """The whole sentences before that position, and a clause that can stand as one."""
    narration = syntax.narration(text)
    start = max([0, text.rfind("\n", 0, at), *(end for end in sentence_ends(narration) if end <= at)])
    if narration[at].islower() and not syntax.before(narration, at).strip():  # A name that lacks its capital.
        start = at
    joint = re.search(r", (?:and|but|while|as) $", narration[start:at])
    if joint and re.match(r'\s*(?:"|(?:I|The|My) )', narration[start:at]):
        return text[: start + joint.start()] + "."
    return text[:start].strip()


def _check_refusal(text: str) -> None:
    if phrases.REFUSAL.search(text) or phrases.CURT_REFUSAL.match(text):
        raise Rejected("refusal")


def _check_form(text: str, context: Context) -> None:
    if phrases.MARKUP.search(text) or phrases.OUT_OF_STORY.search(text):
        raise Rejected("form")
    orders = [" ".join(words(one)) for one in sentences(context.orders)]
    if any(_alike(" ".join(words(one)), order) for one in sentences(text)[:_COMPARED_SENTENCES] for order in orders):
        raise Rejected("form")
    if topic_in(text, context.avoided):
        raise Rejected("topic")
    if _DICE_NOTATION.search(text):
        raise Rejected("dice")


def _check_dice(text: str) -> None:
    if any(not phrases.CRAFT.search(syntax.before(text, found.start())) for found in phrases.ROLLING.finditer(text)):
        raise Rejected("dice")
    if phrases.DICE.search(text):
        raise Rejected("dice")
    for sentence in filter(phrases.DICE_WORD.search, sentences(text)):
        if phrases.DICE_IN_PLAY.search(sentence) or not phrases.PROPS.search(sentence):
            raise Rejected("dice")


def _check_lives(text: str, context: Context) -> None:
    given, speaker, narration = len(context.opening), context.speaker, syntax.narration(text)
    spared = [figure for figure in context.cast if figure.alive and figure.name not in context.facts.dying]
    # Stakes are a promise, and they can't promise a death.
    for figure in agency.deaths(text, context.cast, given, promised=context.facts.outcome == "open"):
        if figure in spared:
            raise Rejected("death", figure.name)
    if speaker and speaker in spared and any(syntax.stated(phrases.I_DIE, narration, given)):
        raise Rejected("death", speaker.name)
    for figure in context.cast:
        if figure.alive and not figure.able and agency.exerts(narration, context.cast, figure, given, speaker):
            raise Rejected("disabled", figure.name)
        if figure.alive or figure.name in context.facts.dying:
            continue
        acts = next(agency.deeds(narration, context.cast, figure, given), None) is not None
        if acts or (figure == speaker and re.search(r"\bI\b", narration[given:])):
            raise Rejected("ghost", figure.name)


def _check_repeats(written: str, context: Context, echo: int) -> None:
    said = [" ".join(words(sentence)) for sentence in sentences(written)]
    long = [sentence for sentence in said if len(sentence) > 25]
    whole = " ".join(said)[:_COMPARED_CHARS]
    if len(set(long)) < len(long) or re.search(r"\b(\w.{3,60}? )\1{3}", whole + " "):
        raise Rejected("repeat")
    spoken = whole.split()
    runs = list(zip(*(spoken[start:] for start in range(echo)), strict=False))
    if len(set(runs)) < len(runs):
        raise Rejected("repeat")
    if len(spoken) >= MIN_WORDS and any(
        f" {' '.join(words(one))}".endswith(f" {whole}") for one in context.earlier[-2:]
    ):
        raise Rejected("repeat")  # However short, it only echoes the last speaker.
    telling = [sentence for sentence in long if 45 <= len(sentence) <= 300][:_COMPARED_SENTENCES]
    for earlier in context.earlier:
        before = " ".join(words(earlier))
        if len(whole) > 20 and _alike(whole, before[:_COMPARED_CHARS]):
            raise Rejected("repeat")
        if any(_within(sentence, before) for sentence in telling):
            raise Rejected("repeat")


def _alike(one: str, other: str) -> bool:
    return fuzz.ratio(one, other) >= 82 or (len(one) > 60 and fuzz.token_sort_ratio(one, other) >= 88)


def _within(sentence: str, text: str) -> bool:
    if not len(sentence) <= len(text) <= _COMPARED_CHARS:
        return sentence in text
    return fuzz.partial_ratio(sentence, text, score_cutoff=88) > 0


def _check_outcome(text: str, context: Context) -> None:
    given, outcome = len(context.opening), context.facts.outcome
    last = max(given, len(text.rstrip()) - len(sentences(text)[-1]))
    if outcome == "lost":
        progress = not context.names and phrases.PROGRESS.search(text)
        achieved = _stands(phrases.ACHIEVED, phrases.SPOILING, text, last)
        painless = (progress or achieved) and not phrases.SETBACK.search(text)
        won = _stands(phrases.SUCCESS, phrases.TAKEN_BACK, text, given)
        if painless or won or _stands(phrases.RELIEF, phrases.REVERSAL, text, last):
            raise Rejected("lost")
    if outcome == "won" and _stands(phrases.DEFEAT, phrases.RECOVERY, text, last):
        raise Rejected("won")


def _stands(claim: re.Pattern[str], undoing: re.Pattern[str], text: str, start: int) -> bool:
    """Is the claim made after `start`, with nothing near it to undo it?"""
    return any(
        not undoing.search(text[match.end() : match.end() + syntax.REACH])
        for match in syntax.stated(claim, text, start)
    )


def _check_subjects(text: str, context: Context) -> None:
    for name in context.names:
        if not _brought_up(straightened(name), text, context):
            raise Rejected("subject", name)
        if context.facts.outcome == "open" and not context.opening and _only_scenery(straightened(name), text):
            raise Rejected("subject", name)


def _brought_up(name: str, text: str, context: Context) -> bool:
    if figure := syntax.names(context.cast).get(name):
        pronouns = r"\b(?:I|[Mm]y|me)\b" if figure == context.speaker else r"\b[Yy]our?\b"
        if figure in (context.speaker, *context.protected[:1]) and re.search(pronouns, text):
            return True
    wanted, found = stems(name), stems(text)
    # The head noun will do: "the log" for "the dive log".
    return not wanted or name in text or stem(words(name)[-1]) in found or len(wanted & found) * 2 >= len(wanted)


def _only_scenery(name: str, text: str) -> bool:
    """As in `she breaks her leg in the lab`, which names the lab but threatens only a body."""
    found = list(re.finditer(re.escape(name.removeprefix("the ")), text, re.I))
    if len(found) != 1 or not phrases.BODY.search(lead := syntax.before(text, found[0].start())):
        return False
    rest = text[found[0].end() :]
    return bool(phrases.ONLOOKING.match(rest) or (phrases.ONLY_NEARBY.search(lead) and not words(rest)))
