"""Replacing the card of a deleted round or tournament with a notice."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord.utils import utcnow

from bot.chat.logs import describe
from bot.chat.rounds.fates import Fate, fate_after, is_final
from bot.rounds import notices
from bot.rounds.database import Database
from bot.rounds.errors import StoreError

log = logging.getLogger(__name__)

_EDIT_SECONDS = 30


async def _replace(client: discord.Client, notice: notices.Notice, by: str) -> None:
    name = f"Round {notice.number}" if notice.number else "This tournament"
    card = client.get_partial_messageable(notice.channel_id).get_partial_message(notice.message_id)
    nobody = discord.AllowedMentions.none()
    with suppress(discord.NotFound):
        async with asyncio.timeout(_EDIT_SECONDS):
            await card.edit(
                content=f"{name} was deleted{by and f' by {by}'}.",
                embeds=[],
                view=None,
                allowed_mentions=nobody,
            )


async def retire(client: discord.Client, database: Database, subject_id: int, by: str) -> Fate:
    """One try, if a notice is owed. `by` is Markdown, and is never stored: a later try names nobody."""
    fate = Fate.SENT
    try:
        if (notice := await database.write(notices.take, subject_id, utcnow())) is None:
            return fate
        await _replace(client, notice, by)
    except Exception as error:
        log.warning("The notice of deletion %d failed: %s", subject_id, describe(error))
        fate = fate_after(error)
        if not is_final(error):
            return fate
    with suppress(StoreError):
        await database.write(notices.settle, subject_id)
    return fate
