"""A save as one HTML file, with no script and nothing to fetch."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from solo_ocean.export import credits, ledger
from solo_ocean.export.annotations import DICE, Note, introduction
from solo_ocean.export.charts import chart
from solo_ocean.export.floor_plan import lay_out
from solo_ocean.export.outline import Box, Section, sections, short
from solo_ocean.export.pages import environment, stylesheet
from solo_ocean.export.style import Style
from solo_ocean.export.visible import VisibleGame
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.teaching import Verdict
from solo_ocean.kernel.view import Thread
from solo_ocean.kernel.words import capital, clean
from solo_ocean.log.session import Session


@dataclass(frozen=True, slots=True)
class _Card:
    """A piece of prose on the board."""

    line: Line
    section: int
    heard_by: str


def _kind(part: object) -> str:
    return part.kind if isinstance(part, Line) else {Box: "box", Note: "note", Verdict: "verdict"}[type(part)]


def _dice(text: str) -> Markup:
    shown = Markup()
    for index, piece in enumerate(DICE.split(clean(text))):
        if index % 2:
            faces = [Markup('<b class="die d{0}">{0}</b>').format(face[1:-1]) for face in piece.split()]
            shown += Markup('<span class="dice">{}</span>').format(Markup(" ").join(faces))
        else:
            shown += piece
    return shown


def _board(visible: VisibleGame, laid_out: Sequence[Section]) -> list[tuple[Thread, list[_Card]]]:
    """Cards come from the story as it is shown, so the board can't hold what the story leaves out."""
    cards: dict[int | None, _Card] = {}
    for index, section in enumerate(laid_out):
        for passage in section.passages:
            for block in passage.blocks:
                if isinstance(block, Line):
                    cards.setdefault(block.ref, _Card(block, index, passage.heard_by))
    # A card that is on two threads goes with the later one, which is the narrower.
    threads = reversed(ledger.threads(visible))
    return [(thread, [cards.pop(ref) for ref in thread.refs if ref in cards]) for thread in threads][::-1]


def render(session: Session, style: Style) -> str:
    visible = VisibleGame(session, style)
    laid_out = sections(visible)
    labels = [section.title or "Opening" for section in laid_out]
    groups = {} if style.story_only or visible.cut or not labels else ledger.gauges(visible, laid_out)
    verdicts = (told for stop in visible.stops for told in stop.told if isinstance(told, Verdict))
    return environment.get_template("story.html").render(
        css=stylesheet() + stylesheet("story.css"),
        visible=visible,
        premise=capital(visible.setup.agreement.premise),
        facts=[fact for fact in (credits.tone(visible), *credits.facts(visible)) if fact],
        closing=[*credits.caveats(visible), credits.authorship(visible), visible.game.credit],
        introduction=introduction(visible.game) if style.annotate else [],
        sections=laid_out,
        labels=labels,
        charts=[chart(group, series, labels) for group, series in groups.items()],
        plan=lay_out([] if visible.cut else ledger.spots(visible, laid_out)),
        board=[] if visible.cut else _board(visible, laid_out),
        pips={pool.sides for verdict in verdicts for pool in verdict.pools} == {6},
        kind=_kind,
        dice=_dice,
        short=short,
        capital=capital,
    )
