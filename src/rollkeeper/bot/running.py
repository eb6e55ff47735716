"""Logging in and staying there, with a sentence for each way in which that can fail."""

import asyncio
import logging
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord

from rollkeeper.bot.client import Bot
from rollkeeper.errors import ForbiddenError, IllegalError
from rollkeeper.text import one_line

WRONG_TOKEN = (
    "Discord does not accept the token in ROLLKEEPER_DISCORD_TOKEN: get a new one with Reset "
    "Token, on the Bot page of your application in the Developer Portal."
)
_FREE_LOGINS, _LONGEST_PAUSE, _HOUR = 10, 120, 3600
_log = logging.getLogger(__name__)


def pause_before_login(record: Path, now: float) -> float:
    """Note a start, and give the seconds to wait.

    A thousand logins in a day reset the token, and a supervisor that restarts a failing bot
    would get there in an hour.
    """
    recent: list[int] = []
    with suppress(OSError, ValueError):
        recent = [at for at in map(int, record.read_text().split()) if 0 <= now - at < _HOUR]
    with suppress(OSError):
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_text(" ".join(map(str, [*recent[-100:], int(now)])))
    extra = len(recent) - _FREE_LOGINS
    return min(_LONGEST_PAUSE, 4 * 2.0**extra) if extra >= 0 else 0


async def _stay(bot: Bot, token: str, record: Path) -> None:
    await bot.login(token)
    if bot.application and bot.application.interactions_endpoint_url:
        raise IllegalError(
            "Discord sends this application's commands to a web address: clear its Interactions "
            "Endpoint URL in the Developer Portal."
        )
    if pause := pause_before_login(record, time.time()):
        _log.warning("Waiting %d s, as Discord resets a token that logs in too often.", pause)
        await asyncio.sleep(pause)
    await bot.connect()


async def run(make: Callable[[], Bot], token: str, record: Path) -> None:
    """Until it is cancelled, or told to end."""
    if task := asyncio.current_task():
        # Windows has no such handlers, and only the main thread may set one.
        with suppress(NotImplementedError, RuntimeError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    try:
        async with make() as bot:
            await _stay(bot, token, record)
    except asyncio.CancelledError:
        return
    except discord.LoginFailure:
        raise ForbiddenError(WRONG_TOKEN) from None
    except discord.ConnectionClosed as closed:
        raise ForbiddenError(
            WRONG_TOKEN
            if closed.code == 4004
            else f"Discord closed the connection with code {closed.code}: start the bot again."
        ) from None
    except discord.HTTPException as error:
        passing = error.status == 429 or error.status >= 500
        fix = "try again in a few minutes" if passing else "check it in the Developer Portal"
        said = one_line(error.text)[:500]
        raise IllegalError(
            f"Discord refused the bot with status {error.status} ({said}): {fix}."
        ) from None
    except (aiohttp.ClientError, OSError):
        raise IllegalError(
            "Discord cannot be reached: check this computer's connection, and try again."
        ) from None
