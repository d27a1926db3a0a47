"""What a player is given, what it replies, and what a game's oracle offers it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from solo_ocean.english.sentences import sentences
from solo_ocean.english.stems import topic_in
from solo_ocean.kernel.dice import Luck
from solo_ocean.kernel.entries import Author
from solo_ocean.kernel.history import Summary
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.questions import PASS, Answer, Question
from solo_ocean.kernel.setup import Agreement

_TRIES = 4


class Story(Protocol):
    """The story as one seat has heard it."""

    def lines(self) -> Sequence[Line]: ...

    def prose(self, ref: int) -> str: ...

    def summary(self) -> Summary: ...


@dataclass(slots=True)
class Turn:
    """Everything a player is given. It holds neither the state nor the seed."""

    question: Question
    view: Any  # The game's own kind of `View`.
    story: Story
    luck: Luck
    agreement: Agreement
    human: int | None
    retries: int = 0  # Tellings of this that were turned down, so that the next one differs.
    given: Mapping[str, str] = field(default_factory=dict)  # Fields that are already settled.
    steer: str = ""
    struck: Sequence[str] = ()  # Prose that must not come back. Checked against, and never put in a prompt.
    keep_summary: Callable[[Summary, Author], None] = lambda summary, author: None
    oracle: "Oracle | None" = None  # That of the game's edition, or another for a player with a habit.
    inventive: bool = False  # The edition leaves the story to a model that can invent it.

    @property
    def heard(self) -> str:
        return "" if self.question.heard is None else self.story.prose(self.question.heard)


@dataclass(frozen=True, slots=True)
class Reply:
    answer: Answer
    author: Author
    model: str = ""
    opening: int = 0  # How many characters of a model's prose the program supplied, for it to go on from.
    why: str = ""  # Why the oracle stood in.
    silent: bool = False  # The model gave no reply to reject.


@dataclass(slots=True)
class Advice:
    """The oracle's decision. A model may overrule the fields in `open`: those are the story's choices."""

    fields: dict[str, str] = field(default_factory=dict)
    move: str = ""
    open: tuple[str, ...] = ()

    def fitted(self, turn: Turn) -> "Advice":
        """What is already settled stands, fields that don't apply go, and those left undecided get the usual."""
        if self.move and not turn.given:
            return self
        decided, fields = {**self.fields, **turn.given}, dict[str, str]()
        for blank in turn.question.fields:
            if blank.applies(fields) and (blank.name in decided or not blank.quiet):
                usual = next(iter(blank.options), "") if blank.default is None else blank.default
                fields[blank.name] = decided.get(blank.name, usual)
        return Advice(fields, open=tuple(name for name in self.open if name not in turn.given))


def correction(turn: Turn, view: Any) -> Advice:
    """For `/world`. The oracle has nothing to correct, so it only finishes what a human has begun."""
    return Advice({"name": view.here or "this place"}) if turn.given else Advice(move=PASS)


@dataclass(frozen=True, slots=True)
class Spark:
    """The oracle's own prose, and the ideas in it for a model to write from."""

    text: str
    ideas: Mapping[str, str] = field(default_factory=dict)
    prompt: str = ""  # The prompt file, where the question's key alone doesn't say.
    names: tuple[str, ...] = ()  # What a model's prose has to bring up.
    hint: str = ""  # The idea in brief, where `text` says too much for `/hint`.


@dataclass(frozen=True, slots=True)
class Brief:
    """What a model that invents is given for one question. `prompts/GAME/invent_PROMPT.md` has the form to fill."""

    prompt: str
    values: Mapping[str, str] = field(default_factory=dict)
    fields: Mapping[str, str] = field(default_factory=dict)  # Those that are not the model's to decide.
    # By row: the words that it may hold, each with the fields that it settles. The field `move` makes a move instead.
    menus: Mapping[str, Mapping[str, Mapping[str, str]]] = field(default_factory=dict)
    quoted: tuple[str, ...] = ()  # Rows that pick words out of prose.
    notes: tuple[str, ...] = ()  # Rows that the model writes for itself, and that are not kept.
    guesses: Mapping[str, str] = field(default_factory=dict)  # The oracle's, for rows that a model isn't asked.
    retells: tuple[str, ...] = ()  # Earlier prose that it is no fault to repeat.
    backstory: bool = False  # It may tell what the human's character did before the story began.
    whole: bool = False  # Its fields mean nothing without its prose, so a stand-in keeps none.
    apart: bool = False  # Its rows read one line, and can do without the story.
    faithful: bool = False  # Its rows restate what was said, so copying is wanted.
    secrets: tuple[str, ...] = ()  # What the prose must not give away.
    recalls: bool = False  # Even its short form needs what only this seat has seen.
    joins: Callable[[Mapping[str, str]], Mapping[str, str]] = lambda rows: {}  # Fields that are made from notes.


@dataclass(frozen=True)
class Oracle:
    """A game's built-in player."""

    advise: Callable[[Turn], Advice]
    write: Callable[[Turn, Mapping[str, str]], Spark]  # Given the settled fields.
    ideas: tuple[str, ...] = ()  # Those that every spark has, and so any prompt may use.
    reads: tuple[str, ...] = ()  # The questions whose prose sways its decisions. `simulate` writes no other.
    brief: Callable[[Turn, Advice], Brief | None] | None = None

    def spark(self, turn: Turn, fields: Mapping[str, str]) -> Spark:
        """Write something that has no struck sentence in it, and crosses no line or veil."""
        struck = {sentence for text in turn.struck for sentence in sentences(text)}
        if not struck and not turn.agreement.avoided:
            return self.write(turn, fields)
        for again in range(_TRIES):
            spark = self.write(replace(turn, retries=turn.retries + again), fields)
            told = sentences(spark.text)
            fit = [one for one in told if one not in struck and not topic_in(one, turn.agreement.avoided)]
            if fit == told:
                return spark
        return replace(spark, text=" ".join(fit) or "It happens off screen.")

    def reply(self, turn: Turn) -> Reply:
        advice = self.advise(turn)
        text = self.spark(turn, advice.fields).text if turn.question.prose and not advice.move else ""
        return Reply(Answer(text, advice.fields, advice.move), "oracle")
