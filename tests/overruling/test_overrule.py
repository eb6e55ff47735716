"""An overruling judges a roll as it stood, and takes back all that followed and only that."""

import pytest

from rollkeeper.errors import IllegalError
from rollkeeper.model.records import Effect, Item
from rollkeeper.model.waiting import Call
from rollkeeper.seats.entry_views import entry_view
from rollkeeper.seats.visibility import GAME_MASTER
from rollkeeper.story.journal import journal_chunks


def vitality(play, name="Void"):
    return play(f"show {name}")["vitality"]


@pytest.mark.parametrize(
    ("roll", "call", "ruling"),
    [
        ("test Kaylia intellect --faces 17", "call intellect Kaylia --difficulty 6", "success"),
        ("luck Kaylia --faces 6", "call luck Kaylia --stakes later", "lucky"),
    ],
)
def test_a_later_call_is_neither_read_nor_answered(solar, roll, call, ruling):
    entry = solar(roll)["entry"]
    solar(call)
    told = solar(f"overrule {ruling} --entry {entry}")
    assert "Difficulty" not in told["text"] and "later" not in told["text"]
    assert len(solar.store.state().all(Call)) == 1


def test_a_later_effect_throws_no_new_die(solar):
    hit = solar("attack Kaylia Void --faces 5,4")
    solar("effect Kaylia dazed --kind negative")
    ruled = solar(f"overrule --damage 1 --entry {hit['entry']}")
    assert (ruled["faces"], vitality(solar)) == ([5, 4], 11)


@pytest.mark.parametrize(
    ("since", "damage", "left"),
    [
        ("attack Fhet Void --faces 5,3", 1, 8),
        ("rename Void Husk\nrename Husk Void Husk\nremove Fhet\nrule stack-dice on", 1, 11),
        ("harm Void 20", 1, 0),
        ("harm Void 9", 1, 2),
        ("heal Void 6", 6, 12),
        ("heal Void 6", 7, 11),
        ("set Void vitality 5", 1, 5),
        ("harm Void 3\nundo", 6, 6),
    ],
)
def test_the_difference_is_counted_through_all_that_followed(solar, since, damage, left):
    entry = solar("attack Kaylia Void --faces 5,4")["entry"]
    before = solar(since) and solar.records()
    solar(f"overrule --damage {damage} --entry {entry}")
    assert vitality(solar) == left
    solar("undo")
    assert solar.records() == before


def test_the_present_is_told_where_it_differs(solar):
    entry = solar("harm Void 4")["entry"]
    told = solar(f"harm Void 3\noverrule --damage 1 --entry {entry}")
    assert told["text"].endswith("since, Void Sentinel has 8 of 12 Vitality.")
    assert told["vitality"] == 8


def test_a_newer_test_keeps_its_push(solar):
    entry = solar("test Kaylia agility --faces 17")["entry"]
    solar(f"test Kaylia intellect --faces 18\noverrule success --entry {entry}")
    assert "Intellect" in solar("push Kaylia --faces 2")["text"]


def test_a_warning_in_between_does_not_keep_a_push_open(solar):
    entry = solar("test Kaylia agility --faces 17")["entry"]
    solar(f"warn Kaylia she falls\noverrule success --entry {entry}")
    assert "only a failure" in solar.refused("push Kaylia")


@pytest.mark.parametrize(
    ("faces", "since", "left"),
    [("19", "push Kaylia --faces 5,3", 10), ("8", "answer maximum --faces 3", 10)],
)
def test_a_push_or_an_answer_goes_with_the_result_that_it_followed(solar, faces, since, left):
    entry = solar(f"attack Kaylia Void --faces {faces}")["entry"]
    later = solar(since)["entry"]
    told = solar(f"overrule success --entry {entry} --faces 2")["text"]
    assert (vitality(solar), "Taken back with it" in told) == (left, True)
    assert solar("log")["entries"][later - 1]["overruled"]
    assert "taken back" in solar.refused(f"overrule --damage 1 --entry {later}")
    solar("undo")
    assert not solar("log")["entries"][later - 1]["overruled"]


