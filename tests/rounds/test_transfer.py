from contextlib import closing
from zoneinfo import ZoneInfo

import pytest

from bot.rounds import members, tournaments, transfer, upkeep
from bot.rounds.database import Database
from bot.rounds.engines import parse_url
from bot.rounds.records import Interval, Kind, Outcome, Resolution, Shares
from bot.rounds.transfer import TransferError, copy_database
from tests.rounds.databases import postgres_away
from tests.rounds.playing import OPENER, Table, at


@pytest.fixture
def source(tmp_path):
    url = f"sqlite:///{tmp_path / 'source.sqlite3'}"
    with closing(Database(url)) as database:
        table = Table(database)
        sealed, number = table.open(closes_at=at(10)), table.open(kind=Kind.RANGE, unit="€")
        for user in range(2, 7):
            table.answer(sealed, user, 1 / user, reason="naïve 🎲")
        table.answer(number, 2, Interval(-1e-100, 0.1, 1e100))
        table.resolve(number, Resolution(Outcome.NUMBER, 1 / 3, at(2)))
        league = table.start()
        choice = table.open(kind=Kind.CHOICE, options=("é", "🎲"), tournament_id=league.id)
        table.answer(choice, 2, Shares((1 / 3, 2 / 3)))
        table.write(tournaments.post_table, league, at(3), moderator=True)
        table.write(members.set_zone, 2, ZoneInfo("Asia/Tokyo"))
        deleted = table.open()
        table.drain(deleted, 0)
        table.write(upkeep.remove, deleted.guild_id, deleted.id, OPENER, at(4), moderator=False)
        assert all(table.everything().values())
        return url, table.everything()


def test_every_row_arrives_and_can_come_back(source, url, table, tmp_path, monkeypatch):
    monkeypatch.setattr(transfer, "BATCH_ROWS", 2)
    source_url, rows = source
    assert copy_database(source_url, url) == sum(map(len, rows.values())) == 21
    assert table.everything() == rows
    assert copy_database(url, f"sqlite:///{tmp_path / 'back.sqlite3'}") == 21
    assert table.open().number == 5


def test_a_target_with_rounds_is_refused_and_unchanged(source, url, table):
    table.open()
    before = table.everything()
    with pytest.raises(TransferError, match="must be empty"):
        copy_database(source[0], url)
    assert table.everything() == before


def test_a_target_with_only_a_time_zone_is_refused(source, url, table):
    table.write(members.set_zone, 2, ZoneInfo("Europe/Paris"))
    with pytest.raises(TransferError, match="must be empty"):
        copy_database(source[0], url)


def test_a_copy_onto_itself_is_refused(source):
    with pytest.raises(TransferError, match="must be empty"):
        copy_database(source[0], source[0])


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "missing"), (b"", "isn't a Ballpark"), (b"text" * 99, "Source")]
)
def test_a_source_that_is_no_ballpark_database_is_named(tmp_path, content, cause):
    path = tmp_path / "mistyped.sqlite3"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(TransferError, match=cause):
        copy_database(f"sqlite:///{path}", f"sqlite:///{tmp_path / 'target.sqlite3'}")
    assert path.exists() == (content is not None)
    assert not (tmp_path / "target.sqlite3").exists()


@pytest.mark.parametrize("target", ["rounds.db", "sqlite:///{folder}", "sqlite:///{folder}/source.sqlite3/x"])
def test_a_target_that_cannot_be_written_is_named_in_one_line(source, tmp_path, target):
    with pytest.raises(TransferError, match=r"\ANothing was copied. Target: .+\Z"):
        copy_database(source[0], target.format(folder=tmp_path))


def test_an_absent_server_is_named_in_one_line_without_the_password(source, postgres_url):
    with postgres_away(postgres_url), pytest.raises(TransferError, match=r"\A.+Target: .+\Z") as failure:
        copy_database(source[0], postgres_url)
    assert parse_url(postgres_url).password not in str(failure.value)
