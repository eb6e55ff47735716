"""One message, ready for whichever way it is sent."""

import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import discord

from rollkeeper.bot import limits
from rollkeeper.bot.limits import clip

_COLOURS = {"good": 0x2E9E5B, "mixed": 0xE0A020, "bad": 0xD64545, "plain": 0x5B6B8C}
_YOUR_TURN = ", it is your turn."


class Button(NamedTuple):
    label: str
    id: str
    lead: bool = False


class File(NamedTuple):
    name: str
    content: bytes
    description: str | None = None


@dataclass(frozen=True)
class Post:
    body: str
    """Markdown, in which people's words are escaped already. So are the title and the note."""
    title: str = ""
    tone: str = "plain"
    footer: str = ""
    note: str = ""
    """A line above the rest."""
    mention: int = 0
    """The member whose turn has come. Nobody else is ever alerted."""
    buttons: tuple[Button, ...] = ()
    picture: File | None = None
    files: tuple[File, ...] = ()

    def arguments(self) -> dict[str, Any]:
        """For any of discord.py's ways to send. Sending uses them up."""
        embed = discord.Embed(
            title=clip(self.title, limits.TITLE) or None,
            description=clip(self.body, limits.BODY) or None,
            colour=_COLOURS[self.tone],
        )
        if self.footer:
            embed.set_footer(text=clip(self.footer, limits.TITLE))
        if self.picture:
            embed.set_image(url=f"attachment://{self.picture.name}")
        arguments: dict[str, Any] = {"content": self.note or None, "embed": embed}
        if self.mention:
            arguments["content"] = f"{self.note}\n<@{self.mention}>{_YOUR_TURN}".strip()
            arguments["allowed_mentions"] = discord.AllowedMentions(
                everyone=False,
                users=[discord.Object(self.mention)],
                roles=False,
                replied_user=False,
            )
        if files := list(filter(None, (self.picture, *self.files))):
            arguments["files"] = [
                discord.File(io.BytesIO(each.content), each.name, description=each.description)
                for each in files
            ]
        if self.buttons:
            arguments["view"] = view(self.buttons)
        return arguments

    def for_an_edit(self) -> dict[str, Any]:
        """Its files take the place of any that the message had."""
        arguments = self.arguments()
        arguments["attachments"] = arguments.pop("files", [])
        return arguments


def view(buttons: Iterable[Button]) -> discord.ui.View:
    rows = discord.ui.View(timeout=None)
    for button in list(buttons)[: limits.BUTTONS]:
        rows.add_item(
            discord.ui.Button(
                label=clip(button.label, limits.BUTTON_LABEL),
                custom_id=button.id,
                style=discord.ButtonStyle.primary if button.lead else discord.ButtonStyle.secondary,
            )
        )
    # A press is understood from its id alone, so discord.py need not remember the view.
    rows.stop()
    return rows


def note_of(message: discord.Message) -> str:
    return re.sub(rf"\n?<@\d+>{re.escape(_YOUR_TURN)}$", "", message.content)


def buttons_of(message: discord.Message) -> list[Button]:
    return [
        Button(each.label or "", each.custom_id or "", each.style is discord.ButtonStyle.primary)
        for row in message.components
        if isinstance(row, discord.ActionRow)
        for each in row.children
        if isinstance(each, discord.Button)
    ]
