"""Edition 2: the party goes where it is led, the world answers and remembers, and a companion's word binds."""

from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest
from ocean_table import SKIP, Scripted, kill, move
from play_script import Chair
from random_play import random_fields

from solo_ocean.games import find
from solo_ocean.games.ocean.rules import clues, stakes, talk
from solo_ocean.games.ocean.rules.escape import escape
from solo_ocean.games.ocean.rules.state import Obstacle, Place
from solo_ocean.host.recap import recap
from solo_ocean.kernel import record
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.questions import PASS, Answer
from solo_ocean.kernel.setup import Setup
from solo_ocean.kernel.talk import EVERYONE
from solo_ocean.kernel.world import Detail, World
from solo_ocean.log.session import Session
from solo_ocean.log.verify import verify
from solo_ocean.players.turns import Reply

WORDS = Answer("Words.")
LAMP = Detail("thing", "the lamp", owner="Ada")
KNOCKER = Detail("monster", "the Knocker", "It knocks.")


def table_with(*details, **options):
    table = Scripted(**{"human": 0, "edition": 2} | options)
    table.state.world = World(details)
    return table


def going(place):
    return {"kind": "easy", "act": "move", "place": place}


def test_the_next_scene_can_only_be_where_the_human_led():
    table = table_with()
    table.state.scene = 3  # It would be the human's turn to frame.
    assert table.play("floor", floor=WORDS, notice=going("the radio room")) == "scene"
    table.play("scene")
    assert table.options("scene") == ["Radio room"] and table.seats("scene") != [0]
    assert table.state.places[-1] == Place("Radio room", ("Recovery ward",)) and table.state.here == "Radio room"


def test_leading_away_from_an_obstacle_turns_back_from_it():
    table = table_with()
    table.state.obstacle = Obstacle("the door")
    assert table.play("floor", floor=WORDS, notice=going("galley")) == "scene"
    assert (table.state.obstacle, table.state.heading) == (None, "Galley")


def test_a_lead_given_out_of_turn_waits_and_beats_the_rolls_own():
    table = table_with()
    table.play(talk.interlude, 0, aside=[WORDS, SKIP], notice=going("galley"))
    table.risk(table.survivors[1], 6, success={"next": "Lift shaft"})
    assert (table.play("spend"), table.state.heading) == ("scene", "Galley")


def test_nobody_can_be_led_to_a_lost_place():
    table = table_with()
    table.state.places += (Place("Galley", lost=True),)
    assert table.play("floor", floor=WORDS, notice=going("The galley")) == "floor"
    assert "lost for good" in table.told()


@pytest.mark.parametrize(("edition", "twice"), [(1, True), (2, False)])
def test_a_place_that_has_been_lost_is_not_put_at_stake_again(edition, twice):
    table = table_with(edition=edition)
    table.risk(table.survivors[0], 2, stakes={"kind": "place"})
    assert table.state.stranded and ("place" in stakes.endangered(table, table.survivors[0])) == twice


@pytest.mark.parametrize("seed", range(4))
def test_the_oracle_finds_stakes_when_only_answers_are_left_to_lose(seed):
    session = Session.start(Setup("ocean", seed, 4), None)
    while not (session.question.key == "stakes" and session.position.state.monster):
        session.submit(session.game.oracle.reply(session.turn()))
    turn = session.turn()
    kinds, *others = turn.question.fields
    fields = (replace(kinds, options={"answers": "a source of answers"}), *others[:3])
    bare = replace(turn, question=replace(turn.question, fields=fields))
    assert session.game.oracle.reply(bare).answer.fields["kind"] == "answers"


def test_the_human_is_told_to_leave_a_lost_place_and_picks_the_next():
    chair = Chair().until("floor")
    chair.state.places = tuple(replace(place, lost=True) for place in chair.state.places)
    assert "you can't stay" in chair.type("/world") and "you can't stay" in chair.type("/status")
    table = table_with()
    table.state.places = (Place(table.state.here, lost=True),)
    assert table.play("floor", floor=WORDS, notice=going("the galley")) == "scene"
    assert table.asked("floor")[0].ask.startswith("You can't stay in the recovery ward.")


