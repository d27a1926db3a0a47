"""The kernel and the session, on a made-up game: a GM hides a coin, and two players search for it."""

from dataclasses import dataclass, field, replace

import pytest
from play_script import cli

from solo_ocean.games import LOADED
from solo_ocean.games.declaration import Game
from solo_ocean.kernel import dice
from solo_ocean.kernel.errors import Illegal
from solo_ocean.kernel.questions import PASS, Answer
from solo_ocean.kernel.setup import Setup
from solo_ocean.kernel.table import MAX_STREAK, Move, beginning, run
from solo_ocean.kernel.view import Figure, Gauge, Thread
from solo_ocean.log import revisions
from solo_ocean.log.session import Session
from solo_ocean.log.verify import verify
from solo_ocean.players.turns import Advice, Oracle, Reply, Spark

GM, ANN, BOB = range(3)
NAMES = ("GM", "Ann", "Bob")
CUPS = {"red": "red", "blue": "blue"}
SETUP = Setup("cups", seed=1, seats=2)


@dataclass
class Cups:
    coin: str = ""
    tries: int = 0
    charms: list[int] = field(default_factory=lambda: [0, 1, 1])
    ending: str | None = None


@dataclass(frozen=True)
class CupsView:
    tries: int
    coin: str

    def cast(self):
        return [Figure(seat, NAMES[seat]) for seat in (ANN, BOB)]

    def tracks(self):
        return [f"tries {self.tries}"]

    def situation(self):
        return ""

    def rooms(self):
        return []

    def gauges(self):
        return [Gauge("Search", "Tries", self.tries, 6)]

    def threads(self):
        return [Thread("Where the coin is")]


def hide(table):
    table.state.coin = table.choose(GM, "hide", "Under which cup?", CUPS)
    table.narrate(GM, "whisper", "Tip Bob off.", audience=(GM, BOB))
    return "search"


def search(table):
    state = table.state
    seat = (ANN, BOB)[state.tries % 2]
    table.narrate(seat, "boast", "Boast.", exits=(PASS,))
    cup = table.choose(seat, "lift", "Lift which cup?", CUPS)
    table.say("rule", f"{NAMES[seat]} rolls {table.roll('luck', 2)}.")
    state.tries += 1
    if cup != state.coin and state.tries < 6:
        return "search"
    state.ending = "found" if cup == state.coin else "missed"
    return None


def rub(table, seat):
    table.state.charms[seat] -= 1
    table.narrate(seat, "wish", "Make a wish.")


def advise(turn):
    """Hide it under red and look under blue, so that the game runs long."""
    return Advice({one.name: "red" if one.name == "hide" else "blue" for one in turn.question.fields})


GAME = Game(
    key="cups",
    title="Cups",
    credit="Made up.",
    rules_version=1,
    seats=range(2, 3),
    default_seats=2,
    state_type=Cups,
    start=lambda setup: Cups(),
    beats={"hide": hide, "search": search},
    view=lambda state, seat: CupsView(state.tries, state.coin if seat == GM else ""),
    oracle=Oracle(advise, lambda turn, fields: Spark(f"Words number {turn.luck.below(10**6, 'words')}.")),
    speaker=lambda state, seat: NAMES[seat],
    ending=lambda state: state.ending,
    endings=("found", "missed"),
    roles={"player": ANN, "gm": GM},
    moves={"rub": Move("Rub a charm", "", lambda state, seat: "" if state.charms[seat] else "No charm left.", rub)},
    interlude=lambda table, seat: table.narrate(seat, "aside", "Anything to say?", exits=(PASS,)),
)


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(LOADED, "cups", GAME)


def answer(session, text="", move="", **fields):
    return session.submit(Reply(Answer(text, fields, move), "human"))


def hidden(cup="red", path=None):
    session = Session.start(SETUP, path)
    answer(session, hide=cup)
    answer(session, f"It is under {cup}.")
    return session


def heard(session, seat):
    return [line.text for line in session.story(seat).lines()]


def test_dice_are_pinned_to_known_values():
    # A change here would make every old save fail `verify`.
    assert dice.roll(1, "risk", 0, 6, 6).faces == (6, 3, 1, 1, 2, 2)
    assert dice.roll(1, "risk", 1, 6, 6).faces == (5, 3, 3, 6, 1, 5)
    assert dice.roll(2, "skill", 0, 3, 13).faces == (8, 2, 1)
    assert dice.Luck(dice.salt(1), "talk 0 1").below(1000, "why") == 936


def test_one_more_die_leaves_the_others_as_they_were():
    assert dice.roll(7, "risk", 3, 5, 6).faces[:2] == dice.roll(7, "risk", 3, 2, 6).faces


@pytest.mark.parametrize("size", [1, 2, 12, 13])
def test_a_deck_shows_every_card_before_any_comes_back(size):
    luck = dice.Luck(5, "")
    assert sorted(luck.card(range(size), "deck", position) for position in range(size)) == list(range(size))


