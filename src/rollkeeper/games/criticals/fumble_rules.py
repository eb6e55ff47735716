"""The two critical-miss tables. A row's steps name what is carried out, in order."""

from rollkeeper.plugin.values import frozen

LONGEST_CHAIN = 5
"""How many stray attacks may follow one from another before the game master decides."""
BREAKS_UP_TO = 10


@frozen
class FumbleRow:
    high: int | None
    """The row's highest d100, or None for the last row."""
    text: str
    steps: tuple[str, ...] = ()


STEPS = {
    "wide-open": "The next attack on them ignores armour, or does double if they have none.",
    "stray-blow": "Someone nearby, at random, takes (dice)d6. If alert they dodge against 20, "
    "and a 1 makes it a critical hit.",
    "throw-weapon": "A throwable weapon flies off; any other breaks on 10 or less on a d20.",
    "hit-companion": "An adjacent companion takes (dice)d6, critical on a 6; with none, they "
    "take (dice/2)d4 and are wide open.",
    "predicament": "They lose 5 × 1d4 sides on every action until it is put right.",
    "hit-self": "They take (dice)d6, critical on a 6.",
    "random-target": "They attack again, at a random target.",
    "unfriendly-fire": "They attack again, at a random target, with companions counted twice.",
    "drop-weapon": "It falls, and damages them if it is a thrown one or a d4 shows 1.",
    "nearest-companion": "They attack again, at the nearest companion.",
    "malfunction": "A loaded weapon or bow jams; a spell burns 3d6 more EP; anything else "
    "attacks a random companion, through armour.",
    "backfire": "A bow or thrown weapon is lost; a caster burns out and takes a roll's hits; "
    "any other weapon is ruined and hits its holder twice.",
    "worst-target": "The worst possible target takes a critical hit.",
    "disaster": "The game master says what happens.",
}
"""Each step in words, for a roll with no campaign to carry it out in."""

_NOTHING = FumbleRow(30, "An embarrassing miss, and no more.")
_WORST = FumbleRow(95, "The attack finds the one thing that it had to avoid.", ("worst-target",))
_DISASTER = FumbleRow(None, "A disaster that the table will not forget.", ("disaster",))

MELEE = (
    _NOTHING,
    FumbleRow(40, "The swing drags their guard aside.", ("wide-open",)),
    FumbleRow(50, "The blow strays toward someone close by.", ("stray-blow",)),
    FumbleRow(60, "Their grip or their weapon gives way.", ("throw-weapon",)),
    FumbleRow(70, "The swing goes wide, where a friend might stand.", ("hit-companion",)),
    FumbleRow(80, "Their own gear or body gets in the way.", ("predicament",)),
    FumbleRow(90, "The blow comes back on them.", ("hit-self",)),
    _WORST,
    _DISASTER,
)

RANGED = (
    _NOTHING,
    FumbleRow(40, "They lose track of whom they aim at.", ("random-target",)),
    FumbleRow(50, "The aim wanders, most likely toward a friend.", ("unfriendly-fire",)),
    FumbleRow(60, "It slips from their hands.", ("drop-weapon",)),
    FumbleRow(70, "The closest friend is in the line of fire.", ("nearest-companion",)),
    FumbleRow(80, "A malfunction at the worst moment.", ("malfunction",)),
    FumbleRow(90, "It fails, and violently.", ("backfire",)),
    _WORST,
    _DISASTER,
)


def fumble_row(table: tuple[FumbleRow, ...], roll: int) -> FumbleRow:
    return next(row for row in table if row.high is None or roll <= row.high)
