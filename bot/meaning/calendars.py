"""Days that stand for the years or months that they begin, as the dates of a series do."""

from collections.abc import Sequence

from bot.meaning.days import Day
from bot.units import DAY, MONTH, YEAR, Unit


def _months(day: Day) -> float:
    year = day.year
    month = next(month for month in range(12, 0, -1) if Day.on(year, month) <= day)
    start, end = Day.on(year, month).number, Day.on(year, month + 1).number
    return 12 * year + month - 1 + (day.number - start) / (end - start)


def position(day: Day, grain: Unit) -> float:
    """In calendar years, months or days, so that every year is as long as any other."""
    return day.number if grain == DAY else _months(day) / (12 if grain == YEAR else 1)


def period_at(place: float, grain: Unit) -> Day:
    """The start of the year, month or day that holds this position."""
    whole = int((place + 1e-9) // 1)
    return Day(whole) if grain == DAY else Day.on(whole) if grain == YEAR else Day.on(0, whole + 1)


def grain_of(days: Sequence[Day]) -> Unit:
    return next((grain for grain in (YEAR, MONTH) if not any(position(day, grain) % 1 for day in days)), DAY)


def written_period(day: Day, grain: Unit) -> str:
    """`2028` and `Mar 2028`, where the day begins such a period."""
    if grain == DAY or position(day, MONTH) % 1:
        return str(day)
    return str(day).removeprefix("1 Jan " if grain == YEAR and day == Day.on(day.year) else "1 ")


def written_periods(days: Sequence[Day]) -> list[str]:
    grain = grain_of(days)
    return [written_period(day, grain) for day in days]
