"""Keeps text short."""

import re
from collections.abc import Sequence

_LAST_ASIDE = re.compile(r" \([^()]*\)(?=[^()]*$)")


def listed(items: Sequence[str], most: int = 5) -> str:
    """`3, 5 and 8`, or the ends of a long list."""
    if len(items) > most:
        return f"{', '.join(items[:2])} … {items[-1]} ({len(items)} in all)"
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else items[0]


def first_few(items: Sequence[str], most: int = 8) -> str:
    return ", ".join([*items[:most], *[f"and {len(items) - most} more"] * (len(items) > most)])


def clipped(text: str, length: int = 24) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1] + "…"


def fitted(line: str, length: int) -> str:
    """Drops a line's asides, last first, and then its beginning: the answer and the rule come at its end."""
    while len(line) > length and _LAST_ASIDE.search(line):
        line = _LAST_ASIDE.sub("", line)
    return line if len(line) <= length else "…" + line[1 - length :].partition(" ")[2]
