"""Ship and crew, who has the say, scenes, moments, and one mission after another."""

import pytest
from voyages_table import EASY, SKIP, VOYAGES, Scripted, move

from solo_ocean.batch.simulate import play_out
from solo_ocean.games.voyages.rules import duties, scenes
from solo_ocean.games.voyages.rules.state import CAPTAIN, GM, Result
from solo_ocean.host.options import GameOptions
from solo_ocean.kernel.errors import Usage
from solo_ocean.kernel.questions import TABLE
from solo_ocean.kernel.setup import Character, Setup


def commissioned(seats=4, face=3, **setup):
    table = Scripted(seats, unmade=True, **setup)
    table.play("commission", faces={"class": [face]})
    return table


@pytest.mark.parametrize(("face", "size"), [(1, "Frigate"), (3, "Cruiser"), (6, "Explorer")])
def test_each_seat_names_an_asset_and_a_d6_picks_the_class(face, size):
    table = commissioned(face=face)
    ship = table.state.ship
    assert (ship.size, table.seats("ship_asset"), len(set(ship.assets))) == (size, [0, 1, 2, 3, 4], 5)
    assert table.seats("notorious") == table.seats("problematic") == [GM]
    assert ship.notorious != ship.problematic and ship.reputations == [ship.notorious, ship.problematic]


def test_ranks_follow_sections():
    table = commissioned()
    assert [player.officer.rank for player in table.state.players] == ["Captain", *["Commander"] * 3]
    offered = {tuple(question.fields[0].options) for question in table.asked("rank")}
    assert {("Lieutenant", "Commander"), ("Ensign", "Crewman", "Lieutenant")} < offered


def test_the_quick_start_asks_the_human_one_question():
    table = commissioned(human=CAPTAIN, name="Ada", pronouns="xe/xem")
    assert CAPTAIN not in {question.seat for question in table.questions}
    assert table.play("inspect", keep="yes") == "launch" and len(table.questions) == 1
    assert (table["Ada"].pronouns, table["Ada"].rank) == ("xe/xem", "Captain")


def test_a_cast_file_makes_the_officers():
    table = commissioned(cast=(Character("Ada", "she/her", "stern"), Character(about="merry")))
    first, second = (player.officer for player in table.state.players[:2])
    assert (first.name, first.pronouns, first.manner, second.manner) == ("Ada", "she/her", "stern", "merry")


def test_someone_who_is_given_no_pronouns_is_not_guessed_at():
    for seed in range(4):
        crew = play_out(Setup("voyages", seed, 3, cast=(Character("Ada"), Character(about="merry")))).state.players
        assert [player.officer.pronouns for player in crew[:2]] == ["they/them"] * 2


def test_the_human_who_takes_a_name_from_the_cast_is_that_character_in_their_own_seat():
    cast = (Character("Ada", "she/her"), Character("Bo", "he/him"), Character("Cy", "xe/xem"))
    state = VOYAGES.start(GameOptions(role="foil", name="Bo", cast=cast).setup(VOYAGES, human=True))
    assert [player.officer.name for player in state.players] == ["Ada", "Cy", "Bo"]
    assert state.players[2].officer.pronouns == "he/him"


def test_the_human_may_take_anothers_section_or_ability_and_the_other_moves():
    table = commissioned(5, human=2)
    players = table.state.players
    section, ability = players[4].officer.section, players[0].second.ability
    assert table.play("inspect", keep="officer", section=section, character={"name": "Bo"}) == "inspect"
    table.play("inspect", keep="second", ability=ability)
    assert (table["Bo"].section, table["Bo"].ability, players[1].second.ability) == (section, section, ability)
    assert len({one.ability for one in table.state.crew}) == 10
    assert all(player.officer.section != player.second.section for player in players)


def test_a_refit_keeps_the_marks_on_a_renamed_asset():
    table = commissioned(human=CAPTAIN)
    ship = table.state.ship
    ship.problematic = ship.assets[CAPTAIN]
    table.play("inspect", keep="ship", ship={"name": "The Wasp", "size": "Escort"}, ship_asset="ram")
    assert (ship.name, ship.size, ship.problematic, ship.assets[CAPTAIN]) == ("Wasp", "Escort", "ram", "ram")


