"""Which model plays: choosing one from the page, fetching it, and checking that it answers."""

import threading
from contextlib import closing
from typing import Any

from solo_ocean.config import settings
from solo_ocean.config.settings import Settings
from solo_ocean.games import find
from solo_ocean.host.seating import CHEAP_OPENAI, ORACLE, AiPlayers, model_choices, switched, unattended
from solo_ocean.kernel.errors import Illegal, Problem
from solo_ocean.kernel.words import capital, clean
from solo_ocean.llm import embedded, endpoints, model_files
from solo_ocean.llm.watcher import Watcher


def _missing(model: str) -> str | None:
    """The file that has yet to be downloaded for it."""
    file = model_files.file_of(model)
    return file if file and model_files.to_download(file) else None


class Models:
    def __init__(self, started: Settings) -> None:
        """A mistake in the settings is raised here, before there is a page."""
        self._started, self._unset = started, not started.model
        self._now = started.with_model(unattended()[0]) if self._unset else started
        self._trial: dict[str, Any] = {"state": "idle"}
        self._choosing = threading.Lock()
        model = self._now.model or ORACLE
        if file := model_files.file_of(model):
            if not _missing(model):
                model_files.check_gguf(model_files.locate(file))
        elif model.casefold() != ORACLE:
            endpoints.remote(model, started)

    def begin(self) -> None:
        """Fetch the model that the settings name, if that is still to do."""
        if _missing(self._now.model or ""):
            self._try(self._now)

    def settings(self) -> Settings:
        if _missing(self._now.model or ""):
            raise Problem("The model has yet to be downloaded. Wait for it, or choose another.")
        return self._now

    def describe(self) -> dict[str, Any]:
        model = self._now.model or ORACLE
        file = model_files.file_of(model)
        offers = {CHEAP_OPENAI if key == "openai" else key: capital(text) for key, text in model_choices().items()}
        if (started := self._started.model) and started not in offers:
            offers = {started: f"{model_files.file_of(started) or started}, from your settings"} | offers
        name = file.replace("\\", "/").rpartition("/")[2].removesuffix(".gguf") if file else model
        return {"model": model, "name": name, "offers": offers, "trial": self._trial}

    def _refuse_a_file(self, model: str) -> None:
        if model_files.file_of(model) not in (None, model_files.DEFAULT) and model != self._started.model:
            raise Illegal("A page can't name a file. Start with `solo-ocean web --model local:FILE.gguf` for that.")

    def refuse_from_a_page(self, choice: str) -> None:
        """For `/model`, which has no way to show a download."""
        model = switched(self._started, choice).model or ""
        self._refuse_a_file(model)
        if _missing(model):
            raise Illegal("That has to be downloaded. Choose it under Model, which shows how far it has got.")

    def choose(self, choice: str) -> None:
        """`choice` is as `/model` takes it. It becomes the model once it has answered."""
        chosen = self._started if choice == self._started.model else switched(self._started, choice)
        if not chosen.model:
            raise Illegal("Give the model's name, such as ollama:NAME.")
        self._refuse_a_file(chosen.model)
        self._try(chosen)

    def _try(self, chosen: Settings) -> None:
        with self._choosing:
            if self._trial["state"] in ("downloading", "checking") and chosen.model != ORACLE:
                raise Illegal("Another model is still being made ready. Wait for it, or play with the oracle.")
            self._trial = trial = {"state": "checking", "findings": []}
        threading.Thread(target=self._check, args=(chosen, trial), daemon=True).start()

    def _check(self, chosen: Settings, trial: dict[str, Any]) -> None:
        try:
            if file := _missing(chosen.model or ""):
                embedded.check_engine()
                trial |= {"state": "downloading", "part": 0}
                model_files.locate(file, lambda part: trial.update(part=max(part, trial["part"])))
                trial["state"] = "checking"
            with closing(AiPlayers(find(None), chosen, Watcher())) as ai:
                if player := ai.model():
                    from solo_ocean.players.doctor import examine

                    for finding in examine(player, None):
                        trial["findings"] = [*trial["findings"], clean(finding)]
            if trial is self._trial:  # Otherwise the oracle was chosen meanwhile.
                self._keep(chosen)
            trial |= {"state": "ready", "choice": " ".join(filter(None, [chosen.model, chosen.base_url]))}
        except (Problem, OSError) as problem:
            trial |= {"state": "failed", "problem": clean(str(problem))}
        finally:
            if trial["state"] not in ("ready", "failed"):
                trial |= {"state": "failed", "problem": "The check broke down. The terminal has the details."}

    def _keep(self, chosen: Settings) -> None:
        self._now = chosen
        if self._unset and chosen.model != ORACLE:
            settings.remember(**{name: value for name in ("model", "base_url") if (value := getattr(chosen, name))})
        self._unset &= chosen.model == ORACLE
