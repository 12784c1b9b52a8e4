"""Between the tables' rows and the records that the rules work on."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any, cast

from sqlalchemy import Connection, Insert, Row, Table, func, select

from bot.rounds.records import (
    Entry,
    Estimate,
    Floored,
    Forecast,
    Interval,
    Kind,
    Outcome,
    Person,
    Resolution,
    Round,
    Shares,
    Tournament,
)
from bot.rounds.tables import answers, rounds, tournaments

_ANSWER_COUNT = (
    select(func.count(answers.c.user_id.distinct()))
    .where(answers.c.round_id == rounds.c.id)
    .scalar_subquery()
)
_TOURNAMENT_NAME = select(tournaments.c.name).where(tournaments.c.id == rounds.c.tournament_id)
ROUNDS = select(
    rounds, _ANSWER_COUNT.label("answer_count"), _TOURNAMENT_NAME.scalar_subquery().label("tournament_name")
)
#: The columns that hold an estimate, in the order that `to_estimate` takes them.
ESTIMATE = ("chance", "low", "median", "high", "floored", "shares")
ANSWERS = select(*answers.c["user_id", "user_name", "answered_at", "text", "reason", "asking", *ESTIMATE])
#: The columns that a round's record holds under the same name, as they are.
_PLAIN = (
    *("id", "guild_id", "channel_id", "audience_id", "number", "question", "unit", "tournament_id"),
    *("opened_at", "closes_at", "due_at", "edited_at", "asking", "asked_again_at", "vouched", "in_table"),
    *("card_message_id", "card_deleted", "revealed_at", "reveal_message_id"),
    *("resolved_at", "resolution_version"),
)


def lock_round(connection: Connection, round_id: int) -> Round | None:
    """Every change to a round starts here, so changes to one round happen one after another."""
    connection.execute(select(rounds.c.id).where(rounds.c.id == round_id).with_for_update())
    # Read in a second statement, to see what the lock's last holder committed.
    row = connection.execute(ROUNDS.where(rounds.c.id == round_id)).first()
    return to_round(row) if row else None


def lock_tournament(connection: Connection, tournament_id: int) -> Tournament | None:
    """Whoever needs a round's lock too takes that first."""
    this = select(tournaments).where(tournaments.c.id == tournament_id)
    row = connection.execute(this.with_for_update()).first()
    return Tournament(**row._asdict()) if row else None


def upsert(connection: Connection, table: Table, new: dict[str, Any], changes: dict[str, Any]) -> Insert:
    """Inserts `new`, or makes `changes` to the row that has its id."""
    # Only the dialect in use is loaded.
    own = import_module(f"sqlalchemy.dialects.{connection.dialect.name}").insert(table)
    return cast(Insert, own.values(new).on_conflict_do_update(index_elements=["id"], set_=changes))


def estimate_columns(estimate: Estimate, prefix: str = "") -> dict[str, Any]:
    values: dict[str, Any] = {"shares" if isinstance(estimate, Shares) else "chance": estimate}
    if isinstance(estimate, Interval):
        values = estimate._asdict() | {"floored": isinstance(estimate, Floored)}
    return {prefix + name: value for name, value in values.items()}


def to_estimate(
    chance: float | None, low: float, median: float, high: float, floored: bool | None, shares: list[float]
) -> Estimate:
    if chance is not None:
        return chance
    return Shares(shares) if shares else (Floored if floored else Interval)(low, median, high)


def to_entry(row: Sequence[Any]) -> Entry:
    """Of `ANSWERS`. Taking a row apart is several times as quick as asking it for each name."""
    user_id, name, answered_at, text, reason, asking, *estimate = row
    return Entry(Person(user_id, name), answered_at, text, to_estimate(*estimate), reason, asking)


def to_round(row: Row[Any]) -> Round:
    baseline = None
    if row.baseline_text is not None:
        estimate = to_estimate(*(getattr(row, f"baseline_{name}") for name in ESTIMATE))
        baseline = Forecast(row.baseline_text, row.baseline_reading, estimate)
    return Round(
        **{name: getattr(row, name) for name in _PLAIN},
        opener=Person(row.opener_id, row.opener_name) if row.opener_id else None,
        kind=Kind(row.kind),
        options=tuple(row.options.split("\n")) if row.options else (),
        criteria=row.criteria or "",
        baseline=baseline,
        sealed=Resolution(Outcome(row.sealed_outcome), row.sealed_truth) if row.sealed_outcome else None,
        tournament_name=row.tournament_name or "",
        answer_count=row.answer_count,
        resolution=Resolution(Outcome(row.outcome), row.truth, row.as_of) if row.outcome else None,
        resolver=Person(row.resolver_id, row.resolver_name) if row.resolver_id else None,
    )


def wording_columns(round_: Round) -> dict[str, Any]:
    options = "\n".join(round_.options)
    return {"question": round_.question, "options": options or None, "criteria": round_.criteria or None}


def new_round_columns(round_: Round) -> dict[str, Any]:
    columns = {name: getattr(round_, name) for name in _PLAIN} | wording_columns(round_)
    columns["kind"] = round_.kind.value
    if opener := round_.opener:
        columns |= {"opener_id": opener.id, "opener_name": opener.name}
    if baseline := round_.baseline:
        columns |= {"baseline_text": baseline.text, "baseline_reading": baseline.reading}
        columns |= estimate_columns(baseline.estimate, "baseline_")
    if sealed := round_.sealed:
        columns |= {"sealed_outcome": sealed.outcome.value, "sealed_truth": sealed.truth}
    return columns
