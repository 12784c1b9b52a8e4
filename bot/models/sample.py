"""The next of a kind, from one datapoint or several, and perhaps an age so far."""

from dataclasses import dataclass, replace

from bot.core.distribution import Distribution
from bot.core.sample import next_draw
from bot.core.transforms import FromOdds, Survivor
from bot.models.baseline import Finding, Model, fraction
from bot.models.lifespan import Lifespan
from bot.models.quantity import Quantity
from bot.reading import dates, lists
from bot.reading.ages import take_age
from bot.reading.datapoints import ESTIMATES, age_among, datapoints
from bot.reading.doubtful_lists import check_not_one_number
from bot.reading.events import Event
from bot.reading.measures import noun_of, require_positive
from bot.reading.questions import Question
from bot.reading.sheet import Sheet
from bot.reading.topics import check_is_not_a_wait
from bot.render.amounts import exact, result
from bot.render.numbers import number
from bot.reply import Rule
from bot.track_record import RECORDS
from bot.units import YEAR, factor
from grammar.nodes import Figure, Unreadable

RULE = Rule(
    name="sample",
    title="One or more datapoints",
    purpose="How big the next one will be, from the one or few that you have seen.",
    examples=(
        "sample 2m, 90% CI",
        "first one cost $8k, chance the next is over $20k?",
        "samples 3, 5, 8",
        "samples 2y, 6y, 11y, survived 3y, how much longer?",
    ),
    formula="One datapoint x: P(Y < y) = y/2x below x and P(Y > y) = x/2y above. Several: with m the mean "
    "and SS the summed squared deviations of ln x, each variance v has weight v^(−(n−1)/2)·exp(−v − "
    "SS/2v), and ln Y ~ Normal(m, v(1 + 1/n)). Percentages go through as odds. An age conditions on Y "
    "being greater.",
    assumes="That yours were typical draws of a positive quantity whose spread you don't know.",
    misleads="It is too wide for things of a standard size, too narrow for things that span many powers "
    "of ten, and off when your examples were noticed for being extreme.",
    record=RECORDS["sample"],
)
_ONE_DATAPOINT = "P(under y) = y/2x below x, and P(over y) = x/2y above."
_LAST_LIKELY_YEAR = 2100
_FACTORS = {2: "half to twice", 10: "a tenth to ten times", 100: "a hundredth to a hundred times"}


@dataclass(kw_only=True)
class OneSample(Quantity):
    def answer(self, sheet: Sheet, question: Question) -> Finding:
        check_is_not_a_wait(sheet, question.clause, self.command)
        return super().answer(sheet, question)

    def spread_words(self, sheet: Sheet, low: float, high: float) -> str:
        if self.anchor is None or self.is_dated:
            return super().spread_words(sheet, low, high)
        times = round(high / self.anchor, 9)
        return (
            f"{_FACTORS[int(times)]} that"
            if times in _FACTORS
            else f"within a factor of {number(times)} of that"
        )

    def sum_for(self, event: Event) -> str:
        if self.anchor is None or event.side not in ">≥<≤" or event.value <= 0 or event.value == self.anchor:
            return ""
        half_of = f"½ × {fraction(*sorted((self.anchor, event.value)))}"
        return half_of if event.is_upward == (event.value >= self.anchor) else f"1 − {half_of}"


def _draws(sheet: Sheet, figures: list[Figure], data: lists.Data) -> Distribution:
    for figure, value in zip(figures, data.values, strict=True):
        require_positive(sheet, figure, value, "A datapoint")
    count, largest = len(data.values), max(data.values)
    if count > 1 and largest <= min(data.values) * (1 + 1e-12):
        span = figures[0].start, figures[-1].end
        offers = f"sample {exact(largest, data.unit)}", f"{count} of {count}"
        raise Unreadable("Values that are all equal say nothing about the spread.", span, *offers)
    if data.unit.kind != "percent" or largest > 1:
        return next_draw(data.values)
    if largest == 1:
        span = figures[data.values.index(1)].value.span
        raise Unreadable("A share of 100% has no odds to work from.", span, sheet.edited(span, "99%"))
    return FromOdds(next_draw([value / (1 - value) for value in data.values]))


