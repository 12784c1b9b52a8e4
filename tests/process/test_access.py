"""Who finds a round, and where one can be opened."""

import json

import pytest
from discord import Permissions

from tests.process import payloads
from tests.process.payloads import GUILD, MEMBER_PERMISSIONS, USER
from tests.process.playing import REASON, SENDS

ROOM = GUILD + 7
CONNECT, HISTORY, VIEW = (
    Permissions(**{name: True}).value for name in ("connect", "read_message_history", "view_channel")
)
TEXT, VOICE, PRIVATE_THREAD, STAGE = 0, 2, 12, 13


def room(kind, *overwrites):
    """Each overwrite is a member, what they are allowed and what they are denied."""
    listed = [
        {"id": str(who), "type": 1, "allow": str(allow), "deny": str(deny)} for who, allow, deny in overwrites
    ]
    thread = {
        "archived": False,
        "auto_archive_duration": 60,
        "archive_timestamp": "2020-01-01T00:00:00+00:00",
    }
    return payloads.channel(GUILD) | {
        "id": str(ROOM),
        "type": kind,
        "permission_overwrites": listed,
        "bitrate": 64_000,
        "user_limit": 0,
        "parent_id": str(payloads.channel_of(GUILD)),
        "owner_id": "1",
        "thread_metadata": thread,
        "message_count": 0,
        "member_count": 1,
    }


def inside(channel, permissions=MEMBER_PERMISSIONS | CONNECT):
    return {"channel_id": channel["id"], "channel": channel, "permissions": permissions}


async def play(discord, channel):
    """USER opens a round there, answers and reveals it. Returns its card."""
    await (
        await discord.slash("round", {"question": "Secret plan?", "kind": "chance"}, **inside(channel))
    ).reply()
    (card,) = (message for message in discord.messages.values() if "Secret plan?" in str(message))
    form = (await discord.click(card, "Answer", **inside(channel))).modal
    await (await discord.submit(form, "30%", REASON, **inside(channel))).reply()
    await (await discord.click(card, "Reveal", **inside(channel))).reply()
    return card


async def finds(discord, card, **who):
    """Whether the listing, the export and the Results button show the round."""
    listing = await (await discord.slash("rounds", **who)).reply()
    export = await (await discord.slash("export", **who)).reply()
    results = await (await discord.click(card, "Results", **who)).reply()
    return {"Secret plan?" in json.dumps(listing), bool(export["attachments"]), REASON in json.dumps(results)}


@pytest.mark.parametrize(
    ("kind", "lacking"), [(VOICE, CONNECT), (STAGE, CONNECT), (TEXT, HISTORY), (TEXT, VIEW)]
)
async def test_whoever_cannot_read_a_channel_finds_none_of_its_rounds(discord, start_bot, kind, lacking):
    await start_bot()
    channel = room(
        kind,
        (USER, CONNECT & ~lacking, lacking),
        (USER + 1, CONNECT & ~lacking, lacking),
        (USER + 2, CONNECT, 0),
    )
    await discord.dispatch("CHANNEL_CREATE", channel)
    card = await play(discord, channel)
    assert await finds(discord, card, user=USER + 2) == {True}
    for user in (USER, USER + 1):
        assert await finds(discord, card, user=user) == {False}
        assert (
            "no such round"
            in (await (await discord.slash("resolve", {"round": "1"}, user=user)).reply())["content"]
        )
    there = inside(channel, (MEMBER_PERMISSIONS | CONNECT) & ~lacking)
    assert await finds(discord, card, user=USER + 1, **there) == {False}


async def test_an_opener_keeps_a_round_while_in_its_private_thread_and_once_that_is_deleted(
    discord, start_bot
):
    await start_bot()
    thread, membership = room(PRIVATE_THREAD), f"/channels/{ROOM}/thread-members/{USER}"
    card = await play(discord, thread)
    joined = {
        "id": str(ROOM),
        "user_id": str(USER),
        "join_timestamp": "2020-01-01T00:00:00+00:00",
        "flags": 0,
    }
    discord.resources = {f"/channels/{ROOM}": thread, membership: joined}
    assert await finds(discord, card) == {True}
    del discord.resources[membership]
    assert await finds(discord, card) == {False}
    discord.resources.clear()
    assert (await discord.slash("resolve", {"round": "1"})).modal["title"] == "Resolve round 1"
    assert await finds(discord, card, user=USER + 1) == {False}


async def test_where_it_cannot_post_it_says_what_to_do(discord, start_bot, table):
    async def told(**where):
        return (await (await discord.slash("round", {"question": "Will it?"}, **where)).reply())["content"]

    await start_bot()
    assert "add me with the invite link" in await told(guild=GUILD + 2)
    discord.fail("POST", SENDS, 403, code=50001)
    assert "mention me in it" in await told(**inside(room(PRIVATE_THREAD)))
    assert table.everything()["rounds"] == []
