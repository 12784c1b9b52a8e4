"""A real process on the loopback mock, and a crowd to question it. Reads /proc, so it needs Linux."""

import asyncio
import itertools
import os
import re
import tempfile
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path

from bot.rounds.database import Database
from tests.process.mock_discord import MockDiscord
from tests.process.payloads import USER
from tests.process.runner import BotProcess
from tests.rounds.playing import Table

IN_FLIGHT = 32
#: Each takes a serial number of 100 or more, so that no message comes twice.
MESSAGES = (
    "survived {0} days, p(another 30 days)?",
    "the strike has lasted {0} hours, what are the odds it goes another week",
    "sample {0}k, 90% CI",
    "7 of {0}, p(at least 2 of next 10)",
    "4.4/5 from {0} reviews",
    "samples 30, 55, {0}",
    "3 times in {0} days, p(30 days)",
    "prior 1 in {0}, likelihood ratio 10",
    "20 to {0} * 3 to 12",
    "(20 to {0} * 3 to 12 + 500 to 2000) / 5 to 15",
)
_serial = itertools.count(100)


@contextmanager
def stored():
    """An empty SQLite database, and the folder in which a bot finds it."""
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Database(f"sqlite:///{folder}/ballpark.sqlite3")) as database,
    ):
        yield Table(database), Path(folder)


@asynccontextmanager
async def running_in(folder, *command, remember=False, **settings):
    async with MockDiscord(remember=remember) as discord:
        bot = await BotProcess(discord, folder, command, **settings).start()
        try:
            yield discord, await bot.ready()
            assert "Traceback" not in bot.log, bot.log
        finally:
            await bot.kill()


@asynccontextmanager
async def running(*command):
    with tempfile.TemporaryDirectory() as folder:
        async with running_in(Path(folder), *command) as started:
            yield started


def new_user():
    return USER + next(_serial)


async def ask_next(discord, template=None):
    """A message never sent before, from a member never seen before."""
    number = next(_serial)
    text = (template or MESSAGES[number % len(MESSAGES)]).format(number)
    exchange = await discord.slash("ask", {"message": text}, user=USER + number)
    assert not exchange.messages[0]["flags"] & 64, f"not answered: {exchange.messages[0]['content']}"
    return exchange


async def ask_many(discord, count):
    turns = iter(range(count))

    async def keep_asking():
        for _ in turns:
            await ask_next(discord)

    await asyncio.gather(*(keep_asking() for _ in range(IN_FLIGHT)))


def cpu_seconds(bot):
    fields = Path(f"/proc/{bot.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(bot, measure="VmRSS"):
    kibibytes = re.search(rf"{measure}:\s*(\d+)", Path(f"/proc/{bot.pid}/status").read_text())[1]
    return int(kibibytes) * 1024 / 1e6
