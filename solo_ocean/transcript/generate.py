"""Playing a game with AI in every seat."""

from collections.abc import Callable
from pathlib import Path

from solo_ocean.kernel.errors import Problem
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.setup import Setup
from solo_ocean.seating import Company
from solo_ocean.session import Session
from solo_ocean.transcript.formats import Format


def _open(setup: Setup, path: Path, model: str) -> Session:
    """The same command again finishes the game that it began."""
    if not path.exists():
        return Session.start(setup, path, model)
    header = Session.peek(path).header
    if (header.setup, header.model) != (setup, model):
        raise Problem(f"{path} holds a game made with other settings. Choose another --out or --seed.")
    return Session.resume(path)


def generate(setup: Setup, company: Company, out: Path, export: Format, heard: Callable[[Line], None]) -> Session:
    name = f"{setup.game}-{setup.seed}"
    with _open(setup, out / f"{name}.jsonl", company.name) as session:
        while session.question:
            for line in session.submit(company.reply(session.turn())):
                heard(line)
    (out / export.name).mkdir(exist_ok=True)
    (out / export.name / f"{name}{export.suffix}").write_text(export.render(session), "utf-8")
    return session
