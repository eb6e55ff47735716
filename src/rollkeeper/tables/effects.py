"""What a row does to someone, written in braces in its text."""

import re
from typing import Literal, cast

from rollkeeper.chance.soundness import can_be_positive
from rollkeeper.dice import parse
from rollkeeper.dice.damage import attacks_in, with_ranges_as_dice
from rollkeeper.errors import RollkeeperError
from rollkeeper.frozen import frozen
from rollkeeper.tables.model import plain_dashes

Kind = Literal[
    "damage", "temporary", "penalty", "bleeding", "durability",
    "wide-open", "dropped", "jammed", "broken", "lost", "built-in", "item", "start", "tick",
]  # fmt: skip
Who = Literal["roller", "target"]
Scope = Literal["attacks", "melee", "actions"]
Until = Literal["turn", "attack", "healed", "ended"]


def half_dice(count: int) -> int:
    return max(1, count // 2)


def with_dice(text: str, count: int) -> str:
    """The text with (dice) and (dice/2) filled in for someone who rolls so many dice."""
    return text.replace("(dice)", str(count)).replace("(dice/2)", str(half_dice(count)))


@frozen
class RowEffect:
    kind: Kind
    amount: str = ""
    """Dice notation, not yet rolled. Only Durability's has a sign, which is the change."""
    who: Who | None = None
    """None leaves it to the occasion: a fumble falls on the roller, a critical on the target."""
    scope: Scope = "attacks"
    until: Until = "ended"
    step: str = ""
    """For the kind "built-in": the name of the game's own step that it carries out."""
    name: str = ""
    """For "item", "start" and "tick": the item, the prepared encounter or the clock."""

    @property
    def is_unspoken(self) -> bool:
        """Whether a drawn row leaves it out, as it may name what the game master keeps secret."""
        return self.kind in ("start", "tick")

    def notation(self, dice: int = 1) -> str:
        """The amount, with (dice) and (dice/2) filled in for someone who rolls so many dice."""
        return with_dice(self.amount, dice)


# Patterns are left for `re` to compile on first use, as most commands read no row.
_AIM_BEFORE = r"(?:the )?(roller|self|target)(?:'s)?:? (.+)"
_AIM_AFTER = r"(.+?),? (?:to|on|for) (?:the )?(roller|self|target)"
_PENALTY = (
    r"loses? (.+?) sides?(?: on (attacks|melee|actions))?"
    r"(?: until (?:next )?(turn|attack|healed|ended))?"
)
_BUILT_IN = r"built[- ]?in:? ([a-z -]{1,40})"
_NAMED = (
    r"(?i)(?:(?P<aim>roller|target):? )?item:? (?:(?P<amount>[0-9]\S*) )?(?P<item>.{1,80})"
    r"|start:? (?P<encounter>.{1,80})"
    r"|tick:? (?:(?P<steps>[-+]?[0-9]{1,3}) )?(?P<clock>.{1,80})"
)
_AMOUNTS: dict[Kind, str] = {
    "temporary": r"temporary(?: damage)?:? (.+)|(?:takes? )?(.+) temporary damage",
    "damage": r"damage:? (.+)|(?:takes? )?(.+) damage",
    "bleeding": r"bleed(?:s|ing)?:? (.+)",
    "durability": r"durability:? ?([-+].+)|([-+].+) durability",
}
_STATES = {"wide open": "wide-open", "wide-open": "wide-open"} | {
    f"weapon {kind}": kind for kind in ("dropped", "jammed", "broken", "lost")
}
_EXAMPLES = {
    "damage": "{damage 1d6}",
    "temporary": "{temporary damage 1d6}",
    "lose": "{lose 10 sides}",
    "sides": "{lose 10 sides}",
    "bleed": "{bleed 2}",
    "durability": "{durability -1}",
    "wide": "{wide open}",
    "weapon": "{weapon dropped}, or jammed, broken or lost",
    "built-in": "{built-in STEP}, with a step from the built-in tables",
    "item": "{item 1d6 torches}",
    "start": "{start Ambush}",
    "tick": "{tick Alarm}, or {tick 2 Alarm}",
    "table": "{table Treasure}",
    "draw": "{draw 2 from Treasure}",
}


def read_effect(words: str) -> RowEffect | None:
    """The effect that the words between two braces spell, if any."""
    if named := re.fullmatch(_NAMED, " ".join(words.split())):
        return _named(named)
    text = plain_dashes(" ".join(words.lower().split()))
    if match := re.fullmatch(_BUILT_IN, text):
        return RowEffect("built-in", who="roller", step=match[1].replace(" ", "-"))
    aim = None
    if match := re.fullmatch(_AIM_BEFORE, text):
        aim, text = match.groups()
    elif match := re.fullmatch(_AIM_AFTER, text):
        text, aim = match.groups()
    who = cast(Who | None, "roller" if aim == "self" else aim)
    if text in _STATES:
        return RowEffect(cast(Kind, _STATES[text]), who=who)
    if match := re.fullmatch(_PENALTY, text):
        scope, until = cast(Scope, match[2] or "attacks"), cast(Until, match[3] or "ended")
        return _checked(RowEffect("penalty", match[1], who, scope, until))
    for kind, pattern in _AMOUNTS.items():
        if match := re.fullmatch(pattern, text):
            return _checked(RowEffect(kind, match[1] or match[2], who))
    return None


def _named(match: re.Match[str]) -> RowEffect | None:
    if match["encounter"]:
        return RowEffect("start", name=match["encounter"])
    if match["clock"]:
        return RowEffect("tick", match["steps"] or "", name=match["clock"])
    who = cast(Who | None, match["aim"] and match["aim"].lower())
    effect = RowEffect("item", match["amount"] or "1", who, name=match["item"])
    # In {item 10-foot pole} the number is part of the name.
    whole = f"{match['amount']} {match['item']}"[:80]
    return _checked(effect) or RowEffect("item", "1", who, name=whole)


def _checked(effect: RowEffect) -> RowEffect | None:
    # {damage -3} would heal, which nobody means.
    if effect.kind != "durability" and effect.amount.startswith("-"):
        return None
    try:
        expression = parse(effect.notation())
    except RollkeeperError:
        return None
    if expression.comment or expression.needs_chart:
        return None
    if effect.kind in ("damage", "temporary") and "(dice" not in effect.amount:
        dice = with_ranges_as_dice(effect.amount)
        return effect if attacks_in(dice) == 1 and can_be_positive(dice, "default", None) else None
    return effect


def example_for(words: str) -> str:
    """The right form that is most like a misspelt one."""
    from difflib import get_close_matches

    near = (hit for word in words.lower().split()[:4] for hit in get_close_matches(word, _EXAMPLES))
    return _EXAMPLES[next(near, "damage")]
