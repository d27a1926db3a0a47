"""Going back: undo, retell, strike and branch. Nothing is overwritten, and no die is rolled again."""

from dataclasses import replace
from pathlib import Path

from solo_ocean.kernel.errors import Illegal
from solo_ocean.kernel.history import MAIN, STRUCK, Entry, Head, Node, Note, Step
from solo_ocean.kernel.players import Reply
from solo_ocean.kernel.questions import MAX_NAME, check
from solo_ocean.kernel.words import clean, listed
from solo_ocean.saves import SaveFile
from solo_ocean.session import Session


def contributions(session: Session) -> list[int]:
    """The numbers of the prose answers that the human has seen, newest first."""
    refs = {line.ref for line in session.story(session.setup.human).lines() if line.ref}
    return sorted(refs, reverse=True)


def step_at(session: Session, ref: int) -> Step:
    return session.history.step(session.history.step_ids[ref])


def _from(session: Session, number: int) -> list[Node]:
    """That entry and the ones after it on the path."""
    path = list(session.history.path)
    return [session.history.nodes[later] for later in path[path.index(number) :]]


def _back_before(session: Session, number: int) -> Head:
    dropped = _from(session, number)
    assert dropped[0].parent
    rolled = any(node.rolls if isinstance(node, Step) else node.roll for node in dropped)
    return Head(type="head", branch=session.history.branch, to=dropped[0].parent, past_roll=rolled)


def _is_the_humans(session: Session, node: Node) -> bool:
    if isinstance(node, Note):
        return node.kind != "summary"
    return node.answer is not None and node.seat == session.setup.human


def undo(session: Session) -> bool:
    """Take back the human's last answer or note, and all that followed. True if that passed a roll."""
    for number in reversed(session.history.path):
        node = session.history.nodes[number]
        if _is_the_humans(session, node):
            head = _back_before(session, number)
            session.record([head])
            return head.past_roll
    raise Illegal("There is nothing of yours to undo.")


def retell(session: Session, ref: int, reply: Reply) -> None:
    """Give an answer new prose. The rules never read prose, so all that followed it still holds."""
    number = session.history.step_ids[ref]
    old, *later = _from(session, number)
    assert isinstance(old, Step) and old.answer and old.parent
    answer = replace(old.answer, text=clean(reply.answer.text))
    check(session.turn(ref).question, answer)
    new = replace(old, answer=answer, author=reply.author, model=reply.model, opening=reply.opening, why=reply.why)
    entries: list[Entry] = [Head(type="head", branch=session.history.branch, to=old.parent), new]
    struck = [session.history.nodes[other] for other in session.history.path if session.history.is_struck(other)]
    for node in later:
        if isinstance(node, Step) and node.answer and node in struck:  # A copy made now would outlive the strike.
            node = replace(node, answer=replace(node.answer, text=STRUCK))
        if isinstance(node, Step) or node.kind != "summary":  # A summary may hold the old words.
            entries.append(replace(node, parent=session.history.next_id + len(entries) - 1))
    session.record(entries)


def strike(session: Session, ref: int) -> list[Step]:
    """Strike an answer, so that its question is asked again.

    The human's later notes are kept. Returns their choices up to the next prose, to be made again for them, so that a
    roll they have seen stands.
    """
    number = session.history.step_ids[ref]
    kept: list[Note] = []
    choices: list[Step] = []
    choosing = True
    for node in _from(session, number)[1:]:
        if isinstance(node, Note):
            if node.kind != "summary":
                kept.append(node)
        elif node.answer and node.answer.text:
            choosing = False
        elif choosing and node.seat == session.setup.human and not (node.answer and node.answer.move):
            choices.append(node)
    head = replace(_back_before(session, number), strikes=number)
    entries: list[Entry] = [head]
    parent = head.to
    for note in kept:
        entries.append(replace(note, parent=parent))
        parent = session.history.next_id + len(entries) - 1
    session.record(entries)
    return choices


def _branch_called(session: Session, name: str) -> str | None:
    return next((known for known in session.history.heads if known.casefold() == name.casefold()), None)


def branch(session: Session, name: str) -> str:
    """Start a branch here. The one that is left stays as it is."""
    name = " ".join(name.split()) or f"branch {len(session.history.heads) + 1}"
    if len(name) > MAX_NAME:
        raise Illegal(f"A branch's name has at most {MAX_NAME} characters.")
    if _branch_called(session, name):
        raise Illegal(f"There is already a branch called {name}. /branches {name} returns to it.")
    session.record([Head(type="head", branch=name, to=session.head)])
    return name


def switch(session: Session, name: str) -> None:
    heads = session.history.heads
    if not (known := _branch_called(session, " ".join(name.split()))):
        raise Illegal(f"There is no branch called {name}. You have {listed(list(heads))}.")
    session.record([Head(type="head", branch=known, to=heads[known])])


def share(session: Session, path: Path) -> None:
    """Copy the current branch alone, without what was undone, retold or struck."""
    history = session.history
    entries: list[Entry] = []
    for number in history.path:
        node = history.nodes[number]
        if isinstance(node, Note) and node.kind == "summary":
            continue
        if isinstance(node, Step) and node.answer and history.is_struck(number):
            node = replace(node, answer=replace(node.answer, text=STRUCK), opening=0)
        entries.append(replace(node, parent=len(entries) + 1) if entries else node)
    if history.branch in history.marked:
        entries.append(Head(type="head", branch=MAIN, to=len(entries) + 1, past_roll=True))
    SaveFile.create(path, session.header, entries).close()
