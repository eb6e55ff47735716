"""The Overlord calls for a test, a Luck Roll or a Sanity test."""

from collections.abc import Mapping

from rollkeeper import plugin as rk
from rollkeeper.errors import IllegalError
from rollkeeper.games.solar.attributes.d20_rolls import ExtraDice, extra_words, tell_stakes
from rollkeeper.games.solar.attributes.rules import ATTRIBUTES, MOST_SCORE, SANITY_LOSS
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.luck.rules import lucky_chance
from rollkeeper.games.solar.records import Opponent
from rollkeeper.games.solar.vehicles import systems
from rollkeeper.games.solar.vehicles.crews import flies

_LUCK_TAKES = {"roll", "names", "stakes", "secret", "success-ticks", "failure-ticks"}
_USUAL_DIFFICULTIES = ("0", "1", "2", "3", "4", "5")


def _with_chance(who: Character) -> str:
    return f"{who.name} ({rk.percent(lucky_chance(who.luck))} lucky)"


class CallFor(ExtraDice, rk.Calling, rk.HasFormDefaults):
    """Call on some or all characters for a test, a Luck Roll or a Sanity test."""

    verb = "call"
    caption, button = "Call for a roll", "Call"
    examples = (
        'call luck --stakes "the ceiling falls on you"',
        "call agility Kaylia Fhet --difficulty 2 --hide-difficulty",
        "call sanity --loss 1d6",
    )

    roll: str = rk.choice(
        "What to roll.", (*ATTRIBUTES, "luck", "sanity"), positional=True, label="What"
    )
    names: tuple[str, ...] = rk.named(
        "Who rolls. "
        + rk.if_typed("Default:", "If you choose nobody,")
        + " every character standing.",
        Character,
        positional=True,
        many=True,
        default=(),
        label="Who",
    )
    loss: str | None = rk.choice(
        "The Sanity that a failed Sanity test costs. Default: 1d3.", SANITY_LOSS, default=None,
        fold=False, label="Sanity lost",
    )  # fmt: skip
    difficulty: int = rk.number("The Difficulty.", 0, MOST_SCORE, default=0, fold=False)
    vs: tuple[str, ...] = rk.named(
        "An opponent that adds Powerful Opponent.",
        Opponent,
        many=True,
        default=(),
        fold=False,
        label="Against",
    )
    repair: bool = rk.flag("It is a repair, whose Difficulty the Smart halve.")
    piloting: bool = rk.flag(
        "It is a piloting test of Agility. Default for who rolls: every pilot."
    )
    hide_difficulty: bool = rk.flag("Players do not learn the Difficulty.", fold=False)

    @classmethod
    def form_defaults(
        cls, state: rk.State, seat: rk.Seat, given: Mapping[str, str]
    ) -> rk.FormDefaults:
        roll = given.get("roll")
        idle = {"blind", "repair"} if roll == "sanity" else {"loss"}
        if roll == "luck":
            idle = cls.fields.keys() - _LUCK_TAKES
        if roll != "agility":
            idle.add("piloting")
        chips = {"names": (), "roll": (), "difficulty": _USUAL_DIFFICULTIES}
        return rk.FormDefaults(idle=idle, chips=chips)

    def run(self, scene: rk.Scene) -> None:
        called = self._called(scene)
        against = [scene.find(name, Opponent) for name in self.vs]
        sanity = self.roll == "sanity"
        if self.loss and not sanity:
            raise IllegalError(
                "Only a Sanity test costs Sanity: leave out " + rk.option("loss") + "."
            )
        if self.blind and sanity:
            raise IllegalError(
                "Lost Sanity shows on the sheet, so the test cannot be "
                + rk.option("blind")
                + ": use "
                + rk.option("secret")
                + "."
            )
        if self.roll == "luck" and self.given.keys() - _LUCK_TAKES:
            raise IllegalError(
                "A Luck Roll takes only "
                + rk.option("stakes")
                + ", "
                + rk.option("secret")
                + " and clocks: leave out the rest.",
                field="roll",
            )
        loss = self.loss or (SANITY_LOSS[0] if sanity else "")
        calls = [
            self.call_on(
                scene, who, roll=self.roll, sanity_loss=loss,
                difficulty=self.difficulty, hidden_difficulty=self.hide_difficulty,
                repair=self.repair, piloting=self.piloting,
                against=tuple(foe.id for foe in against), positive=self.positive,
                negative=self.negative,
            )
            for who in called
        ]  # fmt: skip
        hidden, apart = calls[0].has_secret_terms(scene.state), self.rolled != "open" and called[1:]
        (scene.report_privately if apart else scene.report)(calls=[call.id for call in calls])
        if not apart:
            self._announce(scene, called, against, hidden, loss)
            return
        # Announce a secret call to each separately, so none learns who else was called on.
        for who in called:
            with scene.own_audience():
                self._announce(scene, [who], against, hidden, loss)

    def _called(self, scene: rk.Scene) -> list[Character]:
        chosen = {c.id: c for name in self.names for c in rk.find_group(scene, name, Character)}
        everyone = [who for who in rk.standing_in_view(scene.state) if isinstance(who, Character)]
        if self.piloting:
            return self._pilots(scene, list(chosen.values()), everyone)
        if not (called := list(chosen.values()) or everyone):
            raise IllegalError(
                "No character is standing: add one"
                + rk.if_typed(" with character")
                + ", or name one."
            )
        return called

    def _pilots(
        self, scene: rk.Scene, chosen: list[Character], everyone: list[Character]
    ) -> list[Character]:
        systems.check_agility(self.roll, "roll")
        if not (pilots := chosen or [who for who in everyone if flies(scene.state, who)]):
            raise IllegalError(
                "No character is at a vehicle's controls: leave out " + rk.option("piloting") + "."
            )
        for who in pilots:
            systems.piloted_by(scene, who)
        return pilots

    def _announce(
        self,
        scene: rk.Scene,
        called: list[Character],
        against: list[Opponent],
        hidden: bool,
        loss: str,
    ) -> None:
        self.address(scene, *called)
        luck, names = self.roll == "luck", rk.listed([who.name for who in called])
        own = {"luck": "a Luck Roll", "sanity": "a Sanity test"}
        what = own.get(self.roll, f"a test of {'Piloting' if self.piloting else self.roll.title()}")
        line = f"The Overlord calls on {names} for {what}"
        terms = f" at Difficulty {self.difficulty}" if self.difficulty else ""
        terms += f" against {rk.listed([foe.name for foe in against])}" if against else ""
        dice = extra_words(scene, self.positive - self.negative)
        unseen = any(who.hidden for who in called)
        public = f"{line}{' at a hidden Difficulty' if hidden else terms}{dice}."
        if luck and not unseen:
            # A chance would give away the Luck, and so what any secret roll has cost.
            chances = rk.listed([_with_chance(who) for who in called])
            scene.say_privately(f"The Overlord calls on {chances} for {what}.", public=public)
        else:
            scene.say(f"{line}{terms}{dice}.", public="" if unseen else public)
        if hidden:
            scene.keep_secret()
        tell_stakes(scene, self.stakes, None if unseen else called[0])
        if luck:
            scene.say("Refusing counts as unlucky, and costs no Luck.")
        if loss:
            scene.say(f"Failing costs {loss} Sanity.", about=None if unseen else called[0])
