from contextlib import closing

import pytest

from bot.rounds.database import Database
from tests.process.mock_discord import MockDiscord
from tests.process.payloads import GUILD
from tests.process.runner import BotProcess, ForkedBot
from tests.rounds.databases import postgres_database
from tests.rounds.playing import Table


@pytest.fixture
async def discord():
    """The mock, with a server on each of two shards."""
    async with MockDiscord(guilds=(GUILD, GUILD + (1 << 22))) as mock:
        yield mock


@pytest.fixture
async def start_bot(discord, tmp_path):
    """`await start_bot(SETTING="…")` gives a connected process. All of a test's share one SQLite file.

    With `cold=True` it starts from a new interpreter and keeps the real timers, as a host's does.
    """
    started = []

    async def start(*, wait=True, cold=False, **settings):
        bot = await (BotProcess if cold else ForkedBot)(discord, tmp_path, **settings).start()
        started.append(bot)
        return await bot.ready() if wait else bot

    yield start
    for bot in started:
        await bot.kill()
        print(bot.log)  # pytest shows it if the test failed


@pytest.fixture
def table(tmp_path):
    with closing(Database(f"sqlite:///{tmp_path / 'ballpark.sqlite3'}")) as database:
        yield Table(database)


@pytest.fixture
def postgres_url():
    with postgres_database() as url:
        yield url
