"""What the server does."""

import socket

import pytest
from mock_server import Raw, Refuse, Stream, delta
from model_table import Recorder

from solo_ocean.kernel.words import tokens
from solo_ocean.llm.client import STREAM_TRIES, Client, ModelFailure, Overflow, Request
from solo_ocean.llm.endpoints import Endpoint
from solo_ocean.llm.stream import MAX_REPLY_CHARS
from solo_ocean.llm.usage import Usage

KEY = "sk-0123456789abcdefghijklmnopqrstuvwxyz"
SOON = {"Retry-After": "0.01"}
OPTIONS = {"temperature": 0.7, "response_format": {"type": "json_object"}}
BROKEN = {
    "cut": Stream("Half a", fault="cut"),
    "stop": Stream("Half a", fault="stop"),
    "malformed": Stream("Half a", fault="malformed"),
    "error": Stream("Half a", fault="error"),
    "stall": Stream("Half a", fault="stall"),
    "error as the reason": Stream("Half a", finish="error"),
    "wrong shape": Stream([{"choices": 7}]),
    "html": Raw("<html>Please log in</html>"),
    "error under a 200": Raw('{"error": "no model is loaded"}', "application/json"),
}


@pytest.fixture
def screen():
    return Recorder()


@pytest.fixture
def connect(server, screen):
    clients = []

    def connect(timeout=20, url=server.url, **more):
        clients.append(Client(Endpoint(url, "mock", KEY, **more), timeout, screen, Usage()))
        return clients[-1]

    yield connect
    for client in clients:
        client.close()


def ask(client, **more):
    return client.complete(Request([{"role": "user", "content": "Hello"}], 50, **{"options": OPTIONS, **more}))


def test_a_rate_limit_is_waited_out_visibly_and_rerolls_nothing(table, server):
    table.skip_to("failure")
    rolls = [step.rolls for step in table.session.history.steps()]
    server.queue(Refuse(429, headers=SOON))
    assert table.model().author == "model"
    assert "429" in table.screen.notices[0]
    assert [step.rolls for step in table.session.history.steps()] == [*rolls, ()]


@pytest.mark.parametrize(
    ("refusal", "advice"),
    [
        (Refuse(401, "Unauthorized"), "SOLO_OCEAN_API_KEY"),
        (Refuse(400, "API key not valid."), "SOLO_OCEAN_API_KEY"),
        (Refuse(402, "Payment required"), "credit"),
        (Refuse(429, "You exceeded your current quota", SOON), "credit"),
        (Refuse(429, "Slow down", SOON), "Wait"),
        (Refuse(404, "No such thing"), "model called 'mock'"),
        (Refuse(400, "mock is not a valid model ID"), "model called 'mock'"),
        (Refuse(503, "Loading", SOON), "later"),
    ],
)
def test_a_refusal_names_its_cause_and_its_fix(connect, server, refusal, advice):
    server.answer = refusal
    with pytest.raises(ModelFailure) as failure:
        ask(connect())
    assert all(part in str(failure.value) for part in (server.url, str(refusal.status), refusal.message, advice))


