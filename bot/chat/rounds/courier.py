"""Sends what the outbox owes: at once when a member is waiting, else on a short poll."""

import asyncio
import logging
import zlib
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord.ext import tasks
from discord.utils import utcnow

from bot.chat.logs import describe
from bot.chat.responding import at_work
from bot.chat.rounds.composing import compose, mark_of
from bot.chat.rounds.fates import Fate, fate_after, is_final
from bot.rounds import erasure, outbox, store
from bot.rounds.database import Database
from bot.rounds.debts import PostKind
from bot.rounds.errors import StoreError
from bot.rounds.outbox import Post, Shards
from bot.rounds.records import Placed

log = logging.getLogger(__name__)

POLL_SECONDS = 5
SWEEP_EVERY = timedelta(hours=1)
#: A send is given up this long before its lease ends, so that no two processes are ever sending one post.
_LEASE_MARGIN = timedelta(seconds=10)
_AT_ONCE = 8
_MOST_WAITING = 200
_CLOCK_SLACK = timedelta(minutes=1)
_HISTORY_SEARCHED = 500


@dataclass
class _Delivery:
    """Shared by all who are waiting on one round, since whoever has the turn sends the others' posts too."""

    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    fates: dict[PostKind, Fate] = field(default_factory=dict)


class Courier:
    def __init__(self, client: discord.AutoShardedClient, database: Database) -> None:
        self._client = client
        self._database = database
        self._shards = Shards(client.shard_ids, client.shard_count)
        self._polling = tasks.loop(seconds=POLL_SECONDS)(self._poll)
        self._errands: dict[int, asyncio.Task[None]] = {}
        self._places = asyncio.Semaphore(_AT_ONCE)
        self._deliveries: WeakValueDictionary[int, _Delivery] = WeakValueDictionary()
        self._swept_at: datetime | None = None
        self._store_away = False

    def start(self) -> None:
        self._polling.start()

    def stop(self) -> None:
        """A post cut short keeps its row, and is taken up again when its lease runs out."""
        self._polling.cancel()
        for errand in self._errands.values():
            errand.cancel()

    async def fate_of(self, subject_id: int, kind: PostKind) -> Fate:
        """Sends a round's or a tournament's due posts, and says what became of one."""
        fates = await self._deliver(subject_id)
        # Nothing overtakes a reveal, so what holds that up holds up the rest.
        holdup = fates.get(PostKind.REVEAL)
        return fates.get(kind, holdup if holdup in (Fate.LATER, Fate.BROKEN) else Fate.QUEUED)

    async def _deliver(self, subject_id: int) -> dict[PostKind, Fate]:
        """Send its due posts in order. Those missing from the result are left to a later poll."""
        delivery = self._deliveries.setdefault(subject_id, _Delivery())
        async with delivery.turn:
            try:
                while post := await self._database.write(outbox.lease, subject_id, utcnow()):
                    await self._attempt(post, delivery.fates)
            except StoreError as error:
                log.warning("The posts of %d must wait. %s", subject_id, error)
        return delivery.fates

    async def _poll(self) -> None:
        try:
            due = await self._database.read(outbox.due_subjects, utcnow(), self._shards, _MOST_WAITING)
            for subject_id in due:
                if subject_id not in self._errands:
                    self._errands[subject_id] = asyncio.create_task(self._errand(subject_id))
            await self._sweep()
            if self._database.needs_scrub:
                await self._database.scrub()
        except StoreError as error:
            if not self._store_away:
                log.warning("Deadlines and reminders must wait. %s", error)
            self._store_away = True
        except Exception:
            log.exception("Could not look for due posts")
        else:
            if self._store_away:
                log.info("The database is back.")
            self._store_away = False

    async def _errand(self, subject_id: int) -> None:
        at_work()
        try:
            async with self._places:
                await self._deliver(subject_id)
        finally:
            del self._errands[subject_id]

    async def _sweep(self) -> None:
        now = utcnow()
        if self._client.is_ready() and (self._swept_at is None or now - self._swept_at >= SWEEP_EVERY):
            # `guilds` also lists those that are only unavailable.
            present = {guild.id for guild in self._client.guilds}
            await self._database.write(erasure.sweep_departed, present, self._shards, now)
            self._swept_at = now
            await self._database.scrub()

    async def _attempt(self, post: Post, fates: dict[PostKind, Fate]) -> None:
        subject, write = post.subject, self._database.write
        try:
            async with asyncio.timeout((post.leased_until - _LEASE_MARGIN - utcnow()).total_seconds()):
                message_id = await self._send(post)
        except Exception as error:
            fates[post.kind] = fate = fate_after(error)
            level, trace = (logging.ERROR, error) if fate is Fate.BROKEN else (logging.WARNING, None)
            name = f"The {post.kind} of {type(subject).__name__.lower()} {subject.id}"
            log.log(level, "%s failed: %s", name, describe(error), exc_info=trace)
            if not is_final(error) and await write(outbox.postpone, post, utcnow()):
                return
            log.warning("%s will not be tried again.", name)
            await write(outbox.settle, post, utcnow())
            if fate is not Fate.BROKEN and post.kind is PostKind.CARD and subject.card_message_id is None:
                await write(store.withdraw, subject.id)
        else:
            fates[post.kind] = Fate.SENT
            await write(outbox.settle, post, utcnow(), message_id)

    def _channel(self, place: Placed) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(place.channel_id, guild_id=place.guild_id)

    async def _send(self, post: Post) -> int | None:
        subject, channel, mark = post.subject, self._channel(post.subject), mark_of(post)
        is_a_card = post.kind in (PostKind.CARD, PostKind.TABLE)
        message_id = subject.card_message_id if is_a_card else None
        if message_id is None and post.attempts > 1:
            message_id = await self._already_sent(channel, post, mark)
        if message_id is None:
            # The nonce covers discord.py's own retries, but Discord keeps it for only a few minutes.
            nonce = f"{subject.id:x}{zlib.crc32(mark.encode()):x}"
            return (await channel.send(**await compose(self._database, post), nonce=nonce)).id
        if is_a_card and not subject.card_deleted:
            try:
                await self._edit(subject, message_id, await compose(self._database, post))
            except discord.NotFound:
                await self._database.write(outbox.note_card_deleted, subject)
        return message_id

    async def _edit(self, place: Placed, message_id: int, parts: dict[str, Any]) -> None:
        message = self._channel(place).get_partial_message(message_id)
        await message.edit(**parts, allowed_mentions=discord.AllowedMentions.none())

    async def _already_sent(self, channel: discord.PartialMessageable, post: Post, mark: str) -> int | None:
        """An earlier try may have arrived although its process never heard so."""
        ending = f":{post.subject.id}:{mark}"
        try:
            async for message in channel.history(
                after=post.first_tried_at - _CLOCK_SLACK, limit=_HISTORY_SEARCHED
            ):
                controls = (control for row in message.components for control in getattr(row, "children", ()))
                if message.author == self._client.user and any(
                    (control.custom_id or "").endswith(ending) for control in controls
                ):
                    return message.id
        except discord.Forbidden:
            pass
        return None
