"""The dice of a risk: what it involves, what is committed, the roll, and where each die goes."""

from solo_ocean.games.ocean.rules import reasons, stakes
from solo_ocean.games.ocean.rules.gear import CONDITIONS, ITEMS, SKILLS, skill_fits
from solo_ocean.games.ocean.rules.pool import MAX_COMMITTED, Pool, Result, settle
from solo_ocean.games.ocean.rules.state import Item, Obstacle, Ocean, Survivor, level
from solo_ocean.kernel import teaching
from solo_ocean.kernel.dice import shown
from solo_ocean.kernel.questions import TABLE, Field, ticked
from solo_ocean.kernel.record import has_world
from solo_ocean.kernel.table import Table
from solo_ocean.kernel.words import counted, listed
from solo_ocean.kernel.world import same

_MOST_TURNED_BACK = 2


def read(table: Table[Ocean], obstacle: Obstacle, approach: int) -> list[str]:
    """What the risk involves, going by the obstacle and the approach."""
    field = Field("involves", "What does this risk involve?", CONDITIONS, "several")
    said = table.fill(
        TABLE, "reading", field, heard=approach, obstacle=obstacle.name, obstacle_ref=str(obstacle.ref or 0)
    )
    involves = _involved(obstacle, said.fields["involves"])
    monster = table.state.monster
    confronts = monster and (obstacle.kind == "escape" or same(obstacle.name, monster.name))
    return involves + ["monster"] * bool(confronts and "monster" not in involves)


def _involved(obstacle: Obstacle, reading: str) -> list[str]:
    """An attack is against a survivor, however it is read."""
    involves = ticked(reading)
    return involves + ["survivor"] * (obstacle.kind == "attack" and "survivor" not in involves)


def may_back_out(table: Table[Ocean], survivor: Survivor) -> bool:
    """An AI survivor can't put every risk off, or the story would never end."""
    return survivor.seat == table.setup.human or not has_world(table) or table.state.turned_back < _MOST_TURNED_BACK


def commit(
    table: Table[Ocean], roller: Survivor, obstacle: Obstacle, involves: list[str]
) -> tuple[Pool, list[str], list[Item]] | None:
    """The pool, the names of what helps it, and the items in use. None if the roller backs out."""
    human = roller.seat == table.setup.human
    while True:
        skills = [skill for skill in roller.skills if skill_fits(skill, involves)]
        if human:
            reading = listed([CONDITIONS[condition] for condition in involves]) or "nothing that a skill or item fits"
            table.say("rule", f"It involves {reading}." + "".join(f" {s}: +1 die." for s in skills), to=roller.seat)
            table.teach("dice")
        kit = choose_kit(table, roller, involves)
        extra = len(skills) + sum(ITEMS[kind].dice for kind in kit)
        pools = {
            f"{health}{'+' * bonus}": Pool(health, bonus, extra, "shotgun" in kit, "drink" in kit)
            for bonus in range(min(1, roller.bonus) + 1)
            for health in range(1, min(MAX_COMMITTED, roller.health) + 1)
        }
        options = {key: _offer(pool) for key, pool in pools.items()}
        if may_back_out(table, roller):
            options["back"] = "back out"
        if human:
            options["change"] = "change what it involves"
        at_stake = stakes.standing(table.state, roller, obstacle)
        if human and has_world(table) and not at_stake.argued:
            options["argue"] = "argue about the stakes"
        ask = f"Risk how many health dice? You have {roller.health}."
        choice = table.choose(
            roller.seat, "dice", ask, options, extra=str(extra), kit=",".join(kit), target=at_stake.target
        )
        if choice == "back":
            return None
        if choice == "argue":
            stakes.argue(table, roller, obstacle)
            continue
        if choice != "change":
            roller.revealed += [skill for skill in skills if skill not in roller.revealed]
            used = [item for kind in kit if (item := roller.holding(kind))]
            return pools[choice], skills + [ITEMS[kind].name for kind in kit], used
        field = Field("involves", "What does it involve?", CONDITIONS, "several", default=",".join(involves))
        involves = _involved(obstacle, table.fill(roller.seat, "correct", field).fields["involves"])
        reading = listed([CONDITIONS[condition] for condition in involves]) or "nothing special"
        table.say("rule", f"{roller.name} corrects the table's reading to: {reading}.")


