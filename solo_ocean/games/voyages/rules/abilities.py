"""The abilities that a player uses of their own accord. Those that answer a roll are in `reactions.py`."""

from solo_ocean.games.voyages.rules import harm
from solo_ocean.games.voyages.rules.asking import Bridge, earn, flourish, lacks, offer, pick
from solo_ocean.games.voyages.rules.duties import create_feature
from solo_ocean.games.voyages.rules.situations import ship_traits
from solo_ocean.games.voyages.rules.state import GM, MOST_PERSONAL, Character, Voyages


def _unbent(state: Voyages) -> list[str]:
    return [name for name in ship_traits(state) if name not in state.now.fitting]


def bend_refusal(state: Voyages, seat: int) -> str:
    if why := lacks(state, seat, "Engineering"):
        return why
    if "shiptied" not in state.now.keywords or not _unbent(state):
        return "That takes a shiptied situation, and an asset that does not fit it yet."
    return "" if state.player(seat).personal else "It costs a personal die, and you have none."


def bend(table: Bridge, seat: int) -> None:
    state, now = table.state, table.state.now
    asset = table.choose(seat, "bend", "Which asset do you bend to fit?", {name: name for name in _unbent(state)})
    state.player(seat).personal -= 1
    now.fitting.append(asset)
    now.advantage += 1
    table.say(
        "rule", f'{state.player(seat).name} pays a personal die to make "{asset}" fit: advantage {now.advantage}.'
    )
    table.explain("bend", "Engineering may pay a personal die to make a ship's asset fit, which is one advantage.")


def feature_refusal(state: Voyages, seat: int) -> str:
    refused = lacks(state, seat, "Medical") and lacks(state, seat, "Science")
    return "That takes the Medical or Science officer, in a situation." if refused else ""


def feature(table: Bridge, officer: Character) -> bool:
    name = create_feature(table, officer.seat, "Name something that you prepare or point out.")
    flourish(table, officer.seat, "prepare", f"Tell us about {name}.", feature=name)
    table.explain(
        f"{officer.section.casefold()}-feature", f"{officer.section} may spend an action to create a feature."
    )
    earn(table, officer.seat, "Creating it earns a personal die.")
    return True


def _witnesses(state: Voyages, seat: int) -> list[Character]:
    return [one for one in state.able() if one.officer and one.seat != seat]


def _receivers(state: Voyages) -> list[Character]:
    return [player.officer for player in state.players if player.personal < MOST_PERSONAL]


def discover_refusal(state: Voyages, seat: int) -> str:
    if why := lacks(state, seat, "Science"):
        return why
    if not _witnesses(state, seat) or "no discovery" in state.now.used_this_round:
        return "It needs another officer's consent."
    return (
        "" if state.now.advantage and _receivers(state) else "It needs advantage, and an officer with room for a die."
    )


def discover(table: Bridge, scientist: Character) -> bool:
    state, now, seat = table.state, table.state.now, scientist.seat
    receiver = pick(table, seat, "receiver", "Which officer gains by your discovery?", _receivers(state))
    most = min(now.advantage, MOST_PERSONAL - state.player(receiver.seat).personal)
    amounts = {str(count): f"{count} for {count}" for count in range(1, most + 1)}
    count = int(table.choose(seat, "amount", "How much advantage becomes personal dice?", amounts)) if most > 1 else 1
    witnesses = _witnesses(state, seat)
    witness = next((one for one in witnesses if one is state.command()), witnesses[0])
    ask = f"{scientist.name} would turn {count} of {now.advantage} advantage into dice for {receiver.name}. Consent?"
    if not offer(table, witness.seat, "consent", ask, insist=True):
        now.used_this_round.append("no discovery")
        table.say("rule", f"{witness.name} has no time for {scientist.name}'s theory.")
        return False
    now.advantage -= count
    table.say("rule", f"With {witness.name}'s consent, {scientist.name} spends {count} advantage on a discovery.")
    flourish(table, seat, "discovery", "What remarkable thing have you discovered?")
    table.explain(
        "discovery", "With another officer's consent, Science turns advantage into personal dice, one for one."
    )
    earn(table, receiver.seat, "A d6 scores five times in six, and a d10 only half the time.", count)
    return True


def mistake_refusal(state: Voyages, seat: int) -> str:
    if why := lacks(state, seat, "Green"):
        return why
    if "mistake" in state.now.used_this_round:
        return "One mistake a round."
    return "" if state.now.advantage else "There is no advantage left to lose."


def mistake(table: Bridge, seat: int) -> None:
    now = table.state.now
    now.advantage -= 1
    now.used_this_round.append("mistake")
    table.say("rule", f"{table.state.player(seat).name} makes a mistake: advantage falls to {now.advantage}.")
    flourish(table, seat, "mistake", "What do you get wrong?")
    table.explain("green", "Once a round the Green second may make a mistake, which costs the group one advantage.")
    earn(table, seat, "The mistake earns a personal die.")


def temper_refusal(state: Voyages, seat: int) -> str:
    if why := lacks(state, seat, "Hot-blooded"):
        return why
    ready = "harrowing" in state.now.keywords and "temper" not in state.now.used_this_round
    return "" if ready else "That works once a round, in a harrowing situation."


def temper(table: Bridge, second: Character) -> bool:
    """True if it cost them their action."""
    now = table.state.now
    now.used_this_round.append("temper")
    held = harm.d10(table, "temper", f"{second.name}'s blood is up", "one advantage", "an outburst, and no action")
    table.explain(
        "hot-blooded", "When it is harrowing, the Hot-blooded may roll: 1 to 5 gains one advantage, at even odds."
    )
    if held:
        now.advantage += 1
        return False
    with table.undisturbed():
        table.narrate(GM, "outburst", f"Narrate {second.name}'s outburst.", who=second.name)
    return True


def brood(table: Bridge, second: Character) -> bool:
    eased = harm.d10(table, "brood", f"{second.name} broods", "one advantage", "one mental square")
    table.explain("troubled", "The Troubled may give up an action to roll: one advantage, or else one mental square.")
    flourish(table, second.seat, "brood", "What troubles you?", eased="yes" if eased else "")
    if eased:
        table.state.now.advantage += 1
    else:
        harm.fill(table, second, "mental", 1)
    return True


def hold(table: Bridge, actor: Character) -> bool:
    table.say("rule", f"{actor.name} holds back.")
    return True
