"""New characters, gear, abilities, Levels, buying and powers."""

import pytest

from playing import durabilities
from rollkeeper.errors import ForbiddenError, IllegalError, UnreadableError
from rollkeeper.games.solar.characters.level_rules import adventures_for

TENS = "--physique 10 --agility 10 --intellect 10 --willpower 10"


def on_offer(answer):
    return [each["line"] for each in answer.get("next", ())]


def test_scores_are_rolled_in_order_unless_they_are_given(solar):
    solar("character Oru --roll --agility 17 --archetype tough --faces 6,6,1,1,2,3")
    sheet = solar("show Oru")
    keys = ("physique", "agility", "intellect", "willpower", "vitality", "sanity", "credits")
    assert [sheet[key] for key in keys] == [15, 17, 5, 8, 17, 5, 2]
    assert sheet["recovery"] == "1d6+2" and "Level 1 Tough" in sheet["text"]
    solar("rule attribute-dice 3d6\ncharacter Pell --roll --faces 1,1,2,...")
    assert solar("show Pell")["physique"] == 4
    solar("overrule --roll Physique --total 12")
    assert solar("show Pell")["vitality"] == 12
    solar.refuses("character Quin --physique 9", UnreadableError, "agility")


def test_a_plain_sheet_shows_none_of_it(solar):
    text = solar("show Fhet")["text"]
    assert not any(word in text for word in ("Credits", "Load", "Armour", "Adventures"))


@pytest.mark.parametrize(
    ("words", "traits"),
    [
        ("knife --size small", ["damage 1d6-1", "small"]),
        ("maul --size large --damage 2d4", ["damage 2d4", "large"]),
        ("blaster --gun rifle", ["damage 1d6+1", "ranged", "loaded"]),
        ("water pistol --gun no", []),
        ("broken rifle --size medium", ["damage 1d6", "medium"]),
    ],
)
def test_a_weapons_numbers_follow_from_what_it_is(solar, words, traits):
    assert solar(f"item Fhet {words}\nshow Fhet")["gear"][0]["traits"] == traits


def test_the_tough_hit_harder_in_melee_and_get_up_once_an_adventure(solar):
    solar(f'character Oru {TENS} --archetype tough --gear "small weapon" --gear pistol')
    assert solar("attack Oru Void --faces 5,1")["damage"] == 1
    assert solar("attack Oru Void --with pistol --faces 5,1")["damage"] == 1
    solar.refuses("invoke Oru second wind", IllegalError)
    assert solar("harm Oru 20\nanswer --faces 4")["vitality"] == 5
    assert not on_offer(solar("harm Oru 20"))
    assert solar("encounter\nadventure\ninvoke Oru second wind --faces 1")["vitality"] == 2


def test_the_nimble_evade_level_attacks_an_encounter(solar):
    solar(f"character Nim {TENS} --archetype nimble --level 2")
    assert solar("attack Void Nim --odds")["odds"]["critical"] == "1/400"
    assert solar("attack Void Nim\nanswer no --faces 19,1")["damage"] == 1
    for _ in range(2):
        assert solar("round\nattack Void Nim\nanswer --faces 19,2")["outcome"] == "failure"
    assert solar("attack Void Nim --faces 19,1")["damage"] == 1
    assert on_offer(solar("encounter\nattack Void Nim"))


def test_the_nimble_reroll_an_unlucky_roll_and_keep_the_luck(solar):
    solar(f"character Nim {TENS} --archetype nimble")
    solar.refuses("invoke Nim lucky", IllegalError)
    (reroll,) = on_offer(solar("luck Nim --faces 5"))
    assert solar(f"{reroll} --odds")["odds"]["lucky"] == "2/3"
    assert (solar(f"{reroll} --faces 4")["outcome"], solar("show Nim")["luck"]) == ("lucky", 4)
    assert not on_offer(solar("luck Nim --faces 5"))


def test_the_smart_halve_a_repairs_difficulty(solar):
    solar(f"character Sam {TENS} --archetype smart")
    assert solar("test Sam intellect --difficulty 5 --repair")["difficulty"] == 2
    assert solar("test Fhet intellect --difficulty 5 --repair")["difficulty"] == 5
    assert (
        solar("call intellect Sam --difficulty 7 --repair\ntest Sam intellect")["difficulty"] == 3
    )


@pytest.mark.parametrize(
    ("per", "refills"), [("round", [1, 1, 1]), ("encounter", [0, 1, 1]), ("adventure", [0, 0, 1])]
)
def test_a_typed_ability_refills_by_itself(solar, per, refills):
    solar(f"ability Fhet Feint --uses 1 --per {per}\ninvoke Fhet feint")
    assert per in solar.refuses("invoke Fhet feint", IllegalError)
    lines = ("round", "encounter", "adventure")
    left = [solar(each) and 1 - solar.record("Fhet").uses_spent.get("Feint", 0) for each in lines]
    assert left == refills


def test_a_prime_that_cannot_rise_is_told_once(solar):
    solar(f"character Oru {TENS} --agility 18 --archetype tough")
    assert solar("advance Oru agility --faces 1")["text"].count("can rise no further") == 1


def test_a_level_falls_due_by_finished_adventures(solar):
    assert [adventures_for(n) for n in range(2, 13)] == [2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 18]
    fhet = solar.seat("Fhet")
    solar("adventure\nadventure")
    solar.refuses("advance Fhet agility", ForbiddenError, seat=fhet)
    assert "advance Fhet agility" in on_offer(solar("adventure"))
    assert solar("advance Fhet agility", fhet)["level"] == 2
    solar.refuses("advance Fhet agility", ForbiddenError, seat=fhet)


