"""Threats, the three tracks, and getting better."""

from solo_ocean.games.voyages.rules.asking import Bridge, decide, flourish, offer, pick, whom
from solo_ocean.games.voyages.rules.pool import BEST, outcome
from solo_ocean.games.voyages.rules.state import BADLY_HURT, GM, TRACK, Character, Voyages
from solo_ocean.kernel.dice import shown
from solo_ocean.kernel.questions import Facts, Field
from solo_ocean.kernel.record import has_world
from solo_ocean.kernel.teaching import Pool
from solo_ocean.kernel.words import counted

_OTHER = {"physical": "mental", "mental": "physical"}


def d10(table: Bridge, purpose: str, what: str, low: str, high: str) -> int:
    """The game's small roll: worth its face from 1 to 5, and otherwise nothing."""
    faces = table.roll(purpose, 1, 10)
    result = low if faces[0] <= BEST else high
    table.say("rule", f"{what} {shown(faces)}: {result}.")
    table.judge(result, "1 to 5", Pool(purpose, 10, faces))
    return outcome(faces)


def _target(table: Bridge, ask: str, why: str, usual: Character | None = None) -> Character:
    able = table.state.able()
    if len(able) == 1:
        return able[0]
    usual = usual or min(able, key=lambda one: one.physical + one.mental)
    name = decide(table, GM, whom("target", ask, able, usual.name), why=why)["target"]
    return next(one for one in able if one.name == name)


def peril(table: Bridge) -> None:
    target = _target(table, "The round ends with a threat. Against whom?", "peril")
    threaten(table, target, "A dangerous or harrowing situation makes one threat at each round's end.")


def escalate(table: Bridge) -> None:
    if not d10(table, "escalation", "Escalation", "it boils over", "the tension holds"):
        return
    curious = table.state.holder("Curious")
    target = _target(table, "A dramatic entrance! Whom does it threaten?", "entrance", curious)
    ask = f"Who or what bursts in on {target.name}?"
    table.narrate(GM, "entrance", ask, facts=Facts("open"), who=target.name)
    if target is curious:
        table.explain("curious", f"A dramatic entrance usually strikes the Curious, here {target.name}.")
    threaten(table, target, "In a dramatic situation, 1 to 5 on the escalation die brings a dramatic entrance.")


def _averted(table: Bridge, target: Character, what: str, grave: bool) -> bool:
    """Before it is rolled, an extra may take a threat, or Command pay to cancel it."""
    state, now = table.state, table.state.now
    about = {"who": target.name, "what": what}
    ask = f"A {what} against {target.name}. Does one of {counted(now.extras, 'extra')} take it?"
    if now.extras and offer(table, state.first_officer, "shield", ask, "no", grave, **about):
        now.extras -= 1
        table.say("event", f"One of the crew takes the blow meant for {target.name}, and is helped away.")
        table.explain("extras", "An active extra can, once, take a threat in someone's place.")
        return True
    command = state.command()
    ask = f"A {what} against {target.name}. Pay one of {now.advantage} advantage to cancel it?"
    if command and now.advantage and offer(table, command.seat, "cancel", ask, "no", grave, **about):
        now.advantage -= 1
        table.say("rule", f"{command.name} pays one advantage to cancel a {what} against {target.name}.")
        table.explain("cancel", "Command may pay one advantage to cancel a threat against anyone, before it is rolled.")
        return True
    return False


def threaten(table: Bridge, target: Character, why: str) -> None:
    table.teach("threat")
    if _averted(table, target, "threat", target.harm >= BADLY_HURT):
        return
    squares = d10(table, "threat", f"Threat against {target.name}", "a hit", "a miss")
    table.explain("threat", f"{why} A threat is one d10: 1 to 5 fills that many squares, and half the time it misses.")
    if not squares:
        return
    ask = f"{target.name} takes {squares}, and has {target.physical} physical and {target.mental} mental. Which track?"
    tracks = Field("hit", ask, {track: track for track in _OTHER}, default="physical")
    said = decide(table, GM, tracks, Field("how", "What happens?", kind="name", quiet=True), who=target.name)
    track = said["hit"]
    how = said.get("how") or f"{target.name} is {'hurt' if track == 'physical' else 'shaken'}."
    table.say("event", how + "." * (has_world(table) and how[-1].isalnum()))
    fill(table, target, track, squares, hit=True)


def fill(table: Bridge, target: Character, track: str, squares: int, hit: bool = False) -> None:
    other = _OTHER[track]
    here, there = getattr(target, track) + squares, getattr(target, other)
    # Moving a square is worth asking about only if it leaves the fuller track less full.
    if hit and target.officer and there + 1 < here <= TRACK:
        ask = f"That makes {here} {track} and {there} {other}. Move one square to {other}?"
        if offer(table, target.seat, "shift", ask, insist=True):
            here, there = here - 1, there + 1
            table.say("rule", f"{target.name} moves one square to {other}.")
            table.explain("shift", f"An officer may move one square of a hit: {target.name} takes one as {other}.")
    setattr(target, track, min(TRACK, here))
    setattr(target, other, there)
    table.say("rule", f"{target.name}: {health(target)}.")
    if target.disabled:
        disable(table, target)


