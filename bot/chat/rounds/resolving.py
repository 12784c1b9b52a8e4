"""Resolving a round, and correcting a resolution."""

from collections.abc import Awaitable, Mapping
from dataclasses import replace

import discord
from discord import app_commands

from bot.chat.flood import wait_turn
from bot.chat.forms import show_modal, submitted, text_field
from bot.chat.responding import think
from bot.chat.rounds import finding, phrases
from bot.chat.rounds.access import held_round, moderates
from bot.chat.rounds.controls import Draft, Pick, control_id, draft_in
from bot.chat.rounds.desk import count_form, desk_of, explained, person, promptly
from bot.chat.rounds.revealing import announce
from bot.chat.rounds.typed import clock_of, time_in, to_read, zone_note
from bot.rounds import reading, rules, store
from bot.rounds.debts import PostKind
from bot.rounds.limits import MOMENT_CHARACTERS, QUESTION_CHARACTERS
from bot.rounds.records import Kind, Outcome, Resolution, Round
from bot.rounds.times import Clock

_CHOICES: dict[Kind, dict[str, str]] = {
    Kind.CHANCE: {Outcome.YES: "Yes", Outcome.NO: "No"},
    Kind.RANGE: {Outcome.NUMBER: "The value below"},
    Kind.DATE: {Outcome.DAY: "On the date below", Outcome.NOT_BY: "Not by the date below"},
}
_AS_OF = "Optional. Later answers and changes don't count. Such as: 2 hours ago, yesterday 6pm"


@app_commands.command(name="resolve", description="Say how a round turned out, or correct its resolution")
@app_commands.rename(which="round")
@app_commands.describe(which=finding.ROUND_HINT)
@app_commands.autocomplete(which=finding.complete_round)
@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
async def resolve_command(
    interaction: discord.Interaction, which: app_commands.Range[str, 1, QUESTION_CHARACTERS]
) -> None:
    async with explained(interaction):
        await _show_form(interaction, finding.round_meant(interaction, which))


async def show_form(interaction: discord.Interaction, argument: str) -> None:
    await _show_form(interaction, held_round(interaction, int(argument.partition("-")[0])))


def _choices(round_: Round) -> dict[str, str]:
    """An option goes by its name, since options can be reordered while the form is open."""
    own = _CHOICES.get(round_.kind) or {f"“{option}”": option for option in round_.options}
    return own | {Outcome.ANNULLED: "Annulled"}


def _value_field(round_: Round, values: Mapping[str, str]) -> list[discord.ui.Item[discord.ui.Modal]]:
    if round_.kind is Kind.DATE:
        return [
            text_field("value", "Date", "Such as: 14 March 2027, yesterday, 1889", values, MOMENT_CHARACTERS)
        ]
    hint = f"In {round_.unit}" if round_.unit else "One number"
    return (
        [text_field("value", "True value", hint, values, MOMENT_CHARACTERS)]
        if round_.kind is Kind.RANGE
        else []
    )


async def _show_form(interaction: discord.Interaction, meant: Awaitable[Round]) -> None:
    async with promptly():
        round_, clock = await meant, await clock_of(interaction)
    rules.check_in_charge(round_, interaction.user.id, "resolve", moderator=moderates(interaction, round_))
    heading = [phrases.question(round_), *phrases.criteria(round_)]
    values = {"outcome": (Outcome.DAY if round_.kind is Kind.DATE else Outcome.NUMBER).value}
    if round_.resolution:
        heading.append(f"Now resolved: **{phrases.outcome(round_)}**")
        values["as of"] = clock.written(round_.resolution.as_of)
    elif round_.revealed_at is None:
        heading.append("This round is still sealed. Resolving it also reveals it.")
    values = draft_in(interaction) or values
    options = [
        discord.SelectOption(label=label, value=str(value), default=value == values.get("outcome"))
        for value, label in _choices(round_).items()
    ]
    await show_modal(
        interaction,
        f"{'Correct' if round_.resolution else 'Resolve'} round {round_.number}",
        control_id("resolved", f"{round_.id}-{round_.resolution_version}"),
        discord.ui.TextDisplay("\n".join(heading)),
        discord.ui.Label(
            text="Outcome", component=discord.ui.Select(custom_id="outcome", options=options, required=True)
        ),
        *_value_field(round_, values),
        text_field("as of", "As of", _AS_OF, values, MOMENT_CHARACTERS),
    )


def _read(round_: Round, clock: Clock, values: Mapping[str, str]) -> Resolution:
    chosen = values["outcome"]
    if chosen == Outcome.ANNULLED:
        return Resolution(Outcome.ANNULLED)
    earlier = round_.resolution.as_of if round_.resolution else None
    as_of = clock.read("as of", time_in(values.get("as of", "")), earlier, past=True)
    truth = {Kind.CHANCE: chosen, Kind.CHOICE: chosen[1:-1]}.get(round_.kind) or to_read(
        values.get("value", "")
    )
    if not truth:
        raise rules.Refused(
            f"Give the {'date' if round_.kind is Kind.DATE else 'true value'}, or choose Annulled."
        )
    found = reading.read_truth("value", truth, round_, clock.local, not_by=chosen == Outcome.NOT_BY)
    return replace(found, as_of=as_of)


async def take_form(interaction: discord.Interaction, argument: str) -> None:
    await _resolve(interaction, argument, submitted(interaction))


async def take_pick(interaction: discord.Interaction, argument: str) -> None:
    pick = Pick.of(argument)
    await _resolve(interaction, pick.argument, draft_in(interaction), pick)


async def _resolve(
    interaction: discord.Interaction, argument: str, values: Mapping[str, str], pick: Pick | None = None
) -> None:
    round_id, seen_version = map(int, argument.split("-"))
    await think(interaction, in_place=pick is not None)
    draft = Draft("resolve", argument, values)
    async with explained(interaction, draft, saving=True):
        count_form(interaction)
        seen, clock = await held_round(interaction, round_id), await clock_of(interaction)
        await wait_turn(interaction)
        round_ = await desk_of(interaction).database.write(
            store.resolve,
            seen.guild_id,
            round_id,
            draft.read(lambda typed, _: _read(seen, clock, typed), pick),
            person(interaction),
            clock.now,
            seen_version=seen_version,
            moderator=moderates(interaction, seen),
        )
        kind = PostKind.REVEAL if round_.sealed and round_.resolution_version == 1 else PostKind.RESOLUTION
        await announce(interaction, round_, kind, "\n".join(zone_note(clock)))
