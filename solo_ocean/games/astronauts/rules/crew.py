"""Making astronauts. The table deals each a sheet and, face down, two goals; a human may rewrite theirs."""

from solo_ocean.games.astronauts.rules.state import (
    GOAL_TRACK,
    GOALS,
    SABOTEURS_GOAL,
    TRAITS,
    Astronaut,
    Astronauts,
    Goal,
)
from solo_ocean.kernel.questions import TABLE, Field, taken
from solo_ocean.kernel.setup import Setup
from solo_ocean.kernel.table import Table

TRAIT_FIELDS = tuple(f"trait{number}" for number in range(1, TRAITS + 1))
_SHEET = {
    "nation": "Your nation?",
    "job": "Your job aboard?",
    **{name: f"Trait {name[-1]} of {TRAITS}: a few words about body, mind or skill." for name in TRAIT_FIELDS},
}
_SECRETS = {"personal": "Your secret personal goal? You want to…", "national": "Your nation secretly wants you to…"}


def objection(setup: Setup) -> str:
    if setup.role == "saboteur" and setup.options.get("saboteur") == "never":
        return "You can't be the saboteur in a game that never has one. Change --role or --saboteur."
    names = [one.name.casefold() for one in Astronauts.start(setup).crew if one.name]
    if "gm" in names:
        return "An astronaut can't be called GM: the story would not show who is speaking."
    return "Two astronauts can't share a name." if len(set(names)) < len(names) else ""


def make_astronaut(table: Table[Astronauts], astronaut: Astronaut) -> None:
    refused = taken(["GM", *(one.name for one in table.state.crew)])
    fields = [Field(name, ask, kind="name") for name, ask in _SHEET.items()]
    fields += [Field("name", "Their name?", kind="name", refused=refused)] * (not astronaut.name)
    fields += [Field("pronouns", "Their pronouns?", kind="name")] * (not astronaut.pronouns)
    sheet = dict(table.fill(TABLE, "sheet", *fields, of=str(astronaut.seat)).fields)
    secrets = (Field(name, ask, kind="name") for name, ask in _SECRETS.items())
    sheet |= table.fill(TABLE, "goals", *secrets, of=str(astronaut.seat)).fields
    astronaut.name, astronaut.pronouns = astronaut.name or sheet["name"], astronaut.pronouns or sheet["pronouns"]
    _fill_in(astronaut, sheet)
    if astronaut.seat == table.setup.human:
        table.say(
            "rule", f"You are dealt {title(astronaut)}. {traits(astronaut)} {goals(astronaut)}", to=astronaut.seat
        )
        keep = Field("sheet", "Play this astronaut?", {"yes": "yes", "no": "no, let me rewrite them"}, default="yes")
        blanks = [
            Field(name, ask, kind="name", when=("sheet", ("no",)), default=sheet[name])
            for name, ask in (_SHEET | _SECRETS).items()
        ]
        _fill_in(astronaut, sheet | dict(table.fill(astronaut.seat, "rewrite", keep, *blanks).fields))


def _fill_in(astronaut: Astronaut, sheet: dict[str, str]) -> None:
    astronaut.nation, astronaut.job = sheet["nation"], sheet["job"]
    # Commas separate the traits that a GM ticks.
    astronaut.traits = tuple(sheet[name].replace(",", ";") for name in TRAIT_FIELDS)
    astronaut.goals = {kind: Goal(sheet[kind]) for kind in GOALS}


def pick_saboteur(table: Table[Astronauts]) -> None:
    """Both dice are rolled whatever they show, so that the number of rolls betrays nothing."""
    state = table.state
    if state.setting == "never":
        return
    (aboard,), (seat,) = table.roll("saboteur aboard", sides=2), table.roll("saboteur", sides=len(state.crew))
    if table.setup.role == "saboteur":
        state.saboteur = table.setup.human
    elif state.setting == "always" or aboard == 2:
        state.saboteur = seat
    if state.saboteur:
        own = state.astronaut(state.saboteur).goals
        own["national"] = Goal(SABOTEURS_GOAL, cover=own["national"].text)


def tell_secrets(table: Table[Astronauts], astronaut: Astronaut) -> None:
    with table.among(astronaut.seat):
        secret = f"{astronaut.name} is the saboteur. " * (astronaut.seat == table.state.saboteur) + goals(astronaut)
        table.say("event", secret, keep="never")
    if astronaut.seat == table.setup.human:
        table.teach("saboteur" if astronaut.seat == table.state.saboteur else "goals")


def title(astronaut: Astronaut) -> str:
    return f"{astronaut.name} ({astronaut.pronouns}), {astronaut.job}, from {astronaut.nation}"


def traits(astronaut: Astronaut) -> str:
    return f"Traits: {', '.join(astronaut.traits)}."


def goals(astronaut: Astronaut) -> str:
    personal, national = (astronaut.goals[kind] for kind in GOALS)
    cover = f" The cover story is an order to {national.cover}." if national.cover else ""
    return f"{astronaut.name}'s secret goals. Personal: {personal.text}. National: {national.text}.{cover}"


def revealed(astronaut: Astronaut) -> str:
    personal, national = (astronaut.goals[kind] for kind in GOALS)
    return (
        f"{astronaut.name} wanted to {personal.text}: {personal.track} of {GOAL_TRACK}. "
        f"The national goal was to {national.text}: {national.track} of {GOAL_TRACK}."
    )
