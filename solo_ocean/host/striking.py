"""The safety tool: which contribution `/x` means, how much has to go with it, and saying what went."""

import re
from collections.abc import Sequence

from solo_ocean.host import menus
from solo_ocean.host.host import Call
from solo_ocean.kernel.entries import Note
from solo_ocean.kernel.errors import Illegal
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.words import counted, tokens, words
from solo_ocean.log import revisions

_OPENING_WORDS, _OPENING_LETTERS = 3, 20  # Enough to know it by, and too little to be read again.
_NAME_WORDS, _NAME_TOKENS = 2, 24


def shown(call: Call) -> list[Line]:
    """The contributions as they were last seen, newest first."""
    lines = {line.ref: line for line in call.story.lines()}
    return [lines[ref] for ref in revisions.contributions(call.session)]


def chosen(call: Call, said: Sequence[Line]) -> int:
    """Its place among those. Whatever follows a count is a reason, and none is asked."""
    first = next(iter(re.findall(r"\d+|[^\W\d]+", call.text)), "")
    if meant := call.line:
        # Table talk has no number, and the same words may have been said twice.
        same = (line.ref == meant.ref if meant.ref else line is meant for line in said)
        place = next((place for place, found in enumerate(same) if found), len(said))
    elif call.text.casefold() == "mine":
        place = next((place for place, line in enumerate(said) if line.seat == call.seat), len(said))
    elif (count := menus.in_digits(first)).isdecimal():
        place = int(count[:9]) - 1
    else:
        place = 0
    if not 0 <= place < len(said):
        raise Illegal("There is no such contribution yet. Nothing was struck; /x alone strikes the last.")
    return place


def named(line: Line) -> str:
    """Whose it is, and how it begins."""
    whole = " ".join(line.text.split())
    opening = " ".join(whole.split()[:_OPENING_WORDS])[:_OPENING_LETTERS]
    return f"{line.who}{f' ({line.label})' * bool(line.label)}: {opening}{'…' * (opening != whole)}"


def _is_phrase(value: str) -> bool:
    """More than a name or a choice, also in a script that has no spaces."""
    return len(value.split()) > _NAME_WORDS or tokens(value) > _NAME_TOKENS


def strike(call: Call, line: Line) -> None:
    assert line.ref
    session, history = call.session, call.session.history
    step = revisions.step_at(session, line.ref)
    assert step.answer
    later = [revisions.step_at(session, ref) for ref in revisions.contributions(session) if ref > line.ref]
    written_since = any(one.author == "human" for one in later)
    values, told = [value for value in step.answer.fields.values() if value], " ".join(words(line.text))
    # Only going back takes these words out of the state, which prompts and exports are made from too.
    recorded = any(_is_phrase(value) and " ".join(words(value)) in told for value in values)
    nodes = (history.nodes[number] for number in history.path if number > history.step_ids[line.ref])
    talked_over = any(isinstance(node, Note) and node.kind in ("talk", "habit") for node in nodes)
    built_on = step.seat == call.seat or bool(values) or talked_over
    if later and not recorded and (written_since or not built_on):
        revisions.blank(session, line.ref)
        rest = ["All that came after it stands."]
    else:
        rest = [f"Play goes back to there, over {counted(len(later), 'later contribution')}."] * bool(later)
        if written_since:
            rest.append(f"/branches {revisions.set_aside(session, 'kept')} has what you wrote since.")
        call.host.redo = revisions.strike(session, line.ref)
    announce(call, line, *rest)


def announce(call: Call, line: Line, *more: str) -> None:
    call.host.rewound("\n".join([f"Struck. {named(line)}", *more]), wipe=True)
