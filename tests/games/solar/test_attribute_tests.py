"""Attribute Tests in a campaign, and what may follow a failed one."""

import pytest

from rollkeeper.errors import IllegalError, UnknownError


def next_lines(answer):
    return [offer["line"] for offer in answer.get("next", [])]


def test_a_test_explains_itself_and_offers_what_comes_next(solar):
    answer = solar("test Kaylia agility --vs Void --faces 2")
    assert answer["text"] == (
        "Kaylia tests Agility 8 at Difficulty 2 (Void Sentinel, 3 HD against Level 1): 2, "
        "hindered. Kaylia may push, or the Overlord may allow it at a cost."
    )
    assert next_lines(answer) == ["push Kaylia", "allow Kaylia"]
    assert answer["by_hand"]
    assert next_lines(solar("test Kaylia agility --faces 9")) == ["push Kaylia"]
    assert "further benefit" in solar("test Kaylia agility --faces 8")["text"]
    assert "get worse" in solar("test Kaylia agility --faces 20")["text"]


def test_a_named_difficulty_adds_to_the_strongest_opponents(solar):
    answer = solar("test Kaylia physique --vs Void --vs 5 --vs 1 --difficulty 3 --faces 7")
    assert (answer["difficulty"], answer["outcome"]) == (7, "hindered")
    assert solar("test 13 --vs 5 --level 3 --faces 7")["difficulty"] == 2


@pytest.mark.parametrize(
    ("rule", "line", "off", "on"),
    [
        ("exact-score-beats-difficulty", "test 8 --difficulty 8 --faces 8", "hindered", "critical"),
        ("weak-opponents-subtract", "threat 1 10 --level 4 --faces 13", "success", "failure"),
    ],
)
def test_a_house_rule_changes_the_outcome(solar, rule, line, off, on):
    assert solar(line)["outcome"] == off
    assert solar(f"rule {rule} on\n{line}")["outcome"] == on


def test_stacked_dice_need_a_face_each(solar):
    line = "test Kaylia agility --positive 3 --negative 1 --faces 20,15"
    assert solar(line)["outcome"] == "failure"
    solar("rule stack-dice on")
    assert "with 2 Positive Dice: 4 (kept of 20, 15 and 4), success" in solar(f"{line},4")["text"]


@pytest.mark.parametrize(
    ("face", "outcome"), [(1, "fumble"), (11, "failure"), (12, "success"), (20, "critical")]
)
def test_an_opponent_has_to_exceed_the_score(solar, face, outcome):
    assert solar(f"threat Void Kaylia physique --faces {face}")["outcome"] == outcome


@pytest.mark.parametrize(
    ("face", "outcome"), [(1, "success"), (13, "critical"), (14, "failure"), (20, "fumble")]
)
def test_an_opponent_with_a_score_reads_its_die_as_a_character_does(solar, face, outcome):
    answer = solar(f"test Void --faces {face}")
    assert (answer["outcome"], next_lines(answer)) == (outcome, [])


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("test Kaylia", "Attributes"),
        ("test Kaylia agility --faces 21", "21"),
        ("test Kaylia agility --vs Fhet", "resist"),
        ("test 100", "0 to 99"),
        ("threat Fhet Kaylia agility", "no opponent"),
        ("threat 3 Void", "no character"),
        ("resist Kaylia Kaylia agility", "two sides"),
        ("push Kaylia", "no test"),
    ],
)
def test_an_order_that_makes_no_sense_is_refused_with_its_reason(solar, line, reason):
    assert reason in solar.refused(line)


@pytest.mark.parametrize(
    ("line", "kind", "field"),
    [
        ("test Kaylia agility --level 3", IllegalError, "level"),
        ("threat Void Kaylia agility --level 3", IllegalError, "level"),
        ("test 8 --with pistol", IllegalError, "with"),
    ],
)
def test_an_option_that_does_not_fit_the_order_is_the_field_refused(solar, line, kind, field):
    solar.refuses(line, kind, field)


def test_a_push_repeats_the_test_on_the_same_terms_and_only_once(solar):
    solar("test Kaylia agility --vs Void --negative 1 --faces 4,12\nset Kaylia agility 18")
    answer = solar('push Kaylia --effort "she sprints" --faces 9,5')
    assert (answer["outcome"], answer["difficulty"], answer["dire"]) == ("failure", 2, True)
    assert "she sprints" in answer["text"]
    assert "only once" in solar.refused("push Kaylia")


@pytest.mark.parametrize("face", [4, 8, 20])
def test_a_success_or_a_fumble_cannot_be_pushed(solar, face):
    solar(f"test Kaylia agility --faces 12\ntest Kaylia agility --faces {face}")
    solar.refuses("push Kaylia", IllegalError)
    solar("undo\npush Kaylia")


@pytest.mark.parametrize(
    ("face", "told"), [(15, "Dire consequences: she falls."), (3, "Avoided: she falls.")]
)
def test_the_log_keeps_what_the_overlord_warned_of(solar, face, told):
    solar("test Kaylia agility --faces 12\nwarn Kaylia she falls")
    assert solar(f"push Kaylia --faces {face}")["dire"] == (face == 15)
    assert told in solar("log")["entries"][-1]["text"]


def test_a_push_that_cannot_succeed_is_pointed_out(solar):
    assert "sure to fail" in solar("test Kaylia agility --difficulty 8 --faces 8")["text"]
    assert "sure to fail" not in solar("test Kaylia agility --difficulty 7 --faces 7")["text"]


def test_a_new_adventure_closes_the_last_test(solar):
    solar("test Kaylia agility --faces 12\nadventure")
    solar.refuses("push Kaylia", IllegalError)
    solar("undo\npush Kaylia")


