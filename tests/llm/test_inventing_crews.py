"""The inventing player in Voyages and Astronauts, through the real client."""

from contextlib import ExitStack, closing
from dataclasses import replace

import pytest
from mock_server import MockServer, Stream, filled_form
from model_table import ModelTable

from solo_ocean.english.tidy import shortened
from solo_ocean.export.formats import FORMATS, Style
from solo_ocean.games import find
from solo_ocean.games.voyages.briefs import brief
from solo_ocean.host.commands import commands_for
from solo_ocean.host.host import Host
from solo_ocean.kernel.questions import TABLE, Answer
from solo_ocean.kernel.setup import Agreement, Setup
from solo_ocean.kernel.talk import EVERYONE
from solo_ocean.kernel.words import tokens
from solo_ocean.llm.llama_cpp import FEW_WORDS
from solo_ocean.log.verify import verify
from solo_ocean.players.turns import Advice, Reply

LOG = "We are carrying a whale-singer to her trial at Vesper."
SECRET = "The magistrate drowned the choir himself, and forged her confession"
PLOT = f"Outsider: Magistrate Orlo\nManner: slow and courteous\nSecret: {SECRET}."


@pytest.fixture
def seat(tmp_path):
    with ExitStack() as stack:

        def seat(game, human=1, llama=False, seed=5, premise="", guided=False, **options):
            server = stack.enter_context(MockServer(filled_form, llama=llama))
            setup = Setup(game, seed, 4, human, "Mara" if human else "", "", options, Agreement("", premise=premise))
            table = ModelTable(server, tmp_path / f"{game}{id(server)}", setup=setup, guided=guided, context=4096)
            return stack.enter_context(closing(table))

        yield seat


def until(table, key, **wanted):
    def reached(turn, advice):
        return turn.question.key == key and all(getattr(turn.question, name) == one for name, one in wanted.items())

    return table.skip_until(reached)


def say(table, text):
    table.session.submit(Reply(Answer(text), "human"))


@pytest.fixture
def plotted(seat):
    table = seat("voyages")
    until(table, "log")
    say(table, LOG)
    table.server.queue("Aim: bring a whale-singer to her trial", PLOT)
    table.model()
    table.model()
    return table


@pytest.mark.parametrize("llama", [False, True])
@pytest.mark.parametrize(
    ("game", "human", "options"),
    [("voyages", None, {"episodes": 2}), ("voyages", 0, {}), ("astronauts", 1, {"saboteur": "always"})],
)
def test_a_model_that_fills_its_forms_writes_the_whole_game(seat, game, human, options, llama):
    table = seat(game, human, llama, premise="A comet is a seed vault.", **options)
    while table.session.question:
        table.model_regardless()
    told = [step for step in table.session.history.steps() if step.answer and step.answer.text]
    assert {step.author for step in told} <= {"model", "stand_in"}
    assert sum(step.author == "stand_in" for step in told) <= len(told) // 20
    assert verify(table.path)["ok"]
    assert max(tokens(request.prompt) for request in table.server.requests) < 4096 - 200


@pytest.mark.parametrize("game", ["voyages", "astronauts"])
@pytest.mark.parametrize("junk", ["", "none", "Outsider: {x}\nTold: Mara dies.\nTarget: 9 dice\nFirst: a, b, c, d"])
def test_whatever_it_answers_the_game_ends_soundly(seat, game, junk):
    table = seat(game)
    table.server.answer = lambda request: Stream(junk)
    while not table.session.ending:
        table.model_regardless()
    assert verify(table.path)["ok"]


def test_the_episode_is_plotted_from_the_captains_own_log(plotted):
    assert LOG in plotted.server.requests[-1].messages[-1]["content"].rpartition("You are the GM")[2]
    assert plotted.session.position.state.mission.aim == "bring a whale-singer to her trial"


