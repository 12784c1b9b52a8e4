"""The Discord client: what it listens to, and where each event goes."""

from collections.abc import Awaitable, Callable

import discord
from discord import app_commands

from bot import limits
from bot.chat import rounds
from bot.chat.flood import Allowance, admit
from bot.chat.responding import apologise, boundary
from bot.settings import Settings


class Tree(app_commands.CommandTree["Ballpark"]):
    """Gives every command the flood limit and the error boundary."""

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        async with boundary(interaction):
            return await admit(interaction)
        return False

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await apologise(interaction, error.__cause__ or error)


class Ballpark(discord.AutoShardedClient):
    def __init__(self, settings: Settings) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]
        )
        self.settings = settings
        self.tree = Tree(self)
        self.message_allowance = Allowance(limits.FLOOD_MESSAGES)
        self.chart_allowance = Allowance(limits.FLOOD_CHARTS)
        self._close_rounds: Callable[[], Awaitable[None]] | None = None

    async def setup_hook(self) -> None:
        self._close_rounds = await rounds.install(self, self.settings.database())
        await self.tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        async with boundary(interaction):
            await rounds.handle_interaction(interaction)

    async def close(self) -> None:
        close_rounds, self._close_rounds = self._close_rounds, None
        if close_rounds is not None:
            await close_rounds()
        await super().close()
