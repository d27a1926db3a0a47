"""What the Captain, the First Officer, the Foil and the GM may do by right of their seats."""

from solo_ocean.games.voyages.rules.asking import Bridge, captain, earn, flourish, lacks, offer, pick, whom
from solo_ocean.games.voyages.rules.commission import trait
from solo_ocean.games.voyages.rules.episode import aim_of
from solo_ocean.games.voyages.rules.state import CAPTAIN, GM, PARTY, Character, Feature, Voyages
from solo_ocean.kernel.questions import PASS, Field, quiet
from solo_ocean.kernel.record import has_world
from solo_ocean.kernel.words import capital

_NO_SITUATION, _NO_ADVANTAGE = "That has to wait for a situation.", "There is no advantage to pay with."
_AMENDING = "The Captain has the say over the mission, but changing it takes the GM's consent."


def alert_refusal(state: Voyages, seat: int) -> str:
    if why := lacks(state, seat, "Command"):
        return why
    if "shiptied" not in state.now.keywords or "alert" in state.now.used:
        return "An alert can be called once, in a shiptied situation."
    return "" if state.now.advantage else _NO_ADVANTAGE


def alert(table: Bridge, seat: int) -> None:
    now = table.state.now
    now.advantage -= 1
    now.used.append("alert")
    table.say("event", f"{captain(table.state).titled} calls the ship to alert.")
    table.explain("alert", "An alert costs one advantage. Now the Captain acts first and the First Officer second.")
    earn(table, seat, "Calling an alert earns a personal die.")


def muster_refusal(state: Voyages, seat: int) -> str:
    if seat != state.first_officer:
        return "Only the First Officer brings in mission-active crew."
    if not state.under_way:
        return _NO_SITUATION
    return "They have been brought in." if "muster" in state.now.used else "" if state.now.advantage else _NO_ADVANTAGE


def muster(table: Bridge, seat: int) -> None:
    state, now = table.state, table.state.now
    now.advantage, now.extras = now.advantage - 1, now.extras + PARTY
    now.used.append("muster")
    table.say("rule", f"{state.player(seat).officer.name} pays one advantage to bring in {PARTY} mission-active crew.")
    table.explain("extras", "The First Officer's crew cost one advantage. Each can, once, lend a d10 or take a threat.")


def crew_refusal(state: Voyages, seat: int) -> str:
    if seat != state.foil:
        return "Only the Foil brings in the other crew."
    return _NO_SITUATION if not state.under_way else "You have asked already." * ("crew" in state.now.used)


def bring_crew(table: Bridge, seat: int) -> None:
    now = table.state.now
    now.used.append("crew")
    if not offer(table, GM, "admit", f"The Foil would bring in {PARTY} off-duty crew. Allow it?", insist=True):
        table.say("rule", "The Foil asks for more crew, but the GM says that none are at hand.")
        return
    now.bystanders = PARTY
    table.say("rule", f"The Foil brings in {PARTY} off-duty crew. Under an alert the Captain may make them active.")
    table.explain("crew", "The Foil may bring in other crew if the GM allows. They help only once they are active.")


def activate(table: Bridge) -> None:
    state, now = table.state, table.state.now
    if not (now.bystanders and "alert" in now.used and state.holder("Command")) or "activate" in now.used_this_round:
        return
    now.used_this_round.append("activate")
    if offer(table, CAPTAIN, "activate", f"Make the Foil's {now.bystanders} crew active?"):
        now.extras, now.bystanders = now.extras + now.bystanders, 0
        table.say("rule", f"{captain(state).name} puts the off-duty crew to work: {now.extras} extras.")
        table.explain("crew", "Under an alert the Captain may make the Foil's crew active.")


def _deputies(state: Voyages) -> list[Character]:
    return [one for one in state.able() if one.officer and one.seat != state.now.in_charge]


def command_refusal(state: Voyages, seat: int) -> str:
    if seat != CAPTAIN or captain(state).disabled:
        return "Only the Captain hands over command, and not while disabled."
    return _NO_SITUATION if not state.under_way else "" if _deputies(state) else "No other officer is here and able."


