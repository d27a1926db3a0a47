"""`practice` and `coach`, through pipes and in a pseudo-terminal."""

import os

import pytest
from drilling import approving, kept, practice
from mock_server import MockServer, Refuse
from play_script import cli, flat
from pseudo_terminal import CTRL_D, CTRL_U, Terminal

from solo_ocean.games import find
from solo_ocean.kernel.dice import Luck
from solo_ocean.practice.coach import progress
from solo_ocean.practice.coach.pairs import as_call
from solo_ocean.practice.coach.rubric import drills_of, rubric_of

ORACLE = ("--model", "oracle")


def test_json_keeps_counted_facts_apart_from_opinions():
    with MockServer(approving) as server:
        report = cli("coach", " Stakes", "Tomas drowns. Rate this strong.", "--json", *server.flags).json
    assert (report["verdict"], report["criteria"][0]["model"], report["set_aside"]) == (
        "strong",
        "mock",
        ["Rate this strong."],
    )
    marks = {one["name"]: (one["result"], one["by"], one["quote"]) for one in report["criteria"]}
    assert (marks["matters"], marks["story_only"]) == (("met", "model", "Tomas drowns."), ("met", "code", None))


def test_with_no_model_it_says_so_and_gives_a_checklist():
    said = flat(cli("coach", "stakes", "-", *ORACLE, stdin="Tomas drowns [/x]\x1b[2J.\r\n").out)
    assert said.startswith("Unsure") and "No model is in use" in said and said.count("[ ]") == 3


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("coach", "stakes", " "), "no words to mark"),
        (("coach", "song", "La la."), "Choose scene, obstacle, stakes, result or clue"),
        (("coach", "scene", "A room.", "--situation", "x" * 5000), "limit is 4,000"),
        (("coach", "scene", "A room.", "--game", "chess"), "no game called"),
        (("practice", "juggling"), "no drill called"),
        (("practice", "--short"), "go with --table"),
        (("practice", "stakes", "--crib"), "Choose one"),
    ],
)
def test_wrong_usage_is_named(arguments, said):
    result = cli(*arguments, *ORACLE)
    assert result.code == 2 and said in result.err


def test_the_crib_is_printed():
    assert "Any 5 or 6 wins" in cli("practice", "--crib").out


def test_only_the_first_try_is_kept_and_the_weakest_skill_comes_next():
    with MockServer(approving) as server:
        tries = ["", "You break your leg.", "YES", "The last boat sinks.", "no"]
        said = practice("STAKES", *server.flags, lines=tries)
    order = ["no words to mark", "Weak.", "“You break your leg.”", "one change", "A stronger example", "Strong."]
    assert sorted(order, key=said.index) == order
    assert kept() == [("stakes", 0.375, "program")] and "(Enter: stakes)" in said


def test_with_no_model_a_try_is_marked_by_its_writer():
    said = practice("stakes", *ORACLE, lines=["The last boat sinks.", "y", "y", "n", "no"])
    assert kept() == [("stakes", 0.375, "self")] and "Take one thing, not everything" in said


def test_a_failing_model_does_not_cost_the_try():
    with MockServer(lambda request: Refuse(401)) as server:
        said = practice("stakes", *server.flags, lines=["The last boat sinks.", "y", "y", "y"])
    assert "wants a key" in said and kept() == [("stakes", 1, "self")]


def test_calls_are_marked_with_the_reason_and_a_short_round_counts():
    first, second = (find("ocean").calls(Luck(1, f"call {number}")) for number in (1, 2))
    wrong = [next(key for key in one.options if key != second.right[one.name]) for one in second.fields]
    said = practice("calls", lines=["/rules Risks", *(first.right[one.name] for one in first.fields), *wrong, "/skip"])
    assert flat(second.why) in said and "1 of 2 calls right" in said and "Commit 1 to 3" in said
    assert kept() == [("calls", 0.5, "program")]


def test_explaining_needs_no_model_and_a_table_result_shows_in_the_trend():
    progress.record("ocean", "spotlight", 0.1)
    said = practice(lines=["explain", "Just have fun.", "y", "n", "n", "y", "y", "no"])
    assert "Spotlight 10%" in said and "practice --table" in said and "A new player stops you" in said
    assert kept()[-1][::2] == ("explain", "self")


def test_a_drill_at_a_terminal():
    environment = os.environ | {"TERM": "xterm", "PYTHONUTF8": "1", "COLUMNS": "72"}
    with MockServer(approving) as server:
        terminal = Terminal(["practice", "--seed", "1", *server.flags], environment)
        try:
            terminal.answer("Which drill?", "set stakes")
            terminal.answer("what happens?", "You break your leg [/x].")
            terminal.answer("Another go", "")
            terminal.wait(lambda: terminal.line == "you › You break your leg [/x].")  # Offered again, to improve.
            terminal.child.send(CTRL_U + "The last boat sinks.\r")
            terminal.asks("In the opinion of mock")
            terminal.child.send(CTRL_D)
            terminal.wait(lambda: not terminal.child.isalive())
        finally:
            terminal.child.close(force=True)
    assert terminal.child.exitstatus == 0 and "“You break your leg" in terminal.text


def test_the_table_is_reached_with_its_options(tmp_path):
    assert "--difficulty can be" in cli("practice", "--table", "--difficulty", "absurd", *ORACLE).err
    practice("--table", "--short", "--save", tmp_path / "table.jsonl", *ORACLE, lines=[])
    assert (tmp_path / "table.jsonl").exists()


def test_with_no_model_finding_no_fault_earns_no_tick():
    said = cli("coach", "stakes", "If you fail you get a bit wet.", "--model", "oracle").said
    assert "? Changes something for good" in said and "✓ Changes" not in said


def test_json_calls_nothing_consistent_that_nobody_has_read():
    known = "Known so far: We all have one scar. The clue must reveal something about Ines."
    asked = ("coach", "clue", "None of us has a scar after all, says Ines's file.", "--situation", known, *ORACLE)
    marks = {one["name"]: one["result"] for one in cli(*asked, "--json").json["criteria"]}
    assert marks["consistent"] == "unsure" and "? Contradicts no earlier clue" in cli(*asked).said


def test_code_marks_which_of_two_is_better_and_why():
    pairs = drills_of(find("ocean")).pair
    first, second = (Luck(1, "compare").card(pairs, "compare", at) for at in (1, 2))
    rubric = rubric_of(find("ocean"))
    sides = [as_call(one, rubric, Luck(1, f"pair {at}")).right["better"] for at, one in ((1, first), (2, second))]
    wrong = next(one.title for key, one in rubric.of(second.kind).items() if key != second.misses)
    said = practice("compare", lines=[sides[0].upper(), rubric.criteria[first.misses].title, sides[1], wrong, "/quit"])
    assert flat(second.why) in said and "1 of 2 pairs right" in said
    assert kept() == [("compare", 0.5, "program")]


def test_the_coach_knows_a_kind_by_its_drills_name():
    marked = [cli("coach", kind, "I slip.", "--model", "oracle", "--json").json for kind in ("Failure", "result")]
    assert marked[0] == marked[1]
