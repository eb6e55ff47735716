"""Faces and look-ups that the ARC tests share. Brann rolls 2d60 and the Ogre 3d30."""

from rollkeeper.model.records import Combatant
from rollkeeper.model.waiting import Question


def critical(play, severity, options="", then=""):
    """Brann scores 10 hits on the Ogre with one top face, which adds nothing to the d100."""
    return play(f"strike Brann Ogre {options} --faces 60,2,5,{severity},{then}")


def fumble(play, row, options="", then=""):
    """Brann rolls a 1 and no hits against the Ogre."""
    return play(f"strike Brann Ogre {options} --faces 1,2,{row},{then}")


def hp(play, name):
    return play(f"show {name}")["hp"]


def dice(play, name):
    return play(f"show {name}")["dice"]


def effects(play, name):
    return [effect["name"] for effect in play(f"show {name}")["effects"]]


def losses(play):
    """The HP that each fighter has lost, if any."""
    everyone = play.store.state().all(Combatant)
    return {c.name: c.max_health - c.health for c in everyone if c.health != c.max_health}


def questions(play):
    return [question.kind for question in play.store.state().all(Question)]
