"""The referee plays the foes, and players end their own turns."""

import pytest

from playing import Playing
from rollkeeper import GivenDice, RollkeeperError
from rollkeeper.errors import ForbiddenError, IllegalError
from rollkeeper.forecasting.trials import wilson
from rollkeeper.play.log.search import Log
from rollkeeper.seats import seating
from rollkeeper.seats.entry_views import entry_marks


def vitality(play):
    return [play(f"show {name}")["vitality"] for name in ("Kaylia", "Fhet")]


def test_it_plays_up_to_the_partys_next_turn_in_one_entry(fight):
    before = fight.records()
    played = fight("auto --faces 1,15,4,2,16,3")
    assert (played["turns"], played["turn"]) == (["Goblin 1", "Goblin 2"], "Kaylia")
    assert vitality(fight) == [9, 7] and played["round"] == 2
    assert fight("undo")["text"] == "Undone: Goblin 1 attacks Kaylia."
    assert fight.records() == before


def test_each_roll_in_it_is_overruled_by_itself(fight):
    fight("auto --faces 1,15,4,2,16,3")
    fight('overrule failure --roll "Goblin 1"')
    assert vitality(fight) == [13, 7]
    assert "for Goblin 1" in fight("log --limit 1", fight.seat("Fhet"))["entries"][0]["text"]


def test_a_foes_critical_takes_its_default(fight):
    assert "question" not in fight("auto --faces 1,20,1,2,2")
    assert vitality(fight) == [6, 10]


def test_it_stops_for_a_block_and_carries_on_after_the_answer(fight):
    fight('item Kaylia "small shield"\nhabit opponents target Fhet')
    fight('habit "Goblin 1" target Kaylia')
    played = fight("auto --faces 15")
    assert (played["turns"], played["turn"]) == (["Goblin 1"], "Goblin 1")
    fight.refuses("auto", IllegalError, None)
    answered = fight("answer yes", fight.seat("Kaylia"))
    assert (answered["turns"], answered["turn"]) == (["Goblin 2"], "Kaylia")


def test_it_stops_for_life_or_death(hits):
    played = hits("turn\nauto --faces 30,20,5,3,93")
    assert played["turn"] == "Ogre" and "live?" in hits("show")["questions"][0]["text"]


def test_it_plays_nobody_hidden_neutral_or_taken_nor_one_who_has_acted(hits):
    hits("fighter Spy --dice 2d20 --side raiders --hidden\nfighter Cook --dice 2d20 --side neutral")
    hits("fighter Turncoat --dice 2d20 --side raiders\nside raiders foes\nrule criticals off")
    seating.open_table(hits.store)
    seating.sit(hits.store, seating.Player(id="ann", name="Ann", token=seating.new_token()))
    seating.grant(hits.store, "ann", [hits("show Turncoat")["id"]])
    played = hits("turn\nauto")
    assert (played["turns"], played["turn"]) == (["Ogre"], "Turncoat")
    assert hits("turn Ogre\nstrike Ogre Brann\nauto")["turns"] == []


def test_it_ends_when_nobody_can_be_hurt(campaign):
    play = campaign("hits")
    play("rule criticals off\nfighter A --dice 1d10\nfighter B --dice 1d10")
    assert play("rule auto-foes on\nauto")["turns"] == ["A", "B"]


@pytest.mark.parametrize(
    ("setting", "left"),
    [
        ("habit opponents weakest", [13, 8]),
        ("habit opponents target Kaylia", [11, 10]),
        ("habit opponents attacker\nattack Fhet 'Goblin 1' --faces 5,1\n"
         "attack Kaylia 'Goblin 2' --faces 5,1", [12, 9]),
    ],
)  # fmt: skip
def test_habits_choose_the_target_with_no_die(fight, setting, left):
    fight(setting.replace("'", '"'))
    fight("auto --faces 19,1,19,1")
    assert vitality(fight) == left


