"""Requests to Discord that are safe to repeat."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.chat.logs import NETWORK_FAULTS

T = TypeVar("T")

# The first is short, since a first response has only three seconds.
_PAUSES = (0.1, 1, 3, 9)


class Unheard(Exception):
    """Discord couldn't be reached. An apology would fare no better, and might deny what has been saved."""


async def persistently(request: Callable[[], Awaitable[T]], seconds: float = 60) -> T:
    """discord.py retries a 429 and most 5xx itself, but not a 503, a lost connection or a silence."""
    pauses = iter(_PAUSES)
    while True:
        try:
            async with asyncio.timeout(seconds):
                return await request()
        except NETWORK_FAULTS as error:
            is_retried = isinstance(error, discord.DiscordServerError) and error.status != 503
            if is_retried or (pause := next(pauses, None)) is None:
                raise Unheard from error
        await asyncio.sleep(pause)
