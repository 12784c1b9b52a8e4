"""Compounding: the amount, the time or the rate, from the other two."""

import math
from dataclasses import dataclass

from bot import limits
from bot.meaning.amounts import Amount
from bot.meaning.days import Day
from bot.meaning.growth import Grew, Growth, RatePer, TimeTo, written_every
from bot.meaning.questions import Level, Measure, Question
from bot.meaning.request import Unanswerable
from bot.models.baseline import Baseline, Finding, Model, Setting
from bot.models.quantity import scale_into
from bot.models.values import echo, positive, time_until
from bot.render.amounts import amount, amounts, signed_percent, unit_label
from bot.render.numbers import number
from bot.reply import Result, Rule
from bot.units import NO_UNIT, Unit

RULE = Rule(
    name="growth",
    need="how big",
    title="Compound growth",
    purpose="What steady growth comes to, how long it takes, or what rate it took.",
    examples=(
        "1000 growing 5% a year, in 10y?",
        "7% annual return, when does it double?",
        "5 doubling every 7 months, when does it reach 160?",
        "grew from 100 to 340 in 5y, per year?",
    ),
    formula="At a rate r, x becomes x × (1 + r)^t after t periods.",
    assumes="That the rate is known and never changes.",
    misleads="Over long times, since fast growth seldom lasts. For a forecast with a range, give the "
    "history: `trend 26, 31, 61, 96`.",
)


@dataclass(kw_only=True)
class Compounding(Baseline):
    #: The rise in the logarithm in one unit of time.
    pace: float
    unit: Unit
    start: Amount | None
    now: Day
    #: The line is "{premise}, {subject} …".
    premise: str
    subject: str
    usual: Question

    def __post_init__(self) -> None:
        per = written_every(Amount(1, self.unit))
        self.working = (
            f"It is multiplied by {number(math.exp(self.pace), 5)} {per}, and then again by the same."
        )

    def _finding(self, value: float, unit: Unit, headline: str, claim: str) -> Finding:
        if abs(value) > limits.LARGEST_MAGNITUDE:
            raise Unanswerable(limits.TOO_EXTREME)
        line = f"{self.premise}, {self.subject} {claim}, by compounding."
        return Finding(Result("quantity", (value,), unit_label(unit), headline, line))

    def _later(self, question: Measure, ahead: Amount | Day) -> Finding:
        rise = self.pace * time_until(ahead, self.now, self.unit)
        if -rise > math.log(limits.LARGEST_MAGNITUDE):
            raise Unanswerable(limits.TOO_EXTREME)
        when = f"by {ahead}" if isinstance(ahead, Day) else f"in {echo(ahead, self.unit)}"
        times, change = f"×{number(math.exp(rise))}", math.expm1(rise)
        if self.start is None:
            headline, verb = f"{signed_percent(change)} ({times})", "grows" if change >= 0 else "falls"
            return self._finding(
                change, NO_UNIT, headline, f"{verb} by a total of {number(100 * abs(change))}% {when}"
            )
        unit = question.unit or self.start.unit
        value = self.start.value * math.exp(rise) * scale_into(self.start.unit, question)
        shown = amount(value, unit, 4 if 1000 <= value < 10_000 or abs(change) < 0.05 else 3)
        return self._finding(value, unit, shown, f"goes from {self.start} to {shown} {when} ({times})")

    def _multiple(self, question: TimeTo) -> tuple[float, str]:
        target = question.target
        if not isinstance(target, Amount):
            words = {2: "doubles", 3: "triples", 0.5: "halves"}.get(
                target, f"reaches {number(target)} times its size"
            )
            return positive(Amount(target), NO_UNIT, "A multiple"), words
        if self.start is None:
            raise Unanswerable(
                f"From what? I need a starting amount to tell when it reaches {target}.", question
            )
        multiple = positive(target, self.start.unit, "What compounding reaches") / self.start.value
        return multiple, f"goes from {self.start} to {echo(target, self.start.unit)}"

    def _time_to(self, question: TimeTo) -> Finding:
        multiple, words = self._multiple(question)
        if math.log(multiple) * self.pace <= 0:
            trend = "stays level" if not self.pace else "is growing" if self.pace > 0 else "is falling"
            cause = "It is there already." if multiple == 1 else f"It {trend}, so it never {words}."
            raise Unanswerable(cause, question)
        time, unit = math.log(multiple) / self.pace, question.unit or self.unit
        value = time * scale_into(self.unit, question)
        (shown,) = amounts([value], unit, keep_unit=bool(question.unit))
        date = f" ({self.now.roughly_after(time, self.unit)})" * (
            question.is_dated and self.unit.kind == "time"
        )
        headline = shown + {2: " to double", 0.5: " to halve"}.get(question.target, "")  # type: ignore[arg-type]
        return self._finding(value, unit, headline, f"{words} in {shown}{date}")

    def _rate(self, period: Amount) -> Finding:
        rate, per = math.expm1(self.pace * positive(period, self.unit, "A period")), written_every(period)
        shown = signed_percent(rate)
        claim = f"{'grows' if rate >= 0 else 'falls'} {shown.lstrip('+-')} {per}"
        return self._finding(rate, NO_UNIT, f"{shown} {per}", claim)

    def answer(self, question: Question) -> Finding:
        match question:
            case TimeTo():
                return self._time_to(question)
            case RatePer():
                return self._rate(question.period)
            case Measure(of=Level(ahead)):
                return self._later(question, ahead)
        return super().answer(question)


def _subject(setting: Setting) -> str:
    return f"“{setting.labels[0]}”" if setting.labels else "it"


def _growing(growth: Growth, setting: Setting) -> Compounding:
    if growth.rate <= -1:
        raise Unanswerable("A fall of 100% or more leaves nothing to compound.", growth)
    if growth.start:
        positive(growth.start, growth.start.unit, "An amount that compounds")
    unit = growth.period.unit
    return Compounding(
        pace=math.log1p(growth.rate) / positive(growth.period, unit, "A period"),
        unit=unit,
        start=growth.start,
        now=setting.now,
        premise=growth.pace[0].upper() + growth.pace[1:],
        subject=_subject(setting),
        usual=TimeTo(target=2 if growth.rate > 0 else 0.5),
    )


def _grew(grew: Grew, setting: Setting) -> Compounding:
    unit = grew.first.unit or grew.last.unit
    first, last = (positive(end, unit, "An amount that compounds") for end in (grew.first, grew.last))
    return Compounding(
        pace=math.log(last / first) / positive(grew.length, grew.length.unit, "A length of time"),
        unit=grew.length.unit,
        start=Amount(last, unit),
        now=setting.now,
        premise=f"At the pace of {grew.first} to {grew.last} in {grew.length}",
        subject=_subject(setting),
        usual=RatePer(period=Amount(1, grew.length.unit)),
    )


MODEL = Model(RULE, {Growth: _growing, Grew: _grew})
