"""Vehicles: crews, gunnery, Scale, criticals, ramming and evading."""

import random
import re
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest

from playing import durabilities, feed
from rollkeeper import RollkeeperError
from rollkeeper.errors import ForbiddenError, IllegalError
from rollkeeper.games.solar.vehicles import rules as rule
from rollkeeper.model.records import Effect
from rollkeeper.model.waiting import Call
from rollkeeper.referee.completion import complete
from rollkeeper.seats.visibility import GAME_MASTER
from rollkeeper.story.sheets import chosen, sheets_chunks

FLEET = """
    character Oru --archetype smart --physique 10 --agility 9 --intellect 11 --willpower 10
    vehicle Kestrel --hull 31 --maneuverability 15 --targeting 12 --scale starship --armor medium
    set Kestrel shields 1
    item Kestrel cannon --damage 1d8
    vehicle Corsair --hull 20 --maneuverability 12 --targeting 12 --scale starship --hd 3
    set Corsair armor light
    board Fhet Kestrel --pilot
    board Kaylia Kestrel
"""


@pytest.fixture
def ship(solar):
    """Fhet (Agility 14) flies the Kestrel, Kaylia (Intellect 14) is aboard, and Oru is not."""
    solar(FLEET)
    return solar


def hull(play, name="Kestrel"):
    return play(f"show {name}")["hull"]


def effects(play, name="Kestrel"):
    return [each["name"] for each in play(f"show {name}")["effects"]]


def chance(play, line):
    odds = play(f"{line} --odds")["odds"]
    return Fraction(odds["success"]) + Fraction(odds["critical"])


def critical(play, face):
    """The Corsair's critical, for the least damage: 6 + 1, less 3."""
    play(f"attack Corsair Kestrel --faces 20,{face}")
    return play("answer maximum --faces 1")


def calls(play):
    return [(each["name"], each["roll"]) for each in play("show")["calls"]]


@pytest.mark.parametrize(
    ("armor", "cap", "off"), [("light", 16, 1), ("medium", 13, 2), ("heavy", 10, 3)]
)
def test_armour_caps_maneuverability_and_adds_to_shields(ship, armor, cap, off):
    ship(f"set Fhet agility 18\nset Kestrel maneuverability 17\nset Kestrel armor {armor}")
    assert ship("test Fhet --piloting --faces 5")["score"] == cap
    hit = ship("attack Corsair Kestrel --faces 19,6")
    assert (hit["score"], hit["damage"]) == (cap, 6 - off - 1)


def test_the_pilot_tests_the_lower_score_and_enemies_roll_against_it(ship):
    assert ship("test Fhet agility --faces 5")["score"] == 14
    ship("board Kaylia Kestrel --pilot")
    flown = ship("test Kaylia --piloting --vs Corsair --faces 2")
    assert (flown["score"], flown["difficulty"], flown["outcome"]) == (8, 2, "hindered")
    assert ship("attack Corsair Kestrel --faces 6")["outcome"] == "failure"
    assert ship("attack Corsair Kestrel --faces 7,4")["damage"] == 1
    assert ship("set Kaylia level 3\nthreat Corsair Kestrel --faces 8")["outcome"] == "failure"


@pytest.mark.parametrize("away", ["board Fhet Kestrel --leave", "harm Fhet 10", "remove Fhet"])
def test_a_vehicle_that_nobody_flies_is_rolled_against_at_0(ship, away):
    assert ship(f"{away}\nattack Corsair Kestrel --faces 2,1")["score"] == 0


def test_a_gunner_tests_the_lower_of_intellect_and_targeting(ship):
    shot = ship("attack Kaylia Corsair --with cannon --faces 11,5")
    assert (shot["score"], shot["difficulty"], shot["damage"]) == (12, 2, 4)
    assert hull(ship, "Corsair") == 16
    assert ship("attack Fhet Corsair --faces 11")["score"] == 10
    assert "heavy pistol" in ship("attack Kaylia Void --faces 11")["text"]


