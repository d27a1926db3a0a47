"""What a seat may know: all but an episode's secret, and the human's standing answers."""

from dataclasses import dataclass
from itertools import pairwise

from solo_ocean.games.voyages.rules.state import (
    BADLY_HURT,
    CAPTAIN,
    GM,
    KEEPER,
    ROUNDS,
    TO_FAIL,
    TO_SUCCEED,
    TRACK,
    Character,
    Mission,
    Player,
    Ship,
    Situation,
    Voyages,
)
from solo_ocean.kernel.view import Figure, Gauge, Room, Thread
from solo_ocean.kernel.world import World

_POSTS = {"Command": ("the Captain",), "Medical": ("the Doctor",), "Engineering": ("the Chief",)}


@dataclass(slots=True)
class VoyagesView:
    seat: int
    ship: Ship
    players: list[Player]
    first_officer: int
    foil: int
    mission: Mission
    flown: list[tuple[str, str]]
    places: list[str]
    now: Situation | None
    present: list[Character]
    test_due: bool
    here: str
    world: World
    left: list[str]

    @property
    def me(self) -> Player:
        return self.players[self.seat - 1]

    @property
    def captain(self) -> Character:
        return self.players[CAPTAIN - 1].officer

    @property
    def crew(self) -> list[Character]:
        return [one for player in self.players for one in (player.officer, player.second)]

    def named(self, name: str) -> Character:
        return next(one for one in self.crew if one.name == name)

    def cast(self) -> list[Figure]:
        figures = []
        for player in self.players:
            figures += [Figure(player.seat, player.guest)] * bool(player.guest)
            for one in sorted((player.officer, player.second), key=lambda one: one is not player.character):
                called = _POSTS.get(one.ability, ())
                figures += [Figure(one.seat, one.name, True, one.pronouns, not one.disabled, called)] * bool(one.name)
        return figures

    def tracks(self) -> list[str]:
        mission, now = self.mission, self.now
        tracks = [
            f"mission {mission.resolved}/{TO_SUCCEED}" + f", bad ends {mission.bad_ends}" * bool(mission.bad_ends)
        ]
        if now and now.round:
            bar = "■" * now.filled + "□" * (now.squares - now.filled)
            tracks += [f"{bar} round {now.round}/{ROUNDS}", f"advantage {now.advantage}"]
            tracks += [f"extras {now.extras}"] * bool(now.extras)
        for player in self.players:
            one = player.character
            harm = " down" if one.disabled else f" {one.physical}·{one.mental}" * bool(one.harm)
            if player.seat == self.seat:
                tracks.insert(0, f"{player.name or 'You'}{harm}" + f" +{player.personal}d6" * bool(player.personal))
            elif harm:
                tracks.append(one.name + harm)
        return tracks

    def situation(self) -> str:
        hurt = [one for one in self.present if one.harm >= BADLY_HURT]
        return " ".join(f"{one.name} is {'down' if one.disabled else 'hurt'}." for one in hurt)

    def rooms(self) -> list[Room]:
        """The way that this mission has gone, starting from the ship."""
        route = [f"The {self.ship.name}", *self.places] if self.ship.name else []
        links: dict[str, list[str]] = {place: [] for place in route}
        for before, place in pairwise(route):
            links[place] += [before] * (before != place and before not in links[place])
        return [Room(place, tuple(linked), place == route[-1]) for place, linked in links.items()]

    def gauges(self) -> list[Gauge]:
        now, mission = self.now, self.mission
        top = 3 + 2 * len(self.players)
        return [
            Gauge("Mission", "Resolved", mission.resolved, TO_SUCCEED),
            Gauge("Mission", "Bad ends", mission.bad_ends, TO_FAIL),
            Gauge("Situation", "Squares", now.filled if now else 0, top),
            Gauge("Situation", "Advantage", min(top, now.advantage) if now else 0, top),
            *(Gauge("Harm", one.name, one.harm, TRACK) for one in self.crew if one.name),
        ]

    def threads(self) -> list[Thread]:
        mission, now = self.mission, self.now
        threads = [Thread(title, closed=True) for title, _ in self.flown]
        if mission.title:
            moved = [ref for result in mission.results if result.kind == "mission" for ref in result.refs]
            threads.append(Thread(mission.title, (*filter(None, [mission.ref]), *moved), bool(mission.ending)))
        threads += [Thread(result.name, result.refs, True) for result in mission.results]
        return threads + ([Thread(now.name, (now.ref,))] if now and not now.over else [])


def view(state: Voyages, seat: int) -> VoyagesView:
    return VoyagesView(
        seat,
        state.ship,
        state.players,
        state.first_officer,
        state.foil,
        state.mission,
        state.flown,
        state.places,
        state.situation,
        state.present(),
        state.test_due,
        state.here,
        state.world.known_to(KEEPER if seat == GM or state.mission.revealed else ""),
        state.left,
    )
