"""The slash commands that go back over the story."""

from dataclasses import replace

from solo_ocean.english.sentences import gist
from solo_ocean.host import striking
from solo_ocean.host.commands.registry import CHANGE, Events, command
from solo_ocean.host.events import Branches, Form, Text
from solo_ocean.host.host import Call
from solo_ocean.kernel.errors import Illegal
from solo_ocean.kernel.questions import Answer
from solo_ocean.log import revisions
from solo_ocean.log.session import Session
from solo_ocean.players.turns import Reply

_ORACLE_TRIES = 6
_WHOSE = ("the last contribution, with that word in it", "my own last, without that word")


def _meant(call: Call, refs: list[int]) -> int:
    """The one that was pointed at, or else the latest."""
    refs = [ref for ref in refs if not call.line or ref == call.line.ref]
    if not refs:
        raise Illegal("There is no such contribution yet.")
    return refs[0]


def _what_stands(session: Session, ref: int) -> str:
    """New words don't change what the rules recorded with the old ones."""
    answer, turn = revisions.step_at(session, ref).answer, session.turn(ref)
    assert answer
    open_to_all = (field for field in turn.question.fields if not field.secret)
    kept = [field.options.get(value, value) for field in open_to_all if (value := answer.fields.get(field.name))]
    return f" The record still has: {'; '.join(kept)}." if kept and turn.inventive else ""


@command("x", CHANGE, "Strike the last contribution, no reason asked; /x 2 is the one before", "[N | mine]")
def strike(call: Call) -> None:
    said = striking.shown(call)
    striking.strike(call, said[striking.chosen(call, said)])


@command("undo", CHANGE, "Take back your last answer, and what followed it")
def undo(call: Call) -> None:
    if revisions.undo(call.session):
        call.host.rewound("Undone. That went back past a roll: the same dice will come up again.")
    else:
        call.host.rewound("Undone.")


@command("retry", CHANGE, "Have the table tell its last contribution again", "[steer]")
def retry(call: Call) -> None:
    session = call.session
    ref = _meant(
        call, [ref for ref in revisions.contributions(session) if revisions.step_at(session, ref).author != "human"]
    )
    step, turn = revisions.step_at(session, ref), session.turn(ref)
    old = step.answer
    assert old
    # What a model invented is open again, for as long as nothing hangs on it.
    reopens = turn.inventive and step.author != "oracle" and bool(old.fields) and revisions.is_latest(session, ref)
    for again in range(_ORACLE_TRIES):
        reply = call.host.consult(
            replace(turn, given={} if reopens else old.fields, steer=call.text, retries=turn.retries + again)
        )
        if reply.answer.text not in ("", old.text):
            (revisions.answer_again if reopens else revisions.retell)(session, ref, reply)
            unsteered = call.text and reply.author != "model"
            told = "Told again. The oracle can't follow a steer." if unsteered else "Told again."
            call.host.rewound(told if reopens else told + _what_stands(session, ref))
            return
        if reply.author != "oracle":
            break
    raise Illegal("The table has no other way to tell that. /edit changes the words, and /x strikes it.")


@command("edit", CHANGE, "Reword the last contribution; /edit mine, your own last", "[mine] [new text]")
def edit(call: Call) -> Events:
    session, text, filled = call.session, call.text, call.filled
    first, _, rest = text.partition(" ")
    # With a capital it may begin the new text, as in "Mine carts rattle."
    own = first.casefold() == "mine" and not (first == "Mine" and rest[:1].islower())
    if own and rest and first != "mine":
        if filled is None:
            yield Form(f"That begins with {first}. Which is to be reworded? Enter leaves both alone.", _WHOSE)
            return
        own, text, rest, filled = filled == _WHOSE[1], text * bool(filled), rest * bool(filled), ""
    said = {line.ref: line for line in striking.shown(call) if line.ref and (line.seat == call.seat or not own)}
    ref = _meant(call, list(said))
    text, old = rest if own else text, said[ref].text
    if not text and filled is None:
        yield Form("Reword it. An empty line leaves it alone.", draft=old)
        return
    text = (text or filled or "").strip()
    if text.startswith("/") or text in ("", old):
        yield Text("Left as it was.")
        return
    revisions.retell(session, ref, Reply(Answer(text), "human"))
    call.host.rewound(f"Edited.{_what_stands(session, ref)} It was {striking.named(said[ref])}")


@command("branch", CHANGE, "Start a branch here, leaving this one to come back to", "[name]")
def branch(call: Call) -> Events:
    left = call.session.history.branch
    name = revisions.branch(call.session, call.text)
    yield Text(f"You are on {name}. /branches {left} returns to this moment.")


@command("branches", CHANGE, "List the branches, or return to one", "[name]")
def branches(call: Call) -> Events:
    history = call.session.history
    if call.text:
        revisions.switch(call.session, call.text)
        call.host.rewound(f"You are on {history.branch}.")
        return
    rows = []
    for name, head in history.heads.items():
        lines = [
            line for entry in history.path_to(head) for line in history.nodes[entry].lines if line.seen_by(call.seat)
        ]
        where = next((line.text for line in reversed(lines) if line.is_heading), "the start")
        marked = " (undone past a roll)" if name in history.marked else ""
        here = ", where you are" if name == history.branch else ""
        rows.append(f"  {name}: {gist(where, 30)}{marked}{here}")
    yield Branches(rows, names=list(history.heads), current=history.branch)
