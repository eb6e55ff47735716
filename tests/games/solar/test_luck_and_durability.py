"""Luck, Durability, and getting points back."""

import pytest

from rollkeeper.errors import IllegalError
from rollkeeper.referee.offers import offers
from rollkeeper.seats.visibility import GAME_MASTER

PISTOL = "Kaylia's heavy pistol"


def test_a_new_sheet_has_the_usual_numbers(solar):
    sheet = solar("show Kaylia")
    assert [sheet[key] for key in ("level", "luck", "vitality", "sanity")] == [1, 4, 13, 14]
    sheet = solar("show Void")
    assert (sheet["vitality"], sheet["damage"]) == (12, "1d6")


def test_luck_runs_out_and_then_fails_without_a_die(solar):
    assert [solar("luck Kaylia --faces 6")["luck"] for _ in range(4)] == [3, 2, 1, 0]
    answer = solar("luck Kaylia")
    assert (answer["outcome"], answer["luck"], answer["faces"]) == ("unlucky", 0, [])
    assert solar("adventure\nshow Kaylia")["luck"] == 4


def test_a_call_for_luck_gives_the_stakes_and_the_chance_before_the_choice(solar):
    answer = solar("set Fhet luck 3\ncall luck --stakes rockfall")
    for words in ("Kaylia (66.7% lucky)", "Fhet (50% lucky)", "rockfall", "Refusing"):
        assert words in answer["text"]
    refuse = next(offer["line"] for offer in answer["next"] if offer["label"] == "Refuse")
    answer = solar(refuse)
    assert (answer["outcome"], answer["luck"]) == ("refused", 4)
    assert solar("luck Fhet --faces 4")["luck"] == 2
    assert solar("show")["calls"] == []
    solar.refuses("call luck --difficulty 2", IllegalError, "roll")


@pytest.mark.parametrize(("curse", "luck"), [("", 1), ("--cap 3", 3), ("--cap 6", 4)])
def test_a_curse_holds_back_the_refresh_until_it_is_lifted(solar, curse, luck):
    solar(f"set Kaylia luck 1\ncurse Kaylia dead star {curse}")
    assert solar("adventure\nadventure\nshow Kaylia")["luck"] == luck
    assert solar("end Kaylia dead star\nadventure\nshow Kaylia")["luck"] == 4


def test_a_complication_gives_a_point_once_an_adventure(solar):
    assert solar("complication Kaylia")["luck"] == 5
    solar("luck Kaylia --faces 6")
    assert "already" in solar.refused("complication Kaylia")
    assert solar("adventure\ncomplication Kaylia")["luck"] == 5
    assert solar("adventure\nshow Kaylia")["luck"] == 4
    solar("set Kaylia luck 5")
    assert "at most 5" in solar.refused("complication Kaylia")


def test_a_complications_point_lapses_even_when_a_curse_freezes_luck(solar):
    solar("set Kaylia luck 2\ncurse Kaylia\ncomplication Kaylia")
    assert solar("adventure\nshow Kaylia")["luck"] == 2


@pytest.mark.parametrize(
    "line",
    [
        "durability Kaylia pistol",
        "use Kaylia pistol",
        "attack Kaylia Void",
        "test Kaylia agility --with pistol",
    ],
)
def test_a_depleted_item_is_of_no_use_until_it_is_repaired(solar, line):
    solar("set Kaylia durability 1 --item pistol")
    assert "repaired" in solar("durability Kaylia pistol --faces 2")["text"]
    solar.refuses(line, IllegalError, "with" if line.startswith("attack") else None)
    assert solar("repair Kaylia pistol")["durability"] == 1
    solar(line)


def test_repair_stops_at_five_and_recalls_advanced_technology(solar):
    solar("item party jump fuel --durability 4 --advanced")
    assert "harder to mend" in solar("repair party fuel")["text"]
    assert "5" in solar.refuses("repair party fuel", IllegalError, "to")


