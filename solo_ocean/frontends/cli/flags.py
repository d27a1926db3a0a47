"""Options that several commands share, and those that the games declare."""

import codecs
import inspect
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, get_args

import typer

from solo_ocean import games
from solo_ocean.frontends.cli.common import PLAIN_HELP, tell
from solo_ocean.frontends.cli.completing import among, models, of_the_game
from solo_ocean.host.options import GameOptions
from solo_ocean.kernel.setup import Harshness
from solo_ocean.kernel.words import listed

if TYPE_CHECKING:
    from solo_ocean.config.settings import Settings


class _Flag(NamedTuple):
    kind: Any
    value: str | None  # What the help calls it.
    help: str
    complete: Callable[..., list[str]] | None = None


def _own(game: str) -> dict[str, _Flag]:
    return {
        name: _Flag(str, "WORD", one.help, among(*one.words))
        if one.words
        else _Flag(bool if one.switch else int, "N", one.help)
        for name, one in games.options_of(game).items()
    }


_TABLE = {
    "game": _Flag(str, "GAME", f"{listed(games.FOLDERS, 'or')}. Default: {games.FOLDERS[0]}.", among(*games.FOLDERS)),
    "seats": _Flag(int, "N", "How many play, a GM not counted."),
    "seed": _Flag(int, "N", "The same seed and answers give the same dice."),
    "length": _Flag(
        str, "WORD", "short, standard or long, in a game that has lengths.", of_the_game(lambda game: game.lengths)
    ),
    "tone": _Flag(str, "TEXT", "The mood, in a word or a few.", of_the_game(lambda game: game.tones)),
    "premise": _Flag(str, "TEXT", "What this story is about, in a sentence or two."),
    "cast": _Flag(
        list[Path],
        "FILE",
        "A TOML file of [[character]] tables, each with any of name, pronouns and about, or a companion's character "
        "card as JSON or PNG. Give it again for more.",
    ),
    "stakes": _Flag(
        str, "WORD", "What failure costs: firm, harsh or brutal. Default: harsh.", among(*get_args(Harshness))
    ),
    "lines": _Flag(list[str], "TOPICS", "What must never appear, with commas between."),
    "veils": _Flag(list[str], "TOPICS", "What may only happen off screen."),
}
_HUMAN = {
    "role": _Flag(str, "ROLE", "Such as gm, in a game that has several.", of_the_game(lambda game: game.roles)),
    "name": _Flag(str, "TEXT", "Your character's name."),
    "pronouns": _Flag(str, "TEXT", "Your character's pronouns, such as she/her."),
}
_MODEL = {
    "model": _Flag(
        str,
        "MODEL",
        "local (on this computer), local:FILE.gguf, openai:NAME, ollama:NAME, openrouter:NAME, lmstudio:NAME, "
        "NAME with --base-url, or oracle (no model).",
        models,
    ),
    "base-url": _Flag(str, "URL", "The OpenAI-compatible server that has NAME."),
    "context": _Flag(int, "TOKENS", "The size of the model's context, at least 4096."),
    "timeout": _Flag(float, "SECONDS", "How long a silence to wait through."),
    "max-tokens": _Flag(int, "TOKENS", "A budget for the whole run, read and written. At it, save and stop."),
    "guided": _Flag(
        bool,
        None,
        "Write from the oracle's tables, or with --no-guided invent. Default: guided only for a very small model.",
    ),
    "prompts": _Flag(Path, "DIR", "A folder of prompts that override ours, file by file."),
}
_NEGATED = {"guided": "--guided/--no-guided"}
# Each group's options, under their headings in the help.
_GROUPS = {
    "table": {"The table": _TABLE, **{f"Only with --game {game}": _own(game) for game in games.FOLDERS}},
    "cast": {"The table": {"cast": _TABLE["cast"]}},
    "human": {"Your seat": _HUMAN},
    # Whatever has a model has waits and downloads to show.
    "model": {"Options": {"plain": _Flag(bool, None, PLAIN_HELP)}, "The model": _MODEL},
}


@dataclass(frozen=True)
class Chosen:
    """The shared options that were given, by their names in Python."""

    given: dict[str, Any]

    @cached_property  # The cast may be a pipe, which can be read only once.
    def table(self) -> GameOptions:
        return GameOptions.given(self.given)

    def settings(self) -> "Settings":
        from solo_ocean.config.settings import config_path, load, passed_over

        for path in passed_over():
            tell(f"{path} is not read. Settings go in {config_path()}.")
        settings = load(**{_key(name): self.given.get(_key(name)) for name in (*_MODEL, "plain")})
        settings.plain = settings.plain or _cannot_draw()
        if settings.plain:
            os.environ["HF_HUB_DISABLE_PROGRESS_BARS"] = "1"  # Calling its function would mean a slow import.
        return settings


def _cannot_draw() -> bool:
    """A dumb terminal has no cursor to move, and an old encoding has no lines or pips."""
    dumb = os.environ.get("TERM") in ("dumb", "unknown") and (sys.stdout.isatty() or sys.stderr.isatty())
    return dumb or not codecs.lookup(sys.stdout.encoding).name.startswith("utf")


def _key(flag: str) -> str:
    return flag.replace("-", "_")


def with_flags(*groups: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command these groups of options. It gets them as its first argument, a `Chosen`."""
    shared = [
        inspect.Parameter(
            _key(name),
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[
                kind | None,
                typer.Option(
                    _NEGATED.get(name, f"--{name}"),
                    help=about,
                    metavar=value,
                    autocompletion=complete,
                    rich_help_panel=heading,
                ),
            ],
        )
        for group in groups
        for heading, flags in _GROUPS[group].items()
        for name, (kind, value, about, complete) in flags.items()
    ]
    context = inspect.Parameter("called", inspect.Parameter.KEYWORD_ONLY, annotation=typer.Context)

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(called: typer.Context, **arguments: Any) -> None:
            given = {one.name: value for one in shared if (value := arguments.pop(one.name)) is not None}
            if called.find_root().params["plain"]:  # Before the command's name.
                given["plain"] = True
            command(Chosen(given), **arguments)

        parameters = [*list(inspect.signature(command).parameters.values())[1:], *shared, context]
        run.__dict__["__signature__"] = inspect.Signature(parameters)
        run.__annotations__ = {one.name: one.annotation for one in parameters}
        return run

    return decorate
