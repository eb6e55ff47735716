"""Starting the Discord bot."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

import click

from rollkeeper.cli.session import Session, campaign_path
from rollkeeper.engine.scene.answer import Answer
from rollkeeper.errors import UnknownError, UnreadableError
from rollkeeper.model.codec import Json
from rollkeeper.storage.folder import made, usual_folder

_VARIABLE = "ROLLKEEPER_DISCORD_TOKEN"
_WHERE = "from the Bot page of your application at https://discord.com/developers/applications"


def _token() -> str:
    token = os.environ.get(_VARIABLE, "").strip().strip("\"'").removeprefix("Bot ").strip()
    if not token:
        raise UnknownError(f"The bot has no token: set {_VARIABLE} to the one {_WHERE}.")
    if not re.fullmatch(r"[!-~]+", token):
        raise UnreadableError(f"{_VARIABLE} holds more than a token: copy it again {_WHERE}.")
    return token


def _folder(session: Session, typed: str | None) -> Path:
    if typed is None and session.campaign:
        return campaign_path(session.campaign).absolute().parent
    if typed is None:
        return usual_folder()
    path = Path(os.path.expanduser(typed)).absolute()  # noqa: PTH111 (Path's raises on a stranger)
    if os.path.isfile(path):  # noqa: PTH113 (Path's raises on a long name)
        raise UnreadableError("The bot keeps a folder of campaigns: name the one that file is in.")
    return made(path)


def _announcement(name: str, invitation: str, folder: Path, campaigns: list[Json]) -> Answer:
    lines = [
        f"Rollkeeper is in Discord as {name}, with the campaigns in {folder}",
        f"Add it to a server: {invitation}",
        "Then type /campaign new there, which also lets that server's other members use it.",
    ]
    for each in campaigns:
        lines.append(
            f"{each['title']} is played in channel {each['channel']}."
            if each["channel"]
            else f"To run {each['title']} there: /campaign open campaign:{each['key']}"
        )
    lines.append("Stop it with Ctrl-C. Every roll is saved as it is made.")
    return Answer(tuple(lines), {"invite_url": invitation, "campaigns": campaigns})


@contextmanager
def _warnings_to(warn: Callable[[str], None]) -> Iterator[None]:
    """One line each. discord.py would add a traceback whenever the connection drops."""
    import logging

    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if "voice will NOT" not in record.getMessage():
                ours = record.name.startswith("rollkeeper")
                warn(self.format(record) if ours else f"Discord: {record.getMessage()}")

    handler, loggers = Handler(logging.WARNING), map(logging.getLogger, ("discord", "rollkeeper"))
    for logger in (kept := list(loggers)):
        logger.addHandler(handler)
    try:
        yield
    finally:
        for logger in kept:
            logger.removeHandler(handler)


@click.command()
@click.argument("folder", required=False)
@click.option(
    "--server",
    "servers",
    multiple=True,
    metavar="ID",
    help="Serve this Discord server too, or with any every one. It may be repeated.",
)
@click.pass_obj
def discord(session: Session, folder: str | None, servers: tuple[str, ...]) -> None:
    """Run the Discord bot, with its token in $ROLLKEEPER_DISCORD_TOKEN.

    It keeps its campaigns in a folder, which serve can use at the same time. With none named it
    takes this folder if it holds campaigns, and else Rollkeeper's own folder in your home.

    It answers you in any server, and others only in one that has a campaign or that you name.

    Example: discord campaigns
    """
    if not (find_spec("discord") and find_spec("PIL")):
        raise UnknownError(
            "The bot needs the discord extra: install Rollkeeper again with it, as in pip install "
            '".[discord]" in its source folder.'
        )
    servers = tuple(each.strip().casefold() for each in servers)
    if odd := [each for each in servers if not re.fullmatch("[0-9]+|any", each)]:
        raise UnreadableError(
            f'"{odd[0][:40]}" is no server\'s id: give the number that the bot names when it '
            "refuses a command there, or any."
        )
    token = _token()

    import asyncio

    from platformdirs import user_state_path

    from rollkeeper.bot.client import Bot
    from rollkeeper.bot.folder import CampaignFolder
    from rollkeeper.bot.running import run

    with (
        closing(CampaignFolder(_folder(session, folder))) as opened,
        _warnings_to(session.screen.warn),
    ):
        campaigns = opened.listing()
        for trouble in opened.troubles:
            session.screen.warn(trouble)

        def ready(bot: Bot) -> None:
            answer = _announcement(str(bot.user), bot.invitation, opened.folder, campaigns)
            session.screen.answer(answer)

        record = user_state_path("rollkeeper", appauthor=False) / "discord-logins"
        with suppress(KeyboardInterrupt):
            asyncio.run(run(lambda: Bot(opened, ready, servers), token, record))
