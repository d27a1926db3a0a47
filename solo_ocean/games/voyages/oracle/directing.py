"""The oracle as GM: which episode, which situation, and where the blows fall."""

from solo_ocean.english.stems import topic_in
from solo_ocean.games.voyages.oracle import draws
from solo_ocean.games.voyages.oracle.casting import Fields
from solo_ocean.games.voyages.oracle.tables import parts, table
from solo_ocean.games.voyages.rules.situations import EFFECTS
from solo_ocean.games.voyages.rules.state import GM
from solo_ocean.games.voyages.view import VoyagesView
from solo_ocean.kernel.questions import MAX_NAME, ticked
from solo_ocean.players.decks import allowed, deal
from solo_ocean.players.novelty import free_name, unheard
from solo_ocean.players.turns import Turn

# The keyword without which a topic can't come up.
_TAKES = {
    "mystery": "unknown",
    "curious": "unknown",
    "hot-blooded": "harrowing",
    **dict.fromkeys(("fearless", "threat", "disabled", "triage", "stabilise", "rest", "shift", "cancel"), "dangerous"),
    **dict.fromkeys(("alert", "bend", "roll-off", "crew", "ship-moment"), "shiptied"),
}
_SECONDS = ("curious", "green", "hot-blooded", "promising", "troubled")
_FITTING = {"firm": 3, "harsh": 2, "brutal": 1}  # How many of the ship's assets the GM will allow, at most.
PRESSURE = {"firm": 15, "harsh": 30, "brutal": 60}  # The percent of large rolls that the GM takes a die from.


def clause(text: str) -> str:
    """Cut to what a quiet field takes, since names may be long."""
    return text[: MAX_NAME * 3].strip()


def stage(turn: Turn, view: VoyagesView) -> Fields:
    agreed, rows = turn.agreement, table("episodes")["episode"]
    rows = [row for row in rows if not (agreed.avoided and topic_in(str(row), agreed.avoided))]
    if not rows or (agreed.premise and not view.flown):
        return {"title": table("sidelines")["original"]["title"]}
    unseen = [row for row in rows if row["title"] not in dict(view.flown)]
    return {"title": deal(turn, unseen or rows, "episodes", 1)["title"]}


def scene(turn: Turn, view: VoyagesView) -> Fields:
    return {"place": turn.question.about.get("bound_for") or draws.coming(turn)["place"]}


def situation(turn: Turn, view: VoyagesView) -> Fields:
    wanted, kind = turn.question.wanted, turn.question.about["kind"]
    row = draws.coming(turn, kind if kind == "test" else "")
    words = ticked(row.get("keywords", "")) + [_TAKES.get(topic, topic) for topic in wanted]
    if "bridge" in words and "bridge" not in wanted and any(topic in wanted for topic in _SECONDS):
        words = ["shiptied" if word == "bridge" else word for word in words]
    fields = {"name": row["name"], "keywords": ",".join(word for word in EFFECTS if word in words), "terms": "usual"}
    if row.get("side"):
        built_on = view.ship.reputations[0] if row.get("built_on") or "attribute" in wanted else "none"
        fields |= {"terms": "change", "kind": "side", "challenge": "easy", "built_on": built_on}
    return fields


def stakes(turn: Turn, view: VoyagesView) -> Fields:
    row = draws.current(turn)
    if row.get("free") or "name" not in row:  # The prose alone will say what is lost.
        return {"kind": row["kind"]}
    return {"kind": row["kind"], "loss": clause(row["loss"].format_map(draws.blanks(turn)))}


def assets(turn: Turn, view: VoyagesView) -> Fields:
    """The GM and the Foil mostly see it alike. Sometimes the Foil pushes for one more."""
    field = turn.question.fields[0]
    if field.default is not None and view.seat == turn.human:
        return {"assets": field.default}
    owned = [name for name in view.ship.assets if name in field.options and name != view.ship.problematic]
    owned = list(dict.fromkeys(owned)) or list(field.options)
    start = len(view.mission.results)
    count = 1 + turn.luck.card(range(_FITTING[turn.agreement.stakes]), "fitting", start)
    count += view.seat != GM and ("roll-off" in turn.question.wanted or turn.luck.chance(25, "push"))
    return {"assets": ",".join(turn.luck.card(owned, "apt", start + step) for step in range(min(count, len(owned))))}


def target(turn: Turn, view: VoyagesView) -> Fields:
    """The blows are shared out, unless someone is to be shown falling. An entrance usually finds the Curious."""
    wanted, able = turn.question.wanted, [one for one in view.present if not one.disabled]
    curious = [one.name for one in able if one.ability == "Curious"]
    if curious and turn.question.about["why"] == "entrance" and turn.luck.chance(80, "curious"):
        return {"target": curious[0]}
    if turn.agreement.stakes == "brutal" or "disabled" in wanted or "triage" in wanted:
        return {"target": max(able, key=lambda one: (one.ability != "Medical", one.harm)).name}
    return {"target": turn.luck.pick(able, "target").name}


def hit(turn: Turn, view: VoyagesView) -> Fields:
    who, stock = turn.question.about["who"], table("sidelines")["any"]
    track = turn.given.get("hit") or ("mental" if turn.luck.chance(40, "track") else "physical")
    pairs = [draws.current(turn)["harm"], *map(parts, stock["more_harm"]), stock["harm"]]
    lines = allowed(turn, [pair[track == "mental"] for pair in pairs])
    line = next(iter(unheard(turn, lines)), turn.luck.pick(lines, "harm"))
    return {"hit": track, "how": clause(line.format(who=who))}


def guest(turn: Turn, view: VoyagesView) -> Fields:
    name, field = draws.speaker(turn), turn.question.fields[0]
    free = name.casefold() not in field.refused
    return {"name": name if free else free_name(turn, field, table("people")["guests"], "guests", 0)}
