"""A round's answers as a list that fits a message, however many there are."""

import io
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import discord

from bot.chat import sizes
from bot.chat.markup import escape_but_times, length
from bot.chat.rounds import phrases
from bot.render.timestamps import with_dates
from bot.rounds import words
from bot.rounds.records import Entry, Round

#: An answer with its note.
Row = tuple[Entry, str]

#: More than this would bury a channel on a phone, so the whole list goes in a file.
MOST_LISTED = 15
_NOTE_ROOM = 80


def _ends(count: int, line_at: Callable[[int], str], room: int) -> tuple[list[str], list[str]]:
    """The first and the last lines, taken by turns for as long as they fit in `room` characters."""
    first: list[str] = []
    last: list[str] = []
    for taken in range(min(count, MOST_LISTED)):
        end, index = (last, count - 1 - len(last)) if taken % 2 else (first, len(first))
        line = line_at(index)
        room -= length(line) + 1
        if room < 0:
            break
        end.append(line)
    return first, last[::-1]


def _size(embed: discord.Embed) -> int:
    return sum(
        length(text or "") for text in (embed.title, embed.description, embed.author.name, embed.footer.text)
    )


def with_list(
    head: discord.Embed,
    round_: Round,
    title: str,
    rows: list[Row],
    *,
    truth: float | None = None,
    places: Mapping[Entry, int],
    key: str = "",
    after: Sequence[discord.Embed] = (),
) -> dict[str, Any]:
    """`head`, any `key`, each answer with its note and any place in the chart, and `after`.

    If they don't all fit, a file holds every one.
    """

    def place(index: int) -> str:
        return f"({places[rows[index][0]]}) " if rows[index][0] in places else ""

    def marked_up(index: int) -> str:
        entry, note = rows[index]
        estimate = phrases.bold_estimate(entry.estimate, round_, truth, brief=True)
        return (
            f"{place(index)}{phrases.name(entry.author)}: {estimate}{note and ' · '}{escape_but_times(note)}"
        )

    def plain(index: int) -> str:
        entry, note = rows[index]
        estimate = words.estimate(entry.estimate, round_, truth)
        return f"{place(index)}{entry.author.name}: {estimate}{note and ' · '}{with_dates(note)}"

    if not rows:
        return {"embeds": [head, *after], "files": []}
    used = length(title + key) + sum(map(_size, (head, *after)))
    room = min(sizes.EMBED_DESCRIPTION - length(key), sizes.EMBED_TOTAL - used) - _NOTE_ROOM
    first, last = _ends(len(rows), marked_up, room)
    files = []
    if left_out := len(rows) - len(first) - len(last):
        whole = "\n".join(map(plain, range(len(rows))))
        name = f"round-{round_.number}-{title.split()[0].lower()}.txt"
        files.append(discord.File(io.BytesIO(whole.encode("utf-8-sig")), name))
        first.append(f"…{left_out:,} more. The attached file has all {len(rows):,}.")
    listed = discord.Embed(
        title=title, description="\n".join([key, *first, *last]).lstrip(), colour=head.colour
    )
    return {"embeds": [head, listed, *after], "files": files}
