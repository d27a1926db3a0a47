"""`doctor`, and how `generate` meets a failing server or a budget."""

import pytest
from mock_server import Refuse, Stream

from solo_ocean.session import Session


def test_doctor_reports_on_a_sound_model(command, server):
    server.context = 8192
    code, out, _ = command("doctor", *server.flags)
    assert code == 0
    assert all(part in out for part in (server.url, "8,192 tokens.", "Structured replies: working", "Speed"))


def test_doctor_says_what_it_assumed_and_what_does_not_work(command, server):
    server.answer = "The sea is cold."
    code, out, _ = command("doctor", *server.flags)
    assert code == 0 and "assumed" in out and "not working" in out


@pytest.mark.parametrize(
    ("answer", "context", "flags", "said"),
    [
        (Refuse(401), None, [], "key"),
        (Refuse(413), None, [], "context"),
        (Stream("<think>Hmm", finish="length"), None, [], "thinking"),
        ("The sea is cold.", 2048, [], "4,096"),
        ("The sea is cold.", 4096, ["--context", 8192], "only 4,096"),
    ],
)
def test_doctor_fails_a_model_that_cannot_play(command, server, answer, context, flags, said):
    server.answer, server.context = answer, context
    code, _, errors = command("doctor", *server.flags, *flags)
    assert code == 1 and said in errors


def test_doctor_has_nothing_to_check_in_the_oracle(command):
    code, out, _ = command("doctor", "--model", "oracle")
    assert code == 0 and "no model" in out


def told(folder):
    [save] = folder.glob("*.jsonl")
    return [step for step in Session.peek(save).history.steps() if step.answer and step.answer.text]


def test_generate_fails_rather_than_pass_the_oracle_off_as_the_model(command, server, tmp_path):
    server.queue("A cable hangs from the ceiling.")
    server.answer = Refuse(402)
    code, _, errors = command("generate", *server.flags, "--seed", 1, "--out", tmp_path)
    assert code == 1 and "credit" in errors
    assert [step.author for step in told(tmp_path)] == ["model"]


def test_max_tokens_stops_a_game_that_can_then_go_on(command, server, tmp_path):
    arguments = ("generate", *server.flags, "--seed", 1, "--out", tmp_path, "--max-tokens", 300)
    _, _, errors = command(*arguments)
    assert "300" in errors and len(server.requests) == 3  # Each costs 110.
    first = told(tmp_path)
    command(*arguments)
    assert told(tmp_path)[:3] == first != told(tmp_path)