def test_a_gunners_odds_are_those_of_every_hand_played(ship):
    ship("set Corsair hull 9")
    odds, dealt = ship("attack Kaylia Corsair --odds"), Counter()
    for d20, d8 in product(range(1, 21), range(1, 9)):
        extra = {12: 8}.get(d20, 0)
        dealt[d8 + extra - 1 if 2 < d20 <= 12 else 0] += Fraction(1, 160)
    assert {int(n): Fraction(p) for n, p in odds["damage_odds"].items()} == dealt
    assert Fraction(odds["drop_odds"]) == sum(p for n, p in dealt.items() if n >= 9)
    assert ship("attack Kaylia Corsair --faces 12,1\nanswer maximum --faces 2")["damage"] == 9


@pytest.mark.parametrize(
    ("scale", "d20s", "armor"),
    [("personal", 1, 1), ("vehicle", 1, 2), ("starship", 2, 4), ("space-station", 2, 8)],
)
def test_a_larger_target_is_easier_to_hit_and_harder_to_hurt(ship, scale, d20s, armor):
    ship(f"set Corsair scale {scale}\nset Corsair shields 1\nitem Oru rocket --damage 10 --ranged")
    hit = ship(f"attack Oru Corsair --faces {','.join('5' * d20s)}")
    assert hit["damage"] == 10 - armor - 1


def test_scale_goes_by_the_attackers_vehicle_and_gives_the_larger_nothing(ship):
    assert ship("set Corsair scale vehicle\nattack Kaylia Corsair --faces 5,5")["damage"] == 4
    assert ship("attack Corsair Kestrel --faces 19,6")["damage"] == 1
    assert ship("attack Void Kestrel --faces 2,19,6")["outcome"] == "success"


@pytest.mark.parametrize(("face", "name"), [(n, name) for n, (_, name) in rule.CRITICALS.items()])
def test_a_critical_adds_destruction_and_a_breakdown_and_both_are_undone(ship, face, name):
    before = ship.records()
    assert critical(ship, face)["damage"] == 4
    assert (ship("show Kestrel")["destruction"], effects(ship)) == (1, [name])
    critical(ship, face)
    assert (ship("show Kestrel")["destruction"], effects(ship)) == (2, [name])
    ship("undo\nundo\nundo\nundo")
    assert ship.records() == before


@pytest.mark.parametrize("face", [5, 6])
def test_the_overlord_describes_the_criticals_that_were_not_recovered(ship, face):
    critical(ship, face)
    assert ship("show", ship.seat("Fhet"))["questions"] == []
    ship("answer the airlock jams")
    assert effects(ship) == ["the airlock jams"]


@pytest.mark.parametrize("face", [2, 3])
def test_electrics_and_fire_call_for_luck_each_round(ship, face):
    critical(ship, face)
    ship("set Kestrel destruction 3\nround")
    assert calls(ship) == [("Kaylia", "luck"), ("Fhet", "luck")]
    ship("luck Kaylia --faces 6\nluck Fhet --faces 1")
    assert [ship(f"show {name}")["vitality"] for name in ("Kaylia", "Fhet")] == [10, 10]
    assert ship("overrule unlucky\nshow Fhet")["vitality"] == 7
    assert ship("round\nluck Fhet --refuse")["damage"] == 3
    ship("encounter")
    assert (calls(ship), len(effects(ship))) == ([], 1)


def test_fire_alone_makes_systems_harder_to_work(ship):
    critical(ship, 2)
    assert ship("attack Kaylia Corsair --faces 19")["difficulty"] == 2
    critical(ship, 3)
    lines = ("attack Kaylia Corsair", "test Fhet --piloting", "evade Fhet 1", "test Fhet agility")
    assert [ship(f"{line} --faces 19")["difficulty"] for line in lines] == [4, 2, 3, 0]
    ship("attack Kaylia Corsair --faces 12,3\nanswer maximum --faces 1\nturn Fhet")
    assert ship("attack Corsair Kestrel --faces 2")["bonus"] == 1


