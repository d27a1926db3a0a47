"""The embedded llama.cpp on a real model. SmolLM2-135M writes nonsense, which makes it a good test of the guards."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import closing
from urllib.parse import urlsplit

import make_gguf
import pytest

from solo_ocean.config.settings import Settings
from solo_ocean.games import find
from solo_ocean.host.options import GameOptions
from solo_ocean.host.seating import AiPlayers
from solo_ocean.llm.watcher import Watcher
from solo_ocean.log.session import Session


@pytest.fixture(scope="module")
def model():
    try:
        return f"local:{make_gguf.build('135M')}"
    except Exception as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(f"SmolLM2-135M could not be downloaded and built: {error}")


def solo_ocean(*arguments):
    return subprocess.run([sys.executable, "-m", "solo_ocean", *map(str, arguments)], capture_output=True, text=True)


def test_a_whole_game_reaches_an_ending_and_verifies(model, tmp_path):
    made = solo_ocean("generate", "--model", model, "--seats", 2, "--seed", 1, "--out", tmp_path / "out")
    assert made.returncode == 0, made.stderr
    save = tmp_path / "out" / "ocean-1.jsonl"
    report = json.loads(solo_ocean("verify", save, "--json").stdout)
    assert report["ok"]
    assert report["ending"] in ("won", "escaped", "lost")
    assert report["authors"]["model"] > report["authors"]["stand_in"]
    assert report["authors"]["oracle"] == 0
    assert os.path.dirname(model.removeprefix("local:")) not in save.read_text()  # noqa: PTH120


def test_doctor_passes_it(model):
    checked = solo_ocean("doctor", "--model", model)
    assert checked.returncode == 0, checked.stderr
    assert "Context: 4,096 tokens." in checked.stdout
    assert "Structured replies: working." in checked.stdout
    assert re.search(r"Engine: the embedded llama.cpp. It reads [\d,]+ tokens a second and writes \d", checked.stdout)


def test_the_story_is_read_once_and_the_port_needs_its_key(model):
    game = find("ocean")
    session = Session.start(GameOptions(seed=2).setup(game, human=False))
    while session.question.key != "talk":
        session.submit(game.oracle.reply(session.turn()))
    ai = AiPlayers(game, Settings(model=model), Watcher())
    try:
        ai.model().read_ahead(session.turn())
        warmed = ai.usage.read
        ai.reply(session.turn())
        assert warmed > 300
        assert ai.usage.cached > warmed * 0.9
        request = urllib.request.Request(f"{ai.model().client.endpoint.base_url}/chat/completions", b"{}")
        with pytest.raises(urllib.error.HTTPError, match="401"):
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
    finally:
        ai.close()


def test_neither_a_typed_line_nor_a_compaction_has_the_story_read_again(model):
    game = find("ocean")
    session = Session.start(GameOptions(seed=2).setup(game, human=True))
    with closing(AiPlayers(game, Settings(model=model, guided=False), Watcher())) as ai:
        player = ai.model()
        while not (session.question.key == "notice" and player.must_compact(session.turn(), 0.8)):
            session.submit(game.oracle.reply(session.turn()))
        player.read_ahead(turn := session.turn())
        whole = ai.usage.read - ai.usage.cached
        ai.reply(turn)
        player.compact(turn, 0.8)
        player.read_ahead(turn)
        assert session.history.summary().covers and whole > 2_500
        assert ai.usage.read - ai.usage.cached - whole < 100


def test_the_model_does_not_outlive_a_killed_game(model):
    script = (
        "import sys, pathlib; from solo_ocean.llm.embedded import Embedded\n"
        "server = Embedded(pathlib.Path(sys.argv[1]), 4096, 'test')\n"
        "print(server.endpoint().base_url, flush=True); sys.stdin.read()"
    )
    command = [sys.executable, "-c", script, model.removeprefix("local:")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        address = ("127.0.0.1", urlsplit(game.stdout.readline().strip()).port)

        def listening():
            with socket.socket() as probe:
                return probe.connect_ex(address) == 0

        assert listening()
        game.send_signal(signal.SIGKILL)
    for _ in range(300):
        if not listening():
            return
        time.sleep(0.1)
    pytest.fail("llama.cpp is still running")


def test_what_was_read_is_kept_for_the_next_sitting(model, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    game = find("ocean")
    session = Session.start(GameOptions(seed=2).setup(game, human=False))
    while session.question.key != "talk":
        session.submit(game.oracle.reply(session.turn()))
    shares = []
    for _ in range(2):
        with closing(AiPlayers(game, Settings(model=model), Watcher(), attended=True)) as ai:
            ai.reply(session.turn())
            shares.append(ai.usage.cached / ai.usage.read)
    assert shares[1] > shares[0] + 0.3
