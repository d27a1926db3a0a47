"""Clues, gifts and final truths."""

from collections.abc import Mapping
from dataclasses import replace

from solo_ocean.games.ocean.rules import world
from solo_ocean.games.ocean.rules.state import CLUES_TO_SOLVE, Clue, Mystery, Ocean, Survivor
from solo_ocean.kernel.record import details
from solo_ocean.kernel.table import Table
from solo_ocean.kernel.words import capital, counted, listed
from solo_ocean.kernel.world import Detail

MAX_GIFTS = 2


def givers(state: Ocean, buyer: Survivor) -> list[Survivor]:
    """Those who left can't be helped by those who stayed."""
    return [other for other in state.others(buyer) if other.bonus and other.safe == buyer.safe]


def refusal(state: Ocean, seat: int) -> str:
    buyer = state.survivors[seat]
    if not buyer.alive:
        return "The dead buy no clues."
    if state.ending or (state.anyone_safe() and not buyer.safe):
        return "The time for clues has passed."
    if not state.clues_left():
        return "Every mystery is solved."
    short = state.clue_cost - buyer.bonus
    if buyer.bonus and short <= min(MAX_GIFTS, sum(giver.bonus for giver in givers(state, buyer))):
        return ""
    price = f"A clue costs {counted(state.clue_cost, 'bonus die', 'bonus dice')} and you have {buyer.bonus}."
    if state.clue_cost == 1:
        return price
    if not buyer.bonus:
        return f"{price} Gifts can help, but the buyer always pays at least one."
    return f"{price} " + ("Gifts cover two at most." if short > MAX_GIFTS else "The others can't make up the rest.")


def buy(table: Table[Ocean], seat: int) -> None:
    state = table.state
    buyer = state.survivors[seat]
    short = max(0, state.clue_cost - buyer.bonus)
    gifts = ask_for_gifts(table, buyer, short)
    if sum(gifts.values()) < short:
        table.say("rule", f"{buyer.name} asks for gifts toward a clue and gets too few. Nobody pays.")
        return
    state.pay(buyer, state.clue_cost - short)
    for giver, dice in gifts.items():
        state.pay(state.survivors[giver], dice)
    helped = listed([f"{dice} from {state.survivors[giver].name}" for giver, dice in gifts.items()])
    price = counted(state.clue_cost, "bonus die", "bonus dice")
    table.say("rule", f"{buyer.name} buys a clue for {price}{', with ' * bool(gifts)}{helped}.")
    if gifts:
        adds = listed([state.survivors[giver].name for giver in gifts])
        why = f"{buyer.name} pays {state.clue_cost - short} and is {short} short, which the others give."
        table.explain("gift", f"{why} For the gift, {adds} {'each add' if len(gifts) > 1 else 'adds'} a detail.")
    discover(table, buyer, gifts)


def ask_for_gifts(table: Table[Ocean], buyer: Survivor, short: int) -> dict[int, int]:
    """Dice promised, by seat."""
    gifts: dict[int, int] = {}
    for giver in givers(table.state, buyer):
        wanted = short - sum(gifts.values())
        if not wanted:
            break
        options = {"0": "give nothing"} | {
            str(dice): f"give {counted(dice, 'die', 'dice')}" for dice in range(1, min(wanted, giver.bonus) + 1)
        }
        ask = f"{buyer.name} is {wanted} short of a clue. You have {giver.bonus}. Give how many?"
        if dice := int(table.choose(giver.seat, "gift", ask, options, buyer=buyer.name)):
            gifts[giver.seat] = dice
    return gifts


def discover(table: Table[Ocean], buyer: Survivor, gifts: Mapping[int, int] | None = None) -> None:
    state = table.state
    mystery = state.mysteries[choose_mystery(table, buyer)]
    table.teach("clue")
    protected, distrusted = state.protected(buyer), state.distrusted(buyer)
    exposed = protected.name
    if protected is not distrusted:
        options = {protected.name: "whom you protect", distrusted.name: "whom you distrust"}
        labels = {name: f"{name}, {tie}" for name, tie in options.items()}
        exposed = table.choose(buyer.seat, "expose", "Whom does the clue reveal something about?", labels)
    if buyer.seat == table.setup.human:
        for earlier in mystery.clues:
            table.quote(earlier.buyer, earlier.ref, "Known so far", "never", (buyer.seat,))
    said = table.narrate(
        buyer.seat,
        "clue",
        f"Tell a discovery or a memory that fixes one truth about {mystery.title}, "
        f"and reveals something about {exposed}.",
        *details(table, "theory", secret=True),
        label=f"Clue {len(mystery.clues) + 1} of {CLUES_TO_SOLVE}, {mystery.title}",
        keep="chapter",
        mystery=mystery.title,
        other=exposed,
    )
    mystery = replace(mystery, clues=(*mystery.clues, Clue(buyer.seat, buyer.name, said.ref)))
    _record(state, mystery)
    if theory := said.fields.get("theory"):
        state.world = state.world.noting(Detail("theory", mystery.title, theory, buyer.name))
    tie = "protects" if exposed == protected.name else "distrusts"
    left = f"{counted(state.clues_left(), 'clue')} still to find" if state.clues_left() else "No clue is left to find"
    table.explain("clue", f"It has to reveal something about {exposed}, whom {buyer.name} {tie}. {left}.")
    for giver in gifts or {}:
        ask = "You gave toward this clue, so add a detail to it."
        table.narrate(giver, "detail", ask, heard=said.ref, other=buyer.name, mystery=mystery.title)
    if not mystery.solved:
        world.react(table, state.named(exposed), buyer, said.ref, "clue")
    else:
        ask = f"That is the third clue. State the final truth: {mystery.title}."
        label = f"The truth, {mystery.title}"
        truth = table.narrate(buyer.seat, "truth", ask, label=label, keep="always", mystery=mystery.title)
        _record(state, replace(mystery, truth=truth.ref))
        table.explain("truth", f"{buyer.name} found the third clue, and so settles {mystery.title}.")
        if not state.clues_left():
            table.say("event", "Every mystery is solved. All that is left is to get out.", keep="chapter")
            table.teach("escape")


def _record(state: Ocean, mystery: Mystery) -> None:
    state.mysteries = tuple(mystery if known.title == mystery.title else known for known in state.mysteries)


def choose_mystery(table: Table[Ocean], buyer: Survivor) -> int:
    """The buyer's own until it is solved, and then any other."""
    unsolved = {mystery.title: index for index, mystery in enumerate(table.state.mysteries) if not mystery.solved}
    if buyer.mystery is not None and buyer.mystery in unsolved.values():
        return buyer.mystery
    if len(unsolved) == 1:
        return next(iter(unsolved.values()))
    options = {title: capital(title) for title in unsolved}
    return unsolved[
        table.choose(buyer.seat, "mystery", "Your own mystery is solved. Which is this clue about?", options)
    ]
