"""Taking old story out of what llama.cpp has read, so that it need not read the rest again.

It can close a gap in its cache by moving the later text up. It finds that text by a greedy search, which a short row
between two gaps would derail, so the gaps are closed one at a time.
"""

from collections.abc import Iterator, Sequence


def steps(before: Sequence[str], after: Sequence[str]) -> Iterator[list[str]]:
    """The rows as each gap is closed. It stops at a row that has changed, since all from there must be read."""
    rows = list(before)
    for place, row in enumerate(after):
        if row not in rows[place:]:
            return
        if (found := rows.index(row, place)) > place:
            yield (rows := rows[:place] + rows[found:])
