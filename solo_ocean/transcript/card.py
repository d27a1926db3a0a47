"""The data card for a folder of data-set files."""

import json
from collections import Counter
from pathlib import Path

from solo_ocean.kernel.words import counted, listed


def write_card(folder: Path) -> None:
    """Write `README.md` there. Files are read a row at a time, so a batch of any size fits in memory."""
    files, authors = 0, Counter[str]()
    for path in sorted(folder.glob("*.jsonl")):
        files += 1
        with path.open(encoding="utf-8") as rows:
            authors.update(json.loads(row)["author"] for row in rows)
    wrote = listed([f"{count} by {author}" for author, count in authors.most_common()])
    (folder / "README.md").write_text(f"# Solo Ocean games\n\n{counted(files, 'game')}. Rows: {wrote}.\n", "utf-8")
