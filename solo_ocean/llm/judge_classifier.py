"""Opinions from a linear classifier on sentence embeddings. It marks better than a small chat model, and at once."""

import tomllib
from importlib.resources import files

from solo_ocean.llm.judge_embedding import Embedder
from solo_ocean.llm.judge_opinion import Band, Opinion

WEIGHTS = "judge_weights.toml"
NAME = "the MiniLM classifier"


class Classifier:
    def __init__(self) -> None:
        self._embedder = Embedder()
        self.questions = tomllib.loads(files(__package__).joinpath(WEIGHTS).read_text("utf-8"))  # By prompt.

    def opinion(self, prompt: str, text: str) -> Opinion:
        learnt, vector = self.questions[prompt], self._embedder.embed(text)
        if vector is None:
            return Opinion("unsure", "It is too long to judge, and to say at a table.", NAME)
        score = float(vector @ learnt["weights"]) + learnt["bias"]
        return Band(learnt["missed"], learnt["met"]).opinion(score, NAME)
