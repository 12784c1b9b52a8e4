"""/tournament: starting one, choosing its rounds, and ending or deleting it."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.utils import utcnow

from bot.chat.markup import escape, one_line
from bot.chat.responding import say, think
from bot.chat.rounds import finding, phrases
from bot.chat.rounds.access import held_tournament, moderates, new_place
from bot.chat.rounds.deleting import clear_away, confirm
from bot.chat.rounds.desk import desk_of, explained
from bot.chat.rounds.fates import AFTERWARDS
from bot.chat.rounds.paging import show_table
from bot.chat.rounds.posting import check_can_post
from bot.chat.rounds.typed import as_seen
from bot.rounds import tournaments
from bot.rounds.debts import PostKind
from bot.rounds.limits import NAME_CHARACTERS, QUESTION_CHARACTERS
from bot.rounds.records import Tournament

_WHICH = "Leave it out for this channel's latest"

group = app_commands.Group(
    name="tournament",
    description="A named set of rounds with a table of its own",
    allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
)


def _named(tournament: Tournament) -> str:
    return f"**{escape(tournament.name)}**"


@group.command(name="start", description="Moderators: start a tournament in this channel")
@app_commands.describe(name="Such as: January league")
async def start(interaction: discord.Interaction, name: Range[str, 1, NAME_CHARACTERS]) -> None:
    await think(interaction)
    async with explained(interaction, saving=True):
        check_can_post(interaction)
        new = Tournament(
            **vars(new_place(interaction)), name=one_line(as_seen(interaction, name)), started_at=utcnow()
        )
        await desk_of(interaction).database.write(
            tournaments.start, new, moderator=moderates(interaction, new)
        )
        await say(
            interaction,
            f"{_named(new)} has started. To put a round in it, open one here with `/round` and its "
            "`tournament` option. For a quiz, give `truth` and `closes` too.\n"
            "-# `/tournament table` shows the standings.",
        )


@group.command(name="table", description="See a tournament's table")
@app_commands.describe(name=_WHICH)
@app_commands.autocomplete(name=finding.complete_tournament)
async def table(interaction: discord.Interaction, name: Range[str, 1, NAME_CHARACTERS] = "") -> None:
    await think(interaction)
    async with explained(interaction):
        await show_table(interaction, await finding.tournament_meant(interaction, name), 0)


@group.command(name="add", description="Moderators: put a round that is already open or over in a tournament")
@app_commands.rename(which="round")
@app_commands.describe(which=finding.ROUND_HINT, name=_WHICH)
@app_commands.autocomplete(which=finding.complete_round, name=finding.complete_running_tournament)
async def add(
    interaction: discord.Interaction,
    which: Range[str, 1, QUESTION_CHARACTERS],
    name: Range[str, 1, NAME_CHARACTERS] = "",
) -> None:
    await think(interaction)
    async with explained(interaction, saving=True):
        await _move(interaction, which, await finding.tournament_meant(interaction, name))


@group.command(name="remove", description="Moderators: take a round out of its tournament")
@app_commands.rename(which="round")
@app_commands.describe(which=finding.ROUND_HINT)
@app_commands.autocomplete(which=finding.complete_round)
async def remove(interaction: discord.Interaction, which: Range[str, 1, QUESTION_CHARACTERS]) -> None:
    await think(interaction)
    async with explained(interaction, saving=True):
        await _move(interaction, which, None)


async def _move(interaction: discord.Interaction, which: str, tournament: Tournament | None) -> None:
    round_ = await finding.round_meant(interaction, which)
    await desk_of(interaction).database.write(
        tournaments.move,
        round_,
        tournament.id if tournament else None,
        utcnow(),
        moderator=moderates(interaction, round_),
    )
    await say(
        interaction,
        f"Round {round_.number} is now in {_named(tournament) if tournament else 'no tournament'}.",
    )


@group.command(name="end", description="Moderators: end a tournament and announce its final table")
@app_commands.describe(name=_WHICH)
@app_commands.autocomplete(name=finding.complete_running_tournament)
async def end(interaction: discord.Interaction, name: Range[str, 1, NAME_CHARACTERS] = "") -> None:
    await think(interaction)
    async with explained(interaction):
        tournament = await finding.tournament_meant(interaction, name)
        tournaments.check_can_end(tournament, moderator=moderates(interaction, tournament))
        total, resolved = await desk_of(interaction).database.read(tournaments.round_counts, tournament.id)
        waiting = f" {phrases.count(total - resolved, 'unresolved round')} will still count once resolved."
        asked = f"End {_named(tournament)} and announce its table? It will take no more rounds."
        await confirm(interaction, asked + waiting * (total > resolved), "End it", "ended", tournament)


@group.command(name="delete", description="Moderators: delete a tournament, but not its rounds")
@app_commands.describe(name="The tournament")
@app_commands.autocomplete(name=finding.complete_tournament)
async def delete(interaction: discord.Interaction, name: Range[str, 1, NAME_CHARACTERS]) -> None:
    await think(interaction)
    async with explained(interaction):
        tournament = await finding.tournament_meant(interaction, name)
        tournaments.check_moderator("delete a tournament", moderator=moderates(interaction, tournament))
        asked = f"Delete {_named(tournament)} and its table for good? Its rounds stay."
        await confirm(interaction, asked, "Delete it", "disbanded", tournament)


async def confirm_end(interaction: discord.Interaction, tournament_id: str) -> None:
    await think(interaction, in_place=True)
    async with explained(interaction, saving=True):
        desk, tournament = desk_of(interaction), await held_tournament(interaction, int(tournament_id))
        await desk.database.write(
            tournaments.end, tournament, utcnow(), moderator=moderates(interaction, tournament)
        )
        fate = await desk.courier.fate_of(tournament.id, PostKind.TABLE)
        await say(interaction, f"{_named(tournament)} has ended.{AFTERWARDS[fate]}", view=None)


async def confirm_delete(interaction: discord.Interaction, tournament_id: str) -> None:
    await think(interaction, in_place=True)
    async with explained(interaction, saving=True):
        desk, tournament = desk_of(interaction), await held_tournament(interaction, int(tournament_id))
        await desk.database.write(
            tournaments.remove, tournament, utcnow(), moderator=moderates(interaction, tournament)
        )
        await clear_away(interaction, tournament, _named(tournament))
