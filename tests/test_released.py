"""The two promises: what users stored opens whole, and what programs call stays. See released/README.md."""

import inspect
import json
import os
import re
import shutil
import tempfile
from pathlib import Path
from unittest.mock import patch

import pytest
import released_contents as contents
from mock_server import MockServer, filled_form
from play_script import cli

import solo_ocean
from solo_ocean.config import settings
from solo_ocean.export.formats import FORMATS
from solo_ocean.frontends.cli import COMMANDS
from solo_ocean.games import FOLDERS, find
from solo_ocean.host.commands import commands_for
from solo_ocean.log import saves
from solo_ocean.players.templates import Templates, placeholders
from solo_ocean.practice.coach import progress

RELEASED = Path(__file__).parent / "released"
FIRST, SECOND = RELEASED / "format-1", RELEASED / "format-1-edition-2"
SAVES = sorted(RELEASED.glob("format-*/*/*.jsonl"))
each_save = pytest.mark.parametrize("frozen", SAVES, ids=lambda path: f"{path.parents[1].name}-{path.stem}")


def held(frozen):
    return json.loads((frozen.parents[1] / "saves.json").read_text("utf-8"))[frozen.stem]


def debriefs(frozen):
    """A generated game has nobody to give feedback to."""
    return [] if frozen.stem.endswith("-generated") else ["review", "review page"]


def test_each_edition_of_each_game_has_an_unfinished_and_a_finished_save():
    kinds = {(held(save)["game"], saves.read(save).header.rules_version, bool(held(save)["ending"])) for save in SAVES}
    editions = [(game, edition + 1) for game in FOLDERS for edition in range(find(game).rules_version)]
    assert kinds == {(game, edition, ended) for game, edition in editions for ended in (False, True)}


@each_save
def test_a_released_save_opens_whole(frozen, tmp_path):
    save, expected = Path(shutil.copy(frozen, tmp_path)), held(frozen)
    report = json.loads(cli("verify", save, "--json").out)
    with solo_ocean.open_game(save) as game:
        report["story"] = [str(line) for line in game.story]
        assert all(game.export(name, annotate=True) for name in FORMATS)
    assert report["ok"] and {key: report[key] for key in expected} == expected
    assert report["checked"] == "everything"
    assert (cli("review", save).code == 0) == bool(debriefs(frozen))
    assert save.read_bytes() == frozen.read_bytes()


@each_save
def test_a_released_save_keeps_all_that_its_exports_and_debrief_said(frozen):
    expected = contents.frozen(frozen)
    assert expected.keys() >= {"markdown", "html", "lonelog", "dataset", *debriefs(frozen)}
    if frozen == FIRST / "saves" / "astronauts-unfinished.jsonl":  # Its numbers gave away the private answers.
        expected["dataset"] = contents.renumbered(expected["dataset"])
    lost = {name: contents.lost(expected[name], contents.of(frozen, name)) for name in expected}
    assert lost == {name: {} for name in expected}


@pytest.mark.parametrize("name", ["markdown", "html", "lonelog", "dataset"])
def test_the_loss_of_the_teaching_notes_would_show(name):
    save = FIRST / "saves" / "voyages-finished.jsonl"
    bare = cli("export", save, "--format", name)
    assert bare.code == 0 and contents.lost(contents.frozen(save)[name], contents.counted(bare.out, name))


def test_layout_and_additions_are_no_loss():
    def lost(before, after, name):
        return contents.lost(contents.counted(before, name), contents.counted(after, name))

    page = "<style>p {}</style><p>Mara rolls <b>5</b>. Mara wins.</p>"
    assert lost(page, "<h1>New</h1><ul><li>MARA wins</li><li>Mara<br>rolls 5</li></ul>", "html") == {}
    assert lost(page, "<p>Mara rolls 5.</p><style>Mara wins</style>", "html") == {"mara": 1, "wins": 1}
    row = json.dumps({"number": 4, "seat": 1, "state": '{"here": "Lab"}'})
    grown = json.dumps({"new": 0, "seat": 1, "number": 4, "state": '{"new": 0, "here": "Lab"}'})
    assert lost(row, grown, "dataset") == {}
    assert lost(row, row.replace("Lab", "Hold"), "dataset") == {'4.state.here = "Lab"': 1}


@pytest.mark.parametrize("frozen", [save for save in SAVES if not held(save)["ending"]], ids=lambda path: path.stem)
def test_a_released_save_plays_on_to_an_ending(frozen, tmp_path):
    save, rolls = Path(shutil.copy(frozen, tmp_path)), held(frozen)["rolls"]
    played = cli("resume", save, "--model", "oracle", stdin="/auto\n" * 2000)
    assert played.code == 0 and "no longer take" not in played.said
    report = json.loads(cli("verify", save, "--json").out)
    assert report["ok"] and report["ending"] and report["rolls"][: len(rolls)] == rolls
    assert save.read_bytes().startswith(frozen.read_bytes())


