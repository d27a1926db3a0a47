"""The export formats, by name."""

from collections.abc import Callable
from dataclasses import dataclass

from solo_ocean.kernel.errors import Usage
from solo_ocean.kernel.words import listed
from solo_ocean.session import Session
from solo_ocean.transcript import markdown


@dataclass(frozen=True)
class Format:
    name: str
    suffix: str
    render: Callable[[Session], str]


FORMATS = {one.name: one for one in (Format("markdown", ".md", markdown.render),)}


def find_format(name: str) -> Format:
    if found := FORMATS.get(name.strip().casefold()):
        return found
    raise Usage(f"--format can be {listed(list(FORMATS), 'or')}, not {name!r}.")
