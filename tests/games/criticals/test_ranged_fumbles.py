import pytest

from ringside import effects, fumble, losses, questions
from rollkeeper.errors import IllegalError

FOUR_HITS = "20,20,3"


def shoot(play, row, then="", gear="weapon Brann gear --ranged"):
    play(gear)
    return fumble(play, row, "--with gear", then)


def test_to_30_nothing_follows(band):
    shoot(band, 30)
    assert (losses(band), effects(band, "Brann"), questions(band)) == ({}, [], [])


@pytest.mark.parametrize(
    ("row", "targets"),
    [(31, ["Ogre", "Mira", "Tam"]), (41, ["Ogre", "Mira", "Mira", "Tam", "Tam"])],
)
def test_31_to_50_attacks_a_random_target_with_companions_twice_from_41(band, row, targets):
    band("fighter Lurker --dice 1d20 --hidden\nfighter Fallen --dice 1d20\nset Fallen hp 0")
    for face, target in enumerate(targets, 1):
        answer = fumble(band, row, "--ranged", f"{face},{FOUR_HITS}")
        assert losses(band) == {"Fallen": 10, target: 4}
        assert (answer["outcome"], answer["damage"]) == ("fumble", 4 * (target == "Ogre"))
        band("undo")
    too_high = f"strike Brann Ogre --ranged --faces 1,2,{row},{len(targets) + 1}"
    assert f"d{len(targets)} " in band.refuses(too_high, IllegalError)


def test_a_stray_attack_can_be_critical_and_a_spell_is_paid_for_once(hits):
    shoot(hits, 40, "60,2,5,55", "spell Brann gear --cost 30")
    assert (effects(hits, "Ogre"), hits("show Brann")["ep"]) == (["broken bone"], 10)


def test_after_five_stray_attacks_the_game_master_decides(hits):
    shoot(hits, 35, "1,2,35," * 4 + "1,2,10")
    assert questions(hits) == []
    fumble(hits, 35, "--ranged", "1,2,35," * 5)
    assert questions(hits) == ["describe"]


@pytest.mark.parametrize(
    ("gear", "then", "lost", "dropped"),
    [
        ("weapon Brann gear --thrown --bonus 1", "20,20", {"Brann": 5}, True),
        ("weapon Brann gear --thrown --bonus 1", "9,9", {}, True),
        ("spell Brann gear --thrown", "20,20", {"Brann": 4}, False),
        ("weapon Brann gear --loaded", "1,20,20", {"Brann": 4}, True),
        ("weapon Brann gear --loaded", "2", {}, True),
        ("spell Brann gear", "1,20,20", {"Brann": 4}, False),
        ("spell Brann gear", "4", {}, False),
    ],
)
def test_51_to_60_drops_it_and_may_hit_the_holder(hits, gear, then, lost, dropped):
    shoot(hits, 51, then, gear)
    assert (losses(hits), effects(hits, "Brann")) == (lost, ["dropped gear"] * dropped)


@pytest.mark.parametrize(
    ("reply", "lost"),
    [
        (f"--faces {FOUR_HITS}", {"Mira": 4}),
        (f"Tam --faces {FOUR_HITS}", {"Tam": 4}),
        ("Mira --faces 20,20,21", {}),
        ("nobody", {}),
    ],
)
def test_61_to_70_attacks_the_nearest_companion(band, reply, lost):
    shoot(band, 61)
    band(f"answer {reply}")
    assert (losses(band), questions(band)) == (lost, [])


@pytest.mark.parametrize("row", [70, 71])
def test_a_row_that_needs_a_companion_does_nothing_without_one(hits, row):
    assert "no companion" in shoot(hits, row)["text"]
    assert (losses(hits), questions(hits)) == ({}, [])


@pytest.mark.parametrize("make", ["--loaded", "--bow"])
def test_71_to_80_jams_a_loaded_weapon_or_bow_until_repaired(hits, make):
    shoot(hits, 71, gear=f"weapon Brann gear {make}")
    assert "jammed" in hits.refuses("strike Brann Ogre", IllegalError, "with")
    assert hits(f"repair Brann gear\nstrike Brann Ogre --faces {FOUR_HITS}")["damage"] == 4


@pytest.mark.parametrize(("cost", "left"), [(4, 30), (38, 0)])
def test_71_to_80_burns_a_caster_out(hits, cost, left):
    shoot(hits, 80, "1,2,3", f"spell Brann gear --cost {cost}")
    assert (hits("show Brann")["ep"], effects(hits, "Brann"), losses(hits)) == (
        left,
        ["burnout"],
        {},
    )
    hits("rest Brann")
    assert (hits("show Brann")["ep"], effects(hits, "Brann")) == (40, [])


def test_71_to_80_turns_anything_else_on_a_companion_through_their_armour(band):
    band("set Tam armor 3")
    shoot(band, 75, f"2,{FOUR_HITS}")
    assert losses(band) == {"Tam": 4}


@pytest.mark.parametrize(
    ("gear", "then", "lost", "effect", "ep"),
    [
        ("weapon Brann gear --loaded --bonus 1", "20,20,30,9", {"Brann": 10}, "broken gear", 40),
        ("weapon Brann gear --bow", "", {}, "lost gear", 40),
        ("weapon Brann gear --thrown", "", {}, "lost gear", 40),
        ("spell Brann gear --cost 4", "1,2,3,30,30", {"Brann": 8}, "burnout", 30),
    ],
)
def test_81_to_90_ruins_the_weapon_or_the_caster(hits, gear, then, lost, effect, ep):
    shoot(hits, 81, then, gear)
    assert (losses(hits), effects(hits, "Brann"), hits("show Brann")["ep"]) == (lost, [effect], ep)


def test_a_throwable_weapon_used_at_range_counts_as_thrown(hits):
    hits("weapon Brann sabre\nweapon Brann hatchet --throwable")
    fumble(hits, 90, "--ranged")
    assert effects(hits, "Brann") == ["lost hatchet"]
