"""Drills and the practice table, in real Chromium."""

import re

import pytest
from mock_server import Refuse
from playwright.sync_api import expect

from solo_ocean.games import find
from solo_ocean.log import saves
from solo_ocean.log.session import Session
from solo_ocean.practice.coach import progress
from solo_ocean.practice.coach.drills import on_offer

WEAK = "If you fail, you lose two dice."


def at_the_drills(tab, game="ocean"):
    tab.page.check(f"[name=game][value={game}]")
    tab.page.get_by_role("link", name="Take a drill").click()
    return tab.ready()


def pick(tab, words):
    return tab.after(tab.page.locator(".option", has_text=words).first.click)


def test_a_drill_outlasts_a_restart_and_is_marked_recorded_and_tried_again(serve, visit):
    server = serve("--model", "oracle")
    tab = pick(at_the_drills(visit(server.url)), on_offer(find("ocean"))["stakes"])
    page, task, story = tab.page, tab.ask, tab.prose
    tab.box.fill(WEAK)
    server.kill()
    expect(page.locator("#banner")).to_be_visible()
    server.start()
    assert (tab.ready().ask, tab.prose, tab.box.input_value()) == (task, story, WEAK) and story

    tab.after(lambda: tab.box.press("Enter"))
    expect(page.get_by_role("log")).to_contain_text("Weak.")
    while "Mark yourself" in tab.ask:
        pick(tab, "No")
    ((result,), _) = progress.read("ocean")
    expect(page.locator(".skill", has_text="Stakes")).to_contain_text(f"{result.score:.0%}")
    expect(pick(tab, "Yes").box).to_have_value(WEAK)
    assert tab.click("Skip").ask == "Which drill?" and len(progress.read("ocean")[0]) == 1


def test_every_drill_can_be_finished(serve, visit):
    game = "astronauts"
    tab = at_the_drills(visit(serve("--model", "oracle").url), game)
    for title in on_offer(find(game)).values():
        pick(tab, title)
        while (ask := tab.ask) != "Which drill?":
            kind = tab.page.get_attribute("#composer", "data-kind")
            tab.say(WEAK if kind in ("prose", "name") else "no" if ask.startswith(("Another", "Mark")) else _first(tab))
            assert not tab.page.text_content("#refusal")
    assert [one.skill for one in progress.read(game)[0]] == list(on_offer(find(game)))


def _first(tab):
    return (tab.page.locator(".option kbd").all_text_contents() or ["none"])[0]


def test_a_try_is_not_lost_to_a_failing_model(serve, visit, model):
    model.answer = Refuse(402, "no credit left")
    tab = pick(at_the_drills(visit(serve(*model.flags).url)), on_offer(find("ocean"))["stakes"])
    tab.say("If she fails, the water takes Tomas, and the lamp with him.")
    expect(tab.page.get_by_role("log")).to_contain_text(re.compile("no credit left.*marked without the model"))


@pytest.mark.parametrize("game", ["ocean", "voyages"])
def test_a_practice_table_is_run_debriefed_and_played_again(serve, visit, game):
    tab = visit(serve("--model", "oracle").url)
    page = tab.page
    page.check(f"[name=game][value={game}]")
    page.click("#more summary")
    page.fill("[name=seed]", "3")
    tab.button("Run a table").click()
    expect(tab.ready().page.get_by_role("status")).to_contain_text("A practice table.")
    for _ in range(12):
        tab.click("Answer for me")
    name = tab.until("Anything to say").page.locator(".character h3").first.inner_text().split()[0]
    tab.say(f"/tell {name} Hmm, the walnuts.")
    assert f"What are you asking {name}" in tab.ask
    assert "Hmm, the walnuts." in tab.click("None of these").prose
    tab.row("the walnuts").hover()
    assert "Hmm, the walnuts." not in tab.click("Strike", tab.row("the walnuts")).prose

    tab.until("practice table is over")
    assert [one.skill for one in progress.read(game)[0]] == ["table"] * ("It scores" in tab.ask)
    page.get_by_role("link", name="See the debrief").click()
    page.get_by_role("link", name="Play again from here").first.click()
    tab.ready().click("Play it again")
    assert Session.peek(saves.newest_first()[0]).history.branch.startswith("replay ")
    expect(page.locator("#facts")).to_contain_text("branch replay")
