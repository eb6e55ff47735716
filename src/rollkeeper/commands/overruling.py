"""Putting the game master's result in place of a roll's."""

from typing import Any, ClassVar

from rollkeeper.campaign.amendment import Amendment
from rollkeeper.campaign.condition import is_dead, is_down
from rollkeeper.campaign.entry import Entry, Replayed, Standing
from rollkeeper.campaign.names import listed, pick
from rollkeeper.campaign.records import Combatant, Effect, Item, Question, Record
from rollkeeper.campaign.state import Draft, State
from rollkeeper.campaign.store import Store
from rollkeeper.campaign.visibility import GAME_MASTER, ONLOOKER, entry_view
from rollkeeper.commands.rounds import TIMED
from rollkeeper.dice import RandomDice
from rollkeeper.engine import harm
from rollkeeper.engine.action import TakesFaces
from rollkeeper.engine.catalog import find_action
from rollkeeper.engine.fields import LINE_LIMIT, RECORD, number, text, whole
from rollkeeper.engine.recording_dice import RecordingDice
from rollkeeper.engine.replay import Replay
from rollkeeper.engine.roster import MOST_POINTS, held_words
from rollkeeper.engine.rulings import Rulings, Where
from rollkeeper.engine.scene import Scene
from rollkeeper.errors import IllegalError, RollkeeperError, UnknownError, UnreadableError
from rollkeeper.wording import any_of, if_typed, option

_NO_RESULT = ("entry", "roll", "faces")


class Overrule(TakesFaces):
    """Change the result of a roll, and have what follows carried out afresh.

    The roll keeps its own terms and dice. Any more that the new result needs are rolled, or given
    with --faces. Whatever has happened since stands, and the log keeps both results.
    """

    verb, group = "overrule", "Play"
    examples: ClassVar[tuple[str, ...]] = ("overrule success", "overrule --damage 3")

    outcome: str | None = text("The outcome instead.", 40, positional=True, default=None)
    damage: int | None = number("The damage.", 0, MOST_POINTS, default=None, fold=False)
    total: int | None = number(
        "The total of a plain roll or amount.", -MOST_POINTS, MOST_POINTS, default=None
    )
    entry: int | None = number("The entry. Default: the latest action.", *RECORD, default=None)
    roll: str = text(
        "Which of the entry's several rolls: its name or number.", LINE_LIMIT, default=""
    )

    @classmethod
    def results(cls) -> list[str]:
        """The keys of what can be put in a roll's place."""
        return [key for key in cls.fields if key not in _NO_RESULT]

    @staticmethod
    def standing(replay: Replay) -> dict[Where, Any]:
        """What the earlier overrulings of an action ruled."""
        return {
            (entry.arguments.get("roll", ""), key): value
            for entry in replay.chain[1:]
            for key, value in entry.arguments.items()
            if key not in _NO_RESULT
        }

    def run(self, scene: Scene) -> None:
        if not (ruled := {key: self[key] for key in self.results() if self[key] is not None}):
            options = any_of(map(option, self.results()[1:]))
            raise UnreadableError("Say what stands instead: an outcome, or " + options + ".")
        entry = self._target(scene)
        replay = Replay.of(scene, entry)
        earlier = self.standing(replay)
        part = self._part(replay.survey(earlier), ruled)
        what = listed([f"{key} {value}" for key, value in ruled.items()])
        line = f"Overruled by {scene.referee}: {what}."
        named = f"Overruled by {scene.referee}, for {part}: {what}." if part else line
        if entry.secret:
            seen = entry_view(ONLOOKER, Standing(entry))
            line = f"Overruled by {scene.referee}." if seen else ""
        # A roll's name may be that of someone's gear.
        scene.say_privately(named, public=line, kind="ruling")
        rulings = Rulings(earlier | {(part, key): value for key, value in ruled.items()})
        amendment = replay.amend(rulings)
        if unused := [key for key in ruled if (part, key) in rulings.unused]:
            raise IllegalError(
                f"That roll has no {listed(unused, 'or')} to overrule: choose another result.",
                field=unused[0],
            )
        amendment.carry_over()
        _check_meaning(scene, amendment)
        self.follow_up(scene, amendment)
        _tell_the_present(scene, amendment)
        _tell_of_deaths(scene, amendment)
        _end_outlived(scene, amendment)
        step, told = amendment.steps[1], scene.narration
        told.replayed = Replayed(replay.chain[0].seat, step.changes, step.intents)
        told.target, told.pinned = entry.number, {"roll": part} if part else {}

    def follow_up(self, scene: Scene, amendment: Amendment) -> None:
        """What a game puts right in the present, beyond the difference that was carried over."""

    def _target(self, scene: Scene) -> Entry:
        wanted = self.entry or scene.log.tops(scene.state.number)[0]
        if not 0 < wanted <= scene.state.number:
            hint = if_typed("log lists them", "choose one in the feed")
            raise UnknownError("There is no such entry to overrule: " + hint + ".")
        standing = scene.log.standing(scene.log.entry(wanted))
        if standing.undone:
            raise IllegalError(f"Entry {wanted} was undone: redo it first.")
        if standing.overruled_by:
            raise IllegalError(f"Entry {standing.overruled_by} overruled it: overrule that one.")
        return standing.entry

    def _part(self, asked: list[Where], ruled: dict[str, Any]) -> str:
        """Which roll is meant. It is never guessed."""
        parts = _parts(asked)
        if self.roll and not parts:
            raise IllegalError("That entry is one roll: leave out " + option("roll") + ".")
        if self.roll:
            place = whole(self.roll) or 0
            found = parts[place - 1] if 0 < place <= len(parts) else None
            return found or pick(self.roll, parts, str, "roll in that entry")
        fitting = list(dict.fromkeys(part for part, key in asked if key in ruled))
        if len(fitting) > 1 and "" not in fitting:
            raise IllegalError(
                f"That entry has a roll for {listed(fitting)}: say which with "
                + option("roll")
                + "."
            )
        return fitting[0] if len(fitting) == 1 else ""


