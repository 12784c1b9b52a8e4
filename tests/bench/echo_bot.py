"""The peer for throughput: a discord.py bot whose /ask only echoes."""

import os

import discord

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def ask(interaction: discord.Interaction, message: str):
    await interaction.response.send_message(message)


@client.event
async def on_ready():
    print("Connected as the echo bot", flush=True)


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
