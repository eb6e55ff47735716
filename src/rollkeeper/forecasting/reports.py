"""Reporting the results of a forecast or a duel."""

from collections.abc import Sequence
from fractions import Fraction

from rollkeeper.engine.scene.answer import Bars, Grid, chance_cell, decimal, percent
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.forecasting.lineup import DRAW
from rollkeeper.forecasting.trials import MOST_ROUNDS, Trials, mean_of, wilson
from rollkeeper.model.codec import Json
from rollkeeper.model.names import listed
from rollkeeper.model.sides import PARTY
from rollkeeper.play.foes.game_part import Forecasting
from rollkeeper.play.turns.acting import UNARMED
from rollkeeper.text import counted

_VERDICTS = (
    (0.85, "The party should win"),
    (0.6, "A hard fight"),
    (0.4, "An even fight"),
    (0.1, "The party will probably lose"),
    (0, "The party will almost surely lose"),
)
_EASY = 0.2
"""A fight is called easy only if the chance that someone falls is at most this."""
_MOST_BARS = 16
_NEVER = ("healing", "moving or fleeing", "anyone's clever idea")


def _verdict(run: Trials) -> str:
    if PARTY not in run.lineup.camps:
        best = max(run.wins, key=run.wins.__getitem__)
        share = f"{percent(run.wins[best] / run.played)} of fights"
        return (
            f"It is a draw in {share}."
            if best == DRAW
            else f"The likeliest to win is {best}, in {share}."
        )
    wins, loses_one = run.tally.victories[PARTY] / run.played, run.tally.losses[PARTY] / run.played
    words = next(words for least, words in _VERDICTS if wins >= least)
    if run.wins[DRAW] > run.played / 2:
        words = "Nobody is likely to win"
    elif loses_one <= _EASY and wins >= _VERDICTS[0][0]:
        words = "An easy fight"
    return f"{words}: {percent(wins)} to win, and {percent(loses_one)} that someone falls."


def _figures(run: Trials) -> Json:
    names = [who.name for who in run.lineup.members]
    falls = {name: left[0] for name, left in zip(names, run.tally.left, strict=True)}
    health = {name: mean_of(left) for name, left in zip(names, run.tally.left, strict=True)}
    rounds, *around = mean_of(run.tally.rounds)
    best = (next(iter(each), UNARMED) for each in run.lineup.preferences)
    return {
        "verdict": _verdict(run),
        "trials": run.played,
        "wins": run.wins,
        "rounds": rounds,
        "falls": falls,
        "health": {name: mean for name, (mean, _, _) in health.items()},
        "attacks": dict(zip(names, best, strict=True)),
        "intervals": {
            "wins": {side: list(wilson(n, run.played)) for side, n in run.wins.items()},
            "rounds": around,
            "falls": {name: list(wilson(n, run.played)) for name, n in falls.items()},
            "health": {name: list(each[1:]) for name, each in health.items()},
        },
    }


def _share(found: Json, key: str, name: str) -> tuple[str, str]:
    low, high = found["intervals"][key][name]
    return chance_cell(found[key][name] / found["trials"]), f"{percent(low)} to {percent(high)}"


def _mean(mean: float, around: Sequence[float]) -> str:
    return f"{mean:.1f} ± {around[1] - mean:.1f}"


def _length(run: Trials) -> Bars:
    """Fights that were cut short have a bar of their own, so that they squeeze no others."""
    ended = [rounds for rounds in run.tally.rounds if rounds < MOST_ROUNDS]
    first, last = min(ended, default=1), max(ended, default=0)
    step = max(0, last - first) // _MOST_BARS + 1
    spans = [(low, min(low + step, MOST_ROUNDS) - 1) for low in range(first, last + 1, step)]
    spans += [(MOST_ROUNDS, MOST_ROUNDS)] * (MOST_ROUNDS in run.tally.rounds)
    chances = {
        f"{low}–{high}" if high > low else str(low): Fraction(
            sum(run.tally.rounds[each] for each in range(low, high + 1)), run.played
        )
        for low, high in spans
    }
    return Bars("Rounds that it lasts", chances, tuple(spans))


def _together(sides: Sequence[str]) -> str:
    words = listed(sides, most=4)
    return words[0].upper() + words[1:] if sides[0].islower() else words


