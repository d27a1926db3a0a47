"""Timing each llama.cpp that can be had against the embedded one, on the player's own model."""

import re
import shutil
import subprocess
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path

from solo_ocean.config.settings import MIN_CONTEXT
from solo_ocean.kernel.errors import Problem
from solo_ocean.llm import engine_build, engines, speed
from solo_ocean.llm.embedded import Embedded, environment
from solo_ocean.llm.engines import Engine

_WORTH_IT = 0.95  # Of the best time so far. Anything closer is noise.
_DEVICE = re.compile(r"\([1-9]\d* MiB")  # A maths library is listed too, with no memory.
_BATCHES = (64, 128, 256, 512)
_BATCH_SECONDS = 2.5  # Work done ahead can be stopped only between batches.


def _engine(program: str) -> Engine:
    listed = ""
    with suppress(OSError, subprocess.TimeoutExpired):  # Then it will fail to start too, and say why.
        command = [program, "--list-devices"]
        listed = subprocess.run(command, capture_output=True, errors="replace", env=environment(), timeout=60).stdout
    return Engine(program=str(Path(program).absolute()), gpu=bool(_DEVICE.search(listed)))


class _Race:
    def __init__(self, model: Path, tell: Callable[[str], None]) -> None:
        self._model, self._tell = model, tell
        self.best: tuple[Engine, speed.Speed] | None = None

    def enter(self, engine: Engine, label: str = "") -> None:
        self._tell(f"Timing {label or engine}.")
        try:
            with closing(Embedded(self._model, MIN_CONTEXT, self._model.stem, only=engine)) as running:
                timed = speed.measure(running.endpoint())
        except Problem as problem:
            self._tell(f"  It does not work: {problem}")
            return
        self._tell(f"  It {timed}.")
        if not self.best or timed.contribution < self.best[1].contribution * _WORTH_IT:
            self.best = engine, timed

    def adjust(self) -> None:
        """llama.cpp takes one thread to a core, which on a virtual machine can leave half of them idle."""
        if not self.best or self.best[0].gpu:
            return
        threads = engines.logical_threads()
        self.enter(self.best[0].model_copy(update={"threads": threads}), f"the fastest with {threads} threads")
        engine, timed = self.best
        # A bigger batch reads a tenth faster, which one timing is too noisy to show, so it is not raced.
        if batch := max((size for size in _BATCHES if size <= timed.reads * _BATCH_SECONDS), default=0):
            self.best = engine.model_copy(update={"batch": batch}), timed


def tune(model: Path, servers: Sequence[str], build: bool, tell: Callable[[str], None]) -> tuple[Engine, speed.Speed]:
    """Keeps the fastest. Until then, whatever was kept before stays in use."""
    race = _Race(model, tell)
    race.enter(Engine())
    found = [*servers, shutil.which(engines.SERVER), engines.kept().program]
    programs = dict.fromkeys(str(Path(one).absolute()) for one in found if one)
    for program in programs:
        race.enter(_engine(program))
    if build and not (race.best and race.best[0].gpu):
        try:
            built = str(engine_build.build(tell))
        except Problem as problem:
            tell(f"No llama.cpp was built for this computer. {problem}")
        else:
            if built not in programs:
                race.enter(_engine(built))
    race.adjust()
    if not race.best:
        raise Problem(f"No llama.cpp could run {model}, so nothing was changed.")
    engines.keep(race.best[0])
    return race.best
