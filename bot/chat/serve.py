"""`ballpark serve`: runs the bot until it is told to stop, riding out whatever can mend itself."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress
from pathlib import Path

import discord
from discord.backoff import ExponentialBackoff

from bot.ask import warm_up
from bot.chat import logs
from bot.chat.client import Ballpark
from bot.chat.health import BEAT_SECONDS
from bot.chat.markup import one_line
from bot.chat.responding import finish_work
from bot.settings import BadSetting, Settings, read_settings

log = logging.getLogger(__name__)

NEEDS_THE_HOST = 2
# Docker sends SIGKILL ten seconds after SIGTERM.
_GRACE_SECONDS = 5
_SPARE_LOGINS = 20

_WHERE = "copy it from the Bot page of your application at https://discord.com/developers/applications"
_BAD_TOKEN = f"Discord rejected DISCORD_TOKEN: reset the token and {_WHERE}"
_FATAL_CLOSES = {
    4004: _BAD_TOKEN,
    4010: "Discord rejected the shards: check SHARD_IDS and SHARD_COUNT.",
    4011: "The bot is in too many servers for its shards: raise SHARD_COUNT, or leave it unset.",
}


def serve() -> int:
    logs.set_up()
    try:
        settings = read_settings()
        asyncio.run(_serve(settings, _token(settings)))
    except BadSetting as error:
        print(error, file=sys.stderr)
        return NEEDS_THE_HOST
    return 0


def _token(settings: Settings) -> str:
    token = settings.discord_token.get_secret_value().strip() if settings.discord_token else ""
    if not token:
        raise BadSetting(f"Set DISCORD_TOKEN to the bot's token: {_WHERE}")
    if not (token.isascii() and token.isprintable()):
        raise BadSetting(_BAD_TOKEN)
    return token


async def _serve(settings: Settings, token: str) -> None:
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(logs.log_loop_error)
    heartbeat = _writable(settings.heartbeat())
    running = asyncio.create_task(_keep_running(settings, token))
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(running.cancel))
    try:
        with suppress(asyncio.CancelledError):
            await running
    finally:
        heartbeat.unlink(missing_ok=True)
    log.info("Stopped.")


def _writable(heartbeat: Path) -> Path:
    try:
        heartbeat.parent.mkdir(parents=True, exist_ok=True)
        heartbeat.touch()
        heartbeat.unlink()
    except OSError as error:
        raise BadSetting(f"Can't write {heartbeat} ({error.strerror}): set HEALTH_FILE elsewhere.") from error
    return heartbeat


async def _keep_running(settings: Settings, token: str) -> None:
    """Waits longer after each failure. Exiting, to be restarted at once, would use up the day's logins."""
    warm_up()
    # What is loaded by now stays for good, and a message's objects mostly die without the collector.
    gc.freeze()
    gc.set_threshold(10_000)
    # The loop needs the interpreter's lock back after each system call, and by default waits 5 ms for it.
    sys.setswitchinterval(0.0005)
    backoff = ExponentialBackoff()
    while True:
        try:
            await _run_once(Ballpark(settings), token)
        except BadSetting:
            raise
        except discord.LoginFailure as error:
            raise BadSetting(_BAD_TOKEN) from error
        except discord.app_commands.CommandSyncFailure as error:
            raise BadSetting(f"Discord rejected the commands: {one_line(error.text)}") from error
        except discord.PrivilegedIntentsRequired as error:
            raise BadSetting(_closed_for_good(4014)) from error
        except discord.ConnectionClosed as error:
            raise BadSetting(_closed_for_good(error.code)) from error
        except Exception:
            log.exception("Could not run")
        pause = backoff.delay()
        log.warning("Starting again in %.0f s.", pause)
        await asyncio.sleep(pause)


def _closed_for_good(code: int) -> str:
    return _FATAL_CLOSES.get(code, f"Discord closed the connection for good (code {code}): update Ballpark.")


async def _run_once(client: Ballpark, token: str) -> None:
    async with client:
        beating = asyncio.create_task(_beat(client))
        connected = asyncio.create_task(_start(client, token))
        try:
            # Shielded, because a shard that is reconnecting swallows a cancellation.
            await asyncio.shield(connected)
        except asyncio.CancelledError:
            await finish_work(_GRACE_SECONDS - 1)
            # Whoever still waits on the database gets the last second to be told so.
            client.close_rounds()
            await finish_work(1)
            raise
        finally:
            beating.cancel()
            connected.cancel()


async def _start(client: Ballpark, token: str) -> None:
    await client.login(token)
    # Discord resets the token when the day's logins run out, as a supervisor's restart loop could make them.
    logins = await client.fetch_session_start_limits()
    if logins.remaining < _SPARE_LOGINS + (client.shard_count or 1):
        seconds = logins.reset_after / 1000
        log.warning("Only %d of today's logins are left. Waiting %.0f s for more.", logins.remaining, seconds)
        await asyncio.sleep(seconds)
    await client.connect()


async def _beat(client: Ballpark) -> None:
    await client.wait_until_ready()
    while True:
        if client.is_connected():
            try:
                client.settings.heartbeat().touch()
            except OSError as error:
                log.warning("Could not touch the health file: %s", error.strerror)
        await asyncio.sleep(BEAT_SECONDS)