@pytest.mark.parametrize(
    ("cadence", "after_encounter", "after_adventure"),
    [("encounter", [PISTOL], [PISTOL]), ("adventure", [], [PISTOL]), ("manual", [], [])],
)
def test_the_cadence_says_when_a_used_resource_falls_due(
    solar, cadence, after_encounter, after_adventure
):
    solar(f"rule durability-cadence {cadence}\nitem Fhet rope\nuse Kaylia pistol")
    assert solar("encounter")["due"] == after_encounter
    assert solar("adventure")["due"] == after_adventure
    rolls = solar("upkeep --faces 4")["rolls"]
    assert rolls == [{"item": PISTOL, "outcome": "worn", "durability": 2}]


def test_upkeep_rolls_what_is_due_in_the_order_added(solar):
    solar("item Fhet rope --durability 1\nitem party fuel\nitem party food")
    solar("use party fuel\ntest Fhet agility --with rope\nattack Kaylia Void --faces 15")
    solar.refuses("upkeep", IllegalError, "used")
    assert [offer["line"] for offer in solar("encounter")["next"]] == ["upkeep"]
    listed = solar("use party food\ndue")
    assert listed["due"] == [PISTOL, "Fhet's rope", "The party's fuel"]
    assert listed["used"] == ["The party's food"]
    rolls = solar("upkeep --faces 3,2,6")["rolls"]
    assert [roll["outcome"] for roll in rolls] == ["holds", "depleted", "worn"]
    assert len(solar("upkeep --used --faces 1")["rolls"]) == 1
    solar.refuses("upkeep --used", IllegalError)


def test_each_player_is_offered_the_rolls_that_are_due_for_their_own_gear(solar):
    def offered(name):
        return [each.line for each in offers(solar.store.state(), solar.seat(name))]

    solar("item party fuel\nuse party fuel\nuse Kaylia pistol")
    assert offered("Kaylia") == []
    solar("encounter")
    (line,) = offered("Kaylia")
    assert offered("Fhet") == []
    assert PISTOL in solar(line, solar.seat("Kaylia"))["text"]
    assert offered("Kaylia") == []


def test_the_gear_of_the_departed_is_not_due(solar):
    solar("use Kaylia pistol\nencounter\nretire Kaylia")
    assert offers(solar.store.state(), GAME_MASTER) == []


def test_rolling_one_item_takes_it_off_the_due_list(solar):
    solar("use Kaylia pistol\nencounter\ndurability Kaylia pistol --faces 1")
    assert solar("due")["due"] == []


@pytest.mark.parametrize("line", ["durability 3 pistol", "lasts 3 pistol", "durability Kaylia"])
def test_an_item_goes_with_an_owner_and_not_with_a_score(solar, line):
    assert "owner" in solar.refused(line)


def test_a_rest_is_each_characters_own_recovery_roll_up_to_full(solar):
    solar("set Kaylia recovery 1d6+2\nharm Kaylia 10\nharm Fhet 2\nharm Void 5\nrest --faces 3,6")
    assert [who["vitality"] for who in solar("show")["combatants"]] == [8, 10, 7]


def test_healing_stops_at_full(solar):
    solar("harm Kaylia 20\nharm Kaylia 5 --from sanity")
    assert solar("heal Kaylia 1d6 --faces 4")["vitality"] == 4
    assert solar("heal Kaylia 99")["vitality"] == 13
    assert solar("heal Kaylia full --to sanity\nshow Kaylia")["sanity"] == 14


@pytest.mark.parametrize("how", ["", "--dead"])
def test_someone_out_of_play_begins_the_adventure_afresh_too(solar, how):
    solar("character Oru --physique 9 --agility 9 --intellect 9 --willpower 9 --archetype nimble")
    before = solar.record("Oru")
    solar('luck Oru --faces 6\ninvoke Oru "Lucky break" --faces 6\nbuy Oru rope --faces 6')
    assert solar.record("Oru").credits_lost
    assert "Oru" not in solar(f"retire Oru {how}\nadventure A")["text"]
    solar("retire Oru --back")
    assert solar.record("Oru") == before


def test_an_overruling_tells_a_count_apart_from_durability(solar):
    entry = solar("durability Kaylia pistol --faces 6")["entry"]
    told = solar(f"give Kaylia Fhet pistol\noverrule holds --entry {entry}")["text"]
    assert "Fhet has heavy pistol ×1, at Durability 3." in told
