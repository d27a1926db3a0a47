"""Install as a stranger would, and play. `make test-install` runs this; it needs a package index and git.

`SOLO_OCEAN_TEST_PYTHON` names the Python to install into. The git URL holds what is committed, and the wheel what is
tracked.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from chromium import launched
from mock_server import MockServer
from play_script import cli, flat
from web_table import Server, Tab

from solo_ocean.export.formats import FORMATS
from solo_ocean.games import FOLDERS

ROOT = Path(__file__).parents[1]
PYTHON = os.environ.get("SOLO_OCEAN_TEST_PYTHON") or sys.executable
AUTO = "/auto\n" * 5000


def run(*command, cwd, typed=""):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    done = subprocess.run(
        command, cwd=cwd, input=typed, env=environment | {"PYTHONUTF8": "1"}, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return done.stdout


def tracked(*folders):
    return run("git", "ls-files", "-z", *folders, cwd=ROOT).split("\0")[:-1]


@pytest.fixture(scope="module", params=["wheel", "git"])
def scripts(request, tmp_path_factory):
    """The folder of programs in a new environment that has nothing but Solo Ocean."""
    home = tmp_path_factory.mktemp(request.param)
    run(PYTHON, "-m", "venv", "env", cwd=home)
    scripts = home / "env" / ("Scripts" if os.name == "nt" else "bin")
    source = f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        for name in tracked():  # A copy, so that nothing left by an earlier build can get in.
            (home / "source" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, home / "source" / name)
        run(scripts / "python", "-m", "pip", "wheel", "--no-deps", home / "source", cwd=home)
        shutil.rmtree(home / "source")
        (source,) = home.glob("*.whl")
    run(scripts / "python", "-m", "pip", "install", "--no-compile", source, cwd=home)
    yield scripts
    shutil.rmtree(home / "env")


@pytest.fixture
def solo_ocean(scripts, tmp_path):
    return lambda *arguments, typed="": run(scripts / "solo-ocean", *arguments, cwd=tmp_path, typed=typed)


def test_every_file_of_the_program_is_installed(scripts, tmp_path):
    asked = "import sysconfig; print(sysconfig.get_path('purelib'))"
    packages = Path(run(scripts / "python", "-c", asked, cwd=tmp_path).strip())
    names = tracked("solo_ocean") + [f"solo_ocean_{name}" for name in tracked("prompts")]
    assert [name for name in names if not (packages / name).is_file()] == []


def test_the_version_and_the_embedded_models_library(solo_ocean, scripts, tmp_path):
    assert solo_ocean("--version").startswith("solo-ocean ")
    run(scripts / "python", "-c", "import xllamacpp; xllamacpp.CommonParams()", cwd=tmp_path)


@pytest.mark.parametrize("game", FOLDERS)
def test_a_game_plays_to_the_ending_that_its_seed_has_here(solo_ocean, game, tmp_path):
    play = ["play", "--game", game, "--seed", "7", "--model", "oracle", "--save"]
    solo_ocean(*play, "there.jsonl", typed=AUTO)
    report = json.loads(solo_ocean("verify", "there.jsonl", "--json"))
    assert report["ok"] and report["ending"]

    cli(*play, tmp_path / "here.jsonl", stdin=AUTO)
    assert (tmp_path / "there.jsonl").read_bytes() == (tmp_path / "here.jsonl").read_bytes()
    for name in FORMATS:
        exported = solo_ocean("export", "there.jsonl", "--format", name)
        assert exported == cli("export", tmp_path / "there.jsonl", "--format", name).out != ""
    solo_ocean("review", "there.jsonl", "--out", "debrief.html")
    assert "--replay" in (tmp_path / "debrief.html").read_text("utf-8")


@pytest.mark.parametrize("game", FOLDERS)
def test_a_model_is_prompted_and_practice_has_its_data(solo_ocean, game):
    with MockServer() as server:
        solo_ocean("play", "--game", game, "--seed", "7", *server.flags, typed="/auto\n" * 5)
    assert server.requests
    table = ["--game", game, "--model", "oracle"]
    assert json.loads(solo_ocean("coach", "stakes", "You lose two dice.", "--json", *table))["verdict"] == "weak"
    assert "Checked by the program" in solo_ocean("practice", "stakes", *table, typed="You lose two dice.\n")
    assert "Debrief" in flat(solo_ocean("practice", "--table", *table, typed="/auto\n" * 5 + "/debrief\n"))
    assert "at the table" in solo_ocean("practice", "--crib", *table)


def test_the_table_plays_in_a_browser(scripts, tmp_path):
    with launched() as browser, Server(program=[scripts / "solo-ocean"], cwd=tmp_path) as server:
        tab = Tab(browser.new_context(), server.url).begin().to_the_floor()
        tab.say("I chalk a mark on the wall.")
        assert "I chalk a mark on the wall." in tab.prose and tab.page.locator(".room").count() and not tab.errors