def test_radiation_rolls_the_vehicles_durability_each_round(ship):
    critical(ship, 4)
    assert ship("round --faces 3\nround --faces 4\nshow Kestrel")["durability"] == 2
    assert ship("overrule holds\nshow Kestrel")["durability"] == 3
    ship("set Kestrel durability 1\nround --faces 2")
    ship.refuses("attack Kaylia Corsair", IllegalError)
    assert "Durability" not in ship("round")["text"]
    assert ship("repair Kestrel\nattack Kaylia Corsair --faces 5,2")["damage"] == 1


def test_mending_is_an_intellect_test_at_the_destruction(ship):
    critical(ship, 1)
    critical(ship, 3)
    ship("set Kestrel destruction 5\nboard Oru Kestrel")
    assert "fire" in ship.refused("mend Kaylia")
    assert chance(ship, "mend Kaylia fire") == Fraction(9, 20)
    assert ship("mend Kaylia fire --faces 5")["outcome"] == "hindered"
    ship("allow Kaylia a burnt hand")
    assert effects(ship) == ["failed communications"]
    assert ship("mend Oru --faces 3")["difficulty"] == 2
    assert (effects(ship), ship("show Kestrel")["destruction"]) == ([], 5)
    ship("overrule failure")
    assert effects(ship) == ["failed communications"]


def test_a_group_replaces_the_critical_table(ship):
    ship('table-add "1 The galley floods; 2 The lights go out" --name Breaks')
    ship("table-set Breaks --use solar-vehicle-critical")
    critical(ship, 2)
    assert effects(ship) == ["The lights go out"]


def test_overruling_a_critical_takes_back_its_destruction(ship):
    before = ship("show Kestrel")
    ship("attack Corsair Kestrel --faces 20,3\noverrule failure")
    assert (ship("show Kestrel"), ship("show")["questions"]) == (before, [])
    assert ship("overrule critical")["faces"] == [20, 3]
    assert effects(ship) == ["fire"]
    ship("overrule --total 4")
    assert (effects(ship), ship("show Kestrel")["destruction"]) == (["radiation leak"], 1)
    assert ship("answer maximum --faces 1")["damage"] == 4


def test_gritty_criticals_wound_people_and_never_a_vehicle(ship):
    ship("rule gritty-criticals on")
    assert critical(ship, 1)["damage"] == 4
    assert ship("attack Kaylia Void --with cannon --faces 12,1,45")["severity"] == 45
    assert "Which fumble" in ship("attack Kaylia Corsair --faces 20")["text"]


def test_a_fumble_falls_on_the_vehicle_and_its_opening_on_the_gunners(ship):
    ship("attack Kaylia Corsair --faces 20\nanswer self --faces 8")
    assert (hull(ship), ship("show Kaylia")["vitality"]) == (26, 13)
    ship("attack Corsair Kestrel --faces 1\nanswer positive --faces 2")
    assert ship("attack Kaylia Corsair --faces 19,5,3")["damage"] == 2
    assert ship("attack Void Corsair --faces 19,19")["outcome"] == "failure"


def test_ramming_costs_both_half_the_rammers_full_hull(ship):
    ship("harm Kestrel 5")
    odds = ship("ram Fhet Corsair --odds")
    assert odds["damage_odds"] == {"0": "9/20", "14": "11/20"}
    assert ship("ram Fhet Corsair --faces 14")["damage"] == 0
    assert ship("push Fhet --faces 3")["damage"] == 14
    assert (hull(ship), hull(ship, "Corsair")) == (14, 6)
    ship("overrule failure")
    assert (hull(ship), hull(ship, "Corsair")) == (26, 20)
    ship("ram Corsair Kestrel --faces 12")
    assert (hull(ship), hull(ship, "Corsair")) == (19, 11)


