"""Whom foes attack when the party is aboard a vehicle, and why some attack nobody."""

import pytest

from playing import feed
from rollkeeper.errors import IllegalError
from rollkeeper.model.entry import Standing
from rollkeeper.play.log.search import Log
from rollkeeper.play.waiting.roll_call import roll_calls
from rollkeeper.seats.visibility import GAME_MASTER

SHIP = "--maneuverability 12 --targeting 12 --scale starship"


@pytest.fixture
def ships(solar):
    solar(f"""
        remove Void
        vehicle Kestrel --hull 40 {SHIP} --armor medium
        item Kestrel cannon --damage 2d6
        vehicle Corsair --hull 24 {SHIP} --hd 3
        vehicle Wraith --hull 16 {SHIP} --hd 4 --hidden
        board Fhet Kestrel --pilot
        board Kaylia Kestrel
        turn
    """)
    return solar


@pytest.mark.parametrize("before", ["", "harm Corsair 50", "harm Corsair,Wraith 50"])
def test_a_boarder_attacks_the_crew_whatever_ships_stand(ships, before):
    played = ships(f"opponent Boarder --hd 2\n{before}\nturn Boarder\nauto --faces 2,15,4")
    assert ships("show Fhet")["vitality"] == 6 and "Kestrel" not in played["text"]


@pytest.mark.parametrize(("who", "whom"), [("Boarder", "Kestrel"), ("Corsair", "Kaylia")])
def test_a_habit_may_name_the_hull_or_the_crew(ships, who, whom):
    ships(f"opponent Boarder --hd 2\norder Fhet Boarder Kaylia Corsair\nhabit {who} target {whom}")
    assert whom in ships(f"turn {who}\nauto")["text"].split(".")[0]


def test_a_ship_is_no_shield_against_boarders_in_a_forecast(ships):
    found = ships("opponent Boarder --hd 2 --count 6\nforecast --trials 40 --seed 1")
    assert found["falls"]["Kaylia"] > 35 and found["wins"]["draw"] == 0


def test_a_crew_fight_on_foot_once_the_ships_have_fallen(ships):
    ships("remove Wraith\nharm Corsair 23\nopponent Boarder --hd 1")
    found = ships("forecast --trials 40 --seed 1")
    assert found["falls"]["Boarder"] > 20 and found["wins"]["draw"] == 0


def test_only_the_game_master_learns_why_a_foe_cannot_attack(ships):
    assert "Durability 0" in ships("set Corsair durability 0\nturn Corsair\nauto")["text"]
    read = feed(ships, ships.seat("Fhet"))
    assert "Corsair makes no attack" in read and "Durability 0" not in read


def test_a_ship_at_durability_0_fires_in_no_forecast(ships):
    ships("remove Wraith\nset Corsair durability 0\nset Kestrel hull 1")
    assert ships("forecast --trials 60 --seed 1")["falls"]["Kestrel"] == 0


def test_a_forecast_fires_the_guns_in_the_crews_turn(ships):
    ships("remove Wraith\nset Kestrel hull 1\nset Corsair hull 1")

    def wins(lines):
        return ships(f"{lines}\nforecast --trials 200 --seed 1")["falls"]["Corsair"]

    first = wins("order Kaylia Fhet Corsair\nturn Kaylia")
    assert first > wins("order Corsair Kaylia Fhet\nturn Corsair") + 20
    assert abs(first - wins("attack Corsair Kestrel --faces 2")) < 15


def test_a_crew_whose_ship_cannot_fire_use_their_own_weapons_in_a_forecast(ships):
    ships("remove Wraith\nset Kestrel durability 0\nopponent Boarder --hd 1")
    assert ships("forecast --trials 40 --seed 1")["falls"]["Boarder"] > 20


def test_the_partys_ship_is_given_no_turn(ships):
    assert "takes no turn" in ships.refused("turn Kestrel")


def test_a_gunner_with_a_disabled_arm_fires_in_a_forecast(ships):
    ships(
        "remove Wraith\nset Corsair hull 1\neffect Kaylia,Fhet cut --kind disabled --limb right-arm"
    )
    assert ships("forecast --trials 40 --seed 1")["falls"]["Corsair"] > 30


FALLS = {
    "poison Fhet 1 --faces 19,6": "push Fhet --faces 3",
    "effect Kestrel fire --kind fire\nround\nluck Fhet --faces 6": "invoke Fhet lucky --faces 1",
}


@pytest.fixture
def evading(ships):
    ships("set Fhet archetype nimble\nset Fhet vitality 1\nset Kestrel destruction 1")
    ships("order Corsair Kaylia Fhet\nturn Fhet\nevade Fhet 3 --faces 8")
    return ships