def _grids(run: Trials, found: Sequence[Json]) -> list[Grid]:
    now, *others = found
    more = ("What if",) * len(others)
    camps: dict[str, list[str]] = {}
    for side, camp in dict(zip(run.lineup.sides, run.lineup.camps, strict=True)).items():
        camps.setdefault(camp, []).append(side)
    rows = [*camps.values(), *([[DRAW]] if any(each["wins"][DRAW] for each in found) else [])]
    sides = tuple(
        (_together(names), *(cell for each in found for cell in _share(each, "wins", names[0])))
        for names in rows
    )
    lineup = run.lineup
    attacks = {n: "usual attack" if each == UNARMED else each for n, each in now["attacks"].items()}
    for vehicle, gunners in zip(lineup.members, lineup.gunners, strict=True):
        for who in (each for each in lineup.members if each.id in gunners):
            gun = f"{vehicle.name}'s {attacks[vehicle.name]}"
            attacks[who.name] = f"{gun}, then {attacks[who.name]}"
    people = tuple(
        (
            name,
            *_share(now, "falls", name),
            *(_share(each, "falls", name)[0] for each in others),
            _mean(now["health"][name], now["intervals"]["health"][name]),
            attacks[name],
        )
        for name in now["falls"]
    )
    left = " or ".join(dict.fromkeys(who.health_word for who in run.lineup.members)) + " left"
    compared = ("What if", "95% interval") * len(others)
    return [
        Grid("", ("Side", "Wins", "95% interval", *compared), sides),
        Grid("", ("Who", "Falls", "95% interval", *more, left, "Attack"), people),
    ]


def tell_forecast(scene: Scene, runs: Sequence[Trials], seed: int, other_rule: str) -> None:
    """A second run, if there is one, was played under `other_rule`."""
    found = [_figures(run) for run in runs]
    leads = ("As the rules are: ", f"With {other_rule}: ") if other_rule else ("",)
    for each, lead in zip(found, leads, strict=True):
        rounds = _mean(each["rounds"], each["intervals"]["rounds"])
        scene.say(f"{lead}{each['verdict']} It lasts {rounds} rounds on average.")
    left_out = [*scene.game.part(Forecasting).left_out, *_NEVER]
    scene.say(
        f"That is from {counted(runs[0].played, 'simulated fight')} (seed {seed}), which leave out "
        f"{listed(left_out, most=20)}."
    )
    if any(MOST_ROUNDS in run.tally.rounds for run in runs):
        scene.say(f"A fight with no winner after {MOST_ROUNDS} rounds counts as a draw.")
    lineup = runs[0].lineup
    for place, who in enumerate(lineup.members):
        if who.aboard:
            ending = "fight on" if place in lineup.crews else "are out of the fight"
            scene.say(f"If {who.name} is wrecked, its crew {ending}.")
    scene.report(simulated=True, seed=seed, left_out=left_out, **found[0])
    if other_rule:
        scene.report(what_if={"rule": other_rule, **found[1]})
    scene.show(*_grids(runs[0], found), _length(runs[0]))


def tell_duel(scene: Scene, run: Trials, seed: int) -> None:
    trials, wins, rounds = run.played, run.wins, mean_of(run.tally.rounds)[0]
    first, second = (who.name for who in run.lineup.members)
    intervals = {side: list(wilson(count, trials)) for side, count in wins.items()}
    low, high = map(percent, intervals["first"])
    scene.say(
        f"A simulation of {counted(trials, 'fight')} (seed {seed}): {first} beats {second} in "
        f"{percent(wins['first'] / trials)}, and with 95% confidence in {low} to {high}. A fight "
        f"lasts {decimal(rounds)} rounds on average."
    )
    scene.report(
        simulated=True, trials=trials, seed=seed, wins=wins, rounds=rounds, intervals=intervals
    )
    results = {"first": f"{first} wins", "second": f"{second} wins", DRAW: "Draw"}
    rows = tuple(
        (results[side], chance_cell(count / trials), " to ".join(map(percent, intervals[side])))
        for side, count in wins.items()
    )
    scene.show(Grid("", ("Result", "Share", "95% interval"), rows))
