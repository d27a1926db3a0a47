"""Starting llama.cpp on a GGUF file, and stopping it."""

import json
import os
import re
import secrets
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

from solo_ocean.kernel.errors import Problem
from solo_ocean.kernel.words import clean
from solo_ocean.llm import engines
from solo_ocean.llm.endpoints import Endpoint
from solo_ocean.llm.engines import Engine
from solo_ocean.llm.model_files import check_gguf
from solo_ocean.llm.serve import KEEP

# It never thinks, but some publishers' templates put a think block before a begun reply. It was trained on ChatML.
_PLAIN_CHATML = re.compile(r"qwen3.*instruct.2507", re.I)
_KEEPING_SECONDS = 15
_ENDING_SECONDS = 5
_SECRET = re.compile(r"^OPENAI_|KEY$|TOKEN$|SECRET|PASSWORD", re.I)  # Names of variables.


class NoEngine(Problem):
    pass


def check_engine() -> None:
    """In a process of its own, since a library that is built for another processor can crash as it loads."""
    if engines.kept().program:
        return
    tried = subprocess.run([sys.executable, "-P", "-c", "import xllamacpp"], capture_output=True, env=environment())
    if not tried.returncode:
        return
    said = clean(tried.stderr.decode(errors="replace")).strip().rpartition("\n")[2][:200] or "it crashed"
    fix = "Install libgomp (on Debian, libgomp1)" if "libgomp" in said else "Install or build xllamacpp"
    raise NoEngine(
        f"The embedded model can't run on this computer ({said}). {fix}, or choose a server or the oracle with --model."
    )


def environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not _SECRET.search(name)}


def _reading_file(model: Path, context: int, engine: Engine) -> Path:
    """It runs to hundreds of megabytes, so only the latest is kept. It is of use only to the very same set-up."""
    folder, stat = user_cache_path("solo-ocean", appauthor=False) / "reading", model.stat()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    about = model.resolve(), stat.st_size, stat.st_mtime_ns, context, engine.program
    return folder / sha256(repr(about).encode()).hexdigest()[:16]


class _Child:
    """One run of `serve`."""

    def __init__(self, path: Path, context: int, key: str, remembers: bool, engine: Engine) -> None:
        self.engine, self._path, self._address = engine, path, ""
        self._reading = _reading_file(path, context, engine) if remembers else None
        config = engine.model_dump() | {"path": str(path), "context": context, "key": key}
        config |= {"reading": str(self._reading or ""), "batch": engine.batch_for(path)}
        config["template"] = "chatml" if _PLAIN_CHATML.search(path.name) else ""
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (closed in `close`)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "solo_ocean.llm.serve"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=environment(),
            # Ctrl-C stops a reply, and must not reach the model. Each system ignores the other's way of saying so.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._process.stdin
        # Its key goes by the pipe, since other users of the computer can read a command line.
        self._process.stdin.write(json.dumps(config).encode() + b"\n")
        self._process.stdin.flush()

    def address(self) -> str:
        assert self._process.stdout
        while not self._address.startswith("http"):
            if not (line := self._process.stdout.readline()):
                self._process.wait()
                self._log.seek(0)
                said = [row for row in self._log.read().decode(errors="replace").splitlines() if row.strip()]
                why = next((row for row in said if "error" in row.lower()), said[-1] if said else "it gave no reason")
                raise Problem(f"llama.cpp could not load {self._path}: {clean(why).strip()[:300]}")
            self._address = line.decode(errors="replace").strip()
        return self._address

    def close(self, keep: bool = False) -> None:
        if self._log.closed:
            return
        assert self._process.stdin and self._process.stdout
        try:
            if keep and self._reading and self._address:
                with suppress(OSError, subprocess.TimeoutExpired):
                    self._process.stdin.write(f"{KEEP}\n".encode())
                    self._process.stdin.flush()
                    self._process.wait(_KEEPING_SECONDS)
                    for other in self._reading.parent.iterdir():
                        if other.stem != self._reading.name:
                            other.unlink()
        finally:
            with suppress(OSError):
                self._process.stdin.close()
            if self.engine.program:  # Killed at once, it would leave its llama-server running.
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(_ENDING_SECONDS)
            self._process.kill()
            self._process.wait()
            self._process.stdout.close()
            self._log.close()


class Embedded:
    """Starts loading at once, and is waited for only when it is first needed."""

    def __init__(
        self, path: Path, context: int, label: str, remembers: bool = False, only: Engine | None = None
    ) -> None:
        """One that `remembers` starts with the reading that was last kept. Given `only`, no other engine is tried."""
        check_gguf(path)
        self._context, self._label, self._key = context, label, secrets.token_hex(16)
        self._shifts = engines.shifts(path)
        self._start = partial(_Child, path, context, self._key, remembers)
        self._child = self._start(only or engines.kept())
        self._may_fall_back = bool(self._child.engine.program and not only)
        self._changing = threading.Lock()  # A game may be left while another thread waits for the model.

    @property
    def engine(self) -> Engine:
        return self._child.engine

    def endpoint(self, notice: Callable[[str], None] = lambda text: None) -> Endpoint:
        try:
            address = self._child.address()
        except Problem as problem:
            with self._changing:
                if not self._may_fall_back:
                    raise
                failed, self._may_fall_back = self._child, False
                failed.close()
                self._child = self._start(Engine())
            address = self._child.address()
            notice(
                f"{failed.engine.program} failed, so the embedded llama.cpp is playing. "
                f"Run `solo-ocean tune` again. {problem}"
            )
        hint = "The embedded model has stopped, perhaps for lack of memory. Start it again, or choose a smaller one."
        return Endpoint(
            f"{address}/v1",
            self._label,
            self._key,
            context=self._context,
            llama=True,
            two_slots=True,
            shifts=self._shifts,
            start_hint=hint,
        )

    def close(self, keep: bool = False) -> None:
        """With `keep`, what it has read replaces what was kept before."""
        with self._changing:
            self._may_fall_back = False
            self._child.close(keep)
