"""The inventing player, through the real client: at one go on any server, and row by row on llama.cpp."""

import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from langchain_core.language_models import FakeListChatModel
from mock_server import MockServer, Stream
from model_table import ModelTable

import solo_ocean
from solo_ocean.english.stems import phrases_in
from solo_ocean.games.ocean.rules.talk import meaning
from solo_ocean.host.commands import commands_for
from solo_ocean.host.host import Host
from solo_ocean.kernel.words import tokens
from solo_ocean.log.session import Session
from solo_ocean.log.verify import verify
from solo_ocean.players import forms
from solo_ocean.players.inventing import InventingPlayer
from solo_ocean.players.templates import Templates

TOLD = "Cables climb to a gantry. A clapperboard hangs from the rail."
GANTRY = f"Place: lighting gallery\nTold: {TOLD}\nThing: the clapperboard"


@pytest.fixture
def seat(tmp_path):
    opened = []

    def seat(llama=False, **settings):
        opened.append(
            table := ModelTable(MockServer(llama=llama), tmp_path / f"{len(opened)}", guided=None, **settings)
        )
        return table

    yield seat
    for table in opened:
        table.close()
        table.server.close()


@pytest.mark.parametrize(
    "reply",
    [
        GANTRY,
        'Sure!\n```\n**PLACE:** "Lighting gallery".\n\n**Told**: Cables climb to a gantry.\n'
        "A clapperboard hangs from the rail.\n- thing: The clapperboard\n```",
        f"<think>Place: Mine</think>{GANTRY}",
    ],
)
def test_one_reply_gives_the_fields_and_the_prose(seat, reply):
    table = seat()
    table.skip_to("scene")
    table.server.queue(reply)
    assert table.model().answer.text == TOLD
    state = table.session.position.state
    assert state.here == "Lighting gallery" and state.world.named("clapperboard").place == state.here
    assert table.screen.drafts[-1] == TOLD and not any("Told" in draft for draft in table.screen.drafts)
    assert "response_format" not in table.server.requests[0].body and verify(table.path)["ok"]


def test_no_prompt_dictates_the_story(seat):
    table = seat()
    for key in ("scene", "obstacle", "stakes", "price", "clue", "truth", "epilogue"):
        turn, sent = table.skip_to(key), len(table.server.requests)
        table.ai.model().compact(turn)
        own = turn.oracle.reply(turn).answer.text
        table.ai.reply(table.session.turn())
        assert all(own[-30:] not in request.prompt for request in table.server.requests[sent:])


def test_on_llama_cpp_each_row_goes_on_from_the_last(seat):
    table = seat(llama=True)
    table.skip_to("scene")
    table.server.queue(" lighting gallery", f" c{TOLD[1:]}", " the piano")
    reply = table.model()
    assert reply.answer.text == f"Inside, c{TOLD[1:]}"
    assert not reply.answer.fields["thing"]  # There is no piano in what was told.
    begun = table.server.requests[2].messages[-1]["content"]
    assert begun.startswith("\nPlace: ") and f" lighting gallery\nTold: {reply.answer.text}\nThing:" in begun


@pytest.mark.parametrize(
    ("named", "kept"),
    [
        (" a clapperboard.", "clapperboard"),
        (" the one that is hanging from the rail", None),  # A description is no name.
    ],
)
def test_on_llama_cpp_a_thing_is_named_freely_from_the_prose(seat, named, kept):
    table = seat(llama=True)
    table.skip_to("scene")
    table.server.queue(" lighting gallery", f" {TOLD}", named)
    table.model()
    state = table.session.position.state
    assert [one.name for one in state.world.of("thing") if one.place == state.here] == [f"the {kept}"] * bool(kept)


@pytest.fixture
def beginnings(seat, tmp_path):
    """How a truth with that form begins on llama.cpp, over the turns that `vary` makes of one."""

    def beginnings(form, vary):
        (tmp_path / "ocean").mkdir()
        (tmp_path / "ocean" / "invent_truth.md").write_text(form, "utf-8")
        table = seat(llama=True, prompts=tmp_path)
        turn, begun = table.skip_to("truth"), set()
        table.ai.model().compact(turn)
        for varied in vary(turn):
            table.server.queue(" the Station was a television set.")
            begun.add(table.ai.reply(varied).answer.text.partition(" the Station")[0])
        return begun

    return beginnings


