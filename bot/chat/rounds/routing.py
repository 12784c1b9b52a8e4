"""Where each command and control of a round goes.

Every button, menu and form has an id of the shape `round:ACTION:ARGUMENT`, and all else is in the store.
So one table routes them, and a restart loses none.
"""

import logging
from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.chat.flood import admit
from bot.chat.pacing import take_turn
from bot.chat.rounds import (
    answering,
    browsing,
    deleting,
    desk,
    editing,
    exporting,
    forgetting,
    opening,
    paging,
    resolving,
    revealing,
    scores,
    timezone,
    tournament,
)
from bot.chat.rounds.ask_group import AskGroupButton
from bot.chat.rounds.controls import parse_id
from bot.chat.rounds.courier import Courier
from bot.rounds.database import Database
from bot.rounds.errors import StoreError
from bot.settings import BadSetting

log = logging.getLogger(__name__)

_COMMANDS: tuple[discord.app_commands.Command[Any, ..., None] | discord.app_commands.Group, ...] = (
    opening.round_command,
    resolving.resolve_command,
    browsing.rounds_command,
    scores.scores_command,
    tournament.group,
    timezone.timezone_command,
    exporting.export_command,
    forgetting.forget_command,
)
_ACTIONS: dict[str, Callable[[discord.Interaction, str], Awaitable[None]]] = {
    "open": opening.show_form_again,
    "opened": opening.take_form,
    "open-as": opening.take_pick,
    "open-kind": opening.take_kind,
    "answer": answering.show_form,
    "answered": answering.take_form,
    "answer-as": answering.take_pick,
    "narrow": answering.take_narrower,
    "reveal": revealing.reveal,
    "again": revealing.ask_again,
    "resolve": resolving.show_form,
    "resolved": resolving.take_form,
    "resolve-as": resolving.take_pick,
    "edit": editing.show_form,
    "edited": editing.take_form,
    "edit-as": editing.take_pick,
    "delete": deleting.ask_to_delete,
    "deleted": deleting.delete,
    "keep": deleting.keep,
    "page": paging.turn_page,
    "place": paging.turn_page,
    "post": paging.post,
    "ended": tournament.confirm_end,
    "disbanded": tournament.confirm_delete,
    "zone": timezone.take_pick,
    "results": browsing.show_results,
    "older": browsing.show_older,
    "pick": browsing.show_picked,
    "forget": forgetting.confirm_forget,
}


async def install(
    client: discord.AutoShardedClient, tree: discord.app_commands.CommandTree[Any], database_url: str
) -> Callable[[], None]:
    """Give the client its rounds, and return what shuts them down."""
    try:
        database = Database(database_url)
    except StoreError as error:
        raise BadSetting(f"DATABASE_URL: {error}") from None
    try:
        await database.prepare()
    except StoreError as error:
        log.warning("Rounds will start when the database does. %s", error)
    for command in _COMMANDS:
        tree.add_command(command)
    client.add_dynamic_items(AskGroupButton)
    courier = Courier(client, database)
    desk.DESKS[client] = desk.Desk(database, courier)
    courier.start()

    def close() -> None:
        del desk.DESKS[client]
        courier.stop()
        database.close()

    return close


async def handle_interaction(interaction: discord.Interaction) -> None:
    action, argument = parse_id(interaction)
    if action not in _ACTIONS:
        return
    if interaction.type is discord.InteractionType.modal_submit:
        # Its own handler counts it, since a refusal has to hand back what was typed.
        await take_turn(interaction.user.id, 0)
    elif not await admit(interaction):
        return
    async with desk.explained(interaction):
        await _ACTIONS[action](interaction, argument)
