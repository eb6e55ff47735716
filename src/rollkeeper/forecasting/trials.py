"""Playing one fight many times, and counting what comes of it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import compress
from math import floor, sqrt
from random import Random
from typing import NamedTuple

from rollkeeper.dice import Dice, RandomDice
from rollkeeper.engine.scene.recording_dice import RecordingDice
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.forecasting import memoised_fight, steps
from rollkeeper.forecasting.lineup import DRAW, Lineup
from rollkeeper.model.condition import is_down
from rollkeeper.model.draft import Draft
from rollkeeper.model.habits import Habit, choose
from rollkeeper.model.records import Combatant
from rollkeeper.model.waiting import Question
from rollkeeper.play.foes.fighters import in_reach
from rollkeeper.play.foes.game_part import Forecasting
from rollkeeper.play.waiting.answers import settle_all
from rollkeeper.seats.visibility import GAME_MASTER

MOST_ROUNDS = 200
_BATCH = 500
"""Fights are counted so many at a time, which is far quicker than singly."""
_WATCH_EVERY = 500
"""Attacks between looks at the clock, where no handler runs."""
_Z = 1.96
Order = Callable[[int, Random], tuple[Sequence[int], Sequence[int]]]
"""Given a trial number, returns the turn order and who has yet to act in the current round."""


def present_order(lineup: Lineup) -> Order:
    """The turn order of the fight under way. With none, it is shuffled for each trial."""
    places = {who.id: place for place, who in enumerate(lineup.members)}
    if not lineup.order:
        every = range(len(places))
        # A key of `next` with a default ignores what is sorted, and needs no Python call.
        return lambda trial, rng: (sorted(every, key=partial(next, iter(rng.random, None))), ())
    guns = {each: place for place, crew in enumerate(lineup.gunners) for each in crew}
    own = {each: place for each, place in places.items() if not lineup.gunners[place]}
    whole, under_way = (
        [by[i] for i in each for by in (guns, own) if i in by]
        for each in (lineup.order, lineup.yet_to_act)
    )
    return lambda trial, rng: (whole, under_way)


def alternating_order(trial: int, rng: Random) -> tuple[Sequence[int], Sequence[int]]:
    return (trial % 2, 1 - trial % 2), ()


def wilson(wins: int, trials: int) -> tuple[float, float]:
    """The 95% interval of a share. Unlike the normal one, it holds near 0 and 1."""
    z2, share = _Z**2, wins / trials
    middle, scale = share + z2 / (2 * trials), 1 + z2 / trials
    reach = sqrt(z2 * (share * (1 - share) + z2 / (4 * trials)) / trials)
    return max(0, (middle - reach) / scale), min(1, (middle + reach) / scale)


def mean_of(counts: Counter[int]) -> tuple[float, float, float]:
    """A mean, and the ends of its 95% interval."""
    trials = counts.total()
    mean = sum(value * times for value, times in counts.items()) / trials
    spread = sum((value - mean) ** 2 * times for value, times in counts.items())
    reach = _Z * sqrt(spread / max(1, trials - 1) / trials)
    return mean, max(0, mean - reach), mean + reach


class PlainFight:
    """The slow way to play a fight: every step runs the real handler on the whole state."""

    def __init__(self, lineup: Lineup, dice: Dice, watch: Callable[[], None]) -> None:
        self._lineup, self._dice, self._watch = lineup, dice, watch
        self._ids = [who.id for who in lineup.members]
        self._weapons = dict(zip(self._ids, lineup.preferences, strict=True))
        self._boarded = bool(lineup.crews)

    def reset(self) -> None:
        state = self._lineup.state
        self._scene = Scene(
            Draft(state),
            GAME_MASTER,
            RecordingDice(self._dice),
            mode=steps.SimulationMode(),
            weapons=self._weapons,
        )
        self._standing = dict(enumerate(self._lineup.members))
        self.left = [who.health - who.temporary for who in self._lineup.members]
        """Each member's health, less temporary damage."""
        self.fallen: list[int] = []
        """Members who have gone down since the caller last emptied this list."""
        self._volleys = self._lineup.volleys(self._lineup.yet_to_act)
        if state.all(Question):
            settle_all(self._scene)
            self._note_health()

    def _note_health(self) -> None:
        self._watch()
        state = self._scene.state
        for place, who in list(self._standing.items()):
            who = state.now(who)
            self.left[place] = who.health - who.temporary
            if is_down(state, who):
                self.fallen.append(place)
                del self._standing[place]
                # Nobody gets up again, so their wounds need no more dice.
                for effect in state.effects(who):
                    if effect.kind != "dead":
                        state.remove(effect)

    def begin_round(self) -> None:
        self._volleys = self._lineup.volleys(self._lineup.order)
        steps.play_round(self._scene)
        self._note_health()

    def turn(self, who: int, foe: int) -> None:
        scene, pair = self._scene, (self._ids[who], self._ids[foe])
        gunners = self._volleys[who].pop() if who in self._volleys else ()
        # In a boarding, a crew leave their stations once no enemy vehicle stands.
        attackers = scene.game.part(Forecasting).attackers
        if self._boarded and not attackers(scene.state, scene.state.now(self._standing[who])):
            return
        if gunners:
            steps.open_turn(scene, pair[0])
            for gunner in gunners:
                crew = scene.state.get(Combatant, gunner)
                # One who has left their station takes a turn of their own.
                if gunner in self._weapons and attackers(scene.state, crew):
                    continue
                if not any(is_down(scene.state, self._standing[each]) for each in (who, foe)):
                    steps.play_shot(scene, *pair, gunner)
            steps.close_turn(scene)
        else:
            steps.play_turn(scene, *pair)
        self._note_health()


