"""Carrying out what a drawn row says. Items, encounters, clocks and damage work in every game."""

from collections.abc import Sequence

from rollkeeper.dice.source_text import DICE
from rollkeeper.engine.actions.action import Reply, on_answer
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.frozen import changed
from rollkeeper.model import prepared
from rollkeeper.model.prepared import PreparedEncounter
from rollkeeper.model.records import Combatant, Item
from rollkeeper.model.sides import PARTY
from rollkeeper.model.waiting import Question
from rollkeeper.play.clocks import tick
from rollkeeper.play.editing.specs import add_from, scratch
from rollkeeper.play.encounters.verbs import start
from rollkeeper.play.harm.health import hurt
from rollkeeper.play.items.piles import receive
from rollkeeper.play.roster.adding import MOST_POINTS, tell_gear
from rollkeeper.play.tables.renaming import ticked_by
from rollkeeper.play.tables.uses import RowContext, TableRules
from rollkeeper.play.waiting.questions import prompt_words
from rollkeeper.tables import Draw, RowEffect
from rollkeeper.tables.marks import Mistake, marks_in


def _give(scene: Scene, effect: RowEffect, owner: Combatant | None) -> None:
    count = min(scene.roll(effect.notation(), "how many").total, MOST_POINTS)
    if count < 1:
        return
    # Make it in a scratch scene, with the game's own verb, so that it can then join a pile.
    spec = {"owner": PARTY, "name": effect.name, "count": count}
    made: Item = add_from(scratch(scene), "item", spec)[0]
    tell_gear(scene, receive(scene, owner, made, new=True), new=True)


def _start(scene: Scene, name: str) -> None:
    state, encounter = scene.state, prepared.namesake(scene.state, name)
    if encounter is None:
        scene.tell_referee(f"The row would start {name}, and no such encounter is prepared.")
    elif scene.seat.gm:
        # Or the look of the draw would tell which row springs an ambush.
        with scene.unnoticed():
            start(scene, encounter)
    elif not any(question.encounter == encounter.id for question in state.all(Question)):
        asked = (
            f"{scene.seat.name} has drawn a row that would start {encounter.name}. Does it start?"
        )
        choices = {"yes": "Yes, start it", "no": "No, it does not start"}
        question = state.add(
            Question, kind="start", text=asked, about=0, choices=choices, default="no",
            encounter=encounter.id,
        )  # fmt: skip
        scene.tell_referee(prompt_words(state, question), record=str(question.id))


@on_answer("start")
def _answered(scene: Scene, question: Question, reply: Reply) -> None:
    if reply.words == "yes":
        start(scene, scene.state.get(PreparedEncounter, question.encounter or 0))


def _tick(scene: Scene, effect: RowEffect) -> None:
    if found := ticked_by(scene.state, effect):
        tick(scene, *found)
    else:
        scene.tell_referee(f"The row would tick {effect.name}, and there is no such clock.")


def _harm(scene: Scene, effect: RowEffect, who: Combatant, count: int) -> None:
    amount, how = scene.amount(scene.damage_dice(effect.notation(count)), "the row's damage")
    amount, temporary = scene.ruled("damage", amount), effect.kind == "temporary"
    hurt(scene, who, amount, temporary=temporary, how=how)


def tell_unrolled(scene: Scene, drawn: Draw) -> None:
    """Name the dice that a drawn row could not roll, which a saved table may hold unnoticed."""
    for row in drawn.rows:
        for match, mark in marks_in(row.text, bare=False):
            if isinstance(mark, Mistake) and DICE.search(mark.words.lower()):
                scene.tell_referee(
                    f"{match[0]} cannot be read, and was not rolled: correct that row."
                )


def carry_out(scene: Scene, effects: Sequence[RowEffect], context: RowContext) -> None:
    """Items, encounters and clocks come first, unless it is a simulation. The rest keep order."""
    roller, target, rules = context.roller, context.target, scene.game.part(TableRules)
    named = {"roller": roller, "target": target}
    for effect in () if scene.mode.simulated else effects:
        owner = named.get(effect.who or "", roller or target)
        if effect.kind == "start":
            _start(scene, effect.name)
        elif effect.kind == "tick":
            _tick(scene, effect)
        # Everyone sees the party's gear, so a secret draw with no owner gives no item.
        elif effect.kind == "item" and (
            owner or (effect.who is None and scene.narration.secrecy == "open")
        ):
            _give(scene, effect, owner)
    count = rules.dice(roller) if roller else context.count
    for effect in (each for each in effects if each.kind not in ("start", "item", "tick")):
        who = named.get(effect.who or "", context.usual)
        if effect.kind in ("damage", "temporary"):
            if who:
                _harm(scene, effect, who, count)
        elif not rules.apply(scene, effect, who, changed(context, count=count)) and who:
            what = effect.step or effect.kind
            scene.tell_referee(
                f'{scene.game.name} has no rule for "{what}": carry it out yourself.'
            )
