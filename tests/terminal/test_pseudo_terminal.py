"""The real program in a pseudo-terminal, read as a person would see it."""

import shlex
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from mock_server import Refuse, Stream
from play_script import Chair
from pseudo_terminal import CTRL_C, CTRL_U, PATIENCE, UP

from solo_ocean.config import settings
from solo_ocean.log import saves
from solo_ocean.log.session import Session


def prose_in(path):
    return [line.text for line in Session.peek(path).story(0).lines() if line.kind == "prose"]


def test_the_first_run_asks_once_and_the_second_offers_the_game(start):
    terminal = start()
    terminal.asks("Who plays the other characters?")
    assert "GB download" in terminal.text
    terminal.answer("no model", "no model")
    for question in (
        "How long a game?",
        "What tone?",
        "premise?",
        "name?",
        "pronouns",
        "Lines:",
        "Veils:",
        "attack yours?",
    ):
        terminal.answer(question, "")
    terminal.asks("What name is on the card?")
    terminal.leave()
    assert settings.load().model == "oracle"

    terminal = start()
    terminal.answer("Go on with your last game (Ocean, Waking up)?", "")
    terminal.asks("What name is on the card?")
    terminal.leave()
    assert len(saves.newest_first()) == 1


def test_set_up_keeps_what_was_said(start):
    terminal = start("play", "--model", "oracle")
    terminal.answer("How long a game?", "brief")
    terminal.answer("not one of the options", "short")
    terminal.answer("What tone?", "two")
    terminal.answer("premise?", "We are all on a television set")
    terminal.answer("name?", "Łucja 海")
    terminal.answer("pronouns", "they/them")
    terminal.answer("Lines:", "no spiders, needles")
    terminal.answer("Veils:", "/auto")
    terminal.asks("What name is on the card?")
    terminal.leave()
    setup = Session.peek(saves.newest_first()[0]).setup
    assert setup.agreement.premise == "We are all on a television set"
    assert (setup.name, setup.pronouns, setup.options) == ("Łucja 海", "they/them", {"clue-cost": 2})
    assert (setup.agreement.tone, setup.agreement.lines) == ("gory horror", ("spiders", "needles"))


def test_completion_history_wrapping_and_a_risk(start, chair):
    chair.close()
    terminal = start("resume", chair.session.save.path, "--model", "oracle")
    terminal.asks("Mara ●●●●●●●●● │")
    terminal.child.send("/sta")
    terminal.sees("Health, dice, skills")
    terminal.child.send("\t\r")
    long = "I count the " + "rusty rivets and the " * 8 + "gaps."
    terminal.answer("Mara (you", long)
    terminal.asks(f"Mara {long}")
    wrapped = [row for row in terminal.rows if "rivets" in row]
    assert len(wrapped) > 2
    assert all(row.startswith(" " * 8) for row in wrapped[1:])

    terminal.child.send(UP)
    terminal.wait(lambda: terminal.line.endswith("gaps."))
    terminal.child.send(CTRL_U)
    terminal.answer("", "/risk I wrench at the hatch.")
    terminal.asks("Risk how many health dice?")
    assert "Stakes:" in terminal.text
    assert all(f"[{count}] " in terminal.text for count in (1, 2, 3))
    assert terminal.text.count("%") >= 3
    terminal.answer("", "two")
    terminal.asks("Mara risks 2 dice")
    terminal.sees("●○")
    terminal.leave()


def test_buying_a_clue(start, tmp_path):
    chair = Chair(tmp_path / "clue.jsonl", seats=2).until("spend")
    chair.close()
    terminal = start("resume", chair.session.save.path, "--model", "oracle")
    terminal.answer("buy a clue", "clue")
    terminal.answer("Tell a discovery", "My own signature is on the order.")
    terminal.asks("My own signature is on the order.")
    terminal.sees("Clue ")
    terminal.leave()
    mysteries = Session.peek(chair.session.save.path).position.state.mysteries
    assert "Mara" in [clue.finder for mystery in mysteries for clue in mystery.clues]


