"""A group's own tables for criticals and fumbles."""

from rollkeeper import plugin as rk
from rollkeeper.games.blows.declaring import cause_of, usual_attack
from rollkeeper.games.blows.records import Body, DeclaredAttack


def draw_for_extreme(
    scene: rk.Scene,
    outcome: str,
    roller: Body | None,
    target: Body | None = None,
    attack: DeclaredAttack | None = None,
) -> bool:
    """Draw for a critical or fumble. False if the group has no table for it."""
    if (table := rk.own_table(scene, f"solar-{outcome}")) is None:
        return False
    total = table.roll(f"the {outcome} table")
    drawn = table.draw(total)
    line = f"The {outcome} table gives {drawn.rows[0].total}: {rk.drawn_words(drawn)}"
    # Players read the row just where they read the outcome.
    open_roll = "outcome" in scene.narration.public_result
    scene.say(line, about=roller if open_roll else None)
    # A blind roll changes no sheet, or the change would give it away.
    if scene.narration.secrecy == "blind":
        roller = target = None
    attack = attack or (usual_attack(scene, roller) if roller else None)
    cause = cause_of(scene, attack, outcome) if attack else f"a {outcome}"
    usual = target if outcome == "critical" else roller
    with scene.aside():
        table.follow(drawn, rk.RowContext(roller, target, usual, cause, attack))
    return True
