"""A game's house rules."""

from rollkeeper.model.house_rules import CommonRules, house_rule

__all__ = ["CommonRules", "house_rule"]
