"""Random faces are fair and never dealt twice, and given faces are checked."""

import os
import random
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice

import pytest

from rollkeeper.dice import GivenDice, RandomDice, sources
from rollkeeper.errors import IllegalError, NeedsDiceError


@pytest.fixture
def entropy(monkeypatch):
    """Puts a function in place of the operating system's randomness."""
    monkeypatch.setattr(sources, "_stocks", {})
    return lambda urandom: monkeypatch.setattr(os, "urandom", urandom)


def test_even_bytes_give_every_face_equally_often(entropy):
    for sides in range(1, 256):
        stream = cycle(range(256))
        entropy(lambda size, stream=stream: bytes(islice(stream, size)))
        rounds = 256 // sides
        faces = RandomDice().roll(rounds * sides * 2, sides, "a test")
        assert Counter(faces) == dict.fromkeys(range(1, sides + 1), rounds * 2)


@pytest.mark.parametrize("seed", [None, 5])
@pytest.mark.parametrize("sides", [6, 100, 256, 300, 700_000])
def test_each_half_of_a_die_is_as_likely(entropy, sides, seed):
    entropy(random.Random(3).randbytes)
    dice = RandomDice(seed)
    faces = [face for _ in range(2000) for face in dice.roll(10, sides, "a test")]
    assert min(faces) >= 1
    assert max(faces) <= sides
    # Four standard deviations.
    assert abs(sum(face <= sides // 2 for face in faces) - 10_000) < 283


def test_a_seed_repeats_and_chance_does_not():
    def hand(seed):
        return RandomDice(seed).roll(50, 20, "a test")

    assert hand(7) == hand(7) != hand(8)
    assert hand(None) != hand(None)


def test_threads_never_get_the_same_faces():
    def hands(sides):
        return [tuple(dice.roll(16, sides, "a test")) for _ in range(1500)]

    dice, interval = RandomDice(), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(6) as pool:
            dealt = [hand for each in pool.map(hands, [100] * 4 + [1000] * 2) for hand in each]
    finally:
        sys.setswitchinterval(interval)
    assert {len(hand) for hand in dealt} == {16}
    assert len(set(dealt)) == len(dealt)


FORK = """
import os
from rollkeeper.dice import RandomDice

def hands():
    return [RandomDice().roll(20, sides, "a test") for sides in (20, 1000)]

hands()
if os.fork():
    os.wait()
print(*hands(), sep="\\n", flush=True)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
def test_a_forked_child_does_not_repeat_its_parent():
    run = subprocess.run([sys.executable, "-c", FORK], capture_output=True, check=True)
    assert len(set(run.stdout.splitlines())) == 4


def test_given_faces_say_what_is_still_needed():
    with pytest.raises(NeedsDiceError) as caught:
        GivenDice([3]).roll(3, 6, "the dodge")
    assert (caught.value.count, caught.value.sides, caught.value.purpose) == (2, 6, "the dodge")


def test_given_faces_come_before_rolled_ones():
    assert GivenDice([3], GivenDice([4, 5])).roll(3, 6, "a test") == (3, 4, 5)


@pytest.mark.parametrize("face", [0, 7, -1])
def test_an_impossible_face_is_refused(face):
    with pytest.raises(IllegalError, match=rf" {face}\b"):
        GivenDice([face]).roll(1, 6, "a test")


def test_spare_faces_are_refused():
    dice = GivenDice([1, 2])
    dice.roll(1, 6, "a test")
    with pytest.raises(IllegalError, match="leave out 2"):
        dice.finish()
