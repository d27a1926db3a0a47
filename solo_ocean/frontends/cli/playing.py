"""The commands that play: play, resume and saves."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from solo_ocean.config.paths import expanded
from solo_ocean.frontends.cli import completing
from solo_ocean.frontends.cli.common import Branch
from solo_ocean.frontends.cli.flags import Chosen, with_flags
from solo_ocean.kernel.errors import Problem
from solo_ocean.kernel.words import clean, listed


@with_flags("human", "table", "model")
def play(
    chosen: Chosen,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Where to save. Default: your data folder.")] = None,
    defaults: Annotated[bool, typer.Option("--defaults", help="Skip the set-up questions.")] = False,
) -> None:
    """Start a new game."""
    from solo_ocean.frontends.terminal.launcher import Launcher

    Launcher(chosen.settings()).play(chosen.table, save and expanded(save), ask=not defaults)


@with_flags("model")
def resume(
    chosen: Chosen,
    save: Annotated[
        str | None,
        typer.Argument(
            help="A file, or a name from `saves`. Default: the last unfinished game.",
            autocompletion=completing.save_names,
        ),
    ] = None,
    branch: Branch = None,
) -> None:
    """Go on with a saved game."""
    from solo_ocean.frontends.save_names import last_unfinished, last_with_branch
    from solo_ocean.frontends.terminal.launcher import Launcher
    from solo_ocean.log import saves

    if save:
        path: Path | None = saves.locate(save)
    else:
        path = last_unfinished(on_any_branch=True) if branch is None else last_with_branch(branch)
    if path is None:
        raise Problem("There is no unfinished game that opens. `solo-ocean saves` lists yours, and `play` starts one.")
    Launcher(chosen.settings()).resume(path, branch)


def list_saves() -> None:
    """List the games in your data folder, newest first."""
    from solo_ocean.frontends.save_names import debriefed, open_branches
    from solo_ocean.log import saves
    from solo_ocean.log.session import Session

    paths = saves.newest_first()
    print(f"{'Saves' if paths else 'There are no saves'} in {saves.folder()}")
    for path in paths:
        try:
            session = Session.peek(path)
            about = session.whereabouts() + ", debriefed" * debriefed(session)
            if session.ending and (others := open_branches(session)):
                about += f", unfinished on {listed(others)}"
        except (Problem, OSError) as problem:
            about = f"can't be opened: {problem}"
        print(clean(f"{path.stem}  {datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}  {about}"))
