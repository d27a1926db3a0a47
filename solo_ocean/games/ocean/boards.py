"""What `/status`, `/clues` and `/world` show."""

from solo_ocean.english.sentences import gist
from solo_ocean.games.ocean.rules.gear import CONDITIONS, ITEMS, SKILLS
from solo_ocean.games.ocean.rules.stakes import describe
from solo_ocean.games.ocean.rules.state import CLUES_TO_SOLVE, level
from solo_ocean.games.ocean.rules.world import nearness
from solo_ocean.games.ocean.view import OceanView
from solo_ocean.kernel import record
from solo_ocean.kernel.view import Prose
from solo_ocean.kernel.words import capital, listed, the


def _stranded(view: OceanView) -> list[str]:
    return ["It is lost, and you can't stay." for place in view.places if place.lost and place.name == view.here]


def status(view: OceanView, prose: Prose) -> list[str]:
    names = [face.name or "a stranger" for face in view.faces]
    rows = []
    for face in view.faces:
        who = f"{capital(names[face.seat])} ({'you, ' * (face.seat == view.seat)}{face.pronouns})"
        dice = f"{face.health} health, {level(face.health)}; {face.bonus} bonus" if face.health else "dead"
        rows.append(f"{who}: {dice}. Protects {names[face.protects]}, distrusts {names[face.distrusts]}.")
        skills = view.skills if face.seat == view.seat else face.revealed
        rows += [f"  {skill}: +1 die for {CONDITIONS[SKILLS[skill]]}" for skill in skills]
        rows += [f"  {ITEMS[kind].name}: {ITEMS[kind].effect}" for kind in face.items]
    rows.append(f"You are in {view.place}." + (f" In the way: {view.obstacle.name}." if view.obstacle else ""))
    rows += _stranded(view)
    way_out = "lost; /escape looks for another" if view.cut_off else view.way_out or "none named yet"
    rows.append(f"Way out: {way_out}.")
    if view.consequences:
        rows += ["What failure has cost:", *(f"  {describe(consequence)}" for consequence in view.consequences)]
    return rows


def clues(view: OceanView, prose: Prose) -> list[str]:
    rows = []
    for index, mystery in enumerate(view.mysteries):
        yours = " (your mystery)" * (index == view.mystery)
        rows.append(f"{capital(mystery.title)}{yours}: {len(mystery.clues)} of {CLUES_TO_SOLVE}")
        rows += [f"  {clue.finder}: {prose(clue.ref)}" for clue in mystery.clues]
        if mystery.truth is not None:
            rows.append(f"  The truth: {prose(mystery.truth)}")
    holders = listed([f"{face.name} {face.bonus}" for face in view.living() if face.bonus]) or "none"
    return [*rows, f"A clue costs {view.clue_cost}. Bonus dice held: {holders}."]


def world(view: OceanView, prose: Prose) -> list[str]:
    onward = f", bound for {the(view.heading)}" if view.heading not in ("", view.here) else ""
    rows = [f"You are in {view.place}{onward}.", *_stranded(view)]
    if monster := view.monster:
        rows.append(f"{capital(monster.name)}: {nearness(len(view.consequences))}. {monster.about}".strip())
    rows += record.rows(view.world, view.here)
    wordings = {
        "want": "has a wish: to {}.",
        "wound": "is hurt: {}",
        "promise": "agreed to: {}",
        "refusal": "refused: {}",
    }
    for face in view.living():
        for one in view.world.of("want", "wound", "promise", "refusal", owner=face.name):
            rows.append(f"{face.name} {wordings[one.sort].format(one.about or gist(prose(one.ref or 0), 40))}")
    return rows
