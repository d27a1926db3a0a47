"""Nothing is lost, and nothing is answered twice."""

import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from mock_server import MockServer, Refuse
from play_script import Chair, dead_url
from playwright.sync_api import expect
from web_table import Relay, Tab

from solo_ocean.config import settings
from solo_ocean.log import saves
from solo_ocean.log.session import Session


def typed():
    steps = Session.peek(saves.newest_first()[0]).history.steps()
    return [step.answer for step in steps if step.author == "human"]


def test_a_reload_and_a_restart_come_back_to_the_half_made_answer(tab, visit):
    page = tab.page
    tab.until("Name the next place").say("Radio room")
    asked, story = tab.ask, tab.prose
    with page.expect_response(lambda response: "hum" in (response.request.post_data or "")):
        tab.box.fill("The valves hum, and")
    page.reload()
    assert (tab.ready().ask, tab.box.input_value()) == (asked, "The valves hum, and")

    tab.server.kill()
    expect(page.locator("#banner")).to_contain_text("connection is lost")
    tab.box.press_sequentially(" glow.")
    tab.box.press("Enter")
    expect(page.locator("#refusal")).to_contain_text("not connected")
    tab.server.start()
    assert (tab.ready().ask, tab.prose[-1], tab.box.input_value()) == (asked, story[-1], "The valves hum, and glow.")
    elsewhere = visit(tab.server.url.replace("/?", f"/play/{saves.newest_first()[0].stem}?")).ready()
    assert elsewhere.box.input_value().startswith("The valves hum, and")

    tab.after(lambda: tab.box.press("Enter"))
    assert [(one.text, one.fields) for one in typed()] == [("The valves hum, and glow.", {"place": "Radio room"})]
    page.reload()
    assert tab.ready().box.input_value() == ""


def test_a_dropped_connection_keeps_the_words_and_knows_if_they_arrived(serve, visit, stack):
    network = stack.enter_context(closing(Relay(serve("--model", "oracle"))))
    tab = visit(network.url).begin().to_the_floor()
    page, asked = tab.page, tab.ask

    def arrives_unanswered(route):
        network.drop()
        network.up = True
        route.fetch()
        route.abort()

    tab.box.fill("I knock twice.")
    network.drop()
    expect(page.locator("#banner")).to_be_visible()
    network.up = True
    assert (tab.ready().ask, tab.box.input_value()) == (asked, "I knock twice.")
    expect(page.locator("#banner")).to_be_hidden()

    page.route("**/act", arrives_unanswered)
    tab.after(lambda: tab.box.press("Enter"))
    expect(tab.box).to_have_value("")
    assert [one.text for one in typed()] == ["I knock twice."] and tab.prose.count("I knock twice.") == 1


def test_a_double_click_a_double_enter_and_a_stale_tab_answer_once(tab):
    page = tab.page
    tab.after(lambda: tab.button("Pass").dblclick(delay=80))
    page.wait_for_timeout(300)
    assert [one.move for one in typed()] == ["pass"]

    tab.to_the_floor().box.fill("I nod.")
    tab.after(lambda: [page.keyboard.press("Enter", delay=30) for _ in range(2)])
    stale = Tab(page.context, page.url).ready()
    held = []
    stale.page.route("**/act", lambda route: held.append(route))
    stale.box.fill("I frown.")
    stale.box.press("Enter")
    tab.say("I smile.")
    stale.page.wait_for_timeout(100)
    held[0].continue_()
    expect(stale.page.locator("#refusal")).to_contain_text("That question has gone")
    expect(stale.box).to_have_value("I frown.")
    expect(stale.page.get_by_role("log")).to_contain_text("I smile.")
    assert [one.text or one.move for one in typed()] == ["pass", "I nod.", "I smile."]


