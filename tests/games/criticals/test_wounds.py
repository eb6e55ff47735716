import pytest

from ringside import critical, dice, effects, hp, losses, questions
from rollkeeper.errors import IllegalError
from rollkeeper.games.blows.rules import Blow
from rollkeeper.games.criticals.wound_rules import thresholds


@pytest.mark.parametrize(
    ("severities", "damage", "sides", "wound", "wound_to_limb"),
    [
        ((1, 20), 20, 30, [], []),
        ((21, 30), 20, 25, ["knocked back"], ["numbed limb"]),
        ((31, 40, 41, 50), 20, 28, ["battered"], ["hurt limb"]),
        ((51, 80), 20, 20, ["broken bone"], ["broken bone"]),
        ((81, 100), 30, 10, ["shattered bone"], ["shattered bone"]),
    ],
)
def test_crushing_wounds(hits, severities, damage, sides, wound, wound_to_limb):
    for severity in severities:
        assert critical(hits, severity)["damage"] == damage
        assert (dice(hits, "Ogre"), effects(hits, "Ogre")) == (f"3d{sides}", wound)
        assert hits("show Ogre")["dodge"] == "1d30"
        hits("undo")
        critical(hits, severity, "--aim left-leg")
        assert effects(hits, "Ogre") == wound_to_limb
        hits("undo")


@pytest.mark.parametrize(("kind", "added"), [("cutting", 0), ("impaling", 10)])
@pytest.mark.parametrize(
    ("severity", "damage", "bleed"),
    [(11, 20, "1"), (49, 20, "1"), (50, 20, "1d6"), (79, 20, "1d6"), (80, 30, "2d6")],
)
def test_cuts_and_stabs_always_bleed(hits, kind, added, severity, damage, bleed):
    answer = critical(hits, severity - added, f"--type {kind}")
    assert (answer["severity"], answer["damage"]) == (severity, damage)
    assert hits("show Ogre")["effects"][-1]["does"] == f"{bleed} HP a round"


@pytest.mark.parametrize(
    ("kind", "severity", "full_hp", "severs"),
    [
        ("cutting", 50, 39, True),
        ("cutting", 50, 40, False),
        ("cutting", 49, 39, False),
        ("cutting", 80, 59, True),
        ("cutting", 80, 60, False),
        ("crushing", 80, 10, False),
    ],
)
def test_severing_takes_severity_50_and_over_half_the_full_hp(
    hits, kind, severity, full_hp, severs
):
    hits(f"set Ogre max-hp {full_hp}\nset Ogre hp 5")
    critical(hits, severity, f"--type {kind} --aim tail")
    assert ("severed tail" in effects(hits, "Ogre")) == severs


@pytest.mark.parametrize(("severity", "dead"), [(91, False), (95, False), (96, True)])
def test_a_lethal_band_asks_and_kills_nobody_by_itself(hits, severity, dead):
    critical(hits, 90)
    assert questions(hits) == []
    hits("undo")
    critical(hits, severity)
    assert not hits("show Ogre")["down"]
    hits("answer")
    assert hits("show Ogre")["down"] == dead
    assert hits("show Ogre")["departed"] == ("dead" if dead else "")


@pytest.mark.parametrize(
    ("blow", "severities"),
    [
        (Blow("crushing"), (21, 31, 51, 81, 91, 96)),
        (Blow("cutting"), (21, 31, 50, 51, 80, 81, 91, 96)),
        (Blow(fun=True), (41, 71)),
    ],
)
def test_a_forecast_tells_severities_apart_wherever_a_rule_does(blow, severities):
    assert thresholds(blow, limb_targeted=False, bleeds=True) == severities


def test_the_bonus_is_multiplied_and_armour_comes_off_last(hits):
    hits("weapon Brann maul --bonus 2\nset Ogre armor 5")
    assert critical(hits, 10)["damage"] == 19
    assert hits("strike Brann Ogre --faces 15,2,3")["damage"] == 0


def test_bullets_bleed_and_lasers_only_when_the_game_master_says(hits):
    hits("weapon Brann rifle --loaded --type impaling\nweapon Brann blaster --laser")
    for options, bleeds in (("rifle", True), ("blaster", False), ("blaster --bleeds", True)):
        assert critical(hits, 5, f"--with {options}")["severity"] == 15
        assert effects(hits, "Ogre") == ["bleeding"] * bleeds
        hits("undo")