def test_a_typed_attack_is_confirmed_by_name():
    chair = Chair().until("floor")
    victim = chair.others[1]
    assert f"Attack {victim}? Pick them" in chair.type(f"I punch {victim}.") + chair.ask.text


def test_what_is_picked_up_can_be_handed_on_in_the_same_breath():
    chair = Chair().until("floor")
    friend = chair.others[0]
    chair.type(f"I pick up the slip of paper and hand it to {friend}.")
    assert chair.state.world.named("the slip of paper").owner == friend


def test_a_recap_after_a_roll_says_what_was_being_tried():
    lines = [Line("heading", "Scene 1 · Galley"), Line("prose", "I climb."), Line("prose", "If you fail, it floods.")]
    lines += [Line("rule", f"Rule {number}.") for number in range(8)]
    assert recap(SimpleNamespace(lines=lambda: lines), short=True) == lines


@pytest.mark.parametrize("place", ["Lift shaft", "Recovery ward"])
def test_a_roll_leads_on_to_what_its_result_set_up(place):
    table = table_with(human=None)
    table.risk(table.survivors[1], 6, success={"next": place, "wound": "My wrist is broken"})
    table.play("scene")
    assert table.state.here == place and table.state.world.of("wound", owner="Ben")


def test_a_look_is_answered_by_the_world_and_what_it_finds_is_remembered():
    table = table_with()
    table.play(
        "floor", floor=WORDS, notice={"act": "look", "keeps": "a spoon"}, look={"thing": "the urn", "stranger": "Ben"}
    )
    assert not table.asked("reply")
    assert [(one.name, one.owner) for one in table.state.world.details] == [("the spoon", "Ada"), ("the urn", "")]


def test_a_creature_speaks_for_itself():
    table = table_with(KNOCKER)
    table.play("floor", floor=WORDS, notice={"to": "the Knocker"})
    assert table.lines[-1].label == "The Knocker" and not table.asked("reply")


def test_a_question_to_everyone_gets_several_answers():
    table = table_with()
    table.play("floor", floor=WORDS, notice={"to": EVERYONE})
    assert table.seats("reply") == [1, 2, 3]


def test_a_thing_changes_hands_and_no_die_does():
    table = table_with(LAMP)
    table.play("floor", floor=WORDS, notice={"act": "gift", "to": "Cy", "gift": "my lamp"})
    assert table.state.world.named("lamp").owner == "Cy" and not any(table.bonus)


def test_whoever_refuses_is_not_asked_again_and_whoever_agrees_steps_up():
    table = table_with()
    table.play("floor", floor=WORDS, notice={"act": "request", "to": "Ben"}, reply="refuse")
    table.state.obstacle = Obstacle("the door")
    table.play("face", face=["leave", "leave"])
    assert table.seats("face") == [2, 3]
    table.play("floor", floor=WORDS, notice={"act": "request", "to": "Dee"}, reply="agree")
    table.state.obstacle = Obstacle("the door")
    assert table.play("face", faces={"risk": [6]}) == "spend"
    assert not table.asked("face") and table.seats("dice") == [3]


def test_stakes_on_a_thing_take_it_from_the_record_and_the_monster_draws_closer():
    table = table_with(LAMP, KNOCKER)
    table.risk(table.survivors[1], 1, stakes={"kind": "thing", "thing": "the lamp"})
    assert not table.state.world.named("lamp") and not record.is_new(table.state, "The Lamp")
    assert "Lost for good: the lamp.\nCloser now: the Knocker, on their trail." in table.told()


def test_the_human_may_argue_once_and_the_restated_loss_is_the_one_paid():
    table = table_with()
    stakes = {"kind": "person", "who": "Ben", "loss": "Ben goes deaf"}
    table.risk(table.survivors[0], 1, stakes=stakes, dice=["argue", "1"], restate={"loss": "Ben goes blind"})
    assert ["argue" in one.fields[0].options for one in table.asked("dice")] == [True, False]
    assert "Ben goes blind." in table.told() and table.state.consequences[0].target == "Ben"


