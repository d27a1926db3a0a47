"""What a risk endangers, and the mark that a failure leaves."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from solo_ocean.games.ocean.rules.state import Obstacle, Ocean, Stakes, Survivor, closed
from solo_ocean.kernel.questions import PASS, Facts, Field, quiet
from solo_ocean.kernel.record import has_world
from solo_ocean.kernel.table import Table
from solo_ocean.kernel.teaching import PAID, STAKES
from solo_ocean.kernel.words import capital, listed, the
from solo_ocean.kernel.world import names

KINDS = {
    "person": "another survivor",
    "place": "a place",
    "way_out": "a way out",
    "answers": "a source of answers",
    "bond": "a bond",
    "thing": "something from the story",
}
LASTING = {
    "person": "The harm takes no dice, and stays true for the rest of the story.",
    "place": "No scene can be set there again.",
    "way_out": "Nobody can leave until a risk is won to find another.",
    "answers": "It takes no clue away, and the story can't turn to it again.",
    "bond": "The dice still pass as before, and the story has to live with the break.",
    "thing": "It was worth no dice, and the story has to do without it.",
}


def broken(losses: Iterable[Stakes], one: str, other: str) -> bool:
    return any({bond.roller, bond.target} == {one, other} for bond in losses if bond.kind == "bond")


def friend(state: Ocean, roller: Survivor) -> Survivor | None:
    """The first living survivor to the right with whom the roller still has a bond to break."""
    return next((one for one in state.others(roller) if not broken(state.consequences, roller.name, one.name)), None)


def at_hand(state: Ocean) -> dict[str, str]:
    return names(state.world.at_hand(state.here, "thing", "stranger"))


def endangered(table: Table[Ocean], roller: Survivor) -> dict[str, str]:
    """What there is left to lose. The roller's own body is never on the list."""
    state = table.state
    kinds = {"person": "another survivor"} if state.others(roller) else {}
    if not (state.stranded and has_world(table)):  # Edition 1 lets a place be lost twice.
        kinds["place"] = f"this place ({the(state.here)})"
    if not state.cut_off:
        kinds["way_out"] = f"the way out ({state.way_out})" if state.way_out else "a way out"
    kinds["answers"] = "a source of answers"
    if other := friend(state, roller):
        kinds["bond"] = f"the bond between {roller.name} and {other.name}"
    if things := at_hand(state):
        kinds["thing"] = f"something or someone at hand ({listed(list(things)[-3:], 'or')})"
    return kinds


def gone(state: Ocean) -> dict[str, str]:
    """Names that can't be used again."""
    return closed(state.lost("way_out") + state.lost("answers"))


def target_of(fields: Mapping[str, str], here: str, way_out: str, friend: str) -> str:
    """What stakes with these fields endanger: whoever or whatever they name, or else the one thing of their kind."""
    if "what" in fields:
        return the(fields["what"])
    return (
        fields.get("who")
        or fields.get("thing")
        or {"place": the(here), "way_out": way_out, "bond": friend}[fields["kind"]]
    )


def _standing_key(state: Ocean, roller: Survivor, obstacle: Obstacle) -> str:
    what = {"raised": obstacle.name.casefold(), "attempt": state.here, "attack": obstacle.victim}.get(obstacle.kind, "")
    return f"{obstacle.kind} {what}|{roller.seat}"


def standing(state: Ocean, roller: Survivor, obstacle: Obstacle) -> Stakes:
    return state.standing[_standing_key(state, roller, obstacle)]


def _still_at_stake(state: Ocean, stakes: Stakes) -> bool:
    if stakes.kind == "bond" and broken(state.consequences, stakes.roller, stakes.target):
        return False
    if stakes.kind in ("person", "bond"):
        return state.named(stakes.target).alive
    return stakes.target not in state.lost(stakes.kind)