@pytest.mark.parametrize("fall", FALLS)
def test_an_evasion_comes_back_with_a_pilot_whose_fall_is_taken_back(evading, fall):
    evading(fall)
    assert "evading" not in evading("attack Corsair Kestrel --odds")["text"]
    evading(FALLS[fall])
    assert "-3 for the target's evading" in evading("attack Corsair Kestrel --odds")["text"]


def test_an_evasion_ends_once_the_pilots_fall_stands(evading):
    evading("poison Fhet 1 --faces 19,6")
    assert "stops evading" in evading("stand Fhet")["text"]


def test_a_gunner_who_leaves_fires_no_more_of_a_volley(ships):
    score = ships("attack Kaylia Corsair --shots 2 --faces 1,1")["score"]
    ships(f"attack Kaylia Corsair --shots 2 --faces {score},1\nboard Kaylia Kestrel --leave")
    assert "makes no further attack" in ships("answer maximum --faces 1,1")["text"]


def test_a_weapon_is_not_removed_from_under_its_waiting_hit(ships):
    score = ships("attack Kaylia Corsair --faces 1")["score"]
    ships(f"attack Kaylia Corsair --faces {score},1")
    with pytest.raises(IllegalError, match="open question"):
        ships("remove Kestrel --item cannon")


def test_the_foes_do_not_stop_to_ask_what_fails_aboard(ships):
    played = ships("turn Corsair\nauto --faces 20,5,3")
    assert "question" not in played and "a system" in ships("show Kestrel")["effects"][0]["name"]


def test_what_fails_aboard_is_still_asked_once_the_attacker_has_gone(ships):
    ships("attack Corsair Kestrel --faces 20,5\nremove Corsair\nanswer the lights")
    assert ships("show Kestrel")["effects"][0]["name"] == "the lights"


def test_a_pilot_who_is_down_makes_no_test_of_piloting(ships):
    assert "need not" in ships("call agility --piloting\nharm Fhet 99")["text"]
    ships.refuses("test Fhet --piloting", IllegalError, seat=ships.seat("Fhet"))


def test_a_push_does_not_name_a_target_who_has_since_been_hidden(ships):
    ships("attack Kaylia Corsair --faces 19\nset Corsair hidden on\nrename Corsair Marauder")
    ships("push Kaylia --faces 19")
    views = ships.referee.perform(Log({}), ships.seat("Kaylia")).entries
    assert "Marauder" not in repr(views) and "pushes" in views[-1].text


def test_a_second_unlucky_roll_does_not_take_again_what_was_healed(evading):
    evading("heal Fhet full\neffect Kestrel fire --kind fire\nround\nluck Fhet --faces 6")
    full = evading("heal Fhet 1")["vitality"]
    evading("invoke Fhet lucky --faces 6")
    assert evading("show Fhet")["vitality"] == full


def test_a_gunners_fumble_says_that_the_damage_is_the_vehicles(ships):
    ships("attack Kaylia Corsair --faces 20")
    assert ships("show")["questions"][0]["choices"]["self"] == "Damage to Kestrel"


def test_a_player_who_is_down_does_not_take_the_controls(ships):
    ships("harm Kaylia 99")
    ships.refuses("board Kaylia Kestrel --pilot", IllegalError, seat=ships.seat("Kaylia"))


@pytest.mark.parametrize("enemy_first", [True, False])
def test_a_chase_goes_on_under_a_new_pilot(ships, enemy_first):
    lines = ["test Corsair agility --faces 11", "board Kaylia Kestrel --pilot"]
    ships("contest Fhet Corsair agility\n" + "\n".join(lines if enemy_first else lines[::-1]))
    assert ships("test Kaylia agility --faces 2")["contest"] == "second"


def test_a_chase_is_off_for_both_once_one_side_cannot_fly(ships):
    ships("contest Fhet Corsair agility\nboard Fhet Kestrel --leave")
    assert ships("show")["calls"] == []


def test_a_forecast_fires_no_gun_twice_in_a_round(campaign):
    play = campaign("solar")
    play(f"""
        character Ace --physique 10 --agility 10 --intellect 19 --willpower 10
        character Dud --physique 10 --agility 1 --intellect 1 --willpower 10
        vehicle Kestrel --hull 1 --maneuverability 1 --targeting 19 --scale starship
        item Kestrel cannon --damage 1000
        vehicle Corsair --hull 24 {SHIP} --hd 1 --damage 1000
        board Ace Kestrel
        board Dud Kestrel --pilot
        order Ace Dud Corsair
        turn
    """)
    fresh = play("forecast --trials 200 --seed 1")["wins"]["party"]
    assert fresh > 160 and play("turn\nforecast --trials 200 --seed 1")["wins"]["party"] < 50


