"""With the house rule no-game-master, the players run the table and still read no secret."""

import json

import pytest

import twins
from playing import Playing
from rollkeeper import RollkeeperError
from rollkeeper.errors import ForbiddenError, IllegalError, UnknownError
from rollkeeper.model.entry import Standing
from rollkeeper.referee.controls import undoable
from rollkeeper.referee.offers import offers
from rollkeeper.seats import claims, seating, visibility


@pytest.fixture
def play(tmp_path):
    play = Playing(tmp_path / "ring.rollkeeper", "hits")
    play("""
        rule no-game-master on
        rule players-give-faces on
        fighter Brann --dice 2d60 --hp 400 --side heroes
        fighter Mira --dice 2d60 --hp 400 --side heroes
        fighter Tam --dice 2d60 --hp 40 --side heroes
        fighter Ogre --dice 2d30 --hp 60 --side raiders
        fighter Lurker --dice 2d30 --hp 9 --side raiders --hidden
    """)
    yield play
    play.store.close()


def seated(play, *names):
    for name in names:
        seating.sit(play.store, player := seating.Player(name, f"{name}'s player", name))
        assert claims.claim(play.store, player.seat, name)[1]
    return [seating.read(play.store).seat_of(name) for name in names]


def asked(play, *seats):
    return [len(visibility.questions(play.store.state(), seat)) for seat in seats]


def test_two_players_spar_to_the_end_alone(play):
    seats = brann, mira = seated(play, "Brann", "Mira")
    play("spar Brann Mira --to 30", brann)
    play("answer yes", mira)
    blows = [("strike Brann Mira", brann), ("strike Mira Brann", mira)]
    given, answered = [" --faces 60,2,5,55,...", " --faces 1,2,65,..."], 0
    for n in range(200):
        line, seat = blows[n % 2]
        text = play(line + "".join(given[n : n + 1]), seat)["text"]
        assert "For the game master" not in text
        while waiting := [each for each in seats if asked(play, each) != [0]]:
            text += play("answer", waiting[0])["text"]
            answered += 1
        assert asked(play, visibility.GAME_MASTER) == [0]
        if "wins" in text:
            break
    assert "wins" in text and answered


def test_a_question_goes_to_those_concerned_or_else_to_all(play):
    seats = seated(play, "Brann", "Mira")
    play("strike Brann Ogre --faces 1,2,65")
    assert asked(play, *seats) == [1, 0]
    play("undo\nstrike Tam Ogre --faces 1,2,65")
    assert asked(play, *seats) == [1, 1]
    play("undo\nstrike Brann Mira --secret --faces 1,2,65")
    assert asked(play, *seats) == [1, 0]


def test_a_decider_keeps_their_question_unless_nobody_plays_them(play):
    seats = seated(play, "Brann", "Mira")
    play("spar Brann Mira", seats[0])
    assert asked(play, *seats) == [0, 1]
    play("spar Brann Tam", seats[0])
    assert asked(play, *seats) == [1, 0]


@pytest.mark.parametrize("blow", ["Lurker Brann", "Tam Brann --secret"])
def test_a_secret_question_neither_reaches_nor_blocks_them(play, blow):
    (brann,) = seated(play, "Brann")
    play(f"strike {blow} --faces 1,2,65")
    assert asked(play, visibility.GAME_MASTER, brann) == [1, 0]
    play.refuses("answer", UnknownError, seat=brann)
    play("strike Brann Ogre --faces 1,2,65\nanswer nobody\nturn\nencounter\nrest", brann)


def test_they_undo_and_redo_what_they_know_of(play):
    (brann,) = seated(play, "Brann")
    number = play("harm Brann 5")["entry"]
    assert undoable(play.store.state(), brann, [Standing(play.store.entry(number))]) == number
    assert play("undo", brann)["target"] == play("redo", brann)["target"] == number
    refusals = set()
    for line in ("harm Lurker 1", "roll 1d6 --blind", "rule foe-numbers on", "set Ogre hidden on"):
        play(line)
        refusals |= {play.refuses(u, IllegalError, seat=brann) for u in ("undo", "undo --entry 3")}
        play("undo")
        assert "nothing to redo" in play.refused("redo", brann)
    assert len(refusals) == 1
    play("set Lurker hidden off\nundo")
    play.refuses("redo", IllegalError, seat=brann)


def test_they_clear_only_the_fallen_in_view(play):
    (brann,) = seated(play, "Brann")
    play.refuses("remove Ogre", ForbiddenError, "name", seat=brann)
    play.refuses("rest Ogre", ForbiddenError, "names", seat=brann)
    play("harm Ogre 60\nharm Lurker 9")
    play("encounter", brann)
    (offer,) = offers(play.store.state(), brann)
    assert offer.arguments == {"name": "Ogre"}
    assert "Lurker" not in json.dumps(play("remove fallen", brann))
    assert play.record("Lurker")
    for line in ("remove Mira", "remove --note 1", "rule foe-numbers on", "overrule hit"):
        with pytest.raises(ForbiddenError):
            play(line, brann)
    assert {"rest", "redo", "turn"} <= set(play("help", brann)["commands"])


def test_a_player_rolls_what_is_due_and_reads_only_their_own(solar):
    solar('rule no-game-master on\nitem Fhet rifle\nuse Fhet rifle\nuse Kaylia "heavy pistol"')
    kaylia = solar.seat("Kaylia")
    for line in ("encounter", "due", "upkeep --odds"):
        assert "rifle" not in json.dumps(solar(line, kaylia))
    assert "upkeep" in [offer.verb for offer in offers(solar.store.state(), kaylia)]
    assert len(solar("upkeep", kaylia)["rolls"]) == 2


def test_a_second_free_character_is_had_at_once(play):
    (brann,) = seated(play, "Brann")
    assert claims.claim(play.store, brann, "Mira")[1]
    assert claims.claim(play.store, brann, "Tam", instead="Brann")[1]
    assert len(seating.read(play.store).player("Brann").plays) == 2
    assert not claims.claim(play.store, brann, "Ogre")[1]


@pytest.mark.parametrize("game", twins.SCRIPTS)
def test_running_the_table_tells_twins_apart_by_nothing(tmp_path, game):
    def told(twin):
        play = Playing(tmp_path / f"{twin}.rollkeeper", game)
        play("rule no-game-master on\n" + twins.script(game, twin))
        hero, found = play.seat("Hero"), []
        for line in twins.RUNNING_THE_TABLE:
            play.referee.random = type(play.referee.random)(1)
            try:
                found.append(twins.timeless(json.dumps(play(line, hero))))
            except RollkeeperError as refusal:
                found.append(str(refusal))
        play.store.close()
        return found

    for line, one, other in zip(twins.RUNNING_THE_TABLE, told(0), told(1), strict=True):
        assert one == other, line
        assert "Spy 2" not in one, line


@pytest.mark.parametrize("fate", ["retire Brann --dead", "set Brann hidden on"])
def test_a_player_with_no_sheet_takes_a_free_character_at_once(play, fate):
    play("rule no-game-master off")
    (brann,) = seated(play, "Brann")
    play(fate)
    assert claims.claim(play.store, brann, "Mira")[1]
