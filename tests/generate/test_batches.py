"""Batches of a made-up game, against the mock server."""

import os
import signal
import threading

import pytest
from mock_server import Refuse, Stream, choice, passable
from play_script import dead_url
from rumour import CALLS, CONTRIBUTIONS

from solo_ocean.batch import runner as batches
from solo_ocean.batch import seeds
from solo_ocean.export.formats import Style, find_format
from solo_ocean.log.session import Session
from solo_ocean.log.verify import authors, verify


def files(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def games(folder):
    return [Session.peek(path) for path in sorted(folder.glob("*.jsonl"))]


def endings(folder):
    return [bool(game.ending) for game in games(folder)]


def test_ranges_of_seeds_merge_into_the_same_folder_as_one_run(batch, out, tmp_path):
    for seed in (10, 13):
        assert batch("--seed", seed, "--count", 3, "--show", "six", "--out", tmp_path / "merged").code == 0
    assert batch("--seed", 10, "--count", 6, "--show", "six").code == 0
    assert files(out) == files(tmp_path / "merged")
    assert sorted(path.name for path in out.glob("*.jsonl")) == [f"rumour-{seed}.jsonl" for seed in range(10, 16)]


def test_jobs_call_the_server_at_once_and_the_summary_adds_them_up(batch, server, out, monkeypatch):
    together = threading.Barrier(3, timeout=30)
    server.queue(*[lambda request: (together.wait(), passable(request))[1]] * 3)
    monkeypatch.setenv("SOLO_OCEAN_API_KEY", "made-up-key")
    result = batch(*server.flags, "--seed", 1, "--count", 4, "--jobs", 3)
    assert result.code == 0
    assert len(server.requests) == 4 * CALLS
    won = sum(game.ending == "believed" for game in games(out))
    assert f"4 finished Seeds 1 to 4 Endings believed {won}, doubted {4 - won} Length 4 contributions" in result.said
    assert "20 calls, 2,000 tokens read (0 of them cached), 200 written" in result.said
    assert all(verify(path)["ok"] for path in out.glob("*.jsonl"))
    assert not any(b"made-up-key" in content for content in files(out).values())


def test_a_game_too_short_for_its_excerpt_is_finished_and_named(batch, out):
    result = batch("--seed", 1, "--scenes", "40-50")
    assert (result.code, endings(out)) == (0, [True]) and not list(out.glob("*/*.md"))
    assert "rumour-1 is saved, but not exported. This game has no scene 40." in result.err


def test_stand_ins_are_counted(batch, server):
    server.queue(Stream("", finish="content_filter"))
    assert "Stand-ins 1 (25.0% of contributions)" in batch(*server.flags).said


def test_one_failed_game_stops_no_other_and_a_rerun_repeats_no_call(batch, server, out):
    command = (*server.flags, "--seed", 1, "--count", 3)
    server.queue(*[passable] * (CALLS + 1), Refuse(402))
    result = batch(*command)
    assert (result.code, endings(out)) == (1, [True, False, True])
    assert "rumour-2 failed" in result.err and "credit" in result.err
    assert "2 finished, 1 failed" in result.said
    assert authors(games(out)[1].history) == {"human": 0, "model": 1, "oracle": 0, "stand_in": 0}
    assert not (out / "markdown" / "rumour-2.md").exists()
    result = batch(*command)
    assert (result.code, endings(out)) == (0, [True] * 3)
    assert "3 finished (2 in an earlier run)" in result.said
    assert len(server.requests) == 3 * CALLS + 1


def test_games_that_always_fail_midway_do_not_bar_the_rest(batch, server, out):
    server.queue(*[passable, Refuse(402)] * 4)
    batch(*server.flags, "--seed", 1, "--count", 4)
    server.queue(*[Refuse(402)] * 4)
    assert batch(*server.flags, "--seed", 1, "--count", 5).code == 1
    assert endings(out) == [False] * 4 + [True]


def test_a_server_that_refuses_everything_is_given_up_on(batch, server, out):
    server.answer = Refuse(401)
    result = batch(*server.flags, "--count", 1000)
    assert (result.code, len(server.requests)) == (1, batches.GIVE_UP_AFTER)
    assert result.err.count("wants a key") == 1
    assert "3 failed, 997 still to finish" in result.said


def test_a_dead_server_is_named_and_the_oracle_is_not_passed_off_as_it(batch, out):
    url = dead_url()
    result = batch("--model", "mock", "--base-url", url)
    assert result.code == 1
    assert url in result.err
    assert not any(authors(games(out)[0].history).values())


def test_the_budget_is_for_the_whole_run(batch, server, out):
    command = (*server.flags, "--seed", 1, "--count", 3, "--max-tokens", 700)  # Each call costs 110.
    result = batch(*command)
    assert (result.code, len(server.requests), endings(out)) == (0, 7, [True, False])
    assert "700 tokens is spent" in result.err
    batch(*command, "--jobs", 2)
    assert len(server.requests) in (14, 15)  # The other job may have had a call under way.


def interrupt(reply):
    def press(request):
        os.kill(os.getpid(), signal.SIGINT)
        return reply(request)

    return press


def test_ctrl_c_keeps_the_replies_under_way_and_a_rerun_needs_no_seed(batch, server, out):
    command = (*server.flags, "--count", 4, "--jobs", 2)
    server.queue(*[passable] * 3, interrupt(lambda request: Stream(passable(request), delay=0.3)))
    assert batch(*command).code == 130
    begun = {path.name for path in out.glob("*.jsonl")}
    assert sum(endings(out)) < 4
    assert batch(*command).code == 0
    assert (endings(out), len(server.requests)) == ([True] * 4, 4 * CALLS)
    assert begun <= {path.name for path in out.iterdir()} and not list(out.glob(".*"))
    batch(*command)  # That batch is over, so this is another.
    assert endings(out) == [True] * 8


def test_ctrl_c_does_not_wait_for_a_silent_server(batch, server, monkeypatch):
    monkeypatch.setattr(batches, "GRACE", 0.1)
    server.queue(interrupt(lambda request: Stream("Half a", fault="stall")))
    result = batch(*server.flags, "--count", 2)
    assert result.code == 130
    assert "2 still to finish" in result.said


def test_a_random_seed_steps_over_the_games_in_the_folder(batch, out, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda limit: 5)
    batch("--seed", 6, "--tone", "sly")
    assert "Seeds 7 to 9" in batch("--count", 3).said


def test_a_crash_that_tears_a_save_or_loses_an_export_is_made_good(batch, out):
    batch("--seed", 1, "--count", 2)
    whole, save = files(out), out / "rumour-1.jsonl"
    save.write_bytes(save.read_bytes()[:-40])
    (out / "markdown" / "rumour-2.md").unlink()
    assert batch("--seed", 1, "--count", 2).code == 0
    assert whole.items() <= files(out).items()


@pytest.mark.parametrize(
    "other", [("--stakes", "brutal"), ("--premise", "A fire"), ("--show", "six"), ("--model", "ollama:other")]
)
def test_other_settings_are_refused_before_anything_is_played(batch, out, other):
    batch("--seed", 3)
    before = files(out)
    result = batch("--seed", 1, "--count", 3, *other)
    assert result.code == 1
    assert "rumour-3.jsonl holds a game made with other settings" in result.err
    assert files(out) == before


def test_a_file_that_is_no_save_fails_its_own_game_and_is_kept(batch, out):
    out.mkdir()
    (out / "rumour-1.jsonl").write_text("my notes")
    result = batch("--seed", 1, "--count", 2)
    assert (result.code, (out / "rumour-1.jsonl").read_text()) == (1, "my notes")
    assert "1 finished, 1 failed" in result.said


def test_another_style_is_exported_beside_the_first_with_no_call(batch, server, out):
    batch(*server.flags, "--seed", 1)
    (out / "markdown" / "rumour-1.md").write_text("edited")
    for style in ((), ("--annotate",), ("--story-only",)):
        assert batch(*server.flags, "--seed", 1, *style).code == 0
    assert (out / "markdown" / "rumour-1.md").read_text() == "edited"
    assert len(server.requests) == CALLS
    for folder, style in (("markdown-annotated", Style(annotate=True)), ("markdown-story", Style(story_only=True))):
        assert (out / folder / "rumour-1.md").read_text("utf-8") == find_format("markdown").render(games(out)[0], style)


def test_show_finds_honest_dice_and_gives_each_game_a_seed_of_its_own(batch, out):
    assert "six in 8 of 8" in batch("--seed", 0, "--count", 8, "--show", " Six,").said
    assert all(verify(path)["rolls"] == [[6]] and verify(path)["ok"] for path in out.glob("*.jsonl"))
    played = [game.setup for game in games(out)]
    assert all(setup.seed == asked or -setup.seed // 1000 == asked for asked, setup in enumerate(played))
    tried = [seed for setup in played if setup.seed >= 0 for seed in seeds.candidates(setup)]
    assert len(tried) == len(set(tried))
    assert "8 in an earlier run" in batch("--seed", 0, "--count", 8, "--show", "six").said
    sub = min(setup.seed for setup in played)
    assert sub < 0 and batch("--seed", sub, "--show", "six").code == 0
    assert Session.peek(out / f"rumour-{sub}.jsonl").setup in played


def test_show_says_so_when_a_model_leads_the_game_elsewhere(batch, server, out):
    server.answer = lambda request: choice(request, "deny") if request.choices else passable(request)
    for _ in range(2):
        result = batch(*server.flags, "--seed", 1, "--show", "confession", "--show", "six")
        assert result.code == 1
        assert "confession never came up" in result.err
        assert "six in 1 of 1, confession in 0 of 1" in result.said
    assert (endings(out), len(server.requests)) == ([True], CALLS)


def test_what_cannot_be_shown_costs_no_call(batch, server, out):
    result = batch(*server.flags, "--show", "six,duel", "--count", 100)
    assert (result.code, server.requests, games(out)) == (1, [], [])
    assert "brought up duel." in result.err


def test_watch_tells_the_premise_and_the_story_and_marks_what_is_private(batch, out):
    said = batch("--watch", "--premise", "The miller [/x] has gone").said
    told = [step.answer.text for step in games(out)[0].history.steps() if step.answer and step.answer.text]
    assert len(told) == CONTRIBUTIONS and all(text in said for text in told)
    assert f"In private: {told[1]}" in said
    assert "Premise: The miller [/x] has gone" in said and "The town rolls" in said
    assert "The miller" in next(out.glob("markdown/*")).read_text("utf-8")
    assert "The town rolls" not in batch("--watch", "--story-only").said


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--count", 0), "--count"),
        (("--jobs", 0), "--jobs"),
        (("--watch", "--jobs", 2), "one game at a time"),
        (("--show", "dragons"), "six, confession or duel"),
        (("--format", "markdown,pdf"), "--format can be"),
        (("--premise", "long " * 100), "premise"),
        (("--cast", "missing.toml"), "missing.toml"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_folder(batch, out, flags, cause):
    result = batch(*flags)
    assert (result.code, out.exists()) == (2, False)
    assert cause in result.err
