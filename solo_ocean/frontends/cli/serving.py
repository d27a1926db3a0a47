"""The command that serves the table in a browser."""

from typing import Annotated

import typer

from solo_ocean.frontends.cli import completing
from solo_ocean.frontends.cli.common import tell
from solo_ocean.frontends.cli.flags import Chosen, with_flags

LOOPBACK, PORT = "127.0.0.1", 8437


@with_flags("cast", "model")
def web(
    chosen: Chosen,
    save: Annotated[
        str | None,
        typer.Argument(
            help="A file, or a name from `saves`, to go on with. Default: the start page.",
            autocompletion=completing.save_names,
        ),
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65_535, metavar="N", help=f"0 picks a free one. Default: {PORT}.")
    ] = PORT,
    host: Annotated[
        str,
        typer.Option(metavar="ADDRESS", help="This computer's address on your network, to play from a phone."),
    ] = LOOPBACK,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Play in a browser."""
    from solo_ocean.frontends.web.library import Library
    from solo_ocean.frontends.web.models import Models
    from solo_ocean.frontends.web.server import serve
    from solo_ocean.log import saves

    library = Library(Models(chosen.settings()), chosen.table, saves.locate(save) if save else None)
    serve(library, host.strip().strip("[]") or LOOPBACK, port, not no_browser, tell)
