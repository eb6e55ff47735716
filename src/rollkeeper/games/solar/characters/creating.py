"""Making a character."""

from collections.abc import Mapping
from typing import Any

from rollkeeper import plugin as rk
from rollkeeper.games.blows.options import AddBody
from rollkeeper.games.solar.attributes.rules import ATTRIBUTES, MOST_SCORE
from rollkeeper.games.solar.characters.archetype_rules import ARCHETYPES, NO_ARCHETYPE
from rollkeeper.games.solar.characters.level_rules import MOST_IMPROVED
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.gear.records import Resource
from rollkeeper.games.solar.gear.rules import STARTING_CREDITS
from rollkeeper.games.solar.gear.verbs import MEANINGS
from rollkeeper.games.solar.house_rules import SolarRules
from rollkeeper.games.solar.luck import rules

_ARCHETYPES = {
    "tough": "Hits hard, and gets back up",
    "nimble": "Hard to hit, and lucky",
    "smart": "Mends what is broken",
    "gifted": "Starts with three powers",
}


def remark_on_score(attribute: str, score: int) -> str:
    """Warn of a likely typo. It is not refused, as the rules set no limit on a given score."""
    if score <= MOST_IMPROVED:
        return ""
    return (
        f"{attribute.title()} {score} is above {MOST_IMPROVED}, the most that dice or Levels give: "
        "correct it if that was a slip."
    )


def idle_on_body(state: rk.State) -> tuple[str, ...]:
    """Only gritty criticals knock a helm askew, or ask which limb attacks."""
    return () if state.rules_of(SolarRules).gritty_criticals else ("helm", "hand")


def _score(attribute: str) -> Any:
    return rk.number(f"Their {attribute} score.", 1, MOST_SCORE, unless="roll", fold=False)


class AddCharacter(AddBody, rk.Rolling, rk.HasFormDefaults):
    """Add a player character, with scores that are given or rolled."""

    verb, group, who = "character", "Roster", "anyone"
    caption, button = "New character", "Add character"
    lead = "Give a name and pick an archetype. The dice can do the rest."
    examples = (
        "character Mira --physique 13 --agility 8 --intellect 14 --willpower 10",
        'character Oru --roll --archetype tough --gear "large weapon" --gear "light armour"',
    )

    archetype: str = rk.described("Their archetype.", _ARCHETYPES, default="", fold=False)
    roll: bool = rk.flag(
        "Each score that is not given is rolled.", fold=False, label="Roll the Attributes"
    )
    physique: int | None = _score("Physique")
    agility: int | None = _score("Agility")
    intellect: int | None = _score("Intellect")
    willpower: int | None = _score("Willpower")
    concept: str = rk.text("Who they are, in a phrase.", default="", fold=False)
    complication: str = rk.text("The trouble that follows them.", default="", fold=False)
    gear: tuple[str, ...] = rk.described(
        "What they start with.",
        MEANINGS,
        many=True,
        default=(),
        fold=False,
    )
    level: int = rk.number("Their Level.", 0, MOST_SCORE, default=1)
    luck: int = rk.number("Luck as each adventure begins.", 0, rules.MOST, default=rules.HUMAN)
    credits: int = rk.number("Their Credits.", 0, MOST_SCORE, default=STARTING_CREDITS)
    vitality: int | None = rk.number(
        "Full Vitality. Default: Physique, 2 more for the Tough, and what each Level gives.",
        1,
        rk.MOST_POINTS,
        default=None,
        worked_out=True,
    )
    sanity: int | None = rk.number(
        "Full Sanity. Default: Intellect.", 1, rk.MOST_POINTS, default=None, worked_out=True
    )
    recovery: str | None = rk.expression(
        "The Recovery Roll of a rest. Default: their archetype's, or 1d6.",
        default=None,
        worked_out=True,
    )
    side: str = rk.text("Those on one side are allies.", rk.NAME_LIMIT, default="party", fold=True)

    @classmethod
    def form_defaults(
        cls, state: rk.State, seat: rk.Seat, given: Mapping[str, str]
    ) -> rk.FormDefaults:
        return rk.FormDefaults({"roll": True}, idle=idle_on_body(state))

    def run(self, scene: rk.Scene) -> None:
        rules = ARCHETYPES.get(self.archetype, NO_ARCHETYPE)
        scene.check(recovery := self.recovery or rules.recovery)
        scores, rolls = self._scores(scene)
        vitality = self.vitality or rules.vitality_at(self.level, scores["physique"])
        sanity = self.sanity or scores["intellect"]
        same = ("archetype", "level", "luck", "credits", "concept", "complication", "side")
        (who,) = rk.add_combatants(
            scene, Character, self.name, 1,
            health=vitality, max_health=vitality, sanity=sanity, max_sanity=sanity,
            max_luck=self.luck, lowered={}, recovery=recovery, **scores,
            **{key: self[key] for key in same}, **self.common(),
        )  # fmt: skip
        told = ", ".join(f"{name.title()} {score}" for name, score in scores.items())
        joins = f"{who.name} joins at Level {who.level}"
        joins += f", one of the {who.archetype.title()}" if who.archetype else ""
        scene.say_privately(
            f"{joins}: {told}, Vitality {vitality}, Sanity {sanity}, Luck {who.luck}.",
            who,
            public=f"{who.name} joins." if scene.has_secret_numbers(who) else f"{joins}.",
        )
        if rolls:
            scene.say_privately(f"Rolled: {', '.join(rolls)}.", who, kind="roll")
        for name, score in scores.items():
            if remark := remark_on_score(name, score):
                scene.say_privately(remark, who, kind="prompt")
        for kind in dict.fromkeys(self.gear):
            rk.tell_gear(scene, rk.equip(scene, who, kind, **Resource.by_name(kind)[1]))

    def _scores(self, scene: rk.Scene) -> tuple[dict[str, int], list[str]]:
        """Return the scores, and a description of each roll made for one."""
        scores, rolls = {}, []
        for name in ATTRIBUTES:
            if (score := self.given.get(name)) is None:
                with scene.part(name.title()):
                    scene.dice.roller = self.name
                    score, how = scene.amount(
                        scene.rules_of(SolarRules).attribute_dice, name.title()
                    )
                rolls.append(f"{name.title()}{how}")
            scores[name] = max(1, min(MOST_SCORE, score))
        return scores, rolls
