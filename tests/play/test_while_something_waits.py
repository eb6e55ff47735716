"""Hiding, renaming, removing and overruling while something else waits or is secret."""

import pytest

from playing import feed
from rollkeeper import NeedsDiceError
from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.errors import IllegalError, UnknownError
from rollkeeper.model.waiting import Question
from rollkeeper.play.clocks import clock_names
from rollkeeper.referee.button_odds import ButtonOdds
from rollkeeper.referee.controls import targets
from rollkeeper.referee.offers import offers
from rollkeeper.referee.stale_names import brought_up_to_date
from rollkeeper.referee.stale_orders import check_as_chosen
from rollkeeper.seats.visibility import GAME_MASTER


def test_a_foe_who_falls_before_their_attack_is_rolled_makes_none(fight):
    fight("set Kaylia archetype nimble\nattack 'Goblin 1' Kaylia")
    assert "no longer applies" in fight("harm 'Goblin 1' 9")["text"]
    assert fight("attack 'Goblin 1' Kaylia")["question"]
    assert fight("answer no --faces 15,4")["damage"] == 4


def test_with_no_game_master_a_secret_blows_question_goes_to_who_struck(brawl):
    brawl("rule no-game-master on\nrule players-give-faces on")
    mira = brawl.seat("Mira")
    brawl("strike Mira Troll --secret --faces 60,30,5,97", mira)
    brawl("answer dies", mira)
    assert brawl("show Troll")["departed"] == "dead"


def test_a_player_is_asked_for_their_own_dice_beside_a_secret_that_changes_none(brawl):
    brawl("effect Mira marked --secret\nrule players-give-faces on")
    brawl.refuses("strike Mira Troll --faces ask", NeedsDiceError, seat=brawl.seat("Mira"))


def test_a_question_follows_a_rename_but_not_of_someone_hidden(blocking):
    blocking("rename 'Goblin 1' Snag\nset Snag hidden on\nrename Snag Traitor")
    assert "a hit from Snag:" in blocking("show")["questions"][0]["text"]


def test_a_question_follows_its_subject_through_renumbering(brawl):
    brawl("fighter Spy --dice 2d20 --count 2 --hidden\nstrike Mira 'Spy 2' --faces 60,3,3,97,...")
    for reveal in ("Spy 2", "Spy 1"):
        brawl(f"set '{reveal}' hidden off")
        (question,) = brawl.store.state().all(Question)
        name = brawl.store.state().loaded[question.about].name
        assert f"does {name} live?" in question.text


def test_a_question_follows_a_renamed_encounter(fight):
    fight('opponent Rat --hd 1 --in Den\ntable-add "1-6 {start Den}" --name Lane --shared')
    fight("draw Lane", fight.seat("Fhet"))
    assert "start Nest." in fight("prepare Nest --was Den\nshow")["questions"][0]["text"]


def test_a_foes_secret_bleeding_is_not_told(fight):
    fight("effect 'Goblin 1' worms --bleed 1d4 --secret")
    assert "Goblin 1 takes 3" in fight("round --faces 3")["text"]
    assert "takes" not in feed(fight, fight.seat("Fhet"))


def test_a_blow_that_scores_in_the_open_cannot_be_secret(brawl):
    brawl("spar Mira Troll")
    assert "score" in brawl.refused("strike Mira Troll --secret")


def test_a_block_can_be_made_again_once_its_maker_is_back_up(blocking):
    blocking("harm Kaylia 99\nheal Kaylia 5")
    assert "shield stops all of it" in blocking("answer yes --faces 5")["text"]


def test_an_order_with_commas_is_taken_as_typed(fight):
    assert fight('order "Goblin 2, Fhet, Kaylia"')["order"][:3] == ["Goblin 2", "Fhet", "Kaylia"]


def test_a_secret_blow_does_not_let_one_player_decide_anothers_death(brawl):
    brawl("fighter Oz --dice 2d40 --side heroes\nrule no-game-master on")
    brawl("strike Mira Oz --secret --faces 60,30,5,97")
    assert "No question" in brawl.refused("answer dies", seat=brawl.seat("Mira"))


def test_the_recap_keeps_a_spar_out_of_the_fight_after_it(campaign):
    play = campaign("hits")
    play("fighter Mira --dice 2d60\nfighter Oz --dice 2d60\nfighter Rat --dice 2d20")
    play("spar Mira Oz --to 40\nstrike Mira Oz --faces 60,10,5,10\nconcede Oz\nturn")
    assert "of 1 round: Rat took" in play("strike Mira Rat --faces 30,10,5\nrecap")["text"]


