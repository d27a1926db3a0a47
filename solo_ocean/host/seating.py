"""Who plays the seats that no human does: a model, or the oracle."""

from __future__ import annotations

import os
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from solo_ocean.config.settings import MIN_CONTEXT, Settings, load, names_a_service
from solo_ocean.games.declaration import Game
from solo_ocean.kernel.errors import Illegal, Problem
from solo_ocean.llm import embedded, endpoints, model_files
from solo_ocean.llm.model_files import LOCAL
from solo_ocean.llm.usage import BudgetSpent, Usage
from solo_ocean.llm.watcher import Watcher
from solo_ocean.players.stand_ins import Run
from solo_ocean.players.turns import Reply, Turn

if TYPE_CHECKING:
    from solo_ocean.host.work_ahead import Guess
    from solo_ocean.kernel.setup import Setup
    from solo_ocean.llm.engines import Engine
    from solo_ocean.log.session import Session
    from solo_ocean.players.chat_model import ChatModel
    from solo_ocean.players.model import ModelPlayer

ORACLE, SERVER = "oracle", "server"
CHEAP_OPENAI = "openai:gpt-6-luna"
_INVENTS_FROM = 2.5e9  # Parameters.
_SIZE = re.compile(r"(?i)(?<![a-z\d.])(\d+\.\d+|[1-9]\d{2}(?=m)|\d+(?=b))([bm])(?![a-z\d])")
_UNITS = {"b": 1e9, "m": 1e6}


def unattended() -> tuple[str, str]:
    """The model to use when none is set and nobody can be asked, and a line that says so."""
    if model_files.downloaded(model_files.DEFAULT):
        return LOCAL, "No model is set, so the embedded one is playing."
    return ORACLE, "No model is set and the embedded one is not downloaded, so the oracle is playing. See --model."


def model_choices() -> dict[str, str]:
    """Who could play the rest of the table, for someone who has yet to choose. A server needs more said about it."""
    have = model_files.downloaded(model_files.DEFAULT)
    size = "already downloaded" if have else f"a {model_files.DEFAULT_SIZE} download"
    options = {LOCAL: f"a local model, on this computer ({size})"}
    if os.environ.get("OPENAI_API_KEY", "").strip():
        options["openai"] = f"{CHEAP_OPENAI}, paid for with your OPENAI_API_KEY"
    return options | {
        SERVER: "a server that you run, or an online service",
        ORACLE: "no model: the oracle's prepared text",
    }


def switched(settings: Settings, choice: str) -> Settings:
    """The same settings for another model: a name, and perhaps an address after it."""
    model, _, url = choice.rpartition(" ") if " http" in choice else (choice, "", "")
    kept = {name: getattr(settings, name) for name in ("context", "timeout", "max_tokens", "prompts", "guided")}
    same_server = None if names_a_service(model) else settings.base_url
    return load(model=model.removesuffix("--base-url"), base_url=url or same_server, **kept)


def _is_small(client: Any) -> bool:
    """By what its server says, or else by a size in its name, such as `1.7B` or `135M`."""
    sizes = [float(count) * _UNITS[unit.casefold()] for count, unit in _SIZE.findall(client.endpoint.name)]
    return (getattr(client, "parameters", None) or max(sizes, default=_INVENTS_FROM)) < _INVENTS_FROM


