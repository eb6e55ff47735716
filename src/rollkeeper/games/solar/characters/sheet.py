"""The sheets of characters and opponents. Each shows only what its owner uses."""

from collections.abc import Iterator
from dataclasses import replace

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
from rollkeeper.games.solar.gear.load import load, usable_score
from rollkeeper.games.solar.records import Being, Opponent
from rollkeeper.model.records import State
from rollkeeper.model.sheet_parts import Feature, Sheet, Shortcut, Stat, Tile


def _tallies(state: State, who: Being) -> Iterator[Stat]:
    if who.nonlethal_lost:
        yield Stat(
            "Nonlethal damage", who.nonlethal_lost, style="tally", public=True, key="nonlethal"
        )
    if armor := who.armor_against(state):
        yield Stat("Armour", armor, style="tally", key="armor")
    if not isinstance(who, Character):
        return
    if carried := load(state, who):
        most = who.score("physique")
        yield Stat("Load", carried, most, "tally", mark="overloaded" if carried > most else "")
    if who.archetype or who.credits_lost or who.credits != Character.credits:
        yield Stat("Credits", who.credits_left, who.credits if who.credits_lost else None, "tally")
    if who.adventures:
        yield Stat("Adventures", who.adventures, adventures_for(who.level + 1), "tally")


def _warning(who: Being) -> str:
    return f"{who.name} is only unconscious." if who.unconscious else ""


def _ability(who: Character, ability: Ability) -> Feature:
    uses = use = edit = None
    if ability.uses:
        uses = Stat(f"this {ability.per}", who.uses_left(ability), ability.uses_at(who.level))
    # The archetypes' own are offered when they apply.
    if (
        who.uses_left(ability)
        and ability not in (EVASION, LUCKY_BREAK)
        and (ability != SECOND_WIND or who.health <= who.temporary)
    ):
        use = Shortcut("Use", "invoke", {"name": who.name, "ability": ability.name})
    if ability == HANDY:
        use = Shortcut(
            "Repair", "test", {"name": who.name, "attribute": "intellect", "repair": True}
        )
    if ability in who.own_abilities:
        given = {key.replace("_", "-"): value for key, value in vars(ability).items() if value}
        edit = Shortcut("Edit", "ability", {"owner": who.name, "was": ability.name, **given})
    return Feature("Abilities", ability.name, ability.note, uses, use, edit)


def _features(who: Character) -> Iterator[Feature]:
    yield from (_ability(who, ability) for ability in who.abilities)
    for name, note in who.powers.items():
        given = {"caster": who.name, "name": name}
        cast = Shortcut("Cast", "power", given | {"level": max(1, who.level)})
        yield Feature(
            "Powers",
            name,
            note,
            use=cast,
            edit=Shortcut("Edit", "learn", given | {"note": note, "was": name}),
        )


def _campaign_shortcuts(who: Character) -> Iterator[Shortcut]:
    named = {"name": who.name}
    yield Shortcut("Poison", "poison", named, gm=True)
    yield Shortcut(
        "Gain a Level" if who.level_due else "Grant a Level", "advance", named, gm=not who.level_due
    )
    yield Shortcut("Buy", "buy", named)
    if who.abilities or who.archetype:
        yield Shortcut("Add ability", "ability", {"owner": who.name})
    if who.powers or who.powers_to_learn:
        yield Shortcut("Learn a power", "learn", {"caster": who.name})


def character_sheet(state: State, who: Character) -> Sheet:
    named, invoked = {"name": who.name}, who.luck_before_complication is not None
    scores = {name: Stat(name.title(), who.score(name), getattr(who, name)) for name in ATTRIBUTES}
    usable = {n: replace(s, value=usable_score(state, who, n)) for n, s in scores.items()}
    luck = Stat("Luck", who.luck, who.max_luck, "pips")
    return Sheet(
        rank=f"Level {who.level} {who.archetype.title()}".rstrip(),
        stats=(
            *scores.values(),
            Stat("Sanity", who.sanity, who.max_sanity, "gauge"),
            luck,
            *_tallies(state, who),
            Stat("Recovery", who.recovery, style="fact"),
            Stat("Concept", who.concept, style="text"),
            Stat("Complication", who.complication, style="text", mark="invoked" if invoked else ""),
            Stat("Level", who.level, style="unshown", public=True),
            Stat("Credits", who.credits_left, style="unshown"),
        ),
        tiles=(
            *(Tile(s.label, "test", named | {"attribute": name}, s) for name, s in usable.items()),
            Tile("Luck", "luck", named, luck, "lucky"),
            Tile("Sanity test", "sanity", named, Stat("Willpower", who.score("willpower"))),
        ),
        shortcuts=(
            Shortcut("Call a contest", "contest", {"first": who.name}, gm=True),
            *(() if invoked else (Shortcut("Invoke Complication", "complication", named),)),
            *_campaign_shortcuts(who),
        ),
        features=tuple(_features(who)),
        warning=_warning(who),
        details=(who.concept,) if who.concept else (),
        traits=who.worn_traits(),
    )


def opponent_sheet(state: State, who: Opponent) -> Sheet:
    return Sheet(
        rank=f"{who.hd} HD",
        stats=(
            Stat("HD", who.hd, style="box", public=True),
            Stat("Damage", who.damage, style="fact"),
            *_tallies(state, who),
        ),
        warning=_warning(who),
        shortcuts=(Shortcut("Threat", "threat", {"opponent": who.name}, gm=True),),
        details=(f"damage {who.damage}",),
        traits=(*(["attacks at a distance"] if who.ranged else []), *who.worn_traits()),
    )
