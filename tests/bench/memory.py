"""The process's resident memory over passes of messages, charts, a full reveal and a large export."""

import asyncio

from sqlalchemy import delete

from bot.rounds.limits import ANSWERS_PER_ROUND
from bot.rounds.tables import posts, tournament_posts
from tests.bench import messages
from tests.bench.charts import answers_with_charts, draw
from tests.bench.load import ask_many, megabytes, new_user, running_in, stored
from tests.bench.rounds import fill
from tests.bench.targets import against
from tests.process.crowding import full_round
from tests.process.mock_discord import until
from tests.process.payloads import GUILD, channel_of
from tests.process.playing import reveals

PASSES, MESSAGES, ANSWERS, PROSE = 3, 4_000, 100_000, 10_000
#: Until then the caches and the flood limit's 30 seconds of members are still filling up.
SETTLED = 2


def _store_history(table):
    fill(table, ANSWERS, GUILD, channel_of(GUILD))
    # As if their reveals and tables had been posted long ago.
    for owed in (posts, tournament_posts):
        table.write(lambda connection, owed=owed: connection.execute(delete(owed)))


async def _export(discord):
    discord.calls.clear()
    export = await discord.slash("export", user=new_user())
    await until(lambda: "a row for each answer" in export.messages[-1]["content"], seconds=300)
    assert sum(file.count(b"\n") - 1 for call in discord.calls for file in call.files) >= ANSWERS


async def _one_pass(discord, table):
    await ask_many(discord, MESSAGES)
    await draw(discord, await answers_with_charts(discord))
    discord.remember = True
    await full_round(discord, table)
    assert reveals(discord)[-1]["attachments"]
    await _export(discord)
    discord.remember = False


async def _prose(discord):
    """The grammar unfolds as new wordings come."""
    for text in messages.drawn(PROSE, "sure", "guessed", "misguessed", "questioned", "refused"):
        await discord.slash("ask", {"message": text}, user=new_user())


async def watch(table, folder):
    """With the image's one malloc arena."""
    sizes = []
    async with running_in(folder, "bot", "serve", MALLOC_ARENA_MAX="1") as (discord, bot):
        idle = megabytes(bot)
        for _ in range(PASSES):
            await _one_pass(discord, table)
            sizes.append(megabytes(bot))
        peak = megabytes(bot, "VmHWM")
        await _prose(discord)
        after_prose = megabytes(bot)
    growth = sizes[-1] - sizes[SETTLED - 1]
    return [
        f"a pass: {MESSAGES:,} messages, charts, {ANSWERS_PER_ROUND:,} revealed, {ANSWERS:,} exported",
        f"peak: {peak:.0f} MB " + against("under 250 MB", peak < 250),
        f"at the start: {idle:.0f} MB; after each pass: {', '.join(f'{size:.0f}' for size in sizes)} MB",
        f"from pass {SETTLED} to {PASSES}: {growth:+.1f} MB " + against("flat, within 5 MB", growth < 5),
        f"after {PROSE:,} more messages of every wording: {after_prose:.0f} MB",
    ]


def measure():
    with stored() as (table, folder):
        _store_history(table)
        return asyncio.run(watch(table, folder))
