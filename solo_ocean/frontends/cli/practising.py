"""The commands for someone learning to run a game: practice and coach."""

import json
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from solo_ocean.frontends.cli import completing
from solo_ocean.frontends.cli.common import Json, tell
from solo_ocean.frontends.cli.flags import Chosen, with_flags
from solo_ocean.games import FOLDERS, find
from solo_ocean.kernel.errors import Usage
from solo_ocean.kernel.words import listed


@with_flags("table", "model")
def practice(
    chosen: Chosen,
    drill: Annotated[
        str | None,
        typer.Argument(
            help="Such as stakes, explain, compare or calls. Default: a menu, with your progress.",
            autocompletion=completing.of_the_game(completing.drills),
        ),
    ] = None,
    crib: Annotated[bool, typer.Option("--crib", help="Print the rules on one page.")] = False,
    table: Annotated[bool, typer.Option("--table", help="Run a whole table, for AI players with bad habits.")] = False,
    difficulty: Annotated[
        str | None,
        typer.Option(
            metavar="WORD",
            help="With --table: easy, normal or hard. Default: normal.",
            autocompletion=completing.difficulties,
        ),
    ] = None,
    short: Annotated[bool, typer.Option("--short", help="With --table: stop after about 20 minutes.")] = False,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="With --table: where to save.")] = None,
    defaults: Annotated[bool, typer.Option("--defaults", help="Skip the set-up questions.")] = False,
) -> None:
    """Practise running a game: drills, or a table."""
    if (drill is not None) + crib + table > 1:
        raise Usage("Choose one of a drill, --crib and --table.")
    if not table and (difficulty is not None or short or save):
        raise Usage("--difficulty, --short and --save go with --table.")
    if table:
        from solo_ocean.frontends.cli.reviewing import practise_at_table

        practise_at_table(chosen, difficulty, short, save, ask=not defaults)
    elif crib:
        from solo_ocean.frontends.terminal.crib import running_text
        from solo_ocean.frontends.terminal.plain import screen_for
        from solo_ocean.practice.coach.rubric import crib_of

        page, screen = crib_of(find(chosen.table.game)), screen_for(chosen.settings().plain, sys.stdout.isatty())
        if screen.plain or (screen.live and screen.width < max(map(len, page.splitlines()))):
            screen.say(running_text(page))
        else:
            print(page, end="")
    else:
        from solo_ocean.frontends.terminal.drills_menu import practise

        practise(chosen.settings(), chosen.table, drill)


@with_flags("model")
def coach(
    chosen: Chosen,
    kind: Annotated[
        str,
        typer.Argument(
            metavar="KIND",
            help="scene, obstacle, stakes, result or clue.",
            autocompletion=completing.of_the_game(completing.kinds),
        ),
    ],
    text: Annotated[
        str, typer.Argument(metavar="TEXT", help="What you would say, or - to read it from standard input.")
    ],
    situation: Annotated[
        str, typer.Option(metavar="TEXT", help="Who rolls, the stakes that were set, or the clues so far.")
    ] = "",
    game: Annotated[
        str | None,
        typer.Option(metavar="GAME", help=f"{listed(FOLDERS, 'or')}.", autocompletion=completing.among(*FOLDERS)),
    ] = None,
    as_json: Json = False,
) -> None:
    """Get feedback on a scene, obstacle, stakes, result or clue."""
    from solo_ocean.frontends.terminal.plain import screen_for
    from solo_ocean.host.seating import unattended_ai
    from solo_ocean.practice.coach import feedback
    from solo_ocean.practice.coach.attempt import MAX_TEXT, Attempt
    from solo_ocean.practice.coach.judging import judges_of, report_on
    from solo_ocean.practice.coach.rubric import drills_of, rubric_of

    played = find(game)
    rubric = rubric_of(played)
    drill = drills_of(played).drills.get(kind.strip().casefold())  # A drill's name may not be its kind's.
    kind = drill.kind if drill else rubric.kind(kind)
    attempt = Attempt(sys.stdin.read(MAX_TEXT + 1) if text == "-" else text, situation, rubric.words)
    settings = chosen.settings()
    screen = screen_for(settings.plain, live=sys.stdout.isatty() and not as_json)
    with closing(unattended_ai(played, settings, tell)) as ai, screen.waiting_for("Coach", None):
        judge = judges_of(ai)
        report = report_on(rubric.of(kind), attempt, judge)
    note = judge.caveat if judge else feedback.NO_MODEL
    example = rubric.kinds[kind].example
    if as_json:
        print(json.dumps(feedback.as_json(report, note, example)))
        return
    screen.say(feedback.findings(report) + feedback.checklist(report))
    if report.change:
        screen.say(f"The one change that would help most: {report.change}", "bold")
    if report.rewrite:
        screen.say(f"{feedback.REWRITE} {report.rewrite}")
    elif report.verdict != "strong":
        screen.say(f"A strong example: {example}")
    if note:
        screen.say(note, "dim")
