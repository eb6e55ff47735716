"""A critical miss: find its row, and carry it out."""

from rollkeeper import plugin as rk
from rollkeeper.games.blows.landing import blow_of
from rollkeeper.games.blows.records import BARE, DeclaredAttack
from rollkeeper.games.criticals import fumble_rules
from rollkeeper.games.criticals.fumble import Fumble
from rollkeeper.games.criticals.hits import after_attack
from rollkeeper.games.criticals.house_rules import WoundRules
from rollkeeper.games.criticals.severity_rules import has_criticals, has_severity
from rollkeeper.tables import RowEffect


def roll_fumble(scene: rk.Scene, attack: DeclaredAttack, count: int = 1) -> None:
    """Carry out a critical miss. `count` is the number of dice of a bare-dice attacker."""
    if not has_criticals(scene.rules_of(WoundRules)):
        return
    # No row needs the original target, so an open question must not depend on them.
    fumble = Fumble(scene, rk.changed(attack, target=attack.attacker))
    if not has_severity(scene.rules_of(WoundRules)):
        if attack.attacker == BARE:
            scene.say("The game master says how it goes wrong.")
        else:
            fumble.leave_to_referee(f"How does {fumble.attacker.name}'s attack go wrong?")
    elif blow_of(scene, attack).fun:
        amount, how = scene.amount(f"{fumble.dice}d6", "the backfire")
        rk.hurt(scene, fumble.attacker, scene.ruled("damage", amount), temporary=True, how=how)
    else:
        _from_table(scene, attack, count)


def _from_table(scene: rk.Scene, attack: DeclaredAttack, count: int) -> None:
    kind = "ranged" if attack.ranged else "melee"
    own = rk.own_table(scene, f"{kind}-fumble")
    rows = fumble_rules.RANGED if attack.ranged else fumble_rules.MELEE
    purpose = "the critical miss"
    starts = [row.high + 1 for row in rows if row.high]
    face = own.roll(purpose) if own else scene.total("1d100", purpose, starts)
    roll = scene.ruled_total(own.die if own else "1d100", face, "severity")
    how = "" if roll == face else f" (overruled from {face})"
    context = after_attack(scene, attack, critical=False, count=count)

    def tell(total: int, text: str) -> None:
        scene.say(f"{kind.title()} critical miss {total}{how}: {text}")
        # Clear the band and modifiers, so that those of a critical hit that the row causes are
        # not reported as this d100's.
        scene.report(severity=total, band=None, modifiers={})

    if own:
        drawn = own.draw(roll)
        tell(drawn.rows[0].total, rk.drawn_words(drawn))
        own.follow(drawn, context)
    else:
        row = fumble_rules.fumble_row(rows, roll)
        tell(roll, row.text)
        rk.carry_out(scene, [RowEffect("built-in", step=name) for name in row.steps], context)
