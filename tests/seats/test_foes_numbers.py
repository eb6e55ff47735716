"""What players learn of a foe, and when."""

import pytest

from rollkeeper.errors import ForbiddenError, HiddenOddsError, IllegalError, UnknownError
from rollkeeper.seats.visibility import ONLOOKER


def read(play, seat=ONLOOKER):
    return play("log --limit 1", seat)["entries"][0]


def names(play):
    return [each["name"] for each in play("show", ONLOOKER)["combatants"]]


@pytest.mark.parametrize(
    ("damage", "word"), [(0, "unhurt"), (5, "hurt"), (6, "badly hurt"), (12, "down")]
)
def test_players_get_the_damage_and_a_word(solar, damage, word):
    assert solar(f"harm Void {damage}")["vitality"] == 12 - damage
    assert read(solar)["text"] == f"Void Sentinel takes {damage} damage, and is {word}."
    assert read(solar)["result"] == {"damage": damage}
    sheet = solar("show Void", ONLOOKER)
    assert sheet["health_word"] == word and not {"vitality", "max_vitality", "hd"} & sheet.keys()


def test_the_partys_health_stays_open(solar):
    solar("opponent Guide --hd 2 --side allies\nharm Guide 3")
    assert "5 of 8" in read(solar)["text"] and solar("show Guide", ONLOOKER)["hd"] == 2


def test_a_neutral_is_only_a_name(hits):
    hits("fighter Hask --dice 4d60 --side plotters --hidden\nside plotters neutral")
    hits("set Hask hidden off\nfighter Dunn --dice 1d20 --side plotters")
    assert read(hits)["text"] == "Dunn joins."
    hits("effect Hask drunk\nharm Hask 3")
    assert read(hits)["text"] == "Hask takes 3 damage."
    sheet = hits("show Hask", ONLOOKER)
    assert (sheet["side"], sheet["effects"], sheet.get("health_word")) == ("", [], None)
    assert "plotters" not in str(hits("log", ONLOOKER))


@pytest.mark.parametrize(
    ("game", "hero", "odds", "showing"),
    [
        ("solar", "Kaylia", "attack Kaylia Void", "attack Kaylia Void --faces 15"),
        ("solar", "Kaylia", "test Kaylia agility --vs Void", "attack Void Fhet --faces 3"),
        ("hits", "Brann", "strike Brann Ogre", "strike Brann Ogre --faces 25,16,27"),
    ],
)
def test_the_odds_come_once_an_open_roll_has_shown_the_number(request, game, hero, odds, showing):
    play = request.getfixturevalue(game)
    seat = play.seat(hero)
    play(f"{showing} --secret")
    assert not any(words in str(play("log", seat)) for words in ("3 HD", "d30", "'sides': 30"))
    play.refuses(f"{odds} --odds", HiddenOddsError, seat=seat)
    play(showing)
    assert any(words in read(play, seat)["text"] for words in ("3 HD", "d30"))
    found = play(f"{odds} --odds", seat)
    assert found["odds"] == play(f"{odds} --odds")["odds"] and "drop_odds" not in found
    play("undo")
    play.refuses(f"{odds} --odds", HiddenOddsError, seat=seat)


def test_a_players_odds_follow_a_foes_open_wounds(hits):
    hits("strike Brann Ogre --faces 25,16,27")
    hits('table-add "1 Hexed {lose 10 sides on actions}; 2 Calm" --name Hex')
    hits("draw Hex --roller Ogre --faces 1")
    asked = "strike Brann Ogre --odds"
    assert hits(asked, hits.seat("Brann"))["odds"] == hits(asked)["odds"]


def test_a_player_who_plays_a_foe_reads_its_numbers(hits):
    hits("harm Ogre 3")
    assert "57 of 60" in read(hits, hits.seat("Ogre"))["text"]
    assert hits("show Ogre", hits.seat("Ogre"))["hp"] == 57


