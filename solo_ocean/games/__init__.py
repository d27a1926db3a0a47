"""The registry: the only place outside a game's folder that names it."""

from importlib import import_module
from typing import Any

from solo_ocean.kernel.errors import Usage
from solo_ocean.kernel.game import Game
from solo_ocean.kernel.words import listed

# Each names a folder here that offers `GAME`. The first is the default.
FOLDERS = ("ocean",)
GAMES: dict[str, Game[Any]] = {folder: import_module(f"{__name__}.{folder}").GAME for folder in FOLDERS}


def find(key: str | None) -> Game[Any]:
    key = FOLDERS[0] if key is None else key.strip().casefold()
    if key not in GAMES:
        raise Usage(f"There is no game called {key!r}. Choose {listed(list(GAMES), 'or')}.")
    return GAMES[key]
