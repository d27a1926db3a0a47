"""Which habits a table has and when each begins. The seed decides, and the facilitator is not told."""

from dataclasses import dataclass

from solo_ocean.english.stems import topic_in
from solo_ocean.kernel.setup import Practice
from solo_ocean.log.session import Session
from solo_ocean.practice.table.material import QUIET, Material, Push
from solo_ocean.practice.table.voices import luck

SHORT = 44  # Contributions in the short form, before it looks for a place to stop.
OVERTIME = 8
_SETTLING = 4  # Contributions before anything shows.


@dataclass(frozen=True)
class Difficulty:
    short: int  # How many habits there are in the short form,
    whole: int  # and in a whole game.
    gap: int  # Contributions before a habit that is left alone cuts in again.
    relapse: int = 0  # Contributions before one that was met comes back, once.
    nudges: bool = False


DIFFICULTIES = {
    "easy": Difficulty(3, 4, gap=10, nudges=True),
    "normal": Difficulty(4, 7, gap=8),
    "hard": Difficulty(7, 7, gap=6, relapse=14),
}


def practice(session: Session) -> Practice:
    assert session.setup.practice
    return session.setup.practice


def difficulty(session: Session) -> Difficulty:
    return DIFFICULTIES[practice(session).difficulty]


def onsets(session: Session, material: Material) -> dict[str, int]:
    """The table's habits in order, each with the contribution from which it may show."""
    level, short, chance = difficulty(session), practice(session).short, luck(session, "cast")
    habits = sorted(material.possible(), key=lambda habit: chance.below(10**6, habit))
    habits = habits[: level.short if short else level.whole]
    apart = SHORT // 2 // len(habits) if short else level.gap + 2
    return {habit: _SETTLING + place * apart for place, habit in enumerate(habits)}


def quiet_seat(session: Session, material: Material, seats: list[int]) -> int | None:
    """It is settled at the start, so that no loud habit falls to the same player."""
    return luck(session, "cast").pick(seats, "quiet") if QUIET in onsets(session, material) else None


def happy_to_listen(session: Session) -> bool:
    """Otherwise the quiet player wants in, and can't find a gap. Only asking tells the two apart."""
    return luck(session, "cast").chance(50, "content")


def push(session: Session, material: Material) -> Push:
    """The way in which the tone is pushed: never toward what the table has asked for, or ruled out."""
    agreed = session.setup.agreement
    named = " ".join((agreed.tone, *agreed.avoided))
    fit = [one for one in material.push if not topic_in(named, one.unless)]
    return luck(session, "cast").pick(fit or material.push[:1], "push")
