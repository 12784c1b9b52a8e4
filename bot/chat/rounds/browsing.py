"""/rounds, and a private look at any one round."""

import discord
from discord import app_commands
from discord.utils import format_dt, utcnow

from bot.chat.flood import admit
from bot.chat.markup import clip, escape
from bot.chat.responding import say, think, view_of
from bot.chat.rounds import phrases
from bot.chat.rounds.access import readable_round, thorough_viewer
from bot.chat.rounds.announcements import unveiling, verdict_message
from bot.chat.rounds.card import OPEN, card
from bot.chat.rounds.controls import button, control_id, picked
from bot.chat.rounds.desk import desk_of, explained
from bot.render.timestamps import with_dates
from bot.rounds import queries, results, rules
from bot.rounds.records import Round
from bot.turns import Turns

PAGE = 10
_LISTED_QUESTION = 150
_OPTION_LABEL = 100

# One at a time, so that presses neither fill the memory with answers nor queue ahead of a reveal.
_results = Turns()


@app_commands.command(name="rounds", description="List the rounds that are open or not yet resolved")
@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
async def rounds_command(interaction: discord.Interaction) -> None:
    async with explained(interaction):
        await _show_page(interaction, None)


async def show_older(interaction: discord.Interaction, before: str) -> None:
    await _show_page(interaction, int(before))


def _listed(round_: Round, user_id: int, answered: int) -> str:
    """`answered` is the last asking that the member answered, or 0."""
    if not rules.is_open(round_, utcnow()):
        state = f"truth due {format_dt(round_.due_at, 'R')}" if round_.due_at else "awaits the truth"
    else:
        state = f"open, closes {format_dt(round_.closes_at, 'R')}" if round_.closes_at else "open"
        if answered < round_.asking and not rules.knows_the_truth(round_, user_id):
            state += " · **asked again**" if answered else " · **you haven't answered**"
    answers = phrases.count(round_.answer_count, "answer")
    question = escape(with_dates(round_.question), _LISTED_QUESTION)
    return f"**{round_.number}** · {question}\n{answers} · {state} · <#{round_.channel_id}>"


async def _show_page(interaction: discord.Interaction, before: int | None) -> None:
    await think(interaction)
    database, user_id = desk_of(interaction).database, interaction.user.id
    found = await database.read(queries.unresolved, await thorough_viewer(interaction), PAGE + 1, before)
    if not (page := found[:PAGE]):
        await say(interaction, "No round is open or unresolved. Start one with `/round`.")
        return
    options = [
        discord.SelectOption(
            label=clip(f"{each.number} · {with_dates(each.question)}", _OPTION_LABEL), value=str(each.id)
        )
        for each in page
    ]
    menu: discord.ui.Select[discord.ui.View] = discord.ui.Select(
        custom_id=control_id("pick", ""),
        placeholder="Pick one to see its buttons",
        options=options,
    )
    older = [button("Older", "older", page[-1].number)] if found[PAGE:] else []
    answered = await database.read(queries.own_askings, user_id, [each.id for each in page])
    listed = "\n\n".join(_listed(each, user_id, answered.get(each.id, 0)) for each in page)
    embed = discord.Embed(title="Open and unresolved rounds", description=listed, colour=OPEN)
    await say(interaction, embed=embed, view=view_of(menu, *older))


async def show_picked(interaction: discord.Interaction, _: str) -> None:
    """A private copy of the card, which also serves when the public one has been deleted."""
    await think(interaction)
    await say(interaction, **card(await readable_round(interaction, int(picked(interaction)))))


async def show_results(interaction: discord.Interaction, round_id: str) -> None:
    if not await admit(interaction, chart=True):
        return
    await think(interaction)
    round_ = await readable_round(interaction, int(round_id))
    if round_.revealed_at is None:
        raise rules.Refused("This round is still sealed.")
    async with _results.take(1 + round_.answer_count):
        database = desk_of(interaction).database
        messages = [await unveiling(database, round_)]
        if round_.resolution and not round_.sealed:
            messages.append(await verdict_message(await database.survey(results.verdict_of, round_)))
    for message in messages:
        await say(interaction, **message)
