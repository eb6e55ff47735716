"""The sheets of characters and opponents. Each shows only what its owner uses."""

from collections.abc import Iterator

from rollkeeper import plugin as rk
from rollkeeper.games.solar.attributes.records import SolarCall
from rollkeeper.games.solar.attributes.rules import ATTRIBUTES
from rollkeeper.games.solar.characters.archetype_rules import (
    EVASION,
    HANDY,
    LUCKY_BREAK,
    SECOND_WIND,
    Ability,
)
from rollkeeper.games.solar.characters.level_rules import adventures_for
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.combat.records import blocks_left
from rollkeeper.games.solar.gear.load import load, usable_score
from rollkeeper.games.solar.gear.records import Resource
from rollkeeper.games.solar.records import Being, Opponent
from rollkeeper.games.solar.vehicles.crews import flies, piloting_score


def _tallies(state: rk.State, who: Being) -> Iterator[rk.Stat]:
    if who.nonlethal_lost:
        yield rk.Stat(
            "Nonlethal damage", who.nonlethal_lost, style="tally", public=True, key="nonlethal"
        )
    if armor := who.armor_against(state):
        yield rk.Stat("Armour", armor, style="tally", key="armor")
    if shields := [i for i in state.owned(Resource, who) if i.shield]:
        left = blocks_left(state, who)
        yield rk.Stat("Blocks left", left, sum(each.shield for each in shields), "tally")
    if not isinstance(who, Character):
        return
    if carried := load(state, who):
        most = who.score("physique")
        yield rk.Stat("Load", carried, most, "tally", mark="overloaded" if carried > most else "")
    if who.archetype or who.credits_lost or who.credits != Character.credits:
        yield rk.Stat(
            "Credits", who.credits_left, who.credits if who.credits_lost else None, "tally"
        )
    if who.adventures:
        yield rk.Stat("Adventures", who.adventures, adventures_for(who.level + 1), "tally")


def _warning(who: Being) -> str:
    return f"{who.name} is only unconscious." if who.unconscious else ""


def _ability(who: Character, ability: Ability) -> rk.Feature:
    uses = use = edit = None
    if ability.uses:
        uses = rk.Stat(f"this {ability.per}", who.uses_left(ability), ability.uses_at(who.level))
    # Archetype abilities get no button here, as they are offered when they apply.
    if (
        who.uses_left(ability)
        and ability not in (EVASION, LUCKY_BREAK)
        and (ability != SECOND_WIND or who.health <= who.temporary)
    ):
        use = rk.Shortcut("Use", "invoke", {"name": who.name, "ability": ability.name})
    if ability == HANDY:
        use = rk.Shortcut(
            "Repair", "test", {"name": who.name, "attribute": "intellect", "repair": True}
        )
    if ability in who.own_abilities:
        given = {key.replace("_", "-"): value for key, value in vars(ability).items() if value}
        edit = rk.Shortcut("Edit", "ability", {"owner": who.name, "was": ability.name, **given})
    return rk.Feature("Abilities", ability.name, ability.note, uses, use, edit)


def _features(who: Character) -> Iterator[rk.Feature]:
    yield from (_ability(who, ability) for ability in who.abilities)
    for name, note in who.powers.items():
        given = {"caster": who.name, "name": name}
        cast = rk.Shortcut("Cast", "power", given | {"level": max(1, who.level)})
        yield rk.Feature(
            "Powers",
            name,
            note,
            use=cast,
            edit=rk.Shortcut("Edit", "learn", given | {"note": note, "was": name}),
        )


def _shortcuts(who: Character) -> Iterator[rk.Shortcut]:
    named = {"name": who.name}
    yield rk.Shortcut("Call a contest", "contest", {"first": who.name}, gm=True)
    if who.luck_before_complication is None:
        yield rk.Shortcut("Invoke Complication", "complication", named)
    yield rk.Shortcut("Poison", "poison", named, gm=True)
    yield rk.Shortcut(
        "Gain a Level" if who.level_due else "Grant a Level", "advance", named, gm=not who.level_due
    )
    yield rk.Shortcut("Buy", "buy", named)
    if who.abilities or who.archetype:
        yield rk.Shortcut("Add ability", "ability", {"owner": who.name})
    if who.powers or who.powers_to_learn:
        yield rk.Shortcut("Learn a power", "learn", {"caster": who.name})


def character_sheet(state: rk.State, who: Character) -> rk.Sheet:
    named, invoked = {"name": who.name}, who.luck_before_complication is not None
    scores = {
        name: rk.Stat(name.title(), who.score(name), getattr(who, name)) for name in ATTRIBUTES
    }
    usable = {n: rk.changed(s, value=usable_score(state, who, n)) for n, s in scores.items()}
    called = (c for c in state.all(SolarCall) if (c.character, c.roll) == (who.id, "agility"))
    # The tile answers the oldest call, and a vehicle caps the score of one for Piloting.
    if (call := next(called, None)) and call.piloting and (vehicle := flies(state, who)):
        usable["agility"] = rk.Stat("Piloting", piloting_score(state, who, vehicle))
    luck = rk.Stat("Luck", who.luck, who.max_luck, "pips")
    return rk.Sheet(
        rank=f"Level {who.level} {who.archetype.title()}".rstrip(),
        stats=(
            *scores.values(),
            rk.Stat("Sanity", who.sanity, who.max_sanity, "gauge"),
            luck,
            *_tallies(state, who),
            rk.Stat("Recovery", who.recovery, style="tally"),
            rk.Stat("Concept", who.concept, style="text"),
            rk.Stat(
                "Complication", who.complication, style="text", mark="invoked" if invoked else ""
            ),
            rk.Stat("Level", who.level, style="unshown", public=True),
            rk.Stat("Credits", who.credits_left, style="unshown"),
        ),
        tiles=(
            *(
                rk.Tile(s.label, "test", named | {"attribute": name}, s)
                for name, s in usable.items()
            ),
            rk.Tile("Luck", "luck", named, luck, "lucky"),
            rk.Tile("Ask", "ask", named, goal="Let Luck answer a question", form=True),
            rk.Tile("Sanity test", "sanity", named, rk.Stat("Willpower", who.score("willpower"))),
        ),
        shortcuts=tuple(_shortcuts(who)),
        features=tuple(_features(who)),
        warning=_warning(who),
        details=tuple(filter(None, (who.concept, *who.worn_traits()))),
        traits=who.worn_traits(),
    )


def opponent_sheet(state: rk.State, who: Opponent) -> rk.Sheet:
    traits = (*(["attacks at a distance"] if who.ranged else []), *who.worn_traits())
    return rk.Sheet(
        rank=f"{who.hd} HD",
        stats=(
            rk.Stat("HD", who.hd, style="box", public=True),
            rk.Stat("Damage", who.damage, style="fact"),
            *_tallies(state, who),
        ),
        warning=_warning(who),
        shortcuts=(rk.Shortcut("Threat", "threat", {"opponent": who.name}, gm=True),),
        details=(f"damage {who.damage}", *traits),
        traits=traits,
    )
