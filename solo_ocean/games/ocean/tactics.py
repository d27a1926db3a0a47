"""The oracle's decisions: a sound dice game, played to each survivor's temperament."""

from collections.abc import Callable, Sequence

from solo_ocean.games.ocean import reading, steering, tables
from solo_ocean.games.ocean.draws import SEVERITY, act, persona, suited, unheard, way_in
from solo_ocean.games.ocean.gear import ITEMS
from solo_ocean.games.ocean.state import spellings, the
from solo_ocean.games.ocean.tables import table
from solo_ocean.games.ocean.talk import ANYONE
from solo_ocean.games.ocean.view import OceanView
from solo_ocean.kernel.decks import deal
from solo_ocean.kernel.players import Advice, Turn
from solo_ocean.kernel.questions import MAX_NAME, PASS, Field
from solo_ocean.kernel.words import addressed, capital, topic_in

# The size of pool that each temperament wants before it rolls.
NERVE = {"bold": 1, "steady": 2, "careful": 2}
RESERVE = 6  # Spare dice to keep for the escape.


def advise(turn: Turn) -> Advice:
    decide = DECISIONS.get(turn.question.key)
    return (decide(turn, turn.view) if decide else Advice()).fitted(turn)


def _chosen(turn: Turn, value: str, story: bool = False) -> Advice:
    name = turn.question.fields[0].name
    return Advice({name: value}, open=(name,) * story)


def _options(turn: Turn) -> list[str]:
    return list(turn.question.fields[0].options)


def _fresh(turn: Turn, field: Field, names: Sequence[str], deck: str) -> str:
    """A name from the deck that the field will take."""
    start = turn.question.nth
    dealt = (deal(turn, names, deck, start + index) for index in range(len(names)))
    spare = (f"{names[0]} {number}" for number in range(2, len(field.refused) + 3))
    return next(name for source in (dealt, spare) for name in source if name.casefold() not in field.refused)


def name(turn: Turn, view: OceanView) -> Advice:
    if not turn.question.fields:
        return Advice()
    named = view.faces[view.me.protects] if turn.question.key == "wake" else view.me
    names = table("people")["names"]
    kind = named.pronouns.split("/")[0].casefold()
    return _chosen(turn, _fresh(turn, turn.question.fields[0], names.get(kind, names["they"]), f"names {kind}"))


def scene(turn: Turn, view: OceanView) -> Advice:
    rooms, seen = table("places")["place"], {form for place in view.places for form in spellings(place.name)}
    for room in (row["name"] for row in suited(turn, rooms) if view.scene % 3 == 1 and not turn.retries):
        if room.casefold() not in seen:
            return _chosen(turn, room)
    for position in range(view.scene, view.scene + len(rooms)):
        if (room := deal(turn, rooms, "places", position)["name"]).casefold() not in seen:
            return _chosen(turn, room)
    return _chosen(turn, _fresh(turn, turn.question.fields[0], [room["name"] for room in rooms], "places"))


def _slack(view: OceanView) -> int:
    """Dice at the table beyond what the missing clues will cost."""
    return sum(face.health + face.bonus for face in view.faces) - view.clues_left * view.clue_cost


def _bold_move(turn: Turn, view: OceanView) -> str:
    """Whether it is time to go for the way out, or for a throat."""
    me, exits = view.me, turn.question.exits
    living, enemy = view.living(), view.faces[me.distrusts]
    if "attack" in exits and enemy.health and steering.attacks(turn):
        return "attack"
    if "escape" in exits and not steering.doomed(turn):
        fittest = max(face.health for face in living)
        if not view.clues_left:
            return "escape" if me.health >= min(fittest, 3) else ""
        # The human's story is theirs to cut short while they live.
        humans_call = turn.human not in (None, me.seat) and any(face.seat == turn.human for face in living)
        if _slack(view) <= 2 and sum(face.health for face in living) <= 6 and me.health == fittest and not humans_call:
            return "escape"
    grudge = any(bond.kind == "bond" and me.name in (bond.roller, bond.target) for bond in view.consequences)
    if grudge and "attack" in exits and enemy.health > 3 < me.health and persona(turn)["temperament"] == "bold":
        return "attack" if turn.luck.chance(6, f"attack {view.scene}") else ""
    return ""


def talk(turn: Turn, view: OceanView) -> Advice:
    return Advice(move=_bold_move(turn, view))


def floor(turn: Turn, view: OceanView) -> Advice:
    if not view.me.health:
        return Advice(move=PASS)
    if view.obstacle:
        return Advice(move="risk" if view.next_up[0] == view.seat else PASS)
    return Advice(move=_bold_move(turn, view) or PASS * (view.spoken > 0))


