"""Drawing from a table."""

from collections import defaultdict
from contextlib import AbstractContextManager, nullcontext
from fractions import Fraction
from functools import partial

from rollkeeper.engine.actions.action import SecretRoll
from rollkeeper.engine.actions.fields import flag, named, number, text
from rollkeeper.engine.scene import odds_answers
from rollkeeper.engine.scene.answer import Answer, Grid, chance_cell
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import ForbiddenError
from rollkeeper.model.names import listed
from rollkeeper.model.records import Combatant
from rollkeeper.play.tables.listing import SHOWN, row_json
from rollkeeper.play.tables.row_effects import carry_out, tell_unrolled
from rollkeeper.play.tables.storage import Opened, Reach, ended, pick_table
from rollkeeper.play.tables.uses import RowContext
from rollkeeper.seats import visibility
from rollkeeper.tables import row_chances
from rollkeeper.tables.die import notation
from rollkeeper.tables.drawing import Drawing
from rollkeeper.tables.limits import MAX_BOUND, MAX_COUNT
from rollkeeper.wording import if_typed


def _odds(opened: Opened, seat: visibility.Seat, modifier: int, title: str) -> Answer:
    odds = row_chances(opened.table, modifier, opened.drawn_for(seat))
    rows = [pair for pair in zip(opened.table.rows, odds.chances, strict=True) if pair[1]]
    by_text: dict[str, Fraction] = defaultdict(Fraction)
    for row, chance in rows:
        by_text[row.text] += chance
    lines = [f"{title}: {'the chances of one roll' if rows else 'no row can come up'}."]
    if len(rows) > SHOWN:
        lines.append(
            f"These are the first {SHOWN} of {len(rows):,} rows." + if_typed(" JSON has them all.")
        )
    if not odds.exact:
        lines.append("Not exact: explosions were cut off.")
    chances = [row_json(row) | {"chance": odds_answers.fraction(chance)} for row, chance in rows]
    cells = tuple((row.label, chance_cell(chance), row.text) for row, chance in rows[:SHOWN])
    return Answer(
        tuple(lines),
        {"odds": odds_answers.fractions(by_text), "chances": chances},
        (Grid("", ("Roll", "Chance", "Result"), cells),) if cells else (),
    )


class DrawRows(SecretRoll):
    """Draw from a roll table.

    Dice in a row are rolled, and its links are followed. Its effects are carried out on the
    roller or the target, if they are named. Players see the rows drawn, and no more of a table
    that is not shared.
    """

    verb, group, who = "draw", "Dice", "anyone"
    journal = "event"
    examples = (
        "draw Weather",
        "draw Weather --modifier 2 --odds",
        "draw Weather --count 3 --no-repeats --secret",
        "draw Weather --roller Kaylia",
        'draw Weather --question "What does the morning bring?"',
    )
    reports = {
        "rows": (list[str], "What each row says."),
        "totals": (list[int], "What each roll came to."),
    }

    table: str = named("The table.", "table", positional=True, rest=True)
    question: str = text("What the draw is to answer.", default="", fold=False)
    modifier: int = number("Added to the roll.", -MAX_BOUND, MAX_BOUND, default=0, fold=False)
    count: int = number("How many times to roll.", 1, MAX_COUNT, default=1, fold=False)
    no_repeats: bool = flag("No row comes up twice in this draw.")
    roller: str | None = named(
        "Whom the row's effects fall on.", "combatant", default=None, fold=False
    )
    target: str | None = named(
        "Whom the effects aimed at a target fall on.", "combatant", default=None, gm=True
    )

    def _roller_and_target(self, scene: Scene) -> tuple[Combatant | None, Combatant | None]:
        roller, target = (
            scene.find(name, Combatant) if name else None for name in (self.roller, self.target)
        )
        if roller and not visibility.controls(scene.seat, roller):
            raise ForbiddenError(
                f"You do not play {roller.name}: name your own character, or ask {scene.referee}."
            )
        scene.limit_audience(self.secrecy, *filter(None, [roller]))
        return roller, target

    def _part(self, scene: Scene, name: str) -> AbstractContextManager[None]:
        return scene.part(name) if self.count > 1 else nullcontext()

    def run(self, scene: Scene) -> None:
        roller, target = self._roller_and_target(scene)
        reach = Reach(scene.state, scene.seat)
        with scene.store.transaction(write=False):
            opened = reach.open(pick_table(scene.state, scene.seat, self.table))
        table, unseen = opened.table, scene.narration.secret
        die = table.die + (f" {self.modifier:+}" if self.modifier else "")
        scene.give_odds(lambda: _odds(opened, scene.seat, self.modifier, f"{table.name} ({die})"))
        dice = notation(table.die)
        totals = f"({dice}){self.modifier:+}" if self.modifier else dice
        replacement = False if self.no_repeats else None
        drawing = Drawing(table, scene.dice, self.modifier, replacement, reach.drawn, reach.find)
        for nth in range(1, self.count + 1):
            with self._part(scene, f"draw {nth}"):
                if not drawing.roll(ruled=partial(scene.ruled_total, totals)):
                    break
        drawn = drawing.result()
        reach.remember(scene, drawn)
        if not reach.all_shared:
            scene.keep_secret()
        if self.question:
            asked = ended(f"Asked: {self.question}")
            scene.say(asked, "stakes", public="" if unseen else asked)
        whose = f" for {roller.name}" if roller else ""
        for row in drawn.rows:
            line = ended(f"{table.name}{whose}, {row.total} on {die}: {row.text}")
            public = line if opened.record.shared else ended(f"A draw{whose}: {row.text}")
            scene.say(line, public="" if unseen else public)
        for note in drawn.notes:
            scene.say(note)
        tell_unrolled(scene, drawn)
        if links := list(dict.fromkeys(link.name for link in reach.passed_over(drawn.rows))):
            scene.tell_referee(f"Not shared, and so left for you to draw: {listed(links)}.")
        (scene.report if unseen else scene.report_openly)(rows=[row.text for row in drawn.rows])
        scene.report(table=table.name, totals=[row.total for row in drawn.rows])
        for nth, rows in enumerate(drawing.rolls, 1):
            effects = [effect for row in rows for effect in row.effects]
            with self._part(scene, f"effects of draw {nth}"):
                carry_out(scene, effects, RowContext(roller, target, roller or target))
