"""The loop at the keyboard: it steps the host, reads lines for it and shows what it tells."""

from contextlib import suppress

from solo_ocean.frontends.save_names import open_branches
from solo_ocean.frontends.terminal import debrief
from solo_ocean.frontends.terminal.editor import Manuscript
from solo_ocean.frontends.terminal.keyboard import Ask, Keyboard, manuscript_for, put_away
from solo_ocean.frontends.terminal.screen import Screen
from solo_ocean.host import menus
from solo_ocean.host.answering import FLOOR, WHILE_PICKING, Answering, Commanded, command_in, on_the_floor
from solo_ocean.host.events import Compose, Event, Form, Moved, Quit, Rewound
from solo_ocean.host.host import RECOVERY, Ended, Stalled, Waiting
from solo_ocean.host.recap import scenes
from solo_ocean.host.seating import ORACLE, AiPlayers
from solo_ocean.kernel.errors import Illegal, Problem
from solo_ocean.kernel.questions import Answer
from solo_ocean.kernel.words import clean, listed
from solo_ocean.log.session import Session
from solo_ocean.players.turns import Turn
from solo_ocean.practice.table.commands import briefing, host_for
from solo_ocean.practice.table.host import Closed
from solo_ocean.practice.table.record import players

_TOOLS = "/tell /spotlight /sendback /ruling /safety"


