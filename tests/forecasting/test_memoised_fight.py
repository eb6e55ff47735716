"""The quick way to play a fight comes to the same as the real handlers."""

import itertools
import math

import pytest

from fights import fought
from playing import Playing
from rollkeeper import RandomDice
from rollkeeper.engine.scene.recording_dice import RecordingDice
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.forecasting import branches, memoised_fight
from rollkeeper.forecasting.lineup import line_up, sides_of
from rollkeeper.forecasting.trials import Trials, mean_of, present_order
from rollkeeper.model.draft import Draft
from rollkeeper.model.sides import camp_of
from rollkeeper.play.foes.fighters import fighting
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
SHIPS = """
    vehicle Sniper --hull 10 --maneuverability 9 --targeting 9 --hd 2
    character Oru --roll --archetype tough --gear "small shield" --faces 6,6,6,6,3,3,3,3
    character Pip --roll --archetype nimble --gear rifle --faces 3,3,6,6,3,3,3,3
    character Vesk --physique 9 --agility 9 --intellect 9 --willpower 9
    character Walker --physique 9 --agility 9 --intellect 9 --willpower 9
    item Walker pistol
    effect Vesk dazed --kind negative --rounds 2
    effect Pip cut --kind bleeding --bleed 1d3
    vehicle Skiff --hull 40 --maneuverability 14 --targeting 12 --shields 1
    item Skiff cannon --damage 2d6
    item Skiff laser --damage 1d6
    board Oru Skiff
    board Vesk Skiff
    board Pip Skiff --pilot
    vehicle Corsair --hull 40 --maneuverability 9 --targeting 9 --hd 3 --damage 1d8
    vehicle Wasp --hull 20 --maneuverability 9 --targeting 9 --hd 1
"""
TABLES = {
    "Grim": [
        "1-20 Nothing much {item 1d2 splinters}",
        "21-35 Recoil {damage 2d6 to roller}",
        "36-47 Thrown 1d6 feet {damage 1d4} {wide open}",
        "48-62 {bleed 1d3} {table Worse}",
        "70-83 {lose 5 sides until next turn} {temporary damage 2}",
        "84-100 {built-in hit-companion} {start Ambush}",
    ],
    "Worse": ["1 {weapon dropped}", "2 {weapon broken}", "3 {durability -1}", "4 {bleed 1}"],
}


def using(*uses):
    return "".join(f"table-set Grim --use {use}\n" for use in uses)


SOLAR_USES = using("solar-critical", "solar-fumble", "solar-vehicle-critical")
ARC_USES = using("melee-fumble", "ranged-fumble", "severity")
FIGHTS = {
    "ships": ("solar", SHIPS),
    "ships and tables": ("solar", SHIPS + SOLAR_USES + "rule gritty-criticals on"),
    "solar tables": ("solar", SOLAR + SOLAR_USES),
    "solar deck": ("solar", SHIPS + SOLAR_USES + "table-set Grim --replacement off"),
    "arc tables": ("hits", ARC + ARC_USES),
    "arc linked deck": ("hits", ARC + ARC_USES + "table-set Worse --replacement off"),
    "solar": ("solar", SOLAR),
    "nearly out": ("solar", SOLAR + "harm Oru 15 --temporary"),
    "gritty": ("solar", SOLAR + "rule gritty-criticals on"),
    "arc": ("hits", ARC),
    "simple": ("hits", ARC + "rule criticals simple"),
}


@pytest.fixture
def lineup_of(tmp_path, request):
    def make(name):
        game, script = FIGHTS[name]
        playing = Playing(tmp_path / "fight.rollkeeper", game)
        request.addfinalizer(playing.store.close)
        for title, rows in TABLES.items():
            playing(f'table-add "{"; ".join(rows)}" --name {title}')
        playing(script)
        state = playing.store.state()
        scene = Scene(Draft(state), GAME_MASTER, RecordingDice(RandomDice(0)), playing.store)
        members = fighting(state)
        camps = [camp_of(state, who) for who in members]
        lineup = line_up(scene, members, sides_of(members), camps)
        assert memoised_fight.suits(lineup) and any(lineup.preferences)
        return lineup

    return make


def played(lineup, fights, seed=3, **how):
    run = Trials(lineup, present_order(lineup), seed, **how)
    list(itertools.islice(run, fights))
    return run


@pytest.mark.parametrize(
    ("name", "weakest"), [("solar", False), ("gritty", True), ("arc", False), ("simple", True)]
)
def test_the_same_dice_give_the_same_fights(lineup_of, monkeypatch, name, weakest):
    monkeypatch.setattr(branches, "TABULATE_AFTER", math.inf)
    lineup = lineup_of(name)
    quick, plain = (played(lineup, 25, weakest=weakest, quick=way) for way in (True, False))
    assert (quick.attacks, quick.tally) == (plain.attacks, plain.tally)


@pytest.mark.parametrize("name", [name for name in FIGHTS if name == "ships" or " " in name])
def test_crews_tables_and_revivals_give_the_same_fights(lineup_of, monkeypatch, name):
    monkeypatch.setattr(branches, "TABULATE_AFTER", math.inf)
    lineup = lineup_of(name)
    quick, plain = (fought(lineup, monkeypatch, 30, quick=way) for way in (True, False))
    assert quick == plain


def test_sampling_from_exact_chances_agrees_with_rolling(lineup_of, monkeypatch):
    lineup, runs = lineup_of("solar"), []
    for visits in (10, math.inf):
        monkeypatch.setattr(branches, "TABULATE_AFTER", visits)
        runs.append(played(lineup, 200))
    assert runs[0].tally.left != runs[1].tally.left
    for sampled, rolled in zip(*([run.tally.rounds, *run.tally.left] for run in runs), strict=True):
        (mean, _, high), other = mean_of(sampled), mean_of(rolled)[0]
        assert abs(mean - other) <= 3 * (high - mean)


def test_forgetting_what_was_learnt_changes_no_fight(lineup_of, monkeypatch):
    monkeypatch.setattr(branches, "TABULATE_AFTER", math.inf)
    lineup = lineup_of("arc")
    remembering = played(lineup, 10)
    monkeypatch.setattr(memoised_fight, "MOST_LEAVES", 20)
    assert played(lineup, 10).tally == remembering.tally
