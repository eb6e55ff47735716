from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ringside import critical
from rollkeeper import chances
from rollkeeper.dice import roll
from rollkeeper.errors import LimitError
from rollkeeper.games.arc.strikes.odds import StrikeRule, cast_odds, strike_odds
from rollkeeper.games.arc.strikes.rules import Attack, blow_in, strike
from rollkeeper.games.arc.strikes.spell_rules import cast
from rollkeeper.games.blows.rules import DAMAGE_TYPES, blow_damage
from rollkeeper.games.criticals import severity_rules
from rollkeeper.rules.house import HouseRules

# Charts that small dice can score on; some do not rise with the face, or score on a 1.
CHARTS = st.dictionaries(st.integers(1, 8), st.integers(0, 5), min_size=1, max_size=4).map(
    lambda steps: ",".join(f"{face}:{hits}" for face, hits in steps.items())
)
POOLS = st.one_of(
    st.tuples(st.integers(1, 4), st.integers(2, 7), st.integers(2, 9), CHARTS),
    st.tuples(st.just(2), st.integers(13, 21), st.integers(2, 8), st.just("rhydin")),
    st.tuples(st.just(1), st.integers(14, 45), st.integers(2, 42), st.just("rhydin")),
)
RULES = st.fixed_dictionaries(
    {
        "criticals": st.sampled_from(["full", "full", "simple", "off"]),
        "dodges": st.sampled_from([True, True, False]),
        "dodge_ties": st.sampled_from(["attacker", "defender"]),
        "five_percent_rule": st.booleans(),
    }
)
TRAITS = st.fixed_dictionaries(
    {
        "damage_type": st.sampled_from(DAMAGE_TYPES),
        "bonus": st.integers(-2, 3),
        "armor": st.integers(0, 4),
        "oversize": st.integers(-1, 3),
        "damage": st.sampled_from(["", "", "", "1d4", "2d2", "1d3+2", "1d4-2", "2d3kh1", "3"]),
        **dict.fromkeys(["sparring", "fun", "forces_dodge", "no_dodge", "doubled"], st.booleans()),
    }
)


def bases(attack, hits):
    """What stands for the hits in the damage, with None for a misfire."""

    def rule(dice):
        rolled = roll(attack.damage, dice)
        return None if rolled.faces == (1,) else max(0, rolled.total)

    return chances(rule) if attack.damage else {hits: 1}


def enumerated(attack, rules):
    def rule(dice):
        judged = strike(dice, attack, rules)
        return judged.outcome, judged.hits, len(judged.conditions), judged.top_faces

    outcomes, bands, damage = Counter(), Counter(), Counter()
    blow = blow_in(attack)
    for (outcome, hits, conditions, tops), chance in chances(rule).items():
        outcomes[outcome] += chance
        dealt = dict(bases(attack, hits)) if outcome in ("critical", "hit") else {None: 1}
        harmless = dealt.pop(None, 0)
        damage[0] += chance * harmless
        rolls = [None]
        if outcome == "critical" and rules.criticals == "full":
            added = sum(severity_rules.modifiers(blow, conditions, tops).values())
            rolls = [face + added for face in range(1, 101)]
            for band, faces in Counter(map(severity_rules.band, rolls)).items():
                bands[band] += chance * (1 - harmless) * faces / 100
        multipliers = Counter(
            severity_rules.multiplier(blow, outcome == "critical", r) for r in rolls
        )
        for times, faces in multipliers.items():
            for base, share in dealt.items():
                amount = blow_damage(blow, base + attack.bonus, times)
                damage[amount] += chance * share * faces / len(rolls)
    return outcomes, bands, +damage


@settings(max_examples=150)
@given(POOLS, RULES, TRAITS)
def test_algebra_equals_enumerating_the_rule(pool, rules, traits):
    *dice, chart = pool
    attack, rules = Attack(*dice, **traits), HouseRules(hit_chart=chart, **rules)
    odds = strike_odds(attack, rules)
    assert (odds.outcomes, odds.bands, odds.damage.chances) == enumerated(attack, rules)
    count, sides, _ = dice
    assert cast_odds(count, sides, rules) == chances(lambda d: cast(d, count, sides, rules).outcome)


