"""`generate` on the registered games, and as a process of its own."""

import os

import pexpect
import pytest
from mock_server import Stream
from play_script import PROGRAM, QUICK, cli

from solo_ocean.batch.simulate import came_up, play_out
from solo_ocean.export.formats import FORMATS
from solo_ocean.games import FOLDERS, find
from solo_ocean.kernel.setup import Agreement, Setup
from solo_ocean.log.session import Session


@pytest.mark.parametrize("key", FOLDERS)
def test_each_game_leaves_a_save_that_simulate_agrees_with_and_every_export(key, out):
    table = ("--game", key, "--seats", find(key).seats[0], "--seed", 3)
    assert cli("generate", *table, "--model", "oracle", "--out", out, "--format", ",".join(FORMATS)).code == 0
    report = cli("verify", out / f"{key}-3.jsonl", "--json").json
    assert report["ok"]
    assert report["authors"]["human"] == report["authors"]["model"] == 0
    assert cli("simulate", *table, "--games", 1, "--json").json["endings"][report["ending"]] == 1
    assert all((out / name / f"{key}-3{export.suffix}").stat().st_size for name, export in FORMATS.items())


def test_worker_processes_play_the_same_games_under_a_progress_bar(out, tmp_path):
    command = ["generate", *QUICK, "--count", "2"]
    cli(*command, "--out", tmp_path / "alone")
    shown, code = pexpect.run(
        " ".join([*PROGRAM, *command, "--jobs", "2", "--out", str(out)]),
        withexitstatus=True,
        timeout=90,
        env=os.environ | {"TERM": "xterm"},
    )
    assert code == 0
    assert b"2 of 2" in shown and b"2 finished" in shown
    for name in ("ocean-3.jsonl", "ocean-4.jsonl"):
        assert (out / name).read_bytes() == (tmp_path / "alone" / name).read_bytes()


def test_watch_streams_a_draft_and_ctrl_c_gives_the_terminal_back(server, out):
    server.queue(Stream("A cable hangs from the", fault="stall"))
    arguments = [*PROGRAM[1:], "generate", *server.flags, "--watch", "--premise", "", "--out", str(out)]
    child = pexpect.spawn(PROGRAM[0], arguments, timeout=90, env=os.environ | {"TERM": "xterm"})
    child.expect("A cable hangs")
    shown = child.before
    child.sendintr()
    child.expect("Stopped, with everything saved")
    assert child.getecho()
    assert b"\x1b[?25l" not in shown + child.before  # The cursor was never hidden.
    child.expect(pexpect.EOF)
    assert child.wait() == 130


@pytest.mark.parametrize("topic", ["death", "attack", "item", "back"])
def test_the_oracle_steers_toward_a_rule_that_it_seldom_brings_up(topic):
    def games_with_it(*show):
        return sum(topic in came_up(play_out(Setup("ocean", n, 2, agreement=Agreement(show=show)))) for n in range(8))

    assert games_with_it() < games_with_it(topic) == 8


def test_show_brings_several_rules_into_one_game(out):
    assert cli("generate", *QUICK, "--seats", 3, "--show", "death,attack,gift", "--out", out).code == 0
    assert {"death", "attack", "gift"} <= {step.key for step in Session.peek(out / "ocean-3.jsonl").history.steps()}
    assert cli("verify", out / "ocean-3.jsonl").code == 0


def test_the_oracle_takes_places_and_storylines_from_the_premise(out):
    cli("generate", *QUICK, "--premise", "A rescue team answers a distress call from the laundry.", "--out", out)
    told = (out / "markdown" / "ocean-3.md").read_text("utf-8")
    assert "Scene 2 · Laundry room" in told
    assert "We came here together as a trained team" in told
