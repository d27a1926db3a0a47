"""Sentence embeddings from all-MiniLM-L6-v2. It is six layers of BERT, which numpy runs in milliseconds."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from solo_ocean.llm.model_files import locate

REPOSITORY = "sentence-transformers/all-MiniLM-L6-v2"
MAX_TOKENS = 256  # It was trained on no more.
_LAYERS, _HEADS = 6, 12

Array = NDArray[Any]


class Embedder:
    def __init__(self) -> None:
        """Downloads 90 MB the first time. Raises `DownloadFailed`."""
        self._weights = load_file(locate(f"{REPOSITORY}/model.safetensors"))
        tokenizer = Tokenizer.from_file(str(locate(f"{REPOSITORY}/tokenizer.json")))
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()

    def _dense(self, name: str, x: Array) -> Array:
        return np.asarray(x @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"])

    def _normed(self, name: str, x: Array) -> Array:
        x = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-12)
        return np.asarray(x * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"])

    def _layer(self, name: str, x: Array) -> Array:
        query, key, value = (
            self._dense(f"{name}.attention.self.{part}", x).reshape(len(x), _HEADS, -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(1, 2) / query.shape[-1] ** 0.5
        shares = np.exp(scores - scores.max(-1, keepdims=True))
        heard = (shares / shares.sum(-1, keepdims=True) @ value).swapaxes(0, 1).reshape(x.shape)
        x = self._normed(f"{name}.attention.output", x + self._dense(f"{name}.attention.output.dense", heard))
        wide = self._dense(f"{name}.intermediate.dense", x)
        wide = wide / 2 * (1 + np.tanh(0.7978846 * wide * (1 + 0.044715 * wide * wide)))  # GELU
        return self._normed(f"{name}.output", x + self._dense(f"{name}.output.dense", wide))

    def embed(self, text: str) -> Array | None:
        """A vector of length one. None if the text is too long to be read whole."""
        ids = list(self._tokenizer.encode(text).ids)
        if len(ids) > MAX_TOKENS:
            return None
        word, place, kind = (
            self._weights[f"embeddings.{one}_embeddings.weight"] for one in ("word", "position", "token_type")
        )
        x = self._normed("embeddings", word[ids] + place[: len(ids)] + kind[0])
        for layer in range(_LAYERS):
            x = self._layer(f"encoder.layer.{layer}", x)
        return np.asarray(x.mean(0) / np.linalg.norm(x.mean(0)))
