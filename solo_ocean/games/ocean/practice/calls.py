"""Rules calls to practise on. Each is set up on a real table, and its answers are read off what the rules then do."""

from collections.abc import Callable

from solo_ocean.games.declaration import Game
from solo_ocean.games.ocean.oracle.tables import table as oracle_table
from solo_ocean.games.ocean.rules import clues, risks, rolling
from solo_ocean.games.ocean.rules.gear import CONDITIONS, ITEMS, SKILLS, skill_fits
from solo_ocean.games.ocean.rules.pool import MAX_COMMITTED, Pool
from solo_ocean.games.ocean.rules.state import FULL_HEALTH, Item, Obstacle, Ocean, Survivor
from solo_ocean.kernel.dice import Luck, shown
from solo_ocean.kernel.questions import YES_NO, Answer, Field
from solo_ocean.kernel.setup import Setup
from solo_ocean.kernel.table import Counts, Table
from solo_ocean.kernel.teaching import Call, Remark, amount
from solo_ocean.kernel.words import counted, listed


def call(game: Game[Ocean], luck: Luck) -> Call:
    setup = Setup(game.key, luck.below(1_000_000, "seed"), 3 + luck.below(3, "seats"))
    state = game.start(setup)
    names = [name for some in oracle_table("people")["names"].values() for name in some]
    for survivor in state.survivors:
        survivor.name = luck.card(names, f"names {luck.moment}", survivor.seat)
    table = Table(game, setup, state, Counts(), lambda question: Answer())
    return luck.pick(_CALLS, "call")(table, luck.pick(state.survivors, "who"), luck)


def _ring(state: Ocean) -> str:
    return f"Going round to the right sit {listed([survivor.name for survivor in state.survivors])}."


def _who(name: str, ask: str, state: Ocean) -> Field:
    return Field(name, ask, {survivor.name: survivor.name for survivor in state.survivors})


def _explained(table: Table[Ocean]) -> str:
    return " ".join(remark.why for remark in table.remarks if isinstance(remark, Remark))


def _dice(table: Table[Ocean], roller: Survivor, luck: Luck) -> Call:
    """These dice came up: where does each go?"""
    state, escaping = table.state, luck.chance(15, "escape")
    committed = 1 + luck.below(MAX_COMMITTED, "health")
    pool = Pool(committed, int(luck.chance(35, "bonus")), int(luck.chance(40, "extra")))
    roller.health = before = committed if escaping else committed + luck.below(FULL_HEALTH - committed + 1, "left")
    roller.bonus, roller.items = pool.bonus, [Item("vest", roller.seat)] * luck.chance(12, "vest")
    faces = table.roll("risk", pool.size)
    kinds = zip(("Health dice rolled", "Bonus dice rolled", "Extra dice, for a skill"), pool.split(faces), strict=True)
    rolled = "\n".join(f"  {kind}: {shown(dice)}" for kind, dice in kinds if dice)
    result = rolling.settle_dice(table, roller, pool, faces, Obstacle("it", "escape" if escaping else "raised"), [])
    paid = max(state.survivors, key=lambda survivor: survivor.bonus)
    vest = " and the Bulletproof Vest" * bool(roller.items)
    deed = "goes for the way out" if escaping else "takes a risk"
    fields = [
        Field("won", "Is the risk won?", YES_NO),
        amount("health", f"How many health dice does {roller.name} have afterwards?", FULL_HEALTH),
        amount("passed", "How many dice does someone gain as bonus dice?", MAX_COMMITTED + 2),
        *([_who("to", "Who gains?", state)] if paid.bonus else []),
    ]
    right = {"won": "yes" if result.won else "no", "health": str(roller.health), "passed": str(paid.bonus)}
    return Call(
        f"{_ring(state)} {roller.name}, who has {counted(before, 'health die', 'health dice')}{vest}, {deed}.\n"
        + rolled,
        tuple(fields),
        right | ({"to": paid.name} if paid.bonus else {}),
        "Any 5 or 6 wins. " * result.won + _explained(table),
    )


