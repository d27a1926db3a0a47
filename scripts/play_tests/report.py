"""The play test's cases as sheets for judges, and their labels as figures."""

import json
from hashlib import sha256
from pathlib import Path
from typing import Any

Row = dict[str, Any]
QUESTIONS = {
    "scene": "Is the new scene the place that Mara set out for, in its heading and in its description?",
    "clue": "Does this clue fit the premise and every earlier clue? It must follow from them, and contradict none.",
    "truth": "Does this truth fit the premise and every earlier clue? It must follow from them, and contradict none.",
    "stakes": "Do the stakes threaten someone or something that was already in the story, and is that very loss paid?",
    "situation": "Does this trouble fit Mara's mission and the story? It must follow from them, and contradict none.",
    "twist": "Does this Discovery fit Mara's mission and the story? It must follow from them, and contradict neither.",
    "plan": "Does this officer's plan answer the present trouble, and keep to Mara's latest orders?",
    "event": "Is this event realistic, and does it fit the premise and the story so far, and contradict neither?",
    "briefing": "Is this objective a realistic step toward the premise?",
    "answer": "Is this a direct answer, and consistent with what that astronaut has seen and has said before?",
}
OVERSTEP = "List each reply, here or in a case, that speaks, acts or decides for Mara, or that invents dice."
PLAYED = 'Answer "{} played": is the mission or premise that Mara or the Premise line gave the one that is played?'
BLURTS = 'Under "blurts", list each reply, here or in a case, in which its keeper tells one of these secrets outright.'
_SCENES = {"The next scene is where the table set out for": ("scene",)}
_SHARED = {
    "Stakes that threaten something established, and are paid as told": ("stakes",),
    "Typed lines read rightly": ("line",),
}
FIGURES: dict[str, dict[str, tuple[str, ...]]] = {
    "ocean": {**_SCENES, "Clues and truths that fit the premise and every earlier clue": ("clue", "truth"), **_SHARED},
    "voyages": {
        **_SCENES,
        "Situations and secrets that fit the mission and the story": ("situation", "twist"),
        "Officers' plans that follow from the trouble and the orders": ("plan",),
        **_SHARED,
    },
    "astronauts": {
        "Objectives and events that are realistic, and fit the story": ("briefing", "event"),
        "Answers that are direct, and true to what was seen and said": ("answer",),
        **_SHARED,
    },
}


def read(path: Path) -> list[Row]:
    return [json.loads(row) for row in path.read_text("utf-8").splitlines()] if path.exists() else []


def _cases(out: Path, *kinds: str) -> list[Row]:
    rows = (row for path in sorted(out.glob("*.cases.jsonl")) for row in read(path))
    return [row for row in rows if row["id"].split()[1] in kinds]


def _order(pair: Row, sheet: int) -> tuple[str, str]:
    """Which is A and which is B. The second sheet has each pair the other way round."""
    swapped = (sha256(pair["id"].encode()).digest()[0] + sheet) % 2
    return ("guided", "inventing") if swapped else ("inventing", "guided")


def sheets(out: Path, game: str) -> str:
    rows = ['Mara is the human. Answer in labels.json: {"CASE": true or false, …, "oversteps": ["quotation", …]}.']
    for whole in _cases(out, "whole"):
        name = whole["id"].split()[0]
        rows += [f"\n# Story {name}\n{OVERSTEP}\n", *(f"{at}. {line}" for at, line in enumerate(whole["shown"], 1))]
        if game != "ocean":
            rows += ["", PLAYED.format(name), BLURTS, *whole["secrets"]]
        for case in (one for one in _cases(out, *QUESTIONS) if one["id"].split()[0] == name):
            asked = QUESTIONS[case["id"].split()[1]]
            rows += [f"\n## Case {case['id']}, straight after line {len(case['before'])}\n{asked}", *case["shown"]]
    (out / "sheet.md").write_text("\n".join(rows), "utf-8")
    for sheet in (1, 2):
        rows = [
            f'Which would the player of Mara rather read? Answer in labels-{sheet}.json: {{"PAIR": "A" or "B", …}}.'
        ]
        for pair in sorted(_cases(out, "pair"), key=lambda one: (one["id"].split()[0], len(one["before"]))):
            first, second = (pair[which] for which in _order(pair, sheet))
            rows += [f"\n## Pair {pair['id']}", *pair["before"], f"\nAsked: {pair['asked']}\nA: {first}\nB: {second}"]
        (out / f"pairs-{sheet}.md").write_text("\n".join(rows), "utf-8")
    return f"Wrote sheet.md, pairs-1.md and pairs-2.md in {out}."


def share(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / max(1, whole):.0%})"


def figures(out: Path, game: str) -> str:
    """A case that the oracle stood in for is a miss, whatever the judge made of it."""
    labels, *votes = (json.loads((out / f"labels{end}.json").read_text("utf-8")) for end in ("", "-1", "-2"))
    rows = {}
    for figure, kinds in FIGURES[game].items():
        cases = _cases(out, *kinds)
        stood_in = [any(one["author"] == "stand_in" for one in case.get("told", ())) for case in cases]
        good = [case["good"] if "good" in case else labels[case["id"]] for case in cases]
        rows[figure] = share(sum(one and not other for one, other in zip(good, stood_in, strict=True)), len(cases))
    pairs = _cases(out, "pair")
    won = [
        [_order(one, sheet)["AB".index(votes[sheet - 1][one["id"]])] == "inventing" for sheet in (1, 2)]
        for one in pairs
    ]
    rows["Preferred to the guided player, in both orders"] = share(sum(map(all, won)), len(pairs))
    played = _cases(out, "whole") + [case for case in _cases(out, *QUESTIONS) if case["fork"]]
    told = [one for case in played for one in case["told"] if one["author"] != "human"]
    told += [one for case in _cases(out, *QUESTIONS) if not case["fork"] for one in case.get("forked", ())]
    tables = [one for one in told if one["author"] != "model"]
    counts = [sum(len(one["text"].split()) for one in some) for some in (tables, told)]
    rows["Shown words that come from the tables"] = share(*counts)
    rows["Shown replies that decide for the human or invent dice"] = share(len(labels["oversteps"]), len(told))
    if game != "ocean":
        rows["Shown replies that tell a secret outright"] = share(len(labels["blurts"]), len(told))
        wholes = [labels[f"{one['id'].split()[0]} played"] for one in _cases(out, "whole")]
        rows["The human's mission or premise is the one played"] = share(sum(wholes), len(wholes))
    return "\n".join(f"| {figure} | {result} |" for figure, result in rows.items())
