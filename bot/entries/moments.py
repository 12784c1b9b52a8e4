"""When a round closes, is due, or was decided."""

from datetime import datetime, timedelta

from bot.entries.entry import figures_of, is_alone, refused, sheet_of
from bot.reading import dates
from bot.reading.measures import value_in
from bot.reading.sheet import Sheet
from bot.reply import Refusal
from bot.units import DAY
from grammar.nodes import Unreadable, Word

_AHEAD = ("IN", "BY", "MORE", "AFTER", "UNTIL", "FOR", "THROUGH")


def _days_away(sheet: Sheet, *, past: bool) -> float:
    figures, parts, now = figures_of(sheet), sheet.layout.message.parts, sheet.now
    if not past and [part.key for part in parts if isinstance(part, Word)] == ["tomorrow"] and not figures:
        return 1
    examples = (
        ("2 hours ago", f"{now:%Y-%m-%d} 00:00")
        if past
        else ("10 min", "3 days", f"{now.year + 1}-03-14 18:00")
    )
    need = Unreadable(
        "I need a length of time with its unit, or a date. A clock time needs its date, and is UTC.",
        None,
        *examples,
    )
    if len(figures) != 1 or not is_alone(sheet, figures):
        raise need
    figure = sheet.take(figures[0], "ON", *(("AGO",) if past else _AHEAD))
    if date := dates.as_date(figure.value):
        return dates.moment(sheet, figure, date, future=not past).days
    if figure.kind == "m":
        offers = (
            f"{sheet.typed(figure.value)[:-1].strip()} {unit}{' ago' * past}" for unit in ("min", "months")
        )
        raise Unreadable("“m” could be minutes or months.", figure.span, *offers)
    if figure.kind != "time" or (days := value_in(sheet, figure, DAY)) <= 0:
        raise need
    return -days if past else days


def read_moment(text: str, now: datetime, *, past: bool = False) -> datetime | Refusal:
    try:
        moment = now + timedelta(days=_days_away(sheet_of(text, now), past=past))
        # Days counted in floating point are off by microseconds.
        return (moment + timedelta(seconds=0.5)).replace(microsecond=0)
    except Unreadable as fault:
        return refused(fault)
    except OverflowError:
        return Refusal(f"I only read dates from the year 1 to {dates.LAST_YEAR}.")
