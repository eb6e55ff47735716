"""Adding an item."""

from typing import Any, ClassVar

from rollkeeper.engine.actions.fields import NAME_LIMIT, named_group, number, text
from rollkeeper.engine.actions.groups import each_of, find_owners
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.model.records import Item
from rollkeeper.play.encounters.preparing import Preparable
from rollkeeper.play.items.piles import obtain
from rollkeeper.play.roster.adding import MOST_POINTS, tell_gear


class AddItem(Preparable):
    """Give someone, or the party, an item or several alike. They join any just like them."""

    verb, group, who = "item", "Roster", "owner"
    caption, button = "New item", "Add item"
    examples: ClassVar[tuple[str, ...]] = ('item Kaylia torch --count 3 --description "Smoky"',)

    owner: str = named_group("Whose it is, or party.", positional=True)
    name: str = text("Its name.", NAME_LIMIT, positional=True, rest=True)
    count: int = number("How many.", 1, MOST_POINTS, default=1, fold=False)
    description: str = text("What it is, or what it does.", default="", fold=False)

    def saved(self, scene: Scene) -> dict[str, Any]:
        """The fields that the game's own kind of item adds."""
        kind = scene.game.kinds[Item.saved_as]
        return kind.by_name(self.name)[1] or kind.when_plain if issubclass(kind, Item) else {}

    def run(self, scene: Scene) -> None:
        common = {"count": self.count, "description": self.description}
        for owner in each_of(scene, find_owners(scene, self.owner)):
            tell_gear(
                scene, obtain(scene, owner, self.name, **common, **self.saved(scene)), new=True
            )
