"""Everyone's dice, set against what chance would give."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import NAME_LIMIT, RECORD, number, text
from rollkeeper.engine.scene.answer import Grid
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.frozen import frozen
from rollkeeper.model.codec import Json
from rollkeeper.model.entry import Entry, Standing, Throw
from rollkeeper.model.names import listed, matches, pick
from rollkeeper.model.records import Combatant
from rollkeeper.seats import seating
from rollkeeper.seats.entry_views import entry_view, throws_for
from rollkeeper.seats.visibility import GAME_MASTER
from rollkeeper.text import counted

_FEWEST = 20
_FALSE_ALARMS = 1000
"""With fair dice, fewer than one report in this many flags anything."""
_USUAL = 1.96
"""95% of averages lie within this many standard deviations."""
_HEADERS = ("Who", "Dice", "Verdict", "Average", "Usual", "1s", "Tops", "Expected")


@frozen
class _Sample:
    """The faces that one person rolled on one size of die."""

    sides: int
    faces: Counter[int]

    @property
    def count(self) -> int:
        return self.faces.total()

    @property
    def mean(self) -> float:
        return sum(face * times for face, times in self.faces.items()) / self.count

    @property
    def middle(self) -> float:
        return (self.sides + 1) / 2

    @property
    def deviation(self) -> float:
        """The standard deviation of the average of this many fair dice."""
        return math.sqrt((self.sides**2 - 1) / 12 / self.count)

    @property
    def usual(self) -> tuple[float, float]:
        reach = _USUAL * self.deviation
        return max(1, self.middle - reach), min(self.sides, self.middle + reach)

    def _surprise(self, times: int) -> float:
        """A fair face's count is as extreme as `times` with a chance of at most exp(-result)."""
        expected = self.count / self.sides
        pairs = ((times, expected), (self.count - times, self.count - expected))
        return sum(seen * math.log(seen / due) for seen, due in pairs if seen)

    def oddity(self, rows: int) -> str:
        """Describe any bias, or return "". The threshold allows for every row and face tested.

        These are Chernoff bounds, which hold for any number of dice and err towards "fair".
        """
        # Half of the allowance is for the average and half for the faces, each in two directions.
        bar = math.log(4 * rows * _FALSE_ALARMS)
        (commonest, most), *_, (rarest, least) = [*self.faces.most_common()] * 2
        if len(self.faces) < self.sides:
            rarest, least = next(f for f in range(1, self.sides + 1) if f not in self.faces), 0
        if self._surprise(most) > bar + math.log(self.sides):
            return f"far too many {commonest}s"
        if ((self.mean - self.middle) / self.deviation) ** 2 / 2 > bar:
            return "far too high" if self.mean > self.middle else "far too low"
        if self._surprise(least) > bar + math.log(self.sides):
            return f"far too few {rarest}s"
        return ""

    def ordinarily(self) -> str:
        if self.count < _FEWEST:
            return "too few to tell"
        low, high = self.usual
        if low <= self.mean <= high:
            return "ordinary"
        return f"{'high' if self.mean > high else 'low'}, within luck"


class _Throwers:
    """Attributes throws to people. The game master's throw for a combatant counts as theirs."""

    def __init__(self, scene: Scene) -> None:
        playable = seating.playable(scene.state, scene.seat)
        self.names: dict[int | str, str] = {who.id: who.name for who in playable}
        self.names[GAME_MASTER.id] = GAME_MASTER.name
        # The log holds names as typed, so track what each combatant was called at the time.
        self._called: dict[int, str] = {}
        self._meant: dict[str, int | str] = {}
        self._kinds = scene.game.kinds

    def follow(self, entry: Entry) -> None:
        for change in entry.changes:
            renamed = change.after is None or "name" in change.after
            if renamed and issubclass(self._kinds.get(change.kind, object), Combatant):
                self._meant.clear()
                self._called.pop(change.id, None)
                if change.after:
                    self._called[change.id] = change.after["name"]

    def _find(self, typed: str) -> int | str:
        if typed not in self._meant:
            found = matches(typed, self._called, self._called.__getitem__)
            known = len(found) == 1 and found[0] in self.names
            self._meant[typed] = found[0] if known else GAME_MASTER.id
        return self._meant[typed]

    def of(self, entry: Entry, throw: Throw) -> int | str:
        if entry.seat != GAME_MASTER.id:
            self.names[entry.seat] = entry.by
            return entry.seat
        return self._find(throw.roller)