def test_players_are_told_who_enters_by_a_secret_draw(fight):
    fight('opponent Wrecker --hd 1 --in Den\ntable-add "1-6 Plot {start Den}" --name Lane')
    fight("draw Lane --secret")
    read = feed(fight, fight.seat("Fhet"))
    assert "Wrecker enters" in read and "Plot" not in read and "Den" not in read


def test_no_player_undoes_the_hosts_reveal(brawl):
    brawl("rule no-game-master on\nset Gob hidden on\nset Gob hidden off")
    brawl.refuses("undo", IllegalError, seat=brawl.seat("Mira"))


def test_in_a_spar_anyone_else_has_to_be_picked_on_purpose(brawl):
    brawl("spar Mira Gob")
    aims = targets(brawl.store.state(), brawl.seat("Mira"), brawl.record("Mira"))
    assert [aim.words for aim in aims] == ["Gob", "Troll (for real)"]


def test_a_late_block_is_paid_for_by_the_round_of_its_hit(fight):
    fight("item Kaylia shield\nattack 'Goblin 1' Kaylia --faces 15")
    fight("attack 'Goblin 2' Kaylia --faces 15\nround\nanswer yes --faces 5")
    assert fight("show")["questions"][0]["default"] == "no"
    assert fight("answer --faces 1\nshow Kaylia")["blocks_left"] == 1


@pytest.mark.parametrize(("rounds", "ends"), [(1, []), (3, ["until round 4 ends"])])
def test_a_late_choice_lasts_from_the_round_of_its_critical(fight, rounds, ends):
    fight(f"attack 'Goblin 1' Kaylia --faces 20\nround\nround\nanswer negative --faces 1,{rounds}")
    assert [each["ends"] for each in fight("show Kaylia")["effects"]] == ends


def test_a_forecast_lands_the_hit_that_waits(campaign):
    play = campaign("solar")
    play("""
        character Mira --physique 10 --agility 10 --intellect 10 --willpower 10
        opponent Ogre --hd 1 --vitality 1 --damage 1000
        order Ogre Mira
        turn
        attack Ogre Mira --faces 20
    """)
    assert play("show")["questions"]
    assert play("forecast --trials 50")["falls"] == {"Mira": 50, "Ogre": 0}


def test_a_contest_is_not_pushed_once_the_rival_is_removed(solar):
    solar("resist Kaylia Fhet agility --faces 19,5\nremove Fhet")
    solar.refuses("push Kaylia", IllegalError)


def test_a_hidden_ones_new_name_is_in_their_question_once_they_are_seen(brawl):
    brawl("fighter Duke --dice 2d40 --hidden --side foes\nstrike Duke Mira --faces 1,2,45")
    brawl("rename Duke Stranger\nset Stranger hidden off")
    assert "near Stranger" in brawl("answer nobody")["text"]
    assert "Duke" not in feed(brawl, brawl.seat("Mira"))


@pytest.mark.parametrize("face", [1, 6])
def test_a_hit_that_an_overruling_reopens_keeps_its_damage(fight, face):
    entry = fight("item Fhet shield\nattack 'Goblin 1' Fhet --faces 18")["entry"]
    fight(f"answer yes --faces 19,2\nattack 'Goblin 2' Fhet --faces 18,{face}")
    fight(f"overrule failure --entry {entry}")
    assert f"1d6 [{face}]" in fight("answer no")["text"]
    assert "1d6 [3]" in fight("undo\nanswer no --faces 3")["text"]


def test_a_copys_number_belongs_to_its_name_beside_an_unnumbered_one(fight):
    fight("rename 'Goblin 1' Goblin")
    assert fight("effect Goblin 2 slow")["text"].startswith("Goblin 2: slow")
    assert fight("harm Goblin 2")["text"].startswith("Goblin takes 2")
    assert fight("harm Goblin 2 1")["text"].startswith("Goblin 2 takes 1")


def test_a_hidden_ones_hit_that_an_overruling_reopens_is_struck_out_for_players(fight):
    fight("item Fhet shield\nopponent Sniper --hd 1 --hidden")
    entry = fight("attack 'Goblin 1' Fhet --faces 18")["entry"]
    hit = fight("answer yes --faces 19,2\nattack Sniper Fhet --faces 19,4")["entry"]
    fight(f"overrule failure --entry {entry}")
    read = fight("log", fight.seat("Kaylia"))["entries"]
    assert [each["overruled"] for each in read if each["entry"] == hit] == [True]


