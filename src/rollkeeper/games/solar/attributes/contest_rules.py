"""The Resisted Test."""

from rollkeeper.games.solar.attributes.rules import D20

OUTCOMES = ("first", "second", "tie", "neither")


def standing(test: D20) -> int:
    """What a test is worth in a contest: its face, or 0 if it failed."""
    return test.face if test.succeeded else 0


def winner(first: int, second: int) -> str:
    if first == second:
        return "tie" if first else "neither"
    return "first" if first > second else "second"


def resisted_test(first: D20, second: D20) -> str:
    """Who wins with these two tests: first, second, tie or neither."""
    return winner(standing(first), standing(second))
