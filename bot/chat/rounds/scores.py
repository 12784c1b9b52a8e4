"""/scores: the server's table, and the asker's own calibration."""

from typing import TYPE_CHECKING, Any

import discord
from discord import app_commands

from bot.chat.flood import admit
from bot.chat.pictures import picture_file
from bot.chat.responding import say, think
from bot.chat.rounds import phrases
from bot.chat.rounds.card import RESOLVED
from bot.chat.rounds.desk import desk_of, explained, guild_id_of
from bot.chat.rounds.tables import peer_line
from bot.render import numbers
from bot.rounds import limits, results
from bot.rounds.standings import Places, Record, Standings

if TYPE_CHECKING:
    from bot.render.canvas import Picture

TOP = 10
_NO_SCORES = (
    "Nobody has a score yet. A resolved round counts here if a moderator opened or resolved it, "
    f"or at least {limits.QUORUM} answered."
)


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
        from bot.rounds.charts.calibration import calibration_chart

        return calibration_chart(table.calibration)

    if not table.records:
        return {"content": _NO_SCORES}
    own = table.records.get(asker_id)
    sections = {
        "Yes/no leaderboard": _leaderboard(table, asker_id),
        "Number and date rounds": _ranges(table, asker_id),
        "Multiple choice": _choices(table, asker_id),
        "You": _own_lines(own),
    }
    embeds = [
        discord.Embed(title=title, description="\n".join(lines), colour=RESOLVED)
        for title, lines in sections.items()
        if lines
    ]
    if own and own.brier.rounds and (chart := await picture_file(draw, "calibration.png")):
        embeds[-1].set_image(url=chart.uri)
        return {"embeds": embeds, "files": [chart]}
    return {"embeds": embeds}


def _shown(places: Places, asker_id: int) -> Places:
    return [each for index, each in enumerate(places) if index < TOP or each[1].person.id == asker_id]


def _leaderboard(table: Standings, asker_id: int) -> list[str]:
    lines = [
        f"**{place}** · {phrases.name(record.person)} **{phrases.signed(record.relative.sum)}** "
        f"(mean {phrases.signed(record.relative.sum / record.relative.rounds)}, "
        f"{phrases.count(record.relative.rounds, 'round')})"
        for place, record in _shown(table.leaderboard(), asker_id)
    ]
    return lines and [*lines, "*The sum of each one's Brier less the others' mean. Lower is better.*"]


def _held(record: Record) -> str:
    return f"{record.held.sum:,.0f} of {record.held.rounds:,}"


def _ranges(table: Standings, asker_id: int) -> list[str]:
    lines = [
        peer_line(place, record, record.range_peer) + f", held {_held(record)}" * bool(record.held.rounds)
        for place, record in _shown(table.places(lambda record: record.range_peer), asker_id)
    ]
    return lines and [
        *lines,
        "*The sum of peer scores: higher is better. A 90% range should hold 9 truths in 10.*",
    ]


def _choices(table: Standings, asker_id: int) -> list[str]:
    places = _shown(table.places(lambda record: record.choice_peer), asker_id)
    lines = [peer_line(place, record, record.choice_peer) for place, record in places]
    return lines and [*lines, "*The sum of peer scores: higher is better.*"]


def _own_lines(own: Record | None) -> list[str]:
    lines = []
    if own and (brier := own.brier).rounds:
        rounds = phrases.count(brier.rounds, "yes/no round")
        lines.append(
            f"Mean Brier **{brier.sum / brier.rounds:.3f}** over {rounds}. Always 50% would score 0.25."
        )
    else:
        lines.append("Your calibration chart starts with your first resolved yes/no forecast.")
    if own and own.held.rounds:
        share = numbers.percent(own.held.sum / own.held.rounds)
        lines.append(f"Your ranges held the truth in **{_held(own)}** ({share}).")
    return lines
