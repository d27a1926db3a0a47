"""The saves that a page may name, the making of new ones, and the one game that is open."""

import threading
from contextlib import ExitStack, closing
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from solo_ocean.frontends.save_names import debriefed
from solo_ocean.frontends.web.drill_runner import DrillRunner
from solo_ocean.frontends.web.game_runner import GameRunner
from solo_ocean.frontends.web.models import Models
from solo_ocean.frontends.web.runner import Runner
from solo_ocean.games import FOLDERS, find
from solo_ocean.games.declaration import Game
from solo_ocean.host.options import GameOptions
from solo_ocean.host.seating import AiPlayers
from solo_ocean.kernel.errors import Problem
from solo_ocean.kernel.setup import Setup
from solo_ocean.kernel.words import clean
from solo_ocean.llm.usage import Usage
from solo_ocean.llm.watcher import Watcher
from solo_ocean.log import saves
from solo_ocean.log.session import Session
from solo_ocean.log.verify import blaming

PAGE = 12
_DRILLS = {f"drills-{key}": key for key in FOLDERS}  # They are opened by name, as a save is.


class Missing(Problem):
    pass


class NotOpen(Problem):
    pass


@lru_cache(maxsize=256)
def _summary(path: Path, changed: float, size: int) -> dict[str, Any]:
    try:
        session = Session.peek(path)
        title, _, where = session.whereabouts().partition(", ")
        names = [figure.name for figure in session.view(None).cast()]
    except (Problem, OSError) as problem:
        return {"changed": changed, "problem": clean(str(problem))}
    about = {"title": title, "where": clean(where), "cast": list(map(clean, names)), "changed": changed}
    return about | {"over": bool(session.ending) or debriefed(session), "reviewed": _attended(session.setup)}


def _attended(setup: Setup) -> bool:
    return setup.human is not None or bool(setup.practice)


class Library:
    """One game is open at a time, since each would load its own copy of a local model."""

    def __init__(self, models: Models, given: GameOptions, named: Path | None) -> None:
        """`given` and `named` are the command line's cast and save."""
        self.models, self.given, self._named = models, given, named
        self._open: Runner | None = None
        self._usage = Usage()  # A budget is for the whole run.
        self._changing = threading.RLock()

    def begin(self) -> str:
        """Returns the name of the save to start at, if there is one."""
        if self._named:
            Session.peek(self._named)
        self.models.begin()
        return next(iter(self._paths())) if self._named else ""

    def _paths(self) -> dict[str, Path]:
        """A name is only ever looked up here, and never made into a path."""
        paths = {path.stem: path for path in saves.newest_first()}
        if not (named := self._named):
            return paths
        name = next((name for name, path in paths.items() if path.resolve() == named.resolve()), named.name)
        return {name: named} | {other: path for other, path in paths.items() if other != name}

    def path(self, name: str) -> Path:
        if path := self._paths().get(name):
            return path
        raise Missing("There is no such save.")

    def listing(self, start: int) -> dict[str, Any]:
        paths = [(name, path, path.stat()) for name, path in self._paths().items() if path.is_file()]
        page = [
            {"name": name} | _summary(path, stat.st_mtime, stat.st_size) for name, path, stat in paths[start:][:PAGE]
        ]
        return {"saves": page, "more": len(paths) > start + PAGE}

    def start(self, setup: Setup) -> str:
        with self._changing, ExitStack() as undo:
            ai = undo.enter_context(closing(self._reseated(find(setup.game))))
            path = saves.fresh_path(setup.game)
            session = undo.enter_context(Session.start(setup, path, ai.name))
            self._run(GameRunner(path.stem, path, session, ai, self.models))
            undo.pop_all()
        return path.stem

    def open(self, name: str, displacing: bool) -> Runner:
        """A page that is only reconnecting does not close another game."""
        with self._changing:
            if self._open and self._open.running:
                if self._open.name == name:
                    return self._open
                if not displacing:
                    raise NotOpen("Another game is open.")
            if name in _DRILLS and name not in self._paths():
                self.close()
                game = find(_DRILLS[name])
                return self._run(DrillRunner(name, game, partial(self._seat, game), self.models.describe()["name"]))
            with blaming(path := self.path(name)), ExitStack() as undo:
                session = undo.enter_context(Session.resume(path))
                ai = undo.enter_context(closing(self._reseated(session.game)))
                runner = self._run(GameRunner(name, path, session, ai, self.models))
                undo.pop_all()
            return runner

    def _run(self, runner: Runner) -> Runner:
        runner.start()
        self._open = runner
        return runner

    def _seat(self, game: Game[Any], watcher: Watcher) -> AiPlayers:
        return AiPlayers(game, self.models.settings(), watcher, self._usage, attended=True)

    def _reseated(self, game: Game[Any]) -> AiPlayers:
        self.models.settings()  # With no model to play, the open game is left as it is.
        self.close()
        return self._seat(game, Watcher())

    def running(self, name: str) -> Runner:
        runner = self._open
        if not (runner and runner.running and runner.name == name):
            raise NotOpen("This game is not open. Nothing was sent.")
        return runner

    def close(self, name: str | None = None) -> None:
        with self._changing:
            if self._open and name in (None, self._open.name):
                self._open.close()
                self._open = None
