"""An AI astronaut's decisions. Which of them a model is asked to make never depends on a secret."""

from collections.abc import Callable

from solo_ocean.games.astronauts.oracle import draws, keywords, rulings, suspicion, tables
from solo_ocean.games.astronauts.oracle.draws import fitting, persona
from solo_ocean.games.astronauts.oracle.picks import aim, crewmate, pick, repair_task, spare_scenes, which
from solo_ocean.games.astronauts.oracle.suspicion import LIKELY, UNEASY
from solo_ocean.games.astronauts.oracle.tables import table
from solo_ocean.games.astronauts.rules.flow import NEGLECT
from solo_ocean.games.astronauts.rules.pool import odds
from solo_ocean.games.astronauts.rules.state import MISSIONS_TO_END, ROUNDS
from solo_ocean.games.astronauts.rules.task import CLAIM
from solo_ocean.games.astronauts.rules.tracks import DISCORD
from solo_ocean.games.astronauts.view import AstronautsView
from solo_ocean.kernel.questions import PASS
from solo_ocean.players.decks import Row, allowed, deal
from solo_ocean.players.turns import Advice, Turn, correction


def advise(turn: Turn) -> Advice:
    key = turn.question.key
    decide = DECISIONS.get(key) or rulings.DECISIONS.get(key)
    return (decide(turn, turn.view) if decide else Advice()).fitted(turn)


def attempt(turn: Turn, view: AstronautsView) -> Advice:
    """Of the next few jobs, the one that suits them. The saboteur just takes the first."""
    assert view.scene
    if view.scene.kind == "repair":
        return _take_on(view, repair_task(turn, view, view.scene.subject))
    known = draws.mission(view)
    chores = table("aboard")["task"]
    rows = [*(known["task"] if known else ()), *(deal(turn, chores, "chores", at) for at in range(len(chores)))]
    fresh = [row for row in allowed(turn, rows) if row["name"] not in view.done] or rows
    own = [row for row in fresh[:3] if known and row in known["task"]] or fresh[:3]
    ranked = own if view.disloyal else sorted(own, key=lambda row: -len(fitting(view.me.traits, row["tags"])))
    return _take_on(view, ranked[turn.retries % len(ranked)])


def _take_on(view: AstronautsView, row: Row) -> Advice:
    traits = ",".join(fitting(view.me.traits, row["tags"]))
    return Advice({"task": row["name"], "where": row.get("where", ""), "traits": traits})


def reach_out(turn: Turn, view: AstronautsView) -> Advice:
    assert view.scene
    pair = {view.seat, next(face.seat for face in view.others if face.name == view.scene.subject)}
    quarrelled = any({one.by, one.against} == pair for one in view.quarrels)
    rows = [row for row in table("talk")["gesture"] if row["name"] not in view.done] or table("talk")["gesture"]
    rows = [row for row in rows if row.get("after_quarrel", False) == quarrelled] or rows
    hand = [deal(turn, rows, "gestures", turn.question.nth + index) for index in range(3)]
    return _take_on(view, max(hand, key=lambda row: len(fitting(view.me.traits, row["tags"]))))


def pursue(turn: Turn, view: AstronautsView) -> Advice:
    return _take_on(view, draws.own_goal(view, turn.question.about["aim"]))


def react(turn: Turn, view: AstronautsView) -> Advice:
    assert view.scene
    name = view.scene.subject
    return _take_on(view, tables.events().get(name.casefold()) or keywords.plain_task(f"{name} {turn.heard}"))


def join(turn: Turn, view: AstronautsView) -> Advice:
    """In public the saboteur joins as anyone does. They strike only where someone else could be blamed."""
    scene = view.scene
    assert scene
    roller = view.face(scene.seat)
    watchful = suspicion.of(turn, roller.name).score >= UNEASY
    at_odds = any(name in DISCORD for name in view.complications)
    if scene.kind == "trust" and scene.subject == view.me.name:
        choice = "help" if turn.luck.chance(35 if watchful else 75, "halfway") else "watch"
    elif view.exposed == view.seat or view.me.relieved:
        choice = "stay"
    elif scene.kind in ("trust", "personal"):
        choice = "watch" if turn.luck.chance(35 if watchful else 8, "look in") else "stay"
    elif not scene.helpers and turn.luck.chance(20 if at_odds else 60, "help"):
        choice = "help"
    else:
        choice = "watch" if turn.luck.chance(60 if watchful else 35, "watch") else "stay"
    choice = turn.given.get("join", choice)
    return Advice({"join": choice} | _sabotage(turn, view, len(scene.joined) + 1))


