"""Every released format still opens. Each dump was made once, by its own release: never make one again."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import create_engine

from bot.rounds import members, notices, queries, results, tournaments, words
from bot.rounds.engines import parse_url
from bot.rounds.outbox import Shards
from bot.rounds.records import Floored, Interval, Outcome, Resolution
from tests.rounds.playing import CHANNEL, GUILD, at, viewer

FORMATS = Path(__file__).parent / "formats"
KILLED_AFTER_A_STATEMENT = """
import os, signal, sys
from sqlalchemy import Engine, event
from bot.rounds.database import Database

@event.listens_for(Engine, "after_cursor_execute")
def die(connection, cursor, statement, *_):
    if statement.startswith(sys.argv[2]):
        os.kill(os.getpid(), signal.SIGKILL)

Database(sys.argv[1]).migrate()
"""


def load(url, table, version, then=""):
    if file := table.database.file:
        file.parent.mkdir()
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript((FORMATS / f"{version}-sqlite.sql").read_text("utf-8") + then)
    else:
        engine = create_engine(parse_url(url))
        with engine.begin() as connection:
            connection.connection.execute((FORMATS / f"{version}-postgresql.sql").read_text("utf-8") + then)
        engine.dispose()


def rounds_in(table):
    return sorted(table.read(queries.search, viewer(), "", 9), key=lambda round_: round_.number)


def check_the_first_format(table):
    resolved, number, sealed = rounds_in(table)
    assert (resolved.question, resolved.baseline.estimate) == ("Will the strike last a year? 🪧", 0.25)
    assert resolved.resolution == Resolution(Outcome.YES, as_of=at(5))
    assert [entry.estimate for entry in table.read(queries.revealed_versions, resolved.id)] == [0.3, 0.9, 0.6]
    assert (number.unit, number.resolution.truth) == ("km", 42.5)
    assert table.read(queries.revealed_versions, number.id)[0].estimate == Interval(20, 35, 60)
    # Though no moderator had a hand in them, and few answered.
    record = table.read(results.standings_of, GUILD, 2).records[2]
    assert (record.brier.sum, record.relative.sum, record.held.sum) == pytest.approx((0.49, 0.49 - 0.16, 1))
    assert table.read(queries.own_entry, 2, sealed.id).reason == "it's a hunch"
    table.answer(sealed, 3, 0.5)
    assert table.drain(sealed, 2_000) == ["reveal", "reminder", "card"]
    assert table.resolve(sealed, Resolution(Outcome.NO), minute=2_001).in_table
    assert table.open().number == 4


def test_the_first_format_still_opens(url, table):
    load(url, table, "0001")
    check_the_first_format(table)


def test_a_migration_killed_half_way_loses_nothing(url, table):
    load(url, table, "0001")
    # SQLite rebuilds the table of rounds, and at this moment has dropped the old one.
    last = "\nDROP TABLE rounds" if table.database.file else "ALTER TABLE answers"
    killed = subprocess.run([sys.executable, "-c", KILLED_AFTER_A_STATEMENT, url, last], check=False)
    assert killed.returncode == -signal.SIGKILL
    check_the_first_format(table)


def test_a_long_round_from_the_first_format_gets_its_last_call(url, table):
    later = "'2027-01-09 00:00:00.000000'" if table.database.file else "'2027-01-09 00:00+00'"
    moved = f"UPDATE rounds SET closes_at = {later} WHERE number = 3; UPDATE posts SET due_at = {later};"
    load(url, table, "0001", moved)
    sealed = rounds_in(table)[-1]
    assert [table.drain(sealed, 8 * 24 * 60 - left) for left in (181, 180)] == [[], ["last_call"]]


def test_a_notice_owed_in_the_third_format_is_still_owed(url, table):
    load(url, table, "0003")
    (deleted,) = table.read(notices.due, at(3), Shards(), 9)
    assert table.write(notices.take, deleted, at(3)) == (CHANNEL, 77, 4)


@pytest.mark.parametrize("version", ["0002", "0003"])
def test_the_later_formats_still_open(url, table, version):
    load(url, table, version)
    choice, date, quiz = rounds_in(table)
    assert (choice.options, choice.criteria, choice.edited_at) == (("Reds", "Blues 🔵"), "By the BBC", at(2))
    assert (choice.baseline.estimate, words.outcome(choice.resolution, choice)) == ((0.5, 0.5), "Blues 🔵")
    reveal = table.read(results.reveal_of, choice)
    assert (reveal.earlier[2], reveal.entries[-1].estimate) == ((0.75, 0.25), (0.2, 0.8))
    assert (words.outcome(date.resolution, date), date.in_table) == ("Not by 31 Dec 2027", False)
    dates = table.read(queries.revealed_versions, date.id)[0].estimate
    assert words.estimate(dates, date) == "1 Jan 2028 to 31 Dec 2028 (median 1 Jun 2028)"
    assert isinstance(table.read(queries.own_entry, 2, quiz.id).estimate, Floored)
    assert table.read(members.zone_of, 2).key == "Europe/London"

    (league,) = table.read(tournaments.visible, viewer())
    (_, leader), _ = table.read(results.table_of, league).places
    # 100 ln(0.8/0.4)
    assert (league.name, leader.person.id, leader.peer.sum) == ("League", 2, pytest.approx(69.3147))
    assert table.drain(league, 2_000) == ["table"]
    assert table.drain(quiz, 2_000) == ["reveal", "card"]
    assert table.find(quiz).resolution == Resolution(Outcome.NUMBER, 42)
