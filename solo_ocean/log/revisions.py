"""Going back: undo, retell, strike and branch. Nothing is overwritten, and no die is rolled again."""

from dataclasses import replace
from itertools import count
from pathlib import Path

from solo_ocean.kernel.entries import Entry, Head, Node, Note, Step, rolls_of
from solo_ocean.kernel.errors import Illegal, Usage
from solo_ocean.kernel.history import MAIN, STRUCK
from solo_ocean.kernel.questions import MAX_NAME, check
from solo_ocean.kernel.words import clean, listed
from solo_ocean.log.saves import SaveFile
from solo_ocean.log.session import Session
from solo_ocean.players.turns import Reply

REOPENED = "reopened"  # In an intervention's `about`: the head that it left, for undo to return to.


def contributions(session: Session) -> list[int]:
    """The numbers of the prose answers that the human has seen, the last shown first. The rules may quote one again."""
    return list(dict.fromkeys(line.ref for line in reversed(session.story(session.setup.human).lines()) if line.ref))


def step_at(session: Session, ref: int) -> Step:
    return session.history.step(session.history.step_ids[ref])


def _from(session: Session, number: int) -> list[Node]:
    """That entry and the ones after it on the path."""
    path = list(session.history.path)
    return [session.history.nodes[later] for later in path[path.index(number) :]]


def _back_before(session: Session, number: int) -> Head:
    dropped = _from(session, number)
    assert dropped[0].parent
    rolled = any(map(rolls_of, dropped))
    return Head(type="head", branch=session.history.branch, to=dropped[0].parent, past_roll=rolled)


def _is_the_humans(session: Session, node: Node) -> bool:
    if isinstance(node, Note):
        made = node.kind != "intervention" or node.lines or node.subject == "reread"
        return node.kind not in ("summary", "habit", "talk") and bool(made)
    return node.answer is not None and node.seat == session.setup.human


def undo(session: Session) -> bool:
    """Take back the human's last answer or note, and all that followed. True if that passed a roll."""
    for number in reversed(session.history.path):
        node = session.history.nodes[number]
        if _is_the_humans(session, node):
            head = _back_before(session, number)
            if isinstance(node, Note) and (before := node.about.get(REOPENED, "")).isdecimal():
                head = replace(head, to=int(before)) if int(before) in session.history.nodes else head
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
    _rewrite(session, old.parent, [new, *later])


def is_latest(session: Session, ref: int) -> bool:
    """Whether nothing hangs on that answer: no die, no later answer, and no note of the human's."""
    first, *later = _from(session, session.history.step_ids[ref])
    return (
        isinstance(first, Step)
        and not first.rolls
        and all(isinstance(one, Note) and one.kind == "summary" for one in later)
    )


def answer_again(session: Session, ref: int, reply: Reply) -> None:
    """Replace the latest answer, fields and all."""
    back, trial = _back_before(session, session.history.step_ids[ref]), session.copy()
    trial.record([back])
    trial.submit(reply)
    session.record([back, trial.history.nodes[trial.head]])


def _moved(node: Node, parent: int) -> Node:
    """A copy to follow another entry. It can't be undone back to the path that it was copied from."""
    if isinstance(node, Note):
        return replace(node, parent=parent, about={key: one for key, one in node.about.items() if key != REOPENED})
    return replace(node, parent=parent)


def _rewrite(session: Session, parent: int, nodes: list[Node], last: Note | None = None) -> None:
    _go_on_from(session, Head(type="head", branch=session.history.branch, to=parent), nodes, last)


def _go_on_from(session: Session, head: Head, nodes: list[Node], last: Note | None = None) -> None:
    """Go back to that head, and go on with copies of these."""
    entries: list[Entry] = [head]
    parent = head.to
    for node in nodes:
        if isinstance(node, Step) or node.kind != "summary":  # A summary may hold the old words.
            entries.append(_moved(node, parent))
            parent = session.history.next_id + len(entries) - 1
    session.record([*entries, replace(last, parent=parent)] if last else entries)


def rolled_since(session: Session, number: int) -> bool:
    """Whether that answer, or a later one, brought a roll about."""
    return any(isinstance(node, Step) and node.rolls for node in _from(session, number))


