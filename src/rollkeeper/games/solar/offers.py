"""Suggested next actions: second chances, Levels, and rolls that are due."""

from collections.abc import Iterator
from functools import partial

from rollkeeper import plugin as rk
from rollkeeper.games.solar.attributes.rules import ATTRIBUTES
from rollkeeper.games.solar.characters.archetype_rules import LUCKY_BREAK
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.gear.durability import worn_for


def _second_chances(state: rk.State, seat: rk.Seat) -> Iterator[rk.Offer]:
    for who in state.all(Character):
        if (attempt := who.attempt_seen_by(seat)) is None:
            continue
        offer = partial(
            rk.Offer, arguments={"name": who.name}, about=who.id, waiver="stand",
            heading=f"{attempt.shortfall(state)}.", secrecy=attempt.secrecy,
        )  # fmt: skip
        occasion = f"{who.id}.{attempt.entry}"
        if attempt.pushable:
            risk = attempt.stakes or "dire consequences, worse than this failure"
            warning = rk.sentence(f"A push rolls again. If a push fails: {risk}")
            rival = attempt.rival
            if (
                rival
                and rival.standing
                and (seat.gm or (rival.seen and not attempt.hidden_difficulty))
            ):
                aim = f"To win, it has to pass with more than {rival.standing}."
                hopeless = rival.standing >= attempt.score
                warning = f"{'No push can win this contest.' if hopeless else aim} {warning}"
            yield offer(f"push.{occasion}", "Push the roll", "push", style="roll", detail=warning)
        if attempt.outcome == "hindered" and seat.gm:
            yield offer(f"allow.{occasion}", "Yes, but", "allow", style="form")


def _growth(who: Character, ended: int) -> Iterator[rk.Offer]:
    offer = partial(rk.Offer, about=who.id, secrecy="open")
    for name in ATTRIBUTES if who.level_due else ():
        yield offer(
            f"advance.{ended}.{who.id}.{who.level}.{name}", name.title(), "advance",
            {"name": who.name, "attribute": name}, style="roll",
            heading=f"has earned Level {who.level + 1}.", detail="Pick an Attribute to roll for.",
        )  # fmt: skip
    if left := who.powers_to_learn:
        yield offer(
            f"learn.{ended}.{who.id}.{who.level}.{left}", "Learn a power", "learn",
            {"caster": who.name}, style="form",
            heading=f"has {rk.counted(left, 'power')} to learn.",
        )  # fmt: skip


def _rerolls(who: Character) -> Iterator[rk.Offer]:
    if (roll := who.misfortune) and (left := who.uses_left(LUCKY_BREAK)):
        yield rk.Offer(
            f"reroll.{who.id}.{roll.entry}", "Roll again", "invoke",
            {"name": who.name, "ability": LUCKY_BREAK.name}, who.id, style="roll",
            heading="was unlucky.", secrecy=roll.secrecy,
            detail=f"{LUCKY_BREAK.name} has {rk.counted(left, 'use')} left.",
        )  # fmt: skip


def _durability_rolls(state: rk.State, seat: rk.Seat) -> Iterator[rk.Offer]:
    """The Overlord gets one offer for everything due. A player gets one per item they own.

    With no game master, a player gets both.
    """
    due, ended = worn_for(state, seat, "due"), state.play.ended
    if due and (seat.gm or state.rules.no_game_master):
        key = f"upkeep.{ended}.{sum(item.id for item in due)}"
        yield rk.Offer(key, "Roll what is due", "upkeep", {}, heading="Durability Rolls are due.")
    for item in () if seat.gm else due:
        if (owner := state.maybe(rk.Combatant, item.owner)) and rk.controls(seat, owner):
            yield rk.Offer(
                f"due.{ended}.{item.id}", item.name, "durability",
                {"owner": owner.name, "item": item.name}, owner.id, style="roll",
                heading="has gear that is due for a Durability Roll.",
            )  # fmt: skip


def solar_offers(state: rk.State, seat: rk.Seat) -> Iterator[rk.Offer]:
    yield from _second_chances(state, seat)
    for who in state.all(Character):
        if rk.controls(seat, who):
            yield from (*_rerolls(who), *_growth(who, state.play.ended))
    yield from _durability_rolls(state, seat)
