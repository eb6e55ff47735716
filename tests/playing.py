"""A real campaign file, played a line at a time."""

import pytest

from rollkeeper import Campaign, RandomDice, RollkeeperError
from rollkeeper.model.records import Combatant, PlayState, Record
from rollkeeper.seats.visibility import GAME_MASTER, Seat
from rollkeeper.storage.store import Store
from rollkeeper.story.journal import journal_chunks

CAST = {
    "solar": """
        character Kaylia --physique 13 --agility 8 --intellect 14 --willpower 10
        character Fhet --physique 10 --agility 14 --intellect 10 --willpower 10
        opponent "Void Sentinel" --hd 3
        item Kaylia "heavy pistol"
    """,
    "hits": """
        fighter Brann --dice 2d60 --hp 40 --side heroes
        fighter Ogre --dice 3d30 --hp 60 --side raiders
    """,
}


def durabilities(sheet):
    return {item["name"]: item.get("durability") for item in sheet["gear"]}


class Playing:
    def __init__(self, path, game, seed=1):
        self.campaign = Campaign(Store.create(path, PlayState(id=0, game=game)), RandomDice(seed))
        self.store, self.referee = self.campaign.store, self.campaign.referee

    def __call__(self, lines, seat=GAME_MASTER):
        """Run each line, and give the last one's answer as JSON."""
        for line in filter(str.strip, lines.splitlines()):
            answer = self.campaign.play(line, seat=seat)
        return answer

    def refuses(self, line, kind, field=None, *, seat=GAME_MASTER):
        """Assert a refusal of exactly this kind and field, and that nothing changed.

        Where another refusal could have both, show the cause too: play the line once the cause is
        gone, or look for a name or number in the sentence, which is returned.
        """
        refusal = self._refusal(line, seat)
        found, wanted = (type(refusal), refusal.field), (kind, field)
        assert found == wanted, f"{line!r} met {found}, not {wanted}: {refusal}"
        return str(refusal)

    def refused(self, line, seat=GAME_MASTER):
        """The refusal's sentence, for a test in which the wording is the point."""
        return str(self._refusal(line, seat))

    def _refusal(self, line, seat):
        """The line's refusal, once it is certain that nothing changed."""
        before = self.store.latest(), self.records()
        with pytest.raises(RollkeeperError) as refusal:
            self(line, seat)
        assert (self.store.latest(), self.records()) == before
        return refusal.value

    def record(self, name):
        """A combatant as they are saved, with what no JSON key shows."""
        return self.store.state().get(Combatant, self(f'show "{name}"')["id"])

    def records(self):
        return self.store.state().all(Record)

    def seat(self, name):
        """A player who plays this combatant."""
        return Seat(f"seat-{name}", f"{name}'s player", frozenset([self(f'show "{name}"')["id"]]))


def feed(play, seat):
    entries = play("log --limit 500", seat)["entries"]
    return "\n".join(entry["text"] for entry in entries)


def told(play, seat):
    """All that a seat can read of the campaign, as one text."""
    answers = [play(line, seat) for line in ("log --limit 500", "show", "notes", "recap")]
    journals = ("".join(journal_chunks(play.store, seat, form)) for form in ("markdown", "html"))
    return "\n".join([*map(str, answers), *journals])
