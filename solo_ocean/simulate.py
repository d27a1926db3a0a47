"""Oracle games in bulk, with no save and no replay."""

import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from typing import Any

from solo_ocean.games import find
from solo_ocean.kernel import dice
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.players import Summary, Turn
from solo_ocean.kernel.questions import Answer, Question
from solo_ocean.kernel.setup import Setup
from solo_ocean.kernel.table import Counts, Table

_WORTH_A_POOL = 200  # Games. Fewer are over before the processes have started.


@dataclass
class _Scraps:
    """A story with prose to look up and no lines. The oracle reads lines only to avoid repeating itself."""

    texts: list[str] = field(default_factory=lambda: [""])

    def lines(self) -> list[Line]:
        return []

    def prose(self, ref: int) -> str:
        return self.texts[ref]

    def summary(self) -> Summary:
        return Summary(0, "")


def play_out(setup: Setup) -> Table[Any]:
    """Play one game. It has the dice and the ending that `generate --model oracle` gives for that seed."""
    game, story, salt = find(setup.game), _Scraps(), dice.salt(setup.seed)

    def oracle(question: Question) -> Answer:
        view = game.view(table.state, question.seat)
        turn = Turn(question, view, story, question.luck(salt), setup.agreement, None)
        advice = game.oracle.advise(turn)
        text = ""
        if question.prose and not advice.move:
            text = game.oracle.spark(turn, advice.fields).text if question.key in game.oracle.reads else "-"
        story.texts.append(text)
        return Answer(text, advice.fields, advice.move)

    table = Table(game, setup, game.start(setup), Counts(), oracle)
    beat: str | None = next(iter(game.beats))
    while beat:
        beat = game.beats[beat](table)
    return table


def _ending(setup: Setup) -> str | None:
    table = play_out(setup)
    return table.game.ending(table.state)


def simulate(setup: Setup, games: int) -> dict[str, Any]:
    """Game k has the set-up's seed plus k."""
    setups = (replace(setup, seed=setup.seed + index) for index in range(games))
    if games < _WORTH_A_POOL:
        tally = Counter(map(_ending, setups))
    else:
        with ProcessPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
            tally = Counter(pool.map(_ending, setups, chunksize=50))
    endings = find(setup.game).endings
    return {"games": games, "win_rate": tally[endings[0]] / games, "endings": {name: tally[name] for name in endings}}
