"""One player's secret is not another's."""

import pytest

from rollkeeper.seats.visibility import ONLOOKER


@pytest.fixture
def ann(solar):
    return solar.seat("Kaylia")


@pytest.fixture
def ben(solar):
    return solar.seat("Fhet")


def latest(play, seat):
    return play("log --limit 1", seat)["entries"][0]


def faces(entry):
    return [face for throw in entry["throws"] for face in throw["faces"]]


def test_each_sees_only_their_own_part_of_a_secret_test(solar, ann, ben):
    number = solar("roll 1d6\nsanity party --secret --faces 19,2,20,3")["entry"]
    for seat, other, rolled in ((ann, "Fhet", [19, 2]), (ben, "Kaylia", [20, 3])):
        entry = latest(solar, seat)
        assert (faces(entry), entry["secret"]) == (rolled, True)
        assert other not in str([entry, solar("recap", seat)])
    assert "Kaylia lost 2" in solar("recap", ann)["text"]
    assert latest(solar, ONLOOKER)["entry"] < number
    for line in ("undo", "redo", f"overrule success --entry {number} --roll Fhet"):
        solar(line)
        assert "Kaylia" not in latest(solar, ben)["text"] and "Fhet" in latest(solar, ben)["text"]
        assert not any(word in str(latest(solar, ann)) for word in ("Fhet", "success"))


def test_one_secret_call_keeps_only_its_own_part_of_an_open_test(solar, ann, ben):
    solar("call sanity Kaylia --secret\nsanity party --faces 19,2,4")
    assert faces(latest(solar, ann)) == [19, 2, 4]
    assert faces(latest(solar, ben)) == [4] and "Kaylia" not in str(latest(solar, ben))
    solar("overrule success --roll Kaylia")
    assert "Kaylia" not in str(latest(solar, ben))
    assert "outcome" not in latest(solar, ben)["text"]


def test_a_secret_call_tells_nobody_who_else_is_called_on(solar, ann):
    for line in ("call luck --secret", "withdraw"):
        solar(line)
        assert "Kaylia" in latest(solar, ann)["text"] and "Fhet" not in str(latest(solar, ann))


def test_answering_everything_at_once_shares_no_secret(solar, ann, ben):
    solar("attack Kaylia Void --secret --faces 20\nattack Fhet Void --secret --faces 20")
    solar("answer --all")
    assert "Which fumble does Kaylia" in latest(solar, ann)["text"]
    assert "Fhet" not in latest(solar, ann)["text"] and latest(solar, ann)["result"] == {}
    assert "Kaylia" not in latest(solar, ben)["text"]


def test_only_the_game_master_reads_the_chances_of_a_call_for_luck(solar, ann):
    assert "%" in solar("call luck")["text"] and "%" not in latest(solar, ann)["text"]


def test_both_hear_who_won_when_the_second_rolls_in_secret(solar, ann, ben):
    solar("contest Kaylia Fhet agility\ntest Kaylia agility --faces 15")
    number = solar("test Fhet agility --secret --faces 11")["entry"]
    for seat in (ann, ONLOOKER):
        entry = latest(solar, seat)
        assert (entry["text"], entry["throws"], entry["result"]) == ("Fhet wins.", [], {})
    assert faces(latest(solar, ben)) == [11]
    assert "contest_odds" not in solar("push Kaylia --odds", ann)
    assert "contest_odds" in solar("push Kaylia --odds")
    solar(f"overrule failure --entry {number}")
    assert latest(solar, ann)["text"] == "Neither succeeds."


def test_the_odds_of_a_push_count_an_open_face(solar, ann):
    solar("resist Kaylia Fhet agility --faces 15,3")
    assert "contest_odds" in solar("push Kaylia --odds", ann)


def test_a_new_verdict_is_heard_when_a_secret_first_roll_is_overruled(solar, ann):
    number = solar("contest Kaylia Fhet agility\ntest Fhet agility --secret --faces 11")["entry"]
    solar("test Kaylia agility --faces 5")
    solar(f"overrule failure --entry {number}")
    assert latest(solar, ann)["text"] == "Kaylia wins."
