"""Speech, emotes and whispers, with any dice in them."""

import re

from rollkeeper import patterns
from rollkeeper.engine.actions.action import TakesFaces
from rollkeeper.engine.actions.fields import NAME_LIMIT, listeners, named, text
from rollkeeper.engine.actions.groups import find_listeners
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import ForbiddenError, LimitError, UnreadableError, blaming
from rollkeeper.model.names import fold, listed, matches, mentions
from rollkeeper.model.records import Combatant, State
from rollkeeper.seats import visibility
from rollkeeper.seats.visibility import Seat
from rollkeeper.text import sentence

LONGEST_SPEECH, MOST_ROLLS = 2000, 20
EMOTE = patterns.late(r"/me\b\s*(.*)|::((?:(?!::).)*)(?:::)?", re.IGNORECASE | re.DOTALL)
# One level of brackets may stand inside, for a label such as 1d8[fire].
_DICE = patterns.late(r"\[\[((?:[^\[\]]|\[[^\[\]]*\])*+)\]\]")
ROOM_ROLL = patterns.late(r"(?<!\S)//roll((?:\s*-\s*(?:dice|sides)\s*[0-9]{1,9})*+)(?![-\w])", re.I)
_ROOM_TERM = patterns.late(r"(dice|sides)\s*([0-9]+)")
_ROLL_COMMAND = patterns.late(r"^/r(?:oll)? (.+)", re.IGNORECASE)


def room_dice(found: re.Match[str]) -> str:
    """The chat rooms' own roller throws 2d6 unless it is told otherwise."""
    terms = {"dice": "2", "sides": "6"} | dict(_ROOM_TERM.findall(found[1].lower()))
    return f"{terms['dice']}d{terms['sides']}"


def voices(state: State, seat: Seat) -> list[Combatant]:
    """The combatants whom a seat may speak as, its usual one first."""
    everyone = state.all(Combatant) + state.departed()
    return [who for who in everyone if visibility.controls(seat, who) and who.role != "shared"]


class Say(TakesFaces):
    """Say something, to everyone or in a whisper.

    Begin with /me, or put it between double colons, to act and not speak. Dice between double
    square brackets are rolled. Players speak as their own characters, and the game master as
    anyone. The game master reads every whisper.
    """

    verb, group, who = "say", "Play", "anyone"
    caption, button = "Say something", "Say"
    journal = "event"
    examples = (
        "say The door creaks open.",
        "say /me bows --as Kaylia",
        'say "I count [[2d6]] guards." --as Kaylia --to Fhet',
    )
    reports = {"totals": (list[int], "Of the rolls between double square brackets, in order.")}

    text_: str = text("What is said.", LONGEST_SPEECH, positional=True, rest=True)
    as_: str | None = named(
        "Who speaks. Default: a player's character, or the game master.", "voice", default=None
    )
    to: str | None = listeners(
        "Whisper it to these: names with commas, a side, or gm.", default=None, label="Whisper to"
    )

    def _speaker(self, scene: Scene) -> Combatant | str:
        seat, own = scene.seat, voices(scene.state, scene.seat)
        if not self.as_:
            present = (who for who in own if not (seat.gm or who.departed))
            return next(present, seat.name)
        # The game master may name anyone, so part of a name is not taken for a combatant's.
        found = matches(self.as_, own, lambda who: who.name)
        exact = [who for who in found if fold(who.name) == fold(self.as_)]
        for who in found:
            scene.check_namesake(self.as_, who)
        # Part of a hidden one's name, or a title around it, would give them away too.
        titled = [who for who in own if who.hidden and mentions(self.as_, who.name)]
        if meant := exact or (found if all(who.hidden for who in found) else []) or titled:
            return meant[0]
        if seat.gm or fold(self.as_) == fold(seat.name):
            return self.as_[:NAME_LIMIT] if seat.gm else seat.name
        if len(found) != 1:
            names = listed([*(who.name for who in own), seat.name], "or")
            raise ForbiddenError(f"You speak only for yourself: choose {names}.", field="as")
        return found[0]

    def _with_dice(self, scene: Scene, words: str) -> str:
        totals: list[int] = []

        def rolled(found: re.Match[str]) -> str:
            if len(totals) == MOST_ROLLS:
                raise LimitError(f"One line holds {MOST_ROLLS} rolls: say the rest in another.")
            with scene.part(found[1].strip()):
                roll = scene.roll(found[1], "a roll in speech")
                totals.append(total := scene.ruled_total(found[1], roll.total))
            return f"[{roll.detail} = {total}{f' ({roll.comment})' if roll.comment else ''}]"

        with blaming("text"):
            words = ROOM_ROLL.sub(lambda found: f"[[{room_dice(found)}]]", words)
            words = _DICE.sub(rolled, _ROLL_COMMAND.sub(r"[[\1]]", words))
        scene.report(totals=totals)
        return words

    def run(self, scene: Scene) -> None:
        speaker = self._speaker(scene)
        who, name = (None, speaker) if isinstance(speaker, str) else (speaker, speaker.name)
        scene.narration.pinned = {"as": name}
        heard = find_listeners(scene, self.to) if self.to else None
        if heard is not None:
            scene.limit_audience("secret", *heard, *[who] if who and not scene.seat.gm else [])
        to = "" if heard is None else listed([each.name for each in heard]) or scene.referee
        emote = EMOTE.fullmatch(self.text_)
        if not (words := (emote[1] or emote[2] or "").strip() if emote else self.text_):
            raise UnreadableError("Say what they do, as in /me bows.", field="text")
        words = self._with_dice(scene, words)
        if who and who.hidden:
            scene.tell_referee(f"Players do not learn that this is {name}, who is hidden.")
            name = "Someone"
        data = {"speaker": name, "words": words} | ({"to": to} if to else {})
        if emote:
            data["deed"] = sentence(name + ("" if words[0] in ",'’" else " ") + words)
            told = f"To {to}: {data['deed']}" if to else data["deed"]
        else:
            told = f"{name} whispers to {to}: {words}" if to else f"{name}: {words}"
        scene.say(told, "emote" if emote else "speech", about=None, public=None, **data)

    def stacks_after(self, scene: Scene) -> tuple[int, int]:
        """A remark between an undo and its redo does not rule the redo out."""
        undo_top, redo_top = super().stacks_after(scene)
        changed = scene.dice.throws or scene.state.touched()
        return undo_top, redo_top if changed else scene.store.tops(scene.state.number)[1]
