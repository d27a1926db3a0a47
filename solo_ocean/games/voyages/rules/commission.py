"""Making the ship and her crew: all at once, for the human to keep or change."""

from solo_ocean.games.voyages.rules.asking import Bridge, whom
from solo_ocean.games.voyages.rules.sheets import post, roster
from solo_ocean.games.voyages.rules.state import CAPTAIN, GM, SECONDS, SECTIONS, Character
from solo_ocean.kernel import questions
from solo_ocean.kernel.questions import TABLE, Field
from solo_ocean.kernel.record import has_world
from solo_ocean.kernel.words import listed

CLASSES = (
    *("Escort", "Corvette", "Assault"),
    *("Frigate", "Destroyer", "Cruiser", "Battlecruiser", "Flagship", "Explorer"),
    "Dreadnought",
)
_DETAILS = {
    "name": "Name?",
    "pronouns": "Pronouns?",
    "nickname": "Nickname?",
    "look": "What do they look like?",
    "manner": "What is their manner?",
    "asset": "Their asset: what is impressive about them?",
    "vulnerability": "Their vulnerability: what flaw can be exploited?",
}


def commission(table: Bridge) -> str:
    """The quick start. The table makes the human's share too, and then asks them what to change."""
    state, human = table.state, table.setup.human
    ship = state.ship

    def maker(seat: int) -> int:
        return TABLE if seat == human else seat

    for seat in range(len(state.players) + 1):
        ship.assets.append(name_asset(table, maker(seat)))
    ship.size = CLASSES[CLASSES.index("Frigate") + table.roll("class")[0] - 1]
    name_ship(table, TABLE)
    mark_assets(table, maker(GM))
    for one in sorted(state.crew, key=lambda one: not one.officer):
        make(table, one, maker(one.seat))
    return "launch" if human is None else "inspect"


def inspect(table: Bridge) -> str:
    state, human = table.state, table.setup.human
    assert human is not None
    for row in roster(state, human):
        table.say("rule", row, to=human)
    changes = {"ship": "change the ship"}
    if human == GM:
        changes["foil"] = "name another Foil"
    else:
        changes |= {"officer": "change my officer", "second": "change my second"}
    if human == CAPTAIN:
        changes["first"] = "name another First Officer"
    field = Field("keep", "Keep this ship and crew?", {"yes": "yes, launch", **changes}, default="yes")
    change = table.fill(human, "keep", field).fields["keep"]
    if change == "yes":
        return "launch"
    if change == "ship":
        refit(table, human)
    elif change in ("first", "foil"):
        appoint(table, human)
    else:
        make(table, getattr(state.player(human), change), human)
        make_room(table, human)
    return "inspect"


def launch(table: Bridge) -> str:
    state = table.state
    table.say("chapter", f"The {state.ship.name}")
    table.say("event", f"The {state.ship.name} is a starship of the {state.ship.size} class.", keep="always")
    officers = [f"{player.officer.titled} ({post(state, player.officer)})" for player in state.players[1:]]
    table.say("event", f"{state.players[0].officer.titled} commands, with {listed(officers)}.", keep="always")
    seconds = [player.second.titled for player in state.players]
    table.say("event", f"Under them serve {listed(seconds)}.", keep="always")
    if table.setup.human is None:
        for row in roster(state, None):
            table.say("rule", row)
    table.explain(
        "roles",
        f"The GM has the say over all outside the ship, {state.players[0].officer.name}'s player over the mission, "
        f"{state.player(state.first_officer).officer.name}'s (First Officer) over the mission-active crew, and "
        f"{state.player(state.foil).officer.name}'s (the Foil) over the other crew and shipboard life.",
    )
    table.teach("goal")
    return "opening"


def trait(name: str) -> str:
    """Traits are ticked in lists, which commas would split."""
    return name.replace(",", ";")


def name_asset(table: Bridge, seat: int, old: str | None = None, ask: str = "") -> str:
    ship = table.state.ship
    taken = questions.taken([name for name in ship.assets + ship.attributes if name != old])
    field = Field("asset", ask or "Name a ship's asset: a broad capability.", kind="name", refused=taken, default=old)
    return trait(table.fill(seat, "ship_asset", field).fields["asset"])


def name_ship(table: Bridge, seat: int) -> None:
    ship = table.state.ship
    first, second = ship.attributes or (None, None)
    attributes = (
        Field("first", "An attribute: what colourful reputation has she?", kind="name", default=first),
        Field("second", "And another?", kind="name", default=second),
    ) * (not has_world(table))
    said = table.fill(
        seat,
        "ship",
        Field("name", "The ship's name?", kind="name", default=ship.name or None),
        Field("size", "Her class?", {size: size for size in CLASSES}, default=ship.size),
        *attributes,
    ).fields
    ship.name, ship.size = said["name"].removeprefix("The ").removeprefix("the "), said["size"]
    ship.attributes = [trait(said[one.name]) for one in attributes]


