"""The peak memory of `generate` for a small batch and a large one, on Linux.

python scripts/batch_memory.py 100 1000
"""

import argparse
import os
import subprocess
import sys
import tempfile


def peak(count: int) -> int:
    """Resident kilobytes, for two-seat oracle games written out as a data set, with its card."""
    with tempfile.TemporaryDirectory() as home:
        flags = f"--model oracle --seats 2 --seed 0 --format dataset --count {count}".split()
        command = [sys.executable, "-m", "solo_ocean", "generate", *flags, "--out", f"{home}/out"]
        quiet = subprocess.DEVNULL
        child = subprocess.Popen(command, stdout=quiet, stderr=quiet, env=os.environ | {"XDG_DATA_HOME": home})
        _, status, used = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed.")
    return used.ru_maxrss


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("counts", type=int, nargs="+")
    for count in parser.parse_args().counts:
        print(f"{count:,} games: {peak(count) / 1024:.1f} MB", flush=True)


if __name__ == "__main__":
    main()
