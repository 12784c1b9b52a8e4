"""The bot on a Python whose SQLite says that it is Debian 11's."""

import sqlite3
import sys

from bot.chat.serve import serve

if __name__ == "__main__":
    sqlite3.sqlite_version_info = (3, 34, 1)
    sys.exit(serve())
