"""Where there are two ways to one result, they agree, in every game."""

import itertools
import math
from collections import Counter
from dataclasses import replace
from fractions import Fraction

from fights import fought
from rollkeeper import GivenDice, NeedsDiceError, RollkeeperError
from rollkeeper.engine.scene.recording_dice import RecordingDice
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError
from rollkeeper.forecasting import branches, memoised_fight
from rollkeeper.forecasting.lineup import line_up, sides_of
from rollkeeper.model.draft import Draft
from rollkeeper.model.installed_games import find_game
from rollkeeper.model.records import Combatant, Item, Record
from rollkeeper.model.sides import camp_of
from rollkeeper.play.foes.fighters import fighting
from rollkeeper.play.foes.game_part import Forecasting
from rollkeeper.play.sheets.sheets import overview, sheet
from rollkeeper.seats.visibility import GAME_MASTER

MOST_HANDS, GONE = 700, 10**6


class Decided(Exception):
    pass


class SceneToTheOutcome(Scene):
    def report(self, **result):
        if "outcome" in result and result["outcome"] in self.wanted:
            raise Decided(result["outcome"])
        super().report(**result)


def enumerated(table, action, outcomes):
    """By running the real handler on every hand. None if there are too many, or no outcome."""
    found, hands = Counter(), [((), Fraction(1))]
    for faces, chance in hands:
        dice = RecordingDice(GivenDice(faces))
        scene = SceneToTheOutcome(Draft(table.state), GAME_MASTER, dice, table.game)
        scene.maybe_store, scene.wanted = table.play.store, outcomes
        try:
            action.carry_out(scene)
            if (unforeseen := scene.narration.result.get("outcome")) is None:
                return None
            found[unforeseen] += chance
        except Decided as decided:
            found[decided.args[0]] += chance
        except NeedsDiceError as needs:
            ways = needs.sides**needs.count
            if len(hands) + ways > MOST_HANDS:
                return None
            more = itertools.product(range(1, needs.sides + 1), repeat=needs.count)
            hands += [((*faces, *each), chance / ways) for each in more]
        except IllegalError:
            # Odds can be asked of a blow that has to wait its turn.
            return None
    return dict(found)


def test_odds_equal_the_enumerated_handler(tables):
    compared = 0
    for table in tables():
        rolling = [verb for verb in set(table.verbs) if "odds" in table.kinds[verb].fields]
        options = [(verb, key) for verb in sorted(rolling) for key in table.kinds[verb].fields]
        options = [each for each in options if each[1] not in ("faces", "odds", "secret", "blind")]
        table.chance.shuffle(options)
        for number, (verb, option) in enumerate(options):
            if number % math.ceil(len(options) / 18) == 0:
                table.step()
            action = table.order(verb, option)
            try:
                asked = type(action)(action.given | {"odds": True})
                odds = table.play.referee.perform(asked).result.get("odds", {})
            except RollkeeperError:
                continue
            judged = odds and odds.keys() <= table.game.outcomes.keys()
            if judged and (found := enumerated(table, action, odds.keys())):
                assert found == {k: Fraction(p) for k, p in odds.items() if Fraction(p)}, (
                    action.given
                )
                compared += 1
    assert compared > 5


def test_the_quick_forecast_equals_the_plain_one(tables, game, monkeypatch):
    if game == "tinderbox":
        # Its rules allow the quick way, though the tutorial does not ask for it.
        monkeypatch.setitem(
            vars(find_game(game).part(Forecasting)), "can_memoise", lambda who: True
        )
    monkeypatch.setattr(branches, "TABULATE_AFTER", math.inf)
    compared = 0
    for table in tables():
        for _ in range(2):
            for _ in range(12):
                table.step()
            state = table.state
            members = [w for w in fighting(state) if state.game.part(Forecasting).can_memoise(w)]
            camps = [camp_of(state, who) for who in members]
            scene = Scene(Draft(state), GAME_MASTER, None, state.game, table.play.store)
            if len(set(camps)) < 2:
                continue
            if memoised_fight.suits(lineup := line_up(scene, members, sides_of(members), camps)):
                quick, plain = (fought(lineup, monkeypatch, 3, quick=way) for way in (True, False))
                assert quick == plain
                compared += 1
    assert compared > 2


