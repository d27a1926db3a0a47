"""Checking a save against the rules."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, get_args

from solo_ocean.games import find
from solo_ocean.games.declaration import Game
from solo_ocean.kernel.entries import Author, Note, Step, rolls_of
from solo_ocean.kernel.errors import Illegal, Problem
from solo_ocean.kernel.history import History
from solo_ocean.kernel.lines import FACILITATOR
from solo_ocean.kernel.setup import Setup
from solo_ocean.log import notes, saves
from solo_ocean.log.session import Session, first_step, position_in


def authors(history: History) -> dict[str, int]:
    """Who wrote the prose on the current branch, with a practice table's talk."""
    counts = Counter(step.author for step in history.steps() if step.answer and step.answer.text)
    counts.update(note.author for note in history.notes("habit", "talk", "intervention") if note.lines)
    return {author: counts[author] for author in get_args(Author)}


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


def _note_fault(setup: Setup, note: Note, asks: int) -> str:
    if any(line.ref is not None for line in note.lines):
        return "a note quotes an answer"
    seats = {note.seat}.union(*((line.seat, *(line.audience or ())) for line in note.lines)) - {None, FACILITATOR}
    if not seats.issubset(range(setup.seats + 1)):
        return "it names a seat that isn't there"
    if note.kind != "ask":
        return "only a question to the dice has a roll" * bool(note.roll)
    due = notes.asked(setup.seed, note.parent, asks, note.text, note.subject)
    return "" if note == due else _difference(asdict(note), asdict(due), "")


def _step_fault(game: Game[Any], setup: Setup, history: History, node: Step) -> str:
    if node.snapshot:  # A field that the state has gained since takes its default, as it does on opening.
        with suppress(ValueError):
            state = game.codec.dump_python(game.codec.validate_python(node.snapshot.state), mode="json")
            node = replace(node, snapshot=replace(node.snapshot, state=state))
    if node.answer is None:
        return _difference(asdict(node), asdict(first_step(game, setup)), "")
    question = position_in(game, setup, history, at=node.parent).question
    if question and (question.seat, question.key) != (node.seat, node.key):
        return (
            f"it answers seat {node.seat}'s {node.key!r}, but the rules ask seat {question.seat} for {question.key!r}"
        )
    try:
        at = position_in(game, setup, history, node.answer, at=node.parent)
    except Illegal as error:
        return f"the rules refuse its answer: {error}"
    replayed = Step(type="step", parent=None, rolls=at.rolls, lines=at.lines, snapshot=at.snapshot)
    recorded = Step(type="step", parent=None, rolls=node.rolls, lines=node.lines, snapshot=node.snapshot)
    return "" if recorded == replayed else _difference(asdict(recorded), asdict(replayed), "")


def _first_fault(contents: saves.Contents) -> tuple[int, str] | None:
    """The first line that is wrong, on any branch, and why."""
    setup, history = contents.header.setup, contents.history
    game = find(setup.game).edition(contents.header.rules_version)
    asks: dict[int | None, int] = {None: 0}  # Questions to the dice, up to each entry.
    for number, node in history.nodes.items():
        try:
            if isinstance(node, Note):
                fault = _note_fault(setup, node, asks[node.parent])
            else:
                fault = _step_fault(game, setup, history, node)
        except Exception as error:  # The rules trust their set-up, so nonsense in it may raise anything.
            fault = f"the rules can't play it ({saves.reason(error)})"
        if fault:
            return number, fault
        asks[number] = asks[node.parent] + (isinstance(node, Note) and node.kind == "ask")
    return None


def verify(path: Path) -> dict[str, Any]:
    """Replay every entry on every branch. `problem` names the first line that is wrong."""
    contents = saves.read(path)
    history, fault = contents.history, _first_fault(contents)
    return {
        "ok": not fault,
        "game": contents.header.setup.game,
        "ending": None if fault else Session.opened(path, replace(contents, history=history.copy())).ending,
        "rolls": [list(roll.faces) for number in history.path for roll in rolls_of(history.nodes[number])],
        "authors": authors(history),
        "checked": "everything",
        "undone_past_a_roll": history.branch in history.marked,
        "torn": contents.torn,
        "problem": "line {}: {}".format(*fault) if fault else None,
    }


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Turn a crash into a `Problem` if that save is damaged. If it is sound the fault is ours, and is left to show.

    Opening does not replay a whole game, so a state that was tampered with may fail only later, and anywhere.
    """
    try:
        yield
    except (Problem, OSError, EOFError):
        raise
    except Exception:
        if saves.is_save(path) and (fault := _first_fault(saves.read(path))):
            raise Problem(f"{path} is damaged at line {fault[0]}: {fault[1]}.") from None
        raise
