import pytest

from ringside import dice, effects, fumble, losses, questions
from rollkeeper.errors import IllegalError
from rollkeeper.games.criticals import fumble_rules


def test_both_tables_change_rows_at_the_same_faces():
    for table in (fumble_rules.MELEE, fumble_rules.RANGED):
        rows = [fumble_rules.fumble_row(table, roll) for roll in range(1, 101)]
        changes = [roll for roll in range(2, 101) if rows[roll - 1] != rows[roll - 2]]
        assert changes == [31, 41, 51, 61, 71, 81, 91, 96]


def test_to_30_nothing_follows_and_no_modifier_applies(band):
    before = band.records()
    assert fumble(band, 30, "--type impaling")["severity"] == 30
    assert band.records() == before


@pytest.mark.parametrize(("armor", "opened", "after"), [(0, 8, 4), (3, 4, 1)])
def test_31_to_40_opens_them_to_one_attack(hits, armor, opened, after):
    hits(f"set Brann armor {armor}")
    fumble(hits, 31)
    assert [hits("strike Ogre Brann --faces 20,20,2,3")["damage"] for _ in "12"] == [opened, after]


def test_an_attack_that_misses_uses_up_the_opening(hits):
    fumble(hits, 40)
    hits("strike Ogre Brann --faces 9,9,9")
    assert effects(hits, "Brann") == []


@pytest.mark.parametrize(
    ("replies", "lost"),
    [
        (["--faces 2", "no --faces 6,2"], {"Mira": 8}),
        (["Tam Ogre --faces 1", "--faces 20,3,4"], {"Ogre": 7}),
        (["Ogre", "yes --faces 21"], {}),
        (["Tam", "yes --faces 20"], {}),
        (["nobody"], {}),
        (["--skip"], {}),
    ],
)
def test_41_to_50_hits_someone_near_who_may_dodge_against_20(band, replies, lost):
    fumble(band, 41)
    for reply in replies:
        band(f"answer {reply}")
    assert (losses(band), questions(band)) == (lost, [])


@pytest.mark.parametrize(
    "reply",
    [
        "Imp 2 Mira",
        "Mira, Imp 2",
        "mira,imp2",
        '"Imp 2" and Mi',
        '"Mira, Imp 2"',
        "Mira Imp 2 Mira",
    ],
)
def test_several_names_can_be_listed_in_any_ordinary_way(band, reply):
    band("fighter Imp --dice 1d20 --count 3")
    fumble(band, 50)
    assert "among Mira and Imp 2 shows 2" in band(f"answer {reply} --faces 2")["text"]


def test_those_who_fell_or_hid_while_the_question_waited_are_not_picked(band):
    fumble(band, 45)
    band("set Ogre hp 0\nset Mira hidden on")
    assert "Does Tam see it coming?" in band("answer")["text"]


def test_a_stray_blow_with_nobody_else_standing_asks_nothing(hits):
    hits("set Ogre hp 0")
    fumble(hits, 45)
    assert questions(hits) == []


@pytest.mark.parametrize(
    ("replies", "lost"),
    [
        ([""], {}),
        (["Mira", "no --faces 6,3"], {"Mira": 4}),
        (["Mira", "yes --faces 20,6,4"], {"Mira": 5}),
        (["Mira Ogre --faces 2", "yes --faces 21"], {}),
    ],
)
def test_51_to_60_sends_a_throwable_weapon_flying_for_half_damage(band, replies, lost):
    band("weapon Brann hatchet --throwable --bonus 3")
    fumble(band, 51)
    for reply in replies:
        band(f"answer {reply}")
    assert (losses(band), questions(band)) == (lost, [])
    band.refuses("strike Brann Ogre", IllegalError, "with")
    band("recover Brann hatchet")
    assert band("strike Brann Ogre --faces 15,2,3")["damage"] == 4


@pytest.mark.parametrize(
    ("make", "face", "breaks"),
    [
        ("", "10", True),
        ("", "11", False),
        ("--crafter 50", "10", True),
        ("--crafter 50", "50", False),
        ("--shatterproof", "", False),
    ],
)
def test_51_to_60_may_break_any_other_weapon(hits, make, face, breaks):
    hits(f"weapon Brann sabre {make}")
    fumble(hits, 60, then=face)
    assert effects(hits, "Brann") == ["broken sabre"] * breaks


