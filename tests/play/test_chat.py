"""The chat box tells speech from commands, and asks where it cannot."""

import random
import string

import pytest

from rollkeeper import RollkeeperError
from rollkeeper.engine.actions.catalog import actions
from rollkeeper.errors import UnreadableError
from rollkeeper.referee.chat import DoubtfulError, spoken
from rollkeeper.referee.command_line import read_chat
from rollkeeper.seats.visibility import GAME_MASTER

KEYS = string.ascii_lowercase * 2 + string.ascii_uppercase + "  123.,;!?-'\""
SENTENCES = """The door creaks open.|A cold wind blows.|She nods.|Who goes there?|I draw my sword.
You hear footsteps below.|Get down!|Let us go.|We should leave, now.|It is a trap!|What do you do?
They are gone.|Nobody answers.|He is lying.|Where is the captain?|Good evening, all.|Thanks!
Is anyone hurt?|That was close.|Behind you!|"Halt," she says. "Who are you?"|Fine by me."""
CHATTER = """brb|haha|i think he is lying|we should leave right now|what was that|good idea|thanks
whose turn is it|can i see the map|ok lets go|that was close|my turn?|wait for me|oh no|nice one
are we there yet|be right back|i open the door|anyone have a rope|sorry im late|why not|agreed"""


def slip(line, chance):
    """Mostly in or near the verb, where it matters."""
    reach = len(line.split(" ")[0]) + 1 if chance.random() < 0.85 else len(line) + 1
    at, key = chance.randrange(reach), chance.choice(KEYS)
    head, tail = line[:at], line[at:]
    ways = (key + tail, key + tail[1:], tail[1:], tail[1:2] + tail[:1] + tail[2:])
    return head + chance.choice(ways)


def is_speech(line, state, seat):
    try:
        return spoken(line, state, seat) is not None
    except RollkeeperError:
        return False


@pytest.mark.parametrize("game, name", [("solar", "Kaylia"), ("hits", "Brann")])
def test_no_mistyped_command_is_speech(request, game, name):
    play, chance = request.getfixturevalue(game), random.Random(1)
    state, seats = play.store.state(), (GAME_MASTER, play.seat(name))
    examples = [line for kind in actions(state.game).values() for line in kind.examples]
    typos = [slip(line, chance) for line in examples * 2]
    typos += [slip(slip(line, chance), chance) for line in examples * 8]
    typos += ["tckA larm -1", "hcsow", '"ask Kaylia "Is it?"']
    assert [(s.gm, line) for line in typos for s in seats if is_speech(line, state, s)] == []


def test_ordinary_chat_is_mostly_speech(solar):
    state, player = solar.store.state(), solar.seat("Kaylia")
    for seat, text in ((GAME_MASTER, SENTENCES), (player, SENTENCES), (player, CHATTER)):
        lines = text.replace("\n", "|").split("|")
        doubted = [line for line in lines if not is_speech(line, state, seat)]
        assert len(doubted) <= len(lines) / 5, doubted


def test_a_short_reply_is_speech_from_anyone(solar):
    state, seats = solar.store.state(), (GAME_MASTER, solar.seat("Kaylia"))
    replies = ["ok", "OK", "Ok.", "yes", "no", "No!", "gg", "lol", "sure", "hi", "hmmm"]
    assert [line for line in replies for s in seats if not is_speech(line, state, s)] == []
    assert not is_speech("no Kaylia", state, GAME_MASTER)


def test_a_doubtful_line_is_said_only_when_that_is_meant(solar):
    solar("opponent Lurker --hd 1 --hidden")
    state = solar.store.state()
    for line in (
        "stab Kaylia",
        "Ntoe he lies.",
        '"note he lies',
        "Then Lurker waits.",
        "Rest now.",
    ):
        with pytest.raises(DoubtfulError):
            read_chat(line, state, GAME_MASTER, {})
        assert read_chat(line, state, GAME_MASTER, {}, sure=True).given == {"text": line}
    assert read_chat('"rest now"', state, GAME_MASTER, {}).given == {"text": "rest now"}
    assert read_chat("Then Lurker waits.", state, solar.seat("Fhet"), {}).verb == "say"


def test_the_chosen_voice_holds_for_speech_and_dice(solar):
    def read(line):
        return read_chat(line, solar.store.state(), GAME_MASTER, {"as": "Bo", "to": "Fhet"})

    for line, text in (("Who is it?", "Who is it?"), ("say hi", "hi"), ("2d6", "[[2d6]]")):
        assert read(line).given == {"text": text, "as": "Bo", "to": "Fhet"}
    assert read("/w Kaylia hi")["to"] == "Kaylia"
    assert read("harm Fhet 1").verb == "harm"
    with pytest.raises(RollkeeperError, match="whispered"):
        read("2d6 --describe x")


@pytest.mark.parametrize(
    "line",
    ["Whisper Kaylia he lies.", "W Kaylia He lies.", "?w Kaylia He lies.", "w gm i steal it"],
)
def test_a_whisper_without_its_slash_is_never_published(solar, line):
    for seat in (GAME_MASTER, solar.seat("Fhet")):
        assert not is_speech(line, solar.store.state(), seat)


@pytest.mark.parametrize(
    ("line", "to", "words"),
    [
        ("/w Kaylia, Fhet is a traitor.", "Kaylia", "Fhet is a traitor."),
        ("/w Kaylia, Fhet: run", "Kaylia, Fhet", "run"),
        ("/w Kaylia,Fhet run", "Kaylia,Fhet", "run"),
        ("/w Void Sentinel, halt", "Void Sentinel", "halt"),
    ],
)
def test_someone_who_is_spoken_of_does_not_hear_the_whisper(solar, line, to, words):
    assert read_chat(line, solar.store.state(), GAME_MASTER, {}).given == {"to": to, "text": words}


def test_nothing_goes_to_everyone_that_was_plainly_not_for_them(solar):
    solar("opponent Zarg --hd 1 --hidden")
    state = solar.store.state()
    for line, voice, seat in (
        ("/me draws on Zarg", {}, GAME_MASTER),
        ("Kneel!", {"as": "Zarg the Mighty"}, GAME_MASTER),
        ("Note to self the duke did it", {}, GAME_MASTER),
        ("note The duke did it", {"to": "Kaylia"}, GAME_MASTER),
        ("test Fhet agility", {"to": "gm"}, solar.seat("Fhet")),
    ):
        with pytest.raises(DoubtfulError):
            read_chat(line, state, seat, voice)
    assert read_chat("Kneel!", state, GAME_MASTER, {"as": "Zarg"}).verb == "say"


def test_the_rooms_rolls_work_within_speech(solar):
    assert solar("::swings:: //roll-dice2-sides60 --faces 60,7")["totals"] == [67]
    assert solar("/w Kaylia /r 2d6 --faces 1,2")["totals"] == [3]


@pytest.mark.parametrize(
    "said", ["I think so", "The door", "All is lost", "everyone knows", "Kay go"]
)
def test_a_whisper_whose_name_was_forgotten_reaches_nobody(solar, said):
    solar("rename Fhet 'Ilse the Red'")
    solar.refuses(f"/w {said}", UnreadableError)
    assert "whispers to Ilse the Red" in solar(f"/w Ilse {said}")["text"]
