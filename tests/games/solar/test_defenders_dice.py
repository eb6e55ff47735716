"""Whose dice a player is asked for, when their answer lets an attack go on."""

import pytest

from rollkeeper.errors import NeedsDiceError

ATTACKS = ["attack Void Nix", "attack Void Nix --secret", "set Void hidden on\nattack Void Nix"]


@pytest.fixture
def nix(solar):
    solar("""
        rule players-give-faces on
        character Nix --physique 13 --agility 8 --intellect 9 --willpower 9
    """)
    return solar.seat("Nix")


@pytest.mark.parametrize("attack", ATTACKS)
def test_evasion_asks_the_overlord_for_the_attackers_dice_and_never_the_player(solar, nix, attack):
    solar(f"set Nix archetype nimble\n{attack}")
    with pytest.raises(NeedsDiceError):
        solar("answer yes --faces ask")
    solar("answer yes --faces ask", nix)
    assert "rolls to beat" in solar("log")["entries"][-1]["text"]


@pytest.mark.parametrize("attack", ATTACKS)
def test_a_block_asks_the_player_for_their_own_d20_alone(solar, nix, attack):
    solar(f"item Nix buckler --shield 1\n{attack} --shots 2 --faces 19")
    with pytest.raises(NeedsDiceError, match="d20"):
        solar("answer yes --faces ask", nix)
    assert "Nix takes" in solar("answer yes --faces 19", nix)["text"]
    assert "(2 of 2)" in solar("log")["entries"][-1]["text"]


@pytest.mark.parametrize("attack", ATTACKS)
def test_the_shots_that_waited_for_a_second_wind_are_not_the_players_to_roll(solar, nix, attack):
    solar(f"set Nix archetype tough\nset Nix vitality 1\n{attack} --shots 2 --faces 19,3")
    solar("answer yes --faces 4", nix)
    assert "(2 of 2)" in solar("log")["entries"][-1]["text"]


def test_a_secret_attacker_reads_the_shots_that_waited_for_their_target(solar, nix):
    solar("set Nix archetype tough\nset Nix vitality 1")
    solar("attack Kaylia Nix --secret --shots 2 --faces 5,3")
    solar("answer yes", nix)
    assert "(2 of 2)" in solar("log", solar.seat("Kaylia"))["entries"][-1]["text"]


@pytest.mark.parametrize("gift", ["set Nix archetype nimble", "item Nix buckler --shield 1"])
@pytest.mark.parametrize("attack", ATTACKS)
def test_a_defender_is_told_who_attacks_unless_that_is_secret(solar, nix, gift, attack):
    solar(f"{gift}\n{attack} --faces {'ask' if 'nimble' in gift else 19}")
    (question,) = solar("show", nix)["questions"]
    assert ("Void" in question["text"]) == (attack == ATTACKS[0])


def test_an_evasion_that_was_spent_meanwhile_is_no_longer_offered(solar, nix):
    solar("set Nix archetype nimble\nattack Void Nix\nattack Void Nix")
    assert "Nix uses Evasion" in solar("answer yes --faces 2,2")["text"]
    (question,) = solar("show")["questions"]
    assert list(question["choices"]) == ["no"]
    assert solar("answer --faces 19,2")["damage"] == 2
