"""Bleeding, and stopping it."""

from bisect import bisect_left
from collections import Counter
from contextlib import nullcontext
from fractions import Fraction
from functools import partial
from itertools import accumulate

from rollkeeper import plugin as rk
from rollkeeper.chance.budget import Budget, product_price, reading_price
from rollkeeper.errors import IllegalError
from rollkeeper.games.blows.condition import effects_of
from rollkeeper.games.blows.records import WoundEffect
from rollkeeper.games.blows.rules import MINOR_BLEED
from rollkeeper.games.criticals.combat_rules import combat_rules
from rollkeeper.games.criticals.wound_rules import stops_bleeding

_SEARCH_PRICE = 4_000


def stop_bleeding(scene: rk.Scene, who: rk.Combatant, hits: int) -> None:
    for wound in effects_of(scene.state, who, "bleeding"):
        last = wound.amount or 0
        if wound.amount is None and wound.bleed != MINOR_BLEED and hits < rk.FULL:
            with scene.part(wound.name, wound.id), rk.as_secret_as(scene, wound):
                last = max(0, scene.roll(wound.bleed, "how badly the wound bleeds").total)
            scene.state.update(wound, amount=last)
        if stops_bleeding(wound.bleed, last, hits):
            rk.end_effect(scene, wound)
        else:
            rk.tell_of(scene, wound, f"{who.name} still bleeds: that takes more than {last}.")


def _bleeding(state: rk.State) -> list[WoundEffect]:
    dead = {effect.owner for effect in state.all(rk.Effect) if effect.kind == "dead"}
    dead |= {who.id for who in state.departed()}
    return [e for e in state.all(WoundEffect) if e.kind == "bleeding" and e.owner not in dead]


def bleed(scene: rk.Scene) -> None:
    """Each wound bleeds, oldest first."""
    wounds = _bleeding(scene.state)
    if scene.mode.wants_odds and not scene.seat.gm:
        wounds = [each for each in wounds if not scene.state.get(rk.Combatant, each.owner).hidden]
    if wounds:
        everything = "+".join(f"({wound.bleed})" for wound in wounds)
        scene.give_odds(lambda: rk.of_totals("All bleeding", scene.odds_of(everything)))
    for wound in wounds:
        who = scene.state.get(rk.Combatant, wound.owner)
        with scene.part(f"{who.name}'s {wound.name}", wound.id), rk.as_secret_as(scene, wound):
            amount, how = scene.amount(wound.bleed, f"{who.name}'s bleeding")
        scene.state.update(wound, amount=amount)
        # The party's sheets show what they lose. Of anyone else, the loss would tell the secret.
        with rk.as_secret_as(scene, wound) if scene.has_secret_numbers(who) else nullcontext():
            rk.hurt(scene, who, amount, how=f" from bleeding{how}", secretly=wound.secret)


def tell_who_bleeds(scene: rk.Scene) -> None:
    for wound in {(each.owner, each.secret): each for each in _bleeding(scene.state)}.values():
        who = scene.state.get(rk.Combatant, wound.owner)
        rk.tell_of(scene, wound, f"{who.name} is still bleeding.")


def healers_roll(scene: rk.Scene, healer: rk.Combatant, what: str) -> int:
    rk.check_standing(scene, healer)
    rules = combat_rules(scene)
    roll = scene.roll(dice := rules.healing_dice(scene, healer), what)
    rules.tell_healing(scene, healer, roll, what)
    hits = max(0, scene.ruled_total(dice, roll.total))
    scene.report(hits=hits)
    return hits


def _goes_on(bleed: str, hits: int, last: int) -> bool:
    return not stops_bleeding(bleed, max(0, last), max(0, hits))


def _bandage_odds(scene: rk.Scene, who: rk.Combatant, dice: str) -> rk.Answer:
    """The chance that every wound stops bleeding."""
    wounds = Counter((w.bleed, w.amount) for w in effects_of(scene.state, who, "bleeding"))
    budget = Budget(scene.seconds, "use fewer dice or sides")
    rolls = scene.odds_of(dice).weights
    ways, every = list(rolls.values()), sum(rolls.values())
    for (bleed, amount), count in wounds.items():
        last = scene.odds_of(bleed if amount is None else str(amount)).weights
        totals, up_to = list(last), list(accumulate(last.values(), initial=0))
        bits = count * up_to[-1].bit_length()
        each = _SEARCH_PRICE + product_price(every.bit_length() + bits, bits)
        budget.spend(len(rolls) * each + reading_price(len(last), 0))
        for place, hits in enumerate(rolls):
            # A roll that stops one loss of blood stops any smaller one.
            stopped_losses = bisect_left(totals, True, key=partial(_goes_on, bleed, hits))
            ways[place] *= up_to[stopped_losses] ** count
        every *= up_to[-1] ** count
    stopped = Fraction(sum(ways), every)
    outcomes = {"stopped": stopped, "bleeding": 1 - stopped}
    return rk.of_outcomes(f"Bandaging {who.name}", outcomes)


def _is_seen_to_bleed(scene: rk.Scene, who: rk.Combatant) -> bool:
    return any(not wound.secret for wound in scene.state.effects(who, "bleeding"))


class Bandage(rk.Treatment):
    """Try to stop someone's bleeding, with the healer's roll. It heals nothing."""

    verb, carries_on = "bandage", True
    journal = "event"
    examples = ("bandage Ogre --by Brann",)

    def run(self, scene: rk.Scene) -> None:
        who = scene.find(self.name, rk.Combatant)
        healer = scene.find(self.subjects[0], rk.Combatant)
        if not (
            _is_seen_to_bleed(scene, who)
            or (scene.seat.gm and scene.state.effects(who, "bleeding"))
        ):
            raise IllegalError(
                f"{who.name} is not bleeding: use " + rk.command("heal") + " to give points back.",
                field="name",
            )
        if self.amount is not None:
            stop_bleeding(scene, who, self.given_amount(scene, self.amount)[0])
        else:
            scene.give_odds(
                lambda: _bandage_odds(scene, who, combat_rules(scene).healing_dice(scene, healer))
            )
            with rk.spending_turn(scene, healer, attacks=False):
                stop_bleeding(scene, who, healers_roll(scene, healer, "the bandage"))
        scene.report(bleeding=_is_seen_to_bleed(scene, who))
