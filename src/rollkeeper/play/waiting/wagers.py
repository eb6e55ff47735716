"""Calls and contests whose results tick clocks."""

from collections.abc import Sequence
from dataclasses import replace

from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError
from rollkeeper.model.clocks import Clock, Wager
from rollkeeper.model.records import Combatant
from rollkeeper.model.waiting import Call
from rollkeeper.play.clocks import find_clock, tick
from rollkeeper.play.waiting.roll_call import told_of_calls
from rollkeeper.wording import option

_SETTLED_KEPT = 50
"""So many of a clock's answered calls can still be given a second result."""
WON = "first-won"
"""In the data of a contest's verdict: "yes", "no", or empty if neither side did."""


def _check_blind(clock: Clock) -> None:
    if not clock.secret:
        raise IllegalError(
            f"Players see {clock.name}, so its tick would give the roll away: leave out "
            + option("blind")
            + ", or use a secret clock."
        )


def place_wagers(scene: Scene, typed: str, calls: Sequence[Call], *, on_success: bool) -> None:
    clock = find_clock(scene, typed)
    if any(call.secrecy == "blind" for call in calls):
        _check_blind(clock)
    together: dict[object, list[int]] = {}
    for call in calls:
        together.setdefault((call.linked,) if call.linked else call.id, []).append(call.id)
    waiting = [w for w in clock.wagers if any(each in scene.state.loaded for each in w.calls)]
    settled = [w for w in clock.wagers if w not in waiting][-_SETTLED_KEPT:]
    fresh = [Wager(tuple(ids), on_success) for ids in together.values()]
    scene.state.update(clock, wagers=(*settled, *waiting, *fresh))
    when = "A success" if on_success else "A failure"
    if calls[0].linked:
        winner = scene.state.get(Combatant, calls[0 if on_success else 1].character)
        when = f"A win for {winner.name}"
    if clock.secret or calls[0].secrecy != "open":
        scene.say_privately(f"{when} ticks {clock.name}.", kind="prompt")
    else:
        scene.say(f"{when} ticks {clock.name}.", "prompt")


def _succeeded(scene: Scene, wager: Wager, data: dict[str, str]) -> bool | None:
    """None for a contest that neither side won."""
    if len(wager.calls) > 1:
        return data[WON] == "yes" if data[WON] else None
    return scene.game.outcomes.get(data["outcome"]) == "good"


def settle_wagers(scene: Scene) -> None:
    """Tick for each call that this action answered. A second result takes the first's place."""
    if not (clocks := [clock for clock in scene.state.all(Clock) if clock.wagers]):
        return
    told = told_of_calls(scene.narration.lines, scene.state.changes(), scene.narration.result)
    answered = {int(data["call"]) for data in told}
    for clock in clocks if told else ():
        wagers, due = list(clock.wagers), dict[int, bool]()
        for place, wager in enumerate(wagers):
            decisive = (d for d in told if (WON in d if len(wager.calls) > 1 else d["outcome"]))
            if answers := [data for data in decisive if int(data["call"]) in wager.calls]:
                due[place] = _succeeded(scene, wager, answers[-1]) == wager.on_success
        # The first roll of a contest decides the tick as much as the second.
        staked = any(answered.intersection(wager.calls) for wager in wagers)
        if staked and scene.narration.secrecy == "blind":
            _check_blind(clock)
        # Ticks are taken back first, to make room, which goes to those that found none earlier.
        earlier = {p: True for p, wager in enumerate(wagers) if wager.surplus and p not in due}
        steps = 0
        for place, wanted in sorted((due | earlier).items(), key=lambda pair: pair[1]):
            had = wagers[place].ticked
            ticked = wanted and (had or clock.filled + steps < clock.of)
            wagers[place] = replace(wagers[place], ticked=ticked, surplus=wanted and not ticked)
            steps += ticked - had
        scene.state.update(clock, wagers=tuple(wagers))
        if steps:
            tick(scene, clock, steps)
