"""What a row can do in any game: give an item, or start a prepared encounter."""

from collections.abc import Iterable

from rollkeeper.campaign import prepared
from rollkeeper.campaign.records import Combatant, Item, PreparedEncounter, Question
from rollkeeper.campaign.sides import PARTY
from rollkeeper.campaign.state import Draft
from rollkeeper.commands.prepared import start
from rollkeeper.engine.piles import receive
from rollkeeper.engine.questions import Reply, on_answer, prompt_words
from rollkeeper.engine.recipes import follow, muted
from rollkeeper.engine.roster import MOST_POINTS, tell_gear
from rollkeeper.engine.scene import Scene
from rollkeeper.tables import RowEffect


def _give(scene: Scene, effect: RowEffect, owner: Combatant | None) -> None:
    count = min(scene.roll(effect.notation(), "how many").total, MOST_POINTS)
    if count < 1:
        return
    # It is made apart, by the game's own verb, so that it can join a pile of the same name.
    apart = muted(scene, Draft(scene.state.with_records({0: scene.state.story})))
    made: Item = follow(apart, "item", {"owner": PARTY, "name": effect.name, "count": count})[0]
    tell_gear(scene, receive(scene, owner, made, new=True), new=True)


def _start(scene: Scene, name: str) -> None:
    state, encounter = scene.state, prepared.namesake(scene.state, name)
    if encounter is None:
        scene.tell_referee(f"The row would start {name}, and no such encounter is prepared.")
    elif scene.seat.gm:
        start(scene, encounter)
    elif not any(question.encounter == encounter.id for question in state.all(Question)):
        asked = (
            f"{scene.seat.name} has drawn a row that would start {encounter.name}. Does it start?"
        )
        choices = {"yes": "Yes, start it", "no": "Not now"}
        question = state.add(
            Question, kind="start", text=asked, about=0, choices=choices, default="no",
            encounter=encounter.id,
        )  # fmt: skip
        scene.tell_referee(prompt_words(state, question))


@on_answer("start")
def _answered(scene: Scene, question: Question, reply: Reply) -> None:
    if reply.words == "yes":
        start(scene, scene.state.get(PreparedEncounter, question.encounter or 0))


def carry_out_gifts(
    scene: Scene, effects: Iterable[RowEffect], roller: Combatant | None, target: Combatant | None
) -> list[RowEffect]:
    """Gives the other effects, which are the game's to carry out."""
    others = []
    for effect in effects:
        owner = {"roller": roller, "target": target, None: roller or target}[effect.who]
        if effect.kind == "start":
            _start(scene, effect.name)
        elif effect.kind != "item":
            others.append(effect)
        # Everyone sees the party's pool, so what is drawn in secret for nobody stays words.
        elif owner or (effect.who is None and scene.narration.secrecy == "open"):
            _give(scene, effect, owner)
    return others
