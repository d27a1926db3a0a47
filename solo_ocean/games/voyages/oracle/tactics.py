"""The oracle's decisions: a sound dice game, with room for everyone's ability."""

from collections.abc import Callable

from solo_ocean.games.voyages.oracle import casting, directing, draws, keywords, plot
from solo_ocean.games.voyages.oracle.casting import Fields
from solo_ocean.games.voyages.oracle.directing import clause
from solo_ocean.games.voyages.oracle.tables import parts, table
from solo_ocean.games.voyages.rules.state import BADLY_HURT, CAPTAIN, GM, MOST_PERSONAL, ROUNDS, Character
from solo_ocean.games.voyages.view import VoyagesView
from solo_ocean.kernel.questions import MAX_NAME, PASS
from solo_ocean.players.decks import deal
from solo_ocean.players.turns import Advice, Turn, correction

_STORY_CHOICES = ("outsider", "agree")  # A model may overrule the oracle on these.
_TOLD_ONCE = ("objection", "prepare", "mistake", "brood", "discovery")  # A mission. After that the rule line does.
_WANTED_DICE = (3, 4, 5)  # By challenge.


def advise(turn: Turn) -> Advice:
    question, view = turn.question, turn.view
    if question.key == "world" and not question.prose:  # Edition 1 has the GM answer for the world under that key.
        return correction(turn, view).fitted(turn)
    if not (turn.given or turn.steer) and (move := _move(turn, view)) in question.exits:
        return Advice(move=move)
    if question.key in _WILLING:
        fields = {question.key: "yes" if _WILLING[question.key](turn, view) else "no"}
    else:
        fields = _DECISIONS[question.key](turn, view) if question.key in _DECISIONS else {}
    return Advice(fields, open=(question.key,) * (question.key in _STORY_CHOICES)).fitted(turn)


def _move(turn: Turn, view: VoyagesView) -> str:
    question, now, wanted = turn.question, view.now, turn.question.wanted
    key = question.key
    if key in ("plan", "action") and PASS not in question.exits:
        return next((name for name in question.exits if name in _WORTH and _worth(turn, view, name)), "")
    if key == "scene":
        return "foil" if "foil" in wanted or turn.luck.chance(20, "foil") else ""
    if key == "deed" and now and question.facts.outcome == "lost":
        # Most rolls against a worse challenge fail, and an episode has no time to dwell on each.
        return PASS if now.round > 1 and now.rolls % 2 else ""
    passing = {
        "aside": True,
        "floor": view.mission.spoken > 0 or view.seat == GM,
        "pressure": bool(now and now.round != 3),
        "retort": turn.human is not None and view.mission.scenes % 2 == 0,
        **dict.fromkeys(_TOLD_ONCE, question.nth >= view.mission.number),
    }
    return PASS if passing.get(key) else ""


# The topic that each move shows.
_WORTH = {
    "alert": ("alert", "crew"),
    "command": ("handover",),
    "muster": ("extras",),
    "crew": ("crew",),
    "bend": ("bend",),
    "mistake": ("green",),
    "mystery": ("mystery",),
    "stabilise": ("stabilise",),
    "rest": ("rest",),
    "feature": ("medical-feature", "science-feature"),
    "discover": ("discovery",),
    "temper": ("hot-blooded",),
    "brood": ("troubled",),
    "gamble": ("gamble",),
}