def test_a_local_model_is_let_copy_the_mission_from_the_captains_log(seat):
    table = seat("voyages", llama=True)
    until(table, "log")
    say(table, LOG)
    table.server.queue(" tow the barge to port.", " carry a whale-singer to her trial.")
    assert table.model().answer.fields == {"aim": "carry a whale-singer to her trial"}
    request = table.server.requests[-2]
    assert LOG in request.messages[-1]["content"]
    assert (request.body["temperature"], request.body["dry_multiplier"]) == (0, 0)


def test_only_the_gm_knows_the_secret_until_it_is_paid_off(plotted):
    session, knew = plotted.session, set()
    while session.question.key != "twist":
        seat, sent = session.question.seat, len(plotted.server.requests)
        plotted.model_regardless()
        knew |= {seat for request in plotted.server.requests[sent:] if SECRET in request.prompt}
    assert knew == {0}
    assert all(SECRET not in repr(session.view(seat)) for seat in (None, 1, 2, 3, 4))
    assert all(SECRET not in export.render(session, Style(annotate=True)) for export in FORMATS.values())
    plotted.server.queue(f"Told: {SECRET}.")
    assert plotted.model().author == "model" and session.position.state.mission.revealed


def test_a_secret_that_is_blurted_is_neither_drafted_nor_kept(plotted):
    until(plotted, "scene")
    plotted.server.queue(*[f"Place: Court\nTold: Rain falls. {SECRET}. Bells ring."] * 2)
    reply = plotted.ai.reply(replace(plotted.session.turn(), steer="rain"))
    assert (reply.author, reply.why) == ("stand_in", "the reply said too much")
    assert "Rain falls." in plotted.screen.drafts and "magistrate" not in " ".join(plotted.screen.drafts)


def test_the_oracle_tells_a_models_secret_if_it_has_to_take_over(plotted):
    until(plotted, "twist")
    assert plotted.oracle()[0].text == f"{SECRET}."


def test_an_outsider_answers_in_their_own_voice(plotted):
    until(plotted, "floor")
    say(plotted, "Magistrate, what is the charge?")
    plotted.server.queue("Does: chatting\nTo: Magistrate Orlo", 'Told: "Singing, Captain."')
    plotted.model()
    plotted.model()
    line = plotted.session.story(1).lines()[-1]
    assert (line.label, line.text) == ("Magistrate Orlo", '"Singing, Captain."')
    assert "slow and courteous" in plotted.server.requests[-1].prompt


def test_the_next_scene_is_where_the_captain_sets_out_for(plotted):
    until(plotted, "floor")
    say(plotted, "We beam down to the courthouse.")
    plotted.server.queue("Does: choosing where to go\nTo: nobody\nPlace: the courthouse")
    while plotted.session.position.state.mission.scenes < 2:
        plotted.model()
    assert plotted.session.position.state.here == "The courthouse"


def test_an_officers_plan_is_asked_with_the_captains_orders(plotted):
    until(plotted, "action")
    say(plotted, "Nobody fires a shot.")
    plotted.skip_until(lambda turn, advice: turn.question.key == "plan" and not advice.move)
    plotted.model()
    assert "orders: «Nobody fires a shot.»" in plotted.server.requests[-1].prompt


def test_a_later_mission_is_told_what_an_earlier_one_left(plotted):
    until(plotted, "another")
    plotted.session.submit(Reply(Answer(fields={"another": "yes"}), "human"))
    plotted.model()
    question = plotted.server.requests[-1].prompt.rpartition("You are the GM")[2]
    assert "Magistrate Orlo" in question and SECRET in question


@pytest.mark.parametrize("llama", [False, True])
@pytest.mark.parametrize("guided", [False, True])
def test_a_seats_prompt_holds_the_plan_that_was_on_screen(seat, guided, llama):
    table = seat("voyages", None, llama, guided=guided)
    table.skip_to("deed")
    shown = [line.text for line in table.session.story(None).lines() if line.kind == "rule"]
    prompt, roll = table.next_prompt(), next(one for one in reversed(shown) if " rolls " in one)
    assert next(one for one in reversed(shown) if "'s plan: " in one) in prompt
    assert (roll in prompt) == (not guided and not llama)


