import pytest

from rollkeeper.errors import IllegalError, LimitError
from rollkeeper.forecasting import time_limit
from rollkeeper.forecasting.trials import wilson


def test_a_seeded_duel_repeats_and_changes_nothing(hits):
    before = hits.store.latest(), hits.records()
    duel = hits("duel Brann Ogre --trials 40 --seed 3")
    assert duel == hits("duel Brann Ogre --trials 40 --seed 3")
    assert (duel["simulated"], sum(duel["wins"].values())) == (True, 40)
    assert (hits.store.latest(), hits.records()) == before


def test_a_duel_of_equals_is_even_and_names_them_apart(hits):
    duel = hits("duel 2d60 2d60 --trials 1000 --seed 1")
    assert duel["intervals"]["first"][0] < 0.5 < duel["intervals"]["first"][1]
    assert "2d60 (first) beats 2d60 (second)" in duel["text"]


def test_a_duel_starts_from_present_wounds_and_uses_gear(hits):
    def brann_wins():
        return hits("duel Brann Ogre --trials 30 --seed 1")["wins"]["first"]

    assert brann_wins() > 20
    hits("effect Brann gash --bleed 20")
    assert brann_wins() < 5
    hits("weapon Brann doom --bonus 100")
    assert brann_wins() > 20
    hits("set Brann hp 0")
    hits.refuses("duel Brann Ogre", IllegalError)


@pytest.mark.parametrize("gritty", ["on", "off"])
def test_solar_blades_combatants_can_duel(solar, gritty):
    solar(f"rule gritty-criticals {gritty}\nopponent Rat --hd 1")
    for pair in ("Void Rat", "Void Fhet", "Kaylia Fhet"):
        wins = solar(f"duel {pair} --trials 20 --seed 1")["wins"]
        assert wins["first"] + wins["second"] >= 18


def test_a_ship_duels_with_its_crew_and_not_without(solar):
    solar("""
        vehicle Skiff --hull 90 --maneuverability 14 --targeting 12
        vehicle Kite --hull 30 --maneuverability 14 --targeting 12
        vehicle Corsair --hull 5 --maneuverability 9 --targeting 9 --hd 1
        item Skiff cannon --damage 2d6
    """)
    for foe in ("Kite", "Corsair"):
        assert "Skiff" in solar.refuses(f"duel Skiff {foe}", IllegalError)
    solar("board Kaylia Skiff --pilot")
    assert solar("duel Skiff Corsair --trials 5 --seed 1")["wins"]["first"] == 5


def test_a_duel_with_oneself_or_of_hopeless_length_is_refused(hits, monkeypatch):
    hits.refuses("duel Brann Brann", IllegalError)
    hits("duel Brann Ogre --trials 1")
    monkeypatch.setattr(time_limit, "_FIRST_LOOK", 0.01)
    assert "5 seconds" in hits.refuses("duel 2d9 2d9 --trials 100000", LimitError, "trials")


def test_the_interval_is_wilsons():
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
