"""Whatever waits has an end, and a contest waits for both its sides."""

import pytest

from rollkeeper.errors import IllegalError
from rollkeeper.model.entry import Standing
from rollkeeper.play.waiting.roll_call import roll_calls
from rollkeeper.referee.controls import targets
from rollkeeper.referee.offers import offers
from rollkeeper.seats.entry_views import entry_view
from rollkeeper.seats.visibility import GAME_MASTER


def on_offer(play, seat=GAME_MASTER):
    return [offer.verb for offer in offers(play.store.state(), seat)]


def latest(play, seat=GAME_MASTER):
    return entry_view(seat, Standing(play.store.entry(play.store.latest())))


def panels(play):
    recent = play.store.standings(list(play.store.entries(1, play.store.latest())))
    return [
        (each.stakes, [answer[:2] for answer in each.answers.values()], each.verdict)
        for each in roll_calls(play.store.state(), GAME_MASTER, recent)
    ]


@pytest.mark.parametrize("end", ["encounter", "adventure"])
def test_what_waits_in_a_fight_lapses_with_it_and_undo_brings_it_back(solar, end):
    solar("turn\nattack Kaylia Void --faces 19\nattack Fhet Void --faces 20\ncall luck Fhet")
    before, told = on_offer(solar), solar(end)["text"]
    assert {"push", "answer", "luck"} <= set(before)
    assert set(on_offer(solar)) <= {"upkeep"}
    for words in ("too late to push", "left unanswered", "Fhet need not make a Luck Roll"):
        assert words in told
    solar.refuses("push Kaylia", IllegalError)
    solar("undo")
    assert on_offer(solar) == before


def test_a_call_outside_a_fight_lasts_the_adventure_and_lapses_as_secretly_as_it_was_made(solar):
    kaylia, fhet = solar.seat("Kaylia"), solar.seat("Fhet")
    solar("call agility Kaylia --secret\nencounter")
    assert on_offer(solar, kaylia) == ["test"]
    solar("test Fhet agility --blind --faces 19\nadventure")
    assert on_offer(solar) == []
    assert "need not" in latest(solar, kaylia).text
    assert latest(solar, fhet).lines == ["Adventure 1 begins."]


@pytest.mark.parametrize("leaving", ["remove Void", "retire Void --dead"])
def test_a_call_that_goes_with_an_opponent_is_said_to_lapse(solar, leaving):
    solar("call agility Kaylia --vs Void\ncall luck Fhet")
    told = solar(leaving)["text"]
    assert "Kaylia need not test Agility" in told
    assert "Fhet" not in told
    assert on_offer(solar).count("test") == 0


def test_letting_it_stand_withdraws_the_push_from_everyone(solar):
    kaylia = solar.seat("Kaylia")
    solar("test Kaylia agility --difficulty 3 --faces 2\nwarn Kaylia the rope snaps")
    (push,) = offers(solar.store.state(), kaylia)
    assert "Agility 8" in push.heading
    assert push.detail == "A push rolls again. If a push fails: the rope snaps."
    solar("stand Kaylia", kaylia)
    assert (on_offer(solar, kaylia), on_offer(solar)) == ([], ["allow"])
    assert "let that test stand" in solar.refused("push Kaylia")
    solar("stand Kaylia")
    assert on_offer(solar) == []


def test_removing_the_last_on_their_turn_begins_the_next_round(hits):
    hits("fighter Tam --dice 2d20\neffect Brann cut --kind bleeding --bleed 1d4\nturn Tam")
    hits("remove Tam --faces 3")
    table = hits("show")
    assert (table["round"], table["turn"], hits("show Brann")["hp"]) == (2, "Brann", 37)


def test_the_default_answer_is_the_one_marked(hits):
    hits("strike Brann Ogre --faces 60,45,1,100,...")
    (question,) = hits("show")["questions"]
    marked = [offer.label for offer in offers(hits.store.state(), GAME_MASTER) if offer.default]
    assert (question["default"], marked) == ("dies", ["Dies"])


