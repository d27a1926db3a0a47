"""The inventing player on a llama.cpp that we have started, which reads lines apart and shifts old story out."""

import threading
from dataclasses import replace
from itertools import pairwise

import pytest
from mock_server import Stream

from solo_ocean.host.work_ahead import WorkAhead
from solo_ocean.kernel.questions import Answer
from solo_ocean.kernel.words import tokens
from solo_ocean.llm import endpoints
from solo_ocean.llm.watcher import Cancelled
from solo_ocean.log import revisions
from solo_ocean.players import shifting
from solo_ocean.players.turns import Reply

EXAMPLE = "why are your hands wet"


@pytest.fixture
def local(sit, server, monkeypatch):
    remote, server.llama = endpoints.remote, True

    def local(shifts=True, **settings):
        monkeypatch.setattr(endpoints, "remote", lambda *given: replace(remote(*given), two_slots=True, shifts=shifts))
        return sit(guided=False, **settings)

    return local


def typed(table, line):
    table.skip_until(lambda turn, advice: turn.question.key == "floor")
    table.session.submit(Reply(Answer(line), "human"))


def own_prompt(folder, name, text):
    (file := folder / f"{name}.md").parent.mkdir()
    file.write_text(text)
    return folder


def rows(request):
    return request.messages[1]["content"].partition("\n\n")[0].split("\n")


def nearly_full(table, full=0.95):
    player = table.ai.model()
    return table.skip_until(lambda turn, advice: player.must_compact(turn, full))


def test_a_line_is_read_in_its_own_slot_and_the_story_gets_no_examples(local, server):
    typed(table := local(), "I open the tea urn.")
    server.queue(" chatting", " nobody")
    assert table.model().answer.fields["act"] == "talk"
    table.model()
    does, to, told, *_ = server.requests
    assert [one.body["id_slot"] for one in (does, to, told)] == [1, 1, 0]
    assert does.prompt.endswith("\nDoes: «I open the tea urn.» is") and to.prompt.startswith(does.prompt)
    assert EXAMPLE in does.prompt and "The story so far" not in does.prompt
    assert EXAMPLE not in told.prompt and told.prompt.count("tea urn") == 1


@pytest.mark.parametrize(("line", "moves"), [("I count the doors. “Which way?”", False), ("Which way? Left.", True)])
def test_a_question_never_moves_the_party(local, server, line, moves):
    typed(table := local(), line)
    table.model()
    assert ("choosing where to go" in server.requests[0].body["grammar"]) == moves


def test_half_a_line_is_read_into_both_slots(local, server):
    half, whole = local(), local()
    typed(half, "I open the")
    half.ai.model().read_ahead(half.session.turn())
    typed(whole, "I open the tea urn.")
    server.queue(" examining", " nobody")
    whole.model()
    story, apart, real, _ = server.requests
    assert story.prompt.rstrip().endswith("Mara: I open the") and story.body["add_generation_prompt"] is False
    assert apart.prompt.endswith("«I open the") and real.prompt.startswith(apart.prompt)


def test_a_risk_is_read_after_the_same_examples_as_a_line(local, server):
    table = local()
    table.skip_until(lambda turn, advice: turn.question.key == "reading")
    server.queue(" climbing, first aid")
    assert table.model().answer.fields["involves"] == "climbing,first_aid"
    [request] = server.requests
    assert request.body["id_slot"] == 1 and request.prompt.startswith("\n".join(table.ai.model().prompter.apart))


@pytest.mark.parametrize(
    ("name", "text"),
    [("invent_examples", "Knock knock.\nWho is there?"), ("invent_notice", "Knock knock.\nDoes: <what>\nTo: <whom>")],
)
def test_a_users_own_way_of_reading_lines_is_used(local, server, tmp_path, name, text):
    typed(table := local(prompts=own_prompt(tmp_path, f"ocean/{name}", text)), "I open the tea urn.")
    server.queue(" examining", " nobody")
    table.model()
    assert "Knock knock." in server.requests[0].prompt and server.requests[0].body["id_slot"] == 0


