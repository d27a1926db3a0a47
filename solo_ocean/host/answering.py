"""Making the human's answer out of typed lines: one for each of a question's fields, and then its prose."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from solo_ocean.host import menus
from solo_ocean.kernel.errors import Illegal
from solo_ocean.kernel.questions import PASS, Answer, Field, Question
from solo_ocean.kernel.words import clean
from solo_ocean.players.turns import Oracle, Turn

FLOOR = "Anything to say? Enter plays on."
WHILE_PICKING = ("rules", "help", "log", "hint", "quit", "exit")  # They leave a command's form open.
_BARE_COMMANDS = ("help", "quit", "exit", "undo", "pass", "auto", "hint", "status", "map")


class Commanded(Exception):
    """A slash command was typed in place of an answer."""

    def __init__(self, name: str, argument: str) -> None:
        self.name, self.argument = name, argument


def command_in(line: str) -> Commanded | None:
    """Pasted lines are one narration whatever they hold, and `//` starts a narration with a slash."""
    if not line.startswith("/") or line.startswith("//") or "\n" in line:
        return None
    name, _, argument = line[1:].strip().partition(" ")
    return Commanded(name.casefold(), argument.strip())


def _words_in(typed: str) -> str:
    if command := command_in(line := clean(typed)):
        raise command
    return line[1:] if line.startswith("//") else line


def on_the_floor(typed: str, commands: Iterable[str]) -> tuple[str, str]:
    """The command, and its text, that a facilitator's line stands for when the rules ask them nothing."""
    line = _words_in(typed)
    if line.casefold() in (*commands, "exit"):
        raise Illegal(f"Commands start with a slash: /{line.casefold()}. To say it, add a full stop.")
    if menus.meant_for_a_menu(line):
        raise Illegal("No menu is open. To say that, add a full stop.")
    return "say" if line else "pass", line


class Answering:
    """A half-made answer. Its methods return the answer once it is whole, and None while it needs another line."""

    def __init__(self) -> None:
        self.given: dict[str, str] = {}  # Fields filled so far. They outlast a command typed halfway.
        self.ahead = ""  # Typed after a command, such as `/give knife Tomas`.
        self.written = ""  # From the editor.

    def reset(self) -> None:
        self.given, self.ahead, self.written = {}, "", ""

    def next_field(self, question: Question) -> Field | None:
        return question.next_field(self.given)

    def ready(self, question: Question) -> Answer | None:
        """Go as far as what is already in hand allows."""
        if field := self.next_field(question):
            return self._fill(question, field, line) if (line := self._typed_ahead(field)) else None
        if not question.prose:
            return Answer("", dict(self.given))
        ahead = "" if menus.meant_for_a_menu(self.ahead) else self.ahead  # As in `/risk 2`.
        text, self.ahead, self.written = self.written or ahead, "", ""
        return Answer(text, dict(self.given)) if text else None

    def take(self, question: Question, typed: str) -> Answer | None:
        """Raises `Commanded` if the line is a slash command."""
        line = _words_in(typed)
        if field := self.next_field(question):
            return self._fill(question, field, line)
        if line.casefold() in _BARE_COMMANDS:
            raise Illegal(f"Commands start with a slash: /{line.casefold()}. To say it in the story, put it in quotes.")
        if menus.meant_for_a_menu(line):
            raise Illegal("No menu is open: the table wants your words. To say that in the story, put it in quotes.")
        if line:
            return Answer(line, dict(self.given))
        if PASS in question.exits:
            return Answer(move=PASS)
        raise Illegal("The table is waiting for your words. /hint gives ideas, and /auto answers for you.")

    def choose(self, question: Question, value: str) -> Answer | None:
        """Give the open field exactly this value."""
        if not (field := self.next_field(question)):
            raise Illegal("No menu is open: the table wants your words.")
        field.check(value)
        self.given[field.name] = value
        return self.ready(question)

    def guesser(self, turn: Turn, oracle: Oracle, typed: Callable[[], str]) -> Callable[[], Answer | None]:
        """What the answer is likely to be, going by the line so far. At a menu, that is what the oracle would pick."""
        question, given = turn.question, dict(self.given)
        writing = question.prose and not question.next_field(given)

        if not question.prose:
            advice = oracle.advise(replace(turn, given=given))
            return lambda: Answer("", advice.fields, advice.move)

        def guess() -> Answer | None:
            if not f"/{PASS}".startswith((line := clean(typed())).casefold()):
                return Answer(line, given) if writing and not line.startswith("/") else None
            return Answer(move=PASS) if PASS in question.exits else None

        return guess

    def _fill(self, question: Question, field: Field, line: str) -> Answer | None:
        if field.kind == "name" and PASS in question.exits and menus.declines(line):
            line = ""
        if not line and field.default is None:
            if PASS in question.exits:
                return Answer(move=PASS)
            raise Illegal("The table is waiting for an answer. /hint gives ideas, and /auto answers for you.")
        if field.kind == "name":
            menus.refuse_as_a_name(line)
        self.given[field.name] = menus.value(line, field)
        return self.ready(question)

    def _typed_ahead(self, field: Field) -> str:
        """The part of a command's argument that answers this field."""
        ahead, self.ahead = self.ahead, ""
        if field.kind == "name" or not ahead:
            return ahead
        parts = [word for word in ahead.split() if word.casefold() not in ("to", "the", "my")]
        for size in (2, 1):
            for start in range(len(parts) - size + 1):
                try:
                    key = menus.pick(" ".join(parts[start : start + size]), field.options)
                except Illegal:
                    continue
                self.ahead = " ".join(parts[:start] + parts[start + size :])
                return key
        return ""
