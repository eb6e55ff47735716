"""What a handler can do to a combatant: harm, effects, items and turns."""

from rollkeeper.play.effects.effects import (
    add_effect,
    as_secret_as,
    die,
    end_effect,
    end_effects,
    for_rounds,
    tell_of,
)
from rollkeeper.play.effects.verbs import AddEffect, choose_effect
from rollkeeper.play.foes.turns import owes_a_blow
from rollkeeper.play.harm.health import (
    FULL,
    and_is,
    health_words,
    hurt,
    restore,
    restore_pool,
    shift,
    tell_health,
)
from rollkeeper.play.harm.verbs import Heal, Rest, Treatment
from rollkeeper.play.items.piles import obtain, single_out, use_up
from rollkeeper.play.turns.acting import UNARMED, check_standing, spending_turn, tell_idle

__all__ = [
    "FULL",
    "UNARMED",
    "AddEffect",
    "Heal",
    "Rest",
    "Treatment",
    "add_effect",
    "and_is",
    "as_secret_as",
    "check_standing",
    "choose_effect",
    "die",
    "end_effect",
    "end_effects",
    "for_rounds",
    "health_words",
    "hurt",
    "obtain",
    "owes_a_blow",
    "restore",
    "restore_pool",
    "shift",
    "single_out",
    "spending_turn",
    "tell_health",
    "tell_idle",
    "tell_of",
    "use_up",
]  # fmt: skip
