"""The most that a member can ask for within the flood limits."""

from sqlalchemy import func, insert, select

from bot import limits
from bot.chat.flood import KEYSTROKES
from bot.rounds.limits import ANSWERS_PER_ROUND
from bot.rounds.tables import answers, rounds
from tests.process import payloads
from tests.process.playing import REASON, open_round
from tests.rounds.playing import at

LONG = ("samples " + ", ".join(str(1_000_003 + 7_919 * each) for each in range(200)) + ", p(>2M)")[:2_000]
TYPED = "(2 to 9 * 3 to 12 + 5 to 20) / 5 to 15 * 2 to 7 + 1 to 4 * 6 to 9 - 1 to 2 / 3 to 8"


async def full_round(discord, table):
    """The card of a resolved number round with all the answers that it can hold."""
    card = await open_round(discord, unit="km")
    newest = table.read(lambda connection: connection.scalar(select(func.max(rounds.c.id))))
    same = {"round_id": newest, "version": 1, "answered_at": at(0), "text": ""}
    rows = [
        same
        | {"user_id": n, "user_name": f"m{n}", "reason": REASON, "low": n, "median": 2 * n, "high": 9 * n}
        for n in range(1, ANSWERS_PER_ROUND + 1)
    ]
    table.write(lambda connection: connection.execute(insert(answers), rows))
    await (await discord.click(card, "Reveal")).reply()
    form = (await discord.click(discord.messages[card["id"]], "Resolve")).modal
    await (await discord.submit(form, "number", "500")).reply()
    return discord.messages[card["id"]]


async def messages(discord, user, text=LONG, count=limits.FLOOD_MESSAGES):
    return [await discord.slash("ask", {"message": text}, user=user, wait=False) for _ in range(count)]


async def keystrokes(discord, user):
    data = payloads.command("ask", {"message": TYPED})
    data["options"][0]["focused"] = True
    return [await discord.interact(4, data, user=user, wait=False) for _ in range(KEYSTROKES)]


async def forms(discord, user, form, text=LONG):
    return [await discord.submit(form, text, user=user, wait=False) for _ in range(limits.FLOOD_MESSAGES)]


async def presses(discord, user, card):
    return [await discord.click(card, "Results", user=user, wait=False) for _ in range(limits.FLOOD_CHARTS)]
