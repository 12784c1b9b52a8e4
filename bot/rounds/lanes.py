"""Runs the store's blocking calls off the event loop, each with a deadline."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import ParamSpec, TypeVar

from bot.rounds.errors import CLOSED, StoreError, Unconfirmed
from bot.turns import Turns

P = ParamSpec("P")
T = TypeVar("T")

#: How long a call may wait for its turn, in multiples of its own deadline.
_QUEUE_PATIENCE = 4
_TOO_SLOW = "The database can't be used: it didn't answer in time"


class _Daemons(Executor):
    """A pool's threads are joined at exit, so one stuck in a call would keep the process from stopping."""

    def submit(self, work: Callable[P, T], /, *args: P.args, **kw: P.kwargs) -> Future[T]:
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()

        def run() -> None:
            try:
                future.set_result(work(*args, **kw))
            except BaseException as error:
                future.set_exception(error)

        threading.Thread(target=run, name="store", daemon=True).start()
        return future


class Race:
    """Between a call's commit and its deadline, so that a change reported as failed never lands later."""

    def __init__(self) -> None:
        self._won = threading.Lock()

    def enter_commit(self) -> None:
        if not self._won.acquire(blocking=False):
            raise StoreError(_TOO_SLOW)

    def call_off(self) -> bool:
        """False if the commit has begun."""
        return self._won.acquire(blocking=False)


class Lane:
    """So many calls at a time, shared fairly between members."""

    def __init__(self, places: int, seconds: float) -> None:
        self._turns = Turns(places)
        self._seconds = seconds
        self._deadlines: set[asyncio.Timeout] = set()
        self._stalls = 0
        self._closed = False

    async def run(self, call: Callable[[Race], T]) -> T:
        stalls = self._stalls
        try:
            async with asyncio.timeout(_QUEUE_PATIENCE * self._seconds):
                await self._turns.acquire()
        except TimeoutError:
            raise StoreError("The database can't be used: too much work is waiting for it") from None
        try:
            # Those who queued behind a call that stalled would each wait as long again.
            if self._closed or stalls != self._stalls:
                raise StoreError(CLOSED if self._closed else _TOO_SLOW)
            return await self._in_time(call)
        finally:
            self._turns.release()

    async def _in_time(self, call: Callable[[Race], T]) -> T:
        race, deadline = Race(), asyncio.timeout(self._seconds)
        try:
            async with deadline:
                self._deadlines.add(deadline)
                return await asyncio.get_running_loop().run_in_executor(_Daemons(), call, race)
        except TimeoutError:
            self._stalls += 1
            raise (StoreError(_TOO_SLOW) if race.call_off() else Unconfirmed()) from None
        finally:
            self._deadlines.discard(deadline)

    def close(self) -> None:
        """Calls under way and those that wait fail at once."""
        self._closed = True
        for deadline in self._deadlines:
            if not deadline.expired():
                deadline.reschedule(0)
