"""The form in an `invent_` prompt: labelled rows for a model to fill, and the prose that is made from them.

    Loss: If {roller} fails, | {target} <what becomes of it> clause
    Told: <why that hurts> 2
    Shown: If {roller} fails, {loss}. {told}

A row fills the question's field of the same name, if it has one. Words before `|` lead in and are not kept. The
rest of what stands before `<` begins the row on llama.cpp, which also stops after the number of sentences at the end,
after one `clause`, or after the few words of a `name`. Of several beginnings with ` / ` between them, one is drawn. A
label that ends in `?` is not asked for there, since a small model would never leave it empty.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import Formatter

_ROW = re.compile(
    r"(?P<label>\w+)(?P<subtle>\?)? *:(?:(?P<lead>[^<|]*)\|)?(?P<opening>[^<|]*)<(?P<hint>[^>]*)>"
    r" *(?:(?P<count>[1-9])|(?P<clause>clause)|(?P<few>name))?"
)
_LABEL = re.compile(r"[\W\d]{0,8}([^\W\d_]+)[*_]* *[:：][*_]*")
_SHOWN = re.compile(r"(?i)shown *:(.*)")


@dataclass(frozen=True)
class Row:
    label: str
    lead: str
    opening: str
    hint: str
    sentences: int
    subtle: bool = False
    clause: bool = False
    retells: str = ""  # The row that it puts into other words, and that will do if it is left out.
    few: bool = False

    @property
    def name(self) -> str:
        return self.label.casefold()


@dataclass(frozen=True)
class Form:
    ask: Sequence[str]
    rows: Sequence[Row]
    shown: str

    @property
    def prose(self) -> set[str]:
        """The rows that are shown."""
        return blanks_in(self.shown)

    def told(self, values: Mapping[str, str]) -> str:
        """The prose, as far as the first row that has yet to be written."""
        text = ""
        for fixed, name, _, _ in Formatter().parse(self.shown):
            if name and name not in values:
                break
            text += fixed + (values[name] if name else "")
        return " ".join(text.split())


def blanks_in(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def parse(body: str) -> Form:
    """A prompt with no rows asks for prose alone."""
    ask, rows, shown = [], [], "{told}"
    for line in body.split("\n"):
        if row := _ROW.fullmatch(line.strip()):
            lead, count = (row["lead"] or "").strip(), int(row["count"] or 1)
            marks = bool(row["subtle"]), bool(row["clause"] or row["few"])
            rows.append(
                Row(row["label"], lead, row["opening"].strip(), row["hint"], count, *marks, few=bool(row["few"]))
            )
        elif found := _SHOWN.fullmatch(line.strip()):
            shown = found[1].strip()
        else:
            ask.append(line)
    return Form(ask, rows or [Row("Told", "", "", "two sentences", 2)], shown)


def filled(reply: str, rows: Sequence[Row]) -> dict[str, str]:
    """What a whole reply says under each label. A line with none goes on from the last, or has an empty one."""
    known, said, name = {row.name for row in rows}, dict[str, str](), ""
    for line in reply.split("\n"):
        if (found := _LABEL.match(line)) and (name or found[1].casefold() in known):
            name, line = found[1].casefold(), line[found.end() :]
            said[name] = ""
        said[name] = f"{said.get(name, '')}\n{line}".strip()
    return said
