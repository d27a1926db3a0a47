"""Playing in real Chromium."""

import re

import pytest
from character_cards import card, png
from mock_server import Stream
from play_script import QUICK, cli
from playwright.sync_api import expect

from solo_ocean.games import FOLDERS
from solo_ocean.log import saves
from solo_ocean.log.session import Session

MARKUP = '<img src=x onerror="window.ran=1">'
PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}


def saved():
    return Session.peek(saves.newest_first()[0])


def test_ocean_is_begun_in_the_terminal_and_finished_in_the_browser(serve, visit, tmp_path):
    cli("play", *QUICK, "--save", save := tmp_path / "elsewhere.jsonl", stdin="/auto\n" * 12)
    begun, before = Session.peek(save), save.read_bytes()
    tab = visit(serve(save, "--model", "oracle").url).ready()
    assert tab.prose[-1] == [line.text for line in begun.story(0).lines() if line.kind == "prose"][-1]
    tab.until("This game is over")
    report = cli("verify", save, "--json").json
    assert report["ok"] and f"({report['ending']})" in tab.ask and save.read_bytes().startswith(before)

    rows = tab.page.locator("#rows > *")
    assert rows.count() <= 160 < len(lines := Session.peek(save).story(0).lines())
    tab.page.reload()
    tab.ready().button("Earlier in the story").click()
    expect(rows).to_have_count(160)
    assert tab.prose == [line.text for line in lines[-160:] if line.kind == "prose"]
    assert "over" not in tab.click("Undo").ask


@pytest.mark.parametrize(("game", "role"), [("voyages", "foil"), ("astronauts", "gm")])
def test_a_game_is_played_to_its_end_and_then_listed_exported_and_reviewed(serve, visit, game, role):
    tab = visit(serve("--model", "oracle").url).begin(game, role, seats="3").until("This game is over")
    page, path = tab.page, saves.newest_first()[0]
    assert (saved().setup.role, cli("verify", path, "--json").json["ok"]) == (role, True) and saved().ending in tab.ask
    assert page.locator("#gauges [role=meter]").count() >= 3 and page.locator("#threads blockquote").count()

    page.get_by_role("link", name="Games").click()
    listed = page.get_by_role("listitem", name=path.stem)
    expect(listed).to_contain_text(f"Ended: {saved().ending}")
    assert cli("resume", path, "--model", "oracle").code == 0  # Leaving has unlocked it.
    tab.button("Export", listed).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Markdown").click()
    assert download.value.suggested_filename == f"{path.stem}.md"
    assert download.value.path().read_text("utf-8") == cli("export", path).out
    page.keyboard.press("Escape")
    listed.get_by_role("link", name="Review").click()
    expect(page.get_by_role("heading", name="Debrief")).to_be_visible()


@pytest.mark.parametrize("game", FOLDERS)
def test_an_example_plays_itself_and_can_be_exported(serve, visit, game):
    tab = visit(serve("--model", "oracle").url)
    page = tab.page
    page.check(f"[name=game][value={game}]")
    page.get_by_label("Your name").fill("Mara")
    page.get_by_role("button", name="Watch an example").click()
    expect(page.locator("#ask")).to_contain_text("This game is over", timeout=120_000)
    assert saved().setup.human is None and saved().ending and tab.prose
    expect(page.get_by_role("link", name="See the debrief")).to_have_count(0)
    tab.button("Export the story").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Lonelog").click()
    assert download.value.suggested_filename == f"{saves.newest_first()[0].stem}-lonelog.md"


def test_the_form_has_defaults_and_keeps_what_it_refuses(serve, visit):
    tab = visit(serve("--model", "oracle").url)
    page = tab.page
    expect(page.locator("#playing")).to_contain_text("played by the oracle")
    page.get_by_label("Premise").fill("long " * 200)
    page.get_by_label("Lines").fill("No spiders, drowning")
    page.get_by_label("Veils").fill("surgery")
    page.click("#begin")
    expect(page.locator("#refusal")).to_contain_text("Keep the premise to")
    page.get_by_label("Premise").fill("The Station is a zoo")
    page.dblclick("#begin")
    tab.ready()
    (path,), setup = saves.newest_first(), saved().setup
    assert (setup.game, setup.seats, setup.human, setup.options) == ("ocean", 4, 0, {}) and path.stem in page.url
    assert (setup.agreement.premise, setup.agreement.avoided) == (
        "The Station is a zoo",
        ("spiders", "drowning", "surgery"),
    )


