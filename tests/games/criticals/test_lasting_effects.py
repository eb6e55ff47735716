import pytest

from ringside import critical, dice, effects, hp
from rollkeeper.dice.dialects import DIALECTS
from rollkeeper.errors import IllegalError

OGRE_MISSES = "strike Ogre Brann --faces 9,9,9"


def test_lost_sides_add_up_and_make_a_lower_face_the_top_one(hits):
    critical(hits, 51)
    critical(hits, 31)
    assert "d18" in hits.refuses("strike Ogre Brann --faces 19,2,2", IllegalError)
    assert hits("strike Ogre Brann --faces 18,2,2,3,10")["conditions"] == [2]


@pytest.mark.parametrize(
    ("still", "ends"),
    [
        ("strike Brann Ogre --faces 20,2,25", OGRE_MISSES),
        ("turn", "turn"),
        ("round", "round"),
        ("turn", "heal Ogre --faces 9,9,9"),
        ("turn", "encounter"),
    ],
)
def test_a_next_turn_effect_lasts_through_that_turn_and_no_longer(hits, still, ends):
    hits("round")
    critical(hits, 25)
    hits(still)
    assert dice(hits, "Ogre") == "3d25"
    hits(ends)
    assert dice(hits, "Ogre") == "3d30"


def test_a_wound_taken_in_ones_own_turn_waits_for_the_next(hits):
    hits("round\nstrike Brann Ogre --faces 1,2,85,6,1,25\nturn\nturn")
    assert dice(hits, "Brann") == "2d55"
    hits("turn")
    assert dice(hits, "Brann") == "2d60"


def test_being_knocked_back_spares_ranged_attacks(hits):
    critical(hits, 25)
    assert "3d25" in hits("strike Ogre Brann --odds")["text"]
    assert "3d30" in hits("strike Ogre Brann --ranged --odds")["text"]


def test_a_hurt_limb_spares_the_others(hits):
    critical(hits, 35, "--aim right-arm")
    hits("weapon Ogre club\nweapon Ogre knife --limb left-arm")
    for options, pool in (("", "3d25"), ("--using tail", "3d30"), ("--with knife", "3d30")):
        assert pool in hits(f"strike Ogre Brann {options} --odds")["text"]


def test_a_numbed_limb_cannot_attack_and_another_can(hits):
    hits("spell Ogre hex")
    critical(hits, 25, "--aim right-arm")
    for line in ("strike Ogre Brann", "cast Ogre hex Brann"):
        hits.refuses(line, IllegalError, "using")
        assert "3d30" in hits(f"{line} --using left-arm --odds")["text"]


def test_boggling_waits_for_an_attack(hits):
    hits("spell Brann custard --kind fun\ncast Brann custard Ogre --faces 60,2,5,50")
    hits("round\nturn\nround\nround\nheal Ogre --faces 9,9,9")
    assert dice(hits, "Ogre") == "3d25"
    hits(OGRE_MISSES)
    assert dice(hits, "Ogre") == "3d30"


def test_boggling_that_allows_no_attack_costs_one_turn(hits):
    hits("spell Brann custard --kind fun\nset Ogre dice 1d6")
    hits("round\ncast Brann custard Ogre --faces 60,2,5,50\nturn")
    hits.refuses("strike Ogre Brann", IllegalError)
    sheet = hits("show Ogre")
    assert (sheet["dice"], "no dice (of 1d6)" in sheet["text"]) == ("1d1", True)
    hits("turn")
    assert dice(hits, "Ogre") == "1d6"
    hits("strike Ogre Brann")


def test_each_wound_bleeds_each_round_oldest_first_through_armour(hits):
    hits("set Ogre max-hp 200")
    for severity in (80, 10, 50):
        critical(hits, severity, "--type cutting")
    hits("set Ogre armor 9\nround --faces 6,5,2")
    assert hp(hits, "Ogre") == 130 - 11 - 1 - 2
    ends = [e["ends"].split()[-1] for e in hits("show Ogre")["effects"] if e["kind"] == "bleeding"]
    assert ends == ["11", "healed", "2"]


