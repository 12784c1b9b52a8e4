"""The hosting page's commands for backup, restore and moving, run as written on a round under way."""

import asyncio
import os
import re
import shutil
import ssl
import sys
from pathlib import Path

import pytest

from tests.process.mock_discord import until
from tests.process.payloads import USER
from tests.process.playing import REASON, answer, end_leases, open_round, reveals
from tests.process.relay import Relay
from tests.process.runner import ROOT
from tests.rounds.databases import postgres_database

PAGE = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")


def command(pattern):
    (line,) = (line.strip() for line in PAGE.splitlines() if re.match(pattern, line.strip()))
    if not (line.startswith(("COPY=", "ballpark ")) or shutil.which(line.split()[0])):
        pytest.skip(f"{line.split()[0]} is not installed")
    return line


async def run(line, folder, **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    shell = await asyncio.create_subprocess_shell(
        line, cwd=folder, env={**os.environ, "PATH": path, **variables}
    )
    assert await shell.wait() == 0


async def answers_revealed(discord, card):
    await discord.click(card, "Reveal")
    (reveal,) = await until(lambda: reveals(discord))
    return str(reveal).count(REASON)


@pytest.fixture(params=["sqlite3", "python", "postgresql"])
def way(request, tmp_path):
    """The database's URL, and the commands that back it up and restore it."""
    file = f"sqlite:///{tmp_path / 'ballpark.sqlite3'}"
    if request.param == "sqlite3":
        yield file, command(r"sqlite3 .*\.backup"), command(r"sqlite3 .*\.restore")
    elif request.param == "python":
        copy = command("COPY=") + '; python -c "$COPY" '
        yield file, copy + "ballpark.sqlite3 backup.sqlite3", copy + "backup.sqlite3 ballpark.sqlite3"
    else:
        with postgres_database() as url:
            yield url, command("pg_dump"), command("pg_restore")


async def test_a_backup_of_the_running_bot_restores_to_that_moment(discord, start_bot, tmp_path, way):
    url, back_up, restore = way
    bot = await start_bot(DATABASE_URL=url)
    card = await open_round(discord)
    await answer(discord, card, USER + 1)
    await run(back_up, tmp_path, DATABASE_URL=url)
    assert "Saved" in await answer(discord, card, USER + 2)
    await bot.kill()

    await run(restore, tmp_path, DATABASE_URL=url)
    end_leases(url)
    await start_bot(DATABASE_URL=url)
    await answer(discord, card, USER + 3)
    assert await answers_revealed(discord, card) == 2


async def test_a_round_carries_on_after_the_move_to_postgresql(discord, start_bot, tmp_path):
    with postgres_database() as url:
        bot = await start_bot()
        card = await open_round(discord)
        await answer(discord, card, USER + 1)
        await bot.terminate()

        move = command("ballpark copy-data").replace("/data", str(tmp_path), 1)
        await run(re.sub(r"postgresql://\S+", url, move), tmp_path)
        bot = await start_bot(DATABASE_URL=url)
        await answer(discord, card, USER + 2)
        assert await answers_revealed(discord, card) == 2
        await open_round(discord)
        assert await bot.terminate() == 0


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not installed")
async def test_the_tls_advice_connects_only_to_the_certified_server(
    discord, start_bot, tmp_path, postgres_url
):
    for name in ("server", "stranger"):
        subject = "-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
        await run(
            f"openssl req -x509 -newkey rsa:2048 -nodes {subject} -keyout {name}.key -out {name}.crt",
            tmp_path,
        )
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(tmp_path / "server.crt", tmp_path / "server.key")
    (advice,) = re.findall(r"`(\?sslmode=\S+=)/\S+`", PAGE)
    async with Relay(postgres_url, tls) as relay:
        bot = await start_bot(DATABASE_URL=f"{relay.url}{advice}{tmp_path / 'stranger.crt'}")
        assert "certificate verify failed" in bot.log
        await bot.kill()
        await start_bot(DATABASE_URL=f"{relay.url}{advice}{tmp_path / 'server.crt'}")
        assert "Saved" in await answer(discord, await open_round(discord), USER)


async def test_an_old_sqlite_is_named_at_start(start_bot):
    bot = await start_bot(command=("tests.process.old_sqlite_bot",), wait=False)
    assert await bot.exit_code() == 2
    assert "need SQLite 3.35 or later, and this Python has 3.34.1" in bot.log


async def test_a_password_with_a_bare_at_sign_is_explained_and_not_logged(start_bot):
    bot = await start_bot(DATABASE_URL="postgresql://ballpark:my@hunter2@127.0.0.1/ballpark", wait=False)
    assert await bot.exit_code() == 2
    assert ("%40" in bot.log, "hunter2" in bot.log) == (True, False)
