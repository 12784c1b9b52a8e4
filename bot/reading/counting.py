"""Figures that say how many datapoints there are, such as the `three` of `three quotes`."""

from bot.reading.lists import continues
from bot.reading.sheet import Sheet
from grammar.nodes import Figure, Unreadable

_MARKS = ("PAST", "FOR", "FROM", "WITH", "IN", "ON", "TO", "EXACTLY")


def _is_called_a_count(sheet: Sheet, figure: Figure, rest: list[Figure]) -> bool:
    """`n=3`, `two samples`, or the `one` beside a single datapoint, wherever it stands."""
    is_size = [getattr(sheet.beside(figure, offset), "key", "") for offset in (-2, -1)] == ["n", "="]
    is_one = sheet.typed(figure.value).lower() == "one" and len(rest) == 1
    is_in_a_list = (
        sheet.typed(rest[0].value).isalpha()
        and figure.start < rest[0].start
        and continues(sheet, figure, rest[0])
    )
    return is_size or sheet.class_beside(figure, 1) == "SAMPLE" or (is_one and not is_in_a_list)


def _leads_in(sheet: Sheet, figure: Figure, rest: list[Figure]) -> bool:
    """`my last 4 trips took…`, `flew it 3 times: …`, `three quotes: £400, …`"""
    if rest[0].amount and rest[0].amount.form == "implied" and sheet.beside(figure, 1) is rest[0]:
        return False  # `once a month`
    if figure.has("PAST") or figure.kind == "times":
        return figure.has("PAST") or rest[0].kind != "times"
    if sheet.word_after(figure) is None or sheet.class_beside(figure, 1) in ("PAUSE", "AND"):
        return False
    is_unlike = any(other.amount is None or other.amount.unit or other.amount.scale > 1 for other in rest)
    if continues(sheet, figure, rest[0]):
        return is_unlike and figure.number == len(rest)
    opens_list = len(rest) > 1 and continues(sheet, rest[0], rest[1]) and figure.number == len(rest)
    return is_unlike or opens_list or sheet.typed(figure.value).lower() == "one"


def without_stated_count(sheet: Sheet, figures: list[Figure]) -> list[Figure]:
    for figure in (figures[0], figures[-1]) if len(figures) > 1 else ():
        rest = [other for other in figures if other is not figure]
        if figure.kind not in ("", "times") or figure.number % 1:
            continue
        if _is_called_a_count(sheet, figure, rest) or (
            figure is figures[0] and _leads_in(sheet, figure, rest)
        ):
            if figure.number != len(rest):
                seen = f"{len(rest)} datapoint{'s' * (len(rest) != 1)}"
                raise Unreadable(f"You mention {sheet.quoted(figure)}, but I see {seen}.", figure.span)
            sheet.take(figure, *_MARKS)
            return rest
    return figures
