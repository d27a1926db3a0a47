"""Setting up a situation: its keywords and challenge, its stakes, who is there, and their advantage."""

from collections.abc import Mapping

from solo_ocean.games.voyages.rules.asking import Bridge, decide
from solo_ocean.games.voyages.rules.pool import CHALLENGES, WORSE
from solo_ocean.games.voyages.rules.state import GM, KEYWORDS, ROUNDS, Situation, Voyages
from solo_ocean.kernel import record
from solo_ocean.kernel.dice import shown
from solo_ocean.kernel.questions import Facts, Field, ticked
from solo_ocean.kernel.teaching import STAKES
from solo_ocean.kernel.words import counted, listed

EFFECTS = {
    "dangerous": "a threat at each round's end",
    "harrowing": "a threat at each round's end and for each failure",
    "unknown": "a mystery to resolve for dice",
    "dramatic": "tension that may boil over",
    "shiptied": "the ship's assets give advantage",
    "bridge": "only the ship is involved, so everyone plays their officer",
}
_NOTES = {
    "dangerous": "Half of all threats miss, so each round costs 1.5 squares of harm on average. Finishing early helps.",
    "harrowing": "Every failure now draws a threat, so each die that is added protects as well as helps.",
    "unknown": "It pays to solve the mystery early, while there are rolls left to spend its dice on.",
    "dramatic": "The odds of an entrance are even each round, and its threat hits half the time.",
    "shiptied": "The GM and the Foil now say which assets apply, and it fills a square of the ship's situation track.",
    "bridge": "Each officer present is one advantage, so the pool is at its largest, but no second's ability can help.",
}
ENDANGERED = {
    "people": "people who depend on the crew",
    "ship": "the ship",
    "place": "a place or a world",
    "trust": "a peace, a promise or a good name",
    "answers": "something that might be learned",
}
NONE = "none"


def _usual(state: Voyages) -> tuple[str, int]:
    """A mission's situations are easy, hard and worse. After a bad end comes one a level higher, of the same kind."""
    if before := state.mission.worsening:
        return before.kind, min(WORSE, before.challenge + 1)
    return ("test", 1) if state.test_due else ("mission", state.mission.resolved)


def _terms(state: Voyages) -> list[Field]:
    """The GM's say over a situation. One Enter takes the usual terms."""
    kind, challenge = _usual(state)
    usual = f"{CHALLENGES[challenge]}, " + {"mission": "advances the mission", "side": "a side matter"}.get(
        kind, "a test"
    )
    changed = ("terms", ("change",))
    attributes = state.ship.reputations + [name for one in state.crew for name in one.attributes]
    built_on = {NONE: NONE} | {name: name for name in attributes}
    kinds = {"mission": "yes, a mission situation", "side": "no, a side matter"}
    levels = {name: name for name in CHALLENGES[: WORSE + 1]}
    fields = [
        Field("terms", "Its terms?", {"usual": usual, "change": "change them, or use an attribute"}, default="usual"),
        Field("built_on", "Is it built on an attribute?", built_on, when=changed, default=NONE),
    ]
    if not state.mission.worsening:
        fields.append(Field("challenge", "How hard?", levels, when=changed, default=CHALLENGES[challenge]))
        fields += [Field("kind", "Does it advance the mission?", kinds, when=changed, default=kind)] * (kind != "test")
    return fields


def frame(table: Bridge) -> None:
    state = table.state
    kind, challenge = _usual(state)
    ask = "A worse situation follows." if state.mission.worsening else "The ship's test has come." * (kind == "test")
    keywords = {word: f"{word}: {effect}" for word, effect in EFFECTS.items()}
    said = table.narrate(
        GM,
        "situation",
        "Describe the trouble. Leave it to the crew how to meet it.",
        Field("name", f"{ask} Name the situation in a few words.".strip(), kind="name"),
        Field("keywords", "Its keywords?", keywords, "several", default=""),
        *_terms(state),
        facts=Facts("open"),
        heading=("The ship's moment" if kind == "test" else "Situation") + " · {name}",
        kind=kind,
    )
    state.situation = _settled(said.fields, kind, challenge)
    state.now.ref = said.ref
    state.test_due = state.test_due and kind != "test"


def _settled(fields: Mapping[str, str], kind: str, challenge: int) -> Situation:
    words = ticked(fields.get("keywords", ""))
    words += ["shiptied"] * ("bridge" in words) + ["dramatic", "shiptied"] * (kind == "test")
    built_on = fields.get("built_on", NONE)
    return Situation(
        fields["name"],
        fields.get("kind", kind),
        CHALLENGES.index(fields.get("challenge", CHALLENGES[challenge])),
        [word for word in KEYWORDS if word in words],
        bridge="bridge" in words,
        built_on="" if built_on == NONE else built_on,
    )


