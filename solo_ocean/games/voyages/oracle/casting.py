"""The oracle makes a ship and her crew, and chooses whom to play."""

from solo_ocean.games.voyages.oracle.tables import table
from solo_ocean.games.voyages.rules.state import CAPTAIN
from solo_ocean.games.voyages.view import VoyagesView
from solo_ocean.players.decks import deal
from solo_ocean.players.novelty import free_name
from solo_ocean.players.turns import Turn

Fields = dict[str, str]

# Who has to be there for a topic to come up.
NEEDS = {
    "Command": ("order", "handover", "gamble", "alert"),
    "Engineering": ("bend", "ingenuity", "objection"),
    "Medical": ("triage", "medical-feature", "stabilise"),
    "Science": ("discovery", "science-feature"),
    "Security": ("fearless", "security-die"),
    "Curious": ("curious",),
    "Green": ("green",),
    "Hot-blooded": ("hot-blooded",),
    "Promising": ("promising",),
    "Troubled": ("troubled",),
}


def needed(turn: Turn, ability: str) -> bool:
    return any(topic in turn.question.wanted for topic in NEEDS.get(ability, ()))


def ship_asset(turn: Turn, view: VoyagesView) -> Fields:
    deck = "ship_assets" if not view.now else "proud" if view.now.resolved else "scarred"
    return {"asset": free_name(turn, turn.question.fields[0], table("people")[deck], deck, len(view.ship.assets))}


def ship(turn: Turn, view: VoyagesView) -> Fields:
    people, nth = table("people"), turn.question.nth
    first, second = (deal(turn, people["ship_attributes"], "attributes", 2 * nth + index) for index in (0, 1))
    return {"name": deal(turn, people["ships"], "ships"), "first": first, "second": second}


def any_option(turn: Turn, view: VoyagesView) -> Fields:
    field = turn.question.fields[0]
    options = list(field.options)
    return {field.name: turn.luck.pick([one for one in options if needed(turn, one)] or options, "any")}


def rank(turn: Turn, view: VoyagesView) -> Fields:
    return {} if "Lieutenant Commander" in turn.question.fields[0].options else any_option(turn, view)


def character(turn: Turn, view: VoyagesView) -> Fields:
    people, about = table("people"), turn.question.about
    index = int(about["who"])
    again = index + len(view.crew) * (turn.question.nth >= len(view.crew)) * turn.question.nth
    assets = [row["name"] for row in table("plans")["asset"] if row["section"] == about["section"]]
    held = [asset for one in view.crew for asset in one.assets]
    given = view.crew[index]
    unguessable = (given.name or given.manner) and not given.pronouns  # From a cast file or the command line.
    decks = {
        "pronouns": ["they/them"] if unguessable else people["pronouns"],
        "nickname": people["nicknames"],
        "look": people["looks"],
        "manner": [row["manner"] for row in people["persona"]],
        "asset": [asset for asset in assets if asset not in held] or assets,
        "vulnerability": people["vulnerabilities"],
    }
    return {
        field.name: free_name(turn, field, people["names"], "names", again)
        if field.name == "name"
        else deal(turn, decks[field.name], field.name, again)
        for field in turn.question.fields
    }


def part(turn: Turn, view: VoyagesView) -> Fields:
    """Mostly the officer. The seconds take turns to be seen, and now and then a new face."""
    me, wanted = view.me, turn.question.wanted
    if needed(turn, me.second.ability) and not needed(turn, me.officer.ability):
        return {"part": "second"}
    name = free_name(turn, turn.question.fields[1], table("people")["hands"], "hands")
    if view.seat == CAPTAIN or needed(turn, me.officer.ability) or "moment" in wanted:
        return {"part": "officer", "name": name}
    turn_of_second = turn.luck.card(range(3), "seconds", view.seat + view.mission.scenes) == 0
    return {"part": "second" if turn_of_second else "crew" if turn.luck.chance(8, "crew") else "officer", "name": name}


def bring(turn: Turn, view: VoyagesView) -> Fields:
    """Whoever was in the scene, unless they are in a bad way."""
    player = view.players[int(turn.question.about["player"]) - 1]
    usual, other = ("second", "officer") if player.part == "second" else ("officer", "second")
    one, spare = getattr(player, usual), getattr(player, other)
    if needed(turn, spare.ability) and not needed(turn, one.ability):
        return {"bring": other}
    return {"bring": other if one.harm >= 3 and spare.harm < one.harm else usual}


def attribute(turn: Turn, view: VoyagesView) -> Fields:
    who = turn.luck.pick([player.character.name for player in view.players], "who")
    return {"who": who, "name": deal(turn, table("people")["reputations"], "reputations")}
