"""Sends what the outbox owes: at once when a member is waiting, else on a short poll."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from weakref import WeakValueDictionary

import discord
from discord.ext import tasks
from discord.utils import utcnow

from bot.chat.logs import describe
from bot.chat.responding import at_work
from bot.chat.rounds import retiring
from bot.chat.rounds.fates import Fate, fate_after, is_final
from bot.chat.rounds.sending import send
from bot.rounds import erasure, notices, outbox, store
from bot.rounds.database import Database
from bot.rounds.debts import PostKind
from bot.rounds.errors import StoreError
from bot.rounds.outbox import Post, Shards

log = logging.getLogger(__name__)

POLL_SECONDS = 5
SWEEP_EVERY = timedelta(hours=1)
#: A send is given up this long before its lease ends, so that no two processes are ever sending one post.
_LEASE_MARGIN = timedelta(seconds=10)
_AT_ONCE = 8
_MOST_WAITING = 200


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

    async def retire(self, subject_id: int, by: str = "") -> Fate:
        """Replaces a deleted subject's card, after any edit of it that is under way."""
        delivery = self._deliveries.setdefault(subject_id, _Delivery())
        async with delivery.turn:
            return await retiring.retire(self._client, self._database, subject_id, by)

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
            for due, work in ((outbox.due_subjects, self._deliver), (notices.due, self.retire)):
                for subject_id in await self._database.read(due, utcnow(), self._shards, _MOST_WAITING):
                    if subject_id not in self._errands:
                        self._errands[subject_id] = asyncio.create_task(self._errand(subject_id, work))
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

    async def _errand(self, subject_id: int, work: Callable[[int], Awaitable[object]]) -> None:
        at_work()
        try:
            async with self._places:
                await work(subject_id)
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
                message_id = await send(self._client, self._database, post)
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