def hear(table: Table[Ocean], roller: Survivor, obstacle: Obstacle, approach: int) -> None:
    """The distrusted seat states the stakes, unless the roller has heard them before."""
    state = table.state
    setter, key = state.distrusted(roller), _standing_key(state, roller, obstacle)
    if (stakes := state.standing.get(key)) and _still_at_stake(state, stakes):
        table.quote(setter.seat, stakes.ref, "Same stakes", keep="never")
        return
    table.teach("set stakes" if setter.seat == table.setup.human else "stakes")
    unnamed = ("answers",) if state.way_out else ("answers", "way_out")
    bonded = other.name if (other := friend(state, roller)) else ""
    said = table.narrate(
        setter.seat,
        "stakes",
        f"State the stakes: if {roller.name} fails, what happens?",
        Field(
            "kind", f"{roller.name} distrusts you, so you set the stakes. What is in danger?", endangered(table, roller)
        ),
        Field("who", "Who?", {other.name: other.name for other in state.others(roller)}, when=("kind", ("person",))),
        Field("what", "Name it in a few words.", kind="name", refused=gone(state), when=("kind", unnamed)),
        Field("loss", "What is lost, in one clause?", kind="name", quiet=True),
        *([Field("thing", "Which?", at_hand(state), when=("kind", ("thing",)))] if at_hand(state) else []),
        label="Stakes",
        keep="" if has_world(table) else "never",
        heard=approach,
        facts=Facts("open"),
        roller=roller.name,
        friend=bonded,
        obstacle=obstacle.name,
        goal=obstacle.kind,
    )
    kind, target = said.fields["kind"], target_of(said.fields, state.here, state.way_out, bonded)
    if kind == "way_out":
        state.way_out = target
    state.standing[key] = Stakes(kind, target, said.fields.get("loss", ""), roller.name, said.ref)
    danger = f"{roller.name} and {target}" if kind == "bond" else target
    why = f"{roller.name} distrusts {setter.name}, so that seat sets the stakes. They endanger {KINDS[kind]}: {danger}."
    table.explain(STAKES, why, kind)


def argue(table: Table[Ocean], roller: Survivor, obstacle: Obstacle) -> None:
    """The roller may object once. The setter may reword the loss, and the same thing stays in danger."""
    state, old = table.state, standing(table.state, roller, obstacle)
    with table.undisturbed():
        plea = table.narrate(roller.seat, "argue", "What is wrong with them? Enter drops it.", exits=(PASS,))
        if plea.move:
            return
        said = table.narrate(
            state.distrusted(roller).seat,
            "restate",
            "Stand by the stakes, or put them another way. They get no softer.",
            quiet("loss"),
            label="Stakes",
            heard=plea.ref,
            facts=Facts("open"),
            roller=roller.name,
            target=old.target,
            before=old.loss or describe(old),
        )
    new = replace(old, loss=loss, ref=said.ref) if (loss := said.fields.get("loss")) else old
    state.standing[_standing_key(state, roller, obstacle)] = replace(new, argued=True)


def withdraw(state: Ocean, roller: Survivor, obstacle: Obstacle) -> None:
    """A roll closes the obstacle, and with it the stakes that anyone had heard."""
    over = _standing_key(state, roller, obstacle).rpartition("|")[0]
    state.standing = {key: stakes for key, stakes in state.standing.items() if key.rpartition("|")[0] != over}


def take(state: Ocean, stakes: Stakes) -> None:
    """The stakes come true, whatever anyone narrates."""
    state.consequences += (stakes,)
    state.last_loss = state.scene
    if stakes.kind in ("thing", "answers"):
        gone = [one for one in state.world.of("thing", "stranger") if one.name == stakes.target]
        state.world = state.world.without(*gone)
    elif stakes.kind == "place":
        state.places = tuple(
            replace(place, lost=True) if the(place.name) == stakes.target else place for place in state.places
        )
    elif stakes.kind == "way_out" and stakes.target == state.way_out:
        state.way_out, state.cut_off = "", True


def describe(stakes: Stakes) -> str:
    if stakes.kind == "person":
        return f"{capital(stakes.loss)}." if stakes.loss else f"{stakes.target} has come to lasting harm."
    if stakes.kind == "bond":
        return f"The bond between {stakes.roller} and {stakes.target} is broken."
    if stakes.kind == "thing":  # Anyone may have named it, so it may be a plural.
        return f"Lost for good: {stakes.target}."
    return f"{capital(stakes.target)} is lost for good."


def tell(table: Table[Ocean], roller: Survivor, stakes: Stakes, dying: tuple[str, ...]) -> None:
    """The seat that set the stakes tells how they come true."""
    table.narrate(
        table.state.distrusted(roller).seat,
        "price",
        "You set the stakes. Tell us how they come true.",
        # With no clause on record, this prose is all that says what the harm was.
        keep="" if stakes.loss or stakes.kind != "person" else "chapter",
        heard=stakes.ref,
        facts=Facts("lost", dying),
    )
    table.say("event", describe(stakes), keep="chapter")
    table.explain(PAID, f"{roller.name} lost, so the stakes come true. {LASTING[stakes.kind]}", stakes.kind)
    table.teach("cut off" if stakes.kind == "way_out" else "consequence")
