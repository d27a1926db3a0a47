"""Framing a scene, and who plays whom in it."""

from solo_ocean.games.voyages.rules.asking import Bridge, earn, offer, pick
from solo_ocean.games.voyages.rules.state import CAPTAIN, GM, Player, Voyages
from solo_ocean.kernel import record
from solo_ocean.kernel.questions import Field, taken


def take_parts(table: Bridge) -> None:
    """The human starts each scene as their officer, and has `/as` to change."""
    for player in table.state.players:
        player.part, player.guest = "officer", ""
        if player.seat != table.setup.human:
            take_part(table, player.seat)


def _guest(state: Voyages, ask: str, when: tuple[str, tuple[str, ...]] | None = None) -> Field:
    names = [one.name for one in state.crew] + [player.guest for player in state.players if player.guest]
    return Field("name", ask, kind="name", refused=taken(names), when=when)


def take_part(table: Bridge, seat: int) -> None:
    player = table.state.player(seat)
    parts = {"officer": player.officer.titled, "second": player.second.titled, "crew": "some other crew member"}
    name = _guest(table.state, "What is their name?", ("part", ("crew",)))
    said = table.fill(seat, "part", Field("part", "Whom do you play in this scene?", parts), name).fields
    player.part, player.guest = said["part"], said.get("name", "")
    if seat == table.setup.human:
        table.say("rule", f"You are playing {player.name}.", to=seat)


def part_refusal(state: Voyages, seat: int) -> str:
    if seat == GM:
        return "The GM plays everyone whom nobody else does."
    if state.situation:
        return "In a situation you keep the one character you brought."
    return "" if state.mission.scenes and not state.mission.ending else "That has to wait for a scene."


def frame(table: Bridge) -> int:
    """The GM frames every scene, but may hand the Foil an idea for the first."""
    state, mission = table.state, table.state.mission
    fields = [Field("place", "Frame a scene. Where are we?", kind="name"), *record.details(table, "thing", "stranger")]
    ask = "Describe it: what do we see, and what hints at trouble?"
    heading = f"Scene {mission.scenes + 1} · {{place}}"
    if table.setup.human == GM:
        table.teach("gm scene")
    # Taken now, since the human may name another place before the scene is told.
    lead, bound_for, mission.lead, mission.heading = mission.lead, mission.heading, None, ""
    exits = ("foil",) * (lead is None)
    said = table.narrate(GM, "scene", ask, *fields, exits=exits, heard=lead, heading=heading, bound_for=bound_for)
    if said.move:
        idea = table.narrate(GM, "idea", "Hand the Foil an idea for the first scene.", label="To the Foil")
        table.explain("foil", "The GM may hand the Foil an idea for the first scene and let them frame it.")
        said = table.narrate(state.foil, "foil_scene", ask, *fields, heard=idea.ref, heading=heading)
    mission.scenes, mission.spoken = mission.scenes + 1, 0
    state.places.append(said.fields["place"])
    record.note(table, said)
    return said.ref


def foil_refusal(state: Voyages, seat: int) -> str:
    return "" if seat == GM and not state.mission.scenes else "Only the GM may hand over a scene, and only the first."


def scene_refusal(state: Voyages, seat: int) -> str:
    return "" if seat == GM and not state.situation else "Only the GM frames scenes, and only between situations."


def _uncast(state: Voyages) -> list[Player]:
    holders = (CAPTAIN, state.first_officer, state.foil)
    return [player for player in state.players if player.seat not in holders and player.part != "outsider"]


def outsider_refusal(state: Voyages, seat: int) -> str:
    mission = state.mission
    if seat != GM or state.situation or not mission.scenes or mission.ending:
        return "Only the GM invites an Outsider, and only in a scene."
    if f"outsider {mission.scenes}" in mission.used:
        return "One invitation a scene."
    return "" if _uncast(state) else "That takes a player who is not the Captain, the First Officer or the Foil."


def invite(table: Bridge, seat: int) -> None:
    state = table.state
    state.mission.used.append(f"outsider {state.mission.scenes}")
    officers = [player.officer for player in _uncast(state)]
    player = state.player(pick(table, GM, "invite", "Whose player do you invite?", officers).seat)
    name = table.fill(GM, "guest", _guest(state, "Name the Outsider.")).fields["name"]
    if not offer(table, player.seat, "outsider", f"Play {name}, an Outsider, in this scene? It earns a personal die."):
        table.say("rule", f"{player.officer.name}'s player would rather not play {name}.")
        return
    table.say("rule", f"{player.officer.name}'s player takes the part of {name}, an Outsider.")
    table.explain("outsider", "The GM may ask a player who holds none of the three roles to play an Outsider.")
    earn(table, player.seat, "Playing an Outsider earns a personal die.")
    player.part, player.guest = "outsider", name
    if player.seat != table.setup.human:
        table.narrate(player.seat, "outsider_talk", f"Speak as {name}.")
