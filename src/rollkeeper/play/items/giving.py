"""Handing items over, and using them up."""

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import named, number
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError
from rollkeeper.model.records import Item
from rollkeeper.model.sides import is_party
from rollkeeper.play.items.piles import hindrance, receive, use_up
from rollkeeper.play.roster.adding import MOST_POINTS, find_owner, held_words, tell_gear
from rollkeeper.text import sentence


class Give(Action):
    """Hand an item to someone else, put it in the party's pool, or take it from there.

    It joins any that they have of just the same. Players give what is their own, and take from
    the party's for their own.
    """

    verb, group, who = "give", "Roster", "owner"
    caption, button = "Hand it over", "Give"
    examples = ("give Kaylia Fhet pistol", "give Kaylia party torch --count 1")

    from_: str = named(
        "Who has it, or party.", "combatant", positional=True, also=("party", "departed")
    )
    to: str = named("Who gets it, or party.", "combatant", positional=True, also=("party",))
    item: str = named("The item.", "item", positional=True, rest=True)
    count: int | None = number("How many. Default: all of them.", 1, MOST_POINTS, default=None)

    @property
    def subjects(self) -> list[str]:
        return [self.to] if is_party(self.from_) else [self.from_, self.to]

    def run(self, scene: Scene) -> None:
        giver, taker = find_owner(scene, self.from_, departed=True), find_owner(scene, self.to)
        if giver == taker:
            raise IllegalError("They have it already: name someone else.", field="to")
        item = scene.find_item(giver, self.item, Item)
        if effect := hindrance(scene.state, item):
            raise IllegalError(f"{held_words(scene, item)} is {effect.kind}: see to that first.")
        given = use_up(scene, item, self.count or item.count)
        pile = receive(scene, taker, given)
        gives = f"{giver.name if giver else 'The party'} gives {given.label}"
        if giver and giver.departed == "dead":
            gives = f"{giver.name} leaves {given.label}"
        line = sentence(f"{gives} to {taker.name if taker else 'the party'}")
        scene.say_privately(line, giver, taker)
        if pile.label != given.label or (giver and giver.hidden):
            tell_gear(scene, pile)
        scene.report_privately(giver, taker, count=given.count)


class Consume(Action):
    """Use up one of an item, or several. With the last it leaves the sheet."""

    verb, group, who = "consume", "Play", "owner"
    caption, button = "Use it up", "Use up"
    examples = ("consume Kaylia torch",)

    owner: str = named("Whose it is, or party.", "combatant", positional=True)
    item: str = named("The item.", "item", positional=True, rest=True)
    count: int = number("How many.", 1, MOST_POINTS, default=1)

    def run(self, scene: Scene) -> None:
        owner = find_owner(scene, self.owner)
        item = scene.find_item(owner, self.item, Item)
        if item.gauge and not item.gauge.value:
            raise IllegalError(f"{held_words(scene, item)} is depleted: repair or remove it.")
        used, left = use_up(scene, item, self.count), item.count - self.count
        uses = f"{owner.name if owner else 'The party'} uses up {used.label}"
        scene.say_privately(f"{uses}, and has {f'{left:,}' if left else 'none'} left.", owner)
        scene.report_privately(owner, count=left)
