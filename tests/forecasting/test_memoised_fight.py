"""The quick way to play a fight comes to the same as the real handlers."""

import itertools
import math
from contextlib import closing

import pytest

from playing import Playing
from rollkeeper import RandomDice
from rollkeeper.engine.scene.recording_dice import RecordingDice
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.forecasting import branches, memoised_fight
from rollkeeper.forecasting.lineup import line_up, sides_of
from rollkeeper.forecasting.trials import Trials, mean_of, present_order
from rollkeeper.model.draft import Draft
from rollkeeper.model.records import Combatant
from rollkeeper.model.sides import camp_of
from rollkeeper.seats.visibility import GAME_MASTER

SOLAR = """
    character Oru --roll --archetype tough --gear "small shield" --faces 6,6,6,6,3,3,3,3
    character Pip --roll --archetype nimble --gear rifle --faces 3,3,6,6,3,3,3,3
    character Vesk --physique 9 --agility 9 --intellect 9 --willpower 9
    item Oru axe --damage 1d6+2 --type cutting
    item Vesk plate --armor heavy
    effect Vesk dazed --kind negative --rounds 2
    effect Vesk cut --kind bleeding --bleed 1d3
    harm Pip 3 --temporary
    opponent Hound --hd 2 --count 3
    opponent Wraith --hd 4 --hidden
"""
ARC = """
    fighter Brann --dice 2d60 --hp 40 --side heroes --armor 1
    weapon Brann axe --type cutting
    weapon Brann spear --type impaling --thrown
    fighter Ysolde --dice 3d40 --side heroes
    spell Ysolde firebolt --cost 9 --bonus 2
    weapon Ysolde bow --type impaling --bow
    fighter Goblin --dice 2d30 --count 3 --side raiders
    fighter Troll --dice 3d30 --hp 60
"""
FIGHTS = {
    "solar": ("solar", SOLAR),
    "gritty": ("solar", SOLAR + "rule gritty-criticals on"),
    "arc": ("hits", ARC),
    "simple": ("hits", ARC + "rule criticals simple"),
}


def lineup_of(tmp_path, name):
    game, script = FIGHTS[name]
    playing = Playing(tmp_path / "fight.rollkeeper", game)
    playing(script)
    with closing(playing.store) as store:
        state = store.state()
        scene = Scene(Draft(state), GAME_MASTER, RecordingDice(RandomDice(0)), state.game, store)
        everyone = state.all(Combatant)
        camps = [camp_of(state, who) for who in everyone]
        lineup = line_up(scene, everyone, sides_of(everyone), camps)
    assert memoised_fight.suits(lineup) and all(lineup.preferences[:2])
    return lineup


def played(lineup, fights, seed=3, **how):
    run = Trials(lineup, present_order(lineup), seed, **how)
    list(itertools.islice(run, fights))
    return run


@pytest.mark.parametrize(
    ("name", "weakest"), [("solar", False), ("gritty", True), ("arc", False), ("simple", True)]
)
def test_the_same_dice_give_the_same_fights(tmp_path, monkeypatch, name, weakest):
    monkeypatch.setattr(branches, "TABULATE_AFTER", math.inf)
    lineup = lineup_of(tmp_path, name)
    quick, plain = (played(lineup, 25, weakest=weakest, quick=way) for way in (True, False))
    assert (quick.attacks, quick.tally) == (plain.attacks, plain.tally)


def test_sampling_from_exact_chances_agrees_with_rolling(tmp_path, monkeypatch):
    lineup, runs = lineup_of(tmp_path, "solar"), []
    for visits in (10, math.inf):
        monkeypatch.setattr(branches, "TABULATE_AFTER", visits)
        runs.append(played(lineup, 200))
    assert runs[0].tally.left != runs[1].tally.left
    for sampled, rolled in zip(*([run.tally.rounds, *run.tally.left] for run in runs), strict=True):
        (mean, _, high), other = mean_of(sampled), mean_of(rolled)[0]
        assert abs(mean - other) <= 3 * (high - mean)


def test_forgetting_what_was_learnt_changes_no_fight(tmp_path, monkeypatch):
    monkeypatch.setattr(branches, "TABULATE_AFTER", math.inf)
    lineup = lineup_of(tmp_path, "arc")
    remembering = played(lineup, 10)
    monkeypatch.setattr(memoised_fight, "MOST_LEAVES", 20)
    assert played(lineup, 10).tally == remembering.tally
