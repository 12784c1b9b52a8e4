"""`python -m tests.process.launch ADDRESS MODULE [ARGUMENT…]` runs a module against the mock."""

import os
import runpy
import sys
from functools import partialmethod

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route
from discord.state import ConnectionState


def launch(address, module, *arguments):
    sys.argv[1:] = arguments
    Route.BASE = f"http://{address}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/ws")
    # The mock sends its servers at once, so no start need wait two seconds for more.
    ConnectionState.__init__ = partialmethod(ConnectionState.__init__, guild_ready_timeout=0.3)
    runpy.run_module(module, run_name="__main__")


def launch_in_fork(arguments, environment, log):
    os.environ.clear()
    os.environ.update(environment)
    with log.open("ab") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    launch(*arguments)


if __name__ == "__main__":
    launch(*sys.argv[1:])
