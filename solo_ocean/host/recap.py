"""Where the story stands, from the record alone."""

import re
from collections.abc import Sequence
from dataclasses import replace

from solo_ocean.english.sentences import gist
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.words import listed
from solo_ocean.players.turns import Story

_SHORT_FACTS, _RECENT, _TELLING, _PLACES = 4, 6, 2, 8
_SCENE = re.compile(r"Scene \d+ · ")  # Other headings name an episode or a trouble, and not a step on the way.


def scenes(lines: Sequence[Line], count: int) -> Sequence[Line]:
    """The last so many scenes."""
    starts = [index for index, line in enumerate(lines) if line.is_heading]
    return lines[starts[-count] if count <= len(starts) else 0 :]


def recap(story: Story, short: bool = False) -> list[Line]:
    lines = [line for line in story.lines() if line.kind != "lesson"]
    now = scenes(lines, 1)
    before = lines[: len(lines) - len(now)]
    # After a roll the last few lines are all rules, which mean little without what was being tried.
    telling = [at for at, line in enumerate(now) if line.kind == "prose"][-_TELLING:]
    recent = [*now[:1], *now[max(1, min([len(now) - _RECENT, *telling])) :]]
    facts = [line for line in lines if line.keep in ("chapter", "always") and not any(line is one for one in recent)]
    visited = [line.text.partition(" · ")[2] for line in before if line.kind == "heading" and _SCENE.match(line.text)]
    told = []
    if visited:
        earlier = "… " if len(visited) > _PLACES else ""
        told.append(Line("rule", f"The way so far: {earlier}{listed(visited[-_PLACES:], 'then')}."))
    if short:
        told += [replace(line, text=gist(line.text, 50)) for line in facts[-_SHORT_FACTS:]]
    else:
        told += facts
        if summary := story.summary().text:
            told.append(Line("rule", summary))
    return [Line("heading", "The story so far"), *told, *recent] if told else recent
