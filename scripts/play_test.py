"""A scripted human with odd ideas plays a game with a model, and every case is kept for a judge to read.

    python scripts/play_test.py play OUT --model MODEL [--base-url URL] [--game GAME] [--set tuning] [--story NAME]
    python scripts/play_test.py sheets OUT [--game GAME]      # what the judges read
    python scripts/play_test.py figures OUT [--game GAME]     # once their labels are in OUT/labels*.json

`play` goes on where it stopped. docs/figures.md has the method.
"""

import argparse
import tomllib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from play_tests import report
from play_tests.astronauts import AstronautsStory
from play_tests.ocean import OceanStory
from play_tests.report import Row
from play_tests.story import Story
from play_tests.voyages import VoyagesStory

from solo_ocean.config import settings
from solo_ocean.games import LOADED
from solo_ocean.host.seating import AiPlayers
from solo_ocean.llm.watcher import Watcher

STORIES: dict[str, type[Story]] = {"ocean": OceanStory, "voyages": VoyagesStory, "astronauts": AstronautsStory}


def stories(game: str, name: str, only: list[str]) -> Iterator[Row]:
    scripts = tomllib.loads((Path(__file__).parent / "stories" / game / f"{name}.toml").read_text("utf-8"))["story"]
    return (script for script in scripts if not only or script["name"] in only)


def play(asked: argparse.Namespace) -> None:
    kind = STORIES[asked.game]
    game = LOADED[asked.game] = kind.rigged()
    asked.out.mkdir(parents=True, exist_ok=True)

    def seated(guided: bool) -> closing[AiPlayers]:
        chosen = settings.load(model=asked.model, base_url=asked.base_url, guided=guided)
        return closing(AiPlayers(game, chosen, Watcher()))

    for script in stories(asked.game, asked.set, asked.story):
        with seated(guided=False) as ai, (story := kind(script, asked.out, ai)).session:
            story.play()
            story.sum_up()
        print(f"{story.name}: {ai.usage}", flush=True)
        if not asked.no_pairs:
            with seated(guided=True) as ai:
                story.compare(ai)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("do", choices=("play", "sheets", "figures"))
    parser.add_argument("out", type=Path)
    parser.add_argument("--game", default="ocean", choices=STORIES)
    parser.add_argument("--model")
    parser.add_argument("--base-url")
    parser.add_argument("--set", default="held-out", choices=("tuning", "held-out", "held-out-large"))
    parser.add_argument("--story", action="append", default=[])
    parser.add_argument("--no-pairs", action="store_true", help="Leave out the comparison with the guided player.")
    asked = parser.parse_args()
    if asked.do == "play":
        play(asked)
    else:
        print(getattr(report, asked.do)(asked.out, asked.game))


if __name__ == "__main__":
    main()