def test_any_bandage_stops_a_slight_bleed(hits):
    critical(hits, 10, "--type cutting")
    assert hits("bandage Ogre --by Brann --faces 2,2")["bleeding"] is False


@pytest.mark.parametrize(("verb", "heals"), [("bandage", 0), ("heal", 1)])
@pytest.mark.parametrize(("faces", "scored"), [("20,20", 4), ("20,25", 5)])
@pytest.mark.parametrize("has_bled", [True, False])
def test_a_worse_bleed_needs_more_hits_than_it_bled(hits, verb, heals, faces, scored, has_bled):
    critical(hits, 50, "--type cutting")
    if has_bled:
        hits("round --faces 4")
    hits(f"{verb} Ogre --by Brann --faces {faces}{'' if has_bled else ',4'}")
    assert ("bleeding" in effects(hits, "Ogre")) == (scored == 4)
    assert hp(hits, "Ogre") == 40 - 4 * has_bled + scored * heals


def test_a_wound_ends_at_full_hp_and_a_severed_part_stays(hits):
    hits("set Ogre max-hp 30")
    critical(hits, 60, "--type cutting")
    hits("heal Ogre 19 --faces 1")
    assert effects(hits, "Ogre") == ["broken bone", "severed part"]
    hits("heal Ogre 5")
    assert (hp(hits, "Ogre"), effects(hits, "Ogre")) == (30, ["severed part"])


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_healers_odds_read_as_words_in_every_dialect(hits, dialect):
    odds = hits(f"rule dialect {dialect}\nheal Ogre --by Brann --odds")
    assert odds["text"].startswith("2d60 hits for the healing: 0 to 20")


def test_healing_in_full_rolls_nothing(hits):
    critical(hits, 80, "--type cutting")
    assert "faces" not in hits("heal Ogre full")
    assert effects(hits, "Ogre") == []


def test_a_timed_bleed_stops_when_its_rounds_run_out(hits):
    hits("round\neffect Ogre acid --bleed 2 --rounds 1\nround\nround\nround")
    assert (hp(hits, "Ogre"), effects(hits, "Ogre")) == (58, [])


def test_the_down_bleed_and_lose_their_turn_and_the_dead_do_neither(band):
    band("effect Ogre gash --bleed 1\nset Ogre hp 0\norder Tam Ogre")
    assert [band("turn")["turn"] for _ in range(4)] == ["Tam", "Brann", "Mira", "Tam"]
    band("effect Ogre slain --kind dead\nround")
    assert hp(band, "Ogre") == -2


def test_end_takes_one_effect_or_all_of_a_name_or_all(hits):
    hits("effect Ogre gash --bleed 1\n" * 3 + "effect Ogre winded --sides 5\neffect Ogre muddy")
    assert hits("end Ogre gash")["ended"] == ["gash"]
    assert hits("end Ogre gash --all")["ended"] == ["gash", "gash"]
    assert hits("end Ogre --all")["ended"] == ["winded", "muddy"]


def test_an_effect_shows_its_cause_and_its_end(hits):
    critical(hits, 55)
    (wound,) = hits("show Ogre")["effects"]
    assert (wound["cause"], wound["ends"]) == ("Brann's critical hit", "until fully healed")


@pytest.mark.parametrize("fate", ["lives", "dies"])
def test_overruling_a_killing_blows_damage_says_that_the_death_stands(hits, fate):
    blow = hits("strike Brann Ogre --faces 60,45,1,100,...")["entry"]
    told = hits(f"answer {fate}\noverrule --damage 5 --entry {blow}")["text"]
    assert ("Ogre is still marked as dead" in told) == (fate == "dies")


def test_overruling_a_blow_says_that_its_victim_is_still_marked_as_dead(hits):
    blow = hits("strike Brann Ogre --faces 55,35,9")["entry"]
    told = hits(f"retire Ogre --dead\noverrule --damage 1 --entry {blow}")["text"]
    assert "Ogre is still marked as dead, until brought back." in told