@pytest.mark.parametrize(
    ("roll", "since", "ruling"),
    [
        ("attack Kaylia Void --faces 19", "remove Void", "success"),
        ("attack Kaylia Void --faces 5,1", "attack Void Fhet --faces 3", "--damage 12"),
        ("buy Kaylia flare --faces 1", "consume Kaylia flare", "short"),
        ("buy Fhet rifle --faces 1", "attack Fhet Void --faces 5,2", "short"),
        ("luck Kaylia --faces 6", "luck Kaylia --faces 4", "lucky"),
    ],
)
def test_later_play_that_depends_on_the_roll_is_named(solar, roll, since, ruling):
    entry, later = solar(roll)["entry"], solar(since)["entry"]
    assert f"Entry {later} (" in solar.refused(f"overrule {ruling} --entry {entry}")


@pytest.mark.parametrize("fate", ["lives", "dies"])
def test_a_lethal_blow_can_be_taken_back_after_its_answer(hits, fate):
    blow = hits("round\nstrike Brann Ogre --type cutting --faces 60,45,1,100")["entry"]
    turn = hits(f"answer {fate}\nturn\nturn\nshow")
    hits(f"overrule miss --entry {blow}")
    ogre, now = hits("show Ogre"), hits("show")
    assert (ogre["hp"], ogre["effects"], ogre["departed"]) == (60, [], "")
    assert (now["round"], now["turn"]) == (turn["round"], turn["turn"])


def test_only_the_blood_of_that_wound_comes_back(hits):
    cut = "strike Brann Ogre --type cutting --faces 60,2,5,55"
    first = hits(f"set Ogre max-hp 200\n{cut}")["entry"]
    hits(f"{cut}\nround --faces 6,1\nround --faces 5,2")
    hits(f"overrule dodged --entry {first}")
    assert hits("show Ogre")["hp"] == 200 - 20 - 1 - 2
    hits(f"overrule --damage 4 --entry {first + 1}")
    assert hits("show Ogre")["hp"] == 200 - 4 - 1 - 2
    assert "leaving 193 of 200" in "".join(journal_chunks(hits.store, GAME_MASTER, "markdown"))


def test_a_new_wound_bleeds_for_the_rounds_since_and_keeps_those_dice(hits):
    blow = hits("strike Brann Ogre --type cutting --faces 60,2,5,10")["entry"]
    ruled = hits(f"round\nround\noverrule --severity 55 --entry {blow} --faces 6,4")
    assert hits("show Ogre")["hp"] == 60 - 20 - 6 - 4
    hits(f"overrule --damage 1 --entry {ruled['entry']}")
    assert hits("show Ogre")["hp"] == 60 - 1 - 6 - 4


def test_a_later_blow_on_dice_that_the_wound_had_shrunk_stands(hits):
    blow = hits("strike Brann Ogre --faces 60,2,5,55")["entry"]
    hits(f"strike Ogre Brann --faces 19,19,19,3\noverrule dodged --entry {blow}")
    assert [hits(f"show {name}")["hp"] for name in ("Brann", "Ogre")] == [37, 60]


@pytest.mark.parametrize(
    ("faces", "ruling", "left"), [(1, "short", {"flare": 10}), (6, "bought", {"flare": 11})]
)
def test_an_overruled_purchase_changes_the_pile_by_that_purchase(solar, faces, ruling, left):
    entry = solar(f"item party flare --count 10\nbuy Fhet flare --faces {faces}")["entry"]
    solar(f"give party Fhet flare\noverrule {ruling} --entry {entry}")
    assert {each["name"]: each["count"] for each in solar("show Fhet")["gear"]} == left


def test_foes_that_a_ruling_brings_in_take_no_name_twice(solar):
    solar('opponent R --hd 1 --count 2 --in Den\ntable-add "1 Calm; 2 {start Den}" --name Way')
    entry = solar("draw Way --faces 1")["entry"]
    hurt = solar("opponent R --hd 2 --count 2\nharm R 1 3")["entry"]
    assert f"Entry {hurt} (" in solar.refused(f"overrule --total 2 --entry {entry}")
    solar(f"undo\noverrule --total 2 --entry {entry}")
    names = [each["name"] for each in solar("show")["combatants"]]
    assert sorted(names[3:]) == ["R 1", "R 2", "R 3", "R 4"]