def test_released_settings_prompts_and_cast_still_work():
    shutil.copytree(FIRST / "settings", settings.config_path().parent)
    kept = settings.load()
    assert (kept.model, kept.base_url, kept.api_key) == ("tiny", "http://tiny.invalid/v1", "not-a-real-key")
    assert (kept.context, kept.timeout, kept.max_tokens, kept.plain) == (8192, 45.5, 500_000, True)
    with MockServer() as server:
        cast = settings.config_path().with_name("cast.toml")
        played = cli("play", "--base-url", server.url, "--seed", 1, "--cast", cast, stdin="/auto\n")
    assert played.code == 0 and "Łucja" in played.said
    assert all("Everything smells of diesel." in request.prompt for request in server.requests) and server.requests


@pytest.mark.parametrize("llama", [False, True])
def test_a_released_form_and_character_card_still_work(llama):
    shutil.copytree(SECOND / "settings", settings.config_path().parent)
    assert settings.load().guided is False
    with MockServer(filled_form, llama=llama) as server:
        card = settings.config_path().with_name("wren.json")
        played = cli("play", "--base-url", server.url, "--seed", 1, "--cast", card, stdin="/auto\n" * 60)
    assert played.code == 0 and "Wren" in played.said and "With a groan of old iron: " in played.said
    assert any(("Rust, in" if llama else "Something rusts through in") in one.prompt for one in server.requests)


def test_a_released_correction_still_replaces_its_result():
    progress.path().parent.mkdir(parents=True)
    shutil.copy(SECOND / "practice.jsonl", progress.path())
    results, unread = progress.read("ocean")
    assert [(one.score, one.marked_by) for one in results] == [(0.75, "self"), (0.5, "program")] and not unread


def test_a_released_practice_history_opens_whole():
    progress.path().parent.mkdir(parents=True)
    shutil.copy(FIRST / "practice.jsonl", progress.path())
    rows = [json.loads(row) for row in (FIRST / "practice.jsonl").read_text("utf-8").splitlines()]
    for game in ("ocean", "voyages", "astronauts"):
        results, unread = progress.read(game)
        expected = [(row["skill"], row["score"], row["marked_by"]) for row in rows if row["game"] == game]
        assert expected and [(one.skill, one.score, one.marked_by) for one in results] == expected and not unread


def _command_line():
    for name in ("solo-ocean", *COMMANDS):
        shown = cli(*[name] * (name in COMMANDS), "--help").out
        yield from (f"command {name} {flag}" for flag in re.findall(r"(?m)^  (?:-\w, )?(--[\w-]+)", shown))
    yield from (f"setting {name}" for name in settings.Settings.model_fields)
    yield from (f"format {name}" for name in FORMATS)


def _output():
    save = FIRST / "saves" / "voyages-finished.jsonl"
    coached = json.loads(cli("coach", "stakes", "If you fail, Tomas drowns.", "--json", "--model", "oracle").out)
    row = json.loads(cli("export", save, "--format", "dataset").out.splitlines()[0])
    objects = {
        "verify": json.loads(cli("verify", save, "--json").out),
        "simulate": json.loads(cli("simulate", "--games", 1, "--json").out),
        "coach": coached,
        "coach criterion": coached["criteria"][0],
        "dataset": row,
        "dataset state": json.loads(row["state"]),
    }
    yield from (f"field {where} {key}" for where, one in objects.items() for key in one)


def _games():
    for key in FOLDERS:
        game = find(key)
        named = {"role": game.roles, "ending": game.endings, "show": game.topics, "slash": commands_for(game)}
        yield from (f"{what} {key} {name}" for what, names in named.items() for name in names)
        yield f"prompt {key}/* {' '.join(sorted(game.oracle.ideas))}"
    yield from (
        f"prompt {name} {' '.join(sorted(placeholders(one)))}".strip() for name, one in Templates("", ()).all.items()
    )


def _python():
    for name in solo_ocean.__all__:
        thing = getattr(solo_ocean, name)
        members = {key: one for key, one in vars(thing).items() if not key.startswith("_")} if name == "Game" else {}
        for path, one in {name: thing, **{f"{name}.{key}": one for key, one in members.items()}}.items():
            called = callable(one) and path not in ("Game", "Problem", "Illegal")
            yield f"python {path} {' '.join(inspect.signature(one).parameters if called else ())}".strip()


def surface():
    """Rows that name one thing. Those for prompts and Python list what it takes, which may grow."""
    return {*_command_line(), *_output(), *_games(), *_python()}


def _atoms(rows):
    for row in rows:
        kind, name, *rest = row.split()
        yield from (f"{kind} {name} {one}" for one in ("", *rest)) if kind in ("prompt", "python") else [row]


def test_all_that_was_released_is_still_offered():
    released = (RELEASED / "surface.txt").read_text("utf-8").splitlines()
    assert len(released) > 100 and sorted(set(_atoms(released)) - set(_atoms(surface()))) == []


if __name__ == "__main__":
    listing = RELEASED / "surface.txt"
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, XDG_DATA_HOME=home, XDG_CONFIG_HOME=home):
        rows = surface() | set(listing.read_text("utf-8").splitlines())
        for one in SAVES:
            contents.freeze(one, [*FORMATS, *debriefs(one)])
    listing.write_text("".join(f"{row}\n" for row in sorted(rows)), "utf-8")
