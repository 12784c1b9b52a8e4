"""`python -m tests.process.launch ADDRESS MODULE [ARGUMENT…]` runs a module against the mock."""

import runpy
import sys

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

if __name__ == "__main__":
    address, module = sys.argv[1:3]
    del sys.argv[1:3]
    Route.BASE = f"http://{address}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/ws")
    runpy.run_module(module, run_name="__main__")
