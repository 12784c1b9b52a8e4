"""How a reveal and /scores grow from 10,000 to 100,000 stored answers: SQLite to finished message."""

import asyncio
import math
import random
import tempfile
import time
from contextlib import ExitStack, closing
from itertools import product

from sqlalchemy import insert

from bot.chat.rounds.announcements import reveal_message
from bot.chat.rounds.scores import scores_message
from bot.rounds import results
from bot.rounds.database import Database
from bot.rounds.records import Outcome, Resolution
from bot.rounds.tables import answers
from tests.rounds.playing import GUILD, Table, at

SIZES = (10_000, 100_000)
PER_ROUND = 100
MEMBERS = 500
ASKER = 1
REPEATS = 5


def _fill(table, size):
    """One server's resolved rounds. Returns the last."""
    generator = random.Random(0)
    same = {"version": 1, "answered_at": at(1), "text": "30%", "reason": "A short reason for the estimate."}
    for _ in range(size // PER_ROUND):
        round_ = table.open()
        users = [ASKER, *generator.sample(range(2, MEMBERS + 1), PER_ROUND - 1)]
        rows = [
            same
            | {
                "round_id": round_.id,
                "user_id": user,
                "user_name": f"member {user}",
                "chance": generator.uniform(0.01, 0.99),
            }
            for user in users
        ]
        table.write(lambda connection, rows=rows: connection.execute(insert(answers), rows))
        round_ = table.resolve(round_, Resolution(generator.choice((Outcome.YES, Outcome.NO))))
    return round_


async def _reveal(database, round_):
    await reveal_message(await database.survey(results.reveal_of, round_))


async def _scores(database, _):
    await scores_message(await database.survey(results.standings_of, GUILD, ASKER), ASKER)


async def _best_seconds(stores):
    best = dict.fromkeys(product((_reveal, _scores), SIZES), math.inf)
    for _, (work, size) in product(range(REPEATS), list(best)):
        started = time.perf_counter()
        await work(*stores[size])
        best[work, size] = min(best[work, size], time.perf_counter() - started)
    return best


def measure() -> list[str]:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        stores = {}
        for size in SIZES:
            database = stack.enter_context(closing(Database(f"sqlite:///{folder}/{size}.sqlite3")))
            stores[size] = database, _fill(Table(database), size)
        best = asyncio.run(_best_seconds(stores))
    small, large = SIZES
    return [
        f"{name}: {best[work, large] / best[work, small]:.1f}× the time for {large // small}× the data "
        f"({1000 * best[work, small]:.0f} ms at {small:,}, {1000 * best[work, large]:.0f} ms at {large:,})"
        for name, work in ((f"Reveal of {PER_ROUND} answers", _reveal), ("/scores", _scores))
    ]
