"""The private form in which a member gives, sees and changes their answer."""

from collections.abc import Mapping
from functools import partial

import discord
from discord.utils import utcnow

from bot.chat.flood import wait_turn
from bot.chat.forms import show_modal, submitted, text_field
from bot.chat.markup import escape, one_line
from bot.chat.reading import question_in
from bot.chat.responding import say, think, view_of
from bot.chat.rounds import phrases
from bot.chat.rounds.access import held_round
from bot.chat.rounds.controls import Draft, Pick, button, control_id, draft_in
from bot.chat.rounds.desk import count_form, desk_of, explained, person, promptly
from bot.limits import MESSAGE_CHARACTERS
from bot.rounds import queries, reading, rules, store
from bot.rounds.limits import REASON_CHARACTERS
from bot.rounds.records import Entry, Kind, Round


async def _with_own_entry(interaction: discord.Interaction, round_id: int) -> tuple[Round, Entry | None]:
    round_ = await held_round(interaction, round_id)
    return round_, await desk_of(interaction).database.read(queries.own_entry, interaction.user.id, round_id)


async def show_form(interaction: discord.Interaction, round_id: str) -> None:
    round_, own = await promptly(_with_own_entry(interaction, int(round_id)))
    rules.check_open(round_, utcnow())
    values = draft_in(interaction) or ({"estimate": own.text, "reason": own.reason} if own else {})
    heading = phrases.question(round_)
    if own:
        heading += f"\nYour answer so far: {phrases.estimate(own.estimate, round_.unit)}"
    if round_.kind is Kind.CHANCE:
        label, hint = "Your chance of yes", "Such as 30%, 0.3, 1:4 or 1 in 40; or any /ask message"
    else:
        unit = f"In {round_.unit}. " if round_.unit else ""
        label, hint = "Your 90% range", f"{unit}Such as 20 to 60, or any /ask message"
    await show_modal(
        interaction,
        f"Your answer to round {round_.number}",
        control_id("answered", round_id),
        discord.ui.TextDisplay(heading),
        text_field("estimate", label, hint, values, MESSAGE_CHARACTERS, required=True),
        text_field(
            "reason",
            "Why?",
            "Optional. Shown with your name at the reveal",
            values,
            REASON_CHARACTERS,
            long=True,
        ),
    )


async def take_form(interaction: discord.Interaction, round_id: str) -> None:
    await _save(interaction, round_id, submitted(interaction))


async def take_pick(interaction: discord.Interaction, argument: str) -> None:
    pick = Pick.of(argument)
    await _save(interaction, pick.argument, draft_in(interaction), pick)


async def _save(
    interaction: discord.Interaction, round_id: str, values: Mapping[str, str], pick: Pick | None = None
) -> None:
    now = utcnow()
    await think(interaction, in_place=pick is not None)
    async with explained(interaction, Draft("answer", round_id, values), saving=True):
        count_form(interaction)
        round_ = await held_round(interaction, int(round_id))
        rules.check_open(round_, now)
        await wait_turn(interaction)
        text = question_in(values.get("estimate", ""), set())
        read = partial(reading.read_forecast, "Not saved", text, round_.kind, round_.unit)
        forecast = pick.among(read) if pick else read(now.replace(microsecond=0))
        entry = Entry(person(interaction), now, forecast.text, forecast.estimate, values.get("reason", ""))
        # Worded first, so that nothing can fail between the saving and the telling.
        confirmation = (
            f"{phrases.bold_estimate(entry.estimate, round_.unit)}\n"
            f"{escape(one_line(forecast.reading), 1_200)}\n"
            f"-# Round {round_.number}. Only you can see it until the reveal."
        )
        changed = await desk_of(interaction).database.write(store.answer, round_.guild_id, round_.id, entry)
        await say(
            interaction,
            f"{'Changed to' if changed else 'Saved:'} {confirmation}",
            embeds=[],
            view=view_of(button("Change", "answer", round_id)),
        )
