import os

import pytest

from random_play import RandomPlay
from rollkeeper.model.installed_games import installed

GAMES = list(dict.fromkeys([*(game.id for game in installed()), "tinderbox"]))
FIRST, _, LAST = os.environ.get("ROLLKEEPER_TEST_SEEDS", "4").rpartition("-")


@pytest.fixture(params=GAMES)
def game(request):
    if request.param == "tinderbox":
        request.getfixturevalue("tinderbox")
    return request.param


@pytest.fixture
def tables(campaign, game):
    """One table for each seed. Its many actions are written to the disk once."""

    def each(times=1):
        for seed in range(int(FIRST or 0) * times, int(LAST) * times):
            play = campaign(game)
            with play.store.transaction(write=True):
                print("seed", seed)
                yield RandomPlay(play, seed)

    return each
