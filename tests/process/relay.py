"""A relay on loopback in front of the tests' PostgreSQL, which can freeze, lose a commit or speak TLS."""

import asyncio
from contextlib import suppress

from sqlalchemy import make_url

_SSL_REQUEST_BYTES = 8


class Relay:
    """Use as `async with`, and connect to `url`."""

    def __init__(self, url, tls=None):
        self._target, self._tls = make_url(url), tls
        #: Cleared, it is as a stopped process: connections are accepted and nothing is answered.
        self.flowing = asyncio.Event()
        self.flowing.set()
        #: At the next answer's commit: "lose request", "lose reply" or "freeze".
        self.at_commit = None

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = self._target.set(port=self._server.sockets[0].getsockname()[1]).render_as_string(False)
        return self

    async def __aexit__(self, *_):
        self.flowing.set()
        self._server.close()

    async def _serve(self, from_bot, to_bot):
        with suppress(OSError, asyncio.CancelledError):
            if self._tls:
                await from_bot.readexactly(_SSL_REQUEST_BYTES)
                to_bot.write(b"S")
                await to_bot.start_tls(self._tls)
            from_database, to_database = await asyncio.open_connection(self._target.host, self._target.port)
            await asyncio.gather(
                self._requests(from_bot, to_database, to_bot), self._replies(from_database, to_bot)
            )

    async def _requests(self, from_bot, to_database, to_bot):
        is_answer = False
        while data := await from_bot.read(65_536):
            await self.flowing.wait()
            is_answer |= b"INSERT INTO answers" in data
            fault = None
            if is_answer and b"COMMIT\0" in data:
                is_answer, fault, self.at_commit = False, self.at_commit, None
            if fault != "lose request":
                to_database.write(data)
            if fault == "freeze":
                self.flowing.clear()
            elif fault:
                to_bot.close()
        to_database.close()

    async def _replies(self, from_database, to_bot):
        while data := await from_database.read(65_536):
            await self.flowing.wait()
            to_bot.write(data)
        to_bot.close()
