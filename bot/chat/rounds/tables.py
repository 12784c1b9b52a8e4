"""A tournament's table as a message, a page at a time."""

from typing import Any

import discord
from discord.utils import format_dt, utcnow

from bot.chat.markup import escape
from bot.chat.responding import view_of
from bot.chat.rounds import phrases
from bot.chat.rounds.card import OPEN, RESOLVED, Button
from bot.chat.rounds.controls import button
from bot.rounds.records import Tournament
from bot.rounds.results import Table
from bot.rounds.standings import Places, Record, Total

PAGE = 20
LEADERS = 10
_NO_SCORES = "Nobody has a score yet. Scores come when a round that two or more answered is resolved."
_MOST_WINNERS_NAMED = 5


def peer_line(place: int, record: Record, total: Total) -> str:
    rounds = phrases.count(total.rounds, "round")
    return f"**{place}** · {phrases.name(record.person)} **{phrases.peer(total.sum)}** ({rounds})"


def _lines(places: Places, asker_id: int | None = None) -> list[str]:
    lines = [
        peer_line(place, record, record.peer) + " ← you" * (record.person.id == asker_id)
        for place, record in places
    ]
    return lines or [_NO_SCORES]


def place_button(tournament: Tournament, mark: str = "") -> Button:
    return button("My place", "place", tournament.id, mark)


def leaders(table: Table) -> discord.Embed:
    """The top of the table, to go under a result."""
    more = len(table.places) - LEADERS
    lines = [*_lines(table.places[:LEADERS]), *[f"…and {more:,} more."] * (more > 0)]
    title = f"Standings after {phrases.count(table.resolved, 'round')}"
    return discord.Embed(title=title, description="\n".join(lines), colour=OPEN)


def page_of(table: Table, user_id: int) -> int | None:
    return next(
        (at // PAGE for at, (_, record) in enumerate(table.places) if record.person.id == user_id), None
    )


def _winners(table: Table) -> list[str]:
    names = [phrases.name(record.person) for place, record in table.places if place == 1]
    if not table.tournament.ended_at or not 0 < len(names) <= _MOST_WINNERS_NAMED:
        return []
    return [f"## {'Joint winners' if names[1:] else 'Winner'}: {', '.join(names)}"]


def table_page(
    table: Table, page: int = 0, asker_id: int | None = None
) -> tuple[discord.Embed, list[Button]]:
    """With the buttons that turn it."""
    tournament, last = table.tournament, max(len(table.places) - 1, 0) // PAGE
    page, resolved = min(page, last), f"{table.resolved:,} of {phrases.count(table.rounds, 'round')}"
    lines = [
        f"**{escape(tournament.name)}**",
        *_winners(table),
        *_lines(table.places[page * PAGE :][:PAGE], asker_id),
        f"\n{resolved} resolved, as of {format_dt(utcnow(), 'f')}.",
    ]
    embed = discord.Embed(description="\n".join(lines), colour=RESOLVED if tournament.ended_at else OPEN)
    embed.set_author(name=f"Tournament · {'final table' if tournament.ended_at else 'standings'}")
    pages = f" Page {page + 1} of {last + 1}." * bool(last)
    embed.set_footer(text=f"The sum of peer scores. Higher is better.{pages}")
    turns = {"Previous": page - 1, "Next": page + 1}
    return embed, [
        button(label, "page", f"{tournament.id}-{to}") for label, to in turns.items() if 0 <= to <= last
    ]


def posted_table(table: Table, mark: str) -> dict[str, Any]:
    embed, turns = table_page(table)
    return {"embeds": [embed], "view": view_of(*turns, place_button(table.tournament, mark))}
