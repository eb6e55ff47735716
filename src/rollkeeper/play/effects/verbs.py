"""Beginning and ending effects by hand."""

from collections.abc import Sequence
from typing import Any, ClassVar

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import (
    NAME_LIMIT,
    choice,
    flag,
    named,
    named_group,
    number,
    text,
    whole,
)
from rollkeeper.engine.actions.groups import each_of, find_group
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError
from rollkeeper.model.condition import effect_words
from rollkeeper.model.names import fold, matches, pick
from rollkeeper.model.records import Combatant, Effect
from rollkeeper.play.effects.effects import add_effect, end_effects, for_rounds
from rollkeeper.seats.knowledge import is_only_a_name
from rollkeeper.wording import if_typed, option


def _known(scene: Scene, effects: Sequence[Effect]) -> list[Effect]:
    return [effect for effect in effects if scene.seat.gm or not effect.secret]


def choose_effect(
    scene: Scene, who: Combatant, effects: Sequence[Effect], typed: str | None, what: str
) -> Effect:
    """The effect that the words name. In an overruling's replay, only the one first meant."""
    effects = _known(scene, effects)
    meant = scene.recall(f"effect of {who.id}", _by_words(who, effects, typed, what).id)
    return _by_words(who, [effect for effect in effects if effect.id == meant], None, what)


def _by_words(who: Combatant, effects: Sequence[Effect], typed: str | None, what: str) -> Effect:
    """By number or name. Of several with one name, the oldest."""
    if not effects:
        raise IllegalError(
            f"{who.name} has no {what}: "
            + if_typed("show", "their sheet")
            + " lists what they have."
        )
    if typed is None and len(effects) == 1:
        return effects[0]
    if numbered := [effect for effect in effects if effect.id == whole(typed or "")]:
        return numbered[0]
    names = list(dict.fromkeys(effect.name for effect in effects))
    if typed is None:
        raise IllegalError(f"Say which {what}: {', '.join(names)}.")
    name = pick(typed, names, str, f"{what} of {who.name}'s")
    return next(effect for effect in effects if effect.name == name)


class AddEffect(Action):
    """Put a condition, or another effect that lasts, on someone."""

    verb, group = "effect", "Play"
    caption, button = "New effect", "Add effect"
    journal = "event"
    examples: ClassVar[tuple[str, ...]] = (
        "effect Kaylia frightened --rounds 2",
        "effect Kaylia infected --secret",
    )

    name: str = named_group("On whom.", positional=True)
    effect: str = text("What to call it.", NAME_LIMIT, positional=True, rest=True)
    kind: str | None = choice(
        "What it does. Default: it is only a reminder.",
        lambda game: ("condition", *game.effect_kinds, "dead"),
        default=None,
        fold=False,
    )
    rounds: int | None = number(
        "It lasts this round and so many more.", 0, 1000, default=None, fold=False
    )
    cause: str = text("What caused it.", NAME_LIMIT, default="")
    secret: bool = flag("No player knows of it, not even their own. It still counts.", fold=False)
    reveal: bool = flag("Add nothing, and tell the players of their secret effect of this name.")

    def details(self, scene: Scene, who: Any) -> dict[str, Any]:
        """The effect's kind, and any fields of the game's own."""
        return {"kind": self.kind or "condition"}

    def run(self, scene: Scene) -> None:
        for who in each_of(scene, find_group(scene, self.name, Combatant)):
            (self._reveal if self.reveal else self._put_on)(scene, who)

    def _reveal(self, scene: Scene, who: Combatant) -> None:
        if self.given.keys() - {"name", "effect", "reveal"}:
            raise IllegalError(option("reveal") + " adds no effect: leave out the other options.")
        hidden = [effect for effect in scene.state.effects(who) if effect.secret]
        effect = choose_effect(scene, who, hidden, self.effect, "secret effect")
        words = effect_words(scene.state, scene.state.update(effect, secret=False))
        scene.say(f"It comes to light that {who.name} has: {words}.", "reveal", about=who)
        scene.report(effect=effect.id)

    def _put_on(self, scene: Scene, who: Combatant) -> None:
        details = self.details(scene, who)
        if self.kind is None and fold(self.effect) == "dead":
            details["kind"] = "dead"
        if details["kind"] == "dead" and self.rounds is not None:
            raise IllegalError("Death does not wear off: leave out " + option("rounds") + ".")
        if details["kind"] == "dead" and self.secret:
            raise IllegalError("A death cannot be kept secret: leave out " + option("secret") + ".")
        if self.secret or (details["kind"] != "dead" and is_only_a_name(scene.state, who)):
            scene.keep_secret()
            details["secret"] = True
        if self.rounds is not None:
            details |= for_rounds(scene, self.rounds)
        cause = self.cause or f"{scene.referee}'s word"
        scene.report(effect=add_effect(scene, who, name=self.effect, cause=cause, **details).id)


class End(Action):
    """End an effect: a wound, a condition, a curse, a weapon out of use."""

    verb, group, carries_on = "end", "Play", True
    tends_own = True
    caption, button = "End an effect", "End it"
    examples = ("end Ogre bleeding", "end Ogre --all")

    name: str = named_group("Whose effect.", positional=True)
    effect: str | None = named(
        "Its name or number.", "effect", positional=True, rest=True, default=None
    )
    all: bool = flag("End every effect on them, or every one of that name.")

    def run(self, scene: Scene) -> None:
        def has_it(who: Combatant) -> bool:
            effects = _known(scene, scene.state.effects(who))
            if not self.effect:
                return bool(effects)
            numbered = any(effect.id == whole(self.effect) for effect in effects)
            return numbered or bool(matches(self.effect, effects, lambda effect: effect.name))

        named = find_group(scene, self.name, Combatant, departed=True)
        for who in each_of(scene, list(filter(has_it, named)) or named):
            self._end_for(scene, who)

    def _end_for(self, scene: Scene, who: Combatant) -> None:
        effects = _known(scene, scene.state.effects(who))
        if self.effect or not (self.all and effects):
            chosen = choose_effect(scene, who, effects, self.effect, "effect")
            effects = [e for e in effects if e.name == chosen.name] if self.all else [chosen]
        end_effects(scene, effects)
        secret = any(effect.secret for effect in effects)
        (scene.report_privately if secret else scene.report)(
            ended=[effect.name for effect in effects]
        )
