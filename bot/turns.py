"""Shares something scarce, such as a thread, so that one member's backlog holds up nobody else."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar

#: The member whom the running task works for; 0 for the bot's own work.
asker: ContextVar[int] = ContextVar("asker", default=0)


class Turns:
    """A semaphore whose next place goes to whoever has asked for least since it was last idle."""

    def __init__(self, places: int = 1, ageing: float = 0.1) -> None:
        """`ageing` is the weight forgiven for each turn waited through, so that small work starves nobody."""
        self._ageing = ageing
        self._places = self._free = places
        self._given = 0
        self._waiting_since: dict[int, int] = {}
        self._asked: Counter[int] = Counter()
        self._waiting: dict[int, deque[asyncio.Future[None]]] = {}

    def charge(self, weight: int) -> None:
        """Counts work against the asker. `weight` is its size, in any unit that all callers share."""
        self._asked[asker.get()] += weight

    async def acquire(self, weight: int = 1) -> None:
        self.charge(weight)
        if self._free:
            self._free -= 1
            return
        turn = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(asker.get(), deque()).append(turn)
        self._waiting_since.setdefault(asker.get(), self._given)
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self.release()
            raise

    def _rank(self, member: int) -> float:
        return self._asked[member] - self._ageing * (self._given - self._waiting_since[member])

    def release(self) -> None:
        while self._waiting:
            member = min(self._waiting, key=self._rank)
            turn = self._waiting[member].popleft()
            self._given += 1
            self._waiting_since[member] = self._given
            if not self._waiting[member]:
                del self._waiting[member], self._waiting_since[member]
            if not turn.cancelled():
                turn.set_result(None)
                return
        self._free += 1
        if self._free == self._places:
            self._asked.clear()

    @asynccontextmanager
    async def take(self, weight: int = 1) -> AsyncIterator[None]:
        await self.acquire(weight)
        try:
            yield
        finally:
            self.release()
