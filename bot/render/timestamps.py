"""Discord's `<t:…>` tags, for the places that don't show them as times."""

import re
from datetime import UTC, datetime

TIMESTAMP = re.compile(r"<t:(-?\d{1,10})(?::[a-zA-Z])?>")


def with_dates(text: str) -> str:
    return TIMESTAMP.sub(_date, text)


def _date(tag: re.Match[str]) -> str:
    moment = datetime.fromtimestamp(int(tag[1]), UTC)
    return f"{moment:%Y-%m-%d %H:%M} UTC".removesuffix(" 00:00 UTC")
