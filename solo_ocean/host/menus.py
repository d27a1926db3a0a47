"""Showing a field's options, and understanding what was typed for it."""

import re
from collections.abc import Iterable, Mapping

from solo_ocean.english.stems import COMMON
from solo_ocean.kernel.errors import Illegal
from solo_ocean.kernel.questions import Field, ticked
from solo_ocean.kernel.words import listed, words

_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_NUMBERS = {word: str(value) for value, word in enumerate(_NUMBER_WORDS)}
_YES, _NO = ("y", "yes", "yeah", "yep", "ok", "okay", "sure"), ("n", "no", "nope", "none", "nothing")
_NARRATION = re.compile(r"(?i)(?:I|we)(?: \S+){3}")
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


def in_digits(word: str) -> str:
    return _NUMBERS.get(word.casefold(), word)


def _said(typed: str) -> list[str]:
    return [_NUMBERS.get(word, word) for word in words(typed) if word not in _FILLER]


def declines(typed: str) -> bool:
    return typed.casefold() in (*_NO, "pass", "skip")


def meant_for_a_menu(typed: str) -> bool:
    """Whether this is a bare `2`, `two dice` or `YES`. With a full stop or quotes, it is speech."""
    said = _said(typed)
    bare = re.fullmatch(r"[\w +]+", typed)
    return bool(bare) and len(said) == 1 and (said[0].isdecimal() or said[0] in ("y", "yes", "n", "no"))


def refuse_as_a_name(typed: str) -> None:
    """Someone may well be called Seven, but no one is called `2 dice`, `YES` or `We limp on in`."""
    if meant_for_a_menu(typed) and not (typed.istitle() and typed.casefold() in _NUMBERS):
        raise Illegal("No menu is open: this wants a word or two of your own.")
    if _NARRATION.match(typed):
        raise Illegal("That reads like narration. For now this wants only a name, in a few words.")


def numbers(field: Field) -> dict[str, str]:
    """What to type for each option."""
    amounts = _counts(field.options)
    return {key: key if amounts else str(place) for place, key in enumerate(field.options, start=1)}


def lettered(ask: str, options: Iterable[str]) -> Field:
    """A menu of sentences. Their keys have no digits, which would be taken for amounts."""
    return Field("", ask, {f"option {chr(ord('a') + place)}": one for place, one in enumerate(options)})


def rows(field: Field) -> list[str]:
    return [f"[{typed}] {field.options[key]}" for key, typed in numbers(field).items()]


def question(field: Field) -> str:
    ask = f"{field.ask} List any, or none." if field.kind == "several" else field.ask
    if field.default is None:
        return ask
    shown = field.default if field.kind == "name" else listed([key.replace("_", " ") for key in ticked(field.default)])
    return f"{ask} (Enter: {shown or 'none'})"


def _by_number(typed: str, options: Mapping[str, str]) -> str | None:
    number, *rest = _said(typed)
    if not _counts(options):
        numbered = {str(place): key for place, key in enumerate(options, start=1)}
        return None if rest else numbered.get(number)
    # An amount with a bonus die on top has a key such as `2+`.
    more = set(rest) - {"with", "a", "and", "my", "1"}
    if not more <= {"bonus", "plus", "b"}:
        return None
    key = f"{number}+" if more or "+" in typed else number
    return key if key in options else None


def _by_yes_or_no(yes: bool, keys: list[str]) -> str | None:
    if "yes" in keys and "no" in keys:
        return "yes" if yes else "no"
    if "0" in keys and not yes:
        return "0"
    if keys == ["0", "1"]:
        return "1"
    # Elsewhere a menu offers the deed first and leaving it last.
    if keys[-1] in ("keep", "stay", "leave"):
        return keys[0] if yes else keys[-1]
    return None


def _by_words(said: list[str], options: Mapping[str, str]) -> str | None:
    """The only option that has words beginning with all of these. Keys are tried before labels."""
    for texts in ({key: key for key in options}, {key: f"{key} {label}" for key, label in options.items()}):
        found = [
            key
            for key, text in texts.items()
            if all(any(known.startswith(word) for known in words(text)) for word in said)
        ]
        if len(found) == 1:
            return found[0]
    return None


def pick(typed: str, options: Mapping[str, str]) -> str:
    """The option meant: by number, key, label or the start of one, in any case."""
    keys, said = list(options), _said(typed)
    found = next((key for key in keys if typed.strip().casefold() in (key.casefold(), options[key].casefold())), None)
    if said and not found:
        if said[0].isdecimal():
            found = _by_number(typed, options)
        elif len(said) == 1 and said[0] in _YES + _NO:
            found = _by_yes_or_no(said[0] in _YES, keys) or _by_words(said, options)
        else:
            telling = [word for word in said if word not in COMMON] or said
            found = _by_words(telling, options) or _by_words(said, options)
    if found:
        return found
    guess = nearest(typed, [key for key in keys if not key.isdecimal()])
    suggestion = f" Did you mean {guess}?" if guess else ""
    choices = listed(keys, "or") if _counts(options) else f"a number from 1 to {len(keys)}, or a word from the list"
    raise Illegal(f"That is not one of the options.{suggestion} Type {choices}.")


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
        parts = [part for part in re.split(r",|\band\b|(?<=\d)\s+", typed) if _said(part)] or [typed]
        try:
            picks = [pick(part, field.options) for part in parts]
        except Illegal:
            picks = [pick(word, field.options) for part in parts for word in part.split()]
        result = ",".join(dict.fromkeys(picks))
    field.check(result)
    return result