def test_on_llama_cpp_a_row_has_one_of_its_beginnings(beginnings):
    form = "Told: In the end / All along <the truth>"
    begun = beginnings(form, lambda turn: (replace(turn, retries=retries) for retries in range(12)))
    assert begun == {"In the end", "All along"}


def test_on_llama_cpp_no_beginning_comes_twice_before_all_have_come(beginnings):
    form = "Told: So / Thus / Hence / Still / Now / Yet <it>"
    begun = beginnings(form, lambda turn: (replace(turn, question=replace(turn.question, nth=nth)) for nth in range(6)))
    assert begun == {"So", "Thus", "Hence", "Still", "Now", "Yet"}


def test_a_bond_is_offered_as_stakes_one_time_in_three(seat):
    def offered(turn, nth):
        turn = replace(turn, question=replace(turn.question, nth=nth))
        return {"kind": "bond"} in turn.oracle.brief(turn, turn.oracle.advise(turn)).menus["target"].values()

    turn = seat().skip_until(lambda turn, advice: turn.question.key == "stakes" and offered(turn, 0))
    assert [offered(turn, nth) for nth in range(1, 4)] == [False, False, True]


def test_the_examples_of_typed_lines_are_only_sent_when_somebody_types(seat):
    table = seat()
    turn, prompter = table.skip_to("scene"), table.ai.model().prompter
    assert prompter.examples(turn) and not prompter.examples(replace(turn, human=None))


@pytest.mark.parametrize(
    "said", ['"Storage Room."', '"Storage Room".', "Storage Room.", '*"Storage Room,"*', '"Storage" Room']
)
def test_a_name_is_kept_without_its_punctuation(seat, said):
    table = seat()
    table.skip_to("scene")
    table.server.queue(f"Place: {said}\nTold: {TOLD}\nThing: none")
    assert table.model().answer.fields["place"] == "Storage Room"


def test_on_llama_cpp_a_loss_is_one_clause(seat):
    table = seat(llama=True)
    who = table.skip_to("stakes").question.fields[1].options
    table.server.queue(f" {list(who)[-1]}", " loses an eye to the broken glass.", " Nobody down here can mend that.")
    assert table.model().author == "model"
    loss, told = (request.body["grammar"] for request in table.server.requests[1:])
    assert ",;" in loss and ",;" not in told


@pytest.mark.parametrize("llama", [False, True])
def test_a_large_model_recalls_what_is_settled_and_nobody_sees_it(seat, llama):
    table, truth = seat(llama), "the Station is a television set, and we are its cast."
    table.skip_to("truth")
    table.ai.model().compact(table.session.turn())
    table.server.queue(f" {truth}" if llama else f"Settled: Mara was a nurse.\nTold: {truth}")
    assert table.model().answer.text.casefold().endswith(truth.casefold())
    assert ("Settled:" in table.server.requests[-1].prompt) != llama
    assert "was a nurse" not in table.path.read_text("utf-8") + "".join(table.screen.drafts)


def test_a_name_is_picked_out_across_a_comma():
    assert "a large round mirror" in phrases_in("There is a large, round mirror. It is cracked.")
    assert "mirror cracked" not in phrases_in("A mirror. Cracked.")


@pytest.mark.parametrize(("victim", "act"), [("Mara", "attack"), ("the Counter", "risk"), ("", "risk")])
def test_only_a_survivor_can_be_attacked(seat, victim, act):
    table = seat()
    table.skip_to("scene")
    assert meaning(table.session.position.state, {"deed": "attack", "to": victim}).act == act


@pytest.mark.parametrize("edition", [1, 2])
def test_only_a_first_edition_game_is_played_the_guided_way(server, edition):
    def prompt(guided):
        table = ModelTable(server, guided=guided)
        table.session = Session.start(table.session.setup, edition=edition)
        with closing(table):
            table.ai.reply(table.skip_to("scene"))
        return server.requests[-1].prompt

    assert (prompt(guided=None) == prompt(guided=True)) == (edition == 1)


def test_a_bad_field_is_asked_for_once_more_and_then_stood_in_for(seat):
    table = seat()
    table.skip_to("scene")
    table.server.queue(f"Told: {TOLD}", GANTRY, f"Place: {'far ' * 40}\nTold: {TOLD}", "Told: Dust lies deep.")
    assert table.ai.reply(table.session.turn()).author == "model"
    assert "begins with Place:" in table.server.requests[1].prompt
    reply = table.model()
    assert (reply.author, reply.why, len(table.server.requests)) == ("stand_in", "the reply had no usable Place", 4)


