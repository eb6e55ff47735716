"""Declaring a Solar Blades attack."""

from collections.abc import Mapping

from rollkeeper import plugin as rk
from rollkeeper.errors import IllegalError
from rollkeeper.games.blows.condition import weapons
from rollkeeper.games.blows.declaring import choose_weapon, declare
from rollkeeper.games.blows.landing import DAMAGE_KEYS
from rollkeeper.games.blows.records import Body, DeclaredAttack, Weapon
from rollkeeper.games.blows.rules import DAMAGE_TYPES, LIMBS
from rollkeeper.games.solar.attributes.d20_rolls import TEST_KEYS, ExtraDice
from rollkeeper.games.solar.attributes.rules import ATTRIBUTES, MOST_SCORE
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.combat import fighting
from rollkeeper.games.solar.combat.attack_odds import area_odds
from rollkeeper.games.solar.combat.records import Volley
from rollkeeper.games.solar.combat.rules import MOST_SHOTS
from rollkeeper.games.solar.gear.durability import mark_used, set_durability
from rollkeeper.games.solar.gear.records import Resource
from rollkeeper.games.solar.house_rules import SolarRules
from rollkeeper.games.solar.records import Opponent
from rollkeeper.games.solar.vehicles import systems
from rollkeeper.games.solar.vehicles.records import Vehicle


