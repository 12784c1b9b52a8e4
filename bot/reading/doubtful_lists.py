"""Lists that parse, but that their writer may well have meant another way."""

from itertools import pairwise

from bot.reading.sheet import Sheet
from grammar.nodes import Amount, Figure, Unreadable

_YEARS_AHEAD = 30


def _steps_up_a_unit(others: list[Amount], last: Amount) -> bool:
    """`20, 35, 50, 1h` and `800, 900, 1.2M` leave out a smaller unit."""
    if len(others) < 2 or not all(other.is_plain for other in others) or last.kind == "percent":
        return False
    least = min(other.value for other in others)
    has_own_size = last.scale >= 1e6 or (last.unit is not None and last.scale == 1)
    return has_own_size and least > 10 * last.value / last.scale


def _check_evenly_separated(sheet: Sheet, figures: list[Figure]) -> None:
    """In `2022 100, 2023 120` and `1 200, 1 500`, a space and a comma do different work."""
    touching = [
        second for first, second in pairwise(figures) if sheet.beside(first, 1) is second and not second.marks
    ]
    if touching and any(sheet.class_beside(figure, 1) == "PAUSE" for figure in figures[:-1]):
        cause = f"I can't tell whether {sheet.quoted(touching[0])} is a value of its own."
        raise Unreadable(cause, touching[0].span)


def check_unambiguous(
    sheet: Sheet, figures: list[Figure], amounts: list[Amount], breaks: list[Figure]
) -> None:
    """`breaks` are the figures after which the list doesn't simply go on."""
    last, others = amounts[-1], amounts[:-1]
    for figure in figures if any(amount.form != "spelled" for amount in amounts) else ():
        if figure.amount and figure.amount.form == "spelled" and figure.number == 1 and not figure.kind:
            raise Unreadable(
                f"I can't tell whether {sheet.quoted(figure)} is one of the datapoints.", figure.span
            )
    units = {amount.unit for amount in amounts}
    if None in units and len(units) > 2:
        bare = next(amount for amount in amounts if amount.unit is None)
        raise Unreadable(f"The list mixes units, so {sheet.quoted(bare)} needs its own.", bare.span)
    for figure in breaks:
        # A unit reaches back along a list, but not into another sentence.
        if not figure.kind and last.unit and last.kind != "times":
            raise Unreadable(
                f"I can't tell whether {sheet.quoted(figure)} is one of the datapoints.", figure.span
            )
    _check_evenly_separated(sheet, figures)
    is_year = last.is_plain and 0 <= last.value - sheet.now.year <= _YEARS_AHEAD
    if others and is_year and all(other.value < last.value / 3 for other in others):
        raise Unreadable(f"{sheet.quoted(last)} could be a year or a datapoint.", last.span)
    if _steps_up_a_unit(others, last):
        raise Unreadable(
            f"Beside {sheet.quoted(last)}, the other values need their own unit or suffix.", last.span
        )
    if last.rest and others and " and " in sheet.typed(last) and not any(other.rest for other in others):
        apart, whole = (
            sheet.edited(last.span, sheet.typed(last).replace(" and ", joint)) for joint in (", ", " ")
        )
        raise Unreadable(f"{sheet.quoted(last)} could be one datapoint or two.", last.span, apart, whole)


def check_not_one_number(sheet: Sheet, figures: list[Figure]) -> None:
    """`samples 100,200,300` is one number or three."""
    amount = figures[0].amount
    expects_list = any(word.is_plural or word.type == "TREND" for word in sheet.words("SAMPLE", "TREND"))
    if expects_list and len(figures) == 1 and amount and amount.form == "grouped":
        typed = sheet.typed(amount)
        offers = sheet.edited(amount.span, typed.replace(",", ", ")), f"sample {typed.replace(',', '')}"
        raise Unreadable(f"{sheet.quoted(amount)} could be a list or one number.", amount.span, *offers)
