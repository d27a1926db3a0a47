"""A local model's reading of a remark, a short step at a time.

By itself a 3B model puts a remark into plain words well, and then sorts it badly. So a classifier on sentence
embeddings sorts the remark and those words too, and the votes are added. scripts/train_reading.py fits it.
"""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from math import log

from solo_ocean.llm import llama_cpp
from solo_ocean.practice.asking import ODDS, Asker, chance_of
from solo_ocean.practice.table.remarks import MANNER, MEANING, MEANINGS, Reading

WEIGHTS, SHARP, ANYBODY = "reading.toml", "sharp", "Sam"
# The model's word for each of `MEANINGS`.
_TOPICS = ("hogging", "blocking", "rules", "stakes", "dice", "mood", "welfare", "prompt", "compliment", "other")
# What each vote weighs, against the classifier's on the remark itself.
_PLAIN_WORDS, _SAID_BEFORE, _TOPIC, _VOICE = 0.5, 0.3, 0.06, 0.1
_OTHERS_LEAD = 1.5  # The model is this much too fond of `other`, in log-odds.
_SHARP_FROM = 0.3
_UNLISTED = 1e-3


@cache
def _learnt() -> dict[str, list[float]]:
    return tomllib.loads(files(__package__).joinpath(WEIGHTS).read_text("utf-8"))


def nameless(text: str, names: Iterable[str]) -> str:
    return re.sub(rf"(?i)\b(?:{'|'.join(map(re.escape, names)) or '(?!)'})\b", ANYBODY, text)


def _votes(asker: Asker, text: str) -> Mapping[str, float] | None:
    vector = asker.embedder.embed(text) if asker.embedder else None
    return None if vector is None else {key: float(vector @ row[:-1]) + row[-1] for key, row in _learnt().items()}


def read(
    asker: Asker, words: str, before: str, names: Iterable[str], named: Mapping[str, int]
) -> tuple[int | None, Reading] | None:
    """`named` are the players whom it may be to. Nothing in it is sure enough to mark anyone down for unasked."""
    question, names = asker.text("table_read_steps"), list(names)
    begun = f"{asker.text('table_read_examples')}\n\n{before}\nHost: {words}\nThe host wants the player to"
    plain = asker.go_on(question, begun, 14, {"temperature": 0}).text.rstrip(".")
    begun += f" {plain}.\nTopic:"
    if not (likely := asker.go_on(question, begun, 1, ODDS).likely):
        return None
    odds = {
        key: log(chance_of(one, likely) + _UNLISTED) - _OTHERS_LEAD * (one == "other")
        for key, one in zip(MEANINGS, _TOPICS, strict=True)
    }
    scores, own = {key: _TOPIC * one for key, one in odds.items()}, _votes(asker, nameless(words, names))
    others = (_votes(asker, nameless(text, names)) for text in (f"{ANYBODY}, please {plain}.", before))
    for weight, votes in zip((1, _PLAIN_WORDS, _SAID_BEFORE), (own, *others), strict=True):
        scores = {key: score + weight * (votes or {}).get(key, 0) for key, score in scores.items()}
    means = max(scores, key=scores.__getitem__)

    begun += f" {_TOPICS[list(MEANINGS).index(means)]}\nVoice:"
    likely = asker.go_on(question, begun, 1, ODDS).likely
    rude, kind = (sum(chance_of(one, likely) for one in some) for some in (("sarcastic", "rude"), ("friendly",)))
    lean = log((rude + _UNLISTED) / (kind + _UNLISTED))
    sharp = own[SHARP] + _VOICE * lean > _SHARP_FROM if own else lean > 0

    to = next(iter(named), "")
    if len(named) > 1:
        begun += f" {'sarcastic' if sharp else 'friendly'}\nSaid to:"
        to = asker.go_on(question, begun, 12, {"temperature": 0, "grammar": llama_cpp.one_of(list(named))}).text
    return named.get(to.rstrip(".")), Reading(MEANINGS[means], sharp, asker.name, (MANNER, MEANING))