def test_a_burst_that_an_overruling_holds_up_keeps_its_later_shots(fight):
    fight("opponent Ogre --hd 1 --vitality 40\nattack Kaylia Ogre --shots 2 --faces 6,3,7,5")
    told = fight("overrule critical --roll 1\nanswer maximum")
    assert [throw.faces for throw in fight.store.entry(told["entry"]).throws] == [(3,), (7,), (5,)]


def test_a_number_that_may_be_a_copys_or_an_amount_is_refused(fight):
    fight("rename 'Goblin 1' Goblin\nharm foes 3")
    assert "could mean" in fight.refused("heal Goblin 2")
    assert fight('heal "Goblin" 2\nshow Goblin')["vitality"] == 3
    assert fight("harm Goblin 2\nshow Goblin")["vitality"] == 1
    assert "Goblin 2 tests" in fight("test Goblin 2")["text"]


@pytest.mark.parametrize("leaving", ["remove", "retire", "retire --dead"])
def test_a_hit_that_waits_lands_though_its_attacker_leaves(fight, leaving):
    fight(f"attack 'Goblin 1' Kaylia --faces 20\n{leaving} 'Goblin 1' --faces 1")
    assert fight("show Kaylia")["vitality"] < 13 and not fight("show")["questions"]


def test_a_hit_that_waits_rolls_nothing_for_a_target_who_leaves(fight):
    assert "faces" not in fight("attack 'Goblin 1' Kaylia --faces 20\nremove Kaylia")


def test_second_wind_is_taken_as_its_adventure_ends_and_costs_the_next_nothing(fight):
    fight("character Bo --roll --archetype tough\nharm Bo 99\nadventure Two")
    assert fight("show Bo")["vitality"] and "Second wind" in fight("harm Bo 99")["text"]


@pytest.mark.parametrize("line", ["effect Void Tick 1 hurt", "item Tick 1 claw", "harm Tick 1 d4"])
def test_a_line_for_a_copy_that_has_gone_falls_on_no_other(fight, line):
    fight("opponent 'Void Tick' --hd 2 --count 2\nremove Void Tick 1")
    assert "did you mean Void Tick 2" in fight.refused(line)
    assert "Void Tick 2" in fight(line.replace("1", "2"))["text"]


def test_playing_the_foes_in_a_fight_is_not_taken_for_a_sparring_blow(brawl):
    brawl("rule no-game-master on\nfighter Hob --dice 2d20 --side bystanders\nspar Mira Hob")
    brawl("harm Gob 999\nstrike Mira Hob --faces 20,20,...")
    assert brawl("auto")["turns"] == ["Troll"]
    assert brawl("undo\nauto --sparring Hob")["turns"] == ["Hob"]


def test_letting_a_partner_strike_plays_no_blow_of_another_spar(campaign):
    play = campaign("hits")
    play("""
        rule no-game-master on
        fighter Ana --dice 2d60 --side heroes
        fighter Bo --dice 2d60 --side heroes
        fighter Keep --dice 2d30 --side bystanders
        fighter Thug --dice 2d40 --side foes
        spar Ana Keep
        spar Bo Thug
    """)
    bo = play.seat("Bo")
    (button,) = (each for each in offers(play.store.state(), bo) if each.verb == "auto")
    assert play(button.line, bo)["turns"] == ["Thug"]


def test_overruling_a_blind_roll_shows_its_roller_only_the_clock(solar):
    kaylia = solar.seat("Kaylia")
    solar("clock Doubt --of 4 --secret\ncall intellect Kaylia --blind --success-ticks Doubt")
    entry = solar("test Kaylia intellect --faces 15")["entry"]
    solar(f"clock Doubt --secret=off\noverrule critical --entry {entry}")
    told = solar("log", kaylia)["entries"][-1]
    assert (told["lines"], told["result"]) == (["Doubt is at 1 of 4."], {})


def test_a_tick_that_outlives_an_overruling_is_told_again(solar):
    solar("clock Doubt --of 4\ncall intellect Kaylia --secret --success-ticks Doubt")
    solar("test Kaylia intellect --faces 14\noverrule success")
    told = solar("log", solar.seat("Fhet"))["entries"][-1]
    assert (told["lines"], told["overruled"]) == (["Doubt is at 1 of 4."], False)


