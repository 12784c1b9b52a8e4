"""The reveal and the resolution as whole messages, with their chart and buttons."""

import asyncio
import logging
from typing import TYPE_CHECKING, Any

import discord

from bot.chat.pictures import picture_file
from bot.chat.responding import view_of
from bot.chat.rounds.card import next_steps, resolve_button
from bot.chat.rounds.reveal_text import reveal_text
from bot.chat.rounds.tables import leaders, place_button
from bot.chat.rounds.verdict_text import verdict_text
from bot.rounds import results
from bot.rounds.database import Database
from bot.rounds.records import Round
from bot.rounds.results import Reveal, Table, Verdict

if TYPE_CHECKING:
    from bot.render.canvas import Picture

log = logging.getLogger(__name__)


async def reveal_message(reveal: Reveal, mark: str = "") -> dict[str, Any]:
    # Thousands of answers take too long to word for the event loop.
    parts = await asyncio.to_thread(reveal_text, reveal)
    return await _with_chart(parts, reveal) | {"view": view_of(*next_steps(reveal.round, mark))}


async def verdict_message(verdict: Verdict, mark: str = "") -> dict[str, Any]:
    parts = await asyncio.to_thread(verdict_text, verdict)
    return parts | {"view": view_of(resolve_button(verdict.round, mark))}


async def _quiz_message(reveal: Reveal, verdict: Verdict, table: Table | None, mark: str) -> dict[str, Any]:
    parts = await asyncio.to_thread(verdict_text, verdict, reveal, [leaders(table)] if table else [])
    buttons = [*([place_button(table.tournament)] if table else []), resolve_button(verdict.round, mark)]
    return await _with_chart(parts, reveal) | {"view": view_of(*buttons)}


async def unveiling(database: Database, round_: Round, mark: str = "") -> dict[str, Any]:
    """The reveal. With a sealed truth, it is the resolution and the tournament's standings too."""
    reveal = await database.survey(results.reveal_of, round_)
    if not round_.sealed:
        return await reveal_message(reveal, mark)
    verdict = await database.survey(results.verdict_of, round_)
    return await _quiz_message(reveal, verdict, await database.survey(results.table_with, round_), mark)


async def _with_chart(parts: dict[str, Any], reveal: Reveal) -> dict[str, Any]:
    if reveal.pool and (chart := await _chart(reveal)):
        parts["embeds"][0].set_image(url=chart.uri)
        parts["files"].insert(0, chart)
    return parts


async def _chart(reveal: Reveal) -> discord.File | None:
    def draw() -> "Picture":
        from bot.rounds.charts import reveal_chart

        return reveal_chart(reveal)

    # A reveal on time without its chart is better than none.
    try:
        return await picture_file(draw, "reveal.png")
    except Exception:
        log.exception("The chart of round %d could not be drawn", reveal.round.id)
        return None
