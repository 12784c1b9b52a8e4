"""Laplace's rule over time: so many events in so long."""

from dataclasses import dataclass

from bot.core.events import EventCount, Wait
from bot.models.baseline import Model
from bot.models.waiting import Waiting
from bot.reading import dates
from bot.reading.horizons import is_time
from bot.reading.measures import is_count, measure, require_positive, whole_count
from bot.reading.sheet import Sheet
from bot.render.amounts import exact, result
from bot.reply import Rule
from bot.track_record import RECORDS
from bot.units import YEAR, Unit, unit_of
from grammar.nodes import Date, Figure, Unreadable
from grammar.vocabulary import UNITS

RULE = Rule(
    name="rate",
    title="Events over time",
    purpose="When it will happen next, or how often, from how often it has.",
    examples=(
        "3 times in 40y, p(10y)",
        "none since 1945, when next?",
        "9 outages in 18 months, how many in the next 6 months?",
    ),
    formula="S events in a window T give P(none in t) = (1 + t/T)^−(S+1), and a negative binomial count with "
    "r = S + 1 and p = T/(T + t). An event that starts the window doesn't count.",
    assumes="That events come independently at a steady rate, and that you didn't choose the window for its events.",
    misleads="When the rate is changing, when events cluster, or when they come on a schedule.",
    record=RECORDS["rate"],
)


@dataclass(frozen=True)
class _Window:
    length: float
    unit: Unit
    since: str = ""


def _is_window(sheet: Sheet, figure: Figure) -> bool:
    if figure.has("NEXT", "BY", "AT_MOST", "BELOW", "OLD", "PER") or figure.kind == "range":
        return False
    if figure.kind in ("time", "m", "date"):
        return True
    is_dated = figure.has("SINCE") or (figure.has("IN") and sheet.clause_of(figure).has("PAST", "FIRST"))
    return is_dated and dates.as_date(figure.value, any_year=True) is not None


def _window(sheet: Sheet, figure: Figure, *, starts_with_event: bool) -> _Window:
    sheet.take(
        figure,
        "IN",
        "OVER",
        "FOR",
        "WITHIN",
        "SINCE",
        "PAST",
        "AFTER",
        "FROM",
        "ON",
        "ROW",
        "TOTAL",
        *["AGO"] * (starts_with_event or figure.has("SINCE")),
    )
    date = dates.as_date(figure.value, any_year=True)
    if (
        isinstance(date, Date)
        and date.relative
        and date.relative[1] < 0
        and not (starts_with_event or figure.has("SINCE"))
    ):
        return _Window(1, unit_of(UNITS[date.relative[0]]))
    if date:
        if not (starts_with_event or figure.has("SINCE") or date.relative):
            raise Unreadable(f"I can't tell what stretch of time {sheet.quoted(figure)} is.", figure.span)
        start = dates.moment(sheet, figure, date, future=False)
        return _Window(-start.in_unit(YEAR), YEAR, start.label)
    if figure.amount is None or figure.kind not in ("time", "m"):
        raise Unreadable(f"I can't tell when {sheet.quoted(figure)} was.", figure.span)
    length, unit = measure(figure.amount)
    return _Window(require_positive(sheet, figure, length, "A length of time"), unit)


def _check_is_a_record(sheet: Sheet, count: Figure, window: Figure) -> None:
    """`1 in 100 years` and `twice a year` may be a stated rate rather than what was seen."""
    if (
        sheet.beside(count, 1) is window
        and count.kind == ""
        and count.amount
        and count.amount.value == 1
        and window.marks == {"IN"}
    ):
        if window.amount and window.amount.value > 1 and window.amount.unit:
            span, each = (count.start, window.end), window.amount.unit.singular
            readings = f"once in {sheet.typed(window.value)}", f"{100 / window.amount.value:.6g}% per {each}"
            cause = f"“{sheet.text[slice(*span)]}” could be one event seen in that time, or a known chance per {each}."
            raise Unreadable(cause, span, *(sheet.edited(span, reading) for reading in readings))
    if (
        window.amount
        and window.amount.form == "implied"
        and not window.marks
        and not sheet.says("SINCE", "WITHOUT")
        and count.amount
        and count.amount.value
    ):
        cause = f"{sheet.quoted(count)} {sheet.typed(window)} over how long? I need the count and the whole time watched."
        raise Unreadable(cause, window.span, sheet.edited(window.span, f"in {sheet.typed(window)}"))


