"""What a model that invents is told for each question, and what it may pick from. No story here is the tables'."""

from collections.abc import Callable
from dataclasses import replace

from solo_ocean.games.voyages.oracle import draws
from solo_ocean.games.voyages.oracle.tables import table
from solo_ocean.games.voyages.rules.state import CAPTAIN, GM, SECRET, TO_SUCCEED
from solo_ocean.games.voyages.rules.talk import ANYONE, WORLD
from solo_ocean.games.voyages.view import VoyagesView
from solo_ocean.kernel.questions import ticked
from solo_ocean.kernel.talk import EVERYONE
from solo_ocean.kernel.words import listed, the
from solo_ocean.players import briefing
from solo_ocean.players.decks import deal
from solo_ocean.players.turns import Advice, Brief, Turn

_QUOTED = ("thing", "keeps", "stranger")
# These need nothing beyond what every prompt is given.
_PLAIN = {"log", "plot", "report", "idea", "orders", "reveal", "pressure", "entrance", "resolved", "closing"}
_PLAIN |= {"tag", "moment", "amend", "agree", "attribute", "hint"}
_FLOURISHES = {"prepare", "discovery", "mistake", "brood", "objection", "treat", "outburst"}
_SAID_AS = {"talk": "chatting", "order": "giving an order", "look": "examining", "move": "choosing where to go"}
_POSTS = {"Command": "Captain", "Medical": "Doctor", "Engineering": "Chief"}
_ACTS = ("the first sign that the mission is not what it seemed", "a discovery that makes it personal", "the climax")


def brief(turn: Turn, advice: Advice) -> Brief | None:
    view: VoyagesView = turn.view
    key = turn.question.key
    if key in _FLOURISHES:
        made: Brief | None = Brief("flourish", {"asked": turn.question.ask.removesuffix(" Enter skips it.")})
    else:
        made = Brief(key) if key in _PLAIN else _BRIEFS[key](turn, view, advice) if key in _BRIEFS else None
    if not made:
        return None
    # An episode's opening comes before its plot, so the secret on record is then the last one's.
    secret = "" if view.mission.revealed or key in ("twist", "stage") else view.world.theory(SECRET)
    values = {**_common(turn, view), "hidden": secret, **made.values}
    return replace(made, values=values, quoted=(*_QUOTED, *made.quoted), secrets=(secret,) * bool(secret))


def _orders(turn: Turn, view: VoyagesView) -> str:
    """The Captain's latest, to this character or to all."""
    if view.seat in (GM, CAPTAIN):
        return ""
    order = max(view.mission.orders.get(whom, 0) for whom in (f"{view.seat} {view.me.part}", EVERYONE))
    return turn.story.prose(order) if order else ""


def _common(turn: Turn, view: VoyagesView) -> dict[str, str]:
    mission, now, ship = view.mission, view.now, view.ship
    outsider = view.world.named(mission.outsider)
    values = {
        "premise": turn.agreement.premise,
        "ship": f"the {ship.name}",
        "famous": ship.notorious,
        "faulty": ship.problematic,
        "mission": turn.story.prose(mission.amended or mission.ref) if mission.ref else "",
        "goal": mission.aim or "carry out the mission",
        "left": " ".join(view.left[-2:]),
        "here": the(view.here),
        "trouble": the(now.name) if now else "",
        "visitor": outsider.name if outsider else "",
        "ways": outsider.about if outsider else "",
        "truth": view.world.theory(SECRET) * mission.revealed,
        "things": listed([one.name for one in view.world.at_hand(view.here, "thing")][-3:]),
        "act": _ACTS[min(mission.resolved, TO_SUCCEED - 1)],
        "nudge": deal(turn, table("talk")["nudges"], "nudges", mission.scenes + 5 * mission.number),
        "ending": mission.ending or "",
        "price": listed([result.loss for result in mission.results if not result.resolved and result.loss]),
        "me": "the GM",
    }
    if view.seat <= GM:
        return values
    me, one = view.me, view.me.character
    guest = view.world.named(me.guest)
    return values | {
        "me": me.guest or f"{one.titled} of {one.section}",
        "voice": (guest.about if guest else "") or ("one of the crew" if me.guest else one.manner),
        "section": one.section,
        "asset": listed(one.assets + one.attributes, "or"),
        "flaw": one.vulnerability,
        "orders": _orders(turn, view),
    }


def stage(turn: Turn, view: VoyagesView, advice: Advice) -> Brief:
    """A human Captain has yet to say what the mission is, so the GM must not."""
    return Brief("stage_open" if turn.human == CAPTAIN else "stage")


def scene(turn: Turn, view: VoyagesView, advice: Advice) -> Brief:
    if place := turn.given.get("place") or turn.question.about.get("bound_for"):
        return Brief("scene_at", {"there": the(place)}, {"place": place})
    return Brief("scene", {"act": "a lighter side story aboard the ship"} if draws.side_due(turn) else {})


def talk(turn: Turn, view: VoyagesView, advice: Advice) -> Brief:
    return Brief("pressure" if view.seat == GM else "talk")


def reply(turn: Turn, view: VoyagesView, advice: Advice) -> Brief:
    about = turn.question.about
    return Brief("obey" if about.get("act") == "order" else "reply" if about["other"] else "talk")


def hail(turn: Turn, view: VoyagesView, advice: Advice) -> Brief:
    being = view.world.named(name := turn.question.about.get("being") or view.me.guest)
    return Brief("hail", {"being": name, "about": being.about if being else ""})


def look(turn: Turn, view: VoyagesView, advice: Advice) -> Brief:
    being = view.world.named(turn.question.about["being"])
    return Brief("voice", {"about": being.about}) if being else Brief("look")


