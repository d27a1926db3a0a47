"""Time and peak memory for the largest save that is allowed. It needs a Unix.

A real game is copied onto new branches until the file is just under the limit.

    python scripts/benchmark_largest_save.py tests/exports/long-ocean.jsonl
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from solo_ocean.log.saves.loading import MAX_BYTES, MEGABYTE


def fill(game: Path, path: Path) -> None:
    rows = game.read_bytes().splitlines(keepends=True)
    steps, lines = [json.loads(row) for row in rows[2:]], len(rows)
    with path.open("wb") as file:
        file.writelines(rows)
        while file.tell() + 1.1 * game.stat().st_size < MAX_BYTES:
            copies = [step | {"parent": lines + 1 + place if place else 2} for place, step in enumerate(steps)]
            for entry in ({"type": "head", "branch": str(lines), "to": 2}, *copies):
                file.write(json.dumps(entry, separators=(",", ":"), ensure_ascii=False).encode() + b"\n")
                lines += 1


def main(game: Path) -> None:
    with TemporaryDirectory() as folder:
        fill(game, path := Path(folder) / "largest.jsonl")
        print(f"{path.stat().st_size / MEGABYTE:.1f} MB")
        for command in (["resume", "--model", "oracle"], ["verify"]):
            arguments = [sys.executable, "-m", "solo_ocean", *command, str(path)]
            child = subprocess.Popen(arguments, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
            _, status, used = os.wait4(child.pid, 0)
            peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / MEGABYTE
            print(f"{command[0]}: status {status}, {used.ru_utime + used.ru_stime:.0f} s of CPU, {peak:.0f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
