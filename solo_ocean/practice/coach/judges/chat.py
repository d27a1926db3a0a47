"""A model's opinion of a text: one narrow question, a few examples, and a one-word answer."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files
from math import exp, inf, log

from solo_ocean.kernel.errors import Usage
from solo_ocean.kernel.words import words
from solo_ocean.llm.completion import Message
from solo_ocean.players.prompting import fill
from solo_ocean.practice.asking import ODDS, Asker
from solo_ocean.practice.coach.judges.opinion import Band, Opinion

CALIBRATION = "calibration.toml"
_SURE = log(4)  # Odds of four to one, for a model whose scores have not been calibrated.
_BARE_WORD = 2 * _SURE  # The score of an answer that comes with no probabilities.
NOT_ASKED = Band(-inf, inf)
_ROW = re.compile(r"^(?:(good|form):(.*)|(test:)?(.*)=>(.*))$", re.I | re.M)


@dataclass(frozen=True)
class Quiz:
    """A `coach_*.md` prompt: the question, the answers that are `Good:`, examples, and two or more `Test:` examples."""

    question: str
    good: frozenset[str]
    form: str
    examples: Sequence[tuple[str, str]]
    tests: Sequence[tuple[str, str]]

    @classmethod
    def parse(cls, name: str, body: str) -> "Quiz":
        rows = _ROW.findall(body)
        settings = {key.casefold(): value.strip() for key, value, *_ in rows if key}
        pairs = [(bool(test), text.strip(), "".join(words(word)[:1])) for key, _, test, text, word in rows if not key]
        good = frozenset(words(settings.get("good", "")))
        examples, tests = ([(text, word) for test, text, word in pairs if test == wanted] for wanted in (False, True))
        if any({word in good for _, word in some} != {True, False} for some in (examples, tests)):
            raise Usage(f"The prompt {name}.md needs a Good: line, and examples and Test: lines of both kinds.")
        return cls(_ROW.sub("", body).strip(), good, settings.get("form", "{text}"), examples, tests)

    def messages(self, text: str) -> list[Message]:
        """The text comes last, so that a server which caches prompts reads the examples once."""
        messages = [{"role": "system", "content": self.question}]
        for example, word in self.examples:
            messages += [{"role": "user", "content": example}, {"role": "assistant", "content": word}]
        return [*messages, {"role": "user", "content": text}]

    @property
    def fingerprint(self) -> str:
        """A calibration holds only for the very words that it was made with."""
        return sha256(repr((self.messages(self.form), sorted(self.good))).encode()).hexdigest()[:12]

    def log_odds(self, likely: Mapping[str, float], said: str) -> float | None:
        """Of a good answer against a bad one. None if the model gave neither."""
        answers = {word for _, word in self.examples}
        mass = {True: 0.0, False: 0.0}
        for token, logprob in likely.items():
            # A token may be only the start of a word, as `v` is of `vague`.
            start = token.strip().casefold()
            if len(sides := {word in self.good for word in answers if word.startswith(start)}) == 1:
                mass[sides.pop()] += exp(min(0, logprob))
        if sum(mass.values()) > 0.5:
            unlisted = max(exp(min(0, *likely.values())), 1e-12)  # No likelier than the last that is listed.
            return log((mass[True] or unlisted) / (mass[False] or unlisted))
        word = "".join(words(said)[:1])
        return None if word not in answers or likely else _BARE_WORD if word in self.good else -_BARE_WORD


class Judge:
    def __init__(self, asker: Asker) -> None:
        self._asker, self.name = asker, asker.name
        known = tomllib.loads(files(__package__).joinpath(CALIBRATION).read_text("utf-8"))
        self._calibration: dict[str, dict[str, float]] = next(
            (bands for name, bands in known.items() if name.casefold() in self.name.casefold()), {}
        )
        self._passed: dict[str, bool] = {}
        self._bare = False

    @property
    def caveat(self) -> str:
        """What a reader should know about the opinions so far."""
        if not self._passed:
            return ""
        bare = " It gives no probabilities, so its doubts don't show." * self._bare
        return f"The coach is not calibrated for {self.name}: it only gets two test questions a criterion.{bare}"

    def quiz(self, prompt: str) -> Quiz:
        return Quiz.parse(prompt, self._asker.templates.find(prompt).body)

    def score(self, quiz: Quiz, text: str) -> float | None:
        result = self._asker.ask(quiz.messages(text), 1 if self._asker.stepwise else 16, ODDS)
        self._bare |= bool(result.text) and not result.likely
        return quiz.log_odds(result.likely, result.text)

    def opinion(self, prompt: str, text: str, situation: str) -> Opinion:
        quiz = self.quiz(prompt)
        known = self._calibration.get(quiz.fingerprint)
        band = Band(known["missed"], known["met"]) if known else Band(-_SURE, _SURE)
        if band == NOT_ASKED:
            return Opinion("unsure", "This model has not proved reliable on it.", self.name)
        if not known and not self._passes(prompt, quiz):
            return Opinion("unsure", "The model got a test question wrong, so its opinion is not used.", self.name)
        return band.opinion(self.score(quiz, fill(quiz.form, {"text": text, "situation": situation})), self.name)

    def _passes(self, prompt: str, quiz: Quiz) -> bool:
        """A model that likes everything, or nothing, must not get to mark anyone."""
        if prompt not in self._passed:
            self._passed[prompt] = all(
                (self.score(quiz, text) or 0) * (1 if word in quiz.good else -1) > 0 for text, word in quiz.tests
            )
        return self._passed[prompt]
