"""The generate command."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from solo_ocean.cli.common import FormatName, tell
from solo_ocean.cli.flags import Chosen, with_flags
from solo_ocean.games import find
from solo_ocean.kernel.errors import Problem
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.words import clean, listed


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
            tell(line.text)

    with closing(unattended_company(game, chosen.settings(), tell)) as company:
        again = f"To go on, run the same command with --seed {setup.seed}."
        try:
            session = generate(setup, company, out.expanduser(), export, progress)
        except BudgetSpent as spent:
            tell(f"{spent} The game is saved. {again}")
            return
        except Problem as problem:
            raise Problem(f"{problem} {again}" if company.usage.calls else str(problem)) from None
    assert session.save
    counts = [f"{count} {author.replace('_', '-')}" for author, count in authors(session.history).items() if count]
    print(clean(f"{session.save.path}: {session.ending}, seed {setup.seed}. Contributions: {listed(counts)}."))
    if company.name != ORACLE:
        print(f"{company.usage}.")
