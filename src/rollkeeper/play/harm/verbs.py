"""Damage outside an attack, healing and rest."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from rollkeeper.engine.actions.action import Rolling
from rollkeeper.engine.actions.fields import choice, expression, flag, named, named_group, whole
from rollkeeper.engine.actions.form_defaults import FormDefaults, HasFormDefaults
from rollkeeper.engine.actions.game import game_of
from rollkeeper.engine.actions.groups import each_of, find_group
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import ForbiddenError, IllegalError, UnreadableError
from rollkeeper.model.condition import is_dead
from rollkeeper.model.names import fold, matches
from rollkeeper.model.records import Combatant, State
from rollkeeper.model.sides import has_party, of_party
from rollkeeper.play.effects.effects import end_effects
from rollkeeper.play.harm.health import FULL, hurt, pool_of, pools, restore_pool, shift
from rollkeeper.seats.visibility import Seat, combatants, controlled
from rollkeeper.wording import command, option


def _report_health(scene: Scene, who: Combatant) -> None:
    scene.report_numbers(who, **{who.health_word.lower(): scene.state.now(who).health})


def _check_sign(typed: str, opposite: str) -> None:
    """A typed negative number is refused, as it means the opposite verb."""
    if (whole(typed) or 0) < 0:
        fix = "leave out the minus, or use " + command(opposite) + "."
        raise UnreadableError(f"{typed} is less than 0: " + fix, field="amount")


def _with_pool(scene: Scene, typed: str, pool: str | None) -> list[Combatant]:
    def has_it(who: Combatant) -> object:
        return pool is None or pool == who.health_word.lower() or who.pool(pool)

    found = find_group(scene, typed, Combatant, has_it)
    # Before any die is rolled, so that a form can leave out a pool that they lack.
    for who in found:
        pool_of(scene, who, pool)
    return found


class Harm(Rolling):
    """Take points off someone: a fall, a trap, a poison. Armour does not count."""

    verb, group = "harm", "Play"
    journal = "event"
    examples = ("harm Kaylia 1d6", "harm Kaylia 2 --temporary", "harm Kaylia,Fhet 1d6")
    reports = {"damage": (int, "The points that were taken off.")}

    name: str = named_group("Who is harmed.", positional=True)
    amount: str = expression("A number or dice.", positional=True, rest=True)
    from_: str | None = choice("What loses them. Default: their health.", pools, default=None)
    temporary: bool = flag("It is temporary damage, which rest clears.")

    def run(self, scene: Scene) -> None:
        harmed = _with_pool(scene, self.name, self.from_)
        if pool_of(scene, harmed[0], self.from_) and self.temporary:
            raise IllegalError(
                "Only damage can be temporary: leave out "
                + option("from")
                + " or "
                + option("temporary")
                + "."
            )
        _check_sign(self.amount, "heal")
        amount, how = scene.amount(scene.checked_damage(self.amount), "the harm")
        amount = scene.ruled("damage", amount)
        scene.report(damage=amount)
        for who in each_of(scene, harmed):
            if self.temporary:
                hurt(scene, who, amount, temporary=True, how=how)
            else:
                change = amount if self.from_ in scene.game.rising else -amount
                shift(scene, who, self.from_, change, how)
            _report_health(scene, who)


class Treatment(HasFormDefaults, Rolling):
    group, who = "Play", "owner"

    name: str = named("Who is tended.", "combatant", positional=True)
    amount: str | None = expression(
        "A number, dice or full, in place of the healer's roll.",
        positional=True,
        default=None,
        gm=True,
    )
    by: str | None = named(
        "The healer. Default: themselves.", "combatant", default=None, label="Healer"
    )

    @classmethod
    def form_defaults(cls, state: State, seat: Seat, given: Mapping[str, str]) -> FormDefaults:
        """A player may heal anyone, and the healer is their own character."""
        own = [] if seat.gm else [who for who in controlled(state, seat) if who.is_playable]
        return (
            FormDefaults({"by": own[0].name}, ("by",) if len(own) == 1 else ())
            if own
            else FormDefaults()
        )

    @property
    def subjects(self) -> list[str]:
        return [self.by or self.name, self.name]

    def given_amount(self, scene: Scene, amount: str) -> tuple[int, str]:
        if fold(amount) in ("full", "all"):
            return FULL, ""
        try:
            _check_sign(amount, "harm")
            return scene.amount(amount, "the healing")
        except UnreadableError:
            if not matches(amount, scene.state.all(Combatant), lambda who: who.name):
                raise
            raise UnreadableError(
                f'"{amount}" is no amount: name the healer with ' + option("by") + "."
            ) from None


class Heal(Treatment):
    """Give points back, up to full. It may stop bleeding, and full health ends wounds."""

    verb, tends_own = "heal", True
    journal = "event"
    examples: ClassVar[tuple[str, ...]] = ("heal Kaylia 1d6", "heal Kaylia full")
    reports = {"healed": (int, "The points that came back.")}

    name: str = named_group("Who is healed.", positional=True)
    to: str | None = choice("What gets them. Default: their health.", pools, default=None, gm=True)

    def run(self, scene: Scene) -> None:
        healed = _with_pool(scene, self.name, self.to)
        healer = scene.find(self.by, Combatant) if self.by else None
        if len(healed) > 1 and self.amount is None and (self.odds or not scene.seat.gm):
            raise IllegalError("A healer rolls for one at a time: name one.", field="name")
        given = None if self.amount is None else self.given_amount(scene, self.amount)
        for who in each_of(scene, healed):
            if given:
                scene.report_numbers(who, healed=restore_pool(scene, who, self.to, *given))
            else:
                self.by_roll(scene, who, scene.state.now(scene.involve(healer or who)))
            _report_health(scene, who)

    def by_roll(self, scene: Scene, who: Any, healer: Any) -> None:
        title = scene.referee[0].upper() + scene.referee[1:]
        says = "You say" if scene.rules.no_game_master else f"{title} says"
        raise IllegalError(
            f"{says} how much is healed: give an amount, or use " + command("rest") + ".",
            field="amount",
        )


def _usual_resters(state: State, seat: Seat) -> list[Combatant]:
    alive = [who for who in combatants(state, seat) if not is_dead(state, who)]
    return of_party(state, alive) if has_party(state) else [c for c in alive if c.is_playable]


class Rest(Rolling):
    """Rest. Temporary damage goes, and the game says what comes back."""

    verb, group, runs_the_table = "rest", "Play", True
    passes_time = True
    journal = "event"
    examples = ("rest", "rest Kaylia")

    names: tuple[str, ...] = named_group(
        "Who rests. Default: the party, or with no party everyone whom a player could play.",
        positional=True,
        many=True,
        default=(),
        label="Who",
    )

    def run(self, scene: Scene) -> None:
        state = scene.state

        def alive(who: Combatant) -> bool:
            return not is_dead(state, who)

        found = (who for name in self.names for who in find_group(scene, name, Combatant, alive))
        resting = list({who.id: who for who in found}.values())
        usual = _usual_resters(state, scene.seat)
        if not scene.seat.gm and {who.id for who in resting} - {who.id for who in usual}:
            raise ForbiddenError("Players rest only the party: name no one else.", field="names")
        resting = resting or usual
        if not resting:
            raise IllegalError("There is no one to rest: add someone first.")
        self.give_odds(scene, resting)
        for who in each_of(scene, resting):
            game_of(scene.state).rest(scene, state.update(who, temporary=0))
            end_effects(scene, (effect for effect in state.effects(who) if effect.until == "rest"))
            _report_health(scene, who)

    def give_odds(self, scene: Scene, resting: Sequence[Any]) -> None:
        """A game in which resting rolls dice gives the odds for the whole group here."""
