"""Making survivors."""

from solo_ocean.games.ocean.rules import world
from solo_ocean.games.ocean.rules.gear import CONDITIONS, SKILLS
from solo_ocean.games.ocean.rules.state import Ocean, Survivor
from solo_ocean.kernel.questions import Field, taken
from solo_ocean.kernel.record import details, has_world
from solo_ocean.kernel.setup import Character
from solo_ocean.kernel.table import Table
from solo_ocean.kernel.words import capital, counted

AGES = ("18 or 19", "twenties", "thirties", "forties", "fifties", "sixties")


def look(survivor: Survivor) -> str:
    noun = {"she": "a woman", "he": "a man"}.get(survivor.pronouns.split("/")[0].casefold())
    who, their = (
        (noun, {"a woman": "her", "a man": "his"}[noun]) if noun else (f"a person ({survivor.pronouns})", "their")
    )
    if not survivor.age:
        return who
    return f"{who} of {survivor.age}" if survivor.age == AGES[0] else f"{who} in {their} {survivor.age}"


def cast(survivor: Survivor, character: Character) -> None:
    """The dice can't know what suits a name or a description, so they settle neither pronouns nor age for one."""
    survivor.name, survivor.about = character.name, character.about
    survivor.pronouns = character.pronouns or ("they/them" if character.name or character.about else survivor.pronouns)
    if character.about:
        survivor.age = ""


def make_survivor(table: Table[Ocean], survivor: Survivor) -> None:
    gender, decade = table.roll("survivor", 2)
    survivor.pronouns = "she/her" if gender >= 4 else "he/him"
    survivor.age = AGES[decade - 1]
    if table.state.chapter == 1:
        cast(survivor, table.setup.character(survivor.seat))
    if survivor.seat == table.setup.human:
        survivor.pronouns = table.setup.pronouns or survivor.pronouns
        if table.state.chapter == 1:
            survivor.name = table.setup.name or survivor.name
    taken = {skill for other in table.state.survivors for skill in other.skills}
    free = [skill for skill in SKILLS if skill not in taken] or list(SKILLS)
    skill = free[table.roll("skill", sides=len(free))[0] - 1]
    survivor.skills.append(skill)
    secret = f"Your secret skill is {skill}: one extra die when a risk involves {CONDITIONS[SKILLS[skill]]}."
    table.say("rule", f"You are {look(survivor)}. {secret}", to=survivor.seat)


def name_field(state: Ocean, ask: str, *reserved: str) -> Field:
    return Field("name", ask, kind="name", refused=taken([*(one.name for one in state.survivors), *reserved]))


def introduce(table: Table[Ocean]) -> None:
    """The ties take hold, and each secretly picks a mystery."""
    state = table.state
    for survivor in state.survivors:
        ties = f"protects {state.protected(survivor).name} and distrusts {state.distrusted(survivor).name}"
        about = f" {capital(survivor.about)}." if survivor.about else ""
        table.say("event", f"{survivor.name}, {look(survivor)}, {ties}.{about}", keep="chapter")
    table.teach("ties")
    titles = {mystery.title: capital(mystery.title) for mystery in state.mysteries}
    for survivor in state.survivors:
        ask = "Which mystery matters most to you? It stays secret, and your clues go to it first."
        survivor.mystery = list(titles).index(table.choose(survivor.seat, "mystery", ask, titles))


def begin(table: Table[Ocean]) -> str:
    """The human has the floor before the first scene, and so can say where it is."""
    introduce(table)
    if not has_world(table):
        return "scene"
    world.first_sign(table)
    table.state.settled = True
    return "scene" if table.setup.human is None else "floor"


def wake(table: Table[Ocean]) -> str:
    state = table.state
    table.say("chapter", "Waking up")
    where = "the Station" if has_world(table) and table.setup.agreement.premise else "a derelict station under the sea"
    table.say(
        "event",
        f"Strangers wake in {where}, in hospital pajamas, each with an ID card on a lanyard. "
        "They remember nothing. Something inhuman is in here with them.",
    )
    table.teach("goal")
    table.say("rule", f"A clue costs {counted(state.clue_cost, 'bonus die', 'bonus dice')} at this table.")
    for survivor in state.survivors:
        make_survivor(table, survivor)
    # The last seat starts, so that a human in the first has an example to follow.
    told = []
    for survivor in state.ring(-1):
        neighbour = state.protected(survivor)
        ask = f"The stranger to your right is {look(neighbour)}. What name is on the card?"
        said = table.narrate(
            survivor.seat,
            "wake",
            "Tell us how you take waking here, one detail of the room, and one of the stranger to your right.",
            *([] if neighbour.name else [name_field(state, ask)]),
            *details(table, "want", "keeps"),
            other=neighbour.name,
        )
        neighbour.name = neighbour.name or said.fields["name"]
        told.append((survivor, said))
    for survivor, said in told:  # Only now does each have a name.
        world.note_narration(table, survivor, said, "keeps")
    return begin(table)
