"""Editing a round, and deleting one."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, delete, update

from bot.rounds import debts, notices, rows, rules
from bot.rounds.debts import PostKind
from bot.rounds.queries import locked
from bot.rounds.records import Round
from bot.rounds.tables import rounds

_TOO_LATE = {
    "options": "Someone has answered, or the round has closed, so its options are fixed.",
    "closes_at": "This round has closed, so its closing time is fixed.",
    "due_at": "This round is resolved, so no truth is due.",
}


def editable(round_: Round, now: datetime) -> list[str]:
    """The fields of the record that can still be changed."""
    is_open = rules.is_open(round_, now)
    fields = {
        "question": True,
        "options": bool(round_.options) and is_open and not round_.answer_count,
        "criteria": True,
        "closes_at": is_open,
        "due_at": round_.resolution is None,
    }
    return [field for field, can_change in fields.items() if can_change]


def _check_options_keep_their_places(old: Round, new: Round) -> None:
    """A baseline and a sealed truth name each option by its place."""
    places = {option.casefold(): place for place, option in enumerate(old.options)}
    moved = any(places.get(option.casefold(), place) != place for place, option in enumerate(new.options))
    if (old.baseline or old.sealed) and (moved or len(old.options) != len(new.options)):
        raise rules.Refused(
            "This round has a baseline or a truth, so its options can be respelled but not added, removed "
            "or reordered. For that, delete it and open another."
        )


def edit(
    connection: Connection,
    guild_id: int,
    round_id: int,
    changes: Mapping[str, Any],
    user_id: int,
    now: datetime,
    *,
    moderator: bool,
) -> Round:
    """`changes` are to the record's fields."""
    old = locked(connection, guild_id, round_id)
    rules.check_in_charge(old, user_id, "edit", moderator=moderator)
    changed = [field for field, value in changes.items() if value != getattr(old, field)]
    if not changed:
        raise rules.Refused("That changes nothing.")
    for field in changed:
        if field not in editable(old, now):
            raise rules.Refused(_TOO_LATE[field])
    new = replace(old, **changes, edited_at=now if old.answer_count else old.edited_at)
    rules.check_wording_and_times(new)
    _check_options_keep_their_places(old, new)
    times = {"closes_at": new.closes_at, "due_at": new.due_at, "edited_at": new.edited_at}
    connection.execute(update(rounds).where(rounds.c.id == round_id), rows.wording_columns(new) | times)
    if "closes_at" in changed:
        debts.time_the_close(connection, new, now)
    if "due_at" in changed:
        debts.time_the_reminder(connection, new)
    debts.schedule(connection, round_id, PostKind.CARD, now)
    return new


def remove(
    connection: Connection, guild_id: int, round_id: int, user_id: int, now: datetime, *, moderator: bool
) -> None:
    """Delete a round with its answers."""
    round_ = locked(connection, guild_id, round_id)
    rules.check_in_charge(round_, user_id, "delete", moderator=moderator)
    debts.retable(connection, [round_.tournament_id], now)
    notices.owe(connection, round_, now)
    connection.execute(delete(rounds).where(rounds.c.id == round_id))
