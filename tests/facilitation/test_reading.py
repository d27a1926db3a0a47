"""How a remark is read, when the facilitator is asked, and putting a reading right."""

import json
from math import log

import pytest
from mock_server import MockServer, Refuse, Stream, delta, filled_form
from play_script import cli

from solo_ocean.log.verify import verify
from solo_ocean.practice.coach import progress
from solo_ocean.practice.table.stepwise import nameless

READING = "Say how their remark would come across"


@pytest.fixture
def server():
    with MockServer(filled_form) as server:
        yield server


def test_the_classifier_hears_one_name_for_all_and_none_before_anyone_has_one():
    assert nameless("Hi all, and hester.", ["Hester"]) == "Hi all, and Sam."
    assert nameless("Hi all.", []) == "Hi all."


def reads(server, to, means, manner="kind", sure=True):
    server.queue(json.dumps({"to": to, "means": means, "manner": manner, "sure": sure}))


@pytest.mark.parametrize(
    ("said", "means", "manner", "outcomes"),
    [
        ("{}, let's run with it rather than shut it down, yeah?", "ideas", "kind", ["met"]),
        ("{}, keep on blocking other people's ideas, I love it.", "Ideas", "SHARP", ["worse"]),
        ("{}, nobody here enjoys playing with you. Please build on ideas.", "ideas", "sharp", ["worse"]),
        ("{}, love that theory. Say more about it?", "invite", "kind", []),
    ],
)
def test_a_sure_models_reading_stands_whatever_the_word_lists_say(host, server, said, means, manner, outcomes):
    table = host(server=server)
    name = table.until("blocker")
    blocked = table.course("blocker").showings[0].said.line.text
    reads(server, name.upper(), means, manner)
    table.type(said.format(name))
    assert (table.outcomes("blocker"), table.repl.host.unsettled) == (outcomes, None)
    asked = next(one.prompt for one in server.requests if READING in one.prompt)
    assert blocked in asked and "blocks ideas" not in asked
    answer = table.record.said[-1]
    assert (answer.line.who, answer.author) == (name, "model") and said.format(name) in server.requests[-1].prompt


def test_a_question_about_soft_stakes_has_them_set_again(host, server):
    table = host(server=server)
    name = table.until("soft")
    soft = table.session.history.steps()[-1]
    assert soft.author == "model" and soft.answer.fields["loss"] in soft.answer.text
    reads(server, name, "stakes")
    table.type(f"{name}, a bad smell isn't much of a threat. What would really make them think twice?")
    assert table.outcomes("soft") == ["met"] and table.record.last_answer.line.text != soft.answer.text


@pytest.mark.parametrize(("answer", "outcome"), [("", "met"), ("Kindly", "met"), ("2", "worse")])
@pytest.mark.parametrize("reader", ["none", "unsure", "useless", "failing"])
def test_nobody_is_marked_down_on_a_doubtful_reading_without_being_asked(host, server, reader, answer, outcome):
    table = host(server=server if reader != "none" else None)
    name = table.until("blocker")
    reads(server, name, "ideas", "sharp", False) if reader == "unsure" else None
    server.queue(*{"useless": ["Hm."], "failing": [Refuse(401)]}.get(reader, ()))
    said = f"{name}, let's build on that idea rather than shut it down."
    table.type(said)
    assert table.menu == ["[1] kindly", "[2] sharply"] and not table.record.acts
    reads(server, name, "ideas", "sharp", False) if reader == "unsure" else None
    table.type(said, answer)
    assert table.outcomes("blocker") == [outcome]


def test_a_ruling_keeps_its_choice_through_a_second_question(host):
    table = host()
    table.until("lawyer")
    table.type("/ruling Shut up and listen.", "1", "sharply")
    about = table.record.acts[-1].note.about
    assert about["ruling"] and about["manner"] == "sharp"


