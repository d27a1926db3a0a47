"""What is asked before play: which model, and how the game is to go. Every question has a default."""

from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from solo_ocean.config import settings
from solo_ocean.config.settings import Settings
from solo_ocean.frontends.terminal.keyboard import Ask, Keyboard
from solo_ocean.frontends.terminal.screen import Screen
from solo_ocean.games.declaration import Game
from solo_ocean.host import menus
from solo_ocean.host.answering import command_in
from solo_ocean.host.options import GameOptions, topics
from solo_ocean.host.seating import CHEAP_OPENAI, ORACLE, SERVER, AiPlayers, model_choices, unattended
from solo_ocean.kernel.errors import Illegal, Problem
from solo_ocean.kernel.questions import YES_NO, Field
from solo_ocean.kernel.setup import GM
from solo_ocean.kernel.words import clean
from solo_ocean.llm import embedded, model_files
from solo_ocean.llm.model_files import LOCAL


class Welcome:
    def __init__(self, screen: Screen, keyboard: Keyboard) -> None:
        self.screen, self.keyboard = screen, keyboard
        self._hurried = not screen.live  # Piped lines are all meant for the game.

    def _ask(self, field: Field, free: bool = False) -> str:
        """With `free`, anything that is not on the menu is taken as typed."""
        while not self._hurried:
            toolbar = ["Enter takes the default", "/auto takes them all"]
            ask = Ask(menus.question(field), menus.rows(field), list(field.options), toolbar)
            try:
                line = clean(self.keyboard.read(ask))
                if typed := command_in(line):
                    if typed.name == "quit":
                        raise EOFError
                    if typed.name != "auto":
                        raise Illegal("Until the game begins there are only /auto and /quit.")
                    self._hurried = True
                elif not line or (not field.options and menus.declines(line)):
                    break
                elif not field.options:
                    if not free:
                        menus.refuse_as_a_name(line)
                    return line
                elif free and not (menus.meant_for_a_menu(line) or line.casefold() in field.options):
                    return line
                else:
                    return menus.value(line, field)
            except Illegal as refusal:
                self.screen.notice(str(refusal))
        return field.default or ""

    def confirm(self, ask: str, default: str = "yes") -> bool:
        return self._ask(Field("", ask, YES_NO, default=default)) == "yes"

    def ai(self, game: Game[Any], chosen: Settings) -> AiPlayers:
        """Seat the AI side, asking once which model if nothing says."""
        picked = {} if chosen.model or not self.screen.live else self._choose_model()
        chosen = chosen.model_copy(update=picked)
        if not chosen.model:
            chosen.model, said = unattended()
            self.screen.notice(said)
        try:
            # A download has a bar of its own, except on a plain screen.
            with self.screen.waiting_for("The model", None, doing="on its way") if self.screen.plain else nullcontext():
                ai = AiPlayers(game, chosen, self.screen, attended=self.screen.live)
        except (model_files.DownloadFailed, embedded.NoEngine) as failure:
            if not self.screen.live:
                raise
            self.screen.notice(str(failure))
            if not self.confirm("Play with the oracle, which needs no model? /model local tries again later."):
                raise Problem("There is no model to play with.") from None
            return AiPlayers(game, chosen.with_model(ORACLE), self.screen)
        if picked:
            settings.remember(**picked)
            self.screen.say(f"That choice is kept in {settings.config_path()}.", "dim")
        return ai

    def _choose_model(self) -> dict[str, str]:
        choice = self._ask(Field("", "Who plays the other characters?", model_choices(), default=LOCAL))
        if choice == SERVER:
            ask = "Its model: ollama:NAME, lmstudio:NAME, openai:NAME, openrouter:NAME, or its name on your server."
            model = self._ask(Field("", ask, kind="name", default=ORACLE))
            picked = {"model": model}
            if model != ORACLE and not settings.names_a_service(model):
                address = Field("", "Its address.", kind="name", default="http://localhost:8000/v1")
                picked["base_url"] = self._ask(address)
            return picked
        return {"model": CHEAP_OPENAI if choice == "openai" else choice}

    def table(self, game: Game[Any], given: GameOptions) -> GameOptions:
        """Ask whatever the command line left open."""
        if self.screen.plain and not self._hurried:  # There is no toolbar to say it.
            self.screen.say("A few questions first. Enter takes the default, and /auto takes them all.")
        for name, field in _questions(game, given).items():
            if given.role and given.role.strip().casefold() == GM and name in ("name", "pronouns"):
                continue  # A GM has no character.
            while getattr(given, name) is None:
                answer = self._ask(field, free=name in ("tone", "premise"))
                given = self._with(game, given, **{name: topics([answer]) if name in ("lines", "veils") else answer})
        for name, option in game.options.items():
            while option.ask and name not in given.own:
                words = {word: word for word in option.words}
                value = self._ask(Field("", option.ask, words or YES_NO, default=next(iter(words), "no")))
                if value == next(iter(words), "no"):
                    break
                given = self._with(game, given, own={**given.own, name: value if words else 1})
        return given

    def _with(self, game: Game[Any], given: GameOptions, **changes: Any) -> GameOptions:
        """The options with those changes, unless the game refuses them."""
        try:
            replace(given, **changes).setup(game, human=True)
        except Problem as refusal:
            self.screen.notice(str(refusal))
            return given
        return replace(given, **changes)


def _questions(game: Game[Any], given: GameOptions) -> dict[str, Field]:
    """By the name of the option that each settles."""
    questions = {}
    if len(game.roles) > 1:
        roles = {role: role.replace("-", " ") for role in game.roles}
        questions["role"] = Field("", "Which seat do you take?", roles, default=next(iter(roles)))
    lengths = {name: f"{name} ({length.about})" for name, length in game.lengths.items()}
    set_by_length = {option for length in game.lengths.values() for option in length.options(game.default_seats)}
    if lengths and set_by_length.isdisjoint(given.own):
        questions["length"] = Field("", "How long a game?", lengths, default=next(iter(lengths)))
    usual_tone = next(iter(game.tones), "")
    questions["tone"] = Field("", "What tone? Pick one or write your own.", game.tones, default=usual_tone)
    asks = {
        "premise": "A premise? Any idea that the story should make true. Enter for none.",
        "name": "Your character's name? Enter lets the table name you.",
        "pronouns": "Their pronouns, such as she/her? Enter leaves it to the dice.",
        "lines": "Lines: anything that must never appear? Separate with commas; Enter for none.",
        "veils": "Veils: anything that may only happen off screen? Enter for none.",
    }
    if given.cast:  # Its first character is the human's.
        del asks["name"], asks["pronouns"]
    return questions | {name: Field("", ask, kind="name") for name, ask in asks.items()}
