"""Armour, shields, Rapid Fire, Autofire, nonlethal damage and poison."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from playing import durabilities
from rollkeeper.errors import HiddenOddsError, IllegalError
from rollkeeper.games.solar.combat import rules
from rollkeeper.games.solar.offers import solar_offers
from rollkeeper.model.entry import Standing
from rollkeeper.seats.entry_views import entry_view
from rollkeeper.seats.visibility import GAME_MASTER


def sheet(play, name):
    return play(f"show {name}")


def questions(play, *seat):
    return [each["text"] for each in play("show", *seat)["questions"]]


def test_the_best_armour_that_is_left_counts_and_adds_to_the_sheets(solar):
    solar("item Fhet vest --armor light\nitem Fhet plate --armor heavy\nset Fhet armor 1")
    hit = solar("attack Void Fhet --faces 12,6")
    assert (hit["score"], hit["damage"]) == (13, 2)
    solar("set Fhet durability 0 --item plate")
    hit = solar("attack Void Fhet --faces 13,6")
    assert (hit["score"], hit["damage"]) == (14, 4)
    assert solar("harm Fhet 2")["damage"] == 2


def test_heavy_armour_and_a_great_load_give_a_negative_die(solar):
    def dice(line):
        return len(solar(f"{line} --faces 5,...")["faces"])

    solar("item Fhet plate --armor heavy\nitem Fhet pistol --damage 0")
    assert [dice("test Fhet agility"), dice("test Fhet physique")] == [2, 1]
    assert solar("attack Fhet Void --faces 12")["score"] == 13
    solar("item Kaylia anvil\nset Kaylia bulk 13 --item anvil")
    assert (sheet(solar, "Kaylia")["load"], dice("test Kaylia physique")) == (14, 1)
    solar("rule encumbrance on")
    assert [dice(f"test Kaylia {each}") for each in ("physique", "agility", "intellect")] == [
        2,
        2,
        1,
    ]
    assert (sheet(solar, "Fhet")["load"], dice("test Fhet physique")) == (1, 1)


def test_a_shield_is_its_players_question_once_a_round(solar):
    kaylia, fhet = solar.seat("Kaylia"), solar.seat("Fhet")
    assert solar("item Kaylia buckler --shield 1\nattack Void Kaylia --faces 15")["damage"] == 0
    assert (len(questions(solar, kaylia)), questions(solar, fhet)) == (1, [])
    block = solar("answer --faces 3")
    assert (block["outcome"], block["difficulty"], block["damage"]) == ("success", 2, 0)
    assert solar("attack Void Kaylia --faces 15,2")["damage"] == 2
    assert solar("round\nattack Void Kaylia --faces 15\nanswer no --faces 1")["damage"] == 1
    assert solar("attack Void Kaylia --faces 15\nanswer yes --faces 2,4")["damage"] == 4
    assert solar("overrule success")["damage"] == 0
    assert sheet(solar, "Kaylia")["vitality"] == 10


def test_a_critical_is_chosen_only_once_the_block_has_failed(solar):
    solar("item Kaylia buckler --shield 1\nattack Void Kaylia --faces 20\nanswer yes --faces 19")
    assert solar("answer maximum --faces 1")["damage"] == 7


def test_a_player_blocks_a_hidden_attacker_and_learns_nothing_of_them(solar):
    kaylia = solar.seat("Kaylia")
    solar("item Kaylia buckler --shield 1\nset Void hidden on\nattack Void Kaylia --faces 15")
    solar.refuses("answer yes --odds", HiddenOddsError, seat=kaylia)
    seen = solar("show", kaylia), solar("answer yes", kaylia)
    assert "Sentinel" not in str(seen) and "3 HD" not in str(seen)
    assert "hidden Difficulty" in seen[1]["text"]


def test_rapid_fire_makes_every_shot_harder_and_stops_at_a_fallen_target(solar):
    answer = solar("attack Kaylia Void --shots 2 --faces 4,5,3")
    assert (answer["difficulty"], answer["outcome"], answer["damage"]) == (4, "hindered", 3)
    answer = solar("set Void vitality 4\nattack Kaylia Void --shots 3 --faces 7,4")
    assert (answer["damage"], answer["faces"]) == (4, [7, 4])
    solar.refuses("attack Fhet Void --shots 2", IllegalError, "with")


@pytest.mark.parametrize("how", ["Void --shots 2", "opponents --autofire"])
def test_only_the_last_of_several_attacks_offers_a_push(solar, how):
    solar("opponent Rat --hd 1")
    assert solar(f"attack Kaylia {how} --faces 19,18")["text"].count("may push") == 1
    assert "may push" not in solar(f"attack Kaylia {how} --faces 19,7,1")["text"]


def test_an_opponents_extra_attacks_take_two_off_each_roll(solar):
    answer = solar("attack Void Kaylia --shots 2 --faces 8,9,5")
    assert (answer["bonus"], answer["outcome"], answer["damage"]) == (0, "failure", 5)


def test_later_shots_wait_for_the_question_that_an_earlier_one_opens(solar):
    solar("attack Kaylia Void --shots 2 --faces 8")
    answer = solar("answer positive --faces 1,2,19,6,3")
    assert "Positive Die: 6" in answer["text"]
    assert (answer["damage"], sheet(solar, "Void")["vitality"]) == (4, 8)


def test_a_later_shots_question_is_in_the_answer(solar):
    asked = solar("attack Kaylia Void --shots 2 --faces 15,8")["question"]
    assert solar(f"answer maximum --question {asked} --faces 1")["damage"] == 7
    solar("item Kaylia tower --shield 2\nattack Void Kaylia --shots 2 --faces 15")
    asked = solar("answer yes --faces 9,15")["question"]
    assert solar(f"answer no --question {asked} --faces 3")["damage"] == 3


def test_autofire_attacks_each_and_costs_a_point_of_durability(solar):
    solar("opponent Rat --hd 1 --count 3\nharm Rat 2 9\nset Kaylia durability 1 --item pistol")
    solar.refuses("attack Kaylia opponents", IllegalError, "target")
    answer = solar("attack Kaylia opponents --autofire --faces 2,2,3,5,4")
    hits = [(each["name"], each["damage"]) for each in answer["results"]]
    assert hits == [("Void Sentinel", 0), ("Rat 1", 3), ("Rat 3", 4)]
    assert durabilities(sheet(solar, "Kaylia")) == {"heavy pistol": 0}


def test_an_opponent_attacks_a_greater_one_at_a_difficulty(solar):
    solar("opponent Rat --hd 1")
    assert solar("attack Rat Void --faces 2")["outcome"] == "hindered"
    assert solar("attack Void Rat --faces 1,1")["difficulty"] == 0


def test_nonlethal_damage_knocks_out_until_a_rest(solar):
    solar("set Fhet vitality 4\nattack Void Fhet --nonlethal --faces 19,6")
    assert "only unconscious" in sheet(solar, "Fhet")["text"]
    assert solar("rest Fhet --faces 1")["vitality"] == 5
    solar("attack Void Fhet --nonlethal --faces 19,6\nharm Fhet 5")
    assert "unconscious" not in sheet(solar, "Fhet")["text"]
    assert solar("rest Fhet --faces 1")["vitality"] == 1


def test_nonlethal_damage_is_left_just_while_the_lethal_is_less_than_full_vitality():
    for blows in product(product((2, 3, 7), (True, False)), repeat=3):
        vitality, kept = 8, 0
        for damage, lethal in blows:
            kept = rules.after_damage(kept, vitality, damage, lethal=lethal)
            vitality = max(0, vitality - damage)
        assert vitality + kept == max(0, 8 - sum(damage for damage, lethal in blows if lethal))


def test_poison_costs_a_die_for_each_point_and_a_push_can_shake_it_off(solar):
    answer = solar("item Kaylia mesh --armor light\npoison Kaylia 2 --faces 2,3,4")
    assert (answer["outcome"], answer["damage"]) == ("hindered", 7)
    assert solar("push Kaylia --faces 5\nshow Kaylia")["vitality"] == 13


def test_an_attacks_odds_give_its_damage_and_the_chance_to_drop(solar):
    answer = solar("set Void vitality 6\nset Void armor 1\nattack Kaylia Void --odds")
    # Five faces hit for 0 to 5, and one is a critical for 6 to 11.
    assert answer["drop_odds"] == "1/20"
    assert Fraction(answer["mean_damage"]) == Fraction(5 * 15 + 51, 120)


def test_the_odds_of_two_attacks_on_a_shield_are_those_of_trying_every_hand(solar):
    solar("item Kaylia buckler --shield 1\nset Kaylia vitality 3\nset Void damage 1d2")

    def shots(left, dealt, blocks, clumsy):
        if not left or dealt >= 3:
            yield dealt, Fraction(1)
            return
        hands = list(product(range(1, 21), repeat=1 + clumsy))
        kinds = Counter({1: 1, 20: 20}.get(face := min(hand), 10 * (face > 8)) for hand in hands)
        for kind, ways in kinds.items():
            # Physique 13 at Difficulty 2 blocks on 11 faces.
            stopped = Fraction(11 * blocks, 20)
            amounts = {0: stopped} | {n + 2 * (kind == 20): (1 - stopped) / 2 for n in (1, 2)}
            for amount, share in amounts.items() if kind > 1 else [(0, 1)]:
                for total, chance in shots(
                    left - 1, dealt + amount, blocks and kind <= 1, kind == 1
                ):
                    yield total, chance * share * Fraction(ways, len(hands))

    expected = Counter()
    for total, chance in shots(2, 0, True, False):
        expected[str(total)] += chance
    found = solar("attack Void Kaylia --shots 2 --odds")["damage_odds"]
    assert found == {total: str(chance) for total, chance in expected.items() if chance}


def test_a_gritty_criticals_odds_double_or_triple_the_damage(solar):
    solar("rule gritty-criticals on\nset Kaylia damage 1 --item pistol")
    # An impaling weapon triples from a d100 of 70.
    odds = solar("attack Kaylia Void --odds")["damage_odds"]
    assert odds == {"0": "7/10", "1": "1/4", "2": "69/2000", "3": "31/2000"}


@pytest.mark.parametrize("damage", ["1d1000000", "1000d1000"])
def test_a_vast_damage_roll_still_has_a_chance_to_hit(solar, damage):
    answer = solar(f"set Void damage {damage}\nattack Void Kaylia --odds")
    assert (answer["odds"]["success"], "damage_odds" in answer) == ("13/20", False)


@pytest.mark.parametrize(
    ("line", "what"),
    [
        ("poison Kaylia 1 --faces 19,2", "failed a test against poison"),
        ("evade Kaylia 2 --faces 19", "failed a test to evade"),
    ],
)
def test_a_push_is_offered_with_what_it_is_for(solar, line, what):
    solar("vehicle Skiff --hull 9 --maneuverability 9 --targeting 9\nboard Kaylia Skiff --pilot")
    solar(line)
    (push,) = solar_offers(solar.store.state(), GAME_MASTER)
    assert push.heading.startswith(what)


def test_a_volley_has_a_badge_for_each_thing_that_came_of_it(solar):
    entry = solar("attack Kaylia Void --shots 3 --faces 19,19,7,1")["entry"]
    view = entry_view(GAME_MASTER, Standing(solar.store.entry(entry)))
    assert [words for words, _ in view.badges] == ["Failure", "Success"]
