"""An answer to a date round."""

import math
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from bot.entries.amounts import LEVELS, Range
from bot.entries.entry import Doubt, asked, bare, refused, with_working_offers
from bot.entries.floored import HalfNormal
from bot.entries.periods import Period, format_day
from bot.entries.shorthand import in_each_order, unhyphenated
from bot.entries.spans import ends_of, named_period, starts_today, widened
from bot.meaning.amounts import LIKELY_YEARS
from bot.meaning.days import DAYS_IN_A_YEAR, LAST_YEAR, Day
from bot.meaning.questions import Left, Measure
from bot.meaning.request import Unanswerable
from bot.models.solving import solve
from bot.reading.draft import Draft
from bot.reply import Answer, Refusal
from bot.units import DAY, YEAR, convert
from grammar.nodes import Node, Unreadable

_NEED = Refusal("I need a range of dates here.")
#: What is offered for a lone date: a margin on each side, as a share of how far away it is.
_MARGINS = {"Just that": 0, "A little wider": 0.1, "Wider": 0.4}
_EXAMPLES = ("March to June", "2030 to 2035", "3 to 9 months")


def _reading(low: float, high: float) -> str:
    return f"Read as 90% likely to be from {format_day(low)} to {format_day(math.ceil(high) - 1)}."


def _between(low: float, high: float, today: float, *, has_begun: bool) -> Range:
    """Ahead, the median is as `/ask` puts a wait's, but no sooner than it is for a range from today."""
    from_today = HalfNormal(today, high).quantile(0.5)
    if has_begun:
        reading = f"Read as 95% likely to be by {format_day(high - 1)}, and not before today."
        return Range(today, from_today, high, reading, is_floored=True)
    if low < today:
        return Range(low, (low + high) / 2, high, _reading(low, high))
    median = max(from_today, today + math.sqrt((low - today) * (high - today)))
    return Range(low, median, high, _reading(low, high))


def _around(draft: Draft, node: Node) -> Doubt:
    period = named_period(draft, node)
    lengths_away = abs(period.middle - draft.today.number) / (period.end - period.start)
    ranges = {widened(period, math.ceil(lengths_away * share)): name for name, share in _MARGINS.items()}
    cause = f"{draft.quoted(node)} is one date, and I need a 90% range. Is it one of these?"
    return Doubt(cause, ranges)


def _ends(draft: Draft) -> list[Node]:
    return sorted(
        draft.tree.all("lone_number", "lone_part", "today", "day", "time_away"), key=lambda end: end.span
    )


def _typed(draft: Draft) -> Range | Doubt:
    *firsts, second = _ends(draft)
    today = draft.today.number // 1
    if firsts:
        first, last = ends_of(draft, firsts[0], second)
    elif draft.tree.has("BY", "BEFORE", "WITHIN"):
        first, last = Period(today, today + 1), named_period(draft, second)
        if (end := last.start if draft.tree.has("BEFORE") else last.end) <= today:
            raise draft.fault(draft.tree, "has already come. Give both ends of the range")
        last = replace(last, end=end)
    else:
        return _around(draft, second)
    if first.start >= last.end:
        raise draft.fault(draft.tree, "has its ends the wrong way round")
    return _between(first.start, last.end, today, has_begun=first.start <= today < first.end)


def _answered(answer: Answer, now: datetime) -> Range | Refusal:
    estimate, today = answer.estimate, Day.of(now)
    if estimate and not estimate.unit:
        first, last = (round(end) for end in estimate.distribution.interval(0.9))
        if first in LIKELY_YEARS and last in LIKELY_YEARS:
            start, end = Day.on(first).number, Day.on(last + 1).number
            return Range(start, (start + end) / 2, end, _reading(start, end))
    if estimate is None or estimate.unit.kind != "time":
        return Refusal(f"That comes to {answer.headline}, but I need a range of dates, or of times from now.")
    # Something with an age is answered in total, and its end is only what is left away.
    with suppress(Unanswerable):
        left = solve(replace(answer.request, questions=(Measure(Left()),), claim=None), today)
        estimate = left.findings[0].estimate or estimate
    days = DAYS_IN_A_YEAR if estimate.unit == YEAR else convert(1, estimate.unit, DAY)
    low, median, high = (today.number + days * estimate.distribution.quantile(level) for level in LEVELS)
    if not Day.on(-LAST_YEAR).number < low < high < Day.on(LAST_YEAR + 1).number:
        return Refusal(f"That gives no usable range: I read dates up to the year {LAST_YEAR}.")
    return Range(low, median, high, f"{_reading(low, high)} {answer.results[0].line}")


def _entered(text: str, now: datetime) -> Range | Doubt | Refusal:
    try:
        if draft := bare("dates_entry", unhyphenated(text), now):
            if draft.tree.has("slashed_date"):
                return in_each_order(draft, lambda spelled: _entered(spelled, now), may_lack_a_day=True)
            first, last = _ends(draft)[0], _ends(draft)[-1]
            if draft.tree.has("day") or (last.name == "time_away" and (first is last or starts_today(first))):
                return _typed(draft)
            # `in 3 to 9 months` is a range for `/ask`, and `20 to 60` holds no date.
            if last.name == "time_away" and draft.tree.has("IN", "FROM_NOW"):
                text = text[first.span[0] : last["length"].span[1]]
    except Unreadable as fault:
        return refused(fault)
    answer = asked(text, now, _NEED)
    return answer if isinstance(answer, Refusal) else _answered(answer, now)


def read_dates(text: str, now: datetime) -> Range | Doubt | Refusal:
    """A range runs from the start of its first date to the end of its last."""
    return with_working_offers(_entered(text, now), lambda offer: _entered(offer, now), _EXAMPLES)
