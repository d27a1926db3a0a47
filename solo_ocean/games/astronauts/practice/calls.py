"""Rules calls to practise on. The dice of `pool.py` mark them."""

from solo_ocean.games.astronauts.rules import pool
from solo_ocean.games.astronauts.rules.pool import MAX_TRAITS, RESULTS, Dice
from solo_ocean.kernel.dice import Luck, shown
from solo_ocean.kernel.questions import Field
from solo_ocean.kernel.teaching import Call, amount
from solo_ocean.kernel.words import counted


def call(luck: Luck) -> Call:
    return luck.pick((_size_the_pool, _read_the_dice), "call")(luck)


def _size_the_pool(luck: Luck) -> Call:
    kind = luck.pick(("mission", "mission", "trust", "personal"), "kind")
    asked, held = 1 + luck.below(3, "asked"), luck.below(6, "held")
    helpers = luck.below(3, "helpers")
    dice = Dice(
        luck.below(5, "traits"),
        luck.chance(50, "favourable"),
        helpers > 0,
        pool.most_trust_dice(kind, min(asked, held)),
        luck.below(4, "hindrances"),
        luck.below(3, "complications"),
    )
    situation = (
        f"A {kind} scene. Traits that fit: {dice.traits}. Crewmates who help: {helpers}. Conditions are "
        f"{'favourable' if dice.favourable else 'ordinary'}. The roller asks for {asked} of the crew's {held} Trust. "
        f"You name {counted(dice.hindrances, 'hindrance')}. Open complications: {dice.complications}."
    )
    why = (
        f"One die, plus {min(dice.traits, MAX_TRAITS)} for traits (three at most), {int(dice.favourable)} for "
        f"conditions, {int(dice.helped)} for help (one at most) and {dice.trust} from Trust (two at most, and none in "
        f"a trust or personal scene) is {dice.pool}. Each hindrance and each complication adds a die against."
    )
    fields = amount("pool", "How many dice do they roll?", 8), amount("against", "How many hindrance dice?", 6)
    return Call(situation, fields, {"pool": str(dice.pool), "against": str(dice.against)}, why)


def _read_the_dice(luck: Luck) -> Call:
    faces = [luck.pick((1, 2, 3, 4, 5, 5, 6, 6), f"die {index}") for index in range(3 + luck.below(4, "pool"))]
    against = [1 + luck.below(6, f"hindrance {index}") for index in range(1 + luck.below(3, "against"))]
    degree, kind = pool.result(faces, against), luck.pick(("mission", "trust"), "kind")
    track, gain = ("progress", degree) if kind == "mission" else ("Trust", pool.trust_gained(degree))
    fields = (
        Field("result", "What is the result?", {name.split()[0]: name for name in RESULTS}),
        Field("gain", f"How much {track} does it add?", {str(count): f"{count} {track}" for count in range(5)}),
    )
    why = (
        f"Each 5 or 6 is a success: {pool.successes(faces)}, less {pool.successes(against)} on the hindrance dice. "
        f"One left is partial, two full and three exceptional. In a {kind} scene this result adds {gain} {track}."
    )
    situation = f"A {kind} scene. The roller's dice show {shown(faces)}, and the hindrance dice {shown(against)}."
    return Call(situation, fields, {"result": RESULTS[degree].split()[0], "gain": str(gain)}, why)
