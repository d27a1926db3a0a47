"""Going for a way out, and the three endings."""

from solo_ocean.games.ocean.rules import stakes, world
from solo_ocean.games.ocean.rules.gear import ITEMS
from solo_ocean.games.ocean.rules.pool import MAX_COMMITTED
from solo_ocean.games.ocean.rules.risks import risk
from solo_ocean.games.ocean.rules.state import Obstacle, Ocean, Survivor
from solo_ocean.kernel.questions import PASS, Facts, Field
from solo_ocean.kernel.table import Table
from solo_ocean.kernel.words import capital, counted, listed, the

ENDINGS = {
    "won": "Every mystery is solved, and someone lives to know it.",
    "escaped": "Someone is safe, and will never know the whole of it.",
    "lost": "Nobody gets out.",
}


def could_still_win(state: Ocean, roller: Survivor) -> bool:
    """Whether the luckiest possible escape would leave dice for every missing clue."""
    kit = {item.kind for item in roller.items}
    earned = min(MAX_COMMITTED, roller.health - 1) + len(roller.skills) + ("aspirin" in kit)
    earned += sum(ITEMS[kind].dice for kind in kit)
    return sum(survivor.bonus for survivor in state.living()) + earned >= state.clues_left() * state.clue_cost


def escape(table: Table[Ocean], roller: Survivor, approach: int | None = None) -> bool:
    """Go for the way out, or look for another if it was lost. False if no dice were rolled."""
    state = table.state
    if state.cut_off:
        table.say("event", f"The way out is gone. {roller.name} goes looking for another.")
        return risk(table, roller, Obstacle("the search for a way out", "search"), approach)
    if state.clues_left():
        missing = f"With {counted(state.clues_left(), 'clue')} still to find, "
        hopeless = "leaving now cannot end in a win." * (not could_still_win(state, roller))
        ask = missing + (hopeless or "you win only if the dice you leave with can buy the rest.")
        if table.choose(roller.seat, "leave", ask, {"go": "go anyway", "stay": "not yet"}) == "stay":
            return False
    if not state.way_out:
        field = Field("way", "Name the way out. Enter drops the idea.", kind="name", refused=stakes.gone(state))
        said = table.fill(roller.seat, "way", field, exits=(PASS,), heard=approach)
        if said.move:
            return False
        state.way_out = the(said.fields["way"])
    table.say("event", f"{roller.name} goes for {state.way_out}.")
    if world.bar_the_way(table, roller):
        approach = None  # There is now something to get past.
    if not risk(table, roller, Obstacle(state.way_out, "escape"), approach):
        return False
    if roller.safe:
        ask, options = f"{roller.name} is getting out. Do you go too?", {"go": "go", "stay": "stay behind"}
        for other in state.others(roller):
            other.safe = table.choose(other.seat, "follow", ask, options, other=roller.name) == "go"
        for verb, safe in (("reach", True), ("stay", False)):
            if names := [survivor.name for survivor in state.living() if survivor.safe == safe]:
                where = "safety" if safe else "behind"
                plural = "" if len(names) > 1 else "es" if safe else "s"
                table.say("event", f"{listed(names)} {verb}{plural} {where}.", keep="chapter")
        table.explain("escape", f"{roller.name} won, so the way is open to all with no further roll.")
    else:
        table.explain("escape", f"{roller.name} lost, so nobody leaves yet. It costs what any lost risk costs.")
    return True


def end(table: Table[Ocean]) -> str | None:
    state = table.state
    state.ending = "lost" if not state.anyone_safe() else "escaped" if state.clues_left() else "won"
    table.say("heading", "Epilogue")
    for survivor in state.ring(1):
        fate = "dead" if not survivor.alive else state.ending if survivor.safe else "stayed"
        ask = f"Tell the last we see of {survivor.name}." if survivor.alive else f"What remains of {survivor.name}?"
        dying = (survivor.name,) * (fate == "stayed")
        table.narrate(survivor.seat, "epilogue", ask, facts=Facts(dying=dying), fate=fate)
    table.say("heading", f"The end: {state.ending}")
    table.say("rule", ENDINGS[state.ending])
    solved, safe = sum(one.solved for one in state.mysteries), sum(one.safe for one in state.survivors)
    tally = f"{solved} of {len(state.mysteries)} mysteries solved, {safe} of {len(state.survivors)} survivors safe."
    table.explain("ending", tally)
    for mystery in state.mysteries:
        if mystery.truth is None:
            table.say("rule", f"{capital(mystery.title)}: never solved, after {counted(len(mystery.clues), 'clue')}.")
        else:
            table.quote(mystery.clues[-1].buyer, mystery.truth, capital(mystery.title), keep="never")
    return None if table.setup.human is None else "sequel"
