"""/scores: the server's table, and the asker's own calibration."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

import discord
from discord import app_commands

from bot.chat.flood import admit
from bot.chat.pictures import TooManyCharts, picture_file
from bot.chat.responding import say, think
from bot.chat.rounds import phrases
from bot.chat.rounds.card import RESOLVED
from bot.chat.rounds.desk import desk_of, explained, guild_id_of
from bot.render import numbers
from bot.rounds import results
from bot.rounds.scoring import Record, Standings

if TYPE_CHECKING:
    from bot.render.canvas import Picture

TOP = 10


@app_commands.command(name="scores", description="See this server's leaderboard and your own calibration")
@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
async def scores_command(interaction: discord.Interaction) -> None:
    if not await admit(interaction, chart=True):
        return
    await think(interaction)
    async with explained(interaction):
        asker_id = interaction.user.id
        table = await desk_of(interaction).database.survey(
            results.standings_of, guild_id_of(interaction), asker_id
        )
        await say(interaction, **await scores_message(table, asker_id))


async def scores_message(table: Standings, asker_id: int) -> dict[str, Any]:
    def draw() -> "Picture":
        from bot.rounds.charts import calibration_chart

        return calibration_chart(table.calibration)

    if not table.records:
        return {"content": "Nobody has a score yet. Scores come when a round with answers is resolved."}
    own = table.records.get(asker_id)
    sections = {
        "Yes/no leaderboard": _leaderboard(table, asker_id),
        "Number rounds": _coverage(table, asker_id),
        "You": _own_lines(own),
    }
    embeds = [
        discord.Embed(title=title, description="\n".join(lines), colour=RESOLVED)
        for title, lines in sections.items()
        if lines
    ]
    files = []
    if own and own.forecasts:
        with suppress(TooManyCharts):
            files.append(await picture_file(draw, "calibration.png"))
            embeds[-1].set_image(url="attachment://calibration.png")
    return {"embeds": embeds, "files": files}


def _leaderboard(table: Standings, asker_id: int) -> list[str]:
    lines = [
        f"**{place}** · {phrases.name(record.person)} **{phrases.signed(record.relative_sum)}** "
        f"(mean {phrases.signed(record.relative_sum / record.contested)}, "
        f"{phrases.count(record.contested, 'round')})"
        for index, (place, record) in enumerate(table.leaderboard())
        if index < TOP or record.person.id == asker_id
    ]
    return lines and [
        *lines,
        "*The sum of each one's Brier less the others' mean. Lower is better.*",
    ]


def _held(record: Record) -> str:
    share = numbers.percent(record.ranges_held / record.ranges)
    return f"**{record.ranges_held:,} of {record.ranges:,}** ({share})"


def _coverage(table: Standings, asker_id: int) -> list[str]:
    """By number of rounds, since a range wide enough always holds the truth and is no better for it."""
    records = sorted((record for record in table.records.values() if record.ranges), key=lambda r: -r.ranges)
    lines = [
        f"{phrases.name(record.person)} {_held(record)}"
        for index, record in enumerate(records)
        if index < TOP or record.person.id == asker_id
    ]
    return lines and [
        *lines,
        "*How often each one's 90% range held the truth. Near 90% is right.*",
    ]


def _own_lines(own: Record | None) -> list[str]:
    lines = []
    if own and own.forecasts:
        rounds = phrases.count(own.forecasts, "yes/no round")
        lines.append(
            f"Mean Brier **{own.brier_sum / own.forecasts:.3f}** over {rounds}. Always 50% would score 0.25."
        )
    else:
        lines.append("Your calibration chart starts with your first resolved yes/no forecast.")
    if own and own.ranges:
        lines.append(f"Your ranges held the truth in {_held(own)}.")
    return lines
