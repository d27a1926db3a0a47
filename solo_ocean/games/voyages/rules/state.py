"""The ship, her crew, and the situation that they are in."""

from dataclasses import dataclass, field

from solo_ocean.kernel.setup import Setup
from solo_ocean.kernel.world import World

GM, CAPTAIN = 0, 1
ROLES = {"captain": CAPTAIN, "first-officer": 2, "foil": 3, "officer": 4, "gm": GM}
SECTIONS = ("Command", "Engineering", "Medical", "Science", "Security")
SECONDS = ("Curious", "Green", "Hot-blooded", "Promising", "Troubled")
KEYWORDS = ("dangerous", "harrowing", "unknown", "dramatic", "shiptied")
TRACK = 5  # Squares, in every track.
BADLY_HURT = 3  # Squares in one health track.
MOST_PERSONAL = 3
ROUNDS = 4
TO_SUCCEED = TO_FAIL = 3  # Mission situations resolved, and bad ends.
PARTY = 3  # Crew who are brought in at once.
KEEPER, SECRET = "the GM", "secret"  # The owner and the name of an episode's secret, in the record.


@dataclass(slots=True)
class Character:
    seat: int
    officer: bool
    name: str = ""
    nickname: str = ""
    pronouns: str = ""
    section: str = ""
    rank: str = ""
    look: str = ""
    manner: str = ""
    vulnerability: str = ""
    ability: str = ""  # An officer's is their section's.
    assets: list[str] = field(default_factory=list)
    attributes: list[str] = field(default_factory=list)
    physical: int = 0
    mental: int = 0
    confidence: int = 0
    situations: int = 0

    @property
    def harm(self) -> int:
        return max(self.physical, self.mental)

    @property
    def disabled(self) -> bool:
        return self.harm >= TRACK

    @property
    def hesitant(self) -> bool:
        return self.confidence >= TRACK

    @property
    def titled(self) -> str:
        return f"{self.rank} {self.name}"


@dataclass(slots=True)
class Player:
    seat: int
    officer: Character
    second: Character
    personal: int = 0
    part: str = "officer"  # Or second; in a scene, crew or outsider too.
    guest: str = ""  # The name of that crew member or Outsider.

    @property
    def character(self) -> Character:
        return self.second if self.part == "second" else self.officer

    @property
    def name(self) -> str:
        return self.guest or self.character.name


@dataclass(slots=True)
class Ship:
    name: str = ""
    size: str = ""  # Her class.
    assets: list[str] = field(default_factory=list)
    notorious: str = ""
    problematic: str = ""
    attributes: list[str] = field(default_factory=list)  # Edition 1 named two, apart from her assets.
    situations: int = 0

    @property
    def reputations(self) -> list[str]:
        """Her two attributes."""
        return self.attributes or [self.notorious, self.problematic]


@dataclass(frozen=True, slots=True)
class Feature:
    name: str
    creator: int
    helping: bool


@dataclass(slots=True)
class Situation:
    name: str
    kind: str  # mission, side, or the ship's test.
    challenge: int
    keywords: list[str]
    bridge: bool = False
    built_on: str = ""
    ref: int = 0
    stakes: str = ""  # What sort of thing a bad end takes.
    loss: str = ""
    stakes_ref: int = 0
    present: list[int] = field(default_factory=list)  # Seats, in their usual order of acting.
    filled: int = 0
    round: int = 0  # 0 while it is being set up.
    acted: list[int] = field(default_factory=list)
    over: bool = False
    advantage: int = 0
    fitting: list[str] = field(default_factory=list)  # The ship's assets that have given advantage.
    in_charge: int = CAPTAIN
    extras: int = 0  # Mission-active crew who have yet to help.
    bystanders: int = 0  # The Foil's crew, until they are made active.
    features: list[Feature] = field(default_factory=list)
    feature_pool: int = 0
    ordered: int | None = None
    call: str = ""  # The Captain's gamble on the next roll.
    harder: bool = False  # The Captain called it wrong.
    rolls: int = 0
    used: list[str] = field(default_factory=list)  # Whatever works once a situation,
    used_this_round: list[str] = field(default_factory=list)  # and once a round.
    target: str = ""  # What the stakes threaten, if the GM named it.

    @property
    def squares(self) -> int:
        return 3 + 2 * len(self.present)

    @property
    def resolved(self) -> bool:
        return self.filled >= self.squares

    @property
    def perilous(self) -> bool:
        return "dangerous" in self.keywords or "harrowing" in self.keywords


@dataclass(frozen=True, slots=True)
class Result:
    """A situation that is over."""

    name: str
    kind: str
    challenge: int
    resolved: bool
    loss: str
    refs: tuple[int, ...]


