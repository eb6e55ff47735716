"""The turn order."""

from collections.abc import Sequence
from math import inf

from rollkeeper.engine.actions.action import Rolling
from rollkeeper.engine.actions.fields import expression, named_group
from rollkeeper.engine.actions.groups import each_of, find_group
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError, UnreadableError
from rollkeeper.model.condition import has_a_place, is_down, turn_order
from rollkeeper.model.names import listed
from rollkeeper.model.records import Combatant, State
from rollkeeper.model.sides import stance_of
from rollkeeper.play.turns.rounds import reordering
from rollkeeper.wording import option


def _fitted(order: Sequence[int], rolls: dict[int, int], fresh: dict[int, int]) -> list[int]:
    """Insert each `fresh` roller before the first combatant with a lower roll or no roll."""
    fitted = [each for each in order if each not in fresh]
    for new, roll in fresh.items():
        behind = (n for n, each in enumerate(fitted) if (rolls.get(each, -inf), new) < (roll, each))
        fitted.insert(next(behind, len(fitted)), new)
    return fitted


def _seen_order(state: State) -> list[str]:
    return [who.name for who in _acting(state) if not who.hidden]


def _acting(state: State) -> list[Combatant]:
    """The order to announce. It leaves out those who take no turns, unless that is everyone."""
    order = turn_order(state)
    return [who for who in order if has_a_place(state, who)] or order


class Order(Rolling):
    """Set the turn order, or roll for it. Anyone left out follows, as they were added.

    Each rolls in the order they were added. The highest goes first, and a tie keeps that order.
    If only some roll, the others keep their rolls, and the newcomers are fitted in among them.
    """

    verb, group = "order", "Play"
    caption, button = "Turn order", "Set the order"
    lead = "Tick them in the order in which they act, or roll for it. Anyone left out follows."
    journal = "untold"
    examples = ("order Fhet Kaylia", "order --roll 1d20")

    names: tuple[str, ...] = named_group(
        "Who acts, first to last, or who rolls. Default: everyone standing rolls.",
        positional=True,
        many=True,
        default=(),
        label="Who",
    )
    roll: str | None = expression("What each rolls for their place.", default=None)

    def run(self, scene: Scene) -> None:
        groups = (find_group(scene, name, Combatant, as_typed=True) for name in self.names)
        named = [who for group in groups for who in group]
        ids = list(dict.fromkeys(who.id for who in named))
        if not (self.roll or ids):
            raise UnreadableError("Name those who act first, or give " + option("roll") + ".")
        state, play = scene.state, scene.state.play
        rolls, fresh, seen = play.initiative, {}, _seen_order(state)
        if self.roll:
            fresh = self._roll(scene, self.roll, ids)
            rolls = (rolls if ids else {}) | fresh
            ids = _fitted(play.order, rolls, fresh)
        acting = _acting(state)
        moved = [state.get(Combatant, each) for each in fresh] or named
        with reordering(scene):
            state.update(state.play, order=tuple(ids), initiative=rolls)
            # Announcing an order that looks unchanged would tell players that someone is hidden.
            shifted = play.order and not fresh and _acting(state) != acting
            unseen = shifted or all(who.hidden for who in moved)
            self._tell(scene, openly=not (unseen and _seen_order(state) == seen))
        if idle := [who.name for who in named if stance_of(scene.state, who) == "neutral"]:
            scene.tell_referee(f"Neutral, and so without a turn: {listed(idle)}.")

    def _tell(self, scene: Scene, *, openly: bool) -> None:
        def words(names: list[str]) -> str:
            return f"The turn order is {listed(names, 'then', most=50)}." if names else ""

        public = words(_seen_order(scene.state)) if openly else ""
        scene.say(words([who.name for who in _acting(scene.state)]), public=public)
        scene.report(order=[who.name for who in turn_order(scene.state)])

    def _roll(self, scene: Scene, roll: str, ids: list[int]) -> dict[int, int]:
        state, totals = scene.state, {}
        everyone = state.all(Combatant)
        standing = [c.id for c in everyone if has_a_place(state, c) and not is_down(state, c)]
        rolling = [c for c in everyone if c.id in (ids or standing)]
        if not rolling:
            raise IllegalError("No one is standing to roll: add or heal someone.")
        for who in each_of(scene, [scene.involve(each) for each in rolling]):
            rolled = scene.roll(roll, f"{who.name}'s place in the order")
            totals[who.id] = total = scene.ruled_total(roll, rolled.total)
            scene.say(f"{who.name} rolls {total} ({rolled.detail}).", "roll", about=who)
            scene.report(total=total)
        return totals
