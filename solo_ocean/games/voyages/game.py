"""What These are the Voyages… declares to the shared layers."""

from dataclasses import replace
from importlib.resources import files

from solo_ocean.games.declaration import Board, Game
from solo_ocean.games.voyages import OPTIONS, boards
from solo_ocean.games.voyages.briefs import brief
from solo_ocean.games.voyages.oracle import sparks, tactics
from solo_ocean.games.voyages.practice import calls
from solo_ocean.games.voyages.rules import commission, duties, flow, talk
from solo_ocean.games.voyages.rules.moves import MOVES
from solo_ocean.games.voyages.rules.state import GM, ROLES, Voyages
from solo_ocean.games.voyages.view import view
from solo_ocean.kernel.record import CORRECT
from solo_ocean.kernel.setup import Setup
from solo_ocean.players.decks import tables_in
from solo_ocean.players.turns import Oracle

_MANUAL = tables_in(__package__)("manual")
_ORACLE = Oracle(tactics.advise, sparks.spark, sparks.COMMON_IDEAS)
_BOARDS = {
    "status": Board("The mission, the situation, and everyone's tracks and dice", boards.status),
    "roster": Board("The ship and her crew in full", boards.roster),
}
_FIRST_MOVES = MOVES | {"amend": replace(MOVES["amend"], usage="[aim]", play=duties.amend_in_few_words)}


def _objection(setup: Setup) -> str:
    if setup.human is not None and setup.human > setup.seats:
        return "With three seats, everyone is Captain, First Officer or Foil. An ordinary officer needs --seats 4 or 5."
    return ""


GAME = Game(
    key="voyages",
    title="These are the Voyages…",
    credit="These are the Voyages… is a game of starship television by JasonP (Wishray Wiki, 2012).",
    rules_version=2,
    seats=range(3, 6),
    default_seats=4,
    state_type=Voyages,
    start=Voyages.start,
    beats={
        beat.__name__: beat
        for beat in (
            commission.commission,
            commission.inspect,
            commission.launch,
            flow.opening,
            flow.scene,
            flow.floor,
            flow.situation,
            flow.turn,
            flow.round_end,
            flow.close,
            flow.between,
            flow.end,
            flow.onward,
        )
    },
    view=view,
    oracle=replace(_ORACLE, brief=brief),
    speaker=lambda state, seat: "GM" if seat == GM else state.player(seat).name,
    ending=lambda state: state.ending,
    endings=("succeeded", "failed"),
    rules=_MANUAL["rules"],
    lessons=_MANUAL["lessons"],
    hints=_MANUAL["hints"],
    roles=ROLES,
    tones={
        "earnest": "bold, earnest space adventure",
        "camp": "colourful and gloriously overacted",
        "thoughtful": "a quiet moral puzzle",
        "tense": "submarine-drama tension",
        "comedy": "fond comedy",
    },
    options=OPTIONS,
    moves=MOVES | {"world": CORRECT},
    boards=_BOARDS | {"world": Board("The world's record", boards.world)},
    interlude=talk.interlude,
    objection=_objection,
    topics=_MANUAL["topics"],
    calls=calls.call,
    folder=files(__package__) / "practice",
    earlier={1: {"oracle": _ORACLE, "moves": _FIRST_MOVES, "boards": _BOARDS, "strides": True}},
)
