"""Which llama.cpp runs a local model: the embedded one, or a faster llama-server that `tune` has kept."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, NonNegativeInt, PositiveInt

from solo_ocean.config.paths import data_folder

SERVER = "llama-server"
_HEADER_BYTES = 1 << 20  # A model describes itself before its vocabulary.
_HYBRID = re.compile(rb"\.(ssm|shortconv|wkv)\.|\.sliding_window")
_SEVERAL_AXES = b".rope.dimension_sections"  # A model that also sees pictures.
_WIDE_VECTORS = re.compile(r"\b(avx512f|avx_vnni)\b")  # The embedded one stops at AVX2.


class Engine(BaseModel, frozen=True):
    program: str = ""  # Empty for the embedded one.
    gpu: bool = False  # Whether the program has one. The embedded one finds that out as it starts.
    threads: NonNegativeInt = 0  # 0 leaves it to llama.cpp.
    batch: PositiveInt = 32  # On a CPU. A request can be cancelled only between batches.

    def __str__(self) -> str:
        threads = f", {self.threads} threads" if self.threads else ""
        return f"{self.program or 'the embedded llama.cpp'}{' (on a GPU)' * self.gpu}{threads}"

    def batch_for(self, model: Path) -> int:
        """0 leaves it to llama.cpp. A hybrid model can go back only to a checkpoint, and small batches lose those."""
        return 0 if _HYBRID.search(_header(model)) else self.batch


def _header(model: Path) -> bytes:
    with model.open("rb") as file:
        return file.read(_HEADER_BYTES)


def shifts(model: Path) -> bool:
    """Whether llama.cpp can drop text from the middle of what this model has read."""
    header = _header(model)
    return not (_HYBRID.search(header) or _SEVERAL_AXES in header)


def folder() -> Path:
    return data_folder() / "engine"


def _record() -> Path:
    return folder() / "kept.json"


def kept() -> Engine:
    """The record only makes a game faster, so a damaged one stops nothing."""
    with suppress(OSError, ValueError):
        return Engine.model_validate_json(_record().read_text("utf-8-sig"))
    return Engine()


def keep(engine: Engine) -> None:
    folder().mkdir(parents=True, exist_ok=True)
    _record().write_text(engine.model_dump_json(), "utf-8")


def forget() -> None:
    """Only what `tune` made is in the folder. A llama-server that it found stays where it is."""
    with suppress(FileNotFoundError):
        shutil.rmtree(folder())


def logical_threads() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def within_reach() -> Iterator[str]:
    """Signs that `tune` would find something faster. Once it has been run, it knows better."""
    if _record().exists():
        return
    if shutil.which(SERVER):
        yield f"{SERVER} is installed"
    if shutil.which("nvidia-smi"):
        yield "there is an NVIDIA driver"
    with suppress(OSError):
        if _WIDE_VECTORS.search(Path("/proc/cpuinfo").read_text("utf-8")):
            yield "this processor has vector instructions that the embedded llama.cpp leaves unused"
