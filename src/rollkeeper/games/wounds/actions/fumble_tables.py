"""A critical miss: find its row, and carry it out."""

from dataclasses import replace

from rollkeeper.commands.tables.gifts import carry_out
from rollkeeper.commands.tables.own_tables import drawn_words, own_table
from rollkeeper.engine import harm
from rollkeeper.engine.scene import Scene
from rollkeeper.games.wounds.actions.blows import after_attack
from rollkeeper.games.wounds.actions.fumble import Fumble
from rollkeeper.games.wounds.actions.landing import blow_of
from rollkeeper.games.wounds.records import BARE, DeclaredAttack
from rollkeeper.games.wounds.rules import fumbles
from rollkeeper.games.wounds.rules.house import WoundRules
from rollkeeper.games.wounds.rules.severity import has_criticals, has_severity
from rollkeeper.tables import RowEffect


def roll_fumble(scene: Scene, attack: DeclaredAttack, count: int = 1) -> None:
    """`count` is the number of bare dice, which have no sheet to say it."""
    if not has_criticals(scene.rules_of(WoundRules)):
        return
    # No row comes back to the first target, so a waiting row must not depend on them.
    fumble = Fumble(scene, replace(attack, target=attack.attacker))
    bare = attack.attacker == BARE
    if not has_severity(scene.rules_of(WoundRules)):
        if bare:
            scene.say("The game master says how it goes wrong.")
        else:
            fumble.leave_to_referee(f"How does {fumble.attacker.name}'s attack go wrong?")
    elif blow_of(scene, attack).fun:
        amount, how = scene.amount(f"{fumble.dice}d6", "the backfire")
        harm.hurt(scene, fumble.attacker, scene.ruled("damage", amount), temporary=True, how=how)
    else:
        _from_table(scene, attack, count)


def _from_table(scene: Scene, attack: DeclaredAttack, count: int) -> None:
    kind = "ranged" if attack.ranged else "melee"
    own = own_table(scene, f"{kind}-fumble")
    rows, purpose = fumbles.RANGED if attack.ranged else fumbles.MELEE, "the critical miss"
    starts = [row.high + 1 for row in rows if row.high]
    face = own.roll(purpose) if own else scene.total("1d100", purpose, starts)
    roll = scene.ruled_total(own.die if own else "1d100", face, "severity")
    how = "" if roll == face else f" (overruled from {face})"
    context = after_attack(scene, attack, critical=False, count=count)

    def tell(total: int, text: str) -> None:
        scene.say(f"{kind.title()} critical miss {total}{how}: {text}")
        # A critical hit that the row causes has a band too, which is not this d100's.
        scene.report(severity=total, band=None, modifiers={})

    if own:
        drawn = own.draw(roll)
        tell(drawn.rows[0].total, drawn_words(drawn))
        own.follow(drawn, context)
    else:
        row = fumbles.fumble_row(rows, roll)
        tell(roll, row.text)
        carry_out(scene, [RowEffect("built-in", step=name) for name in row.steps], context)
