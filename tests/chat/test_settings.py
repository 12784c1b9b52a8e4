import re
from pathlib import Path

import pytest

from bot.settings import BadSetting, Settings, read_settings


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    return lambda **values: [monkeypatch.setenv(name, value) for name, value in values.items()]


def test_the_default_database_is_a_file_in_the_users_data_folder(monkeypatch, tmp_path):
    monkeypatch.setattr("bot.settings.user_data_path", lambda name: tmp_path / name)
    assert read_settings().database() == f"sqlite:///{tmp_path / 'ballpark' / 'ballpark.sqlite3'}"


@pytest.mark.parametrize("listed", ["2,3", "3, 2", "2 3 3"])
def test_shards_are_a_plain_list(environment, listed):
    environment(SHARD_COUNT="4", SHARD_IDS=listed)
    assert read_settings().shard_ids == [2, 3]


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"SHARD_COUNT": "many"}, "SHARD_COUNT: .*integer"),
        ({"SHARD_COUNT": "0"}, "SHARD_COUNT: .*greater than 0"),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "2"}, "from 0 to 1"),
        ({"SHARD_COUNT": "4", "SHARD_IDS": "0-3"}, "SHARD_IDS: list each"),
    ],
)
def test_a_bad_setting_is_named(environment, values, cause):
    environment(**values)
    with pytest.raises(BadSetting, match=cause):
        read_settings()


def test_processes_on_one_machine_have_their_own_health_files():
    assert len({Settings(shard_count=2, shard_ids=[shard]).heartbeat() for shard in (0, 1)}) == 2


def test_the_hosting_page_lists_every_setting():
    page = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", page, re.MULTILINE)) == set(
        map(str.upper, Settings.model_fields)
    )
