"""A campaign that has no game master from the start."""

from contextlib import closing

from rollkeeper.storage.store import Store
from serving import http
from terminal import run


def test_new_can_turn_the_house_rule_on(folder):
    run("new alone --no-game-master")
    with closing(Store(folder / "alone.rollkeeper")) as store:
        assert store.state().rules.no_game_master


def test_the_lobbys_tick_box_turns_it_on(served):
    body = {"game": "hits", "title": "Alone", "no_game_master": "true"}
    headers = {"Authorization": f"Bearer {served.token}"}
    before = set(served.tables)
    http.request("POST", f"{served.address.local}/lobby", headers=headers, json=body)
    (made,) = set(served.tables) - before
    assert served.tables[made].store.state().rules.no_game_master
