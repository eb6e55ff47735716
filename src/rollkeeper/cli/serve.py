"""Starting the live table."""

import os
import threading
import webbrowser
from contextlib import closing
from typing import TYPE_CHECKING

import click

from rollkeeper.cli.session import Session, campaign_path
from rollkeeper.engine.scene.answer import Answer
from rollkeeper.storage.folder import usual_folder

if TYPE_CHECKING:
    from rollkeeper.web.lobby.open_campaigns import OpenCampaigns


def _announcement(served: "OpenCampaigns") -> Answer:
    lobby = f"{served.address.local}/#{served.token}"
    lines = [f"Rollkeeper is serving the campaigns in {served.folder} at {lobby}"]
    tables = []
    for table in served.tables.values():
        title, links = table.look().state.play.title, served.links(table)
        tables.append({"file": str(table.store.path), "title": title, **links})
        lines += [
            title,
            f"  For the game master: {links['gm_url']}",
            f"  For players: {links['join_url']}",
        ]
    lines += served.troubles
    if not served.address.for_players():
        lines.append("Only this computer can reach it. To let phones join, press Invite players.")
    lines.append("Stop it with Ctrl-C. Every roll is saved as it is made.")
    return Answer(tuple(lines), {"url": lobby, "tables": tables})


@click.command()
@click.argument("place", metavar="[FILE|FOLDER]", required=False)
@click.option("--port", type=click.IntRange(0, 65535), help="Default: 7655, or the next free one.")
@click.option("--lan", is_flag=True, help="Let other devices on this network join.")
@click.option("--public-url", metavar="URL", help="The address of an HTTPS proxy in front of it.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.pass_obj
def serve(
    session: Session,
    place: str | None,
    port: int | None,
    lan: bool,
    public_url: str | None,
    no_browser: bool,
) -> None:
    """Open the live table in a browser, for the game master and the players' phones.

    It serves one campaign, or a folder of them. With neither named it takes this folder if it
    holds campaigns, and else Rollkeeper's own folder in your home.

    Example: serve --lan
    """
    from platformdirs import user_state_path

    from rollkeeper.web.http.address import Address, listen, public_origin
    from rollkeeper.web.lobby.open_campaigns import OpenCampaigns
    from rollkeeper.web.server import Server

    public, named = public_origin(public_url) if public_url else "", place or session.campaign
    path = campaign_path(named).absolute() if named else usual_folder()
    key = user_state_path("rollkeeper", appauthor=False) / "lobby-key"
    with (
        listen(port, lan=lan) as listener,
        closing(
            OpenCampaigns(path, Address(listener.getsockname()[1], lan, public), key)
        ) as served,
    ):
        answer = _announcement(served)

        def ready() -> None:
            session.screen.answer(answer)
            if not no_browser and _has_display():
                # Even one campaign is entered through the lobby, which then knows this browser.
                one = "" if served.whole_folder else f"?open={next(iter(served.tables))}"
                url = f"{served.address.local}/{one}#{served.token}"
                threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

        Server(served, ready).serve_until_stopped(listener)


def _has_display() -> bool:
    """Over SSH, Python would start a text browser on top of the links."""
    return "SSH_CONNECTION" not in os.environ or "DISPLAY" in os.environ
