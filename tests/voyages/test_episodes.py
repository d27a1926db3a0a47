"""The oracle's episodes, its reading of the human, its prompts, and the balance that it plays to."""

from dataclasses import replace

import pytest
from voyages_table import VOYAGES

from solo_ocean.batch.simulate import came_up, play_out, simulate
from solo_ocean.english.stems import topic_in
from solo_ocean.english.tidy import tidy
from solo_ocean.games.voyages.oracle.tables import parts, table
from solo_ocean.games.voyages.rules.state import CAPTAIN, GM, SECTIONS
from solo_ocean.kernel.questions import Answer
from solo_ocean.kernel.setup import Agreement, Setup
from solo_ocean.log.session import Session
from solo_ocean.players import guards
from solo_ocean.players.prompting import values
from solo_ocean.players.templates import Templates, placeholders
from solo_ocean.players.turns import Reply

EPISODES = table("episodes")["episode"]
TEMPLATES = Templates("voyages", VOYAGES.oracle.ideas)


def turns(session, until=None, title=None):
    """Each turn, with the oracle's reply, which is then given."""
    while session.question and session.question.key != until:
        turn = session.turn()
        turn = replace(turn, given={"title": title}) if title and turn.question.key == "stage" else turn
        reply = VOYAGES.oracle.reply(turn)
        yield turn, reply
        session.submit(reply)


def played(setup, until=None):
    session = Session.start(setup)
    list(turns(session, until))
    return session


def prose(session):
    return [line.text for line in session.story(None).lines() if line.kind == "prose"]


def say(session, text):
    """The human's words, and the prose or the question to the human that they lead to."""
    session.submit(Reply(Answer(text), "human"))
    while not (session.question.prose or session.question.seat == session.setup.human):
        session.submit(VOYAGES.oracle.reply(session.turn()))
    return session.question


@pytest.mark.parametrize("episode", EPISODES, ids=lambda episode: episode["title"])
def test_an_episode_is_whole(episode):
    assert len(episode["act"]) == 3 and [len(act["worse"]) for act in episode["act"]] == [1, 1, 2]
    for act in episode["act"]:
        assert len({act["resolved"], act["ruin"], act["salvaged"]}) == 3
        assert [len(parts(row)) for row in (*act["plans"], *act["worse"])] == [3] * (len(SECTIONS) + len(act["worse"]))
        assert ("unknown" in act["keywords"], "dramatic" in act["keywords"]) == ("secret" in act, "entrance" in act)


@pytest.mark.parametrize(("seed", "title"), list(enumerate([*(row["title"] for row in EPISODES), "My own"])))
def test_every_spark_has_a_filled_prompt_and_passes_the_guards(seed, title):
    """`/auto` has the table answer the human's questions too."""
    session, stopped = Session.start(Setup("voyages", seed, 3 + seed % 3, seed % 4)), []
    for turn, reply in turns(session, title=title):
        if not (text := reply.answer.text):
            continue
        question, spark = turn.question, VOYAGES.oracle.spark(turn, reply.answer.fields)
        template = TEMPLATES.find(spark.prompt or question.key)
        assert placeholders(template) <= set(values(turn, spark.ideas)) and "{" not in text
        try:
            context = guards.Context(turn.view.cast(), question.seat, turn.human, question.facts)
            stopped += [text] * (guards.vet(tidy(text, ""), context) != text)
        except guards.Rejected as fault:
            stopped.append(f"{fault}: {text}")
    assert len(stopped) <= 1, stopped


def test_an_opening_that_is_handed_over_comes_with_a_short_brief():
    ours = [template for name, template in TEMPLATES.all.items() if name.startswith("voyages/") and template.opening]
    ours.remove(TEMPLATES.all["voyages/premise_new"])  # It is asked before there is a story to read.
    assert len(ours) > 25 and all(0 < len(template.brief.split()) <= 20 for template in ours)


def test_a_mission_follows_one_episode_and_the_next_is_another():
    session = played(Setup("voyages", 3, 4, options={"episodes": 2}))
    state, names = session.position.state, [step.answer.fields.get("name") for step in session.history.steps()[1:]]
    first, second = state.flown[0][0], state.mission.title
    acts = [act["name"] for row in EPISODES if row["title"] == first for act in row["act"]]
    assert first != second and [name for name in names if name in acts] == acts
    told = prose(session)
    assert len(set(told)) > 0.95 * len(told)


def test_a_premise_sets_the_stage_and_leaves_a_model_to_invent():
    session = Session.start(Setup("voyages", 1, 4, agreement=Agreement(premise="A moon has hatched.")))
    sparks = {
        turn.question.key: VOYAGES.oracle.spark(turn, reply.answer.fields)
        for turn, reply in turns(session, until="plan")
        if reply.answer.text
    }
    assert sparks["stage"].text == "A moon has hatched." and sparks["situation"].prompt == "invent"


