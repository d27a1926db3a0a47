"""What a newcomer reads in a whole game."""

import re

import pytest

import solo_ocean


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_a_roll_needs_no_backward_range_and_stakes_keep_their_small_letters(seed):
    with solo_ocean.start_game("voyages", seed=seed, human=False) as game:
        game.next_question()
        journal, told = game.export("lonelog"), " ".join(line.text for line in game.story)
    needed = [int(least) for least in re.findall(r" vs (\d+) to 5", journal)]
    assert needed and max(needed) < 5 and "outcomes go up to 5" in journal
    assert not re.search(r"(?:badly|Fail here, and|stop it|runs out),? The ", told)