def test_each_share_of_a_rams_damage_is_overruled_by_name(ship):
    ship("ram Fhet Corsair --faces 5")
    assert "Corsair's share and Kestrel's share" in ship.refused("overrule --damage 1")
    ship("overrule --damage 1 --roll Corsair\noverrule --damage 2 --roll Kestrel")
    assert (hull(ship), hull(ship, "Corsair")) == (29, 19)
    ship("overrule failure")
    assert (hull(ship), hull(ship, "Corsair")) == (31, 20)


@pytest.mark.parametrize(
    ("face", "theirs", "ours"), [(4, 3, 0), (13, 3, 0), (3, 3, 3), (14, 0, 3), (20, 0, 3)]
)
def test_evading_hinders_one_side_or_both_until_the_pilots_next_turn(ship, face, theirs, ours):
    def harder():
        bonus = ship("attack Corsair Kestrel --faces 2")["bonus"]
        return 2 - bonus, ship("attack Kaylia Corsair --faces 19")["difficulty"] - 2

    ship(f"order Kaylia Fhet\nturn Fhet\nevade Fhet 3 --faces {face}\nround")
    assert harder() == (theirs, ours)
    ship("turn")
    assert harder() == (0, 0)


def test_a_push_or_an_overruling_replaces_an_evasion(ship):
    assert chance(ship, "evade Fhet 3") == Fraction(1, 2)
    ship("evade Fhet 3 --faces 15\npush Fhet --faces 9")
    assert (effects(ship), chance(ship, "attack Corsair Kestrel")) == (["evading"], Fraction(3, 10))
    ship("overrule hindered")
    assert sorted(effects(ship)) == ["evading", "swerving"]
    ship("encounter")
    assert effects(ship) == []


def test_an_enemy_evades_and_mends_with_its_crews_level(ship):
    assert ship("evade Corsair 2 --faces 9")["score"] == 12
    assert ship("attack Kaylia Corsair --faces 12,1")["difficulty"] == 4
    assert ship("mend Corsair --faces 2")["score"] == 13
    assert effects(ship, "Corsair") == ["evading"]


def test_a_called_piloting_test_is_capped(ship):
    assert "on Fhet for a test of Piloting" in ship("call agility --piloting")["text"]
    assert "Fhet is to test Piloting" in ship("show")["text"]
    assert ship("test Fhet agility --faces 14")["outcome"] == "failure"
    assert calls(ship) == []


def test_piloting_leaves_a_call_for_plain_agility_open(ship):
    ship("call agility Fhet\ntest Fhet --piloting --faces 5")
    assert len(calls(ship)) == 1


def test_a_contest_of_agility_between_two_vehicles_is_flown(ship):
    assert ship("resist Fhet Corsair agility --faces 14,13")["outcome"] == "neither"
    assert ship("resist Fhet Void agility --faces 14,12")["outcome"] == "first"
    ship("contest Fhet Corsair agility\ntest Corsair agility --faces 13")
    assert ship("test Fhet agility --faces 14")["contest"] == "neither"


def test_at_0_hull_a_vehicle_is_out_until_it_is_repaired(ship):
    assert "out of the fight" in ship("harm Kestrel 40")["text"]
    lines = ("attack Kaylia Corsair", "evade Fhet 1", "ram Fhet Corsair")
    for line in lines:
        ship.refuses(line, IllegalError)
    ship("rest\nrest Kestrel")
    assert (hull(ship), ship("show Fhet")["vitality"]) == (0, 10)
    assert ship("heal Kestrel 1d6 --by Oru --faces 2")["hull"] == 2
    assert ship("round\nheal Kestrel 1d6 --by Oru --faces 2")["hull"] == 5
    assert ship("heal Kestrel 1d6 --by Kaylia --faces 2")["hull"] == 7
    for line in lines:
        ship(f"{line}\nundo")


