"""The oracle's stories: varied, built on what went before, and within the table's lines."""

from dataclasses import replace

import pytest
import variety

from solo_ocean.batch.simulate import simulate
from solo_ocean.english.stems import topic_in
from solo_ocean.games.ocean.oracle import draws, keywords
from solo_ocean.games.ocean.oracle.tables import stakes, table
from solo_ocean.games.ocean.rules.gear import CONDITIONS
from solo_ocean.kernel.questions import Answer
from solo_ocean.kernel.setup import Agreement, Setup
from solo_ocean.log.session import Session
from solo_ocean.players.turns import Reply


def played(seed, agreement=Agreement(), until=None):  # noqa: B008
    session = Session.start(Setup("ocean", seed, 4, agreement=agreement))
    while session.question and session.question.key != until:
        session.submit(session.game.oracle.reply(session.turn()))
    return session


def prose(session, *keys):
    return [step.answer.text for step in session.history.steps() if step.key in keys and step.answer.text]


def severities(session):
    """Of each stakes that was set, in order, found by the longest stretch of its row without a placeholder."""
    rows = [row for kind in ("person", "place", "way_out", "answers", "bond") for row in stakes(kind)]
    marks = {max(row["loss"].replace("{roller}", "{target}").split("{target}"), key=len): row for row in rows}
    told = prose(session, "stakes")
    return [marks[max((mark for mark in marks if mark in text), key=len)]["severity"] for text in told]


def test_two_seeds_tell_different_stories():
    one, other = (set(prose(played(seed), "wake", "talk", "stakes", "clue", "truth")) for seed in (1, 2))
    assert len(one & other) < len(one) / 10


def test_no_scene_or_clue_comes_twice_in_a_game():
    told = prose(played(3), "scene", "clue", "truth", "wake")
    assert len(told) == len(set(told)) > 30


def test_a_mystery_follows_one_storyline_to_its_truth():
    session = played(3)
    assert session.ending == "won"
    for mystery in session.position.state.mysteries:
        (arc,) = [row for row in table("mysteries")["arc"] if row["truth"] == session.history.prose(mystery.truth)]
        for clue, row in zip(mystery.clues, arc["clue"], strict=True):
            assert row["fact"] in session.history.prose(clue.ref)


def test_a_clue_retold_in_other_words_keeps_its_storyline():
    session = played(4, until="clue")
    turn = replace(session.turn(), retries=2)  # Not the storyline that the shuffle puts first.
    title = turn.question.about["mystery"]
    arc = draws.arc(turn, next(one for one in turn.view.mysteries if one.title == title))
    session.submit(Reply(Answer(f"It takes me a while to see it. {arc['clue'][0]['fact']}"), "model"))
    turn = session.turn()
    assert draws.arc(turn, next(one for one in turn.view.mysteries if one.title == title)) is arc


@pytest.mark.parametrize(("level", "first", "last"), [("firm", 1, 2), ("harsh", 1, 3), ("brutal", 2, 3)])
def test_stakes_grow_and_follow_the_agreed_level(level, first, last):
    found = severities(played(4, Agreement(stakes=level)))
    assert (found[0], found[-1]) == (first, last)


def test_stakes_vary_in_what_they_endanger():
    kinds = {step.answer.fields["kind"] for step in played(4).history.steps() if step.key == "stakes"}
    assert kinds == {"person", "place", "way_out", "answers", "bond"}


@pytest.mark.parametrize("seed", [1, 2])
def test_no_prose_crosses_a_line_or_veil(seed):
    agreement = Agreement(lines=("blood", "teeth"), veils=("drowning", "fire"))
    told = [line.text for line in played(seed, agreement).story(None).lines() if line.kind == "prose"]
    assert len(told) > 100
    assert [text for text in told if topic_in(text, agreement.avoided)] == []


def test_the_default_table_usually_wins_and_sometimes_does_not():
    report = simulate(Setup("ocean", 0, 4), 200)
    assert 0.53 <= report["win_rate"] <= 0.9  # 60%, less two standard errors. docs/figures.md has the full run.
    assert all(report["endings"].values())


def test_the_tables_name_each_thing_once_and_only_conditions_that_exist():
    rooms, roaming = table("places")["place"], table("obstacles")["obstacle"]
    obstacles = [room["obstacle"] for room in rooms] + roaming
    people = [name for names in table("people")["names"].values() for name in names]
    for names in ([row["name"] for row in rooms + obstacles], people, table("stakes")["sources"]):
        assert [name for name in names if names.count(name) > 1] == []
    involved = {one for row in obstacles for part in (row, *row["way"]) for one in part["involves"]}
    assert involved <= set(CONDITIONS)


def test_every_stakes_row_names_what_is_lost_and_can_be_found_again():
    for row in table("stakes")["stakes"]:
        told = {key: row[key].format(target="Ann", roller="Bob") for key in ("loss", "then", "paid", "after")}
        assert all("Ann" in told[key] for key in ("loss", "paid", "after"))
        assert draws.stakes_row(row["kind"], told["loss"], "Ann", "Bob") is row


def test_repeats_are_measured_between_games_and_within_one():
    repeats = variety.Repeats()
    for used in (["a", "b", "b"], ["a", "c"], ["d", "e"]):
        repeats.add(used)
    assert (repeats.shared, repeats.again) == pytest.approx((1 / 6, 1 / 7))


def test_games_share_few_of_their_sentences():
    found = variety.measure(played(seed) for seed in (1, 2, 3, 4))
    assert found["sentences"].shared < 0.2
    assert found["sentences"].again < 0.02


def test_how_an_approach_begins_never_changes_what_it_involves():
    leads = table("talk")["leads"] + table("talk")["marked_leads"]
    assert [lead for lead in leads if keywords.involves("", f"{lead} do it.", [])] == []


def test_a_remark_with_a_question_word_in_it_is_not_answered_as_a_question():
    session = played(1, until="talk")
    session.submit(Reply(Answer('"Walk where I walk," I say. "If it holds me, it\'ll hold you."'), "oracle"))
    assert session.question.key == "reply"
    assert session.game.oracle.spark(session.turn(), {}).prompt in ("reply_agree", "reply_disagree")
