"""Ocean's rules calls, worked out again from nothing but the words that the player is shown."""

import re

from solo_ocean.games import find
from solo_ocean.kernel.dice import Luck

CALLS = [find("ocean").calls(Luck(seed, "call")) for seed in range(400)]


def having(field):
    found = [call for call in CALLS if call.fields[0].name == field]
    assert len(found) > 20
    return found


def along(call, roller, seats):
    ring = re.split(", | and ", re.search(r"sit (.*?)\.", call.situation)[1])
    return ring[(ring.index(roller) + seats) % len(ring)]


def test_where_the_dice_go():
    for call in having("won"):
        roller, health = re.search(r"(\w+), who has (\d)", call.situation).groups()
        rows = [re.findall(r"\[(\d)\]", row) for row in call.situation.split("\n")[1:]]
        own, *others = [sum(face in "56" for face in row) for row in rows]
        if own + sum(others):
            lost = min(max(own, 1), int(health) - ("way out" in call.situation))
            won, passed, to = "yes", min(own, lost) + sum(others), along(call, roller, 1)
        else:
            won, lost, passed, to = (
                "no",
                len(rows[0]),
                1,
                roller if "Vest" in call.situation else along(call, roller, 2),
            )
        expected = {"won": won, "health": str(int(health) - lost), "passed": str(passed)}
        assert call.right == expected | ({"to": to} if passed else {}), call.situation


def test_who_sets_the_stakes():
    for call in having("setter"):
        assert call.right["setter"] == along(call, re.search(r"(\w+) is about", call.situation)[1], 2)


def test_what_an_attack_leaves():
    for call in having("health"):
        health = int(re.search(r"has (\d)", call.situation)[1])
        left = health - 1 if "Vest" in call.situation else 0 if "kill" in call.situation else 6 if health > 6 else 3
        assert call.right["health"] == str(left)


def test_who_can_buy_a_clue():
    for call in having("buys"):
        held = {name: int(dice) for name, dice in re.findall(r"(\w+) (\d)", call.situation)}
        cost, own = held.pop("costs"), held.pop(call.fields[0].ask.split()[1])
        assert (call.right["buys"] == "yes") == (own > 0 and own + min(2, sum(held.values())) >= cost)