class Tally(NamedTuple):
    victories: Counter[str]
    """For each camp, and for DRAW."""
    losses: Counter[str]
    """For each camp, the number of fights in which a member fell."""
    rounds: Counter[int]
    left: Sequence[Counter[int]]
    """For each member, how often they ended on each health. Falling counts as 0."""


class Trials:
    """Iterating plays one more fight each time."""

    def __init__(
        self, lineup: Lineup, order: Order, seed: int, *, weakest: bool = False, quick: bool = True
    ) -> None:
        self.lineup, self._order = lineup, order
        places = {who.id: place for place, who in enumerate(lineup.members)}
        usual = (each or Habit("weakest" if weakest else "anyone") for each in lineup.habits)
        self._habits = [each._replace(target=places.get(each.target or 0)) for each in usual]
        """Each has its target's place, and not their id."""
        self._crews = lineup.crews
        self._mixed = len({who.is_vehicle for who in lineup.members}) > 1
        """Vehicles fight beside people on foot, so not everyone is in reach."""
        self._aimless = not self._mixed and all(each.how == "anyone" for each in self._habits)
        self._rng, dice = Random(f"targets {seed}"), RandomDice(seed)
        self.watch: Callable[[], None] = lambda: None
        """Called often within a fight. It may raise, and that fight is then not counted."""
        random = Random(f"branches {seed}").random
        self._fight = (
            memoised_fight.MemoisedFight(lineup, dice, random, self._watch)
            if quick and memoised_fight.suits(lineup)
            else PlainFight(lineup, dice, self._watch)
        )
        camps, self._camps = lineup.camps, list(dict.fromkeys(lineup.camps))
        self._camp = [self._camps.index(camp) for camp in camps]
        self._enemies = [[n for n, its in enumerate(camps) if its != camp] for camp in self._camps]
        self._rivals = [[n for n, c in enumerate(self._camps) if c != camp] for camp in camps]
        self.played = self.attacks = self._next_watch = 0
        self._tally = Tally(Counter(), Counter(), Counter(), [Counter() for _ in camps])
        self._ends: list[tuple[str, int, list[int]]] = []

    def _watch(self) -> None:
        self.watch()

    def _count(self) -> None:
        (winners, rounds, left), old = zip(*self._ends, strict=True), self._tally
        columns, lost = list(zip(*left, strict=True)), Counter[str]()
        for number, camp in enumerate(self._camps):
            theirs = compress(columns, (each == number for each in self._camp))
            lost[camp] = len(winners) - sum(map(all, zip(*theirs, strict=True)))
        health = [had + Counter(more) for had, more in zip(old.left, columns, strict=False)]
        counts = old.victories + Counter(winners), old.losses + lost, old.rounds + Counter(rounds)
        # In one statement, so that Ctrl-C cannot count a fight twice.
        self._tally, self._ends = Tally(*counts, health), []

    @property
    def tally(self) -> Tally:
        if self._ends:
            self._count()
        return self._tally

    @property
    def wins(self) -> dict[str, int]:
        """Wins by side. A side wins whenever its camp does."""
        camps = dict(zip(self.lineup.sides, self.lineup.camps, strict=True)) | {DRAW: DRAW}
        return {side: self.tally.victories[camp] for side, camp in camps.items()}

    def __iter__(self) -> Iterator[int]:
        while True:
            self._ends += [self._play_one()]
            self.played += 1
            if len(self._ends) == _BATCH:
                self._count()
            yield self.played

    def _any_of(self, foes: Sequence[int]) -> int:
        return foes[floor(self._rng.random() * len(foes))]

    def _decided(self, enemies: list[list[int]]) -> bool:
        """Take out the fallen, who count as having no health."""
        fallen, left = self._fight.fallen, self._fight.left
        while fallen:
            left[who := fallen.pop()] = 0
            for camp in self._rivals[who]:
                if not self._crews or who in enemies[camp]:
                    enemies[camp].remove(who)
        for vehicle, crew in self._crews.items():
            # It is out of the fight with the last of its crew, though it keeps its health.
            for theirs in () if any(left[each] for each in crew) else enemies:
                theirs[:] = [each for each in theirs if each != vehicle]
        return [] in enemies

    def _in_reach(self, who: int, foes: list[int], habit: Habit) -> list[int]:
        members, left = self.lineup.members, self._fight.left
        inside = {each for place in self._crews if left[place] for each in members[place].aboard}
        named = None if habit.target is None else members[habit.target].id
        others = [members[each] for each in foes]
        near = in_reach(members[who], others, inside, habit._replace(target=named))
        ids = {foe.id for foe in near}
        return [each for each in foes if members[each].id in ids] or foes

    def _aimed_turn(self, who: int, foes: list[int], habits: list[Habit]) -> None:
        left = self._fight.left
        if self._mixed:
            foes = self._in_reach(who, foes, habits[who])
        foe = choose(habits[who], foes, left.__getitem__, self._any_of)
        had = left[foe]
        self._fight.turn(who, foe)
        if left[foe] < had and habits[foe].how == "attacker":
            habits[foe] = Habit("attacker", who)

    def _play_one(self) -> tuple[str, int, list[int]]:
        """The winner, the number of rounds, and each one's health at the end."""
        fight, random, camp, aimless = self._fight, self._rng.random, self._camp, self._aimless
        fight.reset()
        turn, fallen, left, habits = fight.turn, fight.fallen, fight.left, self._habits[:]
        enemies, attacks = [*map(list, self._enemies)], self.attacks
        order, acting = self._order(self.played, self._rng)
        over, number = bool(fallen) and self._decided(enemies), 0
        while not over and number < MOST_ROUNDS:
            if attacks >= self._next_watch:
                self._next_watch = attacks + _WATCH_EVERY
                self.watch()
            if number or not acting:
                fight.begin_round()
                acting = () if fallen and (over := self._decided(enemies)) else order
            number += 1
            for who in acting:
                if left[who]:
                    foes, attacks = enemies[camp[who]], attacks + 1
                    if aimless:
                        turn(who, foes[floor(random() * len(foes))])
                    else:
                        self._aimed_turn(who, foes, habits)
                    if fallen and (over := self._decided(enemies)):
                        break
        self.attacks = attacks
        return self._camps[enemies.index([])] if over and any(enemies) else DRAW, number or 1, left