@pytest.mark.parametrize(
    ("pick", "faces", "improved"),
    [
        ("intellect", "11,10", ["intellect"]),
        ("physique", "11", ["physique"]),
        ("physique", "10,11", ["physique"]),
        ("agility", "20", ["physique"]),
    ],
)
def test_improvement_rolls_go_to_the_pick_and_then_the_primes(solar, pick, faces, improved):
    solar(f"character Oru {TENS} --agility 18 --archetype tough\nharm Oru 5 --from physique")
    assert solar(f"harm Oru 3\nadvance Oru {pick} --faces {faces}")["improved"] == improved
    sheet = solar("show Oru")
    assert (sheet["vitality"], sheet["max_vitality"]) == (11, 14)
    assert sheet["sanity"] == sheet["max_sanity"] == sheet["intellect"]


def test_a_levels_odds_count_both_rolls_for_a_prime(solar):
    answer = solar(f"character Gif {TENS} --archetype gifted\nadvance Gif intellect --odds")
    assert answer["improved_odds"] == {"intellect": "3/4", "willpower": "1/2"}


def test_buying_adds_the_item_or_lowers_credits_until_the_adventure_ends(solar):
    assert solar("buy Fhet rope --modifier 1 --odds")["odds"] == {"bought": "1/6", "short": "5/6"}
    assert solar("buy Fhet light armour --faces 2")["outcome"] == "bought"
    assert [solar("buy Fhet rope --faces 3")["credits"] for _ in range(3)] == [1, 0, 0]
    solar("overrule bought\nbuy Fhet rope --modifier -3 --faces 3")
    sheet = solar("adventure\nshow Fhet")
    assert (sheet["credits"], sheet["armor"], sheet["gear"][1]["count"]) == (2, 1, 2)
    assert "easier" in solar.refused("buy Fhet rope --modifier -3", solar.seat("Fhet"))


def test_a_power_is_paid_for_first_and_refused_past_the_casters_means(solar):
    assert "11" in solar.refuses("power Fhet Flare --level 12", IllegalError, "level")
    solar.refuses("power Fhet Flare --level 3 --stardust 1", IllegalError, "stardust")
    answer = solar("item Fhet Stardust\npower Fhet Flare --level 4 --stardust 2 --faces 5")
    assert (answer["outcome"], answer["difficulty"], answer["cost"]) == ("success", 4, 3)
    sheet = solar("show Fhet")
    assert (sheet["vitality"], durabilities(sheet)) == (9, {"Stardust": 1})
    assert solar("set Fhet level 3\npower Fhet Flare --level 1 --faces 5")["cost"] == 0


def test_a_backlash_is_the_overlords_question_and_goes_if_a_push_succeeds(solar):
    solar("power Fhet Flare --level 2 --faces 15")
    assert not solar("show", solar.seat("Fhet"))["questions"]
    assert not solar("push Fhet --faces 5\nshow")["questions"]
    assert solar("power Fhet Flare --level 2 --faces 15\nanswer damage")["damage"] == 2
    solar('table-add "1 Sparks {damage 1}; 2 Smoke" --name Mishaps')
    solar("table-set Mishaps --use solar-backlash\npower Fhet Flare --level 1 --faces 15")
    assert "Sparks" in solar("answer table --faces 1")["text"]
    assert solar("show Fhet")["vitality"] == 5


def test_the_gifted_are_offered_three_powers_and_one_a_level(solar):
    solar(f"character Gif {TENS} --archetype gifted\nlearn Gif Flare")
    assert on_offer(solar("learn Gif Ward")) == ["learn Gif"]
    assert not on_offer(solar("learn Gif Blink --note Goes"))
    assert on_offer(solar("advance Gif agility")) == ["learn Gif"]
    solar("learn Gif ward --forget")
    assert list(solar.record("Gif").powers.items())[1] == ("Blink", "Goes")


def test_a_new_gun_is_not_counted_with_a_worn_one(solar):
    solar("set Kaylia durability 0 --item pistol\nbuy Kaylia heavy pistol --faces 1")
    assert durabilities(solar("show Kaylia")) == {"heavy pistol": 0, "heavy pistol 2": 3}


def test_a_score_beyond_the_rules_reach_is_kept_with_a_remark(solar):
    assert "18" not in solar(f"character Oru {TENS}\nset Oru physique 17")["text"]
    assert "above" not in solar("set Oru physique 18")["text"]
    assert "Physique 99 is above 18" in solar(f"character Ixa {TENS} --physique 99")["text"]
    assert "Agility 19 is above 18" in solar("set Ixa agility 19")["text"]
    assert [solar("show Ixa")[key] for key in ("physique", "agility")] == [99, 19]
    assert "above" not in str(solar("log", solar.seat("Fhet")))


@pytest.mark.parametrize(
    ("made", "changes", "recovery", "vitality"),
    [
        ("", "archetype=tough", "1d6+2", 12),
        ("--archetype tough", "archetype=nimble", "1d6+1", 10),
        ("--archetype tough", "archetype=", "1d6", 10),
        ("--archetype tough --recovery 1d8 --vitality 15", "archetype=smart", "1d8", 15),
        ("", "archetype=tough recovery=1d4 max-vitality=9", "1d4", 9),
    ],
)
def test_what_an_archetype_gave_follows_a_change_of_it(solar, made, changes, recovery, vitality):
    told = solar(f"character Oru {TENS} {made}\nedit Oru {changes}")["text"]
    sheet = solar("show Oru")
    assert (sheet["recovery"], sheet["vitality"], sheet["max_vitality"]) == (
        recovery,
        vitality,
        vitality,
    )
    assert (recovery in told) == (recovery not in made)


def test_an_edit_clears_an_archetype(solar):
    solar(f"character Oru {TENS} --archetype tough\nedit Oru archetype=")
    assert (solar.record("Oru").archetype, solar.record("Oru").abilities) == ("", ())
