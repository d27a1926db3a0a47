"""What a facilitator meant, to whom, and how kindly: as a model reads it, or else as the word lists guess."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, field_validator

from solo_ocean.english.sentences import gist
from solo_ocean.kernel.words import listed
from solo_ocean.practice.asking import Asker
from solo_ocean.practice.table import manner, stepwise
from solo_ocean.practice.table.director import Director
from solo_ocean.practice.table.material import QUIET
from solo_ocean.practice.table.record import RULING, SAY, SEND_BACK, SPOTLIGHT, TELL, names
from solo_ocean.practice.table.remarks import INVITE, LISTS, MANNER, MEANING, MEANINGS, OTHER, PRAISE, Act, Reading

_OCCASIONS = {TELL: "in private", SEND_BACK: "sending the last answer back", RULING: "as a ruling"}
_HEARD, _HEARD_TOKENS = 6, 80


class _Whole(BaseModel):
    to: str
    means: str
    manner: Literal["kind", "sharp"]
    sure: bool

    @field_validator("means", "manner", mode="before")
    @classmethod
    def _folded(cls, word: object) -> object:
        return word.strip().casefold() if isinstance(word, str) else word


def read(director: Director, act: Act, asker: Asker | None) -> Act:
    """A command that names a player has settled whom it is for."""
    if not act.words or act.reading.by or act.author != "human":
        return act
    found = None
    if asker and not asker.small:
        said = (one.line for one in director.record.said[-_HEARD:])
        heard = [f"{line.who}: {gist(' '.join(line.text.split()), _HEARD_TOKENS)}" for line in said]
        found = by_model(asker, act, director.players, names(director.session), heard)
    seat, reading = found or _guess(director, act)
    return replace(act, seat=seat if act.kind == SAY else act.seat, reading=reading)


def by_model(
    asker: Asker, act: Act, players: Mapping[int, str], called: Mapping[str, int], heard: Sequence[str]
) -> tuple[int | None, Reading] | None:
    """None if the reply is of no use."""
    words = " ".join(act.words.split())
    if asker.stepwise:
        named = {players[seat]: seat for seat in manner.mentioned(words, called) if act.kind == SAY}
        return stepwise.read(asker, words, "".join(heard[-1:]), called, named)
    to = "" if act.seat is None else f"to {players[act.seat]}"
    values = {"players": listed(list(players.values())), "heard": "\n".join(heard), "words": words}
    values["occasion"] = ", ".join(filter(None, (to, _OCCASIONS.get(act.kind, "aloud"))))
    if not (reply := asker.whole("table_read", values, _Whole)) or reply.means not in MEANINGS:
        return None
    doubts = () if reply.sure else (MANNER, MEANING)
    return called.get(reply.to.strip().casefold()), Reading(
        MEANINGS[reply.means], reply.manner == "sharp", asker.name, doubts
    )


def _guess(director: Director, act: Act) -> tuple[int | None, Reading]:
    seat = manner.addressed(act.words, names(director.session)) if act.kind == SAY else act.seat
    sharp = manner.harsh(act.words) or (seat is not None and seat == director.quiet and manner.pushy(act.words))
    means = _guessed_meaning(director, replace(act, seat=seat), bool(sharp))
    return seat, Reading(means, bool(sharp), LISTS, (MANNER, MEANING))


def _guessed_meaning(director: Director, act: Act, sharp: bool) -> str:
    """Empty if it seems to ask for something, and the lists can't tell what."""
    if manner.only_praise(act.words) and not sharp:
        return PRAISE
    theirs = [one for one in director.record.open_courses() if act.seat in (None, one.seat)]
    cues = {one.habit: manner.cues_in(act.words, director.material.habit[one.habit].cues) for one in theirs}
    loud = [one for one in theirs if one.habit != QUIET]
    best = max(loud, key=lambda one: (cues[one.habit], one.showings[-1].entry), default=None)
    if best and cues[best.habit] > (act.seat is None and act.kind == SAY):  # To the table, one cue is chance.
        return best.habit
    if act.seat is None:
        return OTHER
    if act.kind == SPOTLIGHT or manner.invites(act.words):
        return INVITE
    if QUIET in cues and (cues[QUIET] or "?" in act.words):
        return QUIET
    asks = act.kind == TELL or (act.kind == SAY and manner.corrects(act.words))
    return "" if asks and not (sharp or manner.apologises(act.words)) else OTHER
