"""A character's latest rolls, kept while there may be a second chance."""

from dataclasses import dataclass

from rollkeeper import plugin as rk
from rollkeeper.games.blows.records import DeclaredAttack
from rollkeeper.games.solar.attributes.rules import PUSHABLE


@dataclass(frozen=True, kw_only=True)
class Rival:
    """The other side of a Resisted Test."""

    id: int | None
    name: str
    standing: int | None
    """Their face, 0 if they failed, or None while they have yet to answer a call."""
    went_first: bool
    """They were named first, whoever rolls first."""
    contest: int | None = None
    """The entry that called for it, if one did. The same two may have several."""
    secrecy: rk.Secrecy = "secret"
    """The contest's own. Its verdict is as open as that, however secretly a side rolls."""
    seen: bool = False
    """Their face was rolled in the open."""


@dataclass(frozen=True, kw_only=True)
class Casting:
    power: str
    level: int
    entry: int
    """Tells it from another of the same power."""


@dataclass(frozen=True, kw_only=True)
class Misfortune:
    """An unlucky Luck Roll that may yet be rolled again."""

    entry: int
    luck_before: int
    secrecy: rk.Secrecy
    call: int | None
    damage: int = 0
    """What an unlucky roll deals."""
    vitality_lost: int = 0
    """What this one took, which is less if they had less."""


@dataclass(frozen=True, kw_only=True)
class Maneuver:
    """A test to evade, or else to mend."""

    vehicle: int
    evades_by: int = 0
    mends: int | None = None
    """The breakdown's id."""


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """A character's latest test, which may yet be pushed or allowed at a cost."""

    entry: int
    attribute: str
    score: int
    difficulty: int = 0
    hidden_difficulty: bool = False
    positive: int = 0
    negative: int = 0
    secrecy: rk.Secrecy = "open"
    outcome: str = ""
    face: int = 0
    pushed: bool = False
    stakes: str = ""
    attack: DeclaredAttack | None = None
    rival: Rival | None = None
    sanity_lost: int = 0
    vitality_lost: int = 0
    """To poison."""
    casting: Casting | None = None
    maneuver: Maneuver | None = None
    flies: int | None = None
    """The vehicle, if it is a piloting test."""
    capped_by: str = ""
    """The vehicle's system that holds the score below their own."""
    own_score: int | None = None
    """What it would have been without that cap."""
    call: int | None = None
    """The call that it answered."""
    stands: bool = False
    """Its player has chosen not to push."""
    round: int | None = None
    """That in which it was made, or 0 outside a fight."""

    @property
    def pushable(self) -> bool:
        return self.outcome in PUSHABLE and not (self.pushed or self.stands)

    def is_recent(self, state: rk.State, who: rk.Combatant) -> bool:
        """Until a fight begins, or in one until their next turn or the next round's end."""
        play = state.play
        if self.round in (None, play.round):
            return True
        return bool(self.round) and self.round == play.round - 1 and play.turn != who.id

    def shortfall(self, state: rk.State) -> str:
        """How it went wrong, to follow the character's name. It names no one who is hidden."""
        rival = self.rival.id if self.rival else None
        other = state.maybe(rk.Combatant, self.attack.target if self.attack else rival)
        against = f" against {other.name}" if other and not other.hidden else ""
        went = "was hindered in" if self.outcome == "hindered" else "failed"
        rolled = f"{self.attribute.title()} {self.score}, rolled {self.face}"
        return f"{went} {self._what()}{against} ({rolled})"

    def _what(self) -> str:
        if self.casting:
            return f"a casting of {self.casting.power}"
        if self.maneuver:
            return "a test to evade" if self.maneuver.evades_by else "a repair"
        if self.vitality_lost:
            return "a test against poison"
        return "an attack" if self.attack else "a Sanity test" if self.sanity_lost else "a test"