def reopen(session: Session, number: int, in_its_place: Note, why: Note) -> None:
    """Have an answer's question asked again. What has been said about it since is kept."""
    old, *later = _from(session, number)
    assert old.parent and not rolled_since(session, number)
    notes: list[Node] = [node for node in later if isinstance(node, Note)]
    why = replace(why, about={**why.about, REOPENED: str(session.head)})
    _rewrite(session, old.parent, [in_its_place, *notes], why)


def _silenced(note: Note) -> Note:
    return replace(note, text=STRUCK, lines=(), opening=0)


def strike_talk(session: Session, number: int) -> None:
    """Strike something that was said beside the rules. No rule hangs on it, so all that followed stands."""
    old, *later = _from(session, number)
    assert isinstance(old, Note)
    _rewrite(session, old.parent, [_silenced(old), *later])


def blank(session: Session, ref: int) -> None:
    """Strike an answer's words, and leave all that followed as it is."""
    history = session.history
    session.record([Head(type="head", branch=history.branch, to=session.head, strikes=history.step_ids[ref])])


def strike(session: Session, ref: int) -> list[Step]:
    """Strike an answer, so that its question is asked again.

    The human's later notes are kept. Returns their choices up to the next prose, to be made again for them, so that a
    roll they have seen stands.
    """
    number = session.history.step_ids[ref]
    kept: list[Node] = []
    choices: list[Step] = []
    choosing = True
    for node in _from(session, number)[1:]:
        if isinstance(node, Note):
            if node.kind != "talk":  # Table talk may quote it.
                kept.append(_silenced(node) if node.kind == "habit" else node)
        elif node.answer and node.answer.text:
            choosing = False
        elif choosing and node.seat == session.setup.human and not (node.answer and node.answer.move):
            choices.append(node)
    _go_on_from(session, replace(_back_before(session, number), strikes=number), kept)
    return choices


def branch_called(session: Session, name: str) -> str | None:
    typed = " ".join(name.split()).casefold()
    return next((known for known in session.history.heads if known.casefold() == typed), None)


def _free_name(session: Session, stem: str) -> str:
    names = (stem + f".{again}" * (again > 1) for again in count(1))
    return next(name for name in names if not branch_called(session, name))


def set_aside(session: Session, stem: str) -> str:
    """Keep the story as it stands on a new branch, and stay on this one."""
    here, name = session.history.branch, branch(session, _free_name(session, stem))
    switch(session, here)
    return name


def branch(session: Session, name: str) -> str:
    """Start a branch here. The one that is left stays as it is."""
    name = " ".join(name.split()) or f"branch {len(session.history.heads) + 1}"
    if len(name) > MAX_NAME:
        raise Illegal(f"A branch's name has at most {MAX_NAME} characters.")
    if branch_called(session, name):
        raise Illegal(f"There is already a branch called {name}. /branches {name} returns to it.")
    session.record([Head(type="head", branch=name, to=session.head)])
    return name


def replay(session: Session, number: int) -> str:
    """Start a branch just after an earlier entry, on whichever branch that is."""
    history = session.history
    if number not in history.nodes:
        raise Usage(f"This save has no moment {number}. `solo-ocean review` gives the numbers.")
    name = _free_name(session, f"replay {number}")
    later = (node for entry, node in history.nodes.items() if entry > number and isinstance(node, Step) and node.rolls)
    rolled = any(number in history.path_to(node.parent) for node in later)
    session.record([Head(type="head", branch=name, to=number, past_roll=rolled)])
    return name


def switch(session: Session, name: str) -> None:
    heads = session.history.heads
    if not (known := branch_called(session, name)):
        raise Illegal(f"There is no branch called {name}. You have {listed(list(heads))}.")
    session.record([Head(type="head", branch=known, to=heads[known])])


def choose(session: Session, name: str | None) -> None:
    """Go to the branch that `--branch` names, if it names one."""
    if name is not None and name != session.history.branch:
        try:
            switch(session, name)
        except Illegal as refusal:
            raise Usage(str(refusal)) from None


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
        entries.append(_moved(node, len(entries) + 1) if entries else node)
    if history.branch in history.marked:
        entries.append(Head(type="head", branch=MAIN, to=len(entries) + 1, past_roll=True))
    SaveFile.create(path, session.header, entries).close()
