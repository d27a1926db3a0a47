"""Whether a model's games find truths of their own, on the shortest stretch of Ocean that holds one.

    python scripts/first_truths.py OUT.jsonl --model MODEL [--base-url URL] [--games 10] [--no-premise]

It goes on where it stopped. docs/figures.md has the method.
"""

import argparse
import json
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from solo_ocean.config import settings
from solo_ocean.games import LOADED, find
from solo_ocean.games.ocean.rules import clues
from solo_ocean.games.ocean.rules.state import CLUES_TO_SOLVE, Ocean
from solo_ocean.host.options import GameOptions
from solo_ocean.host.seating import AiPlayers, unattended_ai
from solo_ocean.kernel.setup import Setup
from solo_ocean.kernel.table import Table
from solo_ocean.log.session import Session


def _three_clues(table: Table[Ocean]) -> None:
    """In place of the first scene. Every game settles the same mystery, so that their truths can be compared."""
    finder = table.state.survivors[0]
    finder.mystery = 0
    for _ in range(CLUES_TO_SOLVE):
        clues.discover(table, finder)


def _played(ai: AiPlayers, setup: Setup) -> dict[str, Any]:
    session = Session.start(setup, None, ai.name)  # Such a game has no ending, so its save would not open.
    while session.question:
        session.submit(ai.reply(session.turn()))
    mystery, prose = session.position.state.mysteries[0], session.history.prose
    found = {"clues": [prose(clue.ref) for clue in mystery.clues], "truth": prose(mystery.truth)}
    return {"seed": setup.seed, "premise": setup.agreement.premise} | found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--base-url")
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--no-premise", action="store_true")
    asked, ocean = parser.parse_args(), find("ocean")
    game = LOADED["ocean"] = replace(ocean, beats={**ocean.beats, "scene": _three_clues})
    done = len(asked.out.read_text("utf-8").splitlines()) if asked.out.exists() else 0
    with closing(unattended_ai(game, settings.load(model=asked.model, base_url=asked.base_url), print)) as ai:
        for seed in range(done, asked.games):
            setup = GameOptions(seed=seed, seats=2).setup(game, human=False)
            row = _played(ai, setup if asked.no_premise else ai.with_premise(setup))
            with asked.out.open("a", encoding="utf-8") as file:
                print(json.dumps(row, ensure_ascii=False), file=file)
            print(f"{seed}. {row['premise']}\n   {row['truth']}", flush=True)


if __name__ == "__main__":
    main()