def mark_assets(table: Bridge, seat: int) -> None:
    ship = table.state.ship
    assets = {asset: asset for asset in ship.assets}
    ship.notorious = table.choose(seat, "notorious", "Which asset is Notorious, famous everywhere?", assets)
    rest = {asset: asset for asset in assets if asset != ship.notorious} or assets
    ship.problematic = table.choose(seat, "problematic", "Which is Problematic, always causing trouble?", rest)


def refit(table: Bridge, seat: int) -> None:
    ship = table.state.ship
    name_ship(table, seat)
    old = ship.assets[seat]
    ship.assets[seat] = new = name_asset(table, seat, old)
    ship.notorious, ship.problematic = (new if mark == old else mark for mark in (ship.notorious, ship.problematic))
    if seat == GM:
        mark_assets(table, GM)


def appoint(table: Bridge, seat: int) -> None:
    """The Captain names the First Officer, and the GM a third player the Foil."""
    state = table.state
    free = [one.officer for one in state.players[1:] if seat == CAPTAIN or one.seat != state.first_officer]
    ask = "Who is your First Officer?" if seat == CAPTAIN else "Whose player is the Foil?"
    chosen = state.named(table.fill(seat, "appoint", whom("who", ask, free)).fields["who"]).seat
    if seat == GM:
        state.foil = chosen
        return
    if chosen == state.foil:
        state.foil = state.first_officer
    state.first_officer = chosen


def ranks(officer: bool, section: str) -> tuple[str, ...]:
    if officer:
        return ("Captain",) if section == "Command" else ("Commander", "Lieutenant Commander")
    return ("Lieutenant", "Commander") if section == "Command" else ("Ensign", "Crewman", "Lieutenant")


def _settle(table: Bridge, seat: int, key: str, ask: str, options: list[str], old: str, one: Character) -> str:
    if len(options) == 1:
        return options[0]
    field = Field(key, ask, {option: option for option in options}, default=old if old in options else options[0])
    return table.fill(seat, key, field, player=str(one.seat)).fields[key]


def make(table: Bridge, one: Character, seat: int) -> None:
    """The human may take any section or ability. `make_room` then moves whoever had it."""
    state, yours = table.state, seat == table.setup.human
    rivals = [] if yours else [other for other in state.crew if other is not one and other.officer == one.officer]
    if one.officer:
        headed = [other.section for other in rivals]
        sections = ["Command"] if one.seat == CAPTAIN else [name for name in SECTIONS[1:] if name not in headed]
    else:
        sections = [name for name in SECTIONS if name != state.player(one.seat).officer.section]
    one.section = _settle(table, seat, "section", "Which section?", sections, one.section, one)
    if one.officer:
        one.ability = one.section
    else:
        free = [name for name in SECONDS if name not in [other.ability for other in rivals]]
        one.ability = _settle(table, seat, "ability", "Which ability?", free, one.ability, one)
    one.rank = _settle(table, seat, "rank", "What rank?", list(ranks(one.officer, one.section)), one.rank, one)
    describe(table, one, seat)


def describe(table: Bridge, one: Character, seat: int) -> None:
    taken = questions.taken([other.name for other in table.state.crew if other is not one])
    old = {name: getattr(one, name, "".join(one.assets)) for name in _DETAILS}
    fields = [
        Field(name, ask, kind="name", refused=taken if name == "name" else {}, default=old[name] or None)
        for name, ask in _DETAILS.items()
        # What a cast file or the command line gave stands, and may be longer than a field takes.
        if seat == table.setup.human or not old[name] or name == "asset"
        if not (name == "manner" and old[name])
    ]
    about = {"who": str(table.state.crew.index(one)), "section": one.section, "pronouns": one.pronouns}
    said = dict(table.fill(seat, "character", *fields, exits=(), heard=None, **about).fields)
    one.assets = [trait(said.pop("asset"))]
    for name, value in said.items():
        setattr(one, name, value)


def make_room(table: Bridge, human: int) -> None:
    state, yours = table.state, table.state.player(human)
    for other in state.players:
        if other is not yours and other.officer.section == yours.officer.section:
            make(table, other.officer, other.seat)
    for other in state.players:
        shared = other is not yours and other.second.ability == yours.second.ability
        if shared or other.second.section == other.officer.section:
            make(table, other.second, TABLE if other is yours else other.seat)
