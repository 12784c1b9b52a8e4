"""Answering an interaction, and the one error boundary."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any
from weakref import WeakSet

import aiohttp
import discord

log = logging.getLogger(__name__)

APOLOGY = "Sorry, something went wrong on my side. It's in my log; please try again in a moment."
_ALREADY_ACKNOWLEDGED = 40060

_working: WeakSet[asyncio.Task[Any]] = WeakSet()


def at_work() -> None:
    """Marks the running task as one that somebody is waiting on."""
    if task := asyncio.current_task():
        _working.add(task)


async def finish_work(seconds: float) -> None:
    """Work that arrives meanwhile is waited for too."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while unfinished := [task for task in _working if not task.done()]:
                await asyncio.wait(unfinished)


def view_of(*items: discord.ui.Item[Any]) -> discord.ui.View:
    """A view to send and forget: a click is routed by its item's id alone."""
    view = discord.ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    # discord.py keeps a running view, and under a private message a 15-minute timer too.
    view.stop()
    return view


async def tell_privately(interaction: discord.Interaction, markdown: str) -> None:
    """Works before or after the first response."""
    if interaction.response.is_done():
        await interaction.followup.send(markdown, ephemeral=True)
    else:
        await interaction.response.send_message(markdown, ephemeral=True)


@asynccontextmanager
async def boundary(interaction: discord.Interaction) -> AsyncIterator[None]:
    """Wrap each button callback and raw handler in this. Commands have it already, through the tree."""
    at_work()
    try:
        yield
    except Exception as error:
        await apologise(interaction, error)


async def apologise(interaction: discord.Interaction, error: BaseException) -> None:
    if interaction.type is discord.InteractionType.autocomplete:
        await report(error, lambda: interaction.response.autocomplete([]))
    else:
        await report(error, lambda: tell_privately(interaction, APOLOGY))


async def report(error: BaseException, apology: Callable[[], Awaitable[object]]) -> None:
    """A bug gets a traceback and an apology. What Discord refused for good is noted and not tried again."""
    if isinstance(error, discord.HTTPException) and (
        error.status != 400 or error.code == _ALREADY_ACKNOWLEDGED
    ):
        log.warning("Discord refused a request: HTTP %d, code %d", error.status, error.code)
        if error.status < 500:
            return
    else:
        log.error("A request failed", exc_info=error)
    try:
        await apology()
    except (discord.HTTPException, aiohttp.ClientError, TimeoutError) as failure:
        log.warning("The apology could not be sent either: %s", type(failure).__name__)
