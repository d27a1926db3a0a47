"""Between the host and the page: what the human is asked next, and what each of their acts does."""

from typing import Any

from solo_ocean.frontends.save_names import open_branches
from solo_ocean.frontends.web import prompts
from solo_ocean.frontends.web.models import Models
from solo_ocean.frontends.web.prompts import Prompt
from solo_ocean.frontends.web.runner import Act
from solo_ocean.frontends.web.story import indented, row_of
from solo_ocean.host import menus
from solo_ocean.host.answering import FLOOR, WHILE_PICKING, Answering, Commanded, command_in, on_the_floor
from solo_ocean.host.events import Branches, Chart, Compose, Event, Form, Moved, Quit, Rewound, Text, Told
from solo_ocean.host.host import Ended, Host, Waiting
from solo_ocean.kernel.errors import Illegal, Problem, Usage
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.questions import MAX_PROSE, Answer, Field
from solo_ocean.kernel.words import clean
from solo_ocean.llm.stopping import Stopped
from solo_ocean.log import revisions
from solo_ocean.practice.table.commands import briefing
from solo_ocean.practice.table.host import Closed

_MOST_ASIDES = 12
_TOOLS = ("tell", "spotlight", "sendback", "ruling", "safety", "meant", "debrief")


class Controls:
    def __init__(self, host: Host, models: Models) -> None:
        self.host, self.answering, self._models = host, Answering(), models
        self.asides: list[dict[str, Any]] = []  # Said beside the story, until the human next acts.
        self._outcome: dict[str, Any] = {}  # For the page that acted.
        self._form: tuple[Commanded, Form] | None = None
        self._paused: Prompt | None = None
        self._over = not host.session.question
        host.listen(host.seat, self._hear)
        for notice in host.session.notices:
            self._aside(Text(notice, "notice"))
        if host.session.setup.practice and not self._over:
            self._aside(Text(briefing(host.session), "aside"))

    @property
    def _field(self) -> Field | None:
        question = self.host.session.question
        return self.answering.next_field(question) if question else None

    @property
    def stalled(self) -> bool:
        return self._paused is not None and self._paused["kind"] == "stalled"

    def pause(self, why: BaseException) -> None:
        self.host.interrupt()
        if not isinstance(why, Stopped):
            self._paused = {"kind": "stalled", "ask": clean(str(why))}
        elif not (self.host.awaited or self._over):
            self._paused = {"kind": "paused", "ask": "Stopped. Enter goes on, and commands work."}

    def step(self) -> Prompt | None:
        """Play one AI answer, or say what the human is asked."""
        host, session = self.host, self.host.session
        self._over &= not session.question
        if self._form:
            return prompts.of_form(self._form[1])
        if self._paused:
            return self._paused
        if self._over:
            others = open_branches(session)
            ask = f"This game is over ({session.ending})." + " Another branch is unfinished." * bool(others)
            return {"kind": "over", "ask": ask}
        try:
            match host.step():
                case Ended():
                    self._over = True
                case Waiting(question=None):
                    return {"kind": "prose", "ask": FLOOR, "passes": True, "moves": _TOOLS, "helps": True}
                case Waiting(_, question) if question:
                    if not (answer := self.answering.ready(question)):
                        return prompts.of_question(host, question, self._field)
                    self._answer(answer)
        except Illegal as refusal:
            if not host.asked:  # Asking again would get the same answer for ever.
                raise Problem(f"The table made an illegal move: {refusal}") from None
            host.interrupt()
            self.answering.reset()
            self._aside(Text(str(refusal), "notice"))
        return None

    def take(self, act: Act, pointed_at: Line | None) -> dict[str, Any]:
        """Raises `Illegal` if it is refused."""
        if not self.host.session.save:
            raise Illegal("This save can't be written to.")
        if (size := max(len(act.line), len(act.words or ""))) > MAX_PROSE:
            raise Illegal(f"That is {size:,} characters; the limit for one narration is {MAX_PROSE:,}.")
        line, earlier, self.asides, self._outcome = clean(act.line), self.asides, [], {}
        try:
            if act.moment is not None:
                self._replay(act.moment)
            elif typed := command_in(line):
                self._form = self._form if typed.name in WHILE_PICKING else None
                self._command(typed, act.words, pointed_at)
            elif self._form:
                self._fill(*self._form, act)
            elif self._over and not self._paused:
                raise Illegal("The story has ended. Undo goes back into it.")
            elif self._paused and (line or act.room):
                raise Illegal("The game is paused. Let it go on first; your words will keep.")
            elif self._paused:
                self._paused = None
            else:
                self._say(act)
        except Illegal:
            self.answering.ahead, self.asides = "", earlier
            raise
        return self._outcome

    def _replay(self, moment: int) -> None:
        session = self.host.session
        try:
            left, name = session.history.branch, revisions.replay(session, moment)
        except Usage as refusal:
            raise Illegal(str(refusal)) from None
        self._form = None
        self.host.rewound(f"You are on a new branch, {name}. Branches has {left}, the one that you left.")

    def _say(self, act: Act) -> None:
        host, question, line = self.host, self.host.session.question, act.line
        assert question
        if act.room is not None and not (
            host.asked and clean(act.room) and (line := prompts.going_to(clean(act.room), question, self._field))
        ):
            raise Illegal("The party can set out when you have the floor. Answer this first.")
        if not host.asked:
            self._command(Commanded(*on_the_floor(line, host.commands)))
        elif act.choice is not None:
            self._answer(self.answering.choose(question, act.choice))
        else:
            self._answer(self.answering.take(question, line))

    def _answer(self, answer: Answer | None) -> None:
        if answer:
            self.host.answer(self.host.seat, answer)

    def _fill(self, typed: Commanded, form: Form, act: Act) -> None:
        filled = clean(act.choice or act.line)
        if filled and form.options:
            options = menus.lettered(form.ask, form.options).options
            filled = options[menus.pick(filled, options)]
        self._form = None
        self._command(typed, filled)

    def _command(self, typed: Commanded, filled: str | None = None, pointed_at: Line | None = None) -> None:
        host, name, text = self.host, typed.name, typed.argument
        if (name, text) == ("undo", "") and self.answering.given:  # The host has heard none of it yet.
            self.answering.reset()
            return
        if name == "model" and text:
            self._models.refuse_from_a_page(text)
        for event in host.command(host.seat, name, text, self.answering.given, filled, pointed_at):
            match event:
                case Form():
                    self._form, self._outcome["compose"] = (typed, event), event.draft
                case Compose(begun, in_editor=True):
                    self._aside(Text("The box grows as you write. Shift+Enter starts a new line.", "quiet"))
                    self._outcome["compose"] = begun
                case Compose(begun):
                    self.answering.ahead = begun
                case Told(lines):
                    self.asides.append({"story": [row_of(line) for line in lines]})
                case Chart():
                    self._outcome["panel"] = "map"
                    self._aside(Text(event.rows, "quiet"))
                case Quit():
                    self._outcome["quit"] = name != "debrief"
                case _:
                    self._hear(event)
        if name == "model" and text:
            self._paused = None

    def _hear(self, event: Event) -> None:
        match event:
            case Moved():
                self.answering.reset()
                self._paused = None
            case Rewound():
                self.answering.reset()
                self._paused, self.asides = None, []
                self._aside(event)
            case Closed(score):
                scored = "" if score is None else f" It scores {score:.0%}."
                self._paused = {"kind": "debrief", "ask": f"The practice table is over.{scored}"}
                self._over = not self.host.session.question
            case Text():
                self._aside(event)

    def _aside(self, text: Text) -> None:
        aside: dict[str, Any] = {"rows": indented(text.rows), "tone": text.tone}
        if isinstance(text, Branches):
            aside |= {"branches": text.names, "current": text.current}
        self.asides = [*self.asides, aside][-_MOST_ASIDES:]
