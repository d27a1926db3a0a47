"""The loop: scenes, the floor and obstacles."""

import pytest
from ocean_table import DOOR, OCEAN, SKIP, Scripted, kill, move

from solo_ocean.kernel.errors import Illegal


def test_seats_take_turns_to_describe_a_place_dead_or_alive():
    table, framers = Scripted(), []
    kill(table.survivors[2])
    for _ in range(8):
        table.play("scene")
        framers += table.seats("scene")
    assert sorted(framers[:4]) == [0, 1, 2, 3]
    assert framers[4:] == framers[:4]


@pytest.mark.parametrize("again", ["Galley", "GALLEY", "the galley"])
def test_the_map_has_each_room_once(again):
    table = Scripted()
    for place in ("Galley", "Moon pool", again):
        table.play("scene", scene=place)
    rooms = OCEAN.view(table.state, 0).rooms()
    assert [(room.name, room.here) for room in rooms[1:]] == [("Galley", True), ("Moon pool", False)]
    assert "Galley" in rooms[2].links


@pytest.mark.parametrize("last", range(4))
def test_whoever_raised_the_last_obstacle_goes_only_if_all_others_pass(last):
    table = Scripted()
    table.state.raiser = last
    table.play("obstacle", obstacle=[SKIP, SKIP, SKIP, "Door"])
    assert sorted(table.seats("obstacle")) == [0, 1, 2, 3]
    assert table.seats("obstacle")[-1] == last
    assert table.state.obstacle.name == "the door"


def test_the_first_obstacle_raised_is_the_only_one():
    table = Scripted()
    assert table.play("obstacle") == "face"
    assert table.seats("obstacle") == [table.state.raiser]


def test_when_all_pass_the_story_moves_on():
    table = Scripted()
    assert table.play("obstacle", obstacle=[SKIP] * 4) == "scene"
    assert table.state.obstacle is None


def test_a_dead_seat_may_raise_one():
    table = Scripted()
    table.state.raiser = 0
    kill(table.survivors[1])
    table.play("obstacle")
    assert (table.state.raiser, table.state.obstacle is not None) == (1, True)


@pytest.mark.parametrize("dead", [False, True])
def test_the_human_may_raise_one_from_the_floor_but_not_two_running(dead):
    table = Scripted(human=0)
    kill(*table.survivors[:dead])
    table.play("floor", floor=move("obstacle"), obstacle="Door")
    assert table.state.obstacle.name == "the door"
    table.state.obstacle = None
    with pytest.raises(Illegal, match="others go first"):
        table.play("floor", floor=move("obstacle"))


@pytest.mark.parametrize("name", ["obstacle", "escape", "attack"])
def test_one_obstacle_is_open_at_a_time(name):
    table = Scripted(human=0)
    table.state.obstacle = DOOR
    with pytest.raises(Illegal, match="One obstacle at a time"):
        table.play("floor", floor=move(name))


@pytest.mark.parametrize("face", [1, 6])
def test_a_roll_closes_it(face):
    table = Scripted()
    table.state.obstacle = DOOR
    assert table.play("face", faces={"risk": [face]}) == "spend"
    assert table.state.obstacle is None


def test_turning_back_closes_it_at_no_cost():
    table = Scripted(human=0)
    table.state.obstacle = DOOR
    assert table.play("floor", floor=move("back")) == "scene"
    assert (table.state.obstacle, table.health, table.state.consequences) == (None, [9] * 4, ())


def test_it_never_forces_a_risk():
    table = Scripted()
    table.state.obstacle = DOOR
    kill(table.survivors[1])
    assert table.play("face", face=["leave"] * 3) == "scene"
    assert sorted(table.seats("face")) == [0, 2, 3]
    assert (table.state.obstacle, table.health) == (None, [9, 0, 9, 9])


def test_it_stays_open_for_the_others_when_one_backs_out():
    table = Scripted()
    table.state.obstacle = DOOR
    table.play("face", faces={"risk": [5]}, dice=["back", "1"])
    first, second = table.seats("dice")
    assert (table.health[first], table.health[second]) == (9, 8)


def test_nobody_narrates_their_way_past_a_hard_thing_for_free():
    table = Scripted(human=0)
    assert table.play("floor", faces={"risk": [6]}, floor={}, notice="risky") == "spend"
    assert (table.seats("stakes"), table.health) == ([2], [8, 9, 9, 9])


def test_talk_is_free_and_whoever_is_spoken_to_answers():
    table = Scripted(human=0)
    assert table.play("floor", floor={}, notice={"kind": "easy", "to": "Dee"}) == "floor"
    assert (table.seats("reply"), table.health) == ([3], [9] * 4)


def test_an_ai_seats_move_out_of_turn_counts_toward_the_four_that_the_human_sits_through():
    table = Scripted(human=0)
    table.counts.streak, table.survivors[2].bonus = 3, 3
    table.play("explore", talk=[move("clue"), {}])
    assert [question.key for question in table.questions if question.prose] == ["talk", "clue", "aside", "talk"]
