"""A question's reply as a Discord message."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

import discord
from discord.ui import Button, Item

from bot.ask import asks_for_help
from bot.chat import sizes, wording
from bot.chat.help import overview
from bot.chat.markup import length
from bot.chat.question import READING_STYLE, Question, checksum, stamp
from bot.chat.quoting import SMALL, long_quote, quote, quote_earlier
from bot.chat.responding import Parts, acknowledge, say, view_of
from bot.chat.rounds.ask_group import AskGroupButton, kinds_offered
from bot.entries import kind_of
from bot.reply import Answer, Refusal

_STALE_AFTER = timedelta(days=1)


def button(
    label: str,
    action: str,
    asked_at: datetime,
    row: int = 0,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
) -> Button[Any]:
    """A press of it comes to `AnswerButton`."""
    return Button(label=label, custom_id=f"ask:{action}:{stamp(asked_at)}", row=row, style=style)


def quoting(
    question: Question, content: str, buttons: Sequence[Item[Any]], spot: tuple[int, int] | None = None
) -> Parts:
    """`content` under the question that the buttons will read back."""
    earlier = [quote_earlier(question.after)] if question.after else []
    quoted = "\n".join([*earlier, quote(question.text, spot), content]).lstrip()
    fits = length(quoted) <= sizes.CONTENT
    return Parts(
        content=quoted if fits else content,
        embeds=[] if fits else long_quote(question.text, question.after),
        view=view_of(*buttons),
    )


def _own_buttons(question: Question, reply: Answer | Refusal, *, in_server: bool) -> list[Item[Any]]:
    asked_at = question.asked_at
    if isinstance(reply, Refusal):
        kinds = kinds_offered(question.text) if in_server and reply.is_for_the_group else ()
        return [AskGroupButton(asked_at, kind) for kind in kinds]
    buttons: list[Item[Any]] = [button("Chart", "chart", asked_at)] if reply.chart is not None else []
    buttons += [button("Why?", "why", asked_at), button("Follow up", "follow", asked_at)]
    return [*buttons, AskGroupButton(asked_at)] if in_server and kind_of(reply) else buttons


def compose(question: Question, reply: Answer | Refusal, *, in_server: bool) -> Parts:
    labels, footer = wording.offers(question.text, reply)
    if discord.utils.utcnow() - question.asked_at > _STALE_AFTER:
        footer.append(
            f"{SMALL}As of {discord.utils.format_dt(question.asked_at, 'D')}, when it was first asked."
        )
    room = sizes.CONTENT - sum(length(line) + 1 for line in footer)
    content = "\n".join([wording.body(reply, room), *footer])

    is_guess = isinstance(reply, Refusal) and bool(reply.guesses)
    style = READING_STYLE if is_guess else discord.ButtonStyle.secondary
    # By action, since Discord rejects a message in which two buttons share an id.
    suggested = dict(zip(map(checksum, reply.suggestions), labels, strict=True))
    buttons = _own_buttons(question, reply, in_server=in_server)
    buttons += (button(label, action, question.asked_at, 1, style) for action, label in suggested.items())
    return quoting(question, content, buttons, reply.span if isinstance(reply, Refusal) else None)


def is_in_server(interaction: discord.Interaction) -> bool:
    """A user install can be used in a server that the bot is not in, where it could not run a round."""
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


async def respond(interaction: discord.Interaction, typed: Question) -> None:
    """An answer is for the channel; a guess or a refusal is for the asker alone."""
    if asks_for_help(typed.text):
        await say(interaction, **overview())
        return
    question, reply = typed.settled()
    parts = compose(question, reply, in_server=is_in_server(interaction))
    private = isinstance(reply, Refusal)
    await acknowledge(interaction, lambda: interaction.response.send_message(**parts, ephemeral=private))
