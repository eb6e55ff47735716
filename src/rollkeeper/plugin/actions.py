"""Actions, their fields, and the scene that they run in."""

from rollkeeper.dice import Dice
from rollkeeper.engine.actions.action import (
    Action,
    AnswerHandler,
    BlindRoll,
    Reply,
    Rolling,
    SecretRoll,
    on_answer,
)
from rollkeeper.engine.actions.fields import (
    NAME_LIMIT,
    POOL,
    Field,
    choice,
    described,
    expression,
    flag,
    is_bare,
    named,
    named_group,
    number,
    preset,
    text,
    whole,
)
from rollkeeper.engine.actions.form_defaults import FormDefaults, HasFormDefaults
from rollkeeper.engine.actions.groups import each_of, find_group
from rollkeeper.engine.scene.scene import Scene

__all__ = [
    "NAME_LIMIT", "POOL", "Action", "AnswerHandler", "BlindRoll", "Dice", "Field", "FormDefaults",
    "HasFormDefaults", "Reply", "Rolling", "Scene", "SecretRoll", "choice", "described", "each_of",
    "expression", "find_group", "flag", "is_bare", "named", "named_group", "number", "on_answer",
    "preset", "text", "whole",
]  # fmt: skip
