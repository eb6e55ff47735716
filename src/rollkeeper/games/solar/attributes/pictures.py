"""A d20 as the page shows it: its headline, and its rule as bands."""

from collections.abc import Callable

from rollkeeper import plugin as rk
from rollkeeper.games.blows.records import Body, DeclaredAttack
from rollkeeper.games.solar.attributes.records import Attempt
from rollkeeper.games.solar.attributes.rules import D20, read_face
from rollkeeper.games.solar.house_rules import SolarRules

_ATTACK_WORDS = {"critical": "critically hits", "success": "hits", "fumble": "fumbles against"}
_TEST_WORDS = {
    "critical": "passes {}: critical",
    "success": "passes {}",
    "hindered": "fails {}: hindered",
    "failure": "fails {}",
    "fumble": "fumbles {}",
}


def d20_picture(
    scene: rk.Scene, who: Body | None, title: str, read: Callable[[int], str], d20: D20 | None
) -> rk.Picture:
    faces = sorted(d20.faces, key=lambda face: face != d20.face) if d20 else ()
    return rk.scale(scene.state, who, title, 20, read, faces)


def test_picture(
    scene: rk.Scene,
    who: Body | None,
    attempt: Attempt,
    d20: D20 | None = None,
    *,
    contested: bool = False,
) -> rk.Picture:
    over = f"over Difficulty {attempt.difficulty}, and " if attempt.difficulty else ""
    roll = f"{who.name} must roll" if who and contested else "Roll"
    score = f"{attempt.attribute.title() or 'the score of'} {attempt.score}"
    title = f"{roll} {over}no more than {score}"
    terms = attempt.score, attempt.difficulty, scene.rules_of(SolarRules)
    return d20_picture(scene, who, title, lambda face: read_face(face, *terms), d20)


def attack_headline(
    scene: rk.Scene, who: Body | None, attack: DeclaredAttack | None, d20: D20
) -> None:
    """Its damage, if any follows, ends the sentence."""
    if who and attack:
        target = scene.state.get(Body, attack.target)
        does = _ATTACK_WORDS.get(d20.outcome, "misses")
        hit = target.id if d20.succeeded else 0
        scene.headline(f"{who.name} {does} {target.name}", who, d20.outcome, target=hit)


def _tested(attempt: Attempt) -> str:
    if attempt.maneuver:
        return "the evasion" if attempt.maneuver.mends is None else "the repair"
    return "Piloting" if attempt.flies else attempt.attribute.title() or "the test"


def test_headline(
    scene: rk.Scene, who: Body | None, attempt: Attempt, d20: D20, name: str, *, contested: bool
) -> None:
    does = _TEST_WORDS[d20.outcome].format(name or _tested(attempt))
    scene.headline(
        f"{who.name if who else 'The roller'} {does}", who,
        # In a contest it is the verdict that goes well or badly.
        "" if contested else d20.outcome, secret=False,
        why=f"Rolled {d20.face}, at a hidden Difficulty." if attempt.hidden_difficulty else "",
    )  # fmt: skip
    attack_headline(scene, who, attempt.attack, d20)
