"""The game master calls for a roll, and it waits until its player makes it."""

from collections.abc import Callable, Iterable
from typing import Any

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import RECORD, flag, named, number, text
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import UnknownError
from rollkeeper.model.names import fold
from rollkeeper.model.records import Combatant, Secrecy
from rollkeeper.model.waiting import Call
from rollkeeper.play.waiting.wagers import place_wagers
from rollkeeper.text import sentence
from rollkeeper.wording import if_typed, option


class Called(Action):
    call: int | None = number(
        "The call that this answers. Default: the oldest that fits.", *RECORD, default=None
    )


def take_call(
    scene: Scene,
    who: Combatant | None,
    roll: str | None,
    wanted: int | None = None,
    stakes: str = "",
    suits: Callable[[Call], bool] = bool,
    **arguments: object,
) -> Any:
    """Close and return the call that this roll answers, and make the roll as secret as it asked.

    A roll with other `stakes` or `arguments` than a call's does not answer it, nor does one that
    `suits` turns down.
    """
    for call in scene.state.all(Call):
        if any(call.arguments.get(key, value) != value for key, value in arguments.items()):
            continue
        other_stakes = stakes and fold(call.stakes) not in ("", fold(stakes))
        if wanted is None and (other_stakes or not suits(call)):
            continue
        if who and (call.character, call.roll) == (who.id, roll) and wanted in (None, call.id):
            scene.state.remove(call)
            scene.rely_on("called in secret", call.secrecy != "open")
            scene.limit_audience(call.secrecy, who)
            if call.has_secret_terms(scene.state):
                scene.keep_secret()
            return call
    if wanted is not None:
        raise UnknownError(
            f"Call {wanted} is not open for that roll: leave out " + option("call") + "."
        )
    scene.rely_on("called in secret", False)
    return None


class Withdraw(Action):
    """Take back a call for a roll, or every open one."""

    verb, carries_on, opt_in = "withdraw", True, True
    journal = "untold"
    examples = ("withdraw", "withdraw --call 7")

    call: int | None = number("The call's number. Default: all.", *RECORD, default=None)

    def run(self, scene: Scene) -> None:
        calls = [call for call in scene.state.all(Call) if self.call in (None, call.id)]
        if not calls:
            raise UnknownError(
                "No such call is open: "
                + if_typed("show lists those that are.", "it has been settled.")
            )
        linked = {call.linked for call in calls} - {None}
        calls = [c for c in scene.state.all(Call) if c in calls or c.linked in linked]
        for call in calls:
            who = scene.state.get(Combatant, call.character)
            scene.state.remove(call)
            with scene.own_audience():
                scene.limit_audience("open" if call.secrecy == "open" else "secret", who)
                scene.say(f"{who.name} need not roll {call.title} after all.", about=who)


class Calling(Action):
    """An action that calls for rolls."""

    journal, brings = "untold", (Withdraw,)

    stakes: str = text("What hangs on it.", default="", fold=False)
    secret: bool = flag("The other players do not see the roll.", fold=False)
    blind: bool = flag("Only the game master sees the rolls.", fold=False)
    success_ticks: str | None = named(
        "A clock that each success ticks. In a contest, a win for the first side.",
        "clock",
        default=None,
        fold=False,
    )
    failure_ticks: str | None = named(
        "A clock that each failure ticks. In a contest, a win for the second side.",
        "clock",
        default=None,
        fold=False,
    )

    def carry_out(self, scene: Scene) -> None:
        super().carry_out(scene)
        for typed, on_success in ((self.success_ticks, True), (self.failure_ticks, False)):
            if typed:
                place_wagers(scene, typed, scene.state.made(Call), on_success=on_success)

    @property
    def rolled(self) -> Secrecy:
        """The secrecy of the rolls."""
        return "blind" if self.blind else "secret" if self.secret else "open"

    def address(self, scene: Scene, *called: Combatant) -> None:
        """Choose who hears the call. Whoever is to roll blind must still hear it."""
        scene.limit_audience("open" if self.rolled == "open" else "secret", *called)

    def call_on(self, scene: Scene, who: Combatant, **terms: object) -> Call:
        until = "encounter" if scene.state.play.round else "adventure"
        return scene.state.add(
            Call,
            character=who.id,
            stakes=self.stakes,
            secrecy=self.rolled,
            until=until,
            **terms,
        )

    def call_for(
        self, scene: Scene, called: Iterable[Combatant], verb: str, **arguments: object
    ) -> None:
        """Give each a button that runs the verb with these arguments, and tell them so."""
        for who in called:
            with scene.own_audience():
                self.address(scene, who)
                stakes = f" At stake: {self.stakes}" if self.stakes else ""
                order = self.call_on(scene, who, roll=verb, arguments=arguments).order
                scene.say(sentence(f"{who.name} is to {order}.{stakes}"), about=who)
