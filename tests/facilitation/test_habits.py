"""How the habits show when they are left alone, and the data that they come from."""

import json

import pytest
from mock_server import MockServer
from play_script import cli
from practice_chair import CONTENT

from solo_ocean.export.formats import Style, find_format
from solo_ocean.games import FOLDERS, find
from solo_ocean.kernel.setup import GM
from solo_ocean.log.verify import verify
from solo_ocean.practice.table import plan
from solo_ocean.practice.table.material import material
from solo_ocean.practice.table.voices import thing_in

HABITS = {"hog", "quiet", "blocker", "lawyer", "soft", "skipper", "tone"}
ENTER = [""] * 80


@pytest.mark.parametrize("seed", range(2))
def test_a_hard_short_table_shows_all_seven_and_calls_time(host, seed):
    table = host(seed=seed)
    shown = table.type(*ENTER)
    assert set(table.record.courses) == HABITS
    assert plan.SHORT <= table.record.clock <= plan.SHORT + plan.OVERTIME
    playing, debrief = shown.split("That is time.")
    for habit in material(table.session.game).habit.values():
        assert habit.does in debrief
        assert habit.does not in playing


def test_a_habit_left_alone_gets_worse(host):
    table = host()
    table.until("blocker", 3)
    decks = material(table.session.game).shows["blocker"]
    for showing, deck in zip(table.course("blocker").showings, decks, strict=True):
        assert any(line.split("{")[0] in showing.said.line.text for line in deck if line[0] != "{")
    assert table.course("blocker").level == 3


def test_difficulty_sets_how_many_habits_and_only_easy_nudges(host):
    easy, normal = host(difficulty="easy"), host(difficulty="normal")
    assert "That has happened before" in easy.type(*ENTER)
    assert "That has happened before" not in normal.type(*ENTER)
    assert (len(easy.record.courses), len(normal.record.courses)) == (3, 4)


def test_the_quiet_player_has_no_other_habit(host):
    table = host()
    table.type(*ENTER)
    quiet = table.course("quiet").seat
    assert [course.habit for course in table.record.courses.values() if course.seat == quiet] == ["quiet"]


def test_soft_stakes_are_soft_in_the_record_too(host):
    table = host()
    table.until("soft")
    answer = table.session.history.steps()[-1].answer
    assert answer.fields["loss"] in answer.text
    assert answer.fields["who"] in answer.fields["loss"]


def test_a_whole_game_ends_whatever_the_habits_do(host, tmp_path):
    table = host(tmp_path / "whole.jsonl", short=False, seats=2)
    assert "Debrief" in table.type(*[""] * 400)
    report = verify(tmp_path / "whole.jsonl")
    assert report["ok"] and report["ending"]


def test_the_tone_is_never_pushed_over_a_line_or_toward_what_was_agreed(host):
    table = host(seed=CONTENT, tone="comedy", lines=("gore", "ninjas"))
    table.type(*ENTER)
    said = " ".join(showing.said.line.text for showing in table.course("tone").showings)
    assert any(line.split("{")[0] in said for line in material(table.session.game).push[2].shows[1])
    assert "ninjas" not in table.shown


def test_a_model_writes_habits_from_the_spark_and_gets_the_credit_for_those_alone(host, tmp_path):
    with MockServer() as server:
        table = host(tmp_path / "model.jsonl", server=server, guided=True)
        for habit in ("lawyer", "soft", "skipper"):
            table.until(habit)
    by_habit = {course.habit: course.showings[0].said for course in table.record.courses.values()}
    assert [by_habit[habit].author for habit in ("blocker", "tone", "hog", "soft", "skipper")] == ["model"] * 5
    assert [by_habit[habit].author for habit in ("quiet", "lawyer")] == ["oracle"] * 2
    prompts = [request.prompt for request in server.requests]
    assert any("you say no to other people's ideas" in prompt for prompt in prompts)
    assert not any(by_habit["blocker"].line.text in prompt for prompt in prompts)
    written = sum(said.author == "model" for said in table.record.said)
    assert verify(tmp_path / "model.jsonl")["authors"]["model"] == written


def test_a_rejected_reply_still_shows_the_habit_as_a_stand_in(host):
    with MockServer() as server:
        server.answer = lambda request: "I roll 2d6 and get a six."
        table = host(server=server)
        table.until("blocker")
    said = table.course("blocker").showings[0].said
    assert said.author == "stand_in"
    assert any(line[:20] in said.line.text for line in material(table.session.game).shows["blocker"][0])


@pytest.mark.parametrize("key", FOLDERS)
def test_each_games_table_plays_to_a_debrief_with_every_habit_that_it_can_have(host, key, tmp_path):
    game, path = find(key), tmp_path / "table.jsonl"
    table = host(path, game=key, role=GM if GM in game.roles else None)
    while not table.record.closed:
        table.type("/auto")
    assert len(table.record.courses) >= len(material(game).possible()) - 2
    assert all(course.meetings for course in table.record.courses.values())
    assert verify(path)["ok"]
    assert cli("review", path).code == 0


@pytest.mark.parametrize("key", FOLDERS)
def test_each_games_data_is_whole(key):
    made = material(find(key))
    assert set(made.shows) | set(made.own) | set(made.fields) | set(made.frames) <= HABITS
    for decks in (*made.shows.values(), *made.own.values(), *(push.shows for push in made.push)):
        assert all(any("{thing}" not in line for line in row) for row in decks)
    assert all(len({claim.wrong, claim.right, claim.other}) == 3 for claim in made.claim)


@pytest.mark.parametrize(
    ("text", "thing"),
    [
        ("Someone has lived behind the boiler, with a line of socks.", "the boiler"),
        ("A stockpot is on the range.", "the stockpot"),
        ("We go to the far end. The lamps burning.", ""),
        ("海", ""),
    ],
)
def test_a_thing_is_picked_out_only_when_it_is_safe(text, thing):
    assert thing_in(text) == thing


def test_the_command_line_opens_a_table_and_the_save_remembers_what_kind(tmp_path):
    path, table = tmp_path / "table.jsonl", ("practice", "--table", "--model", "oracle")
    played = cli(*table, "--short", "--difficulty", " EASY ", "--save", path, stdin="/auto\n" * 80)
    assert (played.code, "That is time" in played.said) == (0, True)
    assert "practice table, easy, short" in cli("review", path).said
    refused = cli(*table, "--difficulty", "fiendish")
    assert (refused.code, "easy, normal or hard" in refused.err) == (2, True)


def test_play_that_is_bad_on_purpose_is_no_sample_in_a_data_set(host):
    table = host()
    table.until("soft")
    rows = find_format("dataset").render(table.session, Style()).splitlines()
    samples = [json.loads(row)["messages"][-1]["content"] for row in rows]
    assert samples
    assert table.course("soft").showings[0].said.line.text not in samples
