"""Oracle games in bulk, with no save and no replay."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from solo_ocean.batch import workers
from solo_ocean.games import find
from solo_ocean.kernel import dice
from solo_ocean.kernel.history import Summary
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.questions import Answer, Question
from solo_ocean.kernel.setup import Setup
from solo_ocean.kernel.table import Counts, Table
from solo_ocean.kernel.teaching import Remark
from solo_ocean.players.turns import Turn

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


def play_out(setup: Setup, edition: int | None = None) -> Table[Any]:
    """Play one game. It has the dice and the ending that `generate --model oracle` gives for that seed."""
    game, story, salt = find(setup.game).edition(edition), _Scraps(), dice.salt(setup.seed)

    def oracle(question: Question) -> Answer:
        view = game.view(table.state, question.seat)
        turn = Turn(question, view, story, question.luck(salt, game.strides), setup.agreement, None)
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


def came_up(table: Table[Any]) -> set[str]:
    return {remark.topic for remark in table.remarks if isinstance(remark, Remark)}


def _outcome(setup: Setup) -> tuple[str | None, set[str]]:
    table = play_out(setup)
    return table.game.ending(table.state), came_up(table)


def simulate(setup: Setup, games: int) -> dict[str, Any]:
    """Game k has the set-up's seed plus k."""
    setups = (replace(setup, seed=setup.seed + index) for index in range(games))
    game = find(setup.game)
    endings: Counter[str | None] = Counter()
    topics: Counter[str] = Counter()
    with workers.pool(workers.available(8)) as pool:
        outcomes = map(_outcome, setups) if games < _WORTH_A_POOL else pool.map(_outcome, setups, chunksize=10)
        for ending, seen in outcomes:
            endings[ending] += 1
            topics.update(seen)
    return {
        "games": games,
        "win_rate": endings[game.endings[0]] / games,
        "endings": {name: endings[name] for name in game.endings},
        "came_up": {topic: topics[topic] for topic in game.topics},
    }