def notice(turn: Turn, view: VoyagesView, advice: Advice) -> Brief:
    to, *rest = turn.question.fields
    offered = [act for act in rest[0].options if act != "move" or not briefing.asks(turn.heard)] if rest else []
    acts = {_SAID_AS[act]: {"act": act} for act in offered} or {_SAID_AS["talk"]: {}}
    named = {ANYONE: "nobody", EVERYONE: "everyone", WORLD: "the computer"}
    whom = {named.get(key, name): {"to": key} for key, name in to.options.items()}
    for player in view.players:  # As the human may call them.
        if (key := f"{player.seat} officer") in to.options:
            calls = player.officer.section, _POSTS.get(player.officer.section, player.officer.section)
            whom |= {one: {"to": key} for one in (*calls, *["Number One"] * (player.seat == view.first_officer))}
    return Brief("notice", menus={"does": acts, "to": whom}, quoted=("place",), guesses=advice.fields, apart=True)


def reading(turn: Turn, view: VoyagesView, advice: Advice) -> Brief:
    one = view.named(turn.question.about["who"])
    said_as = {"action": ("taking action", _SAID_AS["order"]), "talk": (_SAID_AS["talk"],)}
    kinds = {said: {"kind": kind} for kind in turn.question.fields[0].options for said in said_as[kind]}
    values = {"section": one.section, "asset": listed(one.assets + one.attributes, "or")}
    return Brief("reading", values, menus={"does": kinds}, guesses=advice.fields, apart=True)


def situation(turn: Turn, view: VoyagesView, advice: Advice) -> Brief:
    """Its challenge and its dangers are dealt. Whether it is aboard is the story's to say."""
    dealt = ticked(advice.fields["keywords"])
    away = [word for word in dealt if word not in ("bridge", "shiptied")]
    where = {"aboard the ship": dict.fromkeys([*dealt, "shiptied"]), "away from the ship": away}
    fields = {name: value for name, value in advice.fields.items() if name not in ("name", "keywords")}
    values = {"asset": fields.get("built_on", "").removeprefix("none"), "mystery": "yes" * ("unknown" in dealt)}
    if before := view.mission.worsening:
        values["act"] = f"something worse, now that {before.loss or 'the crew have failed'}"
    elif fields.get("kind") == "side" or turn.question.about["kind"] == "test":
        values["act"] = "a test of the ship herself, apart from the mission"
    menus = {"where": {place: {"keywords": ",".join(words)} for place, words in where.items()}}
    return Brief("situation", values, fields, menus, whole=True)


def stakes(turn: Turn, view: VoyagesView, advice: Advice) -> Brief:
    """Only what the story already holds can be threatened, and not what was just at stake or is lost."""
    mission, world = view.mission, view.world
    kinds = {
        one.name: "people" for one in world.of("stranger") if one.name == mission.outsider or one.place == view.here
    }
    kinds |= {one.name: "answers" for one in world.at_hand(view.here, "thing")[-2:]}
    kinds[the(view.here)] = "place"
    if view.now and view.now.built_on == view.ship.notorious:
        kinds[the(view.ship.notorious)] = "ship"
    fresh = {name: kind for name, kind in kinds.items() if name not in mission.threatened[-2:] + mission.lost}
    targets = {name: {"kind": kind, "target": name} for name, kind in (fresh or kinds).items()}
    return Brief("stakes", menus={"target": targets}, whole=True)


def plan(turn: Turn, view: VoyagesView, advice: Advice) -> Brief:
    solving = turn.question.about["aim"] == "mystery"
    purpose = "find out what is behind" if solving else "deal with"
    return Brief("action" if turn.question.prose else "plan", {"purpose": purpose}, guesses=advice.fields)


def told(turn: Turn, view: VoyagesView, advice: Advice) -> Brief:
    """What comes of a roll."""
    how = turn.question.about.get("how") or "do what I can"
    return Brief(f"{turn.question.key}_{turn.question.facts.outcome}", {"how": how})


def hit(turn: Turn, view: VoyagesView, advice: Advice) -> Brief:
    harm = "hurt" if advice.fields["hit"] == "physical" else "shaken"
    return Brief("hit", {"harm": harm}, {"hit": advice.fields["hit"]})


def bad_end(turn: Turn, view: VoyagesView, advice: Advice) -> Brief:
    assert view.now
    return Brief("bad_end", {"loss": view.now.loss or turn.heard})


def feature(turn: Turn, view: VoyagesView, advice: Advice) -> Brief:
    effect = advice.fields.get("effect", "hindering" if view.seat == GM else "helping")
    return Brief("feature", {"effect": effect}, {"effect": effect})


def asset(turn: Turn, view: VoyagesView, advice: Advice) -> Brief | None:
    """The ship is dealt, like the crew. What her test leaves her with is story."""
    return Brief("asset") if view.now else None


_BRIEFS: dict[str, Callable[[Turn, VoyagesView, Advice], Brief | None]] = {
    **{one.__name__: one for one in (stage, scene, talk, reply, hail, look, notice, reading, situation, stakes)},
    **{one.__name__: one for one in (plan, hit, bad_end, feature)},
    **dict.fromkeys(("floor", "aside"), talk),
    **dict.fromkeys(("deed", "result"), told),
    "foil_scene": scene,
    "retort": reply,
    "outsider_talk": hail,
    "action": plan,
    "ship_asset": asset,
    "aim": lambda turn, view, advice: Brief("aim", faithful=True),
    "twist": lambda turn, view, advice: Brief("twist", {"hidden": view.world.theory(SECRET)}),
}
