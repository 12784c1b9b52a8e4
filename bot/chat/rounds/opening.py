"""Opening a round: /round, and "Ask the group" under an answer."""

import re
from collections.abc import Mapping
from datetime import datetime
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.utils import utcnow

from bot.chat.flood import wait_turn
from bot.chat.forms import show_modal, submitted, text_field
from bot.chat.markup import escape, one_line
from bot.chat.question import moment_of, stamp, this_second
from bot.chat.reading import question_in
from bot.chat.responding import say, think, view_of
from bot.chat.rounds import phrases
from bot.chat.rounds.controls import Draft, Pick, control_id, draft_in
from bot.chat.rounds.courier import Fate
from bot.chat.rounds.desk import count_form, desk_of, explained, guild_id_of, person
from bot.chat.rounds.posting import check_can_post, way_in
from bot.limits import MESSAGE_CHARACTERS, UNIT_CHARACTERS
from bot.rounds import reading, store
from bot.rounds.limits import MOMENT_CHARACTERS, QUESTION_CHARACTERS
from bot.rounds.outbox import PostKind
from bot.rounds.records import Kind, Round
from bot.rounds.rules import Refused

CARD_REFUSED = "Discord wouldn't let me post in this channel, so the round was not opened."
CARD_LATER = "Its card will appear as soon as Discord takes it."
_CARD_DELAYS = {
    Fate.LATER: CARD_LATER,
    Fate.QUEUED: "I'll post its card as soon as I can.",
    Fate.BROKEN: "A bug of mine kept me from posting its card. It's in my log.",
}

_TAG = re.compile(r"<(?:[@#][!&]?|a?(?P<emoji>:\w+:))(?P<id>[0-9]{15,20})>")
_CLOSES = "When it reveals itself, such as: 10 min, 3 days, 2027-03-14 18:00 (UTC)"
_DUE = "When the truth will be known; you get one reminder then"
_BASELINE = "A rule of thumb to beat: any /ask message. The card doesn't show it"
_UNIT = "The unit of a number round, such as: km, $, people, %"


@app_commands.command(name="round", description="Ask the channel for estimates, sealed until the reveal")
@app_commands.describe(
    question="What should everyone estimate?",
    kind="Yes/no unless you say otherwise or give a unit",
    unit=_UNIT,
    closes=_CLOSES,
    due=_DUE,
    baseline=_BASELINE,
)
@app_commands.choices(
    kind=[
        app_commands.Choice(name="yes/no", value="chance"),
        app_commands.Choice(name="number", value="range"),
    ]
)
# Offered to user installs too, so that they are told why a round can't run there.
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
async def round_command(
    interaction: discord.Interaction,
    question: Range[str, 1, QUESTION_CHARACTERS],
    kind: str = "",
    unit: Range[str, 1, UNIT_CHARACTERS] = "",
    closes: Range[str, 1, MOMENT_CHARACTERS] = "",
    due: Range[str, 1, MOMENT_CHARACTERS] = "",
    baseline: Range[str, 1, MESSAGE_CHARACTERS] = "",
) -> None:
    # Spelled out now, since Discord won't say again whom a tag names when a draft comes back.
    typed = {
        "question": _as_seen(interaction, question),
        "unit": unit,
        "closes": closes,
        "due": due,
        "baseline": baseline,
    }
    values = {field: text.strip() for field, text in typed.items()}
    async with explained(interaction):
        chosen = Kind(kind or (Kind.RANGE if values["unit"] else Kind.CHANCE))
        await _open(interaction, chosen, this_second(), values)


async def show_form_again(interaction: discord.Interaction, argument: str) -> None:
    await show_form(interaction, *_unpacked(argument), draft_in(interaction))


async def take_form(interaction: discord.Interaction, argument: str) -> None:
    await _open(interaction, *_unpacked(argument), submitted(interaction))


async def take_pick(interaction: discord.Interaction, argument: str) -> None:
    pick = Pick.of(argument)
    await _open(interaction, *_unpacked(pick.argument), draft_in(interaction), pick)


def _packed(kind: Kind, asked_at: datetime) -> str:
    return f"{kind}-{stamp(asked_at)}"


def _unpacked(argument: str) -> tuple[Kind, datetime]:
    kind, seconds = argument.split("-")
    return Kind(kind), moment_of(seconds)