def test_somebody_elses_llama_server_is_left_to_choose_its_slot(sit, server):
    server.llama = True
    typed(table := sit(guided=False), "I open the tea urn.")
    server.queue(" examining", " nobody")
    table.model()
    assert "id_slot" not in server.requests[0].body and "The story so far" in server.requests[0].prompt


def test_a_line_is_quoted_once_others_have_spoken_since(local, server):
    typed(table := local(), "Has anyone got a harmonica?")
    server.queue(" chatting", " everyone")
    for _ in range(3):
        table.model()
    assert [request.prompt.count("harmonica") for request in server.requests[2:]] == [1, 2]


def test_every_compaction_of_a_game_only_closes_gaps_one_at_a_time(local, server):
    table = local(seed=5, options={"clue-cost": 3})
    player, session, compactions = table.ai.model(), table.session, 0
    while session.question:
        if player.must_compact(turn := session.turn()):
            server.requests.clear()
            player.compact(turn)
            player.read_ahead(turn)
            read, *steps, after = (one for one in server.requests if not one.body["id_slot"])
            assert steps and all(one.body["max_tokens"] == 1 and one.body["n_cache_reuse"] for one in steps)
            for old, new in pairwise(map(rows, (read, *steps))):
                gap = next(place for place, row in enumerate(new) if row != old[place])
                assert new == old[:gap] + old[gap + len(old) - len(new) :]
            assert after.prompt == steps[-1].prompt and tokens(read.prompt) < player.context
            assert not player.must_compact(turn, 0.9)
            lasting = [line.text for line in session.story(None).lines() if line.keep in ("chapter", "always")]
            assert all(text in after.prompt for text in lasting)
            compactions += 1
        table.oracle()
    assert compactions > 3 and session.history.summary().text


def test_closing_gaps_stops_at_a_row_that_has_changed():
    assert list(shifting.steps("abcdefgh", "adeXh")) == [list("adefgh")]


def test_struck_words_are_never_shifted_out_since_what_followed_was_read_with_them(local, server):
    table = local()
    table.skip_to("scene")
    [ref] = {line.ref for line in table.write("A marmalade jar stands on the floor.") if line.ref}
    table.ai.model().compact(nearly_full(table))
    revisions.strike(table.session, ref)
    server.requests.clear()
    table.ai.model().compact(nearly_full(table))
    assert server.requests and not any("marmalade" in request.prompt for request in server.requests)


@pytest.mark.parametrize("own", [None, "facts", "earlier", "summarise"])
def test_the_story_is_summed_up_where_it_cant_be_shifted(local, server, tmp_path, own):
    table = local(prompts=own_prompt(tmp_path, f"shared/{own}", "Sum up.")) if own else local(shifts=False)
    server.queue(" they have waded through nine flooded rooms.")
    table.ai.model().compact(nearly_full(table))
    [request] = server.requests
    assert "n_cache_reuse" not in request.body and "nine flooded rooms" in table.session.history.summary().text


def test_nothing_is_shifted_once_the_human_has_acted(local, server):
    table = local()
    nearly_full(table, 0.9)
    ahead, kept = WorkAhead(table.session, lambda: None), []
    player = table.ai.model()
    complete = player.client.complete

    def then_acts(request):
        result = complete(request)
        kept.append(ahead.stop())
        return result

    player.client.complete = then_acts
    with pytest.raises(Cancelled):
        ahead.work(player)
    assert kept == [None] and len(server.requests) == 1


def test_a_reply_waits_for_a_shift_that_has_begun(local, server):
    table = local()
    nearly_full(table, 0.9)
    table.skip_to("talk")
    shifting_now = threading.Event()
    server.answer = lambda request: (
        shifting_now.set() or Stream("", delay=0.1) if "n_cache_reuse" in request.body else "A cable hangs down here."
    )
    with table.ai.working_ahead(table.session, lambda: None):
        assert shifting_now.wait(30)
    assert table.session.history.summary().covers
    table.model()
    shifts = [one.number for one in server.requests if "n_cache_reuse" in one.body]
    assert len(shifts) > 1 and shifts == list(range(1, len(shifts) + 1))