def _attack(table: Table[Ocean], attacker: Survivor, luck: Luck) -> Call:
    victim = luck.pick(table.state.others(attacker), "victim")
    victim.health = before = 2 + luck.below(FULL_HEALTH - 1, "health")
    victim.items, kill = [Item("vest", victim.seat)] * luck.chance(30, "vest"), before <= 3 or luck.chance(20, "kill")
    risks.harm(table, Obstacle(victim.name, "attack", victim=victim.seat, kill=kill), True)
    vest = " and the Bulletproof Vest" * bool(victim.items)
    return Call(
        f"{attacker.name} wins a risk to {'kill' if kill else 'hurt'} {victim.name}, "
        f"who has {before} health dice{vest}.",
        (amount("health", f"How many health dice does {victim.name} have afterwards?", FULL_HEALTH),),
        {"health": str(victim.health)},
        _explained(table) + " Hurting drops someone to the top of the next level." * (not kill and not vest),
    )


def _clue(table: Table[Ocean], buyer: Survivor, luck: Luck) -> Call:
    state = table.state
    for survivor in state.survivors:
        survivor.bonus = luck.pick((0, 0, 0, 1, 2), f"bonus {survivor.seat}")
    buyer.bonus = luck.below(state.clue_cost, "held")
    held = listed([f"{survivor.name} {survivor.bonus}" for survivor in state.survivors])
    refusal = clues.refusal(state, buyer.seat)
    return Call(
        f"A clue costs {state.clue_cost} at this table. Bonus dice: {held}. Everyone is willing to give.",
        (Field("buys", f"Can {buyer.name} buy a clue?", YES_NO),),
        {"buys": "no" if refusal else "yes"},
        refusal or f"{buyer.name} pays {buyer.bonus}, and the others may give up to {clues.MAX_GIFTS} in all.",
    )


def _stakes(table: Table[Ocean], roller: Survivor, luck: Luck) -> Call:
    state = table.state
    dead = luck.pick(state.others(roller), "dead")
    dead.health = 0
    setter = state.distrusted(roller)
    return Call(
        f"{_ring(state)} {dead.name} is dead. {roller.name} is about to take a risk.",
        (_who("setter", "Whose player sets the stakes?", state),),
        {"setter": setter.name},
        f"{roller.name} protects {state.protected(roller).name} and distrusts the next one along, {setter.name}. "
        "The ring never closes up, and a dead seat still sets stakes.",
    )


def _extra(table: Table[Ocean], roller: Survivor, luck: Luck) -> Call:
    skill = luck.pick(list(SKILLS), "skill")
    helpful = [gear for gear in ITEMS.values() if gear.dice]
    kit = [luck.card(helpful, f"kit {luck.moment}", place) for place in range(2)]
    deed = SKILLS[skill] if luck.chance(60, "fits") else luck.pick(list(SKILLS.values()), "deed")
    involves = [deed, luck.pick(("darkness", "locks", "monster"), "trouble")]
    dice = {f"{skill} (for {CONDITIONS[SKILLS[skill]]})": int(skill_fits(skill, involves))}
    dice |= {f"{gear.name} ({gear.effect})": gear.dice * gear.fits(involves) for gear in kit}
    return Call(
        f"{roller.name} has the skill {skill}, {listed([f'the {gear.name}' for gear in kit])}. "
        f"The risk involves {listed([CONDITIONS[condition] for condition in involves])}.",
        (amount("extra", f"How many extra dice can {roller.name} roll?", 4),),
        {"extra": str(sum(dice.values()))},
        " ".join(f"{source}: {count or 'none'}." for source, count in dice.items()),
    )


_CALLS: tuple[Callable[[Table[Ocean], Survivor, Luck], Call], ...] = (*[_dice] * 5, _attack, _clue, _stakes, _extra)
