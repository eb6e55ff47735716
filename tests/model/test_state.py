"""Records in memory."""

from dataclasses import replace
from random import Random

import pytest

from rollkeeper.model.codec import decode, encode
from rollkeeper.model.draft import Draft
from rollkeeper.model.records import Combatant, Effect, Item, PlayState, Record, State
from rollkeeper.model.sides import stances


def test_a_field_that_an_older_format_lacked_is_encoded_with_its_default():
    assert encode(decode(Item, {"id": 1, "owner": None, "name": "rope"}))["count"] == 1


def test_a_reader_who_comes_while_gear_is_being_indexed_gets_all_of_it():
    meanwhile = []

    class Interrupting(Item):
        @property
        def filed_under(self):
            if not meanwhile:
                meanwhile.append(None)
                meanwhile[:] = state.items(None)
            return super().filed_under

    gear = [Item(id=1, owner=None, name="rope"), Interrupting(id=2, owner=None, name="pole")]
    state = State({item.id: item for item in gear})
    assert state.items(None) == meanwhile == gear


@pytest.mark.parametrize("seed", range(5))
def test_a_draft_finds_what_a_fresh_state_would_after_every_change(seed):
    chance, draft = Random(seed), Draft(State({0: PlayState(id=0)}))
    owners = [Combatant(id=n, name="", health=1, max_health=1) for n in (1, 2, 3)]

    def found(state):
        theirs = [(state.items(c), state.effects(c), state.effects(c, "dead")) for c in owners]
        return theirs, state.all(Record), state.all(Combatant), state.departed(), stances(state)

    for _ in range(200):
        who, number = chance.choice(owners), chance.randrange(4, 10)
        kind = chance.choice(["dead", ""])
        record = chance.choice([
            replace(who, side=chance.choice(["", "party"]), departed=chance.choice(["", "dead"])),
            PlayState(id=0, stances={"party": chance.choice(["party", "foes"])}),
            Item(id=number, owner=who.id, name=""),
            Effect(id=number + 6, owner=who.id, kind=kind, name="", cause=""),
        ])  # fmt: skip
        if record.id and record.id in draft.loaded and chance.random() < 0.4:
            draft.remove(record)
        else:
            draft.put(record)
        assert found(draft) == found(State(draft.loaded))
