"""What the others may do about someone's roll, before the dice fall and after."""

from solo_ocean.games.voyages.rules.asking import Bridge, earn, flourish, lacks, offer, pick
from solo_ocean.games.voyages.rules.pool import BEST, Hand, Throw, odds
from solo_ocean.games.voyages.rules.state import CAPTAIN, GM, MOST_PERSONAL, Character, Voyages
from solo_ocean.kernel.dice import shown
from solo_ocean.kernel.record import has_world

_WORTH_A_GAMBLE = 0.7  # The chance of calling it right.


def challenge(state: Voyages, actor: Character) -> int:
    return state.now.challenge + (state.now.harder and actor.ability == "Command")


def _would_obey(state: Voyages) -> list[Character]:
    """Those outside Command to whom an order would make a difference."""
    now = state.now
    waiting = [one for one in state.able() if one.seat not in now.acted and one.section != "Command"]
    return [one for one in waiting if not one.hesitant and not (one.ability == "Security" and now.perilous)]


def order_refusal(state: Voyages, seat: int) -> str:
    if why := lacks(state, seat, "Command"):
        return why
    if "order" in state.now.used_this_round:
        return "One forceful order a round."
    return "" if _would_obey(state) else "Nobody who has yet to act this round would gain by an order."


def order(table: Bridge, actor: Character) -> None:
    if order_refusal(table.state, CAPTAIN) or actor not in _would_obey(table.state):
        return
    ask = f"Give {actor.name} a forceful order? It adds a die at no risk, once a round."
    if offer(table, CAPTAIN, "order", ask, who=actor.name):
        give_order(table, CAPTAIN, actor)


def give_order(table: Bridge, seat: int, to: Character | None = None) -> None:
    state = table.state
    to = to or pick(table, seat, "obey", "Whom do you order?", _would_obey(state))
    state.now.ordered = to.seat
    state.now.used_this_round.append("order")
    table.say("rule", f"{state.player(seat).name} gives {to.name} a forceful order.")
    table.explain("order", f"Once a round the Captain may order someone: {to.name} gains a die, with immunity.")


def allowed(table: Bridge, actor: Character, count: int) -> bool:
    """Command must allow advantage to be spent, and Engineering may object."""
    state, now = table.state, table.state.now
    command, engineer = state.command(), state.holder("Engineering")
    if command and command is not actor:
        ask = f"{actor.name} asks for {count} of your {now.advantage} advantage. Allow it?"
        if not offer(table, command.seat, "allow", ask, insist=count == now.advantage, who=actor.name):
            table.say("rule", f"{command.name} holds the advantage back.")
            return False
    if not engineer or engineer is actor or "objection" in now.used:
        return True
    held = state.player(engineer.seat).personal
    ask = f"Explain why {actor.name}'s plan won't work? The advantage is not spent, and you earn a personal die."
    if held > now.advantage or held == MOST_PERSONAL or not offer(table, engineer.seat, "object", ask, "no"):
        return True
    now.used.append("objection")
    table.say("rule", f"{engineer.name} objects, and the advantage stays in the pool.")
    flourish(table, engineer.seat, "objection", "Why won't it work?", other=actor.name)
    table.explain("objection", "Once a situation Engineering may object to advantage being spent. The roll goes on.")
    earn(table, engineer.seat, "An objection earns a personal die.")
    return False


def lent(table: Bridge, actor: Character) -> bool:
    seat, ask = table.state.first_officer, f"{actor.name} asks for one of your extras to lend a d10. Send one?"
    return actor.seat == seat or offer(table, seat, "lend", ask, insist=table.state.now.extras == 1)


