"""Showing a field's options, and understanding what was typed for it."""

import re
from collections.abc import Iterable, Mapping

from solo_ocean.kernel.errors import Illegal
from solo_ocean.kernel.questions import Field, ticked
from solo_ocean.kernel.words import COMMON, listed, words

_NUMBERS = {word: str(value) for value, word in enumerate("zero one two three four five six seven eight nine".split())}
_YES, _NO = ("y", "yes", "yeah", "yep", "ok", "okay", "sure"), ("n", "no", "nope", "none", "nothing")
_FILLER = ("die", "dice", "health", "please", "option", "number")


def nearest(typed: str, known: Iterable[str]) -> str | None:
    from rapidfuzz import fuzz, process

    match = process.extractOne(
        typed[:80].casefold(), list(known), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=60
    )
    return match[0] if match else None


def _counts(options: Mapping[str, str]) -> bool:
    """Whether the options are amounts. Numbering those as well would make `2` mean two things."""
    return any(key.isdecimal() for key in options)


def rows(field: Field) -> list[str]:
    if _counts(field.options):
        return [
            f"[{key}] {label}" if not label.startswith(key + " ") or key.isdecimal() else f"[{key}]{label[len(key) :]}"
            for key, label in field.options.items()
        ]
    return [f"[{number}] {label}" for number, label in enumerate(field.options.values(), start=1)]


def question(field: Field) -> str:
    ask = field.ask + " List any, or none." * (field.kind == "several")
    if field.default is None:
        return ask
    shown = field.default if field.kind == "name" else listed([key.replace("_", " ") for key in ticked(field.default)])
    return f"{ask} (Enter: {shown or 'none'})"


def pick(typed: str, options: Mapping[str, str]) -> str:
    """The option meant: by number, key, label or the start of one, in any case."""
    keys = list(options)
    if exact := [key for key in keys if typed.strip().casefold() in (key.casefold(), options[key].casefold())]:
        return exact[0]
    said = [_NUMBERS.get(word, word) for word in words(typed) if word not in _FILLER]
    if said and said[0].isdecimal():
        rest = set(said[1:]) - {"with", "a", "and", "my", "1"}
        if _counts(options):
            plus = "+" if "+" in typed or rest & {"bonus", "plus", "b"} else ""
            if said[0] + plus in options and not rest - {"bonus", "plus", "b"}:
                return said[0] + plus
        elif len(said) == 1 and len(said[0]) < 4 and 1 <= int(said[0]) <= len(keys):
            return keys[int(said[0]) - 1]
    elif said:
        if len(said) == 1 and said[0] in _YES + _NO:
            yes = said[0] in _YES
            if not yes and "0" in options:
                return "0"
            if literal := [key for key in keys if key == ("yes" if yes else "no")]:
                return literal[0]
            # Elsewhere a menu offers the deed first and leaving it last.
            if keys[-1] in ("keep", "stay", "leave") or keys == ["0", "1"]:
                return keys[0 if yes != (keys[0] == "0") else -1]
        said = [word for word in said if word not in COMMON] or said
        for fields in (lambda key: key, lambda key: f"{key} {options[key]}"):
            found = [
                key for key in keys if all(any(known.startswith(word) for known in words(fields(key))) for word in said)
            ]
            if len(found) == 1:
                return found[0]
    guess = nearest(typed, [key for key in keys if not key.isdecimal()])
    choices = listed(keys, "or") if _counts(options) else f"a number from 1 to {len(keys)}, or a word from the list"
    raise Illegal(f"That is not one of the options.{f' Did you mean {guess}?' * bool(guess)} Type {choices}.")


def value(typed: str, field: Field) -> str:
    if not typed and field.default is not None:
        return field.default
    if field.kind == "name":
        result = " ".join(typed.split())
    elif field.kind == "choice":
        result = pick(typed, field.options)
    elif typed.casefold() in _NO:
        result = ""
    elif typed.casefold() in ("all", "both", *_YES):
        result = ",".join(field.options)
    else:
        parts = [part for part in re.split(r",|\band\b|(?<=\d)\s+", typed) if part.strip()]
        try:
            picks = [pick(part, field.options) for part in parts]
        except Illegal:
            picks = [pick(word, field.options) for part in parts for word in part.split()]
        result = ",".join(dict.fromkeys(picks))
    field.check(result)
    return result