@pytest.mark.parametrize(
    ("cost", "field", "left"),
    [
        ("--from sanity --faces 3", "sanity", 11),
        ("--from physique --lose 2", "physique", 11),
        ("--lose 1d6 --faces 5", "vitality", 8),
    ],
)
def test_yes_but_takes_its_cost(solar, cost, field, left):
    solar("test Kaylia agility --difficulty 3 --faces 3")
    assert solar(f"allow Kaylia {cost}")["outcome"] == "success"
    assert solar("show Kaylia")[field] == left
    solar.refuses("allow Kaylia", IllegalError)
    solar.refuses("push Kaylia", IllegalError)


def test_yes_but_can_cost_a_note_and_a_lasting_condition(solar):
    solar("test Kaylia agility --difficulty 3 --faces 3")
    assert "a bell rings" in solar("allow Kaylia a bell rings --condition limping")["text"]
    assert [effect["name"] for effect in solar("show Kaylia")["effects"]] == ["limping"]


@pytest.mark.parametrize("face", [4, 8, 9, 20])
def test_yes_but_is_for_a_hindered_test_alone(solar, face):
    solar(f"test Kaylia agility --difficulty 3 --faces {face}")
    solar.refuses("allow Kaylia", IllegalError)
    solar("overrule hindered\nallow Kaylia")


def test_a_lowered_attribute_is_tested_as_it_is_until_it_is_healed(solar):
    solar("harm Kaylia 3 --from physique")
    assert solar("test Kaylia physique --faces 10")["outcome"] == "critical"
    solar("heal Kaylia 9 --to physique")
    assert solar("test Kaylia physique --faces 13")["outcome"] == "critical"


@pytest.mark.parametrize(
    ("terms", "outcome"),
    [
        ("--faces 7,6", "first"),
        ("--faces 1,15", "first"),
        ("--faces 8,9", "second"),
        ("--faces 5,5", "tie"),
        ("--faces 9,20", "neither"),
        ("--difficulty 7 --faces 7,6", "second"),
        ("--second-difficulty 9 --faces 2,9", "first"),
        ("--second-attribute intellect --faces 2,12", "first"),
        ("--positive 1 --second-negative 1 --faces 3,7,12,6", "first"),
    ],
)
def test_the_highest_success_wins_a_resisted_test(solar, terms, outcome):
    assert solar(f"resist Kaylia Fhet agility {terms}")["outcome"] == outcome


def test_an_opponent_resists_with_ten_plus_hd_and_gives_no_difficulty(solar):
    assert solar("resist Kaylia Void agility --faces 1,14")["outcome"] == "first"
    assert solar("resist Kaylia Void agility --faces 8,13")["outcome"] == "second"


def test_each_push_has_the_contest_judged_again(solar):
    solar("resist Kaylia Fhet agility --faces 12,15")
    assert solar("push Kaylia --faces 6")["contest"] == "first"
    solar("rename Kaylia Kay")
    answer = solar("push Fhet --faces 5")
    assert (answer["contest"], answer["dire"]) == ("first", False)
    assert answer["text"].endswith("Kay wins.")


def test_yes_but_enters_a_contest_with_its_face(solar):
    solar("resist Kaylia Fhet agility --second-difficulty 5 --faces 3,4")
    assert solar("allow Fhet")["contest"] == "second"


@pytest.mark.parametrize(
    ("words", "lost"),
    [
        ("--faces 10", 0),
        ("--faces 11,3", 3),
        ("1d6-1 --faces 11,1", 0),
        ("1d6 --difficulty 2 --faces 2,6", 6),
        ("2d6 --faces 20,4,5", 9),
    ],
)
def test_a_failed_sanity_test_costs_sanity(solar, words, lost):
    answer = solar(f"sanity Kaylia {words}")
    assert (answer["lost"], answer["sanity"]) == (lost, 14 - lost)


@pytest.mark.parametrize(
    ("line", "sanity"),
    [
        ("push Fhet --faces 9", 10),
        ("push Fhet --faces 11", 0),
        ("allow Fhet --from san --lose 2", 8),
    ],
)
def test_a_second_chance_that_succeeds_gives_the_sanity_back(solar, line, sanity):
    assert "no Sanity left" in solar("sanity Fhet 2d6 --difficulty 2 --faces 1,6,6")["text"]
    assert solar(f"{line}\nshow Fhet")["sanity"] == sanity


def test_a_called_test_takes_the_calls_terms_and_closes_it(solar):
    solar("call agility --vs Void --difficulty 1 --positive 1 --stakes lava")
    assert solar("test Kaylia physique --faces 3")["difficulty"] == 0
    answer = solar("test Kaylia agility --faces 3,15")
    assert (answer["outcome"], answer["difficulty"]) == ("hindered", 3)
    assert "lava" in answer["text"]
    assert [call["name"] for call in solar("show")["calls"]] == ["Fhet"]


def test_calls_are_answered_and_withdrawn_by_number(solar):
    (easy,) = solar("call agility Kaylia")["calls"]
    (hard,) = solar("call agility Kaylia --difficulty 4")["calls"]
    assert solar(f"test Kaylia agility --call {hard} --faces 4")["outcome"] == "hindered"
    solar.refuses(f"test Kaylia agility --call {hard}", UnknownError, "call")
    assert solar(f"withdraw --call {easy}\nshow")["calls"] == []
    solar.refuses("withdraw", UnknownError)


def test_a_call_on_everyone_leaves_out_the_fallen(solar):
    solar("harm Fhet 10\ncall willpower")
    assert [call["name"] for call in solar("show")["calls"]] == ["Kaylia"]