@pytest.mark.parametrize(("size", "severity"), [(-1, 45), (0, 35), (2, 15), (3, 5), (5, 5)])
def test_a_vehicles_weapon_adds_ten_for_each_size_over_the_target(hits, size, severity):
    hits(f"weapon Brann cannon --vehicle 3\nset Ogre size {size}")
    assert critical(hits, 5)["severity"] == severity


def test_sparring_hits_are_temporary_and_rest_clears_them(hits):
    hits("set Ogre hp 4\nstrike Brann Ogre --sparring --faces 20,20,3")
    sheet = hits("show Ogre")
    assert (sheet["hp"], sheet["temporary"], sheet["down"]) == (4, 4, True)
    hits("rest Ogre")
    assert not hits("show Ogre")["down"]


def test_a_sparring_critical_is_real_and_never_multiplied(hits):
    answer = hits("strike Brann Ogre --sparring --type cutting --faces 60,60,1,90")
    assert (answer["severity"], losses(hits)) == (90, {"Ogre": 20})
    assert effects(hits, "Ogre") == ["shattered bone", "bleeding"]


@pytest.mark.parametrize(
    ("severity", "sides", "real"), [(40, 30, 0), (41, 25, 0), (70, 25, 0), (71, 25, 3), (99, 25, 3)]
)
def test_a_fun_spell_boggles_from_41_and_harms_from_71(hits, severity, sides, real):
    hits("spell Brann custard --kind fun")
    assert "lethal" not in hits(f"cast Brann custard Ogre --faces 60,2,5,{severity}")["text"]
    sheet = hits("show Ogre")
    assert (sheet["temporary"], sheet["dice"], sheet["hp"]) == (20, f"3d{sides}", 60 - real)
    assert questions(hits) == []


def test_a_fumbled_fun_spell_backfires_with_no_table(hits):
    answer = hits("spell Brann custard --kind fun\ncast Brann custard Ogre --faces 1,2,3,4")
    assert (answer["outcome"], answer["severity"], answer["damage"]) == ("fumble", None, 0)
    assert (hits("show Brann")["temporary"], hp(hits, "Brann")) == (7, 40)


def test_a_combat_spell_costs_energy_and_crushes_unless_told_otherwise(hits):
    hits("spell Brann quake --cost 7\ncast Brann quake Ogre --faces 60,2,5,55")
    assert (hits("show Brann")["ep"], effects(hits, "Ogre")) == (33, ["broken bone"])
    assert hits("undo")["text"].startswith("Undone: Brann strikes Ogre with quake")


@pytest.mark.parametrize(
    ("faces", "outcome", "scored"),
    [
        ("50,50", "critical", 32),
        ("50,49", "hit", 15),
        ("60,2", "critical", 20),
        ("15,1", "hit", 1),
        ("14,1", "fumble", 0),
        ("14,14", "fumble", 0),
    ],
)
def test_a_non_attack_spell_has_no_dodge_and_no_severity(hits, faces, outcome, scored):
    answer = hits(f"spell Brann gate --kind non-attack --cost 3\ncast Brann gate --faces {faces}")
    assert (answer["outcome"], answer["hits"], hits("show Brann")["ep"]) == (outcome, scored, 37)
    assert questions(hits) == ["describe"] * (outcome == "fumble")


def test_a_non_attack_spell_can_simply_miss(hits):
    assert hits("cast Ogre --faces 8,2,2")["outcome"] == "miss"


def test_simple_criticals_only_double_and_leave_a_fumble_to_the_game_master(hits):
    answer = hits("rule criticals simple\nstrike Brann Ogre --type cutting --faces 60,60,1")
    assert (answer["damage"], answer["severity"], effects(hits, "Ogre")) == (40, None, [])
    assert hits("strike Brann Ogre --faces 1,2")["severity"] is None
    assert "He trips on a root." in hits("answer He trips on a root")["text"]
    assert questions(hits) == []


def test_an_aimed_limb_that_is_severed_cannot_attack(hits):
    hits("strike Brann Ogre --type cutting --aim right-arm --faces 60,55,5,55")
    hits.refuses("strike Ogre Brann", IllegalError, "using")
    assert hits("strike Ogre Brann --using left-arm")["outcome"]


def test_a_vehicle_neither_bleeds_nor_breaks_a_bone(hits):
    hits("fighter Cart --dice 2d40 --hp 200 --size 1 --dodge 20")
    hits("strike Brann Cart --type cutting --faces 60,2,5,55")
    assert [each["name"] for each in hits("show Cart")["effects"]] == ["heavy damage"]
