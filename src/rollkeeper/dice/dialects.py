"""Where other tools read the same text differently. Only the parser looks at these."""

from typing import NamedTuple


class Dialect(NamedTuple):
    title: str = ""
    inclusive: bool = False  # > and < include their number
    counts_bare_target: bool = True  # 3d6>3 counts dice, and does not compare the sum
    ignores_bare_target: bool = False  # 3d6>3 is the plain sum
    bare_reroll: str | None = "rr"  # what r stands for
    bare_keep_matches: bool = False  # k3 keeps the 3s
    joins_repeats: bool = True  # r1r2 is one reroll of both faces
    joins_keeps: bool = False  # kh1kl1 keeps both dice
    rolls_before_keeping: bool = False  # every die is rerolled and explodes as it lands
    marks_criticals: bool = False  # cs and cf only colour a die
    explodes_on_x: bool = False  # 1d6x5 explodes on 5, and nobody means it to multiply
    caps_repeats: bool = False  # the 2 of x2>5 limits the explosions
    lone_member_keeps_dice: bool = True  # {4d6}kh3 keeps dice, not members
    lone_member_counts_dice: bool = False  # {3d20+5}>21 counts dice, not members
    tens_percentile: bool = False  # d% is 0, 10 ... 90
    keeps_any_bracket: bool = False  # (2d6+1)kh1 keeps its one member
    rounds_dice: str = "floor"  # what makes (5/2)d6 a whole number of dice
    truncates: bool = False  # a negative total is rounded up
    remainder: bool = False  # % has the sign of its left side, as in JavaScript


BY_NAME = {
    "default": Dialect(),
    "roll20": Dialect(
        "Roll20",
        inclusive=True,
        rolls_before_keeping=True,
        marks_criticals=True,
        lone_member_counts_dice=True,
        rounds_dice="round",
        remainder=True,
    ),
    "foundry": Dialect(
        "Foundry",
        ignores_bare_target=True,
        bare_reroll="ro",
        rounds_dice="ceil",
        joins_repeats=False,
        explodes_on_x=True,
        caps_repeats=True,
        lone_member_keeps_dice=False,
        remainder=True,
    ),
    "avrae": Dialect(
        "Avrae",
        counts_bare_target=False,
        bare_reroll=None,
        bare_keep_matches=True,
        joins_keeps=True,
        keeps_any_bracket=True,
        tens_percentile=True,
        truncates=True,
    ),
}
DIALECTS = tuple(BY_NAME)
