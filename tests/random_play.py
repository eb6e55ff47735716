"""Seeded random play of any game, made only from what the game itself declares."""

import random
from contextlib import suppress
from dataclasses import dataclass

from rollkeeper import RollkeeperError
from rollkeeper.engine.actions.catalog import actions
from rollkeeper.engine.actions.game import added_by
from rollkeeper.model.entry import Entry
from rollkeeper.model.records import Combatant, State
from rollkeeper.overruling.overrule import open_to_ruling
from rollkeeper.referee import completion
from rollkeeper.referee.offers import offers
from rollkeeper.seats.visibility import GAME_MASTER, Seat

# Each as often as it is listed. The game's own verbs are added to them.
COMMON = """turn turn turn turn round encounter harm harm heal heal rest effect end item item give
give give consume retire rename side order remove draw start adventure tick say note""".split()  # noqa: SIM905
NAMES = ["rope", "flare", "arrow", "sword", "small shield", "longbow", "R", "Ash"]
PREPARATION = """
    table-add "1 Calm; 2 {item rope}; 3 {damage 1d4}; 4 {start Den}" --name Way
    table-add "1 A; 2 B {item flare}; 3 C {tick Alarm}; 4 D {tick 2 Doom}" --name Deck
    clock Alarm --of 4
    clock Doom --of 3 --secret
    table-set Deck --replacement off
"""
# What a game's examples leave out, and its rules turn on. A game need not be listed.
MORE = {
    "solar": """
        character Tam --roll --archetype tough --gear "small shield" --gear "large weapon"
        character Nix --roll --archetype nimble --gear pistol
        item Nix Stardust --count 2
    """,
    "hits": """
        fighter Tam --dice 1d20 --hp 12 --side heroes
        fighter Nix --dice 1d25 --hp 25 --side friends
        fighter Imp --dice 1d20 --hp 12 --side foes
        weapon Tam sword
        weapon Nix spear
        weapon Imp longbow
    """,
}


class StepDice:
    """Within one step, dice for one purpose fall alike. Ends of the range come up often."""

    def __init__(self, seed):
        self.seed, self.step = seed, 0

    def roll(self, count, sides, purpose):
        chance = random.Random(f"{self.seed} {self.step} {purpose} {sides}")
        return [
            chance.choice([1, sides, *chance.choices(range(1, sides + 1), k=6)])
            for _ in range(count)
        ]


@dataclass
class Step:
    before: State
    entry: Entry
    seat: Seat


class RandomPlay:
    def __init__(self, play, seed):
        self.play, self.game = play, play.store.game
        self.chance, self.steps = random.Random(seed), []
        self.dice = play.referee.random = StepDice(seed)
        self.kinds = actions(self.game)
        own = [verb for verb, kind in self.kinds.items() if not kind.group and kind.writes]
        attacks = [self.game.attack_verb] * 20 if self.game.attack_verb else []
        self.verbs = [*COMMON, *own * max(1, 30 // len(own or [0])), *attacks, *self.game.adds]
        adding = [
            line for verb in self.game.adding(Combatant) for line in self.kinds[verb].examples
        ]
        for line in [*MORE.get(self.game.id, "").splitlines(), *adding, *PREPARATION.splitlines()]:
            self.tries(line)
        foe = added_by(self.game, self.state.all(Combatant)[-1])
        self.tries(f'{foe} R --like "{self.state.all(Combatant)[-1].name}" --count 2 --in Den')
        for name, field in vars(self.game.house_rules).get("__dataclass_fields__", {}).items():
            if field.default is False and self.chance.random() < 0.4:
                self.tries(f"rule {name.replace('_', '-')} on")

    @property
    def state(self):
        return self.play.store.state()

    def tries(self, line):
        self.dice.step += 1
        with suppress(RollkeeperError):
            return line.strip() and self.play(line)
        return None

    def seats(self):
        playable = (who for who in self.state.all(Combatant) if who.is_playable)
        return [GAME_MASTER, *(Seat(f"p{c.id}", "Pat", frozenset([c.id])) for c in playable)]

    def _value(self, kind, key, given):
        field, pick = kind.fields[key], self.chance.choice
        if field.kind == "flag":
            return True
        if field.kind == "number":
            return max(field.low, min(field.high, pick([1, 2, 3, 9])))
        if field.kind == "dice":
            return pick(["1d20", "1d20", "2d6", "1d4"] if key != "dice" else ["1d20"])
        return pick(completion.values(self.state, GAME_MASTER, kind, key, given) or NAMES)

    def order(self, verb, option=None):
        """An action with names that are really there, and that option among others."""
        kind, given = self.kinds[verb], {}
        for key, field in kind.fields.items():
            likely = field.positional and verb not in ("turn", "adventure")
            wanted = field.required or key == option
            likely = likely or field.names == "clock"
            wanted = wanted or self.chance.random() < (0.8 if likely else 0.06)
            if wanted and key not in ("faces", "odds", "in", "like", "seed", "was", "picture"):
                given[key] = self._value(kind, key, given)
        if verb == "retire":
            given = {"name": given["name"], self.chance.choice(["dead", "dead", "back"]): True}
        return kind(given)

    def _choose(self):
        seat = self.chance.choice([GAME_MASTER, self.chance.choice(self.seats())])
        ready = [offer for offer in offers(self.state, seat) if offer.style != "form"]
        if ready and self.chance.random() < 0.35:
            offer = self.chance.choice(ready)
            return self.kinds[offer.verb](offer.arguments), seat
        return self.order(self.chance.choice(self.verbs)), GAME_MASTER

    def step(self):
        """Something that is not refused."""
        for _ in range(200):
            before, self.dice.step = self.state, self.dice.step + 1
            with suppress(RollkeeperError):
                action, seat = self._choose()
                number = self.play.referee.perform(action, seat).result["entry"]
                self.steps.append(Step(before, self.play.store.entry(number), seat))
                return self.steps[-1]
        raise AssertionError("Nothing can be done.")

    def ruling(self, entry):
        """Another result for a roll, or None if it has none."""
        results = open_to_ruling(self.play.store, self.state, entry)
        if not results:
            return None
        part = self.chance.choice(list(results))
        key = self.chance.choice([*results[part], results[part][0]])
        outcomes = [each for each in self.game.outcomes if self._allows(entry, part, each)]
        values = {"outcome": outcomes, "severity": [5, 55, 85, 99]}.get(key, [1, 2, 3, 4])
        return {"roll": part, key: self.chance.choice(values or ["hit"])}

    def _allows(self, entry, part, outcome):
        action = self.kinds["overrule"]({"entry": entry.number, "roll": part, "outcome": outcome})
        try:
            self.play.referee.consult(action, GAME_MASTER, self.state)
        except RollkeeperError as refusal:
            return "depends" in str(refusal)
        return True