def test_no_ally_is_a_default_target(solar):
    solar("harm Void 99\nset Fhet side rebels")
    state = solar.store.state()
    aims = targets(state, GAME_MASTER, state.loaded[solar("show Kaylia")["id"]])
    assert [aim.words for aim in aims] == ["Fhet (ally)", "Void Sentinel (down)"]


def test_each_side_rolls_a_called_contest_and_a_push_judges_it_again(solar):
    kaylia, fhet = solar.seat("Kaylia"), solar.seat("Fhet")
    solar("rule players-give-faces on")
    solar("contest Kaylia Fhet intellect --second-attribute agility --stakes drinks")
    assert "contest" not in solar("test Fhet agility --faces 9", fhet)
    assert solar("test Kaylia intellect --faces 19", kaylia)["contest"] == "second"
    assert solar("push Kaylia --faces 12", kaylia)["contest"] == "first"
    assert [words for words, _ in latest(solar, fhet).badges] == ["Success", "Kaylia wins"]
    assert panels(solar) == [
        ("drinks", [("Fhet", "success"), ("Kaylia", "success")], "Kaylia wins")
    ]
    solar("resist Kaylia Fhet agility --faces 6,11")
    assert latest(solar).badges == [("Fhet wins", "plain")]


def test_a_push_before_the_other_side_rolls_counts_and_an_opponent_gives_no_difficulty(solar):
    solar("contest Kaylia Void physique\ntest Kaylia physique --faces 19")
    assert solar("push Kaylia --faces 2")["outcome"] == "success"
    assert solar("test Void physique --faces 18")["contest"] == "first"
    first, _ = solar("contest Kaylia Fhet agility")["calls"]
    solar(f"withdraw --call {first}")
    assert solar("show")["calls"] == []


def test_a_called_sanity_test_takes_the_calls_terms_and_each_call_has_its_own_results(solar):
    solar('call sanity --loss 1d6 --difficulty 2 --stakes "the eye"\ncall luck Fhet --stakes rain')
    assert solar("sanity Kaylia,Fhet --odds")["odds"]["0"] == "4/25"
    assert solar("sanity Kaylia --faces 2,5")["lost"] == 5
    assert panels(solar) == [("the eye", [("Kaylia", "hindered")], ""), ("rain", [], "")]
    solar("allow Kaylia\nluck Fhet --refuse")
    assert [answers for _, answers, _ in panels(solar)] == [
        [("Kaylia", "success")],
        [("Fhet", "refused")],
    ]
    solar.refuses("call agility --loss 1d6", IllegalError, "loss")


TOUGH = "character Oru --archetype tough --physique 10 --agility 9 --intellect 9 --willpower 9"


def test_second_wind_is_asked_only_while_they_are_down_and_only_once(solar):
    solar(f"{TOUGH}\nharm Oru 20\nheal Oru 2")
    assert solar("show")["questions"] == []
    solar("harm Oru 20\nharm Oru 1\nencounter")
    assert len(solar("show")["questions"]) == 1


def test_an_overruling_closes_what_it_makes_needless(solar):
    healing = solar(f"{TOUGH}\nharm Oru 20\nheal Oru 1d4-1 --faces 1")["entry"]
    assert solar("show")["questions"]
    solar(f"note Later\noverrule --total 2 --entry {healing}")
    assert solar("show")["questions"] == []


SHIP = """
    vehicle Kestrel --hull 9 --maneuverability 15 --targeting 12
    board Kaylia Kestrel --pilot
"""


@pytest.mark.parametrize(
    ("failure", "since"),
    [
        ("attack Kaylia Void --faces 19", "harm Void 99"),
        ("attack Kaylia Void --faces 19", "retire Void --dead"),
        ("attack Kaylia Void --faces 19", "harm Kaylia 99"),
        (f"{SHIP}test Kaylia --piloting --faces 19", "harm Kestrel 9"),
        (f"{SHIP}test Kaylia --piloting --faces 19", "board Kaylia Kestrel --leave"),
        ("resist Kaylia Fhet physique --faces 19,5", "overrule first"),
        ("test Kaylia intellect --faces 19", "turn"),
        ("turn Fhet\ntest Kaylia intellect --faces 19", "round"),
    ],
)
def test_a_push_closes_once_it_no_longer_applies(solar, failure, since):
    solar(failure)
    assert "push" in on_offer(solar)
    solar(since)
    assert "push" not in on_offer(solar)
    solar.refuses("push Kaylia", IllegalError)
    solar("undo")
    assert "push" in on_offer(solar)


