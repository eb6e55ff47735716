"""A sheet, or the whole table at a glance."""

from collections.abc import Sequence

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import named
from rollkeeper.engine.scene.answer import Grid
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.model.names import fold, listed
from rollkeeper.model.records import Combatant
from rollkeeper.model.sheet_parts import Feature, Stat
from rollkeeper.model.sides import STANCE_WORDS, is_party
from rollkeeper.play.clocks import track
from rollkeeper.play.sheets import sheets
from rollkeeper.play.sheets.sheets import EffectView, ItemView, Overview, SheetView
from rollkeeper.text import sentence
from rollkeeper.wording import if_typed


def _figure(stat: Stat) -> str:
    if stat.full is None or (stat.style == "score" and stat.value == stat.full):
        return str(stat.value)
    temporary = f" ({stat.temporary} temporary)" if stat.temporary else ""
    return f"{stat.value}/{stat.full}{temporary}"


def _features(title: str, features: Sequence[Feature]) -> list[Grid]:
    rows = [
        (f.name, f"{_figure(f.uses)} {f.uses.label}" if f.uses else "", f.note) for f in features
    ]
    return _grid("", (title, "Uses", "Does"), rows)


def _pools(sheet: SheetView) -> dict[str, str]:
    return {s.label: _figure(s) for s in sheet.parts.stats if s.style in ("gauge", "pips")}


def _marks(sheet: SheetView) -> list[str]:
    marks = [mark for mark in ("down", "hidden") if getattr(sheet, mark)]
    # The word stands in for totals that the reader does not get.
    return marks or ([] if sheet.parts.stats else list(filter(None, [sheet.health_word])))


def _effect_name(effect: EffectView) -> str:
    return f"{effect.name} (secret)" if effect.secret else effect.name


def _side(sheet: SheetView) -> str:
    side, stance = sheet.side, sheet.stance
    return f"{side} ({stance})" if side and fold(side) != stance else side or stance


def _grid(title: str, headers: Sequence[str], rows: Sequence[Sequence[str]]) -> list[Grid]:
    """Without the columns that nobody has anything in."""
    kept = [n for n in range(len(headers)) if any(row[n] for row in rows)]
    body = tuple(tuple(row[n] for n in kept) for row in rows)
    return [Grid(title, tuple(headers[n] for n in kept), body)] if rows else []


def _gear(scene: Scene, title: str, gear: Sequence[ItemView]) -> list[Grid]:
    rows = [
        (
            i.name + (f" ×{i.count:,}" if i.count > 1 else ""),
            str(i.gauge.value) if i.gauge else "",
            ", ".join(i.traits),
            i.status,
            i.description,
        )
        for i in gear
    ]
    return _grid(
        title, ("Item", scene.game.labels.gear_gauge, "Traits", "State", "Description"), rows
    )


def _tell_sheet(scene: Scene, sheet: SheetView) -> None:
    parts = sheet.parts
    side = f"side {_side(sheet)}" if sheet.side else STANCE_WORDS[sheet.stance]
    about = [sheet.kind, parts.rank, side, *_marks(sheet)]
    scene.say(f"{sheet.name}: {', '.join(filter(None, about))}.")
    for figures in (
        {s.label: _figure(s) for s in parts.stats if s.style == "score"},
        _pools(sheet),
        {
            s.label: _figure(s) + (f" ({s.mark})" if s.mark else "")
            for s in parts.stats
            if s.style == "tally"
        },
    ):
        if figures:
            scene.say(", ".join(f"{label} {figure}" for label, figure in figures.items()) + ".")
    facts = {stat.label: stat.value for stat in parts.stats if stat.style in ("fact", "text")}
    notes = {"Notes": sheet.notes}
    if sheet.gm_notes is not None:
        notes = {"Secret notes": sheet.gm_notes, "Player's notes": sheet.player_notes}
    for label, value in (facts | notes).items():
        if value:
            scene.say(sentence(f"{label}: {value}"))
    if parts.warning:
        scene.say(parts.warning)
    effects = [(str(e.number), _effect_name(e), e.does, e.cause, e.ends) for e in sheet.effects]
    scene.show(
        *(grid for group in parts.grouped_features.items() for grid in _features(*group)),
        *_gear(scene, "", sheet.gear or []),
        *_grid("", ("No.", "Effect", "Does", "Cause", "Lasts"), effects),
    )


def _tell_scores(scene: Scene, about: int | None = None) -> None:
    for key, boards in sheets.scoreboards(scene.state, scene.seat).items():
        theirs = [board for board in boards if about is None or about in board.scores]
        for board in theirs:
            scene.say(f"{sheets.score_words(scene.state, board)} {board.standing}")
        scene.report(**{key: sheets.scores(scene.state, *theirs)})


def _tell_table(scene: Scene, table: Overview) -> None:
    title = table.adventure_title
    adventure = f"adventure {table.adventure}{f' ({title})' if title else ''}"
    heading = [
        table.title or scene.game.title,
        adventure if table.adventure else "",
        f"round {table.round}" if table.round else "",
        table.turn and f"{table.turn}'s turn",
    ]
    scene.say(sentence(", ".join(filter(None, heading))))
    if not table.combatants:
        adding = listed(scene.game.adding(Combatant), "or")
        scene.say("No one is here yet: add someone" + if_typed(f" with {adding}") + ".")
    if gone := [f"{each['name']} ({each['departed']})" for each in table.departed]:
        scene.say(f"Out of play: {listed(gone)}.")
    for clock in table.clocks:
        what = "Secret clock" if clock.secret else "Clock"
        scene.say(
            f"{what}: {clock.name}, {clock.filled} of {clock.of}. {track(clock.filled, clock.of)}"
        )
    for question in table.questions:
        scene.say(
            f"Question {question.number}: {question.text} Answer "
            f"{sheets.replies_words(question)}; the default is {sentence(question.default)}"
        )
    for call in table.calls:
        stakes = f": {call.stakes}" if call.stakes else ""
        scene.say(sentence(f"Call {call.number}: {call.name} is to {call.order}{stakes}"))
    pools = list(dict.fromkeys(label for sheet in table.combatants for label in _pools(sheet)))
    rows = [
        (
            ">" if sheet.name == table.turn else "",
            sheet.name,
            _side(sheet),
            sheet.parts.rank,
            *(_pools(sheet).get(label, "") for label in pools),
            ", ".join([*_marks(sheet), *map(_effect_name, sheet.effects)]),
        )
        for sheet in table.combatants
    ]
    headers = ("", "Name", "Side", scene.game.labels.rank, *pools, "State")
    scene.show(*_grid("", headers, rows), *_gear(scene, "The party's", table.party_gear))


class Show(Action):
    """Show a sheet, or with no name everyone at a glance, with open questions and calls."""

    verb, group, who, writes = "show", "Roster", "anyone", False
    examples = ("show", "show Kaylia")
    views = (Overview, SheetView)

    name: str | None = named("Whose sheet.", "combatant", positional=True, rest=True, default=None)

    def run(self, scene: Scene) -> None:
        if self.name and not is_party(self.name):
            who = scene.find(self.name, Combatant, departed=True)
            sheet = sheets.sheet(scene.state, scene.seat, who)
            _tell_sheet(scene, sheet)
            if who.departed:
                scene.say(f"{who.name} is {who.departed}.")
            _tell_scores(scene, sheet.id)
            scene.report(**sheet.as_json())
        else:
            view = sheets.overview(scene.state, scene.seat)
            _tell_table(scene, view)
            _tell_scores(scene)
            scene.report(**view.as_json())
