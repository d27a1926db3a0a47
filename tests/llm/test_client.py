"""The client alone, against each way in which servers answer. test_server_faults.py has whole games."""

import json
import socket

import pytest
from mock_server import KEEP_ALIVE, Raw, Refuse, Stream, delta
from model_table import Recorder

from solo_ocean.llm.client import STREAM_TRIES, Client
from solo_ocean.llm.completion import MAX_REPLY_CHARS, ModelFailure, Overflow, Request
from solo_ocean.llm.endpoints import Endpoint
from solo_ocean.llm.stream import MAX_EVENT_BYTES
from solo_ocean.llm.usage import Usage

KEY = "sk-0123456789abcdefghijklmnopqrstuvwxyz"
SOON = {"Retry-After": "0.01"}
OPTIONS = {"temperature": 0.7, "response_format": {"type": "json_object"}}
SLOW = ("stall", "comments", "empty")
BROKEN = {
    "cut": Stream("Half a", fault="cut"),
    "stop": Stream("Half a", fault="stop"),
    "malformed": Stream("Half a", fault="malformed"),
    "error": Stream("Half a", fault="error"),
    "stall": Stream("Half a", fault="stall"),
    "error as the reason": Stream("Half a", finish="error"),
    "comments": Stream("Half a", fault="comments"),
    "empty": Stream("Half a", fault="empty"),
    "aborted": Stream("Half a", finish="abort"),
    "no end of line": Stream([b"x" * (MAX_EVENT_BYTES + 1)], fault="stall"),
    "counts in words": Stream([{"usage": {"prompt_tokens": "many"}}]),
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


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_stream_is_tried_again(connect, server, screen, fault):
    server.queue(BROKEN[fault], "Whole.")
    assert ask(connect(0.5 if fault in SLOW else 20)).text == "Whole."
    assert screen.drafts == [""] and len(screen.notices) == 1


@pytest.mark.parametrize("fault", BROKEN)
def test_a_stream_that_keeps_breaking_is_a_failure(connect, server, screen, fault):
    server.answer = BROKEN[fault]
    with pytest.raises(ModelFailure, match="keeps failing"):
        ask(connect(0.3 if fault in SLOW else 20))
    assert screen.drafts == [""] * STREAM_TRIES


@pytest.mark.parametrize(
    ("sent", "said"),
    [
        (Raw('{"error": "Unexpected endpoint or method."}', "application/json"), "Unexpected endpoint.+ends in /v1"),
        (Stream([{"error": "Model unloaded."}]), "Model unloaded"),
        (Stream([{"object": "error", "message": "Engine dead"}]), "Engine dead"),
        (Stream(fault="error", error={"code": 402, "message": "Insufficient"}), "Insufficient.+credit"),
        (Stream(fault="error", error={"code": 429, "message": "Too many tokens a minute"}), "Wait"),
        (Refuse(403, "Provider returned error", details={"metadata": {"raw": "Not in your region"}}), "your region"),
    ],
)
def test_an_error_is_quoted_wherever_the_server_puts_it(connect, server, sent, said):
    server.answer = sent
    with pytest.raises(ModelFailure, match=said):
        ask(connect())


def test_an_error_that_cannot_be_read_is_a_failure(connect, server):
    server.answer = Raw("not gzip", status=400, headers={"Content-Encoding": "gzip"})
    with pytest.raises(ModelFailure, match=server.url):
        ask(connect())


def test_a_server_that_never_begins_is_not_called_unreachable(connect, server, screen, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    server.answer = lambda request: server.closing.wait() and ""
    with pytest.raises(ModelFailure, match="raise --timeout"):
        ask(connect(0.2))
    assert len(screen.notices) == 2


def test_a_reply_that_has_finished_is_kept_if_the_stream_then_breaks(connect, server):
    server.queue(Stream(["Whole.", delta("stop")], fault="cut"))
    assert (ask(connect()).text, len(server.requests)) == ("Whole.", 1)


def test_odd_chunks_are_put_up_with(connect, server):
    odd = [{}, {"choices": None}, {"choices": [{"delta": None}]}, {"choices": [], "timings": {"total_ms": 3}}]
    server.queue(Stream([*odd, delta(content=[{"type": "text", "text": "Whole."}])]))
    assert ask(connect()).text == "Whole."


def test_events_are_read_however_they_are_framed(connect, server):
    event = json.dumps(delta("stop", content="海\u2028Whole."), ensure_ascii=False, indent=0)
    framed = ("event: message\r\n" + "".join(f"data:{row}\r\n" for row in event.split("\n"))).encode()
    server.queue(Stream([KEEP_ALIVE, *(bytes([byte]) for byte in framed)], fault="stop"))
    assert ask(connect()).text == "海\u2028Whole."


def test_a_server_that_does_not_stream_is_understood(connect, server):
    whole = {"choices": [{"message": {"content": "Whole."}, "finish_reason": "stop"}]}
    server.queue(Raw(json.dumps(whole, indent=2), "application/json"))
    assert ask(connect()).text == "Whole."


@pytest.mark.parametrize(
    "sign",
    [
        lambda step: delta(reasoning="Hmm. "),
        lambda step: delta(reasoning_content="Hmm. "),
        lambda step: {"prompt_progress": {"total": 99, "cache": 0, "processed": step + 1}},
    ],
)
def test_thinking_and_reading_put_off_the_timeout(connect, server, monkeypatch, sign):
    clock = iter(range(10**6))  # Each look at it takes a second.
    monkeypatch.setattr("solo_ocean.llm.stream.monotonic", lambda: next(clock))
    server.queue(Stream([*map(sign, range(50)), "Whole."]))
    assert (ask(connect(20)).text, len(server.requests)) == ("Whole.", 1)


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


@pytest.mark.parametrize(
    "sent",
    [
        Refuse(400, "Reasoning is mandatory for this endpoint and cannot be disabled."),
        Refuse(400, 'invalid think value: "none"'),
        Stream(fault="error", error="Unsupported parameter: reasoning"),
    ],
)
def test_a_model_that_must_think_is_asked_to_think_little_and_keeps_its_other_options(connect, server, sent):
    server.answer = lambda request: sent if request.body["reasoning"] == {"enabled": False} else "Whole."
    ask(connect(thinking_off={"reasoning": {"enabled": False}}))
    _, taken = server.requests
    assert taken.body["reasoning"] == {"effort": "minimal"} and set(OPTIONS) <= set(taken.body)


@pytest.mark.parametrize("least", ["minimal", "low", None])
def test_the_least_effort_that_a_model_allows_is_found_and_kept(connect, server, least):
    refusal = Refuse(400, "Unsupported value: 'reasoning_effort'")
    server.answer = lambda request: "Whole." if request.body.get("reasoning_effort") in (least, None) else refusal
    client = connect(thinking_off={"reasoning_effort": "none"})
    ask(client)
    server.requests.clear()
    ask(client)
    assert [request.body.get("reasoning_effort") for request in server.requests] == [least]


@pytest.mark.parametrize("said", ["max_tokens must be at most 1500", "This model's maximum context length is 1600"])
def test_room_to_think_shrinks_to_what_the_server_allows(connect, server, said):
    def answer(request):
        room = request.body["max_tokens"]
        return Refuse(400, said) if room > 1500 else "Whole." if room > 900 else Stream("", finish="length")

    server.answer = answer
    assert ask(connect()).text == "Whole."


def test_a_reply_that_is_only_long_gets_no_more_room(connect, server):
    server.answer = Stream("The sea is cold. " * 12, finish="length", usage=(100, 50))
    assert not ask(connect()).starved and len(server.requests) == 1


@pytest.mark.parametrize(
    "sent",
    [
        Refuse(400, "System role not supported"),
        Refuse(400, "Developer instruction is not enabled for models/gemma-3-27b-it"),
        Refuse(500, "Only user and assistant roles are supported!", SOON),
        Stream([{"error": "Error rendering prompt with jinja template: Conversation roles must alternate"}]),
    ],
)
def test_a_system_message_that_is_refused_is_folded_into_the_first(connect, server, sent):
    server.answer = lambda request: sent if request.messages[0]["role"] == "system" else "Whole."
    client = connect()
    request = Request([{"role": "system", "content": "Rules."}, {"role": "user", "content": "Story."}], 50, OPTIONS)
    client.complete(request)
    server.requests.clear()
    client.complete(request)
    [taken] = server.requests
    assert taken.messages == [{"role": "user", "content": "Rules.\n\nStory."}] and set(OPTIONS) <= set(taken.body)


@pytest.mark.parametrize(
    "sent",
    [
        Stream("Whole.", finish=None),
        Raw('{"choices": [{"message": {"content": "Whole."}}]}', "application/json"),
    ],
)
def test_a_server_that_never_gives_a_reason_is_understood_and_a_cut_is_still_caught(connect, server, sent):
    server.queue(sent, BROKEN["stop"], BROKEN["cut"], sent)
    client = connect()
    assert [ask(client).text, ask(client).text] == ["Whole."] * 2


def test_a_reply_with_no_reason_that_fills_its_allowance_was_cut_short(connect, server):
    server.queue(Stream("The sea is cold. " * 12, finish=None, usage=(100, 50)))
    assert ask(connect()).finish == "length"


def test_a_server_that_has_given_reasons_has_to_go_on_giving_them(connect, server):
    server.queue("Whole.", Stream("Half a", finish=None), "Whole.")
    client = connect()
    assert [ask(client).text, ask(client).text] == ["Whole."] * 2


@pytest.mark.parametrize(
    ("said", "meant"),
    [("SAFETY", "content_filter"), ("content_filter: PROHIBITED_CONTENT", "content_filter"), ("MAX_TOKENS", "length")],
)
def test_a_reason_in_a_services_own_words_is_understood(connect, server, said, meant):
    server.queue(Stream("The sea is cold. " * 12, finish=said))
    assert ask(connect()).finish == meant


def gemini_429(quota, delay):
    details = [{"violations": [{"quotaId": f"GenerateRequests{quota}PerProjectPerModel"}]}, {"retryDelay": delay}]
    error = {"code": 429, "message": "You exceeded your current quota.", "details": details}
    return Raw(json.dumps([{"error": error}]), "application/json", 429)


@pytest.fixture
def waits(monkeypatch):
    monkeypatch.setattr("time.sleep", (waits := []).append)
    return waits


@pytest.mark.parametrize(
    "sent",
    [
        gemini_429("PerMinute", "34s"),
        Refuse(429, "Rate limit reached. Please try again in 34.2s."),
        Stream(fault="error", error={"code": 429, "message": "Over quota. Please retry in 34.2s."}),
    ],
)
def test_a_wait_that_is_given_in_the_body_is_kept_and_shown(connect, server, screen, waits, sent):
    server.queue(sent, "Whole.")
    assert ask(connect()).text == "Whole."
    assert waits == [pytest.approx(35, abs=1)] and "Trying again in 35 s" in screen.notices[0]


@pytest.mark.parametrize(("quota", "advice"), [("PerMinute", "Wait a while"), ("PerDay", "tomorrow")])
def test_a_rate_limit_that_lasts_is_not_called_a_lack_of_credit(connect, server, waits, quota, advice):
    server.answer = gemini_429(quota, "34s")
    with pytest.raises(ModelFailure, match=rf"\(You exceeded your current quota.\).+{advice}"):
        ask(connect())
    assert (max(waits) > 30) == (quota == "PerMinute")


def test_options_come_back_if_dropping_them_was_no_help(connect, server):
    server.queue(*[Refuse(400, "Bad day")] * 3)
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
        (Refuse(400, "The prompt is longer than the maximum model length of 2500."), 2500),
        (Refuse(400, "The model is loaded with context length of only 2000 tokens"), 2000),
        (Stream([{"error": "Cannot truncate prompt with n_keep (5000) >= n_ctx (3000)"}]), 3000),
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


@pytest.mark.parametrize(
    ("guess", "counts", "cut"),
    [
        (3000, (2048, 10), True),
        (1500, (2040, 10), True),  # It ran out of room while it wrote.
        (3000, (1026, 10), True),  # Later versions keep half.
        (1150, (1026, 10), False),
        (3000, (1500, 10), False),
    ],
)
def test_a_prompt_that_ollama_cuts_is_an_overflow(connect, server, guess, counts, cut):
    server.running, server.answer = 2048, Stream("Whole.", usage=counts)
    client, request = connect(), Request([{"role": "user", "content": "x" * int(guess * 3.7)}], 50)
    if cut:
        with pytest.raises(Overflow, match="2048"):
            client.complete(request)
    else:
        assert (client.complete(request).text, client.context) == ("Whole.", 2048)


@pytest.mark.parametrize(("context", "read", "cut"), [(4096, 3700, True), (4096, 3500, False), (2048, 1700, False)])
def test_examples_that_ollama_may_have_dropped_are_an_overflow(connect, server, context, read, cut):
    server.running, server.answer = context, Stream("Whole.", usage=(read, 10))
    sizes = (("system", 400), ("user", 250), ("assistant", 250), ("user", read - 900))
    request = Request([{"role": role, "content": "x" * int(size * 3.7)} for role, size in sizes], 50)
    if cut:
        with pytest.raises(Overflow, match="4096"):
            connect().complete(request)
    else:
        assert connect().complete(request).text == "Whole."


def test_overflow_that_never_ends_is_a_failure(table, server):
    table.skip_to("scene")
    server.answer = Refuse(413)
    with pytest.raises(ModelFailure, match="context"):
        table.model()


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
