"""ARC's words, explained for a newcomer in our own words."""

from rollkeeper.games.criticals.glossary import wound_words

_CRITICAL_HIT = (
    "A hit with exceptional dice, such as a top face or a dodge of 1. It usually doubles the "
    "damage, and rolls for severity to see what wound it leaves."
)
_CRITICAL_MISS = (
    "A miss with dreadful dice, such as a 1, or against a perfect dodge. A d100 usually decides "
    "what goes wrong, from nothing at all to hitting a friend."
)

GLOSSARY = wound_words("HP", lambda sides: f"costs each die {sides} sides") | {
    # Attacks. "hit" also explains "hits", which the page takes for its plural.
    "hit": "Each attack die scores hits by its face: on the usual chart, 1 at 15 and more above. "
    "An attack that scores any and is not dodged is a hit, and its hits are normally the damage.",
    "hit chart": "The list of how many hits each face of a die scores. On the usual one, a face "
    "below 15 scores none, 15 scores 1, 60 scores 10 and 100 scores 26.",
    "miss": "The attack's dice scored no hits, so it does not land.",
    "dodge": "The target rolls one die, and escapes the attack if it beats the attacker's highest "
    "die. House rules can give the target ties, or turn dodges off.",
    "dodged": "The target's dodge succeeded, so the attack does no damage.",
    "dodge die": "The die that a fighter dodges with. It is one of their own dice, unless they "
    "were given a separate one, as a vehicle is.",
    "5% rule": "A dodge in the top twentieth of its die's faces succeeds even if the attack "
    "rolled higher. A house rule can turn this off.",
    "forces a dodge": "The target has to dodge even when the attack scores no hits.",
    "top face": "The highest number on a die, such as 60 on a d60. On an attack that lands, it "
    "normally makes a critical hit.",
    "critical": _CRITICAL_HIT,
    "critical hit": _CRITICAL_HIT,
    "fumble": _CRITICAL_MISS,
    "critical miss": _CRITICAL_MISS,
    "condition 1": "One of three ways to a critical. For a hit, the dodge was a 1; for a miss, "
    "the dodge showed its top face and did not need the 5% rule.",
    "condition 2": "One of three ways to a critical. For a hit, an attack die shows its top face; "
    "for a miss, one shows 1.",
    "condition 3": "One of three ways to a critical. For a hit, the hits are near the most "
    "possible and every die is high; for a miss, two or more dice are all low and score nothing.",
    "misfire": "A weapon's single damage die showed 1, so the attack does nothing.",
    "companion": "Another fighter on the same side, or on one that fights together with it. A "
    "critical miss can hit them.",
    # Fighters
    "HP": "Hit points: how much damage a fighter can take. At 0 or less they are down, and the "
    "game master decides whether they die.",
    "EP": "Energy points, which pay for spells and for any weapon with a cost. A rest restores "
    "them.",
    "sides": "The size of a fighter's dice: 2d60 is two dice of 60 sides. Wounds take sides away, "
    "so -d10 makes that 2d50, which scores fewer hits.",
    "armour": "It comes off the damage of each blow, but not off bleeding.",
    "size": "How large a fighter or vehicle is, where a person is 0. A vehicle's weapon adds 10 "
    "to severity for each size by which it exceeds its target.",
    "heavy damage": "A vehicle's broken bone. It costs each die 10 sides on attacks, until HP is "
    "full again.",
    "crippling damage": "A vehicle's shattered bone. It costs each die 20 sides on attacks, until "
    "HP is full again.",
    # Spells
    "combat spell": "A spell that attacks as a weapon does, for real damage.",
    "fun spell": "A playful spell that does temporary damage. Only a severe critical hit adds "
    "some real damage.",
    "non-attack spell": "A spell that only rolls for hits, to show how well it works. Nobody "
    "dodges it, and it deals no damage.",
    "boggled": "Dazed by a fun spell's critical hit. The dice of their next attack lose sides "
    "equal to half of that spell's hits.",
    "burnout": "A spell's critical miss drained an extra 3d6 EP from its caster. The mark is only "
    "a reminder, and a rest clears it.",
    # Spars
    "spar": "A friendly match between two fighters, in which each blow that lands scores its "
    "hits. They race to an agreed score, and whoever went second gets a last attack.",
    "sparring": "A practice blow, whose damage is temporary. Under the usual rules a critical hit "
    "still does real damage, but is not doubled and has 25 less severity.",
}
