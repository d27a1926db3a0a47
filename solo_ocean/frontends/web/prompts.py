"""What the page asks of the human, and the buttons that go with it."""

import re
from typing import Any

from solo_ocean.host import menus
from solo_ocean.host.events import Form
from solo_ocean.host.host import Host
from solo_ocean.kernel.questions import PASS, Field, Question, ticked
from solo_ocean.kernel.words import capital, the

Prompt = dict[str, Any]
PLACE = "place"  # The field that asks where a scene is.
_OPEN_FLOOR = ("floor", "aside")


def of_field(field: Field) -> Prompt:
    options = [
        {
            "value": key,
            "number": number * number[0].isdecimal(),  # Among amounts, the other options are typed as words.
            "label": capital(label),
            "odds": int(odds[1]) if (odds := re.search(r"(\d+)%", label)) else None,
            "usual": key in ticked(field.default or ""),
        }
        for (key, label), number in zip(field.options.items(), menus.numbers(field).values(), strict=True)
    ]
    return {"kind": field.kind, "ask": field.ask, "options": options, "usual": field.default}


def of_question(host: Host, question: Question, field: Field | None) -> Prompt:
    asked = of_field(field) if field else {"kind": "prose", "ask": question.ask}
    boards = host.session.game.boards
    moves = [name for name in host.session.moves() if name in host.commands and name not in (PASS, *boards)]
    return asked | {"passes": PASS in question.exits, "moves": moves, "helps": True}


def of_form(form: Form) -> Prompt:
    field = menus.lettered(form.ask, form.options)
    return (of_field(field) if form.options else {"kind": "prose", "ask": form.ask}) | {"declines": True}


def going_to(room: str, question: Question, field: Field | None) -> str:
    """What the human would type to go there, if they could now."""
    if field:
        return room * (field.name == PLACE)
    return f"We go to {the(room)}." * (question.key in _OPEN_FLOOR)
