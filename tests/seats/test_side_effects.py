"""A secret shows through no side effect: a prompt, a refusal, a clock, a cause or a die."""

import pytest

from rollkeeper.errors import IllegalError, UnknownError
from rollkeeper.referee.offers import offers
from rollkeeper.seats.visibility import GAME_MASTER


def test_a_public_clock_does_not_tell_who_rolled_in_secret_or_what(solar):
    solar("rule players-give-faces on\nclock Alarm --of 3")
    solar("call luck Kaylia --secret --failure-ticks Alarm")
    ann, ben = solar.seat("Kaylia"), solar.seat("Fhet")
    solar("luck Kaylia --faces 6", ann)
    own, seen = (solar("log --limit 1", seat)["entries"][0] for seat in (ann, ben))
    assert (own["by"], own["verb"]) == (ann.name, "luck")
    assert (seen["by"], seen["verb"]) == (GAME_MASTER.name, "tick")


def test_a_players_damage_die_is_not_taken_for_a_secret_second_d20(solar):
    solar("rule players-give-faces on\neffect Kaylia blessed --kind positive --secret")
    solar("attack Kaylia Void --faces 7,2", solar.seat("Kaylia"))
    thrown = solar.store.entry(solar.store.latest()).throws
    assert [(t.sides, t.by_hand) for t in thrown[:2]] == [(20, True), (20, False)]
    assert [(t.sides, t.faces) for t in thrown if t.by_hand] == [(20, (7,)), (6, (2,))]


def test_a_players_faces_are_not_used_for_dice_of_a_secret_size(hits):
    hits("rule players-give-faces on\neffect Brann blessed --add-sides 30 --secret")
    assert "did not take" in hits("strike Brann Ogre --faces 50,20,...", hits.seat("Brann"))["text"]
    first = hits.store.entry(hits.store.latest()).throws[0]
    assert (first.sides, first.by_hand) == (90, False)


@pytest.mark.parametrize("faces", ["ask", "3"])
def test_a_player_throws_no_die_of_a_blind_roll(solar, faces):
    solar("rule players-give-faces on\ncall intellect Kaylia --blind")
    solar(f"test Kaylia intellect --faces {faces}", solar.seat("Kaylia"))
    assert [each.by_hand for each in solar.store.entry(solar.store.latest()).throws] == [False]


def test_an_effects_cause_does_not_tell_how_a_blind_roll_went(solar):
    solar(
        "test Kaylia intellect --blind --difficulty 4 --faces 3\nallow Kaylia --condition rattled"
    )
    sheet = solar("show Kaylia", solar.seat("Kaylia"))
    assert "rattled" in repr(sheet) and "success" not in repr(sheet)


def test_a_draw_that_starts_a_hidden_encounter_looks_like_any_other(solar):
    solar("opponent Lurker --hd 1 --hidden --in Ambush\nprepare Ambush --notes Plot")
    solar("set Lurker count 1d4 --in Ambush")
    solar('table-add "1 Quiet. {start Ambush}; 2 Quiet." --name Road --shared')
    solar("draw Road --faces 1,3\ndraw Road --faces 2")
    sprung, quiet = solar("log --limit 2", solar.seat("Fhet"))["entries"]
    for entry in (sprung, quiet):
        assert [(each["sides"], len(each["faces"])) for each in entry["throws"]] == [(2, 1)]
    assert sprung["result"].keys() == quiet["result"].keys()
    assert len(sprung["lines"]) == len(quiet["lines"])
    assert not any(word in repr(sprung) for word in ("Lurker", "Ambush", "Plot"))


def test_neither_roll_of_a_contest_for_a_public_clock_can_be_blind(solar):
    solar("clock Win --of 3\ncontest Kaylia Void agility --success-ticks Win")
    solar.refuses("test Kaylia agility --blind --faces 5", IllegalError, "blind")


def test_nobody_speaks_under_a_name_that_a_player_has_taken_from_someone_hidden(solar):
    solar("opponent Shade --hd 2 --hidden")
    solar("rename Fhet Shade", solar.seat("Fhet"))
    solar.refuses("say Boo --as Shade", UnknownError)


def test_a_secret_draw_does_not_show_through_a_full_clock(solar):
    solar('clock Clues --of 2\ntick Clues 2\ntable-add "1-2 Hush. {tick Clues}" --name Omens')
    drawn = solar("draw Omens --secret")["entry"]
    assert solar("log --limit 1", solar.seat("Fhet"))["entries"][0]["entry"] < drawn


def test_a_refusal_does_not_say_what_a_secret_effect_does(hits):
    brann = hits.seat("Brann")
    hits("effect Brann cursed --secret --sides 59")
    assert "sides" not in hits.refuses("strike Brann Ogre", IllegalError, seat=brann)
    hits("effect Brann lamed --sides 59")
    assert "sides" in hits.refuses("strike Brann Ogre", IllegalError, seat=brann)


def test_a_push_does_not_name_a_rival_who_was_hidden_when_it_was_rolled(solar):
    solar("opponent Spy --hd 1 --hidden\ncontest Kaylia Spy agility\ntest Spy agility --faces 8")
    solar("test Kaylia agility --faces 16\nset Spy hidden off")
    (push,) = offers(solar.store.state(), solar.seat("Kaylia"))
    assert "Spy" not in push.heading


def test_a_players_private_card_is_not_revealed_in_place_of_its_public_namesake(solar):
    solar("note mine --title Diary --to Kaylia", solar.seat("Kaylia"))
    solar("note ours --title Diary", solar.seat("Fhet"))
    solar.refuses("reveal Diary", UnknownError)


def test_conceding_to_a_hidden_partner_is_told_without_their_name(hits):
    hits("spar Brann Ogre\nset Ogre hidden on")
    told = hits("concede Brann", hits.seat("Brann"))["text"]
    assert "concedes" in told and "Ogre" not in told
