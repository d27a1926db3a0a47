"""What a prompt holds, however long the game."""

from contextlib import closing, suppress
from dataclasses import replace
from itertools import count, pairwise

import pytest
from mock_server import MockServer, Stream, fresh_prose
from model_table import HUMAN, ModelTable, is_ai_prose

from solo_ocean.config.settings import MIN_CONTEXT
from solo_ocean.english.sentences import sentences
from solo_ocean.kernel.errors import Illegal
from solo_ocean.kernel.history import Summary
from solo_ocean.kernel.lines import Line
from solo_ocean.kernel.questions import Answer
from solo_ocean.kernel.words import tokens
from solo_ocean.log import notes, revisions
from solo_ocean.players import memory
from solo_ocean.players.turns import Reply

LONG = " ".join(map(fresh_prose, range(1000, 1250)))
CJK = "".join(f"我在第{number}个房间里找到一把生锈的钥匙。" for number in range(400))
SUMMARY = "They have wandered far and found a marmalade jar."


def story_of(request):
    """A prompt up to its question, which is its last paragraph."""
    return request.prompt.rpartition("\n\n")[0]


def summaries(table):
    return table.session.history.notes("summary")


@pytest.fixture(scope="module")
def long_game():
    """Each request of a long game, with the turn that it was for and the lines that were public then."""
    with MockServer() as server, closing(ModelTable(server, seed=5, options={"clue-cost": 3})) as table:
        with suppress(Illegal):
            for number in count():
                notes.pin(table.session, f"Locker {number} holds a brass key, and nobody knows what it opens.")
        sent, session = [], table.session
        while session.question:
            turn = session.turn()
            advice, lines, first = session.game.oracle.advise(turn), session.story(None).lines(), len(server.requests)
            if turn.question.seat == HUMAN and turn.question.key in ("wake", "scene", "clue") and not advice.move:
                table.write(CJK if turn.question.nth % 3 == 1 else LONG)
            else:
                # The oracle's words go into the story, since they are as long as a model's and name what they should.
                table.ai.reply(turn)
                table.oracle()
            sent += [(request, turn, lines) for request in server.requests[first:]]
        return table, sent


def test_the_long_game_has_everything_in_it(long_game):
    table, sent = long_game
    view, lines = table.session.view(HUMAN), table.session.story(None).lines()
    assert len({id(turn) for _, turn, _ in sent}) > 200 and len(summaries(table)) > 2
    assert view.consequences and any(mystery.solved for mystery in view.mysteries)
    assert any(not one.alive for _, turn, _ in sent for one in turn.view.cast())
    assert {LONG, CJK} <= {line.text for line in lines}


def test_every_prompt_fits(long_game):
    assert max(tokens(request.prompt) + request.body["max_tokens"] for request, _, _ in long_game[1]) <= MIN_CONTEXT


def test_every_prompt_holds_what_must_last(long_game):
    for request, turn, lines in long_game[1]:
        prompt = request.prompt
        for line in lines:
            if line.keep in ("always", "chapter"):
                whole = line.kind == "event"  # Canon, the cast, consequences and deaths.
                assert (line.text if whole else sentences(line.text)[0][:15]) in prompt
        assert turn.view.situation() in prompt


def test_the_story_only_grows_between_compactions_whoever_is_asked(long_game):
    table, sent = long_game
    rewrites = sum(not story_of(after).startswith(story_of(before)) for (before, *_), (after, *_) in pairwise(sent))
    # One for the request that makes a summary, and one for the first that uses it.
    assert rewrites <= 2 * len(summaries(table)) < len(sent) / 8


def test_no_prompt_holds_dice_or_another_seats_secret_skill(long_game):
    table, sent = long_game
    rules = [line for line in table.session.history.told if line.kind == "rule" and len(line.text) > 30]
    held = [(line, turn) for request, turn, _ in sent[::10] for line in rules if line.text in request.prompt]
    assert held and all(line.seen_by(turn.question.seat) for line, turn in held)
    assert not [line.text for line, _ in held if any(map(str.isdigit, line.text))]