def test_no_two_seeds_deal_the_same_run_of_cards():
    decks = [[dice.Luck(dice.salt(seed), "").card(range(88), "places", at) for at in range(35)] for seed in range(300)]
    runs = [tuple(deck[at : at + 6]) for deck in decks for at in range(30)]
    assert len(set(runs)) == len(runs)


def test_a_line_reaches_only_its_audience():
    session = hidden()
    assert heard(session, GM) == heard(session, BOB) == ["It is under red."]
    assert heard(session, ANN) == heard(session, None) == []


def test_a_secret_changes_nothing_that_another_seat_is_given():
    red, blue = hidden("red").turn(), hidden("blue").turn()
    assert red.question.seat == ANN
    assert (red.question, red.view, red.luck) == (blue.question, blue.view, blue.luck)
    assert red.story.lines() == blue.story.lines()


def test_a_move_out_of_turn_comes_back_to_the_question():
    session = hidden()
    answer(session, move="rub")
    assert session.question.key == "wish"
    answer(session, "Let it be red.")
    assert (session.question.key, session.position.state.charms) == ("boast", [0, 0, 1])
    with pytest.raises(Illegal, match="No charm left"):
        answer(session, move="rub")


def test_a_move_is_refused_at_a_menu_and_inside_another_move(monkeypatch):
    monkeypatch.setitem(LOADED, "cups", replace(GAME, start=lambda setup: Cups(charms=[0, 5, 5])))
    at_a_menu, amid_a_move = hidden(), hidden()
    answer(at_a_menu, move=PASS)
    answer(amid_a_move, move="rub")
    for session in (at_a_menu, amid_a_move):
        with pytest.raises(Illegal, match="Answer this first"):
            answer(session, move="rub")


@pytest.mark.parametrize(
    ("wrong", "why"),
    [
        ({"lift": "green"}, "Choose from red or blue"),
        ({"text": "Red!"}, "a choice, not prose"),
        ({"lift": "red", "bribe": "5"}, "Nobody asked for bribe"),
        ({"move": PASS}, "can't be passed"),
        ({"move": "fly"}, "no move called"),
    ],
)
def test_an_illegal_answer_leaves_the_game_and_the_save_as_they_were(tmp_path, wrong, why):
    with hidden(path=tmp_path / "cups.jsonl") as session:
        answer(session, "Easy.")
        before = (session.position, session.save.path.read_bytes())
        with pytest.raises(Illegal, match=why):
            answer(session, **wrong)
        assert (session.position, session.save.path.read_bytes()) == before


def test_nothing_is_taken_after_the_end():
    session = hidden()
    answer(session, move=PASS)
    answer(session, lift="red")
    assert (session.ending, session.question) == ("found", None)
    with pytest.raises(Illegal, match="has ended"):
        answer(session, "One more.")


def test_run_leaves_its_snapshot_alone():
    start = beginning(GAME, SETUP)
    answers = [Answer(fields={"hide": "red"}), Answer("Psst."), Answer(move="rub")]
    assert run(GAME, SETUP, start, answers) == run(GAME, SETUP, start, answers)
    assert start == beginning(GAME, SETUP)


def test_reopening_at_every_step_gives_the_unbroken_game(tmp_path):
    path, unbroken = tmp_path / "cups.jsonl", Session.start(SETUP)
    Session.start(SETUP, path).save.close()
    while unbroken.question:
        with Session.resume(path) as reopened:
            for session in (unbroken, reopened):
                session.submit(GAME.oracle.reply(session.turn()))
            assert reopened.history.nodes == unbroken.history.nodes
    report = verify(path)
    assert (report["ok"], report["ending"], len(report["rolls"])) == (True, "missed", 6)


def test_the_human_is_offered_the_floor_after_a_run_of_contributions():
    session, askers = Session.start(replace(SETUP, human=GM)), []
    while session.question.key != "aside":
        if session.question.prose:
            askers.append(session.question.seat)
        session.submit(GAME.oracle.reply(session.turn()))
    assert askers[0] == session.question.seat == GM
    assert len(askers[1:]) == MAX_STREAK


def test_a_retelling_keeps_its_audience_and_all_that_followed():
    session = hidden()
    answer(session, "Easy.")
    answer(session, lift="blue")
    public = heard(session, ANN)
    revisions.retell(session, 2, Reply(Answer("Try the left one."), "human"))
    assert heard(session, ANN) == public
    assert heard(session, BOB) == ["Try the left one.", *public]


def test_the_shared_layers_play_a_game_that_they_have_never_heard_of(tmp_path):
    path = tmp_path / "cups.jsonl"
    typed = "/rub\nLet it be red.\n/help\n/map\n/recap\n/hint\n/rules\n/ooc Why?\nEasy.\nred\n"
    played = cli("play", "--game", "cups", "--model", "oracle", "--save", path, stdin=typed)
    whisper = heard(Session.peek(path), BOB)[0]
    assert (played.code, verify(path)["ending"]) == (0, "found")
    assert "/rub Rub a charm" in played.said
    assert whisper not in played.said
    assert f"heard only by GM and Bob***\n>\n> **GM**: {whisper}" in cli("export", path).out