def test_the_partys_vehicle_has_no_place_in_a_rolled_order_and_no_turn(ship):
    answer = ship("order --roll 1d6 --faces 5,4,3,2,1")
    assert answer["order"][-1] == "Kestrel"
    assert answer["text"].endswith("Oru then Corsair.")
    assert "Kestrel" not in [ship("turn")["turn"] for _ in range(7)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("attack Kestrel Corsair", "name one of its crew"),
        ("evade Kaylia 2", "not the pilot"),
        ("evade Oru 2", "not aboard"),
        ("mend Kaylia", "breakdown"),
        ("test Kaylia --piloting", "not the pilot"),
        ("call agility Kaylia --piloting", "not the pilot"),
        ("contest Kestrel Corsair agility", "name one of its crew"),
        ("board Void Kestrel", "no character"),
    ],
)
def test_an_impossible_request_is_refused_with_its_cause(ship, line, cause):
    assert cause in ship.refused(line)


@pytest.mark.parametrize(
    ("line", "kind", "field"),
    [
        ("attack Oru Corsair --with cannon", IllegalError, "with"),
        ("attack Kaylia Kestrel --with cannon", IllegalError, "target"),
        ("attack Kaylia Corsair --nonlethal", IllegalError, "nonlethal"),
        ("ram Fhet Kaylia", IllegalError, "target"),
        ("test Fhet intellect --piloting", IllegalError, "attribute"),
        ("call luck --piloting", IllegalError, "roll"),
        ("board Oru Corsair", IllegalError, "vehicle"),
        ("board Kaylia Kestrel", IllegalError, "pilot"),
        ("board Oru Kestrel --leave", IllegalError, "leave"),
        ("board party Kestrel --pilot", IllegalError, "name"),
        ("heal Kestrel", IllegalError, "amount"),
        (
            "vehicle Skiff --hull 5 --maneuverability 9 --targeting 9 --damage 2",
            IllegalError,
            "damage",
        ),
    ],
)
def test_an_impossible_request_is_refused_for_the_field_at_fault(ship, line, kind, field):
    ship.refuses(line, kind, field)


@pytest.mark.parametrize(
    ("roll", "since"),
    [
        ("attack Fhet Corsair", "board Fhet Kestrel --leave"),
        ("attack Fhet Corsair", "harm Kestrel 40"),
        ("attack Fhet Corsair", "harm Corsair 400"),
        ("evade Fhet 2", "board Kaylia Kestrel --pilot"),
        ("ram Fhet Corsair", "board Kaylia Kestrel --pilot"),
    ],
)
def test_a_push_needs_the_post_that_the_test_did(ship, roll, since):
    assert "too late to push" in ship(f"{roll} --faces 19\n{since}")["text"]
    ship.refuses("push Fhet", IllegalError)
    ship("undo\npush Fhet")


def test_one_is_aboard_one_vehicle_and_a_vehicle_has_one_pilot(ship):
    ship("vehicle Skiff --like Kestrel\nboard Kaylia Kestrel --pilot\nboard Kaylia Skiff")
    crews = [(each.crew, each.pilot) for each in map(ship.record, ("Kestrel", "Skiff"))]
    assert crews == [((ship.record(name).id,), None) for name in ("Fhet", "Kaylia")]


def test_the_crew_share_the_sheet_and_act_only_for_themselves(ship):
    kaylia, oru = ship.seat("Kaylia"), ship.seat("Oru")
    assert durabilities(ship("show Kestrel", kaylia)) == {"cannon": 3}
    for name, seat in (("Kestrel", oru), ("Corsair", kaylia)):
        assert not {"targeting", "maneuverability", "gear"} & ship(f"show {name}", seat).keys()
    for line in ("evade Fhet 2", "board Fhet Kestrel --leave", "evade Corsair 2"):
        assert line.split()[1] in ship.refuses(line, ForbiddenError, seat=kaylia)
    ship.refuses("set Kestrel hull 5", ForbiddenError, "field", seat=kaylia)
    ship("attack Fhet Corsair --autofire --faces 19")
    told = [str(ship("log", seat)) for seat in (kaylia, oru)]
    assert ["cannon falls to Durability 2" in each for each in told] == [True, False]
    assert ship("board Oru Kestrel\nshow Kestrel", oru)["targeting"] == 12


