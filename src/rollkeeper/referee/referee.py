"""The single entry point for querying or changing a campaign."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from fractions import Fraction
from typing import TYPE_CHECKING

from rollkeeper.dice import Dice, RandomDice
from rollkeeper.engine.actions import permission
from rollkeeper.engine.actions.action import Action, Rolling, TakesFaces
from rollkeeper.engine.actions.catalog import action_for, home_of
from rollkeeper.engine.scene import odds_answers
from rollkeeper.engine.scene.answer import Answer, Offer
from rollkeeper.engine.scene.modes import PLAY, Mode, OddsAnswered, OddsMode
from rollkeeper.engine.scene.recording_dice import RecordingDice
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError, RollkeeperError, UnreadableError
from rollkeeper.frozen import changed
from rollkeeper.model.codec import Json
from rollkeeper.model.draft import Draft
from rollkeeper.model.entry import NO_MOVES, Entry, Line, Standing
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.images import Image
from rollkeeper.model.records import Effect, PlayState, State
from rollkeeper.play.foes.turns import tactics_now_due
from rollkeeper.play.roster.adding import AddCombatant
from rollkeeper.referee.entries import describe, entry_of, roller_of, wind_up
from rollkeeper.referee.offers import bare_offers, offers
from rollkeeper.seats.entry_views import entry_view
from rollkeeper.seats.knowledge import known
from rollkeeper.seats.visibility import GAME_MASTER, Seat

if TYPE_CHECKING:
    from rollkeeper.storage.store import Store

STALE = "That is no longer on offer: it was done already, or play has moved on."
AUTO = "auto"
_REFEREE = replace(GAME_MASTER, name="Rollkeeper")


@dataclass
class Referee:
    """Runs actions on one campaign, or on none."""

    store: "Store | None" = None
    random: Dice = field(default_factory=RandomDice)
    seconds: float = 5
    """The time limit for odds."""
    brief: bool = False
    """Answers are for reading, so a long list may be cut to its latest page."""
    progress: Callable[[int, int], None] | None = None
    outcomes_only: bool = False
    """Odds are for a button, which shows nothing of the damage."""
    drafting: Callable[[State], Draft] = Draft
    mode: Mode = PLAY

    def state(self) -> State:
        return self.store.state() if self.store else State({0: PlayState(id=0)})

    def perform(
        self,
        action: Action,
        seat: Seat = GAME_MASTER,
        *,
        request: str | None = None,
        offer: str | None = None,
        check: Callable[[], None] | None = None,
    ) -> Answer:
        """Check, decide and save in one transaction. The answer exists only once it is saved.

        A repeated `request` id gives the first answer again and changes nothing. Its first line
        is the key, and the rest is a digest of the request, which must match. With `offer`,
        the action is refused unless that key is still on offer. `check` may refuse it too.
        """
        store = self.store
        if store is None or not action.saves:
            return self.consult(action, seat, self.state())
        request = None if request is None else f"{seat.id}:{request}"
        with store.transaction(write=True):
            if request and (earlier := store.requested(request.partition("\n")[0])):
                _check_retry(earlier, action, request)
                return _answer(earlier, seat, store.game)
            before = store.state()
            stood = {each.key for each in bare_offers(before, seat)}
            if offer is not None and offer not in stood:
                raise IllegalError(STALE)
            if check:
                check()
            scene = self._play_to_save(action, seat, before)
            entry = _save(action, scene, request)
            if not seat.gm and isinstance(action, AddCombatant):
                seat = _hand_over(store, seat, entry.result["ids"])
            played = self._play_the_foes(entry, before, scene.state)
            now = store.state() if played else scene.state
            fresh = tuple(offers(now, seat, besides=stood))
        answer = _answer(entry, seat, scene.game, fresh)
        if played and not (more := _answer(played, seat, scene.game)).unseen:
            keys = more.result.keys() & {"turns", "turn", "round", "question"}
            result = answer.result | {key: more.result[key] for key in keys}
            return replace(answer, lines=answer.lines + more.lines, result=result)
        return answer

    def _play_to_save(self, action: Action, seat: Seat, state: State) -> Scene:
        """No prompt or refusal tells a player of a secret effect.

        Their faces are read as if there were none. Each is then used if the true roll takes that
        very die, and the rest are rolled.
        """
        if seat.gm or not (secrets := [each for each in state.all(Effect) if each.secret]):
            return self._play(action, seat, state, saving=True)
        plain, dice = Draft(state), RecordingDice(self.random)
        for effect in secrets:
            plain.remove(effect)
        if typed := action.given.get("faces"):
            thrown = self._play(action, seat, plain, saving=True).dice.throws
            dice.keep(throw for throw in thrown if throw.by_hand)
        try:
            scene = self._play(action, seat, state, saving=True, dice=dice)
        except IllegalError:
            # If it would be refused anyway, that refusal is the one to give.
            self._play(action, seat, plain)
            raise IllegalError(f"That cannot be done now: ask {state.game.referee}.") from None
        if typed and dice.unused and not scene.narration.secret:
            scene.say("Some of the faces given were for dice that the roll did not take.", "prompt")
        return scene

    def _play_the_foes(self, entry: Entry, before: State, after: State) -> Entry | None:
        """In an entry of its own, so that it is undone apart and shares no secrecy."""
        if entry.target or entry.verb == AUTO or not (tactics := tactics_now_due(before, after)):
            return None
        action = action_for(AUTO, after.game)({"tactics": tactics})
        try:
            scene = self._play(action, _REFEREE, self.state(), saving=True)
        except IllegalError:
            return None
        return _save(action, scene, None)

    def _play(
        self,
        action: Action,
        seat: Seat,
        state: State,
        *,
        saving: bool = False,
        dice: RecordingDice | None = None,
    ) -> Scene:
        odds_only = isinstance(action, Rolling) and action.odds
        faces = action.faces if isinstance(action, TakesFaces) else None
        if odds_only and faces is not None:
            raise UnreadableError("Odds are for dice not yet rolled: give odds or faces, not both.")
        dice = dice or RecordingDice(self.random, faces)
        dice.roller = roller_of(action)
        scene = Scene(
            self.drafting(state),
            seat,
            dice,
            self.store,
            OddsMode(self.outcomes_only) if odds_only else self.mode,
            seconds=self.seconds,
            brief=self.brief,
            progress=self.progress,
        )
        permission.check(action, scene)
        scene.limit_audience(action.secrecy)
        try:
            action.carry_out(scene)
        except RollkeeperError as refusal:
            refusal.find_field(action.given)
            raise
        if saving and action.verb not in NO_MOVES and not scene.narration.target:
            wind_up(action, scene, state)
        scene.dice.finish()
        return scene

    def consult(self, action: Action, seat: Seat, state: State) -> Answer:
        """Answer an action that saves nothing, from what the seat knows of `state`."""
        if not state.game.id:
            # With no campaign, an action follows the rules of its own game.
            state = State({0: replace(state.play, game=home_of(type(action), state.game).id)})
        try:
            with self.store.explained() if self.store else nullcontext():
                scene = self._play(action, seat, known(state, seat))
        except OddsAnswered as answered:
            return changed(answered.answer, tones=state.game.outcomes)
        if scene.mode.wants_odds:
            return odds_answers.of_outcomes("No dice are rolled", {"certain": Fraction(1)})
        describe(action, scene)
        narration = scene.narration
        if isinstance(action, TakesFaces):
            scene.report(
                faces=[face for throw in scene.dice.throws for face in throw.faces],
                by_hand=any(throw.by_hand for throw in scene.dice.throws),
            )
        told = _told(narration.lines, narration.result, scene.game)
        return replace(told, blocks=tuple(narration.blocks), document=narration.document)


def _save(action: Action, scene: Scene, request: str | None) -> Entry:
    time = datetime.now(UTC).isoformat(timespec="seconds")
    entry = entry_of(action, scene, time, request, action.stacks_after(scene))
    if pictures := [each for each in action.given.values() if isinstance(each, Image)]:
        from rollkeeper.storage import images

        for each in pictures:
            images.keep(scene.store, each)
    scene.store.append(entry, scene.state)
    return entry


def _check_retry(earlier: Entry, action: Action, request: str) -> None:
    """Refuse a key reused for another action. With no digest (older logs), compare verbs."""
    digests = "\n" in request and "\n" in (earlier.request or "")
    if earlier.request != request if digests else earlier.verb != action.verb:
        raise IllegalError("That key was used for another action: give each one a key of its own.")


def _told(lines: Sequence[Line], result: Json, game: GameInfo) -> Answer:
    verdicts = {n: line.data["verdict"] for n, line in enumerate(lines) if "verdict" in line.data}
    return Answer(
        tuple(line.text for line in lines), result, tones=game.outcomes, verdicts=verdicts
    )


def _hand_over(store: "Store", seat: Seat, made: list[int]) -> Seat:
    """Give a player control of the combatants they just added."""
    from rollkeeper.seats import seating

    seating.grant(store, seat.id, made)
    return replace(seat, plays=seat.plays | set(made))


def _answer(entry: Entry, seat: Seat, game: GameInfo, fresh: tuple[Offer, ...] = ()) -> Answer:
    """The answer for the acting seat, limited to what that seat may read in the log."""
    view = entry_view(seat, Standing(entry))
    if view is None:
        done = "Done. Only the game master sees the result."
        return Answer((done,), {"entry": entry.number}, unseen=True)
    result = {**view.result, "entry": entry.number}
    if view.throws or "outcome" in result or "total" in result:
        result["faces"] = [face for throw in view.throws for face in throw.faces]
        result["by_hand"] = view.by_hand
    return replace(_told(view.told, result, game), offers=fresh)
