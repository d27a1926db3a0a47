"""A rival to the chat model, for `evaluate_coach.py --embeddings`: ridge regression on sentence embeddings."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np
from huggingface_hub import hf_hub_download

from solo_ocean.llm.judge import Quiz

MODEL = "Xenova/all-MiniLM-L6-v2"
RIDGE = 1.0


@cache
def _loaded() -> tuple[Any, Any]:
    """Neither library is a dependency of the project."""
    tokenizer = import_module("tokenizers").Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.padding = None
    onnx = import_module("onnxruntime")
    options = onnx.SessionOptions()
    options.intra_op_num_threads = 1
    return tokenizer.compile(), onnx.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)


@cache
def embedded(text: str) -> Any:
    tokenizer, network = _loaded()
    ids = np.array([tokenizer.encode(text).ids])
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    vector = network.run(None, inputs)[0][0].mean(axis=0)
    return vector / np.linalg.norm(vector)


def learn(data: Mapping[str, tuple[Quiz, Sequence[tuple[str, bool]]]]) -> Callable[[str, str], float]:
    """It learns from the cases and the prompt's own examples, and leaves out whichever text it is scoring."""

    def scorer(prompt: str, text: str) -> float:
        quiz, labelled = data[prompt]
        rows = [*labelled, *((example, word in quiz.good) for example, word in (*quiz.examples, *quiz.tests))]
        rows = [row for row in rows if row[0] != text]
        vectors, met = np.array([embedded(one) for one, _ in rows]), np.array([good for _, good in rows])
        centre = (vectors[met].mean(axis=0) + vectors[~met].mean(axis=0)) / 2
        vectors, targets = vectors - centre, np.where(met, 1 / met.sum(), -1 / (~met).sum()) * len(rows) / 2
        weights = np.linalg.solve(vectors @ vectors.T + RIDGE * np.eye(len(rows)), targets) @ vectors
        return float((embedded(text) - centre) @ weights)

    return scorer
