"""The built-in players: their tables, their suspicions, their talk and the balance."""

from dataclasses import replace
from functools import cache

import pytest
from astronauts_table import GAME

from solo_ocean.batch.simulate import came_up, play_out
from solo_ocean.english.sentences import sentences
from solo_ocean.english.stems import topic_in
from solo_ocean.games.astronauts.oracle import suspicion, tables, tactics
from solo_ocean.games.astronauts.oracle.tables import EXPEDITIONS, table
from solo_ocean.games.astronauts.rules.scenes import COSTS
from solo_ocean.games.astronauts.rules.state import GM, Oddity
from solo_ocean.games.astronauts.rules.tracks import DISCORD
from solo_ocean.kernel.questions import MAX_NAME, Answer
from solo_ocean.kernel.setup import Agreement, Setup
from solo_ocean.log.session import Session
from solo_ocean.players.prompting import values
from solo_ocean.players.templates import Templates, placeholders
from solo_ocean.players.turns import Advice, Reply


def played(seed, until=lambda question: False, human=None, agreement=Agreement(), **options):  # noqa: B008
    session = Session.start(Setup("astronauts", seed, 4, human, options=options, agreement=agreement))
    return go_on(session, until)


def go_on(session, until):
    while session.question and not until(session.question):
        if session.question.key in ("floor", "aside"):
            session.submit(Reply(Answer(move="pass"), "human"))
        else:
            session.submit(GAME.oracle.reply(session.turn()))
    return session


def prose(session):
    return [line.text for line in session.history.told if line.kind == "prose"]


def test_every_row_is_whole():
    tags, costly = set(table("reading")["tag"]), [row for row in tables.tasks().values() if "loss" in row]
    for row in (*tables.tasks().values(), *tables.traits().values()):
        assert set(row["tags"]) <= tags, row["name"]
        assert len(", ".join(row.get("against", ()))) <= MAX_NAME, row["name"]
    assert all(row["kind"] in COSTS for row in costly)
    assert all(len(goal) <= MAX_NAME for goal in tables.goals())
    assert set(DISCORD) <= set(tables.repairs())
    listed = [task for name in EXPEDITIONS for mission in table(name)["mission"] for task in mission["task"]]
    assert all(tables.tasks()[task["name"]] is task for task in listed), "two tasks share a name"


@pytest.mark.parametrize("name", EXPEDITIONS)
def test_each_expedition_can_be_asked_for_and_two_seeds_tell_it_differently(name):
    one, other = (played(seed, expedition=name) for seed in (1, 2))
    assert one.position.state.goal == other.position.state.goal == table(name)["goal"]
    assert len(set(prose(one)) & set(prose(other))) < len(prose(one)) / 3
    assert len(set(prose(one))) > 0.9 * len(prose(one))


def test_hardly_a_sentence_is_said_twice_in_a_game():
    for seed in range(3):
        said = [one for text in prose(played(seed)) for one in sentences(text.replace('"', ""))]
        assert len(said) - len(set(said)) <= len(said) / 80


def test_a_premise_picks_the_expedition():
    for seed in range(4):
        session = played(seed, lambda question: question.key == "sheet", agreement=Agreement(premise="A lunar mine."))
        assert session.position.state.goal == table("moon")["goal"]


def test_no_prose_crosses_a_line_or_veil():
    agreement = Agreement(lines=("smoke", "daughter"), veils=("dust",))
    told = prose(played(1, agreement=agreement, expedition="mars"))
    assert len(told) > 40
    assert [text for text in told if topic_in(text, agreement.avoided)] == []


@pytest.mark.parametrize("human", [GM, 1])
def test_every_spark_has_a_prompt_and_fills_its_placeholders(human):
    ours, missing = Templates(GAME.key, GAME.oracle.ideas), set()
    session = Session.start(Setup("astronauts", 3, 4, human, options={"saboteur": "always"}))
    while session.question:
        turn = session.turn()
        reply = GAME.oracle.reply(turn)
        if reply.answer.text:
            spark = GAME.oracle.spark(turn, reply.answer.fields)
            name = spark.prompt or turn.question.key
            missing |= {f"{name}: {one}" for one in placeholders(ours.find(name)) - set(values(turn, spark.ideas))}
            assert "{" not in spark.text
        session.submit(reply)
    assert missing == set()


def test_a_brief_holds_no_secret_for_a_small_model_to_blurt():
    for name, template in Templates(GAME.key, GAME.oracle.ideas).all.items():
        if name.startswith("astronauts/") and template.opening and name != "astronauts/premise_new":
            assert 0 < len(template.brief.split()) <= 20, name
            assert "secret" not in placeholders(replace(template, body="")), name


