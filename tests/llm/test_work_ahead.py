"""Working ahead while the human thinks, against a mock that poses as llama-server."""

import signal
import time
from dataclasses import replace
from itertools import pairwise

import pytest
from mock_server import Stream, fresh_prose

from solo_ocean.host.answering import Answering
from solo_ocean.kernel.questions import PASS, Answer
from solo_ocean.llm import early
from solo_ocean.log import revisions
from solo_ocean.players.turns import Reply

PASSING = Answer(move=PASS)
TALK = Answer('"What do you remember of this place?"')


@pytest.fixture
def table(sit, server, tmp_path):
    server.llama = True
    table = sit(path=tmp_path / "game.jsonl")
    table.skip_to("talk")
    table.ai.model()
    table.skip_until(lambda turn, advice: turn.question.key == "floor")
    return table


def wait_for(happened):
    deadline = time.monotonic() + 30
    while not happened():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def think(table, answer):
    """Pause until the model has nothing left to do, which is when it keeps looking at the line with no call between."""
    looks = []

    def guess():
        looks.append((time.monotonic(), len(table.server.requests)))
        return answer

    def idle():
        since = [when for when, sent in list(looks) if sent == len(table.server.requests)]
        return sum(later - earlier > 0.09 for earlier, later in pairwise(since)) > 8

    with table.ai.working_ahead(table.session, guess):
        wait_for(idle)
    table.ai._worker.join()


def play_on(table, answer):
    table.session.submit(Reply(answer, "human"))
    replies = []
    while table.session.question.seat != 0:
        replies.append(table.model())
    return [reply for reply in replies if reply.answer.text]


@pytest.mark.parametrize("answer", [PASSING, TALK])
def test_a_right_guess_leaves_nothing_to_wait_for(table, answer):
    saved = table.path.read_bytes()
    think(table, answer)
    assert (table.path.read_bytes(), table.screen.drafts, table.ai.usage.calls) == (saved, [], 0)
    sent = len(table.server.requests)
    assert [reply.author for reply in play_on(table, answer)] == ["model"]
    assert len(table.server.requests) == sent
    assert table.ai.usage.calls == 1


def test_a_wrong_guess_leaves_no_trace(table):
    think(table, TALK)
    sent = len(table.server.requests)
    (reply,) = play_on(table, PASSING)
    assert reply.answer.text.endswith(fresh_prose(sent))
    assert TALK.text not in table.server.requests[sent].prompt


def test_half_a_sentence_is_only_read(table):
    think(table, Answer("I run my hand along the wall until"))
    assert [request.body["max_tokens"] for request in table.server.requests] == [1, 1]
    assert table.server.requests[1].prompt.rstrip().endswith("along the wall")  # The last word may be half typed.


def test_a_reply_that_is_under_way_is_taken_over_and_shown_as_it_comes(table, monkeypatch):
    monkeypatch.setattr(early, "_GRACE", 30)
    told = " a sheet of steam that rolls out of the vent and fills the passage from wall to wall."
    table.server.queue("", Stream(list(told), pause=0.02))
    with table.ai.working_ahead(table.session, lambda: PASSING):
        wait_for(lambda: len(table.server.requests) == 2)
    (reply,) = play_on(table, PASSING)
    assert reply.answer.text.endswith(told) and len(table.server.requests) == 2 and table.ai.usage.calls == 1
    assert len(set(table.screen.drafts)) > 3


def test_ctrl_c_stops_a_reply_that_was_taken_over(table, monkeypatch):
    monkeypatch.setattr(early, "_GRACE", 30)
    table.server.queue("", Stream(["and on "] * 100_000, pause=0.1))
    with table.ai.working_ahead(table.session, lambda: PASSING):
        wait_for(lambda: len(table.server.requests) == 2)
    table.screen.draft = lambda text: signal.raise_signal(signal.SIGINT)
    with pytest.raises(KeyboardInterrupt):
        play_on(table, PASSING)
    table.ai._worker.join(20)
    assert not table.ai._worker.is_alive() and len(table.server.requests) == 2


def test_it_stops_when_the_human_acts(table):
    table.server.queue("", Stream(["and on "] * 100_000, pause=0.01))
    with table.ai.working_ahead(table.session, lambda: PASSING):
        wait_for(lambda: len(table.server.requests) == 2)
    table.ai._worker.join(30)
    assert not table.ai._worker.is_alive()
    assert len(table.server.requests) == 2
    assert "and on" not in play_on(table, PASSING)[0].answer.text


@pytest.mark.parametrize("change", [{"llama": False}, {"base_url": "https://example.invalid/v1"}])
def test_a_model_that_may_be_metered_is_left_alone(table, change):
    client = table.ai.model().client
    client.llama, client.endpoint = change.get("llama", True), replace(client.endpoint, **change)
    with table.ai.working_ahead(table.session, lambda: PASSING):
        assert table.ai._worker is None


def nearly_full(table):
    player = table.ai.model()
    turn = table.skip_until(lambda turn, advice: turn.question.key == "floor" and player.must_compact(turn, 0.8))
    assert not player.must_compact(turn)


def test_the_story_is_summed_up_in_a_pause(table):
    nearly_full(table)
    table.server.queue(" they have waded through nine flooded rooms.")
    think(table, None)
    table.resume()
    assert table.session.history.summary().text == "So far, they have waded through nine flooded rooms."
    assert "nine flooded rooms" in table.server.requests[-1].prompt


@pytest.mark.parametrize("edited", [False, True])
def test_a_summary_that_was_broken_off_is_taken_up_unless_the_story_changed(table, edited):
    nearly_full(table)
    table.server.queue(Stream([" they have waded through nine flo", *[""] * 100_000], pause=0.01))
    with table.ai.working_ahead(table.session, lambda: None):
        wait_for(lambda: table.ai.model()._summing.take_up(table.session.story(None)))
    assert not table.session.history.summary().text
    if edited:
        revisions.retell(table.session, revisions.contributions(table.session)[0], Reply(Answer("Not so."), "human"))
    think(table, None)
    assert table.session.history.summary().text.startswith("So far, they have waded through nine") != edited


def test_the_guess_follows_the_line(table):
    turn, oracle, line = table.session.turn(), table.session.game.oracle, [""]
    guess = Answering().guesser(turn, oracle, lambda: line[0])
    assert guess() == PASSING
    line[0] = " I wait. "
    assert guess() == Answer("I wait.")
    line[0] = "/Pa"
    assert guess() == PASSING
    line[0] = "/status"
    assert guess() is None
