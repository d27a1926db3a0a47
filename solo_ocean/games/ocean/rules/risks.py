"""A risk, step by step as the rules give it."""

from contextlib import nullcontext

from solo_ocean.games.ocean.rules import death, items, rolling, stakes, world
from solo_ocean.games.ocean.rules.pool import Result, after_attack
from solo_ocean.games.ocean.rules.state import Item, Obstacle, Ocean, Survivor, level
from solo_ocean.kernel.questions import PASS, Facts, Field
from solo_ocean.kernel.record import details
from solo_ocean.kernel.table import Table
from solo_ocean.kernel.words import counted, the

# By the health dice that were lost.
INJURIES = ("a bad scare", "a sprain or bruises", "a real wound", "broken bones or heavy bleeding")


def risk(table: Table[Ocean], roller: Survivor, obstacle: Obstacle, approach: int | None = None) -> bool:
    """Play a risk out. False if the roller backed out before the dice."""
    state = table.state
    state.at_risk = True  # No `finally` clears it: a beat that stops to wait for an answer is still amid the risk.
    if approach is None:
        said = table.narrate(
            roller.seat,
            "approach",
            "How do you go about it? Enter drops the idea.",
            exits=(PASS,) * rolling.may_back_out(table, roller),
            heard=obstacle.ref,
            facts=Facts("open"),
            obstacle=obstacle.name,
            goal=obstacle.kind,
        )
        if said.move:
            state.at_risk = False
            return False
        approach = said.ref
    involves = rolling.read(table, obstacle, approach)
    stakes.hear(table, roller, obstacle, approach)
    plan = rolling.commit(table, roller, obstacle, involves)
    if plan is None:
        table.say("event", f"{roller.name} backs away from it.")
        table.explain("back", f"{roller.name} has heard the stakes and rolls nothing. They stand for a second try.")
        state.at_risk = False
        return False
    (pool, helps, used), at_stake = plan, stakes.standing(state, roller, obstacle)
    before = {survivor.seat: survivor.health for survivor in state.living()}
    faces = rolling.roll(table, roller, pool, helps)
    result = rolling.settle_dice(table, roller, pool, faces, obstacle, used)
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
        world.draw_closer(table)
    state.at_risk = False
    with table.undisturbed():
        for survivor in dead:
            death.die(table, survivor, roller, result.won)
        death.pass_on_dice(table)
    return True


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
    injury = INJURIES[result.health_lost] if roller.alive else "a wound that you will not survive"
    finds = result.won and obstacle.kind == "search"
    wanted = ["wound"] + ["next"] * (result.won and obstacle.kind in ("raised", "attempt"))
    said = table.narrate(
        roller.seat,
        "success" if result.won else "failure",
        f"Tell us how {'you manage it' if result.won else 'it goes wrong'}, and what it costs you: {injury}.",
        *([Field("way", "Name the way out that you find.", kind="name", refused=stakes.gone(state))] if finds else []),
        *details(table, *wanted),
        heard=approach,
        facts=Facts("won" if result.won else "lost", dying),
        obstacle=obstacle.name,
        goal=obstacle.kind,
        injury=injury,
        dice=str(result.health_lost),
        worse="yes" * (level(health_before) != level(roller.health)),
    )
    world.note_narration(table, roller, said, *wanted)
    if finds:
        state.way_out, state.cut_off = the(said.fields["way"]), False
        table.say("event", f"There is another way out: {state.way_out}.", keep="chapter")
        table.explain("search", f"The search is won, so {state.way_out} can be tried with another risk.")


def risk_refusal(state: Ocean, seat: int) -> str:
    return "" if state.survivors[seat].alive else "The dead take no risks."


def fresh_risk_refusal(state: Ocean, seat: int) -> str:
    """For an escape or an attack, which is an obstacle of its own."""
    busy = f"One obstacle at a time: face {state.obstacle.name} or go /back first." if state.obstacle else ""
    return risk_refusal(state, seat) or busy