def before(table: Bridge, actor: Character, hand: Hand) -> Hand:
    """Features act when their creators say so, and the GM may invoke a vulnerability. A roll keeps one die."""
    now = table.state.now
    for feature in sorted(now.features, key=lambda feature: not feature.helping):
        if feature.helping and now.feature_pool:
            if offer(table, feature.creator, "help", f"Use {feature.name} to add a d10 for {actor.name}?"):
                now.feature_pool, hand = now.feature_pool - 1, hand.plus(feature.name)
                table.explain("feature", f"A helping feature, {feature.name}, moves a d10 from the feature pool.")
        elif not feature.helping and hand.size > 1 and "hinder" not in now.used_this_round:
            ask = f"Use {feature.name} to take one of {actor.name}'s {hand.size} dice? Once a round."
            if offer(table, feature.creator, "hinder", ask, "no", size=str(hand.size)):
                now.used_this_round.append("hinder")
                now.feature_pool, hand = now.feature_pool + 1, hand.less(feature.name)
                table.explain("feature", f"A hindering feature, {feature.name}, moves a die to the feature pool.")
    mark = f"vulnerability {actor.seat}"
    ask = f'Invoke {actor.name}\'s vulnerability, "{actor.vulnerability}", to take one of {hand.size} dice?'
    if hand.size > 1 and mark not in now.used and offer(table, GM, "exploit", ask, "no", size=str(hand.size)):
        now.used.append(mark)
        hand = hand.less(f'"{actor.vulnerability}"')
        table.explain("vulnerability", f"Once a situation the GM may turn {actor.name}'s flaw against them: one die.")
    return hand


def gamble_refusal(state: Voyages, seat: int) -> str:
    return lacks(state, seat, "Command") or ("One gamble a situation." if "gamble" in state.now.used else "")


def gamble(table: Bridge, seat: int, call: str = "") -> None:
    calls = {"success": "success: it gains a d6 of outcome", "failure": "failure: it earns one advantage"}
    now = table.state.now
    now.call = call or table.choose(seat, "call", "Call the next roll. If you are wrong, your next is harder.", calls)
    now.used.append("gamble")
    table.say("rule", f"{table.state.player(seat).name} gambles on the next roll, and calls {now.call}.")


def offer_gamble(table: Bridge, actor: Character, hand: Hand, level: int) -> None:
    """Only where one call is much the likelier, and only once: the Captain has `/gamble` for the rest."""
    now, chance = table.state.now, float(odds(hand.tens, hand.sixes, level))
    call, right = ("success", chance) if chance >= 0.5 else ("failure", 1 - chance)
    if gamble_refusal(table.state, CAPTAIN) or right < _WORTH_A_GAMBLE or "gamble offered" in now.used:
        return
    if has_world(table) and table.setup.human == CAPTAIN and not (table.state.mission.results or table.state.flown):
        return  # A first situation has enough to learn.
    now.used.append("gamble offered")
    prize = "a d6 more outcome" if call == "success" else "one advantage"
    ask = f"Gamble that {actor.name}'s roll is a {call} ({right:.0%})? Right: {prize}. Wrong: your next roll is harder."
    if offer(table, CAPTAIN, "gamble", ask, "no"):
        gamble(table, CAPTAIN, call)


def settle_gamble(table: Bridge, dice: Throw) -> int:
    """The roll's outcome, with whatever a gamble adds."""
    now, outcome = table.state.now, dice.outcome
    call, now.call = now.call, ""
    if not call:
        return outcome
    if (call == "success") != dice.succeeds:
        now.harder = True
        result = "Called wrong: the Captain's next roll comes as soon as it can, one level harder."
    elif dice.succeeds:
        bonus = table.roll("gamble")
        outcome = min(BEST, outcome + bonus[0])
        result = f"Called right: {shown(bonus)} raises the outcome to {outcome}, of {BEST} at most."
    else:
        now.advantage += 1
        result = f"Called right: advantage rises to {now.advantage}."
    table.say("rule", result)
    table.explain("gamble", f"Once a situation the Captain may call a roll beforehand, here a {call}. {result}")
    return outcome


def second_chance(table: Bridge, actor: Character, dice: Throw) -> bool:
    state = table.state
    promising = next((one for one in state.present() if one.ability == "Promising"), None)
    if not promising or "promising" in state.mission.used:
        return False
    ask = f"{promising.name} is Promising: let {actor.name} reroll? Once a mission."
    if not offer(table, promising.seat, "reroll", ask, "no", dice.threatens):
        return False
    state.mission.used.append("promising")
    table.say("event", f"{promising.name} sees what went wrong, in time for another try.")
    table.explain("promising", "Once a session the Promising second's player may let anyone reroll.")
    return True


def console(table: Bridge, reroll: Throw) -> None:
    if not reroll.succeeds:
        table.state.now.advantage += 1
        table.say("rule", f"The reroll fails too, so advantage rises to {table.state.now.advantage}.")
