"""The human as a player: one question's fields and prose, read a line at a time."""

from collections.abc import Callable
from dataclasses import replace

from solo_ocean.frontends.terminal.keyboard import Ask
from solo_ocean.host import menus
from solo_ocean.kernel.errors import Illegal
from solo_ocean.kernel.questions import PASS, Answer, Field, Question
from solo_ocean.kernel.words import clean
from solo_ocean.players.turns import Oracle, Turn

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


class Human:
    def __init__(self, read: Callable[[Ask], str]) -> None:
        self._read = read
        self.given: dict[str, str] = {}  # Fields filled so far. They outlast a command typed halfway.
        self.ahead = ""  # Typed after a command, such as `/give knife Tomas`.
        self.written = ""  # From the editor.

    def reset(self) -> None:
        self.given, self.ahead, self.written = {}, "", ""

    def next_field(self, question: Question) -> Field | None:
        return question.next_field(self.given)

    def reply(self, turn: Turn) -> Answer:
        question = turn.question
        names = [figure.name for figure in turn.view.cast()]
        ask = Ask(question.ask, words=names, toolbar=[*turn.view.tracks(), "/help"])
        while field := self.next_field(question):
            line = self._typed_ahead(field) or self._line(
                replace(ask, text=menus.question(field), menu=menus.rows(field), words=list(field.options) or names)
            )
            if field.kind == "name" and PASS in question.exits and menus.declines(line):
                line = ""
            if not line and field.default is None:
                if PASS in question.exits:
                    return Answer(move=PASS)
                raise Illegal("The table is waiting for an answer. /hint gives ideas, and /auto answers for you.")
            if field.kind == "name":
                menus.refuse_as_a_name(line)
            self.given[field.name] = menus.value(line, field)
        text = ""
        if question.prose:
            ahead = "" if menus.meant_for_a_menu(self.ahead) else self.ahead  # As in `/risk 2`.
            text, self.ahead, self.written = self.written or ahead, "", ""
            text = text or self._narration(ask)
            if not text and PASS in question.exits:
                return Answer(move=PASS)
            if not text:
                raise Illegal("The table is waiting for your words. /hint gives ideas, and /auto answers for you.")
        return Answer(text, dict(self.given))

    def guesser(self, turn: Turn, oracle: Oracle, typed: Callable[[], str]) -> Callable[[], Answer | None]:
        """What the answer is likely to be, going by the line so far. At a menu, that is what the oracle would pick."""
        question, given = turn.question, dict(self.given)
        writing = question.prose and not self.next_field(question)

        if not question.prose:
            advice = oracle.advise(replace(turn, given=given))
            return lambda: Answer("", advice.fields, advice.move)

        def guess() -> Answer | None:
            if not f"/{PASS}".startswith((line := clean(typed())).casefold()):
                return Answer(line, given) if writing and not line.startswith("/") else None
            return Answer(move=PASS) if PASS in question.exits else None

        return guess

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

    def _narration(self, ask: Ask) -> str:
        line = self._line(ask)
        if line.casefold() in _BARE_COMMANDS:
            raise Illegal(f"Commands start with a slash: /{line.casefold()}. To say it in the story, put it in quotes.")
        if menus.meant_for_a_menu(line):
            raise Illegal("No menu is open: the table wants your words. To say that in the story, put it in quotes.")
        return line

    def _line(self, ask: Ask) -> str:
        line = clean(self._read(ask))
        if command := command_in(line):
            raise command
        return line[1:] if line.startswith("//") else line
