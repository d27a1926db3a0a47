"""`make test-servers`: SmolLM2-135M on real Ollama and llama-server. This file's name keeps it out of `make test`.

A prompt has arrived whole if the server's count of its tokens is the same as that of the model's own tokenizer.
"""

from contextlib import closing
from dataclasses import dataclass, field
from random import Random

import make_gguf
import pytest
import real_servers
from huggingface_hub import hf_hub_download
from play_script import cli
from tokenizers import Tokenizer

from solo_ocean.games import find
from solo_ocean.host.options import GameOptions
from solo_ocean.kernel.questions import Answer
from solo_ocean.llm.client import Client
from solo_ocean.llm.completion import Overflow, Request
from solo_ocean.llm.endpoints import Endpoint
from solo_ocean.llm.usage import Usage
from solo_ocean.llm.watcher import Watcher
from solo_ocean.log.session import Session
from solo_ocean.players.prompting import Prompter
from solo_ocean.players.templates import Templates
from solo_ocean.players.turns import Reply

KEY = "the-key-of-this-llama-server"
WORDS = {
    "Chinese": "潜水员 舱门 锈蚀 警报 走廊 氧气 寂静 灯塔 裂缝 涌入 颤抖 记忆 黑暗 钥匙",
    # In ASCII, but at about two letters a token: we guess far too low.
    "Finnish": "sukeltaja luukku ruosteinen kuiskaus hiljaisuus majakka halkeama tulvii vapisee muistikuva kaukainen",
}


@pytest.fixture(scope="module")
def model():
    return make_gguf.build("135M")


@pytest.fixture(scope="module")
def count():
    tokenizer = Tokenizer.from_file(hf_hub_download("HuggingFaceTB/SmolLM2-135M-Instruct", "tokenizer.json")).compile()
    return lambda text: len(tokenizer.encode(text).ids)


@pytest.fixture(scope="module")
def ollama(model, tmp_path_factory):
    with real_servers.ollama(tmp_path_factory.mktemp("ollama"), model, (2048, 4096)) as url:
        yield lambda context: ["--model", f"ollama:smol-{context}", "--base-url", url]


@pytest.fixture
def start(request, model, tmp_path, monkeypatch):
    """Gives the flags for that server with that context."""

    def start(server, context=4096):
        if server == "ollama":
            return request.getfixturevalue("ollama")(context)
        running = real_servers.llama_server(tmp_path, model, context, KEY)
        url = running.__enter__()
        request.addfinalizer(lambda: running.__exit__(None, None, None))
        monkeypatch.setenv("SOLO_OCEAN_API_KEY", KEY)
        return ["--model", "smol", "--base-url", url]

    return start


@dataclass
class Calls:
    used: list = field(default_factory=list)  # Each request whose reply the game was given, with that reply.
    overflows: int = 0


@pytest.fixture
def calls(monkeypatch):
    calls, complete = Calls(), Client.complete

    def recorded(client, request):
        try:
            calls.used.append((request, result := complete(client, request)))
        except Overflow:
            calls.overflows += 1
            raise
        return result

    monkeypatch.setattr(Client, "complete", recorded)
    return calls


def as_read(messages):
    """SmolLM2's chat template. A reply that has been begun is left open."""
    begun = [] if messages[-1]["role"] == "assistant" else [{"role": "assistant", "content": ""}]
    return "<|im_end|>\n".join(f"<|im_start|>{one['role']}\n{one['content']}" for one in (*messages, *begun))


def long_story(path, game, language, tokens, count):
    """A save that the oracle has played, or someone who writes in that language, up to an AI seat's prose."""
    random, size = Random(1), 0
    setup = GameOptions(game, seed=5, name="Mara").setup(find(game), human=True)
    with Session.start(setup, path) as session:
        while size < tokens or session.question.seat == setup.human or not session.question.prose:
            reply = session.game.oracle.reply(session.turn())
            if reply.answer.text and language in WORDS:
                text = " ".join(random.choices(WORDS[language].split(), k=24)).capitalize() + "."
                reply = Reply(Answer(text, reply.answer.fields, reply.answer.move), "human")
            size += sum(count(line.text) for line in session.submit(reply) if line.kind == "prose")
        return session.turn()


