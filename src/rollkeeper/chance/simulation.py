"""Estimated odds of an expression or a rule, from rolling it many times."""

from collections import Counter
from collections.abc import Callable
from math import inf
from time import thread_time

from rollkeeper.chance.budget import Budget
from rollkeeper.chance.distribution import Distribution, whole_number
from rollkeeper.dice import Dice, RandomDice, Roll, parse, roll
from rollkeeper.dice.syntax import Chart, steps_of
from rollkeeper.errors import IllegalError

_PILOT = 30
_ROLL_PRICE = 3_000
_STEP_PRICE = 2_500
_DIE_PRICE = 400
_PASS_PRICE = 100  # of one die going through one step


def _rule_totals(
    rule: Callable[[Dice], int], dice: Dice, trials: int, budget: Budget
) -> Counter[int]:
    """Nothing prices someone's own function, so the clock does, as soon as it can tell."""
    totals, began, done = Counter[int](), thread_time(), 0
    while done < trials:
        batch = min(trials - done, max(1, done // 4))
        totals.update(whole_number(rule(dice)) for _ in range(batch))
        done, spent = done + batch, thread_time() - began
        if spent > budget.seconds / 20 and trials > (most := done * budget.seconds / spent):
            budget.advice = f"simulate at most about {int(0.9 * most):,} trials"
            budget.expect(inf if done < trials else 0)
    return totals


def simulate(
    text: str | Callable[[Dice], int],
    *,
    trials: int = 10_000,
    seed: int | None = None,
    dialect: str = "default",
    chart: Chart | None = None,
    seconds: float = 5.0,
) -> Distribution:
    """Count the totals of `trials` rolls. The result gives its `error`, and is never `exact`."""
    if trials < 1:
        raise IllegalError(f"A simulation cannot have {trials} trials: ask for at least 1.")
    budget = Budget(seconds, "")
    dice = RandomDice(seed)
    if callable(text):
        return Distribution(_rule_totals(text, dice, trials, budget), trials=trials)
    steps = steps_of(parse(text, dialect).tree)
    # How many dice a roll takes is only known by rolling, so the first few price the rest.
    pilot: list[Roll] = []
    spent = 0
    while len(pilot) < min(trials, _PILOT) and spent < budget.left / _PILOT:
        pilot.append(roll(text, dice, dialect=dialect, chart=chart))
        faces = len(pilot[-1].faces)
        spent += _ROLL_PRICE + _STEP_PRICE * steps + faces * (_DIE_PRICE + _PASS_PRICE * steps)
    price = spent / len(pilot)
    if trials > budget.left / price:
        budget.advice = f"simulate at most about {int(0.9 * budget.left / price):,} trials"
        raise budget.refusal()
    totals = Counter(each.total for each in pilot)
    totals.update(
        roll(text, dice, dialect=dialect, chart=chart).total for _ in range(trials - len(pilot))
    )
    return Distribution(totals, trials=trials)
