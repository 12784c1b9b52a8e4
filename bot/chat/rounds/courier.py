"""Sends what the outbox owes: at once when a member is waiting, else on a short poll."""

import asyncio
import logging
import zlib
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord.ext import tasks
from discord.utils import utcnow

from bot.chat.logs import NETWORK_FAULTS, describe
from bot.chat.responding import at_work
from bot.chat.rounds.announcements import reveal_message, verdict_message
from bot.chat.rounds.card import card, reminder
from bot.rounds import erasure, outbox, results, store
from bot.rounds.database import Database
from bot.rounds.errors import StoreError
from bot.rounds.outbox import Post, PostKind, Shards

log = logging.getLogger(__name__)

POLL_SECONDS = 5
SWEEP_EVERY = timedelta(hours=1)
#: A send is given up this long before its lease ends, so that no two processes are ever sending one post.
_LEASE_MARGIN = timedelta(seconds=10)
_AT_ONCE = 8
_MOST_WAITING = 200
_CLOCK_SLACK = timedelta(minutes=1)
_HISTORY_SEARCHED = 500
_TOO_MANY_OLD_EDITS = 30046
_INVALID_BODY = 50035


class Fate(Enum):
    SENT = auto()
    #: Discord is at fault, and it will be tried again.
    LATER = auto()
    #: It waits for the database, or for another process.
    QUEUED = auto()
    #: A bug of ours is at fault.
    BROKEN = auto()
    REFUSED = auto()


@dataclass
class _Delivery:
    """Shared by all who are waiting on one round, since whoever has the turn sends the others' posts too."""

    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    fates: dict[PostKind, Fate] = field(default_factory=dict)


def _is_final(error: Exception) -> bool:
    """Whether Discord would only refuse again. A rejected token is for the host to mend, so posts wait."""
    return (
        isinstance(error, discord.HTTPException)
        and error.status < 500
        and error.status not in (401, 408, 429)
        and error.code != _TOO_MANY_OLD_EDITS
    )


def _fate_after(error: Exception) -> Fate:
    if isinstance(error, StoreError):
        return Fate.QUEUED
    if isinstance(error, discord.HTTPException) and error.code == _INVALID_BODY:
        return Fate.BROKEN
    if _is_final(error):
        return Fate.REFUSED
    return Fate.LATER if isinstance(error, (discord.HTTPException, OSError, *NETWORK_FAULTS)) else Fate.BROKEN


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

    async def fate_of(self, round_id: int, kind: PostKind) -> Fate:
        """Sends a round's due posts, and says what became of one."""
        fates = await self._deliver(round_id)
        # Nothing overtakes a reveal, so what holds that up holds up the rest.
        holdup = fates.get(PostKind.REVEAL)
        return fates.get(kind, holdup if holdup in (Fate.LATER, Fate.BROKEN) else Fate.QUEUED)

    async def _deliver(self, round_id: int) -> dict[PostKind, Fate]:
        """Send a round's due posts in order. Those missing from the result are left to a later poll."""
        delivery = self._deliveries.setdefault(round_id, _Delivery())
        async with delivery.turn:
            try:
                while post := await self._database.write(outbox.lease, round_id, utcnow()):
                    await self._attempt(post, delivery.fates)
            except StoreError as error:
                log.warning("The posts of round %d must wait. %s", round_id, error)
        return delivery.fates

    async def _poll(self) -> None:
        try:
            due = await self._database.read(outbox.due_rounds, utcnow(), self._shards, _MOST_WAITING)
            for round_id in due:
                if round_id not in self._errands:
                    self._errands[round_id] = asyncio.create_task(self._errand(round_id))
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

    async def _errand(self, round_id: int) -> None:
        at_work()
        try:
            async with self._places:
                await self._deliver(round_id)
        finally:
            del self._errands[round_id]

    async def _sweep(self) -> None:
        now = utcnow()
        if self._client.is_ready() and (self._swept_at is None or now - self._swept_at >= SWEEP_EVERY):
            # `guilds` also lists those that are only unavailable.
            present = {guild.id for guild in self._client.guilds}
            await self._database.write(erasure.sweep_departed, present, self._shards, now)
            self._swept_at = now
            await self._database.scrub()

    async def _attempt(self, post: Post, fates: dict[PostKind, Fate]) -> None:
        round_, write = post.round, self._database.write
        try:
            async with asyncio.timeout((post.leased_until - _LEASE_MARGIN - utcnow()).total_seconds()):
                message_id = await self._send(post)
        except Exception as error:
            fates[post.kind] = fate = _fate_after(error)
            level, trace = (logging.ERROR, error) if fate is Fate.BROKEN else (logging.WARNING, None)
            log.log(
                level, "The %s of round %d failed: %s", post.kind, round_.id, describe(error), exc_info=trace
            )
            if not _is_final(error) and await write(outbox.postpone, post, utcnow()):
                return
            log.warning("The %s of round %d will not be tried again.", post.kind, round_.id)
            await write(outbox.settle, post, utcnow())
            if fate is not Fate.BROKEN and post.kind is PostKind.CARD and round_.card_message_id is None:
                await write(store.withdraw, round_.id)
        else:
            fates[post.kind] = Fate.SENT
            await write(outbox.settle, post, utcnow(), message_id)

    async def _send(self, post: Post) -> int | None:
        round_ = post.round
        channel = self._client.get_partial_messageable(round_.channel_id, guild_id=round_.guild_id)
        mark = f"{post.kind}{round_.resolution_version if post.kind is PostKind.RESOLUTION else ''}"
        message_id = round_.card_message_id if post.kind is PostKind.CARD else None
        if message_id is None and post.attempts > 1:
            message_id = await self._already_sent(channel, post, mark)
        if message_id is None:
            # The nonce covers discord.py's own retries, but Discord keeps it for only a few minutes.
            nonce = f"{round_.id:x}{zlib.crc32(mark.encode()):x}"
            return (await channel.send(**await self._compose(post, mark), nonce=nonce)).id
        if post.kind is PostKind.CARD and not round_.card_deleted:
            try:
                await channel.get_partial_message(message_id).edit(
                    **card(round_, mark), allowed_mentions=discord.AllowedMentions.none()
                )
            except discord.NotFound:
                await self._database.write(outbox.note_card_deleted, round_.id)
        return message_id

    async def _compose(self, post: Post, mark: str) -> dict[str, Any]:
        match post.kind:
            case PostKind.CARD:
                return card(post.round, mark)
            case PostKind.REMINDER:
                return reminder(post.round, mark)
            case PostKind.REVEAL:
                return await reveal_message(await self._database.survey(results.reveal_of, post.round), mark)
            case PostKind.RESOLUTION:
                return await verdict_message(
                    await self._database.survey(results.verdict_of, post.round), mark
                )

    async def _already_sent(self, channel: discord.PartialMessageable, post: Post, mark: str) -> int | None:
        """An earlier try may have arrived although its process never heard so."""
        ending = f":{post.round.id}:{mark}"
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
