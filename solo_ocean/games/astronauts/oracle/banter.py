"""What the oracle has astronauts say to one another. The guilty draw on the same lines as the innocent."""

from collections.abc import Callable, Mapping

from solo_ocean.english.sentences import sentences
from solo_ocean.english.syntax import addressed
from solo_ocean.games.astronauts.oracle import draws, keywords, suspicion, tables
from solo_ocean.games.astronauts.oracle.suspicion import UNEASY, Suspect
from solo_ocean.games.astronauts.oracle.tables import table
from solo_ocean.games.astronauts.rules.pool import FAILURE, PARTIAL
from solo_ocean.games.astronauts.rules.state import GM
from solo_ocean.games.astronauts.view import AstronautsView
from solo_ocean.kernel.scripts import folded
from solo_ocean.players.decks import deal
from solo_ocean.players.novelty import unheard
from solo_ocean.players.turns import Spark, Turn

Fields = Mapping[str, str]


def _line(turn: Turn, deck: str, **blanks: str) -> str:
    lines: list[str] = table("talk")["say"][deck]
    return deal(turn, unheard(turn, lines) or lines, deck).format_map(blanks)


def _said(text: str, prompt: str = "", **ideas: str) -> Spark:
    return Spark(f'"{text}"', ideas, prompt)


def _evidence(turn: Turn, suspect: Suspect) -> str:
    """Only what this astronaut has really seen."""
    name = suspect.face.name
    if suspect.oddities:
        return _line(turn, "there_twice" if suspect.oddities > 1 else "there_once", other=name)
    if suspect.face.noticed:
        return _line(turn, "noticed", other=name, sign=suspect.face.noticed[-1])
    return _line(turn, "hunch", other=name)


def reach_out(turn: Turn, view: AstronautsView, fields: Fields) -> Spark:
    assert view.scene
    known = [row for row in table("talk")["gesture"] if row["name"] == fields.get("task")]
    row, other = (known or table("talk")["gesture"])[0], view.scene.subject
    does, says = (row[key].format(other=other) for key in ("try", "says"))
    return Spark(f'I {does}. "{says}"', {"how": does, "says": sentences(says)[0], "other": other})


def respond(turn: Turn, view: AstronautsView, fields: Fields) -> Spark:
    assert view.scene
    degree, other = int(turn.question.about["degree"]), view.face(view.scene.seat).name
    row = tables.tasks().get(turn.question.about["task"], {})
    deck = {FAILURE: "cold", PARTIAL: "thawing"}.get(degree, "warm")
    text = row[deck].format(other=other) if deck in row else _line(turn, deck, other=other)
    return _said(text, f"respond_{deck}", other=other)


def confront(turn: Turn, view: AstronautsView, fields: Fields) -> Spark:
    suspect = suspicion.of(turn, fields["whom"])
    charge = _line(turn, "accuse" if fields.get("accuse") == "yes" else "confront")
    text = f"{_evidence(turn, suspect)} {charge}"
    return _said(text, "accuse" if fields.get("accuse") == "yes" else "", other=fields["whom"])


def defend(turn: Turn, view: AstronautsView, fields: Fields) -> Spark:
    quarrel = view.quarrels[-1]
    other = view.face(quarrel.by).name
    text = _line(turn, "deny" if quarrel.accused else "bristle", other=other)
    worst = suspicion.suspects(turn)[0]
    if quarrel.accused and worst.oddities:
        text += " " + _line(turn, "you_too" if worst.face.name == other else "deflect", third=worst.face.name)
    return _said(text, other=other)


def confess(turn: Turn, view: AstronautsView, fields: Fields) -> Spark:
    return _said(f"{_line(turn, 'confess')} {deal(turn, table('talk')['motive'], 'motives', view.seat)}")


def wonder(turn: Turn, view: AstronautsView, fields: Fields) -> Spark:
    return _said(_line(turn, "wonder"))


def account(turn: Turn, view: AstronautsView, fields: Fields) -> Spark:
    return _said(_line(turn, "account"), "reply_stance", other="The crew")


def look(turn: Turn, view: AstronautsView, fields: Fields) -> Spark:
    if turn.question.about["being"]:
        return _said(_line(turn, "ground"), "detail")
    return Spark(deal(turn, draws.expedition(view)["detail"], "details"), prompt="detail")


