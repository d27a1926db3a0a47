"""A save as Markdown: the public story of the current branch."""

import re

from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.words import clean, counted, listed
from solo_ocean.session import Session
from solo_ocean.verify import authors


def _text(text: str) -> str:
    """Escape whatever GitHub or Obsidian would read as markup."""
    text = clean(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    text = re.sub(r"[\\`*_\[\]#|~$^]|(?<=%)%|(?<==)=", r"\\\g<0>", text)
    # At the start of a row, these would begin a list or underline a heading.
    rows = [re.sub(r"^\d+(?=[.)])|^(?=[-+=])", r"\g<0>\\", row.strip()) for row in text.split("\n") if row.strip()]
    return "  \n".join(rows)


def _block(line: Line, stand_in: bool) -> str:
    text, label = _text(line.text), _text(line.label)
    if line.kind in ("chapter", "heading"):
        return f"## {text}"
    if line.kind == "prose":
        speaker = f"**{_text(line.who)}**" + (f" *({label})*" if label else "")
        return f"{speaker}: {text} †" if stand_in else f"{speaker}: {text}"
    if line.kind == "rule":
        return f"> {text}"
    return f"*{label}: {text}*" if label else f"*{text}*"


def _credits(session: Session) -> str:
    steps, counts = session.history.steps(), authors(session.history)
    models = listed([_text(name) for name in dict.fromkeys(step.model for step in steps if step.model)])
    writers = {"human": "a human", "model": models, "oracle": "the built-in oracle"}
    wrote = listed([f"{counts[author]} by {writer}" for author, writer in writers.items() if counts[author]])
    said = f"Contributions: {wrote or 'none yet'}."
    if models or counts["stand_in"]:
        said += f" {counted(counts['stand_in'], 'stand-in')} by the oracle for a rejected reply, marked †."
    written = [(step.opening, len(step.answer.text)) for step in steps if step.author == "model" and step.answer]
    if given := sum(opening for opening, _ in written):
        share = given / sum(length for _, length in written)
        said += f" The program began many of the model's replies for it: {share:.0%} of their text."
    return said


def render(session: Session) -> str:
    setup, steps = session.setup, session.history.steps()
    # The seed tells every secret and every die to come, so an unfinished game keeps it.
    progress = f"seed {setup.seed} · ending: {session.ending}" if session.ending else "unfinished"
    facts = f"{setup.seats} seats · {progress}"
    blocks = [f"# {session.game.title}", f"{facts}. {_credits(session)}", f"*{session.game.credit}*"]
    for line in session.story(None).lines():
        block = _block(line, line.ref is not None and steps[line.ref].author == "stand_in")
        if block.startswith(">") and blocks[-1].startswith(">"):
            blocks[-1] += f"  \n{block}"
        else:
            blocks.append(block)
    return "\n\n".join(blocks) + "\n"