class SameDice:
    """Those that an action had, wherever they fit, and otherwise a middling face."""

    def __init__(self, throws=()):
        self.throws = list(throws)

    def roll(self, count, sides, purpose):
        faces = []
        for throw in list(self.throws):
            fits = len(faces) + len(throw.faces) <= count and max(throw.faces) <= sides
            if fits and throw.purpose == purpose:
                self.throws.remove(throw)
                faces += throw.faces
        return faces + [(sides + 1) // 2] * (count - len(faces))


def match_ids(ids, first, again):
    """Pair what an entry made with what it made the second time."""

    def made(entry):
        return sorted((c for c in entry.changes if not c.before), key=lambda c: c.id)

    def what(change, ids):
        whose = [change.after.get(key) for key in ("about", "character")]
        name = change.after.get("kind") or change.after.get("name")
        name = name or change.after.get("stakes", "").lstrip("0123456789")
        return change.kind, name, [ids.get(each, each) for each in whose]

    left = made(again)
    for change in made(first):
        same = next((each for each in left if what(each, {}) == what(change, ids)), None)
        ids[change.id] = left.pop(left.index(same)).id if same else GONE


def play_again(play, step, kinds, ids):
    """None if it is refused."""
    given, state = dict(step.entry.arguments), play.store.state()
    given |= {key: ids.get(given[key], given[key]) for key in given.keys() & {"question", "call"}}
    names = [step.before.get(Combatant, each).name for each in step.seat.plays]
    plays = frozenset(who.id for who in state.all(Combatant) if who.name in names)
    play.referee.random = SameDice(step.entry.throws)
    answered = [c.id for c in step.entry.changes[:1] if c.kind == "call" and c.after is None]
    if "call" in kinds[step.entry.verb].fields and [*map(ids.get, answered)] == [GONE]:
        given["call"] = GONE
    try:
        play.referee.perform(kinds[step.entry.verb](given), replace(step.seat, plays=plays))
    except RollkeeperError:
        match_ids(ids, step.entry, replace(step.entry, changes=()))
        return None
    match_ids(ids, step.entry, again := play.store.entry(play.store.latest()))
    return again


def without_numbers(value):
    """Ids, and the order that they give, differ between two campaigns."""
    if isinstance(value, dict):
        return {k: without_numbers(v) for k, v in value.items() if k not in ("id", "number")}
    return sorted(map(without_numbers, value), key=repr) if isinstance(value, list) else value


def turn_in(entry):
    return [entry and entry.result.get(key) for key in ("round", "turn")]


def as_seen(play):
    state = play.store.state()
    gone = [sheet(state, GAME_MASTER, who).as_json() for who in state.departed()]
    seen = without_numbers(overview(state, GAME_MASTER).as_json() | {"gone": gone})
    kinds = Counter(record.saved_as for record in state.all(Record))
    return seen, kinds, sum(item.count for item in state.all(Item))


def test_a_late_overruling_equals_the_same_ruling_at_once_and_the_rest_played_again(
    tables, campaign, game
):
    compared = 0
    for table in tables(4):
        early = type(table)(campaign(game), table.dice.seed)
        with early.play.store.transaction(write=True):
            for _ in range(40):
                roll = early.step() and table.step()
                if len(table.steps) > 6 and roll.entry.throws:
                    break
            later = [table.step() for _ in range(table.chance.randrange(1, 9))]
            if (ruling := table.ruling(roll.entry)) is None:
                continue
            overrule = table.kinds["overrule"](ruling | {"entry": roll.entry.number})
            table.play.referee.random, early.play.referee.random = SameDice(), SameDice()
            try:
                early.play.referee.perform(overrule)
            except RollkeeperError:
                continue
            try:
                table.play.referee.perform(overrule)
            except RollkeeperError as refusal:
                # Foes who are played unasked have entries of their own, between the steps.
                since = range(later[0].entry.number, table.state.number + 1)
                assert any(f"Entry {number} (" in str(refusal) for number in since)
                continue
            ids, store = {}, early.play.store
            match_ids(ids, roll.entry, store.entry(store.latest()).revised[0])
            answers = [play_again(early.play, step, table.kinds, ids) for step in later]
            # A late ruling leaves the turns as they were taken, and Next turn would not.
            firsts = (step.entry for step in later)
            unasked = later[-1].entry.number - roll.entry.number > len(later)
            if not unasked and list(map(turn_in, answers)) == list(map(turn_in, firsts)):
                assert as_seen(table.play) == as_seen(early.play)
                compared += 1
    assert compared > 5
