"""An answer to a number round, and its truth."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import Literal

from bot import limits
from bot.entries.entry import asked, bare, refused, with_working_offers
from bot.entries.figures import is_the_unit, settled_range, values_in
from bot.entries.floored import HalfNormal
from bot.entries.units import are_calendar_years, format_amounts, per_unit, read_unit, unit_named
from bot.meaning.amounts import Amount, tidy
from bot.meaning.days import Day
from bot.meaning.evidence import Samples
from bot.meaning.request import Request, Unanswerable
from bot.meaning.sums import Spread, Sum
from bot.models.solving import solve
from bot.reading.draft import Draft
from bot.render.amounts import from_to
from bot.render.numbers import digits_to_tell_apart, number
from bot.reply import Answer, Estimate, Refusal
from bot.units import PERCENT, Unit, described, factor
from grammar.nodes import Unreadable

LEVELS = (0.05, 0.5, 0.95)
#: By how many times a lone number may be out, in the ranges that are offered instead.
_NARROWER = (1.25, 2, 4)
_EXAMPLES = ("20 to 60", "2k to 5k")
_NEED = Refusal("I need a range or a number here.")


@dataclass(frozen=True)
class Range:
    """A 90% interval and its median, in the round's unit."""

    low: float
    median: float
    high: float
    reading: str
    #: Whether nothing below `low` is possible.
    is_floored: bool = False
    #: Ranges to offer in place of a lone number, as they would be typed.
    narrower: tuple[str, ...] = ()


def _range(values: Sequence[float], unit: str, how: str = "") -> Range:
    low, median, high = (tidy(value * per_unit(unit)) for value in values)
    shown = from_to(*format_amounts([low, high], unit))
    return Range(low, median, high, f"Read as 90% likely to be {shown}. {how}".strip())


def _from_zero(high: float, unit: str) -> Range:
    top = tidy(high * per_unit(unit))
    reading = f"Read as 95% likely to be under {format_amounts([top], unit)[0]}, and never negative."
    return Range(0, HalfNormal(0, top).quantile(0.5), top, reading, is_floored=True)


def _narrower(lone: float, unit: str) -> tuple[str, ...]:
    """A percentage is scaled by its odds, so that it stays under 100%."""
    is_a_share = per_unit(unit) != 1 and lone < 1

    def scaled(factor: float) -> float:
        return per_unit(unit) * lone * factor / (1 - lone + lone * factor if is_a_share else 1)

    pairs = ((scaled(1 / factor), scaled(factor)) for factor in _NARROWER)
    # Beside a unit of `m`, `10k` is refused.
    shown = partial(number, suffixes_from=math.inf) if unit_named(unit).kind == "m" else number
    return tuple(" to ".join(shown(end, digits_to_tell_apart(ends)) for end in ends) for ends in pairs)


def _typed_range(draft: Draft, unit: str) -> Range:
    """It is a Request with the round's unit left out: a lone range, or one datapoint."""
    amounts = [Amount(value, PERCENT if per_unit(unit) != 1 else Unit()) for value in values_in(draft, unit)]
    if pair := draft.tree.first("pair"):
        ends = " to ".join(draft.text[slice(*end.span)] for end in pair.all("amount"))
        raise draft.fault(pair, "could be a range or a list", ends)
    lone = amounts[0].value
    if not amounts[1:] and lone <= 0:
        raise Unreadable("I can only widen a number above zero. Give a range instead.", draft.tree.span)
    if not amounts[1:] and are_calendar_years([lone], unit):
        around = f"{lone - 2:.0f} to {lone + 2:.0f}"
        raise Unreadable("A tenth to ten times a year is no use. Give a range.", draft.tree.span, around)
    if lone == 0 and 0 < amounts[1].value < (1 if per_unit(unit) != 1 else math.inf):
        return _from_zero(amounts[1].value, unit)
    evidence = Sum(Spread(amounts[0], amounts[1])) if amounts[1:] else Samples((amounts[0],))
    try:
        values = solve(Request(evidence), Day.of(draft.now)).values
    except Unanswerable as fault:
        raise Unreadable(fault.cause, draft.tree.span, *map(str, fault.instead)) from None
    if amounts[1:]:
        return _range((amounts[0].value, values[1], amounts[1].value), unit)
    widened = _range(values, unit, "A lone number is widened by the one-datapoint rule.")
    return replace(widened, narrower=_narrower(lone, unit))


def _scale(estimate: Estimate, name: str) -> float | None:
    own, wanted = estimate.unit, unit_named(name)
    if own.kind == "count" and wanted.kind in ("", "count"):
        return 1 if not name or is_the_unit(str(own), name) else None
    if not own and wanted != PERCENT:
        return 1
    return 1 if str(own) == name else factor(own, wanted)


def _answered_range(answer: Answer, unit: str, now: datetime) -> Range | Refusal:
    estimate, line = answer.estimate, answer.results[0].line
    if estimate and (settled := settled_range(answer.request, unit)):
        try:
            (finding,) = solve(settled, Day.of(now)).findings
        except Unanswerable as fault:
            return Refusal(fault.cause)
        estimate, line = finding.estimate, finding.result.line
    if estimate is None:
        return Refusal(f"That comes to {answer.headline}, but I need a range.")
    scale = _scale(estimate, unit)
    if scale is None:
        own, wanted = described(estimate.unit), described(unit_named(unit))
        return Refusal(f"That answer is {own}, but this round is {wanted}.")
    values = [estimate.distribution.quantile(level) * scale for level in LEVELS]
    if not -limits.LARGEST_MAGNITUDE < values[0] < values[2] < limits.LARGEST_MAGNITUDE:
        return Refusal("That gives no usable range.")
    return _range(values, unit, line)


def _entered_range(text: str, unit: str, now: datetime) -> Range | Refusal:
    try:
        # A range that names its shape is for `/ask` to read.
        if (draft := bare("range_entry", text, now)) and not draft.tree.has("SHAPE"):
            return _typed_range(draft, unit)
    except Unreadable as fault:
        return refused(fault)
    answer = asked(text, now, _NEED)
    return answer if isinstance(answer, Refusal) else _answered_range(answer, unit, now)


def read_range(text: str, unit: str, now: datetime) -> Range | Refusal:
    found = _entered_range(text, unit, now)
    return with_working_offers(found, lambda offer: _entered_range(offer, unit, now), _EXAMPLES)


def read_amount(text: str, unit: str, now: datetime) -> float | Refusal:
    try:
        if draft := bare("amount_entry", text, now):
            return tidy(values_in(draft, unit)[0] * per_unit(unit))
    except Unreadable as fault:
        return refused(fault)
    return Refusal("I need one number here.", examples=("42", "2.5k"))


def kind_of(answer: Answer) -> tuple[Literal["chance", "range"], str] | None:
    """The kind and unit of round that `answer` can be the baseline of."""
    if sum(result.kind == "probability" for result in answer.results) == 1:
        return "chance", ""
    if answer.estimate is None:
        return None
    unit = str(answer.estimate.unit)
    return ("range", unit) if isinstance(read_unit(unit), str) else None
