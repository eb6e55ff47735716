"""An entry's headlines and pictures, as each seat gets them."""

import pytest

from rollkeeper.seats.entry_views import entry_view
from rollkeeper.seats.visibility import GAME_MASTER
from rollkeeper.web.table.digest import digest


def latest(play, seat=GAME_MASTER):
    view = entry_view(seat, play.store.standing(play.store.entry(play.store.latest())))
    return digest(view.told)


def bands(picture):
    return [tuple(band) for band in picture.bands]


def test_a_test_is_a_band_on_a_d20_with_the_kept_die_first(solar):
    solar("test Kaylia agility --difficulty 2 --negative 1 --faces 7,2")
    (picture,) = latest(solar).pictures
    assert bands(picture) == [
        (1, 2, "hindered", "mixed"), (3, 7, "success", "good"), (8, 8, "critical", "good"),
        (9, 19, "failure", "bad"), (20, 20, "fumble", "bad"),
    ]  # fmt: skip
    assert [face.number for face in picture.faces] == [2, 7] and picture.landed.label == "hindered"


def test_a_foes_hit_is_one_headline_that_is_bad_for_the_party(solar):
    solar("attack Void Kaylia --faces 15,4")
    found = latest(solar, solar.seat("Fhet"))
    assert [h[:2] for h in found.headlines] == [("Void Sentinel hits Kaylia for 4", "bad")]
    assert found.rest == [] and bands(found.pictures[0])[-2] == (7, 19, "success", "bad")
    solar("attack Void Kaylia --faces 20")
    assert solar.store.entry(solar.store.latest()).tone == "bad"
    assert latest(solar).moment == "critical" and latest(solar).rest == []


@pytest.mark.parametrize(
    ("line", "landed"), [("luck Kaylia", "unlucky"), ('durability Kaylia "heavy pistol"', "worn")]
)
def test_luck_and_durability_have_bands_of_their_own(solar, line, landed):
    solar(f"{line} --faces 6")
    assert latest(solar).pictures[0].landed.label == landed


def test_a_hidden_difficulty_or_attacker_is_in_no_picture_or_headline(solar):
    fhet = solar.seat("Fhet")
    solar("test Kaylia agility --difficulty 3 --hide-difficulty --faces 5")
    assert latest(solar).pictures and latest(solar, fhet).pictures == []
    solar("opponent Spy --hd 1 --hidden\nattack Spy Kaylia --faces 15,4")
    assert [h.text for h in latest(solar, fhet).headlines] == ["Kaylia takes 4"]
    solar("attack Kaylia Spy --faces 5,1")
    assert "Spy" in latest(solar).headlines[0].text and "Spy" not in repr(latest(solar, fhet))


def test_a_strike_shows_its_dice_dodge_severity_and_wounds(hits):
    hits("strike Brann Ogre --faces 60,31,12,67")
    found = latest(hits, hits.seat("Brann"))
    (headline,), (dice, dodge, severity) = found.headlines, found.pictures
    assert headline.text == "Brann critically hits Ogre for 28 (14, doubled)"
    assert "top face" in headline.why
    assert dice.faces == ((60, "10 hits, top face"), (31, "4 hits"))
    assert (dodge.landed.label, severity.landed[:2]) == ("not enough", (61, 70))
    assert "Ogre: broken bone" in [each.text for each in found.asides]


def test_a_fall_ends_the_headline_and_gets_its_moment(hits):
    hits("set Ogre hp 1\nstrike Brann Ogre --faces 40,31,12")
    found = latest(hits)
    assert found.headlines[0].text.endswith("for 10, and downs them") and found.moment == "fall"


@pytest.mark.parametrize(
    ("lines", "last", "tone"),
    [
        ("resist Kaylia Void physique --faces 6,11", "Void Sentinel wins", "bad"),
        ("resist Kaylia Void physique --faces 11,6", "Kaylia wins", "good"),
        ("attack Kaylia Fhet --faces 5,3", "Kaylia hits Fhet for 3", "bad"),
        ("sanity Kaylia --faces 5", "Kaylia passes a Sanity test", "good"),
        ("effect Kaylia dead", "Kaylia has died", "bad"),
        (
            "test Kaylia agility --faces 15\npush Kaylia --faces 16",
            "Dire consequences follow",
            "bad",
        ),
    ],
)
def test_the_headline_is_the_event_and_its_colour_the_partys(solar, lines, last, tone):
    solar(lines)
    assert (latest(solar).headlines[-1].text, latest(solar).tone) == (last, tone)


def test_an_overruled_outcome_has_no_picture_to_contradict_it(solar):
    solar("attack Kaylia Void --faces 5,4\noverrule failure")
    found = latest(solar)
    assert (found.headlines[0].text, found.pictures) == ("Kaylia misses Void Sentinel", [])


@pytest.mark.parametrize(
    ("game", "lines", "loose"),
    [
        ("solar", "set Void vitality 60\nattack Kaylia Void --shots 2 --faces 7,5,5,2", [6, 6]),
        ("solar", "luck Kaylia --faces 2", []),
        ("hits", "strike Brann Ogre --faces 60,31,12,67", []),
    ],
)
def test_the_dice_beside_the_pictures_are_those_that_no_picture_shows(request, game, lines, loose):
    play = request.getfixturevalue(game)
    play(lines)
    view = entry_view(GAME_MASTER, play.store.standing(play.store.entry(play.store.latest())))
    assert [throw.sides for throw in digest(view.told).undrawn(view.throws)] == loose
