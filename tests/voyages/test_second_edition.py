"""What edition 2 changed in the rules, and in the oracle's following of a human's mission."""

import pytest
from voyages_table import HARD, VOYAGES, Scripted

from solo_ocean.games.voyages.oracle import plot
from solo_ocean.games.voyages.rules import duties, scenes, situations
from solo_ocean.kernel.questions import PASS, Answer
from solo_ocean.kernel.setup import Setup
from solo_ocean.log.session import Session
from solo_ocean.players.turns import Reply


def played_to(key, session=None, seed=5):
    session = session or Session.start(Setup("voyages", seed, 4, 1))
    while session.question.key != key:
        session.submit(VOYAGES.oracle.reply(session.turn()))
    return session


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(
    ("log", "named"),
    [("We are carrying a whale-singer to her trial at Vesper.", "Vesper"), ("Find the tortoise.", "Captain's mission")],
)
def test_a_humans_mission_is_never_dropped(seed, log, named):
    session = played_to("log", seed=seed)
    session.submit(Reply(Answer(log), "human"))
    assert plot.known_episode(played_to("floor", session).turn()) is None
    assert any(named in line.text and log not in line.text for line in session.story(1).lines() if line.ref)


def test_the_ships_attributes_are_her_notorious_and_problematic_assets():
    session = played_to("situation")
    ship = session.position.state.ship
    built_on = next(one for one in session.question.fields if one.name == "built_on")
    assert list(built_on.options) == ["none", ship.notorious, ship.problematic]


def test_the_asset_that_a_situation_is_built_on_cant_be_used_in_it():
    table = Scripted().during(HARD, "shiptied")
    table.state.ship.attributes, table.now.built_on = [], "labs"
    assert situations.ship_traits(table.state) == ["guns", "speed"]


@pytest.mark.parametrize("officer", ["Doc", "Sci"])
def test_medical_and_science_may_make_a_feature_that_hinders(officer):
    table = Scripted().during()
    table.use(officer, "feature", feature={"name": "fog", "effect": "hindering"})
    table.act("Eng", 3, fits="section", hinder="yes")
    assert table.seats("hinder") == [table[officer].seat] and table.now.feature_pool == 2
    assert not duties.hazard_refusal(table.state, 0)


def test_amend_takes_a_sentence():
    session, words = played_to("floor"), f"We will not hand her over, {'whatever the court may say, ' * 5}ever."
    session.submit(Reply(Answer(move="amend"), "human"))
    session.submit(Reply(Answer(words), "human"))
    assert plot.mission_stated(played_to("floor", session).turn()) == words


@pytest.mark.parametrize("seed", range(12))
def test_the_first_roll_meets_no_long_menu(seed):
    session, sizes = played_to("action", seed=seed), []
    session.submit(Reply(Answer("I order a full stop."), "human"))
    while (question := session.question).key not in ("result", "action"):
        sizes += [len(question.fields[0].options)] if question.seat == 1 and question.fields else []
        session.submit(
            Reply(Answer(move=PASS), "human") if question.key == "aside" else VOYAGES.oracle.reply(session.turn())
        )
    assert sizes and max(sizes) <= 4 and sum(size > 2 for size in sizes) == 1


def test_a_place_that_is_named_while_a_scene_is_being_framed_is_kept_for_the_next():
    table = Scripted()
    narrate = table.narrate

    def interrupted(*arguments, **options):
        table.state.mission.heading, table.state.mission.lead = "Old mine", 1
        return narrate(*arguments, **options)

    table.narrate = interrupted
    scenes.frame(table)
    assert (table.state.mission.heading, table.state.mission.lead) == ("Old mine", 1)
