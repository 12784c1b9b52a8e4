"""The chance by date. It asks the model again with other deadlines, so it holds for any model."""

import math
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from bot.meaning.amounts import Amount
from bot.meaning.days import Day
from bot.meaning.questions import Compare, Events, Left, Touches, Wait
from bot.meaning.request import Assertion, Belief, Request, Unanswerable, swapped
from bot.models.solving import solve
from bot.reply import Answer, Bars, Curve, Timeline
from bot.units import DAY, convert

#: Points up to the deadline, with as many again beyond it.
_STEPS = 60
#: A nearer deadline has no dates worth drawing, and a farther one runs off the calendar.
_NEAREST_DAYS, _FARTHEST_DAYS = 3, 365_250


def _deadline(request: Request) -> Amount | Day | None:
    """That of the first question. A claimed amount needs the chart of amounts."""
    if not request.questions or isinstance(request.claim, Assertion):
        return None
    match request.questions[0]:
        case Touches(horizon=limit) | Compare(of=Events(horizon=Amount() | Day() as limit)):
            return limit
        case Compare(limit=Day() as limit, upper=None) | Compare(of=Left() | Wait(), limit=limit, upper=None):
            return limit
    return None


def _days_to(deadline: Amount | Day, today: Day) -> float:
    if isinstance(deadline, Day):
        return deadline.number - today.number
    return convert(deadline.value, deadline.unit, DAY) if deadline.unit.kind == "time" else 0


def _timeline(answer: Answer, now: datetime) -> Timeline | None:
    today, deadline = Day.of(now), _deadline(answer.request)
    if deadline is None or not _NEAREST_DAYS <= (span := _days_to(deadline, today)) <= _FARTHEST_DAYS:
        return None
    question = answer.request.questions[0]
    points, solution = {}, None
    # The first is just after now, which is no deadline.
    for step in (0.01, *range(1, 2 * _STEPS + 1)):
        moved = swapped(question, deadline, Day(today.number + span * step / _STEPS))
        try:
            solution = solve(replace(answer.request, questions=(moved,), claim=None), today, solution)
        except Unanswerable:
            continue
        points[step] = solution.values[0]
    # A model may read a date otherwise than a length of time, and the chart must not contradict the answer.
    chance = answer.results[0].values[0]
    if not math.isclose(points.get(_STEPS, math.nan), chance, rel_tol=1e-4):
        return None
    start, claim = now.astimezone(UTC), answer.request.claim
    return Timeline(
        dates=tuple(start + timedelta(seconds=round(86_400 * span * step / _STEPS)) for step in points),
        chances=tuple((points | {_STEPS: chance}).values()),
        asked=list(points).index(_STEPS),
        claim=claim.chance if isinstance(claim, Belief) else None,
    )


def chart_of(answer: Answer, now: datetime) -> Curve | Bars | Timeline | None:
    """The chance by date for a question with a deadline; otherwise the model's own chart."""
    return answer.chart and (_timeline(answer, now) or answer.chart)
