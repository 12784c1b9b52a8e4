"""A real client on a simulated Discord. Any error that the bot logs fails the test."""

import logging
from dataclasses import dataclass

import pytest
import simcord

from bot.chat.client import Ballpark
from bot.settings import Settings


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path / 'ballpark.sqlite3'}"


@pytest.fixture
def logged_errors():
    """The errors logged so far. A test that expects one checks this list and clears it."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    yield records
    logging.getLogger().removeHandler(handler)
    assert not records, "\n".join(logging.Formatter().format(record) for record in records)


@pytest.fixture
def make_bot(database_url):
    return lambda: Ballpark(Settings(database_url=database_url, shard_count=1))


@pytest.fixture
def simcord_bot(make_bot):
    return make_bot()


@pytest.fixture
async def env(logged_errors, simcord_env):
    # Long enough for a first chart, which imports matplotlib, on a busy machine.
    simcord_env.settle_timeout = 60
    yield simcord_env
    await simcord_env.bot.close()


@pytest.fixture
def restart(env, make_bot):
    """`await restart()` swaps in a new client that shares only the database."""

    async def restart():
        await env.bot.close()
        await env.restart_bot(make_bot())

    return restart


@dataclass
class Server:
    guild: simcord.GuildHandle
    channel: simcord.ChannelHandle
    alice: simcord.MemberActor
    bob: simcord.MemberActor


@pytest.fixture
async def server(env):
    guild = env.create_guild()
    channel = guild.create_text_channel("forecasts")
    alice, bob = (guild.add_member(env.create_user(name)) for name in ("alice", "bob"))
    await env.settle()
    return Server(guild, channel, alice, bob)
