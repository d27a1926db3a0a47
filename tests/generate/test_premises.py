"""Each of a model's games gets a premise of its own."""

import pytest
from mock_server import MockServer, Stream, filled_form, fresh_prose
from play_script import cli

from solo_ocean.games import FOLDERS
from solo_ocean.log.session import Session


def answer(request):
    return fresh_prose(request.number) if "under 25 words" in request.prompt else filled_form(request)


def begin(server, out, *flags):
    """The budget runs out within a few replies."""
    result = cli("generate", *server.flags, "--out", out, "--max-tokens", 300, *flags)
    return result, [Session.peek(path).setup.agreement for path in sorted(out.glob("*.jsonl"))]


@pytest.mark.parametrize("llama", [False, True])
@pytest.mark.parametrize("game", FOLDERS)
def test_each_seed_is_asked_about_subjects_of_its_own_and_plays_the_answer(out, game, llama):
    asked = []
    for seed in (1, 2):
        with MockServer(answer, llama=llama) as server:
            result, agreed = begin(server, out, "--game", game, "--seed", seed)
        first, *rest = server.requests
        assert result.code == 0 and fresh_prose(first.number)[4:] in agreed[-1].premise and agreed[-1].premise_by
        assert rest and all(agreed[-1].premise in request.prompt for request in rest)
        asked.append(first.prompt)
    assert asked[0] != asked[1]


def test_a_batch_goes_on_with_the_premise_that_it_has_and_credits_it(out):
    with MockServer(answer) as server:
        _, before = begin(server, out, "--seed", 1)
        result, after = begin(server, out, "--seed", 1)
        assert result.code == 0 and after == before
        assert sum("under 25 words" in request.prompt for request in server.requests) == 1
        assert "other settings" in begin(server, out, "--seed", 1, "--premise", "")[0].err
    assert f"The premise is by {after[0].premise_by}." in cli("export", out / "ocean-1.jsonl").out


@pytest.mark.parametrize(
    ("flags", "premise"), [(("--premise", "A zoo."), "A zoo."), (("--premise", ""), ""), (("--guided",), "")]
)
def test_none_is_made_up_against_the_users_wish_or_for_the_tables_to_ignore(out, flags, premise):
    with MockServer(answer) as server:
        _, (agreed,) = begin(server, out, *flags)
    assert (agreed.premise, agreed.premise_by) == (premise, "")


def test_a_premise_that_crosses_a_line_is_asked_for_again(out):
    with MockServer(answer) as server:
        server.queue(
            "The Station is a farm for giant spiders.", "No.", "The Station is a school for lighthouse keepers. Enjoy!"
        )
        _, (agreed,) = begin(server, out, "--lines", "spiders")
    assert agreed.premise == "The Station is a school for lighthouse keepers."


def test_a_model_may_think_first(out):
    with MockServer(answer) as server:
        server.queue(
            Stream(
                ["<think>Let me see. ", "Bees, perhaps. No. ", "</think>", "The Station is a home for retired ferries."]
            )
        )
        _, (agreed,) = begin(server, out)
    assert agreed.premise == "The Station is a home for retired ferries."


def test_a_game_is_played_without_one_if_none_comes(out):
    with MockServer(answer) as server:
        server.queue("No.", "No.", "No.")
        result, (agreed,) = begin(server, out)
    assert not agreed.premise and "no usable premise" in result.err
