"""What a game's author subclasses. docs/new-game.md builds one."""

from functools import cached_property
from typing import Any, cast

from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError
from rollkeeper.model.clocks import Clock
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.notes import Note
from rollkeeper.model.prepared import PreparedEncounter, PreparedLine
from rollkeeper.model.records import Combatant, Effect, Item, PlayState, Record, State, Taken
from rollkeeper.model.roll_tables import RollTable, TablePage
from rollkeeper.model.sheet_parts import Sheet
from rollkeeper.model.waiting import Call, Question

COMMON_KINDS: tuple[type[Record], ...] = (
    PlayState, Taken, Item, Effect, Question, Call, Clock,
    Note, RollTable, TablePage, PreparedEncounter, PreparedLine,
)  # fmt: skip


class Game(GameInfo):
    """The fields say what a game has. A subclass overrides the methods to say what happens."""

    @cached_property
    def kinds(self) -> dict[str, type[Record]]:
        own = dict.fromkeys([*self.records, *self.adds.values()])
        if len({kind.saved_as for kind in own}) < len(own):
            raise TypeError(f"Two of {self.title}'s kinds of record are saved under one name.")
        return {kind.saved_as: kind for kind in (*COMMON_KINDS, *own)}

    def sheet(self, state: State, who: Any) -> Sheet:
        return Sheet()

    def rest(self, scene: Scene, who: Any) -> None:
        scene.say(f"{who.name} rests.", about=who)

    def after_damage(self, scene: Scene, before: Any, amount: int, kind: str) -> None:
        """`before` is the combatant as they were. The kind is empty for ordinary damage."""

    def after_healing(self, scene: Scene, who: Any, amount: int) -> None:
        return

    def after_answer(self, scene: Scene, question: Any) -> None:
        """Carry on with whatever was waiting for a question, once its own rule has run."""

    def begin_turn(self, scene: Scene, who: Any) -> None:
        return

    def begin_round(self, scene: Scene) -> None:
        return

    def end_encounter(self, scene: Scene) -> None:
        return

    def begin_adventure(self, scene: Scene) -> None:
        return

    def take_turn(self, scene: Scene, who: Any, foe: Any) -> None:
        """Act for a combatant in a simulated fight."""
        raise IllegalError(f"{self.title} does not say how its combatants attack: play it out.")


def game_of(state: State) -> Game:
    """A state holds its game as plain data. The catalog has checked that it is a whole Game."""
    return cast(Game, state.game)


def added_by(game: GameInfo, record: Combatant | Item) -> str:
    """The verb whose options say what can be set on a record."""
    usual = next(iter(game.adding(type(record))), "item" if isinstance(record, Item) else "")
    return record.added_by or usual