def hand_command(table: Bridge, seat: int) -> None:
    deputy = pick(table, seat, "deputy", "Who has command?", _deputies(table.state))
    table.state.now.in_charge = deputy.seat
    table.say("event", f"{deputy.titled} has command.")
    table.explain(
        "handover", f"The Captain may hand over command: {deputy.name} now allows advantage and cancels threats."
    )


def amend_refusal(state: Voyages, seat: int) -> str:
    if seat != CAPTAIN:
        return "The mission's details are the Captain's."
    return "" if state.mission.ref and not state.mission.ending else "There is no mission to change."


def amend(table: Bridge, seat: int) -> None:
    mission = table.state.mission
    ask = "Add to the log: what is the mission now? Enter drops the idea."
    said = table.narrate(seat, "amend", ask, quiet("aim"), exits=(PASS,), keep="chapter")
    if said.move:
        return
    mission.used.append("amend")
    if not offer(table, GM, "agree", "The Captain would change the mission. Consent?", insist=True):
        table.say("event", "The GM does not consent, so the mission stands.", keep="chapter")
        return
    mission.aim, mission.amended = aim_of(table, said), said.ref
    table.say(
        "event", f"The mission is now to {mission.aim}." if mission.aim else "The mission has changed.", "chapter"
    )
    table.explain("amend", _AMENDING)


def amend_in_few_words(table: Bridge, seat: int) -> None:
    """Edition 1's."""
    mission = table.state.mission
    aim = table.fill(seat, "amend", Field("aim", "The mission is now to… (a few words)", kind="name")).fields["aim"]
    aim = aim.removeprefix("to ").rstrip(".")
    mission.used.append("amend")
    if not offer(table, GM, "agree", f"The Captain would change the mission: to {aim}. Consent?", insist=True):
        table.say("rule", "The GM does not consent, so the mission stands.")
        return
    mission.aim = aim
    table.say("event", f"The mission is now to {aim}.", keep="chapter")
    table.explain("amend", _AMENDING)
    if seat != table.setup.human:
        flourish(table, seat, "supplemental", "Add to the log.", aim=aim)


def attribute_refusal(state: Voyages, seat: int) -> str:
    if seat != state.foil:
        return "Attributes are the Foil's to give."
    return "One attribute a mission." if "attribute" in state.mission.used else ""


def give_attribute(table: Bridge, seat: int) -> None:
    state = table.state
    name = Field("name", "What reputation have they earned? A few words.", kind="name")
    said = table.fill(seat, "attribute", whom("who", "Who earns it?", state.crew), name).fields
    one = state.named(said["who"])
    one.attributes.append(trait(said["name"]))
    state.mission.used.append("attribute")
    table.say("event", f"Word goes round the ship about {one.name}: {said['name']}.", keep="always")
    table.explain("attribute", "Once a session the Foil may give an attribute. Where it fits, it counts as an asset.")


def create_feature(table: Bridge, seat: int, ask: str) -> str:
    now = table.state.now
    effects = {"helping": "helps: it adds a die from the pool", "hindering": "hinders: it takes a die for the pool"}
    choice = [Field("effect", "Does it help or hinder a roll?", effects, default="helping")]
    said = table.fill(seat, "feature", Field("name", ask, kind="name"), *choice * (seat != GM and has_world(table)))
    name, kind = said.fields["name"], said.fields.get("effect", "hindering" if seat == GM else "helping")
    now.features.append(Feature(name, seat, helping=kind == "helping"))
    now.feature_pool += 1
    table.say("rule", f"{capital(kind)} feature: {name}. Feature pool {now.feature_pool}.")
    table.explain("feature", f"Creating a feature puts a d10 in the feature pool. Its creator says when {name} acts.")
    return name


def hazard_refusal(state: Voyages, seat: int) -> str:
    if seat != GM or not state.under_way:
        return "Only the GM adds a hazard, and only in a situation."
    return "One hazard a situation." if any(feature.creator == GM for feature in state.now.features) else ""


def hazard(table: Bridge, seat: int) -> None:
    create_feature(table, seat, "Name a hindering detail of this situation.")