@dataclass(slots=True)
class Mission:
    number: int = 1
    title: str = ""
    aim: str = ""
    ref: int = 0
    scenes: int = 0
    spoken: int = 0  # By the human, in this scene.
    results: list[Result] = field(default_factory=list)
    used: list[str] = field(default_factory=list)  # Whatever works once a session.
    # The rest is used from edition 2 on.
    amended: int = 0  # The Captain's words that changed it.
    outsider: str = ""
    revealed: bool = False  # Its secret.
    orders: dict[str, int] = field(default_factory=dict)  # The Captain's latest, by whom they were for.
    heading: str = ""  # Where the human has set out for,
    lead: int | None = None  # and their words.
    threatened: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)

    @property
    def resolved(self) -> int:
        return sum(result.resolved and result.kind == "mission" for result in self.results)

    @property
    def bad_ends(self) -> int:
        return sum(not result.resolved and result.kind != "test" for result in self.results)

    @property
    def ending(self) -> str | None:
        return "succeeded" if self.resolved >= TO_SUCCEED else "failed" if self.bad_ends >= TO_FAIL else None

    @property
    def worsening(self) -> Result | None:
        """The bad end that the next situation follows from."""
        last = self.results[-1] if self.results else None
        return last if last and not last.resolved and last.kind != "test" else None


@dataclass(slots=True)
class Voyages:
    players: list[Player]
    ship: Ship = field(default_factory=Ship)
    first_officer: int = ROLES["first-officer"]
    foil: int = ROLES["foil"]
    mission: Mission = field(default_factory=Mission)
    flown: list[tuple[str, str]] = field(default_factory=list)  # Earlier missions' titles and endings.
    places: list[str] = field(default_factory=list)  # Of this mission's scenes.
    situation: Situation | None = None
    moments: list[str] = field(default_factory=list)  # The characters who have earned one.
    test_due: bool = False
    standing: dict[str, str] = field(default_factory=dict)  # The human's answers, by question.
    ending: str | None = None
    world: World = field(default_factory=World)
    left: list[str] = field(default_factory=list)  # By the latest missions, in a few sentences each.

    @classmethod
    def start(cls, setup: Setup) -> "Voyages":
        players, cast = [], [setup.character(player) for player in range(setup.seats)]
        if setup.human and setup.name and cast[0].name.casefold() == setup.name.casefold():
            cast.insert(setup.human - 1, cast.pop(0))  # The human's own comes first in a cast, whatever their seat.
        for seat, given in enumerate(cast, start=1):
            yours = seat == setup.human
            name, pronouns = (setup.name, setup.pronouns) if yours else ("", "")
            officer = Character(seat, True, name or given.name, "", pronouns or given.pronouns, manner=given.about)
            players.append(Player(seat, officer, Character(seat, False)))
        return cls(players)

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]

    @property
    def crew(self) -> list[Character]:
        return [one for player in self.players for one in (player.officer, player.second)]

    def named(self, name: str) -> Character:
        return next(one for one in self.crew if one.name == name)

    @property
    def here(self) -> str:
        return self.places[-1] if self.places else f"The {self.ship.name}"

    def bearers(self) -> list[str]:
        return [one.name for one in self.crew if one.name]

    def taken(self) -> list[str]:
        titled = [one.titled for one in self.crew]
        return [*self.bearers(), *titled, self.ship.name, *self.places, *self.mission.lost]

    @property
    def now(self) -> Situation:
        assert self.situation
        return self.situation

    @property
    def under_way(self) -> bool:
        return self.situation is not None and self.situation.round > 0 and not self.situation.over

    def present(self) -> list[Character]:
        return [self.player(seat).character for seat in self.situation.present] if self.situation else []

    def able(self) -> list[Character]:
        return [one for one in self.present() if not one.disabled]

    def holder(self, ability: str) -> Character | None:
        """Whoever is present and able with that ability."""
        return next((one for one in self.able() if one.ability == ability), None)

    def command(self) -> Character | None:
        """The officer in charge or else the Captain, if present and able."""
        officers = {one.seat: one for one in self.able() if one.officer}
        return officers.get(self.now.in_charge) or officers.get(CAPTAIN)

    def next_to_act(self) -> Character | None:
        now = self.now
        first = [CAPTAIN, self.first_officer] if "alert" in now.used else [CAPTAIN] if now.harder else []
        waiting = [one for one in self.able() if one.seat not in now.acted]
        leading = (one for seat in first for one in waiting if one.seat == seat and one.officer)
        return next(leading, waiting[0] if waiting else None)

    def traits(self, one: Character) -> list[str]:
        """What may fit an action. An attribute that the situation is built on can't be used in it."""
        return one.assets + [attribute for attribute in one.attributes if attribute != self.now.built_on]
