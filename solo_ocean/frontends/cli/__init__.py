"""The command line. Commands import what they need when they run, so that each starts quickly."""

import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from solo_ocean.frontends.cli import helping
from solo_ocean.frontends.cli.common import PLAIN_HELP, tell
from solo_ocean.kernel.errors import Problem, Usage

# Each command's module here, and its function.
COMMANDS = {
    "play": ("playing", "play"),
    "resume": ("playing", "resume"),
    "web": ("serving", "web"),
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
    "tune": ("tuning", "tune"),
}
_OWN_FLAGS = {"--plain", "--version", "--help", "-h", "--install-completion", "--show-completion"}
_COMPLETING = "_SOLO_OCEAN_COMPLETE"  # The shell sets it when Tab is pressed.


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"solo-ocean {version('solo-ocean')}")
        raise typer.Exit


def start(
    context: typer.Context,
    plain: Annotated[bool, typer.Option("--plain", help=PLAIN_HELP)] = False,
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Play a tabletop story game alone. With no command: go on with the last game, or start one.

    `solo-ocean COMMAND --help` lists a command's options.
    """
    if context.invoked_subcommand is None:
        from solo_ocean.frontends.cli.flags import Chosen
        from solo_ocean.frontends.terminal.launcher import Launcher

        Launcher(Chosen({"plain": plain or None}).settings()).play_or_resume()


def _needed(arguments: list[str]) -> list[str]:
    """Only the command that is named, or none for a bare start. Help and mistakes need them all."""
    if _COMPLETING in os.environ:  # The line so far comes in a variable: bash has its own, and the rest share one.
        line = os.environ.get("COMP_WORDS") or os.environ.get("_TYPER_COMPLETE_ARGS", "")
        arguments = [word for word in line.split()[1:] if word in COMMANDS] or ["--help"]
    named = [word for word in arguments if word not in ("--plain", "--version")][:1]
    return named if set(named) <= set(COMMANDS) else list(COMMANDS)


def _run(arguments: list[str]) -> None:
    options_only = COMMANDS.keys().isdisjoint(arguments) and "".join(arguments).startswith("-")
    if options_only and not _OWN_FLAGS.issuperset(arguments):
        arguments = ["play", *arguments]  # As in `solo-ocean --seed 3`.
    app = typer.Typer(
        cls=helping.Program,
        context_settings=helping.context_settings(),
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback(invoke_without_command=True)(start)
    for name in _needed(arguments):
        module, function = COMMANDS[name]
        app.command(name, cls=helping.Command)(getattr(import_module(f"{__name__}.{module}"), function))
    app(arguments, prog_name="solo-ocean")


def _stand_in_for_closed_streams() -> None:
    """Closed input is empty, and closed output refuses what is written. No save is then opened in their place."""
    for name, mode, access in (("stdin", "r", os.O_RDONLY), ("stdout", "w", os.O_RDONLY), ("stderr", "w", os.O_WRONLY)):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), mode, encoding="utf-8"))


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            tell(f"solo-ocean: Could not write to standard output: {error.strerror}.")
        os._exit(1)  # Python would try again on its way out, and print the error itself.


def main() -> None:
    _stand_in_for_closed_streams()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            piped_in = stream is sys.stdin and not stream.isatty()
            stream.reconfigure(encoding="utf-8-sig" if piped_in else None, errors="replace")
    try:
        _run(sys.argv[1:])
    except Problem as problem:
        tell(f"solo-ocean: {problem}")
        sys.exit(2 if isinstance(problem, Usage) else 1)
    except BrokenPipeError:
        os._exit(1)
    except OSError as error:
        _flush()
        tell(f"solo-ocean: {error.filename or 'the system'}: {error.strerror or error}")
        sys.exit(1)
    finally:
        _flush()
