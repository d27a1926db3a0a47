"""What Ocean declares to the shared layers."""

from collections.abc import Callable
from dataclasses import replace
from importlib.resources import files

from solo_ocean.games.declaration import Board, Game, Length
from solo_ocean.games.ocean import OPTIONS, boards
from solo_ocean.games.ocean.briefs import brief
from solo_ocean.games.ocean.oracle import sparks, tactics
from solo_ocean.games.ocean.oracle.keywords import reserved
from solo_ocean.games.ocean.practice import calls
from solo_ocean.games.ocean.rules import attacks, clues, escape, flow, items, risks, talk
from solo_ocean.games.ocean.rules import first_edition as first
from solo_ocean.games.ocean.rules.gear import CONDITIONS, ITEMS, SKILLS
from solo_ocean.games.ocean.rules.sequel import sequel
from solo_ocean.games.ocean.rules.state import Ocean, usual_clue_cost
from solo_ocean.games.ocean.rules.waking import wake
from solo_ocean.games.ocean.view import view
from solo_ocean.kernel.record import CORRECT
from solo_ocean.kernel.table import Move, Table
from solo_ocean.players.decks import tables_in
from solo_ocean.players.turns import Oracle

_MANUAL = tables_in(__package__)("manual")
_GEAR_RULES = {
    "items": "One bonus die buys a random item. After each use it is kept on a 5 or 6 (the Knife on 3 to 6). A gun's "
    "first owner earns bonus dice for giving it to the survivor they protect: Pistol 1, Shotgun 2.\n"
    + "\n".join(f"{gear.name}: {gear.effect}" for gear in ITEMS.values()),
    "skills": "Each gives one extra die when it fits the risk, and stays secret until then.\n"
    + "\n".join(f"{skill}: {CONDITIONS[condition]}" for skill, condition in SKILLS.items()),
}


def _speaker(state: Ocean, seat: int) -> str:
    survivor = state.survivors[seat]
    return (survivor.name or "A stranger") + "'s seat" * survivor.mourned


def _beats(*beats: Callable[[Table[Ocean]], str | None]) -> dict[str, Callable[[Table[Ocean]], str | None]]:
    return {beat.__name__: beat for beat in beats}


_BEATS = _beats(wake, flow.scene, flow.explore, flow.floor, flow.obstacle, flow.face, flow.spend, escape.end, sequel)
_ORACLE = Oracle(tactics.advise, sparks.spark, sparks.COMMON_IDEAS, reads=("obstacle", "approach"))
_MOVES: dict[str, Move[Ocean]] = {
    "risk": Move("Take on the obstacle, or try something hard", "[how]", risks.risk_refusal),
    "back": Move("Turn back from the obstacle and seek another route", "", flow.back_refusal),
    "obstacle": Move("Raise an obstacle", "[name]", flow.obstacle_refusal),
    "escape": Move("Go for a way out", "", risks.fresh_risk_refusal),
    "attack": Move("Try to hurt or kill a survivor", "[who] [hurt|kill]", attacks.refusal),
    "clue": Move("Buy a clue, asking for gifts if you are short", "", clues.refusal, clues.buy),
    "item": Move("Buy a random item for one bonus die", "", items.purchase_refusal, items.buy),
    "give": Move("Hand an item to a survivor", "[item] [who]", items.gift_refusal, items.give),
}
_BOARDS = {
    "status": Board("Health, dice, skills, items and what has been lost", boards.status),
    "clues": Board("The mysteries, with their clues and truths", boards.clues),
}
_FIRST_EDITION = {
    "beats": _BEATS | _beats(first.scene, first.explore, first.floor, first.face, first.spend),
    "interlude": first.interlude,
    "oracle": _ORACLE,
    "moves": _MOVES,
    "boards": _BOARDS,
    "strides": True,
}

GAME: Game[Ocean] = Game(
    key="ocean",
    title="Ocean",
    credit="Ocean is a story game by Jake Richmond (Atarashi Games, 2009).",
    rules_version=2,
    seats=range(2, 7),
    default_seats=4,
    state_type=Ocean,
    start=Ocean.start,
    beats=_BEATS,
    view=view,
    oracle=replace(_ORACLE, brief=brief),
    speaker=_speaker,
    ending=lambda state: state.ending,
    endings=tuple(escape.ENDINGS),
    rules=_MANUAL["rules"] | _GEAR_RULES,
    lessons=_MANUAL["lessons"],
    hints=_MANUAL["hints"],
    roles={"survivor": 0},
    tones={
        "creepy": "slow, creepy survival mystery",
        "horror": "gory horror",
        "action": "fast action",
        "drama": "quiet drama",
        "comedy": "dark comedy",
        "romance": "romance in peril",
    },
    lengths={
        "standard": Length("about 30 scenes, two hours", lambda seats: {}),
        "short": Length(
            "about 18 scenes, a good hour", lambda seats: {"clue-cost": max(1, usual_clue_cost(seats) - 1)}
        ),
        "long": Length(
            "about 35 scenes, an evening; rarely won", lambda seats: {"clue-cost": usual_clue_cost(seats) + 1}
        ),
    },
    options=OPTIONS,
    moves=_MOVES | {"world": CORRECT},
    boards=_BOARDS | {"world": Board("The world's record", boards.world)},
    spare_dice=lambda view: {face.seat: face.bonus for face in view.living()},
    interlude=talk.interlude,
    reserved=reserved,
    topics=_MANUAL["topics"],
    calls=lambda luck: calls.call(GAME, luck),
    folder=files(__package__) / "practice",
    earlier={1: _FIRST_EDITION},
)