def test_the_captain_names_the_first_officer_and_the_gm_a_third_player_the_foil():
    table = Scripted(human=CAPTAIN)
    table.play("inspect", keep="first", appoint="Doc")
    assert (table.state.first_officer, table.state.foil) == (3, 2)
    table = Scripted(human=GM)
    table.play("inspect", keep="foil", appoint="Sec")
    assert (table.options("appoint"), table.state.foil) == (["Doc", "Sci", "Sec"], 5)


def test_an_ordinary_officer_needs_a_fourth_seat():
    assert GameOptions(role="officer").setup(VOYAGES, human=True).human == 4
    with pytest.raises(Usage, match="--seats 4"):
        GameOptions(seats=3, role="officer").setup(VOYAGES, human=True)


def test_the_opening_is_stage_log_and_report():
    table = Scripted()
    table.play("opening")
    asked = [(one.seat, one.key) for one in table.questions]
    assert asked == [(GM, "stage"), (CAPTAIN, "log"), (TABLE, "aim"), (GM, "plot"), (2, "report")]


def test_the_gm_may_hand_the_foil_the_first_scene_only():
    table = Scripted()
    table.play("scene", scene=move("foil"))
    assert (table.seats("idea"), table.seats("foil_scene")) == ([GM], [3])
    table.play("scene")
    assert table.asked("scene")[0].exits == ()


def test_a_player_plays_their_officer_their_second_or_other_crew():
    table = Scripted(3)
    table.play("scene", part=["officer", "second", {"part": "crew", "name": "Cook"}])
    assert [VOYAGES.speaker(table.state, seat) for seat in range(4)] == ["GM", "Cap", "Gre", "Cook"]
    table.play("situation")
    assert [one.name for one in table.state.present()] == ["Cap", "Gre", "Doc"] and table.refusal("as", "Cap")


@pytest.mark.parametrize(("answer", "speaker", "dice"), [("yes", "Envoy", 1), ("no", "Sec", 0)])
def test_an_outsider_is_played_by_someone_with_no_role_for_a_die(answer, speaker, dice):
    table = Scripted()
    table.state.mission.scenes = 1
    table.play(scenes.invite, GM, invite="Sec", guest="Envoy", outsider=answer)
    assert table.options("invite") == ["Sci", "Sec"] and table.refusal("outsider", "")
    assert (VOYAGES.speaker(table.state, 5), table.personal("Sec")) == (speaker, dice)


def test_three_players_have_nobody_to_play_an_outsider():
    table = Scripted(3)
    table.play("scene")
    assert not table.asked("may_outsider") and table.refusal("outsider", "")


@pytest.mark.parametrize(("consent", "aim"), [("yes", "run away"), ("no", "")])
def test_changing_the_mission_takes_the_gms_consent(consent, aim):
    table = Scripted()
    table.play(duties.amend, CAPTAIN, amend="to run away.", agree=consent)
    assert (table.state.mission.aim, table.seats("agree")) == (aim, [GM]) and table.refusal("amend", "Eng")


def test_the_foil_gives_one_attribute_a_session():
    table = Scripted()
    table.play("between", repute="yes", attribute={"who": "Gre", "name": "jinxed"})
    assert (table["Gre"].attributes, table.seats("attribute")) == (["jinxed"], [3])
    table.play("between")
    assert not table.asked("repute")


def test_a_fifth_situation_earns_a_personal_scene_and_an_asset():
    table = Scripted().during(present="Cur Eng")
    table["Cur"].situations, table["Cap"].situations, table.now.filled = 4, 4, 7
    table.play("close")
    assert [one.situations for one in (table["Cur"], table["Eng"], table["Cap"], table.state.ship)] == [0, 1, 4, 0]
    table.play("between", moment="patience")
    assert (table["Cur"].assets, table.seats("moment"), table.state.moments) == (["pluck", "patience"], [1], [])


@pytest.mark.parametrize(("filled", "colour"), [(13, "proved"), (0, "scarred")])
def test_the_ships_test_gives_an_asset_either_way_and_leaves_the_mission_alone(filled, colour):
    table = Scripted().during(EASY, "shiptied")
    table.state.ship.situations, table.now.filled = 4, 13
    table.play("close")
    assert table.play("between") == "situation"
    table.play("situation")
    assert (table.now.kind, table.now.keywords) == ("test", ["dramatic", "shiptied"])
    table.now.filled = filled
    assert table.play("close", ship_asset="a tough keel") == "between" and colour in table.told()
    mission = table.state.mission
    assert (table.state.ship.assets[-1], mission.resolved, mission.bad_ends) == ("a tough keel", 1, 0)
    assert table.play("between") == "scene"


