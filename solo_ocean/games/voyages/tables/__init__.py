"""The oracle's authored tables. Each file begins by explaining its keys."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

Row = dict[str, Any]


@cache
def table(name: str) -> Row:
    return tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text("utf-8"))


def parts(text: str) -> list[str]:
    """A row that is written on one line, with bars between its parts."""
    return [part.strip() for part in text.split("|")]
