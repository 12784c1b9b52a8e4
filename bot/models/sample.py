"""The next of a kind, from one datapoint or several, and perhaps an age so far."""

from dataclasses import dataclass
from typing import Any

from bot.core.distribution import Distribution
from bot.core.sample import next_draw
from bot.core.transforms import FromOdds, Survivor
from bot.models.baseline import Model, fraction
from bot.models.lifespan import Lifespan
from bot.models.quantity import Quantity
from bot.reading import dates, lists
from bot.reading.ages import FINISHED, is_age, is_ongoing, take_age
from bot.reading.events import Event
from bot.reading.measures import require_positive
from bot.reading.sheet import Sheet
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
    formula="One datapoint x: P(Y < y) = y/2x below x and P(Y > y) = x/2y above. Several: with m the mean and SS "
    "the summed squared deviations of ln x, each variance v has weight v^(−(n−1)/2)·exp(−v − SS/2v), and "
    "ln Y ~ Normal(m, v(1 + 1/n)). Percentages go through as odds. An age conditions on Y being greater.",
    assumes="That yours were typical draws of a positive quantity whose spread you don't know.",
    misleads="It is too wide for things of a standard size, too narrow for things that span many powers of ten, "
    "and off when your examples were noticed for being extreme.",
    record=RECORDS["sample"],
)
_FACTORS = {2: "half to twice", 10: "a tenth to ten times", 100: "a hundredth to a hundred times"}


@dataclass(kw_only=True)
class OneSample(Quantity):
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


def _is_age_so_far(sheet: Sheet, figure: Figure, figures: list[Figure]) -> bool:
    clause, index = sheet.clause_of(figure), figures.index(figure)
    neighbours = [(figures[at], figures[at + 1]) for at in (index - 1, index) if 0 <= at < len(figures) - 1]
    if not is_age(sheet, figure) or any(lists.continues(sheet, *pair) for pair in neighbours):
        return False
    is_terse = any(word.key in ("survived", "age") for word in clause.words("LASTED")) and not clause.has(
        "NAME"
    )
    return (
        is_terse
        or clause.has("THIS")
        or figure.has("SINCE", "AGO")
        or (is_ongoing(sheet, figure) and not clause.has(*FINISHED))
    )


def _datapoints(sheet: Sheet, figures: list[Figure], *, has_age: bool) -> list[Figure]:
    counted = lists.without_stated_count(sheet, figures)
    if not counted:
        return []
    has_count = len(counted) < len(figures)
    is_list = len(counted) > 1 and lists.continues(sheet, counted[0], counted[1])
    # `it took 3 hours` is only a datapoint if another is expected.
    expects_more = ((has_count or is_list) and sheet.is_asked) or sheet.asks("NEXT", "THIS", "ANOTHER")
    expects_more |= has_age and (is_list or sheet.clause_of(counted[0]).has("TOOK", "LASTED"))
    expects_more |= has_count and sheet.says("TOOK", "LASTED", "COLON", "BE")

    def belongs(figure: Figure) -> bool:
        clause = sheet.clause_of(figure)
        if figure is counted[0]:
            return expects_more or sheet.says(*FINISHED) or (clause.has("TOOK") and sheet.is_asked)
        if figure.has("OF", "IN") and isinstance(sheet.beside(figure, -1), Figure):
            return False
        return clause.has(*FINISHED, "TOOK", "LASTED") or (
            clause.has("NEXT", "BE", "HAVE") and not clause.has("NAME", "I", "IT")
        )

    found = lists.connected(sheet, counted, belongs)
    return found if found and found[0] is counted[0] else []


def _draws(sheet: Sheet, figures: list[Figure], data: lists.Data) -> Distribution:
    for figure, value in zip(figures, data.values, strict=True):
        require_positive(sheet, figure, value, "A datapoint")
    count = len(data.values)
    if count > 1 and max(data.values) <= min(data.values) * (1 + 1e-12):
        offers = f"sample {exact(data.values[0], data.unit)}", f"{count} of {count}"
        raise Unreadable(
            "Values that are all equal say nothing about the spread.",
            (figures[0].start, figures[-1].end),
            *offers,
        )
    if data.unit.kind == "percent" and max(data.values) < 1:
        return FromOdds(next_draw([value / (1 - value) for value in data.values]))
    if data.unit.kind == "percent" and max(data.values) == 1:
        whole = figures[data.values.index(1)].value
        raise Unreadable(
            "A share of 100% has no odds to work from.", whole.span, sheet.edited(whole.span, "99%")
        )
    return next_draw(data.values)


