"""One oracle game of each registered game is checked in, so that a change to its rules shows as a readable diff.

To write or refresh one: python tests/test_playthroughs.py GAME
"""

import sys
from pathlib import Path
from textwrap import shorten

import pytest

from solo_ocean.games import FOLDERS, find
from solo_ocean.host.options import GameOptions
from solo_ocean.log.session import Session

FOLDER = Path(__file__).parent / "playthroughs"


def row(line):
    heard = "" if line.audience is None else f"(to {', '.join(map(str, line.audience)) or 'nobody'}) "
    if line.kind in ("chapter", "heading"):
        return f"\n== {heard}{line.text}"
    if line.kind == "prose":  # Its first words are enough to follow the story by.
        return f"{heard}{line.who}{f' [{line.label}]' if line.label else ''}: {shorten(line.text, 72, placeholder='…')}"
    return f"{heard}{'*' if line.kind == 'event' else '>'} {line.text}"


def playthrough(key, edition=None):
    game = find(key)
    length = "short" if "short" in game.lengths else None
    session = Session.start(GameOptions(seed=1, length=length).setup(game, human=False), edition=edition)
    rows = [f"{game.title}: {session.setup.seats} seats, seed 1, options {session.setup.options}"]
    rows += map(row, session.history.told)
    while question := session.question:
        reply = game.oracle.reply(session.turn())
        if not reply.answer.text:
            chosen = reply.answer.move or ", ".join(value or "-" for value in reply.answer.fields.values())
            rows.append(f"  ? {question.key}, {f'seat {question.seat}' if question.seat >= 0 else 'table'}: {chosen}")
        rows += map(row, session.submit(reply))
    return "\n".join([*rows, f"\nEnding: {session.ending}\n"])


@pytest.mark.parametrize("key", FOLDERS)
def test_the_oracle_plays_as_it_did(key):
    path = FOLDER / f"{key}.txt"
    kept = path.read_text("utf-8") if path.exists() else ""
    assert playthrough(key) == kept, f"If the change is meant, run: python tests/test_playthroughs.py {key}"


@pytest.mark.parametrize("key", ["ocean", "voyages", "astronauts"])
def test_a_first_edition_plays_as_it_was_released(key):
    assert playthrough(key, edition=1) == (FOLDER / f"{key}-edition-1.txt").read_text("utf-8")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for key in sys.argv[1:] or FOLDERS:
        (FOLDER / f"{key}.txt").write_text(playthrough(key), "utf-8", newline="\n")
