"""Processor time of an ARC attack's exact odds, and of a duel. Run: python benchmarks/strike.py"""

from fractions import Fraction
from functools import partial

from timing import best_time, duration, print_header, print_row, setting

from rollkeeper import RollkeeperError, chances
from rollkeeper.dice.hit_chart import best_face, hit_chart
from rollkeeper.games.arc.strikes.odds import seconds_for, strike_odds
from rollkeeper.games.arc.strikes.rules import Attack, strike
from rollkeeper.games.arc.strikes.striking import remembered_odds
from rollkeeper.model.codec import Json
from rollkeeper.referee.command_line import read_line
from rollkeeper.referee.referee import Referee
from rollkeeper.rules.house import HouseRules

TARGET = 0.05
POOLS = [(2, 20), (2, 60), (4, 100), (10, 100), (40, 100), (100, 30), (10, 300), (4, 1000)]
NEAR_THE_LIMIT = [(60, 100), (100, 45), (5, 1000)]
STEEP_CHART = "10:1, 30:50, 50:400, 60:999"


def forget() -> None:
    remembered_odds.cache_clear()
    best_face.cache_clear()
    hit_chart.cache_clear()


def answer(line: str) -> Json:
    """All that the command computes: reading the line, the odds, and their fractions as text."""
    return Referee().perform(read_line(line)).as_json()


def refusal(line: str) -> str:
    try:
        answer(line)
    except RollkeeperError as error:
        return str(error)
    raise SystemExit(f"{line} was not refused.")


def time_odds() -> None:
    print_header("strike --odds", "Time", "Estimate", "Estimate / time")
    for count, sides in POOLS + NEAR_THE_LIMIT:
        dice = f"{count}d{sides}"
        took, result = best_time(partial(answer, f"strike {dice} {dice} --odds"), forget)
        if sum(map(Fraction, result["odds"].values())) != 1:
            raise SystemExit(f"The odds of {dice} do not add up to 1.")
        estimate = seconds_for(Attack(count, sides, sides))
        missed = " (target missed)" if dice == "4d100" and took > TARGET else ""
        print_row([dice, duration(took) + missed, duration(estimate), f"{estimate / took:.1f}"])
    attack, rules = Attack(8, 60, 60), HouseRules(hit_chart=STEEP_CHART)
    took, _ = best_time(partial(strike_odds, attack, rules), forget)
    estimate = seconds_for(attack, rules)
    print_row(["8d60, steep chart", duration(took), duration(estimate), f"{estimate / took:.1f}"])


def time_beside_enumeration() -> None:
    print_header("Outcomes of", "Algebra", "Enumerating the rule")
    for attack in (Attack(2, 20, 20), Attack(2, 60, 30)):
        fast, odds = best_time(partial(strike_odds, attack), forget)
        slow, found = best_time(partial(chances, lambda dice, a=attack: strike(dice, a).outcome))
        if odds.outcomes != found:
            raise SystemExit(f"Algebra and enumeration differ for {attack}.")
        name = f"{attack.count}d{attack.sides} against d{attack.target_sides}"
        print_row([name, duration(fast), duration(slow)])


def time_others() -> None:
    print_header("Command", "Time")
    for line in ("grid strike", "duel 2d60 3d40 --seed 1"):
        print_row([line, duration(best_time(partial(answer, line), forget)[0])])
    line = "strike 100d1000 d1000 --odds"
    print_row([f"{line}, refused", duration(best_time(partial(refusal, line), forget)[0])])


if __name__ == "__main__":
    print(setting())
    time_odds()
    time_beside_enumeration()
    time_others()
