"""A round's card and its reminder. Neither is given an answer, so neither can show one."""

from typing import Any

import discord

from bot.chat.markup import escape
from bot.chat.responding import view_of
from bot.chat.rounds import phrases
from bot.chat.rounds.controls import button
from bot.rounds.records import Kind, Round

OPEN, REVEALED, RESOLVED = discord.Colour(0x2F5FD0), discord.Colour(0xC2410C), discord.Colour(0x2E8B57)


def headed(round_: Round, state: str, colour: discord.Colour, lines: list[str]) -> discord.Embed:
    embed = discord.Embed(description="\n".join([phrases.question(round_), *lines]), colour=colour)
    return embed.set_author(name=f"Round {round_.number} · {state}")


def resolve_button(round_: Round, mark: str) -> discord.ui.Button[discord.ui.View]:
    return button("Correct" if round_.resolution else "Resolve", "resolve", round_.id, mark)


def card(round_: Round, mark: str = "") -> dict[str, Any]:
    answers = phrases.count(round_.answer_count, "answer")
    due = (
        [f"The truth is due {phrases.moment(round_.due_at)}."]
        if round_.due_at and not round_.resolution
        else []
    )
    if round_.revealed_at is None:
        unit = f" ({escape(round_.unit)})" if round_.unit else ""
        lines = [
            "Give your chance of yes." if round_.kind is Kind.CHANCE else f"Give your 90% range{unit}.",
            f"\n**{answers}** so far, sealed until the reveal.",
            f"Closes {phrases.moment(round_.closes_at)}."
            if round_.closes_at
            else "Open until it is revealed.",
        ]
        embed = headed(round_, "open", OPEN, lines + due)
        buttons = [
            button("Answer", "answer", round_.id, mark, discord.ButtonStyle.primary),
            button("Reveal", "reveal", round_.id, mark),
        ]
    else:
        shown = round_.reveal_message_id
        revealed = f"[revealed]({phrases.link(round_, shown)})" if shown else "revealed"
        lines = [f"{answers}, {revealed} {discord.utils.format_dt(round_.revealed_at, 'R')}."]
        if round_.resolution:
            embed = headed(round_, "resolved", RESOLVED, [*lines, f"Outcome: **{phrases.outcome(round_)}**"])
        else:
            embed = headed(round_, "revealed", REVEALED, lines + due)
        buttons = [button("Results", "results", round_.id, mark), resolve_button(round_, mark)]
    if round_.opener:
        embed.set_footer(text=f"Opened by {round_.opener.name}")
    return {"embeds": [embed], "view": view_of(*buttons)}


def reminder(round_: Round, mark: str) -> dict[str, Any]:
    """In the channel, since Discord's terms forbid an unasked DM. It is the one message that pings."""
    assert round_.opener is not None
    opener = discord.Object(round_.opener.id)
    return {
        "content": f"<@{opener.id}>, the truth is due in round {round_.number}: {phrases.question(round_)}",
        "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=[opener]),
        "view": view_of(resolve_button(round_, mark)),
    }
