"""Revealing a round, resolving it, and correcting a resolution."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.utils import utcnow

from bot.chat import sizes
from bot.chat.flood import wait_turn
from bot.chat.forms import show_modal, submitted, text_field
from bot.chat.markup import clip
from bot.chat.reading import question_in
from bot.chat.responding import boundary, say, think, view_of
from bot.chat.rounds import phrases
from bot.chat.rounds.access import held_round, moderates, thorough_viewer, viewer
from bot.chat.rounds.controls import Draft, button, control_id, draft_in
from bot.chat.rounds.courier import Courier, Fate
from bot.chat.rounds.desk import count_form, desk_of, explained, person, promptly
from bot.render.timestamps import with_dates
from bot.rounds import queries, reading, rules, store
from bot.rounds.errors import StoreError
from bot.rounds.limits import MOMENT_CHARACTERS, QUESTION_CHARACTERS
from bot.rounds.outbox import PostKind
from bot.rounds.records import Kind, Outcome, Round, Viewer

_CHOICES = {
    Outcome.YES: "Yes",
    Outcome.NO: "No",
    Outcome.NUMBER: "The value below",
    Outcome.ANNULLED: "Annulled",
}
_AFTERWARDS = {
    Fate.SENT: "",
    Fate.LATER: " I'll post it as soon as Discord lets me.",
    Fate.QUEUED: " I'll post it as soon as I can.",
    Fate.BROKEN: " A bug of mine kept me from posting it. It's in my log, and nothing is lost.",
    Fate.REFUSED: " Discord wouldn't let me post it in the round's channel, but nothing is lost.",
}
_BETWEEN = " · "


async def _announce(
    interaction: discord.Interaction, courier: Courier, round_: Round, kind: PostKind, done: str
) -> None:
    fate = await courier.fate_of(round_.id, kind)
    buttons = [] if fate is Fate.SENT else [button("Results", "results", round_.id)]
    await say(interaction, f"Round {round_.number} is {done}.{_AFTERWARDS[fate]}", view=view_of(*buttons))


async def reveal(interaction: discord.Interaction, round_id: str) -> None:
    await think(interaction)
    async with explained(interaction, saving=True):
        desk, round_ = desk_of(interaction), await held_round(interaction, int(round_id))
        moderator = moderates(interaction, round_)
        await desk.database.write(
            store.reveal, round_.guild_id, round_.id, interaction.user.id, utcnow(), moderator=moderator
        )
        await _announce(interaction, desk.courier, round_, PostKind.REVEAL, "revealed")


@app_commands.command(name="resolve", description="Say how a round turned out, or correct its resolution")
@app_commands.rename(which="round")
@app_commands.describe(which="Its number, or words from its question")
@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
async def resolve_command(
    interaction: discord.Interaction, which: app_commands.Range[str, 1, QUESTION_CHARACTERS]
) -> None:
    async with explained(interaction):
        found = await promptly(_meant(interaction, which))
        if not found:
            raise rules.Refused(queries.NO_SUCH_ROUND)
        if len(found) > 1:
            raise rules.Refused(
                "More than one round has those words. Pick one from the list, or give its number."
            )
        await _show_form(interaction, found[0])


@resolve_command.autocomplete("which")
async def _complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    async with boundary(interaction):
        with suppress(StoreError, rules.Refused):
            return [
                app_commands.Choice(
                    name=clip(f"{each.number}{_BETWEEN}{with_dates(each.question)}", sizes.CHOICE),
                    value=str(each.number),
                )
                for each in await promptly(_search(interaction, viewer(interaction), typed))
            ]
    return []


def _words(typed: str) -> str:
    """Editing a picked choice sends its whole name back."""
    return typed.partition(_BETWEEN)[0].strip().removeprefix("#")


async def _search(interaction: discord.Interaction, member: Viewer, typed: str) -> list[Round]:
    return await desk_of(interaction).database.read(
        queries.search, member, _words(typed), sizes.CHOICES_SHOWN
    )


async def _meant(interaction: discord.Interaction, typed: str) -> list[Round]:
    async def among(member: Viewer) -> list[Round]:
        found, words = await _search(interaction, member, typed), _words(typed)
        # A mistyped number must not reach another round whose question has those digits.
        return [each for each in found if not words.isdecimal() or str(each.number) == words]

    return await among(viewer(interaction)) or await among(await thorough_viewer(interaction))


async def show_form(interaction: discord.Interaction, round_id: str) -> None:
    await _show_form(interaction, await promptly(held_round(interaction, int(round_id))))


async def _show_form(interaction: discord.Interaction, round_: Round) -> None:
    rules.check_in_charge(round_, interaction.user.id, "resolve", moderator=moderates(interaction, round_))
    heading = phrases.question(round_)
    values = {"outcome": Outcome.NUMBER.value}
    if round_.resolution:
        heading += f"\nNow resolved: **{phrases.outcome(round_)}**"
        values["as of"] = reading.written_moment(round_.resolution.as_of)
    elif round_.revealed_at is None:
        heading += "\nThis round is still sealed. Resolving it also reveals it."
    values = draft_in(interaction) or values
    options = [
        discord.SelectOption(
            label=_CHOICES[outcome], value=outcome.value, default=outcome == values.get("outcome")
        )
        for outcome in rules.OUTCOMES[round_.kind]
    ]
    fields: list[discord.ui.Item[discord.ui.Modal]] = [
        discord.ui.TextDisplay(heading),
        discord.ui.Label(
            text="Outcome", component=discord.ui.Select(custom_id="outcome", options=options, required=True)
        ),
    ]
    if round_.kind is Kind.RANGE:
        hint = f"In {round_.unit}" if round_.unit else "One number"
        fields.append(text_field("value", "True value", hint, values, MOMENT_CHARACTERS))
    hint = "Optional. Later answers and changes don't count. Such as: 2 hours ago, 2027-03-14 18:00 (UTC)"
    fields.append(text_field("as of", "As of", hint, values, MOMENT_CHARACTERS))
    title = f"{'Correct' if round_.resolution else 'Resolve'} round {round_.number}"
    await show_modal(
        interaction, title, control_id("resolved", f"{round_.id}-{round_.resolution_version}"), *fields
    )


async def take_form(interaction: discord.Interaction, argument: str) -> None:
    round_id, seen_version = map(int, argument.split("-"))
    now, values = utcnow(), submitted(interaction)
    await think(interaction)
    async with explained(interaction, Draft("resolve", round_id, values), saving=True):
        count_form(interaction)
        desk, round_ = desk_of(interaction), await held_round(interaction, round_id)
        await wait_turn(interaction)
        as_of = question_in(values.get("as of", ""), set())
        resolution = reading.read_resolution(
            round_, Outcome(values["outcome"]), values.get("value", ""), as_of, now
        )
        round_ = await desk.database.write(
            store.resolve,
            round_.guild_id,
            round_id,
            resolution,
            person(interaction),
            now,
            seen_version=seen_version,
            moderator=moderates(interaction, round_),
        )
        done = f"resolved: **{phrases.outcome(round_)}**"
        await _announce(interaction, desk.courier, round_, PostKind.RESOLUTION, done)
