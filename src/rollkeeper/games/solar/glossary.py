"""The words of Solar Blades, explained for a newcomer in our own words."""

from rollkeeper.games.criticals.glossary import wound_words

_POSITIVE = (
    "Roll an extra d20 and keep the better result. Positive and Negative Dice cancel one for one, "
    "and several add only one d20 unless a house rule stacks them."
)
_NEGATIVE = (
    "Roll an extra d20 and keep the worse result. Positive and Negative Dice cancel one for one, "
    "and several add only one d20 unless a house rule stacks them."
)
_TEST = (
    "Roll a d20, and succeed if it is at or below the score but above the Difficulty. A 20 always "
    "fails."
)
_CONTEST = (
    "Both sides make a test, and the higher successful roll wins. Equal successes tie, and if "
    "both fail then neither wins."
)

_TESTS = {
    "Attribute": "One of a character's four scores: Physique, Agility, Intellect and Willpower. "
    "Tests roll a d20 against them, and a higher score is better.",
    "Physique": "The Attribute for strength and toughness. It is tested to attack in melee, to "
    "block and to resist poison.",
    "Agility": "The Attribute for speed and aim. It is tested to shoot and to pilot, and an "
    "opponent has to roll above it to hit.",
    "Intellect": "The Attribute for knowledge and reasoning. It is tested to fire a vehicle's "
    "weapons and to mend its breakdowns, and it usually sets full Sanity.",
    "Willpower": "The Attribute for nerve and resolve. It is tested to cast a power and to keep "
    "one's Sanity.",
    "test": _TEST,
    "Attribute Test": _TEST,
    "Difficulty": "The number that a test's d20 has to be above, while still at or below the "
    "score. At Difficulty 2, a roll of 1 or 2 is hindered.",
    "success": "In a test, the d20 was above the Difficulty and no higher than the score. An "
    "opponent attacking or threatening a character succeeds by rolling above their score.",
    "failure": "In a test, the d20 was above the score, and a character can usually push. An "
    "opponent attacking or threatening a character fails by not rolling above their score.",
    "hindered": "The d20 was low enough for the score, but not above the Difficulty, so the task "
    "itself got in the way. It fails, unless a push succeeds or the Overlord allows it at a cost.",
    "critical": "A success with an extra benefit. It takes a d20 of exactly the score (and, "
    "unless a house rule says otherwise, above the Difficulty), or a 20 from an opponent rolling "
    "against a character.",
    "fumble": "A failure that makes things worse, and cannot be pushed. It is a 20 in a test, or "
    "a 1 from an opponent rolling against a character.",
    "push": "After a failed or hindered test, describe an extra effort and roll once more. If "
    "that fails too, there are dire consequences.",
    "dire consequences": "What goes wrong when a pushed roll fails. The Overlord decides, and may "
    "warn of it beforehand.",
    "Yes, but": "The Overlord turns a hindered test into a success with a cost, such as lost "
    "points or a lasting condition.",
    "Powerful Opponent": "A foe with more HD than the character's Level adds the difference to "
    "the Difficulty of tests against it, and to its own rolls against them.",
    "Positive Die": _POSITIVE,
    "Positive Dice": _POSITIVE,
    "Negative Die": _NEGATIVE,
    "Negative Dice": _NEGATIVE,
    "Resisted Test": _CONTEST,
    "contest": _CONTEST,
    "tie": "Both sides of a contest succeeded with the same roll, so neither has won.",
    "threat": "An opponent's roll against a character. Its d20, plus any HD that it has above "
    "their Level, has to be higher than their score.",
    "Overlord": "This game's name for the game master, who runs the world and the opponents.",
}
_CHARACTERS = {
    "Vitality": "How much damage someone can take. At 0 they are down, and the Overlord decides "
    "what follows.",
    "Sanity": "How much horror a character can bear. After a shock they test Willpower, and lose "
    "some if they fail.",
    "Recovery": "The dice that a character rolls when they rest, to regain that much Vitality.",
    "Level": "How experienced a character is. It rises with finished adventures, and offsets an "
    "opponent's HD.",
    "HD": "Hit dice: how strong an opponent is. Each one above a character's Level makes the "
    "opponent harder to beat, and adds 1 to its rolls against them.",
    "Concept": "A phrase that says who the character is. When it fits a task, the Overlord may "
    "grant a Positive Die.",
    "Complication": "A trouble that follows the character. Once an adventure they can invoke it "
    "to gain 1 Luck, up to 5.",
    "archetype": "A character's broad type: Tough, Nimble, Smart or Gifted. It sets their Primes, "
    "Recovery and abilities.",
    "Tough": "The archetype of fighters, with more Vitality and the best Recovery. Its Primes are "
    "Physique and Agility.",
    "Nimble": "The archetype of the quick and lucky, who can evade attacks and reroll Luck. Its "
    "Primes are Agility and Intellect.",
    "Smart": "The archetype of experts, who are good at repairs. Its Primes are Intellect and "
    "Agility.",
    "Gifted": "The archetype that starts with three powers, and learns another with each Level. "
    "Its Primes are Intellect and Willpower.",
    "Prime": "One of an archetype's two main Attributes. Each gets an Improvement Roll at a new "
    "Level.",
    "Improvement Roll": "At a new Level, a d20 above an Attribute's full score raises it by 1, to "
    "at most 18.",
    "improved": "The Improvement Roll was above the Attribute's full score, so it rises by 1.",
    "Hard hitter": "An ability of the Tough: their melee attacks do 1 more damage.",
    "Second wind": "An ability of the Tough. Once an adventure, at 0 Vitality, they can regain "
    "1d6 plus their Level.",
    "Evasion": "An ability of the Nimble: they give an attack against them a Negative Die. Each "
    "encounter, they can do so once for each Level.",
    "Lucky break": "An ability of the Nimble: they roll an unlucky Luck Roll again. Each "
    "adventure, they can do so once for each Level.",
    "Handy": "An ability of the Smart. Their repairs have half the Difficulty, and in a fight "
    "they add their Level to the Hull that they restore.",
    "Luck": "A score for what is left to chance: a d6 at or below it is lucky. Each unlucky roll "
    "lowers it by 1 for the rest of the adventure.",
    "Luck Roll": "Roll a d6: at or below Luck is lucky, and higher is unlucky and costs 1 Luck. A "
    "player may refuse to roll, which takes the bad result but keeps their Luck.",
    "lucky": "The d6 was at or below Luck, so chance goes the character's way.",
    "unlucky": "Chance goes against the character, as the d6 was above their Luck or they had "
    "none. Luck drops by 1, if any is left.",
    "refused": "The player took the bad result of a Luck Roll without rolling, and so lost no "
    "Luck.",
    "curse": "While it lasts, Luck does not come back with a new adventure, or comes back only "
    "up to a limit.",
    "power": "A supernatural feat, cast with a Willpower test. One above the caster's Level costs "
    "Vitality or Stardust.",
    "Power Level": "How strongly a power is cast, which is also the Difficulty of casting it. "
    "Each point above the caster's Level costs 1 Vitality.",
    "Stardust": "An item that can pay for a power in place of Vitality, at 1 Durability a point.",
    "Backlash": "What a failed power may do to its caster. The Overlord picks nothing, 1 damage "
    "for each Power Level, or a result from a table of their own.",
}
_GEAR = {
    "Durability": "How much use is left in something, from 0 to 5. After use it rolls a d6, and "
    "drops by 1 if the die is higher.",
    "Durability Roll": "A d6 for something that was used. At or below its Durability it holds, "
    "and otherwise it is worn down by 1.",
    "holds": "In a Durability Roll, the d6 was at or below the Durability, so nothing is lost.",
    "worn": "In a Durability Roll, the d6 was above the Durability, which drops by 1.",
    "depleted": "At Durability 0. It cannot be used until the Overlord repairs it.",
    "due": "It was used, and now owes a Durability Roll.",
    "advanced": "High technology, which is harder to mend. The Overlord decides how much harder.",
    "armour": "Light, medium and heavy armour take 1, 2 and 3 off each attack's damage. Medium "
    "and heavy cap a wearer's Agility at 13, and heavy gives a Negative Die to Agility tests "
    "other than attacks.",
    "shield": "A carried shield lets its bearer try to block a hit. A vehicle's shields instead "
    "take their number off each attack's damage.",
    "block": "A test, of Physique for a character, to stop all of a hit with a shield. Each try "
    "uses up one of the shield's blocks, which come back every round.",
    "Load": "How much a character carries, against a limit of their Physique. Most items count 1, "
    "and armour counts 0.",
    "bulk": "How much an item adds to its owner's Load.",
    "overloaded": "Their Load is above their Physique. Under the house rule for encumbrance, that "
    "gives a Negative Die to Physique and Agility tests.",
    "Credits": "A character's buying power. To buy something, a d6 plus the Overlord's modifier "
    "has to be at or below it.",
    "bought": "The roll to buy was at or below Credits, so the character has the item. Their "
    "Credits stay the same.",
    "short": "The roll to buy was above Credits, so the character goes without. Any Credits that "
    "they have drop by 1 until the adventure ends.",
}
_FIGHTS = {
    "Rapid Fire": "Several shots in one turn. Each extra shot adds 2 to the Difficulty of them "
    "all, or takes 2 off each of an opponent's rolls.",
    "Autofire": "One attack on each of several targets. The weapon loses 1 Durability with no "
    "roll.",
    "nonlethal": "Damage meant to subdue. It lowers Vitality as usual, but leaves someone at 0 "
    "only unconscious, and a rest clears it.",
    "off balance": "A Negative Die on their actions for a time, after a foe's critical or their "
    "own fumble.",
    "exposed": "For a time, rolls against them get a Positive Die. After a critical anyone gets "
    "it, and after their own fumble only that foe does.",
    "intensity": "A poison's strength, which is the Difficulty of the Physique test to resist it. "
    "Failing usually costs 1d6 Vitality for each point.",
    "gritty criticals": "A house rule that borrows ARC's tables. A critical attack multiplies its "
    "damage and can leave a wound, and a fumbled one can cause a mishap.",
    "critical miss": "Under the house rule for gritty criticals, a fumbled attack. A d100 usually "
    "decides what goes wrong, from nothing at all to hitting a friend.",
}
_VEHICLES = {
    "Hull": "How much damage a vehicle can take. At 0 it is out of the fight.",
    "Maneuverability": "How well a vehicle handles. Its pilot's Agility counts only up to this "
    "number, which armour can lower.",
    "Targeting": "How good a vehicle's sights are. A gunner's Intellect counts only up to this "
    "number.",
    "Piloting": "The lower of the pilot's Agility and the vehicle's Maneuverability. The pilot "
    "tests it, and enemies have to roll above it, or above 0 if nobody is standing at the "
    "controls.",
    "Scale": "A size class: Personal, Vehicle, Starship or Space Station. A larger target's "
    "armour doubles for each step, but two or more steps give its attacker a Positive Die.",
    "Destruction": "It rises by 1 with each critical hit on a vehicle. It is the Difficulty of "
    "mending a breakdown, and the damage that fire or faulty electrics do to the crew.",
    "evade": "A piloting test at a Difficulty that the pilot picks. Success makes attacks on the "
    "vehicle that much harder, failure makes its own harder, and hindered does both.",
    "evading": "Attacks on this vehicle are harder until its pilot's next turn.",
    "swerving": "After a bad try at evading, this vehicle's own attacks are harder until its "
    "pilot's next turn.",
    "ram": "An attack with the vehicle itself, made by its pilot. On a hit both take half the "
    "rammer's full Hull, less their own armour and shields.",
    "breakdown": "A fault that a critical hit leaves in a vehicle. It lasts until someone aboard "
    "mends it.",
    "mend": "An Intellect test to end a vehicle's breakdown, at a Difficulty of its Destruction.",
    "failed communications": "A breakdown: the vehicle's communications do not work until they "
    "are mended.",
    "faulty electrics": "A breakdown. Each round, each of the crew makes a Luck Roll or takes the "
    "Destruction as damage.",
    "radiation leak": "A breakdown. The vehicle makes a Durability Roll each round until it is "
    "mended.",
}

GLOSSARY = {
    **wound_words("Vitality", lambda sides: "gives a Negative Die"),
    **_TESTS,
    **_CHARACTERS,
    **_GEAR,
    **_FIGHTS,
    **_VEHICLES,
}
