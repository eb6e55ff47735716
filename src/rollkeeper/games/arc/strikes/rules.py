"""One attack: hits, the dodge, and the conditions for a critical hit or miss."""

from collections.abc import Sequence
from itertools import compress

from rollkeeper.dice import Dice
from rollkeeper.dice.hit_chart import best_face, hit_chart
from rollkeeper.errors import IllegalError, LimitError
from rollkeeper.games.arc.house_rules import STANDARD, ArcRules
from rollkeeper.games.blows.rules import DAMAGE_TYPES, Blow
from rollkeeper.games.criticals.severity_rules import has_criticals
from rollkeeper.plugin.values import frozen

OUTCOMES = ("critical", "hit", "dodged", "miss", "fumble")
FEWEST_SIDES, MOST_SIDES, MOST_DICE = 2, 1000, 100
DODGE = "the dodge"
STRAY_ROLL = 20
"""What a dodge has to beat when a blow was meant for someone else."""


@frozen
class Attack:
    """An attack with `count` dice of `sides` sides on a target whose die has `target_sides`."""

    count: int
    sides: int
    target_sides: int
    damage_type: str = "crushing"
    bonus: int = 0
    armor: int = 0
    sparring: bool = False
    fun: bool = False
    oversize: int = 0
    """Size categories by which a vehicle's weapon exceeds the target."""
    forces_dodge: bool = False
    no_dodge: bool = False
    doubled: bool = False
    """The target is wide open and has no armour to lose."""
    damage: str = ""
    """Dice notation. A hit deals this roll in place of its hits."""

    def __post_init__(self) -> None:
        if self.count < 1 or min(self.sides, self.target_sides) < FEWEST_SIDES:
            raise IllegalError(f"An attack needs a die, and dice of {FEWEST_SIDES} sides or more.")
        if self.count > MOST_DICE or max(self.sides, self.target_sides) > MOST_SIDES:
            raise LimitError(f"An attack has at most {MOST_DICE} dice of {MOST_SIDES} sides.")
        if self.damage_type not in DAMAGE_TYPES:
            raise IllegalError(f"The damage type is one of {', '.join(DAMAGE_TYPES)}.")


def blow_in(attack: Attack) -> Blow:
    return Blow(**{name: getattr(attack, name) for name in Blow.__dataclass_fields__})


@frozen
class Dodge:
    face: int
    dodged: bool
    five_percent: bool
    """It succeeded only by the 5% rule."""


@frozen
class Strike:
    outcome: str
    faces: tuple[int, ...]
    hits: int
    dodge: Dodge | None
    top_faces: int
    for_critical: tuple[int, ...]
    for_fumble: tuple[int, ...]

    @property
    def conditions(self) -> tuple[int, ...]:
        """The numbered conditions that made it a critical hit or miss."""
        return {"critical": self.for_critical, "fumble": self.for_fumble}.get(self.outcome, ())

    @property
    def gist(self) -> tuple[object, ...]:
        """The fields that affect what happens next. A forecast memoises on these."""
        if self.outcome == "critical":
            return self.outcome, self.hits, len(self.for_critical), self.top_faces
        return (self.outcome, self.hits) if self.outcome in ("hit", "fumble") else ()


def read_dodge(face: int, sides: int, against: int, rules: ArcRules) -> Dodge:
    if face == 1:
        return Dodge(face, False, False)
    if face > against or (face == against and rules.dodge_ties == "defender"):
        return Dodge(face, True, False)
    spared = rules.five_percent_rule and face > sides - max(1, sides // 20)
    return Dodge(face, spared, spared)


@frozen
class StrayDodge:
    outcome: str
    dodge: Dodge


def stray_dodge(dice: Dice, sides: int, rules: ArcRules) -> StrayDodge:
    dodge = read_dodge(dice.roll(1, sides, DODGE)[0], sides, STRAY_ROLL, rules)
    if dodge.face == 1 and has_criticals(rules):
        return StrayDodge("critical", dodge)
    return StrayDodge("dodged" if dodge.dodged else "hit", dodge)


def possible(outcomes: Sequence[str], rules: ArcRules) -> tuple[str, ...]:
    """The outcomes that can occur under these house rules."""
    if has_criticals(rules):
        return tuple(outcomes)
    return tuple(outcome for outcome in outcomes if outcome not in ("critical", "fumble"))


def is_perfect(dodge: Dodge, sides: int) -> bool:
    return dodge.dodged and dodge.face == sides and not dodge.five_percent


def is_upper_quarter(hits: int, count: int, sides: int, rules: ArcRules) -> bool:
    return 4 * hits > 3 * count * best_face(rules.hit_chart, sides)


def overwhelming_face(target_sides: int) -> int:
    return 3 * (target_sides + 1) // 4


def highest_feeble_face(sides: int) -> int:
    """The last face below a quarter of the sides."""
    return (sides - 1) // 4


def is_feeble(faces: Sequence[int], sides: int, hits: int) -> bool:
    return not hits and len(faces) > 1 and max(faces) <= highest_feeble_face(sides)


def numbered(*held: bool) -> tuple[int, ...]:
    """The numbers, from 1, of the conditions that hold."""
    return tuple(compress((1, 2, 3), held))


def roll_hits(
    dice: Dice, count: int, sides: int, rules: ArcRules, purpose: str = "the attack"
) -> tuple[tuple[int, ...], int]:
    faces = tuple(dice.roll(count, sides, purpose))
    return faces, sum(map(hit_chart(rules.hit_chart), faces))


def strike(dice: Dice, attack: Attack, rules: ArcRules = STANDARD) -> Strike:
    """Roll an attack and its dodge, and judge them."""
    faces, hits = roll_hits(dice, attack.count, attack.sides, rules)
    threatens = hits > 0 or attack.forces_dodge
    dodge = None
    if threatens and rules.dodges and not attack.no_dodge:
        (face,) = dice.roll(1, attack.target_sides, DODGE)
        dodge = read_dodge(face, attack.target_sides, max(faces), rules)
    top_faces = faces.count(attack.sides)
    for_critical = numbered(
        dodge is not None and dodge.face == 1,
        top_faces > 0,
        is_upper_quarter(hits, attack.count, attack.sides, rules)
        and min(faces) >= overwhelming_face(attack.target_sides),
    )
    for_fumble = numbered(
        dodge is not None and is_perfect(dodge, attack.target_sides),
        1 in faces,
        is_feeble(faces, attack.sides, hits) and not attack.forces_dodge,
    )
    if not has_criticals(rules):
        for_critical = for_fumble = ()
    if threatens and not (dodge and dodge.dodged):
        outcome = "critical" if for_critical else "hit"
    elif for_fumble:
        outcome = "fumble"
    else:
        outcome = "dodged" if dodge else "miss"
    return Strike(outcome, faces, hits, dodge, top_faces, for_critical, for_fumble)


def usual_hp(count: int) -> int:
    return min(50, 10 * count)
