"""Which amounts of a message are past cases, and which is the age of the present one."""

from itertools import pairwise

from bot.reading import lists
from bot.reading.ages import FINISHED, is_age, is_ongoing
from bot.reading.counting import without_stated_count
from bot.reading.series import is_told_as_a_series
from bot.reading.sheet import Sheet
from grammar.nodes import Clause, Figure

ESTIMATES = ("ESTIMATE", "MY_GUESS")
_MEASURED = ("TOOK", "LASTED")


def _is_the_present_one(sheet: Sheet, figure: Figure) -> bool:
    clause = sheet.clause_of(figure)
    is_terse = not clause.has("NAME") and any(
        word.key in ("survived", "age") for word in clause.words("LASTED")
    )
    is_going_on = is_ongoing(sheet, figure) and not clause.has(*FINISHED)
    return is_age(sheet, figure) and (
        is_terse or is_going_on or clause.has("THIS") or figure.has("SINCE", "AGO")
    )


def age_among(sheet: Sheet) -> Figure | None:
    """The `3y` of `samples 2y, 6y, survived 3y`."""
    if len(sheet.figures) < 2 or sheet.asks("NEXT"):
        return None
    listed = {figure for pair in pairwise(sheet.figures) if lists.continues(sheet, *pair) for figure in pair}
    ages = [figure for figure in sheet.figures if figure not in listed and _is_the_present_one(sheet, figure)]
    return ages[0] if len(ages) == 1 else None


def _is_said(sheet: Sheet, figure: Figure) -> bool:
    sayings = [word for word in sheet.clause_of(figure).words("CLAIM") if not word.key.startswith("market")]
    return bool(sayings) and figure.kind != "percent" and not is_ongoing(sheet, figure)


def _opens_data(sheet: Sheet, figures: list[Figure], *, is_counted: bool, has_age: bool) -> bool:
    """`it took 3 hours` is a datapoint only if it is called one, or another is expected."""
    clause = sheet.clause_of(figures[0])
    if sheet.asks("RATE") and not sheet.says("RATE", *FINISHED):
        return False
    if sheet.says(*FINISHED):
        return True
    is_list = len(figures) > 1 and lists.continues(sheet, figures[0], figures[1])
    if has_age:
        return is_list or clause.has(*_MEASURED)
    # `the dev says 3 days` is an estimate.
    is_said = sheet.is_asked and len(sheet.figures) == 1 and _is_said(sheet, figures[0])
    if is_said or sheet.asks("NEXT", "THIS", "ANOTHER"):
        return True
    if is_counted:
        return sheet.is_asked or sheet.says(*_MEASURED, "COLON", "BE")
    is_plain_list = (
        is_list and not sheet.layout.message.is_lifted and (len(figures) > 2 or figures[-1].kind != "")
    )
    # `the mean of 3, 5 and 8` asks about the list itself.
    return sheet.is_asked and (clause.has("TOOK") or is_plain_list)


def _adds_a_datapoint(sheet: Sheet, figure: Figure) -> bool:
    """`the second took 5`, but not `my dog is 3`."""
    home = sheet.clause_of(figure)
    # Words before an earlier figure are that one's.
    earlier = [other for other in home.figures if other.start < figure.start]
    clause = Clause([part for part in home.parts if not earlier or part.start >= earlier[-1].end])
    if is_ongoing(sheet, figure) and not figure.has("OLD") and not clause.has(*FINISHED):
        return False
    if (
        sheet.clause_of(sheet.figures[0]).has(*ESTIMATES)
        and clause.has(*_MEASURED)
        and not clause.has(*FINISHED)
    ):
        return False  # `estimate 10 days, spent 4`
    is_bare_report = clause.has("NEXT", "BE", "HAVE") and not clause.has(
        "NAME", "I", "IT", "WISH", "TERM", "BOUND"
    )
    return clause.has(*FINISHED, *_MEASURED) or is_bare_report


def _is_something_else(sheet: Sheet, found: list[Figure]) -> bool:
    clauses = [sheet.clause_of(figure) for figure in found]
    is_series = len(found) > 2 and is_told_as_a_series(sheet) and not any(c.has(*FINISHED) for c in clauses)
    is_unfinished = any(figure.has("SINCE") for figure in found) or (
        len(found) == 1 and clauses[0].has("BEEN")
    )
    is_chance = found[0].kind == "percent" and clauses[0].has("CHANCE") and not sheet.says("SAMPLE")
    # `my fridge is 10 years old, when will I need a new one?`
    is_replaced = any(word.key in ("a new one", "another one") for word in sheet.anywhere("NEXT"))
    is_replaced = is_replaced and is_ongoing(sheet, found[0]) and not sheet.says(*FINISHED)
    # `first flood in 50 years`
    is_drought = (
        found[0].has("IN") and clauses[0].has("FIRST") and sheet.class_beside(found[0], -2) == "FIRST"
    )
    is_drought = is_drought and not getattr(sheet.beside(found[0], -1), "is_past", False)
    return is_series or is_drought or is_chance or is_replaced or (is_unfinished and not sheet.asks("NEXT"))


def datapoints(sheet: Sheet, age: Figure | None) -> list[Figure]:
    figures = [figure for figure in sheet.figures if figure is not age]
    counted = without_stated_count(sheet, figures)
    if not _opens_data(sheet, counted, is_counted=len(counted) < len(figures), has_age=age is not None):
        return []
    found = lists.connected(
        sheet, counted, lambda figure: figure is counted[0] or _adds_a_datapoint(sheet, figure)
    )
    return [] if _is_something_else(sheet, found) else found