@pytest.mark.parametrize("llama", [False, True])
@pytest.mark.parametrize("guided", [False, True])
def test_a_witness_knows_the_scene_and_nobody_else_does(seat, guided, llama):
    table, deed = seat("astronauts", llama=llama, guided=guided), "I hide a tortoise in the glove box."
    session = table.session
    table.skip_until(lambda turn, advice: turn.question.key == "pick" and turn.question.seat == 4)
    for answer in ({"pick": "personal"}, {"aim": "personal"}, {"join": "stay"}, {"join": "watch"}, {"join": "stay"}):
        session.submit(Reply(Answer(fields=answer), "oracle"))
    say(table, deed)
    until(table, "floor")
    for asked, knows in ((3, False), (2, True)):
        say(table, f"{session.position.state.astronaut(asked).name}, what did you see?")
        table.oracle()
        assert (deed in table.next_prompt()) == knows
        assert ("tortoise" in table.oracle()[0].text) == knows


@pytest.mark.parametrize("llama", [False, True])
def test_the_saboteur_is_held_to_one_account(seat, llama):
    table = seat("astronauts", llama=llama, seed=15, saboteur="always")
    state = lambda: table.session.position.state  # noqa: E731
    table.skip_until(lambda turn, advice: turn.question.key == "account" and turn.question.seat == state().saboteur)
    say(table, lie := "I was feeding the tortoise.")
    until(table, "floor")
    say(table, f"{state().astronaut(state().saboteur).name}, where were you?")
    table.oracle()
    prompt = table.next_prompt()
    assert f"never change it: «{lie}»" in prompt and lie in table.oracle()[0].text
    assert ("you are the saboteur" in prompt) != llama  # A small model would blurt it out.


def test_an_astronaut_does_not_tell_their_goal_aloud(seat):
    table = seat("astronauts")
    turn = table.skip_to("chat")
    goal = max((one.text for one in turn.view.goals[turn.question.seat].values()), key=len)
    table.server.queue(*[f'Told: "I came to {goal}."'] * 2)
    assert table.model().author == "stand_in" and goal not in " ".join(table.screen.drafts)


def test_the_gms_theory_and_an_astronauts_plan_stay_their_own(seat):
    table = seat("astronauts", None)
    table.skip_to("pursue")
    owner = table.session.question.seat
    table.server.queue("Plan: swap the tortoise.\nTold: I open a locker.\nTraits: none")
    table.model()
    table.skip_to("event")
    table.server.queue("Flaw: a counterfeit relay.\nTold: The pump stops.\nName: the dead pump")
    table.model()
    for secret, keeper in (("swap the tortoise", owner), ("counterfeit relay", 0)):
        assert [seat for seat in (TABLE, 0, 1, 2, 3, 4) if secret in repr(table.session.view(seat))] == [keeper]
        assert all(secret not in export.render(table.session, Style(annotate=True)) for export in FORMATS.values())
        assert secret not in " ".join(table.screen.drafts)


def test_an_events_name_is_fit_to_head_its_scene(seat):
    table = seat("astronauts", None)
    table.skip_to("event")
    table.server.queue("Told: The pump stops.\nName: dead pump")
    assert table.model().answer.fields["name"] == "Dead pump"


def test_a_local_models_complication_is_a_fault_though_it_names_only_a_thing(seat):
    table = seat("astronauts", None, llama=True)
    table.skip_until(lambda turn, advice: "complication" in advice.fields and turn.question.key == "ruling")
    usual = table.server.answer
    table.server.answer = lambda request: " repair kit." if request.body.get("grammar") == FEW_WORDS else usual(request)
    faults = ("a faulty", "a failing", "an unreliable", "a damaged")
    assert table.model().answer.fields["complication"] in [f"{one} repair kit" for one in faults]


