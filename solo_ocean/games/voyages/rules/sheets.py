"""The ship and her crew, written out."""

from solo_ocean.games.voyages.rules.state import Character, Ship, Voyages
from solo_ocean.kernel.words import listed


def post(state: Voyages, one: Character) -> str:
    return one.section + ", First Officer" * (one.officer and one.seat == state.first_officer)


def sheet(one: Character) -> str:
    traits = listed(one.assets + one.attributes)
    return f'"{one.nickname}", {one.pronouns}, {one.look}. Asset: {traits}. Vulnerability: {one.vulnerability}.'


def ship_sheet(ship: Ship) -> str:
    marks = {ship.notorious: " (Notorious)", ship.problematic: " (Problematic)"}
    assets = listed([asset + marks.get(asset, "") for asset in ship.assets])
    attributes = f" Attributes: {listed(ship.attributes)}." * bool(ship.attributes)
    return f"The {ship.name}, {ship.size} class. Assets: {assets}.{attributes}"


def roster(state: Voyages, seat: int | None) -> list[str]:
    """A seat's own two characters in full and the others in brief. With no seat, all in full."""
    rows = [ship_sheet(state.ship)]
    for player in state.players:
        officer, second = player.officer, player.second
        first = f"{officer.titled} ({post(state, officer)}{', the Foil' * (player.seat == state.foil)})"
        then = f"{second.titled} ({second.section}, {second.ability})"
        if seat in (None, player.seat):
            yours = seat is not None
            rows += [f"{'You: ' * yours}{first}: {sheet(officer)}", f"{'Your second: ' * yours}{then}: {sheet(second)}"]
        else:
            rows.append(f"{first}, {officer.manner}. Second: {then}.")
    return rows
