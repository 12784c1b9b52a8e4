"""/ask, /help and "Estimate this". They work wherever the app is installed, on a server or on a user."""

from typing import Any

import discord
from discord import app_commands

from bot.chat.answering import respond
from bot.chat.completion import choices_for
from bot.chat.help import overview
from bot.chat.question import Question
from bot.chat.quoting import earlier_of, question_of
from bot.chat.reading import own_ids, question_in, text_of
from bot.chat.responding import boundary, say

_on_servers_and_users = app_commands.allowed_installs(guilds=True, users=True)
_in_any_chat = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)


def _question(interaction: discord.Interaction, content: str) -> str:
    return question_in(content, own_ids(interaction.client, interaction.guild))


@_on_servers_and_users
@_in_any_chat
@app_commands.command(name="ask", description="Get a quick estimate from what little you know")
@app_commands.describe(message="What you know and what you want, such as: survived 5y, p(20y)?")
async def ask_command(interaction: discord.Interaction, message: str) -> None:
    await respond(interaction, Question.now(_question(interaction, message)))


@ask_command.autocomplete("message")
async def _complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    async with boundary(interaction):
        return choices_for(_question(interaction, typed))
    return []


@_on_servers_and_users
@_in_any_chat
@app_commands.command(name="help", description="See each rule I know, with an example to try")
async def help_command(interaction: discord.Interaction) -> None:
    await say(interaction, **overview())


@_on_servers_and_users
@_in_any_chat
@app_commands.context_menu(name="Estimate this")
async def estimate_this(interaction: discord.Interaction, message: discord.Message) -> None:
    if message.author == interaction.client.user:
        question = Question.now(question_of(message), earlier_of(message))
    else:
        question = Question.now(_question(interaction, text_of(message)))
    await respond(interaction, question)


COMMANDS: tuple[app_commands.Command[Any, ..., None] | app_commands.ContextMenu, ...] = (
    ask_command,
    help_command,
    estimate_this,
)
