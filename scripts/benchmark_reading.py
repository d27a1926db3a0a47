"""How fast the llama.cpp that `tune` has kept reads, beside the others. docs/performance.md gives the method.

python scripts/benchmark_reading.py FILE.gguf
"""

import sys
from contextlib import closing
from pathlib import Path
from statistics import median

from solo_ocean.config.settings import MIN_CONTEXT
from solo_ocean.llm import engines, speed
from solo_ocean.llm.embedded import Embedded
from solo_ocean.llm.engines import Engine

ROUNDS = 3  # They take turns, since a shared computer's speed drifts.


def main(model: Path) -> None:
    kept = engines.kept()
    entered = {"embedded": Engine(), "tuned": kept, "tuned, in one batch": kept.model_copy(update={"batch": 512})}
    speeds: dict[str, list[speed.Speed]] = {name: [] for name in entered}
    for name, engine in [*entered.items()] * ROUNDS:
        with closing(Embedded(model, MIN_CONTEXT, model.stem, only=engine)) as running:
            speeds[name].append(speed.measure(running.endpoint()))
    reads = {name: median(one.reads for one in timed) for name, timed in speeds.items()}
    for name, timed in speeds.items():
        writes, share = median(one.writes for one in timed), reads[name] / max(reads.values())
        print(f"{name}: reads {reads[name]:.1f} ({share:.2f} of the fastest), writes {writes:.1f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
