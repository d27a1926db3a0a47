"""What Astronauts declares to the shared layers."""

from dataclasses import replace
from importlib.resources import files

from solo_ocean.games.astronauts import OPTIONS, boards
from solo_ocean.games.astronauts.briefs import brief
from solo_ocean.games.astronauts.oracle import sparks, tactics
from solo_ocean.games.astronauts.oracle.keywords import reserved
from solo_ocean.games.astronauts.practice.calls import call
from solo_ocean.games.astronauts.rules import conflict, crew, flow, talk
from solo_ocean.games.astronauts.rules.state import FAILED, GM, SUCCEEDED, Astronauts
from solo_ocean.games.astronauts.view import view
from solo_ocean.games.declaration import Board, Game
from solo_ocean.kernel.record import CORRECT
from solo_ocean.kernel.table import Move
from solo_ocean.players.decks import tables_in
from solo_ocean.players.turns import Oracle

_MANUAL = tables_in(__package__)("manual")
_ORACLE = Oracle(tactics.advise, sparks.spark, sparks.COMMON_IDEAS)
_BOARDS = {
    "status": Board("The mission, Trust, complications and your goals", boards.status),
    "crew": Board("Who is aboard, and their traits", boards.crew),
    "suspects": Board("All that you have seen that looks suspicious", boards.suspects),
}
_MOVES: dict[str, Move[Astronauts]] = {
    "confront": Move("Confront a crewmate, and perhaps accuse them", "[who]", conflict.refusal)
}

GAME = Game(
    key="astronauts",
    title="Astronauts",
    credit="Astronauts is our completion of an unsigned design sketch written for National Game Design Month.",
    rules_version=2,
    seats=range(3, 6),
    default_seats=4,
    state_type=Astronauts,
    start=Astronauts.start,
    beats={
        beat.__name__: beat
        for beat in (
            flow.launch,
            flow.muster,
            flow.introductions,
            flow.mission,
            flow.new_round,
            flow.scene,
            flow.floor,
            flow.event,
            flow.end_round,
            flow.debrief,
            flow.end,
        )
    },
    view=view,
    oracle=replace(_ORACLE, brief=brief),
    speaker=lambda state, seat: "GM" if seat == GM else state.astronaut(seat).name,
    ending=lambda state: state.ending,
    endings=(SUCCEEDED, FAILED),
    rules=_MANUAL["rules"],
    lessons=_MANUAL["lessons"],
    hints=_MANUAL["hints"],
    roles={"astronaut": 1, "saboteur": 1, "gm": GM},
    tones={
        "tense": "tense, realistic drama",
        "hopeful": "hopeful and humane",
        "paranoid": "slow, paranoid thriller",
        "documentary": "dry documentary",
    },
    options=OPTIONS,
    moves=_MOVES | {"world": CORRECT},
    boards=_BOARDS | {"world": Board("The world's record", boards.world)},
    interlude=talk.interlude,
    reserved=reserved,
    objection=crew.objection,
    topics=_MANUAL["topics"],
    secret_answers=True,
    calls=call,
    folder=files(__package__) / "practice",
    earlier={1: {"oracle": _ORACLE, "moves": _MOVES, "boards": _BOARDS, "strides": True}},
)
