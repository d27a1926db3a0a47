"""Conversation: the crew among themselves, and what the human's line means."""

from dataclasses import replace

from solo_ocean.games.voyages.rules.asking import Bridge
from solo_ocean.games.voyages.rules.state import CAPTAIN, GM, Player, Voyages
from solo_ocean.kernel import record, talk
from solo_ocean.kernel.questions import MAX_NAME, PASS, TABLE, Field, quiet
from solo_ocean.kernel.talk import EVERYONE, Spoken
from solo_ocean.kernel.words import capital, words
from solo_ocean.kernel.world import names

ANYONE, WORLD = "anyone", "world"
_STRANGERS = 3  # The latest can be hailed, wherever they are.


def _voices(state: Voyages, *silent: int | None) -> list[Player]:
    """Who could speak up: in a situation, only those who are there and able."""
    here = [one.seat for one in state.able()] if state.under_way else [player.seat for player in state.players]
    return [state.player(seat) for seat in here if seat not in silent]


def banter(table: Bridge, scene: int) -> None:
    """One of the crew has something to say about the scene, and another about that."""
    state = table.state
    voices = [player for player in _voices(state, table.setup.human) if player.part != "outsider"]
    first, second = (voices[(state.mission.scenes + step) % len(voices)] for step in (0, 1))
    said = table.narrate(first.seat, "talk", "What do you say or do?", heard=scene)
    if second is not first:
        table.narrate(second.seat, "retort", f"Answer {first.name}.", exits=(PASS,), heard=said.ref, other=first.name)


def _listeners(table: Bridge, seat: int) -> dict[str, str]:
    state = table.state
    voices = _voices(state, seat)
    listeners = {f"{player.seat} {player.part}": player.name for player in voices}
    if not state.situation and state.mission.scenes:  # In a scene, either of a player's two may be called in.
        for player in voices:
            listeners |= {f"{player.seat} officer": player.officer.name, f"{player.seat} second": player.second.name}
    if seat != GM:
        played = [player.guest for player in state.players]
        listeners = (
            names([one for one in state.world.of("stranger") if one.name not in played][-_STRANGERS:]) | listeners
        )
    listeners |= {ANYONE: "any of the crew"} if voices else {}
    listeners |= {EVERYONE: "all of them"} if voices and record.has_world(table) else {}
    return listeners | ({WORLD: "someone or something else"} if seat != GM else {})


def _deeds(table: Bridge, seat: int) -> list[Field]:
    if seat == GM or not record.has_world(table):
        return []
    acts = ("talk", "order", "look", *["move"] * (not table.state.situation))
    act = Field("act", "What does it do?", {name: name for name in acts})
    return [act, replace(quiet("place"), when=("act", ("move",))), quiet("keeps"), quiet("stranger")]


def answer(table: Bridge, seat: int, ref: int) -> bool:
    """Have the human's line read, and answered. True if it sets out for another place."""
    state, mission = table.state, table.state.mission
    if not (listeners := _listeners(table, seat)):
        return False
    speaker = state.player(seat).name if seat != GM else ""
    whom = Field("to", "Whom does it speak to?", listeners)
    said = table.fill(TABLE, "notice", whom, *_deeds(table, seat), heard=ref, speaker=speaker)
    act, to = said.fields.get("act"), said.fields["to"]
    record.note(table, said, speaker)
    line, being = Spoken(ref, speaker, to), state.world.named(to) if to in names(state.world.of("stranger")) else None
    if act == "move":
        place = said.fields.get("place", "")
        mission.heading, mission.lead = capital(place)[:MAX_NAME].strip() * bool(words(place)), ref
    elif to == WORLD and not record.has_world(table):
        table.narrate(GM, "world", f"How does the world answer {speaker}?", heard=ref, other=speaker)
    elif being or to == WORLD or (act == "look" and to in (ANYONE, EVERYONE)):
        record.note(table, talk.look(table, line, GM, being))
    else:
        if to not in (ANYONE, EVERYONE):
            player, part = state.player(int(to.split()[0])), to.split()[1]
            player.part, player.guest = part, player.guest * (part == player.part)
        if act == "order" and seat == CAPTAIN:
            mission.orders[EVERYONE if to == ANYONE else to] = ref
        talk.reply(table, line, {f"{one.seat} {one.part}": one.seat for one in _voices(state, seat)}, act=act or "")
    return act == "move"


def interlude(table: Bridge, seat: int) -> None:
    def respond(ref: int) -> None:
        if answer(table, seat, ref):
            table.say("rule", "The next scene will be there.")

    talk.interlude(table, seat, respond)
