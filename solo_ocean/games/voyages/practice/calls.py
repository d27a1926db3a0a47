"""Rules calls to practise on. The rules core marks them."""

from solo_ocean.games.voyages.rules.pool import BEST, CHALLENGE_SIDES, CHALLENGES, Hand, Throw
from solo_ocean.games.voyages.rules.rolls import ASSET, SECTION, Wish, own_dice, with_wish
from solo_ocean.games.voyages.rules.state import SECTIONS, Situation, Voyages
from solo_ocean.kernel.dice import Luck, shown
from solo_ocean.kernel.questions import YES_NO, Field
from solo_ocean.kernel.setup import Setup
from solo_ocean.kernel.teaching import Call, amount
from solo_ocean.kernel.words import counted

_VERDICTS = ("success", "failure", "failure and a threat", "staggering blow")


def _faces(luck: Luck, count: int, sides: int, why: str) -> tuple[int, ...]:
    return tuple(luck.below(sides, f"{why} {index}") + 1 for index in range(count))


def _verdict(luck: Luck) -> Call:
    level, wanted = luck.pick((0, 1, 1, 1, 2, 2), "level"), luck.pick(_VERDICTS, "verdict")
    sides = CHALLENGE_SIDES[level]
    # Honest dice would make most calls plain failures, so several throws are tried for the verdict wanted.
    throws = [
        Throw(_faces(luck, 2 + again % 3, 10, f"tens {again}"), (), _faces(luck, 2 * bool(sides), sides, f"gm {again}"))
        for again in range(12)
    ]
    dice = next((one for one in throws if one.verdict == wanted), throws[0])
    against = f"Your 2d{sides} show {shown(dice.challenge)}." if sides else "You roll no challenge dice."
    return Call(
        f"The situation is {CHALLENGES[level]}. An officer's d10s show {shown(dice.tens)}. {against}",
        (
            Field("result", "What comes of it?", {verdict: verdict for verdict in _VERDICTS}),
            amount("squares", "How many squares does it fill?", BEST, ("square", "squares")),
        ),
        {"result": dice.verdict, "squares": str(dice.outcome * dice.succeeds)},
        dice.why,
    )


def _pool(luck: Luck) -> Call:
    state = Voyages.start(Setup("voyages", 0, 3))
    keywords = ["dangerous"] * luck.chance(60, "dangerous")
    state.situation = Situation("", "mission", 1, keywords)
    one = state.players[1].officer if luck.chance(75, "officer") else state.players[1].second
    one.section, one.assets = luck.pick(SECTIONS[1:], "section"), ["steady hands"]
    one.ability = one.section if one.officer else "Curious"
    fits = [SECTION] + [ASSET] * luck.chance(50, "asset")
    wish = Wish(luck.chance(40, "bold"), luck.below(3, "advantage"), luck.below(2, "personal"))
    hand: Hand = with_wish(state, one, own_dice(state, one, fits), wish, "squares")
    who = f"the {one.section} officer" if one.officer else f"a second from {one.section}"
    told = [
        f"In a hard{', dangerous' * bool(keywords)} situation, {who} makes a first try at filling squares.",
        f"{one.section} applies, and their asset {'fits' if ASSET in fits else 'does not fit'}.",
        "They say that they act without hesitation." * wish.bold,
        f"They spend {wish.advantage} advantage and {counted(wish.personal, 'personal die', 'personal dice')}.",
    ]
    return Call(
        " ".join(filter(None, told)),
        (
            amount("tens", "How many d10s?", 6, ("d10", "d10s")),
            amount("sixes", "How many d6s?", 2, ("d6", "d6s")),
            Field("doubt", "Would a failure threaten their confidence?", YES_NO),
        ),
        {"tens": str(hand.tens), "sixes": str(hand.sixes), "doubt": "yes" if hand.bold and not hand.immune else "no"},
        f"They roll {hand}. Confidence is at risk only when acting without hesitation and without immunity."
        + " Security rolls one advantage as a d6." * bool(one.ability == "Security" and wish.advantage),
    )


def call(luck: Luck) -> Call:
    return _verdict(luck) if luck.chance(60, "kind") else _pool(luck)