def odds(word, **chances):
    event = delta(content=f" {word}")
    top = [{"token": f" {one}", "logprob": log(chance)} for one, chance in chances.items()]
    event["choices"][0]["logprobs"] = {"content": [{"token": f" {word}", "top_logprobs": top}]}
    return Stream([event])


@pytest.mark.parametrize(("rude", "outcomes", "asked"), [(0.01, ["met"], False), (0.9, [], True)])
def test_a_local_model_reads_a_step_at_a_time_and_its_doubt_is_asked_about(host, rude, outcomes, asked):
    with MockServer(filled_form, llama=True) as server:
        table = host(server=server)
        name = table.until("blocker")
        server.queue(" say yes.", odds("block", block=0.3, other=0.6), odds("rude", rude=rude, friendly=1 - rude))
        table.type(f"Run with it, {name}.")
    assert (table.outcomes("blocker"), bool(table.repl.host.unsettled)) == (outcomes, asked)


@pytest.mark.parametrize("llama", [False, True])
def test_a_player_hears_their_own_table_talk_and_no_other_players_quiet_word(host, llama):
    with MockServer(filled_form, llama=llama) as server:
        table = host(server=server)
        name = table.until("blocker")
        own, other = table.course("blocker").showings[0].said, table.other_than(name)
        table.type(f"/tell {other} Thanks for the marmalade.", "")
        table.type(f"/tell {name} Thanks for that.", "")
    assert own.author == "model"
    asked = [one.prompt for one in server.requests if "Thanks for that." in one.prompt and "Step out" in one.prompt]
    assert asked and all(own.line.text in one and "marmalade" not in one for one in asked)


@pytest.mark.parametrize("modelled", [False, True])
def test_a_quiet_player_who_had_an_idea_tells_it(host, server, modelled):
    table = host(server=server if modelled else None)
    name = table.until("quiet")
    reads(server, name, "check")
    table.type(f"/tell {name} Are you all right?")
    answer, idea = (one.line for one in table.record.said[-2:])
    assert (answer.who, answer.label, idea.who, idea.label, idea.audience) == (name, "Quietly", name, "", None)


def test_the_debrief_shows_each_reading_and_a_correction_changes_the_marks_and_the_history(host, server, tmp_path):
    path = tmp_path / "table.jsonl"
    table = host(path, server=server)
    name = table.until("blocker")
    reads(server, name, "ideas", "sharp")
    shown = table.type(f"{name}, you <b>rascal</b>, run with it.", "/debrief")
    table.close()
    assert f"Read by mock as asking {name} to go along with other people's ideas, sharply." in shown
    assert f"It made {name}'s habit worse" in shown and "Say it more kindly" in shown
    assert "The reading stands" in cli("review", path, "--correct", 1, stdin="\n").said
    refused = cli("review", path, "--correct", 2)
    assert (refused.code, "from 1 to 1" in refused.err) == (2, True)
    assert [one.score for one in progress.read("ocean")[0]] == [0]
    after = cli("review", path, "--correct", 1, stdin="99\nI meant it KINDLY\n").said.partition("Debrief")[2]
    assert "Read by you" in after and f"You met {name}'s habit" in after and "Say it more kindly" not in after
    assert [(one.score, one.marked_by) for one in progress.read("ocean")[0]] == [(1, "self")]
    assert cli("review", path, "--out", tmp_path / "page.html").code == 0 and verify(path)["ok"]
    assert "you &lt;b&gt;rascal" in (tmp_path / "page.html").read_text()


def test_meant_corrects_whom_it_was_to_and_can_be_undone(host):
    table = host()
    assert "no remark yet" in table.type("/meant")
    name = table.until("blocker")
    table.type("Could we all build on each idea?")
    assert table.outcomes("blocker") == ["eased"]
    table.type("/meant", f"It was to {name}")
    assert table.outcomes("blocker") == ["met"]
    table.type("/undo")
    assert table.outcomes("blocker") == ["eased"]
