"""A campaign that has no game master from the start."""

from contextlib import closing

from rollkeeper.storage.store import Store
from terminal import run


def test_new_can_turn_the_house_rule_on(folder):
    run("new alone --no-game-master")
    with closing(Store.open(folder / "alone.rollkeeper")) as store:
        assert store.state().rules.no_game_master
