"""Playing a forecast's fights both ways on the same dice."""

import itertools
from types import SimpleNamespace

from rollkeeper import RandomDice
from rollkeeper.forecasting import trials


def fought(lineup, monkeypatch, fights, *, quick):
    """The two ways roll a new round's dice in different orders, so those show a middling face."""
    chance, in_turn = RandomDice(1), [True]

    def roll(count, sides, purpose):
        return chance.roll(count, sides, purpose) if in_turn[0] else [(sides + 1) // 2] * count

    monkeypatch.setattr(trials, "RandomDice", lambda seed: SimpleNamespace(roll=roll))
    run = trials.Trials(lineup, trials.present_order(lineup), 1, quick=quick)
    begin_round = run._fight.begin_round

    def with_fixed_dice():
        in_turn[0] = False
        begin_round()
        in_turn[0] = True

    run._fight.begin_round = with_fixed_dice
    list(itertools.islice(run, fights))
    return run.attacks, run.tally
