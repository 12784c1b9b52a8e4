"""How a reveal, the tables and the export grow from 10,000 to 100,000 answers stored in SQLite."""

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
from bot.chat.rounds.tables import posted_table
from bot.rounds import export, queries, results
from bot.rounds.database import Database
from bot.rounds.records import Kind, Outcome, Resolution
from bot.rounds.tables import answers
from tests.rounds.playing import CHANNEL, GUILD, Table, at, viewer

SIZES = (10_000, 100_000)
PER_ROUND = 100
MEMBERS = 500
ASKER = 1
TRUTHS = {
    Kind.CHANCE: Resolution(Outcome.YES),
    Kind.RANGE: Resolution(Outcome.NUMBER, 900),
    Kind.DATE: Resolution(Outcome.DAY, 900.5),
    Kind.CHOICE: Resolution(Outcome.OPTION, 1),
}
REPEATS = 3


def _estimate(kind, drawn):
    if kind is Kind.CHOICE:
        return {"shares": [drawn, (1 - drawn) / 2, (1 - drawn) / 2]}
    ends = {"low": 1000 * drawn, "median": 2000 * drawn, "high": 4000 * drawn}
    return {"chance": drawn} if kind is Kind.CHANCE else ends


def fill(table, size, guild=GUILD, channel=CHANNEL):
    """One server's resolved rounds, of each kind in turn. Returns the last."""
    generator = random.Random(0)
    place = {"guild_id": guild, "channel_id": channel, "audience_id": channel}
    same = {"version": 1, "answered_at": at(1), "text": "30%", "reason": "A short reason for the estimate."}
    for number in range(size // PER_ROUND):
        # Half the rounds, which at the larger size is as many as a tournament takes.
        if number % (size // PER_ROUND // 2) == 0:
            tournament = table.start(f"League {number}", guild, channel)
        kind = list(Kind)[-1 - number % 4]
        round_ = table.open(
            kind=kind, options=("a", "b", "c") * (kind is Kind.CHOICE), tournament_id=tournament.id, **place
        )
        users = [ASKER, *generator.sample(range(2, MEMBERS + 1), PER_ROUND - 1)]
        rows = [
            same
            | {
                "round_id": round_.id,
                "user_id": user,
                "user_name": f"member {user}",
                **_estimate(kind, generator.uniform(0.01, 0.99)),
            }
            for user in users
        ]
        table.write(lambda connection, rows=rows: connection.execute(insert(answers), rows))
        round_ = table.resolve(round_, TRUTHS[kind])
    return round_


async def _reveal(database, round_):
    await reveal_message(await database.survey(results.reveal_of, round_))


async def _scores(database, _):
    await scores_message(await database.survey(results.standings_of, GUILD, ASKER), ASKER)


async def _table(database, round_):
    posted_table(await database.survey(results.table_with, round_), "")


async def _export(database, _):
    for round_id in await database.read(queries.revealed_ids, viewer()):
        await database.survey(export.lines_of, viewer(), round_id)


WORKS = {
    f"Reveal of {PER_ROUND} answers": _reveal,
    "/scores": _scores,
    "A tournament's table": _table,
    "/export": _export,
}


async def _best_seconds(stores):
    best = dict.fromkeys(product(WORKS.values(), SIZES), math.inf)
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
            stores[size] = database, fill(Table(database), size)
        best = asyncio.run(_best_seconds(stores))
    small, large = SIZES
    return [
        f"{name}: {best[work, large] / best[work, small]:.1f}× the time for {large // small}× the data "
        f"({1000 * best[work, small]:.0f} ms at {small:,}, {1000 * best[work, large]:.0f} ms at {large:,})"
        for name, work in WORKS.items()
    ]
