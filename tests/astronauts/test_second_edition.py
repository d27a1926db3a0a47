"""What edition 2 changed in the rules."""

import pytest
from astronauts_table import FULL, GAME, Scripted

from solo_ocean.kernel.setup import Agreement, Setup
from solo_ocean.log.session import Session


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_the_human_has_a_scene_in_every_mission(seats):
    for seed in range(8, 16):
        session, missions = Session.start(Setup("astronauts", seed, seats, 1, options={"saboteur": "always"})), set()
        while question := session.question:
            missions |= (
                {len(session.position.state.missions)} if (question.key, question.seat) == ("pick", 1) else set()
            )
            session.submit(GAME.oracle.reply(session.turn()))
        assert len(missions) == len(session.position.state.missions)


def test_the_human_may_claim_one_trait_before_rolling():
    table = Scripted(human=1)
    table.scene("mission", FULL[:3], favours="calm", dice=[{"trust": "claim", "trait": "wise"}, "0"])
    first, second = table.asked("dice")
    assert list(first.fields[1].options) == ["strong", "deft", "wise"] and "claim" not in second.fields[0].options
    assert "Ada claims a trait: wise." in table.told() and table.progress == 2


def test_no_fourth_trait_can_be_claimed():
    table = Scripted(human=1)
    table.scene("mission", FULL)
    assert "claim" not in table.asked("dice")[0].fields[0].options


@pytest.mark.parametrize("saboteur", [2, 3])
def test_each_who_was_there_gives_one_account_of_a_tampering(saboteur):
    table = Scripted(saboteur=saboteur)
    for accounts in ([2, 3], []):
        table.state.has_sabotaged, table.state.mission.progress = False, 0
        joins = [{"join": "watch"} | ({"sabotage": "yes"} if seat == saboteur else {}) for seat in (2, 3)]
        table.scene("mission", FULL, unexplained=(1, 1), join=[*joins, "stay"])
        assert [question.seat for question in table.asked("account")] == accounts


def test_a_premise_that_no_table_knows_is_not_swapped_for_one_that_does():
    agreed = Agreement("", premise="A seed vault on a comet.")
    session = Session.start(Setup("astronauts", 1, 4, agreement=agreed))
    assert GAME.oracle.reply(session.turn()).answer.fields["goal"] == "finish what they came for"
