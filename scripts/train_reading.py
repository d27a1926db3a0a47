"""Fit the classifier that helps a local model to read a facilitator's remarks: python scripts/train_reading.py"""

import tomllib
from pathlib import Path

import numpy as np

from solo_ocean.practice.embedding import Embedder
from solo_ocean.practice.table import stepwise
from solo_ocean.practice.table.remarks import MEANINGS

RIDGE = 1.0


def main() -> None:
    lists = tomllib.loads((Path(__file__).parent / "remarks" / "training.toml").read_text("utf-8"))
    rows = [(text, means, manner) for means in MEANINGS for manner, texts in lists[means].items() for text in texts]
    embed = Embedder().embed
    vectors = np.c_[np.array([embed(stepwise.nameless(text, ["NAME"])) for text, *_ in rows]), np.ones(len(rows))]
    keys = [*MEANINGS, stepwise.SHARP]
    targets = np.array([[key in labels for key in keys] for _, *labels in rows], float)
    weights = np.linalg.solve(vectors.T @ vectors + RIDGE * np.eye(vectors.shape[1]), vectors.T @ targets)
    text = "# Written by scripts/train_reading.py. Each row is a score's weights, and then its bias.\n"
    for key, column in zip(keys, weights.T, strict=True):
        text += f"{key} = [{','.join(f'{weight:.3f}' for weight in column)}]\n"
    Path(stepwise.__file__).with_name(stepwise.WEIGHTS).write_text(text, "utf-8")


if __name__ == "__main__":
    main()
