"""Logs that hold no token and nothing that a member typed."""

import asyncio
import logging
import traceback
import warnings
from typing import Any

import aiohttp
import discord

log = logging.getLogger(__name__)

NETWORK_FAULTS = (
    aiohttp.ClientError,
    ConnectionError,
    TimeoutError,
    discord.DiscordServerError,
    discord.GatewayNotFound,
)
_LONGEST_CHAIN = 5


def describe(error: BaseException) -> str:
    """An exception without its message, which may quote a question, a sealed answer or a URL with a token."""
    name = type(error).__name__
    match error:
        case discord.HTTPException():
            return f"{name}: HTTP {error.status}, code {error.code}"
        case aiohttp.ClientResponseError():
            return f"{name}: HTTP {error.status}"
        case OSError(strerror=str(reason)):
            return f"{name}: {reason}"
        case AttributeError() | NameError() | ImportError():  # these quote only the source
            return f"{name}: {error}"
    return name


class _Formatter(logging.Formatter):
    def formatException(self, ei: Any) -> str:  # noqa: ANN401, N802
        error: BaseException | None = ei[1]
        if isinstance(error, NETWORK_FAULTS):
            return describe(error)
        chain: list[str] = []
        while error is not None and len(chain) < _LONGEST_CHAIN:
            frames = "".join(traceback.format_tb(error.__traceback__))
            chain.append(f"Traceback (most recent call last):\n{frames}{describe(error)}")
            error = error.__cause__ or error.__context__
        return "\n\nwhich led to\n\n".join(reversed(chain))


def set_up() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    # Below these levels, libraries log whole payloads and queries.
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for name in ("bot", "discord.gateway"):
        logging.getLogger(name).setLevel(logging.INFO)
    warnings.showwarning = _log_warning
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def _log_warning(
    message: Warning | str,
    category: type[Warning],
    filename: str,
    lineno: int,
    file: object = None,
    line: object = None,
) -> None:
    log.warning("%s at %s:%d", category.__name__, filename, lineno)


def log_loop_error(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """In place of asyncio's handler, which prints the failed task with its exception's message."""
    log.error("A background task failed", exc_info=context.get("exception"))
