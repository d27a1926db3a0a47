"""A mission, in the order of the rules: the opening, scenes, situations round by round, moments, and the end."""

from solo_ocean.games.voyages.rules import episode, harm, moments, moves, rolls, scenes, situations, talk
from solo_ocean.games.voyages.rules.asking import Bridge, offer
from solo_ocean.games.voyages.rules.duties import activate, attribute_refusal, give_attribute
from solo_ocean.games.voyages.rules.state import CAPTAIN, GM, ROUNDS, TO_FAIL, TO_SUCCEED, Character, Mission, Result
from solo_ocean.kernel import record
from solo_ocean.kernel.questions import PASS, YES_NO, Facts, Field
from solo_ocean.kernel.table import MAX_STREAK
from solo_ocean.kernel.talk import EVERYONE
from solo_ocean.kernel.teaching import PAID
from solo_ocean.kernel.words import capital, counted


def opening(table: Bridge) -> str:
    """The GM sets the stage, the Captain adds the mission, and the First Officer reports."""
    state, mission = table.state, table.state.mission
    if state.flown:
        table.say("chapter", f"The {state.ship.name}'s next voyage")
    stage = table.narrate(
        GM,
        "stage",
        "Set the stage: where is the ship, and what is amiss out there?",
        Field("title", "What is this episode called?", kind="name"),
        keep="chapter",
        heading=f"Episode {mission.number} · {{title}}",
    )
    mission.title = stage.fields["title"]
    log = table.narrate(
        CAPTAIN,
        "log",
        "Record the Captain's log: what is the mission? Its details are yours to say.",
        Field("aim", "The mission, in a few words.", kind="name", quiet=True),
        keep="chapter",
        heard=stage.ref,
    )
    mission.aim, mission.ref = episode.aim_of(table, log), log.ref
    episode.plot(table)
    table.narrate(state.first_officer, "report", "Report: how is morale, and how ready is the ship?", heard=log.ref)
    return "scene"


def scene(table: Bridge) -> str:
    """The GM frames it, and each player plays their officer, their second or someone else. It fills no tracks."""
    mission = table.state.mission
    if mission.resolved == TO_SUCCEED - 1:
        episode.twist(table)
    led = mission.lead
    scenes.take_parts(table)
    ref = scenes.frame(table)
    if table.setup.human != GM:
        moves.consult(table, GM, "outsider")
    talk.banter(table, ref if led else episode.hail(table) or ref)
    return "situation" if table.setup.human is None else "floor"


def floor(table: Bridge) -> str:
    """The human talks for as long as they like. Sooner or later the scene becomes a situation."""
    human = table.setup.human
    assert human is not None
    table.teach("gm floor" if human == GM else "floor")
    ask = (
        "Play the world, or Enter to make this a situation."
        if human == GM
        else "What do you say or do? Enter moves on."
    )
    said = table.narrate(human, "floor", ask, exits=(PASS, "scene"))
    if said.move:
        return "situation" if said.move == PASS else "scene"
    table.state.mission.spoken += 1
    return "scene" if talk.answer(table, human, said.ref) else "floor"


def situation(table: Bridge) -> str:
    situations.frame(table)
    situations.state_stakes(table)
    situations.gather(table)
    situations.count_advantage(table)
    table.state.now.round = 1
    table.teach("gm situation" if table.setup.human == GM else "situation")
    if table.setup.human != GM:
        moves.consult(table, GM, "hazard")
    else:
        press(table)
    captain = table.state.holder("Command")
    if record.has_world(table) and captain and table.setup.human != CAPTAIN and len(table.state.able()) > 1:
        said = table.narrate(CAPTAIN, "orders", "Give your orders.", facts=Facts("open"))
        table.state.mission.orders = {EVERYONE: said.ref}
    return "turn"


def press(table: Bridge) -> None:
    """The GM's word before a round."""
    hazard = " Or add a /hazard." * bool(moves.legal(table.state, GM, ["hazard"]))
    ask = f"How does the trouble grow?{hazard} Enter goes on."
    table.narrate(GM, "pressure", ask, exits=(PASS,), facts=Facts("open"))


def turn(table: Bridge) -> str:
    """Each player acts once a round. A move that costs no action leaves it their turn."""
    state, now = table.state, table.state.now
    if now.resolved or not state.able():
        return "close"
    actor = state.next_to_act()
    if actor is None:
        return "round_end"
    human = table.setup.human
    if human is not None and human != actor.seat and table.counts.streak >= MAX_STREAK:
        talk.interlude(table, human)  # Now, while moves are possible, and not in the middle of the next roll.
        return "turn"
    activate(table)
    if act(table, actor):
        now.acted.append(actor.seat)
    return "turn"