def test_the_agility_tile_shows_the_capped_score_that_a_piloting_call_tests(ships):
    def tile():
        who = ships.record("Fhet")
        return ships.store.game.sheet(ships.store.state(), who).tiles[1]

    assert (tile().label, tile().stat.value) == ("Agility", 14)
    ships("call agility --piloting")
    shown = tile()
    assert (shown.label, shown.stat.value) == ("Piloting", ships("test Fhet agility")["score"])


def test_a_fire_aboard_a_wreck_is_left_to_the_game_master(ships):
    ships("effect Kestrel fire --kind fire\nset Kestrel destruction 2\nharm Kestrel 40")
    assert "crew risk 2 damage from the fire" in ships("round")["text"]
    assert ships("show")["calls"] == []


def test_a_gunners_critical_lands_though_their_ship_is_removed(ships):
    ships("attack Kaylia Corsair --faces 12,1\nremove Kestrel --faces 1,1")
    assert ships("show Corsair")["hull"] == 24 - 14


def test_an_opening_says_that_it_ignores_shields_too(ships):
    told = ships("set Kestrel shields 1\neffect Kestrel open --kind wide-open")["text"]
    assert "ignores their armour and shields" in told


def test_a_gunner_takes_the_first_gun_that_works(ships):
    ships("item Kestrel torpedo --damage 3d6\nset Kestrel --item cannon durability 0")
    assert "torpedo" in ships("attack Kaylia Corsair --faces 19")["text"]


def test_a_ship_that_cannot_fly_evades_nothing(ships):
    assert "evading" in ships("evade Fhet 3 --faces 8\nattack Corsair Kestrel --odds")["text"]
    assert "evading" not in ships("set Kestrel durability 0\nattack Corsair Kestrel --odds")["text"]


def test_a_ship_fires_at_a_ship_before_anyone_on_foot(ships):
    ships("remove Wraith\nboard Kaylia Kestrel --leave")
    found = ships("set Corsair damage 20\nforecast --trials 200 --seed 1")["falls"]
    assert 0 < found["Kaylia"] <= found["Kestrel"]
    assert ships("turn Corsair\nauto --faces 2")["text"].startswith("Corsair attacks Kestrel")


def test_a_boarder_hit_by_the_ships_gun_turns_on_the_gunner(ships):
    ships("opponent Boarder --hd 1 --vitality 30\nhabit Boarder attacker\nremove Corsair")
    ships("attack Kaylia Boarder --with cannon --faces 5,1,1\nturn Boarder")
    assert ships("auto --faces 2")["text"].startswith("Boarder attacks Kaylia")


@pytest.mark.parametrize("order", [("maximum", "engines"), ("engines", "maximum")])
def test_an_overruled_burst_keeps_its_dice_through_two_questions(ships, order):
    ships("set Corsair max-hull 99\nheal Corsair full")
    ships("attack Kaylia Corsair --shots 2 --faces 7,6,6,8,5,4")
    ships("overrule critical --roll 1 --faces 5")
    critical, breakdown = (each["number"] for each in ships("show")["questions"])
    for reply in order:
        ships(f"answer {reply} --question {critical if reply == 'maximum' else breakdown}")
    assert ships("show Corsair")["hull"] == 99 - (12 + 12) - 9


def test_a_players_recap_counts_open_rolls_that_share_an_entry_with_a_secret(ships):
    ships("effect Kestrel fire --kind fire\nset Kestrel destruction 1\nevade Wraith 2 --faces 5")
    told = ships("round\nencounter --faces 6,6\nrecap --players")["text"]
    assert "Kaylia lost 1" in told and "Fhet lost 1" in told


@pytest.mark.parametrize(
    "spoiled", ["set Kestrel --item cannon durability 0", "effect Kestrel leak --kind radiation"]
)
def test_a_crew_whose_gun_fails_use_their_own_in_a_forecast(ships, spoiled):
    ships("remove Wraith\nset Corsair damage 1\nitem Fhet bazooka --damage 20 --ranged")
    ships(f"set Kestrel --item cannon damage 1\nset Corsair armor heavy\n{spoiled}")
    found = ships("set Kestrel durability 1\nforecast --trials 20 --seed 1")
    assert found["wins"]["party"] == 20


def test_an_armed_ship_fires_only_its_guns(ships):
    ships("set Corsair damage 1d10\nitem Corsair lance --damage 1d4\nturn Corsair")
    assert "with lance" in ships("auto --faces 19,4")["text"]
    told = ships("set Corsair --item lance durability 0\nturn Corsair\nauto")["text"]
    assert "no gun that works" in told


def test_a_habit_may_name_a_ship_with_nobody_aboard(ships):
    ships(f"vehicle Barge --hull 40 {SHIP}\nhabit Corsair target Barge\nturn Corsair")
    assert ships("auto --faces 19,5")["text"].startswith("Corsair attacks Barge")


