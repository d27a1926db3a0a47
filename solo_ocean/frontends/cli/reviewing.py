"""The debrief, and the practice table."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from solo_ocean.config.paths import expanded
from solo_ocean.frontends.cli.common import Branch, Save
from solo_ocean.frontends.cli.flags import Chosen, with_flags
from solo_ocean.games import find
from solo_ocean.kernel.errors import Problem, Usage
from solo_ocean.kernel.setup import GM, Practice
from solo_ocean.kernel.words import clean, listed


@with_flags("model")
def review(
    chosen: Chosen,
    save: Save,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write it as a web page, to this file.")] = None,
    branch: Branch = None,
    replay: Annotated[
        int | None,
        typer.Option(
            metavar="MOMENT",
            help="Play again from a moment that the debrief numbers, as a new branch. Only this uses a model.",
        ),
    ] = None,
    correct: Annotated[
        int | None, typer.Option(metavar="NUMBER", help="Correct how one of your remarks was read, from a menu.")
    ] = None,
) -> None:
    """Debrief a game that you played or facilitated."""
    from solo_ocean.frontends.save_names import called
    from solo_ocean.frontends.terminal.debrief import show
    from solo_ocean.frontends.terminal.plain import screen_for
    from solo_ocean.log import revisions, saves
    from solo_ocean.log.session import Session
    from solo_ocean.log.verify import blaming
    from solo_ocean.practice.table.debrief import debrief

    if replay is not None and (out or branch):
        raise Usage("--replay goes back into the game, so it takes neither --out nor --branch.")
    if correct is not None and (replay is not None or branch):
        raise Usage("--correct is for the branch that is being played, so it takes neither --replay nor --branch.")
    path = saves.locate(save)
    if correct is not None:
        _correct(chosen, path, correct)
    if replay is not None:
        _replay(chosen, path, replay)
        return
    with blaming(path):
        session = Session.peek(path)
        revisions.choose(session, branch)
        told = debrief(session, called(path))
    if out is None:
        show(screen_for(chosen.settings().plain, live=sys.stdout.isatty()), told)
        return
    from solo_ocean.practice.table.page import render

    out = expanded(out)
    saves.write_whole(out, render(told).encode())
    print(clean(f"Written to {out}."))


def _correct(chosen: Chosen, path: Path, number: int) -> None:
    from solo_ocean.frontends.terminal.debrief import correct
    from solo_ocean.frontends.terminal.launcher import Launcher
    from solo_ocean.log.session import Session
    from solo_ocean.log.verify import blaming

    launcher = Launcher(chosen.settings())
    with blaming(path), Session.resume(path) as session:
        if not session.save:
            raise Problem(f"{path} can't be written to, so no reading in it can be corrected.")
        correct(launcher.screen, launcher.keyboard, session, number)


def _replay(chosen: Chosen, path: Path, moment: int) -> None:
    from solo_ocean.frontends.terminal.launcher import Launcher
    from solo_ocean.log import revisions
    from solo_ocean.log.session import Session
    from solo_ocean.log.verify import blaming
    from solo_ocean.practice.table.counts import refuse_unattended

    launcher = Launcher(chosen.settings())
    with blaming(path), Session.resume(path) as session:
        refuse_unattended(session)
        left, name = session.history.branch, revisions.replay(session, moment)
        for notice in session.notices:
            launcher.screen.notice(notice)
    launcher.screen.notice(f"You are on a new branch, {name}. /branches {left} returns to the one that you left.")
    launcher.resume(path)


def practise_at_table(chosen: Chosen, difficulty: str | None, short: bool, save: Path | None, ask: bool) -> None:
    from solo_ocean.frontends.terminal.launcher import Launcher
    from solo_ocean.practice.table.plan import DIFFICULTIES

    level: Any = Practice().difficulty if difficulty is None else difficulty.strip().casefold()
    if level not in DIFFICULTIES:
        raise Usage(f"--difficulty can be {listed(list(DIFFICULTIES), 'or')}, not {difficulty!r}.")
    options = chosen.table
    game = find(options.game)
    # A facilitator is asked about the tone, lines and veils, and has no character to be asked about.
    options = replace(options, role=GM if GM in game.roles else "", name="", pronouns="")
    if short:
        options = replace(options, length=options.length or "")
    Launcher(chosen.settings()).play(options, save and expanded(save), ask, Practice(level, short))
