"""What the parent of every forked bot loads, once."""

import gc
from functools import partialmethod

import psycopg  # noqa: F401
from discord.backoff import ExponentialBackoff

import bot.rounds.charts  # noqa: F401
from bot.chat import serve
from bot.chat.rounds import courier
from tests.process.runner import TICK_SECONDS

courier.POLL_SECONDS = serve.BEAT_SECONDS = TICK_SECONDS
ExponentialBackoff.__init__ = partialmethod(ExponentialBackoff.__init__, base=0.1)

serve.warm_up()
serve.warm_up = lambda: None
gc.freeze()
