"""The real process's CPU time for each feature through each interface, beside an echo bot's `/ask`."""

import asyncio
import subprocess
import sys
import time

from tests.bench import messages
from tests.bench.load import ask_many, cpu_seconds, new_user, running
from tests.process import payloads
from tests.process.mock_discord import until

COUNT, CHARTS_EACH = 100, 5
CHARTS = {
    "density": "samples 30, 55, 80, p(>90)",
    "bars": "counts red 3, green 0, blue 1",
    "by date": "2% per year, p(10y)",
    "fan": "trend 26, 31, 61, 96, 134",
}


async def _slash(discord, text):
    return await discord.slash("ask", {"message": text}, user=new_user())


async def _mention(discord, text):
    sent = len(discord.messages)
    await discord.mention(text, user=new_user())
    await until(lambda: len(discord.messages) > sent)


async def _autocomplete(discord, text):
    data = payloads.command("ask", {"message": text[:100]})
    data["options"][0]["focused"] = True
    await discord.interact(4, data, user=new_user())


async def _press(discord, message, label):
    await (await discord.click(message, label, user=new_user())).reply()


async def _cpu(bot, works):
    """Each in turn, since they are timed by the process's clock."""
    start, count = cpu_seconds(bot), 0
    for work in works:
        await work
        count += 1
    return (cpu_seconds(bot) - start) / count


def _kinds():
    return {
        "command": messages.printed(COUNT),
        "sure": messages.drawn(COUNT, "sure"),
        "guess": messages.drawn(COUNT, "guessed"),
        "refusal": messages.drawn(COUNT, "refused"),
        "longest": messages.LONGEST,
    }


async def _in_discord(kinds):
    async with running("tests.bench.echo_bot") as (discord, bot):
        await ask_many(discord, 10 * COUNT)
        echo = await _cpu(bot, (_slash(discord, "hello") for _ in range(10 * COUNT)))
    rows = {}
    async with running("bot", "serve") as (discord, bot):
        discord.remember = True
        for texts in kinds.values():
            await _cpu(bot, (_slash(discord, text) for text in texts))
        for name, send in (("/ask", _slash), ("mention", _mention), ("autocomplete", _autocomplete)):
            rows[name] = {
                kind: await _cpu(bot, (send(discord, text) for text in kinds[kind])) for kind in kinds
            }
        answers = [(await _slash(discord, text)).messages[0] for text in kinds["sure"]]
        form = (await discord.click(answers[0], "Follow up", user=new_user())).modal
        following = (
            discord.submit(form, p["text"], p["after"], user=new_user()) for p in messages.follow_ups()
        )
        rows["form"] = {"follow-up": await _cpu(bot, following)}
        rows["button"] = {"why": await _cpu(bot, (_press(discord, answer, "Why?") for answer in answers))}
        for name, text in CHARTS.items():
            await _press(discord, answer := (await _slash(discord, text)).messages[0], "Chart")
            presses = (_press(discord, answer, "Chart") for _ in range(CHARTS_EACH))
            rows["button"][f"chart, {name}"] = await _cpu(bot, presses)
    return echo, rows


def _in_the_terminal(texts):
    """What ten more rounds of the same lines add to one."""

    def seconds(rounds):
        start, lines = time.perf_counter(), "\n".join(list(texts) * rounds).encode()
        subprocess.run([sys.executable, "-m", "bot", "ask"], input=lines, check=True, capture_output=True)
        return time.perf_counter() - start

    return (seconds(11) - seconds(1)) / (10 * len(texts))


def measure():
    kinds = _kinds()
    echo, rows = asyncio.run(_in_discord(kinds))
    rows["terminal"] = {kind: _in_the_terminal(texts) for kind, texts in kinds.items()}
    return [
        f"echo bot's /ask: {echo * 1000:.2f} ms",
        *(
            f"{name}: " + " · ".join(f"{kind} {seconds / echo:.1f}×" for kind, seconds in row.items())
            for name, row in rows.items()
        ),
    ]
