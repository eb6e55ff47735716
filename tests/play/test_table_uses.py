"""A group's tables in place of the rules' own."""

import pytest

from playing import CAST
from rollkeeper import chances
from rollkeeper.dice.hit_chart import hit_chart, rhydin
from rollkeeper.engine.actions.catalog import actions
from rollkeeper.engine.scene.odds_answers import fractions
from rollkeeper.errors import IllegalError
from rollkeeper.games.arc.house_rules import ArcRules
from rollkeeper.games.arc.strikes.chart_table import chart_setting
from rollkeeper.model.installed_games import find_game
from rollkeeper.model.records import Effect, Item
from rollkeeper.play.tables.uses import TableRules
from rollkeeper.referee.button_odds import ButtonOdds
from rollkeeper.rules import hits as arc
from rollkeeper.rules.house import HouseRules
from rollkeeper.seats.visibility import GAME_MASTER
from rollkeeper.tables import read_tables, write_tables
from rollkeeper.tables.writing import FORMATS

FUMBLE = "strike Brann Ogre --faces 1,1"


def use(play, what, rows):
    play(f'table-add "{rows}" --name Own\ntable-set Own --use {what}')


def effects(play):
    return [(e.kind, e.amount, e.bleed) for e in play.store.state().all(Effect)]


@pytest.mark.parametrize("form", FORMATS)
def test_the_built_in_tables_read_back_whole_and_without_warnings(form):
    reading = read_tables(write_tables(find_game("hits").part(TableRules).built_in(), form))
    assert (reading.tables, reading.warnings) == (find_game("hits").part(TableRules).built_in(), ())
    chart = hit_chart(chart_setting(reading.tables[-1]))
    assert all(chart(face) == rhydin(face) for face in range(1, 2001))


FIGHTS = {
    "hits": (
        "fighter Mira --dice 2d40 --hp 900 --side heroes\nweapon Brann axe --type cutting",
        ["strike Brann Ogre --faces 1,1", "strike Brann Ogre --ranged --faces 1,1"],
        "strike Brann Ogre --faces 60,50,2",
    ),
    "solar": (
        "rule gritty-criticals on",
        ["attack Kaylia Void --faces 20", "attack Kaylia Void --ranged --faces 20"],
        "attack Kaylia Void --attribute physique --faces 13,2",
    ),
}


@pytest.mark.parametrize("game", FIGHTS)
def test_the_exported_built_in_tables_play_as_the_built_in_ones(campaign, game):
    setting, misses, critical = FIGHTS[game]
    usual, own = campaign(game), campaign(game)
    text = write_tables(find_game("hits").part(TableRules).built_in(), "csv").decode()
    for play in (usual, own):
        play(f"{CAST[game]}\n{setting}")
        play.referee.perform(actions()["table-add"]({"text": text}))
    slots = ["melee-fumble", "ranged-fumble", "severity", *["hit-chart"] * (game == "hits")]
    for table, slot in zip(find_game("hits").part(TableRules).built_in(), slots, strict=False):
        own(f'table-set "{table.name}" --use {slot}')
        usual(f'table-set "{table.name}" --use nothing')
    for attack in (*misses, critical):
        for d100 in (15, 25, 35, 45, 55, 65, 75, 85, 93, 99):
            first, second = (play(f"{attack},{d100},...") for play in (usual, own))
            assert first == second
            assert first["severity"] >= d100
            assert usual.records()[1:] == own.records()[1:]
            usual("undo"), own("undo")


def test_a_fumble_row_does_what_it_says_and_one_undo_takes_it_back(hits):
    row = "{damage (dice)d4} {lose 10 sides until healed} {bleed 2} {target: wide open}"
    use(hits, "melee-fumble", f"1-5 Nothing; 6 A bad fall {row}")
    hits("table-set Own --replacement off")
    before = hits.records()
    assert hits(f"{FUMBLE},6,3,4")["severity"] == 6
    assert (hits("show Brann")["hp"], hits("show Brann")["dice"]) == (33, "2d50")
    assert effects(hits) == [("penalty", 10, ""), ("bleeding", None, "2"), ("wide-open", None, "")]
    hits("undo")
    assert hits.records() == before
    assert not any(row["drawn"] for row in hits("tables Own")["rows"])


def test_a_used_up_table_refills_rather_than_stop_a_fight(hits):
    use(hits, "melee-fumble", "1 Trip; 2 Slip")
    hits(f"table-set Own --replacement off\n{FUMBLE},1\n{FUMBLE},2")
    assert "Trip" in hits(f"{FUMBLE},1")["text"]
    assert [row["drawn"] for row in hits("tables Own")["rows"]] == [True, False]


