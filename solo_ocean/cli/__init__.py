"""The command line. Commands import what they need when they run, so that each starts quickly."""

import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from solo_ocean.cli.common import tell
from solo_ocean.kernel.errors import Problem, Usage

# Each command's module here, and its function.
COMMANDS = {
    "play": ("playing", "play"),
    "resume": ("playing", "resume"),
    "saves": ("playing", "list_saves"),
    "generate": ("generating", "generate"),
    "export": ("exporting", "export"),
    "share": ("exporting", "share"),
    "practice": ("practising", "practice"),
    "review": ("reviewing", "review"),
    "coach": ("practising", "coach"),
    "verify": ("checking", "verify"),
    "simulate": ("checking", "simulate"),
    "doctor": ("checking", "doctor"),
}


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"solo-ocean {version('solo-ocean')}")
        raise typer.Exit


def start(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Play a tabletop story game alone. With no command: go on with the last game, or start one."""
    if context.invoked_subcommand is None:
        from solo_ocean.settings import load
        from solo_ocean.terminal.sitting import Sitting

        Sitting(load()).play_or_resume()


def _app(arguments: list[str]) -> typer.Typer:
    """With only the command that is named, or none for a bare start. Help and mistakes need them all."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(start)
    for name in arguments[:1] if set(arguments[:1]) <= set(COMMANDS) else COMMANDS:
        module, function = COMMANDS[name]
        app.command(name)(getattr(import_module(f"{__name__}.{module}"), function))
    return app


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            piped_in = stream is sys.stdin and not stream.isatty()
            stream.reconfigure(encoding="utf-8-sig" if piped_in else None, errors="replace")
    try:
        _app(sys.argv[1:])()
    except Problem as problem:
        tell(f"solo-ocean: {problem}")
        sys.exit(2 if isinstance(problem, Usage) else 1)
    except BrokenPipeError:
        os._exit(1)
    except OSError as error:
        tell(f"solo-ocean: {error.filename or 'the system'}: {error.strerror or error}")
        sys.exit(1)
