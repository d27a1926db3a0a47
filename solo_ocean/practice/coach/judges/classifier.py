"""Opinions from a linear classifier on sentence embeddings. On some questions it beats a small chat model."""

import tomllib
from functools import lru_cache
from importlib.resources import files

from solo_ocean.english.sentences import sentences
from solo_ocean.practice.coach.judges.opinion import Band, Opinion
from solo_ocean.practice.embedding import Embedder

WEIGHTS = "weights.toml"
NAME = "the MiniLM classifier"
_LONG = 3  # Sentences. Two may need each other: "You get across. She doesn't."


class Classifier:
    def __init__(self, embedder: Embedder) -> None:
        self._embed = lru_cache(256)(embedder.embed)
        self.questions = tomllib.loads(files(__package__).joinpath(WEIGHTS).read_text("utf-8"))  # By prompt.

    def _alone(self, prompt: str, text: str) -> Opinion:
        learnt, vector = self.questions[prompt], self._embed(text)
        if vector is None:
            return Opinion("unsure", "It is too long to judge, and to say at a table.", NAME)
        score = float(vector @ learnt["weights"]) + learnt["bias"]
        return Band(learnt["missed"], learnt["met"]).opinion(score, NAME)

    def backed(self, prompt: str, text: str, opinion: Opinion) -> Opinion:
        """Padding blurs a text's vector. So a long text is good only if one of its sentences is good by itself."""
        parts = sentences(text)
        if opinion.outcome != "met" or len(parts) < _LONG:
            return opinion
        if any(self._alone(prompt, part).outcome == "met" for part in parts):
            return opinion
        return Opinion("unsure", "No one sentence shows it.", NAME)

    def opinion(self, prompt: str, text: str) -> Opinion:
        return self.backed(prompt, text, self._alone(prompt, text))