async def show_form(
    interaction: discord.Interaction, kind: Kind, asked_at: datetime, values: Mapping[str, str]
) -> None:
    hint = "Word it so that it can be settled later"
    fields = [
        text_field("question", "Question", hint, values, QUESTION_CHARACTERS, required=True, long=True),
        text_field("closes", "Closes", _CLOSES, values, MOMENT_CHARACTERS),
        text_field("due", "Truth due", _DUE, values, MOMENT_CHARACTERS),
        text_field("baseline", "Baseline", _BASELINE, values, MESSAGE_CHARACTERS, long=True),
    ]
    if kind is Kind.RANGE:
        fields.insert(1, text_field("unit", "Unit", _UNIT, values, UNIT_CHARACTERS))
    title = "Open a yes/no round" if kind is Kind.CHANCE else "Open a number round"
    await show_modal(interaction, title, control_id("opened", _packed(kind, asked_at)), *fields)


def _as_seen(interaction: discord.Interaction, question: str) -> str:
    """Discord sends a name or an emoji picked while typing as a tag, which escaping would show as digits."""
    resolved: Any = dict(interaction.data or {}).get("resolved", {})

    def spelled(tag: re.Match[str]) -> str:
        if tag["emoji"]:
            return tag["emoji"]
        if user := resolved.get("users", {}).get(tag["id"]):
            return f"@{user.get('global_name') or user['username']}"
        guild, tagged = interaction.guild, int(tag["id"])
        named = guild and (guild.get_role(tagged) or guild.get_channel_or_thread(tagged))
        return f"{tag[0][1]}{named.name}" if named else tag[0]

    return _TAG.sub(spelled, question)


def _read(
    interaction: discord.Interaction,
    kind: Kind,
    asked_at: datetime,
    values: Mapping[str, str],
    pick: Pick | None,
) -> Round:
    """The baseline is read as of `asked_at`, so that it is the answer that the opener saw."""
    now, channel = utcnow(), interaction.channel
    assert channel is not None
    unit = reading.read_unit(values.get("unit", ""))
    closes, due, baseline = (
        question_in(values.get(field, ""), set()) for field in ("closes", "due", "baseline")
    )
    parent_id = (
        channel.parent_id if isinstance(channel, discord.Thread) and not channel.is_private() else None
    )
    read_baseline = partial(reading.read_baseline, baseline, kind, unit)
    return Round(
        # A reading's button may be pressed twice, and opens one round.
        id=interaction.message.id if pick and interaction.message else interaction.id,
        guild_id=guild_id_of(interaction),
        channel_id=channel.id,
        audience_id=parent_id or channel.id,
        opener=person(interaction),
        question=one_line(_as_seen(interaction, values["question"])),
        kind=kind,
        opened_at=now,
        unit=unit,
        closes_at=reading.read_moment("Closes", closes, now),
        due_at=reading.read_moment("Truth due", due, now),
        baseline=pick.among(read_baseline) if pick else read_baseline(asked_at) if baseline else None,
    )


async def _open(
    interaction: discord.Interaction,
    kind: Kind,
    asked_at: datetime,
    values: Mapping[str, str],
    pick: Pick | None = None,
) -> None:
    # Private, because anyone can look up the options of a command that was answered in public.
    await think(interaction, in_place=pick is not None)
    async with explained(interaction, Draft("open", _packed(kind, asked_at), values), saving=True):
        count_form(interaction)
        check_can_post(interaction)
        desk = desk_of(interaction)
        await wait_turn(interaction)
        round_ = await desk.database.write(store.open_round, _read(interaction, kind, asked_at, values, pick))
        fate = await desk.courier.fate_of(round_.id, PostKind.CARD)
        if fate is Fate.REFUSED:
            raise Refused(CARD_REFUSED + way_in(interaction))
        what = "yes/no" if kind is Kind.CHANCE else "number"
        lines = [f"Round {round_.number} is open, as a {what} round."]
        if fate is not Fate.SENT:
            lines.append(_CARD_DELAYS[fate])
        if round_.baseline:
            shown = phrases.bold_estimate(round_.baseline.estimate, round_.unit)
            lines.append(f"Baseline, kept off the card: {shown}")
            lines.append(f"-# {escape(one_line(round_.baseline.reading), 1_000)}")
        await say(interaction, "\n".join(lines), embeds=[], view=view_of())