def state_stakes(table: Bridge) -> None:
    now = table.state.now
    said = table.narrate(
        GM,
        "stakes",
        "State the stakes: what happens if this ends badly?",
        Field("kind", "What does it endanger?", ENDANGERED, default="people"),
        Field("loss", "What is lost, in one clause?", kind="name", quiet=True),
        *record.details(table, "target"),
        label="Stakes",
        heard=now.ref,
        facts=Facts("open"),
    )
    now.stakes, now.loss, now.stakes_ref = said.fields["kind"], said.fields.get("loss", ""), said.ref
    now.target = said.fields.get("target", "")
    table.state.mission.threatened += [now.target] * bool(now.target)
    why = f"The GM says beforehand what a bad end will cost. Here it endangers {ENDANGERED[now.stakes]}."
    table.explain(STAKES, why, now.stakes)


def gather(table: Bridge) -> None:
    """Each player brings one character or stays out. Who goes first moves round the table."""
    state, now = table.state, table.state.now
    start = len(state.mission.results) % len(state.players)
    order = state.players[start:] + state.players[:start]
    for player in order:
        usual = "second" if player.part == "second" else "officer"
        parts = {"officer": player.officer.titled, "second": f"{player.second.titled} ({player.second.ability})"}
        if now.present or player is not order[-1]:
            parts["out"] = "stay out of it"
        choice = Field("bring", "Whom do you bring?", parts, default=usual)
        part = "officer" if now.bridge else decide(table, player.seat, choice, player=str(player.seat))["bring"]
        player.part, player.guest = "officer" if part == "out" else part, ""
        now.present += [player.seat] * (part != "out")
    terms = [CHALLENGES[now.challenge], *now.keywords, *["on the bridge"] * now.bridge]
    kind = {"mission": "Mission situation", "side": "Side situation", "test": "The ship's test"}[now.kind]
    names = listed([one.name for one in state.present()])
    table.say("rule", f"{kind}: {', '.join(terms)}. {names}: {now.squares} squares to fill in {ROUNDS} rounds.")
    table.explain(
        "situation",
        f"3 squares and 2 for each of {counted(len(now.present), 'player')} make {now.squares}. Each player acts once "
        f"a round, and it ends badly after {ROUNDS} rounds or when all present are disabled.",
    )
    for word in now.keywords + ["bridge"] * now.bridge:
        table.explain(word, _NOTES[word])
        table.teach(word)


def count_advantage(table: Bridge) -> None:
    state, now = table.state, table.state.now
    officers = sum(one.officer for one in state.present())
    sources = [counted(officers, "officer")]
    if "shiptied" in now.keywords:
        now.fitting = agree_on_assets(table)
        sources += now.fitting
    if now.built_on:
        sources.append(f'being built on "{now.built_on}"')
        table.explain("attribute", f'Built on "{now.built_on}": one advantage, but that attribute is of no use here.')
    if "unknown" in now.keywords and (curious := state.holder("Curious")):
        sources.append(f"{curious.name}'s curiosity")
        table.explain("curious", f"Exploring the unknown with {curious.name}, who is Curious, gives one advantage.")
    now.advantage = officers + len(sources) - 1
    table.say("rule", f"Advantage {now.advantage}, from {listed(sources)}.")
    table.explain("advantage", f"The shared pool starts at {now.advantage}, from {listed(sources)}. None carries over.")


def ship_traits(state: Voyages) -> list[str]:
    """The attribute that a situation is built on can't be used in it."""
    ship, built_on = state.ship, state.now.built_on
    if ship.attributes:
        return ship.assets + [name for name in ship.attributes if name != built_on]
    return [name for name in ship.assets if name != built_on]


def agree_on_assets(table: Bridge) -> list[str]:
    """The GM and the Foil say which apply, and roll off if they differ. The human answers second."""
    state = table.state
    traits = {name: name for name in ship_traits(state)}
    picks: dict[int, list[str]] = {}
    for seat in sorted((GM, state.foil), key=lambda seat: seat == table.setup.human):
        other = next((",".join(picked) for picked in picks.values()), None)
        field = Field("assets", "Which of the ship's assets apply here?", traits, "several", default=other)
        picks[seat] = ticked(table.fill(seat, "assets", field, heard=state.now.ref).fields.get("assets", ""))
    if set(picks[GM]) == set(picks[state.foil]):
        return picks[GM]
    gm = foil = 0
    while gm == foil:
        gm, foil = table.roll("roll-off", 2, 10)
    winner = "the GM" if gm > foil else "the Foil"
    table.say("rule", f"The GM {shown([gm])} and the Foil {shown([foil])} roll off over the assets: {winner} wins.")
    table.explain("roll-off", f"They differed on which assets apply, so each rolled a d10, and {winner}'s was higher.")
    return picks[GM if gm > foil else state.foil]
