"""How long anyone waits for an acknowledgement while twenty members' charts are drawn."""

import asyncio
import time

from tests.bench.load import MESSAGES, ask_next, new_user, running
from tests.bench.targets import against

MEMBERS = 20


async def answers_with_charts(discord):
    answers = [(await ask_next(discord, template)).messages[0] for template in MESSAGES]
    return [answer for answer in answers if "Chart" in str(answer["components"])]


async def draw(discord, answers):
    """Each answer's chart, all asked for at once."""
    discord.remember = True  # the mock must keep the deferred messages
    clicks = await asyncio.gather(*(discord.click(answer, "Chart", user=new_user()) for answer in answers))
    for click in clicks:
        assert (await click.reply())["attachments"], click.messages
    discord.remember = False
    return clicks


async def crowd():
    # A new process, so the wait for matplotlib's import counts too.
    async with running("bot", "serve") as (discord, _):
        answers = (await answers_with_charts(discord) * MEMBERS)[:MEMBERS]
        start = time.perf_counter()
        drawing = asyncio.create_task(draw(discord, answers))
        questions = []
        while not drawing.done():
            questions.append(await ask_next(discord))
            await asyncio.wait([drawing], timeout=0.05)
        took = time.perf_counter() - start
        slowest = max(exchange.seconds_to_acknowledge for exchange in [*drawing.result(), *questions])
    return [
        f"slowest acknowledgement of {MEMBERS} clicks and {len(questions)} questions: {slowest:.2f} s "
        + against("under 3 s", slowest < 3),
        f"all {MEMBERS} charts sent after {took:.1f} s",
    ]


def measure():
    return asyncio.run(crowd())
