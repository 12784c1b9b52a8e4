"""Distinct /ask messages from distinct members, against a bot that only echoes."""

import asyncio
import time

from tests.bench.load import ask_many, cpu_seconds, running
from tests.bench.targets import against

BATCHES, BATCH = 5, 1000


async def batch(discord, bot):
    wall, cpu = time.perf_counter(), cpu_seconds(bot)
    await ask_many(discord, BATCH)
    return time.perf_counter() - wall, cpu_seconds(bot) - cpu


async def compare():
    async with running("bot", "serve") as ballpark, running("tests.bench.echo_bot") as echo:
        timings = [(*await batch(*ballpark), *await batch(*echo)) for _ in range(BATCHES + 1)]
    # The first batch warms both up.
    wall, cpu, echo_wall, echo_cpu = (
        sum(column) / (BATCHES * BATCH) for column in zip(*timings[1:], strict=True)
    )
    return [
        f"{1 / wall:,.0f} a second, echo bot {1 / echo_wall:,.0f}: {echo_wall / wall:.0%} of its throughput "
        + against("45% or more", echo_wall / wall >= 0.45),
        f"CPU a message: {cpu * 1000:.2f} ms, echo bot {echo_cpu * 1000:.2f} ms ({echo_cpu / cpu:.0%})",
    ]


def measure():
    return asyncio.run(compare())
