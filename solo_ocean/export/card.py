"""The data card for a folder of data-set files."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from solo_ocean.english.sentences import sentences
from solo_ocean.export.dataset import WITHHELD
from solo_ocean.export.markdown import one_row
from solo_ocean.export.pages import environment
from solo_ocean.export.repetition import Repetition
from solo_ocean.games import find
from solo_ocean.kernel.errors import Problem
from solo_ocean.kernel.words import counted, listed
from solo_ocean.log.saves import write_whole

_MARK = b"pretty_name: Solo Ocean example games"
_WRITERS = {"human": "A human", "oracle": "The built-in oracle", "stand_in": "The oracle, for a rejected reply"}


@dataclass
class _Tally:
    games: Counter[str] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    rows: Counter[str] = field(default_factory=Counter)  # These three are by writer.
    written: Counter[str] = field(default_factory=Counter)
    supplied: Counter[str] = field(default_factory=Counter)
    seeds: tuple[int, ...] = ()  # The lowest and the highest.
    replies: Repetition = field(default_factory=Repetition)
    sentences: Repetition = field(default_factory=Repetition)

    def add_game(self, rows: Iterable[dict[str, Any]]) -> None:
        replies: list[str] = []
        for row in rows:
            self._add(row, not replies)
            replies.append(row["messages"][-1]["content"])
        self.replies.add(replies)
        self.sentences.add(sentence for reply in replies for sentence in sentences(reply))

    def _add(self, row: dict[str, Any], first: bool) -> None:
        writer = row["model"] if row["author"] == "model" else _WRITERS[row["author"]]
        self.rows[writer] += 1
        self.written[writer] += len(row["messages"][-1]["content"])
        self.supplied[writer] += row["supplied"]
        if first:
            self.games[row["game"]] += 1
            self.endings[row["ending"] or "unfinished"] += 1
            if row["seed"] != WITHHELD:
                self.seeds = (min((*self.seeds, row["seed"])), max((*self.seeds, row["seed"])))


def write_card(folder: Path) -> None:
    """Write `README.md` there. Files are read a row at a time, so a batch of any size fits in memory."""
    tally = _Tally()
    for path in sorted(folder.glob("*.jsonl")):
        with path.open(encoding="utf-8-sig") as rows:
            try:
                tally.add_game(map(json.loads, filter(str.strip, rows)))
            except (ValueError, LookupError, TypeError):
                raise Problem(f"{path} is not a data set that `export` wrote, so no card was made.") from None
    games = {find(key).title: count for key, count in tally.games.items()}
    card = environment.get_template("card.md").render(
        games=listed([f"{counted(count, 'game')} of {title}" for title, count in games.items()]) or "No games",
        rows=tally.rows.total(),
        seeds=" to ".join(map(str, dict.fromkeys(tally.seeds))),
        endings=listed([f"{count} {one_row(ending)}" for ending, count in tally.endings.most_common()]),
        writers=[
            (one_row(writer), rows, tally.supplied[writer] / max(1, tally.written[writer]))
            for writer, rows in tally.rows.most_common()
        ],
        several=tally.games.total() > 1,
        replies=tally.replies,
        sentences=tally.sentences,
        credits=[one_row(find(key).credit) for key in tally.games],
    )
    path = folder / "README.md"
    if path.is_file() and _MARK not in path.read_bytes():
        raise Problem(f"{path} is not a card that Solo Ocean wrote, so it was left alone and no card was made.")
    write_whole(path, card.encode())