def obstacle(turn: Turn, view: OceanView) -> Advice:
    if not turn.given and (move := _bold_move(turn, view)):
        return Advice(move=move)
    just_lost = view.consequences[-1] if view.consequences and view.last_loss == view.scene - 1 else None
    if just_lost and just_lost.kind == "place" and not turn.retries and turn.luck.chance(60, "aftermath"):
        return _chosen(turn, f"the ruin of {just_lost.target}"[:MAX_NAME].strip())
    local = tables.places().get(view.here.casefold())
    if local and view.scene % 3 and not turn.retries and not topic_in(str(local), turn.agreement.avoided):
        return _chosen(turn, local["obstacle"]["name"])
    stage = act(view)
    roaming = [row for row in table("obstacles")["obstacle"] if row["act"] == stage]
    return _chosen(turn, deal(turn, roaming, f"obstacles {stage}", view.scene // 3 + 4 * (view.scene % 3))["name"])


def face(turn: Turn, view: OceanView) -> Advice:
    assert view.obstacle
    if view.turned_back or turn.question.about["last"]:
        return _chosen(turn, "face")  # Someone has to, or the story never ends.
    if doomed := steering.doomed(turn):
        return _chosen(turn, "face" if doomed.seat == view.seat else "leave")
    me = persona(turn)
    row = tables.obstacles().get(view.obstacle.name.casefold(), {})
    afraid = me["fear_of"] in row.get("involves", ()) or any(
        me["fear_of"] in way["involves"] for way in row.get("way", ())
    )
    frail = view.me.health <= 2 < max(face.health for face in view.faces if face.seat != turn.human)
    leave = frail or (afraid and me["temperament"] != "bold")
    return _chosen(turn, "leave" if leave else "face", story=afraid or frail)


def notice(turn: Turn, view: OceanView) -> Advice:
    text, (_, to) = turn.heard, turn.question.fields
    listener = addressed(text, [name for name in to.options if name != ANYONE])
    hard = not reading.is_talk(text) if turn.question.about["obstacle"] else reading.is_hard(text)
    if hard is None and listener and reading.is_question(text):
        hard = False
    return Advice({"kind": "risky" if hard else "easy", "to": listener or ANYONE}, open=("kind",) * (hard is None))


def read(turn: Turn, view: OceanView) -> Advice:
    about = turn.question.about
    row = tables.obstacles().get(about["obstacle"].casefold(), {})
    if way := way_in(turn, about["obstacle"]):
        return _chosen(turn, ",".join(dict.fromkeys(row["involves"] + way["involves"])))
    scene = f"{about['obstacle']}. {turn.story.prose(int(about['obstacle_ref']))}"
    found = reading.involves(scene, turn.heard, [face.name for face in view.faces if face.seat != turn.human])
    return _chosen(
        turn, ",".join(dict.fromkeys(found + row.get("involves", []))), story=not found and turn.human is not None
    )


def stakes(turn: Turn, view: OceanView) -> Advice:
    kinds, people, what, _ = turn.question.fields
    about, stage = turn.question.about, act(view)
    order = ["place", "person", "answers", "bond", "person", "place", "answers"] + ["way_out"] * (stage > 1)
    dealt = [turn.luck.card(order, "stakes", turn.question.nth + turn.retries + skip) for skip in range(len(order))]
    leaving = about["goal"] == "escape" and turn.luck.chance(50, f"way {turn.retries}")
    wanted = ["way_out"] * (leaving or steering.cuts_off(turn)) + dealt
    kind = turn.given.get("kind") or next(kind for kind in wanted if kind in kinds.options)
    roller = next(face for face in view.faces if face.name == about["roller"])
    fields = {"kind": kind}
    if kind == "person":
        dear = view.faces[roller.protects].name
        anyone = turn.luck.pick(list(people.options), "who")
        target = fields["who"] = turn.given.get("who") or (dear if dear in people.options and stage > 1 else anyone)
    elif what.applies(fields):
        names = table("stakes")["sources"] if kind == "answers" else _ways_out()
        fields["what"] = turn.given.get("what") or _fresh(turn, what, names, kind)
        target = the(fields["what"])
    else:
        target = {"place": view.place, "way_out": view.way_out, "bond": about["friend"]}[kind]
    severity = SEVERITY[turn.agreement.stakes][stage - 1]
    rows = [row for row in tables.stakes(kind) if row["severity"] == severity]
    row = deal(turn, unheard(turn, rows, "loss"), "losses")
    return Advice(fields | {"loss": row["loss"].format(target=target, roller=roller.name)[:180]})


def _ways_out() -> list[str]:
    return [way["name"] for way in table("obstacles")["way_out"]]


def way(turn: Turn, view: OceanView) -> Advice:
    return (
        _chosen(turn, _fresh(turn, turn.question.fields[0], _ways_out(), "way_out"))
        if turn.question.fields
        else Advice()
    )


def dice(turn: Turn, view: OceanView) -> Advice:
    about, me, temperament = turn.question.about, view.me, persona(turn)["temperament"]
    dear = about["target"] == view.faces[me.protects].name
    first = view.next_up[:1] == [me.seat] and me.seat != turn.human and not view.turned_back
    balks = dear and temperament == "careful" and len(view.next_up) > 2 and turn.luck.chance(40, "balk")
    if first and (balks or steering.balks(turn)):
        return _chosen(turn, "back")
    if not view.clues_left or steering.doomed(turn) == me:  # Dice have no other use now.
        return _chosen(turn, [key for key in _options(turn) if key[0].isdigit()][-1])
    wary = temperament == "careful" and me.health > 6
    wanted = NERVE[temperament] + (wary or dear or about["target"] == view.way_out)
    if _slack(view) <= RESERVE:
        wanted = 1  # A one-die risk wastes nothing, whatever it does to the story.
    wanted -= int(about["extra"]) + 2 * ("shotgun" in about["kit"]) + ("drink" in about["kit"])
    return _chosen(turn, str(max(1, min(wanted, 3, me.health - 1))))


def spend(turn: Turn, view: OceanView) -> Advice:
    options, me = _options(turn), view.me
    if "give" in options:
        return _chosen(turn, "give")
    if "item" in options and "item" in turn.question.wanted:
        return _chosen(turn, "item")
    # Asking for gifts is for those who are nearly there, or when time is running out.
    asks = me.bonus >= view.clue_cost - 1 or view.leaving or act(view) == 3 or "gift" in turn.question.wanted
    if "clue" in options and asks:
        return _chosen(turn, "clue")
    curious = me.bonus == 1 and not me.items and act(view) < 3 and turn.luck.chance(14, f"item {view.scene}")
    return _chosen(turn, "item" if curious and "item" in options else "keep")


def give(turn: Turn, view: OceanView) -> Advice:
    items, people = turn.question.fields
    dear = view.faces[view.me.protects].name
    return Advice(
        {"item": max(items.options, key=lambda kind: ITEMS[kind].gift)}
        | ({"to": dear} if dear in people.options else {})
    )


def gift(turn: Turn, view: OceanView) -> Advice:
    grudging = turn.question.about["buyer"] == view.faces[view.me.distrusts].name and act(view) < 3 and not view.leaving
    grudging = grudging and "gift" not in turn.question.wanted
    return _chosen(turn, "0" if grudging and turn.luck.chance(50, "grudge") else _options(turn)[-1], story=grudging)


def attack(turn: Turn, view: OceanView) -> Advice:
    enemy, targets = view.faces[view.me.distrusts].name, _options(turn)
    return Advice({"victim": enemy}) if enemy in targets else Advice(move=PASS)


def new_mystery(turn: Turn, view: OceanView) -> Advice:
    settings = table("mysteries")["sequel"]
    row = next((row for row in settings if capital(row["setting"]) == turn.question.about["setting"]), settings[0])
    titles = row["mysteries"] + [title for other in settings for title in other["mysteries"]]
    return _chosen(turn, next(title for title in titles if title.casefold() not in turn.question.fields[0].refused))


def _any(story: bool = False) -> Callable[[Turn, OceanView], Advice]:
    return lambda turn, view: _chosen(turn, turn.luck.pick(_options(turn), "any"), story)


DECISIONS: dict[str, Callable[[Turn, OceanView], Advice]] = {
    "wake": name,
    "mystery": _any(),
    "scene": scene,
    "talk": talk,
    "floor": floor,
    "aside": lambda turn, view: Advice(move=PASS),
    "notice": notice,
    "obstacle": obstacle,
    "face": face,
    "reading": read,
    "correct": lambda turn, view: _chosen(turn, turn.question.fields[0].default or ""),
    "stakes": stakes,
    "kit": lambda turn, view: _chosen(turn, ",".join(_options(turn))),
    "dice": dice,
    "drink": lambda turn, view: _chosen(turn, "keep" if turn.question.about["won"] else "again"),
    "success": way,
    "way": way,
    "spend": spend,
    "give": give,
    "gift": gift,
    "expose": _any(story=True),
    "attack": attack,
    "legacy": lambda turn, view: _chosen(turn, "item" if turn.luck.chance(15, "legacy") else "pass"),
    "follow": lambda turn, view: _chosen(turn, "go", story=bool(view.clues_left)),
    "setting": lambda turn, view: _chosen(turn, capital(deal(turn, table("mysteries")["sequel"], "sequel")["setting"])),
    "new_mystery": new_mystery,
    "new_name": name,
    "skill": _any(),
    "mend": lambda turn, view: _chosen(turn, _options(turn)[-1]),
}