def test_a_question_stays_with_the_players_when_one_of_its_candidates_is_hidden(brawl):
    mira = brawl.seat("Mira")
    brawl("rule no-game-master on\nstrike Mira Troll --faces 1,9,44")
    brawl("set Gob hidden on")
    (question,) = brawl("show", mira)["questions"]
    assert "Gob" not in str(question)


def test_undo_quotes_the_question_of_an_answer(blocking):
    question = blocking("show")["questions"][0]["text"]
    assert question in blocking("answer no --faces 1\nundo\nundo")["text"]


def test_an_opponents_test_answers_a_contest_of_any_attribute(solar):
    solar("contest Kaylia Void willpower\ntest Void --faces 5")
    assert solar("test Kaylia willpower --faces 6")["contest"] == "first"


def test_each_round_has_its_own_blocks_however_late_the_answers_come(fight):
    hit = "attack 'Goblin 2' Kaylia --faces 15"
    fight(f"item Kaylia buckler --shield 1\n{hit}\n{hit}\nround\n{hit}")
    assert [each["default"] for each in fight("show")["questions"]] == ["yes", "yes", "yes"]
    fight("answer yes --faces 5")
    assert [each["default"] for each in fight("show")["questions"]] == ["no", "yes"]
    assert fight("show Kaylia")["blocks_left"] == 1


def test_two_clocks_of_one_name_are_offered_by_number(solar):
    secret = solar("clock Ritual --of 3 --secret\nrule no-game-master on\nshow")["clocks"][0]
    public = solar("clock Ritual --of 2", solar.seat("Kaylia"))["clock"]
    names = clock_names(solar.store.state(), GAME_MASTER)
    assert [*names.values()] == [str(secret["number"]), str(public)]


@pytest.mark.parametrize(("luck", "face", "left"), [(5, 1, 5), (4, 1, 5), (4, 5, 4)])
def test_a_lucky_break_after_a_complication_tells_luck_and_keeps_its_cap(solar, luck, face, left):
    solar(f"set Fhet archetype nimble\nset Fhet max-luck 5\nset Fhet luck {luck}")
    solar("luck Fhet --faces 6\ncomplication Fhet")
    assert f"has Luck {left}" in solar(f"invoke Fhet Lucky --faces {face}")["text"]
    assert solar("show Fhet")["luck"] == left


@pytest.mark.parametrize("healed", [0, 3, 4])
def test_the_recap_counts_no_sanity_that_a_push_took_back(solar, healed):
    solar(f"sanity Kaylia 1d6 --faces 18,4\nheal Kaylia {healed} --to sanity")
    assert "Kaylia lost" not in solar("push Kaylia --faces 3\nrecap")["text"]


@pytest.mark.parametrize("line", ["rename Fhet Vex", "edit Fhet name=Vex"])
def test_the_recap_names_once_someone_who_was_renamed(fight, line):
    told = fight(f"roll 1d6\nharm Fhet 1\n{line}\nharm Vex 1\nrecap")["text"]
    assert "Vex took damage" in told and "Fhet" not in told


def test_a_foe_keeps_its_weapon_while_a_namesakes_question_waits(brawl):
    brawl("weapon Troll maul --dice 4\nremove Gob\nfighter Spy --dice 2d20 --side foes --hidden")
    brawl("rename Mira Spy", brawl.seat("Mira"))
    assert brawl("show")["questions"] and "with maul" in brawl("auto")["text"]


def test_the_recap_keeps_a_fate_with_its_bearer_when_the_name_is_used_again(brawl):
    brawl("roll 1d6\nharm Troll 999\nencounter\nremove Troll")
    told = brawl("fighter Troll --dice 2d50 --side foes\nrename Troll Brute\nrecap")["text"]
    assert "Troll fell" in told and "Brute" not in told


def test_an_open_form_follows_a_renamed_clock(solar):
    solar("clock Alarm --of 4")
    since = [solar.store.entry(solar("clock Alarm --rename Bells")["entry"])]
    kind, state = action_for("call", solar.store.game), solar.store.state()
    given = brought_up_to_date(kind, {"failure-ticks": "Alarm"}, state, GAME_MASTER, since)
    assert given == {"failure-ticks": "Bells"}


def test_a_title_that_two_unrevealed_cards_share_reveals_neither(solar):
    solar("note mine --title Diary --to Kaylia", solar.seat("Kaylia"))
    solar("note mine --title Diary --to Fhet", solar.seat("Fhet"))
    solar.refuses("reveal Diary", UnknownError)


