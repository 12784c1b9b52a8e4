"""Changes to a question."""

from dataclasses import replace

from bot.meaning.amounts import LIKELY_YEARS, Amount, tidy
from bot.meaning.bets import Profit, Score, Stake
from bot.meaning.chances import AddsUp
from bot.meaning.crossings import Crossing
from bot.meaning.days import Day, Window
from bot.meaning.evidence import Evidence, History
from bot.meaning.growth import Compounded, RatePer, TimeTo
from bot.meaning.questions import (
    Compare,
    Count,
    Events,
    Horizon,
    Interval,
    Level,
    Measure,
    Quantile,
    Question,
    Touches,
)
from bot.meaning.repeats import Arrivals, BestOf, TriesFor
from bot.units import PERCENT, factor

_USUAL_LEVELS = range(50, 100)


def _is_a_time(amount: Amount | Day) -> bool:
    return isinstance(amount, Day) or amount.unit.is_time


def _is_whole(event: Compare) -> bool:
    """Whether it asks for none, some or all, and so names no number of its own."""
    every = isinstance(event.of, Count) and event.limit == Amount(event.of.trials)
    return every or event.limit == Amount(0) or (event.side, event.limit) == ("≥", Amount(1))


def _horizon(of: Events | Level) -> Horizon:
    return of.horizon if isinstance(of, Events) else of.ahead


def _as_a_year(amount: Amount | Day) -> Day | None:
    if isinstance(amount, Amount) and not amount.unit and amount.value in LIKELY_YEARS:
        return Day.on(int(amount.value))
    return None


def _in_its_unit(new: Amount | Day, old: Horizon) -> Amount | Day:
    """After `6 months`, a bare 9 is in months, whatever the evidence is in."""
    if isinstance(new, Amount) and isinstance(old, Amount) and not new.unit and old.unit.is_time:
        return _as_a_year(new) or Amount(new.value, old.unit)
    return new


def still_in_total(evidence: Evidence, old: Question, new: Question) -> Question:
    """A question that included the count so far includes it with another deadline too."""
    match evidence, old, new:
        case (
            History(window=began),
            Compare(of=Events(Window(start))) | Measure(of=Events(Window(start))),
            Compare(of=Events(Day() as end)) | Measure(of=Events(Day() as end)),
        ) if start == began:
            return replace(new, of=Events(Window(start, end)))
    return new


def further_ahead(question: Question, ahead: Amount | Day) -> Question | None:
    """The same question of another time, or of so many trials or steps; None if it looks at none."""
    if isinstance(question, Touches):
        return replace(question, horizon=ahead)
    if not isinstance(question, Compare | Measure):
        return None
    if isinstance(question.of, Events | Level):
        if not _is_a_time(ahead) and not isinstance(_horizon(question.of), Amount):
            year = _as_a_year(ahead)
            return replace(question, of=type(question.of)(year)) if year else None
        return replace(question, of=type(question.of)(_in_its_unit(ahead, _horizon(question.of))))
    if not isinstance(question.of, Count) or isinstance(ahead, Day) or ahead.unit.kind not in ("", "count"):
        return None
    trials = replace(question.of, trials=ahead.value)
    if (
        isinstance(question, Compare)
        and question.limit == Amount(question.of.trials)
        and question.side == "="
    ):
        return replace(question, of=trials, limit=Amount(ahead.value))
    return replace(question, of=trials)


def _asked_time(question: Question) -> Horizon | None:
    match question:
        case Touches():
            return question.horizon
        case Compare(of=Events() | Level() as of) | Measure(of=Events() | Level() as of):
            return _horizon(of)
        case Compare(upper=None):
            return question.limit
    return None


def moved(question: Question, by: Amount) -> Question | None:
    """The same question of a time that is so much later; None if it names no length of time."""
    old = _asked_time(question)
    if not (isinstance(old, Amount) and (scale := factor(by.unit or old.unit, old.unit))):
        return None
    new = Amount(tidy(old.value + scale * by.value), old.unit)
    return further_ahead(question, new) or with_limit(question, new) if new.value > 0 else None


def _at_level(measure: Measure, amount: Amount) -> Question | None:
    is_levelled = isinstance(measure, Interval | Quantile)
    if amount.unit != PERCENT and not (is_levelled and not amount.unit and amount.value in _USUAL_LEVELS):
        return None
    level = amount.value if amount.unit else tidy(amount.value / 100)
    kind = Quantile if isinstance(measure, Quantile) and measure.level != 0.5 else Interval
    return kind(measure.of, measure.unit, measure.is_dated, level=level)


def with_limit(question: Question, amount: Amount | Day, side: str | None = None) -> Question | None:
    """The same question of another amount; None if it has no place for this one."""
    match question:
        case Touches() if isinstance(amount, Amount) and not side:
            return replace(question, level=amount)
        case Compare() | Measure(of=Count() | Events()) if side:
            return Compare(question.of, side, amount)
        case Compare(of=Count() | Events()) if amount == Amount(0):
            return Compare(question.of, "=", amount)
        case Compare(upper=None) if type(amount) is type(question.limit):
            return replace(question, limit=_in_its_unit(amount, question.limit))
    return None


def every_time(question: Question) -> list[Question]:
    if isinstance(question, Compare | Measure) and isinstance(question.of, Count):
        return [Compare(question.of, "=", Amount(question.of.trials))]
    return []


def _of_a_check(question: Question, amount: Amount) -> list[Question] | None:
    """None if the question takes the amount as any other does."""
    match question:
        case TriesFor():
            return [replace(question, level=amount.value)] if amount.unit == PERCENT else []
        case BestOf():
            return [] if amount.unit else [replace(question, games=amount.value)]
        case TimeTo():
            return [] if amount.unit == PERCENT or amount.unit.is_time else [replace(question, target=amount)]
        case RatePer():
            return [replace(question, period=amount)] if amount.unit.is_time else []
        case Compare(of=Arrivals(), upper=None) if not amount.unit:
            sides = "=" if not amount.value else "=≥" if _is_whole(question) else question.side
            return [Compare(question.of, side, amount) for side in sides]
        case AddsUp() | Stake() | Profit() | Score() | Compounded() if amount.unit == PERCENT:
            return []
    return None


def with_amount(question: Question, amount: Amount | Day) -> list[Question]:
    """What a bare amount may make of the question, likeliest first."""
    if isinstance(amount, Amount) and (own := _of_a_check(question, amount)) is not None:
        return own
    if isinstance(question, Crossing) and isinstance(amount, Amount):
        return [replace(question, target=amount)]
    ahead = further_ahead(question, amount) if amount != Amount(0) else None
    is_counting = isinstance(question, Compare) and isinstance(question.of, Count | Events)
    if ahead and (
        _is_a_time(amount) or (is_counting and isinstance(question, Compare) and _is_whole(question))
    ):
        return [ahead]
    if isinstance(question, Measure) and isinstance(amount, Amount):
        options = [_at_level(question, amount) or (None if amount.unit == PERCENT else ahead)]
    else:
        options = [with_limit(question, amount), ahead if is_counting else None]
    return [option for option in options if option]
