"""Ideas for the human, drawn from what their own seat can see."""

from dataclasses import replace
from typing import Any

from solo_ocean.kernel.game import Game
from solo_ocean.kernel.players import Turn
from solo_ocean.kernel.questions import ticked
from solo_ocean.kernel.words import gist, listed

COUNT, _DRAWS = 3, 10


def hints(game: Game[Any], turn: Turn) -> list[str]:
    question, ideas = turn.question, []
    for draw in range(_DRAWS):
        again = replace(turn, retries=turn.retries + draw)
        advice = game.oracle.advise(again)
        if advice.move and question.fields:
            continue
        if question.prose:
            spark = game.oracle.spark(again, advice.fields)
            ideas.append(spark.hint or gist(spark.text, 60))
            continue
        field = next(
            field for field in question.fields if field.name not in turn.given and field.applies(advice.fields)
        )
        advised = advice.fields[field.name]
        if field.kind == "name":
            ideas.append(advised)
        elif not ideas:
            picked = listed([f"{key} ({field.options[key]})" for key in ticked(advised)]) or "none"
            ideas.append(f"The table would pick {picked}.")
            ideas += [f"Or {key} ({label})." for key, label in field.options.items() if key not in ticked(advised)]
    ideas += game.hints.get(question.key, game.hints.get("any", ())) if question.prose else ()
    return list(dict.fromkeys(ideas))[:COUNT] or ["Press Enter to pass."]
