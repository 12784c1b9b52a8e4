"""Where a series goes next, and when it gets to a level."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from bot import limits
from bot.core.levels import LOG_ODDS, LOGS, PLAIN, SHARE, Bounds
from bot.core.trend import Trend
from bot.meaning.crossings import Crossing
from bot.meaning.evidence import Samples, Series
from bot.meaning.questions import Compare, Level, Question, Variable
from bot.meaning.request import Unanswerable
from bot.models.baseline import Finding, FormulaFails, Model, Setting
from bot.models.quantity import Quantities, Quantity
from bot.models.series_times import SeriesTimes
from bot.models.shares import bounds_of, check_within
from bot.models.values import check_at_most, echo, value_in
from bot.render.amounts import amount, result, unit_label
from bot.render.numbers import number
from bot.reply import Curve, Fan, Result, Rule
from bot.track_record import RECORDS
from bot.units import NO_UNIT, PERCENT, Unit

RULE = Rule(
    name="trend",
    need="how big",
    title="Trend",
    purpose="Where a growing or shrinking series goes next, or when it passes a level.",
    examples=(
        "trend 26, 31, 61, 96, 134",
        "trend 120, 150, 170, 230, 3 steps ahead, p(>400)",
        "trend 2022: 31, 2024: 96, 2025: 134, when does it pass 300?",
    ),
    formula="It works in logs; in log-odds for percentages; in plain values if one is zero or negative. From "
    "k ≥ 2 differences with mean μ and variance s², h steps on: Y = last + 9g(1 − 0.9^h) + t·√((s²/2 + (μ² + "
    "f²)/k)(h + h²/k)), where g = μ³/(μ² + 4s²/k), t is Student's with 3 degrees, and f is 0.01 (of the mean "
    "size, for plain values). `textbook`: Y = last + hμ + s√(h + h²/k)·t with k − 1 degrees; `linear` is "
    "that on plain values. With dates, a step is the mean gap.",
    assumes="That values with no dates are evenly spaced, oldest first; that noisy growth is partly luck; "
    "and that growth fades.",
    misleads="Near a ceiling or a turning point, with seasons, for technologies that keep compounding, and "
    "when you noticed the series because it was rising.",
    record=RECORDS["trend"],
)
_LEAST_VALUES = 3
_SCALE_NAMES = {LOGS: "logs", LOG_ODDS: "log-odds", PLAIN: "values"}


def _fitted(values: list[float], times: list[float], unit: Unit, series: Series, setting: Setting) -> Trend:
    bounds = bounds_of(values, unit)
    if series.is_linear or min(values) <= 0 or (bounds == SHARE and max(values) == 1):
        scale, bounds = PLAIN, Bounds(0.0, bounds.high) if min(values) == 0 else bounds
    else:
        scale = LOG_ODDS if bounds == SHARE else LOGS
    return Trend(values, times, scale, bounds, is_textbook=setting.is_textbook or series.is_linear)


@dataclass(kw_only=True)
class Projected(Quantity):
    fan: Callable[[Curve], Curve]

    def curve(self, *shaded: tuple[float, float]) -> Curve:
        plain = super().curve(*shaded)
        # The series is in its own unit.
        return plain if self.keeps_unit else self.fan(plain)


class Extrapolation(Quantities):
    is_calibrated = True

    def __init__(self, series: Series, setting: Setting) -> None:
        if len(series.values) < _LEAST_VALUES:
            raise Unanswerable(
                f"A trend needs at least {_LEAST_VALUES} values.", series, Samples(series.values)
            )
        check_at_most(len(series.values), limits.DATAPOINTS, "values")
        self.series, self.now, self.times = series, setting.now, SeriesTimes(series)
        self.unit = next((value.unit for value in series.values if value.unit), NO_UNIT)
        self.values = [value_in(value, self.unit) for value in series.values]
        self.trend = trend = _fitted(self.values, self.times.positions, self.unit, series, setting)
        self.premise = self._premise(setting.labels[0] if setting.labels else "")
        scale = _SCALE_NAMES[trend.scale]
        steady = "by a straight line" if trend.scale == PLAIN else f"by a steady trend in the {scale}"
        self.method = steady if trend.is_textbook else f"as growth fades a tenth {self.times.each_step}"
        kept = f" For its noise, μ counts as g = {number(trend.credited_growth)}." * (not trend.is_textbook)
        self.working = (
            f"In the {scale}, the k = {len(self.values) - 1} steps have mean μ = {number(trend.growth)} and "
            f"deviation s = {number(trend.deviation)}.{kept}"
        )

    def _premise(self, label: str) -> str:
        values, times = self.values, self.times
        span = times.positions[-1] - times.positions[0]
        change = (values[-1] - values[0]) / span
        if self.trend.scale == LOGS:
            size = f"{number(abs(100 * math.expm1(self.trend.growth / times.step)), 2)}%"
        elif self.unit == PERCENT:
            size = f"{(points := number(abs(100 * change), 2))} point{'s' * (points != '1')}"
        else:
            size = amount(abs(change), self.unit)
        moved = f"{'up' if change > 0 else 'down'} {size} {times.each_unit} to" if change else "level at"
        last = echo(self.series.values[-1], self.unit) + f" {times.when(0)}" * times.is_dated
        return f"With {label or f'{len(values)} values'} {moved} {last}"

    def _fan(self, curve: Curve, steps: float) -> Curve:
        times = self.times
        return Fan(
            **vars(curve),
            times=tuple((time - times.positions[-1]) / times.step for time in times.positions),
            values=tuple(self.values),
            asked=steps,
            after=self.trend.after,
            time_name=times.exact_name,
        )

    def _at(self, steps: float) -> Quantity:
        is_next = steps == 1 and not self.times.unit
        subject = "the next value" if is_next else f"the value {self.times.when(steps)}"
        return Projected(
            distribution=self.trend.after(steps),
            unit=self.unit,
            now=self.now,
            premise=self.premise,
            subject=subject,
            method=self.method,
            name=subject[0].upper() + subject[1:],
            fan=lambda curve: self._fan(curve, steps),
        )

    def quantity(self, of: Variable) -> Quantity:
        steps = self.times.steps_to(of) if isinstance(of, Level) else 1
        if self.trend.noise:
            return self._at(steps)
        reached = result(self.trend.median(steps), self.unit)
        cause = f"Every step is the same, which leads to {reached} but says nothing about the spread."
        if self.series.is_linear:
            raise Unanswerable(cause, self.series, replace(self.series, is_linear=False))
        raise FormulaFails(cause)

    def answer(self, question: Question) -> Finding:
        if isinstance(question, Crossing):
            return self._crossing(question)
        if isinstance(question, Compare):
            check_within(self.trend.bounds, self.quantity(question.of), question)
        return super().answer(question)

    def _never(self, target: float, shown: str) -> Exception:
        trend, last = self.trend, self.values[-1]
        if (target - last) * trend.growth <= 0:
            return Unanswerable(f"{self.premise}, it isn't heading for {shown}.")
        if trend.is_textbook:
            return Unanswerable(f"{self.premise}, the median never gets to {shown}, {self.method}.")
        plateau = result(trend.median(math.inf), self.unit)
        return FormulaFails(
            f"As growth fades, the median levels off near {plateau} and never gets to {shown}."
        )

    def _crossing(self, crossing: Crossing) -> Finding:
        target, shown, times = (
            value_in(crossing.target, self.unit),
            echo(crossing.target, self.unit),
            self.times,
        )
        if target == self.values[-1]:
            raise Unanswerable(f"At {shown}, it is there already.", crossing.target)
        steps = self.trend.steps_to(target)
        if steps == math.inf:
            raise self._never(target, shown)
        time, length = steps * times.step, times.length(steps)
        # The first year, month or day whose value is past it.
        first = times.name(math.ceil(time - 1e-9) / times.step)
        headline = f"by {first} ({length} on)" if times.is_dated else f"{length} on"
        line = f"{self.premise}, the median passes {shown} after another {length}, {self.method}."
        chart = self._at(steps).curve((target, target)) if self.trend.noise else None
        return Finding(Result("quantity", (time,), unit_label(times.unit), headline, line), chart)


MODEL = Model(RULE, {Series: Extrapolation})
