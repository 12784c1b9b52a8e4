"""Rounds in the real process, while it is killed and Discord and the database misbehave."""

import asyncio
import json
from contextlib import closing
from datetime import UTC, datetime

import pytest
from sqlalchemy import text, update

from bot.rounds import queries
from bot.rounds.database import Database
from bot.rounds.tables import posts, rounds
from tests.process import payloads
from tests.process.mock_discord import TOKEN, until
from tests.process.payloads import GUILD, USER
from tests.process.playing import REASON, SENDS, answer, end_leases, open_round, posted, reveals, submit
from tests.rounds.databases import postgres_away
from tests.rounds.playing import Table, viewer

LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)


def pass_time(table):
    """As if every deadline, retry and lease had run out."""
    table.write(
        lambda connection: connection.execute(update(posts).values(due_at=LONG_AGO, leased_until=None))
    )


def assert_nothing_sealed_in(log):
    for secret in (REASON, "43.2%", "0.432", TOKEN, "interaction-token"):
        assert secret not in log


async def test_a_kill_between_answers_loses_none_and_an_open_form_still_works(discord, start_bot):
    bot = await start_bot()
    card = await open_round(discord)
    left_open = (await discord.click(card, "Answer", user=USER + 3)).modal
    for user in (USER + 1, USER + 2):
        assert "Saved" in await answer(discord, card, user)
    await bot.kill()

    end_leases(bot.environment["DATABASE_URL"])
    await start_bot()
    assert "Saved" in await submit(discord, left_open, USER + 3)
    await (await discord.click(card, "Reveal")).reply()
    (reveal,) = await until(lambda: reveals(discord))
    assert reveal["embeds"][1]["description"].count(REASON) == 3


async def test_200_answers_at_once_are_all_counted(discord, start_bot, table):
    bot = await start_bot(cold=True)
    card = await open_round(discord)
    replies = await asyncio.gather(*(answer(discord, card, USER + offset) for offset in range(200)))
    assert [reply[:6] for reply in replies] == ["Saved:"] * 200
    await until(lambda: posted(discord, "**200 answers**"))
    assert len(discord.requests("PATCH", "/channels/")) < 10
    await bot.kill()
    assert table.read(queries.unresolved, viewer(guild_id=GUILD), 1)[0].answer_count == 200
    assert_nothing_sealed_in(bot.log)


@pytest.mark.parametrize("arrived", [False, True])
async def test_a_kill_during_the_reveal_gives_one_reveal(discord, start_bot, table, arrived):
    bot = await start_bot()
    card = await open_round(discord)
    await answer(discord, card, USER + 1)
    held = discord.hold("POST", SENDS, applied=arrived)
    await discord.click(card, "Reveal")
    await until(lambda: held.hits)
    await bot.kill()

    # Down for so long that Discord no longer knows the nonce.
    discord._nonces.clear()
    pass_time(table)
    await start_bot()
    await until(lambda: posted(discord, "[revealed]"))
    (reveal,) = reveals(discord)
    assert REASON in json.dumps(reveal)
    assert posted(discord, f"/{reveal['id']})")


async def test_429_and_5xx_on_posts_give_each_post_once(discord, start_bot, table):
    bot = await start_bot()
    discord.fail("POST", SENDS, 429, times=2)
    card = await open_round(discord)
    await answer(discord, card, USER + 1)
    discord.fail("POST", SENDS, 500, applied=True)
    discord.fail("POST", SENDS, 503)
    assert "as soon as" in (await (await discord.click(card, "Reveal")).reply())["content"]
    pass_time(table)
    await until(lambda: posted(discord, "[revealed]"))
    assert len(posted(discord, "Will it ship?")) == 2
    assert "Traceback" not in bot.log
    assert_nothing_sealed_in(bot.log)


async def test_a_reveal_during_an_edit_of_the_card_is_not_called_delayed(discord, start_bot):
    await start_bot()
    card = await open_round(discord)
    slowed = discord.fail("PATCH", "/channels/", 429, times=4)
    await answer(discord, card, USER + 1)
    await until(lambda: slowed.hits)
    assert (await (await discord.click(card, "Reveal")).reply())["content"] == "Round 1 is revealed."
    assert len(reveals(discord)) == 1


