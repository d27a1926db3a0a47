"""Options that several commands share, and those that the games declare."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from solo_ocean.games import FOLDERS, all_options
from solo_ocean.table_options import TableOptions, topics

if TYPE_CHECKING:
    from solo_ocean.settings import Settings

_OWN = all_options()
_GROUPS: dict[str, dict[str, tuple[Any, str]]] = {
    "table": {
        "game": (str, f"{', '.join(FOLDERS)}."),
        "seats": (int, "How many play, a GM not counted."),
        "seed": (int, "The same seed and answers give the same game."),
        "length": (str, "short, standard or long."),
        "tone": (str, "In your own words, or one that set-up offers."),
        "premise": (str, "What this story is about, in a sentence or two."),
        "cast": (Path, "A TOML file of [[character]] tables, each with any of name, pronouns and about."),
        "stakes": (str, "firm, harsh (the default) or brutal."),
        "lines": (list[str], "What must never appear, between commas."),
        "veils": (list[str], "What may only happen off screen."),
        **{name: (bool if one.switch else str if one.words else int, one.help) for name, one in _OWN.items()},
    },
    "human": {
        "role": (str, "Your seat, in games that have different ones."),
        "name": (str, "Your character's name."),
        "pronouns": (str, "Your character's pronouns."),
    },
    "model": {
        "model": (
            str,
            "local, local:FILE.gguf, openai:NAME, ollama:NAME, openrouter:NAME, lmstudio:NAME, oracle, or NAME.",
        ),
        "base-url": (str, "The OpenAI-compatible server that has NAME."),
        "context": (int, "The model's context in tokens, at least 4096."),
        "timeout": (float, "Seconds of silence to wait for."),
        "max-tokens": (int, "Stop, saved, after this many tokens read and written."),
        "prompts": (Path, "A folder of prompts that override ours, file by file."),
    },
}


@dataclass(frozen=True)
class Chosen:
    """The shared options that were given, by their names in Python."""

    given: dict[str, Any]

    @cached_property  # The cast may be a pipe, which can be read only once.
    def table(self) -> TableOptions:
        said = {field.name: self.given[field.name] for field in fields(TableOptions) if field.name in self.given}
        said |= {name: topics(said[name]) for name in ("lines", "veils") if name in said}
        if "cast" in said:
            from solo_ocean.cli.cast import read_cast

            said["cast"] = read_cast(said["cast"].expanduser())
        own = {name: self.given[_key(name)] for name in _OWN if _key(name) in self.given}
        return TableOptions(**said, own={name: int(one) if isinstance(one, bool) else one for name, one in own.items()})

    def settings(self) -> "Settings":
        from solo_ocean.settings import load

        return load(**{_key(name): self.given.get(_key(name)) for name in _GROUPS["model"]})


def _key(flag: str) -> str:
    return flag.replace("-", "_")


def with_flags(*groups: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command these groups of options. It gets them as its first argument, a `Chosen`."""
    shared = [
        inspect.Parameter(
            _key(name),
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[kind | None, typer.Option(f"--{name}", help=about, show_default=False)],
        )
        for group in groups
        for name, (kind, about) in _GROUPS[group].items()
    ]

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(**arguments: Any) -> None:
            given = {one.name: value for one in shared if (value := arguments.pop(one.name)) is not None}
            command(Chosen(given), **arguments)

        parameters = [*list(inspect.signature(command).parameters.values())[1:], *shared]
        run.__dict__["__signature__"] = inspect.Signature(parameters)
        run.__annotations__ = {one.name: one.annotation for one in parameters}
        return run

    return decorate
