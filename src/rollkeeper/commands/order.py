"""The turn order."""

from rollkeeper.campaign.condition import is_down, turn_order
from rollkeeper.campaign.names import listed
from rollkeeper.campaign.records import Combatant
from rollkeeper.commands.rounds import reordering
from rollkeeper.engine.action import Rolling
from rollkeeper.engine.fields import expression, named_group
from rollkeeper.engine.groups import each_of, find_group
from rollkeeper.engine.scene import Scene
from rollkeeper.errors import IllegalError, UnreadableError
from rollkeeper.wording import option


class Order(Rolling):
    """Set the turn order, or roll for it. Anyone left out follows, as they were added.

    Each rolls in the order they were added. The highest goes first, and a tie keeps that order.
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
        named = (who for name in self.names for who in find_group(scene, name, Combatant))
        ids = list(dict.fromkeys(who.id for who in named))
        if self.roll:
            ids = self._by_roll(scene, self.roll, ids)
        elif not ids:
            raise UnreadableError("Name those who act first, or give " + option("roll") + ".")
        with reordering(scene):
            scene.state.update(scene.state.story, order=tuple(ids))
            self._tell(scene)

    def _tell(self, scene: Scene) -> None:
        order = turn_order(scene.state)

        def words(names: list[str]) -> str:
            return f"The turn order is {listed(names, 'then', most=50)}." if names else ""

        # What the party shares has no turn, so naming it would promise one.
        acting = [who for who in order if who.role != "shared"] or order
        seen = [who.name for who in acting if not who.hidden]
        scene.say(words([who.name for who in acting]), public=words(seen))
        scene.report(order=[who.name for who in order])

    def _by_roll(self, scene: Scene, roll: str, ids: list[int]) -> list[int]:
        state, totals = scene.state, {}
        standing = [
            c.id for c in state.all(Combatant) if c.role != "shared" and not is_down(state, c)
        ]
        rolling = [c for c in state.all(Combatant) if c.id in (ids or standing)]
        if not rolling:
            raise IllegalError("No one is standing to roll: add or heal someone.")
        for who in each_of(scene, [scene.involve(each) for each in rolling]):
            rolled = scene.roll(roll, f"{who.name}'s place in the order")
            totals[who.id] = total = scene.ruled("total", rolled.total)
            scene.say(f"{who.name} rolls {total} ({rolled.detail}).", "roll", about=who)
            scene.report(total=total)
        return sorted(totals, key=lambda each: -totals[each])
