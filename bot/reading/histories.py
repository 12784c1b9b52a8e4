"""How many events there have been, and over how long."""

from dataclasses import dataclass

from bot.reading import dates
from bot.reading.horizons import is_time
from bot.reading.measures import is_count, measure, noun_of, require_positive, whole_count
from bot.reading.sheet import Sheet
from bot.units import YEAR, Unit, unit_of
from grammar.nodes import Figure, Unreadable, Word
from grammar.vocabulary import UNITS

_WINDOW_MARKS = ("IN", "OVER", "FOR", "WITHIN", "SINCE", "PAST", "AFTER", "FROM", "ON", "ROW", "TOTAL")
_COUNT_MARKS = ("WITH", "AFTER", "TOTAL", "FOR", "BY", "IN", "INTO", "TO", "ON", "EXACTLY")


@dataclass(frozen=True)
class History:
    #: Not counting one that started the window.
    events: float
    starts_with_event: bool
    length: float
    unit: Unit
    #: The start, if it was given as a date.
    since: str = ""


def _is_window(sheet: Sheet, figure: Figure) -> bool:
    if figure.has("NEXT", "BY", "AT_MOST", "BELOW", "OLD", "PER", "AT"):
        return False
    is_dated = figure.has("SINCE") or (figure.has("IN") and sheet.clause_of(figure).has("PAST", "FIRST"))
    is_year = is_dated and dates.as_date(figure.value, any_year=True) is not None
    return is_year or figure.kind in ("time", "m", "date")


def _is_moment(window: Figure) -> bool:
    """`10y ago` and `in 1990` are when something happened, rather than how long anyone watched."""
    return window.has("AGO") or (window.kind in ("", "date") and not window.has("SINCE"))


def _none_in(sheet: Sheet, window: Figure) -> tuple[float, bool] | None:
    """`hasn't rained in 30 days`, `last happened 10y ago`, `10 years since the last`."""
    clause = sheet.clause_of(window)
    if sheet.use(sheet.words("NOT", "NEVER", "WITHOUT")[:1]):
        is_without = sheet.says("WITHOUT")
        denies_an_age = sheet.says("CONTINUES", "LASTED") and not (is_without or window.has("IN", "SINCE"))
        return (
            (0, False) if (window.marks or is_without) and not (denies_an_age or _is_moment(window)) else None
        )
    if _is_moment(window) and clause.has("PAST") and not clause.has("STARTED", "TOOK", "LASTED"):
        return 0, True
    return (0, False) if sheet.class_beside(window, 1) == "SINCE" and window.kind == "time" else None


def _belong_together(sheet: Sheet, count: Figure, window: Figure) -> bool:
    """Whether the time is the one in which the count was made."""
    if window.kind == "m" and not window.marks:
        return False
    if not count.number:
        return True
    is_tally = window.has("OUT_OF", "OF", "ROW")  # `3 of the last 10 days`
    is_age = window.has("FOR") and count.start < window.start  # `12 shops have been open for 3 years`
    is_chance = window.has("WITHIN") and sheet.clause_of(count).has("CHANCE")
    # After the time, or in another clause, only a count of something is a count of events.
    home, noun = sheet.clause_of(window), noun_of(sheet, count)
    is_apart = count.start > window.start or (home is not sheet.clause_of(count) and len(home.parts) > 1)
    is_of_events = count.kind == "times" or sheet.clause_of(count).has("HAPPENS") or (noun and noun.is_plural)
    is_stray = is_apart and not (is_of_events or (noun and home is sheet.clause_of(count)))
    before = sheet.beside(count, -1)
    is_a_name = isinstance(before, Word) and before.type == "NAME" and not before.is_past
    is_a_name &= window.has("SINCE") and not (count.kind or noun or count.marks)  # `Python 3 since 2008`
    if is_tally or is_age or is_chance or is_stray or is_a_name:
        return False
    if window.marks or window.amount is None or window.amount.form == "implied":
        return True
    # With no `in` or `over`, as in `40 years, 3 floods`, only the question can show it.
    asks_of_time = any(is_time(figure) for clause in sheet.questions for figure in clause.figures)
    is_first = window.start < count.start and not sheet.clause_of(window).has("LASTED")
    return is_first and (asks_of_time or sheet.asks("HOW_MANY", "PER_UNIT"))