@pytest.mark.parametrize(
    ("reply", "lost", "wounds"),
    [
        ("--faces 5,5", {"Mira": 10}, []),
        ("Tam --faces 6,1,55", {"Tam": 14}, ["broken bone"]),
        ("nobody --faces 3", {"Brann": 3}, []),
    ],
)
def test_61_to_70_hits_an_adjacent_companion_with_no_dodge(band, reply, lost, wounds):
    fumble(band, 61)
    band(f"answer {reply}")
    assert (losses(band), effects(band, "Tam")) == (lost, wounds)
    assert effects(band, "Brann") == ["wide open"] * ("Brann" in lost)


@pytest.mark.parametrize(("count", "d4s"), [(1, 1), (3, 1), (4, 2)])
def test_61_to_70_with_no_companion_strains_them_through_their_armour(hits, count, d4s):
    hits(f"set Brann dice {count}d60\nset Brann armor 9")
    hits(f"strike Brann Ogre --faces {'1,' * count}70,{'4,' * d4s}")
    assert (losses(hits), effects(hits, "Brann")) == ({"Brann": 4 * d4s}, ["wide open"])


@pytest.mark.parametrize(
    ("worn", "name"),
    [("helm", "slipped helm"), ("heavy-armor", "locked armour"), (None, "strained muscle")],
)
def test_71_to_80_costs_sides_on_every_action_until_put_right(hits, worn, name):
    if worn:
        hits(f"set Brann {worn} on")
    fumble(hits, 71, then="3")
    hits("round\nround\nheal Brann full\nrest")
    assert (effects(hits, "Brann"), dice(hits, "Brann")) == ([name], "2d45")
    assert "d45" in hits.refuses("strike Ogre Brann --faces 20,2,2,46", IllegalError)
    assert "d45" in hits.refuses("heal Brann --faces 46,2", IllegalError)
    hits(f"end Brann {name}")
    assert dice(hits, "Brann") == "2d60"


def test_81_to_90_hits_themselves_through_no_bonus_and_less_armour(hits):
    hits("weapon Brann sabre --bonus 5\nset Brann armor 2")
    answer = fumble(hits, 81, "--sparring", then="5,5")
    assert (answer["damage"], losses(hits)) == (0, {"Brann": 8})


def test_81_to_90_is_critical_on_a_six_and_the_answer_still_describes_the_fumble(hits):
    answer = fumble(hits, 90, "--type cutting", then="6,1,55")
    assert (answer["outcome"], answer["severity"], answer["band"]) == ("fumble", 90, None)
    assert (losses(hits), effects(hits, "Brann")) == ({"Brann": 14}, ["broken bone", "bleeding"])


@pytest.mark.parametrize("options", ["", "--ranged"])
@pytest.mark.parametrize(
    ("attack", "reply", "lost"),
    [
        ("1,2,91", "--faces 2,3,10", {"Tam": 10}),
        ("25,1,26,95", "Mira --faces 81", {"Mira": 9}),
        ("25,1,26,95", "Brann --faces 10", {"Brann": 6}),
        ("1,2,91", "nobody", {}),
    ],
)
def test_91_to_95_is_a_critical_on_the_worst_target(band, options, attack, reply, lost):
    band(f"strike Brann Ogre {options} --faces {attack}\nanswer {reply}")
    assert (losses(band), questions(band)) == (lost, [])


@pytest.mark.parametrize("options", ["", "--ranged"])
def test_96_up_waits_for_the_game_masters_words_and_blocks_nothing(hits, options):
    fumble(hits, 96, options)
    hits("strike Ogre Brann --faces 9,9,9\nanswer The bridge gives way")
    assert "The bridge gives way." in hits("log")["entries"][-1]["text"]
    assert questions(hits) == []


def test_an_unarmed_fumble_breaks_no_weapon(hits):
    hits("weapon Brann sword\nstrike Brann Ogre --with unarmed --faces 1,2,55")
    assert hits("show Brann")["effects"] == []


def test_a_thing_is_not_taken_for_someone_with_a_longer_name(hits):
    hits('fighter "Bridge Troll" --dice 2d20\nstrike Brann Ogre --faces 1,2,93')
    assert "Bridge Troll" in hits.refuses("answer bridge", IllegalError, "reply")
    assert "a thing: bridge" in hits("answer bridge --thing")["text"]
    assert hits("show Bridge")["hp"] == 20
