"""Draws charts away from the event loop."""

import asyncio
import gc
import io
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import BoundedSemaphore
from typing import TYPE_CHECKING

import discord

from bot.chat import sizes
from bot.chat.markup import clip
from bot.turns import Turns

if TYPE_CHECKING:
    from bot.render.canvas import Picture

QUEUE_LENGTH = 256

# One thread for the whole process: matplotlib is not thread-safe, and more would only crowd out the loop.
_painter = ThreadPoolExecutor(max_workers=1, thread_name_prefix="charts")
_turns = Turns()
_places = BoundedSemaphore(QUEUE_LENGTH)


def _paint(draw: Callable[[], "Picture"]) -> "Picture":
    try:
        return draw()
    finally:
        # A figure is a cycle holding megabytes of pixels: dozens would pile up before the collector came.
        gc.collect()


async def picture_file(draw: Callable[[], "Picture"], name: str = "chart.png") -> discord.File | None:
    """None if the queue is full.

    Runs `draw` in its turn, so defer first. Import matplotlib inside `draw`: that too takes a while.
    """
    if not _places.acquire(blocking=False):
        return None
    try:
        async with _turns.take():
            picture = await asyncio.get_running_loop().run_in_executor(_painter, _paint, draw)
    finally:
        _places.release()
    return discord.File(io.BytesIO(picture.png), name, description=clip(picture.alt, sizes.ALT_TEXT))