def test_the_forecast_honours_a_habit(fight):
    def falls(name):
        fight(f"habit opponents target {name}")
        return fight("forecast --trials 400 --seed 1")["health"]

    first, second = falls("Kaylia"), falls("Fhet")
    assert first["Kaylia"] < second["Kaylia"] - 1 and second["Fhet"] < first["Fhet"] - 1


def test_with_auto_foes_a_player_ending_their_turn_plays_them(fight):
    kaylia, fhet = fight.seat("Kaylia"), fight.seat("Fhet")
    fight("rule auto-foes on")
    fight.refuses("done Kaylia", IllegalError, "name", seat=kaylia)
    fight.refuses("auto", ForbiddenError, None, seat=fhet)
    ended = fight("done Fhet", fhet)
    assert ended["turns"] == ["Goblin 1", "Goblin 2"]
    assert fight("undo\nnote Nothing follows this\nshow")["turn"] == "Goblin 1"


def test_playing_both_sides_wins_as_often_as_the_forecast_says(tmp_path):
    play, fights, won = Playing(tmp_path / "a.rollkeeper", "hits", seed=5), 150, 0
    play("rule criticals simple\nfighter Red --dice 2d50 --hp 12 --side red")
    play("fighter Blue --dice 2d40 --hp 8 --side blue --count 2\nhabit red weakest\nturn")
    share = play("forecast --trials 4000 --seed 1")["wins"]["red"] / 4000
    with play.store.transaction(write=True):
        for _ in range(fights):
            start = play.store.latest()
            with pytest.raises(RollkeeperError, match=r"nobody to attack|No foe"):
                while True:
                    play("auto")
            won += not play("show Red")["down"]
            play("undo\n" * (play.store.latest() - start))
    play.store.close()
    low, high = wilson(won, fights)
    assert low < share < high and 0.2 < share < 0.8


def test_a_players_odds_for_the_round_leave_out_a_hidden_wound(hits):
    brann = hits.seat("Brann")
    hits("rule no-game-master on\nfighter Spy --dice 2d20 --side raiders --hidden")
    before = hits("round --odds", brann)
    hits("effect Spy cut --kind bleeding --bleed 1d6")
    assert hits("round --odds", brann) == before and hits("round", brann)["turn"] == "Brann"


@pytest.mark.parametrize(
    ("line", "field"),
    [("remove Kaylia --item pistol", "item"), ("remove --in Pit", "in"), ("remove Void", "name")],
)
def test_with_no_game_master_players_remove_nothing_but_the_fallen(solar, line, field):
    solar("rule no-game-master on\nopponent Imp --hd 1 --in Pit")
    solar.refuses(line, ForbiddenError, field, seat=solar.seat("Fhet"))


def test_a_starship_leaves_the_crew_of_a_wreck_alone(solar):
    ship = "--hull 9 --maneuverability 9 --targeting 9"
    solar(f"remove Void\nvehicle Skiff {ship}\nvehicle Corsair {ship} --hd 2")
    played = solar("board Kaylia Skiff\nboard Fhet Skiff\nharm Skiff 9\nturn Corsair\nauto")
    assert (played["turns"], played["turn"], vitality(solar)) == ([], "Corsair", [13, 10])
    assert "Skiff, which is a wreck" in played["text"]
    assert solar("auto")["turn"] == "Kaylia"
    assert solar("undo\nheal Skiff 5\nauto --faces 19,...")["turns"] == ["Corsair"]


LETHAL, PLAIN, GOB = "40,30,30,5,97", "20,30,30,5", "19,19,3"


def standing(play):
    return play("show")["round"], play("show")["turn"], play("show Mira")["hp"]


def test_overruling_away_what_stopped_the_foes_plays_no_turn_twice(brawl):
    brawl(f"auto --faces {LETHAL}")
    brawl.referee.random = GivenDice([19, 19, 3])
    brawl("answer lives")
    brawl("overrule miss --entry 5")
    assert standing(brawl) == (2, "Mira", 48)


def test_the_foes_wait_where_they_stopped_once_the_cause_is_overruled_away(brawl):
    brawl(f"auto --faces {LETHAL}\noverrule miss")
    assert brawl(f"auto --faces {GOB}")["turns"] == ["Gob"]
    assert standing(brawl) == (2, "Mira", 48)


