"""What every format says about the game itself: its table, how it stands, and who really wrote it."""

from collections import Counter
from collections.abc import Iterator

from solo_ocean.export.visible import VisibleGame
from solo_ocean.kernel.entries import Node, Note
from solo_ocean.kernel.words import counted, listed


def facts(visible: VisibleGame) -> list[str]:
    # The seed tells every secret and every die to come.
    seed = [f"seed {visible.setup.seed}"] * visible.open
    ending = visible.session.ending
    excerpt = [f"an excerpt: {visible.cut.about}"] if visible.cut else []
    return [*excerpt, f"{visible.setup.seats} seats", *seed, f"ending: {ending}" if ending else "unfinished"]


def tone(visible: VisibleGame) -> str:
    chosen = visible.setup.agreement.tone
    return visible.game.tones.get(chosen, chosen)


def _contributions(visible: VisibleGame) -> Iterator[tuple[Node, str]]:
    """Answers in prose, and talk at a practice table."""
    for stop in visible.stops:
        node = stop.node
        if isinstance(node, Note):
            yield from ((node, line.text) for line in node.lines if line.kind == "prose")
        elif node.answer and node.answer.text:
            yield node, node.answer.text


def models(visible: VisibleGame) -> list[str]:
    return list(dict.fromkeys(stop.node.model for stop in visible.stops if stop.node.model))


def authorship(visible: VisibleGame) -> str:
    made = list(_contributions(visible))
    counts = Counter[str | None](node.author for node, _ in made)
    writers = {"human": "a human", "model": listed(models(visible)), "oracle": "the built-in oracle"}
    wrote = listed([f"{counts[author]} by {writer}" for author, writer in writers.items() if counts[author]])
    said = f"Contributions{' to the whole game' * bool(visible.cut)}: {wrote or 'none yet'}."
    if counts["stand_in"]:
        said += f" {counted(counts['stand_in'], 'stand-in')} by the oracle for a rejected reply, marked †."
    written = [(node.opening, len(text)) for node, text in made if node.author == "model"]
    if given := sum(opening for opening, _ in written):
        share = given / sum(length for _, length in written)
        said += f" The program began some of the model's replies for it: {share:.0%} of their text."
    if author := visible.setup.agreement.premise_by:
        said += f" The premise is by {author}."
    return said


def caveats(visible: VisibleGame) -> list[str]:
    history, said = visible.session.history, list(visible.cut.left_out if visible.cut else ())
    if not visible.open:
        said.append("This game can still go on, so only what the whole table heard is shown.")
    elif visible.session.question:
        said.append("This game can still go on, and its secrets are shown.")
    if not visible.replayed:
        said.append("The rules can't replay this save, so it has no teaching notes and no figures over time.")
    if history.branch in history.marked:
        said.append("Play was taken back past a roll that had been seen.")
    return said
