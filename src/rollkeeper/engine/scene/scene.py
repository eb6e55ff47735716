"""What a handler works with: the state, the dice and the narration."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Protocol, TypeVar

from rollkeeper import dice as notation
from rollkeeper.chance import Distribution, chances, expression_odds
from rollkeeper.dice import Dice, Roll
from rollkeeper.dice.damage import RANGE, attacks_in, with_ranges_as_dice
from rollkeeper.dice.source_text import notation_of
from rollkeeper.engine.scene import odds_answers
from rollkeeper.engine.scene.answer import Answer
from rollkeeper.engine.scene.modes import PLAY, Mode, OddsAnswered
from rollkeeper.engine.scene.narration import Narration, Narrator
from rollkeeper.engine.scene.recording_dice import RecordingDice
from rollkeeper.errors import (
    HiddenOddsError,
    IllegalError,
    LimitError,
    NoCampaignError,
    RollkeeperError,
    UnknownError,
    UnreadableError,
)
from rollkeeper.frozen import changed
from rollkeeper.model.condition import fate_of
from rollkeeper.model.draft import Draft
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.house_rules import CommonRules, H
from rollkeeper.model.names import listed, matches, pick
from rollkeeper.model.pictures import Picture
from rollkeeper.model.records import Combatant, Item
from rollkeeper.model.waiting import NAMESAKE, Question
from rollkeeper.seats import knowledge, visibility
from rollkeeper.seats.visibility import Seat
from rollkeeper.wording import command, if_typed

if TYPE_CHECKING:
    from rollkeeper.storage.store import Store


class Judged(Protocol):
    @property
    def outcome(self) -> str: ...


RANDOM_TARGET = "the random target"
C = TypeVar("C", bound=Combatant)
Thing = TypeVar("Thing", bound=Item)
J = TypeVar("J", bound=Judged)
T = TypeVar("T")
_AS_FAR_AS_KNOWN = (
    "That goes by what open rolls have shown, and counts no armour or shield of a foe."
)


def _check_total(expression: str, odds: Distribution, total: int, field: str) -> None:
    low, high = odds.lowest, odds.highest
    # Exploding dice go on past the totals that were worked out.
    if total in odds.weights or not (odds.exact or total < low):
        return
    if low == high:
        fix = "undo it instead"
    elif low < total < high:
        fix = "give one that it can"
    else:
        fix = f"give one from {low} to {high}" if odds.exact else f"give {low} or more"
    raise IllegalError(f"{expression} cannot come to {total}: {fix}.", field=field)


@dataclass
class Scene(Narrator):
    state: Draft
    seat: Seat
    dice: RecordingDice
    maybe_store: "Store | None" = None
    mode: Mode = PLAY
    seconds: float = 5
    """The time budget for working out odds."""
    brief: bool = False
    progress: Callable[[int, int], None] | None = None
    dialect: str | None = None
    """Overrides the house rule's dice dialect for one roll."""
    weapons: Mapping[int, Sequence[str]] = field(default_factory=dict)
    """For `Game.take_turn`: the names of the weapons that each may use, the best first."""
    narration: Narration = field(default_factory=Narration)

    @property
    def game(self) -> GameInfo:
        return self.state.game

    @property
    def rules(self) -> CommonRules:
        return self.state.rules

    def rules_of(self, kind: type[H]) -> H:
        return self.state.rules_of(kind)

    @property
    def referee(self) -> str:
        return self.game.referee

    @property
    def store(self) -> "Store":
        if self.maybe_store is None:
            raise NoCampaignError("This needs a campaign")
        return self.maybe_store

    def find(self, name: str, kind: type[C], *, departed: bool = False) -> C:
        """Find a combatant by name, among those whom the seat may know of.

        The dead and the retired are refused unless `departed` is set.
        """
        if self.maybe_store is None:
            raise NoCampaignError(f'There is no campaign to find "{name}" in')
        who = visibility.named(self.state, self.seat, name) or self._best_match(name)
        self.rely_on(f"name {name}", who.id)
        if (fate := fate_of(self.state, who)) and not departed:
            raise IllegalError(
                f"{who.name} is {fate}: name someone in play, or bring them back"
                + if_typed(" with retire --back")
                + "."
            )
        self.check_namesake(name, who)
        if not isinstance(who, kind):
            raise IllegalError(
                f"{who.name} is no {kind.__name__.lower()}: this is not for any {who.saved_as}."
            )
        return self.involve(who)

    def _best_match(self, name: str) -> Combatant:
        adding = listed(self.game.adding(Combatant), "or")
        add_first = "add one" + if_typed(f" with {adding}") + " first"
        known = visibility.combatants(self.state, self.seat)
        gone = (
            []
            if matches(name, known, lambda each: each.name)
            else visibility.departed(self.state, self.seat)
        )
        return pick(name, known + gone, lambda each: each.name, adding, add_first)

    def check_namesake(self, typed: str, found: Combatant) -> None:
        """Refuse a name that a player's combatant took from a hidden one, until that is settled."""
        for question in self.state.all(Question) if self.seat.gm and not found.hidden else ():
            ours = question.kind == NAMESAKE and question.about != found.id
            if ours and matches(typed, [question.former_name], str):
                hidden = self.state.get(Combatant, question.about)
                raise UnknownError(
                    f'"{typed}" could be the player\'s {found.name} or the hidden {hidden.name}: '
                    f"first answer question {question.id}, which asks what to call the hidden one."
                )

    def involve(self, who: C) -> C:
        if who.hidden:
            self.keep_secret()
        if self.mode.wants_odds and knowledge.is_masked(who):
            self.narration.met_unknowns = True
        return who

    def find_item(self, owner: Combatant | None, name: str, kind: type[Thing]) -> Thing:
        holder = owner.name if owner else "the party"
        adding = listed(self.game.adding(Item), "or") or "item"
        add_first = "add it" + if_typed(f" with {adding}", " first")
        things = self.state.owned(kind, owner)
        return pick(name, things, lambda each: each.name, f"{adding} of {holder}'s", add_first)

    @contextmanager
    def part(self, name: str, of: int | None = None) -> Iterator[None]:
        """Mark one of the action's rolls, which has its own dice and can be overruled alone.

        Where names may repeat, `of` is the id of the record that the dice belong to.
        """
        outer, label = self.dice.part, self.dice.name_part(name)
        self.dice.part = self.recall(f"roll for {of}", label) if of else label
        yield
        self.dice.part = outer

    def rely_on(self, key: str, value: object) -> None:
        """Refuse any overruling of an earlier roll that would change this value."""
        self.mode.rely_on(f"{self.dice.part}: {key}", value)

    def recall(self, key: str, value: T) -> T:
        """Return `value`, or when replayed for an overruling, the value it had the first time."""
        return self.mode.recall(key, value)

    def settle(self, key: str, value: T) -> T:
        """As `recall`, and the value also stays when it is this action that is overruled."""
        self.narration.settled.setdefault(key, []).append(kept := self.recall(key, value))
        return kept

    def give_odds(
        self, odds: Callable[[], Answer], picture: Callable[[], Picture] | None = None
    ) -> None:
        if not self.mode.wants_odds:
            return
        if self.narration.secret and not self.seat.gm:
            raise HiddenOddsError
        answer = changed(odds(), picture=picture()) if picture else odds()
        if self.narration.met_unknowns:
            answer = changed(answer, lines=(*answer.lines, _AS_FAR_AS_KNOWN))
        raise OddsAnswered(answer)

    def judge(
        self,
        title: str,
        rule: Callable[[Dice], J],
        outcomes: Sequence[str],
        odds: Callable[[], Answer] | None = None,
        picture: Callable[[], Picture] | None = None,
    ) -> J:
        """Apply a rule. The same call gives its odds, and takes an overruled outcome."""

        def enumerate_rule() -> Answer:
            found = chances(lambda dice: rule(dice).outcome, seconds=self.seconds)
            return odds_answers.of_outcomes(title, found, outcomes)

        self.give_odds(odds or enumerate_rule, picture)
        return self.mode.judge(self.dice, rule, outcomes)

    def ruled_outcome(self, outcomes: Sequence[str]) -> str | None:
        return self.mode.ruled_outcome(self.dice.part, outcomes)

    def is_ruled(self, name: str) -> bool:
        return self.mode.ruling(self.dice.part, name, peek=True) is not None

    def ruled(self, name: str, value: int) -> int:
        ruling: int | None = self.mode.ruling(self.dice.part, name)
        return value if ruling is None else ruling

    def ruled_total(self, expression: str, rolled: int, name: str = "total") -> int:
        """The rolled total, or its overruling, which must be a total that the dice can give."""
        if (total := self.ruled(name, rolled)) != rolled:
            # If the odds take too long to work out, trust the game master.
            with suppress(LimitError):
                _check_total(expression, self.odds_of(expression), total, name)
        return total

    def check(self, expression: str) -> None:
        """Refuse notation now that would otherwise fail in the middle of a fight."""
        from rollkeeper.chance.soundness import check_sound

        self._rule_for(expression, "a check")(notation.RandomDice(0))
        check_sound(expression, self.dialect or self.rules.dialect, self.rules.chart)

    def damage_dice(self, written: str) -> str:
        """The notation for a damage roll, which may be a range. Refuses a list of attacks."""
        if (attacks := attacks_in(written)) > 1:
            raise UnreadableError(
                f'"{written[:40]}" is {attacks} attacks, not one damage roll: give one here, and '
                "add each other as a weapon with its own damage, by "
                + command(next(iter(self.game.adding(Item)), "item"))
                + ", or join them with + if they land as one.",
                culprit=written,
            )
        return with_ranges_as_dice(written)

    def checked_damage(self, typed: str) -> str:
        """`damage_dice` for a roll that is being given. Only a plain 0 may never do damage."""
        from rollkeeper.chance.soundness import can_be_positive

        dice, dialect = self.damage_dice(typed), self.dialect or self.rules.dialect
        try:
            self.check(dice)
            end = notation.parse(dice, dialect).end
            if lost := RANGE.search(notation_of(dice), end):
                raise UnreadableError(
                    f"{lost[0]} would be lost in the comment: add it as dice with +, "
                    "or start the comment with #."
                )
            if dice[:end].strip() != "0" and not can_be_positive(dice, dialect, self.rules.chart):
                raise IllegalError(
                    f'"{typed[:40]}" can never do damage: give dice such as 1d6, '
                    "a range such as 1-6, or 0 for none."
                )
        except RollkeeperError as refusal:
            refusal.culprit = typed
            raise
        return dice

    def odds_of(self, expression: str, depth: int = 9) -> Distribution:
        dialect = self.dialect or self.rules.dialect
        return expression_odds(
            expression, dialect=dialect, chart=self.rules.chart, depth=depth, seconds=self.seconds
        )

    def _give_odds_of(self, expression: str, purpose: str) -> None:
        if self.mode.wants_odds:
            title = f"{expression} for {purpose}"
            self.give_odds(lambda: odds_answers.of_totals(title, self.odds_of(expression)))

    def roll(self, expression: str, purpose: str) -> Roll:
        self._give_odds_of(expression, purpose)
        return self.mode.roll(self.dice, self._rule_for(expression, purpose))

    def total(self, expression: str, purpose: str, thresholds: Sequence[int] = ()) -> int:
        """Roll a total. `thresholds`, if given, are where its effect changes, ascending."""
        self._give_odds_of(expression, purpose)
        return self.mode.total(self.dice, self._rule_for(expression, purpose), thresholds)

    def tell_damage(self, roll: Roll) -> None:
        """Putting dice into words takes longer than rolling them, so a simulation does not."""
        if not self.mode.simulated:
            self.say(f"The damage is {roll}.")

    def amount(self, expression: str, purpose: str) -> tuple[int, str]:
        """Roll for a quantity, which is never negative. Also gives the dice in words."""
        if self.mode.simulated:
            return max(0, self.total(expression, purpose)), ""
        roll = self.roll(expression, purpose)
        total = self.ruled_total(expression, roll.total)
        how = roll.detail if total == roll.total else f"overruled from {roll.total}"
        return max(0, total), f" ({how})" if roll.faces else ""

    def at_random(self, candidates: Sequence[C]) -> C:
        """One die with a face for each candidate. Someone listed twice has two."""
        ids = [who.id for who in candidates]
        if len(set(ids)) == 1:
            return candidates[0]
        shares = ((who.name, Fraction(ids.count(who.id), len(ids))) for who in candidates)
        self.give_odds(lambda: odds_answers.of_outcomes("The random target", dict(shares)))
        (face,) = self.dice.roll(1, len(candidates), RANDOM_TARGET)
        if self.mode.simulated:
            return candidates[face - 1]
        self.rely_on("random target", candidates[face - 1].id)
        names = listed([who.name for who in candidates])
        self.say(f"A d{len(candidates)} among {names} shows {face}: {candidates[face - 1].name}.")
        return candidates[face - 1]

    def _rule_for(self, expression: str, purpose: str) -> Callable[[Dice], Roll]:
        """The roll as a function. It must not hold the scene: a simulation keeps thousands."""
        rules = self.rules
        dialect, chart = self.dialect or rules.dialect, rules.chart
        return partial(notation.roll, expression, dialect=dialect, chart=chart, purpose=purpose)
