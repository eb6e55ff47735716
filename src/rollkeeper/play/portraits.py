"""Pictures that an action brings, and a combatant's portrait."""

from rollkeeper.engine.actions.fields import NO_PICTURE, named_group, picture
from rollkeeper.engine.actions.groups import each_of, find_group
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import UnknownError
from rollkeeper.model.images import Image
from rollkeeper.model.records import Combatant
from rollkeeper.play.encounters.preparing import Preparable


def picture_key(given: str) -> str:
    """A key alone is refused, or a player could get a withdrawn picture back as their own."""
    if given.casefold() in NO_PICTURE:
        return ""
    if not isinstance(given, Image):
        raise UnknownError("That picture has not been uploaded: choose it again.", culprit=given)
    return str(given)


class Portrait(Preparable):
    """Give a combatant a portrait. Whoever may see them sees it."""

    verb, group, who = "portrait", "Roster", "owner"
    caption, button = "Portrait", "Save"
    journal = "untold"
    examples = ("portrait Kaylia --picture none",)

    name: str = named_group("Whose.", positional=True, rest=True)
    picture: str = picture("A JPEG, PNG or WebP, or none.")

    def run(self, scene: Scene) -> None:
        key = picture_key(self.picture)
        for who in each_of(scene, find_group(scene, self.name, Combatant, departed=True)):
            scene.state.update(who, portrait=key)
            scene.say(f"{who.name} has {'a new' if key else 'no'} portrait.", about=who)
