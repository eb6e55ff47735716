"""A name that plainly says what a thing is gets its numbers, however the thing comes."""

import pytest

from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.model.records import Item

PATHS = {
    "command": "item {who} {name}",
    "purchase": "buy {who} {name} --faces 1",
    "table row": 'table-add "1 Loot {{item {name}}}; 2 Dust" --name Loot\n'
    "draw Loot --roller {who} --faces 1",
    "import": 'prepared-add "name,like,owner; Copy,{who},; {name},,Copy" --name Den\nstart Den',
}


def newest(play):
    return play.store.state().all(Item)[-1]


def has(item, numbers):
    return {key: getattr(item, key) for key in numbers} == numbers


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("sword", {"damage": "1d6", "ranged": False, "damage_type": "cutting"}),
        ("longbow", {"damage": "1d6", "ranged": True, "bow": True}),
        ("laser rifle", {"damage": "1d6+1", "ranged": True, "laser": True}),
        ("small shield", {"shield": 1, "damage": ""}),
        ("heavy armour", {"armor": "heavy"}),
    ],
)
def test_solar_blades_gear_is_the_same_by_every_path(solar, path, name, numbers):
    solar(PATHS[path].format(who="Void Sentinel" if path == "import" else "Fhet", name=name))
    assert has(newest(solar), numbers)


@pytest.mark.parametrize("path", ["command", "table row", "import"])
def test_a_longbow_is_a_bow_in_arc(hits, path):
    hits(PATHS[path].format(who="Brann", name="longbow"))
    assert has(newest(hits), {"ranged": True, "bow": True, "damage_type": "impaling"})
    assert newest(hits).attacks


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("Sword of Dawn", "1d6"),
        ("two-handed axe", "1d6+1"),
        ("throwing knives", "1d6-1"),
        ("sword oil", ""),
        ("toy sword", ""),
        ("flare gun", ""),
        ("rainbow", ""),
    ],
)
def test_only_a_plain_name_counts_and_the_answer_says_so(solar, name, damage):
    told = solar(f'item Fhet "{name}"')["text"]
    assert (newest(solar).damage, "By its name" in told) == (damage, bool(damage))


def test_what_is_given_comes_before_the_name(solar, hits):
    solar("item Fhet sword --damage 2d6")
    assert newest(solar).damage == "2d6"
    hits("weapon Brann longbow --kind club")
    assert has(newest(hits), {"ranged": False, "damage_type": "crushing"})


def test_the_damage_follows_a_change_of_gun(solar):
    form = action_for("item", solar.store.game)
    solar.referee.perform(
        form({"owner": "Fhet", "name": "Betsy", "kind": "pistol", "gun": "rifle"})
    )
    assert newest(solar).damage == "1d6+1"
    solar("set Fhet gun pistol --item Betsy")
    assert newest(solar).damage == "1d6"
    solar("item Fhet pistol\nrename Fhet rifle --item pistol")
    assert newest(solar).damage == "1d6+1"
