"""Train the coach's classifier on coaching/training.toml and the tuning cases: python scripts/train_coach.py"""

from dataclasses import dataclass, replace
from functools import cache
from itertools import cycle
from pathlib import Path

import numpy as np
from coach_cases import Case, band, calibrating, labelled, training, tuning

from solo_ocean.practice.coach.judges import classifier
from solo_ocean.practice.embedding import Array, Embedder

RIDGE = 0.5
# The questions on which it beats SmolLM3-3B. `calibrate_coach.py report` compares them.
LEARNT = [f"coach_{key}" for key in ("hook", "open", "matters", "onward", "truth", "hurt")]

# Every text is learnt a second time behind one of these, so that atmosphere neither earns a mark nor costs one.
PADDING = (
    "The lamps flicker and the old metal creaks.",
    "It is cold here, and the air tastes of salt and oil.",
    "The sea presses on the walls with all its weight.",
    "Shadows crawl along the corridor, and the deck trembles underfoot.",
    "Everything is damp, and the silence is heavy.",
    "Okay, so, let me think about this for a second.",
    "The engines throb, and condensation runs down the corroded bulkheads.",
    "Waves hammer the ship, and loose cables sway overhead.",
    "Far below, the black ocean churns, and the whole station shudders.",
    "Red warning lights sweep over the wet deck plates while a siren wails.",
    "The stars wheel slowly past the window, cold and distant.",
    "Every rivet strains, and the wind screams through the girders.",
    "Your heart pounds, and sweat stings your eyes.",
)
TAILS = ("", "This is a big deal.", "", "Think hard about that.", "It is all so tense and dramatic.")

embedder = cache(Embedder)


@cache
def embedded(text: str) -> Array:
    vector = embedder().embed(text)
    assert vector is not None
    return vector


def padded() -> list[Case]:
    rows = zip(training(), cycle(PADDING), cycle(TAILS), strict=False)
    bare = (("stakes", "matters"), ("obstacle", "blocks"))
    return [replace(case, text=f"{pad} {case.text} {tail * (case.kind != 'result')}") for case, pad, tail in rows] + [
        Case(kind, pad, (key,)) for kind, key in bare for pad in PADDING
    ]


@dataclass(frozen=True)
class Fit:
    weights: Array
    bias: float
    left_out: dict[str, float]  # Each text's score from a fit to all the others.


@cache
def fit(prompt: str) -> Fit:
    """Ridge regression, which gives leave-one-out scores in closed form."""
    rows = dict(labelled(prompt, tuning() + training() + padded()))
    vectors, targets = np.array([embedded(text) for text in rows]), np.where(list(rows.values()), 1.0, -1.0)
    centre = vectors.mean(axis=0)
    inverse = np.linalg.inv((vectors - centre) @ (vectors - centre).T + 1 + RIDGE * np.eye(len(rows)))
    shares = inverse @ targets
    weights, left_out = shares @ (vectors - centre), targets - shares / np.diag(inverse)
    return Fit(weights, float(shares.sum() - centre @ weights), dict(zip(rows, left_out.tolist(), strict=True)))


def main() -> None:
    rows = ["# Written by scripts/train_coach.py."]
    for prompt in LEARNT:
        learnt = fit(prompt)
        sure = band(prompt, [(learnt.left_out[text], met) for text, met in calibrating(prompt)])
        weights = ",".join(f"{weight:.3f}" for weight in learnt.weights)
        rows += ["", f"[{prompt}]", f"missed = {sure.missed}", f"met = {sure.met}", f"bias = {learnt.bias:.3f}"]
        rows.append(f"weights = [{weights}]")
    Path(classifier.__file__).with_name(classifier.WEIGHTS).write_text("\n".join(rows) + "\n", "utf-8")


if __name__ == "__main__":
    main()
