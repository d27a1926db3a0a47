"""Calibrate the coach for a model, and measure it on the labelled cases.

    python scripts/evaluate_coach.py score --model local:FILE.gguf    # Asks only what coaching/scores.json lacks.
    python scripts/evaluate_coach.py calibrate NAME                   # From the tuning part.
    python scripts/evaluate_coach.py report NAME [--held-out] [--embeddings]

NAME is the model's name in scores.json. `--embeddings` needs onnxruntime and tokenizers.
"""

import argparse
import json
import tomllib
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from math import inf, log
from pathlib import Path
from statistics import fmean

from solo_ocean import settings
from solo_ocean.coach.attempt import Attempt
from solo_ocean.coach.judging import judge_of
from solo_ocean.coach.marking import Report, focus_of, mark
from solo_ocean.coach.rubric import rubric_of
from solo_ocean.games import find
from solo_ocean.llm import judge
from solo_ocean.llm.judge import Band, Quiz
from solo_ocean.llm.judge_opinion import Opinion
from solo_ocean.llm.prompting import fill
from solo_ocean.llm.templates import Templates
from solo_ocean.seating import unattended_company

HERE = Path(__file__).parent / "coaching"
SCORES, CALIBRATION = HERE / "scores.json", Path(judge.__file__).with_name(judge.CALIBRATION)
GAME = find("ocean")
RUBRIC, TEMPLATES = rubric_of(GAME), Templates(GAME.key, ())
ASKED = {one.prompt: (key, one) for key, one in RUBRIC.criteria.items() if one.prompt}
LEAST_AUC = 0.75  # A question that the model ranks worse than this is not put to it.
SURE = log(2)  # The odds at which an opinion is given.
PRESUMED = log(10)  # The odds that a presumed criterion is met, once code has found no fault.

Scorer = Callable[[str, str], float | None]  # Given the prompt's name and the text as it is sent.


@dataclass(frozen=True)
class Case:
    kind: str
    text: str
    situation: str
    misses: tuple[str, ...]
    hard: str

    @property
    def verdict(self) -> str:
        return "weak" if self.misses else "strong"

    @property
    def held_out(self) -> bool:
        return int(sha256(self.text.encode()).hexdigest(), 16) % 3 == 0


def cases(held_out: bool) -> list[Case]:
    every = (
        Case(kind, row["text"], row.get("situation", ""), tuple(row.get("misses", ())), row.get("hard", hard))
        for file, hard in (("cases.toml", ""), ("awkward.toml", "awkward"))
        for kind, rows in tomllib.loads((HERE / file).read_text("utf-8")).items()
        for row in rows
    )
    return [case for case in every if case.held_out == held_out]


@cache
def quiz(prompt: str) -> Quiz:
    return Quiz.parse(prompt, TEMPLATES.find(prompt).body)


@cache
def attempt(case: Case) -> Attempt:
    return Attempt(case.text, case.situation, RUBRIC.words)


@cache
def sent(prompt: str, case: Case) -> str:
    """The text as the model gets it, or nothing if the question doesn't apply."""
    (key, criterion), one = ASKED[prompt], attempt(case)
    if key not in RUBRIC.kinds[case.kind].criteria or not ((focus := focus_of(criterion, one)) or not criterion.needs):
        return ""
    return fill(quiz(prompt).form, {"text": one.plain(one.counted, criterion.about_roller), "situation": focus})


def labelled(prompt: str, among: Sequence[Case]) -> list[tuple[str, bool]]:
    """Each text that the question applies to, and whether it meets the criterion."""
    return [(text, ASKED[prompt][0] not in case.misses) for case in among if (text := sent(prompt, case))]


@dataclass
class Recorded:
    """A judge whose scores are looked up, and which is calibrated on these cases."""

    scorer: Scorer
    tuning: Sequence[Case]

    def opinion(self, prompt: str, text: str, situation: str) -> Opinion:
        if (fitted := band(prompt, self.scorer, self.tuning)) == Band(-inf, inf):
            return Opinion("unsure", "")
        return fitted.opinion(self.scorer(prompt, fill(quiz(prompt).form, {"text": text, "situation": situation})))


def marked(case: Case, by: Recorded | None) -> Report:
    return mark(RUBRIC, case.kind, attempt(case), by, quotes=False)


def split(prompt: str, scorer: Scorer, among: Sequence[Case]) -> tuple[list[float], list[float]]:
    scored = [(score, met) for text, met in labelled(prompt, among) if (score := scorer(prompt, text)) is not None]
    return [score for score, met in scored if met], [score for score, met in scored if not met]


def auc(met: Sequence[float], missed: Sequence[float]) -> float:
    return fmean(good > bad for good in met for bad in missed) if met and missed else 0.5


def band(prompt: str, scorer: Scorer, among: Sequence[Case]) -> Band:
    """Two normal curves with one spread: there are too few cases to fit more."""
    met, missed = split(prompt, scorer, among)
    if min(len(met), len(missed)) < 2 or auc(met, missed) < LEAST_AUC or fmean(met) <= fmean(missed):
        return Band(-inf, inf)
    squares = sum((score - fmean(some)) ** 2 for some in (met, missed) for score in some)
    per_log_odds = squares / (len(met) + len(missed) - 2) / (fmean(met) - fmean(missed))
    even = (fmean(met) + fmean(missed)) / 2 - per_log_odds * PRESUMED * ASKED[prompt][1].presumed
    return Band(round(even - SURE * per_log_odds, 3), round(even + SURE * per_log_odds, 3))


