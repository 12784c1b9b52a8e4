"""Shares the event loop, on which messages are read, between members.

A thread would not do: it would hold the interpreter's lock against every one of the loop's system calls.
"""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

from bot.turns import Turns, asker

#: What any request costs, counted in characters to be read.
_OVERHEAD = 50
_CHARACTERS_A_SECOND = 40_000
_LONG_TURN_SECONDS = 0.01
_REST_SHARE = 0.25

_loop_turns = Turns(ageing=10)
# A rest is real time. A simulated Discord stops the loop's own clock while anyone waits for a turn.
_rests = ThreadPoolExecutor(max_workers=1, thread_name_prefix="rests")


async def take_turn(user_id: int, characters: int) -> None:
    """Waits for the member's turn, which lasts until the caller next waits for anything."""
    asker.set(user_id)
    await _loop_turns.acquire(_OVERHEAD + characters)
    asyncio.get_running_loop().call_soon(_end_turn, time.thread_time())


def _end_turn(began: float) -> None:
    spent = time.thread_time() - began
    if spent < _LONG_TURN_SECONDS:
        _loop_turns.release()
    else:
        # Length is only a guess at cost: a short sum can take as long as a page.
        _loop_turns.charge(round(_CHARACTERS_A_SECOND * spent))
        # A reply takes several passes of the loop to go out, and must not sit through a turn at each.
        rest = asyncio.get_running_loop().run_in_executor(_rests, time.sleep, _REST_SHARE * spent)
        rest.add_done_callback(lambda _: _loop_turns.release())
