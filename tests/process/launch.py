"""`python -m tests.process.launch ADDRESS MODULE [ARGUMENT…]` runs a module against the mock."""

import runpy
import sys
from functools import partialmethod

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route
from discord.state import ConnectionState

if __name__ == "__main__":
    address, module = sys.argv[1:3]
    del sys.argv[1:3]
    Route.BASE = f"http://{address}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/ws")
    # The mock sends its servers at once, so no start need wait two seconds for more.
    ConnectionState.__init__ = partialmethod(ConnectionState.__init__, guild_ready_timeout=0.3)
    runpy.run_module(module, run_name="__main__")
