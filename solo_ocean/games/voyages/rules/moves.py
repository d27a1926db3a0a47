"""Every slash command that is a move. AI seats are offered the same ones."""

from collections.abc import Callable, Sequence
from functools import partial

from solo_ocean.games.voyages.rules import abilities, duties, harm, reactions, rolls, scenes
from solo_ocean.games.voyages.rules.asking import Bridge, lacks, set_standing
from solo_ocean.games.voyages.rules.state import Character, Voyages
from solo_ocean.kernel.table import Move


def _turn_refusal(state: Voyages, seat: int) -> str:
    actor = state.next_to_act() if state.under_way else None
    return "" if actor and actor.seat == seat else "That has to wait for your turn in a situation."


MOVES: dict[str, Move[Voyages]] = {
    "act": Move("Roll for this, even if it sounds like talk", "[how]", _turn_refusal),
    "mystery": Move("Spend your action on an unknown situation's mystery", "[how]", rolls.mystery_refusal),
    "stabilise": Move("Medical: spend your action treating someone", "[who]", harm.stabilise_refusal),
    "rest": Move("Officer: spend your action clearing one health square", "", harm.rest_refusal),
    "hold": Move("Let your action go by", "", _turn_refusal),
    "feature": Move("Medical, Science: spend your action on a feature", "[name]", abilities.feature_refusal),
    "discover": Move("Science: spend your action turning advantage into dice", "[who]", abilities.discover_refusal),
    "temper": Move("Hot-blooded: roll for one advantage, or lose your action", "", abilities.temper_refusal),
    "brood": Move("Troubled: spend your action rolling for one advantage", "", partial(lacks, ability="Troubled")),
    "mistake": Move("Green: lose one advantage, earn a personal die", "", abilities.mistake_refusal, abilities.mistake),
    "bend": Move(
        "Engineering: pay a personal die to make an asset fit", "[asset]", abilities.bend_refusal, abilities.bend
    ),
    "alert": Move("Captain: pay one advantage, earn a die and act first", "", duties.alert_refusal, duties.alert),
    "order": Move("Captain: give someone a die at no risk", "[who]", reactions.order_refusal, reactions.give_order),
    "gamble": Move("Captain: call the next roll", "[success|failure]", reactions.gamble_refusal, reactions.gamble),
    "command": Move("Captain: put another officer in charge", "[who]", duties.command_refusal, duties.hand_command),
    "amend": Move("Captain: change the mission, if the GM consents", "[sentence]", duties.amend_refusal, duties.amend),
    "muster": Move("First Officer: pay one advantage for three extras", "", duties.muster_refusal, duties.muster),
    "crew": Move("Foil: bring in three off-duty crew", "", duties.crew_refusal, duties.bring_crew),
    "attribute": Move("Foil: give someone a reputation", "[who]", duties.attribute_refusal, duties.give_attribute),
    "as": Move(
        "Play your officer, your second or other crew in this scene", "[who]", scenes.part_refusal, scenes.take_part
    ),
    "scene": Move("GM: cut to another scene", "[place]", scenes.scene_refusal),
    "foil": Move("GM: hand the first scene to the Foil", "[idea]", scenes.foil_refusal),
    "outsider": Move("GM: invite a player to play an Outsider", "[name]", scenes.outsider_refusal, scenes.invite),
    "hazard": Move("GM: add a hindering feature", "[name]", duties.hazard_refusal, duties.hazard),
    "standing": Move("Set or clear a standing answer to a question that recurs", "[what]", play=set_standing),
}
# Those that may take the turn's action. Each says whether it did.
ACTIONS: dict[str, Callable[[Bridge, Character], bool]] = {
    "act": partial(rolls.tackle, aim="squares"),
    "mystery": partial(rolls.tackle, aim="mystery"),
    "stabilise": harm.stabilise,
    "rest": harm.rest,
    "hold": abilities.hold,
    "feature": abilities.feature,
    "discover": abilities.discover,
    "temper": abilities.temper,
    "brood": abilities.brood,
}
ON_YOUR_TURN = ("alert", "order", "gamble", "command", "muster", "crew", "bend", "mistake", *ACTIONS)


def legal(state: Voyages, seat: int, names: Sequence[str]) -> list[str]:
    return [name for name in names if not MOVES[name].refusal(state, seat)]


def play(table: Bridge, seat: int, name: str) -> None:
    move = table.game.moves[name].play
    assert move
    with table.undisturbed():
        move(table, seat)


def consult(table: Bridge, seat: int, name: str) -> None:
    """An AI seat's chance to make a move that the human would just type."""
    options = {"yes": MOVES[name].help, "no": "not now"}
    if legal(table.state, seat, [name]) and table.choose(seat, f"may_{name}", f"/{name}?", options) == "yes":
        play(table, seat, name)
