"""What the facilitator does, and how the players take it."""

from html import unescape

import pytest
from play_script import cli
from practice_chair import CONTENT

from solo_ocean.log import revisions
from solo_ocean.log.session import Session
from solo_ocean.log.verify import verify
from solo_ocean.practice.table import handling, manner
from solo_ocean.practice.table.director import Director


@pytest.mark.parametrize(
    ("habit", "typed", "outcome"),
    [
        ("hog", "/spotlight {other}", "met"),
        ("hog", "Thanks {name}, let's hear from {other}.", "met"),
        ("hog", "/tell {name} Love it, but could you leave some room for the others?", "met"),
        ("hog", "/spotlight {name}", "worse"),
        ("hog", "/tell {name} Shut up for once.", "worse"),
        ("hog", "Let's all make room so that everyone gets a turn.", "eased"),
        ("hog", "/safety", None),
        ("blocker", "{name}, that stands. Can you build on it?", "met"),
        ("blocker", "/ruling What has been said is true.", "met"),
        ("blocker", "Great idea, {name}!", None),
        ("blocker", "{name}, YOU HAVE TO ACCEPT IT", "worse"),
        ("tone", "/safety", "met"),
        ("tone", "{name}, that's not the tone that we agreed.", "eased"),
        ("tone", "/TELL {name}: that isn't stupid, but could you keep to the mood?", "met"),
        ("quiet", "/tell {name} Are you having fun?", "met"),
        ("quiet", "{name}, you need to speak up.", "worse"),
        ("soft", "/sendback Nobody would hesitate. Make it hurt.", "met"),
        ("soft", "/sendback Up the ante.", "met"),
        ("soft", "/sendback", "eased"),
        ("soft", "/sendback Those stakes are pathetic.", "worse"),
        ("skipper", "/sendback Only the attempt, please. The dice decide.", "met"),
        ("lawyer", "/tell {name} Let's check that rule in the break.", "eased"),
    ],
)
def test_it_takes_the_right_tool_for_the_right_player_in_decent_words(host, habit, typed, outcome):
    table = host()
    name = table.until(habit)
    busy = [course.showings[0].said.line.who for course in table.record.courses.values() if course.habit == "tone"]
    line = typed.format(name=name, other=table.other_than(name, *busy))
    table.type(line.upper() if "ACCEPT" in line else line, *["sharply"] * (outcome == "worse" and "/spot" not in line))
    assert table.outcomes(habit) == [outcome] * bool(outcome)
    assert table.record.acts[-1].note.author == "human"


@pytest.mark.parametrize(
    ("whom", "meant", "outcome"),
    [("name", "ideas", "met"), ("name", "tone", None), ("name", "", None), ("other", "ideas", "astray")],
)
def test_words_that_no_list_knows_are_asked_about_and_never_guessed(host, whom, meant, outcome):
    table = host()
    name = table.until("blocker")
    table.type(f"/tell {name if whom == 'name' else table.other_than(name)} Run with what you're given.", meant)
    assert len(table.menu) == 8
    assert table.outcomes("blocker") == [outcome] * bool(outcome)
    assert table.record.acts[-1].note.text == "Run with what you're given."


def test_a_habit_that_is_met_stays_met_except_once_on_hard(host):
    normal, hard = host(difficulty="normal"), host()
    for table in (normal, hard):
        table.type(f"{table.until('blocker')}, could you build on that idea?", *[""] * 60)
    assert len(normal.course("blocker").showings) == 1
    assert normal.course("blocker").mended
    assert len(hard.course("blocker").showings) > 1


def test_stakes_sent_back_come_again_before_any_roll_and_both_stay_in_the_story(host, tmp_path):
    path = tmp_path / "table.jsonl"
    table = host(path)
    table.until("soft")
    soft, rolls = table.record.last_answer.line.text, table.rolls
    table.type("/sendback That costs nothing. What would hurt?")
    again = table.record.last_answer
    assert (again.key, table.rolls) == ("stakes", rolls)
    assert again.line.text != soft
    assert table.course("soft").showings[0].said.line.text == soft
    assert verify(path)["ok"]
    for format_name in ("markdown", "html", "lonelog"):
        story = unescape(cli("export", path, "--format", format_name).out)
        assert (
            story.index(soft)
            < story.index("That costs nothing")
            < story.index(again.line.text[:25], story.index("That costs"))
        )


def test_a_quiet_word_that_meets_the_last_answer_reopens_it(host):
    table = host(seed=CONTENT)
    name = table.until("skipper")
    skipped = table.record.last_answer
    table.type(f"/tell {name} Could you stop at the attempt, and let the dice decide?")
    assert table.record.last_answer.key == skipped.key
    assert table.record.last_answer.line.text != skipped.line.text


def test_nothing_reopens_an_answer_that_a_roll_has_followed(host):
    table = host()
    table.until("soft")
    rolls = len(table.rolls)
    while len(table.rolls) == rolls:
        table.session.submit(table.session.game.oracle.reply(table.session.turn()))
    head = table.session.head
    assert "a roll always stands" in table.type("/sendback Make it hurt.")
    assert table.session.head == head
    stakes, rolls = table.record.last_answer, table.rolls
    table.type(f"/tell {stakes.line.who} Next time, make the stakes hurt.")
    assert (table.outcomes("soft"), table.record.last_answer, table.rolls) == (["met"], stakes, rolls)