def test_a_forecast_says_that_an_empty_ship_takes_no_part(ships):
    told = ships(f"vehicle Barge --hull 40 {SHIP}\nforecast --trials 10")["text"]
    assert "Barge has nobody aboard" in told


def test_undo_quotes_a_removal_that_landed_a_hit(ships):
    told = ships("attack Kaylia Corsair --faces 12,1\nremove Kestrel\nundo")["text"]
    assert told == "Undone: Kestrel is removed."


@pytest.mark.parametrize(
    ("order", "evaded"), [("Kaylia Fhet Corsair", False), ("Kaylia Corsair Fhet", True)]
)
def test_an_evasion_lasts_until_the_pilots_turn_in_a_forecast(ships, order, evaded):
    ships(f"remove Wraith\norder {order}\nturn Kaylia\nset Corsair damage 100")
    forecast = "forecast --trials 400 --seed 1"
    before = ships(forecast)["rounds"]
    assert (ships(f"evade Fhet 10 --faces 12\n{forecast}")["rounds"] > before + 0.2) == evaded


@pytest.fixture
def two_raiders(ships):
    ships("set Wraith hidden off\norder Kaylia Corsair Wraith Fhet\nturn Kaylia")
    return ships


def test_overruling_a_wreck_away_plays_no_further_foe(two_raiders):
    two_raiders("harm Kestrel 39\nauto --faces 19,6")
    assert "Wraith attacks" not in two_raiders("overrule failure")["text"]
    assert two_raiders("auto --faces 2")["turns"] == ["Wraith"]


def test_overruling_an_older_hit_into_a_wreck_loses_no_turn(two_raiders):
    entry = two_raiders("auto --faces 19,6,2")["entry"]
    two_raiders(f"turn\noverrule --damage 40 --roll Corsair --entry {entry}")
    assert (two_raiders("show")["round"], two_raiders("show")["turn"]) == (2, "Kaylia")


def test_a_pilot_sheds_no_failed_evasion_by_leaving_the_controls(ships):
    ships("turn Fhet\nevade Fhet 3 --faces 19")
    before = ships("attack Kaylia Corsair --odds")["odds"]
    ships("board Fhet Kestrel --leave\nboard Fhet Kestrel --pilot")
    assert ships("attack Kaylia Corsair --odds")["odds"] == before


def test_a_forecast_says_whether_a_wreck_ends_the_fight(ships):
    assert "its crew are out of the fight" in ships("forecast --trials 20")["text"]
    assert "its crew fight on" in ships("opponent Boarder --hd 1\nforecast --trials 20")["text"]


def test_two_hazards_luck_rolls_are_listed_apart(ships):
    ships("set Kestrel destruction 1\neffect Kestrel fire --kind fire")
    ships("effect Kestrel smoulder --kind fire --secret")
    ships("effect Kestrel sparks --kind electrics\nround")
    store = ships.store
    recent = [Standing(store.entry(store.latest()))]
    found = roll_calls(store.state(), GAME_MASTER, recent)
    assert [(each.stakes.split()[-1], len(each.waiting)) for each in found] == [
        ("fire", 2),
        ("sparks", 2),
    ]


def test_a_piloting_roll_is_credited_to_the_pilot_who_made_it(ships):
    first, store = ships("call agility --piloting")["entry"], ships.store
    ships("board Kaylia Kestrel --pilot\ntest Kaylia agility --faces 3")
    recent = store.standings(list(store.entries(first, store.latest())))
    (found,) = roll_calls(store.state(), GAME_MASTER, recent)
    assert [name for name, _, _ in found.answers.values()] == ["Kaylia"]


def test_a_fumbles_choices_follow_a_renamed_ship(ships):
    ships("attack Kaylia Corsair --faces 20\nrename Kestrel Egret")
    assert "Kestrel" not in repr(ships("show")["questions"])


def test_autofire_takes_its_targets_in_the_order_typed(ships):
    ships("set Wraith hidden off")
    told = ships("attack Kaylia Wraith,Corsair --autofire --faces 19,18")["text"]
    assert told.index("attacks Wraith") < told.index("attacks Corsair")


@pytest.mark.parametrize(
    ("called", "left"), [("call agility --piloting", 1), ("contest Fhet Kaylia agility", 0)]
)
def test_a_call_for_piloting_stays_behind_with_its_vehicle(ships, called, left):
    ships(f"vehicle Skiff --hull 9 {SHIP}\nboard Kaylia Skiff --pilot\n{called}")
    ships("board Kaylia Kestrel --pilot")
    assert len(ships("show")["calls"]) == left
