"""The pure rules, face by face."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rollkeeper import GivenDice, chances
from rollkeeper.errors import IllegalError
from rollkeeper.games.solar.attributes.rules import kept_odds
from rollkeeper.games.solar.luck.rules import refreshed
from rollkeeper.rules import solar
from rollkeeper.rules.house import HouseRules

FACES = range(1, 21)
LETTERS = {"critical": "C", "success": "s", "hindered": "h", "failure": ".", "fumble": "F"}
STACKED = HouseRules(stack_dice=True)


def row(roll, *numbers, **terms):
    """A letter for each face from 1 to 20."""
    return "".join(LETTERS[roll(GivenDice([face]), *numbers, **terms).outcome] for face in FACES)


def painted(score, difficulty, exact_wins=False):
    """The same row, laid down in bands with no comparison of a face."""
    within = ("h" * difficulty + "s" * score)[:score]
    if within.endswith("s") or (exact_wins and within):
        within = within[:-1] + "C"
    return (within + "." * 19)[:19] + "F"


@pytest.mark.parametrize(
    ("score", "difficulty", "expected"),
    [
        (8, 0, "sssssssC...........F"),
        (8, 2, "hhsssssC...........F"),
        (8, 7, "hhhhhhhC...........F"),
        (8, 8, "hhhhhhhh...........F"),
        (8, 12, "hhhhhhhh...........F"),
        (14, 3, "hhhssssssssssC.....F"),
        (1, 0, "C..................F"),
        (0, 0, "...................F"),
        (19, 0, "ssssssssssssssssssCF"),
        (20, 0, "sssssssssssssssssssF"),
        (25, 19, "hhhhhhhhhhhhhhhhhhhF"),
    ],
)
def test_a_test_reads_as_these_rows_written_out(score, difficulty, expected):
    assert row(solar.attribute_test, score, difficulty=difficulty) == expected
    assert painted(score, difficulty) == expected


@pytest.mark.parametrize("exact_wins", [False, True])
def test_every_face_against_every_score_and_difficulty(exact_wins):
    rules = HouseRules(exact_score_beats_difficulty=exact_wins)
    for score, difficulty in product([*range(23), 99], repeat=2):
        found = row(solar.attribute_test, score, difficulty=difficulty, rules=rules)
        assert found == painted(score, difficulty, exact_wins), (score, difficulty)


@pytest.mark.parametrize("subtract", [False, True])
def test_every_face_of_an_opponent_against_every_score(subtract):
    rules = HouseRules(weak_opponents_subtract=subtract)
    for hd, level, score in product(range(13), (0, 1, 2, 5, 10), range(26)):
        lead = hd - level if subtract or hd > level else 0
        expected = "F" + ("." * (score - lead) + "s" * 20)[1:19] + "C"
        assert row(solar.threat, hd, score, level=level, rules=rules) == expected


@pytest.mark.parametrize(
    ("hit_dice", "level", "difficulty"),
    [([3], 1, 2), ([3, 3], 2, 1), ([1, 6, 2], 2, 4), ([2], 2, 0), ([1], 5, 0), ([], 1, 0)],
)
def test_only_the_strongest_opponent_gives_a_difficulty(hit_dice, level, difficulty):
    assert solar.powerful_opponent(hit_dice, level) == difficulty


@pytest.mark.parametrize(
    ("better", "worse"), [(10, 9), (9, 4), (4, 3), (1, 11), (19, 20), (10, 20), (5, 15)]
)
def test_extra_dice_are_ranked_by_outcome_and_then_by_face(better, worse):
    for faces in ([better, worse], [worse, better]):
        assert solar.attribute_test(GivenDice(faces), 10, difficulty=3, positive=1).face == better
        assert solar.attribute_test(GivenDice(faces), 10, difficulty=3, negative=1).face == worse


@pytest.mark.parametrize(
    ("positive", "negative", "usual", "stacked"),
    [(0, 0, 1, 1), (2, 2, 1, 1), (3, 0, 2, 4), (1, 3, 2, 3), (2, 1, 2, 2)],
)
def test_extra_dice_cancel_and_stack_only_by_house_rule(positive, negative, usual, stacked):
    for rules, count in ((HouseRules(), usual), (STACKED, stacked)):
        dice = GivenDice([5] * 9)
        test = solar.attribute_test(dice, 10, positive=positive, negative=negative, rules=rules)
        assert len(test.faces) == count


@pytest.mark.parametrize("edge", [-2, -1, 0, 1, 2])
def test_the_formula_for_the_kept_die_agrees_with_trying_every_hand(edge):
    terms = {"positive": max(edge, 0), "negative": max(-edge, 0), "rules": STACKED}
    for rule in (
        lambda dice: solar.attribute_test(dice, 9, difficulty=3, **terms),
        lambda dice: solar.threat(dice, 4, 12, **terms),
    ):
        by_formula = {d20.face: chance for d20, chance in kept_odds(rule, edge).items()}
        assert by_formula == chances(lambda dice, rule=rule: rule(dice).face)


def test_every_pair_of_faces_in_a_resisted_test():
    def outcome(first, second):
        return solar.resisted_test(
            solar.attribute_test(GivenDice([first]), 8),
            solar.attribute_test(GivenDice([second]), 14),
        )

    counts = Counter(outcome(first, second) for first, second in product(FACES, FACES))
    # First: 8 x 6 against a failure, and 0 + 1 + ... + 7 against a lower success.
    assert counts == {"first": 48 + 28, "tie": 8, "neither": 12 * 6, "second": 244}
    assert outcome(8, 9) == "second", "a critical does not beat a higher success"


@pytest.mark.parametrize(
    ("score", "after"),
    [(1, "100000"), (2, "221111"), (3, "333222"), (4, "444433"), (5, "555554")],
)
def test_every_face_of_a_durability_roll(score, after):
    for face, left in enumerate(map(int, after), 1):
        roll = solar.durability_roll(GivenDice([face]), score)
        outcome = "holds" if left == score else "worn" if left else "depleted"
        assert (roll.outcome, roll.durability) == (outcome, left)


@pytest.mark.parametrize("score", [-1, 0, 6])
def test_a_durability_outside_1_to_5_cannot_be_rolled(score):
    with pytest.raises(IllegalError, match="1 to 5"):
        solar.durability_roll(GivenDice([1]), score)


@pytest.mark.parametrize(
    ("luck", "after"),
    [(1, "100000"), (2, "221111"), (3, "333222"), (4, "444433"), (5, "555554"), (6, "666666")],
)
def test_every_face_of_a_luck_roll(luck, after):
    for face, left in enumerate(map(int, after), 1):
        roll = solar.luck_roll(GivenDice([face]), luck)
        assert (roll.outcome, roll.luck) == ("lucky" if left == luck else "unlucky", left)


def test_no_luck_and_a_refusal_need_no_die():
    assert chances(lambda dice: solar.luck_roll(dice, 0).outcome) == {"unlucky": Fraction(1)}
    assert solar.luck_roll(GivenDice([]), 0).luck == 0
    assert solar.luck_roll(GivenDice([]), 3, refuse=True).luck == 3


@pytest.mark.parametrize(
    ("curses", "luck"), [([], 4), ([None], 1), ([3], 3), ([6], 4), ([3, 2], 2), ([3, None], 1)]
)
def test_the_harshest_curse_decides_the_refresh(curses, luck):
    assert refreshed(1, 4, curses) == luck
