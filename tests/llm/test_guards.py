"""The guards alone, on many phrasings. Mara is the human's, and Tomas is speaking."""

import tomllib
from pathlib import Path

import pytest

from solo_ocean.english.tidy import tidy
from solo_ocean.kernel.questions import Facts
from solo_ocean.kernel.setup import Setup
from solo_ocean.kernel.view import Figure
from solo_ocean.log.session import Session
from solo_ocean.players import guards

CASES = tomllib.loads(Path(__file__).with_name("prose.toml").read_text("utf-8"))
PARAGRAPH = "The corridor ends at a steel door with a wheel. Black water seeps from under it and pools around our feet."


def context(dead=False, outcome="", human="Mara", dying=(), **more):
    cast = [Figure(0, human), Figure(1, "Tomas"), Figure(2, "Ines"), Figure(3, "Joel", alive=not dead)]
    return guards.Context(**{"cast": cast, "seat": 1, "human": 0, "facts": Facts(outcome, dying), **more})


def verdict(text, **situation):
    """The prose that is kept, or the name of the fault."""
    try:
        return guards.vet(tidy(text, "Tomas"), context(**situation))
    except guards.Rejected as rejected:
        return rejected.fault


def verdicts(group):
    for line in group["lines"]:
        text, _, target = line.partition(" => ")
        situation = {"dead": group.get("dead", False), "outcome": group.get("outcome", "")}
        yield text, verdict(text, names=[target] if target else [], **situation)


def label(group):
    return (
        "-".join(filter(None, (group.get("fault"), group.get("outcome"), "dead" * group.get("dead", False)))) or "any"
    )


@pytest.mark.parametrize("group", CASES["good"], ids=label)
def test_near_misses_pass_untouched(group):
    assert [(text, kept) for text, kept in verdicts(group) if kept != text] == []


@pytest.mark.parametrize("group", CASES["bad"], ids=label)
def test_faults_are_rejected_for_the_right_reason(group):
    assert [(text, kept) for text, kept in verdicts(group) if kept != group["fault"]] == []


@pytest.mark.parametrize("group", CASES["trimmed"], ids=lambda group: group["kept"])
def test_the_good_part_is_kept(group):
    assert [(text, kept) for text, kept in verdicts(group) if kept != group["kept"]] == []


@pytest.mark.parametrize("group", CASES["good"], ids=label)
def test_good_prose_is_never_stopped_while_it_streams(group):
    situation = context(group.get("dead", False), group.get("outcome", ""))
    lines = [line.partition(" => ")[0] for line in group["lines"]]
    assert [
        line[:end] for line in lines for end in range(1, len(line), 2) if guards.cut(line[:end], situation)[1]
    ] == []


def test_a_doubtful_sentence_is_hidden_at_once_and_judged_when_it_ends():
    assert guards.cut("The pump coughs. Mara decides to", context()) == ("The pump coughs.", None)
    kept, why = guards.cut("The pump coughs. Mara decides to go.", context())
    assert (kept, why.fault, why.subject) == ("The pump coughs.", "puppet", "Mara")


@pytest.mark.parametrize(
    ("name", "called"), [("Mara Voss", "Mara"), ("Dr. Okafor", "Okafor"), ("Łucja 海", "Łucja 海"), ("R(2)*", "R(2)*")]
)
def test_any_name_is_protected(name, called):
    assert verdict(f"The pump coughs twice. {called} opens the hatch.", human=name) == "The pump coughs twice."


def test_the_model_may_play_the_humans_survivor_when_asked_to():
    assert verdict("Mara opens the hatch.", seat=0) == "Mara opens the hatch."


def test_the_opening_is_not_held_against_the_model():
    opening = "Mara signs every order. As for Ines,"
    assert verdict(f"{opening} she typed them up.", opening=opening) == f"{opening} she typed them up."
    assert verdict(opening, opening=opening) == "empty"


@pytest.mark.parametrize("text", ["I breathe my last.", "Tomas dies in the dark."])
def test_those_whom_the_rules_kill_may_die(text):
    assert verdict(text) == "death"
    assert verdict(text, dying=("Tomas",)) == text


def test_a_dead_seat_narrates_but_not_as_its_survivor():
    assert verdict("I open the hatch.", dead=True, seat=3) == "ghost"
    assert verdict("The hatch hangs open.", dead=True, seat=3) == "The hatch hangs open."


@pytest.mark.parametrize(
    "again",
    [
        PARAGRAPH,
        PARAGRAPH.upper(),
        "The corridor ends at an iron door with a wheel. Dark water seeps from beneath it and pools around our boots.",
        "Black water seeps from under it and pools around our feet. The corridor ends at a steel door with a wheel.",
        "I lift the lamp and look about. Black water seeps from under it and pools around our feet.",
        "Something is breathing in the vent. I wait. Something is breathing in the vent.",
    ],
)
def test_repeats_are_rejected(again):
    assert verdict(again, earlier=["Yes.", PARAGRAPH]) == "repeat"


def test_a_short_echo_is_a_repeat_only_of_the_last_speakers():
    said, others = '"It is a sound."', ["I wait.", "The lamp dims."]
    assert verdict(said, earlier=[*others, f"I shrug. {said}"]) == "repeat"
    assert verdict(said, earlier=[f"I shrug. {said}", *others]) == said


@pytest.mark.parametrize("text", ["Yes.", "I put my shoulder to the steel door. The black water is at my ankles now."])
def test_taking_up_earlier_words_is_no_repeat(text):
    assert verdict(text, earlier=["Yes.", PARAGRAPH]) == text


def test_lines_and_veils_are_kept_out():
    assert verdict("A spider drops onto my sleeve.", avoided=["spiders"]) == "topic"


@pytest.mark.parametrize(
    "unit", ['"', " ", "a", "\n", "[", "1", "<think>", "' 'A", "she ", "if ", "海", "roll a ", "Mara. "]
)
def test_junk_is_dealt_with(unit):
    """A pattern that backtracked would hang here."""
    junk = (unit * 20_000)[:20_000]
    assert verdict(junk, dead=True, outcome="lost", names=["the log"], earlier=[junk]) in guards.WHY


@pytest.mark.parametrize("seed", range(2))
def test_the_oracles_own_prose_passes(seed):
    session, stopped, told = Session.start(Setup("ocean", seed, 4, 0, "Mara")), [], 0
    while session.question:
        turn = session.turn()
        reply = session.game.oracle.reply(turn)
        if text := reply.answer.text:
            told += 1
            names = session.game.oracle.spark(turn, reply.answer.fields).names
            situation = guards.Context(turn.view.cast(), turn.question.seat, 0, turn.question.facts, names)
            try:
                stopped += [text] * (guards.vet(tidy(text, ""), situation) != text)
            except guards.Rejected:
                stopped.append(text)
        session.submit(reply)
    assert len(stopped) < told * 0.03, stopped
