"""How fast the llama.cpp that `tune` has kept reads, beside the others. docs/figures.md gives the method.

python scripts/benchmark_reading.py FILE.gguf
"""

import sys
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

from solo_ocean.config.settings import MIN_CONTEXT
from solo_ocean.llm import engines, speed
from solo_ocean.llm.embedded import Embedded
from solo_ocean.llm.engines import Engine

BATCHES = {32, 64, 512}
ROUNDS = 4  # They take turns, since a shared computer's speed drifts.


def main(model: Path) -> None:
    kept = engines.kept()
    entered = {"embedded": Engine(), f"tuned (batches of {kept.batch})": kept}
    for batch in sorted(BATCHES - {kept.batch}):
        entered[f"the same with batches of {batch}"] = kept.model_copy(update={"batch": batch})
    speeds: dict[str, list[speed.Speed]] = {name: [] for name in entered}
    with ExitStack() as running:
        endpoints = {
            name: running.enter_context(closing(Embedded(model, MIN_CONTEXT, model.stem, only=engine))).endpoint()
            for name, engine in entered.items()
        }
        for name, endpoint in [*endpoints.items()] * ROUNDS:
            speeds[name].append(speed.measure(endpoint))
    reads = {name: median(one.reads for one in timed) for name, timed in speeds.items()}
    for name, timed in speeds.items():
        writes, share = median(one.writes for one in timed), reads[name] / max(reads.values())
        print(f"{name}: reads {reads[name]:.1f} ({share:.2f} of the fastest), writes {writes:.1f}")
        print("  each round:", *(f"{one.reads:.1f}" for one in timed))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
