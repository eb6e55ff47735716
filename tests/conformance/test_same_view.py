"""In random play, a player cannot tell two campaigns apart that differ only in secrets."""

from contextlib import suppress
from dataclasses import replace

import pytest

from random_play import RandomPlay
from rollkeeper import RollkeeperError
from rollkeeper.model.clocks import Clock
from rollkeeper.model.draft import Draft
from rollkeeper.model.entry import Standing
from rollkeeper.model.records import Combatant, Effect
from rollkeeper.play.sheets import sheets
from rollkeeper.referee.offers import offers
from rollkeeper.referee.rehearsal import Rehearsal
from rollkeeper.seats.entry_views import entry_view
from rollkeeper.seats.knowledge import has_secret_numbers
from rollkeeper.seats.visibility import controls


def foes(state, seat):
    found = (who for who in state.all(Combatant) if has_secret_numbers(state, who))
    return [who for who in found if not controls(seat, who)]


def with_other_secrets(state, seat):
    """Foes' numbers and secret clocks differ, and all have other secret notes and a new effect."""
    other = Draft(state)
    for who in foes(state, seat):
        numbers = {k: v for k, v in vars(who).items() if type(v) is int and k != "id"}
        health = ("health", "max_health", "temporary")
        other.update(who, **{k: 3 * v if k in health else v + 1 for k, v in numbers.items()})
    for who in state.all(Combatant):
        other.update(who, gm_notes="other")
        kind = (*state.game.effect_kinds, "condition")[who.id % (len(state.game.effect_kinds) + 1)]
        other.add(Effect, owner=who.id, kind=kind, name="other", cause="", secret=True)
    for clock in (each for each in state.all(Clock) if each.secret):
        other.update(clock, name="other", of=clock.of + 1, filled=clock.filled + 1)
    other.add(Clock, name="Ash", of=2, secret=True)
    return other.frozen(state.number)


def all_that_is_worked_out(table, state, seat, orders):
    found = [sheets.overview(state, seat), offers(state, seat)]
    for action in orders:
        found.append(
            str(Rehearsal(table.play.store, state, seat).refusal(action.verb, action.given))
        )
        try:
            odds = type(action)(action.given | {"odds": True})
            found.append(table.play.referee.consult(odds, seat, state).as_json())
        except RollkeeperError as refusal:
            found.append(str(refusal))
    return found


def orders_of(table, seat):
    """Some rolls of the seat's own character."""
    (own,) = (table.state.get(Combatant, each).name for each in seat.plays)
    rolls = [v for v, kind in table.kinds.items() if kind.who == "owner" and "odds" in kind.fields]
    for verb in (table.game.attack_verb, table.game.attack_verb, *table.chance.sample(rolls, 2)):
        with suppress(RollkeeperError):
            action = table.order(verb)
            yield type(action)(action.given | {next(iter(action.fields)): own})


@pytest.mark.parametrize("no_game_master", ["off", "on"])
def test_nothing_that_is_worked_out_for_a_player_depends_on_a_secret(tables, no_game_master):
    answered = 0
    for table in tables():
        table.tries("rule foe-numbers off")
        for _ in range(12):
            for _ in range(4):
                table.step()
            table.tries(f"rule no-game-master {no_game_master}")
            for seat in table.seats()[1:3]:
                state, orders = table.state, list(orders_of(table, seat))
                if no_game_master == "on":
                    verbs = ("turn", "round", "rest", "upkeep")
                    orders += [table.kinds[verb]({}) for verb in verbs if verb in table.kinds]
                found = all_that_is_worked_out(table, state, seat, orders)
                other = with_other_secrets(state, seat)
                assert all_that_is_worked_out(table, other, seat, orders) == found
                answered += sum("odds" in each for each in found if isinstance(each, dict))
    assert answered > 10


def test_no_entry_tells_a_player_a_foes_totals(campaign, tables, game):
    """The totals are so high that no blow changes their word, or shows them by a rule."""
    told = 0
    for one in tables():
        play = campaign(game)
        with play.store.transaction(write=True):
            other = RandomPlay(play, one.dice.seed)
            for table, health in ((one, 70_001), (other, 90_002)):
                table.tries("rule foe-numbers off")
                for who in table.state.all(Combatant):
                    if not who.is_vehicle:
                        table.tries(f'set "{who.name}" max-{who.health_word.lower()} {health}')
            for _ in range(40):
                steps = one.step(), other.step()
                seat = replace(one.seats()[0], gm=False, id="onlooker")
                before, entry = steps[0].before, steps[0].entry
                touched = [before.maybe(Combatant, change.id) for change in entry.changes]
                # Someone may be told of without being changed.
                said = " ".join(line.text for line in entry.lines if line.kind != "attack")
                touched += [who for who in before.all(Combatant) if who.name in said]
                views = [entry_view(seat, Standing(replace(s.entry, time=""))) for s in steps]
                if any(touched) and all(has_secret_numbers(before, c) for c in touched if c):
                    assert views[0] == views[1]
                    told += any(line.kind == "damage" for line in entry.lines)
    assert told