def health(one: Character) -> str:
    return f"physical {one.physical}, mental {one.mental}, confidence {one.confidence}, of {TRACK}"


def disable(table: Bridge, target: Character) -> None:
    now = table.state.now
    table.say("event", f"{target.name} is down, alive but out of action.")
    table.explain("disabled", f"A full physical or mental track leaves {target.name} disabled until a square clears.")
    table.teach("disabled")
    if target.ability == "Promising" and now.advantage:
        faces = table.roll("dismay", now.advantage, 10)
        now.advantage = sum(face <= BEST for face in faces)
        table.say("rule", f"The crew lose heart. Advantage {shown(faces)}: {now.advantage} left.")
        table.judge(f"{now.advantage} kept", "1 to 5", Pool("advantage", 10, faces))
        table.explain("promising", "When the Promising second is disabled, every advantage die above 5 is lost.")


def shake(table: Bridge, actor: Character) -> None:
    """A threat to confidence. Nobody is asked about averting it until the track is nearly full."""
    if actor.confidence >= BADLY_HURT and _averted(table, actor, "threat to confidence", False):
        return
    squares = d10(table, "confidence", f"Threat to {actor.name}'s confidence", "a hit", "a miss")
    actor.confidence = min(TRACK, actor.confidence + squares)
    table.explain(
        "hesitation",
        f"Acting without hesitation adds a die, but failing draws a threat to confidence. {actor.name}'s track is at "
        f"{actor.confidence} of {TRACK}, and a full one forbids it.",
    )
    if actor.hesitant:
        table.say("event", f"{actor.name}'s nerve is gone, and everyone has seen it.")
    elif squares:
        table.say("rule", f"{actor.name}: {health(actor)}.")


def mend(one: Character, squares: int) -> None:
    """Clear health squares, always from the fuller track."""
    for _ in range(squares):
        if one.physical >= one.mental:
            one.physical = max(0, one.physical - 1)
        else:
            one.mental -= 1


def stabilise_refusal(state: Voyages, seat: int) -> str:
    if not any(one.seat == seat and one.section == "Medical" for one in state.able()):
        return "That takes a Medical character, in a situation."
    return "" if any(one.harm for one in state.present()) else "Nobody here is hurt."


def stabilise(table: Bridge, medic: Character) -> bool:
    state, harrowing = table.state, "harrowing" in table.state.now.keywords
    patient = pick(table, medic.seat, "patient", "Whom do you treat?", [one for one in state.present() if one.harm])
    count, was_down = 1 + medic.officer, patient.disabled
    if medic.officer and patient.harm >= BADLY_HURT:
        count = 1 if harrowing else 3
        table.explain("triage", "The Medical officer treats the badly hurt with three dice, or one if it is harrowing.")
    faces = table.roll("stabilise", count, 10)
    mend(patient, cleared := outcome(faces))
    table.say("rule", f"{medic.name} treats {patient.name}: {shown(faces)}, outcome {cleared}. Now {health(patient)}.")
    table.judge("success" if cleared else "failure", "1 to 5", Pool("d10", 10, faces))
    table.explain(
        "stabilise", f"Stabilising takes an action, faces no challenge dice, and clears the outcome: {cleared}."
    )
    flourish(table, medic.seat, "treat", "How does it go?", Facts("won" if cleared else "lost"), other=patient.name)
    if was_down and not patient.disabled:
        table.say("event", f"{patient.name} is back in action.")
    if harrowing and not cleared:
        with table.undisturbed():
            threaten(table, medic, "In a harrowing situation failure hurts.")
    return True


def rest_refusal(state: Voyages, seat: int) -> str:
    hurt = any(one.seat == seat and one.officer and one.harm for one in state.able())
    return "" if hurt else "That takes a hurt officer, in a situation."


def rest(table: Bridge, officer: Character) -> bool:
    mend(officer, 1)
    table.say("rule", f"{officer.name} stops for breath: {health(officer)}.")
    table.explain("rest", "An officer who is not disabled may give up an action to clear one health square.")
    return True


def recover(table: Bridge) -> None:
    """Between situations each character clears one square of every track."""
    if hurt := [one for one in table.state.crew if one.harm or one.confidence]:
        table.say("rule", "Everyone clears one square of each track.")
    for one in hurt:
        one.physical, one.mental, one.confidence = (max(0, n - 1) for n in (one.physical, one.mental, one.confidence))
