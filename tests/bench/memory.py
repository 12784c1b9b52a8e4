"""The process's resident memory over 100,000 messages, with charts in use."""

import asyncio

from tests.bench.charts import answers_with_charts, draw
from tests.bench.load import ask_many, megabytes, running
from tests.bench.targets import against

STEPS, STEP = 10, 10_000
#: Until then the flood limit's 30 seconds of members are still filling up.
SETTLED = 4


async def watch():
    sizes = []
    async with running("bot", "serve") as (discord, bot):
        for _ in range(STEPS):
            await ask_many(discord, STEP)
            await draw(discord, await answers_with_charts(discord))
            sizes.append(megabytes(bot))
        peak = megabytes(bot, "VmHWM")
    growth = sizes[-1] - sizes[SETTLED - 1]
    return [
        f"peak: {peak:.0f} MB " + against("under 250 MB", peak < 250),
        f"after each {STEP:,} messages: {', '.join(f'{size:.0f}' for size in sizes)} MB",
        f"from {SETTLED * STEP:,} to {STEPS * STEP:,}: {growth:+.1f} MB "
        + against("flat, within 5 MB", growth < 5),
    ]


def measure():
    return asyncio.run(watch())
