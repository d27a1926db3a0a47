"""The export formats, by name."""

from collections.abc import Callable
from dataclasses import dataclass

from solo_ocean.kernel.errors import Usage
from solo_ocean.kernel.words import listed
from solo_ocean.session import Session
from solo_ocean.transcript import dataset, lonelog, markdown, webpage
from solo_ocean.transcript.card import write_card
from solo_ocean.transcript.style import Style

__all__ = ["FORMATS", "Format", "Style", "find_format", "write_card"]


@dataclass(frozen=True)
class Format:
    name: str
    suffix: str
    write: Callable[[Session, Style], str]

    def render(self, session: Session, style: Style = Style()) -> str:  # noqa: B008 (it is frozen)
        return self.write(session, style)


FORMATS = {
    one.name: one
    for one in (
        Format("markdown", ".md", markdown.render),
        Format("html", ".html", webpage.render),
        Format("lonelog", ".md", lonelog.render),
        Format("dataset", ".jsonl", dataset.render),
    )
}


def find_format(name: str) -> Format:
    if found := FORMATS.get(name.strip().casefold()):
        return found
    raise Usage(f"--format can be {listed(list(FORMATS), 'or')}, not {name!r}.")
