"""Odds whose price is wrong cost one request, and dice that could fail are refused at once."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import partial

import pytest

from playing import durabilities
from rollkeeper.chance import budget, expression_odds
from rollkeeper.dice.hit_chart import USUAL_CHART, hit_chart
from rollkeeper.errors import IllegalError, LimitError
from rollkeeper.referee import runner


def test_faces_that_cannot_explode_cost_nothing_for_it():
    with pytest.raises(LimitError, match=r"2\.5 seconds"):
        expression_odds("2d100000kh1!!", seconds=2.5)
    odds = expression_odds("2d4kh1!!", depth=1).chances
    assert [odds[total] * 64 for total in (1, 2, 3, 5, 8)] == [4, 12, 20, 7, 7]


def test_odds_that_slip_past_their_price_are_stopped(solar, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(budget, "SLACK", 0)
        patch.setattr(budget, "GRACE", -1)
        for line in ("odds 7d61", "roll 7d61 --odds", "luck Kaylia --odds"):
            with pytest.raises(LimitError, match="were stopped"):
                solar(line)
    assert solar("odds 7d61")["mean"] == "217"


def test_a_stuck_process_is_killed_and_one_that_was_only_kept_waiting_is_not(monkeypatch):
    async def ask(apart):
        await apart(int)
        monkeypatch.setattr(runner, "_LONGEST", 0.1)
        await apart(partial(time.sleep, 0.4))
        stuck = asyncio.create_task(apart(partial(pow, 7, 10**10)))
        await asyncio.sleep(0)
        monkeypatch.undo()
        return await asyncio.gather(stuck, apart(partial(int, 7)), return_exceptions=True)

    actions = runner.ActionRunner()
    try:
        # Playwright may have left a loop running in this thread.
        with ThreadPoolExecutor(1) as thread:
            refusal, answer = thread.submit(asyncio.run, ask(actions._apart)).result()
    finally:
        actions.close()
    assert ("were stopped" in str(refusal), answer) == (True, 7)


@pytest.mark.parametrize(
    "dice", ["6/(1d20-1)", "1d6%(2d6-12)", "max(1,6//(1d99-1))", "1d(1d20-1)", "(1d20-2)d6"]
)
def test_damage_that_some_faces_would_leave_without_a_total_is_refused(dice, solar):
    before = solar.records()
    for line in ("item Kaylia axe --damage", "opponent Imp --hd 1 --damage", "set Void damage"):
        with pytest.raises(IllegalError):
            solar(f'{line} "{dice}"')
    assert solar.records() == before


def test_damage_whose_divisor_only_passes_zero_is_taken(solar):
    solar('item Kaylia axe --damage "1000d1000/(2*1d2-3)"')
    assert "axe" in durabilities(solar("show Kaylia"))


def test_a_bandage_on_many_wounds_is_the_chance_to_beat_the_worst(hits):
    hits("fighter Leech --dice 100d200\n" + "effect Ogre cut --kind bleeding --bleed 1d6\n" * 20)
    rolls = expression_odds("100d200hits", chart=hit_chart(USUAL_CHART)).chances
    worst_is_less = sum(p * Fraction(min(6, max(0, n - 1)), 6) ** 20 for n, p in rolls.items())
    assert Fraction(hits("bandage Ogre --by Leech --odds")["odds"]["stopped"]) == worst_is_less
