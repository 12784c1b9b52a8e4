"""What a member is told is what is stored, whichever connection fails."""

import asyncio
import sqlite3
import subprocess
from contextlib import closing

import pytest
from sqlalchemy import update

from bot.rounds import engines
from bot.rounds.database import Database
from bot.rounds.errors import StoreError
from bot.rounds.tables import answers
from tests.process.mock_discord import DROPPED, PATIENCE, until
from tests.process.payloads import USER
from tests.process.playing import REASON, answer, open_round, reveals, submit
from tests.process.relay import Relay
from tests.rounds.playing import Table


async def answer_form(discord):
    return (await discord.click(await open_round(discord), "Answer")).modal


def stored_in(url):
    with closing(Database(url)) as database:
        return len(Table(database).everything()["answers"])


async def test_a_lost_request_or_reply_saves_once_and_says_so(discord, start_bot, table):
    bot = await start_bot()
    form, saved = await answer_form(discord), 0
    for request in (("POST", "/callback"), ("PATCH", "@original")):
        for status, applied in ((502, True), (502, False), (DROPPED, True), (DROPPED, False)):
            fault, saved = discord.fail(*request, status, applied=applied), saved + 1
            assert (await submit(discord, form, USER + saved)).startswith("Saved")
            assert (fault.hits, len(table.everything()["answers"])) == (1, saved)
    assert await bot.terminate() == 0
    assert "Sorry" not in str(discord.calls)
    assert "Traceback" not in bot.log


async def test_a_dropped_connection_loses_no_draft_form_or_chart(discord, start_bot):
    await start_bot()
    card = await open_round(discord)
    discord.fail("POST", "/callback", DROPPED)
    form = (await discord.click(card, "Answer")).modal
    discord.fail("PATCH", "@original", DROPPED)
    refusal = await (await discord.submit(form, "banana", REASON)).reply()
    assert [embed["footer"]["text"] for embed in refusal["embeds"]] == ["banana", REASON]

    discord.fail("POST", "/callback", DROPPED)
    estimate = await (await discord.slash("ask", {"message": "sample 30km"})).reply()
    discord.fail("PATCH", "@original", DROPPED, times=2)
    await (await discord.click(estimate, "Chart")).reply()
    (chart,) = {call.files[0] for call in discord.requests("PATCH", "@original")[-3:]}
    assert chart.startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("fault", "told", "stored"),
    [("lose reply", "Saved", 1), ("lose request", "couldn't save", 0), ("freeze", "can't tell whether", 1)],
)
async def test_a_commit_that_gets_no_reply(discord, start_bot, postgres_url, fault, told, stored):
    async with Relay(postgres_url) as relay:
        await start_bot(DATABASE_URL=relay.url)
        form = await answer_form(discord)
        relay.at_commit = fault
        assert told in await submit(discord, form, USER)
        assert (relay.at_commit, stored_in(postgres_url)) == (None, stored)


async def test_a_frozen_postgresql_holds_up_neither_a_member_nor_a_stop(discord, start_bot, postgres_url):
    async with Relay(postgres_url) as relay:
        bot = await start_bot(DATABASE_URL=relay.url)
        form = await answer_form(discord)
        relay.flowing.clear()
        replies = await asyncio.gather(*(submit(discord, form, USER + each) for each in range(30)))
        assert all("couldn't save" in reply for reply in replies)
        relay.flowing.set()
        assert "Saved" in await submit(discord, form, USER)

        relay.flowing.clear()
        under_way = await discord.submit(form, "30%", REASON, user=USER + 1)
        assert await bot.terminate() == 0
        assert "couldn't save" in under_way.messages[0]["content"]
    assert (stored_in(postgres_url), "Traceback" in bot.log) == (1, False)


async def test_a_bug_in_a_post_is_not_blamed_on_discord(discord, start_bot, table):
    bot = await start_bot()
    card = await open_round(discord)
    await answer(discord, card, USER + 1)
    await answer(discord, card, USER + 2)
    table.write(lambda connection: connection.execute(update(answers).values(chance=None)))
    revealed = await (await discord.click(card, "Reveal")).reply()
    form = (await discord.slash("resolve", {"round": "1"})).modal
    resolved = await (await discord.submit(form, "yes")).reply()
    assert ("A bug of mine" in revealed["content"], "Discord" in resolved["content"]) == (True, False)
    assert ("Traceback" in bot.log, reveals(discord)) == (True, [])


@pytest.mark.parametrize("restart", [False, True])
async def test_forget_wipes_the_files_once_another_reader_lets_go(discord, start_bot, tmp_path, restart):
    def is_on_disk():
        # By another process, since closing a file would drop this one's SQLite locks on it.
        return subprocess.call(["grep", "-qs", REASON, *tmp_path.glob("ballpark.sqlite3*")]) == 0

    async def forget():
        asked = await (await discord.slash("forget", user=USER + 1)).reply()
        await discord.click(asked, "Delete in every server", user=USER + 1)
        await until(lambda: not asked["components"])
        return asked["content"]

    bot = await start_bot()
    await answer(discord, await open_round(discord), USER + 1)
    with closing(sqlite3.connect(tmp_path / "ballpark.sqlite3")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM answers").fetchall()
        for _ in range(2):
            assert "an old copy may stay" in await forget()
        assert is_on_disk()
        if restart:
            await bot.kill()
            await start_bot()
        reader.rollback()
        await until(lambda: not is_on_disk())
    assert "I hold nothing" in await forget()


async def test_a_call_outside_the_bot_gives_up_on_a_frozen_postgresql_too(postgres_url, monkeypatch):
    monkeypatch.setattr(engines, "WAIT_SECONDS", 2)
    async with Relay(postgres_url) as relay:
        with closing(Database(relay.url)) as database:
            await database.prepare()
            relay.flowing.clear()
            with pytest.raises(StoreError):
                await asyncio.wait_for(asyncio.to_thread(database.holds_rounds), PATIENCE)