def _parts(asked: list[Where]) -> list[str]:
    return list(dict.fromkeys(part for part, _ in asked if part))


def several_rolls(log: Store, state: State, entry: Entry) -> list[str]:
    """The names of an entry's rolls, where each can be overruled by itself."""
    scene = Scene(Draft(state), GAME_MASTER, RecordingDice(RandomDice(0)), state.game, log)
    try:
        replay = Replay.of(scene, entry)
        return _parts(replay.survey(Overrule.standing(replay)))
    except RollkeeperError:
        return []


def _words(scene: Scene, record: Record) -> str:
    return (
        held_words(scene, record)
        if isinstance(record, Item)
        else getattr(record, "name", "What it changed")
    )


def _check_meaning(scene: Scene, amendment: Amendment) -> None:
    for record_id, key in amendment.superseded:
        later = amendment.closed_by(record_id, key)
        if later and (kind := find_action(later.verb, scene.game)) and kind.carries_on:
            # An answer that rolled nothing has no result to overrule.
            fix = "overrule that one" if later.throws else "correct the sheet by hand"
            raise IllegalError(
                if_typed(f"Entry {later.number}", "A later choice")
                + f" carried that roll on: {fix}, or undo back to it."
            )
    for record in amendment.gone:
        raise IllegalError(
            f"{_words(scene, record)} has been removed since, so there is nothing to put right."
        )


def _tell_of_deaths(scene: Scene, amendment: Amendment) -> None:
    """One that was decided afterwards stands, whatever the numbers now say."""
    for who in scene.state.touched().values():
        if isinstance(who, Combatant) and not is_dead(amendment.new, who):
            harm.tell_if_still_dead(scene, who)


def _end_outlived(scene: Scene, amendment: Amendment) -> None:
    """An effect that begins only now may have run its course already."""
    ended, state = amendment.followed_by("encounter", "adventure"), scene.state
    timed = (e for e in state.touched().values() if isinstance(e, Effect) and e.until in TIMED)
    over = [e for e in timed if ended or (e.last_round or state.story.round) < state.story.round]
    harm.end_all(scene, over)


def _tell_the_present(scene: Scene, amendment: Amendment) -> None:
    """The lines so far tell how things stood then."""
    told, state = scene.narration, scene.state
    if amendment.overtaken and not any(isinstance(r, Question) for r in state.touched().values()):
        told.lines = [line for line in told.lines if line.kind != "prompt"]
    since, spoken = "With all that has happened since,", set()
    for quantity, value in amendment.recounted.items():
        record, name = state.get(Record, quantity.id), quantity.key or quantity.field
        if isinstance(record, Combatant) and name in ("health", "temporary"):
            down = ", and is down" if is_down(state, record) else ""
            if record.id not in spoken:
                line = f"{since} {record.name} has {harm.health_words(record)}{down}."
                scene.say(line, "prompt", about=record)
            spoken.add(record.id)
            name = record.health_word.lower() if name == "health" else name
        elif isinstance(record, Combatant | Item):
            owner = state.maybe(Combatant, record.owner if isinstance(record, Item) else record.id)
            value = ((isinstance(record, Combatant) and record.pool(name)) or (value,))[0]
            word = scene.game.pools.get(name) or name.replace("_", " ").capitalize()
            line = f"{since} {_words(scene, record)} has {word} {value}."
            scene.say_privately(line, owner, kind="prompt")
        if name in told.result and name not in told.public_result:
            told.result[name] = value
