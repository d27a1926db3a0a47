"""The drill that code can mark: which of two texts is better, and why."""

from solo_ocean.kernel.dice import Luck
from solo_ocean.kernel.questions import Field
from solo_ocean.kernel.teaching import Call
from solo_ocean.practice.coach.rubric import Pair, Rubric


def as_call(pair: Pair, rubric: Rubric, luck: Luck) -> Call:
    """The reason is asked for in the same words whichever text is picked, so that it gives nothing away."""
    better = luck.pick(["a", "b"], "side")
    first, second = (pair.better, pair.worse) if better == "a" else (pair.worse, pair.better)
    reasons = {key: one.title for key, one in rubric.of(pair.kind).items()}
    fields = (
        Field("better", "Which is better?", {"a": "A", "b": "B"}),
        Field("why", "What does it do that the other doesn't?", reasons),
    )
    return Call(f"{pair.situation}\nA: {first}\nB: {second}", fields, {"better": better, "why": pair.misses}, pair.why)
