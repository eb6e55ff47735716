"""A strike as the page shows it: its headline, each die with its hits, and the dodge."""

from collections.abc import Sequence

from rollkeeper import plugin as rk
from rollkeeper.dice.hit_chart import hit_chart
from rollkeeper.games.arc.house_rules import ArcRules
from rollkeeper.games.arc.records import Fighter
from rollkeeper.games.arc.strikes.rules import Strike, read_dodge
from rollkeeper.games.blows.records import DeclaredAttack

_HEADLINES = {
    "critical": "{0} critically hits {1}",
    "hit": "{0} hits {1}",
    "dodged": "{1} dodges {0}",
    "miss": "{0} misses {1}",
    "fumble": "{0} critically misses {1}",
}
_REASONS = {
    "critical": {
        1: "the dodge die shows 1",
        2: "an attack die shows its top face",
        3: "the hits are high and every die is high",
    },
    "fumble": {
        1: "the dodge die shows its top face",
        2: "an attack die shows 1",
        3: "every die is low",
    },
}


def headline(scene: rk.Scene, attack: DeclaredAttack, strike: Strike) -> None:
    who, whom = (scene.state.maybe(Fighter, each) for each in (attack.attacker, attack.target))
    names = who.name if who else "The attacker", whom.name if whom else "the target"
    reasons = rk.listed([_REASONS[strike.outcome][each] for each in strike.conditions])
    scene.headline(
        _HEADLINES[strike.outcome].format(*names), who, strike.outcome,
        why=reasons and f"Critical, because {reasons}.",
        target=attack.target if strike.outcome in ("critical", "hit") else 0,
    )  # fmt: skip


def dice_picture(faces: Sequence[int], sides: int, rules: ArcRules) -> rk.Picture:
    def note(face: int) -> str:
        hits = rk.counted(hit_chart(rules.hit_chart)(face), "hit")
        return f"{hits}, top face" if face == sides else hits

    noted = tuple(rk.Face(face, note(face)) for face in faces)
    return rk.Picture(f"Attack, {len(faces)}d{sides}", faces=noted, sides=sides)


def dodge_picture(
    scene: rk.Scene, who: Fighter | None, sides: int, face: int, against: int
) -> rk.Picture:
    rules = scene.rules_of(ArcRules)

    def read(number: int) -> str:
        dodge = read_dodge(number, sides, against, rules)
        return "dodged" * dodge.dodged + " by the 5% rule" * dodge.five_percent or "not enough"

    title = f"Dodge: a d{sides} must beat the best attack die, {against}"
    return rk.scale(scene.state, who, title, sides, read, [face])
