"""Making and ticking clocks."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import NAME_LIMIT, flag, is_bare, named, number, switch, text
from rollkeeper.engine.actions.form_defaults import FormDefaults, HasFormDefaults
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError, LimitError, UnknownError, UnreadableError
from rollkeeper.frozen import changed
from rollkeeper.model.clocks import Clock
from rollkeeper.model.names import fold, listed, pick
from rollkeeper.model.records import State
from rollkeeper.model.views import View, key
from rollkeeper.model.waiting import Call
from rollkeeper.seats import visibility
from rollkeeper.wording import option

MOST_STEPS, MOST_CLOCKS = 100, 50
_TRACK = 12


@dataclass(kw_only=True)
class ClockView(View):
    """A clock."""

    number: int = key("It may stand in for the name.")
    name: str = key("What it is called.")
    filled: int = key("How many of its steps are filled.")
    of: int = key("How many steps it has.")
    secret: bool = key("No player knows of it.")


def track(filled: int, of: int) -> str:
    """A long one is drawn to scale, but never looks empty or full when it is not."""
    steps = min(of, _TRACK)
    dark = max(filled * steps // of, min(filled, 1))
    return "▰" * dark + "▱" * (steps - dark)


def clock_view(clock: Clock) -> ClockView:
    return ClockView(
        number=clock.id, name=clock.name, filled=clock.filled, of=clock.of, secret=clock.secret
    )


def clock_names(state: State, seat: visibility.Seat) -> dict[int, str]:
    """What to type for each, by id. Two that share a name go by their numbers."""
    known = visibility.clocks(state, seat)
    times = Counter(fold(clock.name) for clock in known)
    return {c.id: c.name if times[fold(c.name)] == 1 else str(c.id) for c in known}


def _namesake(scene: Scene, typed: str) -> Clock | None:
    known = visibility.clocks(scene.state, scene.seat)
    found = [clock for clock in known if fold(typed) in (fold(clock.name), str(clock.id))]
    # A player cannot be refused the name of a secret one.
    if len(found) > 1:
        numbers = listed([f"{c.id}{' (secret)' if c.secret else ''}" for c in found], "or")
        raise UnknownError(f"Two clocks have that name: give its number, {numbers}.", culprit=typed)
    return next(iter(found), None)


def find_clock(scene: Scene, typed: str) -> Clock:
    known, fix = visibility.clocks(scene.state, scene.seat), "make one first"
    return _namesake(scene, typed) or pick(typed, known, lambda clock: clock.name, "clock", fix)


def _data(clock: Clock) -> dict[str, str]:
    return {"clock": str(clock.id), "track": track(clock.filled, clock.of)}


def tell_of(scene: Scene, clock: Clock, words: str, *, filling: bool = False) -> None:
    """Everyone sees a public clock move, however secret the cause. Nobody sees a secret one."""
    data = _data(clock) | {"full": "yes" if filling else ""}
    if clock.secret:
        scene.say_privately(words, public="", kind="clock", **data)
        return
    with scene.told_to("open"):
        scene.say(words, "clock", about=None, public=words, **data)


def tell_move(scene: Scene, before: Clock, clock: Clock) -> None:
    score, filling = f"{clock.filled} of {clock.of}", before.filled < clock.filled == clock.of
    if clock.filled == clock.of:
        words = f"{clock.name} is full{'' if filling else ' already'}: {score}."
    else:
        how = "goes back to" if clock.filled < before.filled else "is at"
        words = f"{clock.name} {how} {score}."
    tell_of(scene, clock, words, filling=filling)


def tick(scene: Scene, clock: Clock, steps: int) -> Clock:
    before = scene.state.now(clock)
    filled = max(0, min(before.of, before.filled + steps))
    # Ticks that found the clock full are forgotten once it has gone back.
    wagers = tuple(changed(w, surplus=False) for w in before.wagers) if steps < 0 else before.wagers
    clock = scene.state.update(clock, filled=filled, moved=scene.state.number + 1, wagers=wagers)
    if filled == before.filled and scene.narration.secrecy != "open":
        # There is no move for the players to see, so a line would only tell of the roll.
        scene.tell_referee(f"{clock.name} stays at {filled} of {clock.of}.")
    else:
        tell_move(scene, before, clock)
    return clock


def _report(scene: Scene, clock: Clock) -> None:
    if clock.secret:
        scene.keep_secret()
    scene.report(clock=clock.id, filled=clock.filled, of=clock.of)


class SetClock(HasFormDefaults, Action):
    """Make a clock: a named track of so many steps. Name one that exists to change it."""

    verb, group, runs_the_table = "clock", "Play", True
    caption, button = "Clock", "Save"
    examples = ("clock Alarm --of 4", "clock The ritual --of 6 --secret", "clock Alarm --remove")
    reports = {"filled": (int, "How many steps are filled."), "of": (int, "How many it has.")}

    name: str = text("What it counts towards.", NAME_LIMIT, positional=True, rest=True)
    of: int | None = number("How many steps fill it.", 1, MOST_STEPS, default=None, label="Steps")
    secret: bool | None = switch("Players know nothing of it.", gm=True)
    rename: str | None = text("Its new name.", NAME_LIMIT, default=None)
    remove: bool = flag("Take it away.")
    new: bool = flag("Refuse a name that is in use, and change no clock.")

    @classmethod
    def form_defaults(
        cls, state: State, seat: visibility.Seat, given: Mapping[str, str]
    ) -> FormDefaults:
        """A form changes a clock only if it was opened from that clock, with its name to edit."""
        known = {str(clock.id): clock for clock in visibility.clocks(state, seat)}
        if clock := known.get(given.get("name", "")) if "rename" in given else None:
            lead = "A new name or number of steps keeps what is filled."
            return FormDefaults(
                settled=("name",), idle=("new", "remove"), title=f"Change {clock.name}", lead=lead
            )
        if given.keys() & {"rename", "remove"}:
            return FormDefaults(idle=("new",))
        return FormDefaults({"new": "on"}, settled=("new",))

    def _check_name(self, scene: Scene, name: str, clock: Clock | None) -> str:
        if is_bare(name):
            raise UnreadableError(f'"{name}" is no name for a clock: give it one in words.')
        if _namesake(scene, name) not in (None, clock):
            raise IllegalError(f"There is a clock called {name} already: choose another name.")
        return name

    def _make(self, scene: Scene) -> Clock:
        if self.of is None:
            raise UnreadableError("A new clock needs its steps: give " + option("of") + ".")
        if sum(each.secret == bool(self.secret) for each in scene.state.all(Clock)) >= MOST_CLOCKS:
            raise LimitError(f"There are {MOST_CLOCKS} such clocks, the most: remove one.")
        name = self._check_name(scene, self.rename or self.name, None)
        return scene.state.add(Clock, name=name, of=self.of, secret=bool(self.secret))

    def _change(self, scene: Scene, clock: Clock) -> Clock:
        of, secret = self.of or clock.of, clock.secret if self.secret is None else self.secret
        name = self._check_name(scene, self.rename, clock) if self.rename else clock.name
        if name != clock.name:
            # Imported late: it loads the tables' code, which would slow other commands.
            from rollkeeper.play.tables.renaming import follow_rename

            follow_rename(scene.state, clock, name)
        waiting = (scene.state.maybe(Call, key) for each in clock.wagers for key in each.calls)
        if not secret and any(call and call.secrecy == "blind" for call in waiting):
            raise IllegalError(
                f"A blind roll is to tick {clock.name}, and players would learn its result: have "
                "it rolled or withdraw it first."
            )
        filled = min(clock.filled, of)
        return scene.state.update(clock, name=name, of=of, filled=filled, secret=secret)

    def run(self, scene: Scene) -> None:
        if self.remove:
            scene.state.remove(clock := find_clock(scene, self.name))
            tell_of(scene, clock, f"The clock {clock.name} is removed.")
            _report(scene, clock)
            return
        before = None if self.new else _namesake(scene, self.name)
        clock = self._change(scene, before) if before else self._make(scene)
        clock = scene.state.update(clock, moved=scene.state.number + 1)
        words = f"{'Secret clock' if clock.secret else 'Clock'}: {clock.name}, "
        words += f"{clock.filled} of {clock.of}."
        if before and before.name != clock.name and before.secret == clock.secret:
            words = f"{before.name} is renamed. {words}"
        if scene.seat.gm and not clock.secret and (before is None or before.secret):
            scene.say(words, "reveal", about=None, public=None, **_data(clock))
        else:
            tell_of(scene, clock, words)
        _report(scene, clock)


class Tick(Action):
    """Fill a step of a clock, or several. A negative number empties them."""

    verb, group, runs_the_table = "tick", "Play", True
    caption, button = "Tick a clock", "Tick"
    journal = "event"
    examples = ("tick Alarm", "tick Alarm -1")
    reports = SetClock.reports

    name: str = named("The clock.", "clock", positional=True, label="Clock")
    steps: int = number("How many.", -MOST_STEPS, MOST_STEPS, positional=True, default=1)

    def run(self, scene: Scene) -> None:
        _report(scene, tick(scene, find_clock(scene, self.name), self.steps))
