"""What the parent of every forked bot loads, once."""

import gc

import psycopg  # noqa: F401

import bot.rounds.charts  # noqa: F401
from bot.chat import serve
from bot.chat.rounds import courier
from tests.process.runner import TICK_SECONDS

courier.POLL_SECONDS = serve.BEAT_SECONDS = TICK_SECONDS

serve.warm_up()
serve.warm_up = lambda: None
gc.freeze()
