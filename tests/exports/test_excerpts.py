import json
import re
from pathlib import Path

import pytest
from play_script import cli

from solo_ocean.export.excerpts import Excerpts
from solo_ocean.export.formats import FORMATS, Style
from solo_ocean.export.visible import VisibleGame
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.teaching import Remark, Verdict
from solo_ocean.log.session import Session

SAVE = Path(__file__).parents[1] / "released" / "format-1" / "saves" / "ocean-finished.jsonl"


def shown(session, **style):
    return [told for stop in VisibleGame(session, Style(**style)).shown.values() for told in stop]


def story(told):
    return [one for one in told if not (isinstance(one, Line) and one.label == "So far")]


def topics(session):
    return {told.topic for told in shown(session) if isinstance(told, Remark)}


def test_ranges_of_scenes_add_up_to_the_whole_game(whole):
    pieces = [shown(whole, scenes=scenes) for scenes in (range(1), range(1, 2), range(2, 999))]
    assert [told for piece in pieces for told in story(piece)] == shown(whole)
    assert pieces[2][0].text.startswith("Scene 2 ") and pieces[2][1].label == "So far"


def test_every_rule_that_came_up_has_a_moment_in_every_format(whole):
    everything = shown(whole)
    for topic in topics(whole):
        told = shown(whole, moments=(topic,))
        assert any(isinstance(one, Remark) and one.topic == topic for one in told)
        rest = iter(everything)
        assert all(one in rest for one in story(told)) and len(told) < len(everything)
    for export in FORMATS.values():
        assert 0 < len(export.render(whole, Style(moments=("stakes",)))) < len(export.render(whole))


def test_an_excerpt_of_an_unfinished_game_quotes_no_secret(half):
    secret = [line.text for line in half.history.told if line.audience is not None and line.kind == "prose"]
    public = " ".join(line.text for line in half.history.told if line.audience is None)
    for style in ({"scenes": range(1, 99)}, {"moments": tuple(topics(half))}):
        text = " ".join(one.text for one in shown(half, **style) if isinstance(one, Line))
        assert text and not [one for one in secret if one[:40] in text and one[:40] not in public]


def test_a_death_is_shown_with_the_roll_and_the_stakes_that_led_to_it():
    session = Session.peek(Path(__file__).with_name("long-ocean.jsonl"))
    kinds = [one.topic if isinstance(one, Remark) else type(one) for one in shown(session, moments=("death",))]
    assert kinds.index("stakes") < kinds.index(Verdict) < kinds.index("death")
    page = FORMATS["markdown"].render(session, Style(annotate=True, moments=("death", "attack")))
    assert re.findall(r"\[!TIP\]\n> \*\*(.*?)\.\*\*", page) == ["The game in brief", "Death"]
    assert "Death came up again in scene 26." in page and "Attacking a survivor never came up." in page


def test_scenes_that_are_numbered_afresh_are_counted_on():
    titles = ["Scene 1 · A", "Scene 2 · B", "Episode 2", "Scene 1 · C", "Scene 2 · D"]
    cut = Excerpts([[Line("heading", title)] for title in titles], [None] * 5).scenes(range(4, 5))
    assert [line.text for told in cut.told.values() for line in told] == ["Scene 2 · D"]


def test_each_format_holds_only_those_scenes_under_their_own_numbers():
    made = {name: cli("export", SAVE, "--scenes", " 3 – 4", "--format", name).out for name in FORMATS}
    assert re.findall(r"(?m)^## Scene (\d+)", made["markdown"]) == ["3", "4"]
    assert re.findall(r"(?m)^### S(\d+)", made["lonelog"]) == ["3", "4"]
    assert re.findall(r"<small>Scene (\d+)", made["html"]) == ["3", "4"] and 'id="map"' not in made["html"]
    prose = [one.text for one in shown(Session.peek(SAVE), scenes=range(3, 5)) if getattr(one, "kind", "") == "prose"]
    assert [json.loads(row)["messages"][-1]["content"] for row in made["dataset"].splitlines()] == prose


@pytest.mark.parametrize(
    ("flags", "code", "said"),
    [
        (("--scenes", "5-3"), 2, "low to high"),
        (("--scenes", "three"), 2, "such as 3-5"),
        (("--scenes", "900"), 1, "has no scene 900"),
        (("--moments", "dancing"), 2, "--moments can be"),
        (("--moments", "Attack"), 1, "no moment of attack"),
        (("--moments", "clue", "--scenes", "1"), 2, "Choose one"),
    ],
)
def test_an_excerpt_that_cannot_be_made_says_why(flags, code, said):
    result = cli("export", SAVE, *flags)
    assert (result.code, result.out) == (code, "") and said in result.err
