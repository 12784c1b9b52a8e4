"""Moments counted in days, so that 44 BC is a date like any other."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Self

from bot.units import DAY, YEAR, Unit, convert

DAYS_IN_A_YEAR = 365.25
LAST_YEAR = 9999
_SECONDS_IN_A_DAY = 86_400
# The calendar repeats every 400 years, which carries it beyond the years that `date` allows.
_CYCLE_YEARS, _CYCLE_DAYS = 400, 146_097


@dataclass(frozen=True, order=True)
class Day:
    """A moment in UTC; most are midnights."""

    number: float

    @classmethod
    def on(cls, year: int, month: int = 1, day: int = 1, seconds: float = 0) -> Self:
        """Months run on into later years. Raises ValueError if there is no such day."""
        year, month = year + (month - 1) // 12, (month - 1) % 12 + 1
        cycles, year_in_cycle = divmod(year - 1, _CYCLE_YEARS)
        whole = date(year_in_cycle + 1, month, day).toordinal() + cycles * _CYCLE_DAYS
        return cls(whole + seconds / _SECONDS_IN_A_DAY)

    @classmethod
    def of(cls, moment: datetime) -> Self:
        seconds = moment.hour * 3600 + moment.minute * 60 + moment.second
        return cls(moment.toordinal() + seconds / _SECONDS_IN_A_DAY)

    def _calendar(self) -> tuple[int, date]:
        cycles, ordinal = divmod(int(self.number // 1) - 1, _CYCLE_DAYS)
        in_cycle = date.fromordinal(ordinal + 1)
        return in_cycle.year + cycles * _CYCLE_YEARS, in_cycle

    @property
    def year(self) -> int:
        return self._calendar()[0]

    def since(self, earlier: "Day", unit: Unit) -> float:
        days = self.number - earlier.number
        return days / DAYS_IN_A_YEAR if unit == YEAR else convert(days, DAY, unit)

    def roughly_after(self, length: float, unit: Unit) -> str:
        """The day, month or year that is so long after this."""
        days = length * DAYS_IN_A_YEAR if unit == YEAR else convert(length, unit, DAY)
        if days > 1e9:
            return "never, in effect"
        words = str(Day((self.number + days) // 1)).split()
        return " ".join(words if days < 366 else words[1:] if days < 3660 else words[2:])

    def __str__(self) -> str:
        year, day = self._calendar()
        if seconds := round(self.number % 1 * _SECONDS_IN_A_DAY):
            clock = f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}".removesuffix(":00")
            return f"{year:04}-{day:%m-%d} {clock}"
        if year >= 1000:
            return f"{day.day} {day:%b} {year}"
        era = f"{year} AD" if year > 0 else f"{1 - year} BC"
        return era if (day.month, day.day) == (1, 1) else f"{day.day} {day:%b} {era}"


@dataclass(frozen=True)
class Window:
    """A stretch of time that begins later than now."""

    start: Day
    end: Day

    def __str__(self) -> str:
        return f"between {self.start} and {self.end}"
