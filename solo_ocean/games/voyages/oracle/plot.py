"""Which written episode the oracle is following, if any."""

import re
from functools import cache, lru_cache

from solo_ocean.english.stems import stems
from solo_ocean.games.voyages.oracle.tables import table
from solo_ocean.games.voyages.rules.state import CAPTAIN
from solo_ocean.games.voyages.view import VoyagesView
from solo_ocean.players.decks import Row
from solo_ocean.players.turns import Turn

_OUTWEIGHED = 4  # How many words of the Captain's own one of the episode's is worth.
_NAME = re.compile(r"(?<=[a-z] )[A-Z]\w+")


def titled(title: str) -> Row | None:
    return next((row for row in table("episodes")["episode"] if row["title"].casefold() == title.casefold()), None)


def known_episode(turn: Turn) -> Row | None:
    """None if a premise, a human GM or a human Captain has set up another story."""
    row = titled(turn.view.mission.title)
    return None if row and turn.human == CAPTAIN and _captain_departs(turn, row["title"]) else row


def episode(turn: Turn) -> Row:
    original: Row = table("sidelines")["original"]
    return known_episode(turn) or original


def guest_names(turn: Turn) -> dict[str, str]:
    """This mission's world, its people and its guest, whichever episode it is."""
    people, decks = table("people"), {"world": "worlds", "folk": "folk", "guest": "guests"}
    return {name: turn.luck.card(people[deck], deck, turn.view.mission.number) for name, deck in decks.items()}


def mission_stated(turn: Turn) -> str:
    """In the Captain's latest words."""
    view: VoyagesView = turn.view
    if view.mission.aim:
        return f"To {view.mission.aim}."
    return turn.story.prose(ref) if (ref := view.mission.amended or view.mission.ref) else ""


def mission_named(turn: Turn) -> str:
    """Only a name is repeated: a quotation would outlive a log that is struck."""
    crew = stems(" ".join([turn.view.ship.name, *(one.titled for one in turn.view.crew)]))
    names = [name for name in _NAME.findall(mission_stated(turn)) if crew.isdisjoint(stems(name))]
    return names[-1] if names else "the object of the Captain's mission"


def _captain_departs(turn: Turn, title: str) -> bool:
    """Whether their mission has a name that the episode lacks, or subjects of its own. A vague one has neither."""
    view: VoyagesView = turn.view
    crew = " ".join([view.ship.name, *(one.name for one in view.crew)])
    said = _subjects(mission_stated(turn)) - stems(crew)
    heart, whole = _words_of(title)
    shared = said & (heart | stems(" ".join(guest_names(turn).values())))
    own, names = said - shared - whole, stems(" ".join(_NAME.findall(mission_stated(turn))))
    # The same world or guest could be in any story, so each counts only once.
    return bool(own & names) or len(own) > _OUTWEIGHED * len(shared & heart) + len(shared - heart)


@lru_cache(maxsize=8)
def _subjects(text: str) -> set[str]:
    return {word for word in stems(text) - stems(table("sidelines")["original"]["routine"]) if word.isalpha()}


@cache
def _words_of(title: str) -> tuple[set[str], set[str]]:
    """Those that say what an episode is about, and those of all of it."""
    row = titled(title)
    assert row
    return stems(f"{row['title']} {row['cues']}") | (stems(row["stage"]) & stems(row["aim"])), stems(str(row))
