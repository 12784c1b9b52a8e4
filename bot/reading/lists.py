"""Lists of datapoints: `32, 41, 28 and 55 minutes`."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from bot import limits
from bot.reading import dates
from bot.reading.measures import kinds_of_thing, measure, noun_of, unit_set_by, value_in
from bot.reading.sheet import Sheet
from bot.render.amounts import exact, listed, with_unit_once
from bot.render.numbers import number
from bot.units import Unit, unit_of
from grammar.nodes import Amount, Figure, Unreadable, Word, class_of

_SEPARATORS = ("PAUSE", "AND", "OPEN", "CLOSE", "SIZE", "OR", "PER_UNIT", "GROWTH")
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


def continues(sheet: Sheet, previous: Figure, figure: Figure) -> bool:
    """Whether nothing but a noun, a comma or `and` stands between the two."""
    first, last = sheet.layout.positions[previous], sheet.layout.positions[figure]
    between = sheet.layout.message.parts[first + 1 : last]
    noun = noun_of(sheet, previous)
    other = noun_of(sheet, figure)
    if noun and (noun.side or noun.is_past or (other and other.stem != noun.stem)):
        return False
    if not between and figure.amount and figure.amount.form == "implied":
        return False
    if figure.marks - {"TO", "OLD"} and (figure.marks != previous.marks or not between):
        return False
    return all(part is noun or class_of(part) in _SEPARATORS for part in between)


def _stated_count(sheet: Sheet, figure: Figure, rest: list[Figure]) -> bool:
    """Whether `figure` says how many datapoints there are, as in `three quotes` or `my last 4 trips`."""
    amount, following = figure.amount, sheet.beside(figure, 1)
    if amount is None or amount.kind not in ("", "times") or not amount.is_whole or not rest:
        return False
    is_size = (
        sheet.class_beside(figure, -1) == "EQUALS" and getattr(sheet.beside(figure, -2), "key", "") == "n"
    )
    if (
        is_size
        or figure.has("PAST")
        or (amount.value == 1 and amount.form == "spelled" and not continues(sheet, figure, rest[0]))
    ):
        return True
    if class_of(following) == "SAMPLE" or amount.kind == "times":
        return rest[0].kind != "times"
    if not isinstance(following, Word) or following.type in ("PAUSE", "AND"):
        return False
    is_unlike = any(
        other.kind not in ("", "times") or (other.amount and other.amount.scale > 1) for other in rest
    )
    leads_in = not continues(sheet, figure, rest[0]) and len(rest) > 1 and continues(sheet, rest[0], rest[1])
    return (is_unlike and not continues(sheet, figure, rest[0])) or (
        amount.value == len(rest) and (leads_in or is_unlike)
    )


def without_stated_count(sheet: Sheet, figures: list[Figure]) -> list[Figure]:
    for figure in (*figures[:1], *figures[-1:]):
        rest = [other for other in figures if other is not figure]
        is_only_one = len(rest) == 1 and sheet.typed(figure.value).lower() == "one"
        is_aside = (
            figure is figures[0]
            or sheet.class_beside(figure, -1) == "EQUALS"
            or is_only_one
            or sheet.class_beside(figure, 1) == "SAMPLE"
        )
        if is_aside and _stated_count(sheet, figure, rest):
            assert figure.amount
            if figure.amount.value == len(rest):
                sheet.take(figure, "PAST", "FOR", "FROM", "WITH", "IN", "ON", "EXACTLY")
                return rest
            cause = f"You mention {sheet.quoted(figure)}, but I see {len(rest)} datapoint{'s' * (len(rest) != 1)}."
            raise Unreadable(cause, figure.span)
    return figures


def connected(sheet: Sheet, figures: list[Figure], belongs: Callable[[Figure], bool]) -> list[Figure]:
    """The figures that `belongs` accepts, and those that go on from one of them as a list."""
    found: list[Figure] = []
    for figure in figures:
        if belongs(figure) or (found and continues(sheet, found[-1], figure)):
            found.append(figure)
    return found


def _check_unambiguous(sheet: Sheet, figures: list[Figure], amounts: list[Amount]) -> None:
    last, others = amounts[-1], amounts[:-1]
    units = {amount.unit for amount in amounts}
    if None in units and len(units) > 2:
        bare = next(amount for amount in amounts if amount.unit is None)
        raise Unreadable(f"The list mixes units, so {sheet.quoted(bare)} needs its own.", bare.span)
    for figure, following in pairwise(figures):
        # A unit reaches back along a list, but not into another sentence.
        if not figure.kind and last.unit and last.kind != "times" and not continues(sheet, figure, following):
            raise Unreadable(
                f"I can't tell whether {sheet.quoted(figure)} is one of the datapoints.", figure.span
            )
    if last.rest and others and " and " in sheet.typed(last) and not any(other.rest for other in others):
        apart, whole = (
            sheet.edited(last.span, sheet.typed(last).replace(" and ", joint)) for joint in (", ", " ")
        )
        raise Unreadable(f"{sheet.quoted(last)} could be one datapoint or two.", last.span, apart, whole)


def _scaled_like_last(amounts: list[Amount]) -> list[Amount]:
    """In `1.2, 1.5 and 2 million` or `10, 20 and 35%`, what ends the list covers all of it."""
    last, others = amounts[-1], amounts[:-1]
    scale = 0.01 if last.kind == "percent" else last.scale
    if (
        scale == 1
        or last.value <= 0
        or any(a.scale != 1 or a.kind == "percent" or a.value <= 0 for a in others)
    ):
        return amounts
    if scale > 1 and not all(
        abs(math.log10(a.value * scale / last.value)) < math.log10(scale) / 3 for a in others
    ):
        return amounts
    return [Amount(*a.span, a.value * scale, a.unit or last.unit, last.scale, a.form) for a in others] + [
        last
    ]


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
        sheet.take(figure, *_LINKS, *["IN"] * (is_first and not dates.as_date(figure.value)))
        if figure.amount is None or figure.kind in ("star", "ordinal", "share"):
            raise Unreadable(f"I need a single amount where you have {sheet.quoted(figure)}.", figure.span)
        amounts.append(figure.amount)
    _check_unambiguous(sheet, figures, amounts)
    amounts = _scaled_like_last(amounts)
    units = [unit_of(amount.unit) for amount in amounts if amount.unit]
    units = units or [
        unit for f, a in zip(figures, amounts, strict=True) if (unit := unit_set_by(sheet, f, a))
    ]
    unit = units[0] if units else Unit()
    if unit.kind == "times":
        return Data([measure(amount)[0] for amount in amounts], Unit())
    return Data([value_in(sheet, f, unit, a) for f, a in zip(figures, amounts, strict=True)], unit)


def check_not_one_number(sheet: Sheet, figures: list[Figure]) -> None:
    """`samples 100,200,300` is one number or three."""
    amount = figures[0].amount
    if len(figures) == 1 and amount and amount.form == "grouped":
        if any(word.is_plural or word.type == "TREND" for word in sheet.words("SAMPLE", "TREND")):
            typed = sheet.typed(amount)
            offers = sheet.edited(amount.span, typed.replace(",", ", ")), f"sample {typed.replace(',', '')}"
            raise Unreadable(
                f"{sheet.quoted(amount)} could be a list or the one number {number(amount.value, 15)}.",
                amount.span,
                *offers,
            )


def take_shared_period(sheet: Sheet) -> None:
    """`$50 an hour` needs no conversion when every amount has the same period."""
    sheet.use(kinds_of_thing(sheet) if not sheet.asks("PER_UNIT") else ())
    periods = sheet.anywhere("PER_UNIT")
    if len({word.value for word in periods}) == 1 and sheet.says("PER_UNIT"):
        if all(
            isinstance(before := sheet.beside(word, -1), Figure) and before.kind != "percent"
            for word in periods
        ):
            sheet.use(periods)
