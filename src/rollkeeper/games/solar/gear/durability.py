"""Durability: using resources, what falls due, and the roll."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial

from rollkeeper import plugin as rk
from rollkeeper.chance import chances
from rollkeeper.dice import GivenDice
from rollkeeper.errors import IllegalError, UnknownError
from rollkeeper.games.blows.records import Body
from rollkeeper.games.blows.verbs import Repair
from rollkeeper.games.solar.attributes.d20_rolls import bare_number
from rollkeeper.games.solar.gear import durability_rules as rule
from rollkeeper.games.solar.gear.load import worn
from rollkeeper.games.solar.gear.records import Resource
from rollkeeper.games.solar.house_rules import SolarRules
from rollkeeper.games.solar.vehicles.records import Vehicle


def _name(scene: rk.Scene, thing: Resource | Vehicle) -> str:
    return thing.name if isinstance(thing, Vehicle) else rk.held_words(scene, thing)


def _check_left(scene: rk.Scene, item: Resource | Vehicle) -> None:
    if item.durability == 0:
        raise IllegalError(f"{_name(scene, item)} is depleted: repair it first.")


def mark_used(scene: rk.Scene, item: Resource) -> None:
    _check_left(scene, item)
    if item.wear == "fresh":
        scene.state.update(item, wear="used")


def set_durability(scene: rk.Scene, item: Resource, score: int) -> None:
    """Supplies share one Durability. A weapon, shield or armour is split off its stack first."""
    if item.is_used_singly and score != item.durability:
        rk.single_out(scene, item)
    scene.state.update(item, durability=score)


def _say_items(scene: rk.Scene, lead: str, items: Sequence[Resource]) -> None:
    """One line for each owner, as only they may read it."""
    for owner in dict.fromkeys(item.owner for item in items):
        names = [rk.held_words(scene, i, party="the party") for i in items if i.owner == owner]
        line = f"{lead}: {rk.listed(names, most=50)}."
        scene.say_privately(line, scene.state.maybe(Body, owner), kind="prompt")


def fall_due(scene: rk.Scene, *cadences: str) -> None:
    """Mark used resources as due if the house rule is one of `cadences`, and list all due."""
    if scene.rules_of(SolarRules).durability_cadence in cadences:
        for item in worn(scene.state, "used"):
            scene.state.update(item, wear="due")
    due = worn(scene.state, "due")
    _say_items(scene, "Due for a Durability Roll", due)
    scene.report_privately(due=[rk.held_words(scene, item) for item in due])


def _find_thing(scene: rk.Scene, owner: str, name: str | None) -> Resource | Vehicle:
    if name is not None:
        return scene.find_item(rk.find_owner(scene, owner), name, Resource)
    # A lone word may be an item with no owner given, so an unknown name gets the error below.
    with suppress(UnknownError):
        if isinstance(holder := rk.find_owner(scene, owner), Vehicle):
            return holder
    raise IllegalError(
        "Name both the owner and the item"
        + rk.if_typed(", as in: Mira pistol, or party fuel")
        + ".",
        field="item",
    )


def resource_of(
    scene: rk.Scene, owner: str, name: str | None
) -> tuple[Resource | Vehicle | None, int]:
    """Find the item or vehicle and its Durability. A bare score gives (None, score)."""
    if (score := bare_number(owner, "Durability", rule.MOST)) is not None:
        if name is not None:
            raise IllegalError(f'A bare score has no item: name its owner, or drop "{name}".')
        return None, score
    item = _find_thing(scene, owner, name)
    _check_left(scene, item)
    return item, item.durability


def roll_durability(
    scene: rk.Scene, item: Resource | Vehicle | None, score: int
) -> rule.DurabilityRoll:
    name, owner = (_name(scene, item), rk.owner_of(scene, item)) if item else ("A resource", None)
    title = f"{name} rolls Durability {score}"
    judge = partial(rule.durability_roll, durability=score)

    def picture(*faces: int) -> rk.Picture:
        aim = f"Roll no more than Durability {score}"
        return rk.scale(scene.state, owner, aim, 6, lambda n: judge(GivenDice([n])).outcome, faces)

    roll = scene.judge(title, judge, rule.OUTCOMES, picture=picture)
    fate = {"holds": "it holds", "worn": f"worn to {roll.durability}", "depleted": "depleted"}
    scene.say(
        f"{title}: {roll.face}, {fate[roll.outcome]}.", "roll", about=owner, verdict=roll.outcome
    )
    scene.draw(lambda: picture(roll.face))
    scene.headline(f"{name}: {fate[roll.outcome]}", owner, roll.outcome)
    if item and not roll.durability:
        scene.say("It cannot be used until it is repaired or resupplied.", about=owner)
    if isinstance(item, Vehicle):
        scene.state.update(item, durability=roll.durability)
    elif item:
        set_durability(scene, scene.state.update(item, wear="fresh"), roll.durability)
    return roll


class Durability(rk.SecretRoll):
    """Make a Durability Roll: a d6 above the score wears the resource down by 1."""

    verb, who, standalone = "durability", "owner", True
    caption, button = "Durability Roll", "Roll"
    examples = ('durability Kaylia "heavy pistol"', "durability 3 --odds")
    reports = {
        "outcome": (str, "`holds`, `worn` or `depleted`."),
        "durability": (int, "What is left."),
    }

    owner: str = rk.named(
        "Whose it is, party, or a score.", "combatant", bare=True, positional=True
    )
    item: str | None = rk.named("The resource.", "item", positional=True, rest=True, default=None)

    def run(self, scene: rk.Scene) -> None:
        item, score = resource_of(scene, self.owner, self.item)
        owner = rk.owner_of(scene, item) if item else None
        scene.limit_audience(self.secrecy, *filter(None, [owner]))
        roll = roll_durability(scene, item, score)
        scene.report(outcome=roll.outcome, durability=roll.durability)


class Use(rk.Action):
    """Mark a resource as used, so that it falls due. An attack marks its weapon by itself."""

    verb, who = "use", "owner"
    journal = "untold"
    examples = ('use Kaylia "heavy pistol"',)

    owner: str = rk.named("Whose it is, or party.", "combatant", positional=True)
    item: str = rk.named("The resource.", "item", positional=True, rest=True)

    def run(self, scene: rk.Scene) -> None:
        item = scene.find_item(rk.find_owner(scene, self.owner), self.item, Resource)
        mark_used(scene, item)
        scene.say_privately(f"{rk.held_words(scene, item)} is used.", rk.owner_of(scene, item))


def worn_for(state: rk.State, seat: rk.Seat, *wear: str) -> list[Resource]:
    """The worn resources that a seat may know of: for a player, their own and the party's."""
    held = ((item, state.maybe(rk.Combatant, item.owner)) for item in worn(state, *wear))
    return [item for item, owner in held if owner is None or rk.controls(seat, owner)]