def test_revealed_copies_are_numbered_as_players_meet_them(solar):
    solar("opponent Spy --hd 1 --count 5 --hidden")
    fifth = solar('show "Spy 5"')["id"]
    assert "Spy 5 is now Spy" in solar('set "Spy 5" hidden off')["text"]
    assert read(solar)["text"] == "Spy comes into view." and solar("show Spy")["id"] == fifth
    solar('set "Spy 4, Spy 3" hidden off')
    assert sorted(names(solar)[3:]) == ["Spy", "Spy 2", "Spy 3"]
    solar('set "Spy 2" hidden on\nset "Spy 2" hidden off\nset opponents hidden off')
    assert sorted(names(solar)[3:]) == ["Spy", "Spy 2", "Spy 3", "Spy 4", "Spy 5"]


def test_a_first_copy_answers_to_its_number_and_a_number_alone_is_part_of_a_name(solar):
    solar('opponent Spy --hd 1 --count 12 --hidden\nopponent "Agent 47" --hd 1 --hidden')
    solar('set "Spy 1, Agent 47" hidden off')
    assert names(solar)[3:] == ["Spy", "Agent 47"] and solar('show "Spy 1"')["name"] == "Spy"


def test_a_secret_effect_counts_and_can_come_to_light(solar):
    ann, odds = solar.seat("Kaylia"), "test Kaylia agility --odds"
    usual = solar(odds)
    solar("effect Kaylia hexed --kind negative --secret")
    assert solar(odds, ann) == usual != solar(odds)
    assert "hexed" not in str([solar("log", ann), solar("show Kaylia", ann)])
    assert len(solar("test Kaylia agility", ann)["faces"]) == 2
    solar("effect Kaylia hexed --reveal")
    assert "hexed" in read(solar)["text"] and solar(odds, ann) == solar(odds)
    solar.refuses("effect Kaylia dead --secret", IllegalError, "secret")


def test_a_secret_wound_shows_only_as_damage(hits):
    ann = hits.seat("Brann")
    hits("effect Brann worms --bleed 1d4 --secret\nround --faces 3")
    assert "Brann takes 3 damage, leaving 37" in read(hits, ann)["text"]
    assert "is not bleeding" in hits.refused("bandage Brann", ann)
    hits("heal Brann 1\nencounter\nend Brann --all")
    seen = hits("log", ann)
    assert not any(word in str(seen) for word in ("worms", "bleed"))
    assert not any(entry["throws"] for entry in seen["entries"])


def test_everyones_notes_are_their_own(solar):
    solar("character Mira --roll --notes 'she is the clone'\nset Kaylia notes 'the clone too'")
    for name in ("Mira", "Kaylia"):
        seat = solar.seat(name)
        solar(f"set {name} notes owes Fhet", seat)
        assert solar(f"show {name}", seat)["notes"] == "owes Fhet"
        sheet = solar(f"show {name}")
        assert "clone" in sheet["gm_notes"] and sheet["player_notes"] == "owes Fhet"
        assert "clone" not in str([solar("log", seat), solar(f"character-file {name}", seat)])
    solar("set Mira player-notes has a map")
    assert solar("show Mira", solar.seat("Mira"))["notes"] == "has a map"


def test_a_players_draw_asks_the_game_master_once(solar):
    ann = solar.seat("Kaylia")
    solar("opponent Raider --hd 1 --in Ambush")
    solar('table-add "1 Dust {start Ambush}; 2 Ash {start Ambush}" --name Road --shared')
    solar("draw Road\ndraw Road", ann)
    (question,) = solar("show")["questions"]
    assert "Ambush" in question["text"] and "Raider" not in names(solar)
    solar.refuses("answer yes", UnknownError, seat=ann)
    solar("answer yes")
    assert read(solar, ann)["text"] == "Raider enters."
    solar("draw Road", ann)
    solar("remove --in Ambush")
    assert solar("show")["questions"] == [] and "Ambush" not in str(solar("log", ann))


