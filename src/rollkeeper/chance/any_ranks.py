"""The sum of the kept dice, for faces of any weight and score.

`faces` run from the best, and `places` are the kept ones counted from the best die. Each method
conditions on the face of the last die that matters, so it never lists hands.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import comb, log2
from operator import add

from rollkeeper.chance.budget import product_price, step_price
from rollkeeper.chance.packing import dense, pack, slot_width, sparse, times_series, unpack
from rollkeeper.chance.powers import power_method
from rollkeeper.chance.sums import Shape
from rollkeeper.chance.weights import Weights, tallied

_SHORT_RUN = 2


def best_one(faces: list[tuple[int, int]], count: int) -> Weights:
    """The best die shows a face when all show it or worse, and not all show worse."""
    found: Weights = {}
    within = before = 0
    for score, ways in reversed(faces):
        within += ways
        every = within**count
        found[score] = found.get(score, 0) + every - before
        before = every
    return found


def from_worst_price(faces: int, end: int, shape: Shape, heaviest: int) -> float:
    packed = shape.size * (shape.bits + 8)
    move = step_price(packed / 8)
    if heaviest > 1:
        move += product_price(packed / 12, heaviest.bit_length())
    shift = 300 + step_price(packed * 0.7) + product_price(shape.bits, shape.bits / 4)
    moves = (faces - 2) * end * end / 2 + 4 * end
    return moves * move + faces * end * shift + 2 * shape.size * step_price(shape.bits)


def from_worst(faces: list[tuple[int, int]], count: int, places: Sequence[int]) -> Weights:
    """For scores that only rise or only fall. Deals the dice onto the faces, worst face first.

    With j dice still to deal, the scores of the kept dice so far are counted from the present face.
    If no kept die were on an earlier face, that would pack to comb(count, j) * dealt^(count - j),
    as it does from j = `end` on. `extra[j]` is the difference, so only `end` integers are needed.
    """
    end, kept = places[-1] + 1, len(places)
    *better, (score, dealt) = faces
    width = slot_width(sum(ways for _, ways in faces) ** count)
    slot, sign = 8 * width, 1 if faces[0][0] < score else -1
    states = [
        (j, comb(count, j), slot * (kept - bisect_left(places, j))) for j in reversed(range(end))
    ]
    # Dealing onto a face turns the polynomial in j from p(z) to p(z + ways), by these moves. The
    # last face takes all the dice that are left, which needs only the first sweep.
    last_moves = range(end - 2, -1, -1)
    sweeps = range(end - 1, 0, -1) if len(better) > 1 else ()
    all_moves = [j for size in sweeps for j in last_moves[:size]]
    extra, left = [0] * end, len(better)
    for run in _runs(better[::-1], -sign) if end == kept else [better[::-1]]:
        # What is long already can cross a run of like faces in one step, while the rest is short.
        long, extra = (extra, [0] * end) if len(run) > _SHORT_RUN else ([], extra)
        distance = abs(score - run[-1][0])
        for following, ways in run:
            gap, power, left = abs(score - following), dealt ** (count - end), left - 1
            for j, choices, shift in states:
                power *= dealt
                plain = choices * power
                extra[j] = ((extra[j] + plain) << shift * gap) - plain
            moves = all_moves if left else last_moves
            for j in moves:
                extra[j] += extra[j + 1] if ways == 1 else extra[j + 1] * ways
            score, dealt = following, dealt + ways
        if any(long):
            long = [long[j] << shift * distance for j, _, shift in reversed(states)]
            for j in moves:
                long[j] += times_series(long[j + 1] * ways, len(run), slot, 1)
            extra = list(map(add, extra, long))
    return sparse(unpack(extra[0] + dealt**count, width), score * kept, sign)


def _runs(faces: list[tuple[int, int]], step: int) -> list[list[tuple[int, int]]]:
    """Faces in a row that weigh the same, and whose scores are a step apart."""
    runs = [faces[:1]]
    for (before, weight), face in pairwise(faces):
        if face == (before + step, weight):
            runs[-1].append(face)
        else:
            runs.append([face])
    return runs


def face_by_face_price(faces: int, end: int, shape: Shape, wide: int) -> float:
    packed = shape.size * (shape.bits + 8)
    steps = end * (end + 5) / 2
    each = 600 + step_price(packed) + product_price(packed / 5, shape.bits / 4)
    return steps * (faces * each + wide * product_price(packed / 3, packed / 3))


def face_by_face(
    faces: list[tuple[Weights, int]], sign: int, count: int, places: Sequence[int]
) -> Weights:
    """Any dice and any places. `better[j]` packs the scores of j dice on the faces so far."""
    end, chosen = places[-1] + 1, set(places)
    kept_before = list(accumulate((place in chosen for place in range(end)), initial=0))
    kept = len(places)
    worse = sum(ways for _, ways in faces)
    width = slot_width(worse**count * max(sum(each.values()) for each, _ in faces) ** kept)
    # Counting from the best score keeps the integers short until the last faces.
    rows = [{sign * score: ways for score, ways in scores.items()} for scores, _ in faces]
    origin = min(map(min, rows))
    better, found = [1] + [0] * (end - 1), 0
    for row, (_, ways) in zip(rows, faces, strict=True):
        worse -= ways
        shift, body = 8 * width * (min(row) - origin), pack(dense(row), width)
        bodies = [body**times for times in range(kept + 1)]
        for dice, closing in enumerate(_closing_ways(ways, worse, count, end)):
            times = kept - kept_before[dice]
            found += (better[dice] * (closing * bodies[times])) << shift * times
        for dice in range(end - 1 if worse else 0, 0, -1):
            for earlier in range(dice):
                times = kept_before[dice] - kept_before[earlier]
                factor = comb(dice, earlier) * ways ** (dice - earlier) * bodies[times]
                better[dice] += (better[earlier] * factor) << shift * times
    return sparse(unpack(found, width), sign * origin * kept, sign)


def _closing_ways(ways: int, worse: int, count: int, end: int) -> list[int]:
    """For each j below `end`: the ways for j dice to be better than a face that fills up to `end`.

    The j dice are only chosen here. Of the others, at most `count - end` are worse than the face.
    """
    spare = count - end
    found = []
    others, too_many = (ways + worse) ** spare, worse ** (spare + 1)
    choices = comb(count, end)
    for more in range(1, end + 1):
        others = (ways + worse) * others - too_many
        too_many = too_many * (ways * (spare + more)) // more
        choices = choices * (end - more + 1) // (spare + more)
        found.append(choices * others)
    return found[::-1]


def dropping_price(faces: list[tuple[int, int]], count: int, kept: int, shape: Shape) -> float:
    if shape.span > 10**7:
        return float("inf")
    die = tallied(faces)
    power, _ = power_method([(dense(die), kept + 1)])
    packed = shape.size * (shape.bits + 8)
    packing = 3 * shape.size * step_price(shape.bits)
    dropped = count - kept
    growing = len(die) * (2 * step_price(packed) + product_price(packed, shape.bits / count)) / 2
    factor = dropped * (log2(count) + shape.bits / count) / 2
    adding = 2 * step_price(packed) + product_price(packed, factor) / 2
    each = 10_000 + power + packing + (dropped - 1) * growing + dropped * adding
    return len(faces) * each / 2


def dropping(faces: list[tuple[int, int]], count: int, kept: int) -> Weights:
    """For dropping a few of many, since it takes a step for each dropped die and not each kept.

    With b dice worse than face t, b below the number dropped, the rest show t or better. Taking
    t off for each further dropped die is right unless too few show t, and the term that takes
    off the next worse face cancels exactly those hands.
    """
    scores = [score for score, _ in faces]
    worse, dropped = sum(ways for _, ways in faces), count - kept
    width = slot_width(worse**count)
    slot, found = 8 * width, 0
    # Until they cancel, the terms reach below the lowest total.
    origin = kept * min(scores) - dropped * (max(scores) - min(scores))
    die: Weights = {}
    for (score, ways), following in zip(faces, [*scores[1:], None], strict=True):
        die[score] = die.get(score, 0) + ways
        worse -= ways
        low, fewest = min(die), count if following is None else kept + 1
        power = pack(power_method([(dense(die), fewest)])[1](), width)
        for dice in range(fewest, count + 1):
            if dice > fewest:
                power = sum((power * each) << slot * (value - low) for value, each in die.items())
            term, start = power * (comb(count, dice) * worse ** (count - dice)), dice * low - origin
            found += term << slot * (start - score * (dice - kept))
            if following is not None:
                found -= term << slot * (start - following * (dice - kept))
    return sparse(unpack(found, width), origin)
