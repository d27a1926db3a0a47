"""Every game's rubric, drills, crib and rules calls."""

from string import Formatter

import pytest

from solo_ocean.games import FOLDERS, find
from solo_ocean.host.options import GameOptions
from solo_ocean.kernel.dice import Luck
from solo_ocean.players.templates import Templates
from solo_ocean.practice.coach.attempt import Attempt
from solo_ocean.practice.coach.judges.chat import Quiz
from solo_ocean.practice.coach.marking import mark
from solo_ocean.practice.coach.pairs import as_call
from solo_ocean.practice.coach.rubric import crib_of, drills_of, rubric_of
from solo_ocean.practice.coach.situations import situation


def having(name):
    return [key for key in FOLDERS if find(key).folder and (find(key).folder / name).is_file()]


DRILLS = [(key, name) for key in having("drills.toml") for name in drills_of(find(key)).drills]
LESSONS = [(key, name) for key in having("drills.toml") for name in drills_of(find(key)).explain]


def setup(key, seed):
    return GameOptions(seed=seed).setup(find(key), human=False)


@pytest.mark.parametrize("key", having("rubric.toml"))
def test_code_alone_finds_each_example_neither_weak_nor_strong(key):
    rubric = rubric_of(find(key))
    for name, kind in rubric.kinds.items():
        assert mark(rubric.of(name), Attempt(kind.example, "", rubric.words), None).verdict == "unsure", name


@pytest.mark.parametrize("key", having("rubric.toml"))
def test_every_pattern_compiles_and_none_matches_just_anything(key):
    rubric = rubric_of(find(key))
    attempt = Attempt("Zork quux.", "", rubric.words)
    for criterion in rubric.criteria.values():
        rules = (*criterion.faults, *criterion.signs)
        for pattern in filter(None, (criterion.focus, *(part for one in rules for part in (one.lacks, one.when)))):
            assert not attempt.search(pattern, "A " * 40, "Xyzzy") or "{60}" in pattern
        assert not any(attempt.search(rule.finds, "A " * 40, "Xyzzy") for rule in rules if rule.finds)


@pytest.mark.parametrize("key", having("rubric.toml"))
def test_every_prompt_is_a_quiz_whose_tests_are_not_among_its_examples(key):
    templates = Templates(key, ())
    for prompt in {criterion.prompt for criterion in rubric_of(find(key)).criteria.values()} - {""}:
        quiz = Quiz.parse(prompt, templates.find(prompt).body)
        assert not set(quiz.tests) & set(quiz.examples)
        assert {word for _, word in quiz.tests} | quiz.good <= {word for _, word in quiz.examples}


@pytest.mark.parametrize(("key", "name"), DRILLS)
def test_a_drill_has_fresh_situations_with_every_blank_filled(key, name):
    drill, rubric = drills_of(find(key)).drills[name], rubric_of(find(key))
    first, second = (situation(drill, rubric, setup(key, seed)) for seed in (1, 2))
    assert first.lines != second.lines
    assert first.lines and first.example and len(first.lines) >= drill.after
    for template, filled in ((drill.task, first.task), (drill.situation, first.told)):
        parts = list(Formatter().parse(template))
        assert len(filled) >= sum(len(words) + bool(blank) for words, blank, *_ in parts)
        assert "  " not in filled and " ." not in filled and filled == filled.strip()


@pytest.mark.parametrize(("key", "name"), LESSONS)
def test_a_rule_comes_up_in_play_and_its_example_makes_every_point(key, name):
    lesson, rubric = drills_of(find(key)).explain[name], rubric_of(find(key))
    assert situation(lesson, rubric, setup(key, 1)).lines
    report = mark(lesson.criteria, Attempt(lesson.example, "", rubric.words), None)
    assert [(one.key, one.outcome) for one in report.having("missed", "unsure")] == [("right", "unsure")]
    assert not mark(lesson.criteria, Attempt("Just have fun with it.", "", rubric.words), None).having("met")


@pytest.mark.parametrize("key", having("pairs.toml"))
def test_each_pair_can_be_answered_and_neither_side_nor_length_gives_it_away(key):
    rubric, pairs = rubric_of(find(key)), drills_of(find(key)).pair
    calls = [as_call(pair, rubric, Luck(at, "pair")) for at, pair in enumerate(pairs)]
    for pair, call in zip(pairs, calls, strict=True):
        assert f"{call.right['better'].upper()}: {pair.better}" in call.situation
        assert pair.misses in call.fields[1].options
    assert {call.right["better"] for call in calls} == {"a", "b"}
    assert 0.3 <= sum(len(one.worse) > len(one.better) for one in pairs) / len(pairs) <= 0.7


@pytest.mark.parametrize("key", having("crib.md"))
def test_the_crib_fits_a_page(key):
    rows = crib_of(find(key)).splitlines()
    assert len(rows) <= 60 and max(map(len, rows)) <= 80


@pytest.mark.parametrize("key", [key for key in FOLDERS if find(key).calls])
def test_every_call_has_a_reason_and_right_answers_that_are_on_offer(key):
    calls = [find(key).calls(Luck(seed, "call")) for seed in range(200)]
    assert len({call.situation for call in calls}) > 50
    for call in calls:
        asked = [field for field in call.fields if field.applies(call.right)]
        assert call.why and {field.name for field in asked} == set(call.right)
        for field in asked:
            field.check(call.right[field.name])
