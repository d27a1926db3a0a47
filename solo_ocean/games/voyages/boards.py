"""What `/status`, `/world` and `/roster` show."""

from solo_ocean.games.voyages.rules.harm import health
from solo_ocean.games.voyages.rules.pool import CHALLENGES
from solo_ocean.games.voyages.rules.sheets import sheet, ship_sheet
from solo_ocean.games.voyages.rules.state import ROUNDS, TO_FAIL, TO_SUCCEED, TRACK
from solo_ocean.games.voyages.view import VoyagesView
from solo_ocean.kernel import record
from solo_ocean.kernel.view import Prose
from solo_ocean.kernel.words import counted, the


def status(view: VoyagesView, prose: Prose) -> list[str]:
    mission, now = view.mission, view.now
    tally = f"{mission.resolved} of {TO_SUCCEED} resolved, {mission.bad_ends} of {TO_FAIL} bad ends"
    rows = [f"{mission.title or 'The mission'}{f', to {mission.aim}' * bool(mission.aim)}: {tally}."]
    for result in mission.results:
        rows.append(f"  {result.name}: {'resolved' if result.resolved else result.loss or 'a bad end'}.")
    if now and now.round:
        terms = ", ".join([CHALLENGES[now.challenge], *now.keywords, *["alert"] * ("alert" in now.used)])
        rows += [
            f"{now.name} ({terms}): {now.filled} of {now.squares} squares, round {now.round} of {ROUNDS}.",
            f"  Stakes: {prose(now.stakes_ref)}",
            f"  Advantage {now.advantage}, extras {now.extras}, feature pool {now.feature_pool}.",
            *(f"  {'Helping' if one.helping else 'Hindering'}: {one.name}" for one in now.features),
        ]
    for one in view.present or [player.character for player in view.players]:
        dice = counted(view.players[one.seat - 1].personal, "personal die", "personal dice")
        marks = ", you" * (one.seat == view.seat) + ", disabled" * one.disabled
        rows.append(f"{one.titled} ({one.ability}{marks}): {health(one)}; {dice}.")
    return rows


def world(view: VoyagesView, prose: Prose) -> list[str]:
    onward = f" Next: {the(view.mission.heading)}." if view.mission.heading else ""
    guests = [f"{player.guest} is in this scene." for player in view.players if player.guest]
    return [f"Where you are: {the(view.here)}.{onward}", *guests, *record.rows(view.world, view.here), *view.left]


def roster(view: VoyagesView, prose: Prose) -> list[str]:
    rows = [ship_sheet(view.ship), f"  Situation track {view.ship.situations} of {TRACK}."]
    for one in view.crew:
        jobs = {"First Officer": view.first_officer, "the Foil": view.foil}
        posts = [job for job, seat in jobs.items() if seat == one.seat] if one.officer else [one.ability]
        rows += [
            f"{one.titled} ({', '.join([one.section, *posts])}), {'yours' if one.seat == view.seat else one.manner}",
            f"  {sheet(one)}",
            f"  Situation track {one.situations}, {health(one)}.",
        ]
    return rows
