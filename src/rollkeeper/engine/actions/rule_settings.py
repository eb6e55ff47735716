"""A game's house rules by name, as they are listed and set."""

import dataclasses
from functools import cache
from typing import Any, get_args

from rollkeeper.engine.actions.fields import Field
from rollkeeper.engine.actions.game_controls import Controls
from rollkeeper.frozen import frozen
from rollkeeper.model.codec import Json
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.house_rules import CommonRules, type_of
from rollkeeper.model.installed_games import installed
from rollkeeper.model.records import State


def _shown(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


@frozen
class Setting:
    name: str
    field: dataclasses.Field[Any]
    game: GameInfo | None
    """None for a rule of every game."""

    @property
    def _type(self) -> Any:
        return type_of(self.game.house_rules if self.game else CommonRules, self.field)

    @property
    def choices(self) -> tuple[str, ...]:
        return ("on", "off") if self._type is bool else get_args(self._type)

    @property
    def bears_on_fights(self) -> bool:
        return self.game is not None and self.field.metadata.get("in_fights", True)

    def read(self, typed: str) -> Any:
        reading = self.field.metadata
        if self._type is bool:
            return Field("flag", "").read(self.name, typed)
        if self.choices:
            field = Field("choice", "", choices=self.choices, aliases=reading.get("aliases", {}))
            return field.read(self.name, typed)
        reading.get("check", str)(typed)
        return typed.casefold()

    def view(self, state: State) -> Json:
        return {
            "name": self.name,
            "value": _shown(state.play.rules.get(self.field.name, self.field.default)),
            "default": _shown(self.field.default),
            "choices": list(self.choices),
            "game": self.game.id if self.game else "any",
            "does": self.field.metadata["does"],
        }


@cache
def settings(played: GameInfo) -> dict[str, Setting]:
    """The game's house rules, then the common ones. With no game, those of all games."""
    found: dict[str, Setting] = {}
    for game in (*([played] if played.id else installed()), None):
        for field in dataclasses.fields(game.house_rules if game else CommonRules):
            name = field.name.replace("_", "-")
            # A shared rule is listed under its last game. If two rules clash, the first wins.
            if name not in found or found[name].field is field:
                found.pop(name, None)
                found[name] = Setting(name, field, game)
    return found


def in_force(state: State) -> list[Setting]:
    idle = state.game.part(Controls).idle_options(state)
    return [each for each in settings(state.game).values() if each.name not in idle]
