"""Whether a model's games find truths of their own, on the shortest stretch of Ocean that holds one.

    python scripts/first_truths.py OUT --model MODEL [--base-url URL] [--games 8] [--no-premise]

It goes on where it stopped, and prints each game's premise and truth. docs/figures.md has the method.
"""

import argparse
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from solo_ocean.config import settings
from solo_ocean.games import LOADED, find
from solo_ocean.games.ocean.rules import clues
from solo_ocean.games.ocean.rules.state import CLUES_TO_SOLVE, Ocean
from solo_ocean.host.options import GameOptions
from solo_ocean.host.seating import unattended_ai
from solo_ocean.kernel.table import Table
from solo_ocean.log.session import Session


def _three_clues(table: Table[Ocean]) -> None:
    """In place of the first scene. Every game settles the same mystery, so that their truths can be compared."""
    finder = table.state.survivors[0]
    finder.mystery = 0
    for _ in range(CLUES_TO_SOLVE):
        clues.discover(table, finder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--base-url")
    parser.add_argument("--games", type=int, default=8)
    parser.add_argument("--no-premise", action="store_true")
    asked, ocean = parser.parse_args(), find("ocean")
    game = LOADED["ocean"] = replace(ocean, beats={**ocean.beats, "scene": _three_clues})
    with closing(unattended_ai(game, settings.load(model=asked.model, base_url=asked.base_url), print)) as ai:
        for seed in range(asked.games):
            if (path := asked.out / f"{seed}.jsonl").exists():
                session = Session.resume(path)
            else:
                setup = GameOptions(seed=seed, seats=2).setup(game, human=False)
                session = Session.start(setup if asked.no_premise else ai.with_premise(setup), path, ai.name)
            with session:
                while session.question:
                    session.submit(ai.reply(session.turn()))
                truth = session.history.prose(session.position.state.mysteries[0].truth)
                print(f"{seed}. {session.setup.agreement.premise}\n   {truth}", flush=True)


if __name__ == "__main__":
    main()