def test_a_hidden_vehicle_is_named_to_no_player(ship):
    ship("vehicle Wraith --like Corsair --hidden\nset Wraith destruction 2")
    ship("effect Wraith leak --kind radiation\neffect Wraith blaze --kind fire")
    ship("attack Wraith Kestrel --faces 20,3\nanswer negative --faces 6,2")
    ship("evade Wraith 2 --faces 9\nram Wraith Kestrel --faces 19\nmend Wraith leak --faces 19")
    assert "Wraith's crew risk 2 damage" in ship("round --faces 6")["text"]
    seat = ship.seat("Fhet")
    seen = str([ship(line, seat) for line in ("log", "show", "show Kestrel")])
    assert "Wraith" not in seen and "leak" not in seen and "Kestrel takes 7" in seen
    assert len(ship.store.state().all(Call)) == 2


def test_a_secret_shot_is_read_by_its_gunner_alone(ship):
    ship("attack Kaylia Corsair --secret --faces 12,3")
    told = [str(ship("log", ship.seat(name))) for name in ("Kaylia", "Fhet")]
    assert ["attacks Corsair" in each for each in told] == [True, False]
    assert "Kaylia" not in str(ship("show Corsair", ship.seat("Fhet")))


def test_the_crew_print_their_vehicle_with_their_own_sheets(ship):
    def printed(name):
        state, people = chosen(ship.store, seat := ship.seat(name), [])
        return " ".join(re.sub("<[^>]*>", " ", "".join(sheets_chunks(state, seat, people))).split())

    for words in ("Pilot of Kestrel", "Maneuverability 13 of 15", "Hull 31 of 31", "cannon 3"):
        assert words in printed("Fhet") and words not in printed("Oru")


MOVES = """
    attack Kaylia Corsair --shots 2 | attack Fhet Corsair | attack Corsair Kestrel --shots 2
    attack Oru opponents --with cannon --autofire | attack Void Kestrel | attack Corsair Void
    evade Fhet 2 | evade Corsair 3 | ram Fhet Corsair | ram Corsair Kestrel | mend Kaylia
    mend Corsair | board Oru Kestrel --pilot | board Fhet Kestrel --pilot | retire Fhet
    board Oru Kestrel --leave | heal Kestrel full | heal Corsair full | push Fhet | allow Fhet
    turn | round | encounter | luck Kaylia | answer | answer | answer self | call agility --piloting
    test Fhet agility | overrule critical | overrule critical | overrule fumble | overrule --total 4
"""


@pytest.mark.parametrize("seed", range(3))
def test_any_fight_keeps_its_limits_and_is_undone_to_its_start(ship, seed):
    moves, picking = re.split(r" \| |\n +", MOVES.strip()), random.Random(seed)
    start, played = ship(f"rule gritty-criticals {'on' if seed else 'off'}\nshow"), 0
    for line in picking.choices(moves, k=80):
        with suppress(RollkeeperError):
            played += "entry" in ship(line)
        kestrel = ship.record("Kestrel")
        assert 0 <= kestrel.health <= 31 and kestrel.pilot in (None, *kestrel.crew)
    assert played > 20
    assert ship("undo\n" * played + "show") == start


def with_table(ship, row, use="solar-vehicle-critical"):
    ship(f'table-add "1-6 {row}" --name Crits\ntable-set Crits --use {use}')


def remedies(ship):
    state = ship.store.state()
    return [remedy for each in state.all(Effect) if (remedy := each.remedy(state))]


CRITICAL = "attack Corsair Kestrel --faces 20,3\nanswer maximum --faces 1"


@pytest.mark.parametrize("mark", ["weapon jammed", "weapon dropped", "bleed 2", "lose 5 sides"])
@pytest.mark.parametrize("cure", ["mend Kaylia --faces 9", "end Kestrel Fault"])
def test_a_rows_effects_count_once_and_end_with_their_breakdown(ship, mark, cure):
    with_table(ship, f"Fault {{{mark}}}")
    ship(f"{CRITICAL}\n{CRITICAL}")
    ends = [each["ends"] for each in ship("show Kestrel")["effects"]]
    assert ends == ["until it is mended"] * 2 and not remedies(ship)
    assert "bandage" not in feed(ship, GAME_MASTER)
    ship(cure)
    left = hull(ship)
    ship("round\nattack Kaylia Corsair --with cannon --faces 19")
    assert (effects(ship), hull(ship)) == ([], left)