def test_a_local_model_that_says_its_instructions_back_is_asked_again(seat):
    table = seat("astronauts", None, llama=True)
    table.skip_until(lambda turn, advice: (made := turn.oracle.brief(turn, advice)) and made.prompt == "failure")
    table.server.queue(" the light goes out. Show it happening, and what's left afterwards.")
    reply = table.model()
    assert reply.author == "model" and "Show it" not in reply.answer.text and len(table.server.requests) == 2


@pytest.mark.parametrize(
    ("clause", "limit", "left"),
    [("patch the hull with tape", 20, "patch the hull"), ("attempt to patch it", 12, "attempt to patch it")],
)
def test_a_clause_is_never_shortened_to_one_word(clause, limit, left):
    assert shortened(clause, limit) == left


def test_the_model_names_the_hindrances_and_never_decides_how_many(seat):
    table = seat("astronauts", None)
    turn = table.skip_until(
        lambda turn, advice: turn.question.key == "stakes" and advice.fields["hindrances"].count(",") == 1
    )
    target = next(iter(turn.oracle.brief(turn, turn.oracle.advise(turn)).menus["target"]))
    rows = f"First: cold, dark, and {'very ' * 20}wet\nSecond: grit\nThird: noise"
    table.server.queue(f"Target: {target}\nLoss: {target} is hurt\nTold: That matters a great deal.\n{rows}")
    first, second = table.model().answer.fields["hindrances"].split(", ")
    assert (first, second) == ("cold dark", "grit")


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("the screw is not only loose", "the screw"),
        ("airtight cover of the big binoculars", "airtight cover"),
        ("tight spaces between the fuel tanks", "tight spaces"),
        ("cold dark wet narrow service duct", "cold dark wet narrow service"),
        ("ice in the fuel line", "ice in the fuel line"),
        ("debris in the storage compartment", "debris"),  # Two of them are too long together.
    ],
)
def test_a_local_model_that_runs_on_past_a_name_is_cut_back_to_it(seat, written, name):
    table = seat("astronauts", None, llama=True)
    table.skip_until(lambda turn, advice: turn.question.key == "stakes" and advice.fields["hindrances"] != "none")
    usual = table.server.answer
    table.server.answer = lambda request: f" {written}." if request.body.get("grammar") == FEW_WORDS else usual(request)
    assert table.model().answer.fields["hindrances"].split(", ")[0] == name


@pytest.mark.parametrize("game", ["voyages", "astronauts"])
def test_the_record_can_be_read_and_corrected(seat, game):
    table = seat(game)
    until(table, "floor")
    host = Host(table.session, table.ai, commands_for(find(game)))
    host.command(1, "world", "the tortoise: it is asleep")
    host.command(1, "world", "give the tortoise to Mara")
    assert "The tortoise is with Mara. it is asleep" in host.command(1, "world", "")[0].rows


def test_the_captains_closing_log_is_told_the_truth_once_it_is_out(plotted):
    while plotted.session.question.key != "closing":
        plotted.model_regardless()
    plotted.model_regardless()
    assert f"The truth was this: {SECRET}" in plotted.server.requests[-1].prompt


def test_an_officer_follows_the_captains_later_order(plotted):
    until(plotted, "floor")
    turn = plotted.session.turn()
    view = plotted.session.view(2)
    early, late = [ref for ref, step in enumerate(plotted.session.history.steps()) if step.answer and step.answer.text][
        :2
    ]
    for own, shared in ((early, late), (late, early)):
        ordered = replace(view, mission=replace(view.mission, orders={f"2 {view.me.part}": own, EVERYONE: shared}))
        made = brief(replace(turn, view=ordered, question=replace(turn.question, key="closing")), Advice())
        assert made.values["orders"] == plotted.session.history.prose(late)
