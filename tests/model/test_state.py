"""Records in memory."""

from rollkeeper.model.codec import decode, encode
from rollkeeper.model.records import Item, State


def test_a_field_that_an_older_format_lacked_is_encoded_with_its_default():
    assert encode(decode(Item, {"id": 1, "owner": None, "name": "rope"}))["count"] == 1


def test_a_reader_who_comes_while_gear_is_being_indexed_gets_all_of_it():
    gear = [Item(id=n, owner=None, name=f"rope {n}") for n in (1, 2)]
    meanwhile = []

    class Interrupted(State):
        def all(self, kind):
            yield gear[0]
            self.__class__ = State
            meanwhile.extend(self.items(None))
            yield gear[1]

    assert Interrupted({item.id: item for item in gear}).items(None) == meanwhile == gear
