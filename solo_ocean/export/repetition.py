"""How much of each game's text another game has too."""

from collections import Counter
from collections.abc import Iterable
from hashlib import blake2b

from solo_ocean.kernel.words import words

MOST_KEPT = 50_000


class Repetition:
    """Past `MOST_KEPT` different texts it follows a fair sample of them, so that any batch fits in memory."""

    def __init__(self) -> None:
        self._games: Counter[int] = Counter()  # How many have each text, by its digest.
        self._one_in = 1

    def add(self, texts: Iterable[str]) -> None:
        """One game's. Case and punctuation don't count."""
        plain = filter(None, (" ".join(words(text)) for text in texts))
        digests = {int.from_bytes(blake2b(text.encode(), digest_size=8).digest()) for text in plain}
        self._games.update(digest for digest in digests if not digest % self._one_in)
        while len(self._games) > MOST_KEPT:
            self._one_in *= 2
            self._games = Counter({one: count for one, count in self._games.items() if not one % self._one_in})

    @property
    def sampled(self) -> bool:
        return self._one_in > 1

    @property
    def shared(self) -> float:
        return sum(count for count in self._games.values() if count > 1) / max(1, self._games.total())