def test_choices_show_their_odds_and_a_roll_shows_where_the_dice_went(tab):
    page = tab.page
    tab.say("/risk I wrench at the hatch.").until("Risk how many")
    assert page.locator(".option:has(.odds)").all_text_contents()[:3] == ["1 33%", "2 56%", "3 70%"]
    tab.click("3 70%")
    faces = [roll.faces for step in saved().history.steps() for roll in step.rolls if roll.purpose == "risk"][-1]
    for _ in range(2):
        rolled = page.locator(".box", has_text="Mara risks 3 dice")
        assert rolled.locator(".die").all_text_contents() == list(map(str, faces))
        expect(page.locator(".verdict b").last).to_have_text("won" if max(faces) >= 5 else "lost")
        expect(page.locator(".why", has_text="health die").first).to_contain_text(re.compile("goes to .*whom Mara"))
        health = page.locator(".character", has_text="Mara").get_by_role("meter")
        expect(health).to_have_attribute("aria-valuenow", str(saved().position.state.survivors[0].health))
        page.reload()
        tab.ready()


def test_the_map_grows_and_a_click_goes_there(tab):
    page, start = tab.page, tab.page.locator(".room").count()
    tab.say("We go to the radio room.").to_the_floor()
    expect(page.locator(".room.here")).to_contain_text("Radio room")
    assert page.locator(".room").count() == start + 1
    tab.box.fill("half a thought")
    tab.click("Recovery ward", page.locator("#plan"))
    expect(page.locator(".room.here")).to_contain_text("Recovery ward")
    expect(page.locator("#record")).to_contain_text("You are in the recovery ward")
    expect(tab.box).to_have_value("half a thought")


def test_retry_edit_and_strike_sit_on_the_contribution(tab):
    def use(tool, words):
        tab.row(words).hover()
        return tab.button(tool, tab.row(words))

    tab.say("I hum a tune.")
    tab.say("I whistle.")
    before = tab.prose
    own, older = before.index("I hum a tune."), 0
    expect(use("Retry", "I hum a tune.")).to_have_count(0)
    tab.after(use("Retry", before[older]).click)
    assert [at for at, text in enumerate(tab.prose) if text != before[at]] == [older]

    use("Edit", "I hum a tune.").click()
    tab.page.get_by_label("Reword what Mara said").fill("I sing a shanty.")
    assert tab.click("Keep").prose[own:] == ["I sing a shanty.", *before[own + 1 :]]

    tab.after(use("Strike", "I sing a shanty.").dblclick)
    assert "shanty" not in tab.page.content() + cli("export", saves.newest_first()[0]).out
    assert tab.prose[own:] == ["(struck)", *before[own + 1 :]]


def test_undo_and_branches_are_a_click_away(tab):
    assert "I hum." not in tab.say("I hum.").click("Undo").prose
    tab.click("Branches").page.get_by_label("A new branch's name").fill("louder")
    tab.click("Start a branch here").say("I shout.").click("Branches")
    expect(tab.page.locator("#facts")).to_contain_text("branch louder")
    tab.after(tab.page.get_by_role("button", name=re.compile("^main")).click)
    assert "I shout." not in tab.prose and "I shout." in tab.say("/branches louder").prose


def test_a_reply_streams_and_can_be_stopped_even_in_silence(serve, visit, model):
    model.queue(Stream("A cable hangs from the ceiling. It sways", fault="stall"), Stream("Never.", delay=600))
    tab = visit(serve(*model.flags, "--guided").url).begin(waits=False)
    expect(tab.page.locator("#draft")).to_contain_text("A cable hangs", timeout=20_000)
    tab.box.fill("Too soon.")
    tab.box.press("Enter")
    expect(tab.page.locator("#refusal")).to_contain_text("not your turn")
    assert "Stopped" in tab.click("Stop").ask and "cable" not in tab.page.content()
    tab.button("Go on").click()
    while len(model.requests) < 2:
        tab.page.wait_for_timeout(20)
    assert "Stopped" in tab.after(lambda: tab.box.press("Escape")).ask
    assert tab.click("Go on").prose and "cable hangs" not in saves.newest_first()[0].read_text("utf-8")
    expect(tab.box).to_have_value("Too soon.")


def test_a_strike_does_not_wait_for_the_model(serve, visit, model):
    tab = visit(serve(*model.flags, "--guided").url).begin()
    words = tab.prose[0]
    model.queue(Stream("Never.", delay=600))
    tab.button("Answer for me").click()
    expect(tab.button("Stop")).to_be_visible()
    tab.row(words).hover()
    tab.button("Strike", tab.row(words)).click()
    expect(tab.page.get_by_role("log")).not_to_contain_text(words)
    assert saved().history.struck == [words]