def test_the_loss_that_is_recorded_is_the_one_that_was_told(seat):
    table = seat()
    turn = table.skip_to("stakes")
    roller, who = turn.question.about["roller"], next(one for one in turn.question.fields[1].options if one != "Mara")
    table.server.queue("Target: the courier's satchel\nLoss: it sinks\nTold: It held the map.")
    table.server.queue(
        f"Target: {who.upper()}.\nLoss: If {roller} fails, {who} loses an eye.\nTold: Nobody can mend that."
    )
    assert table.model().answer.text == f"If {roller} fails, {who} loses an eye. Nobody can mend that."
    [stakes] = table.session.position.state.standing.values()
    assert (stakes.target, stakes.loss) == (who, f"{who} loses an eye")


def test_the_model_reads_a_typed_line_and_the_party_goes_there(seat):
    table = seat()
    table.skip_until(lambda turn, advice: turn.question.key == "floor")
    table.write("Time we saw the writers' room.")
    table.server.queue(
        "Does: Choosing where to go\nTo: nobody\nPlace: the writers' room\nKeeps: the moon", f"Told: {TOLD}"
    )
    assert table.model().answer.fields["keeps"] == ""
    table.model()
    assert table.session.position.state.here == "Writers' room"


def test_a_trail_is_followed_to_a_place_that_the_model_names(seat):
    table = seat()
    table.skip_until(lambda turn, advice: turn.question.key == "floor")
    table.write("We go after the ticking.")
    table.server.queue("Does: following a trail\nTo: nobody\nPlace: the ticking", GANTRY)
    table.model()
    table.model()
    assert table.session.position.state.here == "Lighting gallery"
    assert "We go after the ticking." in table.server.requests[-1].messages[-1]["content"]


def test_a_writer_can_start_from_a_copy_of_every_prompt(tmp_path):
    shutil.copytree(Path(__file__).parents[2] / "prompts", tmp_path / "prompts")
    assert {"invent_examples", "invent_clue"} <= set(Templates("ocean", (), tmp_path / "prompts").own)


@pytest.mark.parametrize(
    ("told", "author"),
    [
        ("Mara opens the urn, and steam rolls out.", "model"),
        ("Mara decides to drink all of it down.", "stand_in"),
        ('Mara opens her mouth and says, "I did it."', "stand_in"),
        ("You roll a 6 and find a key.", "stand_in"),
    ],
)
def test_an_echo_of_the_human_is_no_fault_but_deciding_for_them_is(seat, told, author):
    table = seat()
    table.skip_until(lambda turn, advice: turn.question.key == "floor")
    table.write("I open the tea urn.")
    table.oracle()
    table.server.queue(*[f"Told: {told}"] * 2)
    assert (table.session.question.key, table.model().author) == ("look", author)


@pytest.mark.parametrize("llama", [False, True])
@pytest.mark.parametrize("junk", ["", "Place: {x}\nDoes: fly\nTold: Mara dies.\nTarget: 9 dice", "none", None])
def test_whatever_it_answers_the_game_ends_soundly_in_a_small_context(seat, llama, junk):
    table = seat(llama, seats=2, context=4096)
    if junk is not None:
        table.server.answer = lambda request: Stream(junk)
    while not table.session.ending:
        table.model_regardless()
    assert verify(table.path)["ok"]
    assert max(tokens(request.prompt) for request in table.server.requests) < 4096 - 200


def test_the_humans_ideas_outlast_a_summary_word_for_word(seat):
    table, idea = (
        seat(context=4096),
        "The canteen wall is painted plywood, and behind it somebody has left a clapperboard, TAKE 412.",
    )
    table.skip_until(lambda turn, advice: turn.question.key == "floor")
    table.write(f"{idea} I am sure now that none of this is real, and I say so to nobody at all.")
    table.skip_until(lambda turn, advice: turn.view.scene == 9)
    prompt = table.next_prompt()
    assert table.session.history.summary().covers and idea in prompt


