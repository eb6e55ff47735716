"""Scratch campaigns, each made for one spar between two members and then thrown away."""

import secrets
import time
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from rollkeeper.bot.binding import Asker, Binding, BoundCampaign, seat_id
from rollkeeper.engine.actions import catalog
from rollkeeper.errors import RollkeeperError, UnknownError
from rollkeeper.model.records import Combatant
from rollkeeper.referee.offers import bare_offers
from rollkeeper.seats import seating
from rollkeeper.seats.visibility import GAME_MASTER
from rollkeeper.storage.folder import SUFFIX, made

SPAR = "spar"
PATIENCE = 15 * 60
"""Seconds after its latest entry for which an unfinished spar keeps its place."""


class Terms(NamedTuple):
    members: dict[int, str]
    """Their names by their ids, the challenger first."""
    dice: str
    score: int | None


def _set_up(path: Path, terms: Terms) -> BoundCampaign:
    games = (game for game in catalog.playable_games() if SPAR in catalog.verbs_of(game))
    if (game := next(games, None)) is None:
        raise UnknownError("No installed game has spars: ask whoever runs the bot.")
    campaign = BoundCampaign.create(path, game.id, title="Spar", no_game_master=True)
    store = campaign.store
    try:
        adding, names = game.adding(Combatant)[0], []
        # Wounds take sides off small dice until nobody can score, and nobody is there to end them.
        campaign.do("rule", {"name": "criticals", "value": "simple"})
        for number, (user, name) in enumerate(terms.members.items(), 1):
            try:
                campaign.do(adding, {"name": name, "dice": terms.dice})
            except RollkeeperError:
                # Not every name in Discord is free, or fit for a fighter. Bad dice fail again.
                numbered = f"Fighter {user % 10_000}-{number}"
                campaign.do(adding, {"name": numbered, "dice": terms.dice})
            who = max(store.state().all(Combatant), key=lambda each: each.id)
            campaign.sit(user, name)
            seating.grant(store, seat_id(user), [who.id])
            names.append(who.name)
        campaign.do(SPAR, {"name": names[0], "partner": names[1], "to": terms.score})
    except BaseException:
        store.close()
        delete(path)
        raise
    return campaign


def rehearse(terms: Terms) -> None:
    """Refuse now whatever would be refused once the challenge is accepted."""
    with TemporaryDirectory() as folder, closing(_set_up(Path(folder, SPAR + SUFFIX), terms).store):
        pass


def create(folder: Path, terms: Terms, asker: Asker) -> BoundCampaign:
    """It has no game master, and the channel is still to be told that the spar has begun."""
    key = secrets.token_hex(6)
    campaign = _set_up(made(folder) / (key + SUFFIX), terms)
    told = campaign.store.latest() - 1
    campaign.change(lambda _: Binding("", key, *asker._replace(user=0), told=told, dice=terms.dice))
    return campaign


def last_played(campaign: BoundCampaign) -> float:
    with suppress(OSError):
        return campaign.store.path.stat().st_mtime
    return 0


def under_way(campaign: BoundCampaign) -> bool:
    """Someone played lately, and can still give the spar up."""
    return time.time() - last_played(campaign) < PATIENCE and any(
        offer.style == "withdraw" for offer in bare_offers(campaign.store.state(), GAME_MASTER)
    )


def delete(path: Path) -> None:
    """With any journal or copy that was left beside it."""
    for each in path.parent.glob(f"{path.name}*"):
        with suppress(OSError):
            each.unlink()