class AiPlayers(Watcher):
    """The AI side of the table. Mistakes in the settings show at once; a server is not contacted until needed."""

    def __init__(
        self,
        game: Game[Any],
        settings: Settings,
        watcher: Watcher,
        usage: Usage | None = None,
        attended: bool = False,
        chat_model: ChatModel | None = None,
    ) -> None:
        """`attended`: a human is playing, and may come back to this game. A `chat_model` is never closed."""
        self.game, self.settings, self.watcher, self.usage = game, settings, watcher, usage or Usage()
        self._attended, self._stand_ins = attended, Run()
        self._source: embedded.Embedded | endpoints.Endpoint | None = None
        self._player: ModelPlayer[Any] | None = None
        self._played = False  # Otherwise it has read no story, as after a drill, and has nothing worth keeping.
        self._seating = threading.Lock()
        self._worker: threading.Thread | None = None
        self.name = ORACLE
        model = settings.model or ORACLE
        if model.casefold() == ORACLE and chat_model is None:
            return
        from solo_ocean.players.templates import Templates

        self._templates = Templates(game.key, game.oracle.ideas, settings.prompts)
        if chat_model is not None:
            from solo_ocean.players.chat_model import ChatClient

            self._player = self._seat(ChatClient(chat_model))
            self.name = self._player.client.endpoint.name
        elif file := model_files.file_of(model):
            self.name = Path(file).stem  # A save gets no one's folder names.
            embedded.check_engine()
            self._source = embedded.Embedded(
                model_files.locate(file), settings.context or MIN_CONTEXT, self.name, attended
            )
            if attended:
                self._in_background(self.model)
        else:
            self._source = endpoints.remote(model, settings)
            self.name = self._source.name

    def model(self) -> ModelPlayer | None:
        with self._seating:
            if (source := self._source) and not self._player:
                # openai and langchain take over a second to import, which a game with the oracle need not wait for.
                from solo_ocean.llm.client import Client

                endpoint = source.endpoint(self.notice) if isinstance(source, embedded.Embedded) else source
                self._player = self._seat(Client(endpoint, self.settings.timeout, self, self.usage))
            return self._player

    @property
    def engine(self) -> Engine | None:
        """What runs a local model."""
        return self._source.engine if isinstance(self._source, embedded.Embedded) else None

    @property
    def small(self) -> bool:
        return bool((player := self.model()) and _is_small(player.client))

    def invents(self, turn: Turn) -> bool:
        return bool((player := self.model()) and player.prompter.invents(turn))

    def _seat(self, client: Any) -> ModelPlayer[Any]:
        from solo_ocean.players.inventing import InventingPlayer
        from solo_ocean.players.model import ModelPlayer
        from solo_ocean.players.prompting import Prompter

        guided = _is_small(client) if self.settings.guided is None else self.settings.guided
        player = ModelPlayer if guided else InventingPlayer
        prompter = Prompter(self._templates, not guided, client.endpoint, lambda: not client.llama)
        return player(client, prompter, self.game.oracle, self, self.settings.context)

    def switched(self, choice: str) -> AiPlayers:
        """The same seats with another model."""
        try:
            return AiPlayers(self.game, switched(self.settings, choice), self.watcher, self.usage, self._attended)
        except Problem as problem:
            raise Illegal(str(problem)) from None

    # A model starts loading before there is a host to watch it, so the watcher can be changed.
    def draft(self, text: str) -> None:
        self.watcher.draft(text)

    def status(self, text: str) -> None:
        self.watcher.status(text)

    def notice(self, text: str) -> None:
        self.watcher.notice(text)

    def stopper(self) -> threading.Event | None:
        return self.watcher.stopper()

    def check_budget(self) -> None:
        budget = self.settings.max_tokens
        if self._source and budget and self.usage.read + self.usage.written >= budget:
            raise BudgetSpent(f"The budget of {budget:,} tokens is spent ({self.usage}).")

    def reply(self, turn: Turn) -> Reply:
        self._played = True
        self.check_budget()
        reply = (self.model() or turn.oracle or self.game.oracle).reply(turn)
        self._stand_ins.count(turn, reply, self.name)
        return reply

    def with_premise(self, setup: Setup, edition: int | None = None) -> Setup:
        """One of the model's own. There is none where the story will come from the oracle's tables."""
        if not (self.game.edition(edition).oracle.brief and (player := self.model())):
            return setup
        from solo_ocean.players import premises

        if not premises.has_prompt(player, self.game.key):
            return setup
        self.check_budget()
        if not (premise := premises.invent(player, setup)):
            self.notice(f"{self.name} gave no usable premise for seed {setup.seed}, so that game has none.")
            return setup
        return replace(setup, agreement=replace(setup.agreement, premise=premise, premise_by=self.name))

    def aside(self, turn: Turn, question: str, rules: str) -> str:
        """The model's answer to a question outside the story. The oracle has none."""
        model = self.model()
        return model.aside(turn, question, rules) if model else ""

    @contextmanager
    def working_ahead(self, session: Session, guess: Guess) -> Iterator[None]:
        """While the human thinks, a llama.cpp on this computer works ahead. Any other might be metered."""
        seated = self._player
        free = seated and seated.client.llama and seated.client.endpoint.on_this_machine
        if not (free or isinstance(self._source, embedded.Embedded)):
            yield
            return
        from solo_ocean.host.work_ahead import WorkAhead

        self._played, ahead = True, WorkAhead(session, guess)
        self._in_background(lambda: ahead.work(player) if (player := self.model()) else None)
        try:
            yield
        finally:
            if summary := ahead.stop():
                session.turn().keep_summary(*summary)

    def _in_background(self, job: Callable[[], object]) -> None:
        earlier = self._worker

        def work() -> None:
            if earlier:
                earlier.join()
            with suppress(Exception):  # The next real call will meet the same trouble, and report it.
                job()

        self._worker = threading.Thread(target=work, daemon=True)
        self._worker.start()

    def close(self) -> None:
        if self._player and self._source:
            self._player.client.close()
        if isinstance(self._source, embedded.Embedded):
            self._source.close(keep=self._played)


def unattended_ai(game: Game[Any], settings: Settings, tell: Callable[[str], None]) -> AiPlayers:
    """For commands that ask no questions. Whatever is worth saying goes to `tell`."""

    class Teller(Watcher):
        def notice(self, text: str) -> None:
            tell(text)

    if not settings.model:
        settings.model, said = unattended()
        tell(said)
    return AiPlayers(game, settings, Teller())
