"""Taking a drill at the keyboard."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from solo_ocean.frontends.terminal.keyboard import Ask, from_editor
from solo_ocean.frontends.terminal.launcher import Launcher
from solo_ocean.games.declaration import Game
from solo_ocean.host import menus
from solo_ocean.host.answering import command_in
from solo_ocean.host.events import Event
from solo_ocean.host.seating import AiPlayers
from solo_ocean.kernel.errors import Illegal, Usage
from solo_ocean.kernel.questions import Field
from solo_ocean.kernel.words import clean
from solo_ocean.practice.coach.attempt import Attempt
from solo_ocean.practice.coach.drills import Skipped, rule_on

_COMMANDS = {"skip": "Leave this drill", "rules": "Look up a rule", "edit": "Write in your editor", "quit": "Stop"}


class AtTheKeyboard:
    def __init__(self, launcher: Launcher, game: Game[Any]) -> None:
        self._launcher, self.screen, self.game = launcher, launcher.screen, game
        launcher.keyboard.offer(_COMMANDS)

    def hear(self, event: Event) -> None:
        self.screen.hear(event)

    def ai(self) -> AiPlayers:
        return self._launcher.welcome.ai(self.game, self._launcher.settings)

    def _read(self, ask: Ask, understand: Callable[[str], Any]) -> Any:
        """Ask until a line is understood. Raises `Skipped`, or `EOFError` to stop altogether."""
        keyboard = self._launcher.keyboard
        while True:
            try:
                line = clean(keyboard.read(replace(ask, toolbar=[f"/{name}" for name in _COMMANDS])))
                typed = command_in(line)
                if (typed.name if typed else line.casefold()) in ("quit", "exit"):
                    raise EOFError
                if not typed:
                    return understand(line)
                if typed.name == "skip":
                    raise Skipped
                if typed.name == "edit":
                    with from_editor(keyboard, self.screen, ask.draft) as text:
                        return understand(text)
                if typed.name != "rules":
                    offered = [f"  /{name}: {about}" for name, about in _COMMANDS.items()]
                    raise Illegal("\n".join(["Here there are only these commands.", *offered]))
                self.screen.say(rule_on(self.game, typed.argument))
            except (Illegal, Usage) as refusal:
                self.screen.notice(str(refusal))

    def choose(self, field: Field) -> str:
        ask = Ask(menus.question(field), menus.rows(field), list(field.options))
        return str(self._read(ask, lambda line: menus.value(line, field)))

    def write(self, task: str, names: Sequence[str], draft: str, understand: Callable[[str], Attempt]) -> Attempt:
        if draft and self.screen.erases:
            self.screen.say("Your last try is on the line, to change. Ctrl-U clears it.", "dim")
        attempt: Attempt = self._read(Ask(task, words=names, draft=draft), understand)
        self.screen.echo(task, "dim")
        self.screen.echo(f"you › {attempt.text}")
        return attempt