def stored() -> dict[str, dict[str, dict[str, float | None]]]:
    """By model, then the prompt's fingerprint, then the text."""
    return json.loads(SCORES.read_text("utf-8")) if SCORES.exists() else {}


def chat(name: str) -> Scorer:
    scores = stored()[name]
    tables = {prompt: scores[quiz(prompt).fingerprint] for prompt in ASKED}
    return lambda prompt, text: tables[prompt][text]


def score(model: str, base_url: str | None, held_out: bool, only: Sequence[str]) -> None:
    """One question at a time, so that the server reads its examples once."""
    with closing(unattended_company(GAME, settings.load(model=model, base_url=base_url), print)) as company:
        asking, scores = judge_of(company), stored()
        assert asking, "the oracle has no opinions"
        unsettled = [case for case in cases(True) if marked(case, None).verdict != "weak"]
        for prompt in only or ASKED:
            known = scores.setdefault(asking.name, {}).setdefault(quiz(prompt).fingerprint, {})
            for text, _ in labelled(prompt, cases(False) + unsettled * held_out):
                if text not in known:
                    found = asking.score(quiz(prompt), text)
                    known[text] = None if found is None else round(found, 3)
                    SCORES.write_text(json.dumps(scores, indent=0, ensure_ascii=False) + "\n", "utf-8")
            print(prompt, company.usage, flush=True)


def calibration(name: str) -> dict[str, dict[str, float]]:
    return {quiz(prompt).fingerprint: vars(band(prompt, chat(name), cases(False))) for prompt in ASKED}


def calibrate(name: str) -> None:
    known = tomllib.loads(CALIBRATION.read_text("utf-8")) | {name: calibration(name)}
    prompts = {quiz(prompt).fingerprint: prompt for prompt in ASKED}
    rows = ["# Written by scripts/evaluate_coach.py. By model and the prompt's fingerprint: the scores that settle it."]
    for model, bands in known.items():
        rows += ["", f"[{json.dumps(model)}]"]
        rows += [
            f'"{key}" = {{ missed = {one["missed"]}, met = {one["met"]} }}  # {prompts[key]}'
            for key, one in bands.items()
            if key in prompts
        ]
    CALIBRATION.write_text("\n".join(rows) + "\n", "utf-8")


def figures(verdicts: Mapping[Case, str]) -> str:
    given = {case: verdict for case, verdict in verdicts.items() if verdict != "unsure"}
    right, unsure = sum(verdict == case.verdict for case, verdict in given.items()), len(verdicts) - len(given)
    flattered = sum(verdict == "strong" != case.verdict for case, verdict in given.items())
    return (
        f"right {right}/{len(given)} ({right / max(1, len(given)):.0%}), unsure {unsure}/{len(verdicts)} "
        f"({unsure / len(verdicts):.0%}), weak called strong {flattered}, "
        f"strong called weak {len(given) - right - flattered}"
    )


def report(name: str, held_out: bool, embeddings: bool, verbose: bool) -> None:
    """On the tuning part, each case is marked by a judge that was calibrated without it."""
    tuning, tested, recorded = cases(False), cases(held_out), chat(name)
    learners: dict[str, Callable[[Sequence[Case]], Scorer] | None] = {"no model": None, name: lambda among: recorded}
    if embeddings:
        from embedding_judge import MODEL, learn

        learners[MODEL] = lambda among: learn({one: (quiz(one), labelled(one, among)) for one in ASKED})
    for title, learner in learners.items():
        reports, whole = {}, Recorded(learner(tuning), tuning) if learner else None
        for case in tested:
            rest = [other for other in tuning if other != case]
            reports[case] = marked(case, whole if held_out or not learner else Recorded(learner(rest), rest))
        verdicts = {case: one.verdict for case, one in reports.items()}
        print(f"{title}: {figures(verdicts)}")
        print(f"  hard: {figures({case: one for case, one in verdicts.items() if case.hard})}")
        print(f"  awkward: {figures({case: one for case, one in verdicts.items() if case.hard == 'awkward'})}")
        for kind in RUBRIC.kinds:
            print(f"  {kind}: {figures({case: one for case, one in verdicts.items() if case.kind == kind})}")
        if whole and not held_out:
            print("  AUC:", ", ".join(f"{ASKED[one][0]} {auc(*split(one, whole.scorer, tuning)):.2f}" for one in ASKED))
        for case, one in reports.items():
            if verbose and one.verdict != case.verdict and (learner or one.verdict != "unsure"):
                marks = [f"{m.key} {m.outcome} by {m.by}" for m in one.having("missed", "unsure")]
                print(f"    {one.verdict}, not {case.verdict} {case.misses}: {case.text[:110]} {marks}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=("score", "calibrate", "report"))
    parser.add_argument("name", nargs="?")
    parser.add_argument("--model")
    parser.add_argument("--base-url")
    parser.add_argument("--only", nargs="*", default=(), help="score only these prompts")
    for switch in ("--held-out", "--embeddings", "--verbose"):
        parser.add_argument(switch, action="store_true")
    given = parser.parse_args()
    if given.job == "score":
        score(given.model, given.base_url, given.held_out, given.only)
    elif given.job == "calibrate":
        calibrate(given.name)
    else:
        report(given.name, given.held_out, given.embeddings, given.verbose)


if __name__ == "__main__":
    main()
