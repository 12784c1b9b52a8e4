"""Lists of datapoints: `32, 41, 28 and 55 minutes`."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

from bot import limits
from bot.reading import dates
from bot.reading.doubtful_lists import check_unambiguous
from bot.reading.measures import kinds_of_thing, measure, noun_of, unit_set_by, value_in
from bot.reading.sheet import Sheet
from bot.render.amounts import exact, with_unit_once
from bot.render.lines import listed
from bot.units import Unit, unit_of
from grammar.nodes import Amount, Figure, Unreadable, class_of

_SEPARATORS = ("PAUSE", "AND", "SIZE", "OR", "PER_UNIT", "GROWTH")
_LINKS = ("FOR", "WITH", "ON", "FROM", "TO", "OLD", "TOTAL")


@dataclass(frozen=True)
class Data:
    values: list[float]
    unit: Unit

    @property
    def words(self) -> str:
        return listed(with_unit_once([exact(value, self.unit) for value in self.values]))

    @property
    def command(self) -> str:
        return ", ".join(exact(value, self.unit) for value in self.values)


def first_unit(figures: list[Figure]) -> Unit:
    return next(
        (unit_of(figure.amount.unit) for figure in figures if figure.amount and figure.amount.unit), Unit()
    )


def _is_another_kind(sheet: Sheet, previous: Figure, figure: Figure, *, is_punctuated: bool) -> bool:
    """`42 min, 40 min budget`, `10 days, 3 people`, `estimate 10 days, 4 so far` and `1m 80cm`."""
    after = sheet.class_beside(figure, 1)
    if previous.kind and (after in ("BOUND", "WISH") or (not figure.kind and noun_of(sheet, figure))):
        return True
    is_single = any(
        not word.is_plural for word in sheet.clause_of(previous).words("ESTIMATE", "MY_GUESS", "FIRST")
    )
    if is_single and after in ("SO_FAR", "IN", "LEFT", "ENDS", "LASTED", "DEAD"):
        return True
    units = {part.amount.unit for part in (previous, figure) if part.amount and part.amount.unit}
    return not is_punctuated and len(units) > 1


def continues(sheet: Sheet, previous: Figure, figure: Figure) -> bool:
    """Whether nothing but a noun, a comma or `and` stands between the two."""
    first, last = sheet.layout.positions[previous], sheet.layout.positions[figure]
    between = sheet.layout.message.parts[first + 1 : last]
    noun = noun_of(sheet, previous)
    other = noun_of(sheet, figure)
    if noun and (noun.side or noun.is_past or (other and other.stem != noun.stem)):
        return False
    if noun and not other and len(between) == 1:
        return False  # `150 oops 15`
    if not between and (
        (previous.kind and previous.kind != figure.kind) or sheet.typed(figure).startswith("a")
    ):
        return False
    if _is_another_kind(sheet, previous, figure, is_punctuated=bool(between)):
        return False
    if figure.marks - {"TO", "OLD", "AGAINST"} and (figure.marks != previous.marks or not between):
        return False
    return all(part is noun or class_of(part) in _SEPARATORS for part in between)


def connected(sheet: Sheet, figures: list[Figure], belongs: Callable[[Figure], bool]) -> list[Figure]:
    """The figures that `belongs` accepts, and those that go on from one of them as a list."""
    found: list[Figure] = []
    for figure in figures:
        if belongs(figure) or (found and continues(sheet, found[-1], figure)):
            found.append(figure)
    return found


def _scaled_like_last(sheet: Sheet, amounts: list[Amount]) -> list[Amount]:
    """In `1.2, 1.5 and 2 million` or `10, 20 and 35%`, what ends the list covers all of it."""
    *others, last = amounts
    scale = 0.01 if last.kind == "percent" else last.scale
    are_bare = all(other.scale == 1 and other.kind != "percent" and other.value > 0 for other in others)
    if not others or scale == 1 or last.value <= 0 or not are_bare:
        return amounts
    gaps = [abs(math.log10(other.value * scale / last.value)) for other in others]
    if scale > 1 and max(gaps) >= math.log10(scale) / 3:
        return amounts  # `500, 800, 2k`
    scaled = [
        replace(other, value=other.value * scale, unit=other.unit or last.unit, scale=last.scale)
        for other in others
    ]
    if scale > 1 and (" " not in sheet.typed(last) or max(gaps) >= 1):
        span, unit = (others[0].start, last.end), unit_of(last.unit)
        everywhere = ", ".join(exact(amount.value, unit) for amount in (*scaled, last))
        nowhere = ", ".join(f"{amount.value:.15g}" for amount in amounts)
        offers = (sheet.edited(span, reading) for reading in (everywhere, nowhere))
        raise Unreadable(
            f"The suffix of {sheet.quoted(last)} may be meant for the others too.", last.span, *offers
        )
    return [*scaled, last]


def take_data(sheet: Sheet, figures: list[Figure]) -> Data:
    if len(figures) > limits.DATAPOINTS:
        sheet.use(figures)
        raise Unreadable(
            f"That's {len(figures)} datapoints, and I take up to {limits.DATAPOINTS}.",
            figures[limits.DATAPOINTS].span,
        )
    amounts = []
    for figure in figures:
        # `ran it in 25 min` is a datapoint, but `in 1990` and the `in 40y` of `3 in 40y` aren't.
        is_first = sheet.clause_of(figure).figures[0] is figure
        sheet.take(
            figure, *_LINKS, *("IN", "AFTER") * (is_first and not dates.as_date(figure.value, any_year=True))
        )
        if figure.amount is None or figure.kind in ("star", "ordinal", "share"):
            raise Unreadable(f"I need a single amount where you have {sheet.quoted(figure)}.", figure.span)
        measure(figure.amount)  # Refuses an extreme size before any sum is made with it.
        amounts.append(figure.amount)
    breaks = [figure for figure, following in pairwise(figures) if not continues(sheet, figure, following)]
    check_unambiguous(sheet, figures, amounts, breaks)
    if not breaks:
        amounts = _scaled_like_last(sheet, amounts)
    units = [unit_of(amount.unit) for amount in amounts if amount.unit]
    units = units or [
        unit for f, a in zip(figures, amounts, strict=True) if (unit := unit_set_by(sheet, f, a))
    ]
    unit = units[0] if units else Unit()
    if unit.kind == "times":
        return Data([measure(amount)[0] for amount in amounts], Unit())
    return Data([value_in(sheet, f, unit, a) for f, a in zip(figures, amounts, strict=True)], unit)


def take_shared_period(sheet: Sheet) -> None:
    """`$50 per hour` needs no conversion when every amount has the same period."""
    sheet.use(kinds_of_thing(sheet) if not sheet.asks("PER_UNIT") else ())
    periods = sheet.anywhere("PER_UNIT")
    rated = [sheet.beside(word, -1) for word in periods]
    are_rates = all(isinstance(part, Figure) and part.kind != "percent" for part in rated)
    if are_rates and sheet.says("PER_UNIT") and len({word.value for word in periods}) == 1:
        sheet.use(periods)