def test_an_overruling_that_raises_a_question_keeps_the_later_foes_dice(brawl):
    brawl(f"auto --faces {PLAIN},{GOB}")
    brawl("overrule critical --roll Troll --faces 99")
    assert standing(brawl) == (1, "Troll", 20)
    brawl("answer lives")
    assert standing(brawl) == (2, "Mira", 18)


def test_a_pause_that_play_has_passed_does_not_start_the_foes_later(brawl):
    brawl(f"auto --faces {LETHAL}\nturn Mira\nturn Gob")
    assert "turns" not in brawl("answer lives")


def test_a_foe_who_only_resists_on_their_turn_still_attacks(fight):
    fight("turn\npoison 'Goblin 1' 1 --faces 5")
    assert fight("auto")["turns"] == ["Goblin 1", "Goblin 2"]


def test_a_round_that_the_foes_begin_can_still_be_reordered(fight):
    fight("auto --faces 1,2,2,2\norder Fhet")
    assert fight("show")["turn"] == "Fhet"


def test_the_recap_has_the_foes_criticals(brawl):
    brawl(f"auto --faces {LETHAL}")
    assert "A critical: Troll critically hits Mira." in brawl("recap")["text"]


@pytest.mark.parametrize(
    "line",
    [
        "auto --faces ask",
        "strike Mira Troll --faces 50,45",
        "strike Mira Troll --faces 50,45,999",
        "effect Mira hexed --sides 5 --secret\n|strike Mira Troll --faces ask,2d60,50,45",
        "effect Mira hexed --sides 13 --secret\n|strike Mira Troll --faces 58,58",
        "effect Gob cut --bleed 1d8\n|round --faces ask",
    ],
)
def test_a_player_is_not_asked_for_dice_whose_size_is_a_secret(brawl, line):
    before, _, line = line.rpartition("|")
    brawl(f"{before}rule no-game-master on\nrule players-give-faces on")
    assert brawl(line, brawl.seat("Mira"))["entry"] == brawl.store.latest()


def test_hiding_whoever_is_to_answer_does_not_start_the_foes(blocking):
    assert "turns" not in blocking("set Kaylia hidden on")


def test_the_foes_go_on_past_one_who_was_hidden_while_they_waited(blocking):
    assert blocking("set 'Goblin 1' hidden on\nanswer no")["turns"] == ["Goblin 2"]


def test_an_attack_in_the_next_round_keeps_the_turns_as_they_were_taken(fight):
    fight("order Kaylia 'Goblin 1' Fhet 'Goblin 2'\nturn Kaylia\nset Fhet vitality 1")
    entry = fight("habit opponents weakest\nauto --faces 15,4,2,...")["entry"]
    fight(f'attack Kaylia "Goblin 1" --faces 19\noverrule failure --roll 1 --entry {entry}')
    assert (fight("show")["round"], fight("show")["turn"]) == (2, "Kaylia")


def test_the_recap_counts_someone_once_under_their_latest_name(brawl):
    told = brawl(f"auto --faces {PLAIN},{GOB}\nrename Mira Myra\nharm Myra 50\nrecap")["text"]
    assert "Myra fell." in told and "Mira" not in told


def test_a_foe_whose_spar_is_decided_fights_for_real_from_the_next_round(brawl):
    brawl("spar Mira Troll --to 1\nstrike Mira Troll --faces 20,20,5")
    brawl(f"auto --faces {PLAIN},{GOB}")
    assert "sparring" not in brawl(f"auto --faces {PLAIN},{GOB}")["text"]


@pytest.mark.parametrize(("own", "die"), [("", "1d4"), ("--damage 2d6", "2d6")])
def test_a_foe_uses_a_weak_weapon_unless_it_has_a_better_attack_of_its_own(fight, own, die):
    fight(f"remove opponents\nopponent Cultist --hd 1 {own}\nitem Cultist knife --damage 1d4")
    assert f"The damage is {die}" in fight("auto --faces 1,15,2,...")["text"]


