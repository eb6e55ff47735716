"""The forecast benchmark's two fights, each as a loop that knows that one fight and no more."""

from collections.abc import Callable, Sequence
from random import Random

from rollkeeper.dice.hit_chart import rhydin

Attack = Callable[[int, int, int], int]
"""The damage that one does to another in a given round. The first four are the party."""


def _fights(
    trials: int, random: Callable[[], float], health: Sequence[int], begin: Callable[[], Attack]
) -> tuple[int, int]:
    """How many attacks were made, and how many fights the party won."""
    attacks = wins = 0
    for _ in range(trials):
        left, attack, number = list(health), begin(), 0
        party, foes = list(range(4)), list(range(4, len(health)))
        order = sorted(party + foes, key=lambda _: random())
        while party and foes:
            number += 1
            for who in order:
                enemies = foes if who < 4 else party
                if left[who] > 0 and enemies:
                    target = enemies[int(random() * len(enemies))]
                    attacks += 1
                    left[target] -= attack(who, target, number)
                    if left[target] <= 0:
                        enemies.remove(target)
        wins += bool(party)
    return attacks, wins


def solar(trials: int) -> tuple[int, int]:
    """A critical adds the most that the weapon can do, and a fumble gives a Negative Die."""
    random = Random(1).random
    scores, agility, hd = (13, 14, 15, 12), (8, 14, 10, 12), (0,) * 4 + (2,) + (1,) * 5
    weapons = ((6, 0), (6, 0), (6, 2), (6, 1), *[(6, 0)] * 6)

    def grade(who: int, target: int) -> int:
        """From 0 for a fumble to 3 for a critical."""
        face, power = int(random() * 20) + 1, hd[who] + hd[target] - 1
        if who >= 4:
            return 3 if face == 20 else 0 if face == 1 else 1 + (face + power > agility[target])
        return 3 if face == scores[who] else 0 if face == 20 else 1 + (power < face < scores[who])

    def begin() -> Attack:
        off_balance = [0] * len(hd)

        def attack(who: int, target: int, number: int) -> int:
            result = grade(who, target)
            if off_balance[who] >= number:
                result = min(result, grade(who, target))
            if result == 0:
                off_balance[who] = max(off_balance[who], number + int(random() * 6) + 1)
            if result < 2:
                return 0
            sides, bonus = weapons[who]
            return int(random() * sides) + 1 + bonus + (sides + bonus) * (result == 3)

        return attack

    return _fights(trials, random, (13, 10, 15, 9, 8, *[4] * 5), begin)


def arc(trials: int) -> tuple[int, int]:
    """Hits and dodges alone, with no critical hit or miss."""
    random, hits = Random(1).random, [rhydin(face) for face in range(61)]
    dice = ((2, 60), (3, 40), (2, 50), (3, 60), (3, 40), *[(2, 30)] * 5)

    def attack(who: int, target: int, number: int) -> int:
        (count, sides), guard = dice[who], dice[target][1]
        faces = [int(random() * sides) + 1 for _ in range(count)]
        if not (damage := sum(hits[face] for face in faces)):
            return 0
        dodge = int(random() * guard) + 1
        return 0 if dodge > min(max(faces), guard - max(1, guard // 20)) else damage

    return _fights(trials, random, [10 * count for count, _ in dice], lambda: attack)
