"""Migrations, and a database that misbehaves."""

import asyncio
import subprocess
import sys
import threading
import traceback
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import CheckConstraint, inspect, text

from bot.rounds import database as database_module
from bot.rounds import engines, queries, rows
from bot.rounds.database import Database
from bot.rounds.engines import parse_url
from bot.rounds.errors import StoreError
from bot.rounds.tables import metadata
from tests.rounds.databases import postgres_away
from tests.rounds.playing import Table, viewer

SECRET = "my sealed reason"


def test_the_migrations_build_what_the_tables_define(table):
    def compare(connection):
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        assert compare_metadata(context, metadata) == []
        # Alembic compares neither of these.
        schema = inspect(connection)
        for defined in metadata.sorted_tables:
            key = schema.get_pk_constraint(defined.name)
            assert key["constrained_columns"] == defined.primary_key.columns.keys()
            checks = {each.name for each in defined.constraints if isinstance(each, CheckConstraint)}
            assert {each["name"] for each in schema.get_check_constraints(defined.name)} == checks

    table.read(compare)


def test_processes_that_start_together_do_not_race_on_migrations(postgres_url):
    program = (
        "import sys; from bot.rounds.database import Database; database = Database(sys.argv[1]);"
        "print(flush=True); sys.stdin.read(); database.migrate()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    processes = [subprocess.Popen([sys.executable, "-c", program, postgres_url], **pipes) for _ in range(4)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.close()
    assert [process.wait() for process in processes] == [0] * 4


def test_a_failed_migration_leaves_nothing_half_made(url, table, monkeypatch):
    def fail_at_the_end(connection, upgrade=database_module.migrations.upgrade):
        upgrade(connection)
        connection.execute(text("SELECT * FROM nowhere"))

    with monkeypatch.context() as patch, pytest.raises(StoreError):  # noqa: PT012
        patch.setattr(database_module.migrations, "upgrade", fail_at_the_end)
        table.open()
    assert not table.database.holds_rounds()
    assert table.open().number == 1


def test_a_database_from_a_later_release_is_left_alone(url, table):
    table.write(
        lambda connection: connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    )
    with closing(Database(url)) as older, pytest.raises(StoreError, match="newer Ballpark"):
        older.migrate()


@pytest.mark.parametrize(
    "bad",
    [
        "",
        "rounds.db",
        "sqlite://",
        "sqlite:///:memory:",
        "sqlite://rounds.db",
        "mysql://u:hunter2@h/d",
        "postgresql://u:hunter2@h:port/d",
        "postgresql://u:my@hunter2@h/d",
        "postgresql://u:my@hunter2/x@h/d",
    ],
)
def test_a_bad_url_is_refused_without_being_quoted(bad):
    with pytest.raises(StoreError, match="sqlite:///FILE") as refusal:
        Database(bad)
    assert "hunter2" not in str(refusal.value)


def test_a_new_sqlite_file_is_for_its_owner_alone(sqlite_url):
    with closing(Database(sqlite_url)) as database:
        database.migrate()
        assert database.file.stat().st_mode & 0o077 == 0


def test_an_sql_error_quotes_no_answer(table):
    round_ = table.open()
    with pytest.raises(StoreError) as failure:
        # PostgreSQL's own message would list the whole row.
        table.answer(round_, 2, 0.4321, reason=SECRET, text=None)
    printed = "".join(traceback.format_exception(failure.value))
    assert SECRET not in printed
    assert "0.4321" not in str(failure.value)
    assert printed.count("Traceback") == 1


def test_a_locked_database_refuses_the_write_and_takes_it_later(url, table, monkeypatch):
    round_ = table.open()
    monkeypatch.setattr(engines, "LOCK_SECONDS", 1)
    with closing(Database(url)) as database:
        waiting = Table(database)
        database.migrate()
        with table.database.transaction(write=True) as holder:
            rows.lock_round(holder, round_.id)
            with pytest.raises(StoreError, match=r"SQLITE_BUSY|LockNotAvailable"):
                waiting.answer(round_, 2, 0.3)
            assert waiting.find(round_).answer_count == 0
        waiting.answer(round_, 2, 0.3)
    assert table.find(round_).answer_count == 1


async def test_long_surveys_do_not_hold_up_a_form(table, database):
    round_, done = table.open(), threading.Event()
    surveys = [asyncio.create_task(database.survey(lambda _: done.wait(30))) for _ in range(10)]
    await asyncio.sleep(0)
    assert (await database.read(queries.find, viewer(), round_.id)).number == 1
    done.set()
    assert all(await asyncio.gather(*surveys))


def test_postgresql_may_be_away_at_first_and_again_later(postgres_url):
    with closing(Database(postgres_url)) as database:
        table = Table(database)
        for number in (1, 2):
            with postgres_away(postgres_url), pytest.raises(StoreError) as failure:
                table.open()
            assert parse_url(postgres_url).password not in str(failure.value)
            assert table.open().number == number


def test_a_start_with_nothing_to_migrate_does_without_alembic(url, table):
    start = "import sys, bot.rounds.database as d; d.Database(sys.argv[1]).migrate(); print(*sys.modules)"

    def loads_alembic():
        return b" alembic " in subprocess.check_output([sys.executable, "-c", start, url])

    assert [loads_alembic(), loads_alembic()] == [True, False]