def _estimated_date(sheet: Sheet, figure: Figure) -> OneSample | None:
    date = dates.as_date(figure.value)
    if (
        not date
        or not sheet.says("ESTIMATE", "MY_GUESS", "CLAIM")
        or not (figure.has("BY", "IN", "FOR") or figure.kind == "date")
    ):
        return None
    sheet.take(figure, "BY", "IN", "FOR", "ON")
    moment = dates.moment(sheet, figure, date, future=True)
    years = moment.in_unit(YEAR)
    return OneSample(
        distribution=next_draw([years]),
        unit=YEAR,
        command=f"estimate by {moment.label}",
        working=f"x = {result(years, YEAR)}; P(under y) = y/2x below x, and P(over y) = x/2y above.",
        premise=f"Given one estimate of {moment.label}, {result(years, YEAR)} from now",
        subject="the wait",
        method="by the one-datapoint rule",
        name="Time from now",
        anchor=years,
        is_dated=True,
    )


def _aged(
    sheet: Sheet, figure: Figure, data: lists.Data, draws: Distribution, common: dict[str, Any]
) -> Lifespan:
    age = take_age(sheet, figure)
    unit = data.unit or age.unit
    scale = factor(age.unit, unit) if age.unit else 1.0
    if scale is None or unit.kind == "percent":
        raise Unreadable(f"{sheet.quoted(figure)} doesn't measure what the datapoints do.", figure.span)
    common["command"] += f", {age.command}"
    common["premise"] += f" and an age of {age.words}"
    common["working"] += f" Then only totals above {age.words} are kept."
    common |= {"subject": "the total", "name": "Total age", "unit": unit}
    return Lifespan(distribution=Survivor(draws, age.value * scale), age=age.value * scale, **common)


def read(sheet: Sheet) -> Quantity | None:
    figures = sheet.figures
    if not figures or sheet.says("TREND", "POOL", "RATIO", "VOLATILITY", "STAR", "COUNTS"):
        return None
    if any(sheet.class_beside(figure, 1) == "TERM" or figure.has("OUT_OF", "SLASH") for figure in figures):
        return None
    if len(figures) == 1 and (dated := _estimated_date(sheet, figures[0])):
        return dated
    ages = (
        [figure for figure in figures if _is_age_so_far(sheet, figure, figures)]
        if 1 < len(figures) <= 250
        else []
    )
    ages = ages if len(ages) == 1 and not sheet.asks("NEXT") else []
    found = _datapoints(sheet, [figure for figure in figures if figure not in ages], has_age=bool(ages))
    if not found or any(sheet.clause_of(figure).has("GROWTH") and len(found) > 2 for figure in found):
        return None
    is_under_way = any(f.has("SINCE") or sheet.clause_of(f).has("BEEN") for f in found) and not sheet.asks(
        "NEXT"
    )
    if is_under_way or (
        found[0].kind == "percent" and sheet.clause_of(found[0]).has("CHANCE") and not sheet.says("SAMPLE")
    ):
        return None
    data = lists.take_data(
        sheet, found, *["IN"] * (sheet.says("ESTIMATE", "MY_GUESS") and found[0].kind == "time")
    )
    lists.check_not_one_number(sheet, found)
    lists.take_shared_period(sheet)
    sheet.use(word for word in sheet.words("PRIOR") if word.key == "prior")
    draws, is_one = _draws(sheet, found, data), len(found) == 1
    is_estimate = is_one and sheet.says("ESTIMATE", "MY_GUESS") and not sheet.asks("NEXT")
    as_odds = " on its odds" * isinstance(draws, FromOdds)
    common: dict[str, Any] = {
        "unit": data.unit,
        "command": f"sample{'s' * (not is_one)} {data.command}",
        "working": f"x = {data.words}; P(under y) = y/2x below x, and P(over y) = x/2y above."
        if is_one
        else f"The logs of {data.words} give the centre, and a spread that is itself uncertain.",
        "premise": f"Given one {'estimate' if is_estimate else 'sample'} of {data.words}"
        if is_one
        else f"Given {data.words}",
        "subject": "the truth" if is_estimate else "the next",
        "method": f"by the {'one-datapoint' if is_one else 'few-datapoints'} rule{as_odds}",
        "name": "The truth" if is_estimate else "The next one",
    }
    if ages:
        return _aged(sheet, ages[0], data, draws, common)
    if is_one and not as_odds:
        return OneSample(distribution=draws, anchor=data.values[0], **common)
    return Quantity(distribution=draws, **common)


MODEL = Model(RULE, read)
