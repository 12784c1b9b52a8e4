"""Rounds as members play them against the real process."""

import json
from contextlib import closing

from sqlalchemy import update

from bot.rounds.database import Database
from bot.rounds.tables import posts
from tests.process import payloads
from tests.process.payloads import GUILD
from tests.rounds.playing import Table

SENDS = r"/channels/\d+/messages$"
REASON = "my sealed reason"


def posted(discord, words, guild=GUILD):
    here = (m for m in discord.messages.values() if m["channel_id"] == str(payloads.channel_of(guild)))
    return [message for message in here if not message["flags"] & 64 and words in json.dumps(message)]


def reveals(discord, guild=GUILD):
    return posted(discord, ':reveal"', guild)


async def open_round(discord, guild=GUILD, **options):
    opened = await discord.slash("round", {"question": "Will it ship?", **options}, guild=guild)
    assert "is open" in (await opened.reply())["content"]
    return json.loads(json.dumps(posted(discord, "Will it ship?", guild)[-1]))


async def submit(discord, form, user, estimate="43.2%"):
    return (await (await discord.submit(form, estimate, REASON, user=user)).reply())["content"]


async def answer(discord, card, user):
    return await submit(discord, (await discord.click(card, "Answer", user=user)).modal, user)


def end_leases(url):
    """A kill or a backup may catch an edit of the card under way, whose lease would hold up the reveal."""
    with closing(Database(url)) as database:
        Table(database).write(lambda connection: connection.execute(update(posts).values(leased_until=None)))
