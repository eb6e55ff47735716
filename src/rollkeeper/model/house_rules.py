"""House rules: the settings that a group may change. Each game adds its own to these."""

from collections.abc import Mapping
from dataclasses import Field, field, fields
from functools import lru_cache
from typing import Any, Literal, TypeVar, get_type_hints

from rollkeeper.dice.hit_chart import rhydin
from rollkeeper.dice.syntax import Chart
from rollkeeper.frozen import frozen_kw

T = TypeVar("T")


def house_rule(default: T, does: str, **reading: Any) -> T:
    """Declare a bool, Literal or str rule. A Literal may have `aliases`, and a str a `check`.

    With `in_fights=False`, a forecast's dialog does not offer to compare it.
    """
    return field(default=default, metadata={"does": does, **reading})


@frozen_kw
class CommonRules:
    """The house rules of every game."""

    dialect: Literal["default", "roll20", "foundry", "avrae"] = house_rule(
        "default", "Whose reading of dice notation wins where tools disagree."
    )
    players_give_faces: bool = house_rule(
        False, "Players at the live table may type in dice that they rolled by hand."
    )
    players_undo: bool = house_rule(
        False, "Players at the live table may undo their own latest action."
    )
    foe_numbers: bool = house_rule(
        False, "Players see the numbers of foes and neutrals, and get every chance against them."
    )
    auto_foes: bool = house_rule(
        False, "The referee plays the foes whenever their turn comes.", in_fights=False
    )
    no_game_master: bool = house_rule(
        False,
        "Players answer the game master's questions, run the fights, rest and undo.",
        in_fights=False,
    )

    @property
    def chart(self) -> Chart:
        """What each face scores where dice notation counts hits."""
        return rhydin


H = TypeVar("H", bound=CommonRules)


def type_of(kind: type[CommonRules], rule: Field[Any]) -> Any:
    """Under `from __future__ import annotations` a field's own type is only a string."""
    return get_type_hints(kind)[rule.name] if isinstance(rule.type, str) else rule.type


def read_rules(kind: type[H], saved: Mapping[str, object]) -> H:
    """Build the rules from saved values. An old campaign may hold another game's: ignore those."""
    rules: H = _read(kind, *saved.items())  # type: ignore[arg-type]
    return rules


@lru_cache(maxsize=64)
def _read(kind: Any, *saved: tuple[str, object]) -> Any:
    known = {each.name for each in fields(kind)}
    return kind(**{name: value for name, value in saved if name in known})