def test_a_late_overruling_of_the_foes_leaves_the_turns_as_they_were_taken(fight):
    fight("order Kaylia opponents Fhet\nturn Kaylia\nset Fhet vitality 1")
    entry = fight("auto --faces 1,2,2,15,4")["entry"]
    fight(f'turn\noverrule failure --roll "Goblin 2" --entry {entry}')
    assert (fight("show")["round"], fight("show")["turn"]) == (2, "Goblin 1")


def test_an_overruling_tells_of_a_bystander_whom_it_spares(fight):
    entry = fight("attack Fhet 'Goblin 1' --faces 5,1")["entry"]
    fight("auto --faces 1,15,3,1,2")
    told = fight(f"overrule --damage 8 --entry {entry}")["text"]
    assert "since, Kaylia has 13 of 13" in told
    assert "revised" in entry_marks(fight.referee.perform(Log({})).entries[-2])


def test_a_foe_with_a_disabled_arm_strikes_with_the_other(fight):
    fight(
        "item 'Goblin 1' axe --damage 1d8\neffect 'Goblin 1' hurt --kind disabled --limb right-arm"
    )
    assert "Goblin 1 attacks Kaylia with axe" in fight("auto --faces 1,2,...")["text"]
    assert "axe" in fight("encounter")["text"]


def test_a_sparring_blow_that_cannot_be_struck_is_lost(brawl):
    brawl("encounter\nspar Mira Gob --to 15\nstrike Mira Gob --faces 60,50,3,100")
    assert "Mira wins the spar" in brawl("auto")["text"]


def test_with_no_game_master_a_neutral_strikes_back_in_a_spar(brawl):
    brawl("encounter\nrule no-game-master on\nfighter Keep --dice 2d40 --side neutral")
    brawl("spar Mira Keep\nstrike Mira Keep --faces 3,30,...")
    assert brawl("auto", brawl.seat("Mira"))["turns"] == ["Keep"]


@pytest.mark.parametrize("face", [1, 6])
def test_a_hit_overruled_to_a_critical_keeps_the_die_rolled_after_its_block(fight, face):
    fight("item Kaylia shield\nhabit opponents target Kaylia")
    entry = fight("auto --faces 3,15")["entry"]
    fight(f"answer no --faces {face}\noverrule critical --entry {entry} --roll 'Goblin 2'")
    assert vitality(fight)[0] == 13 - 6 - face


@pytest.fixture
def thugs(campaign):
    play = campaign("solar")
    play("""
        character Mira --physique 10 --agility 10 --intellect 10 --willpower 10
        character Oru --archetype tough --physique 10 --agility 9 --intellect 10 --willpower 10
        opponent Thug --hd 1 --count 2
        order Mira "Thug 1" "Thug 2" Oru
        round
        habit opponents target Oru
        set Oru vitality 3
    """)
    return play


def test_an_overruling_stops_the_foes_for_second_wind_and_costs_no_turn(thugs):
    thugs('auto --faces 2,3\noverrule success --roll "Thug 2" --faces 3\nanswer yes --faces 3')
    assert (thugs("show")["turn"], thugs("show")["round"]) == ("Oru", 1)


def test_foes_whom_an_overruling_holds_up_keep_their_dice(thugs):
    thugs('auto --faces 2,15,1\noverrule success --roll "Thug 1" --faces 3\nanswer yes --faces 3')
    last = thugs.store.entry(thugs.store.latest())
    assert [throw.faces for throw in last.throws] == [(15,), (1,)]
    assert (thugs("show Oru")["vitality"], thugs("show")["turn"]) == (3, "Oru")


def test_an_overruling_that_fells_the_next_hero_plays_no_further_foe(thugs):
    thugs('order Mira "Thug 1" Oru "Thug 2"\nhabit opponents target Mira\nset Mira vitality 1')
    thugs("turn Oru\nauto --faces 5\noverrule success --faces 3")
    assert (thugs("show")["turn"], thugs("show Oru")["vitality"]) == ("Thug 1", 3)
