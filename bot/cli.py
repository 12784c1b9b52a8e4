"""The `ballpark` command. Each subcommand imports only what it needs, so that `ask` starts quickly."""

import argparse
import atexit
import gc
import sys
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

_OBJECTS_BETWEEN_SWEEPS = 500_000


def _moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} isn't a date such as 2027-01-01") from None
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="ballpark", description="Quick estimates from rules of thumb.")
    commands = parser.add_subparsers(dest="command", required=True)
    ask = commands.add_parser("ask", help="answer a message, or each line typed or piped in")
    ask.add_argument("message", nargs="*", help='such as "survived 5y, p(20y)?"')
    ask.add_argument("--json", action="store_true", help="print one line of JSON for each message")
    ask.add_argument(
        "--why", action="store_true", help="add the working, the assumptions and the track record"
    )
    ask.add_argument("--chart", type=Path, metavar="FILE", help="draw the answer as a PNG")
    ask.add_argument("--now", type=_moment, metavar="DATE", help="answer as if at this date or time (UTC)")
    ask.add_argument("--after", metavar="MESSAGE", help="read each message as a possible follow-up to this")
    commands.add_parser("serve", help="run the Discord bot; the token is in DISCORD_TOKEN")
    commands.add_parser("health", help="exit 0 if the bot on this machine is connected")
    copy = commands.add_parser("copy-data", help="copy all rounds into another, empty database")
    copy.add_argument("source", help="a database URL, such as sqlite:///ballpark.sqlite3")
    copy.add_argument("target", help="a database URL, such as postgresql://host/ballpark")
    return parser


def _copy_data(source: str, target: str) -> int:
    from bot.rounds.transfer import TransferError, copy_database

    try:
        print(f"Copied {copy_database(source, target)} rows.")
    except TransferError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def _ask(options: argparse.Namespace) -> int:
    # Loading makes many objects that live to the end, and sweeping them would take a third of a short run.
    gc.set_threshold(_OBJECTS_BETWEEN_SWEEPS)
    atexit.register(gc.freeze)
    from bot.terminal import Terminal

    terminal = Terminal(options.json, options.why, options.chart, options.now, options.after)
    return terminal.run(" ".join(options.message) if options.message else None)


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if options.command == "serve":
        from bot.chat.serve import serve

        return serve()
    if options.command == "health":
        from bot.chat.health import check

        return check()
    if options.command == "copy-data":
        return _copy_data(options.source, options.target)
    return _ask(options)
