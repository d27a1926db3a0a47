"""One form as it is being filled: which rows are wanted, what each may hold, and what the answer comes to."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from solo_ocean.english.stems import topic_in
from solo_ocean.english.syntax import names
from solo_ocean.english.tidy import shortened, tidy
from solo_ocean.kernel.errors import Illegal
from solo_ocean.kernel.questions import MAX_NAME, MAX_PROSE
from solo_ocean.kernel.view import Figure
from solo_ocean.kernel.words import capital, words
from solo_ocean.kernel.world import same
from solo_ocean.players import forms, guards
from solo_ocean.players.forms import Row
from solo_ocean.players.guards import Rejected
from solo_ocean.players.prompting import fill, values
from solo_ocean.players.templates import Template
from solo_ocean.players.turns import Brief, Turn

NONE = "none"
_TITLES = ("place", "title")
NAME_WORDS = 5  # More is a description.


def _called(said: str, options: Iterable[str]) -> str | None:
    """The one option that is a name with that as its first or last part: `Wren` for `Wren Okafor`."""
    called = names([Figure(0, option) for option in options if not option.islower()])
    return next((one.name for name, one in called.items() if words(name) == words(said)), None)


class Sheet:
    def __init__(self, turn: Turn, brief: Brief, template: Template, form: forms.Form, context: guards.Context) -> None:
        self.turn, self.brief, self.avoid = turn, brief, template.avoid
        self.form, self.short = form, template.brief
        self._blanks = {field.name: field for field in turn.question.fields}
        earlier = [one for one in context.earlier if one not in brief.retells]
        context = replace(context, earlier=earlier, orders=template.brief.replace(" | ", " "))
        self._context = replace(context, backstory=brief.backstory, secrets=brief.secrets)
        self.clear()

    def clear(self) -> None:
        self.fields = {**self.brief.fields, **self.turn.given}
        self.values = values(self.turn, {**self.brief.values, **self.fields})
        for row in self.form.rows:  # What the question says under the same name is not that row's answer.
            if row.name not in self.fields:
                self.values.pop(row.name, None)
        self.supplied = 0  # Characters of the prose that were begun for the model.

    @property
    def prose(self) -> str:
        return self.form.told(self.values)[:MAX_PROSE] if self.turn.question.prose else ""

    @property
    def source(self) -> str:
        """The prose that words are picked out of."""
        return self.prose or self.turn.heard

    @property
    def decided(self) -> dict[str, str]:
        """What a stand-in has to keep: not the details that were drawn from prose which nobody will see."""
        kept = {name: one for name, one in self.fields.items() if name in self._blanks and not self._blanks[name].quiet}
        return {**({} if self.brief.whole else kept), **self.turn.given}

    def fill(self, text: str) -> str:
        """`{Loss}` is `{loss}` with a capital."""
        capitals = {capital(name): capital(value) for name, value in self.values.items()}
        return " ".join(fill(text, capitals | self.values).split())

    def menu(self, row: Row) -> Mapping[str, Mapping[str, str]]:
        """The words that the row may hold, with the fields that each settles."""
        if row.name in self.brief.menus:
            return self.brief.menus[row.name]
        keys = self._blanks[row.name].options if row.name in self._blanks else {}
        options = {key.replace("_", " "): {row.name: key} for key in keys}
        return options | {NONE: {row.name: ""}} if self.several(row) else options

    def several(self, row: Row) -> bool:
        return row.name in self._blanks and self._blanks[row.name].kind == "several"

    def sought(self, row: Row) -> bool:
        """Whether the row leads up to a name in the prose."""
        return bool(row.lead) and row.name in self.brief.quoted

    def _is_shown(self, lead: str) -> bool:
        """Any other lead is only there to set a small model going."""
        return lead in self.form.shown

    def may_want(self, row: Row) -> bool:
        known = {*self._blanks, *self.brief.menus, *self.brief.notes, *self.form.prose}
        return row.name in known and row.name not in self.fields

    def wants(self, row: Row) -> bool:
        applies = row.name not in self._blanks or self._blanks[row.name].applies(self.fields)
        return self.may_want(row) and applies and not self.fields.get("move")

    def asked(self, begun: bool) -> str:
        """The question. A line that needs something which this moment lacks is left out."""
        if begun and self.short:
            return self._briefly()
        lines = self._askable(self.form.ask, self.values)
        for row in filter(self.may_want, self.form.rows):
            if begun and (row.subtle or (row.lead and not self.menu(row))):
                continue  # It isn't asked for, or its lead says it all, and a small model would copy the hint.
            hint = "; ".join(filter(None, (self.fill(row.hint), " | ".join(self.menu(row)))))
            lead = self.fill(row.lead) * (not begun and self._is_shown(row.lead))
            lines.append(" ".join(filter(None, (f"{row.label}:", lead, f"<{hint}>"))))
        return "\n".join(lines)

    def _briefly(self) -> str:
        """A part is left out as a line would be, and also if it quotes the line that the story ends on."""
        last = [line.text for line in self.turn.story.lines() if line.kind == "prose"][-1:]
        known = self.values | ({"heard": ""} if last == [self.turn.heard] else {})
        return " ".join(self._askable(self.short.split(" | "), known))

    def _askable(self, lines: Iterable[str], known: Mapping[str, str]) -> list[str]:
        return [self.fill(one) for one in lines if all(known.get(name.casefold()) for name in forms.blanks_in(one))]

    def bare(self, row: Row, text: str) -> str:
        """A row of a whole reply, without its lead or its wrapping."""
        speaker, lead = self._context.speaker, self.fill(row.lead)
        text = tidy(text[1:-1] if text[:1] + text[-1:] == "<>" else text, speaker.name if speaker else "")
        return text[len(lead) :].strip() if text.casefold().startswith(lead.casefold()) else text

    def draft(self, more: Mapping[str, str]) -> str:
        text = guards.cut(self.form.told({**self.values, **more}), self._context)[0] * self.turn.question.prose
        return guards.discreet(text, self.brief.secrets)

    def skip(self, row: Row) -> bool:
        """Go without a row, if the answer can: a detail, or more prose after some."""
        shown, blank = row.name in self.form.prose, self._blanks.get(row.name)
        if self.menu(row) or (blank and not blank.quiet) or (shown and not words(self.form.told(self.values))):
            return False
        self.values[row.name] = ""
        return True

    def take(self, row: Row, text: str, opening: str = "") -> None:
        """Raises `Rejected` if the row can't hold that."""
        if menu := self.menu(row):
            self._pick(row, text, menu)
            return
        blank, shown = self._blanks.get(row.name), row.name in self.form.prose
        if shown:
            text = self._vetted(row, text or self.values.get(row.retells, ""), opening)
        if blank:
            value = self._detail(row, text)
            value = shortened(value, MAX_NAME) if row.clause and not (blank.quiet or shown) else value
            if topic_in(value, self._context.avoided):
                raise Rejected("topic")
            try:
                blank.check(value)
            except Illegal:
                raise Rejected("field", row.label) from None
            self.fields[row.name] = value
            text = text if shown and not row.lead else value
        self.values[row.name], lead = text, self.fill(row.lead)
        self.supplied += shown * (len(opening) + len(lead) * self._is_shown(row.lead))

    def _vetted(self, row: Row, text: str, opening: str) -> str:
        lead = f"{self.fill(row.lead)} ".lstrip() * self._is_shown(row.lead)
        if not text:
            raise Rejected("field", row.label)
        earlier = [*self._context.earlier, self.form.told(self.values)]
        text = guards.vet(lead + text, replace(self._context, opening=lead + opening, earlier=earlier))[len(lead) :]
        return text if lead else capital(text) + "." * text[-1].isalnum()

    def _detail(self, row: Row, text: str) -> str:
        value = " ".join(text.split()).rstrip(".。।۔")
        if row.name in self.form.prose:
            return value
        value = value.strip("\"“”„«»「」*' ").rstrip(".,")
        if value.count('"') == 1:  # Its partner has just been stripped.
            value = value.replace('"', "")
        if words(value)[:1] == [NONE]:
            return ""
        if row.name in self.brief.quoted:  # It is picked out of prose, and must not be made up.
            value = value.replace('"', "")
            said, source = words(value), "".join(words(self.source))
            short = len(value) <= MAX_NAME and not (self.sought(row) and len(value.split()) > NAME_WORDS)
            return value if said and short and said[-1] in source else ""
        return capital(value) if row.name in _TITLES else value

    def _pick(self, row: Row, text: str, menu: Mapping[str, Mapping[str, str]]) -> None:
        picks = []
        for part in text.replace("|", ",").split(",") if self.several(row) else [text]:
            exact = (one for one in menu if words(one) == words(part))
            near = (one for one in menu if same(one, part) or words(one) == words(part)[: len(words(one))])
            if (pick := next(exact, None) or next(near, None) or _called(part, menu)) is None:
                raise Rejected("field", row.label)
            picks.append(pick)
        if self.several(row):
            self.fields[row.name] = ",".join(dict.fromkeys(filter(None, (menu[one][row.name] for one in picks))))
        else:
            self.fields |= menu[picks[0]]
        self.values[row.name] = picks[0]
