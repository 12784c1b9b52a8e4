"""The real `ballpark serve`, as a process of its own that talks to the mock."""

import asyncio
import multiprocessing
import os
import sys
import tempfile
from pathlib import Path

from bot.settings import Settings
from tests.process.launch import launch_in_fork
from tests.process.mock_discord import PATIENCE, TOKEN, until

ROOT = Path(__file__).parents[2]
#: How often a forked bot polls its outbox and touches its health file.
TICK_SECONDS = 0.5


class BotProcess:
    """Keyword arguments are its environment variables. Its default database and its log are in `folder`."""

    def __init__(self, discord, folder, command=("bot", "serve"), **settings):
        self._arguments = (discord.address, *command)
        descriptor, log = tempfile.mkstemp(".log", dir=folder)
        os.close(descriptor)
        self._log = Path(log)
        self._process = None
        self.environment = {
            **{
                name: value for name, value in os.environ.items() if name.lower() not in Settings.model_fields
            },
            "DISCORD_TOKEN": TOKEN,
            "DATABASE_URL": f"sqlite:///{folder / 'ballpark.sqlite3'}",
            "HEALTH_FILE": str(self._log.with_suffix(".heartbeat")),
            **settings,
        }

    async def start(self):
        command = (sys.executable, "-m", "tests.process.launch", *self._arguments)
        with self._log.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                *command, cwd=ROOT, env=self.environment, stdout=log, stderr=log
            )
        return self

    async def ready(self):
        await self.logged("Connected as")
        return self

    async def logged(self, text):
        await until(lambda: text in self.log or not self.running)
        assert text in self.log, self.log

    @property
    def log(self):
        return self._log.read_text()

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process.returncode is None

    async def exit_code(self):
        return await asyncio.wait_for(self._process.wait(), PATIENCE)

    async def terminate(self):
        self._process.terminate()
        return await self.exit_code()

    async def kill(self):
        if self.running:
            self._process.kill()
        await self.exit_code()


class ForkedBot(BotProcess):
    """The same, forked from a process that has done the imports and the warm-up, which take seconds."""

    async def start(self):
        forks = multiprocessing.get_context("forkserver")
        forks.set_forkserver_preload(["tests.process.loaded"])
        self._process = forks.Process(
            target=launch_in_fork, args=(self._arguments, self.environment, self._log)
        )
        self._process.start()
        return self

    @property
    def running(self):
        return self._process.is_alive()

    async def exit_code(self):
        await until(lambda: not self.running)
        return self._process.exitcode
