"""The generate command."""

import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from solo_ocean.config.paths import expanded
from solo_ocean.frontends.cli import completing
from solo_ocean.frontends.cli.common import Moments, Scenes, names_in, tell
from solo_ocean.frontends.cli.flags import Chosen, with_flags
from solo_ocean.games import find
from solo_ocean.host.options import rules_named
from solo_ocean.kernel.errors import Problem, Usage
from solo_ocean.kernel.words import counted, listed

if TYPE_CHECKING:
    from solo_ocean.batch.runner import Batch

_INTERRUPTED = 130


@with_flags("table", "model")
def generate(
    chosen: Chosen,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="The folder for the saves, with exports in subfolders.")
    ] = Path("generated"),
    count: Annotated[
        int, typer.Option(min=1, max=1_000_000, metavar="N", help="How many games. Game k has --seed + k.")
    ] = 1,
    jobs: Annotated[int, typer.Option(min=1, max=256, metavar="N", help="How many to play side by side.")] = 1,
    formats: Annotated[
        list[str] | None,
        typer.Option(
            "--format",
            metavar="FORMATS",
            help="markdown, html, lonelog, dataset, or several with commas between. Default: markdown.",
            autocompletion=completing.formats,
        ),
    ] = None,
    annotate: Annotated[bool, typer.Option("--annotate", help="Add teaching notes to the exports.")] = False,
    story_only: Annotated[bool, typer.Option("--story-only", help="Leave the mechanics out of the exports.")] = False,
    show: Annotated[
        list[str] | None,
        typer.Option(
            metavar="RULES",
            help="Rules that must come up, with commas between.",
            autocompletion=completing.of_the_game(lambda game: game.topics),
        ),
    ] = None,
    scenes: Scenes = None,
    moments: Moments = None,
    watch: Annotated[bool, typer.Option("--watch", help="Show the story as it is played. Ctrl-C stops it.")] = False,
) -> None:
    """Play games with AI in every seat.

    The same command again finishes what is missing.
    """
    from solo_ocean.batch import folder
    from solo_ocean.batch.generate import Order
    from solo_ocean.batch.runner import Batch
    from solo_ocean.export.formats import find_format, write_card
    from solo_ocean.export.style import Style, scenes_in
    from solo_ocean.frontends.cli import batch_progress
    from solo_ocean.host.seating import unattended_ai

    if watch and jobs > 1:
        raise Usage("--watch shows one game at a time, so it doesn't go with --jobs.")
    began, game = time.monotonic(), find(chosen.table.game)
    wanted = rules_named(game, names_in(moments), "moments")
    style = Style(annotate, story_only, scenes=scenes_in(scenes), moments=wanted)
    names = tuple(dict.fromkeys(find_format(name).name for name in names_in(formats) or ["markdown"]))
    setup = replace(chosen.table, show=names_in(show) + wanted).setup(game, human=False)
    with closing(unattended_ai(game, chosen.settings(), tell)) as ai:
        order = Order(setup, count, ai.name, expanded(out), names, style, own_premises=chosen.table.premise is None)
        order.out.mkdir(parents=True, exist_ok=True)
        if chosen.table.seed is None:
            order = folder.seeded(order)
        order = folder.as_begun(order)
        listener = batch_progress.choose(order, watch, ai.settings.plain)
        batch = Batch(order, ai, listener)
        with listener.shown():
            batch.run_here() if watch else batch.run(jobs)
    if "dataset" in names and batch.tally.finished:
        write_card(order.folder("dataset"))
    if batch.tally.finished == count:
        folder.put_away(order)
    batch_progress.sum_up(batch.tally.summary(order, batch.usage, time.monotonic() - began), ai.settings.plain)
    _sign_off(batch)


def _sign_off(batch: "Batch") -> None:
    tally, again = batch.tally, "Run the same command to go on."
    left = batch.order.count - tally.finished - tally.failed
    if batch.interrupted:
        tell(f"Stopped, with everything saved. {again}")
        raise typer.Exit(_INTERRUPTED)
    if batch.spent and left:
        tell(f"The budget of {batch.budget:,} tokens is spent. Everything is saved. {again}")
    if tally.failed:
        rest = f", so the other {left:,} were left" if batch.hopeless and left else ""
        raise Problem(f"{counted(tally.failed, 'game')} failed{rest}. Once the cause is mended, {again.lower()}")
    if tally.missed:
        missed = listed([f"{topic} in {counted(count, 'game')}" for topic, count in tally.missed.items()])
        raise Problem(f"Not all of --show came up: no {missed}. The games are kept; another --seed may do better.")