def _from_one(draws: Distribution, data: lists.Data, *, is_estimate: bool) -> OneSample:
    on_odds = isinstance(draws, FromOdds)
    subject = "the truth" if is_estimate else "the next"
    return OneSample(
        distribution=draws,
        unit=data.unit,
        command=f"sample {data.command}",
        working=f"With x = {'the odds of ' * on_odds}{data.words}, {_ONE_DATAPOINT}",
        premise=f"Given one {'estimate' if is_estimate else 'sample'} of {data.words}",
        subject=subject,
        method="by the one-datapoint rule" + " on its odds" * on_odds,
        name=subject.capitalize(),
        anchor=None if on_odds else data.values[0],
    )


def _from_several(draws: Distribution, data: lists.Data) -> Quantity:
    return Quantity(
        distribution=draws,
        unit=data.unit,
        command=f"samples {data.command}",
        working=f"The logs of {data.words} give the centre, and a spread that is itself uncertain.",
        premise=f"Given {data.words}",
        subject="the next",
        method="by the few-datapoints rule" + " on their odds" * isinstance(draws, FromOdds),
        name="The next",
    )


def _is_a_year(sheet: Sheet, figure: Figure) -> bool:
    """Whether the 2040 of `estimate 2040` is one. Only a question about time can say so."""
    if noun_of(sheet, figure) or not sheet.now.year < figure.number <= _LAST_LIKELY_YEAR:
        return False
    if any(
        asked.has("BY", "BEFORE", "AFTER", "UNTIL") for clause in sheet.questions for asked in clause.figures
    ):
        return True
    readings = f"by {figure.number:.0f}", f"{figure.number:,.0f}"
    offers = (sheet.edited(figure.value.span, reading) for reading in readings)
    raise Unreadable(
        f"{sheet.quoted(figure.value)} could be a year or an amount.", sheet.take(figure).span, *offers
    )


def _from_date(sheet: Sheet, figure: Figure) -> OneSample | None:
    date = dates.as_date(figure.value)
    if not (date and sheet.says(*ESTIMATES, "CLAIM")):
        return None
    if not (figure.has("BY", "IN", "FOR") or figure.kind == "date" or _is_a_year(sheet, figure)):
        return None
    moment = dates.moment(sheet, sheet.take(figure, "BY", "IN", "FOR", "ON"), date, future=True)
    years = moment.in_unit(YEAR)
    return replace(
        _from_one(next_draw([years]), lists.Data([years], YEAR), is_estimate=True),
        command=f"estimate by {moment.label}",
        premise=f"Given one estimate of {moment.label}, {result(years, YEAR)} from now",
        subject="the wait",
        name="Time from now",
        is_dated=True,
    )


def _aged(sheet: Sheet, figure: Figure, fresh: Quantity) -> Lifespan:
    age = take_age(sheet, figure)
    scale = factor(age.unit, fresh.unit) if age.unit and fresh.unit else 1.0
    if scale is None or fresh.unit.kind == "percent":
        raise Unreadable(f"{sheet.quoted(figure)} doesn't measure what the datapoints do.", figure.span)
    return Lifespan(
        distribution=Survivor(fresh.distribution, age.value * scale),
        unit=fresh.unit or age.unit,
        age=age.value * scale,
        command=f"{fresh.command}, {age.command}",
        working=f"{fresh.working} Then only totals above {age.words} are kept.",
        premise=f"{fresh.premise}, and {age.words} so far",
        subject="the total",
        method=fresh.method,
        name="Total",
    )


def read(sheet: Sheet) -> Quantity | None:
    figures = sheet.figures
    if not figures or sheet.anywhere("TREND") or sheet.says("POOL", "RATIO", "VOLATILITY", "STAR", "STEPS"):
        return None
    if sheet.says("COUNTS") and (len(figures) > 2 or not sheet.says("SAMPLE", *ESTIMATES)):
        return None
    if any(sheet.class_beside(figure, 1) == "TERM" or figure.has("OUT_OF", "SLASH") for figure in figures):
        return None
    if len(figures) == 1 and (dated := _from_date(sheet, figures[0])):
        return dated
    age = age_among(sheet)
    found = datapoints(sheet, age)
    if not found:
        return None
    is_estimate = sheet.says(*ESTIMATES, "CLAIM")
    data = lists.take_data(sheet, found)
    check_not_one_number(sheet, found)
    lists.take_shared_period(sheet)
    sheet.use(word for word in sheet.words("PRIOR") if word.key == "prior")
    draws = _draws(sheet, found, data)
    if len(found) > 1:
        fresh = _from_several(draws, data)
    else:
        fresh = _from_one(draws, data, is_estimate=is_estimate and not sheet.asks("NEXT"))
    return _aged(sheet, age, fresh) if age else fresh


MODEL = Model(RULE, read)