def _worth(turn: Turn, view: VoyagesView, move: str) -> bool:
    now, me, one = view.now, view.me, view.me.character
    assert now
    topics = (f"{one.section.casefold()}-feature",) if move == "feature" else _WORTH[move]
    if any(topic in turn.question.wanted for topic in topics) and (move != "mystery" or now.round < 3):
        return True
    hard, early, room = now.challenge > 0, now.round == 1, me.personal < MOST_PERSONAL
    mine = f"{move} {len(view.mission.results)} {now.round}"

    def sometimes(percent: int) -> bool:
        """The same all through one turn, however many free moves come first."""
        return turn.luck.card(range(100), f"{mine} {view.seat}", 0) < percent

    patients = [other for other in view.present if other.harm >= BADLY_HURT + (not one.officer)]
    return {
        "alert": room and (hard or sometimes(50)),
        "command": now.in_charge == CAPTAIN and (not one.officer or one.harm >= BADLY_HURT),
        "muster": hard and sometimes(50),
        "crew": hard and "alert" in now.used and sometimes(40),
        "bend": hard and not now.advantage,
        "mistake": room and sometimes(50),
        "mystery": now.round <= 2 and (one.section == "Science" or one.ability == "Curious" or sometimes(25)),
        "stabilise": now.round < ROUNDS and bool(patients) and sometimes(70),
        "rest": now.round < ROUNDS and one.harm > BADLY_HURT and now.perilous and sometimes(35),
        "feature": early and hard and room and sometimes(45),
        "discover": now.round <= 2 and hard and now.advantage >= 2 and sometimes(35),
        "temper": True,
        "brood": now.round < ROUNDS and one.mental < BADLY_HURT and sometimes(35),
        "gamble": False,  # That is offered when the odds are known.
    }[move]


def source(turn: Turn, view: VoyagesView, one: Character) -> str:
    """Where this action's plan comes from: the section first, then the asset, then whatever is at hand."""
    assert view.now
    if turn.question.about["aim"] == "mystery":
        return "mystery"
    if view.now.round == 1:
        return "section"
    if view.now.round == 2 + (one.seat + len(view.mission.results)) % 3:
        return "asset"
    return "hands" if turn.luck.chance(30, "hands") else "section"


def plan(turn: Turn, view: VoyagesView) -> Fields:
    one = view.me.character
    kind = source(turn, view, one)
    fits = {"asset": ["section", "asset"], "section": ["section"], "hands": []}.get(kind)
    fits = ["section"] * (one.section in ("Science", "Medical")) if fits is None else fits
    offered = turn.question.fields[-1].options
    hows = draws.unheard(turn, draws.plans(turn, one, kind))
    how = clause(parts(hows[turn.retries % len(hows)])[0])
    return {"how": how, "fits": ",".join(fit for fit in fits if fit in offered)}


def dice(turn: Turn, view: VoyagesView) -> Fields:
    """Enough dice for the challenge. Advantage goes first, as it does not carry over."""
    now, about, wanted = view.now, turn.question.about, turn.question.wanted
    assert now
    one, offered = view.named(about["who"]), [field.name for field in turn.question.fields]
    short = _WANTED_DICE[now.challenge] - int(about["size"]) + (now.round == ROUNDS)
    bold = "bold" in offered and (short > 1 or "hesitation" in wanted) and (one.confidence < 3 or now.round > 2)
    extra = now.extras > 0 and short - bold > 0
    keen = one.ability in ("Engineering", "Security") or "objection" in wanted
    advantage = min(now.advantage, max(int(keen), min(short - bold - extra, 1 + (now.round > 2))))
    held = view.players[one.seat - 1].personal
    saving = now.challenge < 2 and held < MOST_PERSONAL and now.round < 3
    personal = 0 if saving or ("bend" in wanted and one.ability == "Engineering") else min(held, 1 + (now.round > 2))
    spent = {"advantage": str(advantage), "personal": str(personal)}
    return {"dice": "choose", "bold": "yes" if bold else "no", "extra": "yes" if extra else "no", **spent}


def _keen(turn: Turn, topic: str, percent: int) -> bool:
    return topic in turn.question.wanted or turn.luck.chance(percent, topic)


def _grave(turn: Turn, view: VoyagesView) -> bool:
    about = turn.question.about
    return about["what"] == "threat" and view.named(about["who"]).harm >= BADLY_HURT


def _presses(turn: Turn, topic: str) -> bool:
    return _keen(turn, topic, directing.PRESSURE[turn.agreement.stakes] * (int(turn.question.about["size"]) > 3))


