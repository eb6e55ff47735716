"""Making a campaign file. Its help names every game, so importing this loads them all."""

from typing import Any

import click

from rollkeeper.campaign import Campaign
from rollkeeper.cli.files import new_campaign_path
from rollkeeper.cli.session import Session
from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.actions.words import quote
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.installed_games import game_named, installed
from rollkeeper.model.names import listed
from rollkeeper.model.records import Combatant


class _GameChoice(click.Choice):  # type: ignore[type-arg]
    """Takes a game's short title too."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return game_named(value)


@click.command()
@click.argument("file")
@click.option(
    "--game",
    type=_GameChoice([game.id for game in installed()]),
    default=lambda: installed()[0].id,
    help=listed([f"{game.id} is {game.title}" for game in installed()])
    + ". The first is the default.",
)
@click.option(
    "--no-game-master",
    is_flag=True,
    help="Turn on the house rule by which the players run the table themselves.",
)
@click.pass_obj
def new(session: Session, file: str, game: GameInfo, no_game_master: bool) -> None:
    """Make a campaign file.

    A name with no suffix gets .rollkeeper.

    Example: new desert.rollkeeper
    """
    path = new_campaign_path(file)
    first = action_for(game.adding(Combatant)[0], game).examples[0]
    Campaign.create(path, game.id, no_game_master=no_game_master).close()
    if session.playing:
        session.use(str(path))
    else:
        usual = session.path(needed=False)
        first = f"rollkeeper {f'-c {quote(path)} ' if usual != path else ''}{first}"
    lines = (f"Made {path}, a campaign of {game.title}.", f"Add someone with: {first}")
    session.screen.say(*lines, file=str(path), game=game.id)