def summarised(table, answer=SUMMARY):
    """Play until the story no longer fits, and have it summed up."""
    player = table.ai.model()
    table.skip_until(
        lambda turn, advice: is_ai_prose(turn, advice) and player.prompter.recall(turn, player.room).fullness > 1
    )
    table.server.queue(answer)
    player.compact(table.session.turn())
    return summaries(table)[-1]


def test_a_summary_is_saved_and_used_after_resuming(table):
    summary = summarised(table)
    assert (summary.text, summary.author) == (SUMMARY, "model")
    assert table.screen.drafts == []
    table.resume()
    assert SUMMARY in table.next_prompt()
    assert len(summaries(table)) == 1


def test_a_rejected_summary_is_replaced_by_a_digest(table):
    summary = summarised(table, Stream("Marmalade rolls 2d6."))
    assert summary.author == "stand_in" and 0 < tokens(summary.text) <= memory.SUMMARY_TOKENS
    assert "Marmalade" not in table.next_prompt()


@pytest.mark.parametrize("compacted", [False, True])
@pytest.mark.parametrize("edited", [False, True])
def test_struck_or_edited_words_leave_later_prompts_and_summaries(table, edited, compacted):
    table.skip_to("scene")
    [ref] = {line.ref for line in table.write("A marmalade jar stands on the floor.") if line.ref}
    if compacted:
        summarised(table)
    assert "marmalade" in table.next_prompt()
    if edited:
        revisions.retell(table.session, ref, Reply(Answer("A kettle stands on the floor."), "human"))
    else:
        revisions.strike(table.session, ref)
    table.resume()
    prompt = table.next_prompt()
    assert "marmalade" not in prompt
    assert compacted or ("A kettle stands" in prompt) == edited


def test_dropped_canon_leaves_the_prompt(table):
    notes.pin(table.session, "The station runs on marmalade.")
    assert "marmalade" in table.next_prompt()
    notes.unpin(table.session, 1)
    assert "marmalade" not in table.next_prompt()


def test_another_seats_secret_changes_nothing_in_a_prompt(sit, server):
    bodies = []
    for pick in (0, 1):
        table = sit()
        turn = table.skip_until(lambda turn, advice: turn.question.key == "mystery" and turn.question.seat == HUMAN)
        [field] = turn.question.fields
        table.session.submit(Reply(Answer("", {field.name: list(field.options)[pick]}), "human"))
        assert table.session.view(HUMAN).mystery == pick
        table.skip_to("talk")
        server.queue("A cable hangs from the ceiling.")
        table.model()
        bodies.append(server.requests[-1].body)
    assert bodies[0] == bodies[1]


class Told:
    def __init__(self, *lines):
        self._lines = lines

    def lines(self):
        return self._lines

    def summary(self):
        return Summary(0, "")


def test_a_private_line_is_in_neither_the_shared_story_nor_a_digest():
    public = Line("prose", "The door is shut.", who="Ines")
    story = Told(public, replace(public, text="I pocket the marmalade.", audience=(2,)))
    assert memory.recall(story, 3000) == memory.recall(Told(public), 3000)
    assert "marmalade" not in memory.digest(story, 2)
    assert memory.private(story) == ["Ines: I pocket the marmalade."]


def test_a_sequel_keeps_the_truths_and_lets_the_clues_go():
    clue, truth = Line("prose", "An old clue.", keep="chapter"), Line("prose", "An old truth.", keep="always")
    filler = [Line("prose", fresh_prose(number)) for number in range(100)]
    assert memory.recall(Told(clue, truth, Line("chapter", "Later"), *filler), 500).facts == ["An old truth."]


def test_braces_and_markup_stay_text(table, server):
    said = "I write {name}, {{x}}, {0.__class__}, } and <script>a & b</script> on the wall. Why?"
    table.skip_until(lambda turn, advice: turn.question.key == "floor")
    table.write(said)
    table.skip_to("reply")
    table.model()
    assert said in story_of(server.requests[-1])