def test_a_blow_that_fells_a_partner_is_in_the_recap_and_promises_no_last_attack(hits):
    hits("set Ogre hp 5\nspar Brann Ogre --to 10")
    told = hits("strike Brann Ogre --faces 60,55,3,10")
    assert "last attack" not in told["text"]
    assert "A spar ends as Ogre falls: Brann 19, Ogre 0." in hits("recap")["text"]


@pytest.mark.parametrize(("between", "hit"), [("", "Goblin 2"), ("remove 'Goblin 2'", "Imp")])
def test_autofire_waits_for_its_fumbles_choice(fight, between, hit):
    fight("opponent Imp --hd 1\nattack Kaylia opponents --autofire --faces 20")
    told = fight(f"{between}\nanswer negative --faces 3,5,5,1,...")["text"]
    assert f"{hit} takes" in told and "Negative Die" in told.partition("attacks")[2]


def test_a_card_that_changed_under_an_open_form_is_not_replaced_unasked(solar):
    written = solar("note First --title Diary")
    solar(f"note Second --replace {written['note']}")
    late, other = (
        solar.campaign.read(f"note {part} --replace {written['note']}", GAME_MASTER)
        for part in ("Third", "--title Log")
    )
    check_as_chosen(solar.store, GAME_MASTER, other, other, written["entry"])
    with pytest.raises(IllegalError):
        check_as_chosen(solar.store, GAME_MASTER, late, late, written["entry"])


def test_a_stray_blow_asks_no_player_for_a_foes_unseen_dodge_die(brawl):
    mira = brawl.seat("Mira")
    brawl("rule no-game-master on\nrule players-give-faces on")
    brawl("strike Mira Troll --faces 1,2,44\nanswer Gob")
    assert "dodge" in brawl("answer yes --faces ask", mira)["text"]


@pytest.mark.parametrize("player", [False, True])
def test_faces_typed_for_one_die_are_not_judged_as_anothers(hits, player):
    hits("rule players-give-faces on\neffect Brann strong --add-sides 5")
    seat = hits.seat("Brann") if player else GAME_MASTER
    hits.refuses("strike Brann Ogre --faces ask,2d60,60,45,...", IllegalError, "anyway", seat=seat)
    assert hits("strike Brann Ogre --faces ask,2d65,60,45,...", seat)["faces"][:2] == [60, 45]


@pytest.mark.parametrize(("later", "left"), [(2, 8), (6, 4), (9, 1), (20, 0)])
def test_a_push_against_poison_forgives_no_later_damage(solar, later, left):
    solar(f"set Kaylia vitality 10\npoison Kaylia 1 --faces 19,4\nharm Kaylia {later}")
    solar("push Kaylia --faces 3")
    assert solar("show Kaylia")["vitality"] == left


def test_a_test_against_someone_else_does_not_answer_a_contest(solar):
    solar("opponent Hound --hd 3\ncontest Kaylia Fhet agility")
    assert solar("test Kaylia agility --vs Hound --faces 2")["outcome"] == "hindered"
    assert len(solar("show")["calls"]) == 2


def test_the_push_button_in_a_contest_shows_the_chance_to_win(solar):
    solar("resist Fhet Kaylia agility --faces 19,6")
    button = ButtonOdds(solar.referee).control(
        solar.store.state(), GAME_MASTER, "push", {"name": "Fhet"}
    )
    assert button.chance == f"{5 * (solar('show Fhet')['agility'] - 6)}%"


def test_an_overruling_in_a_group_ends_with_what_the_others_have_now(solar):
    entry = solar("sanity party 2d6 --faces 18,3,3,18,2,2")["entry"]
    solar("push Fhet --faces 3")
    told = solar(f"overrule success --entry {entry} --roll Kaylia")["text"]
    assert told.endswith("Fhet has Sanity 10.")


def test_with_no_game_master_an_ally_whom_nobody_plays_strikes_back_in_a_spar(hits):
    hits("rule no-game-master on\nfighter Squire --dice 2d40 --side heroes\nspar Brann Squire")
    hits("strike Brann Squire --faces 20,20,3")
    brann = hits.seat("Brann")
    (button,) = (each for each in offers(hits.store.state(), brann) if each.verb == "auto")
    assert hits(button.line, brann)["turns"] == ["Squire"]
