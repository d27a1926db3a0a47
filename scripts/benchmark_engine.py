"""What the program itself costs, with no model: answers, saves and memory. See docs/figures.md.

python scripts/benchmark_engine.py
"""

import gc
import os
import resource
import tempfile
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from statistics import fmean, median

from solo_ocean.__main__ import OBJECTS_BETWEEN_COLLECTIONS
from solo_ocean.games import find
from solo_ocean.host.options import GameOptions
from solo_ocean.kernel.questions import Answer
from solo_ocean.log.session import Session
from solo_ocean.players.turns import Reply

GAME = find("ocean")
REPEATS = 15
AROUND = 50  # Answers on each side of the one that is named, since single ones differ by kind.


def seconds(job: Callable[[], object]) -> float:
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def played(path: Path, seed: int, answers: int) -> tuple[list[float], int]:
    """The time of each answer, and how many the first story took. Sequels are accepted until there are enough."""
    times: list[float] = []
    usual = 0
    with Session.start(GameOptions(seed=seed, name="Mara").setup(GAME, human=True), path) as session:

        def answer() -> None:
            turn = session.turn()
            more = turn.question.key == "sequel"
            session.submit(Reply(Answer("", {"sequel": "yes"}), "human") if more else GAME.oracle.reply(turn))

        while session.question and len(times) < answers:
            usual = usual or (len(times) if session.ending else 0)
            times.append(seconds(answer))
    return times, usual


def answers(folder: Path) -> None:
    for seed in range(100):  # Some games end with nobody left for a sequel.
        usual = played(folder / f"{seed}.jsonl", seed, 1000)[1]
        if usual and len(played(long := folder / f"{seed}-long.jsonl", seed, 10 * usual)[0]) == 10 * usual:
            break
    # One stall of the disk or the collector outweighs a hundred answers, so the game is played several times.
    games = [played(folder / f"again-{again}.jsonl", seed, 2000 + AROUND)[0] for again in range(5)]
    early, late = (median(fmean(times[at - AROUND : at + AROUND]) for times in games) for at in (100, 2000))
    print(f"answer 100: {early * 1000:.2f} ms; answer 2,000: {late * 1000:.2f} ms, {late / early:.2f}×")
    played(short := folder / "short.jsonl", seed, usual)
    sizes = [path.stat().st_size for path in (short, long)]
    print(f"seed {seed}, {usual} answers: {sizes[0]:,} bytes; ten times as many: {sizes[1] / sizes[0]:.1f}×")
    rounds = [[seconds(lambda: resume(path)) for path in (short, long)] for _ in range(REPEATS)]  # noqa: B023
    quick, slow = (median(times) for times in zip(*rounds, strict=True))
    print(f"resuming: {quick * 1000:.0f} ms; ten times as many: {slow / quick:.1f}×")
    print(f"peak memory, with the model layer and the terminal imported: {peak_megabytes():.0f} MB")


def peak_megabytes() -> float:
    for module in ("llm.client", "players.model", "frontends.terminal.prompt", "frontends.terminal.repl"):
        import_module(f"solo_ocean.{module}")
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def resume(path: Path) -> None:
    with Session.resume(path) as session:
        session.turn()


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # As the program does.
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = os.environ["XDG_CONFIG_HOME"] = folder
        answers(Path(folder))


if __name__ == "__main__":
    main()