def logged(text):
    """A human Captain's log for The Lamplighter, and the game at its first scene."""
    session = Session.start(Setup("voyages", 1, 4, CAPTAIN))
    list(turns(session, until="log", title="The Lamplighter"))
    session.submit(Reply(Answer(text), "human"))
    list(turns(session, until="scene"))
    return session


@pytest.mark.parametrize(
    "log",
    [
        "Captain's log. We must repair the beacon before smugglers, pirates or tourists are hurt.",
        "Somebody has tampered with that old lighthouse, and I mean to have a word with them.",
        "Captain's log, stardate 4523.3. We have been ordered to investigate. I have a bad feeling about this one.",
        "We go in carefully, shields up, and find out what is wrong.",
    ],
)
def test_a_log_that_takes_up_the_hook_or_is_vague_keeps_the_episode(log):
    session = logged(log)
    list(turns(session, until="floor"))
    assert session.position.state.places == ["The edge of the Shoals"]


def test_a_captain_who_logs_another_mission_is_followed():
    log = "Captain's log. Pirates have stolen the Emperor's prize goat, and we will get it back before the wedding."
    session = logged(log)
    turn = session.turn()
    spark = VOYAGES.oracle.spark(turn, {"place": "The bridge"})
    assert (spark.prompt, spark.ideas["mission"]) == ("invent", log)
    start = len(prose(session))
    list(turns(session))
    assert session.ending and not [text for text in prose(session)[start:] if "beacon" in text or "Shoals" in text]


@pytest.mark.parametrize(
    ("aim", "kept"), [("find the daughter's survey boat", True), ("chase the goat thieves", False)]
)
def test_so_is_one_who_amends_it(aim, kept):
    session = logged("We must mend the beacon.")
    list(turns(session, until="floor"))
    session.submit(Reply(Answer(move="amend"), "human"))
    session.submit(Reply(Answer(f"We will {aim}."), "human"))
    list(turns(session, until="stakes"))
    assert (session.position.state.now.name == "The false channel") == kept


def test_no_prose_crosses_a_line_or_veil():
    agreement = Agreement(lines=("children", "fire"), veils=("poison",))
    told = prose(played(Setup("voyages", 2, 4, agreement=agreement)))
    assert len(told) > 30 and [text for text in told if topic_in(text, agreement.avoided)] == []


@pytest.mark.parametrize("key", ["scene", "situation", "stakes", "deed", "resolved"])
def test_a_second_telling_differs_and_a_struck_one_is_not_handed_to_a_model(key):
    turn = played(Setup("voyages", 3, 4), until=key).turn()
    first = VOYAGES.oracle.reply(turn).answer
    assert VOYAGES.oracle.spark(replace(turn, retries=1), first.fields).text != first.text
    again = VOYAGES.oracle.spark(replace(turn, retries=1, struck=(first.text,)), first.fields)
    assert first.text not in again.text and first.text not in again.ideas.values()


def test_whoever_is_addressed_answers():
    session = played(Setup("voyages", 1, 5, CAPTAIN), until="floor")
    players = session.position.state.players
    doctor = next(player for player in players if player.officer.section == "Medical")
    for text, seat, who in (
        (f"What do you make of it, {players[2].second.name.lower()}?", 3, players[2].second.name),
        ("Doctor, how are the crew?", doctor.seat, doctor.officer.name),
        (f"{players[2].officer.name} is worried. Doctor, should we be?", doctor.seat, doctor.officer.name),
        ("I open a channel and hail them.", GM, "GM"),
    ):
        assert say(session, text).seat == seat
        assert session.submit(VOYAGES.oracle.reply(session.turn()))[0].who == who


@pytest.mark.parametrize(
    ("text", "asked", "pool"),
    [
        ("How long do we have?", "reply", ""),
        ("Good work, everyone.", "reply", ""),
        ('"Hard to port, and all power to the screens!"', "dice", "+1 Command"),
        ("I rally the crew with a speech.", "dice", "+1 Command"),
        ("I pick up a chair.", "dice", "1d10 (1 to start)"),
    ],
)
def test_on_the_humans_turn_talk_is_free_and_an_attempt_gets_its_dice(text, asked, pool):
    question = say(played(Setup("voyages", 1, 4, CAPTAIN), until="action"), text)
    assert question.key == asked and pool in question.ask


@pytest.mark.parametrize("topic", VOYAGES.topics)
def test_any_topic_can_be_brought_up(topic):
    tables = (play_out(Setup("voyages", seed, 4, agreement=Agreement(show=(topic,)))) for seed in range(6))
    assert any(topic in came_up(played_out) for played_out in tables)


def test_the_default_table_usually_succeeds():
    assert 0.6 <= simulate(Setup("voyages", 0, 4), 40)["win_rate"] <= 0.85