def _fresh_throws(scene: Scene, entry: Entry) -> Iterator[Throw]:
    """The throws that the seat may see, each once."""
    view = entry_view(scene.seat, Standing(entry))
    if not (view and view.throws):
        return
    kept, earlier = Counter[Throw](), entry
    while earlier.overrules:
        earlier = scene.store.entry(earlier.target or 0)
        kept |= Counter(earlier.throws)
    # Undone rolls count, or the tally would be biased. Undone hand-given dice are mostly typos.
    slip = view.by_hand and scene.store.standing(entry).undone
    for throw in throws_for(scene.seat, entry):
        if kept[throw]:
            kept[throw] -= 1
        elif throw.sides > 1 and not (slip and throw.by_hand):
            yield throw


def _rows(scene: Scene, adventure: int | None) -> list[Json]:
    throwers = _Throwers(scene)
    tallies: dict[tuple[int | str, int, bool], Counter[int]] = defaultdict(Counter)
    for entry in scene.store.entries(1, scene.state.number):
        if entry.throws and adventure in (None, entry.adventure):
            for throw in _fresh_throws(scene, entry):
                tallies[throwers.of(entry, throw), throw.sides, throw.by_hand].update(throw.faces)
        throwers.follow(entry)
    rows = []
    for (who, sides, by_hand), faces in tallies.items():
        sample = _Sample(sides, faces)
        oddity = sample.oddity(len(tallies))
        rows.append(
            {
                "name": throwers.names[who],
                "sides": sides,
                "by_hand": by_hand,
                "count": sample.count,
                "average": sample.mean,
                "usual": list(sample.usual),
                "ones": faces[1],
                "tops": faces[sides],
                "verdict": oddity or sample.ordinarily(),
                "suspect": bool(oddity),
            }
        )
    return sorted(rows, key=lambda row: (row["name"].casefold(), -row["sides"], row["by_hand"]))


def _die(row: Json) -> str:
    return f"d{row['sides']}{' by hand' if row['by_hand'] else ''}"


def _cells(row: Json) -> tuple[str, ...]:
    return (
        row["name"],
        f"{row['count']:,} {_die(row)}",
        row["verdict"],
        f"{row['average']:.1f}",
        "{:.1f} to {:.1f}".format(*row["usual"]),
        f"{row['ones']:,}",
        f"{row['tops']:,}",
        f"{row['count'] / row['sides']:,.1f}",
    )


def _summary(rows: list[Json]) -> Iterator[str]:
    dice = counted(sum(row["count"] for row in rows), "die", "dice")
    if suspects := [row for row in rows if row["suspect"]]:
        named = [f"{row['name']}'s {_die(row)}" for row in suspects]
        yield (
            f"{dice}. Chance can hardly explain {listed(named)}: fair dice show such a thing in "
            f"fewer than 1 of {_FALSE_ALARMS:,} reports."
        )
        if any(row["by_hand"] for row in suspects):
            yield "A worn die would do it, and so would entering only some of the rolls."
    elif all(row["count"] < _FEWEST for row in rows):
        yield f"{dice}, and too few of any one kind to tell luck from bias."
    else:
        yield f"{dice}, and nothing beyond ordinary luck."
    yield (
        "A fair die's average is in the usual range about 19 times in 20. Expected is how many "
        "1s, and how many top faces, it would show."
    )


class Fairness(Action):
    """Set everyone's dice against what chance would give.

    Dice given by hand are counted apart. What the game master rolls for a character counts as that
    character's. Only dice that you may see are counted.
    """

    verb, group, who, writes = "fairness", "Campaign", "anyone", False
    caption, button = "Have the dice been fair?", "Show"
    examples = ("fairness", "fairness --adventure 0")

    name: str = text(
        "Only this player's or character's.", NAME_LIMIT, positional=True, rest=True, default=""
    )
    adventure: int | None = number("Only this adventure's dice.", 0, RECORD[1], default=None)

    def run(self, scene: Scene) -> None:
        rows = _rows(scene, self.adventure)
        if self.name and rows:
            names = list(dict.fromkeys(row["name"] for row in rows))
            name = pick(self.name, names, str, "one with dice in the log")
            rows = [row for row in rows if row["name"] == name]
        scene.report(dice=rows)
        if not rows:
            scene.say("There are no dice to count yet.")
            return
        for line in _summary(rows):
            scene.say(line)
        scene.show(Grid("", _HEADERS, tuple(map(_cells, rows))))