def test_retry_reopens_the_fields_until_something_hangs_on_them(seat):
    table = seat()
    host, heard = Host(table.session, table.ai, commands_for(table.session.game)), []
    host.listen(0, heard.append)
    table.skip_to("scene")
    table.server.queue(
        GANTRY, "Place: Green room\nTold: A sofa sags under a dead fern.", "Told: Mirrors line one wall."
    )
    table.model()
    host.command(0, "retry", "")
    assert [place.name for place in table.session.position.state.places][1:] == ["Green room"]
    host.command(0, "canon", "The fern is plastic.")
    host.command(0, "retry", "")
    assert heard[-1].text == "Told again. The record still has: Green room." and verify(table.path)["ok"]


def test_hints_come_from_the_model(seat):
    table = seat()
    table.skip_until(lambda turn, advice: turn.question.key == "floor")
    table.server.queue("One: Ask about the scar.\nTwo: Follow the cables.\nThree: Shout for the director.")
    [said] = Host(table.session, table.ai, commands_for(table.session.game)).command(0, "hint", "")
    assert said.rows[1] == "  • Follow the cables."


def test_a_users_own_hint_form_may_leave_a_row_out(seat, tmp_path):
    (tmp_path / "own" / "shared").mkdir(parents=True)
    (tmp_path / "own" / "shared" / "invent_hint.md").write_text(
        "Suggest.\nOne: <an idea>\nTwo: <another>\nShown: {one}"
    )
    table = seat(prompts=tmp_path / "own")
    table.skip_until(lambda turn, advice: turn.question.key == "floor")
    table.server.queue("One: Ask about the scar.")
    [said] = Host(table.session, table.ai, commands_for(table.session.game)).command(0, "hint", "")
    assert list(said.rows) == ["  • Ask about the scar."]


@pytest.mark.parametrize(
    ("model", "guided", "invents"),
    [
        ("SmolLM2-1.7B-Instruct-Q8_0", None, False),
        ("gemma3:270m", None, False),
        ("SmolLM3-3B", None, True),
        ("Qwen3-30B-A3B", None, True),
        ("gpt-6-luna", None, True),
        ("qwen3:0.6b", False, True),
        ("gpt-6-luna", True, False),
    ],
)
def test_only_a_very_small_model_is_guided_unasked(server, model, guided, invents):
    table = ModelTable(server, model=model, guided=guided)
    assert isinstance(table.ai.model(), InventingPlayer) == invents
    table.close()


def test_a_langchain_model_invents_too():
    rows = "Told: {}\nNeighbour: Her card is cracked.\nName: the Grip\nPlace: Green room"
    replies = [
        rows.format(one) for one in ("I wake on a prop bed.", "Nobody has dusted here.", "A red light winks on.")
    ]
    with solo_ocean.start_game(seed=1, seats=2, name="Mara", model=FakeListChatModel(responses=replies)) as game:
        game.next_question()
        assert game.story[-1].text == "I wake on a prop bed. Her card is cracked."


def test_a_writer_can_change_a_form_and_the_examples(seat, tmp_path):
    (folder := tmp_path / "prompts" / "ocean").mkdir(parents=True)
    (folder / "invent_scene.md").write_text("Near {monster}.\nPlace: <a pun>\nSmell: <one>\nShown: It smells. {smell}")
    (folder / "invent_examples.md").write_text("Knock knock.\nWho is there?")
    table = seat(prompts=folder.parent)
    table.skip_to("scene")
    table.server.queue("Place: Mess\nSmell: Old soup and floor polish.")
    assert table.model().answer.text == "It smells. Old soup and floor polish."
    roles = [(message["role"], message["content"]) for message in table.server.requests[0].messages]
    assert roles[1:3] == [("user", "Knock knock."), ("assistant", "Who is there?")] and len(roles) == 4


def test_every_form_shows_only_rows_that_it_has():
    for name, template in Templates("ocean", ()).all.items():
        if name.startswith("ocean/invent_") and (form := forms.parse(template.body)).shown != "{told}":
            assert form.prose - {"roller"} <= {row.name for row in form.rows}, name


def test_every_form_in_the_first_person_begins_a_small_models_reply():
    """Or it answers by copying the instruction."""
    asked = {name: one.body for name, one in Templates("ocean", ()).all.items() if name.startswith("ocean/invent_")}
    begun = {name: forms.parse(body).rows[0].opening for name, body in asked.items() if 'Write as "I"' in body}
    assert begun and all(begun.values()), begun
