"""What holds after every action in every game, overrulings and undoing included."""

from collections import Counter
from contextlib import suppress

from rollkeeper import RollkeeperError
from rollkeeper.model.draft import Draft
from rollkeeper.model.names import fold
from rollkeeper.model.records import Combatant, Effect, Item, Record
from rollkeeper.model.waiting import Question
from rollkeeper.play.waiting.lapsing import waits
from rollkeeper.referee.offers import offers
from rollkeeper.seats.visibility import GAME_MASTER
from rollkeeper.storage.timeline import timeline

MAKE_OR_UNMAKE = ("draw", "start", "remove", "search", "refill")


def everything_on_offer_can_be_done(table):
    state = table.state
    assert all(wait.applies for _, wait in waits(state))
    for seat in table.seats():
        for offer in (each for each in offers(state, seat) if each.style != "form"):
            # Only the whole state can be played on, and a player is shown less of it.
            action = table.kinds[offer.verb](offer.arguments)
            table.play.referee._play(action, seat, state)


def no_two_things_share_a_name(table):
    things = [each for each in table.state.all(Record) if isinstance(each, Combatant | Item)]
    names = Counter((getattr(each, "owner", 0), fold(each.name)) for each in things)
    assert [name for name, times in names.items() if times > 1] == []


def items_are_conserved(table, step):
    state = table.state
    for item in state.all(Item):
        assert item.count > 0 and (item.owner is None or item.owner in state.loaded)
    if step is None or step.entry.verb in (*MAKE_OR_UNMAKE, *table.game.adding(Combatant)):
        return
    had, has = (sum(item.count for item in each.all(Item)) for each in (step.before, state))
    verb, count = step.entry.verb, step.entry.arguments.get("count", 1)
    if verb == "consume":
        assert has == had - count
    elif verb == "give" or not ("count" in table.kinds[verb].fields or verb in table.game.adds):
        assert has == had
    else:
        assert has >= had and (has - had) % count == 0


def no_question_vanishes(table, step):
    """Each that closes is told, unless all whom it concerned have left."""
    for question in step.before.all(Question) if step else ():
        people = [table.state.maybe(Combatant, each) for each in question.involved]
        if question.id not in table.state.loaded and any(c and not c.departed for c in people):
            # Foes who are played unasked have an entry of their own.
            since = table.play.store.entries(step.entry.number, table.state.number)
            told = [line.text for entry in since for line in entry.lines]
            assert any(question.text in text for text in told), step.entry.verb


def nothing_dead_acts(table):
    state = table.state
    dead = [who for who in state.departed() if who.departed == "dead"]
    assert {e.owner for e in state.all(Effect) if e.kind == "dead"} == {who.id for who in dead}
    assert not {offer.about for offer in offers(state, GAME_MASTER)} & {who.id for who in dead}
    acting = [verb for verb in set(table.verbs) if table.kinds[verb].who == "owner"]
    for who in dead[-1:]:
        for verb in table.chance.sample(sorted(set(acting) - {"give", "rename"}), 3):
            action = table.order(verb)
            given = {k: who.name if v == action.subjects[0] else v for k, v in action.given.items()}
            with suppress(RollkeeperError):
                table.play.referee.consult(type(action)(given), GAME_MASTER, state)
                raise AssertionError(f"{verb} {given} was done")
    return len(dead)


def correct_something(table):
    rolls = [step.entry for step in table.steps[-8:] if step.entry.throws]
    if not rolls or table.chance.random() < 0.2:
        table.tries(table.chance.choice(["undo", "undo\nredo", "undo\ntitle New\nredo"]))
        return 0
    entry = table.chance.choice(rolls)
    while later := table.play.store.standing(entry).overruled_by:
        entry = table.play.store.entry(later)
    if (ruling := table.ruling(entry)) is None:
        return 0
    try:
        table.play.referee.perform(table.kinds["overrule"](ruling | {"entry": entry.number}))
    except RollkeeperError as refusal:
        assert "damaged" not in str(refusal)
        return 0
    return 1


def test_what_always_holds(tables):
    overruled = deaths = 0
    for table in tables():
        for number in range(70):
            step = table.step() if number % 5 else None
            overruled += 0 if step else correct_something(table)
            everything_on_offer_can_be_done(table)
            no_two_things_share_a_name(table)
            items_are_conserved(table, step)
            no_question_vanishes(table, step)
            deaths += nothing_dead_acts(table)
        past = timeline(table.play.store, table.state, 1)
        played = Draft(past.start)
        played.apply(change for move in past.moves for change in move.entry.changes)
        assert dict(played.settled(0).loaded) == table.state.loaded
        assert table.play.store.verify(rebuild=False)
    assert overruled > 5 and deaths
