"""Conversation with the human: what their line means, and who or what answers it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from solo_ocean.games.ocean.rules import items, world
from solo_ocean.games.ocean.rules.gear import ITEMS
from solo_ocean.games.ocean.rules.state import Obstacle, Ocean, Survivor
from solo_ocean.kernel import record, talk
from solo_ocean.kernel.questions import TABLE, Field, quiet
from solo_ocean.kernel.table import Table
from solo_ocean.kernel.talk import ANYONE, EVERYONE, UNNAMED, Spoken
from solo_ocean.kernel.words import capital, the, words
from solo_ocean.kernel.world import Detail, names, same

KINDS = {"easy": "talk, looking, or a small act", "risky": "an attempt at something hard or dangerous"}
ACTS = {name: name for name in ("talk", "request", "look", "move", "gift")}
DEEDS = {name: name for name in ("risk", "attack", "escape")}
HAS_TO_WAIT = "That is hard enough to be an obstacle, so it has to wait until you have the floor."


@dataclass(frozen=True)
class Meaning:
    act: str = "talk"
    to: str = ANYONE
    place: str = ""
    gift: str = ""


def notice(table: Table[Ocean], you: Survivor, ref: int, obstacle: Obstacle | None) -> Meaning:
    """The table reads a line: what it does, whom it is for, and what it brings into the world."""
    state = table.state
    if not you.alive:
        return Meaning()
    listeners = names(state.world.of("monster") + state.world.at_hand(state.here, "stranger"))
    listeners |= {other.name: other.name for other in state.others(you) if other.name}
    said = table.fill(
        TABLE,
        "notice",
        Field("kind", "What is it?", KINDS),
        Field("to", "Whom does it speak to?", UNNAMED | listeners),
        Field("act", "What does it do?", ACTS, when=("kind", ("easy",))),
        Field("deed", "What does it try?", DEEDS, when=("kind", ("risky",))),
        replace(quiet("place"), when=("act", ("move",))),
        replace(quiet("gift"), when=("act", ("gift",))),
        *(replace(quiet(name), when=("act", ("talk", "look", "move"))) for name in ("keeps", "stranger")),
        heard=ref,
        speaker=you.name,
        obstacle=obstacle.name if obstacle else "",
    )
    world.note(table, you, said)
    return meaning(state, said.fields)


def meaning(state: Ocean, fields: Mapping[str, str]) -> Meaning:
    """Only a survivor can be attacked. Violence against anything else is a plain risk."""
    act, to = fields.get("act") or fields["deed"], fields["to"]
    if act == "attack" and all(one.name != to for one in state.survivors):
        act = "risk"
    return Meaning(act, to, fields.get("place", ""), fields.get("gift", ""))


def lead(table: Table[Ocean], meant: Meaning, ref: int) -> bool:
    """The party goes where the human says. With no name for the place, its framer finds one."""
    state = table.state
    if not words(meant.place):
        state.heading = ""
    elif not world.set_out(state, meant.place):
        table.say("rule", f"{capital(the(meant.place))} is lost for good.")
        return False
    state.lead = ref
    return True


def respond(table: Table[Ocean], you: Survivor, ref: int, meant: Meaning) -> Survivor | None:
    """Have the line answered. Returns whoever has agreed to do something."""
    state = table.state
    others = [other for other in state.others(you) if other.name]
    addressed = next((other for other in others if other.name == meant.to), None)
    being = None if addressed or meant.act == "look" else state.world.named(meant.to)
    if meant.act == "look" or being:
        look(table, you, ref, being)
    elif meant.act == "request" and others:
        return request(table, you, ref, addressed or max(others, key=lambda other: other.health))
    else:
        if meant.act == "gift" and addressed:
            _give(table, you, record.unowned(meant.gift), addressed)
        reply(table, you, ref, meant.to)
    return None


def _give(table: Table[Ocean], you: Survivor, name: str, receiver: Survivor) -> None:
    """An item changes the dice, so giving one is confirmed."""
    state = table.state
    known = state.world.named(name)
    if known and known.sort == "thing":
        record.hand_over(table, known, receiver.name)
    elif any(same(name, ITEMS[item.kind].name) for item in you.items):
        if refusal := items.gift_refusal(state, you.seat):
            table.say("rule", refusal)
        else:
            items.give(table, you.seat)
    elif not known and record.is_new(state, name):
        record.hand_over(table, Detail("thing", the(name)), receiver.name)


def look(table: Table[Ocean], you: Survivor, ref: int, being: Detail | None) -> None:
    """Another seat answers for the world, or for a creature or stranger in it."""
    seats = table.state.ring(you.seat)[1:]
    teller = seats[table.counts.asked.get("look", 0) % len(seats)]
    world.note(table, teller, talk.look(table, Spoken(ref, you.name), teller.seat, being))


def request(table: Table[Ocean], you: Survivor, ref: int, asked: Survivor) -> Survivor | None:
    state = table.state
    stance = Field("stance", "Will you?", {"agree": "agree", "refuse": "refuse"})
    said = table.narrate(asked.seat, "reply", f"Answer {you.name}.", stance, heard=ref, other=you.name)
    agrees = state.bound[asked.seat] = said.fields["stance"] == "agree"
    state.world = state.world.without(*state.world.of("promise", "refusal", owner=asked.name))
    state.world = state.world.noting(Detail("promise" if agrees else "refusal", owner=asked.name, ref=ref))
    return asked if agrees else None


def reply(table: Table[Ocean], speaker: Survivor, ref: int, to: str) -> None:
    state = table.state
    voices = {other.name: other.seat for other in state.others(speaker) if other.name and speaker.name}
    if voices and to in (EVERYONE, *voices):
        state.urged = voices.get(to)
    talk.reply(table, Spoken(ref, speaker.name, to), voices, other=speaker.name * speaker.alive)


def interlude(table: Table[Ocean], seat: int) -> None:
    you = table.state.survivors[seat]

    def answer(ref: int) -> None:
        meant = notice(table, you, ref, None)
        if meant.act in DEEDS:
            table.say("rule", HAS_TO_WAIT)
        elif meant.act != "move":
            respond(table, you, ref, meant)
        elif lead(table, meant, ref):
            table.say("rule", "The party will set out as soon as this is settled.")

    talk.interlude(table, seat, answer)