def test_a_refused_connection_says_how_to_start_the_server(connect, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    with socket.socket() as ours:  # Bound, so that the port is nobody else's, but not listening.
        ours.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{ours.getsockname()[1]}/v1"
        with pytest.raises(ModelFailure, match=rf"Can't reach {url}: .+ Start it\."):
            ask(connect(1, url, start_hint="Start it."))


def test_a_failure_leaves_the_game_as_it_was(table, server):
    table.skip_to("scene")
    saved = table.path.read_bytes()
    server.queue(Refuse(401))
    with pytest.raises(ModelFailure):
        table.model()
    assert table.path.read_bytes() == saved
    assert table.model().author == "model"


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_stream_is_tried_again(connect, server, screen, fault):
    server.queue(BROKEN[fault], "Whole.")
    assert ask(connect(0.5 if fault == "stall" else 20)).text == "Whole."
    assert screen.drafts == [""] and len(screen.notices) == 1


@pytest.mark.parametrize("fault", BROKEN)
def test_a_stream_that_keeps_breaking_is_a_failure(connect, server, screen, fault):
    server.answer = BROKEN[fault]
    with pytest.raises(ModelFailure, match="keeps failing"):
        ask(connect(0.3 if fault == "stall" else 20))
    assert screen.drafts == [""] * STREAM_TRIES


def test_a_reply_that_has_finished_is_kept_if_the_stream_then_breaks(connect, server):
    server.queue(Stream(["Whole.", delta("stop")], fault="cut"))
    assert (ask(connect()).text, len(server.requests)) == ("Whole.", 1)


def test_odd_chunks_are_put_up_with(connect, server):
    odd = [{}, {"choices": None}, {"choices": [{"delta": None}]}, {"choices": [], "timings": {"total_ms": 3}}]
    server.queue(Stream([*odd, delta(content=[{"type": "text", "text": "Whole."}])]))
    assert ask(connect()).text == "Whole."


def test_a_slow_start_succeeds_and_shows_progress(connect, server, screen):
    progress = {"choices": [], "prompt_progress": {"total": 2000, "cache": 0, "processed": 1000}}
    server.queue(Stream([progress, "Whole."], delay=0.2))
    assert ask(connect(None)).text == "Whole."
    assert "50%" in screen.statuses[0]


def test_an_endless_reply_is_ended_without_rereading_it_for_every_chunk(connect, server):
    server.queue(Stream(["word " * 10] * 900, fault="stall"))
    looks = []
    result = ask(connect(), enough=lambda text: looks.append(len(text)))
    assert result.finish == "length"
    assert sum(looks) < MAX_REPLY_CHARS * 15


@pytest.mark.parametrize("status", [400, 422, 500])
def test_a_parameter_that_is_refused_by_name_is_left_out_from_then_on(connect, server, status):
    refusal = Refuse(status, "'response_format' is not supported", SOON)
    server.answer = lambda request: refusal if "response_format" in request.body else "Whole."
    client = connect()
    assert ask(client).text == "Whole."
    server.requests.clear()
    ask(client)
    [request] = server.requests
    assert "temperature" in request.body


def test_a_refusal_that_names_nothing_drops_every_option(connect, server):
    server.queue(Refuse(400, "Bad request"))
    ask(connect())
    assert set(server.requests[-1].body) == {"model", "messages", "stream", "max_tokens"}


def test_options_come_back_if_dropping_them_was_no_help(connect, server):
    server.queue(Refuse(400, "Bad day"), Refuse(400, "Bad day"))
    client = connect()
    with pytest.raises(ModelFailure, match="Bad day"):
        ask(client)
    ask(client)
    assert server.requests[-1].body == server.requests[0].body


def test_the_other_name_for_the_length_limit_is_tried(connect, server):
    server.queue(Refuse(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead."))
    ask(connect())
    body = server.requests[-1].body
    assert body["max_completion_tokens"] == 50 and "max_tokens" not in body and "temperature" in body


@pytest.mark.parametrize(
    ("sent", "size"),
    [
        (Refuse(400, "The request exceeds the available context size", details={"n_ctx": 2048}), 2048),
        (Refuse(400, "This model's maximum context length is 3000 tokens. Reduce max_tokens."), 3000),
        (Refuse(413, "Too large"), None),
        (Refuse(500, "Context size has been exceeded.", SOON), None),
        (Stream(fault="error", error="Context length exceeded"), None),
    ],
)
def test_overflow_is_recognised(connect, server, sent, size):
    server.answer = sent
    with pytest.raises(Overflow) as overflow:
        ask(connect())
    assert overflow.value.context == size


def test_overflow_shrinks_the_prompt(sit, server):
    table = sit(context=32_000)
    table.skip_until(lambda turn, advice: turn.view.scene == 15)
    table.skip_to("scene")
    server.answer = lambda request: Refuse(413) if tokens(request.prompt) > 3800 else "A cable hangs there."
    assert table.model().author == "model"
    assert tokens(server.requests[0].prompt) > 3800 >= tokens(server.requests[-1].prompt)


def test_overflow_that_never_ends_is_a_failure(table, server):
    table.skip_to("scene")
    server.answer = Refuse(413)
    with pytest.raises(ModelFailure, match="context"):
        table.model()


@pytest.mark.parametrize("padding", [0, 180])
@pytest.mark.parametrize("sent", [lambda said: Refuse(401, said), lambda said: Stream(fault="error", error=said)])
def test_no_part_of_an_echoed_key_is_shown(connect, server, screen, sent, padding):
    server.answer = sent(f"{'x' * padding} {KEY}")
    with pytest.raises(ModelFailure) as failure:
        ask(connect())
    assert KEY[:10] not in f"{failure.value}{screen.notices}"


@pytest.mark.parametrize("llama", [False, True])
def test_a_server_says_what_it_is(connect, server, llama):
    server.llama, server.context = llama, 9000
    client = connect(llama=None)
    assert (client.llama, client.context) == (llama, 9000)


def test_llama_server_is_recognised_once_it_has_loaded(connect, server):
    server.llama, server.loading = True, True
    client = connect(llama=None)
    assert not client.llama
    server.loading = False
    ask(client)
    assert client.llama


def test_tokens_are_counted_by_the_server_or_else_guessed(connect, server):
    server.queue(Stream("Whole.", usage=(70, 5)), Stream("Whole.", usage=None))
    client = connect()
    ask(client)
    assert (client.usage.read, client.usage.written, client.usage.estimated) == (70, 5, False)
    ask(client)
    assert client.usage.read > 70 and client.usage.estimated
