"""Whether the bot can post a round where it is asked to, and what to do if it can't."""

import discord

from bot.chat.rounds.desk import guild_id_of
from bot.rounds.rules import Refused

NO_BOT_USER = (
    "This server has my commands but not me as a member, so I couldn't post a round. Ask someone who manages "
    "it to add me with the invite link, which whoever hosts me has."
)


def way_in(interaction: discord.Interaction) -> str:
    """To follow a refusal. A private thread takes an invitation, whatever the permissions."""
    is_private = isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private()
    return " If I'm not in this private thread, mention me in it and try again." if is_private else ""


def check_can_post(interaction: discord.Interaction) -> None:
    """An interaction can be answered anywhere, but a reveal days later needs these."""
    if interaction.client.get_guild(guild_id_of(interaction)) is None:
        raise Refused(NO_BOT_USER)
    may = interaction.app_permissions
    needs = {
        "View Channel": may.view_channel,
        "Embed Links": may.embed_links,
        "Attach Files": may.attach_files,
    }
    if isinstance(interaction.channel, discord.Thread):
        needs["Send Messages in Threads"] = may.send_messages_in_threads
    else:
        needs["Send Messages"] = may.send_messages
    if missing := [name for name, granted in needs.items() if not granted]:
        raise Refused(
            f"I couldn't post this round's reveal here. In this channel I need: {', '.join(missing)}."
            + way_in(interaction)
        )
