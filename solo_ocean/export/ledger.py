"""What a game's views add up to over time: its gauges, its threads and its map."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from solo_ocean.export.charts import Series
from solo_ocean.export.excerpts import is_heading
from solo_ocean.export.outline import Section
from solo_ocean.export.visible import Stop, VisibleGame
from solo_ocean.kernel.entries import Note
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.view import Thread


@dataclass(slots=True)
class Spot:
    """A room, with all that was ever known of it."""

    name: str
    section: int  # Where it first came up.
    links: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    lost: bool = False
    here: bool = False


def _opens_chapter(stop: Stop) -> bool:
    return any(isinstance(told, Line) and told.kind == "chapter" for told in stop.told)


def gauges(visible: VisibleGame, sections: Sequence[Section]) -> dict[str, list[Series]]:
    """Each group's series, with a value at the end of each section."""
    if not visible.replayed:
        return {}
    views = []
    for following in sections[1:]:
        stop = visible.stops[following.start]
        # One answer can settle a scene and bring on the next heading.
        settles = not is_heading(stop.told[0]) and not _opens_chapter(stop)
        views.append(visible.stops[following.start if settles else max(0, following.start - 1)].view)
    readings = [
        {(gauge.group, gauge.name): gauge for gauge in view.gauges()} for view in (*views, visible.views[-1]) if view
    ]
    seats = {one.name: one.seat for one in visible.cast()}
    groups: dict[str, list[Series]] = {}
    for (group, name), last in {key: gauge for one in readings for key, gauge in one.items()}.items():
        values = [one[group, name].value if (group, name) in one else None for one in readings]
        groups.setdefault(group, []).append(Series(name, values, last.top, seats.get(name.partition(", ")[0], 7)))
    return groups


def threads(visible: VisibleGame) -> list[Thread]:
    """Each as it was last seen. A later chapter may open another with the same title."""
    done: list[Thread] = []
    latest: dict[str, Thread] = {}
    for stop in visible.stops:
        for thread in stop.view.threads() if stop.view else ():
            earlier = latest.get(thread.title)
            if earlier and thread.closed and not thread.refs:  # A game may forget the details of what is over.
                thread = replace(thread, refs=earlier.refs)
            elif earlier and _opens_chapter(stop) and not set(earlier.refs) <= set(thread.refs):
                done.append(earlier)
            latest[thread.title] = thread
    return [*done, *(latest.values() if visible.replayed else visible.views[-1].threads())]


def spots(visible: VisibleGame, sections: Sequence[Section]) -> list[Spot]:
    """The rooms of every chapter in the order in which they came up, with the human's own rooms and notes."""
    starts = [section.start for section in sections]
    found: dict[str, Spot] = {}

    def spot(name: str, at: int, links: Sequence[str] = ()) -> Spot:
        one = found.setdefault(name.casefold(), Spot(name, max(0, bisect_right(starts, at) - 1)))
        one.links += [link for link in links if link not in one.links]
        return one

    for at, stop in enumerate(visible.stops):
        node, view = stop.node, stop.view if at else visible.views[0]
        for room in view.rooms() if view else ():
            spot(room.name, at, room.links).lost = room.lost
        if isinstance(node, Note) and node.kind == "room":
            spot(node.text, at, [node.subject])
        elif isinstance(node, Note) and node.kind == "mark":
            spot(node.subject, at).notes.append(node.text)
    for room in visible.views[-1].rooms():
        found[room.name.casefold()].here = room.here
    return list(found.values())