def test_a_refused_line_stays_in_the_box(tab):
    for line, cause in (("/stauts", "Did you mean /status?"), ("2", "No menu is open"), ("w" * 20_001, "20,000")):
        tab.say(line)
        expect(tab.page.locator("#refusal")).to_contain_text(cause)
        expect(tab.box).to_have_value(line)
    assert typed() == []


def test_a_game_that_is_open_elsewhere_waits_its_turn(tab):
    with closing(Chair(saves.folder() / "held.jsonl")):
        other = Tab(tab.page.context, f"{tab.server.origin}/play/held")
        expect(other.page.locator("#banner")).to_contain_text("open in another Solo Ocean")
        assert "I nod." in tab.say("I nod.").prose
    other.click("Play it here")
    expect(tab.page.locator("#banner")).to_contain_text("has been closed")
    assert "I nod." in tab.click("Play it here").prose


def test_a_failing_model_offers_retry_another_model_or_the_oracle(serve, visit, model, stack):
    model.answer = Refuse(402, "no credit left")
    tab = visit(serve(*model.flags, "--guided").url).begin()
    page, other = tab.page, stack.enter_context(MockServer())
    assert "no credit left" in tab.ask
    calls = len(model.requests)
    assert "no credit left" in tab.click("Try again").ask and len(model.requests) > calls

    tab.button("Another model").click()
    page.get_by_label("A server that you run").check()
    page.get_by_label("Its model").fill("other")
    page.get_by_label("Its address").fill(other.url)
    tab.click("Check and use it").button("Done").click()
    expect(page.locator("#facts")).to_contain_text("with other")
    assert tab.prose and "no credit" not in tab.ask

    other.answer = Refuse(401, "who are you")
    assert "who are you" in tab.until("answered 401").ask
    tab.click("Go on with the oracle").to_the_floor()
    authors = [step.model or step.author for step in Session.peek(saves.newest_first()[0]).history.steps()]
    assert "other" in authors and authors[-1] == "oracle"


def test_a_model_is_checked_before_it_is_used_and_remembered(serve, visit, model):
    tab = visit(serve().url)
    page = tab.page
    tab.button("Choose a model").click()
    page.get_by_label("A server that you run").check()
    page.get_by_label("Its model").fill("mock")
    for address, finding in ((dead_url(), "Can't reach"), (model.url, "It answers")):
        assert not settings.load().model
        page.get_by_label("Its address").fill(address)
        tab.button("Check and use it").click()
        expect(page.get_by_role("dialog")).to_contain_text(finding, timeout=20_000)
    tab.button("Done").click()
    expect(page.locator("#playing")).to_contain_text("played by mock")
    assert (settings.load().model, settings.load().base_url) == ("mock", model.url)


def test_a_download_shows_its_progress(serve, visit, stack, monkeypatch, tmp_path):
    half, seen = bytes(11 * 2**20), threading.Event()  # The hub's client reads 10 MiB at a time.

    class Hub(BaseHTTPRequestHandler):
        def log_message(self, *args):
            pass

        def do_HEAD(self):
            self.send_response(200)
            for name, value in {"X-Repo-Commit": "a" * 40, "ETag": '"b"', "Content-Length": 2 * len(half)}.items():
                self.send_header(name, value)
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            seen.wait(0.3)
            self.wfile.write(half)
            seen.wait(30)
            self.wfile.write(half)

    hub = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Hub))
    threading.Thread(target=hub.serve_forever, daemon=True).start()
    stack.callback(hub.shutdown)
    for name, value in {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HUB_CACHE": tmp_path / "hub"}.items():
        monkeypatch.setenv(name, str(value))
    page = visit(serve("--model", "local:owner/repo/tiny.gguf").url).page
    expect(page.locator("#trial")).to_contain_text("Downloading, 45%", timeout=20_000)
    page.click("#begin")
    expect(page.locator("#refusal")).to_contain_text("yet to be downloaded")
    seen.set()
    expect(page.locator("#trial")).to_contain_text("not a GGUF", timeout=20_000)
