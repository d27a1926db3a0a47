"""Checking a save against the rules."""

from collections import Counter
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, get_args

from solo_ocean import notes, saves
from solo_ocean.games import find
from solo_ocean.kernel import dice
from solo_ocean.kernel.errors import Illegal
from solo_ocean.kernel.game import Game
from solo_ocean.kernel.history import Head, History, Node, Note, Step
from solo_ocean.kernel.players import Author
from solo_ocean.kernel.setup import Setup
from solo_ocean.session import Session, first_step, position_in


def authors(history: History) -> dict[str, int]:
    """Who wrote the prose on the current branch, with a practice table's talk."""
    counts = Counter(step.author for step in history.steps() if step.answer and step.answer.text)
    counts.update(note.author for note in history.notes("habit", "talk", "intervention") if note.lines)
    return {author: counts[author] for author in get_args(Author)}


def _rolls(node: Node) -> tuple[dice.Roll, ...]:
    if isinstance(node, Step):
        return node.rolls
    return (node.roll,) if node.roll else ()


def _difference(recorded: Any, replayed: Any, where: str) -> str:
    """The first place where two pieces of JSON differ, or an empty string."""
    if recorded == replayed:
        return ""
    if isinstance(recorded, dict) and isinstance(replayed, dict) and recorded.keys() == replayed.keys():
        return next(filter(None, (_difference(recorded[key], replayed[key], f"{where}.{key}") for key in recorded)), "")
    if isinstance(recorded, list | tuple) and isinstance(replayed, list | tuple) and len(recorded) == len(replayed):
        pairs = enumerate(zip(recorded, replayed, strict=True))
        return next(filter(None, (_difference(one, other, f"{where}[{index}]") for index, (one, other) in pairs)), "")
    return f"{where.lstrip('.')} is {repr(recorded)[:80]}, but the rules give {repr(replayed)[:80]}"


def _replay_fault(game: Game[Any], setup: Setup, history: History, node: Node) -> str:
    if isinstance(node, Note):
        expected = notes.asked(setup.seed, history, node.text, node.subject) if node.kind == "ask" else node
        return _difference(asdict(node), asdict(expected), "")
    if node.snapshot:  # A field that the state has gained since takes its default, as it does on opening.
        with suppress(ValueError):
            state = game.codec.dump_python(game.codec.validate_python(node.snapshot.state), mode="json")
            node = replace(node, snapshot=replace(node.snapshot, state=state))
    if node.answer is None:
        return _difference(asdict(node), asdict(first_step(game, setup)), "")
    question = position_in(game, setup, history).question
    if question and (question.seat, question.key) != (node.seat, node.key):
        return (
            f"it answers seat {node.seat}'s {node.key!r}, but the rules ask seat {question.seat} for {question.key!r}"
        )
    try:
        at = position_in(game, setup, history, node.answer)
    except Illegal as error:
        return f"the rules refuse its answer: {error}"
    replayed = Step(type="step", parent=None, rolls=at.rolls, lines=at.lines, snapshot=at.snapshot)
    recorded = Step(type="step", parent=None, rolls=node.rolls, lines=node.lines, snapshot=node.snapshot)
    return "" if recorded == replayed else _difference(asdict(recorded), asdict(replayed), "")


def _dice_fault(setup: Setup, history: History, node: Node) -> str:
    """Each roll must be the next for its purpose, with the faces that the seed gives."""
    if not _rolls(node):
        return ""
    before = Counter(roll.purpose for number in history.path for roll in _rolls(history.nodes[number]))
    for roll in _rolls(node):
        due = dice.roll(setup.seed, roll.purpose, before[roll.purpose], len(roll.faces), max(1, roll.sides))
        before[roll.purpose] += 1
        if roll != due:
            return _difference(asdict(roll), asdict(due), "roll")
    return ""


def verify(path: Path) -> dict[str, Any]:
    """Replay every entry on every branch. `problem` names the first line that is wrong."""
    contents = saves.read(path)
    setup, game = contents.header.setup, find(contents.header.setup.game)
    current = contents.header.rules_version == game.rules_version
    history, problem = History(), None
    for number, entry in enumerate(contents.entries, start=2):
        if not isinstance(entry, Head):
            try:
                fault = _replay_fault(game, setup, history, entry) if current else _dice_fault(setup, history, entry)
            except (ValueError, LookupError, ArithmeticError):
                raise saves.Damaged(path, 1, "no game can be played from its set-up") from None
            if fault:
                problem = f"line {number}: {fault}"
                break
        history.add(entry)
    whole = contents.history
    return {
        "ok": problem is None,
        "game": game.key,
        "ending": None if problem else Session.peek(path).ending,
        "rolls": [list(roll.faces) for number in whole.path for roll in _rolls(whole.nodes[number])],
        "authors": authors(whole),
        "checked": "everything" if current else "dice only",
        "undone_past_a_roll": whole.branch in whole.marked,
        "torn": bool(contents.torn),
        "problem": problem,
    }
