"""A server's faults in every game, met by `resume` (the loop of `play`) and by `generate`, just after a roll."""

import os
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

import pexpect
import pytest
from mock_server import KEEP_ALIVE, MockServer, Raw, Refuse, Stream, choice, delta, fresh_prose
from play_script import PROGRAM, cli, dead_url, flat

from solo_ocean.games import FOLDERS, find
from solo_ocean.host.options import GameOptions
from solo_ocean.kernel.words import tokens
from solo_ocean.log.session import Session
from solo_ocean.players.memory import recall

SEED = 3
WORDS, HALF = fresh_prose(1), "A walrus is "
BROKEN = {fault: Stream(HALF, fault=fault) for fault in ("cut", "malformed", "error")} | {"html": Raw("<p>Log in</p>")}
STALLED = {fault: Stream(HALF, fault=fault) for fault in ("stall", "comments")}
PASSING = {name: (sent, "broke off") for name, sent in (BROKEN | STALLED).items()} | {
    "429": (Refuse(429, headers={"Retry-After": "0.01"}), "answered 429. Trying again in 1 s"),
    "slow": (Stream([KEEP_ALIVE, KEEP_ALIVE, WORDS], delay=0.05), ""),
    "parameter": (Refuse(400, "Unknown parameter: temperature"), ""),
    "system role": (Refuse(400, "System role not supported"), ""),
    "no finish reason": (Stream(WORDS, finish=None), ""),
    "thinking": (Stream([delta(reasoning=HALF)], finish="length"), "more room"),
}
LASTING = {name: (sent, "keeps failing") for name, sent in (BROKEN | STALLED).items()} | {
    "401": (Refuse(401), "SOLO_OCEAN_API_KEY"),
    "402": (Refuse(402), "out of credit"),
    "unknown model": (Refuse(404), "model called 'mock'"),
    "refused": (None, "server is running"),
}


def sound(request):
    return choice(request) if request.choices else WORDS


def plain_prose(turn, advice, oracle):
    """Any words will do."""
    blanks = any(not field.quiet for field in turn.question.fields) and turn.inventive
    framed = turn.question.key in ("log", "stakes", "failure", "attempt", "reach_out", "react")  # Forms that want more.
    return turn.question.prose and not (advice.open or blanks or framed) and not oracle.spark(turn, advice.fields).names


@cache
def saved(key, human, wanted):
    """A save that the oracle has played up to a wanted question for an AI seat, after a roll."""
    setup, oracle = GameOptions(key, seed=SEED).setup(find(key), human=human), find(key).oracle
    with TemporaryDirectory() as folder:
        with Session.start(setup, path := Path(folder, "game.jsonl"), "mock") as session:
            while True:
                turn, rolled = session.turn(), any(step.rolls for step in session.history.steps())
                advice = oracle.advise(turn)
                if rolled and turn.question.seat != setup.human and not advice.move and wanted(turn, advice, oracle):
                    break
                session.submit(oracle.reply(turn))
        return path.read_bytes()


@dataclass
class Game:
    key: str
    command: str
    folder: Path

    @property
    def path(self):
        return self.folder / f"{self.key}-{SEED}.jsonl"

    def reach(self, wanted=plain_prose):
        self.path.write_bytes(saved(self.key, self.command == "resume", wanted))
        self.before = self.steps()

    def steps(self):
        return [(step.author, step.answer, step.rolls) for step in Session.peek(self.path).history.steps()]

    def run(self, url, *flags):
        """The budget stops it after one answer from the model."""
        which = [self.path] if self.command == "resume" else ["--game", self.key, "--seed", SEED, "--out", self.folder]
        model = ["--model", "mock", "--base-url", url, "--max-tokens", 1, *flags]
        return cli(self.command, *which, *model)

    def next_answer(self):
        """Asserts that all before it, with its dice, is as it was."""
        steps = self.steps()
        assert steps[: len(self.before)] == self.before
        author, answer, _ = steps[len(self.before)]
        return author, answer.text


@pytest.fixture(params=[(key, command) for key in FOLDERS for command in ("resume", "generate")], ids="-".join)
def game(request, tmp_path):
    return Game(*request.param, tmp_path)


@pytest.fixture
def server():
    with MockServer(sound) as server:
        yield server


@pytest.mark.parametrize("fault", PASSING)
def test_a_passing_fault_costs_nothing(game, server, fault):
    game.reach()
    sent, said = PASSING[fault]
    server.queue(sent)
    result = game.run(server.url, *(["--timeout", 0.4] if fault in STALLED else []))
    assert result.code == 0 and said in flat(result.out + result.err)
    assert game.next_answer() == ("model", WORDS)
    assert HALF not in result.out + game.path.read_text("utf-8")


