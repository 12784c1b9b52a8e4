"""The bot with a bug that puts the member's words wherever a log might pick them up."""

import asyncio
import sys
import warnings

from bot.chat import question
from bot.chat.serve import serve


async def fail_unseen(text):
    raise KeyError(text)


def misread(text, *_):
    warnings.warn(text, stacklevel=1)
    asyncio.ensure_future(fail_unseen(text))  # noqa: RUF006
    try:
        return float(text)
    except ValueError as error:
        raise RuntimeError(text) from error


if __name__ == "__main__":
    question.ask = misread
    sys.exit(serve())
