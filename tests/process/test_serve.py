"""The real process: starting, answering and stopping."""

import asyncio
import os
import time

import pytest

from bot.chat.health import STALE_SECONDS, check
from tests.process import payloads
from tests.process.mock_discord import TOKEN, until
from tests.process.payloads import GUILD, USER
from tests.process.runner import TICK_SECONDS

SURVIVED = {"message": "survived 5y, p(20y)?"}


async def test_it_syncs_invites_answers_and_stops_cleanly(discord, start_bot):
    bot = await start_bot(cold=True)
    assert {"ask", "help", "Estimate this", "round"} <= {command["name"] for command in discord.commands}
    assert "permissions=274878024704" in bot.log
    assert discord.identifies[0]["intents"] == (1 << 0) | (1 << 9) | (1 << 12)

    lindy = await (await discord.slash("ask", SURVIVED)).reply()
    sample = await (await discord.slash("ask", {"message": "sample 2m, 90% CI"})).reply()
    assert "\n**25%**\n" in lindy["content"]
    assert "\n**0.2m to 20m**\n" in sample["content"]

    chart = await discord.click(lindy, "Chart")
    assert await bot.terminate() == 0
    assert chart.messages[0]["attachments"], "the chart under way is finished first"
    assert discord.close_codes == [1000]
    assert not any(word in bot.log for word in (TOKEN, "survived", "Traceback", "WARNING"))


async def test_a_user_install_answers_in_a_server_without_the_bot(discord, start_bot):
    await start_bot()
    elsewhere = {"guild": GUILD * 2, "authorizing_integration_owners": {"1": str(USER)}}
    answer = await (await discord.slash("ask", SURVIVED, **elsewhere)).reply()
    assert "**25%**" in answer["content"]
    assert "Ask the group" not in [part.get("label") for part in payloads.components_in(answer)]
    assert (await (await discord.click(answer, "Chart", **elsewhere)).reply())["attachments"]


async def test_a_mention_of_the_bots_role_is_not_met_with_silence(discord, start_bot):
    await start_bot()
    hidden = payloads.message(payloads.channel_of(GUILD), USER, mention_roles=[str(payloads.BOT_ROLE)])
    await discord.dispatch("MESSAGE_CREATE", {**hidden, "guild_id": str(GUILD)})
    (reply,) = await until(discord.messages.values)
    assert "my role" in reply["content"]


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"DISCORD_TOKEN": ""}, "Set DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": "not-the-token"}, "rejected DISCORD_TOKEN"),
        ({"DATABASE_URL": "mysql://me:hunter2@127.0.0.1/db"}, "DATABASE_URL"),
        ({"SHARD_IDS": "0,1"}, "needs SHARD_COUNT"),
    ],
)
async def test_what_the_host_must_mend_is_said_in_one_line(discord, start_bot, settings, advice):
    bot = await start_bot(wait=False, **settings)
    assert await bot.exit_code() == 2
    (line,) = bot.log.splitlines()
    assert advice in line
    assert not any(secret in line for secret in ("not-the-token", "hunter2"))
    assert not discord.identifies


async def test_two_processes_share_the_shards_and_one_syncs(discord, start_bot):
    await asyncio.gather(*(start_bot(SHARD_COUNT="2", SHARD_IDS=shard) for shard in "01"))
    assert sorted(identify["shard"] for identify in discord.identifies) == [[0, 2], [1, 2]]
    assert len(discord.requests("PUT", "/commands")) == 1
    for guild in discord.guilds:
        assert "**25%**" in (await (await discord.slash("ask", SURVIVED, guild=guild)).reply())["content"]


async def test_health_follows_the_connection(discord, start_bot, tmp_path, monkeypatch):
    heartbeat = tmp_path / "heartbeat"
    monkeypatch.setenv("HEALTH_FILE", str(heartbeat))
    assert check() == 1
    bot = await start_bot(HEALTH_FILE=str(heartbeat))
    await until(lambda: check() == 0)

    discord.gateway_up = False
    await discord.drop_gateway()
    await until(lambda: discord.gateway_refusals)
    os.utime(heartbeat, (time.time() - STALE_SECONDS - 1,) * 2)
    await asyncio.sleep(4 * TICK_SECONDS)  # beats that must not come
    assert check() == 1

    discord.gateway_up = True
    await until(lambda: check() == 0)
    await bot.terminate()
    assert check() == 1


async def test_the_loop_keeps_acknowledging_while_twenty_charts_wait(discord, start_bot):
    await start_bot()
    answer = await (await discord.slash("ask", SURVIVED)).reply()
    charts = await asyncio.gather(*(discord.click(answer, "Chart", user=USER + n) for n in range(20)))
    await discord.slash("ask", SURVIVED)
    assert not charts[-1].messages[0]["attachments"], "all were acknowledged before the drawing was done"
    for chart in charts:
        assert (await chart.reply())["attachments"]
