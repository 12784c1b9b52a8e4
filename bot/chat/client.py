"""The Discord client: what it listens to, and where each event goes."""

import logging
from collections.abc import Callable

import discord
from discord import app_commands

from bot.chat import following
from bot.chat.buttons import AnswerButton
from bot.chat.commands import COMMANDS
from bot.chat.flood import LimitedClient, admit
from bot.chat.help import HelpButton
from bot.chat.mentions import Mentions
from bot.chat.responding import apologise, boundary
from bot.chat.rounds import routing
from bot.settings import Settings

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    embed_links=True,
    read_message_history=True,
)


class Tree(app_commands.CommandTree["Ballpark"]):
    """Gives every command the flood limit and the error boundary."""

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        async with boundary(interaction):
            return await admit(interaction)
        return False

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await apologise(interaction, error.__cause__ or error)


class Ballpark(LimitedClient):
    def __init__(self, settings: Settings) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,
        )
        self.settings = settings
        self.tree = Tree(self)
        self._mentions = Mentions(self)
        self._close_rounds: Callable[[], None] | None = None

    async def setup_hook(self) -> None:
        for command in COMMANDS:
            self.tree.add_command(command)
        self.add_dynamic_items(AnswerButton, HelpButton)
        self._close_rounds = await routing.install(self, self.tree, self.settings.database())
        # Commands belong to the application, so one process speaks for all.
        if self.shard_ids is None or 0 in self.shard_ids:
            await self.tree.sync()
        invite = discord.utils.oauth_url(str(self.application_id), permissions=PERMISSIONS)
        log.info("Add me to a server: %s", invite)

    async def on_ready(self) -> None:
        shards = ", ".join(map(str, self.shards))
        log.info(
            "Connected as %s. Servers: %d. Shards: %s of %s.",
            self.user,
            len(self.guilds),
            shards,
            self.shard_count,
        )

    async def on_message(self, message: discord.Message) -> None:
        await self._mentions.on_message(message)

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        await self._mentions.on_edit(event.message)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        async with boundary(interaction):
            await following.take_form(interaction)
            await routing.handle_interaction(interaction)

    def is_connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    def close_rounds(self) -> None:
        close, self._close_rounds = self._close_rounds, None
        if close is not None:
            close()

    async def close(self) -> None:
        self.close_rounds()
        await super().close()