def at_the_floor(**options):
    session = played(1, lambda question: question.key == "floor", human=1, **options)
    return session, [one.name for one in session.position.state.crew]


def test_whoever_the_human_names_answers_and_the_guilty_answer_as_the_innocent_do():
    session, names = at_the_floor(saboteur="always")
    session.submit(Reply(Answer(f"I asked {names[1]}. {names[3]}, are you the saboteur?"), "human"))
    turn = go_on(session, lambda question: question.key == "reply").turn()
    assert turn.question.seat == 4
    guilty, innocent = (replace(turn, view=replace(turn.view, saboteur=who)) for who in (4, None))
    assert GAME.oracle.reply(guilty) == GAME.oracle.reply(innocent)
    assert GAME.oracle.reply(guilty).answer.text.strip('"') in table("talk")["say"]["guilt"]


def test_suspicion_follows_who_was_there_and_an_alibi_clears():
    turn = played(1, lambda question: (question.key, question.seat) == ("pick", 2), saboteur="maybe").turn()

    def worst(*scenes):
        seen = replace(turn.view, oddities=tuple(Oddity(1, present, False) for present in scenes))
        return suspicion.suspects(replace(turn, view=seen))[0]

    assert worst().score < suspicion.UNEASY
    assert worst((2, 4)).face.seat == 4 and worst((2, 4)).score >= suspicion.SURE
    assert worst((1, 3, 4), (3, 2)).face.seat == 3


def test_the_gm_counts_the_traits_that_a_humans_words_bring_in():
    session = played(1, lambda question: (question.key, question.seat) == ("pick", 1), human=1)
    session.submit(Reply(Answer(fields={"pick": "mission"}), "human"))
    go_on(session, lambda question: question.key == "attempt")
    trait = session.position.state.crew[0].traits[3]
    session.submit(Reply(Answer(f"I do it my way: {trait}."), "human"))
    turn = go_on(session, lambda question: question.key == "stakes").turn()
    assert trait in GAME.oracle.advise(turn).fields["favours"].split(",")


def test_ask_settles_no_secret():
    assert GAME.reserved("Is Ben the SABOTEUR?") and GAME.reserved("Do I manage to fix it?")
    assert not GAME.reserved("Is there a spare filter in the lander?")


@cache
def games(saboteur, count=100):
    return [play_out(Setup("astronauts", seed, 4, options={"saboteur": saboteur})) for seed in range(count)]


def wins(tables):
    return sum(one.state.ending == "succeeded" for one in tables) / len(tables)


def test_the_balance_is_near_what_the_rules_ask():
    """With this few games the bands are widened by two standard errors. docs/figures.md has the full runs."""
    assert 0.45 <= wins(games("never")) <= 0.84
    assert 0.21 <= wins(games("always")) <= 0.65
    assert wins(games("always")) < wins(games("never"))


def test_a_crew_that_picks_only_mission_scenes_does_no_better(monkeypatch):
    tending = wins(games("never"))
    monkeypatch.setitem(tactics.DECISIONS, "pick", lambda turn, view: Advice({"pick": "mission"}))
    assert wins(games.__wrapped__("never")) <= tending


def test_the_crew_pursue_goals_catch_some_saboteurs_and_wrong_some_friends():
    seen = [came_up(one) for one in games("always")]
    assert set().union(*seen) == set(GAME.topics)
    assert all(0.1 < sum(topic in one for one in seen) / len(seen) < 0.7 for topic in ("exposure", "injustice"))
    tracks = [[goal.track for who in one.state.crew for goal in who.goals.values()] for one in games("never")]
    assert sum(3 in game for game in tracks) >= 0.16 * len(tracks)  # A quarter, less two standard errors.


def test_the_saboteur_strikes_only_where_others_could_be_blamed():
    oddities = [oddity for one in games("always") for oddity in one.state.oddities]
    assert oddities and all(len(oddity.present) >= 3 for oddity in oddities)


@pytest.mark.parametrize("topic", ["confront", "exposure", "injustice", "neglect"])
def test_the_oracle_steers_toward_a_rule_that_is_to_be_shown(topic):
    setups = (
        Setup("astronauts", n, 4, options={"saboteur": "always"}, agreement=Agreement(show=(topic,))) for n in range(8)
    )
    assert sum(topic in came_up(one) for one in games("always")[:8]) < sum(
        topic in came_up(play_out(s)) for s in setups
    )
