"""The private form in which a member gives, sees and changes their answer."""

from collections.abc import Mapping

import discord
from discord.utils import utcnow

from bot.chat.flood import wait_turn
from bot.chat.forms import show_modal, submitted, text_field
from bot.chat.markup import escape, one_line
from bot.chat.responding import say, think, view_of
from bot.chat.rounds import phrases
from bot.chat.rounds.access import held_round
from bot.chat.rounds.controls import Draft, Pick, button, control_id, draft_in
from bot.chat.rounds.desk import count_form, desk_of, explained, person, promptly
from bot.chat.rounds.typed import to_read
from bot.limits import MESSAGE_CHARACTERS
from bot.rounds import queries, reading, rules, store
from bot.rounds.limits import REASON_CHARACTERS
from bot.rounds.records import Entry, Forecast, Kind, Round

#: The first field's label and hint.
_ASKED = {
    Kind.CHANCE: ("Your chance of yes", "Such as 30%, 0.3, 1:4 or 1 in 40; or any /ask message"),
    Kind.RANGE: ("Your 90% range", "Such as 20 to 60, or any /ask message"),
    Kind.DATE: ("Your 90% range of dates", "Such as March to June, or 2030 to 2035; or any /ask message"),
    Kind.CHOICE: ("Your chances", "Put a percentage after each. Any left blank share what remains"),
}
_WHY = "Optional. Shown with your name at the reveal"


async def _own_entry(interaction: discord.Interaction, round_id: str) -> Entry | None:
    return await desk_of(interaction).database.read(queries.own_entry, interaction.user.id, int(round_id))


async def show_form(interaction: discord.Interaction, round_id: str) -> None:
    async with promptly():
        round_, own = await held_round(interaction, int(round_id)), await _own_entry(interaction, round_id)
    rules.check_may_answer(round_, interaction.user.id, utcnow())
    heading = [phrases.question(round_), *phrases.criteria(round_)]
    values = {"estimate": "\n".join(f"{option}: " for option in round_.options)}
    if own:
        heading.append(f"Your answer so far: {phrases.estimate(own.estimate, round_)}")
        values = {"estimate": own.text, "reason": own.reason}
    values = draft_in(interaction) or values
    label, hint = _ASKED[round_.kind]
    hint = f"In {round_.unit}. {hint}" if round_.unit else hint
    await show_modal(
        interaction,
        f"Your answer to round {round_.number}",
        control_id("answered", round_id),
        discord.ui.TextDisplay("\n".join(heading)),
        text_field(
            "estimate", label, hint, values, MESSAGE_CHARACTERS, required=True, long=bool(round_.options)
        ),
        text_field("reason", "Why?", _WHY, values, REASON_CHARACTERS, long=True),
    )


async def take_form(interaction: discord.Interaction, round_id: str) -> None:
    await _save(interaction, round_id, submitted(interaction))


async def take_pick(interaction: discord.Interaction, argument: str) -> None:
    pick = Pick.of(argument)
    await _save(interaction, pick.argument, draft_in(interaction), pick)


async def take_narrower(interaction: discord.Interaction, argument: str) -> None:
    round_id, _, estimate = argument.partition("/")
    async with promptly():
        own = await _own_entry(interaction, round_id)
    await _save(interaction, round_id, {"estimate": estimate, "reason": own.reason if own else ""})


async def _unchanged_dates(
    interaction: discord.Interaction, round_: Round, values: Mapping[str, str]
) -> Forecast | None:
    """The form comes filled with `3 to 9 months` or `by June`, which would mean other dates by now."""
    own = await _own_entry(interaction, str(round_.id)) if round_.kind is Kind.DATE else None
    if own is None or own.text != to_read(values.get("estimate", "")):
        return None
    return Forecast(own.text, "You left the words as they were, so they keep their dates.", own.estimate)


async def _save(
    interaction: discord.Interaction, round_id: str, values: Mapping[str, str], pick: Pick | None = None
) -> None:
    now, draft = utcnow(), Draft("answer", round_id, values)
    await think(interaction, in_place=interaction.type is discord.InteractionType.component)
    async with explained(interaction, draft, saving=True):
        count_form(interaction)
        round_ = await held_round(interaction, int(round_id))
        rules.check_may_answer(round_, interaction.user.id, now)
        await wait_turn(interaction)
        forecast = await _unchanged_dates(interaction, round_, values) or draft.read(
            lambda typed, at: reading.read_forecast(
                "estimate", to_read(typed.get("estimate", "")), round_, at
            ),
            pick,
        )
        entry = Entry(person(interaction), now, forecast.text, forecast.estimate, values.get("reason", ""))
        # Worded first, so that nothing can fail between the saving and the telling.
        lines = [phrases.bold_estimate(entry.estimate, round_), escape(one_line(forecast.reading), 1_000)]
        lines += ["If you are surer than that, pick a narrower range."] * bool(forecast.narrower)
        lines.append(f"-# Round {round_.number}. Only you can see it until the reveal.")
        narrower = (button(text, "narrow", f"{round_id}/{text}") for text in dict.fromkeys(forecast.narrower))
        view = view_of(*narrower, button("Change", "answer", round_id))
        changed = await desk_of(interaction).database.write(store.answer, round_, entry)
        await say(
            interaction, ("Changed to " if changed else "Saved: ") + "\n".join(lines), embeds=[], view=view
        )
