"""Random orders made from the catalog's own fields, with real names and values at their bounds."""

import os
import random
from dataclasses import replace

import pytest

from playing import CAST
from rollkeeper import RollkeeperError
from rollkeeper.engine.actions.catalog import actions
from rollkeeper.model.installed_games import find_game
from rollkeeper.referee import completion
from rollkeeper.seats.visibility import GAME_MASTER
from rollkeeper.story.journal import journal_chunks

WORDS = {
    "dice": ["1d6", "2d60", "0", "-3", "full", "1d2/0", "1d1000000", "1000000*1000000", "d"],
    "text": ["on", "3", "0", "-1", "1-3", "none", "hit", "Né <b>", "1 a {damage 1d4}; 2 b", "…"],
    "faces": ["1,...", "20,...", "1,1,...", "60,60,1,...", "100,...", "ask"],
}
SEEDS = range(int(os.environ.get("ROLLKEEPER_TEST_SEEDS", 2)))


def pick(picker, state, kind, key, given):
    field = kind.fields[key]
    if field.kind == "flag":
        return True
    if field.kind == "number":
        return picker.choice([field.low, field.high, max(field.low, min(field.high, 3))])
    options = completion.values(state, GAME_MASTER, kind, key, given)
    return picker.choice(options or WORDS.get(key) or WORDS.get(field.kind, WORDS["text"]))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", CAST)
def test_any_order_gives_a_result_or_a_refusal_and_all_can_be_undone(campaign, game, seed):
    play, picker = campaign(game, seed), random.Random(seed)
    play.referee.seconds = 0.02
    play(CAST[game])
    seats = [GAME_MASTER] * 4 + [play.seat("Kaylia" if game == "solar" else "Brann")]
    kinds = list(actions(find_game(game)).values())
    answered = set()
    for _ in range(400):
        kind, state, given = picker.choice(kinds), play.store.state(), {}
        for key, field in kind.fields.items():
            if field.required or picker.random() < (0.7 if field.positional else 0.12):
                given[key] = pick(picker, state, kind, key, given)
        try:
            play.referee.perform(kind(given), picker.choice(seats)).as_json()
            answered.add(kind.verb)
        except RollkeeperError as refusal:
            assert "damaged" not in str(refusal), (kind.verb, given)
    assert len(answered) > len(kinds) / 2
    assert play.store.verify(rebuild=False)
    assert "".join(journal_chunks(play.store, GAME_MASTER, "html")).count("<html") == 1
    while play.store.entry(play.store.latest()).undo_top:
        play("undo")
    assert [replace(each, title="") for each in play.records()] == [play.store.start()]