def act(table: Bridge, actor: Character) -> bool:
    """True if that was their action."""
    legal = moves.legal(table.state, actor.seat, moves.ON_YOUR_TURN)
    said = rolls.declare(table, actor, "squares", legal)
    if said.move in moves.ACTIONS:
        return moves.ACTIONS[said.move](table, actor)
    if said.move:
        moves.play(table, actor.seat, said.move)
        return False
    return rolls.attempt(table, actor, "squares", said)


def round_end(table: Bridge) -> str:
    state, now = table.state, table.state.now
    with table.undisturbed():
        if now.perilous:
            harm.peril(table)
        if "dramatic" in now.keywords and state.able():
            harm.escalate(table)
    if now.round == ROUNDS or not state.able():
        return "close"
    now.round, now.acted, now.used_this_round, now.ordered = now.round + 1, [], [], None
    table.say(
        "rule", f"Round {now.round} of {ROUNDS}: {now.filled} of {now.squares} squares, {now.advantage} advantage."
    )
    press(table)
    return "turn"


def close(table: Bridge) -> str:
    """Full squares resolve it. Otherwise it ends badly, and what was at stake is lost."""
    state, now = table.state, table.state.now
    now.over = True
    if now.resolved:
        told = table.narrate(GM, "resolved", "The squares are full. Tell us how it is resolved.", facts=Facts("won"))
    else:
        why = "Time has run out" if state.able() else "Everyone present is disabled"
        table.say("rule", f"{why}, with {now.filled} of {now.squares} squares filled: a bad end.")
        ask = "Narrate the bad end: how do the stakes come true?"
        # With no clause on record, this prose is all that says what was lost.
        told = table.narrate(
            GM, "bad_end", ask, keep="" if now.loss else "chapter", heard=now.stakes_ref, facts=Facts("lost")
        )
        if now.loss:
            table.say("event", f"{capital(now.loss)}.", keep="chapter")
        if now.target:
            state.mission.lost.append(now.target)
            lost = state.world.named(now.target)
            state.world = state.world.without(lost if lost and lost.sort == "thing" else None)
        table.explain(PAID, f"{why} before the squares were full, so what was at stake is lost.", now.stakes)
        table.teach("bad end")
    mission = state.mission
    mission.results.append(Result(now.name, now.kind, now.challenge, now.resolved, now.loss, (now.ref, told.ref)))
    tally = f"{mission.resolved} of {TO_SUCCEED} resolved, {mission.bad_ends} of {TO_FAIL} bad ends"
    table.say("rule", f"Mission: {tally}.")
    if now.kind == "test":
        moments.pass_test(table)
    moments.mark_tracks(table)
    state.situation, mission.orders = None, {}
    harm.recover(table)
    return "situation" if mission.worsening and not mission.ending else "between"


def between(table: Bridge) -> str:
    """A breath between situations: moments that were earned, a reputation, a change of mission."""
    state = table.state
    while state.moments:
        moments.personal(table, state.named(state.moments.pop(0)))
    if not attribute_refusal(state, state.foil):
        ask = "Give someone an attribute, a reputation for what they just did? Once a mission."
        if offer(table, state.foil, "repute", ask, "no"):
            give_attribute(table, state.foil)
    if state.mission.ending:
        return "end"
    if table.setup.human != CAPTAIN:
        moves.consult(table, CAPTAIN, "amend")
    return "situation" if state.test_due else "scene"


def end(table: Bridge) -> str:
    state, mission = table.state, table.state.mission
    assert mission.ending
    for player in state.players:
        player.part, player.guest = "officer", ""
    episode.twist(table)
    table.say("heading", "Closing log")
    table.say("event", f'The mission "{mission.title}" has {mission.ending}.', keep="always")
    table.explain(
        "mission",
        f"A mission succeeds when {TO_SUCCEED} mission situations are resolved and fails at bad end number {TO_FAIL}. "
        f"This one had {mission.resolved} resolved and {counted(mission.bad_ends, 'bad end')}.",
    )
    log = table.narrate(CAPTAIN, "closing", "Close the Captain's log: what was won, and what did it cost?")
    table.narrate(state.foil, "tag", "The last word is the Foil's: how does life aboard go on?", heard=log.ref)
    state.ending = mission.ending
    return "onward"


def onward(table: Bridge) -> str | None:
    """Ship, crew, assets, attributes, personal dice and situation tracks carry on. Harm does not."""
    state, human = table.state, table.setup.human
    if state.mission.number >= int(table.setup.options.get("episodes", 1)):
        another = Field("another", "Fly another mission with this ship and crew?", YES_NO, default="no")
        if human is None or table.fill(human, "another", another).fields["another"] == "no":
            return None
    assert state.ending
    if record.has_world(table):
        episode.leave(state)
    state.flown.append((state.mission.title, state.ending))
    state.mission, state.places, state.ending = Mission(state.mission.number + 1), [], None
    for one in state.crew:
        one.physical = one.mental = one.confidence = 0
    return "opening"