@pytest.mark.parametrize("end", ["encounter", "adventure"])
def test_the_end_of_a_fight_lands_a_hit_that_was_waiting(solar, end):
    solar("item Fhet buckler\nturn\nattack Kaylia Void --faces 8\nattack Void Fhet --faces 19")
    assert len(solar("show")["questions"]) == 2
    solar(f"{end} --faces 2,18,4")
    assert [solar(f"show {name}")["vitality"] for name in ("Void", "Fhet")] == [12 - 8, 10 - 4]
    assert solar("show")["questions"] == []


def test_a_question_of_life_or_death_outlasts_the_fight(hits):
    hits("round\nstrike Brann Ogre --faces 60,45,1,100\nencounter\nadventure")
    assert hits("answer\nshow Ogre")["departed"] == "dead"


def test_each_fights_durability_prompt_is_a_new_one(solar):
    def keys():
        solar("use Kaylia pistol\nturn\nencounter")
        seats = (GAME_MASTER, solar.seat("Kaylia"))
        return {offer.key for seat in seats for offer in offers(solar.store.state(), seat)}

    first, second = keys(), keys()
    assert len(first) == len(second) == 2 and not first & second


@pytest.mark.parametrize(
    "death",
    [
        "retire Ogre --dead",
        "effect Ogre dead",
        "strike Brann Ogre --faces 60,45,1,100\nanswer dies",
    ],
)
def test_death_is_one_state_however_it_comes(hits, death):
    hits("item Ogre rope\nfighter Pal --dice 2d20\nspar Pal Ogre")
    seat = hits.seat("Ogre")
    table = hits(f"{death}\nshow")
    assert (table["departed"], table["spar"]) == ([{"name": "Ogre", "departed": "dead"}], {})
    for line in ("strike Ogre Brann", "spar Ogre Brann", "heal Ogre 5", "consume Ogre rope"):
        assert "dead" in hits.refuses(line, IllegalError)
    assert "dead" in hits.refuses("give Ogre Brann rope", IllegalError, seat=seat)
    sheet = hits("retire Ogre --back\nshow Ogre")
    assert not sheet["departed"] and "dead" not in [each["kind"] for each in sheet["effects"]]


def test_a_call_takes_a_group_as_other_commands_do(solar):
    solar("call agility party")
    assert [call["name"] for call in solar("show")["calls"]] == ["Kaylia", "Fhet"]


def test_the_offer_of_a_push_in_a_contest_gives_the_face_to_beat(solar):
    solar("resist Kaylia Fhet agility --faces 17,6")
    (push,) = offers(solar.store.state(), solar.seat("Kaylia"))
    assert "more than 6" in push.detail
    solar("resist Kaylia Fhet agility --faces 17,8")
    assert "No push can win" in offers(solar.store.state(), solar.seat("Kaylia"))[0].detail


@pytest.mark.parametrize(
    "lines",
    [
        "set Void hidden on\nresist Kaylia Void agility --faces 17,6",
        "set Void hidden on\ncontest Kaylia Void agility\ntest Void --faces 6\n{}",
        "contest Kaylia Void agility\n{}\nset Void hidden on\ntest Void --faces 6",
        "contest Kaylia Void agility\n{}\ntest Void --secret --faces 6",
    ],
)
def test_the_offer_of_a_push_gives_no_face_that_was_rolled_unseen(solar, lines):
    solar(lines.format("test Kaylia agility --faces 17") + "\nset Void hidden off")
    (push,) = offers(solar.store.state(), solar.seat("Kaylia"))
    assert "6" not in push.detail
