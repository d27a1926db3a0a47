"""What every format says about the game itself: its table, how it stands, and who really wrote it."""

from solo_ocean.kernel.words import counted, listed
from solo_ocean.transcript.reading import Reading
from solo_ocean.verify import authors


def facts(reading: Reading) -> list[str]:
    # The seed tells every secret and every die to come.
    seed = [f"seed {reading.setup.seed}"] * reading.open
    ending = reading.session.ending
    return [f"{reading.setup.seats} seats", *seed, f"ending: {ending}" if ending else "unfinished"]


def tone(reading: Reading) -> str:
    chosen = reading.setup.agreement.tone
    return reading.game.tones.get(chosen, chosen)


def models(reading: Reading) -> list[str]:
    return list(dict.fromkeys(step.model for step in reading.session.history.steps() if step.model))


def authorship(reading: Reading) -> str:
    history = reading.session.history
    counts, named = authors(history), listed(models(reading))
    writers = {"human": "a human", "model": named, "oracle": "the built-in oracle"}
    wrote = listed([f"{counts[author]} by {writer}" for author, writer in writers.items() if counts[author]])
    said = f"Contributions: {wrote or 'none yet'}."
    if counts["stand_in"]:
        said += f" {counted(counts['stand_in'], 'stand-in')} by the oracle for a rejected reply, marked †."
    written = [(one.opening, len(one.answer.text)) for one in history.steps() if one.author == "model" and one.answer]
    if given := sum(opening for opening, _ in written):
        share = given / sum(length for _, length in written)
        said += f" The program began many of the model's replies for it: {share:.0%} of their text."
    return said


def caveats(reading: Reading) -> list[str]:
    history, said = reading.session.history, []
    if not reading.open:
        said.append("This game can still go on, so only what the whole table heard is shown.")
    elif reading.session.question:
        said.append("This game can still go on, and its secrets are shown.")
    if not reading.replayed:
        said.append("Today's rules can't replay this save, so it has no teaching notes and no figures over time.")
    if history.branch in history.marked:
        said.append("Play was taken back past a roll that had been seen.")
    return said
