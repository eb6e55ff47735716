import itertools
from fractions import Fraction

import pytest

import rollkeeper
from rollkeeper.errors import (
    ForbiddenError,
    IllegalError,
    LimitError,
    UnknownError,
    UnreadableError,
)
from rollkeeper.forecasting import memoised_fight, time_limit
from rollkeeper.referee.command_line import read_line
from rollkeeper.referee.referee import Referee

QUICK = "--trials 60 --seed 1"


def test_it_counts_every_fight_repeats_with_a_seed_and_changes_nothing(solar):
    before = solar.store.latest(), solar.records()
    found = solar(f"forecast {QUICK}")
    assert list(found["wins"]) == ["party", "opponents", "draw"]
    assert sum(found["wins"].values()) == found["trials"] == 60
    assert found["falls"]["Void Sentinel"] == found["wins"]["party"]
    low, high = found["intervals"]["wins"]["party"]
    assert low < found["wins"]["party"] / 60 < high
    assert "pushes" in found["left_out"]
    assert solar(f"forecast {QUICK}") == found != solar("forecast --trials 60 --seed 2")
    assert (solar.store.latest(), solar.records()) == before
    assert rollkeeper.forecast(solar.store.path, trials=60, seed=1) == found


def test_one_blow_each_way_agrees_with_the_exact_chance(solar):
    solar("""
        remove Fhet
        set Kaylia vitality 1
        set Void vitality 1
        rule gritty-criticals off
        turn Kaylia
    """)
    hers, its = (
        Fraction(solar(f"attack {pair} --odds")["drop_odds"])
        for pair in ("Kaylia Void", "Void Kaylia")
    )
    # A fumble's Negative Die moves it a little.
    exact = hers / (1 - (1 - hers) * (1 - its))
    assert solar("forecast --trials 3000 --seed 1")["wins"]["party"] / 3000 == pytest.approx(
        exact, abs=0.04
    )


def test_each_uses_their_best_working_attack_whatever_the_order_of_their_gear(solar):
    solar("item Fhet twig --damage 1\nitem Fhet cannon --damage 3d6\nitem Fhet axe --damage 2d6")
    assert solar("forecast --trials 1")["attacks"]["Fhet"] == "cannon"
    solar("set Fhet durability 0 --item cannon")
    assert solar("forecast --trials 1")["attacks"]["Fhet"] == "axe"


@pytest.mark.parametrize(
    "lines",
    [
        "weapon Brann best --bonus 50\neffect Brann numb --kind disabled --rounds 1",
        "weapon Brann best --bonus 50 --throwable\nstrike Brann Ogre --faces 1,2,55",
        "weapon Brann best --damage 300d100",
        "spell Brann best --kind fun --bonus 50",
    ],
    ids=["numbed arm", "dropped", "too many dice for odds", "fun spell"],
)
def test_the_attack_that_is_named_is_the_best_and_is_used(hits, lines):
    hits(f"set Brann armor 99\nset Ogre max-hp 200\nset Ogre hp 200\n{lines}")
    found = hits("forecast --trials 5 --seed 1")
    assert (found["attacks"]["Brann"], found["rounds"] < 12) == ("best", True)


def test_a_prepared_encounter_joins_those_standing_and_more_of_it_is_worse(solar):
    solar("harm Void 99\nopponent Imp --hd 2 --hidden --in Pit")
    few = solar(f"forecast Pit {QUICK}")
    assert list(few["falls"]) == ["Kaylia", "Fhet", "Imp"]
    solar("set Imp count 9 --in Pit")
    many = solar(f"forecast Pit {QUICK}")
    assert few["wins"]["party"] > 50 and many["wins"]["party"] < 5
    assert many["verdict"].startswith("The party will almost surely lose")


def test_any_number_of_sides_and_the_weakest_first(hits):
    hits("fighter Wisp --dice 2d20 --hp 1\nfighter Bear --dice 3d60 --hp 200")
    found = hits("forecast --trials 20 --seed 1 --tactics weakest")
    assert list(found["wins"]) == ["heroes", "raiders", "Wisp", "Bear", "draw"]
    assert found["falls"]["Wisp"] == 20


