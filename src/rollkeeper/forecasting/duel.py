"""Who wins a duel."""

import random
from dataclasses import replace

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import is_bare, named, number
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError, UnreadableError
from rollkeeper.model.condition import is_down
from rollkeeper.model.draft import Draft
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.installed_games import installed
from rollkeeper.model.records import Combatant, Record, State
from rollkeeper.play.dice.roll import SEEDS
from rollkeeper.play.foes.game_part import Forecasting


class Simulating(Action):
    reports = {
        "trials": (int, "How many fights were played."),
        "seed": (int, "It gives the same result again."),
        "wins": (dict[str, int], "How many each side won, with `draw`."),
        "rounds": (float, "The mean length of a fight."),
    }
    seed: int | None = number("Makes the result repeatable.", *SEEDS, default=None)

    def chosen_seed(self) -> int:
        return random.SystemRandom().randrange(10**6) if self.seed is None else self.seed


class Duel(Simulating):
    """Estimate who wins a duel, by simulating fights under the real rules. It changes nothing.

    Both start as they are now and strike first in half the fights. Each uses their best working
    attack, and every question takes its default. 200 rounds without a winner is a draw.
    """

    verb, group, writes, standalone = "duel", "Dice", False, True
    examples = ("duel Brann Ogre --trials 200", "duel Brann Ogre --seed 7")

    first: str = named(
        "One side, or bare dice such as 2d60.", "combatant", bare=True, positional=True
    )
    second: str = named("The other side, or bare dice.", "combatant", bare=True, positional=True)
    trials: int = number("How many fights.", 1, 100_000, default=1000)

    def _side(self, scene: Scene, word: str, spare_id: int) -> tuple[GameInfo, Combatant]:
        if not is_bare(word):
            return scene.game, scene.find(word, Combatant)
        for game in [scene.game] if scene.game.id else installed():
            if who := game.part(Forecasting).stand_in(word, spare_id):
                return game, who
        raise UnreadableError(f'{scene.game.name} has no combatant of "{word[:40]}": name one.')

    def _arena(self, scene: Scene) -> tuple[State, list[Combatant]]:
        """A state with only the two duellists and anyone aboard them."""
        state = scene.state
        game, first = self._side(scene, self.first, state.last_id + 1)
        _, second = self._side(scene, self.second, state.last_id + 2)
        found = [first, second]
        if first == second:
            raise IllegalError(f"{first.name} cannot duel themselves: name two sides.")
        if fallen := [who.name for who in found if who.id in state.loaded and is_down(state, who)]:
            raise IllegalError(f"{fallen[0]} is down: heal them first, or give their dice.")
        pair = [replace(who, side="", hidden=False) for who in found]
        if pair[0].name == pair[1].name:
            places = zip(pair, ("first", "second"), strict=True)
            pair = [replace(who, name=f"{who.name} ({place})") for who, place in places]
        crews = (state.get(Combatant, each) for who in pair for each in who.aboard)
        records: list[Record] = [replace(state.play, game=game.id, turn=None)]
        for who in (*crews, *pair):
            records += [who, *state.items(who), *state.effects(who)]
        kept = {record.id: record for record in records}
        arena = State(kept, last_id=state.last_id + 2, source=scene.maybe_store)
        if idle := [who.name for who in pair if not game.part(Forecasting).attackers(arena, who)]:
            raise IllegalError(f"{idle[0]} would make no attack in that duel: name someone else.")
        return arena, pair

    def run(self, scene: Scene) -> None:
        from rollkeeper.forecasting import reports, time_limit
        from rollkeeper.forecasting.lineup import line_up
        from rollkeeper.forecasting.trials import Trials, alternating_order

        arena, pair = self._arena(scene)
        time_limit.check_room(scene)
        stage, seed = replace(scene, state=Draft(arena)), self.chosen_seed()
        sides = ("first", "second")
        run = Trials(line_up(stage, pair, sides, sides), alternating_order, seed)
        time_limit.play_out(scene, [run], self.trials)
        reports.tell_duel(scene, run, seed)