def assert_whole(calls, count, context):
    assert calls.used
    for request, result in calls.used:
        assert result.read == count(as_read(request.messages))
        assert result.read + result.written <= context


def assert_played(result, path):
    assert result.code == 0, result.err
    assert cli("verify", path, "--json").json["ok"]
    assert KEY not in result.out + result.err + path.read_text("utf-8")


@pytest.mark.parametrize("server", ["ollama", "llama-server"])
def test_doctor_passes_it(start, server):
    checked = cli("doctor", *start(server))
    assert checked.code == 0, checked.err
    assert "Context: 4,096 tokens." in checked.out and "Structured replies: working." in checked.out


@pytest.mark.parametrize("server", ["ollama", "llama-server"])
def test_doctor_finds_a_context_that_is_too_small(start, server):
    checked = cli("doctor", *start(server, 2048))
    assert checked.code == 1 and "Context: 2,048 tokens." in checked.out


def test_ollama_lacks_a_model(start):
    checked = cli("doctor", *start("ollama", 1))
    assert checked.code == 1 and "'smol-1'" in checked.err and "ollama pull" in checked.err


def test_ollama_drops_an_example_from_a_prompt_that_is_a_little_too_long(start, count):
    url, line = start("ollama")[-1], "The water rises in the corridor. "
    example = [{"role": "user", "content": line * 30}, {"role": "assistant", "content": line * 30}]
    whole = [{"role": "system", "content": "Narrate."}, *example, {"role": "user", "content": line * 550}]
    assert (left := count(as_read([whole[0], *whole[2:]]))) + 8 < 4096 < count(as_read(whole))
    with (
        closing(Client(Endpoint(url, "smol-4096", "none"), None, Watcher(), Usage())) as client,
        pytest.raises(Overflow),
    ):
        client.complete(Request(whole, 8))
    assert client.usage.read == left


def test_llama_server_refuses_a_key(start, monkeypatch):
    flags = start("llama-server")
    monkeypatch.setenv("SOLO_OCEAN_API_KEY", "another-key-altogether")
    checked = cli("doctor", *flags)
    assert checked.code == 1 and "SOLO_OCEAN_API_KEY" in checked.err and "altogether" not in checked.err


@pytest.mark.parametrize("server", ["ollama", "llama-server"])
def test_a_stretch_of_play(start, calls, count, tmp_path, server):
    path = tmp_path / "game.jsonl"
    flags = ["--seed", 3, "--save", path, "--max-tokens", 5000, *start(server)]
    assert_played(cli("play", *flags, stdin="/auto\n" * 50), path)
    assert cli("verify", path, "--json").json["authors"]["model"] > 0
    assert_whole(calls, count, 4096)


@pytest.mark.parametrize(
    ("server", "context", "flags", "game", "language", "overflows"),
    [
        ("ollama", 4096, [], "ocean", "English", False),
        ("ollama", 4096, [], "voyages", "Chinese", False),
        ("ollama", 4096, [], "ocean", "Finnish", True),
        ("ollama", 2048, [], "astronauts", "English", True),
        ("llama-server", 2048, ["--context", 4096], "ocean", "English", True),
        ("llama-server", 2048, [], "astronauts", "English", False),
    ],
)
def test_a_story_outgrows_the_context(start, calls, count, tmp_path, server, context, flags, game, language, overflows):
    turn = long_story(path := tmp_path / "game.jsonl", game, language, context * 1.3, count)
    steps = len(Session.peek(path).history.steps())
    assert_played(cli("resume", path, *start(server, context), *flags, "--max-tokens", 1), path)
    assert len(Session.peek(path).history.steps()) > steps
    assert bool(calls.overflows) == overflows
    assert_whole(calls, count, context)
    assert max(result.read for _, result in calls.used) > context / 3
    # llama-server gives the model's size, so it is guided. On Ollama it invents, and is sent examples too.
    prompter = Prompter(Templates(game, find(game).oracle.ideas, None), inventing=server == "ollama")
    for request, _ in calls.used:
        story = [message["content"] for message in request.messages if message["role"] == "user"][-1]
        assert request.messages[0]["content"] == prompter.system(turn)
        assert all(figure.name in story for figure in turn.view.cast())
    assert turn.view.situation() in story
