"""Rolls that have been called for."""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from typing import Self

from rollkeeper import plugin as rk
from rollkeeper.games.solar.attributes.records import Rival
from rollkeeper.games.solar.records import Being
from rollkeeper.games.solar.vehicles.records import Vehicle


@dataclass(frozen=True, kw_only=True)
class SolarCall(rk.Call, saved_as="call"):
    """For a test, a Luck Roll, a Sanity test, or one side of a Resisted Test."""

    difficulty: int = 0
    hidden_difficulty: bool = False
    against: tuple[int, ...] = ()
    positive: int = 0
    negative: int = 0
    repair: bool = False
    piloting: bool = False
    sanity_loss: str = ""
    """The dice that a failed Sanity test costs."""
    damage: int = 0
    """The Vitality that an unlucky roll costs."""
    rival: Rival | None = None

    @property
    def order(self) -> str:
        own = {"luck": "make a Luck Roll", "sanity": "make a Sanity test"}
        return own.get(self.roll, f"test {self.tested}")

    @property
    def tested(self) -> str:
        return "Piloting" if self.piloting else self.roll.title()

    @property
    def linked(self) -> int | None:
        return self.rival.contest if self.rival else None

    def buttons(self) -> list[rk.Shortcut]:
        if self.roll == "luck":
            return [
                rk.Shortcut("Roll Luck", "luck"),
                rk.Shortcut("Refuse", "luck", {"refuse": True}),
            ]
        if self.roll == "sanity":
            return [rk.Shortcut("Test Sanity", "sanity")]
        return [rk.Shortcut(f"Test {self.tested}", "test", {"attribute": self.roll})]

    def foes(self, state: rk.State) -> list[Being]:
        return [who for each in self.against if (who := state.maybe(Being, each))]

    def can_be_made(self, state: rk.State) -> bool:
        flown = (each for each in state.all(Vehicle) if self.character in (each.pilot, each.id))
        working = (each for each in flown if each.durability and not rk.is_down(state, each))
        return not self.piloting or any(working)

    def waits(self, state: rk.State) -> Iterable[rk.Wait]:
        """Damage that is owed does not lapse, or not answering would be the best answer."""
        return () if self.damage else super().waits(state)

    def has_secret_terms(self, state: rk.State) -> bool:
        return self.hidden_difficulty or any(who.hidden for who in self.foes(state))

    def terms(self, state: rk.State, *, gm: bool) -> tuple[str, rk.Json]:
        loss = f", or lose {self.sanity_loss} Sanity" if self.sanity_loss else ""
        if self.has_secret_terms(state) and not gm:
            return f" at a hidden Difficulty{loss}", {"difficulty": None, "against": []}
        against = [who.name for who in self.foes(state)]
        words = f" at Difficulty {self.difficulty}" if self.difficulty else ""
        versus = "in a contest with" if self.rival else "against"
        words += f" {versus} {', '.join(against)}" if against else ""
        return words + loss, {"difficulty": self.difficulty, "against": against}

    def without(self, gone: Set[int]) -> Self | None:
        return super().without(gone) if gone.isdisjoint(self.against) else None
