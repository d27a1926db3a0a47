"""Going on to a new setting, with new mysteries."""

from solo_ocean.games.ocean.rules.gear import CONDITIONS, SKILLS
from solo_ocean.games.ocean.rules.state import FULL_HEALTH, Mystery, Ocean, Place, Survivor
from solo_ocean.games.ocean.rules.waking import begin, look, make_survivor, name_field
from solo_ocean.kernel.questions import PASS, Field
from solo_ocean.kernel.record import has_world
from solo_ocean.kernel.table import Table
from solo_ocean.kernel.words import capital, counted, listed
from solo_ocean.kernel.world import World

MOST_MYSTERIES, FEWEST_MYSTERIES = 3, 2


def sequel(table: Table[Ocean]) -> str | None:
    old, human = table.state, table.setup.human
    assert human is not None
    options = {"no": "end here", "yes": "go on to a new setting, with new mysteries"}
    if table.choose(human, "sequel", "Play a sequel?", options) == "no":
        return None
    with table.undisturbed():
        setting = table.narrate(
            human,
            "setting",
            "Describe it, and how the story comes to be there.",
            Field("place", "Name the new setting.", kind="name"),
            keep="never",
            audience=() if has_world(table) else None,  # It is shown below, under the new chapter's title.
        )
        place = setting.fields["place"]
        titles = name_mysteries(table, human, place)
        state = table.state = next_story(old, place, titles)
        table.say("chapter", f"Sequel · {capital(place)}")
        table.quote(human, setting.ref, keep="chapter")
        table.say("event", f"The mysteries now: {listed(titles)}.", keep="chapter")
        for survivor in state.survivors:
            if survivor.chapter < state.chapter:
                come_back(table, survivor)
            else:
                join(table, survivor, [gone.name for gone in old.survivors])
        state.heading = state.here * has_world(table)
        return begin(table)


def name_mysteries(table: Table[Ocean], seat: int, setting: str) -> list[str]:
    titles: list[str] = []
    while len(titles) < MOST_MYSTERIES:
        optional = len(titles) >= FEWEST_MYSTERIES
        ask = f'Name mystery {len(titles) + 1}, such as "who sent the ship".' + " Enter leaves it at two." * optional
        field = Field("title", ask, kind="name", refused={title.casefold(): "You have that one." for title in titles})
        said = table.fill(seat, "new_mystery", field, exits=(PASS,) * optional, setting=setting)
        if said.move:
            break
        titles.append(said.fields["title"])
    return titles


def next_story(old: Ocean, setting: str, titles: list[str]) -> Ocean:
    """Those who reached safety return as they are. The other seats start afresh."""
    chapter = old.chapter + 1
    survivors = [one if one.safe else Survivor(one.seat, chapter=chapter) for one in old.survivors]
    for survivor in survivors:
        survivor.safe, survivor.mystery, survivor.last_risk = False, None, 0
        for item in survivor.items:
            if item.first_owner is not None and survivors[item.first_owner].chapter == chapter:
                item.first_owner = None  # The seat's newcomer never owned it.
    return Ocean(
        survivors,
        old.clue_cost,
        old.spared,
        chapter,
        tuple(Mystery(title) for title in titles),
        (Place(capital(setting)),),
        capital(setting),
        old.scene,
        entered=sum(survivor.health + survivor.bonus for survivor in survivors),
        world=World(
            tuple(one for one in old.world.of("thing") if one.owner in [kept.name for kept in survivors if kept.name])
        ),
    )


def come_back(table: Table[Ocean], survivor: Survivor) -> None:
    unknown = {skill: f"{skill}: {CONDITIONS[fits]}" for skill, fits in SKILLS.items() if skill not in survivor.skills}
    if unknown:
        survivor.skills.append(table.choose(survivor.seat, "skill", "You return with another skill. Which?", unknown))
    if most := min(survivor.bonus, FULL_HEALTH - survivor.health):
        options = {str(dice): f"{survivor.health + dice} health" for dice in range(most + 1)}
        dice = int(table.choose(survivor.seat, "mend", "Turn how many bonus dice into health?", options))
        survivor.bonus, survivor.health = survivor.bonus - dice, survivor.health + dice
    table.say("rule", f"{survivor.name} returns with {counted(survivor.health, 'health die', 'health dice')}.")


def join(table: Table[Ocean], survivor: Survivor, former: list[str]) -> None:
    make_survivor(table, survivor)
    field = name_field(table.state, f"You are someone new: {look(survivor)}. What is your name?", *former)
    survivor.name = table.fill(survivor.seat, "new_name", field).fields["name"]
    table.narrate(survivor.seat, "arrive", "Who are you, and how do you come to be here?")
