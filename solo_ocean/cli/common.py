"""Arguments and output that several commands share."""

import sys
from typing import Annotated

import typer

from solo_ocean.kernel.words import clean

Save = Annotated[str, typer.Argument(metavar="SAVE", help="A file, or a name from `saves`.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
FormatName = Annotated[str, typer.Option("--format", help="markdown, html, lonelog or dataset.")]


def tell(text: str) -> None:
    print(clean(text), file=sys.stderr, flush=True)