class Repl:
    def __init__(self, session: Session, ai: AiPlayers, screen: Screen, keyboard: Keyboard) -> None:
        self.screen, self.keyboard, self.human = screen, keyboard, Answering()
        self.host = host_for(session, ai)
        self.host.listen(self.host.seat, self._hear)
        self._paused: Ask | None = None
        self._manuscript: Manuscript | None = None  # From /write, until the table has its words.
        self._over = self._stays = False
        keyboard.offer({name: command.help for name, command in self.host.commands.items()})
        self._forget_typing()
        if session.setup.practice:
            screen.say(briefing(session), "italic")

    def run(self) -> None:
        """Play until the human leaves. A script that plays to the end is not kept waiting, nor is a debrief."""
        session = self.host.session
        self._stays = not session.question or (self.screen.live and not session.setup.practice)
        if not session.question:
            self._say_it_is_over()
        try:
            with suppress(EOFError):
                while True:
                    self._go_on()
        finally:
            self._put_away(taken=False)

    def _go_on(self) -> None:
        try:
            try:
                self._unpause(self._paused) if self._paused else self._step()
            except Commanded as typed:
                self._command(typed)
        except Illegal as refusal:
            self.human.ahead = ""
            self.screen.notice(str(refusal))
        except Stalled as failure:
            if not self.screen.live:
                raise
            self.screen.notice(str(failure))
            self._paused = Ask("The game is saved. What now? /model switches to another.", menus.rows(RECOVERY))
        except KeyboardInterrupt:
            if not self.screen.live:
                raise
            self._interrupted()
        if not self.human.written:
            self._put_away(taken=False)

    def _put_away(self, taken: bool) -> None:
        if manuscript := self._manuscript:
            self._manuscript = None
            put_away(manuscript, self.screen, taken)

    def _say_it_is_over(self) -> None:
        self._over, session = True, self.host.session
        rows = [f"This game is over ({session.ending}). `solo-ocean export` writes it out."]
        if others := open_branches(session):
            rows.append(f"It is unfinished on {listed(others)}: /branches {others[0]} goes there.")
        self.screen.say(rows)

    def _after_the_end(self) -> None:
        line = clean(self.keyboard.read(Ask("/undo, /x, /edit and /branches still work. Enter leaves.")))
        if (typed := command_in(line)) and typed.name not in ("auto", "pass"):
            raise typed
        if line and self.screen.live:
            raise Illegal("The story has ended. /undo goes back into it.")
        raise EOFError

    def _step(self) -> None:
        self._over &= not self.host.session.question
        if self._over:
            self._after_the_end()
        try:
            outcome = self.host.step()
        except Illegal as refusal:
            if not self.host.asked:  # Asking again would get the same answer for ever.
                raise Problem(f"The table made an illegal move: {refusal}") from None
            self.host.interrupt()
            raise
        match outcome:
            case Ended() if self._stays and not self.host.session.question:
                self._say_it_is_over()
            case Ended():
                raise EOFError
            case Waiting(question=None):
                self._take_the_floor()
            case Waiting(seat, _, at):
                answer = self._reply(self.host.turn(seat))
                self.host.answer(seat, answer, at)
                self._put_away(taken=bool(answer.text))

    def _reply(self, turn: Turn) -> Answer:
        question, names = turn.question, [figure.name for figure in turn.view.cast()]
        toolbar = [*turn.view.tracks(), "/help"]
        answer = self.human.ready(question)
        while not answer:
            ask = Ask(question.ask, words=names, toolbar=toolbar)
            if field := self.human.next_field(question):
                ask = Ask(menus.question(field), menus.rows(field), list(field.options) or names, toolbar)
            answer = self.human.take(question, self._read(ask))
        return answer

    def _interrupted(self) -> None:
        idle = self.host.awaited or self._paused or self._over
        self.host.interrupt()
        if idle:
            self.human.reset()
            self.screen.say("/quit or Ctrl-D leaves. The game is saved.", "dim")
        elif not self.host.awaited:
            self._paused = Ask(
                "Paused. Enter goes on, and commands work.", toolbar=self.host.view(self.host.seat).tracks()
            )

    def _unpause(self, ask: Ask) -> None:
        line = clean(self.keyboard.read(ask))
        if typed := command_in(line):
            if typed.name in ("auto", "pass", "hint", "write", *self.host.session.game.moves):
                raise Illegal("The game is paused. Press Enter to go on.")
            self._command(typed)
            if not ((typed.name == "model" and typed.argument) or self.host.asked):
                return
        elif line and not ask.menu:
            raise Illegal("The game is paused. Press Enter to go on.")
        elif line and (choice := menus.pick(line, RECOVERY.options)) != "retry":
            if choice == "quit":
                raise EOFError
            self.host.switch_model(ORACLE)
        self._paused = None

    def _take_the_floor(self) -> None:
        host = self.host
        toolbar = [*host.view(host.seat).tracks(), _TOOLS, "/help"]
        ask = Ask(FLOOR, words=list(players(host.session).values()), toolbar=toolbar)
        self._run(*on_the_floor(self._read(ask), host.commands))

    def _command(self, typed: Commanded) -> None:
        takes = self.host.look_up(typed.name).usage
        if typed.name not in ("x", "auto", "pass", "edit") and (takes or not typed.argument):
            self.screen.echo(f"› /{typed.name} {typed.argument}", "dim")
        if (typed.name, typed.argument) == ("undo", "") and self.human.given:  # The host has heard none of it yet.
            self.human.reset()
            self.screen.notice("Undone.")
        else:
            self._run(typed.name, typed.argument)

    def _run(self, name: str, text: str, filled: str | None = None) -> None:
        for event in self.host.command(self.host.seat, name, text, self.human.given, filled):
            if not isinstance(event, Form):
                self._hear(event)
            elif event.options:
                self._run(name, text, self._pick(event))
            else:
                self._run(name, text, self.keyboard.read(Ask(event.ask, draft=event.draft)))

    def _pick(self, form: Form) -> str:
        """The option chosen, or nothing for Enter. The book can be looked at meanwhile."""
        field = menus.lettered(form.ask, form.options)
        while line := clean(self._read(Ask(form.ask, menus.rows(field)))):
            typed = command_in(line)
            if typed and typed.name in ("auto", "pass"):
                break
            try:
                if not typed:
                    return field.options[menus.pick(line, field.options)]
                if typed.name not in WHILE_PICKING:
                    raise Illegal("Answer this first, or press Enter.")
                self._command(typed)
            except Illegal as refusal:
                self.screen.notice(str(refusal) if typed else f"Type a number from 1 to {len(form.options)}, or Enter.")
        return ""

    def _read(self, ask: Ask) -> str:
        session = self.host.session
        if not (self.screen.live and session.question):
            return self.keyboard.read(ask)
        guess = self.human.guesser(session.turn(), session.game.oracle, self.keyboard.typed)
        with self.host.ai.working_ahead(session, guess if self.host.asked else lambda: None):
            return self.keyboard.read(ask)

    def _hear(self, event: Event) -> None:
        match event:
            case Moved():
                self.human.reset()
            case Rewound():
                self._redraw(event)
            case Compose(text, in_editor=True):
                self._manuscript = self._manuscript or manuscript_for(self.keyboard, text)
                self.human.written = ""
                self.human.written = self._manuscript.edit()
            case Compose(text):
                self.human.ahead = text
            case Closed(score):
                debrief.close_table(self.screen, self.host.session, score)
            case Quit():
                raise EOFError
            case _:
                self.screen.hear(event)

    def _redraw(self, event: Rewound) -> None:
        self.human.reset()
        story = self.host.session.story(self.host.seat).lines()
        lines = [line for line in scenes(story, 2 if event.wipe else 1) if line.kind != "lesson"]
        if event.wipe:
            self.screen.wipe()
            self._forget_typing()
            self.screen.show(lines if self.screen.erases else lines[-3:])
            self.screen.hear(event)  # Last, or two scenes would push it off the screen.
        else:
            self.screen.hear(event)
            self.screen.show(lines[-3:])

    def _forget_typing(self) -> None:
        session = self.host.session
        steps, story = enumerate(session.history.steps()), session.story(self.host.seat)
        self.keyboard.remember(
            story.prose(ref) for ref, step in steps if step.author == "human" and step.answer and step.answer.text
        )
