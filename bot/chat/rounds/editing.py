"""Editing a round."""

from collections.abc import Mapping
from typing import Any

import discord

from bot.chat.flood import wait_turn
from bot.chat.forms import show_modal, submitted
from bot.chat.markup import one_line
from bot.chat.responding import say, think, view_of
from bot.chat.rounds import phrases
from bot.chat.rounds.access import held_round, moderates
from bot.chat.rounds.controls import Draft, Pick, control_id, draft_in
from bot.chat.rounds.desk import count_form, desk_of, explained, promptly
from bot.chat.rounds.opening_form import field
from bot.chat.rounds.typed import as_seen, clock_of, options_in, time_in, zone_note
from bot.rounds import rules, upkeep
from bot.rounds.debts import PostKind
from bot.rounds.records import Round
from bot.rounds.times import Clock


def _editable(round_: Round, clock: Clock) -> dict[str, str]:
    """The form's fields, as the round has them now."""
    written = {
        "question": round_.question,
        "options": "\n".join(round_.options),
        "criteria": round_.criteria,
        "closes_at": clock.written(round_.closes_at),
        "due_at": clock.written(round_.due_at),
    }
    return {name.removesuffix("_at"): written[name] for name in upkeep.editable(round_, clock.now)}


async def show_form(interaction: discord.Interaction, round_id: str) -> None:
    async with promptly():
        round_, clock = await held_round(interaction, int(round_id)), await clock_of(interaction)
    rules.check_in_charge(round_, interaction.user.id, "edit", moderator=moderates(interaction, round_))
    current = _editable(round_, clock)
    fields = (field(name, draft_in(interaction) or current) for name in current)
    title = f"Edit round {round_.number} ({clock.zone or 'UTC'})"
    await show_modal(interaction, title, control_id("edited", round_id), *fields)


def _changes(
    interaction: discord.Interaction, round_: Round, clock: Clock, values: Mapping[str, str]
) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for name, text in values.items():
        if name in ("closes", "due"):
            changes[f"{name}_at"] = clock.read(name, time_in(text), getattr(round_, f"{name}_at"))
        else:
            changes[name] = (
                options_in(interaction, text) if name == "options" else one_line(as_seen(interaction, text))
            )
    return changes


async def take_form(interaction: discord.Interaction, round_id: str) -> None:
    await _edit(interaction, round_id, submitted(interaction))


async def take_pick(interaction: discord.Interaction, argument: str) -> None:
    pick = Pick.of(argument)
    await _edit(interaction, pick.argument, draft_in(interaction), pick)


async def _edit(
    interaction: discord.Interaction, round_id: str, values: Mapping[str, str], pick: Pick | None = None
) -> None:
    await think(interaction, in_place=pick is not None)
    draft = Draft("edit", round_id, values, keeps_blanks=True)
    async with explained(interaction, draft, saving=True):
        count_form(interaction)
        desk, seen = desk_of(interaction), await held_round(interaction, int(round_id))
        clock, moderator = await clock_of(interaction), moderates(interaction, seen)
        await wait_turn(interaction)
        changes = draft.read(lambda typed, _: _changes(interaction, seen, clock, typed), pick)
        round_ = await desk.database.write(
            upkeep.edit, seen.guild_id, seen.id, changes, interaction.user.id, clock.now, moderator=moderator
        )
        await desk.courier.fate_of(round_.id, PostKind.CARD)
        noted = " Its card says so, since it has answers." * bool(round_.answer_count)
        lines = [f"Round {round_.number} is edited.{noted}", *phrases.times(round_), *zone_note(clock)]
        await say(interaction, "\n".join(lines), embeds=[], view=view_of())
