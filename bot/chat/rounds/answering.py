"""The private form in which a member gives, sees and changes their answer."""

import discord
from discord.utils import utcnow

from bot.chat.markup import escape, one_line
from bot.chat.reading import question_in
from bot.chat.responding import view_of
from bot.chat.rounds import phrases
from bot.chat.rounds.controls import Draft, button, draft_in, show_modal, submitted, text_field
from bot.chat.rounds.desk import desk_of, explained, holder, person, promptly, say, think
from bot.limits import MESSAGE_CHARACTERS
from bot.rounds import queries, reading, rules, store
from bot.rounds.limits import REASON_CHARACTERS
from bot.rounds.records import Entry, Kind


async def show_form(interaction: discord.Interaction, round_id: str) -> None:
    database = desk_of(interaction).database
    round_, own = await promptly(database.read(queries.own_entry, holder(interaction), int(round_id)))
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
        "answered",
        round_id,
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
    now, values = utcnow(), submitted(interaction)
    await think(interaction)
    async with explained(interaction, Draft("answer", round_id, values), saving=True):
        database, member = desk_of(interaction).database, holder(interaction)
        round_ = await database.read(queries.find, member, int(round_id))
        rules.check_open(round_, now)
        text = question_in(values["estimate"], set())
        forecast = reading.read_forecast("Not saved", text, round_.kind, round_.unit, now)
        entry = Entry(person(interaction), now, text, forecast.estimate, values.get("reason", ""))
        changed = await database.write(store.answer, member.guild_id, round_.id, entry)
        await say(
            interaction,
            f"{'Changed to' if changed else 'Saved:'} {phrases.bold_estimate(entry.estimate, round_.unit)}\n"
            f"{escape(one_line(forecast.reading), 1_200)}\n"
            f"-# Round {round_.number}. Only you can see it until the reveal.",
            view=view_of(button("Change", "answer", round_id)),
        )
