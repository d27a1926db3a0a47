"""A risk, step by step as the rules give it."""

from contextlib import nullcontext

from solo_ocean.games.ocean import death, items, reasons, stakes
from solo_ocean.games.ocean.gear import CONDITIONS, ITEMS, SKILLS, skill_fits
from solo_ocean.games.ocean.pool import MAX_COMMITTED, Pool, Result, after_attack, settle
from solo_ocean.games.ocean.state import Item, Obstacle, Ocean, Survivor, level, the
from solo_ocean.kernel import teaching
from solo_ocean.kernel.dice import shown
from solo_ocean.kernel.questions import PASS, TABLE, Facts, Field, ticked
from solo_ocean.kernel.table import Table
from solo_ocean.kernel.words import counted, listed


def risk(table: Table[Ocean], roller: Survivor, obstacle: Obstacle, approach: int | None = None) -> bool:
    """Play a risk out. False if the roller backed out before the dice."""
    state = table.state
    state.at_risk = True  # No `finally` clears it: a beat that stops to wait for an answer is still amid the risk.
    if approach is None:
        said = table.narrate(
            roller.seat,
            "approach",
            "How do you go about it? Enter drops the idea.",
            exits=(PASS,),
            heard=obstacle.ref,
            facts=Facts("open"),
            obstacle=obstacle.name,
            goal=obstacle.kind,
        )
        if said.move:
            state.at_risk = False
            return False
        approach = said.ref
    involves = read(table, obstacle, approach)
    at_stake = stakes.hear(table, roller, obstacle, approach)
    plan = commit(table, roller, obstacle, involves, at_stake.target)
    if plan is None:
        table.say("event", f"{roller.name} backs away from it.")
        table.explain("back", f"{roller.name} has heard the stakes and rolls nothing. They stand for a second try.")
        state.at_risk = False
        return False
    pool, helps, used = plan
    before = {survivor.seat: survivor.health for survivor in state.living()}
    result = settle_dice(table, roller, pool, roll(table, roller, pool, helps), obstacle, used)
    stakes.withdraw(state, roller, obstacle)
    state.obstacle, state.turned_back, state.risks = None, 0, state.risks + 1
    roller.last_risk = state.risks
    victim_used = harm(table, obstacle, result.won)
    for holder, item in [(roller, item) for item in used] + victim_used:
        items.wear(table, holder, item)
    if not result.won:
        stakes.take(state, at_stake)
    dead = [state.survivors[seat] for seat in before if not state.survivors[seat].alive]
    dying = tuple(survivor.name for survivor in dead)
    leaves = result.won and obstacle.kind == "escape"
    # The escape is already won as it is told, so it is too late to buy an item.
    with table.undisturbed() if leaves else nullcontext():
        tell(table, roller, obstacle, approach, result, before[roller.seat], dying)
    roller.safe = leaves
    if not result.won:
        stakes.tell(table, roller, at_stake, dying)
    state.at_risk = False
    with table.undisturbed():
        for survivor in dead:
            death.die(table, survivor, roller, result.won)
        death.pass_on_dice(table)
    return True


def read(table: Table[Ocean], obstacle: Obstacle, approach: int) -> list[str]:
    """What the risk involves, going by the obstacle and the approach."""
    field = Field("involves", "What does this risk involve?", CONDITIONS, "several")
    said = table.fill(
        TABLE, "reading", field, heard=approach, obstacle=obstacle.name, obstacle_ref=str(obstacle.ref or 0)
    )
    return _involved(obstacle, said.fields["involves"])


def _involved(obstacle: Obstacle, reading: str) -> list[str]:
    """An attack is against a survivor, however it is read."""
    involves = ticked(reading)
    return involves + ["survivor"] * (obstacle.kind == "attack" and "survivor" not in involves)


