from contextlib import closing

import pytest

from bot.rounds.database import Database
from tests.rounds.databases import postgres_database
from tests.rounds.playing import Table


@pytest.fixture
def postgres_url():
    with postgres_database() as url:
        yield url


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'data' / 'ballpark.sqlite3'}"


@pytest.fixture(params=["sqlite", "postgres"])
def url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def database(url):
    with closing(Database(url)) as database:
        yield database


@pytest.fixture
def table(database):
    return Table(database)
