"""Keeping the world's record, in any game: what narration brings into it, and the human's corrections."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Protocol

from solo_ocean.kernel.questions import MAX_NAME, PASS, Field, quiet
from solo_ocean.kernel.table import Move, Said, Table
from solo_ocean.kernel.words import capital, the, words
from solo_ocean.kernel.world import Detail, Sort, World, names, same

_BROUGHT_IN: dict[str, Sort] = {"thing": "thing", "keeps": "thing", "stranger": "stranger"}


class Recorded(Protocol):
    """A state that has a record."""

    world: World

    @property
    def here(self) -> str: ...

    def bearers(self) -> Sequence[str]:
        """Who could carry something."""

    def taken(self) -> Sequence[str]:
        """The names that nothing new may have: characters, places, and what was lost for good."""


def has_world(table: Table[Any]) -> bool:
    """The record came with each game's second edition."""
    return table.game.rules_version > 1


def details(table: Table[Any], *names: str, secret: bool = False) -> list[Field]:
    """Quiet fields for the record."""
    return [quiet(name, secret) for name in names if has_world(table)]


def unowned(name: str) -> str:
    """`my lamp` and `a lamp` are the lamp."""
    return re.sub(r"(?i)^(?:an?|my|our|your|his|her|their) ", "", name)


def is_new(state: Recorded, name: str) -> bool:
    return bool(words(name)) and len(name) <= MAX_NAME and not any(same(name, known) for known in state.taken())


def note(table: Table[Any], said: Said, bearer: str = "") -> None:
    """Copy an answer's things and strangers into the record. `bearer` has whatever it keeps."""
    state: Recorded = table.state
    for field, sort in _BROUGHT_IN.items():
        if not is_new(state, name := unowned(said.fields.get(field, ""))):
            continue
        known = state.world.named(name)
        if field == "keeps" and bearer and not (known and (known.owner == bearer or known.sort != sort)):
            state.world = state.world.noting(Detail(sort, the(name), owner=bearer))
            table.say("rule", f"{bearer} has {known.name if known else the(name)}.")
        elif not known:
            state.world = state.world.noting(Detail(sort, the(name), place=state.here))


def hand_over(table: Table[Any], thing: Detail, receiver: str) -> None:
    table.state.world = table.state.world.noting(replace(thing, owner=receiver, place=""))
    table.say("event", f"{receiver} now has {thing.name}.")


def correct(table: Table[Any], seat: int) -> None:
    """`/world`: describe something afresh, hand it over, or drop it."""
    state: Recorded = table.state
    bearers = {name: name for name in state.bearers()}
    changes = {"describe": "describe something, new or known"}
    changes |= {"give": "say who has a thing"} if bearers and state.world.of("thing") else {}
    changes |= {"drop": "drop something from the record"} if state.world.of("thing", "stranger") else {}
    fields = table.fill(
        seat,
        "world",
        Field("change", "Correct the record how? Enter drops the idea.", changes),
        Field("name", "What is it called?", kind="name", when=("change", ("describe",))),
        replace(quiet("about"), when=("change", ("describe",))),
        Field("thing", "Which?", names(state.world.of("thing")), when=("change", ("give",))),
        Field("to", "Who has it?", bearers, when=("change", ("give",))),
        Field("gone", "Which?", names(state.world.of("thing", "stranger")), when=("change", ("drop",))),
        exits=(PASS,),
    ).fields
    if not fields:
        return
    known = state.world.named(fields.get("name") or fields.get("thing") or fields["gone"])
    if "name" in fields:
        new = replace(known or Detail("thing", the(fields["name"]), place=state.here), about=fields.get("about", ""))
        state.world = state.world.noting(new)
        table.say("event", f"{capital(new.name)}: {new.about or 'it is here.'}", keep="chapter")
    elif known and "to" in fields:
        hand_over(table, known, fields["to"])
    elif known:
        state.world = state.world.without(known)
        table.say("event", f"{capital(known.name)} is no longer part of the story.", keep="chapter")


CORRECT: Move[Any] = Move("Correct the record", play=correct)


def rows(world: World, here: str) -> list[str]:
    """Its strangers and things, for `/world`."""
    found = []
    for one in world.of("stranger", "thing"):
        where = f"with {one.owner}" if one.owner else "here" if one.place == here else f"in {the(one.place)}"
        found.append(f"{capital(one.name)} is {where}. {one.about}".strip())
    return found