def test_it_is_played_by_keyboard_alone_with_completion_and_roles(serve, visit):
    tab = visit(serve("--model", "oracle").url)
    page, keys = tab.page, tab.page.keyboard

    def reach(name, key="Tab"):
        for _ in range(40):
            keys.press(key)
            if name in page.evaluate(
                "document.activeElement.matches('button') ? document.activeElement.innerText : ''"
            ):
                return
        pytest.fail(f"{name} can't be reached")

    expect(page.locator("#begin")).to_be_enabled()
    reach("Begin")
    keys.press("Enter")
    tab.ready().to_the_floor()
    expect(page.get_by_role("textbox", name=tab.ask)).to_be_focused()
    keys.type("/sta")
    expect(page.get_by_role("option")).to_contain_text(["/status"])
    keys.press("Tab")
    tab.after(lambda: keys.press("Enter"))
    expect(page.get_by_role("status")).to_contain_text("Way out:")
    friend = saved().view(0).cast()[1].name
    keys.type(friend[:2])
    keys.press("ArrowUp")
    keys.press("Enter")
    assert tab.box.input_value() in [figure.name for figure in saved().view(0).cast()]
    keys.type(", are you hurt?")
    tab.after(lambda: keys.press("Enter"))
    expect(page.get_by_role("log")).to_contain_text(", are you hurt?")
    reach("Strike", "Shift+Tab")
    tab.after(lambda: keys.press("Enter"))
    expect(page.get_by_role("status")).to_contain_text("Struck.")
    expect(tab.box).to_be_focused()
    tree = page.locator("body").aria_snapshot()
    assert all(f'region "{name}"' in tree for name in ("The story", "Characters", "Map", "Board", "World"))
    assert not re.search(r"(?m)- (button|textbox|link|meter|img)(?! \")", tree)  # Each has a name.


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_fits_a_phone(serve, visit, scheme):
    tab = visit(serve("--model", "oracle").url, color_scheme=scheme, **PHONE)
    page = tab.page

    def spills():
        return page.evaluate(
            "[...document.querySelectorAll('html, #story, aside')].some(e => e.scrollWidth > e.clientWidth)"
        )

    expect(page.locator("#begin")).to_be_enabled()
    assert not spills()
    tab.begin(name="W" * 60).to_the_floor().say("We go to the radio room.").to_the_floor().box.fill("w" * 300)
    tab.after(tab.button("Send").tap)
    expect(tab.box).to_be_in_viewport(ratio=1)
    paper = sum(map(int, re.findall(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))))
    assert (paper < 150) == (scheme == "dark") and not spills()
    for name in ("Characters", "Board", "World", "Map"):
        tab.button(name).tap()
        expect(page.get_by_role("region", name=name)).to_be_in_viewport()
        assert not (spills() or tab.box.is_visible())
    tab.after(tab.button("Recovery ward").tap)
    expect(page.get_by_role("log")).to_contain_text("We go to the recovery ward.")
    expect(tab.box).to_be_visible()


def test_the_story_is_read_aloud_when_asked(tab):
    page = tab.page
    page.evaluate("window.spoken = []; speechSynthesis.speak = (one) => spoken.push(one.text); 0")
    assert tab.say("I hum.").page.evaluate("spoken") == []
    tab.button("Read aloud").click()
    expect(tab.button("Read aloud")).to_have_attribute("aria-pressed", "true")
    heard = tab.prose[-1]
    tab.say("Is anyone hurt?")
    spoken = page.evaluate("spoken")
    assert spoken[0].endswith(heard) and spoken[-1].endswith(tab.prose[-1]) and "anyone hurt" not in "".join(spoken)


def test_cards_bring_their_portraits_and_everything_stays_text(serve, visit, tmp_path):
    (wren := tmp_path / "wren.png").write_bytes(png(chara=card()))
    (odd := tmp_path / "odd.json").write_bytes(card(name=MARKUP))
    (plain := tmp_path / "plain.png").write_bytes(png())
    server = serve("--model", "oracle", "--cast", wren)
    tab = visit(server.url)
    page, fetched = tab.page, []
    page.on("request", lambda request: fetched.append(request.url))
    expect(page.locator("#companions")).to_contain_text("Wren Okafor")
    page.set_input_files("#cards", [plain, odd])
    expect(page.locator("#refusal")).to_contain_text("plain.png: That file is a picture with no character card")
    expect(page.locator("#companions")).to_contain_text(MARKUP)
    tab.begin(premise=MARKUP).to_the_floor().say(f"I write {MARKUP}").say(f"/map add {MARKUP}").say(f"/canon {MARKUP}")
    for part in ("#rows", "#cast", "#plan", "#boards", "#asides"):
        expect(page.locator(part)).to_contain_text(MARKUP)
    assert page.get_by_alt_text("Portrait of Wren Okafor").evaluate("img => img.decode().then(() => img.naturalWidth)")
    assert page.evaluate("window.ran") is None and not page.locator("img:not(.face)").count()
    assert fetched and all(url.startswith(f"{server.origin}/") for url in fetched)
    with pytest.raises(Exception, match="Trusted"):
        page.evaluate("document.body.innerHTML = '<b>'")
    tab.errors.clear()