def test_the_first_try_at_escape_meets_the_monster():
    table = table_with(KNOCKER, human=None)
    table.know(3, 3, 3)
    for climaxes in (1, 0):
        table.play(escape, table.survivors[1], faces={"risk": [1]})
        assert len(table.asked("climax")) == climaxes


def test_the_one_whom_a_clue_exposes_reacts_and_a_theory_stays_private():
    table = table_with()
    table.play(clues.discover, table.survivors[1], clue={"theory": "We are bees"}, expose="Dee")
    assert table.seats("talk") == [3]
    knows = [seat for seat in range(-1, 4) if "bees" in repr(table.game.view(table.state, seat))]
    assert knows == [1]


def test_the_ending_is_the_humans_until_they_pass_it_on_or_die():
    table = table_with()
    table.know(3, 3, 3)

    def offered():
        table.play("explore")
        return "escape" in table.asked("talk")[0].exits

    assert not offered()
    table.play("floor", floor=move(PASS))
    assert offered()
    table.state.yielded = False
    kill(table.survivors[0])
    assert offered()


@pytest.mark.parametrize("seed", range(4))
def test_a_game_ends_though_every_seat_puts_everything_off(seed):
    session, rng = Session.start(Setup("ocean", seed, 3)), Random(seed)
    for _ in range(3000):
        if not (question := session.question):
            break
        fields = random_fields(question, rng)
        fields |= {one.name: key for one in question.fields for key in ("leave", "back", "keep") if key in one.options}
        answer = Answer(move=PASS) if PASS in question.exits else Answer("Words." * question.prose, fields)
        session.submit(Reply(answer, "model"))
    assert session.ending == "lost"


def test_the_record_does_not_grow_with_the_game():
    record = World((LAMP,))
    for number in range(100):
        record = record.noting(Detail("thing", f"crate number {number}", place=f"Room {number}"))
    assert len(record.details) < 20 and LAMP in record.details


def test_with_no_model_the_party_still_goes_where_it_is_led(tmp_path):
    chair = Chair(tmp_path / "game.jsonl").until("floor")
    assert "Scene 1 · Radio room" in chair.type("I pocket the brass key. We go to the radio room.")
    chair.until("floor")
    assert "Radio room ← you are here" in chair.type("/map")
    assert "The brass key is with Mara." in chair.type("/world")
    other = chair.others[0]
    assert f"{other} now has the brass key" in chair.type(f"/world GIVE brass key to {other.lower()}")
    assert "The brass key: It is bent" in chair.type("/world The Brass Key: It is bent")
    head = chair.session.head
    assert "Choose from the brass key" in chair.type("/world drop the piano") and chair.session.head == head
    assert "no longer part" in chair.type("/world drop the brass key") and "key" not in chair.type("/world")
    chair.close()
    assert verify(tmp_path / "game.jsonl")["ok"]


@pytest.mark.parametrize("seed", range(5))
def test_the_oracle_threatens_only_what_the_story_holds(seed):
    session, game = Session.start(Setup("ocean", seed, 4)), find("ocean")
    while session.question:
        turn = session.turn()
        fields = (reply := game.oracle.reply(turn)).answer.fields
        if turn.question.key == "stakes" and fields["kind"] in ("answers", "thing"):
            assert turn.view.world.named(fields.get("what") or fields["thing"])
        session.submit(reply)


def test_a_sequels_setting_is_shown_once_and_a_want_from_auto_is_kept():
    session = Session.start(Setup("ocean", 1, 2, 0))
    while session.question.key != "setting":
        if session.question.key == "monster":
            assert len(session.position.state.world.of("want")) == 2
        again = session.question.key == "sequel"
        session.submit(
            Reply(Answer(fields={"sequel": "yes"}), "human") if again else session.game.oracle.reply(session.turn())
        )
    session.submit(Reply(Answer("Gulls circle the rig.", {"place": "Rig"}), "human"))
    while session.position.state.here != "Rig":
        session.submit(session.game.oracle.reply(session.turn()))
    assert [line.text for line in session.story(0).lines()].count("Gulls circle the rig.") == 1
