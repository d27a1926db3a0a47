"""Saves as a person meets them: what one is called, and which to go on with."""

import os
import shlex
import subprocess
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from solo_ocean.kernel.entries import Note
from solo_ocean.kernel.errors import Problem, Usage
from solo_ocean.log import saves
from solo_ocean.log.revisions import branch_called
from solo_ocean.log.session import Session


def called(path: Path) -> str:
    """As it is typed on the command line."""
    name = path.stem if path.parent == saves.folder() else str(path)
    return subprocess.list2cmdline([name]) if os.name == "nt" else shlex.quote(name)


def debriefed(session: Session) -> bool:
    """Whether this is a practice table that was closed, and has not been played on since."""
    if not session.setup.practice:
        return False
    from solo_ocean.practice.table.record import CLOSE

    last = session.history.nodes[session.head]
    return isinstance(last, Note) and (last.kind, last.subject) == ("intervention", CLOSE)


def open_branches(session: Session) -> list[str]:
    """The others on which play can go on."""
    history = session.history
    return [name for name, at in history.heads.items() if name != history.branch and history.unfinished(at)[0].beat]


def _newest(wanted: Callable[[Session], object]) -> Path | None:
    for path in saves.newest_first():
        with suppress(Problem, OSError):
            if wanted(Session.peek(path)):
                return path
    return None


def last_unfinished(on_any_branch: bool = False) -> Path | None:
    return _newest(lambda one: not debriefed(one) and (not one.ending or (on_any_branch and open_branches(one))))


def last_with_branch(name: str) -> Path:
    if path := _newest(lambda session: branch_called(session, name)):
        return path
    raise Usage(f"No game in your data folder has a branch called {name}. Name the save too.")
