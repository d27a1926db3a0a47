"""Declaring a risk against another survivor."""

from solo_ocean.games.ocean.rules.risks import fresh_risk_refusal, risk
from solo_ocean.games.ocean.rules.state import Obstacle, Ocean, Survivor
from solo_ocean.kernel.questions import PASS, Field
from solo_ocean.kernel.table import Table


def victims(state: Ocean, seat: int) -> list[Survivor]:
    return [other for other in state.others(state.survivors[seat]) if other.seat != state.spared]


def refusal(state: Ocean, seat: int) -> str:
    return fresh_risk_refusal(state, seat) or ("" if victims(state, seat) else "There is nobody to attack.")


def attack(table: Table[Ocean], attacker: Survivor, approach: int | None = None, named: str = "") -> bool:
    """`named` is whom a typed line seemed to attack."""
    targets = victims(table.state, attacker.seat)
    fit = tuple(other.name for other in targets if other.health > 3)
    frail = tuple(other.name for other in targets if other.health <= 3)
    ask = f"Attack {named}? Pick them to go on." if named in fit + frail else "Attack whom?"
    said = table.fill(
        attacker.seat,
        "attack",
        Field("victim", f"{ask} Enter drops the idea.", {other.name: other.name for other in targets}),
        Field("aim", "To hurt or to kill?", {"hurt": "hurt", "kill": "kill"}, when=("victim", fit)),
        Field("last", "They are too weak to only hurt.", {"kill": "kill"}, when=("victim", frail)),
        exits=(PASS,),
    )
    if said.move:
        return False
    victim, kill = table.state.named(said.fields["victim"]), said.fields.get("aim", "kill") == "kill"
    table.say("event", f"{attacker.name} means to {'kill' if kill else 'hurt'} {victim.name}.")
    return risk(table, attacker, Obstacle(victim.name, "attack", victim=victim.seat, kill=kill), approach)