def test_a_stance_tells_of_no_hidden_hero(campaign):
    seen = []
    for side in ("heroes", "raiders"):
        play = campaign("hits")
        play("fighter Ogre --dice 3d30 --side raiders")
        play(f"fighter Pip --dice 2d20 --side {side} --hidden")
        seen.append(play("show", ONLOOKER))
    assert seen[0] == seen[1]


def test_the_last_hidden_copy_loses_its_number(solar):
    solar('opponent Imp --hd 1 --count 3 --hidden\nremove "Imp 1,Imp 2"\nset Imp hidden off')
    assert read(solar)["text"] == "Imp comes into view."


def test_copies_that_players_have_met_keep_their_names(solar):
    solar('opponent Rat --hd 1 --count 3\nharm "Rat 3" 3\nset "Rat 1,Rat 2,Rat 3" hidden on')
    solar('opponent Rat --hd 1 --count 2\nset "Rat 3" hidden off\nset "Rat 1" hidden off')
    assert names(solar)[3:] == ["Rat 1", "Rat 3", "Rat 4", "Rat 5"]
    assert solar('show "Rat 3"')["vitality"] == 1


def test_what_is_put_on_a_neutral_is_secret(hits):
    hits("fighter Hask --dice 4d60 --side bystanders\neffect Hask cut --bleed 1d4\nround\nend Hask")
    told = str(hits("log", ONLOOKER))
    assert "Hask takes" in str(hits("log")) and "Round 1 begins" in told
    assert "takes" not in told and "cut" not in told and "1d4" not in told


@pytest.mark.parametrize("reveal", ["effect Kaylia infected --reveal", "set Infected hidden off"])
def test_an_undone_reveal_leaves_the_players_log(solar, reveal):
    solar("effect Kaylia infected --secret\nopponent Infected --hd 1 --hidden")
    for lines, times in ((reveal, 1), ("undo", 0), ("redo", 1), ("undo", 0)):
        solar(lines)
        entries = solar("log", ONLOOKER)["entries"]
        assert sum("infected" in entry["text"].lower() for entry in entries) == times


def test_a_secret_blow_tells_no_armour(hits):
    hits("set Ogre armor 4\nstrike Brann Ogre --secret --faces 45,30,2")
    told = read(hits, hits.seat("Brann"))["text"]
    assert (
        "takes 7 damage" in told
        and "armour" not in told
        and "armour" in hits("log")["entries"][-1]["text"]
    )


def test_a_secret_fire_is_named_by_no_roll(solar):
    solar("vehicle Skiff --hull 20 --maneuverability 14 --targeting 12\nboard Kaylia Skiff --pilot")
    solar("effect Skiff blaze --kind fire --secret\nset Skiff destruction 2")
    assert solar("test Kaylia --piloting --faces 5")["difficulty"] == 2
    solar("mend Kaylia --faces 19")
    told = str(solar("log", solar.seat("Kaylia")))
    assert "tries a repair" in told and "fire" not in told and "blaze" not in told


def test_a_traitor_at_the_controls_spoils_no_sheet(solar):
    solar("vehicle Skiff --hull 20 --maneuverability 14 --targeting 12\nboard party Skiff")
    solar("board Fhet Skiff --pilot\nset Fhet side traitors\nside traitors foes")
    seen = {each["name"]: each for each in solar("show", solar.seat("Kaylia"))["combatants"]}
    assert (seen["Skiff"]["targeting"], seen["Kaylia"]["agility"]) == (12, 8)
    assert "agility" not in seen["Fhet"]


@pytest.mark.parametrize("secrecy", ["", " --secret"])
def test_a_player_cannot_read_a_neutrals_hd_by_testing_against_them(solar, secrecy):
    solar("opponent Hask --hd 4 --side neutral")
    kaylia = solar.seat("Kaylia")
    solar.refuses(f"test Kaylia agility --vs Hask{secrecy}", ForbiddenError, "vs", seat=kaylia)
    assert solar("call agility Kaylia --vs Hask\ntest Kaylia agility")["difficulty"] == 3
