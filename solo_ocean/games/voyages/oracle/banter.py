"""What the oracle has the crew say: in passing, to each other, and in answer to the human."""

import re
from collections.abc import Mapping

from solo_ocean.english.sentences import sentences
from solo_ocean.games.voyages.oracle import draws, plot
from solo_ocean.games.voyages.oracle.draws import persona, unheard
from solo_ocean.games.voyages.oracle.tables import table
from solo_ocean.games.voyages.rules.state import GM
from solo_ocean.games.voyages.view import VoyagesView
from solo_ocean.players.decks import Row, deal
from solo_ocean.players.turns import Spark, Turn

# The first that matches says what kind of answer is wanted.
_KINDS = (
    ("state", r"\b(how are you|are you (ok|okay|all right|alright|hurt)|how do you feel|holding up)\b"),
    ("advice", r"\b(should|shall we|recommend|suggest|options?|opinions?|advice|advise|ideas?|would you do|what now)"),
    ("why", r"\bwhy\b"),
    ("report", r"\b(report|status|analysis|what|who|where|when|how|which|tell me)\b"),
    ("yes", r"\?"),
    ("order", r"\b(get|take|set|keep|bring|prepare|scan|run|go|find|check|give|raise|stand by|i want|i need|see to)\b"),
)


def spoken(line: str, lead: str = "", prompt: str = "", **ideas: str) -> Spark:
    return Spark(f'"{line}"', {"idea": line, "lead": lead, **ideas}, prompt)


def _lore(turn: Turn, key: str) -> str:
    """Something of this episode's that has not been said yet."""
    row = plot.known_episode(turn) or table("sidelines")["any"]
    lines = unheard(turn, (line.format_map(draws.blanks(turn)) for line in row[key]))
    return lines[turn.retries % len(lines)]


def _scene_row(turn: Turn, view: VoyagesView) -> Row | None:
    rows = [*plot.episode(turn)["act"], *table("sidelines")["side"]]
    return next((row for row in rows if [row["place"]] == view.places[-1:] and not turn.retries), None)


def talk(turn: Turn, view: VoyagesView, fields: Mapping[str, str]) -> Spark:
    row = _scene_row(turn, view)
    lines = [row["talk"][0].format_map(draws.blanks(turn))] if row and not view.now else []
    lines = unheard(turn, [*lines, *persona(turn, view.me.character)["says"], _lore(turn, "facts")])
    line = lines[turn.retries % len(lines)]
    if turn.heard and (not row or row.get("free")):  # A model can remark on a scene that the tables don't know.
        return spoken(line, prompt="reply_news")
    return spoken(line, sentences(line)[0])


def retort(turn: Turn, view: VoyagesView, fields: Mapping[str, str]) -> Spark:
    row, lines = _scene_row(turn, view), table("talk")
    line = row["talk"][1] if row else deal(turn, lines["retort"], "retort")
    return spoken(line.format(other=turn.question.about["other"]), deal(turn, lines["comeback"], "comeback"))


def reply(turn: Turn, view: VoyagesView, fields: Mapping[str, str]) -> Spark:
    heard, lines, one = turn.heard.casefold(), table("talk"), view.me.character
    other = turn.question.about["other"]
    other = "Captain" if other == view.captain.name else other
    kind = next((kind for kind, pattern in _KINDS if re.search(pattern, heard)), "remark")
    if not other and "?" not in heard:
        kind = "news"
    elif kind == "state" and one.harm:
        kind = "hurt"
    elif kind == "yes" and turn.luck.chance(40, f"no {turn.retries}"):
        kind = "no"
    deck = lines["advice"][one.section] if kind == "advice" else lines["answer"][kind]
    deck = deck if other else [re.sub(r",? {other}", "", line) for line in deck]
    fact = _lore(turn, "facts")
    line = deal(turn, deck, kind).format(other=other, fact=fact)
    leads = {"yes": "Yes,", "no": "No,", "why": "Because", "order": "Aye,", "advice": "I say we"}
    prompt = {"news": "reply_news", "report": "reply_fact", "why": "reply_fact"}.get(kind, "reply")
    return spoken(line, leads.get(kind, ""), prompt, fact=fact, other=other or "Someone")


def outsider(turn: Turn, view: VoyagesView, fields: Mapping[str, str]) -> Spark:
    line = _lore(turn, "voice")
    return spoken(line, sentences(line)[0], "outsider_talk")


def answer(turn: Turn, view: VoyagesView, fields: Mapping[str, str]) -> Spark:
    return (outsider if view.me.part == "outsider" else reply)(turn, view, fields)


def world(turn: Turn, view: VoyagesView, fields: Mapping[str, str]) -> Spark:
    """The episode's guest answers speech. Anything else turns up something worth knowing."""
    guest = draws.speaker(turn)
    hailed = turn.question.about.get("being") or re.search(r"(?i)\b(hail|channel|this is)", turn.heard)
    if hailed or guest.casefold() in turn.heard.casefold():
        line = _lore(turn, "voice")
        return Spark(
            f'The answer comes at last. "{line}"', {"idea": line, "lead": 'The answer comes at last. "'}, "world"
        )
    lead, fact = deal(turn, table("talk")["world"], "world"), _lore(turn, "facts")
    return Spark(f'{lead} The word is passed: "{fact}"', {"idea": fact, "lead": sentences(lead)[0]}, "world")


def floor(turn: Turn, view: VoyagesView, fields: Mapping[str, str]) -> Spark:
    """The human's own free turn, for `/auto` and `/hint`."""
    if view.seat == GM:
        line = deal(turn, table("talk")["gm_floor"], "gm floor")
        return Spark(line, {"idea": line, "lead": line}, "pressure")
    line = deal(turn, table("talk")["floor"], "floor")
    return spoken(line, sentences(line)[0], "talk")