def _sabotage(turn: Turn, view: AstronautsView, company: int) -> dict[str, str]:
    assert view.scene
    if not view.may_sabotage or not any(field.name == "sabotage" for field in turn.question.fields):
        return {}
    worth_it = view.scene.kind in ("mission", "repair", "event")
    eager = "sabotage" in turn.question.wanted or "exposure" in turn.question.wanted
    chance = 100 if eager else (0, 0, 15 * view.mission.round, 80)[min(3, company)]
    strikes = worth_it and turn.luck.chance(chance, "strike")
    return {"sabotage": "yes" if strikes else "no", "trick": deal(turn, table("talk")["trick"], "tricks")}


def dice(turn: Turn, view: AstronautsView) -> Advice:
    """Trust goes on work that is in doubt, with some kept back unless time is short. The saboteur burns it."""
    assert view.scene
    about, most = turn.question.about, len(turn.question.fields[0].options.keys() - {CLAIM}) - 1
    pool, against = int(about["pool"]), int(about["against"])
    last_chance = view.mission.round == ROUNDS and spare_scenes(view) <= 1
    reserve = 0 if last_chance or view.tended else NEGLECT
    spend = max(0, min(most, view.trust - reserve))
    if view.scene.kind == "event" and odds(pool, against)[0] < 0.3:
        spend = min(spend, 1)
    if (view.disloyal and turn.luck.chance(50, "burn")) or "breakdown" in turn.question.wanted:
        spend = most
    return Advice({"trust": str(spend)} | _sabotage(turn, view, len(view.scene.joined)))


def confront(turn: Turn, view: AstronautsView) -> Advice:
    worst = suspicion.suspects(turn)[0]
    fields = {"whom": worst.face.name}
    if len(turn.question.fields) > 1:
        shown = {"accusation", "exposure", "injustice"}.intersection(turn.question.wanted)
        paranoid = persona(turn)["temper"] == "wary" or view.setting == "always"
        fields["accuse"] = "yes" if worst.oddities or paranoid or view.disloyal or shown else "no"
    return Advice(fields)


def vote(turn: Turn, view: AstronautsView) -> Advice:
    accused, worst = suspicion.of(turn, turn.question.about["accused"]), suspicion.suspects(turn)[0]
    convinced = accused.score >= max(LIKELY, 0.9 * worst.score)
    mine = view.quarrels[-1].by == view.seat
    shown = {"exposure", "injustice"}.intersection(turn.question.wanted)
    eager = view.disloyal and accused.score >= 1
    return Advice({"vote": "yes" if mine or convinced or eager or shown else "no"}, open=("vote",) * (not mine))


def objective(turn: Turn, view: AstronautsView) -> Advice:
    """The table's missions are in story order. A game leaves some out."""
    rows = list(allowed(turn, draws.expedition(view)["mission"]))
    while len(rows) > 2 * MISSIONS_TO_END - 1:
        rows.remove(turn.luck.card(rows, f"left out of {len(rows)}", 0))
    return Advice({"objective": rows[(len(view.missions) + turn.retries) % len(rows)]["objective"]})


def chat(turn: Turn, view: AstronautsView) -> Advice:
    return Advice({"topic": deal(turn, table("talk")["chat"], "chats")["name"]})


def floor(turn: Turn, view: AstronautsView) -> Advice:
    """The floor comes back until it is passed, so for a human who hands it over the oracle mostly passes."""
    return Advice() if turn.steer or turn.luck.chance(15, f"speak in {view.scenes}") else Advice(move=PASS)


DECISIONS: dict[str, Callable[[Turn, AstronautsView], Advice]] = {
    "world": correction,
    **{decide.__name__: decide for decide in (pick, attempt, reach_out, pursue, react, join, dice)},
    **{decide.__name__: decide for decide in (aim, which, crewmate, confront, vote, objective, chat, floor)},
    "aside": floor,
}
