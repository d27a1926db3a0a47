import html
import json
import os
import re
import subprocess
from dataclasses import replace
from itertools import pairwise, product
from pathlib import Path

import pytest
from chromium import installed
from play_script import Chair, cli
from vault_game import played

from solo_ocean.export import floor_plan, ledger
from solo_ocean.export.charts import Series, chart
from solo_ocean.export.formats import Style, find_format
from solo_ocean.export.outline import sections
from solo_ocean.export.visible import VisibleGame
from solo_ocean.kernel.setup import Agreement
from solo_ocean.log import notes
from solo_ocean.log.session import Session

render = find_format("html").render
OCEAN = Path(__file__).with_name("long-ocean.jsonl")
MARKUP = '<img src=x>"</style>{{7*7}}'


def awkward():
    chair = Chair(name=MARKUP).until("floor")
    chair.type(f"{MARKUP} {'w' * 300}")
    notes.add_room(chair.session, MARKUP)
    notes.mark(chair.session, f"Note {MARKUP}", MARKUP)
    chair.session.setup = replace(chair.session.setup, agreement=Agreement(premise=MARKUP))
    return chair.session


def test_names_and_prose_stay_text():
    page = render(awkward())
    assert "<img" not in page and page.count("</style>") == 1
    for part in ("masthead", 'id="story"', 'id="figures"', 'id="map"'):
        assert MARKUP in html.unescape(re.split("</header>|</article>|appendix.>(?!<h2)", page.split(part)[-1])[0])
    assert f"</b> Note {MARKUP}" in html.unescape(page)


def test_every_link_stays_in_the_page(whole):
    page = render(whole)
    assert not re.search(r"\bsrc=|url\(|@import|<script|<link", page)
    assert set(re.findall(r'href="(.*?)"', page)) <= {f"#{name}" for name in re.findall(r' id="(.*?)"', page)}


def test_only_six_sided_dice_have_pips():
    assert '<body class="pips">' in render(Session.peek(OCEAN))
    assert "<body>" in render(played())


def test_the_figures_follow_the_story():
    visible = VisibleGame(Session.peek(OCEAN), Style())
    health, clues = ledger.gauges(visible, sections(visible)).values()
    # Malik loses a die in scene 1. Kirsi loses two in scene 2, where she finds a clue, and finds another in 3.
    assert {one.name: one.values[:3] for one in health[:3]} == {
        "Kirsi": [9, 9, 7],
        "Isolde": [9, 9, 9],
        "Malik": [9, 8, 8],
    }
    assert clues[0].values[:4] == [0, 0, 1, 2]
    assert [one.values[-1] for one in health] == [one.health for one in visible.session.position.state.survivors]


def test_a_chart_steps_and_leaves_gaps():
    drawn = chart("Luck", [Series("Ann", [4, 2, None, 0], 4), Series("Nobody", [None] * 4, 4)], "abcd")
    assert '<path class="line" d="M0 0H1V50H2M3 100H4"/>' in drawn
    assert "Nobody" not in drawn


def test_a_sequel_keeps_the_first_storys_board_and_map():
    chair = Chair(seats=2).until("sequel")
    chair.type("yes", "The ferry", "It is foggy.", "who sent the ship", "what the Station is", "")
    visible = VisibleGame(chair.until("scene").session, Style())
    titles = [thread.title for thread in ledger.threads(visible) if thread.refs]
    assert len(titles) >= 2 and "Who sent the ship" in [thread.title for thread in ledger.threads(visible)]
    names = [spot.name for spot in ledger.spots(visible, sections(visible))]
    assert names[0] == "Recovery ward" and "The ferry" in names


def test_rooms_never_overlap_and_no_way_runs_through_a_third():
    spots = [ledger.Spot(str(n), 0, [str(other) for other in range(n)]) for n in range(14)]
    laid = floor_plan.lay_out(spots)
    cells = {cell for _, cell in laid.rooms}
    assert len(cells) == len(spots) and len(laid.ways) == 14 * 13 // 2
    for way, _ in laid.ways:
        points = []
        for move, first, second in re.findall(r"([MLHV])([\d.]+) ?([\d.]*)", way):
            x, y = points[-1] if points else (0, 0)
            points.append((float(first), y) if move == "H" else (x, float(first)) if move == "V" else None)
            points[-1] = points[-1] or (float(first), float(second))
        along = [(a + (c - a) * t / 20, b + (d - b) * t / 20) for (a, b), (c, d) in pairwise(points) for t in range(21)]
        entered = {(int(y), int(x)) for x, y in along if 0.1 < x % 1 < 0.9 and 0.1 < y % 1 < 0.9}
        assert len(entered) == 2, way


