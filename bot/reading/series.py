"""Values in order of time, and how many steps ahead to look."""

from dataclasses import dataclass, replace

from bot.reading import dates, lists
from bot.reading.counting import without_stated_count
from bot.reading.doubtful_lists import check_not_one_number
from bot.reading.measures import require_positive, whole_count
from bot.reading.naming import told
from bot.reading.sheet import Sheet
from bot.units import Unit
from grammar.nodes import Amount, Date, Figure, Unreadable
from grammar.vocabulary import UNITS, UnitName


@dataclass(frozen=True)
class Series:
    figures: list[Figure]
    data: lists.Data
    #: The time between values, and the year of the last, where the message gives them.
    period: UnitName | None = None
    last_year: float | None = None
    steps: float | None = None


def _year(figure: Figure) -> float | None:
    return figure.amount.value if figure.amount and dates.as_date(figure.value) else None


def steps_ahead(sheet: Sheet, figure: Figure, series: Series) -> float | None:
    """`3 steps ahead`, `next month`, or `in 2 years` for a yearly series."""
    value, after = figure.value, sheet.class_beside(figure, 1)
    if isinstance(value, Date) and value.relative and value.relative[1] == 1:
        return (
            1
            if series.period in (None, UNITS[value.relative[0]]) and sheet.take(figure, "FOR", "BY")
            else None
        )
    if not isinstance(value, Amount) or figure.has("PAST"):
        return None
    if series.last_year and (year := _year(figure)) and figure.has("IN", "FOR"):
        sheet.take(figure, "IN", "FOR")
        return require_positive(sheet, figure, year - series.last_year, "The number of years ahead")
    is_time = figure.kind == "time" and (not series.data.unit.is_time or after == "AHEAD")
    is_next = value.form == "implied" and figure.has("NEXT") and series.period is None
    if is_time and value.unit != series.period and not is_next:
        as_steps = sheet.edited(figure.span, f"{value.value:g} steps ahead")
        raise Unreadable(f"I don't know how many steps {sheet.quoted(value)} is.", figure.span, as_steps)
    if not is_time and not (figure.kind == "" and after in ("STEPS", "AHEAD")):
        return None
    sheet.take(figure, "IN", "AFTER", "MORE", "FOR", *["NEXT"] * (value.value == 1))
    sheet.use(sheet.clause_of(figure).words("MORE"))
    return require_positive(sheet, figure, whole_count(sheet, figure), "The number of steps")


def _year_labels(sheet: Sheet) -> list[Figure]:
    """`10 in 2023, 14 in 2024` or `2023: 10, 2024: 14`, provided that the years run on one by one."""
    labels = [f for f in sheet.figures if _year(f) and (f.has("IN") or sheet.class_beside(f, 1) == "COLON")]
    years = [_year(label) or 0 for label in labels]
    return labels if len(years) > 2 and years == [years[0] + step for step in range(len(years))] else []


def _spacing(sheet: Sheet) -> tuple[UnitName | None, Figure | None]:
    """The period of `monthly sales` or `the last 4 years`, and the figure that gave it."""
    span = next((f for f in sheet.figures if f.kind == "time" and f.has("PAST", "OVER")), None)
    periods = sheet.words("PER_UNIT")
    if len({word.value for word in periods}) == 1:
        sheet.use(periods)
        return periods[0].value, span
    return span.amount.unit if span and span.amount else None, span


def is_told_as_a_series(sheet: Sheet) -> bool:
    """`rose 100, 140, 210`; but in `grew 3%, 5%, 2%` each figure is a change."""
    moves = sheet.anywhere("GROWTH") + [
        word for word in told(sheet) if word.side and word.side.pair == "level"
    ]
    are_changes = sheet.figures[0].kind == "percent" and not sheet.figures[0].has("FROM")
    return any(
        not are_changes or word.key in ("went", "sequence", "progression", "interest", "inflation")
        for word in moves
        if word.key not in ("up", "down")
    )


def read_series(sheet: Sheet) -> Series | None:
    is_named = sheet.use(sheet.anywhere("TREND"))
    if not sheet.figures or not (is_named or len(sheet.figures) > 2):
        return None
    years = _year_labels(sheet) if is_named or not sheet.says("SAMPLE") else []
    period, span = (UNITS["year"], None) if years else _spacing(sheet)
    looks_ahead = any(f.kind == "date" for clause in sheet.questions for f in clause.figures)
    is_growing = sheet.anywhere("STEPS") or (is_told_as_a_series(sheet) and not sheet.says("PAST"))
    if not (is_named or years or is_growing or (period and looks_ahead)):
        return None
    figures = [figure for figure in sheet.figures if figure is not span and figure not in years]
    unit = (
        lists.first_unit(figures[:1]) if figures and sheet.class_beside(figures[0], 1) != "AHEAD" else Unit()
    )
    series = Series([], lists.Data([], unit), period, _year(years[-1]) if years else None)
    ahead = {figure: steps for figure in figures if (steps := steps_ahead(sheet, figure, series))}
    if len(ahead) > 1:
        raise Unreadable("That gives two distances ahead.", list(ahead)[1].span)
    figures = without_stated_count(sheet, [figure for figure in figures if figure not in ahead])
    figures = lists.connected(
        sheet, figures, lambda figure: bool(years) or figure is figures[0] or figure.has("TO")
    )
    if not figures:
        return None
    data = lists.take_data(sheet, figures)
    check_not_one_number(sheet, figures)
    if len(years) == len(figures):
        sheet.use(sheet.take(year, "IN") for year in years)
    if span and span.amount and span.amount.value == len(figures):
        sheet.take(span, "PAST", "OVER", "IN", "FOR")
    return replace(series, figures=figures, data=data, steps=next(iter(ahead.values()), None))
