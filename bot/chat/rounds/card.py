"""A round's card, its last call and its reminder. None is given an answer, so none can show one."""

from typing import Any

import discord
from discord.utils import format_dt

from bot.chat.markup import escape
from bot.chat.responding import view_of
from bot.chat.rounds import phrases
from bot.chat.rounds.controls import button
from bot.rounds import limits
from bot.rounds.records import Kind, Round

Button = discord.ui.Button[discord.ui.View]

OPEN, REVEALED, RESOLVED = discord.Colour(0x2F5FD0), discord.Colour(0xC2410C), discord.Colour(0x2E8B57)


def headed(round_: Round, state: str, colour: discord.Colour, lines: list[str]) -> discord.Embed:
    embed = discord.Embed(description="\n".join([phrases.question(round_), *lines]), colour=colour)
    labels = (f"Round {round_.number}", state, round_.tournament_name)
    return embed.set_author(name=" · ".join(filter(None, labels)))


def _answer_button(round_: Round, mark: str) -> Button:
    return button("Answer", "answer", round_.id, mark, discord.ButtonStyle.primary)


def resolve_button(round_: Round, mark: str) -> Button:
    return button("Correct" if round_.resolution else "Resolve", "resolve", round_.id, mark)


def next_steps(round_: Round, mark: str) -> list[Button]:
    """After a reveal."""
    can_ask_again = not round_.resolution and round_.asking < limits.ASKINGS
    return [resolve_button(round_, mark), *[button("Ask again", "again", round_.id, mark)] * can_ask_again]


def upkeep_buttons(round_: Round, mark: str = "") -> list[Button]:
    return [button("Edit", "edit", round_.id, mark), button("Delete", "delete", round_.id, mark)]


def _task(round_: Round) -> list[str]:
    match round_.kind:
        case Kind.CHANCE:
            return ["Give your chance of yes."]
        case Kind.RANGE:
            return [f"Give your 90% range{round_.unit and f' ({escape(round_.unit)})'}."]
        case Kind.DATE:
            return ["Give your 90% range of dates."]
        case Kind.CHOICE:
            return ["Give a chance to each:", *(f"• {escape(option)}" for option in round_.options)]


def _while_sealed(round_: Round) -> list[str]:
    answers = phrases.count(round_.answer_count, "answer")
    state = f"\n**{answers}** so far, sealed until the reveal."
    if round_.asking > 1:
        state = f"\n**Second thoughts?** The {answers} so far stand unless changed. Changes are sealed."
    return [
        *_task(round_),
        state,
        *["The truth is sealed too, and comes with the reveal."] * bool(round_.sealed),
    ]


def card(round_: Round, mark: str = "") -> dict[str, Any]:
    if round_.revealed_at is None:
        state, colour, lines = "open" if round_.asking == 1 else "asked again", OPEN, _while_sealed(round_)
        buttons = [_answer_button(round_, mark), button("Reveal", "reveal", round_.id, mark)]
    else:
        shown = round_.reveal_message_id
        revealed = f"[revealed]({phrases.link(round_, shown)})" if shown else "revealed"
        answers = phrases.count(round_.answer_count, "answer")
        state, colour = ("resolved", RESOLVED) if round_.resolution else ("revealed", REVEALED)
        lines = [f"{answers}, {revealed} {format_dt(round_.revealed_at, 'R')}."]
        lines += [f"Outcome: **{phrases.outcome(round_)}**"] if round_.resolution else []
        buttons = [button("Results", "results", round_.id, mark), *next_steps(round_, mark)]
    lines = [*phrases.criteria(round_), *lines, *phrases.times(round_)]
    if round_.edited_at:
        lines.append(f"*Edited {format_dt(round_.edited_at, 'R')}, after answers had come in.*")
    embed = headed(round_, state, colour, lines)
    if round_.opener:
        embed.set_footer(text=f"Opened by {round_.opener.name}")
    return {"embeds": [embed], "view": view_of(*buttons, *upkeep_buttons(round_, mark))}


def last_call(round_: Round, mark: str) -> dict[str, Any]:
    assert round_.closes_at is not None
    closes, answers = format_dt(round_.closes_at, "R"), phrases.count(round_.answer_count, "answer")
    content = f"Round {round_.number} closes {closes}, with {answers} so far: {phrases.question(round_)}"
    return {"content": content, "view": view_of(_answer_button(round_, mark))}


def reminder(round_: Round, mark: str) -> dict[str, Any]:
    """In the channel, since Discord's terms forbid an unasked DM. It is the one message that pings."""
    assert round_.opener is not None
    opener = discord.Object(round_.opener.id)
    return {
        "content": f"<@{opener.id}>, the truth is due in round {round_.number}: {phrases.question(round_)}",
        "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=[opener]),
        "view": view_of(resolve_button(round_, mark)),
    }