def _counted(sheet: Sheet, count: Figure, window: Figure) -> tuple[float, bool] | None:
    if not _belong_together(sheet, count, window):
        return None
    clause, events = sheet.clause_of(window), whole_count(sheet, sheet.take(count, *_COUNT_MARKS))
    if (
        events == 1
        and sheet.typed(count.value).isalpha()
        and sheet.negation(sheet.clause_of(count), "NOT", "NEVER")
    ):
        events = 0  # `hasn't flooded once`
    if _is_moment(window) and clause.has("FIRST") and events >= 1:
        return events - (not clause.has("SINCE")), True
    if any(word.start > window.start for word in sheet.words("FIRST")):
        return None  # `3 in 40y, counting from the first`
    if _is_moment(window) and clause.has("PAST"):
        return None  # `3 floods, the last in 1990` doesn't say when the watch began.
    return events, False


def _check_is_a_record(sheet: Sheet, count: Figure, window: Figure) -> None:
    """`1 in 100 years` and `twice a year` may be a known rate rather than what was seen."""
    amount, typed = window.amount, sheet.typed(window.value)
    if amount is None or amount.unit is None:
        return
    is_one_in = count.kind == "" and count.number == 1 and sheet.beside(count, 1) is window
    if is_one_in and window.marks == {"IN"} and amount.value > 1:
        span, each = (count.start, window.end), amount.unit.singular
        readings = f"once in {typed}", f"{100 / amount.value:.6g}% per {each}"
        cause = f"“1 in {typed}” could be one event seen in that time, or a known chance per {each}."
        raise Unreadable(cause, span, *(sheet.edited(span, reading) for reading in readings))
    if count.number and amount.form == "implied" and not window.marks and not sheet.says("SINCE", "WITHOUT"):
        cause = f"{sheet.quoted(count)} {typed} over how long? I need the count and the whole time watched."
        raise Unreadable(cause, window.span, sheet.edited(window.span, f"in {typed}"))


def _length(sheet: Sheet, window: Figure, *, is_start: bool) -> tuple[float, Unit, str]:
    sheet.take(window, *_WINDOW_MARKS, *["AGO"] * is_start)
    date = dates.as_date(window.value, any_year=True)
    if date and date.relative and date.relative[1] < 0 and not is_start:
        return 1, unit_of(UNITS[date.relative[0]]), ""
    if date and (is_start or date.relative):
        start = dates.moment(sheet, window, date, future=False)
        return -start.in_unit(YEAR), YEAR, start.label
    if window.amount is None or window.kind not in ("time", "m"):
        raise Unreadable(f"I can't tell what stretch of time {sheet.quoted(window)} is.", window.span)
    if window.kind == "m" and not any(
        other.kind == "m" for asked in sheet.questions for other in asked.figures
    ):
        span, digits = window.value.span, sheet.typed(window.value)[:-1]
        offers = (sheet.edited(span, digits + unit) for unit in (" months", " minutes", "M trials"))
        raise Unreadable("“m” could be months, minutes or million here.", span, *offers)
    length, unit = measure(window.amount)
    return require_positive(sheet, window, length, "A length of time"), unit, ""


def read_history(sheet: Sheet) -> History | None:
    window = next((figure for figure in sheet.figures if _is_window(sheet, figure)), None)
    if window is None:
        return None
    others = (figure for figure in sheet.figures if not (is_time(figure) or _is_window(sheet, figure)))
    count = next(filter(is_count, others), None)
    found = _counted(sheet, count, window) if count else _none_in(sheet, window)
    if found is None:
        return None
    length, unit, since = _length(sheet, window, is_start=found[1] or window.has("SINCE"))
    if count:
        _check_is_a_record(sheet, count, window)
    return History(*found, length, unit, since)
