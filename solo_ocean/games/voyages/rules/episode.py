"""An AI GM's episode: the secret behind it, the Outsider who speaks for it, and what it leaves behind."""

from solo_ocean.games.voyages.rules.asking import Bridge
from solo_ocean.games.voyages.rules.state import GM, KEEPER, SECRET, Voyages
from solo_ocean.kernel import record
from solo_ocean.kernel.questions import TABLE, quiet
from solo_ocean.kernel.table import Said
from solo_ocean.kernel.words import capital
from solo_ocean.kernel.world import Detail

_MOST_LEFT = 4


def aim_of(table: Bridge, log: Said) -> str:
    """An AI Captain gives it with the log. The table reads it out of a human's."""
    if record.has_world(table) and not log.fields.get("aim"):
        log = table.fill(TABLE, "aim", quiet("aim"), heard=log.ref)
    return log.fields.get("aim", "").removeprefix("to ").rstrip(".")


def plot(table: Bridge) -> None:
    """It follows the Captain's log, so that the mission is theirs. The oracle has written plots, and gives none."""
    state, mission = table.state, table.state.mission
    if not record.has_world(table) or table.setup.human == GM:
        return
    fields = table.fill(GM, "plot", quiet("outsider"), quiet("manner"), quiet(SECRET, True), heard=mission.ref).fields
    state.world = state.world.noting(Detail("theory", SECRET, fields.get(SECRET, ""), KEEPER))
    if record.is_new(state, name := fields.get("outsider", "")):
        state.world = state.world.noting(Detail("stranger", name, fields.get("manner", ""), place=mission.title))
        mission.outsider = name


def hail(table: Bridge) -> int | None:
    """The Outsider has a word in a scene, unless a player has taken the part."""
    state = table.state
    being = state.world.named(state.mission.outsider)
    if not being or any(player.part == "outsider" for player in state.players):
        return None
    state.world = state.world.noting(Detail(being.sort, being.name, place=state.here))
    return table.narrate(GM, "hail", f"Speak as {being.name}.", label=capital(being.name), being=being.name).ref


def twist(table: Bridge) -> None:
    """The secret comes out before the last situation, or else at the end."""
    state = table.state
    if state.world.theory(SECRET) and not state.mission.revealed:
        table.narrate(GM, "twist", "What is really going on?", label="Discovery", keep="chapter")
        state.mission.revealed = True


def leave(state: Voyages) -> None:
    """What a later mission may bring back."""
    mission = state.mission
    told = [state.world.theory(SECRET), *(result.loss for result in mission.results if not result.resolved)]
    met = f", with {mission.outsider}" * bool(mission.outsider)
    facts = "".join(f" {capital(one.rstrip('.'))}." for one in told if one)
    state.left = [*state.left, f'"{mission.title}"{met}, {mission.ending}.{facts}'][-_MOST_LEFT:]
