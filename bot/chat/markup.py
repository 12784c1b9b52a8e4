"""Keeps people's text as text in Discord's Markdown."""

import re

# Discord drops a backslash before any punctuation. `discord.utils.escape_markdown` is not enough: it
# leaves mentions, timestamps and links live, and can't be undone exactly.
_FORMATTING = re.compile(
    r"""
      [\\*_~|`<\[]
    | @(?=everyone|here)
    | :(?=//|[\w+-]+:)          # a link, or an :emoji:
    | (?<=\.[a-z]{2})/ | (?<=\.com)/   # an invite, which needs no scheme
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LINE_START = re.compile(r"^(\s*)([>#+-])|^(\s*\d+)(\.)(?=\s)", re.MULTILINE)


def escape(text: str, limit: int | None = None) -> str:
    """Markdown that shows exactly `text`, cut with an ellipsis if it would take more than `limit`."""
    escaped = _FORMATTING.sub(r"\\\g<0>", text)
    escaped = _LINE_START.sub(r"\1\3\\\2\4", escaped)
    if limit is None or length(escaped) <= limit:
        return escaped
    # Half an escape would leave a stray backslash.
    return re.sub(r"(?<!\\)((?:\\\\)*)\\…$", r"\1…", clip(escaped, limit))


def unescape(markdown: str) -> str:
    return re.sub(r"\\(.)", r"\1", markdown)


def length(text: str) -> int:
    """The length in UTF-16 units: the larger of the two ways to count an emoji, so safe under either."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clip(text: str, limit: int) -> str:
    """For places that show no Markdown, such as labels and alt text."""
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le", "surrogatepass")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def one_line(text: str) -> str:
    return " ".join(text.split())
