"""Talk between the tasks. It moves no number."""

from solo_ocean.games.astronauts.rules.state import GM, Astronaut, Astronauts, Scene
from solo_ocean.kernel import record, talk
from solo_ocean.kernel.lines import Keep
from solo_ocean.kernel.questions import PASS, TABLE, Field, quiet
from solo_ocean.kernel.table import Table
from solo_ocean.kernel.talk import ANYONE, EVERYONE, Spoken
from solo_ocean.kernel.world import Detail

GROUND = Detail("stranger", "Mission Control", "a calm voice from Earth, which knows only what the telemetry shows")


def keeping(table: Table[Astronauts]) -> Keep:
    """Edition 1 kept a personal scene out of every prompt, even of those who saw it."""
    scene = table.state.scene
    return "never" if scene and scene.kind == "personal" and not record.has_world(table) else ""


def answer(table: Table[Astronauts], seat: int, ref: int) -> None:
    """Have the human's line read, and answered by those in earshot or by the GM."""
    state, scene = table.state, table.state.scene
    earshot = scene.present if scene and scene.kind == "personal" else None
    voices = {one.name: one.seat for one in state.crew if one.seat != seat and (not earshot or one.seat in earshot)}
    speaker, to = "" if seat == GM else state.astronaut(seat).name, ANYONE
    if not earshot:  # The table can't hear a private scene.
        options, more = {name: name for name in voices} | {ANYONE: "anyone"}, list[Field]()
        if record.has_world(table):
            options |= {EVERYONE: "everyone"} | ({GROUND.name: GROUND.name} if speaker else {})
            more = [Field("act", "What does it do?", {"talk": "talk", "look": "look"}), quiet("keeps")] * (seat != GM)
        whom = Field("to", "Whom does it speak to?", options)
        said = table.fill(TABLE, "notice", whom, *more, heard=ref, speaker=speaker)
        record.note(table, said, speaker)
        to = said.fields["to"]
        if to not in voices and (to == GROUND.name or said.fields.get("act") == "look"):
            record.note(table, talk.look(table, Spoken(ref, speaker), GM, GROUND if to == GROUND.name else None))
            return
    talk.reply(table, Spoken(ref, speaker, to, keeping(table)), voices)


def interlude(table: Table[Astronauts], seat: int) -> None:
    talk.interlude(table, seat, lambda ref: answer(table, seat, ref), keeping(table))


def chat(table: Table[Astronauts], first: Astronaut) -> None:
    """Off duty, one astronaut says what is on their mind to another, who answers."""
    state = table.state
    others = state.others(first)
    second = others[table.counts.asked.get("chat", 0) % len(others)]
    ask = f"A quiet moment. What do you say to {second.name}? Enter for nothing."
    said = table.narrate(first.seat, "chat", ask, quiet("topic"), exits=(PASS,), other=second.name)
    if not said.move:
        ask, topic = f"Answer {first.name}, or Enter not to.", said.fields.get("topic", "")
        table.narrate(second.seat, "reply", ask, exits=(PASS,), heard=said.ref, other=first.name, topic=topic)


def accounts(table: Table[Astronauts], scene: Scene) -> None:
    """After a tampering, each who was there says what they were doing. It is asked once, and they are held to it."""
    state = table.state
    for one in map(state.astronaut, scene.joined):
        if not state.world.of("account", owner=one.name):
            ask = "What were you doing when it happened? Enter says nothing."
            said = table.narrate(one.seat, "account", ask, exits=(PASS,), label="Account", keep="always")
            if not said.move:
                state.world = state.world.noting(Detail("account", owner=one.name, ref=said.ref))