def commit(
    table: Table[Ocean], roller: Survivor, obstacle: Obstacle, involves: list[str], target: str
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
        options = {key: _offer(pool) for key, pool in pools.items()} | {"back": "back out"}
        if human:
            options["change"] = "change what it involves"
        ask = f"Risk how many health dice? You have {roller.health}."
        choice = table.choose(roller.seat, "dice", ask, options, extra=str(extra), kit=",".join(kit), target=target)
        if choice == "back":
            return None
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


def harm(table: Table[Ocean], obstacle: Obstacle, won: bool) -> list[tuple[Survivor, Item]]:
    """Hurt or kill the target of an attack. Returns their Vest, if it was used."""
    if obstacle.victim is None:
        return []
    victim = table.state.survivors[obstacle.victim]
    if not won:
        table.explain("attack", f"The attack fails, so {victim.name} loses nothing.")
        return []
    vest = victim.holding("vest")
    health = after_attack(victim.health, obstacle.kill, vest is not None)
    table.state.discarded += victim.health - health
    why = f"A win to {'kill' if obstacle.kill else 'hurt'} takes {victim.name} from {victim.health} to {health}"
    victim.health = health
    saved = "The Bulletproof Vest takes the worst. " * (vest is not None)
    table.say("rule", f"{saved}{victim.name} has {counted(health, 'health die', 'health dice')}: {level(health)}.")
    table.explain("attack", why + (", since the Vest holds the loss to one die." if vest else "."))
    return [(victim, vest)] if vest else []


def tell(
    table: Table[Ocean],
    roller: Survivor,
    obstacle: Obstacle,
    approach: int,
    result: Result,
    health_before: int,
    dying: tuple[str, ...],
) -> None:
    state = table.state
    injury = ("a bad scare", "a sprain or bruises", "a real wound", "broken bones or heavy bleeding")[
        result.health_lost
    ]
    finds = result.won and obstacle.kind == "search"
    said = table.narrate(
        roller.seat,
        "success" if result.won else "failure",
        f"Tell us how {'you manage it' if result.won else 'it goes wrong'}, and what it costs you: {injury}.",
        *([Field("way", "Name the way out that you find.", kind="name", refused=stakes.gone(state))] if finds else []),
        heard=approach,
        facts=Facts("won" if result.won else "lost", dying),
        obstacle=obstacle.name,
        goal=obstacle.kind,
        victim="" if obstacle.victim is None else state.survivors[obstacle.victim].name,
        injury=injury,
        dice=str(result.health_lost),
        worse="yes" * (level(health_before) != level(roller.health)),
    )
    if finds:
        state.way_out, state.cut_off = the(said.fields["way"]), False
        table.say("event", f"There is another way out: {state.way_out}.", keep="chapter")
        table.explain("search", f"The search is won, so {state.way_out} can be tried with another risk.")


def victims(state: Ocean, seat: int) -> list[Survivor]:
    return [other for other in state.others(state.survivors[seat]) if other.seat != state.spared]


def attack_refusal(state: Ocean, seat: int) -> str:
    if not state.survivors[seat].alive:
        return "The dead take no risks."
    if state.obstacle:
        return f"One obstacle at a time: face {state.obstacle.name} or go /back first."
    return "" if victims(state, seat) else "There is nobody to attack."


def attack(table: Table[Ocean], attacker: Survivor) -> bool:
    targets = victims(table.state, attacker.seat)
    fit = tuple(other.name for other in targets if other.health > 3)
    frail = tuple(other.name for other in targets if other.health <= 3)
    said = table.fill(
        attacker.seat,
        "attack",
        Field("victim", "Attack whom? Enter drops the idea.", {other.name: other.name for other in targets}),
        Field("aim", "To hurt or to kill?", {"hurt": "hurt", "kill": "kill"}, when=("victim", fit)),
        Field("last", "They are too weak to only hurt.", {"kill": "kill"}, when=("victim", frail)),
        exits=(PASS,),
    )
    if said.move:
        return False
    victim, kill = table.state.named(said.fields["victim"]), said.fields.get("aim", "kill") == "kill"
    table.say("event", f"{attacker.name} means to {'kill' if kill else 'hurt'} {victim.name}.")
    return risk(table, attacker, Obstacle(victim.name, "attack", victim=victim.seat, kill=kill))
