"""What is committed as a real game or a real measurement must stay true.

To write or refresh the exports of the saves in transcripts/: python tests/test_transcripts.py
"""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from solo_ocean.export.formats import FORMATS, Style
from solo_ocean.log.session import Session
from solo_ocean.log.verify import verify

ROOT = Path(__file__).parent.parent
SAVES = sorted((ROOT / "transcripts").glob("*.jsonl"))
KEPT = {"markdown": Style(), "html": Style(annotate=True)}


def exports(save):
    """Each kept export's path, with what it should hold."""
    session = Session.peek(save)
    return {
        save.parent / name / f"{save.stem}{FORMATS[name].suffix}": FORMATS[name].render(session, style)
        for name, style in KEPT.items()
    }


def test_there_is_a_transcript():
    assert SAVES


@pytest.mark.parametrize("save", SAVES, ids=lambda path: path.stem)
def test_each_transcript_is_a_whole_legal_game_and_unedited(save):
    report = verify(save)
    assert (report["ok"], report["checked"]) == (True, "everything")
    assert report["ending"]
    stale = [path.name for path, text in exports(save).items() if not path.exists() or path.read_text("utf-8") != text]
    assert not stale, "Run: python tests/test_transcripts.py"


def test_every_export_has_its_save():
    exported = {path.stem for name in KEPT for path in (ROOT / "transcripts" / name).iterdir()}
    assert exported == {save.stem for save in SAVES}


def test_the_play_test_runs_resumes_and_counts(tmp_path):
    def run(*arguments):
        command = [sys.executable, ROOT / "scripts" / "play_test.py", *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    play = ("play", tmp_path, "--model", "oracle", "--set", "tuning", "--story", "television")
    run(*play)
    cases = (tmp_path / "television.cases.jsonl").read_text("utf-8")
    run(*play)
    assert (tmp_path / "television.cases.jsonl").read_text("utf-8") == cases
    run("sheets", tmp_path)
    assert "## Case television stakes 0a" in (tmp_path / "sheet.md").read_text("utf-8")
    names = [json.loads(row)["id"] for row in cases.splitlines()]
    labels = {name: name != "television stakes 0a" for name in names} | {"oversteps": []}
    for end, said in (("", labels), ("-1", dict.fromkeys(names, "A")), ("-2", dict.fromkeys(names, "A"))):
        (tmp_path / f"labels{end}.json").write_text(json.dumps(said), "utf-8")
    figures = run("figures", tmp_path)
    # A judge who always says A prefers nothing, and with no model every word is the tables'.
    assert "both orders | 0/6" in figures and "(100%)" in figures.splitlines()[5]
    stakes = sum(" stakes " in name for name in names)
    assert f"paid as told | {stakes - 1}/{stakes} " in figures


@pytest.mark.parametrize(("game", "story", "cases"), [("voyages", "singer", 6), ("astronauts", "comet", 6)])
def test_the_play_test_of_a_crew_has_every_stakes_paid(tmp_path, game, story, cases):
    flags = ("--game", game, "--model", "oracle", "--set", "tuning", "--story", story)
    subprocess.run([sys.executable, ROOT / "scripts" / "play_test.py", "play", tmp_path, *flags], check=True)
    rows = map(json.loads, (tmp_path / f"{story}.cases.jsonl").read_text("utf-8").splitlines())
    assert sum(" stakes " in row["id"] and bool(row["forked"]) for row in rows) == cases


if __name__ == "__main__":
    for save in SAVES:
        for path, text in exports(save).items():
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(text.encode())
