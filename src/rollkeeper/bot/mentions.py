"""/mentions: whether a member is mentioned when their turn comes."""

import asyncio
from dataclasses import replace

from rollkeeper.bot import layout, shapes
from rollkeeper.bot.binding import Binding
from rollkeeper.bot.interaction import Interaction
from rollkeeper.engine.actions.fields import choice

COMMAND = shapes.command(
    "mentions",
    "Choose whether this campaign mentions you when your turn comes.",
    [shapes.option("turns", choice("It is on at first.", ["on", "off"]))],
)


async def command(context: Interaction) -> None:
    user, wanted = context.exchange.user, context.exchange.options.get("turns") == "on"

    def change(binding: Binding) -> Binding:
        others = tuple(each for each in binding.quiet if each != user)
        return replace(binding, quiet=others if wanted else (*others, user))

    await asyncio.to_thread(context.campaign.change, change)
    said = f"You will {'' if wanted else 'not '}be mentioned when your turn comes in this campaign."
    await context.exchange.send(layout.said(said))
