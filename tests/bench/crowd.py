"""How long a bystander waits while twenty members ask for all that the flood limits allow, at once."""

import asyncio
import itertools
import time

from bot.limits import FLOOD_CHARTS, FLOOD_MESSAGES
from tests.bench.load import ask_next, new_user, running_in, stored
from tests.bench.targets import against
from tests.process import crowding
from tests.process.playing import open_round, submit

MEMBERS = 20
WATCHED_SECONDS = 8


async def _slowest(discord, card):
    """The longest wait for an estimate, for a round's form, or for "Saved"."""
    waits, end = [], time.perf_counter() + WATCHED_SECONDS
    while time.perf_counter() < end:
        user, marks = new_user(), [time.perf_counter()]
        await ask_next(discord)
        marks.append(time.perf_counter())
        form = (await discord.click(card, "Answer", user=user)).modal
        marks.append(time.perf_counter())
        assert "Saved" in await submit(discord, form, user)
        waits += [later - earlier for earlier, later in itertools.pairwise([*marks, time.perf_counter()])]
        await asyncio.sleep(0.1)
    return max(waits)


async def _measure(discord, table, kinds):
    full, card = await crowding.full_round(discord, table), await open_round(discord)
    form = (await discord.click(card, "Answer")).modal
    floods = {
        # A press of Results counts as a message too.
        "messages": lambda user: crowding.messages(
            discord, user, count=FLOOD_MESSAGES - FLOOD_CHARTS * ("presses" in kinds)
        ),
        "autocompletes": lambda user: crowding.keystrokes(discord, user),
        "forms": lambda user: crowding.forms(discord, user, form),
        "presses": lambda user: crowding.presses(discord, user, full),
    }
    for user, kind in itertools.product([new_user() for _ in range(MEMBERS)], kinds):
        await floods[kind](user)
    return await _slowest(discord, card)


async def _during(*kinds):
    with stored() as (table, folder):
        async with running_in(folder, "bot", "serve", remember=True) as (discord, _):
            return await _measure(discord, table, kinds)


def measure():
    kinds = ("presses", "messages", "forms", "autocompletes")
    quiet = asyncio.run(_during())
    yield f"no flood: {quiet:.2f} s"
    for mix in (*zip(kinds), kinds):
        slowest = asyncio.run(_during(*mix))
        yield f"{', '.join(mix)}: {slowest:.2f} s, {slowest / quiet:.0f}× that " + against(
            "under 1 s", slowest < 1
        )