def test_what_if_is_the_fight_under_that_rule_from_the_same_seed(hits):
    found = hits(f"forecast {QUICK} --what-if criticals=off")
    assert found["wins"] == hits(f"forecast {QUICK}")["wins"]
    hits("rule criticals off")
    other = hits(f"forecast {QUICK}")
    assert found["what_if"]["health"] == other["health"] != found["health"]


def test_a_crew_fights_in_its_vehicle_only_while_there_is_an_enemy_one(solar):
    solar("""
        vehicle Skiff --hull 30 --maneuverability 14 --targeting 12
        item Skiff cannon --damage 2d6
        board party Skiff
        board Fhet Skiff --pilot
    """)
    assert list(solar("forecast --trials 1")["falls"]) == ["Kaylia", "Fhet", "Void Sentinel"]
    solar("remove Void\nvehicle Corsair --hull 20 --maneuverability 9 --targeting 9 --hd 1")
    found = solar(f"forecast {QUICK}")
    assert (list(found["falls"]), found["attacks"]["Skiff"]) == (["Skiff", "Corsair"], "cannon")
    assert found["wins"]["party"] > 50


def test_a_poor_gunner_with_good_fists_still_fires_the_cannon(solar):
    solar("""
        remove Void
        edit Kaylia physique=18 intellect=6
        vehicle Skiff --hull 30 --maneuverability 14 --targeting 12
        item Skiff cannon --damage 1d4
        board Kaylia Skiff --pilot
        vehicle Corsair --hull 20 --maneuverability 9 --targeting 9 --hd 1
    """)
    assert solar("forecast --trials 1")["attacks"]["Skiff"] == "cannon"


def test_stopping_it_keeps_the_fights_so_far(solar):
    def stop(done, total):
        if done < total:
            raise KeyboardInterrupt

    answer = Referee(solar.store, progress=stop).perform(read_line("forecast --trials 1000000"))
    assert 0 < answer.result["trials"] == sum(answer.result["wins"].values()) < 1_000_000


@pytest.mark.parametrize(
    ("before", "line", "kind", "field"),
    [
        ("harm Void 99", "forecast", IllegalError, None),
        ("show", "forecast Nowhere", UnknownError, "encounter"),
        ("show", "forecast --what-if gravity=off", UnknownError, "what-if"),
        ("show", "forecast --what-if stack-dice", UnreadableError, "what-if"),
    ],
)
def test_what_cannot_be_forecast_is_refused(solar, before, line, kind, field):
    solar("forecast --trials 1")
    solar(before)
    solar.refuses(line, kind, field)


def ticking(monkeypatch, step):
    """Make each look at the processor's clock find it so many seconds later."""
    monkeypatch.setattr(time_limit, "thread_time", itertools.count(step=step).__next__)


@pytest.mark.parametrize("memoised", [True, False])
def test_one_fight_that_outlasts_the_limit_is_stopped_within_it(solar, monkeypatch, memoised):
    monkeypatch.setattr(memoised_fight, "suits", lambda lineup: memoised)
    ticking(monkeypatch, 3)
    assert "One such fight" in solar.refuses("forecast --trials 1", LimitError)


def test_running_out_of_time_keeps_the_whole_fights_so_far(solar, monkeypatch):
    ticking(monkeypatch, 0.05)
    found = solar("forecast")
    assert 0 < found["trials"] == sum(found["wins"].values()) < 2000


def test_a_player_gets_none(solar):
    solar.refuses("forecast", ForbiddenError, seat=solar.seat("Kaylia"))


def test_an_encounter_that_has_started_is_not_counted_twice(solar):
    solar("remove Void\nopponent Rat --hd 1 --count 3 --in Nest")
    before = solar(f"forecast Nest {QUICK}")
    solar("start Nest")
    during = solar(f"forecast Nest {QUICK}")
    assert (during["falls"], "has started" in during["text"]) == (before["falls"], True)
    solar("harm opponents 99")
    assert "has started" not in solar(f"forecast Nest {QUICK}")["text"]
