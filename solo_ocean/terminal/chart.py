"""Drawing the map."""

from collections.abc import Mapping, Sequence

from solo_ocean.kernel.game import Room
from solo_ocean.kernel.words import listed


def draw(rooms: Sequence[Room], notes: Mapping[str, Sequence[str]]) -> list[str]:
    """The route runs down the page and side rooms branch off it, so a long game stays narrow."""
    by_name = {room.name: room for room in rooms}
    children: dict[str | None, list[Room]] = {}
    for room in rooms:
        children.setdefault(next((link for link in room.links[:1] if link in by_name), None), []).append(room)
    depth: dict[str, int] = {}
    for room in reversed(rooms):
        depth[room.name] = 1 + max((depth.get(child.name, 0) for child in children.get(room.name, ())), default=0)
    rows: list[str] = []

    def route(room: Room | None, first: str, margin: str) -> None:
        while room:
            onward = sorted(children.get(room.name, ()), key=lambda child: depth[child.name])
            sign = "✕" if room.lost else "●" if room.here else "○"
            also = f" (also joins {listed(room.links[1:])})" if len(room.links) > 1 else ""
            rows.append(f"{first}{sign} {room.name}{' · lost' * room.lost}{' ← you are here' * room.here}{also}")
            rail = "│" if onward else " "
            rows.extend(f"{margin}{rail}   note: {note}" for note in notes.get(room.name, ()))
            for side in onward[:-1]:
                route(side, f"{margin}├{'╌' if room.lost or side.lost else '─'}", f"{margin}│ ")
            if onward:
                rows.append(margin + ("╎" if room.lost or onward[-1].lost else "│"))
            room, first = onward[-1] if onward else None, margin

    for start in children.get(None, ()):
        route(start, "", "")
    return rows
