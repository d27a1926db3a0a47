"""Calibrate the coach's one-word questions for a local model, on the tuning cases.

python scripts/calibrate_coach.py score --model local:FILE.gguf   # Asks only what scores.json lacks.
python scripts/calibrate_coach.py report NAME [--verbose]         # NAME is the model's in scores.json.
python scripts/calibrate_coach.py keep NAME
"""

import argparse
import json
import tomllib
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from coach_cases import ASKED, GAME, HERE, attempt, auc, band, calibrating, quiz, tuning
from measure_practice import verdicts_given
from train_coach import LEARNT, fit

from solo_ocean.config import settings
from solo_ocean.host.seating import unattended_ai
from solo_ocean.players.prompting import fill
from solo_ocean.practice.coach.judges import chat
from solo_ocean.practice.coach.judges.opinion import Opinion
from solo_ocean.practice.coach.judging import Judges
from solo_ocean.practice.coach.marking import mark

SCORES, CALIBRATION = HERE / "scores.json", Path(chat.__file__).with_name(chat.CALIBRATION)
Scores = Mapping[str, float | None]  # By the text that was sent.


@cache
def stored() -> dict[str, dict[str, dict[str, float | None]]]:
    """By model, then the prompt's fingerprint, then the text."""
    return json.loads(SCORES.read_text("utf-8")) if SCORES.exists() else {}


def of_model(name: str, prompt: str) -> Scores:
    return stored()[name].get(quiz(prompt).fingerprint, {})


def scored(prompt: str, scores: Scores, without: str = "") -> list[tuple[float, bool]]:
    rows = ((scores.get(text), met) for text, met in calibrating(prompt) if text != without)
    return [(score, met) for score, met in rows if score is not None]


@dataclass
class Recorded:
    """Scores are looked up, and calibrated on every tuning case but the one that is being marked."""

    name: str

    def opinion(self, prompt: str, text: str, situation: str) -> Opinion:
        sent = fill(quiz(prompt).form, {"text": text, "situation": situation})
        scores = fit(prompt).left_out if prompt in LEARNT else of_model(self.name, prompt)
        if sent not in scores:  # The text is weak for another reason, and gets no help from this one.
            return Opinion("met", "", self.name)
        return band(prompt, scored(prompt, scores, without=sent)).opinion(scores[sent], self.name)


def score(model: str, base_url: str | None, only: Sequence[str]) -> None:
    """One question at a time, so that the server reads its examples once."""
    with closing(unattended_ai(GAME, settings.load(model=model, base_url=base_url), print)) as ai:
        asking = Judges(ai).chat()
        for prompt in only or ASKED:
            known = stored().setdefault(asking.name, {}).setdefault(quiz(prompt).fingerprint, {})
            for text in sorted(text for text, _ in calibrating(prompt) if text not in known):
                found = asking.score(quiz(prompt), text)
                known[text] = None if found is None else round(found, 3)
                current = {quiz(one).fingerprint for one in ASKED}
                kept = {name: {key: all_[key] for key in all_ if key in current} for name, all_ in stored().items()}
                SCORES.write_text(json.dumps(kept, indent=0, ensure_ascii=False) + "\n", "utf-8")
            print(prompt, f"{auc(scored(prompt, known)):.2f}", ai.usage, flush=True)


def keep(name: str) -> None:
    prompts = {quiz(prompt).fingerprint: prompt for prompt in ASKED}
    bands = {key: vars(band(one, scored(one, of_model(name, one)))) for key, one in prompts.items()}
    known = tomllib.loads(CALIBRATION.read_text("utf-8")) | {name: {key: bands[key] for key in stored()[name]}}
    rows = ["# Written by scripts/calibrate_coach.py. By model and prompt's fingerprint: the scores that settle it."]
    for model, kept in known.items():
        rows += ["", f"[{json.dumps(model)}]"]
        rows += [
            f'"{key}" = {{ missed = {one["missed"]}, met = {one["met"]} }}  # {prompts[key]}'
            for key, one in kept.items()
            if key in prompts
        ]
    CALIBRATION.write_text("\n".join(rows) + "\n", "utf-8")


def report(name: str, verbose: bool) -> None:
    reports = {case: mark(case.criteria, attempt(case), Recorded(name), quotes=False) for case in tuning()}
    for kind in ("", *dict.fromkeys(case.kind for case in reports)):
        among = [(one.verdict, case.verdict) for case, one in reports.items() if kind in ("", case.kind)]
        print(kind or "all", verdicts_given(among))
    for case, one in reports.items():
        if verbose and one.verdict != case.verdict:
            marks = [f"{each.key} {each.outcome} by {each.by}" for each in one.having("missed", "unsure")]
            print(f"  {one.verdict}, labelled {case.misses or 'strong'}: {case.text[:110]} {marks}")
    print("How often a good text outranks a bad one:")
    for prompt, criterion in ASKED.items():
        # One vector can't compare a text with its situation.
        ours = "-" if criterion.needs or criterion.given else f"{auc(scored(prompt, fit(prompt).left_out)):.2f}"
        theirs = scored(prompt, of_model(name, prompt))
        print(f"  {prompt}: classifier {ours}, model {auc(theirs):.2f}, on {len(theirs)} cases")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=("score", "report", "keep"))
    parser.add_argument("name", nargs="?")
    parser.add_argument("--model")
    parser.add_argument("--base-url")
    parser.add_argument("--only", nargs="*", default=(), help="Score only these prompts.")
    parser.add_argument("--verbose", action="store_true")
    given = parser.parse_args()
    if given.job == "score":
        score(given.model, given.base_url, given.only)
    elif given.job == "keep":
        keep(given.name)
    else:
        report(given.name, given.verbose)


if __name__ == "__main__":
    main()
