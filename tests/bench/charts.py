"""How long each kind of chart takes, and how long anyone waits while twenty members' charts are drawn."""

import asyncio
import time
from datetime import UTC, datetime

from bot.ask import ask
from bot.chat.pictures import picture_file
from bot.render import chart
from bot.timeline import chart_of
from tests.bench.load import MESSAGES, ask_next, new_user, running
from tests.bench.targets import against

MEMBERS = 20
NOW = datetime(2027, 1, 1, tzinfo=UTC)


def _numbers(count):
    return ", ".join(str(100 + 3 * each + 7 * each % 11) for each in range(count))


def _options(count):
    return ", ".join(f"{name * 3} {votes}" for votes, name in enumerate("bcdfghjklnpqrstvwxyz"[:count], 1))


#: A small input and one of ten times the size.
KINDS = {
    "density": [f"samples {_numbers(count)}, p(>120)" for count in (10, 100)],
    "sampled": [" + ".join(["(2 to 9)"] * count) for count in (2, 20)],
    "counts": [f"7 of 10, p(at least 5 of next {count})" for count in (10, 100)],
    "bars": [f"counts {_options(count)}" for count in (2, 20)],
    "by date": [f"{count} times in {count} years, p(at least {count} in {count}y)" for count in (10, 100)],
    "fan": [f"trend {_numbers(count)}" for count in (5, 50)],
}


async def _seconds(text):
    answer = ask(text, NOW)

    async def once():
        start = time.perf_counter()
        await picture_file(lambda: chart.draw(chart_of(answer, NOW), text, answer.headline))
        return time.perf_counter() - start

    return min([await once() for _ in range(3)])


async def each_kind():
    lines = []
    for name, texts in KINDS.items():
        quick, slow = [await _seconds(text) for text in texts]
        lines.append(f"{name}: {1000 * quick:.0f} ms, and {slow / quick:.1f}× that for 10× the input")
    return lines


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
    return asyncio.run(each_kind()) + asyncio.run(crowd())
