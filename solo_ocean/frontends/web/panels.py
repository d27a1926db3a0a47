"""What stands beside the story, all of it from the seat's own view."""

from dataclasses import asdict
from functools import lru_cache
from typing import Any

from solo_ocean.config import portraits
from solo_ocean.export.floor_plan import Plan, lay_out
from solo_ocean.export.ledger import Spot
from solo_ocean.frontends.web.story import indented
from solo_ocean.host.commands.common import WORLD
from solo_ocean.host.host import Host
from solo_ocean.kernel.setup import Character
from solo_ocean.kernel.view import Gauge, View
from solo_ocean.kernel.words import capital, clean
from solo_ocean.log import notes

_LEAST_COLUMNS = 3
_CLUES = "clues"  # The board that the threads already show.


def portrait(character: Character) -> str:
    path = portraits.path_of(character)
    return f"/portraits/{path.name}" if path.is_file() else ""


def panels(host: Host) -> dict[str, Any]:
    session, view = host.session, host.view(host.seat)
    story, names = session.story(host.seat), {figure.name for figure in view.cast()}
    boards = {name: indented(board.show(view, story.prose)) for name, board in session.game.boards.items()}
    titles = {thread.title: thread for thread in view.threads()}
    counting = {gauge.name: asdict(gauge) for gauge in view.gauges() if gauge.name in titles}
    # A card that is on two threads goes with the later one, which is the narrower.
    pinned = {ref: title for title, thread in titles.items() for ref in thread.refs}
    return {
        "characters": _characters(host, view),
        "tracks": list(view.tracks()),
        "gauges": [asdict(one) for one in view.gauges() if _owner(one, names) is None and one.name not in titles],
        "threads": [
            {
                "title": title,
                "closed": thread.closed,
                "gauge": counting.get(title),
                "cards": [clean(text) for ref in thread.refs if pinned[ref] == title and (text := story.prose(ref))],
            }
            for title, thread in titles.items()
        ],
        "world": boards.pop(WORLD, []),
        "boards": {capital(name): rows for name, rows in boards.items() if name != _CLUES},
        "map": _map(host),
    }


def _owner(gauge: Gauge, names: set[str]) -> str | None:
    return next((name for name in (gauge.name, gauge.name.rpartition(", ")[0]) if name in names), None)


def _characters(host: Host, view: View) -> list[dict[str, Any]]:
    given = {one.name.casefold(): one for one in host.session.setup.cast}
    cast, spare = view.cast(), dict(host.session.game.spare_dice(view))
    names, gauges = {figure.name for figure in cast}, view.gauges()
    return [
        {
            "name": figure.name,
            "pronouns": figure.pronouns,
            "colour": figure.seat % 8,
            "yours": figure.seat == host.seat,
            "state": "dead" if not figure.alive else "" if figure.able else "down",
            "portrait": portrait(given[figure.name.casefold()]) if figure.name.casefold() in given else "",
            "gauges": [
                asdict(one) | {"name": capital(one.name.removeprefix(figure.name).lstrip(", ")) or one.group}
                for one in gauges
                if _owner(one, names) == figure.name
            ],
            "dice": spare.pop(figure.seat, 0),  # They go with the first of a seat's characters, who is in play.
        }
        for figure in cast
    ]


@lru_cache(maxsize=4)
def _plan(rooms: tuple[tuple[str, tuple[str, ...], bool], ...]) -> Plan:
    return lay_out([Spot(name, 0, list(links), lost=lost) for name, links, lost in rooms])


def _map(host: Host) -> dict[str, Any]:
    rooms, marks = notes.rooms(host.session), host.session.history.notes("mark")
    plan, here = _plan(tuple((one.name, one.links, one.lost) for one in rooms)), [one.name for one in rooms if one.here]
    return {
        "rows": plan.rows,
        "columns": max([_LEAST_COLUMNS, *(column + 1 for _, (_, column) in plan.rooms)]),
        "ways": plan.ways,
        "rooms": [
            {
                "name": spot.name,
                "cell": cell,
                "here": spot.name in here,
                "lost": spot.lost,
                "joins": [one.name for one in rooms if one.name in spot.links or spot.name in one.links],
                "notes": [mark.text for mark in marks if mark.subject == spot.name],
            }
            for spot, cell in plan.rooms
        ],
    }
