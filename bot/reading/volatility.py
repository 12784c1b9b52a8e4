"""A level now, and how much it moves."""

from dataclasses import dataclass

from bot.reading.horizons import is_time
from bot.reading.measures import measure, require_positive, value_in
from bot.reading.sheet import Sheet
from bot.render.amounts import exact, exact_percent
from bot.units import Unit, unit_of
from grammar.nodes import Amount, Figure, Unreadable
from grammar.vocabulary import UnitName


@dataclass(frozen=True)
class Motion:
    start: float
    unit: Unit
    volatility: float
    period: Unit
    #: Whether it moves by amounts rather than by shares of itself.
    additive: bool
    #: The volatility as the reply says it.
    words: str


def _nearest_to_label(sheet: Sheet, figures: list[Figure]) -> Figure:
    label, position = sheet.words("VOLATILITY")[0], sheet.layout.positions

    def remoteness(figure: Figure) -> tuple[bool, bool, int]:
        is_rate = figure.kind == "percent" or "PER_UNIT" in (sheet.class_beside(figure, at) for at in (1, 2))
        is_elsewhere = sheet.clause_of(figure) is not sheet.clause_of(label)
        return is_elsewhere, not is_rate, abs(position[figure] - position[label] - 1)

    return min(figures, key=remoteness)


def _period(sheet: Sheet, spread: Figure) -> UnitName:
    """`per year`, `annual` or `a day`."""
    for word in sheet.words("PER_UNIT"):
        if word.value.kind == "time":
            sheet.use([word])
            period: UnitName = word.value
            return period
    following = sheet.beside(spread, 1 + (sheet.class_beside(spread, 1) in ("POINTS", "VOLATILITY")))
    if isinstance(following, Figure) and following.kind == "time" and not following.marks:
        amount = following.amount
        if amount and amount.unit and amount.form == "implied":
            sheet.take(following)
            return amount.unit
    offers = (
        sheet.edited(spread.value.span, f"{sheet.typed(spread.value)} per {each}") for each in ("year", "day")
    )
    raise Unreadable(f"A volatility of {sheet.quoted(spread.value)} per what?", spread.span, *offers)


def _size(sheet: Sheet, spread: Figure, amount: Amount, unit: Unit) -> tuple[float, bool, str]:
    """The volatility, whether it is additive, and its words."""
    value, in_points = measure(amount)[0], sheet.class_beside(spread, 1) == "POINTS"
    if spread.kind == "percent" and not in_points:
        return value, False, exact_percent(value)
    if spread.kind not in ("", "percent"):
        value = value_in(sheet, spread, unit)
        return value, True, exact(value, unit)
    if not in_points and (value < 1 or unit.kind == "percent"):
        offers = (
            sheet.edited(amount.span, text) for text in (exact_percent(value), f"{exact(value)} points")
        )
        cause = f"A volatility of {sheet.quoted(amount)} could be a share of the level, or points."
        raise Unreadable(cause, spread.span, *offers)
    points = value * 100 if spread.kind == "percent" else value
    return points / 100 if unit.kind == "percent" else points, True, f"{exact(points)} points"


def read_motion(sheet: Sheet) -> Motion | None:
    figures = [figure for figure in sheet.figures if figure.amount and not is_time(figure)]
    if not figures:
        return None
    sheet.use(sheet.words("VOLATILITY"))
    spread = sheet.take(_nearest_to_label(sheet, figures), "WITH")
    level = next((figure for figure in figures if figure is not spread), None)
    if level is None:
        raise Unreadable("Starting from what? I need the level now.", spread.span, f"now 100, {sheet.text}")
    assert level.amount
    assert spread.amount
    start, unit = measure(level.amount)
    sheet.take(level, "FROM", "FOR", "ON")
    period = _period(sheet, spread)
    volatility, additive, words = _size(sheet, spread, spread.amount, unit)
    require_positive(sheet, spread, volatility, "Volatility")
    if unit.kind == "percent" and not additive and volatility < start:
        as_points = sheet.edited(spread.value.span, f"{100 * volatility:.6g} points")
        cause = f"With a level in %, {sheet.quoted(spread.value)} could be a share of it, or points."
        raise Unreadable(cause, spread.span, as_points, sheet.edited(level.value.span, f"{100 * start:.6g}"))
    if not additive:
        require_positive(sheet, level, start, "A level that moves by percentages")
    return Motion(start, unit, volatility, unit_of(period), additive, f"{words} per {period.singular}")
