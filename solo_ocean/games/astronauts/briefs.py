"""What a model that invents is told for each question, and what it may pick from. No story here is the tables'.

Which form a seat gets in public never depends on a secret.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace

from solo_ocean.english.tidy import subject
from solo_ocean.games.astronauts.oracle import suspicion
from solo_ocean.games.astronauts.oracle.draws import persona
from solo_ocean.games.astronauts.oracle.tables import table
from solo_ocean.games.astronauts.rules.pool import EXCEPTIONAL, FAILURE, PARTIAL
from solo_ocean.games.astronauts.rules.state import FLAW, GM, GOAL_TRACK, SABOTEURS_GOAL
from solo_ocean.games.astronauts.rules.talk import GROUND
from solo_ocean.games.astronauts.rules.task import NONE, hindrances
from solo_ocean.games.astronauts.view import AstronautsView
from solo_ocean.kernel.questions import MAX_NAME
from solo_ocean.kernel.words import capital, listed, the
from solo_ocean.players import briefing
from solo_ocean.players.decks import deal
from solo_ocean.players.turns import Advice, Brief, Turn

_QUOTED = ("thing", "keeps", "stranger")
# These need nothing beyond what every prompt is given.
_PLAIN = {"launch", "introduce", "objective", "briefing", "record", "wonder", "account", "defend", "hint"}
_PLAIN |= {"confess"}
_AGAINST = ("first", "second", "third")


def brief(turn: Turn, advice: Advice) -> Brief | None:
    view: AstronautsView = turn.view
    key = turn.question.key
    made = Brief(key) if key in _PLAIN else _BRIEFS[key](turn, view, advice) if key in _BRIEFS else None
    if not made:
        return None
    # The GM has no goals, and an epilogue, a confession or a private scene may show them.
    open_book = view.seat <= GM or key in ("epilogue", "confess") or turn.question.audience is not None
    secrets = () if open_book else tuple(goal.text for goal in view.goals[view.seat].values())
    values = {**_common(turn, view), **made.values}
    return replace(made, values=values, quoted=(*_QUOTED, *made.quoted), secrets=secrets)


def _common(turn: Turn, view: AstronautsView) -> dict[str, str]:
    scene = view.scene
    values = {
        "premise": turn.agreement.premise,
        "goal": view.goal,
        "objective": view.mission.objective,
        "here": view.here and the(view.here),
        "broken": listed(view.complications),
        "lost": "; ".join(one.loss for one in view.costs[-2:] if one.loss),
        "done": listed(view.done[-4:]),
        "before": listed([f"to {one.objective} ({one.result})" for one in view.missions if one.result]),
        "roller": view.face(scene.seat).name if scene else "",
        "subject": scene.subject if scene else "",
        "flaw": view.world.theory(FLAW),
        "nudge": deal(turn, table("talk")["nudges"], "nudges", view.scenes),
        "me": "the GM",
    }
    if view.seat <= GM:
        return values
    me, goals = view.me, view.goals[view.seat]
    account = next((turn.story.prose(one.ref or 0) for one in view.world.of("account", owner=me.name)), "")
    return values | {
        "me": f"{me.name}, the {me.job}",
        "nation": me.nation,
        "voice": me.manner or persona(turn)["voice"],
        "strengths": listed(me.traits),
        "wants": listed([f"to {goal.cover or goal.text}" for goal in goals.values()]),
        "disloyal": SABOTEURS_GOAL * (view.disloyal and not view.exposed),
        "account": account,
        "evidence": _evidence(turn, view),
    }


def _evidence(turn: Turn, view: AstronautsView) -> str:
    """Only what this astronaut has really seen, of those whom they most suspect."""
    if view.exposed:
        return f"{view.face(view.exposed).name} is the saboteur."
    seen = []
    for face, _, there in suspicion.suspects(turn)[:2]:
        seen += [
            f"{face.name} was there {'each time that' if there > 1 else 'when'} something was tampered with."
        ] * bool(there)
        seen += [f"It was {face.name} who left {sign}." for sign in face.noticed[-1:]]
    return " ".join(seen)


def expedition(turn: Turn, view: AstronautsView, advice: Advice) -> Brief | None:
    """With no premise it is dealt, like the crew."""
    return Brief("expedition") if turn.agreement.premise and turn.question.about["wish"] == "any" else None


def attempt(turn: Turn, view: AstronautsView, advice: Advice) -> Brief:
    assert view.scene
    return Brief("repair" if view.scene.kind == "repair" else turn.question.key)


def pursue(turn: Turn, view: AstronautsView, advice: Advice) -> Brief:
    """The saboteur acts out their cover story, so that nobody who looks in sees anything else."""
    goal = view.goals[view.seat][aim := turn.question.about["aim"]]
    step = ("the first step", "the next step", "the last step")[min(goal.track, GOAL_TRACK - 1)]
    return Brief("pursue", {"wish": goal.cover or goal.text, "step": step, "my_plan": view.world.theory(aim)})


def _ruled(prompt: str, turn: Turn, view: AstronautsView, advice: Advice) -> Brief:
    """How many things hinder is dealt, and the model names them. It reads a human's words for their traits."""
    assert view.scene
    dealt, rows = advice.fields["favours"], _AGAINST[: len(hindrances(advice.fields["hindrances"]))]
    reads = view.scene.seat == turn.human and not turn.question.fields[0].default

    def joined(said: Mapping[str, str]) -> dict[str, str]:
        named = [said.get(row, "").replace(",", "").replace(";", "").strip(' ."') or "bad luck" for row in rows]
        while len(", ".join(named)) > MAX_NAME:  # Each still has to count, so the longest is cut down.
            longest = max(named, key=len)
            shorter = subject(longest), longest.partition(" ")[2], longest[:-1]
            named[named.index(longest)] = next(one for one in shorter if 0 < len(one) < len(longest))
        return {"hindrances": ", ".join(named) or NONE}

    fields = {} if reads else {"favours": dealt}
    return Brief(prompt, {}, fields, notes=rows, joins=joined, whole=True)


