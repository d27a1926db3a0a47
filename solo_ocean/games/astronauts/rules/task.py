"""A task, step by step: who joins, what the GM rules, and the dice."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from solo_ocean.games.astronauts.rules import pool
from solo_ocean.games.astronauts.rules.pool import FULL, MAX_HINDRANCES, MAX_TRAITS, PARTIAL, RESULTS, Dice, at_least
from solo_ocean.games.astronauts.rules.state import GM, Astronaut, Astronauts, Oddity, Scene
from solo_ocean.kernel.dice import shown
from solo_ocean.kernel.questions import YES_NO, Field, quiet, ticked
from solo_ocean.kernel.record import has_world
from solo_ocean.kernel.table import Said, Table
from solo_ocean.kernel.teaching import Pool
from solo_ocean.kernel.words import counted, listed, words

FAVOURABLE = "favourable conditions"
NONE, CLAIM = "none", "claim"
_NOTHING = (NONE, "no", "nothing", "0", "zero")
_AMOUNTS = {"1": 1, "one": 1, "2": 2, "two": 2, "3": 3, "three": 3}


@dataclass(frozen=True, slots=True)
class Ruling:
    traits: tuple[str, ...]
    favourable: bool
    hindrances: tuple[str, ...]


def trait_options(astronaut: Astronaut) -> dict[str, str]:
    return {trait: trait for trait in astronaut.traits}


def gather(table: Table[Astronauts], scene: Scene, ask: str) -> None:
    """Every other astronaut is asked, in the same order whoever the saboteur is."""
    state = table.state
    roller = state.astronaut(scene.seat)
    for other in state.others(roller):
        helped = f"{state.names(scene.helpers)[0]} already gives the die" if scene.helpers else "+1 die"
        options = {"help": f"help ({helped})", "watch": "join and watch", "stay": "stay out"}
        if scene.kind == "trust" and other.name == scene.subject:
            options = {"help": f"meet {roller.name} halfway ({helped})", "watch": "only listen"}
        if other.seat == table.setup.human:
            table.teach("join")
        join = Field("join", ask, options, default=list(options)[-1])
        said = table.fill(other.seat, "join", join, *_sabotage_fields(state, other, ("join", ("help", "watch"))))
        scene.joined += (other.seat,) * (said.fields["join"] != "stay")
        scene.helpers += (other.seat,) * (said.fields["join"] == "help")
        _note_sabotage(state, scene, said.fields)
    if table.setup.human not in (None, GM, roller.seat):
        table.counts.streak = 0  # They have just had a say, and have the floor when the scene ends.
    table.say("rule", _company(state, scene))
    if scene.helpers:
        table.explain("help", "Anyone may join a scene. Help is worth one die, however many give it.")


def _company(state: Astronauts, scene: Scene) -> str:
    helpers = state.names(scene.helpers)
    rest = [name for name in state.names(scene.joined) if name not in helpers]
    listener = [name for name in rest if scene.kind == "trust" and name == scene.subject]
    groups = (helpers, "help"), (listener, "only listen"), ([name for name in rest if name not in listener], "look")
    told = [f"{listed(who)} {verb}{'s' * (len(who) == 1)}{' on' * (verb == 'look')}." for who, verb in groups if who]
    return " ".join(told) or f"Nobody joins {state.astronaut(scene.seat).name}."


def _sabotage_fields(
    state: Astronauts, astronaut: Astronaut, when: tuple[str, tuple[str, ...]] | None = None
) -> list[Field]:
    """They ride on a question that everyone is asked, so that nobody sees the saboteur take a turn."""
    if astronaut.seat != state.saboteur or state.has_sabotaged or state.exposed:
        return []
    ask = "In secret: sabotage this task with two hindrance dice? Once a mission."
    return [
        Field("sabotage", ask, YES_NO, when=when, default="no"),
        replace(quiet("trick"), when=("sabotage", ("yes",))),
    ]


def _note_sabotage(state: Astronauts, scene: Scene, fields: Mapping[str, str]) -> None:
    if fields.get("sabotage") == "yes":
        state.has_sabotaged, scene.sabotaged, scene.trick = True, True, fields.get("trick", "")


def ruling_fields(roller: Astronaut, attempt: Said) -> tuple[Field, Field]:
    """What the GM says of every task. An AI roller has already said which traits they lean on."""
    options = trait_options(roller) | {FAVOURABLE: FAVOURABLE}
    claimed = attempt.fields.get("traits", "")
    return (
        Field("favours", f"What is in {roller.name}'s favour? A die each.", options, "several", default=claimed),
        Field("hindrances", "Name up to three hindrances, with commas between.", kind="name", default=NONE),
    )


def ruling(fields: Mapping[str, str]) -> Ruling:
    favours = ticked(fields["favours"])
    traits = tuple(favour for favour in favours if favour != FAVOURABLE)
    return Ruling(traits[:MAX_TRAITS], FAVOURABLE in favours, hindrances(fields["hindrances"]))


def hindrances(text: str) -> tuple[str, ...]:
    """A bare number is so many without names. Any past the third share its die."""
    bare = " ".join(words(text))
    if bare in _NOTHING:
        return ()
    if bare in _AMOUNTS or bare.isdecimal():
        return ("a hindrance",) * _AMOUNTS.get(bare, MAX_HINDRANCES)
    named = [part.strip().removeprefix("and ") for part in re.split("[,;]", text) if words(part)]
    last = MAX_HINDRANCES - 1
    return (*named[:last], " with ".join(named[last:])) if named[last:] else tuple(named)


def roll(table: Table[Astronauts], scene: Scene, ruled: Ruling) -> int:
    """The result, from failure to exceptional."""
    state = table.state
    roller = state.astronaut(scene.seat)
    dice = Dice(
        len(ruled.traits), ruled.favourable, bool(scene.helpers), 0, len(ruled.hindrances), len(state.complications)
    )
    favours = [*ruled.traits, *[FAVOURABLE] * ruled.favourable, *["help"] * dice.helped]
    against = [*ruled.hindrances, *state.complications]
    table.say("rule", f"For: {', '.join(favours) or 'nothing'}. Against: {', '.join(against) or 'nothing'}.")
    if against:
        table.explain("hindrance", _why_hindered(dice))
    table.teach("task")
    unclaimed = [one for one in roller.traits if one not in ruled.traits and len(ruled.traits) < MAX_TRAITS]
    spent = _commit(table, scene, roller, dice, unclaimed * (roller.seat == table.setup.human and has_world(table)))
    if spent is None:
        dice = replace(dice, traits=dice.traits + 1)
        spent = _commit(table, scene, roller, dice, [])
    assert spent is not None
    dice = replace(dice, trust=spent)
    if dice.trust:
        state.trust -= dice.trust
        table.say("rule", f"{roller.name} spends {dice.trust} Trust: {state.trust} left.")
        gain = f"from {at_least(PARTIAL, dice.pool - dice.trust, dice.against)}"
        table.explain(
            "spend",
            f"Trust dice belong to the whole crew, and are gone once rolled. These raise the chance of success {gain} "
            f"to {at_least(PARTIAL, dice.pool, dice.against)}.",
        )
    faces = table.roll("task", dice.pool)
    hindering = table.roll("hindrance", dice.against) if dice.against else ()
    unexplained = table.roll("sabotage", pool.SABOTAGE_DICE) if scene.sabotaged else ()
    degree = pool.result(faces, hindering + unexplained)
    line = f"{roller.name} rolls {shown(faces)}" + f" against {shown(hindering)}" * bool(hindering)
    line += f", and against two dice that nothing explains: {shown(unexplained)}" * bool(unexplained)
    table.say("rule", f"{line}. {RESULTS[degree].capitalize()}.")
    kinds = (("task", faces), ("hindrance", hindering), ("unexplained", unexplained))
    table.judge(RESULTS[degree], "5+", *(Pool(name, 6, rolled) for name, rolled in kinds if rolled))
    table.explain("task", _why_it_went_so(dice, faces, hindering + unexplained))
    if unexplained:
        _sabotaged(table, scene, dice)
    return degree


def _commit(table: Table[Astronauts], scene: Scene, roller: Astronaut, dice: Dice, unclaimed: list[str]) -> int | None:
    """How many Trust dice, or None if the human claims a trait that the GM has missed.

    It is asked even when the answer can only be none: the saboteur may have more to say.
    """
    state = table.state
    most = 0 if roller.seat == state.exposed else pool.most_trust_dice(scene.kind, state.trust)
    options = {
        str(count): f"{at_least(PARTIAL, dice.pool + count, dice.against)} to succeed, "
        f"{at_least(FULL, dice.pool + count, dice.against)} fully"
        for count in range(most + 1)
    }
    ask = f"{counted(dice.pool, 'die', 'dice')} against {dice.against}. "
    ask += f"Spend how many of the crew's {state.trust} Trust?" if most else "No Trust dice here. Roll?"
    claim = {CLAIM: "first claim a trait that fits, for one more die"} if unclaimed else {}
    fields = [Field("trust", ask, options | claim, default="0")]
    if claim:
        fields.append(Field("trait", "Which?", {one: one for one in unclaimed}, when=("trust", (CLAIM,))))
    fields += _sabotage_fields(state, roller, ("trust", tuple(options)) if claim else None)
    said = table.fill(roller.seat, "dice", *fields, pool=str(dice.pool), against=str(dice.against))
    if said.fields["trust"] == CLAIM:
        table.say("rule", f"{roller.name} claims a trait: {said.fields['trait']}.")
        return None
    _note_sabotage(state, scene, said.fields)
    return int(said.fields["trust"])


def _sabotaged(table: Table[Astronauts], scene: Scene, dice: Dice) -> None:
    state = table.state
    assert state.saboteur
    state.oddities += (Oddity(state.scenes, scene.present, scene.kind == "personal"),)
    there = listed(state.names(tuple(sorted(scene.present))))
    who = "Anyone aboard" if len(scene.present) == len(state.crew) else f"Only {there}"
    table.say("event", f"Something was tampered with. {who} had the chance.")
    table.explain(
        "sabotage",
        "Once a mission the saboteur may add two hindrance dice to a task in a scene that they are in. Here they cut "
        f"the chance of success from {at_least(PARTIAL, dice.pool, dice.against)} to "
        f"{at_least(PARTIAL, dice.pool, dice.against + pool.SABOTAGE_DICE)}. Nobody sees whose they are.",
    )
    if scene.kind != "personal" or table.setup.human in (GM, *scene.present):  # Or the lesson would give it away.
        table.teach("sabotage")
    name = state.astronaut(state.saboteur).name
    # From edition 2, what was done is for the story to tell.
    secret = f"Unseen, {name} {scene.trick if scene.trick and not has_world(table) else 'has done it'}."
    table.say("event", secret, keep="never", to=state.saboteur)


def _why_hindered(dice: Dice) -> str:
    opened = f" and {counted(dice.complications, 'complication')}" * bool(dice.complications)
    return (
        f"With {counted(dice.hindrances, 'hindrance')}{opened}, a die each, the odds fall from "
        f"{at_least(PARTIAL, dice.pool, 0)} to {at_least(PARTIAL, dice.pool, dice.against)}."
    )


def _why_it_went_so(dice: Dice, faces: tuple[int, ...], hindering: tuple[int, ...]) -> str:
    hits, cancelled = pool.successes(faces), pool.successes(hindering)
    net = f", less {cancelled} on the hindrance dice, is a net of {hits - cancelled}" * bool(cancelled)
    odds = at_least(PARTIAL, dice.pool, dice.against)
    return f"{counted(hits, 'success', 'successes')} on {counted(dice.pool, 'die', 'dice')}{net}. The odds were {odds}."
