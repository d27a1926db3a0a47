"""The command line. Commands import what they need when they run, so that each starts quickly."""

import io
import json
import os
import sys
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from solo_ocean import saves
from solo_ocean.flags import Chosen, with_flags
from solo_ocean.games import find
from solo_ocean.kernel.errors import Problem, Usage
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.words import clean, listed
from solo_ocean.session import Session
from solo_ocean.table_options import TableOptions

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
Save = Annotated[str, typer.Argument(metavar="SAVE", help="A file, or a name from `saves`.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
FormatName = Annotated[str, typer.Option("--format", help="markdown")]


def _tell(text: str) -> None:
    print(clean(text), file=sys.stderr, flush=True)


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


@app.command()
@with_flags("table", "human", "model")
def play(
    chosen: Chosen,
    save: Annotated[Path | None, typer.Option(help="Where to save. Usually your data folder.")] = None,
    defaults: Annotated[bool, typer.Option("--defaults", help="Skip the set-up questions.")] = False,
) -> None:
    """Start a new game."""
    from solo_ocean.terminal.sitting import Sitting

    Sitting(chosen.settings()).play(chosen.table, save and save.expanduser(), ask=not defaults)


@app.command()
@with_flags("model")
def resume(
    chosen: Chosen, save: Annotated[str | None, typer.Argument(help="Usually the last unfinished game.")] = None
) -> None:
    """Go on with a saved game."""
    from solo_ocean.terminal.sitting import Sitting, last_unfinished

    path = saves.locate(save) if save else last_unfinished()
    if path is None:
        raise Problem("There is no unfinished game that opens. `solo-ocean saves` lists yours, and `play` starts one.")
    Sitting(chosen.settings()).resume(path)


@app.command("saves")
def list_saves() -> None:
    """List the games in your data folder, newest first."""
    paths = saves.newest_first()
    print(f"{'Saves' if paths else 'There are no saves'} in {saves.folder()}")
    for path in paths:
        try:
            about = Session.peek(path).whereabouts()
        except (Problem, OSError) as problem:
            about = f"can't be opened: {problem}"
        print(clean(f"{path.stem}  {datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}  {about}"))


@app.command()
@with_flags("table", "model")
def generate(
    chosen: Chosen,
    out: Annotated[Path, typer.Option(help="The folder for the save, with the export in a subfolder.")] = Path(
        "generated"
    ),
    format_name: FormatName = "markdown",
) -> None:
    """Play a game with AI in every seat. Run it again with the same --seed to finish one that was stopped."""
    from solo_ocean.llm.usage import BudgetSpent
    from solo_ocean.seating import ORACLE, unattended_company
    from solo_ocean.transcript.formats import find_format
    from solo_ocean.transcript.generate import generate
    from solo_ocean.verify import authors

    game, export = find(chosen.table.game), find_format(format_name)
    setup = chosen.table.setup(game, human=False)

    def progress(line: Line) -> None:
        if line.kind == "heading" and company.name != ORACLE:
            _tell(line.text)

    with closing(unattended_company(game, chosen.settings(), _tell)) as company:
        again = f"To go on, run the same command with --seed {setup.seed}."
        try:
            session = generate(setup, company, out.expanduser(), export, progress)
        except BudgetSpent as spent:
            _tell(f"{spent} The game is saved. {again}")
            return
        except Problem as problem:
            raise Problem(f"{problem} {again}" if company.usage.calls else str(problem)) from None
    assert session.save
    counts = [f"{count} {author.replace('_', '-')}" for author, count in authors(session.history).items() if count]
    print(clean(f"{session.save.path}: {session.ending}, seed {setup.seed}. Contributions: {listed(counts)}."))
    if company.name != ORACLE:
        print(f"{company.usage}.")


@app.command()
def export(
    save: Save,
    format_name: FormatName = "markdown",
    out: Annotated[Path | None, typer.Option(help="A file to write. Usually standard output.")] = None,
) -> None:
    """Write a game out for reading."""
    from solo_ocean.transcript.formats import find_format

    render, path = find_format(format_name).render, saves.locate(save)
    text = render(Session.peek(path))
    if out is None:
        sys.stdout.buffer.write(text.encode())
    elif saves.is_save(out):
        raise Problem(f"{out} is a save, and exporting over it would lose the game.")
    else:
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_text(text, "utf-8")


@app.command()
def share(save: Save, out: Annotated[Path, typer.Option(help="The new file.")]) -> None:
    """Copy a save, less what was struck or undone.

    Only the current branch is copied.
    """
    from solo_ocean.revisions import share

    share(Session.peek(saves.locate(save)), out)
    print(clean(f"Copied to {out}."))


@app.command()
def verify(save: Save, as_json: Json = False) -> None:
    """Replay a save against the rules."""
    from solo_ocean.verify import verify

    path = saves.locate(save)
    try:
        report = verify(path)
    except Problem as problem:
        if as_json:
            print(json.dumps({"ok": False, "problem": str(problem)}))
        raise
    if as_json:
        print(json.dumps(report))
    if not report["ok"]:
        raise Problem(f"{path} fails at {report['problem']}")
    if not as_json:
        print(f"OK: {report['game']}, {report['ending'] or 'unfinished'}, {len(report['rolls'])} rolls.")
    if report["checked"] != "everything":
        _tell("It was played under other rules than today's, so only its dice were checked.")
    if report["torn"]:
        _tell("Its last line was cut short by a crash, and was left out.")


@app.command()
@with_flags("table")
def simulate(
    chosen: Chosen, games: Annotated[int, typer.Option(min=1, max=1_000_000)] = 1000, as_json: Json = False
) -> None:
    """Play oracle games in bulk and count the endings. Game k has seed --seed + k, from 0."""
    from solo_ocean.simulate import simulate

    table: TableOptions = replace(chosen.table, seed=chosen.table.seed or 0)
    report = simulate(table.setup(find(table.game), human=False), games)
    endings = ", ".join(f"{name} {count / games:.1%}" for name, count in report["endings"].items())
    print(json.dumps(report) if as_json else f"{games} games: {endings}")


@app.command()
@with_flags("model")
def doctor(chosen: Chosen) -> None:
    """Check the model.

    Shows whether it answers, its context, structured replies and speed.
    """
    from solo_ocean.seating import unattended_company

    with closing(unattended_company(find(None), chosen.settings(), _tell)) as company:
        if model := company.model():
            from solo_ocean.llm.doctor import examine

            for finding in examine(model):
                print(clean(finding), flush=True)
        else:
            print("The oracle needs no model, so there is nothing to check.")


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            piped_in = stream is sys.stdin and not stream.isatty()
            stream.reconfigure(encoding="utf-8-sig" if piped_in else None, errors="replace")
    try:
        app()
    except Problem as problem:
        _tell(f"solo-ocean: {problem}")
        sys.exit(2 if isinstance(problem, Usage) else 1)
    except BrokenPipeError:
        os._exit(1)
    except OSError as error:
        _tell(f"solo-ocean: {error.filename or 'the system'}: {error.strerror or error}")
        sys.exit(1)
