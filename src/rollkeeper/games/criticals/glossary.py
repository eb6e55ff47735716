"""ARC's words for wounds and critical misses, which Solar Blades borrows for gritty criticals."""

from collections.abc import Callable

from rollkeeper.games.criticals.severity_rules import BANDS


def _bands() -> dict[str, str]:
    spans, low = {}, None
    for top, name in BANDS:
        spans[name] = f"{low} or more" if top is None else f"{low} to {top}"
        low = None if top is None else top + 1
    follows = {
        "grazed": "It leaves a light wound",
        "struck": "It leaves a light wound",
        "minor breakage": "It breaks a bone",
        "severe breakage": "It breaks a bone",
        "disabling": "It breaks a bone",
        "debilitating": "It shatters a bone",
    }
    asks = "The game master decides whether the target lives, and by default they"
    words = {name: f"{does}, if the blow is one that wounds" for name, does in follows.items()}
    words |= {"possibly lethal": f"{asks} do", "almost certainly lethal": f"{asks} die"}
    return {
        name: f"A critical hit with a severity of {spans[name]}. {does}."
        for name, does in words.items()
    }


def wound_words(health: str, costs: Callable[[str], str]) -> dict[str, str]:
    """`costs` puts a loss of so many sides in the game's own terms, as a predicate."""
    healed = f"until {health} is full again"
    mishap = f"It {costs('5 to 20')} on every action, until it is ended."
    return _bands() | {
        "severity": "How bad a critical hit is: a d100, adjusted for the kind of blow. Higher "
        "means a worse wound, and from 91 the target may die.",
        "crushing": "Blunt damage, as from a club. Its critical hits can break bones, but do not "
        "bleed.",
        "cutting": "Damage from an edge. Its critical hits can break bones, cause bleeding and "
        "even sever a limb.",
        "impaling": "Damage from a point or a shot. It wounds as cutting does, and adds 10 to a "
        "critical hit's severity.",
        "knocked back": f"A brief wound. It {costs('5')} on melee attacks in their next turn.",
        "numbed limb": "A brief wound. That limb cannot attack in their next turn.",
        "battered": f"A light wound. It {costs('2')} on attacks, {healed}.",
        "hurt limb": f"A light wound. It {costs('5')} on attacks with that limb, {healed}.",
        "broken bone": f"A serious wound. It {costs('10')} on attacks, {healed}.",
        "shattered bone": f"A grave wound. It {costs('20')} on attacks, {healed}.",
        "bleeding": f"The wound costs {health} as each round begins. Any bandage or healing stops "
        "a bleed of 1, but a worse one needs a result above what it last bled.",
        "bandage": f"A roll to stop bleeding, which gives back no {health}. A bleed of 1 always "
        "stops, and a worse one stops if the result is above what it last bled.",
        "severed": "A critical hit has cut something off. If it was a limb that the attacker "
        "aimed at, that limb cannot attack.",
        "wide open": "Their guard is down. The next attack on them ignores their armour, or does "
        "double damage if they have none.",
        "slipped helm": f"A mishap from a critical miss. {mishap}",
        "locked armour": f"A mishap from a critical miss. {mishap}",
        "strained muscle": f"A mishap from a critical miss. {mishap}",
        "dropped": "A dropped weapon cannot be used until its owner spends a turn to recover it.",
        "jammed": "A jammed weapon cannot be used until it is repaired.",
        "loaded": "A weapon that fires ammunition, such as a gun. It can jam where the table of "
        "critical misses is in use.",
        "throwable": "A melee weapon that can also be thrown. Where the table of critical misses "
        "is in use, it can fly from the hand.",
        "shatterproof": "The weapon does not break when a critical miss in melee puts it at risk.",
        "crafter's skill": "When a critical miss in melee may break this weapon, it rolls a die "
        "of that many sides in place of a d20. It breaks on 10 or less.",
        "melee": "Fighting at arm's length, with a hand weapon or unarmed.",
        "temporary damage": f"Damage that is counted apart from {health}, and that a rest clears. "
        f"Someone is down once it reaches the {health} that they have left.",
    }
