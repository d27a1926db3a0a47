"""The game in docs/adding-a-game.md, added to a copy of the program just as the page says."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from mock_server import MockServer

ROOT = Path(__file__).parent.parent
FILE = re.compile(r"^`([\w/.]+)`\n\n```\w+\n(.*?)^```", re.M | re.S)


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    copy = tmp_path_factory.mktemp("program")
    for folder in ("solo_ocean", "prompts"):
        shutil.copytree(ROOT / folder, copy / folder)
    for name, text in FILE.findall((ROOT / "docs" / "adding-a-game.md").read_text("utf-8")):
        (copy / name).parent.mkdir(exist_ok=True)
        (copy / name).write_text(text, "utf-8")
    (copy / "prompts").rename(copy / "solo_ocean_prompts")  # As installing does.
    registry = copy / "solo_ocean" / "games" / "__init__.py"
    registry.write_text(registry.read_text("utf-8").replace("\n)\n", '\n    "lighthouse",\n)\n', 1), "utf-8")

    def run(*arguments, typed=""):
        command = [sys.executable, "-m", "solo_ocean", *map(str, arguments)]
        environment = {**os.environ, "PYTHONPATH": str(copy)}
        done = subprocess.run(command, input=typed, cwd=copy, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_a_model_plays_it_and_it_exports(program, tmp_path):
    with MockServer() as server:
        program("generate", "--game", "lighthouse", "--seed", 1, "--out", tmp_path, *server.flags)
    save = tmp_path / "lighthouse-1.jsonl"
    report = json.loads(program("verify", save, "--json"))
    assert report["ending"] in ("dawn", "wrecked")
    assert report["authors"]["model"] == len(server.requests) >= 4
    assert not any("fever" in request.prompt for request in server.requests if "You are the GM" in request.prompt)
    assert any("fever" in request.prompt for request in server.requests)
    assert "A ship is lost unless" in program("export", save, "--format", "html", "--annotate")


def test_a_human_runs_it_and_never_learns_the_secret(program, tmp_path):
    options = ("--game", "lighthouse", "--role", "gm", "--hours", 1, "--model", "oracle", "--save", tmp_path / "game")
    said = program("play", *options, typed="Hail rattles the glass.\n")
    assert "Hail rattles the glass." in said
    assert "fever" not in said
    assert json.loads(program("verify", tmp_path / "game", "--json"))["ending"] == "dawn"


def test_its_odds_are_as_its_rules_give(program):
    # Two hours are each lost half the time, and two a quarter of the time. At most one is lost in 33 nights of 64.
    report = json.loads(program("simulate", "--game", "lighthouse", "--games", 1000, "--json"))
    assert report["win_rate"] == pytest.approx(33 / 64, abs=0.05)