def test_pasting_striking_and_the_editor(start, chair, tmp_path):
    chair.close()
    script = tmp_path / "editor.py"
    script.write_text("import sys\nopen(sys.argv[1], 'w').write('I hum.\\nI listen.\\n')")
    editor = shlex.join([sys.executable, str(script)])
    terminal = start("resume", chair.session.save.path, "--model", "oracle", EDITOR=editor)
    terminal.answer("What do you say or do?", "\x1b[200~I see a zeppelin.\r/quit\rIt is on the poster.\x1b[201~")
    terminal.asks("Mara I see a zeppelin. /quit It is on the poster.")
    assert "I see a zeppelin.\n/quit\nIt is on the poster." in prose_in(chair.session.save.path)

    terminal.answer("", "/log all")
    terminal.answer("Waking up", "/x 2")
    terminal.asks("Struck.")
    assert "zeppelin" not in terminal.text
    terminal.child.send(UP + UP + UP + "§")
    terminal.sees("§")
    assert "zeppelin" not in terminal.text
    terminal.child.send(CTRL_C)

    terminal.answer("/quit or Ctrl-D leaves", "/write")
    terminal.asks("Mara I hum. I listen.")
    terminal.leave()
    assert "I hum.\nI listen." in prose_in(chair.session.save.path)


def test_drafts_ctrl_c_and_a_failing_model(start, chair, server):
    chair.type("I look around.")
    chair.close()
    path = chair.session.save.path
    terminal = start("resume", path, *server.flags)

    # The draft stays up until the test has seen it and pressed Enter over it.
    seen = threading.Event()

    def chunks():
        yield "The marzipan gives way. "
        seen.wait(PATIENCE)
        yield "You roll a 6 and succeed."

    server.queue(Stream(chunks()), "Something ticks in the vent.")
    terminal.answer("What do you say or do?", "/retry")
    terminal.sees("marzipan")
    terminal.child.send("/usage\r")
    seen.set()
    terminal.asks("2 calls")
    assert "Something ticks in the vent." in terminal.text
    assert "marzipan" not in terminal.text + path.read_text("utf-8")

    server.queue(f"To: {chair.others[0]}\nDoes: chatting", Stream("A walrus is ", fault="stall"))
    terminal.answer("", f"{chair.others[0]}, are you there?")
    terminal.sees("walrus")
    terminal.child.send(CTRL_C)
    terminal.asks("Paused.")
    assert "walrus" not in terminal.text + path.read_text("utf-8")

    server.answer = Refuse(401)
    terminal.answer("", "")
    terminal.asks("What now?")
    assert "SOLO_OCEAN_API_KEY" in terminal.text
    terminal.answer("", "oracle")
    terminal.asks("What do you say or do?")
    terminal.leave()
    last = Session.peek(path).history.steps()[-1]
    assert (last.key, last.author) == ("reply", "oracle")


class _EmptyHub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_error(404)

    do_GET = do_HEAD

    def log_message(self, *arguments):
        pass


def test_a_failed_download_says_why_and_offers_the_oracle(start, tmp_path):
    with HTTPServer(("127.0.0.1", 0), _EmptyHub) as hub:
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{hub.server_port}"
        own = {"HF_ENDPOINT": address, "HF_HOME": str(tmp_path / "hf"), "HF_HUB_OFFLINE": "0", "HF_TOKEN": ""}
        terminal = start("play", "--defaults", HF_HUB_DISABLE_TELEMETRY="1", **own)
        terminal.answer("Who plays the other characters?", "")
        terminal.asks("Play with the oracle")
        hub.shutdown()
    assert "Could not download" in terminal.text
    assert "404" in terminal.text
    terminal.answer("", "YES")
    terminal.asks("What name is on the card?")
    terminal.leave()
    assert settings.load().model is None


def test_a_gm_is_not_asked_for_a_character(start):
    terminal = start("play", "--game", "astronauts", "--model", "oracle", "--tone", "tense")
    terminal.answer("Which seat do you take?", "gm")
    terminal.answer("premise?", "")
    terminal.asks("Lines: anything that must never appear?")