@pytest.mark.parametrize("setup", [{"options": {"episodes": 2}}, {"human": CAPTAIN}])
def test_the_next_mission_keeps_what_was_earned_and_clears_harm(setup):
    table = Scripted(**setup)
    state, one = table.state, table["Doc"]
    state.mission.results, state.ending = [Result("", "mission", EASY, False, "", ())] * 3, "failed"
    state.mission.used = ["promising", "attribute"]
    one.physical, one.mental, one.confidence, one.situations, one.attributes = 4, 3, 2, 3, ["grim"]
    table.hold("Doc", 2)
    assert table.play("onward", another=["yes"] * ("human" in setup)) == "opening"
    assert (one.harm, one.confidence, one.situations, one.attributes, table.personal("Doc")) == (0, 0, 3, ["grim"], 2)
    assert (state.ending, state.mission.number, state.mission.used, state.mission.bad_ends) == (None, 2, [], 0)


@pytest.mark.parametrize(("standing", "dice"), [("always", (1, 1)), ("never", (1,))])
def test_a_standing_answer_is_given_once(standing, dice):
    table = Scripted(human=CAPTAIN).during()
    table.act("Doc", 1, order="no")
    assert table.options("order") == ["yes", "no"]
    table.play("round_end")
    table.act("Doc", *dice, order=standing)
    table.play("round_end")
    table.act("Doc", *dice)
    assert not table.asked("order")
    table.play(VOYAGES.moves["standing"].play, CAPTAIN, standing=["order", "ask"])
    table.play("round_end")
    table.act("Doc", 1, order="no")


def test_a_question_left_to_the_table_goes_to_the_table():
    table = Scripted(human=GM).during(EASY, "dangerous")
    table.play("round_end", faces={"threat": [1]}, target=["table", "Sci"], hit="mental")
    assert (table.seats("target"), table.seats("hit"), table["Sci"].mental) == ([GM, TABLE], [GM], 1)
    table.play("round_end", faces={"threat": [9]})
    assert table.seats("target") == [TABLE]


def test_a_no_holds_for_the_round_unless_the_matter_is_grave():
    table = Scripted(human=CAPTAIN).during(EASY, "harrowing", advantage=1)
    table.act("Doc", 9, faces={"threat": [9]}, order="no", cancel="no")
    table.act("Sci", 9, faces={"threat": [9]})
    assert not table.asked("order") and not table.asked("cancel")
    table["Eng"].physical = 3
    table.act("Eng", 9, cancel="yes")


def test_leave_to_spend_advantage_holds_for_the_round_but_not_for_the_last_of_it():
    table = Scripted(human=CAPTAIN).during(advantage=3)
    asked = []
    for name in ("Doc", "Sci", "Doc"):
        table.act(name, 1, 1, spend={"advantage": 1})
        asked.append(len(table.asked("allow")))
    assert asked == [1, 0, 1]


def test_a_human_gm_can_add_a_hazard_before_the_first_roll():
    table = Scripted(human=GM)
    table.play("situation", pressure=[move("hazard"), SKIP], feature="smoke")
    assert [(one.name, one.helping) for one in table.now.features] == [("smoke", False)]


def test_a_human_who_is_waiting_gets_the_floor_between_turns_and_may_make_a_move():
    table = Scripted(human=2).during(present="Cap Doc", advantage=1)
    table.counts.streak = 4
    table.play("turn", aside=[move("muster"), SKIP])
    assert (table.now.extras, table.now.acted) == (3, [])


def test_the_human_may_correct_the_reading_or_say_that_it_was_only_talk():
    table = Scripted(human=3).during()
    assert not table.act("Doc", action={}, reading={"kind": "talk"}) and table.asked("reply")
    assert not table.act("Doc", action={}, dice="talk") and table.asked("reply")
    assert table.act("Doc", 9, 9, 2, action={}, spend={"fits": "section,asset"})
    assert table.now.filled == 2 and "corrects" in table.told() and table.seats("result") == [GM]