class MakeAttack(rk.HasFormDefaults, ExtraDice, rk.SecretRoll):
    """Attack, and deal the damage.

    A character tests Physique in melee, Agility to shoot, and the better of them unarmed. An
    opponent rolls against Agility. A critical or a fumble opens a choice: see answer.

    With a weapon of the vehicle that they are aboard, they test the lower of Intellect and its
    Targeting.
    """

    verb, who = "attack", "owner"
    examples = (
        'attack Kaylia "Void Sentinel"',
        'attack Kaylia "Void Sentinel" --with unarmed --faces 9,2',
        'attack "Void Sentinel" Kaylia --odds',
        'attack Kaylia "Void Sentinel" --shots 2 --nonlethal',
        "attack Kaylia opponents --autofire",
    )
    reports = {
        **TEST_KEYS,
        **DAMAGE_KEYS,
        "drop_odds": (str, "With `--odds`: the chance that the target goes down."),
    }

    attacker: str = rk.named("Who attacks.", Character | Opponent, positional=True)
    target: str = rk.named_group("Who is attacked. Only Autofire takes several.", positional=True)
    with_: str | None = rk.named(
        "The weapon, or unarmed. Default: their first.", "item", default=None, fold=False
    )
    attribute: str | None = rk.choice("The Attribute, if not the usual.", ATTRIBUTES, default=None)
    difficulty: int = rk.number(
        "Added to a character's Difficulty.", 0, MOST_SCORE, default=0, fold=False
    )
    shots: int = rk.number(
        "Rapid Fire, or an opponent's attacks. Each past the first makes them all 2 harder.",
        1,
        MOST_SHOTS,
        default=1,
        fold=False,
    )
    autofire: bool = rk.flag("Attack each of a group. The weapon loses 1 Durability.", fold=False)
    nonlethal: bool = rk.flag("The damage can only knock out, and a rest clears it.", fold=False)
    ranged: bool = rk.flag("The attack is made at a distance.")
    bonus: int = rk.number("Added to the damage.", -1000, 1000, default=0, gm=True)
    type: str | None = rk.choice(
        "Gritty criticals: the damage type.", DAMAGE_TYPES, default=None, fold=False
    )
    aim: str | None = rk.choice(
        "Gritty criticals: the limb that is targeted.", LIMBS, default=None, fold=False
    )
    using: str | None = rk.choice("Gritty criticals: the attacker's limb.", LIMBS, default=None)

    @classmethod
    def form_defaults(
        cls, state: rk.State, seat: rk.Seat, given: Mapping[str, str]
    ) -> rk.FormDefaults:
        return rk.FormDefaults(several=("target",) if "autofire" in given else ())

    def run(self, scene: rk.Scene) -> None:
        attacker = scene.find(self.attacker, Body)
        systems.check_person(attacker)
        targets = self._targets(scene, attacker)
        heroes = any(not isinstance(target, Opponent) for target in targets)
        if self.difficulty and isinstance(attacker, Opponent) and heroes:
            raise IllegalError(
                "An opponent's attack has no Difficulty: give "
                + rk.option("negative")
                + " instead.",
                field="difficulty",
            )
        if (self.type or self.aim) and not scene.rules_of(SolarRules).gritty_criticals:
            raise IllegalError(
                rk.option("type")
                + " and "
                + rk.option("aim")
                + " matter only to gritty criticals: leave them out, or "
                + rk.if_typed("set rule gritty-criticals on.", "turn that house rule on.")
            )
        scene.limit_audience(self.secrecy, attacker)
        item: Weapon | None = systems.mounted_weapon(scene, attacker, self.with_, targets[0])
        item = item or choose_weapon(scene, attacker, self.with_, weapons(scene.state, attacker))
        volleys = [self._declare(scene, attacker, target, item) for target in targets]
        self._check_rate(attacker, volleys[0].attack)
        weapon = scene.state.get(Resource, item.id) if item else None
        with rk.spending_turn(scene, attacker):
            if self.autofire:
                _autofire(scene, attacker, weapon, volleys)
                return
            if weapon:
                mark_used(scene, weapon)
            fighting.resolve(scene, volleys[0])

    def _targets(self, scene: rk.Scene, attacker: Body) -> list[Body]:
        def suits(who: Body) -> bool:
            return who.id != attacker.id and not rk.is_down(scene.state, who)

        targets = rk.find_group(scene, self.target, Body, suits, as_typed=True)
        if len(targets) > 1 and not self.autofire:
            raise IllegalError(
                "Only Autofire attacks several at once: name one, or add "
                + rk.option("autofire")
                + ".",
                field="target",
            )
        if self.autofire and not (
            targets := [t for t in targets if not rk.is_down(scene.state, t)]
        ):
            raise IllegalError("Nobody there is standing: name someone who is.", field="target")
        return targets

    def _declare(
        self, scene: rk.Scene, attacker: Body, target: Body, item: Weapon | None
    ) -> Volley:
        shoots = item is None and isinstance(attacker, Opponent) and attacker.ranged
        if vehicle := scene.state.maybe(Vehicle, item.owner if item else attacker.id):
            systems.check_working(scene, vehicle)
            if vehicle.id == target.id:
                raise IllegalError(
                    f"{vehicle.name} cannot fire on itself: name another.", field="target"
                )
        if self.nonlethal and isinstance(target, Vehicle):
            raise IllegalError(
                "A vehicle cannot be knocked out: leave out " + rk.option("nonlethal") + "."
            )
        attack = declare(
            scene, attacker, target, item,
            ranged=self.ranged or shoots or bool(vehicle), bonus=self.bonus, damage_type=self.type,
            aim=self.aim, using=self.using, nonlethal=self.nonlethal,
            vehicle=vehicle and vehicle.id,
        )  # fmt: skip
        return Volley(
            attack=attack, attribute=self.attribute, difficulty=self.difficulty,
            positive=self.positive, negative=self.negative, shots=self.shots,
        )  # fmt: skip

    def _check_rate(self, attacker: Body, attack: DeclaredAttack) -> None:
        if self.autofire and self.shots > 1:
            raise IllegalError(
                "Autofire makes one attack on each: leave out " + rk.option("shots") + "."
            )
        # An opponent's extra attacks may be claws, and its gun need not be on its sheet.
        fires = isinstance(attacker, Opponent) or (attack.ranged and attack.item)
        if (self.autofire or self.shots > 1) and not fires:
            what = "Autofire" if self.autofire else "Rapid Fire"
            raise IllegalError(f"{what} needs a ranged weapon: choose one.", field="with")


def _autofire(scene: rk.Scene, who: Body, weapon: Resource | None, volleys: list[Volley]) -> None:
    if len(volleys) > 1:
        scene.give_odds(lambda: area_odds(scene, volleys))
    targets = [scene.state.get(Body, volley.attack.target) for volley in volleys]

    def opens(some: list[Body]) -> str:
        names = rk.listed([each.name for each in some], most=50)
        return f"{who.name} opens Autofire{f' on {names}' if names else ''}."

    seen = [each for each in targets if not each.hidden]
    scene.say(opens(targets), public="" if who.hidden else opens(seen))
    emptied = weapon is not None and weapon.durability == 1
    if weapon:
        set_durability(scene, weapon, left := weapon.durability - 1)
        owner = rk.owner_of(scene, weapon)
        scene.say_privately(f"The {weapon.name} falls to Durability {left}.", owner)
        scene.report_privately(owner, durability=left)
    others = tuple(volley.attack for volley in volleys[1:])
    fighting.burst(scene, rk.changed(volleys[0], others=others, emptied=emptied))