def _events(sheet: Sheet, count: Figure | None, window: Figure) -> tuple[float, bool] | None:
    """The number of events that count, and whether one more started the window."""
    clause = sheet.clause_of(window)
    is_moment = window.has("AGO") or (window.kind in ("", "date") and not window.has("SINCE"))
    if count is None:
        if sheet.use(sheet.words("NOT", "NEVER", "WITHOUT")[:1]):
            is_lasting = (
                sheet.says("CONTINUES", "LASTED")
                and not sheet.says("WITHOUT")
                and not window.has("IN", "SINCE")
            )
            return (
                None if is_lasting or is_moment or not (window.marks or sheet.says("WITHOUT")) else (0, False)
            )
        if clause.has("PAST") and is_moment and not clause.has("STARTED", "TOOK", "LASTED"):
            return 0, True
        return (0, False) if sheet.class_beside(window, 1) == "SINCE" and window.kind == "time" else None
    sheet.take(count, "WITH", "AFTER", "TOTAL", "FOR", "BY", "IN", "INTO", "TO", "ON", "EXACTLY")
    events = whole_count(sheet, count)
    if (
        events == 1
        and count.amount
        and count.amount.form == "spelled"
        and sheet.use(sheet.words("NOT", "NEVER")[:1])
    ):
        events = 0
    if is_moment and clause.has("FIRST") and events >= 1:
        return events - (not clause.has("SINCE")), True
    if is_moment and clause.has("PAST") and not sheet.says("FIRST") and window.kind != "date" and events != 1:
        return None
    if (
        is_moment
        and clause.has("PAST")
        and events == 1
        and sheet.class_beside(count, 1) not in ("NAME", "HAPPENS")
    ):
        return 0, True
    if (
        window.kind in ("time", "m")
        and not window.marks
        and window.amount
        and window.amount.form != "implied"
    ):
        # With no `in` or `over`, as in `40 years, 3 floods`, only the question shows that these belong together.
        is_asked = sheet.asks("HOW_MANY", "PER_UNIT") or any(
            is_time(f) for asked in sheet.questions for f in asked.figures
        )
        if (
            window.kind == "m"
            or clause.has("LASTED")
            or (events and (window.start > count.start or not is_asked))
        ):
            return None
    return events, False


def read(sheet: Sheet) -> Waiting | None:
    windows = [figure for figure in sheet.figures if _is_window(sheet, figure)]
    counts = [
        figure
        for figure in sheet.figures
        if is_count(figure) and figure not in windows and not is_time(figure)
    ]
    if not windows or sheet.says("VOLATILITY", "SAMPLE", "ESTIMATE", "TREND"):
        return None
    if sheet.says("TAKES") and not sheet.is_asked:
        return None  # `take 2 tablets in 24 hours`
    figure, count = windows[0], counts[0] if counts else None
    if count and (
        (figure.has("OF") and figure.has("PAST") and not figure.has("IN"))
        or (sheet.clause_of(count).has("CHANCE") and figure.has("WITHIN"))
    ):
        return None
    if figure.has("OUT_OF", "OF", "ROW") and count and count.amount and count.amount.value:
        return None
    # In `12 shops have been open for 3 years`, the years are an age.
    if count and count.start < figure.start and figure.has("FOR") and count.amount and count.amount.value:
        return None
    found = _events(sheet, count, figure)
    if found is None:
        return None
    events, starts_with_event = found
    window = _window(sheet, figure, starts_with_event=starts_with_event)
    if count:
        _check_is_a_record(sheet, count, figure)
    if window.unit.kind == "m" and not any(
        f.kind == "m" for clause in sheet.questions for f in clause.figures
    ):
        typed = sheet.typed(figure.value)
        offers = (
            sheet.edited(figure.value.span, typed[:-1] + unit) for unit in (" months", " minutes", "M trials")
        )
        raise Unreadable("“m” could be months, minutes or million here.", figure.value.span, *offers)
    length = result(window.length, window.unit) if window.since else exact(window.length, window.unit)
    seen = f"{exact(events, Unit())} event{'s' * (events != 1)}" if events else "none"
    after = " after the one that started it" if starts_with_event else ""
    return Waiting(
        distribution=Wait(events, window.length),
        unit=window.unit,
        pace=(events + 1) / window.length,
        count_in=lambda horizon: EventCount(events, window.length, horizon),
        command=f"{events:.15g} times " + (f"since {window.since}" if window.since else f"in {length}"),
        working=f"S = {events:.15g}{after} and T = {length}, so P(none in t) = (1 + t/T)^−{events + 1:.15g}.",
        premise=f"With {seen}{' after the first' * (starts_with_event and events > 0)} in {length}"
        + f" since {window.since}" * bool(window.since),
        subject="the wait for the next",
        method="by Laplace's rule over time",
        name="Wait for the next",
    )


MODEL = Model(RULE, read, needs_facts=True)
