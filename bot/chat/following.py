"""The "Follow up" form, for Discord hides a plain reply to a slash command's answer from us."""

from datetime import datetime

import discord

from bot.chat.answering import respond
from bot.chat.flood import admit
from bot.chat.forms import data_of, show_modal, submitted, text_field
from bot.chat.question import Question, answer_in
from bot.chat.quoting import OUT_OF_DATE
from bot.chat.reading import question_in
from bot.chat.responding import say
from bot.limits import MESSAGE_CHARACTERS
from bot.reply import Answer

_FORM = "ask:followed"
_FOLLOW_UP = "Such as: what about 30y? · median? · what if it had lasted 8y? · I say 60%"
_EARLIER = "What you are following up. You can edit it instead"


async def show_form(interaction: discord.Interaction, message: discord.Message, asked_at: datetime) -> None:
    answer = answer_in(message, asked_at)
    # Cut short, it would be another command.
    if answer is None or len(answer.reading) > MESSAGE_CHARACTERS:
        await say(interaction, OUT_OF_DATE)
        return
    values = {"earlier": answer.reading}
    await show_modal(
        interaction,
        "Follow up",
        _FORM,
        text_field("text", "Your follow-up", _FOLLOW_UP, values, MESSAGE_CHARACTERS),
        text_field(
            "earlier", "Earlier command", _EARLIER, values, MESSAGE_CHARACTERS, required=True, long=True
        ),
    )


async def take_form(interaction: discord.Interaction) -> None:
    """The form carries the earlier command, so it needs nothing from the process that showed it."""
    if data_of(interaction).get("custom_id") != _FORM or not await admit(interaction):
        return
    values = submitted(interaction)
    text, command = (question_in(values.get(field, ""), set()) for field in ("text", "earlier"))
    earlier = Question.now(command)
    # An edit may have made it doubtful, and that has to be settled first.
    follows = text and isinstance(earlier.reply(), Answer)
    await respond(interaction, Question.now(text, command) if follows else earlier)
