"""The commands that copy a game out: export and share."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from solo_ocean.config.paths import expanded
from solo_ocean.frontends.cli import completing
from solo_ocean.frontends.cli.common import Branch, Moments, Save, Scenes, names_in
from solo_ocean.host.options import rules_named
from solo_ocean.kernel.words import clean
from solo_ocean.log import revisions, saves
from solo_ocean.log.session import Session
from solo_ocean.log.verify import blaming


def export(
    save: Save,
    format_name: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="markdown, html, lonelog or dataset. Default: as --out's name ends, or else markdown.",
            autocompletion=completing.formats,
        ),
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="A file to write. Default: standard output.")] = None,
    annotate: Annotated[bool, typer.Option("--annotate", help="Add notes that teach the rules.")] = False,
    story_only: Annotated[bool, typer.Option("--story-only", help="Leave out the dice and the bookkeeping.")] = False,
    secrets: Annotated[bool, typer.Option("--secrets", help="Show an unfinished game's secrets and seed.")] = False,
    scenes: Scenes = None,
    moments: Moments = None,
    branch: Branch = None,
) -> None:
    """Write a game out, to read, to teach from or to train on."""
    from solo_ocean.export.formats import find_format, format_for
    from solo_ocean.export.style import Style, scenes_in

    implied = format_for(out.suffix) if out and format_name is None else None
    chosen, style = (
        implied or find_format(format_name or "markdown"),
        Style(annotate, story_only, secrets, scenes_in(scenes)),
    )
    with blaming(path := saves.locate(save)):
        session = _on_branch(path, branch)
        style = replace(style, moments=rules_named(session.game, names_in(moments), "moments"))
        data = chosen.render(session, style).encode()
    if out is None:
        sys.stdout.buffer.write(data)
    else:
        saves.write_whole(expanded(out), data)


def share(
    save: Save, out: Annotated[Path, typer.Option(metavar="FILE", help="The new file.")], branch: Branch = None
) -> None:
    """Copy a save, less what was struck or undone.

    Only one branch is copied.
    """
    with blaming(path := saves.locate(save)):
        revisions.share(_on_branch(path, branch), expanded(out))
    print(clean(f"Copied to {expanded(out)}."))


def _on_branch(path: Path, branch: str | None) -> Session:
    session = Session.peek(path)
    revisions.choose(session, branch)
    return session
