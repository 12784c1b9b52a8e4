"""Answering an interaction, and the one error boundary."""

import asyncio
import io
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from enum import Enum, auto
from typing import Any, TypedDict
from weakref import WeakSet

import aiohttp
import discord

from bot.chat.logs import describe
from bot.chat.retrying import Unheard, persistently

log = logging.getLogger(__name__)

APOLOGY = "Sorry, something went wrong on my side. It's in my log; please try again in a moment."
_ALREADY_ACKNOWLEDGED = 40060
_RESPONSE_SECONDS = 5

_working: WeakSet[asyncio.Task[Any]] = WeakSet()


class Parts(TypedDict):
    content: str
    embeds: list[discord.Embed]
    view: discord.ui.View


class _Stage(Enum):
    THINKING = auto()
    ANSWERED = auto()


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


async def acknowledge(interaction: discord.Interaction, response: Callable[[], Awaitable[object]]) -> None:
    """Sends a first response. One whose reply was lost is sent again, and Discord then says it has it."""
    try:
        await persistently(response, _RESPONSE_SECONDS)
    except discord.HTTPException as error:
        if error.code != _ALREADY_ACKNOWLEDGED:
            raise
    # In place of `response.is_done()`, which stays false after a lost reply.
    interaction.extras["stage"] = _Stage.ANSWERED


async def think(interaction: discord.Interaction, *, in_place: bool = False) -> None:
    """Puts off a private reply; with `in_place`, one that replaces the message whose button was pressed."""
    await acknowledge(interaction, lambda: interaction.response.defer(ephemeral=True, thinking=not in_place))
    interaction.extras["stage"] = _Stage.THINKING


def copier(files: Sequence[discord.File]) -> Callable[[], list[discord.File]]:
    """Each try at sending uses its files up."""
    contents = [file.fp.read() for file in files]
    return lambda: [
        discord.File(io.BytesIO(content), file.filename, description=file.description)
        for file, content in zip(files, contents, strict=True)
    ]


async def say(
    interaction: discord.Interaction,
    content: str = "",
    files: Sequence[discord.File] = (),
    **parts: Any,  # noqa: ANN401
) -> None:
    """A private message. The first after `think` takes the place of "thinking…"."""
    unsent = copier(files)
    match interaction.extras.get("stage"):
        case None:
            send = interaction.response.send_message
            await acknowledge(interaction, lambda: send(content, ephemeral=True, files=unsent(), **parts))
        case _Stage.THINKING:
            edit = interaction.edit_original_response
            await persistently(lambda: edit(content=content, attachments=unsent(), **parts))
        case _Stage.ANSWERED:
            follow_up = interaction.followup.send
            await persistently(lambda: follow_up(content, ephemeral=True, files=unsent(), **parts))
    interaction.extras["stage"] = _Stage.ANSWERED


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
        await report(error, lambda: say(interaction, APOLOGY))


async def report(error: BaseException, apology: Callable[[], Awaitable[object]]) -> None:
    """A bug gets a traceback and an apology. What Discord refused for good is noted and not tried again."""
    if isinstance(error, Unheard):
        log.warning("Discord could not be reached: %s", describe(error.__cause__ or error))
        return
    if isinstance(error, discord.HTTPException) and error.status != 400:
        log.warning("Discord refused a request: HTTP %d, code %d", error.status, error.code)
        if error.status < 500:
            return
    else:
        log.error("A request failed", exc_info=error)
    try:
        await apology()
    except (discord.HTTPException, aiohttp.ClientError, TimeoutError, Unheard) as failure:
        log.warning("The apology could not be sent either: %s", type(failure).__name__)
