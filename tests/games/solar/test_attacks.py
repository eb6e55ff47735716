"""Attacks, with the choices that a critical or a fumble gives."""

import pytest

from rollkeeper.errors import IllegalError


def vitality(play, name):
    return play(f"show {name}")["vitality"]


def extra_die(play, line):
    """Which extra die a roll has, read from its odds."""
    text = play(f"{line} --odds")["text"]
    return next((kind for kind in ("Positive", "Negative") if f"with a {kind} Die" in text), None)


@pytest.mark.parametrize(
    ("words", "score", "damage"),
    [
        ("Kaylia Void --faces 3,6", 8, 6),
        ("Kaylia Void --with rifle --faces 3,6", 8, 7),
        ("Kaylia Void --with blade --faces 12,8", 13, 8),
        ("Kaylia Void --with blade --ranged --faces 3,8", 8, 8),
        ("Kaylia Void --with unarmed --faces 12,3", 13, 3),
        ("Fhet Void --faces 13,2", 14, 2),
        ("Fhet Void --attribute physique --bonus 2 --faces 9,2", 10, 4),
        ("Kaylia Void --faces 2", 8, 0),
        ("Kaylia Void --difficulty 1 --faces 3", 8, 0),
        ("Kaylia Void --faces 9", 8, 0),
    ],
)
def test_the_weapon_decides_the_attribute_and_the_damage(solar, words, score, damage):
    solar("item Kaylia long rifle\nitem Kaylia solar blade --damage 1d8")
    answer = solar(f"attack {words}")
    assert (answer["score"], answer["damage"]) == (score, damage)
    assert vitality(solar, "Void") == 12 - damage


def test_an_item_with_no_damage_roll_says_what_it_does_instead(solar):
    answer = solar("item Fhet chair\nattack Fhet Void --with chair --faces 5,3")
    assert "no damage roll, so it does 1d3" in answer["text"]


def test_an_opponent_attacks_by_rolling_over_agility(solar):
    assert solar("attack Void Kaylia --faces 6")["outcome"] == "failure"
    assert solar("attack Void Kaylia --faces 7,5")["damage"] == 5
    assert vitality(solar, "Kaylia") == 8
    assert "--negative" in solar.refuses(
        "attack Void Kaylia --difficulty 2", IllegalError, "difficulty"
    )


def test_vitality_stops_at_nought_and_the_turn_skips_the_fallen(solar):
    solar("set Fhet vitality 2\norder Void Fhet Kaylia")
    assert solar("round")["turn"] == "Void Sentinel"
    assert "is down" in solar("attack Void Fhet --faces 19,6")["text"]
    assert vitality(solar, "Fhet") == 0
    assert solar("turn")["turn"] == "Kaylia"
    assert solar("turn")["round"] == 2


def test_a_critical_waits_for_a_choice_and_says_what_each_means(solar):
    answer = solar("attack Kaylia Void --faces 8")
    assert (answer["outcome"], answer["damage"], len(answer["next"])) == ("critical", 0, 3)
    assert '"Positive" is damage, and a Positive Die against the target.' in answer["text"]


@pytest.mark.parametrize(("damage", "faces", "dealt"), [("1d6", "2", 8), ("2d4+1", "1,1", 12)])
def test_a_critical_can_deal_the_maximum_plus_a_roll(solar, damage, faces, dealt):
    solar(f"set Kaylia damage {damage} --item pistol\nattack Kaylia Void --faces 8")
    assert solar(f"answer maximum --faces {faces}")["damage"] == dealt


@pytest.mark.parametrize(
    ("attack", "choice", "helped", "hampered"),
    [
        ("Kaylia Void --faces 8", "positive --faces 3,2", ["Kaylia Void", "Fhet Void"], []),
        ("Kaylia Void --faces 8", "negative --faces 3,2", [], ["Void Kaylia", "Void Fhet"]),
        ("Void Kaylia --faces 20", "positive --faces 3,2", ["Void Kaylia", "Fhet Kaylia"], []),
        ("Kaylia Void --faces 20", "negative --faces 2", [], ["Kaylia Void", "Kaylia Fhet"]),
        ("Kaylia Void --faces 20", "positive --faces 2", ["Void Kaylia"], []),
        ("Void Kaylia --faces 1", "positive --faces 2", ["Kaylia Void"], []),
    ],
)
def test_a_timed_choice_gives_its_die_for_this_round_and_so_many_more(
    solar, attack, choice, helped, hampered
):
    names = ("Kaylia", "Fhet", "Void")
    pairs = [f"{one} {other}" for one in names for other in names if one != other]

    def dice():
        return {pair: kind for pair in pairs if (kind := extra_die(solar, f"attack {pair}"))}

    answer = solar(f"round\nattack {attack}\nanswer {choice}")
    assert (answer["rounds"], answer.get("damage", 0)) == (2, 3 if "3," in choice else 0)
    solar("round\nround")
    assert dice() == dict.fromkeys(helped, "Positive") | dict.fromkeys(hampered, "Negative")
    solar("round")
    assert dice() == {}


def test_a_negative_die_holds_for_tests_cancels_a_positive_and_ends_with_the_encounter(solar):
    solar("attack Kaylia Void --faces 20\nanswer negative --faces 6")
    assert extra_die(solar, "test Kaylia intellect") == "Negative"
    assert extra_die(solar, "test Kaylia intellect --positive 1") is None
    solar("encounter")
    assert extra_die(solar, "test Kaylia intellect") is None


@pytest.mark.parametrize(("reply", "left"), [("self", [9, 10, 12]), ("Fhet", [13, 6, 12])])
def test_a_fumble_can_hurt_the_attacker_or_an_ally(solar, reply, left):
    solar(f"attack Kaylia Void --faces 20\nanswer {reply} --faces 4")
    assert [who["vitality"] for who in solar("show")["combatants"]] == left


def test_a_missed_attack_lands_by_a_push_or_a_yes_but(solar):
    assert solar("attack Kaylia Void --faces 12\npush Kaylia --faces 5,4")["damage"] == 4
    assert solar("attack Kaylia Void --faces 1\nallow Kaylia --lose 1d3 --faces 2,5")["damage"] == 5
    assert (vitality(solar, "Kaylia"), vitality(solar, "Void")) == (11, 3)


def test_a_pushed_attack_can_fumble(solar):
    answer = solar("attack Kaylia Void --faces 12\npush Kaylia --faces 20")
    assert answer["dire"]
    assert "Which fumble" in answer["text"]


def test_an_attack_cannot_be_pushed_with_a_weapon_that_has_run_out_since(solar):
    solar("attack Kaylia Void --faces 12\nset Kaylia durability 0 --item pistol")
    solar.refuses("push Kaylia", IllegalError)
    solar("undo\npush Kaylia")


def test_overruling_a_miss_deals_the_damage_and_undo_takes_it_back(solar):
    solar("attack Kaylia Void --faces 12\noverrule success --faces 5")
    assert vitality(solar, "Void") == 7
    assert solar("undo\nshow Void")["vitality"] == 12


@pytest.mark.parametrize("option", ["--aim left-arm", "--type cutting"])
def test_options_for_wounds_are_refused_without_gritty_criticals(solar, option):
    assert "gritty-criticals" in solar.refused(f"attack Kaylia Void {option}")
