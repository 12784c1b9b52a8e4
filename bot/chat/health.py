"""`ballpark health`: a connected bot keeps touching a file, and this looks at the file's age."""

import sys
import time

from bot.settings import BadSetting, read_settings

BEAT_SECONDS = 5
STALE_SECONDS = 60


def check() -> int:
    try:
        age = time.time() - read_settings().heartbeat().stat().st_mtime
    except BadSetting as error:
        print(error, file=sys.stderr)
        return 1
    except OSError:
        print("Unhealthy: the bot is not running, or has not connected yet.")
        return 1
    if age > STALE_SECONDS:
        print(f"Unhealthy: last connected to Discord {age:.0f} s ago.")
        return 1
    print("Healthy.")
    return 0
