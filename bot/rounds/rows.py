"""Between the tables' rows and the records that the rules work on."""

from typing import Any

from sqlalchemy import Connection, Row, func, select

from bot.rounds.records import Entry, Estimate, Forecast, Interval, Kind, Outcome, Person, Resolution, Round
from bot.rounds.tables import answers, rounds

_ANSWER_COUNT = (
    select(func.count(answers.c.user_id.distinct()))
    .where(answers.c.round_id == rounds.c.id)
    .scalar_subquery()
)
ROUNDS = select(rounds, _ANSWER_COUNT.label("answer_count"))


def lock_round(connection: Connection, round_id: int) -> Round | None:
    """Every change to a round starts here, so changes to one round happen one after another."""
    connection.execute(select(rounds.c.id).where(rounds.c.id == round_id).with_for_update())
    # Read in a second statement, to see what the lock's last holder committed.
    row = connection.execute(ROUNDS.where(rounds.c.id == round_id)).first()
    return to_round(row) if row else None


def estimate_columns(estimate: Estimate, prefix: str = "") -> dict[str, float]:
    values = estimate._asdict() if isinstance(estimate, Interval) else {"chance": estimate}
    return {prefix + name: value for name, value in values.items()}


def to_estimate(chance: float | None, low: float, median: float, high: float) -> Estimate:
    return Interval(low, median, high) if chance is None else chance


def to_entry(row: Row[Any]) -> Entry:
    estimate = to_estimate(row.chance, row.low, row.median, row.high)
    return Entry(Person(row.user_id, row.user_name), row.answered_at, row.text, estimate, row.reason)


def to_round(row: Row[Any]) -> Round:
    baseline = None
    if row.baseline_text is not None:
        estimate = to_estimate(row.baseline_chance, row.baseline_low, row.baseline_median, row.baseline_high)
        baseline = Forecast(row.baseline_text, row.baseline_reading, estimate)
    return Round(
        id=row.id,
        guild_id=row.guild_id,
        channel_id=row.channel_id,
        audience_id=row.audience_id,
        opener=Person(row.opener_id, row.opener_name) if row.opener_id else None,
        question=row.question,
        kind=Kind(row.kind),
        opened_at=row.opened_at,
        unit=row.unit,
        closes_at=row.closes_at,
        due_at=row.due_at,
        baseline=baseline,
        number=row.number,
        answer_count=row.answer_count,
        card_message_id=row.card_message_id,
        card_deleted=row.card_deleted,
        revealed_at=row.revealed_at,
        reveal_message_id=row.reveal_message_id,
        resolution=Resolution(Outcome(row.outcome), row.truth, row.as_of) if row.outcome else None,
        resolved_at=row.resolved_at,
        resolver=Person(row.resolver_id, row.resolver_name) if row.resolver_id else None,
        resolution_version=row.resolution_version,
    )


def new_round_columns(round_: Round) -> dict[str, Any]:
    columns: dict[str, Any] = {
        "id": round_.id,
        "guild_id": round_.guild_id,
        "number": round_.number,
        "channel_id": round_.channel_id,
        "audience_id": round_.audience_id,
        "opener_id": round_.opener and round_.opener.id,
        "opener_name": round_.opener and round_.opener.name,
        "question": round_.question,
        "kind": round_.kind.value,
        "unit": round_.unit,
        "opened_at": round_.opened_at,
        "closes_at": round_.closes_at,
        "due_at": round_.due_at,
        "card_deleted": False,
        "resolution_version": 0,
    }
    if baseline := round_.baseline:
        columns |= {"baseline_text": baseline.text, "baseline_reading": baseline.reading}
        columns |= estimate_columns(baseline.estimate, "baseline_")
    return columns
