"""The real process, while Discord misbehaves."""

import pytest

from tests.process.mock_discord import TOKEN, until

SURVIVED = "survived 5y, p(20y)?"


async def assert_answers(discord):
    assert "**25%**" in (await (await discord.slash("ask", {"message": SURVIVED})).reply())["content"]


async def test_it_waits_out_an_outage_at_start(discord, start_bot):
    discord.fail("GET", "/users/@me", 503)
    discord.fail("PUT", "/commands", 503)
    discord.gateway_up = False
    bot = await start_bot(wait=False)
    await until(lambda: discord.gateway_refusals)
    discord.gateway_up = True
    await bot.ready()
    await assert_answers(discord)
    assert len(discord.identifies) == 1
    assert "Traceback" not in bot.log


async def test_it_stops_cleanly_while_the_gateway_is_down(discord, start_bot):
    discord.gateway_up = False
    bot = await start_bot(wait=False)
    await until(lambda: discord.gateway_refusals)
    assert await bot.terminate() == 0
    assert "Traceback" not in bot.log


async def test_it_stops_cleanly_in_the_middle_of_reconnecting(discord, start_bot):
    bot = await start_bot()
    discord.gateway_up = False
    await discord.drop_gateway()
    await until(lambda: discord.gateway_refusals)
    discord.gateway_up = True
    await until(lambda: discord.gateway_connections == 2)  # discord.py now waits 5 s to identify
    assert await bot.terminate() == 0


async def test_it_does_not_spend_the_days_last_logins(discord, start_bot):
    discord.logins_left = 3
    bot = await start_bot(wait=False)
    await bot.logged("Waiting 3600 s")
    assert await bot.terminate() == 0
    assert not discord.gateway_connections


async def test_commands_that_discord_rejects_are_not_sent_again(discord, start_bot):
    discord.fail("PUT", "/commands", 400, code=50035)
    bot = await start_bot(wait=False)
    assert await bot.exit_code() == 2
    assert bot.log == "Discord rejected the commands: A fault set by the test\n"


async def test_it_resumes_a_dropped_gateway_without_a_new_login(discord, start_bot):
    await start_bot()
    await discord.drop_gateway()
    await assert_answers(discord)
    assert (len(discord.identifies), len(discord.resumes)) == (1, 1)


@pytest.mark.parametrize(("code", "advice"), [(4004, "DISCORD_TOKEN"), (4011, "SHARD_COUNT"), (4014, "4014")])
async def test_a_fatal_close_ends_it_with_advice(discord, start_bot, code, advice):
    bot = await start_bot()
    await discord.drop_gateway(code)
    assert await bot.exit_code() == 2
    assert advice in bot.log.splitlines()[-1]
    assert len(discord.identifies) == 1


async def test_each_question_gets_one_answer_through_429s_and_5xx(discord, start_bot):
    bot = await start_bot()
    # Applied: Discord posted the message, yet reported a failure.
    for answers, (status, applied) in enumerate([(429, False), (500, False), (503, False), (503, True)], 1):
        discord.fail("POST", "/channels/", status, applied=applied)
        await discord.mention(SURVIVED)
        await until(
            lambda n=answers: sum(call.status == 200 for call in discord.requests("POST", "/channels/")) == n
        )
        assert len(discord.messages) == answers
    for status in (429, 503):
        discord.fail("POST", "/callback", status)
        await assert_answers(discord)
    assert all("**25%**" in message["content"] for message in discord.messages.values())
    assert not any(secret in bot.log for secret in (TOKEN, "interaction-token", "survived"))


async def test_an_answer_that_came_too_late_is_let_go(discord, start_bot):
    bot = await start_bot()
    discord.fail("POST", "/callback", 404, code=10062)
    await discord.slash("ask", {"message": SURVIVED}, wait=False)
    await bot.logged("code 10062")
    await assert_answers(discord)
    assert len(discord.requests("POST", "/callback")) == 2


async def test_an_edit_that_overtakes_its_reply_still_updates_it(discord, start_bot):
    await start_bot()
    discord.fail("POST", "/channels/", 429)
    question = await discord.mention(SURVIVED)
    await discord.edit(question, question["content"].replace("20y", "50y"))
    await until(lambda: any(call.status for call in discord.requests("PATCH", "/channels/")))
    (reply,) = discord.messages.values()
    assert "**10%**" in reply["content"]


async def test_a_dm_that_overtakes_an_answer_still_follows_it_up(discord, start_bot):
    await start_bot()
    discord.fail("POST", "/channels/", 429)
    await discord.dm(SURVIVED)
    await discord.dm("what about 50y?")
    await until(lambda: len(discord.messages) == 2)
    assert [reply["content"].split("\n")[1] for reply in discord.messages.values()] == ["**25%**", "**10%**"]


async def test_a_bug_is_logged_without_what_the_member_typed(discord, start_bot):
    bot = await start_bot(command=("tests.process.buggy_bot",))
    exchange = await discord.slash("ask", {"message": "my secret plan survived 5y"})
    assert "Sorry" in (await exchange.reply())["content"]
    await bot.logged("A background task failed")
    assert "Traceback" in bot.log
    assert "in misread" in bot.log
    assert "ValueError" in bot.log
    assert "secret" not in bot.log
