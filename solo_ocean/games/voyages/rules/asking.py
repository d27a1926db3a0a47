"""Putting reactions to a seat, and the standing answers that spare the human from being asked again."""

from collections.abc import Iterable, Mapping
from typing import Any

from solo_ocean.games.voyages.rules.state import CAPTAIN, GM, MOST_PERSONAL, SECONDS, Character, Voyages
from solo_ocean.kernel.questions import PASS, TABLE, YES_NO, Facts, Field
from solo_ocean.kernel.record import has_world
from solo_ocean.kernel.table import Table
from solo_ocean.kernel.words import counted

Bridge = Table[Voyages]

ASK, LEAVE = "ask", "table"
_LEAVING = {LEAVE: "the table decides from now on"}
_STANDING = {"always": "always", "never": "never", **_LEAVING}
# What can be given a standing answer, and who is asked it: a job, an ability, any `player`, or `anyone`.
REACTIONS = {
    "dice": ("player", "which dice to add to your roll"),
    "bring": ("player", "whom to bring to a situation"),
    "shift": ("player", "moving a square of a hit"),
    "allow": ("player", "in command: allowing advantage to be spent"),
    "cancel": ("player", "in command: cancelling a threat"),
    "consent": ("player", "consenting to a discovery"),
    "outsider": ("player", "playing an Outsider"),
    "order": ("Command", "giving a forceful order"),
    "gamble": ("Command", "gambling on a roll"),
    "activate": ("Command", "making the Foil's crew active"),
    "lend": ("first officer", "lending an extra's die"),
    "shield": ("first officer", "having an extra take a threat"),
    "repute": ("foil", "giving an attribute"),
    "object": ("Engineering", "objecting to advantage being spent"),
    "help": ("player", "letting your feature help"),
    "reroll": ("Promising", "letting someone reroll"),
    "exploit": ("gm", "invoking a vulnerability"),
    "hinder": ("anyone", "letting your feature or hazard hinder"),
    "target": ("gm", "whom a threat strikes"),
    "hit": ("gm", "which track a hit fills"),
    "admit": ("gm", "allowing the Foil's crew"),
    "agree": ("gm", "agreeing to a change of mission"),
}
_CHOICES = ("dice", "bring", "target", "hit")  # No plain yes or no answers these.


def offer(table: Bridge, seat: int, key: str, ask: str, usual: str = "yes", insist: bool = False, **about: str) -> bool:
    """A yes or a no. Unless the matter is grave enough to `insist`, the human's no holds for the round.

    So does a yes, where that is the `usual` answer.
    """
    state, yours = table.state, seat == table.setup.human
    standing = state.standing.get(key) if yours else None
    if standing in ("always", "never"):
        return standing == "always"
    if not yours or standing:
        return table.choose(TABLE if yours else seat, key, ask, YES_NO, **about) == "yes"
    this_round = state.situation.used_this_round if state.situation else []
    held = next((answer for answer in ("no", usual) if f"{answer} {key}" in this_round), "")
    if held and not insist:
        return held == "yes"
    recurs = key in table.counts.asked or not has_world(table)  # The first time, a plain yes or no will do.
    if recurs:
        table.teach("standing")
    field = Field(key, ask, YES_NO | (_STANDING if recurs else {}), default=usual)
    answer = table.fill(seat, key, field, exits=(), heard=None, **about).fields[key]
    if answer in _STANDING:
        state.standing[key] = answer
        return offer(table, seat, key, ask, usual, insist, **about)
    this_round[:] = [mark for mark in this_round if mark not in (f"yes {key}", f"no {key}")] + [f"{answer} {key}"]
    return answer == "yes"


def decide(table: Bridge, seat: int, choice: Field, *details: Field, **about: str) -> Mapping[str, str]:
    """One of several options, which the human may leave to the table for good."""
    key, yours = choice.name, seat == table.setup.human
    if yours and key not in table.state.standing:
        menu = Field(key, choice.ask, {**choice.options, **_LEAVING}, default=choice.default)
        fields = table.fill(seat, key, menu, *details, exits=(), heard=None, **about).fields
        if fields[key] in choice.options:
            return fields
        table.state.standing[key] = LEAVE
    return table.fill(TABLE if yours else seat, key, choice, *details, exits=(), heard=None, **about).fields


def set_standing(table: Bridge, seat: int) -> None:
    state = table.state
    jobs = {"gm"} if seat == GM else {"player", state.player(seat).officer.ability, state.player(seat).second.ability}
    jobs |= {job for job, holder in (("first officer", state.first_officer), ("foil", state.foil)) if holder == seat}
    yours = {
        key: f"{what} ({state.standing.get(key, ASK)})"
        for key, (job, what) in REACTIONS.items()
        if job in (*jobs, "anyone")
    }
    key = table.choose(seat, "standing", "A standing answer to what?", {"all": "everything"} | yours)
    answers = {ASK: "ask me each time", **(_LEAVING if key in ("all", *_CHOICES) else _STANDING)}
    answer = table.choose(seat, "standing", "Which answer?", answers)
    for one in yours if key == "all" else [key]:
        state.standing.pop(one, None)
        if answer != ASK:
            state.standing[one] = answer
    table.say("rule", f"Standing answer: {answers[answer]}.", to=seat)


def whom(name: str, ask: str, among: Iterable[Character], default: str | None = None) -> Field:
    return Field(name, ask, {one.name: one.name for one in among}, default=default)


def pick(table: Bridge, seat: int, key: str, ask: str, among: list[Character]) -> Character:
    """One of some characters, with no question if there is only one."""
    if len(among) == 1:
        return among[0]
    name = table.fill(seat, key, whom("who", ask, among)).fields["who"]
    return next(one for one in among if one.name == name)


def flourish(table: Bridge, seat: int, key: str, ask: str, facts: Facts = Facts(), **about: Any) -> None:  # noqa: B008
    """Room to tell what the rules have just settled. Nobody has to."""
    with table.undisturbed():
        table.narrate(seat, key, f"{ask} Enter skips it.", exits=(PASS,), facts=facts, **about)


def earn(table: Bridge, seat: int, why: str, count: int = 1) -> None:
    player = table.state.player(seat)
    before, player.personal = player.personal, min(MOST_PERSONAL, player.personal + count)
    if gained := player.personal - before:
        table.say("rule", f"{player.name} earns {counted(gained, 'personal die', 'personal dice')}.")
    held = counted(player.personal, "personal die", "personal dice")
    table.explain("personal", f"{why} {player.name} holds {held}: d6s, kept until spent, {MOST_PERSONAL} at most.")
    if seat == table.setup.human:
        table.teach("personal")


def lacks(state: Voyages, seat: int, ability: str) -> str:
    """Why that seat can't use that ability now, if it can't."""
    if not state.under_way:
        return "That has to wait for a situation."
    holder = state.holder(ability)
    who = "the Captain" if ability == "Command" else f"the {ability} {'second' if ability in SECONDS else 'officer'}"
    return "" if holder and holder.seat == seat else f"That takes {who}, present and able, and played by you."


def captain(state: Voyages) -> Character:
    return state.player(CAPTAIN).officer
