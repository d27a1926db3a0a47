"""Save files: one append-only JSON Lines file a game. docs/saves.md gives the format."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Literal

from filelock import FileLock, Timeout
from platformdirs import user_data_path
from pydantic import Field, TypeAdapter, ValidationError

from solo_ocean.games import find, known
from solo_ocean.kernel.errors import Problem
from solo_ocean.kernel.history import Entry, History
from solo_ocean.kernel.setup import Setup

FORMAT_VERSION = 1
MAX_BYTES = 200_000_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Header:
    format: Literal["solo-ocean"]
    version: int
    rules_version: int
    model: str  # As the game began. Each step records who really wrote it.
    setup: Setup


_HEADER = TypeAdapter(Header)
_ENTRY: TypeAdapter[Entry] = TypeAdapter(Annotated[Entry, Field(discriminator="type")])


class Damaged(Problem):
    def __init__(self, path: Path, line: int, why: str) -> None:
        super().__init__(f"{path} is damaged at line {line}: {why}. The file has not been changed.")


@dataclass(frozen=True, slots=True)
class Contents:
    header: Header
    entries: list[Entry]
    history: History
    torn: bytes  # A last line that a crash left unfinished.


def folder() -> Path:
    return user_data_path("solo-ocean", appauthor=False) / "saves"


def newest_first() -> list[Path]:
    return sorted(folder().glob("*.jsonl"), key=lambda path: path.stat().st_mtime, reverse=True)


def fresh_path(game: str) -> Path:
    stem = f"{game}-{datetime.now():%Y%m%d-%H%M%S}"
    path, copy = folder() / f"{stem}.jsonl", 1
    while path.exists():
        copy += 1
        path = folder() / f"{stem}-{copy}.jsonl"
    return path


def locate(name: str) -> Path:
    """A path, or the name of a save in the data folder."""
    for path in (Path(name).expanduser(), folder() / name, folder() / f"{name}.jsonl"):
        if path.is_file():
            return path
    raise Problem(f"There is no save at {name}. `solo-ocean saves` lists yours.")


def refuse_existing(path: Path) -> None:
    if path.exists():
        raise Problem(f"{path} already exists. Choose another name, or go on with `solo-ocean resume {path}`.")


def is_save(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return b'"solo-ocean"' in file.readline(100)


def read(path: Path) -> Contents:
    if path.stat().st_size > MAX_BYTES:
        raise Problem(f"{path} is over the limit of {MAX_BYTES // 1_000_000} MB for a save.")
    *rows, last = path.read_bytes().removeprefix(b"\xef\xbb\xbf").split(b"\n")
    torn = b"" if _is_json(last) or not last.strip() else last
    if not torn:
        rows.append(last)
    while rows and not rows[-1].strip():
        rows.pop()
    header = _header(path, rows[0] if rows else b"")
    entries, history = [], History()
    for number, row in enumerate(rows[1:], start=2):
        try:
            entries.append(_ENTRY.validate_json(row))
            history.add(entries[-1])
        except ValueError as error:
            raise Damaged(path, number, reason(error)) from None
    if not entries:
        raise Damaged(path, 2, "the game's first entry is missing")
    return Contents(header, entries, history, torn)


def reason(error: Exception) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return "it is not JSON"
    where = ".".join(map(str, first["loc"]))
    return f"{where}: {first['msg']}" if where else first["msg"]


def _is_json(row: bytes) -> bool:
    try:
        json.loads(row)
    except (ValueError, RecursionError):
        return False
    return True


def _header(path: Path, row: bytes) -> Header:
    raw = json.loads(row) if _is_json(row) else None
    if not isinstance(raw, dict) or raw.get("format") != "solo-ocean":
        raise Problem(f"{path} is not a Solo Ocean save.")
    if isinstance(version := raw.get("version"), int) and version > FORMAT_VERSION:
        raise Problem(f"{path} was saved by a newer Solo Ocean (format {version}). Upgrade to open it.")
    try:
        header = _HEADER.validate_json(row)
    except ValidationError as error:
        raise Damaged(path, 1, reason(error)) from None
    if not known(header.setup.game):
        raise Problem(f"{path} holds a game that this Solo Ocean doesn't have. Upgrade to open it.")
    if header.rules_version > find(header.setup.game).rules_version:
        raise Problem(f"{path} was played under newer rules than this Solo Ocean has. Upgrade to open it.")
    return header


def _encode(entries: Sequence[Entry]) -> bytes:
    return b"".join(_ENTRY.dump_json(entry, exclude_defaults=True) + b"\n" for entry in entries)


class SaveFile:
    """The right to append to a save. Only one process holds it at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # Kept apart from the saves, so that a folder of them holds nothing else.
        locks = folder().parent / "locks"
        locks.mkdir(parents=True, exist_ok=True)
        self._lock = FileLock(locks / f"{sha256(os.fsencode(path.resolve())).hexdigest()[:32]}.lock", timeout=0)
        try:
            self._lock.acquire()
        except Timeout:
            raise Problem(f"{path} is open in another Solo Ocean. Close that one first.") from None

    @classmethod
    def create(cls, path: Path, header: Header, entries: Sequence[Entry]) -> "SaveFile":
        save = cls(path)
        # A save appears whole or not at all.
        partial = path.with_name(f".{path.name}.partial")
        try:
            refuse_existing(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(b"")
            save._write(partial, _HEADER.dump_json(header) + b"\n" + _encode(entries))
            partial.replace(path)
        except BaseException:
            save.close()
            with suppress(OSError):
                partial.unlink()
            raise
        return save

    def mend(self, torn: bytes) -> Path | None:
        """Leave the file ending in one newline. A torn last line is moved to the file that this returns."""
        aside = self.path.with_name(f"{self.path.name}.torn") if torn else None
        if aside:
            self._write(aside, torn + b"\n")
        whole = self.path.read_bytes()
        kept = whole.removesuffix(torn).rstrip()
        if whole[len(kept) :] not in (b"\n", b"\r\n"):
            os.truncate(self.path, len(kept))
            self._write(self.path, b"\n")
        return aside

    def append(self, entries: Sequence[Entry]) -> None:
        self._write(self.path, _encode(entries))

    def close(self) -> None:
        self._lock.release()

    @staticmethod
    def _write(path: Path, data: bytes) -> None:
        """On disk when this returns, or not in the file at all."""
        size = path.stat().st_size if path.exists() else 0
        try:
            with path.open("ab") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            with suppress(OSError):
                os.truncate(path, size)
            raise Problem(f"Could not write to {path}: {error.strerror}. Everything before this is saved.") from None
