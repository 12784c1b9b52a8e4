"""Keeps people's text as text in Discord's Markdown."""

import re

# Discord drops a backslash before any punctuation. `discord.utils.escape_markdown` is not enough: it
# leaves mentions, timestamps and links live, and can't be undone exactly.
_FORMATTING = re.compile(
    r"""
    [\\*_~|`<\[@:/]                             # one class first keeps the scan quick
    (?: (?<![@:/])
      | (?<=@) (?=everyone|here)
      | (?<=:) (?=//|[\w+-]+:)                  # a link, or an :emoji:
      | (?<=\.[a-zA-Z]{2}/) | (?<=\.(?i:com)/)  # an invite, which needs no scheme
    )
    """,
    re.VERBOSE,
)
# What comes before the mark of a quote, a heading or a list.
_BEFORE_BLOCK = re.compile(r"\s*(?:(?=[>#+-])|\d+(?=\.(?:\s|$)))")
_ESCAPED_TIME = re.compile(r"\\<t\\?:(-?\d{1,13}(?::[tTdDfFsSR])?>)")


def escape(text: str, limit: int | None = None) -> str:
    """Markdown that shows exactly `text`, cut with an ellipsis if it would take more than `limit`."""
    escaped = "\n".join(map(_escape_line, text.split("\n")))
    if limit is None or length(escaped) <= limit:
        return escaped
    # Half an escape would leave a stray backslash.
    return re.sub(r"(?<!\\)((?:\\\\)*)\\…$", r"\1…", clip(escaped, limit))


def escape_but_times(text: str, limit: int | None = None) -> str:
    """As `escape`, but Discord shows each `<t:…>` as a time, in the reader's own zone."""
    return _ESCAPED_TIME.sub(r"<t:\1", escape(text, limit))


def _escape_line(line: str) -> str:
    line = _FORMATTING.sub(lambda mark: "\\" + mark[0], line)
    block = _BEFORE_BLOCK.match(line)
    return f"{block[0]}\\{line[block.end() :]}" if block else line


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