async def test_a_bug_and_an_sql_error_put_no_answer_in_the_log(discord, start_bot, table):
    bot = await start_bot()
    card = await open_round(discord)
    form = (await discord.click(card, "Answer")).modal
    table.write(lambda connection: connection.execute(text("ALTER TABLE answers RENAME reason TO gone")))
    assert "couldn't save" in await submit(discord, form, USER)
    # An unknown kind raises a ValueError that quotes it.
    table.write(lambda connection: connection.execute(update(rounds).values(kind=REASON)))
    assert "Sorry" in await submit(discord, form, USER)
    await bot.logged("ValueError")
    assert "SQLITE_ERROR" in bot.log
    assert_nothing_sealed_in(bot.log)


async def test_postgresql_away_at_start_and_again_later(discord, start_bot, postgres_url):
    with postgres_away(postgres_url):
        bot = await start_bot(DATABASE_URL=postgres_url)
        asked = await discord.slash("ask", {"message": "survived 5y, p(20y)?"})
        assert "**25%**" in (await asked.reply())["content"]
    card = await open_round(discord)
    form = (await discord.click(card, "Answer")).modal
    assert "Saved" in await submit(discord, form, USER + 1)
    with postgres_away(postgres_url):
        assert "couldn't save" in await submit(discord, form, USER + 2)
    assert "Saved" in await submit(discord, form, USER + 3)
    await until(lambda: posted(discord, "**2 answers**"))
    assert (len(discord.identifies), "Traceback" in bot.log) == (1, False)
    assert_nothing_sealed_in(bot.log)


async def test_processes_that_share_postgresql_act_on_each_deadline_and_reminder_once(
    discord, start_bot, postgres_url
):
    def start(shard):
        return start_bot(DATABASE_URL=postgres_url, SHARD_COUNT="2", SHARD_IDS=str(shard))

    bots = await asyncio.gather(start(0), start(1))
    for guild in discord.guilds:
        await open_round(discord, guild, closes="10 min", due="20 min")
    await bots[1].kill()
    # As in a rolling update, two processes now hold shard 0.
    bots.append(await start(0))
    with closing(Database(postgres_url)) as database:
        table = Table(database)
        pass_time(table)
        await until(lambda: posted(discord, "truth is due in"))
        assert reveals(discord, discord.guilds[1]) == []
        bots.append(await start(1))
        await until(lambda: not table.everything()["posts"])
    # Requests are counted, since the nonce would hide a second message.
    assert len(discord.requests("POST", SENDS)) == 2 * len(("card", "reveal", "reminder"))
    assert [len(reveals(discord, guild)) for guild in discord.guilds] == [1, 1]
    assert not [bot.log for bot in bots if "WARNING bot" in bot.log or "Traceback" in bot.log]


async def test_a_number_round_with_an_empty_range_a_time_and_a_near_miss(discord, start_bot):
    await start_bot()
    question = "Will it ship? By <t:1800000000:f>, at what price?"
    card = await open_round(discord, question=question, unit="$")
    form = (await discord.click(card, "Answer")).modal
    typed = ["1 + (1e-16 to 1e-15)", *["20 to 60"] * 17, "100 to 109.5"]
    for user, estimate in enumerate(typed, USER + 1):
        assert "Saved" in await submit(discord, form, user, estimate)
    assert "By 2027-01-15 08:00 UTC" in str(await (await discord.slash("rounds")).reply())
    form = (await discord.slash("resolve", {"round": "1"})).modal
    await (await discord.submit(form, "number", "109.67")).reply()
    (reveal,), (verdict,) = reveals(discord), posted(discord, ":resolution1")
    assert all(f"**{question}**" in post["embeds"][0]["description"] for post in (card, reveal, verdict))
    assert [each["filename"] for each in reveal["attachments"]] == ["reveal.png", "round-1-answers.txt"]
    listed = reveal["embeds"][1]["description"].splitlines()
    assert ("**$1**" in listed[0], "**$100 to $110**" in listed[-1]) == (True, True)
    assert "**$100 to $109.50**" in verdict["embeds"][1]["description"]


async def test_ask_the_group_takes_its_own_form(discord, start_bot):
    await start_bot()
    estimate = await (await discord.slash("ask", {"message": "at most 10y"})).reply()
    form = (await discord.click(estimate, "Ask the group")).modal
    values = [part.get("value", "") for part in payloads.components_in(form) if "custom_id" in part]
    assert "Round 1 is open" in (await (await discord.submit(form, *values)).reply())["content"]