def test_players_read_a_secret_tables_row_and_dice_but_not_its_name(hits):
    use(hits, "melee-fumble", "1 [[1d4]] teeth fly; 3 Slip")
    hits(f"{FUMBLE},2,1,3")
    seen = hits("log", hits.seat("Brann"))["entries"][-1]
    assert "Melee critical miss 1: 3 teeth fly." in seen["lines"]
    assert seen["throws"] and "Own" not in str(seen)


def test_a_severity_row_describes_the_wound_and_adds_to_it(hits):
    use(hits, "severity", "1-50 A bruise; 61-100 Ribs crack {bleed 1d4}")
    assert "Ribs crack" in hits("strike Brann Ogre --faces 60,15,2,65")["text"]
    assert effects(hits) == [("penalty", 10, ""), ("bleeding", None, "1d4")]
    assert "minor breakage" in hits("strike Brann Ogre --faces 60,15,2,55")["text"]


def test_rows_that_lead_to_each_other_end_in_a_question(hits):
    hits("fighter Swarm --dice 100d60 --hp 1000000")
    use(hits, "severity", "1-50 Again {built-in hit-self}; 51-100 Again {built-in hit-self}")
    assert "how does it end?" in hits("strike Swarm Ogre --no-dodge --faces 60,...")["text"]


def test_odds_are_exact_under_a_groups_chart_and_follow_its_edits(hits):
    hits("fighter Imp --dice 2d8\nfighter Rat --dice 1d6")
    buttons, order = ButtonOdds(hits.referee), {"attacker": "Imp", "target": "Rat"}
    use(hits, "hit-chart", "1-2 no hits; 3-4 1 hit; 7+ face - 4")
    shown = set()
    for steps in ("3:1, 5:0, 7:3, 8:4", "3:1, 5:2, 7:3, 8:4"):
        rules, attack = HouseRules(hit_chart=steps), arc.Attack(2, 8, 6)
        exact = chances(lambda dice, a=attack, r=rules: arc.strike(dice, a, r).outcome)
        assert hits("strike Imp Rat --odds")["odds"] == fractions(exact)
        shown.add(buttons.control(hits.store.state(), GAME_MASTER, "strike", order).chance)
        hits("table-row Own 5-6 2 hits")
    assert len(shown) == 2
    assert "3-4" in hits.refuses("table-row Own 4-5 3 hits", IllegalError)


def test_the_house_rule_set_by_hand_puts_a_chart_out_of_use(hits):
    use(hits, "hit-chart", "1-9 0; 10+ 5")
    hits("rule hit-chart 30:1\ntable-row Own 10+ 6")
    assert hits("tables Own")["uses"] == []
    hits("table-remove Own")
    assert hits.store.state().rules_of(ArcRules).hit_chart == "30:1"


def test_removing_a_table_in_use_brings_the_usual_rule_back(hits):
    use(hits, "hit-chart", "1-9 0; 10+ 5")
    hits("table-set Own --use melee-fumble")
    assert "usual rule" in hits("table-remove Own")["text"]
    assert hits.store.state().rules_of(ArcRules).hit_chart == "rhydin"
    assert "embarrassing" in hits(f"{FUMBLE},5")["text"]
    hits("undo\nundo")
    assert hits("tables Own")["uses"] == ["melee-fumble", "hit-chart"]


@pytest.mark.parametrize(
    "line",
    [
        "test Kaylia agility --faces 20,2",
        "test 8 --faces 20,2",
        "sanity Kaylia --faces 20,1,2",
        "resist Kaylia Fhet agility --faces 20,5,2",
        "test Kaylia agility --faces 15\npush Kaylia --faces 20,2",
        "attack Kaylia Void --faces 20,2",
        "threat Void Kaylia agility --faces 1,2",
        "rule gritty-criticals on\nattack Kaylia Void --faces 20,5,2",
    ],
)
def test_any_solar_blades_fumble_draws(solar, line):
    use(solar, "solar-fumble", "1 Trip; 2 Slip")
    answer = solar(line)
    assert answer["text"].count("The fumble table gives 2: Slip.") == 1


def test_a_solar_blades_row_wears_the_weapon_and_hurts_the_target(solar):
    solar("item Kaylia blade --damage 1d6")
    use(solar, "solar-critical", "1 Deep {damage 2} {roller: durability -1}; 2 Clean")
    before = solar("show Void")["vitality"]
    solar("attack Kaylia Void --with blade --faces 13,1")
    assert solar("show Void")["vitality"] == before - 2
    assert [item.durability for item in solar.store.state().all(Item)] == [3, 2]


def test_a_blind_fumble_draws_but_changes_no_sheet(solar):
    use(solar, "solar-fumble", "1 Trip {damage 1}; 2 Slip")
    before = solar("show Kaylia")["vitality"]
    assert "Trip" in solar("test Kaylia agility --blind --faces 20,1")["text"]
    assert solar("show Kaylia")["vitality"] == before
