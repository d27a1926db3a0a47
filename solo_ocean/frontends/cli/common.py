"""Arguments and output that several commands share."""

import re
import sys
from typing import Annotated

import typer

from solo_ocean.frontends.cli import completing
from solo_ocean.kernel.words import clean

PLAIN_HELP = "Plain lines of words, for a screen reader."
Save = Annotated[
    str,
    typer.Argument(metavar="SAVE", help="A file, or a name from `saves`.", autocompletion=completing.save_names),
]
Branch = Annotated[
    str | None, typer.Option(metavar="NAME", help="A branch that /branches lists. Default: the one last played.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Scenes = Annotated[str | None, typer.Option(metavar="RANGE", help="Export only these scenes, such as 3-5.")]
Moments = Annotated[
    list[str] | None,
    typer.Option(
        metavar="RULES",
        help="Export only where these rules come up, with commas between.",
        autocompletion=completing.of_the_game(lambda game: game.topics),
    ),
]


def names_in(given: list[str] | None) -> tuple[str, ...]:
    """From an option that may be repeated, and may hold commas."""
    return tuple(name.strip() for text in given or () for name in re.split(r"[,;]", text) if name.strip())


def tell(text: str) -> None:
    print(clean(text), file=sys.stderr, flush=True)
