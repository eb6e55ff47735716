"""Playing one fight many times, and counting what comes of it."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from random import Random

from rollkeeper.dice import Dice, RandomDice
from rollkeeper.engine.scene.recording_dice import RecordingDice
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.forecasting import memoised_fight
from rollkeeper.forecasting.lineup import DRAW, Lineup
from rollkeeper.forecasting.steps import SimulationMode, play_round, play_turn
from rollkeeper.model.condition import is_down, turn_order
from rollkeeper.model.draft import Draft
from rollkeeper.model.habits import Habit, choose
from rollkeeper.seats.visibility import GAME_MASTER

MOST_ROUNDS = 200
_Z = 1.96
Order = Callable[[int, Random], tuple[Sequence[int], Sequence[int]]]
"""Given a trial number, returns the turn order and who has yet to act in the current round."""


def present_order(lineup: Lineup) -> Order:
    """The turn order of the fight under way. With none, it is shuffled for each trial."""
    places = {who.id: place for place, who in enumerate(lineup.members)}
    play, ids = lineup.state.play, [who.id for who in turn_order(lineup.state)]
    if not play.round:
        return lambda trial, rng: (sorted(places.values(), key=lambda _: rng.random()), ())
    later = ids[ids.index(play.turn) if play.turn in ids else 0 :]
    whole, under_way = ([places[i] for i in each if i in places] for each in (ids, later))
    return lambda trial, rng: (whole, under_way)


def alternating_order(trial: int, rng: Random) -> tuple[Sequence[int], Sequence[int]]:
    return (trial % 2, 1 - trial % 2), ()


def wilson(wins: int, trials: int) -> tuple[float, float]:
    """The 95% interval of a share. Unlike the normal one, it holds near 0 and 1."""
    z2, share = _Z**2, wins / trials
    middle, scale = share + z2 / (2 * trials), 1 + z2 / trials
    reach = math.sqrt(z2 * (share * (1 - share) + z2 / (4 * trials)) / trials)
    return max(0, (middle - reach) / scale), min(1, (middle + reach) / scale)


def mean_of(counts: Counter[int]) -> tuple[float, float, float]:
    """A mean, and the ends of its 95% interval."""
    trials = counts.total()
    mean = sum(value * times for value, times in counts.items()) / trials
    spread = sum((value - mean) ** 2 * times for value, times in counts.items())
    reach = _Z * math.sqrt(spread / max(1, trials - 1) / trials)
    return mean, max(0, mean - reach), mean + reach


class PlainFight:
    """The slow way to play a fight: every step runs the real handler on the whole state."""

    def __init__(self, lineup: Lineup, dice: Dice) -> None:
        self._lineup, self._dice = lineup, dice
        self._ids = [who.id for who in lineup.members]
        self._weapons = dict(zip(self._ids, lineup.preferences, strict=True))

    def reset(self) -> None:
        state = self._lineup.state
        self._scene = Scene(
            Draft(state),
            GAME_MASTER,
            RecordingDice(self._dice),
            mode=SimulationMode(),
            weapons=self._weapons,
        )
        self._standing = dict(enumerate(self._lineup.members))
        self.left = [who.health - who.temporary for who in self._lineup.members]
        """Each member's health, less temporary damage."""
        self.fallen: list[int] = []
        """Members who have gone down since the caller last emptied this list."""

    def _note_health(self) -> None:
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
        play_round(self._scene)
        self._note_health()

    def turn(self, who: int, foe: int) -> None:
        play_turn(self._scene, self._ids[who], self._ids[foe])
        self._note_health()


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
        self._vengeful = any(each.how == "attacker" for each in self._habits)
        self._rng, dice = Random(f"targets {seed}"), RandomDice(seed)
        self._fight = (
            memoised_fight.MemoisedFight(lineup, dice, Random(f"branches {seed}").random)
            if quick and memoised_fight.suits(lineup)
            else PlainFight(lineup, dice)
        )
        camps, self._places = lineup.camps, range(len(lineup.members))
        self._enemies = {c: [p for p in self._places if camps[p] != c] for c in camps}
        self.played = self.attacks = 0
        self.victories = Counter[str]()
        """For each camp, and for DRAW."""
        self.losses = Counter[str]()
        """For each camp, the number of fights in which a member fell."""
        self.rounds = Counter[int]()
        self.left = [Counter[int]() for _ in self._places]
        """For each member, how often they ended on each health. Falling counts as 0."""

    @property
    def wins(self) -> dict[str, int]:
        """Wins by side. A side wins whenever its camp does."""
        camps = dict(zip(self.lineup.sides, self.lineup.camps, strict=True)) | {DRAW: DRAW}
        return {side: self.victories[camp] for side, camp in camps.items()}

    def __iter__(self) -> Iterator[int]:
        camps = self.lineup.camps
        while True:
            standing = set(self._places)
            winner, rounds = self._play_one(standing)
            self.victories[winner] += 1
            self.rounds[rounds] += 1
            self.losses.update({camps[p] for p in self._places if p not in standing})
            for place, left in enumerate(self._fight.left):
                self.left[place][left if place in standing else 0] += 1
            self.played += 1
            yield self.played

    def _play_one(self, standing: set[int]) -> tuple[str, int]:
        fight, camps, random = self._fight, self.lineup.camps, self._rng.random
        fight.reset()
        fallen, turn = fight.fallen, fight.turn
        left, habits, vengeful = fight.left, list(self._habits), self._vengeful
        health = left.__getitem__

        def any_of(foes: Sequence[int]) -> int:
            return foes[int(random() * len(foes))]

        enemies = {camp: list(foes) for camp, foes in self._enemies.items()}
        threatened = {ours: [foes for s, foes in enemies.items() if s != ours] for ours in enemies}

        def decided() -> bool:
            while fallen:
                standing.remove(who := fallen.pop())
                for foes in threatened[camps[who]]:
                    foes.remove(who)
            return not (standing and enemies[camps[next(iter(standing))]])

        order, under_way = self._order(self.played, self._rng)
        for number in range(1, MOST_ROUNDS + 1):
            if not under_way:
                fight.begin_round()
            over, acting, under_way = bool(fallen) and decided(), under_way or order, ()
            for who in () if over else acting:
                if who in standing:
                    foe = choose(habits[who], enemies[camps[who]], health, any_of)
                    had = left[foe]
                    turn(who, foe)
                    if vengeful and left[foe] < had and habits[foe].how == "attacker":
                        habits[foe] = Habit("attacker", who)
                    self.attacks += 1
                    if fallen and (over := decided()):
                        break
            if over:
                return camps[min(standing)] if standing else DRAW, number
        return DRAW, MOST_ROUNDS