@pytest.fixture
def chromium(tmp_path):
    program = installed()
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync"
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags += " --no-sandbox"  # Chromium won't start as root without it.

    def run(page, *more):
        (tmp_path / "page.html").write_text(page, "utf-8")
        command = [program, *flags.split(), f"--user-data-dir={tmp_path / 'profile'}", *more]
        done = subprocess.run(
            [*command, (tmp_path / "page.html").as_uri()], capture_output=True, check=True, timeout=120
        )
        return done.stdout.decode()

    return run


# The page allows no script, so each copy is measured from outside, in a frame that sets its width and colour scheme.
MEASURE = """<output></output><script>
onload = () => document.querySelector("output").textContent = JSON.stringify([...Array(length).keys()].map(n => {
  const page = frames[n].document, style = one => frames[n].getComputedStyle(one);
  const light = colour => colour.match(/\\d+/g).slice(0, 3).reduce((sum, part) => sum + +part, 0) / 765;
  const sized = query => [...page.querySelectorAll(query)].filter(one => one.getBoundingClientRect().height > 8).length;
  return {spills: page.documentElement.scrollWidth > page.documentElement.clientWidth,
    paper: light(style(page.body).backgroundColor), ink: light(style(page.body).color),
    fetched: frames[n].performance.getEntriesByType("resource").length + page.images.length,
    pips: [...page.querySelectorAll(".die")].every(die =>
      style(die).backgroundImage.split("radial-gradient").length - 1 == die.textContent),
    drawn: [sized(".die") > 0, sized(".strip svg"), sized(".room"), sized(".thread blockquote")]};
}));</script>"""


def test_in_real_chromium_it_fits_a_phone_and_a_desk_light_and_dark(chromium):
    ocean = render(Session.peek(OCEAN), Style(annotate=True))
    frames = [(ocean, 320, "dark"), (ocean, 1400, "light"), (render(awkward()), 320, "light")]
    page = "".join(
        f'<iframe style="width: {width}px; color-scheme: {scheme}" srcdoc="{html.escape(inner)}"></iframe>'
        for inner, width, scheme in frames
    )
    dumped = chromium(f'<!DOCTYPE html><meta charset="utf-8">{page}{MEASURE}', "--dump-dom")
    phone, desk, _ = seen = json.loads(re.search("<output>(.*?)</output>", dumped)[1])
    assert [(one["spills"], one["fetched"], one["pips"]) for one in seen] == [(False, 0, True)] * 3
    assert phone["drawn"] == desk["drawn"] == [True, 4 + 3, 28, 3 * 4]
    assert phone["paper"] < 0.2 < 0.8 < phone["ink"] and desk["ink"] < 0.2 < 0.8 < desk["paper"]


def test_in_real_chromium_it_prints(chromium, tmp_path):
    chromium(render(Session.peek(OCEAN)), f"--print-to-pdf={tmp_path / 'page.pdf'}")
    # About a scene and a half to the sheet, depending on the fonts.
    assert 10 < len(re.findall(rb"/Type /Page\b", (tmp_path / "page.pdf").read_bytes())) < 30


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_in_real_chromium_a_handout_on_death_and_gifts_is_two_or_three_pages(chromium, tmp_path, seed):
    flags = ("--moments", "death,gift", "--annotate", "--format", "html", "--model", "oracle", "--seed", seed)
    assert cli("generate", *flags, "--out", tmp_path).code == 0
    page = (tmp_path / "html-annotated-gift-death" / f"ocean-{seed}.html").read_text("utf-8")
    chromium(page, f"--print-to-pdf={tmp_path / 'page.pdf'}")
    assert "<h3>Death</h3>" in page and "<h3>Giving dice for a clue</h3>" in page
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "page.pdf").read_bytes())) in (2, 3)


def test_a_hub_has_its_rooms_all_round_it():
    laid = floor_plan.lay_out([ledger.Spot(str(n), 0, ["0"] * (n > 0)) for n in range(9)])
    assert {cell for _, cell in laid.rooms} == set(product(range(3), range(3)))