def _rolled_with(scene: rk.Scene, item: Resource) -> bool:
    """A player rolls for all of the party who are in view, and for no one else."""
    owner = scene.state.maybe(rk.Combatant, item.owner)
    if scene.seat.gm or owner is None:
        return True
    return not owner.hidden and rk.stance_of(scene.state, owner) == "party"


class Due(rk.Action):
    """List the resources that are due for a Durability Roll, and those used since."""

    verb, writes, runs_the_table = "due", False, True
    caption, button = "What is due", "Show"
    examples = ("due",)

    def run(self, scene: rk.Scene) -> None:
        for wear, lead in (("due", "Due for a Durability Roll"), ("used", "Used, and not yet due")):
            items = worn_for(scene.state, scene.seat, wear)
            _say_items(scene, lead, items)
            scene.report(**{wear: [rk.held_words(scene, item) for item in items]})
        if not scene.narration.lines:
            scene.say("No resource has been used since its last roll.")


def step_odds(score: int) -> dict[int, Fraction]:
    """The chance of each Durability after one roll."""
    return chances(lambda dice: rule.durability_roll(dice, score).durability)


def _wear_odds(scene: rk.Scene, items: Sequence[Resource]) -> rk.Answer:
    wears, lines = [], []
    for item in items:
        holds = step_odds(item.durability)[item.durability]
        fate = "wears down" if item.durability > 1 else "is depleted"
        lines.append(f"{rk.held_words(scene, item)} {fate} {rk.percent(1 - holds)} of the time.")
        wears.append(1 - holds)
    return rk.of_how_many("How many lose a point", wears, lines)


class Upkeep(rk.Rolling):
    """Make every Durability Roll that is due, in the order that the items were added."""

    verb, carries_on, runs_the_table = "upkeep", True, True
    caption, button = "Roll what is due", "Roll"
    examples = ("upkeep --used",)

    used: bool = rk.flag("Also roll what was used and is not yet due.")

    def run(self, scene: rk.Scene) -> None:
        everything = self.used or scene.rules_of(SolarRules).durability_cadence == "manual"
        if not worn_for(scene.state, scene.seat, "due", "used"):
            raise IllegalError(
                "No resource has been used since its last roll: mark one with "
                + rk.command("use")
                + "."
            )
        wear = ("due", "used") if everything else ("due",)
        if not (known := worn_for(scene.state, scene.seat, *wear)):
            raise IllegalError(
                "Nothing is due: used resources fall due after "
                + rk.command("encounter")
                + " or "
                + rk.command("adventure")
                + ", or at once with "
                + rk.option("used")
                + "."
            )
        scene.give_odds(lambda: _wear_odds(scene, known))
        items = [item for item in worn(scene.state, *wear) if _rolled_with(scene, item)]
        rolls = {}
        for item in items:
            with scene.part(name := rk.held_words(scene, item)):
                rolls[name] = roll_durability(scene, item, item.durability)
        scene.report(
            rolls=[
                {"item": name, "outcome": roll.outcome, "durability": roll.durability}
                for name, roll in rolls.items()
            ]
        )


class RepairResource(Repair):
    """In Solar Blades it also repairs or resupplies a resource."""

    verb = "repair"
    examples = (*Repair.examples, "repair Kaylia pistol --to 5")

    owner: str = rk.named("Whose it is, or party.", "combatant", positional=True)
    item: str = rk.named(
        "The item. For a vehicle itself, none.", "item", positional=True, rest=True, default=""
    )
    to: int | None = rk.number("Its Durability after. Default: 1 more.", 1, rule.MOST, default=None)

    def run(self, scene: rk.Scene) -> None:
        if self.item:
            super().run(scene)
        else:
            self.mend(scene, _find_thing(scene, self.owner, None), troubled=False)

    def mend(self, scene: rk.Scene, item: Resource | Vehicle, *, troubled: bool) -> None:
        if troubled and item.durability and self.to is None:
            return
        name, score = _name(scene, item), self.to or min(rule.MOST, item.durability + 1)
        if score <= item.durability:
            raise IllegalError(
                f"{name} has Durability {item.durability} already, and {rule.MOST} is the most: "
                + rk.if_typed("use set", "edit it")
                + " to lower it.",
                field="to",
            )
        scene.state.update(item, durability=score)
        owner = rk.owner_of(scene, item)
        scene.say_privately(f"{name} is repaired to Durability {score}.", owner)
        if isinstance(item, Resource) and item.advanced:
            scene.say_privately("It is advanced technology, which is harder to mend.", owner)
        scene.report_privately(owner, durability=score)