def _harm_wanted(turn: Turn) -> bool:
    return any(topic in turn.question.wanted for topic in ("threat", "disabled", "triage"))


def _plotted(turn: Turn, view: VoyagesView) -> bool:
    """Whether the last act has a turn in it: a written episode's, or the secret of an invented one."""
    return view.mission.revealed or plot.known_episode(turn) is not None


def _hard(view: VoyagesView) -> bool:
    return bool(view.now and view.now.challenge)


# Questions of yes or no. Any other gets its default, or its first option.
_WILLING: dict[str, Callable[[Turn, VoyagesView], bool]] = {
    "order": lambda turn, view: _hard(view) or _keen(turn, "order", 25),
    "allow": lambda turn, view: (
        bool(view.now and (view.now.advantage > 1 or not view.now.perilous)) or _keen(turn, "objection", 60)
    ),
    "object": lambda turn, view: _keen(turn, "objection", 35),
    "help": lambda turn, view: True,
    "hinder": lambda turn, view: _presses(turn, "feature"),
    "exploit": lambda turn, view: _presses(turn, "vulnerability"),
    "gamble": lambda turn, view: _keen(turn, "gamble", 50),
    "reroll": lambda turn, view: _keen(turn, "promising", 60 * _hard(view)),
    "shield": lambda turn, view: _grave(turn, view) and not _harm_wanted(turn),
    "cancel": lambda turn, view: "cancel" in turn.question.wanted or (_grave(turn, view) and not _harm_wanted(turn)),
    "repute": lambda turn, view: _keen(turn, "attribute", 25),
    "may_outsider": lambda turn, view: (
        view.mission.resolved == 2 and _plotted(turn, view) and _keen(turn, "outsider", 60)
    ),
    "may_hazard": lambda turn, view: _keen(turn, "feature", 30 * _hard(view)),
    "may_amend": lambda turn, view: (
        view.mission.resolved == 2 and "amend" not in view.mission.used and _plotted(turn, view)
    ),
}


def log(turn: Turn, view: VoyagesView) -> Fields:
    row = plot.known_episode(turn)
    return {"aim": row["aim"].format_map(draws.blanks(turn)) if row else ""}


def amend(turn: Turn, view: VoyagesView) -> Fields:
    twist = plot.episode(turn).get("twist", "save whoever can still be saved")
    return {"aim": twist.format_map(draws.blanks(turn))[:MAX_NAME].strip()}


def feature(turn: Turn, view: VoyagesView) -> Fields:
    maker = "GM" if view.seat == GM else view.me.officer.section
    return {"name": deal(turn, table("people")["features"][maker], f"features {maker}")}


def patient(turn: Turn, view: VoyagesView) -> Fields:
    return {"who": max(view.present, key=lambda one: one.harm).name}


def moment(turn: Turn, view: VoyagesView) -> Fields:
    return {"asset": parts(deal(turn, table("people")["moments"], "moments"))[0]}


_DECISIONS: dict[str, Callable[[Turn, VoyagesView], Fields]] = {
    "ship_asset": casting.ship_asset,
    "ship": casting.ship,
    **dict.fromkeys(("notorious", "problematic", "section", "ability", "receiver", "bend"), casting.any_option),
    "rank": casting.rank,
    "character": casting.character,
    "part": casting.part,
    "bring": casting.bring,
    "attribute": casting.attribute,
    "stage": directing.stage,
    "scene": directing.scene,
    "foil_scene": directing.scene,
    "situation": directing.situation,
    "stakes": directing.stakes,
    "assets": directing.assets,
    "target": directing.target,
    "hit": directing.hit,
    "guest": directing.guest,
    "notice": keywords.listener,
    "reading": keywords.action,
    "log": log,
    "amend": amend,
    "plan": plan,
    "action": plan,
    "dice": dice,
    "feature": feature,
    "patient": patient,
    "moment": moment,
    "call": lambda turn, view: {"call": "failure" if _hard(view) else "success"},
    "amount": lambda turn, view: {"amount": "2"},
}