def chat(turn: Turn, view: AstronautsView, fields: Fields) -> Spark:
    other = turn.question.about["other"]
    known = [row for row in table("talk")["chat"] if row["name"] == fields.get("topic")]
    return _said((known or table("talk")["chat"])[0]["says"].format(other=other), other=other)


def remark(turn: Turn, view: AstronautsView, fields: Fields) -> Spark:
    """For a human who hands over the floor, or a player who is handed it."""
    moment = view.scenes + turn.question.nth + view.seat
    if view.seat == GM:
        return Spark(deal(turn, draws.expedition(view)["detail"], "details", moment), prompt="detail")
    other, row = deal(turn, view.others, "others", moment).name, deal(turn, table("talk")["chat"], "asides", moment)
    return _said(row["says"].format(other=other), "chat", other=other)


def reply(turn: Turn, view: AstronautsView, fields: Fields) -> Spark:
    about, heard = turn.question.about, turn.heard
    other = about["other"] or "the GM"
    for row in table("talk")["chat"]:
        if row["name"] == about.get("topic") or row["says"].format(other=view.me.name) in heard:
            return _said(deal(turn, row["answers"], row["name"]), "reply_stance", other=other)
    subject = keywords.subject(heard)
    if subject == "suspicion":
        return _said(_opinion(turn, view, other), "reply_stance", other=other)
    if subject in ("whereabouts", "witness"):
        return _said(_recollection(turn, view, subject), "reply_stance", other=other)
    if subject == "plan":
        need = "trust" if view.trust <= 2 else "repair" if view.complications else "work"
        blanks = {"objective": view.mission.objective, "trouble": next(iter(view.complications), "")}
        return _said(_line(turn, f"plan_{need}", **blanks), "reply_stance", other=other)
    if subject:
        fixed = subject in ("guilt", "secret")  # These must come out the same from the saboteur and the loyal.
        deck = "confess" if fixed and view.exposed == view.seat else subject
        return _said(_line(turn, deck), "reply_stance" if fixed else "", other=other)
    deck = "question" if "?" in folded(heard) else "remark" if about["other"] else "detail"
    return _said(_line(turn, deck), {"remark": "reply_remark", "detail": "reply_stance"}.get(deck, ""), other=other)


def _recollection(turn: Turn, view: AstronautsView, subject: str) -> str:
    """Their own account again, or what they saw of another's personal scene."""
    if subject == "whereabouts":
        given = [turn.story.prose(one.ref or 0).strip('"') for one in view.world.of("account", owner=view.me.name)]
        return f"I told you. {given[0]}" if given else _line(turn, "whereabouts")
    named = addressed(turn.heard, [face.name for face in view.others if face.seat != turn.human])
    seen = [
        one for one in turn.story.lines() if one.audience and one.kind == "prose" and one.seat not in (GM, view.seat)
    ]
    if not (seen := [one for one in seen if named in ("", None, one.who)]):
        return _line(turn, "saw_nothing")
    return _line(turn, "saw", other=seen[-1].who, deed=sentences(seen[-2:][0].text)[0].replace('"', "'"))


def _opinion(turn: Turn, view: AstronautsView, asker: str) -> str:
    """Of whoever was named, or else of whoever they suspect most."""
    if view.exposed:
        return _line(turn, "confess") if view.disloyal else _line(turn, "known", other=view.face(view.exposed).name)
    named = addressed(turn.heard, [face.name for face in view.others if face.name != asker])
    suspect = suspicion.of(turn, named) if named else suspicion.suspects(turn)[0]
    name = suspect.face.name
    if suspect.score < UNEASY and not suspect.face.noticed:
        return _line(turn, "vouch" if named else "nobody", other=name)
    if name == asker:
        return _evidence(turn, suspect)
    return _line(turn, "doubt_there" if suspect.oddities else "doubt", other=name)


SPARKS: dict[str, Callable[[Turn, AstronautsView, Fields], Spark]] = {
    **{make.__name__: make for make in (reach_out, respond, confront, defend, confess, wonder, chat, reply)},
    "account": account,
    "look": look,
    "floor": remark,
    "aside": remark,
}
