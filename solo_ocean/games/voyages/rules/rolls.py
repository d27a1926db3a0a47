"""An action: saying what is tried, putting the dice together, rolling them, and what comes of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from solo_ocean.games.voyages.rules import harm, reactions, talk
from solo_ocean.games.voyages.rules.asking import LEAVE, Bridge, earn, flourish
from solo_ocean.games.voyages.rules.pool import BEST, CHALLENGE_SIDES, CHALLENGES, Hand, Throw
from solo_ocean.games.voyages.rules.state import GM, Character, Voyages
from solo_ocean.kernel.dice import shown
from solo_ocean.kernel.questions import PASS, TABLE, YES_NO, Facts, Field, ticked
from solo_ocean.kernel.record import has_world
from solo_ocean.kernel.table import Said
from solo_ocean.kernel.talk import EVERYONE
from solo_ocean.kernel.teaching import Pool
from solo_ocean.kernel.words import capital, listed

SECTION, ASSET = "section", "asset"


@dataclass(frozen=True, slots=True)
class Wish:
    """What a player would add to their roll."""

    bold: bool = False
    advantage: int = 0
    personal: int = 0
    extra: bool = False


def _fits(state: Voyages, actor: Character) -> dict[str, str]:
    fits = {SECTION: f"{actor.section} applies"} if actor.officer else {}
    return fits | {ASSET: f"{listed(state.traits(actor), 'or')} fits"}


def declare(table: Bridge, actor: Character, aim: str, exits: Sequence[str] = ()) -> Said:
    """The human narrates what they try. An AI player names it, and tells it once the dice have spoken."""
    fits = Field("fits", "What fits?", _fits(table.state, actor), "several", quiet=True)
    if actor.seat != table.setup.human:
        how = Field("how", "What do you try?", kind="name", quiet=True)
        return table.fill(actor.seat, "plan", how, fits, exits=exits, aim=aim)
    ask = f"What does {actor.name} do?" if aim == "squares" else f"How does {actor.name} get at the mystery?"
    if offered := [f"/{name}" for name in exits if name not in ("act", "hold")]:
        ask += f" Or {listed(offered, 'or')}."
    # On a turn, a stray Enter must not throw the action away. After a move, it takes the move back.
    return table.narrate(actor.seat, "action", ask, fits, exits=exits or (PASS,), facts=Facts("open"), aim=aim)


def attempt(table: Bridge, actor: Character, aim: str, said: Said, certain: bool = False) -> bool:
    """False if it turns out to be only talk. With `certain`, the player has said that it is not."""
    state, yours = table.state, actor.seat == table.setup.human
    fits, how = said.fields.get("fits", ""), said.fields.get("how", "")
    if yours and "fits" not in said.fields:
        kinds = {"action": "an attempt"} | ({} if certain else {"talk": "only talk"})
        fields = Field("kind", "What is it?", kinds), Field("fits", "What fits?", _fits(state, actor), "several")
        read = table.fill(TABLE, "reading", *fields, heard=said.ref, who=actor.name).fields
        if read["kind"] == "talk":
            talk.answer(table, actor.seat, said.ref)
            return False
        fits = read.get("fits", "")
    if yours and actor.ability == "Command" and has_world(table):
        state.mission.orders = {EVERYONE: said.ref}  # What the Captain does sets the course for the rest.
    if how:
        table.say("rule", f"{actor.name}'s plan: {how}.")
    with table.undisturbed():
        reactions.order(table, actor)
        chosen = choose_dice(table, actor, ticked(fits), aim)
        if chosen:
            hand = reactions.before(table, actor, spend(table, actor, *chosen, aim))
            settle(table, actor, hand, aim, how, said.ref)
    if not chosen:
        talk.answer(table, actor.seat, said.ref)
    return chosen is not None


def own_dice(state: Voyages, actor: Character, fits: Sequence[str]) -> Hand:
    """What a character rolls before anything is spent."""
    hand = Hand().plus(actor.section, int(actor.officer and SECTION in fits))
    traits = state.traits(actor)
    hand = hand.plus(f'"{traits[0]}"' if len(traits) == 1 else "for an asset", int(ASSET in fits))
    if actor.hesitant:
        return hand
    if state.now.ordered == actor.seat:
        return hand.unhesitating(" (ordered)", immune=True)
    if actor.ability == "Security" and state.now.perilous:
        return hand.unhesitating(" (Security)", immune=True)
    return hand


def with_wish(state: Voyages, actor: Character, hand: Hand, wish: Wish, aim: str) -> Hand:
    for_squares = bool(wish.advantage) and aim == "squares"
    as_six = int(for_squares and actor.ability == "Security" and "security die" not in state.now.used)
    hand = (hand.unhesitating() if wish.bold else hand).plus("advantage", wish.advantage - as_six, as_six)
    hand = hand.plus("Engineering's d6", 0, int(for_squares and actor.ability == "Engineering"))
    return hand.plus("personal", 0, wish.personal).plus("extra", int(wish.extra))


def _finer(state: Voyages, actor: Character, may_dare: bool) -> list[Field]:
    """The questions behind `choose`."""
    when, now = ("dice", ("choose",)), state.now
    amounts = {"advantage": ("How much advantage?", now.advantage)}
    amounts["personal"] = ("How many personal dice?", state.player(actor.seat).personal)
    fields = [Field("bold", "Without hesitation?", YES_NO, when=when, default="no")] * may_dare
    for name, (ask, most) in amounts.items():
        options = {str(count): f"{count} more" if count else "none" for count in range(most + 1)}
        fields += [Field(name, ask, options, when=when, default="0")] * (most > 0)
    return fields + [Field("extra", "Ask for an extra's d10?", YES_NO, when=when, default="no")] * (now.extras > 0)


def choose_dice(table: Bridge, actor: Character, fits: list[str], aim: str) -> tuple[Hand, Wish] | None:
    state, now, seat = table.state, table.state.now, actor.seat
    hand, level = own_dice(state, actor, fits), reactions.challenge(state, actor)
    may_dare = not (hand.bold or actor.hesitant)
    fields = _finer(state, actor, may_dare)
    wishes = {"roll": Wish()} | ({"bold": Wish(bold=True)} if may_dare else {})
    most = Wish(may_dare, min(1, now.advantage), min(1, state.player(seat).personal), now.extras > 0)
    if most not in wishes.values():
        wishes["push"] = most
    options = {}
    for key, wish in wishes.items():
        more = with_wish(state, actor, hand, wish, aim)
        added = ", ".join(more.reasons[len(hand.reasons) :])
        options[key] = f"{key}{f': {added}' * bool(added)} ({more.chance(level)})"
    options["choose"] = "choose dice"
    asked = TABLE if seat == table.setup.human and "dice" in state.standing else seat
    if asked == table.setup.human:
        options |= {"talk": "that was only talk", LEAVE: "the table picks my dice from now on"}
        if not table.taught("roll") and has_world(table):  # The first menu is short. `choose` still has it all.
            options = {key: label for key, label in options.items() if key not in ("push", LEAVE)}
        table.teach("roll")
        field = Field("fits", "What fits?", _fits(state, actor), "several", when=("dice", ("choose",)))
        field.default = ",".join(fits)
        fields.insert(0, field)
    ask = f"{hand} against {CHALLENGES[level]}."
    about = {"who": actor.name, "size": str(hand.size), "aim": aim}
    choice = Field("dice", ask, options, default="roll")
    said = table.fill(asked, "dice", choice, *fields, exits=(), heard=None, **about).fields
    if said["dice"] == "talk":
        return None
    if said["dice"] == LEAVE:
        state.standing["dice"] = LEAVE
        return choose_dice(table, actor, fits, aim)
    if "fits" in said and set(ticked(said["fits"])) != set(fits):
        table.say("rule", f"{actor.name}'s player corrects the table's reading of what fits.")
        hand = own_dice(state, actor, ticked(said["fits"]))
    return hand, wishes.get(said["dice"]) or _wished(said)


def _wished(said: Mapping[str, str]) -> Wish:
    amounts = (int(said.get(name, 0)) for name in ("advantage", "personal"))
    return Wish(said.get("bold") == "yes", next(amounts), next(amounts), said.get("extra") == "yes")


def spend(table: Bridge, actor: Character, hand: Hand, wish: Wish, aim: str) -> Hand:
    """Command must allow advantage, and the First Officer an extra."""
    state, now = table.state, table.state.now
    advantage = wish.advantage if wish.advantage and reactions.allowed(table, actor, wish.advantage) else 0
    wish = Wish(wish.bold, advantage, wish.personal, wish.extra and reactions.lent(table, actor))
    hand = with_wish(state, actor, hand, wish, aim)
    now.advantage, now.extras = now.advantage - advantage, now.extras - wish.extra
    state.player(actor.seat).personal -= wish.personal
    if advantage and aim == "squares" and actor.ability == "Engineering":
        table.explain("ingenuity", "The Engineering officer adds a d6 when spending advantage, and takes the better.")
    if advantage and aim == "squares" and actor.ability == "Security" and "security die" not in now.used:
        now.used.append("security die")
        table.explain("security-die", "Once a situation Security rolls one advantage as a d6, which misses only on 6.")
    if hand.immune and actor.ability == "Security" and now.perilous:
        table.explain("fearless", "In danger the Security officer acts without hesitation, with immunity.")
    return hand


def throw(table: Bridge, actor: Character, hand: Hand, level: int) -> Throw:
    sides = CHALLENGE_SIDES[level]
    tens = table.roll("action", hand.tens, 10) if hand.tens else ()
    sixes = table.roll("action d6", hand.sixes) if hand.sixes else ()
    dice = Throw(tens, sixes, table.roll("challenge", 2, sides) if sides else ())
    faces = " + ".join(shown(faces) for faces in (tens, sixes) if faces)
    against = f" {capital(CHALLENGES[level])} {shown(dice.challenge)}:" if sides else ""
    verdict = dice.verdict if sides else capital(dice.verdict)
    table.say("rule", f"{actor.name} rolls {hand}: {faces}, outcome {dice.outcome}.{against} {verdict}.")
    pools = Pool("d10", 10, tens), Pool("d6", 6, sixes), Pool("challenge", sides, dice.challenge)
    least = max(dice.challenge, default=1)
    needed = f"{least} to {BEST}" if least < BEST else f"{least}; outcomes go up to {BEST}"
    table.judge(dice.verdict, needed, *(pool for pool in pools if pool.faces))
    table.explain("roll", f"{hand} against {CHALLENGES[level]} succeeds {hand.chance(level)} of the time. {dice.why}")
    return dice


def settle(table: Bridge, actor: Character, hand: Hand, aim: str, how: str, ref: int) -> None:
    state, now = table.state, table.state.now
    level = reactions.challenge(state, actor)
    reactions.offer_gamble(table, actor, hand, level)
    now.harder, now.rolls = now.harder and actor.ability != "Command", now.rolls + 1
    dice = throw(table, actor, hand, level)
    if not dice.succeeds and reactions.second_chance(table, actor, dice):
        dice = throw(table, actor, hand, level)
        reactions.console(table, dice)
    outcome = reactions.settle_gamble(table, dice)
    if dice.succeeds and aim == "squares":
        now.filled = min(now.squares, now.filled + outcome)
        table.say("rule", f"{now.filled} of {now.squares} squares.")
    facts = Facts("won" if dice.succeeds else "lost")
    if dice.succeeds and aim == "mystery":
        solve_mystery(table, actor, ref)
    elif actor.seat == table.setup.human:
        table.narrate(GM, "result", f"What comes of what {actor.name} tried?", heard=ref, facts=facts, who=actor.name)
    else:
        flourish(table, actor.seat, "deed", "Tell us how it goes.", facts, how=how, aim=aim)
    if not dice.succeeds:
        pay_for_failure(table, actor, hand, dice)


def solve_mystery(table: Bridge, actor: Character, ref: int) -> None:
    now = table.state.now
    now.used.append("mystery")
    heard = ref if actor.seat == table.setup.human else None
    ask = f"{actor.name} has resolved the mystery. What is the answer?"
    table.narrate(GM, "reveal", ask, label="Discovery", keep="chapter", heard=heard, who=actor.name)
    table.explain("mystery", "The mystery is resolved once, by a success that fills no squares.")
    for seat in now.present:
        earn(table, seat, "Each player present earns a personal die for the mystery.")


def pay_for_failure(table: Bridge, actor: Character, hand: Hand, dice: Throw) -> None:
    """One threat at most, and one more to confidence for failing without hesitation."""
    now = table.state.now
    if dice.staggers:
        table.explain("blow", "A pair of challenge dice that both beat the outcome: a threat, and one advantage lost.")
        if now.advantage:
            now.advantage -= 1
            table.say("rule", f"The blow costs one advantage, leaving {now.advantage}.")
    if dice.threatens or "harrowing" in now.keywords:
        why = "Both challenge dice beat the outcome." if dice.threatens else "In a harrowing situation failure hurts."
        harm.threaten(table, actor, why)
    if hand.bold and not hand.immune:
        harm.shake(table, actor)


def tackle(table: Bridge, actor: Character, aim: str) -> bool:
    """An attempt that was announced by a move, and so needs no telling from talk."""
    said = declare(table, actor, aim)
    return not said.move and attempt(table, actor, aim, said, certain=True)


def mystery_refusal(state: Voyages, seat: int) -> str:
    if not state.under_way or "unknown" not in state.now.keywords:
        return "Only an unknown situation holds a mystery."
    return "The mystery has been resolved." if "mystery" in state.now.used else ""