@pytest.mark.parametrize(
    ("roll", "fine", "impossible"),
    [
        ("roll 2d6", 12, 13),
        ("roll 2d6", 2, 1),
        ("roll 1d6*2", 12, 7),
        ("roll 1d6!", 400, 0),
        ("harm Void 1d6", 6, 7),
        ('table-add "1-6 Dust" --name Way\ndraw Way --modifier 2', 8, 99),
        ("order Void --roll 1d20", 20, 21),
    ],
)
def test_a_total_that_the_dice_cannot_give_is_refused(solar, roll, fine, impossible):
    solar(roll)
    solar.refuses(f"overrule --total {impossible}", IllegalError, "total")
    assert str(fine) in solar(f"overrule --total {fine}")["text"]


def test_a_wound_that_both_versions_give_is_one_wound(hits):
    entry = hits("strike Brann Ogre --type cutting --faces 60,45,12,45")["entry"]
    hits("bandage Ogre full")
    wounds = hits.store.state().all(Effect)
    hits(f"overrule --damage 33 --entry {entry}")
    assert hits.store.state().all(Effect) == wounds and hits("show Ogre")["hp"] == 27


def test_an_effect_whose_fight_is_over_does_not_begin(solar):
    solar("round\nattack Kaylia Void --faces 8")
    entry = solar("answer negative --faces 2,2")["entry"]
    solar(f"encounter\noverrule --total 5 --entry {entry}")
    assert solar.store.state().all(Effect) == []


def test_one_of_several_rolls_is_named_and_never_guessed(solar):
    solar("item Fhet rope\nuse Kaylia heavy\nuse Fhet rope\nupkeep --used --faces 6,6")
    assert "Kaylia's heavy pistol and Fhet's rope" in solar.refused("overrule holds")
    solar("overrule holds --roll rope")
    assert [item.durability for item in solar.store.state().all(Item)] == [2, 3]
    solar("overrule holds --roll 1")
    assert [item.durability for item in solar.store.state().all(Item)] == [3, 3]
    solar("harm party 8\nrest --faces 1,2\noverrule --total 6 --roll Fhet")
    assert (vitality(solar, "Kaylia"), vitality(solar, "Fhet")) == (6, 8)


def test_each_of_a_group_keeps_their_own_dice(solar):
    solar("sanity party 1d6 --faces 5,19,4")
    ruled = solar("overrule failure --roll Kaylia --faces 1")
    assert ruled["faces"] == [5, 1, 19, 4]


def test_a_player_reads_the_new_result_of_their_own_secret_roll(solar):
    kaylia, fhet = solar.seat("Kaylia"), solar.seat("Fhet")
    solar("roll 1d100 --secret", kaylia)
    solar("overrule --total 76\noverrule --total 77")
    assert "= 77" in solar("log", kaylia)["entries"][-1]["text"]
    assert "77" not in str([each["text"] for each in solar("log", fhet)["entries"]])


@pytest.mark.parametrize(("harm", "ruled"), [(1, 20), (20, 1)])
def test_each_keeps_their_die_in_a_group_that_the_ruling_makes_larger_or_smaller(
    solar, harm, ruled
):
    roll = solar(f"harm Fhet 99\nharm Kaylia 1d20 --faces {harm}")["entry"]
    solar("rest fallen --faces " + ("6,4" if harm == 20 else "4"))
    solar(f"overrule --total {ruled} --entry {roll}" + (" --faces 6" if harm == 1 else ""))
    assert solar("show Fhet")["vitality"] == 4
    assert solar("show Kaylia")["vitality"] == (6 if harm == 1 else 12)


def test_players_are_told_of_the_health_that_a_hidden_attackers_miss_gives_back(hits):
    hits("set Ogre hidden on\nstrike Ogre Brann --faces 25,20,16,3\noverrule miss")
    told = hits("log", hits.seat("Brann"))["entries"][-1]["text"]
    assert "Brann has 40 of 40 HP." in told and "Ogre" not in told


def test_a_secret_overruling_revises_a_later_roll_only_for_those_who_know_of_it(solar):
    roll = solar("luck Kaylia --secret --faces 6")["entry"]
    later = solar.store.entry(solar("luck Kaylia --faces 6")["entry"])
    solar(f"overrule lucky --entry {roll}")
    for name, luck in (("Kaylia", "Luck 4"), ("Fhet", "Luck 3")):
        seat = solar.seat(name)
        assert luck in entry_view(seat, solar.store.standing(later)).revised.text
        assert f"{luck}: 6, unlucky" in "".join(journal_chunks(solar.store, seat, "markdown"))
