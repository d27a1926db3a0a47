"""What the oracle makes up: names, places, obstacles, stakes, ways out and sequels."""

from operator import itemgetter

from solo_ocean.english.stems import topic_in
from solo_ocean.games.ocean.oracle import steering, tables
from solo_ocean.games.ocean.oracle.draws import SEVERITY, act, chosen, monster_is_due, suited
from solo_ocean.games.ocean.oracle.tables import table
from solo_ocean.games.ocean.rules.stakes import target_of
from solo_ocean.games.ocean.rules.state import spellings
from solo_ocean.games.ocean.view import OceanView
from solo_ocean.kernel.questions import MAX_DETAIL, MAX_NAME
from solo_ocean.kernel.words import capital
from solo_ocean.players.decks import deal
from solo_ocean.players.novelty import free_name, unheard
from solo_ocean.players.turns import Advice, Turn


def _asks(turn: Turn, name: str) -> bool:
    return any(field.name == name for field in turn.question.fields)


def wake(turn: Turn, view: OceanView) -> Advice:
    return Advice(name(turn, view).fields | {"want": deal(turn, table("world")["wants"], "wants")})


def monster(turn: Turn, view: OceanView) -> Advice:
    row = deal(turn, table("world")["monster"], "monsters")
    return Advice({key: row[key] for key in ("name", "nature", "hunger")})


def name(turn: Turn, view: OceanView) -> Advice:
    if not _asks(turn, "name"):
        return Advice()
    named = view.faces[view.me.protects] if turn.question.key == "wake" else view.me
    names = table("people")["names"]
    kind = named.pronouns.split("/")[0].casefold()
    return chosen(turn, free_name(turn, turn.question.fields[0], names.get(kind, names["they"]), f"names {kind}"))


def scene(turn: Turn, view: OceanView) -> Advice:
    """Now and then something worth keeping lies there, for stakes to threaten."""
    bound_for = turn.question.about.get("bound_for")
    advice = chosen(turn, bound_for) if bound_for else _new_place(turn, view)
    if view.scene % 3 == 1:
        gone = [lost.target for lost in view.consequences]
        source = deal(turn, table("stakes")["sources"], "sources", view.scene // 3)
        advice.fields |= {} if source in gone or view.world.named(source) else {"thing": source}
    return advice


def _new_place(turn: Turn, view: OceanView) -> Advice:
    if view.chapter > 1 and view.monster:  # The Station's rooms have no place in a sequel.
        return chosen(turn, free_name(turn, turn.question.fields[0], table("world")["elsewhere"], "elsewhere"))
    rooms, seen = table("places")["place"], {form for place in view.places for form in spellings(place.name)}
    for room in (row["name"] for row in suited(turn, rooms) if view.scene % 3 == 1 and not turn.retries):
        if room.casefold() not in seen:
            return chosen(turn, room)
    for position in range(view.scene, view.scene + len(rooms)):
        if (room := deal(turn, rooms, "places", position)["name"]).casefold() not in seen:
            return chosen(turn, room)
    return chosen(turn, free_name(turn, turn.question.fields[0], [room["name"] for room in rooms], "places"))


def obstacle(turn: Turn, view: OceanView) -> Advice:
    if view.monster and monster_is_due(view) and not turn.retries:
        return chosen(turn, view.monster.name[:MAX_NAME].strip())
    just_lost = view.consequences[-1] if view.consequences and view.last_loss == view.scene - 1 else None
    if just_lost and just_lost.kind == "place" and not turn.retries and turn.luck.chance(60, "aftermath"):
        return chosen(turn, f"the ruin of {just_lost.target}"[:MAX_NAME].strip())
    local = tables.places().get(view.here.casefold())
    if local and view.scene % 3 and not turn.retries and not topic_in(str(local), turn.agreement.avoided):
        return chosen(turn, local["obstacle"]["name"])
    stage = act(view)
    roaming = [row for row in table("obstacles")["obstacle"] if row["act"] == stage]
    return chosen(turn, deal(turn, roaming, f"obstacles {stage}", view.scene // 3 + 4 * (view.scene % 3))["name"])


def stakes(turn: Turn, view: OceanView) -> Advice:
    kinds, people, what, *_ = turn.question.fields
    about, stage = turn.question.about, act(view)
    order = ["place", "person", "answers", "bond", "person", "place", "answers"] + ["way_out"] * (stage > 1)
    things = [name for field in turn.question.fields if field.name == "thing" for name in field.options]
    sources = [one for one in things if one in table("stakes")["sources"]]
    if view.monster:  # There is a record, so nothing need be made up only to be lost.
        order = [kind if kind != "answers" or sources else "thing" for kind in order] + ["thing"] * (
            len(things) > len(sources)
        )
    dealt = [turn.luck.card(order, "stakes", turn.question.nth + turn.retries + skip) for skip in range(len(order))]
    leaving = about["goal"] == "escape" and turn.luck.chance(50, f"way {turn.retries}")
    wanted = ["way_out"] * (leaving or steering.cuts_off(turn)) + dealt + ["answers"]  # Which is always on offer.
    kind = turn.given.get("kind") or next(kind for kind in wanted if kind in kinds.options)
    roller = next(face for face in view.faces if face.name == about["roller"])
    fields = {"kind": kind}
    if kind == "person":
        dear = view.faces[roller.protects].name
        anyone = turn.luck.pick(list(people.options), "who")
        fields["who"] = turn.given.get("who") or (dear if dear in people.options and stage > 1 else anyone)
    elif kind == "thing":
        own = [one for one in things if one not in sources]
        fields["thing"] = turn.given.get("thing") or (own or things)[-1]
    elif what.applies(fields):
        names = sources or table("stakes")["sources"] if kind == "answers" else _ways_out()
        fields["what"] = turn.given.get("what") or free_name(turn, what, names, kind)
    target = target_of(fields, view.here, view.way_out, about["friend"])
    severity = SEVERITY[turn.agreement.stakes][stage - 1]
    rows = [row for row in tables.stakes(kind) if row["severity"] == severity]
    row = deal(turn, unheard(turn, rows, itemgetter("loss")) or rows, "losses")
    return Advice(fields | {"loss": row["loss"].format(target=target, roller=roller.name)[:MAX_DETAIL]})


def _ways_out() -> list[str]:
    return [way["name"] for way in table("obstacles")["way_out"]]


def way(turn: Turn, view: OceanView) -> Advice:
    if not _asks(turn, "way"):
        return Advice()
    return chosen(turn, free_name(turn, turn.question.fields[0], _ways_out(), "way_out"))


def setting(turn: Turn, view: OceanView) -> Advice:
    return chosen(turn, capital(deal(turn, table("mysteries")["sequel"], "sequel")["setting"]))


def new_mystery(turn: Turn, view: OceanView) -> Advice:
    settings = table("mysteries")["sequel"]
    row = next((row for row in settings if capital(row["setting"]) == turn.question.about["setting"]), settings[0])
    titles = row["mysteries"] + [title for other in settings for title in other["mysteries"]]
    return chosen(turn, next(title for title in titles if title.casefold() not in turn.question.fields[0].refused))
