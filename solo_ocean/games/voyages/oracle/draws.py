"""Which rows of the tables this episode and this moment call for."""

from collections.abc import Iterable

from solo_ocean.games.voyages.oracle.plot import episode, guest_names, mission_named
from solo_ocean.games.voyages.oracle.tables import parts, table
from solo_ocean.games.voyages.rules.state import SECTIONS, TO_SUCCEED, Character
from solo_ocean.games.voyages.view import VoyagesView
from solo_ocean.players import novelty
from solo_ocean.players.decks import Row, allowed
from solo_ocean.players.turns import Turn


def unheard(turn: Turn, lines: Iterable[str]) -> list[str]:
    """Those that the story has not had yet, going by their first part; or else all."""
    lines = list(allowed(turn, list(lines)))
    return novelty.unheard(turn, lines, lambda line: parts(line)[0]) or lines


def blanks(turn: Turn) -> dict[str, str]:
    view: VoyagesView = turn.view
    return guest_names(turn) | {
        "premise": turn.agreement.premise or "Something is amiss beyond the edge of the charts.",
        "ship": view.ship.name,
        "trouble_asset": view.ship.problematic,
        "famous_asset": view.ship.notorious,
        "repute": "".join(view.ship.attributes[:1]) or f"famous for her {view.ship.notorious}",
        "mission": mission_named(turn),
        "day": str(turn.luck.card(range(100, 400), "day", 0) + 23 * view.mission.number),
    }


def speaker(turn: Turn) -> str:
    """The Outsider who speaks for this episode."""
    name: str = turn.view.mission.outsider or episode(turn).get("speaker") or blanks(turn)["guest"]
    return name


def side_due(turn: Turn) -> bool:
    """Some episodes have a B-story after their first act. All do if a moment or an attribute is to be shown."""
    view: VoyagesView = turn.view
    mission, wanted = view.mission, turn.question.wanted
    sides = sum(result.kind == "side" and result.resolved for result in mission.results)
    if "moment" in wanted or "ship-moment" in wanted:
        return sides < mission.resolved * 2
    chosen = "attribute" in wanted or turn.luck.card(range(4), "b-story", mission.number) == 0
    return chosen and mission.resolved == 1 and not sides


def act(turn: Turn) -> Row:
    view: VoyagesView = turn.view
    row: Row = episode(turn)["act"][min(view.mission.resolved, TO_SUCCEED - 1)]
    return row


def coming(turn: Turn, kind: str = "") -> Row:
    """The situation that the GM has in mind next."""
    view: VoyagesView = turn.view
    mission, others = view.mission, table("sidelines")
    if before := mission.worsening:
        base = act(turn) if before.kind == "mission" else others["any"]
        met = [result.name for result in mission.results]
        rows = [_worse(base, text) for text in (*base.get("worse", ()), *others["any"]["worse"])]
        keywords = base.get("keywords", "").replace("unknown", "dangerous")  # The time for wondering is past.
        return next((row for row in rows if row["name"] not in met), rows[-1]) | {"keywords": keywords}
    if kind == "test" or (not kind and side_due(turn)):
        deck = kind or "side"
        played = sum(result.kind == deck for result in mission.results)
        row: Row = turn.luck.card(allowed(turn, others[deck]), deck, mission.number * 2 + played)
        return row | {"side": deck == "side"}
    return act(turn)


def _worse(base: Row, text: str) -> Row:
    """It keeps the setting of the act that went wrong, and brings the plot back to the next."""
    kept: Row = {key: base[key] for key in ("free", "away", "kind", "thing", "harm") if key in base}
    kept |= {"resolved": base["salvaged"]} if "salvaged" in base else {}
    return kept | dict(zip(("name", "trouble", "loss"), parts(text), strict=True))


def named(turn: Turn, name: str) -> Row:
    """The situation of that name, filled out with what any situation may use."""
    others = table("sidelines")
    acts = [act(turn), *episode(turn)["act"]]
    rows = [*acts, *others["side"], *others["test"]]
    rows += [_worse(base, text) for base in acts for text in base.get("worse", ())]
    behind = {} if _last_kind(turn) == "side" else acts[0]
    rows += [_worse(behind, text) for text in others["any"]["worse"]]
    found: Row = next((row for row in rows if row["name"] == name), {})
    stock: Row = others["any"]
    return stock | found


def _last_kind(turn: Turn) -> str:
    before = turn.view.mission.worsening
    return before.kind if before else ""


def current(turn: Turn) -> Row:
    """One that a human has made up is taken to be off the ship unless it is shiptied."""
    now = turn.view.now
    row = named(turn, now.name if now else "")
    if now and "name" not in row:
        row["away"] = "shiptied" not in now.keywords
        row["thing"] = now.name[0].lower() + now.name[1:] if now.name.casefold().startswith("the ") else row["thing"]
    return row


def words_for(turn: Turn, **more: str) -> dict[str, str]:
    """Everything that a table's line may have in braces."""
    return blanks(turn) | {"thing": current(turn)["thing"]} | more


def persona(turn: Turn, one: Character) -> Row:
    rows: list[Row] = table("people")["persona"]
    known = (row for row in rows if row["manner"] == one.manner)
    return next(known, None) or turn.luck.card(rows, "persona", one.seat * 2 - 1 - one.officer)


def asset_row(name: str) -> Row | None:
    return next((row for row in table("plans")["asset"] if row["name"] == name), None)


def plans(turn: Turn, one: Character, source: str) -> list[str]:
    """What that character might try, best first. `source` is `asset`, `section`, `hands` or `mystery`."""
    stock, row = table("plans"), current(turn)
    own = [row["plans"][SECTIONS.index(one.section)]] if "plans" in row else []
    decks = {
        "asset": (asset_row(one.assets[0]) or {}).get("plans", []),
        "section": stock[one.section]["away" if row.get("away") else "ship"],
        "hands": stock["hands"]["any"],
        "mystery": table("talk")["mystery"],
    }
    deck = decks[source] or decks["section"]
    shuffled = [turn.luck.card(deck, f"plans {source}", index) for index in range(len(deck))]
    spare = decks["section"] if source == "asset" else decks["hands"]
    words = words_for(turn)
    return [plan.format_map(words) for plan in (*own * (source == "section"), *shuffled, *spare)]
