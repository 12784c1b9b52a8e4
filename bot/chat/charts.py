"""An answer's chart: shown privately, and then posted if the member likes."""

from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING

import discord

from bot.chat import sizes, wording
from bot.chat.answering import button, compose, is_in_server, quoting
from bot.chat.pictures import picture_file
from bot.chat.question import Question, answer_in, is_shown
from bot.chat.quoting import OUT_OF_DATE, SMALL, question_of
from bot.chat.responding import copier, say, think, view_of
from bot.chat.retrying import persistently
from bot.reply import Answer
from bot.timeline import chart_of

if TYPE_CHECKING:
    from bot.render.canvas import Picture

BUSY = "I have a lot of charts to draw just now. Try again in a minute."
POSTED = "Posted."
_CHANGED = f"{SMALL}I've been updated since that answer, and this is how I answer it now."


async def _drawn(question: Question, answer: Answer) -> discord.File | None:
    """None if the queue is full."""

    def draw() -> "Picture":
        from bot.render.chart import draw

        chart = chart_of(answer, question.asked_at)
        assert chart is not None
        return draw(chart, question.text, answer.headline)

    return await picture_file(draw)


async def show(interaction: discord.Interaction, message: discord.Message, asked_at: datetime) -> None:
    answer = answer_in(message, asked_at, or_likeliest=True)
    if answer is None or answer.chart is None:
        await say(interaction, OUT_OF_DATE)
        return
    is_same = is_shown(answer, message)
    question = Question(question_of(message) if is_same else answer.reading, asked_at)
    await think(interaction)
    if picture := await _drawn(question, answer):
        content = wording.body(answer, sizes.CONTENT - len(_CHANGED) - 1) + f"\n{_CHANGED}" * (not is_same)
        share = button("Post to channel", "post", asked_at, style=discord.ButtonStyle.primary)
        await say(interaction, files=[picture], **quoting(question, content, [share]))
    else:
        await say(interaction, BUSY)


async def post(interaction: discord.Interaction, message: discord.Message, asked_at: datetime) -> None:
    """It goes out as an answer like any other, so it can be explained and followed up."""
    answer = answer_in(message, asked_at)
    if answer is None or answer.chart is None:
        await say(interaction, OUT_OF_DATE)
        return
    question = Question(question_of(message), asked_at)
    await think(interaction, in_place=True)
    if picture := await _drawn(question, answer):
        bare = replace(answer, chart=None, suggestions=())
        parts, unsent = compose(question, bare, in_server=is_in_server(interaction)), copier([picture])
        await persistently(lambda: interaction.followup.send(**parts, files=unsent()))
        await say(interaction, POSTED, embeds=[], view=view_of())
    else:
        # Beside the chart, not in its place: its button reads the question from there.
        await persistently(lambda: interaction.followup.send(BUSY, ephemeral=True))
