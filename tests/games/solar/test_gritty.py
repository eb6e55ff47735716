"""ARC's wounds and critical misses, as they read in Solar Blades."""

import pytest

from playing import durabilities
from rollkeeper.errors import IllegalError

SHOOT, CUT, CLUB = (f"attack Kaylia Void --with {weapon}" for weapon in ("pistol", "sword", "club"))


@pytest.fixture
def gritty(solar):
    solar("""
        rule gritty-criticals on
        item Kaylia sword --damage 1d6 --type cutting
        item Kaylia club --damage 1d6
        set Void max-vitality 40
    """)
    return solar


def effects(play, name):
    return sorted(effect["kind"] for effect in play(f"show {name}")["effects"])


def vitalities(play):
    return [who["vitality"] for who in play("show")["combatants"]]


def hampered(play, line):
    return "with a Negative Die" in play(f"{line} --odds")["text"]


@pytest.mark.parametrize(
    ("line", "severity", "damage", "wounds"),
    [
        (f"{CLUB} --faces 13,4,20", 20, 8, []),
        (f"{CLUB} --faces 13,4,80", 80, 8, ["penalty"]),
        (f"{CLUB} --faces 13,4,81", 81, 12, ["penalty"]),
        (f"{CLUB} --aim right-arm --faces 13,4,25", 25, 8, ["disabled"]),
        (f"{CUT} --faces 13,4,80", 80, 12, ["bleeding", "penalty"]),
        (f"{CUT} --bonus 3 --faces 13,4,80", 80, 21, ["bleeding", "penalty", "severed"]),
        (f"{SHOOT} --faces 8,4,45", 55, 8, ["bleeding", "penalty"]),
    ],
)
def test_a_critical_rolls_severity_in_place_of_the_choice(gritty, line, severity, damage, wounds):
    answer = gritty(line)
    assert (answer["severity"], answer["damage"]) == (severity, damage)
    assert effects(gritty, "Void") == wounds
    assert gritty("show")["questions"] == []


def test_a_laser_impales_and_does_not_bleed(gritty):
    gritty("item Fhet ray pistol --laser")
    assert gritty("attack Fhet Void --faces 14,4,45")["severity"] == 55
    assert effects(gritty, "Void") == ["penalty"]


def test_lost_sides_are_a_negative_die_on_attacks_until_fully_healed(gritty):
    gritty("attack Void Kaylia --faces 20,2,60")
    assert hampered(gritty, SHOOT)
    assert not hampered(gritty, "test Kaylia agility")
    gritty("heal Kaylia full")
    assert not hampered(gritty, SHOOT)


def test_a_knock_back_hampers_melee_for_one_turn(gritty):
    gritty("attack Void Kaylia --faces 20,2,25")
    assert (hampered(gritty, CLUB), hampered(gritty, SHOOT)) == (True, False)
    gritty(f"{CLUB} --faces 15,15")
    assert not hampered(gritty, CLUB)


def test_a_wound_bleeds_vitality_until_a_recovery_roll_beats_it(gritty):
    gritty(f"{CUT} --faces 13,1,50\nround --faces 4")
    assert vitalities(gritty) == [13, 10, 34]
    assert gritty("bandage Void --by Fhet --faces 4")["bleeding"]
    assert not gritty("bandage Void --by Fhet --faces 5")["bleeding"]


def test_a_lethal_wound_is_the_overlords_call(gritty):
    gritty(f"{CLUB} --faces 13,1,96")
    assert "dead" not in effects(gritty, "Void")
    assert gritty("answer\nshow Void")["down"]


@pytest.mark.parametrize(
    ("attack", "faces", "replies", "left"),
    [
        (CLUB, "30", "", [13, 10, 40]),
        (CLUB, "45", "answer Fhet\nanswer yes --faces 14", [13, 10, 40]),
        (CLUB, "45", "answer Fhet\nanswer yes --faces 15,3", [13, 7, 40]),
        (CLUB, "45", "answer Void\nanswer yes --faces 14,3", [13, 10, 37]),
        (CLUB, "65", "answer Fhet --faces 5", [13, 5, 40]),
        (CLUB, "65", "answer nobody --faces 4", [9, 10, 40]),
        (CLUB, "85,5", "", [8, 10, 40]),
        (CLUB, "85,6,10", "", [1, 10, 40]),
        (CLUB, "93", "answer Fhet --faces 2,10", [13, 6, 40]),
        (CLUB, "96", "answer the roof falls", [13, 10, 40]),
        (SHOOT, "35,2,5,3", "", [13, 10, 37]),
        (SHOOT, "45,2,5,3", "", [13, 7, 40]),
        (SHOOT, "55,1,4", "", [9, 10, 40]),
        (SHOOT, "65", "answer Fhet --faces 1,2", [13, 8, 40]),
        (SHOOT, "85,2,3", "", [8, 10, 40]),
    ],
)
def test_a_fumbles_row_is_carried_out_on_vitality(gritty, attack, faces, replies, left):
    answer = gritty(f"{attack} --faces 20,{faces}")
    assert (answer["outcome"], answer["damage"]) == ("fumble", 0)
    assert answer["severity"] == int(faces.partition(",")[0])
    gritty(f"{replies}\nshow")
    assert vitalities(gritty) == left


def test_being_wide_open_doubles_the_next_attack(gritty):
    gritty(f"{CLUB} --faces 20,35")
    assert [gritty("attack Void Kaylia --faces 15,3")["damage"] for _ in range(2)] == [6, 3]


@pytest.mark.parametrize(
    ("line", "weapon", "durability"),
    [
        (f"{CLUB} --faces 20,55,10", "club", 0),
        (f"{CLUB} --faces 20,55,11", "club", 3),
        (f"{SHOOT} --faces 20,85,1,1", "heavy pistol", 0),
    ],
)
def test_a_broken_weapon_has_durability_nought(gritty, line, weapon, durability):
    assert durabilities(gritty(f"{line}\nshow Kaylia"))[weapon] == durability


def test_a_gun_jams_until_it_is_repaired(gritty):
    gritty(f"{SHOOT} --faces 20,75")
    assert "jammed" in gritty.refuses(SHOOT, IllegalError, "with")
    assert gritty(f"repair Kaylia pistol\n{SHOOT} --faces 5,1")["damage"] == 1


def test_a_strain_is_a_negative_die_on_every_action(gritty):
    gritty(f"{CLUB} --faces 20,75,...")
    assert hampered(gritty, "test Kaylia intellect")


def test_a_spell_burns_out_vitality(gritty):
    gritty("item Fhet star bolt --spell --damage 1d6\nattack Fhet Void --faces 20,75,1,2,3")
    assert vitalities(gritty) == [13, 4, 40]


def test_simple_criticals_only_double(gritty):
    answer = gritty(f"rule criticals simple\n{CUT} --faces 13,4")
    assert (answer["damage"], answer["severity"], effects(gritty, "Void")) == (8, None, [])


def test_one_undo_takes_back_a_fumble_with_all_that_it_caused(gritty):
    before = gritty.records()
    gritty(f"{SHOOT} --faces 20,35,1,8,2,50")
    assert effects(gritty, "Fhet") == ["bleeding", "penalty"]
    gritty("undo")
    assert gritty.records() == before
