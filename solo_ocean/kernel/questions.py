"""What the table asks, what a player answers, and the check between them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from solo_ocean.kernel.dice import Luck
from solo_ocean.kernel.errors import Illegal
from solo_ocean.kernel.words import listed

TABLE = -1  # The seat for what the group settles together. It sees only what is public.
PASS = "pass"
YES_NO = {"yes": "yes", "no": "no"}
MAX_PROSE = 20_000
MAX_NAME = 60
MAX_DETAIL = 300


@dataclass(slots=True)
class Field:
    """One blank of a question: pick an option, tick several (joined by commas), or write a short name."""

    name: str
    ask: str
    options: Mapping[str, str] = field(default_factory=dict)
    kind: Literal["choice", "several", "name"] = "choice"
    refused: Mapping[str, str] = field(default_factory=dict)  # Case-folded names that won't do, with the reason.
    when: tuple[str, tuple[str, ...]] | None = None  # Asked only when that earlier field has one of these values.
    default: str | None = None
    quiet: bool = False  # A detail that AI seats add. A human is not troubled with it, and it may stay empty.
    secret: bool = False  # Only its seat may know the answer.

    def applies(self, given: Mapping[str, str]) -> bool:
        return self.when is None or given.get(self.when[0]) in self.when[1]

    def check(self, value: str) -> None:
        if self.kind == "name":
            limit = MAX_DETAIL if self.quiet else MAX_NAME
            if not (value or self.quiet) or len(value) > limit or "\n" in value:
                raise Illegal(f"That needs a name of 1 to {limit} characters, on one line.")
            if reason := self.refused.get(value.casefold()):
                raise Illegal(reason)
            return
        picks = ticked(value) if self.kind == "several" else [value]
        if len(set(picks)) < len(picks) or any(pick not in self.options for pick in picks):
            raise Illegal(f"{value!r} is not on offer. Choose from {listed(list(self.options), 'or')}.")


def quiet(name: str, secret: bool = False) -> Field:
    """A detail that only AI seats add."""
    return Field(name, "", kind="name", quiet=True, secret=secret)


def ticked(value: str) -> list[str]:
    return value.split(",") if value else []


@dataclass(frozen=True, slots=True)
class Facts:
    """What the rules have already settled, and prose must not contradict."""

    outcome: Literal["", "open", "won", "lost"] = ""  # `open`: the dice have yet to say.
    dying: tuple[str, ...] = ()  # Who may die in this prose.


@dataclass(slots=True)
class Question:
    seat: int
    key: str  # Names the prompt file and the oracle's rule.
    ask: str  # What the table wants, in words for a human.
    prose: bool = False
    fields: tuple[Field, ...] = ()
    exits: tuple[str, ...] = ()  # Moves that answer it instead, such as `pass`.
    about: Mapping[str, str] = field(default_factory=dict)  # Details that the seat may know.
    heard: int | None = None  # The prose that it responds to.
    facts: Facts = Facts()
    nth: int = 0  # How often this key was answered before.
    audience: tuple[int, ...] | None = None  # Who will hear the prose. None is everyone.
    wanted: tuple[str, ...] = ()  # The topics agreed to be shown that have yet to come up.

    def next_field(self, given: Mapping[str, str]) -> Field | None:
        """The next that a human has to fill."""
        return next(
            (one for one in self.fields if one.name not in given and not one.quiet and one.applies(given)), None
        )

    def luck(self, salt: int, strides: bool = False) -> Luck:
        return Luck(salt, f"{self.key} {self.nth} {self.seat}", strides)


@dataclass(frozen=True, slots=True)
class Answer:
    text: str = ""
    fields: Mapping[str, str] = field(default_factory=dict)
    move: str = ""


def taken(names: Iterable[str]) -> dict[str, str]:
    """What a name field refuses."""
    return {name.casefold(): f"{name} is taken." for name in names if name}


def check(question: Question, answer: Answer) -> None:
    """Raise `Illegal` unless the answer fills the question exactly."""
    if len(answer.text) > MAX_PROSE:
        raise Illegal(f"That is {len(answer.text):,} characters; the limit for one narration is {MAX_PROSE:,}.")
    if question.prose != bool(answer.text):
        raise Illegal("The table wants some words from you." if question.prose else "This takes a choice, not prose.")
    asked = set()
    for blank in question.fields:
        if blank.applies(answer.fields):
            blank.check(answer.fields.get(blank.name, ""))
            asked.add(blank.name)
    if not asked.issuperset(answer.fields):
        raise Illegal(f"Nobody asked for {listed(sorted(set(answer.fields) - asked))}.")
