"""How reveals, the tables and the export grow with the answers in a server and in a round, on SQLite."""

import asyncio
import math
import random
import tempfile
import time
from contextlib import ExitStack, closing
from itertools import product

from sqlalchemy import insert

from bot.chat.rounds.announcements import reveal_message, verdict_message
from bot.chat.rounds.scores import scores_message
from bot.chat.rounds.tables import posted_table
from bot.rounds import export, queries, results
from bot.rounds.database import Database
from bot.rounds.limits import ANSWERS_PER_ROUND
from bot.rounds.records import Kind, Outcome, Resolution
from bot.rounds.tables import answers
from bot.rounds.words import KINDS
from tests.rounds.playing import CHANNEL, GUILD, Table, at, viewer

SIZES = (10_000, 100_000)
ROUND_SIZES = (ANSWERS_PER_ROUND // 10, ANSWERS_PER_ROUND)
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
REASON = "A short reason for the estimate."


def _estimate(kind, drawn):
    if kind is Kind.CHOICE:
        return {"shares": [drawn, (1 - drawn) / 2, (1 - drawn) / 2]}
    ends = {"low": 1000 * drawn, "median": 2000 * drawn, "high": 4000 * drawn}
    return {"chance": drawn} if kind is Kind.CHANCE else ends


def _played(table, kind, users, generator, **fields):
    round_ = table.open(kind=kind, options=("a", "b", "c") * (kind is Kind.CHOICE), **fields)
    same = {"round_id": round_.id, "version": 1, "answered_at": at(1), "text": "30%", "reason": REASON}
    rows = [
        same
        | {"user_id": user, "user_name": f"member {user}"}
        | _estimate(kind, generator.uniform(0.01, 0.99))
        for user in users
    ]
    table.write(lambda connection: connection.execute(insert(answers), rows))
    return table.resolve(round_, TRUTHS[kind])


def fill(table, size, guild=GUILD, channel=CHANNEL):
    """One server's resolved rounds, of each kind in turn. Returns the last."""
    generator = random.Random(0)
    place = {"guild_id": guild, "channel_id": channel, "audience_id": channel}
    for number in range(size // PER_ROUND):
        # Half the rounds, which at the larger size is as many as a tournament takes.
        if number % (size // PER_ROUND // 2) == 0:
            tournament = table.start(f"League {number}", guild, channel)
        users = [ASKER, *generator.sample(range(2, MEMBERS + 1), PER_ROUND - 1)]
        round_ = _played(
            table, list(Kind)[-1 - number % 4], users, generator, tournament_id=tournament.id, **place
        )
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


async def _resolution(database, round_):
    await verdict_message(await database.survey(results.verdict_of, round_))


async def _growth(name, work, cases):
    """`cases` holds the work's arguments at a smaller size and a larger one, which take turns."""
    best = dict.fromkeys(cases, math.inf)
    for _, size in product(range(REPEATS), cases):
        started = time.perf_counter()
        await work(*cases[size])
        best[size] = min(best[size], time.perf_counter() - started)
    (small, quick), (large, slow) = best.items()
    return (
        f"{name}: {slow / quick:.1f}× the time for {large // small}× the data "
        f"({1000 * quick:.0f} ms at {small:,}, {1000 * slow:.0f} ms at {large:,})"
    )


async def _measure(stores):
    works = {f"Reveal of {PER_ROUND} answers": _reveal, "/scores": _scores}
    works |= {"A tournament's table": _table, "/export": _export}
    lines = [await _growth(name, work, stores) for name, work in works.items()]
    database, _ = stores[SIZES[0]]
    for kind in Kind:
        cases = {
            size: (database, _played(Table(database), kind, range(1, size + 1), random.Random(0)))
            for size in ROUND_SIZES
        }
        lines.append(await _growth(f"Reveal, {KINDS[kind]}", _reveal, cases))
        lines.append(await _growth(f"Resolution, {KINDS[kind]}", _resolution, cases))
    return lines


def measure() -> list[str]:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        stores = {}
        for size in SIZES:
            database = stack.enter_context(closing(Database(f"sqlite:///{folder}/{size}.sqlite3")))
            stores[size] = database, fill(Table(database), size)
        return asyncio.run(_measure(stores))
