"""The facilitator's slash commands, and those of the usual ones that work differently for a facilitator."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from solo_ocean.host import menus, striking
from solo_ocean.host.commands import commands_for
from solo_ocean.host.commands.registry import PLAY
from solo_ocean.host.events import Event, Form, Quit, Text
from solo_ocean.host.host import Call, Command, Host
from solo_ocean.host.seating import AiPlayers
from solo_ocean.kernel.errors import Illegal
from solo_ocean.kernel.words import listed
from solo_ocean.log import revisions
from solo_ocean.log.session import Session
from solo_ocean.practice.table import confirming, handling, plan
from solo_ocean.practice.table.director import Director
from solo_ocean.practice.table.host import PracticeHost
from solo_ocean.practice.table.record import RULING, SAFETY, SAY, SEND_BACK, SPOTLIGHT, TELL, Record, names, players
from solo_ocean.practice.table.remarks import Act
from solo_ocean.practice.table.voices import luck

Tool = Callable[[PracticeHost, Call], Iterable[Event] | None]


def briefing(session: Session) -> list[str]:
    agreed, practice = session.setup.agreement, plan.practice(session)
    role = "You facilitate, and have no character" if session.setup.human is None else "You are the GM, and facilitate"
    length = "About 20 minutes" if practice.short else "A whole game"
    if Record(session).closed:
        length = "This table has had its debrief, and now plays on to the game's end"
    return [
        f"A practice table. {role}. Some players have habits that you are not told about. Not every remark is one.",
        f"{length}, on {practice.difficulty}." + f" The agreed tone is {agreed.tone}." * bool(agreed.tone),
        "  /say WORDS" + (", or just type: " if session.setup.human is None else ": ") + "speak to the table",
        "  /tell NAME WORDS: have a quiet word with one player",
        "  /spotlight NAME [WORDS]: hand someone the floor",
        "  /sendback [WHY]: have the last answer given again",
        "  /ruling [WORDS]: settle a point; /rules has the book",
        "  /safety [WORDS]: pause and check that everyone is all right",
        "/hint gives a nudge, /auto shows you one way, /meant corrects a misreading, and /debrief ends the table.",
        "/help lists all of these again.",
    ]


def _whom(session: Session, typed: str, example: str) -> tuple[int, str]:
    """The player that the typed begins with, and the rest of it."""
    known, seated = names(session), list(players(session).values())
    if not seated:
        raise Illegal("Nobody has a name yet. Enter plays on.")
    typed = re.sub(r"(?i)^(?:to|on) |^@", "", " ".join(typed.split()))
    for name in sorted(known, key=len, reverse=True):
        if found := re.match(rf"(?i){re.escape(name)}(?!\w)[\s,:.]*", typed):
            return known[name], typed[found.end() :]
    first, _, rest = typed.partition(" ")
    begun = {seat for name, seat in known.items() if len(first) > 1 and name.startswith(first.casefold().rstrip(",:"))}
    if len(begun) == 1:
        return begun.pop(), rest
    guess = menus.nearest(first, seated) if first else None
    advice = f"Did you mean {guess}?" if guess else f"The players are {listed(seated)}."
    raise Illegal(f"Name the player first, as in {example.format(seated[0])} {advice}")


def _say(host: PracticeHost, call: Call) -> Iterable[Event]:
    if not call.text:
        raise Illegal("Say something, as in /say Let's give everyone a turn.")
    return host.act(Act(SAY, call.text))


def _tell(host: PracticeHost, call: Call) -> Iterable[Event]:
    seat, words = _whom(host.session, call.text, "/tell {} Are you all right?")
    if not words:
        raise Illegal("Add what you say to them, after the name.")
    return host.act(Act(TELL, words, seat))


def _spotlight(host: PracticeHost, call: Call) -> Iterable[Event]:
    seat, words = _whom(host.session, call.text, "/spotlight {} What do you do?")
    return host.act(Act(SPOTLIGHT, words, seat))


def _ruling(host: PracticeHost, call: Call) -> Iterable[Event]:
    ruling = ""
    if claim := handling.disputed(Director(host.session)):
        chance = luck(host.session, claim.wrong)
        rulings = sorted((claim.wrong, claim.right, claim.other), key=lambda one: chance.below(10**6, one))
        other = ["This is about something else."] * bool(call.text)
        if call.filled is None:
            return [Form("So that the table is sure: what do you rule? Enter drops it.", rulings + other)]
        if not call.filled:
            return []
        ruling = call.filled * (call.filled in rulings)
    if not (call.text or ruling):
        raise Illegal("No rule is in dispute. Say what you rule, as in /ruling What has been said stands.")
    return host.act(Act(RULING, call.text, ruling=ruling))


def _meant(host: PracticeHost, call: Call) -> Iterable[Event]:
    if call.filled is None:
        return [confirming.correction(host.session, call.text)]
    return [Text(confirming.correct(host.session, call.text, call.filled), "notice")]


def _debrief(host: PracticeHost, call: Call) -> Iterable[Event]:
    host.close()
    yield Quit()


def _auto(host: PracticeHost, call: Call) -> None:
    director = Director(host.session)
    if courses := director.record.open_courses():
        latest = max(courses, key=lambda course: course.showings[-1].entry)
        host.act(handling.suggested(director, latest))
    if host.has_floor:
        host.play_on()


def _hint(host: PracticeHost, call: Call) -> Iterable[Event]:
    director = Director(host.session)
    nudges = [f"  • {director.material.habit[course.habit].nudge}" for course in director.record.open_courses()[:3]]
    yield Text(nudges or "Nothing needs you just now. Letting them play is part of the job.")


def _strike(host: PracticeHost, call: Call) -> None:
    said = Record(host.session).said[::-1]
    one = said[striking.chosen(call, [one.line for one in said])]
    if one.line.ref:
        striking.strike(call, one.line)
    else:
        revisions.strike_talk(host.session, one.entry)
        striking.announce(call, one.line)


_TOOLS: dict[str, tuple[str, str, Tool]] = {
    "say": ("WORDS", "Speak to the table, or to a player in front of it", _say),
    "tell": ("NAME WORDS", "Have a quiet word with one player", _tell),
    "spotlight": ("NAME [WORDS]", "Hand a player the floor, and the next chance to step up", _spotlight),
    "sendback": ("[WHY]", "Have the last answer given again", lambda host, call: host.act(Act(SEND_BACK, call.text))),
    "ruling": ("[WORDS]", "Settle a point of the rules or the story", _ruling),
    "safety": ("[WORDS]", "Pause and check on everyone", lambda host, call: host.act(Act(SAFETY, call.text))),
    "meant": ("[NUMBER]", "See how your last remark was read, and correct that", _meant),
    "debrief": ("", "End the table, and see how it went", _debrief),
}


def _refuse(host: PracticeHost, call: Call) -> None:
    raise Illegal("That has to wait until the game asks you something. Enter plays on.")


def host_for(session: Session, ai: AiPlayers) -> Host:
    """With all the commands that a person has at this kind of table."""
    return _practice_host(session, ai) if session.setup.practice else Host(session, ai, commands_for(session.game))


def _practice_host(session: Session, ai: AiPlayers) -> PracticeHost:
    host, usual = PracticeHost(session, ai), commands_for(session.game)

    def unless_asked(name: str, tool: Tool, call: Call) -> Iterable[Event] | None:
        """A GM who is being asked something means the usual command."""
        return usual[name].run(call) if host.asked else tool(host, call)

    def settling(tool: Tool, call: Call) -> Iterable[Event] | None:
        if host.unsettled and call.filled is not None:
            return host.settle(call.filled)
        host.unsettled = None
        return tool(host, call)

    answers = ("write", *session.game.moves)
    # /sendback stands for /retry, and the players themselves answer what /ooc would.
    gone = ("skip", "retry", "ooc", *(answers if session.setup.human is None else ()))
    changed: dict[str, Tool] = dict.fromkeys(answers, _refuse)
    changed |= {"auto": _auto, "hint": _hint, "pass": lambda host, call: host.play_on()}
    own = {name: Command(PLAY, usage, about, partial(settling, tool)) for name, (usage, about, tool) in _TOOLS.items()}
    kept = usual | {name: replace(usual[name], run=partial(unless_asked, name, tool)) for name, tool in changed.items()}
    kept["x"] = replace(usual["x"], run=partial(_strike, host))
    host.commands = own | {name: command for name, command in kept.items() if name not in (*gone, *own)}
    return host
