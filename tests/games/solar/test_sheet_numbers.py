"""Numbers that have to follow from the rest of a sheet."""

import pytest

from playing import durabilities
from rollkeeper.errors import IllegalError

SCORES = "--physique 10 --agility 14 --intellect 10 --willpower 10"


def piles(play, name):
    return {each["name"]: each["count"] for each in play(f"show {name}")["gear"]}


def test_like_items_given_one_at_a_time_make_one_pile(solar):
    solar("item Kaylia arrow --count 3\nitem Fhet arrow --durability 1")
    solar("give Kaylia Fhet arrow --count 1\n" * 3)
    assert piles(solar, "Fhet") == {"arrow": 1, "arrow 2": 3}
    solar("item Fhet arrow --durability 1")
    assert piles(solar, "Fhet") == {"arrow": 2, "arrow 2": 3}


def test_every_lot_of_stardust_pays(solar):
    solar("item Fhet Stardust\nitem Fhet Stardust\nitem Fhet Stardust --durability 1")
    solar("power Fhet Bolt --level 7 --stardust 6 --faces 9")
    assert sum(durabilities(solar("show Fhet")).values()) == 1
    assert solar("show Fhet")["vitality"] == 10


def test_editing_lowered_credits_keeps_the_full_ones(solar):
    solar("set Fhet credits 4\nbuy Fhet ship --faces 6\nset Fhet credits 2")
    assert solar("show Fhet")["credits"] == 2
    assert solar("adventure\nshow Fhet")["credits"] == 4


def test_heavy_armour_on_the_sheet_protects(solar):
    solar("edit Fhet heavy-armor=on\nattack Void Fhet --faces 15,5")
    assert solar("show Fhet")["vitality"] == 10 - (5 - 3)


@pytest.mark.parametrize("verb", ["learn", "ability"])
def test_a_corrected_name_makes_no_second_one(solar, verb):
    solar(f"{verb} Fhet Fier --note Hot\n{verb} Fhet Ice\n{verb} Fhet Fire --was Fier")
    kept = (fhet := solar.record("Fhet")).powers | {a.name: a.note for a in fhet.abilities}
    assert kept == {"Fire": "Hot", "Ice": ""}
    solar.refuses(f"{verb} Fhet ice --was Fire", IllegalError, "name")


def test_a_level_stands_nobody_up(solar):
    sheet = solar("harm Fhet 10\nadvance Fhet agility --faces 1\nshow Fhet")
    assert (sheet["vitality"], sheet["max_vitality"], sheet["down"]) == (0, 11, True)


@pytest.mark.parametrize(("archetype", "vitality"), [("tough", 16), ("smart", 12)])
def test_someone_made_at_a_level_has_the_vitality_of_someone_who_reached_it(
    solar, archetype, vitality
):
    solar(f"character Made {SCORES} --archetype {archetype} --level 3")
    solar(f"character Set {SCORES} --archetype {archetype}\nset Set level 3")
    assert [solar(f"show {name}")["max_vitality"] for name in ("Made", "Set")] == [vitality] * 2


def test_what_was_worked_out_follows_a_correction_and_what_was_given_stays(solar):
    solar(f"character Oru {SCORES} --vitality 20\nedit Oru physique=12 intellect=13")
    sheet = solar("show Oru")
    assert (sheet["max_vitality"], sheet["max_sanity"]) == (20, 13)


def test_each_weapon_of_a_pile_is_load_and_a_pile_of_small_things_counts_once(solar):
    solar("item Fhet rifle --count 4\nitem Fhet coin --count 250\nitem Fhet crate --count 2")
    assert "Load 11/10" in solar("set Fhet bulk 3 --item crate\nshow Fhet")["text"]