@pytest.mark.parametrize("fault", LASTING)
def test_a_lasting_fault_stops_the_game_saved_and_the_oracle_does_not_fill_in(game, server, monkeypatch, fault):
    monkeypatch.setattr("time.sleep", lambda seconds: None)  # The waits between tries.
    game.reach()
    server.answer, fix = LASTING[fault]
    url = server.url if server.answer else dead_url()
    result = game.run(url, *(["--timeout", 0.1] if fault in STALLED else []))
    assert result.code == 1 and result.err.count(url) == 1
    # On a busy machine, a short timeout can run out before the stream has begun.
    assert "--timeout" in result.err if fault in STALLED else fix in result.err
    assert ("The game is saved" if game.command == "resume" else "same command") in result.err
    assert game.steps() == game.before
    assert not list(game.folder.glob("markdown/*"))
    if fault == "401":
        server.answer = sound
        assert game.run(server.url).code == 0
        assert game.next_answer() == ("model", WORDS)


@pytest.mark.parametrize("key", FOLDERS)
def test_a_new_game_has_no_words_from_a_server_that_refuses_it(server, tmp_path, key):
    server.answer = Refuse(401)
    table = ["--game", key, "--seed", SEED, *server.flags]
    assert cli("play", *table, "--save", tmp_path / "played.jsonl", stdin="/auto\n" * 30).code == 1
    assert cli("generate", *table, "--out", tmp_path).code == 1  # At its premise, before there is a save.
    assert cli("generate", *table, "--premise", "", "--out", tmp_path).code == 1
    reports = [cli("verify", path, "--json").json for path in tmp_path.glob("*.jsonl")]
    assert [(report["ok"], sum(report["authors"].values())) for report in reports] == [(True, 0)] * 2


def a_choice(turn, advice, oracle):
    return advice.open and not turn.question.prose


def test_a_choice_is_made_without_a_schema(game, server, monkeypatch):
    monkeypatch.setenv("SOLO_OCEAN_GUIDED", "true")  # Only the guided player asks by schema.
    game.reach(a_choice)
    server.queue(Refuse(400, "response_format is not supported"))
    server.answer = lambda request: choice(server.requests[0])
    assert game.run(server.url).code == 0
    assert game.next_answer()[0] == "model"
    assert ["response_format" in request.body for request in server.requests[:2]] == [True, False]


def a_long_story(turn, advice, oracle):
    return tokens(" ".join(recall(turn.story, 16_000).recent)) > 1750 and plain_prose(turn, advice, oracle)


@pytest.mark.parametrize("silently", [False, True])
def test_an_overflow_shrinks_the_prompt(game, server, silently):
    def small(request):
        size = tokens(request.prompt)
        if silently:
            return Stream(HALF + "here." if size > 1800 else WORDS, usage=(min(size, 1800), 10))
        return Refuse(400, "Context size exceeded") if size > 1800 else WORDS

    game.reach(a_long_story)
    server.answer, server.running = small, silently and 1800
    result = game.run(server.url, "--context", 16_000)
    assert result.code == 0 and "Less of the story" in flat(result.out + result.err)
    assert game.next_answer() == ("model", WORDS)
    first, last = server.requests[0], server.requests[-1]
    assert tokens(first.prompt) > 1800 >= tokens(last.prompt)
    assert first.messages[0] == last.messages[0] and first.prompt[-200:] == last.prompt[-200:]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("key", "way_on"), list(zip(FOLDERS, ["retry", "/model other", "oracle"], strict=False)))
def test_a_human_sees_the_wait_and_chooses_how_to_go_on(server, tmp_path, key, way_on):
    game, seen = Game(key, "resume", tmp_path), Event()
    game.reach()
    server.queue(lambda request: seen.wait(90) and Refuse(402))
    arguments = [*PROGRAM[1:], "resume", str(game.path), *server.flags, "--max-tokens", "1"]
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    with pexpect.spawn(PROGRAM[0], arguments, env=environment, timeout=90) as terminal:
        terminal.expect(r"thinking, \d+ s")
        seen.set()
        for text in ("credit", "What now", "›"):
            terminal.expect(text.encode())
        terminal.send(f"{way_on}\r")
        terminal.expect(r"budget|\x1b\[\?2004h")  # It has stopped, or is asking again.
    step = Session.peek(game.path).history.steps()[len(game.before)]
    assert game.next_answer()[0] == ("oracle" if way_on == "oracle" else "model")
    assert step.model == {"retry": "mock", "/model other": "other", "oracle": ""}[way_on]
