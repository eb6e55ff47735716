from contextlib import closing
from pathlib import Path

import pytest

from playing import CAST, Playing
from rollkeeper.errors import ForbiddenError, UnknownError
from rollkeeper.games.solar import guide
from rollkeeper.referee.offers import offers
from rollkeeper.seats.visibility import GAME_MASTER, ONLOOKER
from rollkeeper.story.chronicle import chronicle


@pytest.fixture
def play(tmp_path):
    play = Playing(tmp_path / "solo.rollkeeper", "solar")
    play(CAST["solar"])
    with closing(play.store):
        yield play


def journal(play, seat=GAME_MASTER):
    return str(list(chronicle(play.store, seat).passages))


@pytest.mark.parametrize(
    ("options", "answer", "luck"),
    [
        ("--faces 4", "yes", 4),
        ("--faces 5", "no", 3),
        ("--refuse", "no", 4),
        ("--yes-is-bad --faces 4", "no", 4),
        ("--yes-is-bad --refuse", "yes", 4),
    ],
)
def test_luck_answers_a_question(play, options, answer, luck):
    told = play(f"ask Kaylia is it dark {options}")
    assert (told["answer"], play("show Kaylia")["luck"]) == (answer, luck)
    lines = play.store.entry(told["entry"]).lines
    headlines = [line.headline.text for line in lines if line.headline and line.headline.text]
    assert headlines == [f"Is it dark? {answer.title()}."]
    assert "Is it dark?" in journal(play) and f"The answer is {answer}." in journal(play)


def test_an_answer_is_overruled_and_undone(play):
    assert play("ask Kaylia Dark? --odds")["odds"] == play("luck Kaylia --odds")["odds"]
    play("ask Kaylia Dark? --faces 6\noverrule lucky")
    assert "The answer is yes." in journal(play) and play("show Kaylia")["luck"] == 4
    play("undo\nundo")
    assert "Dark?" not in journal(play) and play("show Kaylia")["luck"] == 4


def test_a_player_asks_only_with_their_own_luck(play):
    play.refuses("ask Fhet Dark?", ForbiddenError, seat=play.seat("Kaylia"))


def test_a_lucky_break_answers_the_same_question(play):
    play("character Oru --physique 9 --agility 9 --intellect 9 --willpower 9 --archetype nimble")
    play("ask Oru Guards? --yes-is-bad --faces 6")
    again = play('invoke Oru "Lucky break" --faces 1')
    assert again["answer"] == "no" and "Guards?" in again["text"]


@pytest.mark.parametrize("line", ["draw Skies --question Dawn?", "ask Kaylia Dawn?"])
@pytest.mark.parametrize("secret", [False, True])
def test_a_question_is_as_secret_as_its_roll(play, line, secret):
    play('table-add "1-3 Fog; 4-6 Hail" --name Skies')
    play(line + " --secret" * secret)
    assert "Dawn?" in journal(play)
    assert ("Dawn?" in journal(play, ONLOOKER)) != secret


@pytest.mark.parametrize("seed", range(6))
def test_the_guided_adventure_plays_through_by_its_own_buttons(tmp_path, seed):
    play = Playing(tmp_path / "beacon.rollkeeper", "solar", seed)
    play(Path(guide.__file__).with_name("solo.txt").read_text("utf-8"))
    pressed = []
    for _ in range(200):
        found = offers(play.store.state(), GAME_MASTER)
        page = [each for each in found if each.key.startswith("guide.")]
        assert page, "The reader is left with nothing to do."
        if replies := [each for each in found if each.verb == "answer"]:
            play(replies[0].line)
            continue
        fresh = (o for o in page if (o.heading, o.label) not in pressed or o.verb == "turn")
        step = next(each for each in fresh if each.style != "form")
        play(step.line)
        pressed.append((step.heading, step.label))
        assert step.stays != step.heading.startswith("Page 11")
        if step.label == "Attack":
            assert next(iter(steps(play))) != "Attack"
        if step.verb == "turn":
            pressed = [each for each in pressed if each[1] != "Attack"]
        if step.label == "Draw an encounter":
            break
    assert "Ilse attacks" in journal(play)
    assert pressed[-1][1] == "Draw an encounter"
    assert play("show Ilse")["luck"] == 4
    told = journal(play)
    assert all(word in told for word in ("hindered", "critical", "fumble", "refuses", "Durability"))
    play.store.close()


def test_each_sample_is_made_by_its_title(served):
    solo = served.sample("solar", guide.TITLE)
    game = solo.look().state.game
    assert served.sample_of(game, guide.TITLE) and served.sample_of(game) is not solo
    with pytest.raises(UnknownError):
        served.sample("solar", "Another")


@pytest.fixture
def lamp_room(tmp_path):
    play = Playing(tmp_path / "beacon.rollkeeper", "solar")
    with closing(play.store):
        play(Path(guide.__file__).with_name("solo.txt").read_text("utf-8"))
        for _ in range(8):
            play(steps(play)["Read on"])
        play('start "The lamp room"\nturn')
        yield play


def steps(play):
    found = offers(play.store.state(), GAME_MASTER)
    return {each.label: each.line for each in found if each.key.startswith("guide.")}


def test_the_guide_leads_with_an_attack_after_the_foes_are_played(lamp_room):
    lamp_room("auto --faces 2\ncharacter Bo --roll\nluck Bo")
    assert [*steps(lamp_room)] == ["Attack", "Next turn", "Read on"]


def test_the_guide_brings_a_fallen_hero_round(lamp_room):
    lamp_room("harm party 99\nencounter")
    assert "regains" in lamp_room(steps(lamp_room)["Come round"])["text"]


def test_the_guide_follows_its_foe_and_no_players_note(lamp_room):
    lamp_room("rename Lampwarden Sweeper")
    lamp_room('note "Page 10. Mine."', lamp_room.seat(lamp_room("show")["turn"]))
    assert "Sweeper" in steps(lamp_room)["Attack"]
    lamp_room("harm Sweeper 99\nencounter\nremove fallen")
    assert [*steps(lamp_room)] == ["Read on"]


def test_the_guide_does_not_pass_over_a_foe_who_has_yet_to_act(lamp_room):
    lamp_room("turn\nundo")
    assert [*steps(lamp_room)] == ["Play the foes", "Read on"]


def test_an_undo_on_the_first_page_leaves_the_guide_open(lamp_room):
    lamp_room("undo\n" * 11)
    assert not lamp_room("notes")["notes"] and "Test Physique" in steps(lamp_room)
    lamp_room(steps(lamp_room)["Read on"])
    assert "Roll a 17" in steps(lamp_room)


def test_the_guide_follows_a_renamed_encounter_and_skips_no_page(lamp_room):
    lamp_room('undo\nundo\nprepare Top --was "The lamp room"\nnote "Page 10. Of the logbook."')
    assert steps(lamp_room)["Go in"] == "start Top"


def test_the_guide_does_not_lead_on_while_the_foes_wait(lamp_room):
    lamp_room("rule auto-foes off\nitem Ilse buckler --shield 1\nturn Lampwarden")
    assert lamp_room("auto --faces 19,...")["question"]
    assert [*steps(lamp_room)] == ["Read on"]


def test_the_guide_clears_the_beacon_and_rouses_the_hero_before_the_next_adventure(lamp_room):
    lamp_room("harm party 99\nencounter")
    for label in ("Read on", "Leave them behind", "Come round", "Begin the next adventure"):
        lamp_room(steps(lamp_room)[label])
    assert [(who["name"], who["down"]) for who in lamp_room("show")["combatants"]] == [
        ("Ilse", False)
    ]