@settings(max_examples=150)
@given(POOLS, RULES, TRAITS)
def test_what_a_forecast_draws_from_equals_enumerating_the_rule(pool, rules, traits):
    *dice, chart = pool
    rule = StrikeRule(Attack(*dice, **traits), HouseRules(hit_chart=chart, **rules))
    total = sum(ways for _, ways in rule.gists(5))
    found = {each.gist: Fraction(ways, total) for each, ways in rule.gists(5)}
    assert found == chances(lambda dice: rule(dice).gist)


def fractions(odds):
    return {key: Fraction(chance) for key, chance in odds.items()}


def test_odds_follow_wounds_gear_and_house_rules_and_change_nothing(hits):
    critical(hits, 55)
    hits("weapon Ogre pike --type impaling --bonus 2\nset Brann armor 3\nrule dodge-ties defender")
    hits("set Ogre dice 2d30\nstrike Brann Ogre --faces 1,2,75,4\nset Brann dice 2d30")
    for armor in (3, 0):
        before = hits.store.latest(), hits.records()
        answer = hits("strike Ogre Brann --odds")
        attack = Attack(2, 20, 10, "impaling", bonus=2, armor=armor)
        outcomes, bands, damage = enumerated(attack, HouseRules(dodge_ties="defender"))
        assert fractions(answer["odds"]) == outcomes
        assert fractions(answer["severity_odds"]) == bands
        assert fractions(answer["damage_odds"]) == {str(n): p for n, p in damage.items()}
        assert (hits.store.latest(), hits.records()) == before
        hits("effect Brann off guard --kind wide-open")


def test_ten_d100_is_exact_and_a_huge_pool_is_refused(hits):
    odds = fractions(hits("strike 10d100 10d100 --odds")["odds"])
    assert sum(odds.values()) == 1
    # Faces to 14 score nothing and are all under a quarter of 100, so there is no plain miss.
    assert "miss" not in odds
    for line in ("strike 100d1000 d20 --odds", "cast 100d1000 --odds"):
        assert "5 seconds" in hits.refuses(line, LimitError)


def test_a_bandage_gives_the_chance_that_all_bleeding_stops(hits):
    hits("set Brann dice 1d20\neffect Ogre nick --bleed 1\neffect Ogre gash --bleed 1d6")
    # Only a 20 scores 2 hits, and that beats only a 1 on the d6.
    assert hits("bandage Ogre --by Brann --odds")["odds"]["stopped"] == "1/120"
    hits("round --faces 1")
    assert hits("bandage Ogre --by Brann --odds")["odds"]["stopped"] == "1/20"


def test_a_strike_grid_agrees_with_each_strikes_odds(hits):
    hits("rule five-percent-rule off")
    grid = hits("grid strike --rows 2d20,3d60 --columns 20,d45")["grid"]
    for pool, column, target in (("2d20", "20", "d20"), ("3d60", "d45", "d45")):
        odds = fractions(hits(f"strike {pool} {target} --odds")["odds"])
        assert Fraction(grid[pool][column]) == odds["critical"] + odds["hit"]


def test_a_test_grid_runs_over_ranges_and_one_outcome(solar):
    grid = solar("grid test --rows 8-9 --columns 0,3 --outcome hindered")["grid"]
    assert grid == {row: {"0": "0", "3": "3/20"} for row in ("8", "9")}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("grid strike --rows 60d100 --columns 20-40", "5 seconds"),
        ("grid strike --rows 200d20", "100 dice"),
        ("grid strike --rows sword", "2d60"),
        ("grid test", "give strike"),
        ("grid strike --rows 1-40", "1 to 30 rows"),
    ],
)
def test_a_grid_that_cannot_be_had_is_refused(hits, line, words):
    assert words in hits.refused(line)
