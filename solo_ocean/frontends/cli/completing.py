"""What the shell offers for a value. Each is worked out only when Tab is pressed."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import typer

from solo_ocean.games import FOLDERS, find, known
from solo_ocean.games.declaration import Game


def among(*words: str) -> Callable[[], list[str]]:
    return lambda: list(words)


def of_the_game(offers: Callable[[Game[Any]], Iterable[str]]) -> Callable[[typer.Context], list[str]]:
    """What the game named on the line so far offers, or else what any does."""

    def complete(context: typer.Context) -> list[str]:
        named = str(context.params.get("game")).casefold()
        keys = [named] if known(named) else FOLDERS
        return list(dict.fromkeys(word for key in keys for word in offers(find(key))))

    return complete


def save_names() -> list[str]:
    """Names are not quoted on their way to the shell, so odd ones are left to its own completion of files."""
    from solo_ocean.log import saves

    names = [*(path.stem for path in saves.newest_first()), *(path.name for path in Path().glob("*.jsonl"))]
    return [name for name in names if re.fullmatch(r"[\w.+-]+", name)]


def formats() -> list[str]:
    from solo_ocean.export.formats import FORMATS

    return list(FORMATS)


def models() -> list[str]:
    from solo_ocean.config.settings import SERVICE_NAMES
    from solo_ocean.host.seating import ORACLE
    from solo_ocean.llm.model_files import LOCAL

    return [LOCAL, ORACLE, *(f"{name}:" for name in SERVICE_NAMES)]


def drills(game: Game[Any]) -> Iterable[str]:
    from solo_ocean.practice.coach.drills import on_offer

    return on_offer(game)


def kinds(game: Game[Any]) -> Iterable[str]:
    from solo_ocean.practice.coach.rubric import rubric_of

    return rubric_of(game).kinds


def difficulties() -> list[str]:
    from solo_ocean.practice.table.plan import DIFFICULTIES

    return list(DIFFICULTIES)
