"""Reading the human's narration by its words: whom it speaks to, whether it is an attempt, and what fits it.

This is only ever advice. It becomes a fact through an answer that the rules check, and the human may correct it.
"""

import re

from solo_ocean.english.stems import stems
from solo_ocean.english.syntax import addressed
from solo_ocean.games.voyages.oracle import draws
from solo_ocean.games.voyages.oracle.casting import Fields
from solo_ocean.games.voyages.oracle.tables import table
from solo_ocean.games.voyages.rules.talk import ANYONE, WORLD
from solo_ocean.games.voyages.view import VoyagesView
from solo_ocean.kernel.scripts import folded
from solo_ocean.kernel.talk import EVERYONE
from solo_ocean.kernel.words import words
from solo_ocean.players.turns import Turn

_POSTS = {
    "Command": "captain skipper",
    "Engineering": "engineering engineer chief",
    "Medical": "doctor doc sickbay",
    "Science": "science",
    "Security": "security tactical",
}
_OUTWARD = re.compile(r"\b(?:hail\w*|computer|channel|this is (?:the|captain))\b", re.I)
_DOING = re.compile(r"(?:^|[.!\"”] +)(?:I|We) (?!(?:say|ask|tell|think|wonder|agree|don't|do not|am|have|want|hope)\b)")
_ASKING = re.compile(r"\?[\"”']?\s*$|^\W*(?:report|status|opinions?|options|suggestions)\b|\bI ask\b", re.I)
_COURTESY = re.compile(r"\b(?:thanks?|well done|good work|sorry|hold on|hang on|hello|agreed)\b", re.I)


def listener(turn: Turn, view: VoyagesView) -> Fields:
    """Whoever is addressed, by name, nickname or post. A deed or a hail is the GM's to answer."""
    heard, options = turn.heard, turn.question.fields[0].options
    said = words(heard)
    calls = {key: {name} for key, name in options.items() if key not in (ANYONE, EVERYONE, WORLD)}
    for key in calls:
        seat, _, part = key.partition(" ")
        if seat.isdecimal() and part in ("officer", "second"):
            one = getattr(view.players[int(seat) - 1], part)
            calls[key] |= set(words(one.nickname)[:1] if f" {one.nickname}" in f" {heard}" else [])
            headed = any(player.officer.section == one.section for player in view.players)
            calls[key] |= set(_POSTS[one.section].split()) if one.officer or not headed else set()
            calls[key] |= {"xo"} if one.officer and one.seat == view.first_officer else set()
    outward = _OUTWARD.search(heard) or draws.speaker(turn).casefold() in said
    if called := addressed(heard, sorted(set().union(*calls.values()))):
        to = next(key for key in calls if called in calls[key])
    else:
        worldly = outward or (_DOING.search(heard) and not _ASKING.search(folded(heard)))
        to = WORLD if WORLD in options and (worldly or ANYONE not in options) else ANYONE
    return {"to": to, "act": "talk"}


def action(turn: Turn, view: VoyagesView) -> Fields:
    heard, one = turn.heard, view.named(turn.question.about["who"])
    kinds, offered = (field.options for field in turn.question.fields)
    told = stems(heard)
    cues = {
        "section": table("plans")["cues"][one.section],
        "asset": " ".join(
            f"{name} {(draws.asset_row(name) or {}).get('cues', '')}" for name in one.assets + one.attributes
        ),
    }
    fits = [fit for fit in offered if told & stems(cues[fit])]
    # What a Captain says aloud is an order, whatever its words.
    if one.ability == "Command" and "section" not in fits and not _DOING.match(heard):
        fits.insert(0, "section")
    chat = _ASKING.search(folded(heard)) or (_COURTESY.search(heard) and len(words(heard)) < 8)
    talk = "talk" in kinds and chat and not (_DOING.search(heard) and fits)
    return {"kind": "talk" if talk else "action", "fits": ",".join(fits)}
