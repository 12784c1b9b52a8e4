"""A member's private look through a tournament's table, and posting it."""

import discord
from discord.utils import utcnow

from bot.chat.responding import say, think, view_of
from bot.chat.rounds.access import held_tournament, moderates
from bot.chat.rounds.controls import button
from bot.chat.rounds.desk import desk_of, explained
from bot.chat.rounds.fates import AFTERWARDS, Fate
from bot.chat.rounds.tables import page_of, place_button, table_page
from bot.rounds import results, tournaments
from bot.rounds.debts import PostKind
from bot.rounds.records import Tournament


async def show_table(interaction: discord.Interaction, tournament: Tournament, page: int | None) -> None:
    """With no `page`, the member's own."""
    table, asker_id = (
        await desk_of(interaction).database.survey(results.table_of, tournament),
        interaction.user.id,
    )
    own = page_of(table, asker_id)
    shown = (own or 0) if page is None else page
    embed, buttons = table_page(table, shown, asker_id)
    buttons += [place_button(tournament)] * (own not in (None, shown))
    if moderates(interaction, tournament):
        buttons.append(button("Post to channel", "post", tournament.id, style=discord.ButtonStyle.primary))
    note = "You have no score in it yet." * (page is None and own is None)
    await say(interaction, note, embeds=[embed], view=view_of(*buttons))


async def turn_page(interaction: discord.Interaction, argument: str) -> None:
    """Under a posted table it answers privately, so that nobody turns another's page."""
    tournament_id, _, page = argument.partition("-")
    await think(interaction, in_place=bool(interaction.message and interaction.message.flags.ephemeral))
    await show_table(
        interaction, await held_tournament(interaction, int(tournament_id)), int(page) if page else None
    )


async def post(interaction: discord.Interaction, tournament_id: str) -> None:
    await think(interaction, in_place=True)
    async with explained(interaction, saving=True):
        desk, tournament = desk_of(interaction), await held_tournament(interaction, int(tournament_id))
        await desk.database.write(
            tournaments.post_table, tournament, utcnow(), moderator=moderates(interaction, tournament)
        )
        fate = await desk.courier.fate_of(tournament.id, PostKind.TABLE)
        posted = f"The table is posted in <#{tournament.channel_id}>, and I'll keep it up to date."
        said = posted if fate is Fate.SENT else f"The table isn't posted yet.{AFTERWARDS[fate]}"
        await say(interaction, said, embeds=[], view=None)