def test_a_gun_that_a_breakdown_jams_sends_its_gunner_to_mend(ship):
    with_table(ship, "Fault {weapon jammed}")
    ship(CRITICAL)
    assert "mend it" in ship.refuses("attack Kaylia Corsair --with cannon", IllegalError, "with")


@pytest.mark.parametrize("kind", ["jammed", "dropped"])
def test_a_gunners_mishap_stops_the_vehicles_gun(ship, kind):
    with_table(ship, f"Oops {{weapon {kind}}}", "solar-fumble")
    ship("attack Kaylia Corsair --faces 20,1\nanswer negative --faces 1")
    for gunner in ("Kaylia", "Fhet"):
        assert kind in ship.refuses(f"attack {gunner} Corsair --with cannon", IllegalError, "with")
    (remedy,) = remedies(ship)
    ship(" ".join([remedy.verb, *remedy.arguments.values()]))
    ship("attack Fhet Corsair --with cannon --faces 19")


@pytest.mark.parametrize("how", ["--faces 6", "--faces 6 --call {}", "--refuse"])
def test_a_fires_luck_roll_is_taken_back_with_the_fire(ship, how):
    before = ship.record("Kaylia")
    hit = ship("attack Corsair Kestrel --faces 20,3")["entry"]
    ship("answer maximum --faces 1\nround")
    call = next(each for each in ship.store.state().all(Call) if each.character == before.id)
    ship(f"luck Kaylia {how.format(call.id)}\nluck Oru --faces 6\noverrule failure --entry {hit}")
    assert (ship.record("Kaylia"), ship.record("Oru").luck) == (before, 3)


def test_the_roll_for_another_hazard_stands(ship):
    hit = ship("attack Corsair Kestrel --faces 20,3")["entry"]
    ship("answer maximum --faces 1\nattack Corsair Kestrel --faces 20,2\nanswer maximum --faces 1")
    ship(f"round\nluck Kaylia --faces 6\nluck Kaylia --faces 1\noverrule --total 1 --entry {hit}")
    assert ship.record("Kaylia").luck == 4


def test_a_vehicle_with_a_crew_is_not_hidden(ship):
    assert "crew" in ship.refuses("set Kestrel hidden on", IllegalError)
    assert "crew" in ship.refused("set Kaylia hidden on")
    ship("board Fhet Kestrel --leave\nboard Kaylia Kestrel --leave\nset Kestrel hidden on")


@pytest.mark.parametrize(
    ("line", "headline"),
    [
        ("test Fhet --piloting", "Fhet passes Piloting"),
        ("evade Fhet 2", "Fhet passes the evasion"),
        ("mend Kaylia", "Kaylia passes the repair"),
    ],
)
def test_a_crews_roll_is_headed_by_what_it_is_for(ship, line, headline):
    lines = ship.store.entry(ship(f"{CRITICAL}\n{line} --faces 9")["entry"]).lines
    assert headline in [each.headline.text for each in lines if each.headline]


@pytest.mark.parametrize("verb", ["evade", "ram", "mend", "attack"])
def test_the_partys_vehicle_is_not_offered_as_its_own_crew(ship, verb):
    state = ship.store.state()
    assert complete(state, ship.seat("Fhet"), [verb], "") == ["Fhet"]
    assert "Corsair" in complete(state, GAME_MASTER, [verb], "")


def test_a_row_wears_the_vehicle_that_was_hit_and_not_its_gun(ship):
    with_table(ship, "The frame buckles {durability -1}")
    before = ship("show Kestrel")
    critical(ship, 2)
    after = ship("show Kestrel")
    assert (after["durability"], after["gear"]) == (before["durability"] - 1, before["gear"])