def _offer(pool: Pool) -> str:
    return f"{'with a bonus die, ' * pool.bonus}{reasons.percent(pool)}"


def choose_kit(table: Table[Ocean], roller: Survivor, involves: list[str]) -> list[str]:
    fitting = {item.kind: ITEMS[item.kind] for item in roller.items if ITEMS[item.kind].fits(involves)}
    if not fitting:
        return []
    options = {kind: f"{gear.name}: {gear.effect}" for kind, gear in fitting.items()}
    field = Field("kit", "Use which items? Each may be used up.", options, "several", default=",".join(options))
    return ticked(table.fill(roller.seat, "kit", field).fields["kit"])


def roll(table: Table[Ocean], roller: Survivor, pool: Pool, helps: list[str]) -> tuple[int, ...]:
    def pooled(faces: tuple[int, ...]) -> str:
        kinds = zip(("", "bonus ", "extra "), pool.split(faces), strict=True)
        return " + ".join(kind + shown(dice) for kind, dice in kinds if dice)

    faces = table.roll("risk", pool.size)
    dice = counted(pool.health, "die", "dice") + (f" with {listed(helps)}" if helps else "")
    table.say("rule", f"{roller.name} risks {dice} ({reasons.percent(pool)}): {pooled(faces)}")
    table.explain("risk", reasons.odds(pool))
    for skill in helps:
        if skill in SKILLS:
            table.explain("skill", f"{skill} fits this risk, so it adds an extra die and is no longer a secret.")
    if pool.drink:
        ask = f"That {'wins' if pool.wins(faces) else 'loses'}. Roll them all again?"
        options = {"again": "roll again", "keep": "keep these"}
        if table.choose(roller.seat, "drink", ask, options, won="yes" * pool.wins(faces)) == "again":
            faces = table.roll("drink", pool.size)
            table.say("rule", f"The Energy Drink rolls them again: {pooled(faces)}")
    return faces


def settle_dice(
    table: Table[Ocean], roller: Survivor, pool: Pool, faces: tuple[int, ...], obstacle: Obstacle, used: list[Item]
) -> Result:
    """Move the dice. Items that work by themselves are added to `used`."""
    state = table.state
    result = settle(pool, faces, roller.health - (obstacle.kind == "escape"))
    receiver = state.protected(roller) if result.won else state.distrusted(roller)
    if not result.won and (vest := roller.holding("vest")):
        receiver = roller
        used.append(vest)
    roller.health -= result.health_lost
    roller.bonus -= pool.bonus
    receiver.bonus += result.passed
    state.entered += result.entered
    state.discarded += result.discarded
    report = ["Won." if result.won else "Lost."]
    report.append(f"{roller.name} has {counted(roller.health, 'health die', 'health dice')}: {level(roller.health)}.")
    if result.passed:
        by = " from the Bulletproof Vest" * (receiver is roller)
        report.append(f"{receiver.name} gains {counted(result.passed, 'bonus die', 'bonus dice')}{by}.")
    if aspirin := roller.holding("aspirin"):
        state.earn(roller, 1)
        used.append(aspirin)
        report.append(f"The Aspirin pays {roller.name} a bonus die.")
    table.say("rule", " ".join(report))
    kinds = zip(("health", "bonus", "extra"), pool.split(faces), strict=True)
    table.judge("won" if result.won else "lost", "5+", *(teaching.Pool(kind, 6, dice) for kind, dice in kinds if dice))
    if result.won:
        table.explain("dice", reasons.won(pool, faces, result, roller.name, receiver.name))
    else:
        table.explain("dice", reasons.lost(pool, result, roller.name, receiver.name, receiver is roller))
    table.teach("won" if result.won else "lost")
    if receiver.seat == table.setup.human and result.passed and receiver.alive:
        table.teach("bonus")
    return result
