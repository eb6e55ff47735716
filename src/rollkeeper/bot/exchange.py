"""One interaction, and the ways in which Discord lets it be answered."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, cast

import discord

from rollkeeper.bot import limits
from rollkeeper.bot.binding import Asker
from rollkeeper.bot.limits import clip, size
from rollkeeper.bot.mirror import UNREACHABLE
from rollkeeper.bot.post import Button, Post, buttons_of, view
from rollkeeper.errors import IllegalError, LimitError
from rollkeeper.model.codec import Json
from rollkeeper.text import one_line

PATIENCE = 1.5
"""Seconds before a slow answer is deferred. Discord allows three, travel included."""


class Form(NamedTuple):
    id: str
    title: str
    label: str
    hint: str = ""
    required: bool = True
    longest: int = limits.FORM_TEXT
    lines: bool = False


class Exchange:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.data = cast(Json, interaction.data or {})
        self.user, self.name = interaction.user.id, one_line(interaction.user.display_name)
        self.is_command = interaction.type is discord.InteractionType.application_command
        given = self.data.get("options", [])
        nested = bool(given) and given[0]["type"] == discord.AppCommandOptionType.subcommand.value
        self.subcommand: str = given[0]["name"] if nested else ""
        given = given[0].get("options", []) if nested else given
        self.options: Json = {each["name"]: each.get("value") for each in given}
        self.focused: str = next((each["name"] for each in given if each.get("focused")), "")
        self.went_public = False
        self._thinking = False
        self._turn = asyncio.Lock()

    @property
    def in_the_open(self) -> bool:
        """Whether it came from the channel itself, and not from a message for one person."""
        message = self.interaction.message
        return bool(self.interaction.guild_id) and not (message and message.flags.ephemeral)

    @property
    def alone(self) -> bool:
        """Whether it is the bot's own direct messages, which nobody else reads."""
        return self.interaction.context.dm_channel

    @property
    def typed(self) -> str:
        """What was written in a form."""
        rows = self.data.get("components", [])
        boxes = (box for row in rows for box in row.get("components") or [row.get("component", {})])
        return "".join(box.get("value") or "" for box in boxes)

    def asker(self, what: str) -> Asker:
        """Who asks, and in which channel, for something that only a server's channel can have."""
        interaction = self.interaction
        if not (interaction.guild_id and interaction.channel_id):
            raise IllegalError(f"A {what} needs a server's channel: use this command there.")
        return Asker(interaction.guild_id, interaction.channel_id, self.user, interaction.id)

    def person(self, key: str) -> tuple[int, str, bool]:
        """The id and name of the one whom an option names, and whether that is a bot."""
        wanted, resolved = str(self.options[key]), self.data.get("resolved", {})
        user: Json = resolved.get("users", {}).get(wanted, {})
        nick = resolved.get("members", {}).get(wanted, {}).get("nick")
        name = nick or user.get("global_name") or user.get("username") or wanted
        return int(wanted), one_line(name), bool(user.get("bot"))

    async def defer_when_slow(self) -> None:
        """Privately, because nobody knows yet whether the answer holds a secret."""
        await asyncio.sleep(PATIENCE)
        async with self._turn:
            if not self.interaction.response.is_done():
                thinking = self.interaction.type is not discord.InteractionType.component
                with suppress(*UNREACHABLE):
                    await self.interaction.response.defer(ephemeral=thinking, thinking=thinking)
                    self._thinking = thinking

    async def send(self, post: Post, *, public: bool = False) -> None:
        interaction = self.interaction
        # A direct message is private as it is, and an ephemeral one would not last.
        hidden = not (public or self.alone)
        async with self._turn:
            # An upload can take longer than Discord waits for the first answer.
            uploading = (post.picture or post.files) and not interaction.response.is_done()
            if uploading:
                await interaction.response.defer(ephemeral=hidden, thinking=True)
            if not interaction.response.is_done():
                await interaction.response.send_message(**post.arguments(), ephemeral=hidden)
            elif uploading or (self._thinking and not public):
                await interaction.edit_original_response(**post.for_an_edit())
            else:
                # The first follow-up would take the place of "thinking", and stay as private.
                if self._thinking:
                    await interaction.edit_original_response(content="Done.")
                await interaction.followup.send(**post.arguments(), ephemeral=hidden)
            self._thinking = False
            self.went_public |= public

    async def drop_buttons(self, spent: Callable[[Button], bool]) -> None:
        """From the message that was pressed."""
        interaction = self.interaction
        had = buttons_of(interaction.message) if interaction.message else []
        kept = [button for button in had if not spent(button)]
        async with self._turn:
            if len(kept) == len(had) or self._thinking:
                return
            if interaction.response.is_done():
                await interaction.edit_original_response(view=view(kept))
            else:
                await interaction.response.edit_message(view=view(kept))

    async def acknowledge(self, otherwise: Post) -> None:
        """Say something only if Discord would otherwise show the interaction as failed."""
        if self._thinking or not self.interaction.response.is_done():
            await self.send(otherwise)

    async def ask(self, form: Form) -> None:
        modal = discord.ui.Modal(title=clip(form.title, limits.FORM_LABEL), custom_id=form.id)
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id="text",
            style=discord.TextStyle.paragraph if form.lines else discord.TextStyle.short,
            placeholder=clip(form.hint, limits.DESCRIPTION) or None,
            required=form.required,
            max_length=min(form.longest, limits.FORM_TEXT),
        )
        modal.add_item(discord.ui.Label(text=clip(form.label, limits.FORM_LABEL), component=box))
        modal.stop()
        async with self._turn:
            if self.interaction.response.is_done():
                raise LimitError("The campaign was too busy to open the form in time: try again.")
            await self.interaction.response.send_modal(modal)

    async def suggest(self, choices: dict[str, str]) -> None:
        """Each value with its label."""
        fitting = [
            discord.app_commands.Choice(name=clip(label, limits.CHOICE), value=value)
            for value, label in choices.items()
            if label.strip() and 0 < size(value) <= limits.CHOICE
        ]
        await self.interaction.response.autocomplete(fitting[: limits.CHOICES])
