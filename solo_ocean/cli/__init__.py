"""The command line. Commands import what they need when they run, so that each starts quickly."""

import io
import os
import sys
from typing import Annotated

import typer

from solo_ocean.cli import checking, exporting, generating, playing, practising, reviewing
from solo_ocean.cli.common import tell
from solo_ocean.kernel.errors import Problem, Usage

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(playing.play)
app.command()(playing.resume)
app.command("saves")(playing.list_saves)
app.command()(generating.generate)
app.command()(exporting.export)
app.command()(exporting.share)
app.command()(practising.practice)
app.command()(practising.coach)
app.command()(checking.verify)
app.command()(checking.simulate)
app.command()(checking.doctor)
app.command()(reviewing.review)


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"solo-ocean {version('solo-ocean')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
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


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            piped_in = stream is sys.stdin and not stream.isatty()
            stream.reconfigure(encoding="utf-8-sig" if piped_in else None, errors="replace")
    try:
        app()
    except Problem as problem:
        tell(f"solo-ocean: {problem}")
        sys.exit(2 if isinstance(problem, Usage) else 1)
    except BrokenPipeError:
        os._exit(1)
    except OSError as error:
        tell(f"solo-ocean: {error.filename or 'the system'}: {error.strerror or error}")
        sys.exit(1)