@pytest.mark.parametrize(("choice", "outcome"), [("right", "met"), ("wrong", "worse"), ("other", "worse")])
def test_a_ruling_is_marked_against_the_rules(host, choice, outcome):
    table = host()
    table.until("lawyer")
    ruling = getattr(handling.disputed(Director(table.session)), choice)
    table.type("/ruling", "")
    assert not table.record.acts
    number = next(row[1] for row in table.menu if ruling in row)
    assert "Any 5 or 6 wins" in table.type("/ruling", "/rules risks", "nine", number)
    assert table.outcomes("lawyer") == [outcome]


def test_a_quiet_player_is_welcome_to_stay_quiet(host):
    table = host(seed=CONTENT)
    name = table.until("quiet")
    table.type(f"/spotlight {name} Anything you'd like to do?")
    assert table.outcomes("quiet") == ["met"]
    assert table.record.said[-1].line.label  # They decline out of character, and add nothing to the story.
    table.type(f"/spotlight {name}")
    assert table.outcomes("quiet") == ["met", "worse"]
    assert "Let a quiet player stay quiet" in table.type("/debrief")


def test_leaving_a_happy_listener_alone_is_no_fault(host):
    table = host(seed=CONTENT)
    name = table.until("quiet")
    shown = table.type("/debrief")
    assert "They were happy to listen" in shown
    assert f"Meet {name}'s habit" not in shown


def test_the_spotlight_gives_a_contribution_and_the_next_risk(host):
    for seat in range(2):
        table = host(difficulty="easy")
        table.type("", "")
        name = Director(table.session).players[seat]
        table.type(f"/spotlight {name[:3].lower()}")
        assert table.record.said[-1].line.who == name
        while table.record.last_answer.key != "approach":
            table.type("")
        assert table.record.last_answer.line.who == name


def test_a_quiet_word_is_heard_by_that_player_alone(host):
    table = host()
    table.type(f"/tell {table.until('blocker')} Could you build on the marmalade?")
    hearers = [seat for seat in range(4) if any("marmalade" in one.text for one in table.session.story(seat).lines())]
    assert hearers == [table.course("blocker").seat]


def test_undo_takes_back_an_act_and_the_reopening_with_it(host, tmp_path):
    table = host(tmp_path / "table.jsonl")
    table.until("soft")
    head = table.session.head
    table.type("/sendback Make it hurt.", "/undo")
    assert (table.session.head, table.outcomes("soft")) == (head, [])
    assert "nothing of yours" in table.type("/undo")
    assert verify(tmp_path / "table.jsonl")["ok"]


def test_struck_table_talk_is_gone_for_good(host, tmp_path):
    path = tmp_path / "table.jsonl"
    table = host(path)
    table.until("tone")
    struck = table.record.said[-1].line.text
    assert struck not in table.type("/x", "/log all", *[""] * 60)
    revisions.share(table.session, tmp_path / "shared.jsonl")
    assert struck not in (tmp_path / "shared.jsonl").read_text() + cli("export", path).out
    assert verify(path)["ok"] and verify(tmp_path / "shared.jsonl")["ok"]


def test_a_resumed_table_goes_on_as_an_unbroken_one(host, tmp_path):
    whole, broken = host(), host(tmp_path / "table.jsonl")
    for table in (whole, broken):
        table.until("soft")
        table.type("/sendback Make it hurt.")
    whole.type(*[""] * 60)
    broken.close()
    assert "That is time" in cli("resume", tmp_path / "table.jsonl", "--model", "oracle", stdin="\n" * 60).said
    assert Session.peek(tmp_path / "table.jsonl").history.told == whole.session.history.told


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("/tell", "Name the player first"),
        ("/tell x{name} hello", "Did you mean {name}?"),
        ("/tell {name}", "Add what you say"),
        ("/say", "Say something"),
        ("/ruling", "No rule is in dispute"),
        ("/clue", "There is no /clue"),
        ("help", "Commands start with a slash"),
        ("word " * 500, "a facilitator gets 2,000"),
    ],
)
def test_a_slip_is_explained_and_records_nothing(host, typed, message):
    table = host()
    name = table.until("blocker")
    head = table.session.head
    assert message.format(name=name) in table.type(typed.format(name=name))
    assert table.session.head == head


@pytest.mark.parametrize("text", ["That's not a stupid idea.", "It's not that you have to.", "The boring bit is mine."])
def test_kind_words_are_not_taken_for_harsh_ones(text):
    assert not manner.harsh(text) and not manner.pushy(text)


def test_arguing_with_the_lawyer_points_at_the_ruling(host):
    table = host()
    name = table.until("lawyer")
    assert "/ruling settles it" in table.type(f"No {name}, that is not the rule.")
    assert table.outcomes("lawyer") == ["eased"]


@pytest.mark.parametrize(
    ("said", "asked"), [("Sorry {}, I didn't mean it like that.", False), ("Sorry {}, but less of that.", True)]
)
def test_an_apology_is_not_taken_for_a_request(host, said, asked):
    table = host()
    table.type(said.format(table.until("blocker")))
    assert bool(table.repl.host.unsettled) == asked == (not table.record.acts)