def stakes(turn: Turn, view: AstronautsView, advice: Advice) -> Brief:
    """Only what the story already holds can be threatened. A person's turn comes now and then."""
    things = [one.name for one in view.world.at_hand(view.here, "thing")]
    kinds = dict.fromkeys(things[-2:], "equipment")
    if not kinds or turn.question.nth % 3 == 2:
        kinds[turn.question.about["roller"]] = "health"
    targets = {name: {"kind": kind, "target": name} for name, kind in kinds.items()}
    return replace(_ruled("stakes", turn, view, advice), menus={"target": targets})


def ruling(turn: Turn, view: AstronautsView, advice: Advice) -> Brief:
    assert view.scene
    return _ruled(f"ruling_{view.scene.kind}", turn, view, advice)


def result(turn: Turn, view: AstronautsView, advice: Advice) -> Brief:
    assert view.scene
    about, degree = turn.question.about, int(turn.question.about["degree"])
    if degree != FAILURE:
        return Brief({PARTIAL: "partial", EXCEPTIONAL: "exceptional"}.get(degree, "success"))
    if view.scene.kind == "event":
        return Brief("failure_event")
    stated = turn.story.prose(int(about["stated"]))
    return Brief("failure", {"loss": about["loss"] or stated}, retells=(stated,))


def private_result(turn: Turn, view: AstronautsView, advice: Advice) -> Brief:
    went = ("it fails, and I leave a trace", "it half works, and I leave a trace", "it works", "it works perfectly")
    return Brief("private_result", {"went": went[int(turn.question.about["degree"])]})


def respond(turn: Turn, view: AstronautsView, advice: Advice) -> Brief:
    feels = ("leaves me cold", "half wins me over", "touches me", "means a great deal to me")
    return Brief("respond", {"feels": feels[int(turn.question.about["degree"])]})


def event(turn: Turn, view: AstronautsView, advice: Advice) -> Brief:
    """Its name heads the scene."""
    return Brief("event", fields={"who": advice.fields["who"]}, joins=lambda said: {"name": capital(said["name"])})


def debrief(turn: Turn, view: AstronautsView, advice: Advice) -> Brief:
    return Brief("debrief", {"ended": view.mission.result})


def reply(turn: Turn, view: AstronautsView, advice: Advice) -> Brief:
    return Brief("reply", {"other": turn.question.about["other"] or "the crew"}, recalls=True)


def chat(turn: Turn, view: AstronautsView, advice: Advice) -> Brief:
    if view.seat == GM:
        return Brief("detail")
    other = turn.question.about.get("other") or deal(turn, view.others, "others", view.scenes).name
    return Brief("chat", {"other": other}, recalls=True)


def look(turn: Turn, view: AstronautsView, advice: Advice) -> Brief:
    return Brief("voice", {"about": GROUND.about}) if turn.question.about["being"] else Brief("look")


def notice(turn: Turn, view: AstronautsView, advice: Advice) -> Brief:
    to, *rest = turn.question.fields
    acts = {"chatting": {"act": "talk"}, "examining": {"act": "look"}} if rest else {"chatting": {}}
    return Brief("notice", menus={"does": acts, "to": briefing.listeners(to.options)}, apart=True)


def confront(turn: Turn, view: AstronautsView, advice: Advice) -> Brief:
    charge = "accuse" if advice.fields.get("accuse") == "yes" else "confront"
    return Brief(charge, fields=advice.fields, recalls=True)


def vote(turn: Turn, view: AstronautsView, advice: Advice) -> Brief | None:
    return Brief("vote") if advice.open else None


def epilogue(turn: Turn, view: AstronautsView, advice: Advice) -> Brief:
    fates = {
        kind: f"to {goal.text}: {'done' if goal.track == GOAL_TRACK else 'half done' if goal.track else 'never begun'}"
        for kind, goal in view.goals[view.seat].items()
    }
    if view.disloyal:
        fates["national"] = (
            f"to {SABOTEURS_GOAL}, as the saboteur, who was {'caught' if view.exposed else 'never caught'}"
        )
    return Brief("epilogue", fates | {"ended": view.mission.result})


_BRIEFS: dict[str, Callable[[Turn, AstronautsView, Advice], Brief | None]] = {
    **{one.__name__: one for one in (expedition, pursue, stakes, ruling, result, private_result, respond, event)},
    **{one.__name__: one for one in (debrief, reply, chat, look, notice, confront, vote, epilogue)},
    **dict.fromkeys(("attempt", "react", "reach_out"), attempt),
    **dict.fromkeys(("floor", "aside"), chat),
    "failure": result,
}
