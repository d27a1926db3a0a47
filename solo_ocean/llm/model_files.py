"""Finding or downloading a model's file."""

import io
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from solo_ocean.config.paths import expanded
from solo_ocean.kernel.errors import Problem
from solo_ocean.kernel.words import clean

LOCAL = "local"
DEFAULT = "unsloth/Qwen3-4B-Instruct-2507-GGUF/Qwen3-4B-Instruct-2507-Q4_K_M.gguf"
DEFAULT_SIZE = "2.5 GB"
_REVISIONS = {DEFAULT: "a06e946bb6b655725eafa393f4a9745d460374c9"}
_ONCE = "This happens once, but starts over if it is broken off."


class DownloadFailed(Problem):
    pass


def file_of(model: str) -> str | None:
    """What a `--model` names, if it is a local one."""
    prefix, _, file = model.partition(":")
    return (file.strip() or DEFAULT) if prefix.casefold() == LOCAL else None


def _on_hub(name: str) -> tuple[str, str] | None:
    parts = name.split("/", 2)
    if len(parts) < 3 or not parts[0][:1].isalnum() or ":" in parts[0] or Path(parts[0]).is_dir():
        return None
    return f"{parts[0]}/{parts[1]}", parts[2]


def downloaded(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    hub = _on_hub(name)
    found = try_to_load_from_cache(*hub, revision=_REVISIONS.get(name)) if hub else None
    return Path(found) if isinstance(found, str) else None


def to_download(name: str) -> bool:
    return not expanded(name).is_file() and bool(_on_hub(name)) and not downloaded(name)


def _clear_parts(repository: str) -> bool:
    """The hub's client never resumes a part, and leaves it behind if it is killed. One in use is under its lock."""
    from huggingface_hub.constants import HF_HUB_CACHE

    folder, cleared = f"models--{repository.replace('/', '--')}", False
    for part in Path(HF_HUB_CACHE, folder, "blobs").glob("*.incomplete"):
        lock = Path(HF_HUB_CACHE, ".locks", folder, f"{part.name.partition('.')[0]}.lock")
        with suppress(OSError), FileLock(lock, timeout=0):
            part.unlink()
            cleared = True
    return cleared


def _reporting_to(progress: Callable[[float], None]) -> Any:
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"file": io.StringIO(), "disable": False})

        def display(self, *args: object, **options: object) -> None:
            if self.total:
                progress(self.n / self.total)

    return Bar


def locate(name: str, progress: Callable[[float], None] | None = None) -> Path:
    """A file on disk, or OWNER/REPO/FILE from Hugging Face, which is downloaded once.

    The download draws a bar, unless there is a `progress` to be told the part that has come.
    """
    if (path := expanded(name)).is_file():
        return path
    if not (hub := _on_hub(name)):
        raise Problem(f"There is no model file at {name}.")
    from huggingface_hub import hf_hub_download

    try:
        if found := downloaded(name):
            return found
        if _clear_parts(hub[0]):
            print("An earlier download was broken off and can't be resumed. Its part is deleted.", file=sys.stderr)
        # The bar is drawn only on a terminal, and gigabytes must not arrive in silence.
        print(f"Downloading {hub[1]} from Hugging Face. {_ONCE}", file=sys.stderr, flush=True)
        return Path(
            hf_hub_download(*hub, revision=_REVISIONS.get(name), tqdm_class=progress and _reporting_to(progress))
        )
    except Exception as error:  # The hub's client raises many unrelated kinds.
        cause = error.__cause__ if type(error).__name__ == "LocalEntryNotFoundError" and error.__cause__ else error
        said = re.sub(r"(?<=Bearer ).*|\bhf_[A-Za-z0-9]{20,}", "[token]", str(cause))
        why = clean(" ".join(said.split()))[:300] or type(cause).__name__
        raise DownloadFailed(f"Could not download {hub[1]} from {hub[0]} on Hugging Face: {why}") from None


def check_gguf(path: Path) -> None:
    try:
        with path.open("rb") as file:
            magic = file.read(4)
    except OSError as error:
        raise Problem(f"Can't read {path}: {error.strerror}.") from None
    if magic != b"GGUF":
        raise Problem(f"{path} is not a GGUF model file.")
