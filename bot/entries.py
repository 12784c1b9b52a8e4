"""What people type into a round's forms: a chance, a range, an amount, a unit or a time."""

import dataclasses
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal

from bot import limits
from bot.ask import ask
from bot.core.distribution import Distribution
from bot.core.sample import next_draw
from bot.core.transforms import Affine, FromOdds
from bot.reading import dates
from bot.reading.chances import stated_chances, take_chance
from bot.reading.measures import measure, noun_of, shared_ends, value_in
from bot.reading.ranges import natural_shape
from bot.reading.sheet import Layout, Sheet
from bot.render.amounts import amounts, exact, from_to
from bot.reply import Answer, Curve, Refusal
from bot.units import DAY, Unit, count_of, factor, unit_of
from grammar import nodes
from grammar.nodes import Amount, Figure, Unreadable
from grammar.parsing import parse
from grammar.vocabulary import PERCENT, WORDS

_UNIT_CHARACTERS = 30
_LEVELS = (0.05, 0.5, 0.95)


@dataclasses.dataclass(frozen=True)
class Chance:
    value: float
    reading: str


@dataclasses.dataclass(frozen=True)
class Range:
    """A 90% interval and its median, in the round's unit."""

    low: float
    median: float
    high: float
    reading: str


def _unit(name: str) -> Unit:
    kind, value = WORDS.get(name.lower(), ("", None))
    if kind == "PERCENT":
        return unit_of(PERCENT)
    return unit_of(value) if kind in ("UNIT", "MONEY") else count_of(name) if name else Unit()


def _per_unit(name: str) -> float:
    """Rounds keep percentages as percent, where the rest of the product keeps fractions."""
    return 100 if _unit(name).kind == "percent" else 1


def read_unit(text: str) -> str | Refusal:
    name = " ".join(text.split())
    if name == "m":
        return Refusal("“m” could be metres, months, minutes or millions. Spell it out.")
    if WORDS.get(name.lower(), ("",))[0] == "SCALE" or name.lower() in (
        "m",
        "millions",
        "billions",
        "thousands",
    ):
        return Refusal(f"“{name}” is a size rather than a unit. Leave it out: people can answer 2k or 5M.")
    if len(name) > _UNIT_CHARACTERS or (_unit(name).kind == "count" and any(c.isdigit() for c in name)):
        return Refusal(
            f"A unit is a word or two, such as km, $ or people, of up to {_UNIT_CHARACTERS} characters."
        )
    return str(_unit(name))


def format_amounts(values: Sequence[float], unit: str) -> list[str]:
    shown = amounts([value / _per_unit(unit) for value in values], _unit(unit), keep_unit=True)
    return [f"{text} {unit}" for text in shown] if _unit(unit).kind == "count" else shown


def shape_of(low: float, high: float, unit: str) -> Distribution:
    scale = _per_unit(unit)
    return Affine(natural_shape(low / scale, high / scale, is_percent=scale != 1), scale)


def _sheet(text: str, now: datetime) -> Sheet:
    if len(text) > limits.MESSAGE_CHARACTERS:
        raise Unreadable(f"I read up to {limits.MESSAGE_CHARACTERS:,} characters.")
    return Sheet(Layout(next(parse(text, arithmetic=False)), now))


def _is_alone(sheet: Sheet, figures: Sequence[Figure]) -> bool:
    """Whether the entry is these figures, with at most a noun or `I say` around them."""
    nouns = [noun_of(sheet, figure) for figure in figures]
    harmless = ("I", "CLAIM", "CHANCE", "STOP", "QUERY", "BE", "IT", "A")
    parts = sheet.layout.message.parts
    return bool(figures) and all(
        part in figures or part in nouns or nodes.class_of(part) in harmless for part in parts
    )


def _all_figures(sheet: Sheet) -> list[Figure]:
    return [part for part in sheet.layout.message.parts if isinstance(part, Figure)]


def read_chance(text: str, now: datetime) -> Chance | Refusal:
    try:
        sheet = _sheet(text, now)
        stated = stated_chances(sheet, nodes.Clause(sheet.layout.message.parts))
        if (
            len(stated) == 1
            and _is_alone(sheet, stated[0].figures)
            and not any(noun_of(sheet, f) for f in stated[0].figures)
        ):
            if stated[0].is_bare and text.strip() == "1":
                raise Unreadable("“1” could be 1% or a certainty.", stated[0].span, "1%", "100%")
            value = take_chance(sheet, stated[0])
            return Chance(value, f"Read as a chance of {exact(value, unit_of(PERCENT))}.")
    except Unreadable as fault:
        return Refusal(fault.cause, fault.span, fault.offers)
    answer = ask(text, now)
    if isinstance(answer, Refusal):
        return (
            answer
            if len(_all_figures(sheet)) > 1
            else Refusal("I need a chance here.", None, ("30%", "1 in 40", "1:4"))
        )
    chances = [result for result in answer.results if result.kind == "probability"]
    if len(chances) != 1:
        return Refusal(
            f"That comes to {answer.headline}, but I need exactly one chance.", None, ("30%", "7 of 10")
        )
    return Chance(chances[0].values[0], chances[0].line)


def _value(sheet: Sheet, figure: Figure, amount: Amount, name: str) -> float:
    unit = _unit(name)
    if unit.kind == "percent" and not amount.unit:
        return measure(amount)[0] / 100
    if amount.kind == "m":
        spelled = {"length": "meter", "time": ""}.get(unit.kind)
        if spelled is None and unit.kind in ("", "count", "money"):
            return measure(amount)[0] * 1e6
        if unit.name and (spelled or unit.name.key in ("month", "year", "minute", "hour", "second")):
            own = spelled or ("month" if unit.name.key in ("month", "year") else "minute")
            amount = dataclasses.replace(amount, unit=WORDS[own][1])
    if not amount.unit and (unit.kind in ("", "count") or not noun_of(sheet, figure)):
        return measure(amount)[0]
    own_unit = measure(amount)[1]
    if own_unit and factor(own_unit, unit) is None:
        raise Unreadable(
            f"{sheet.quoted(amount)} is in {own_unit}, but this round is {f'in {unit}' if unit else 'a plain number'}.",
            amount.span,
        )
    return value_in(sheet, figure, unit, amount)


def _range(values: Sequence[float], unit: str, how: str) -> Range:
    low, median, high = (value * _per_unit(unit) for value in values)
    shown = format_amounts([low, high], unit)
    return Range(low, median, high, f"Read as 90% likely to be {from_to(*shown)}. {how}".strip())


def _typed_range(sheet: Sheet, figure: Figure, unit: str) -> Range:
    value, is_percent = figure.value, _per_unit(unit) != 1
    sheet.take(figure, "FROM")
    if isinstance(value, nodes.Range) and isinstance(value.low, Amount) and isinstance(value.high, Amount):
        low, high = (_value(sheet, figure, end, unit) for end in shared_ends(value.low, value.high))
        if low >= high:
            raise Unreadable(
                "A range goes from a lower end to a higher one.",
                value.span,
                f"{sheet.typed(value.high)} to {sheet.typed(value.low)}",
            )
        if 0 in (low, high):
            cause = "With an end at 0, a range needs a shape, or a small end in its place."
            raise Unreadable(
                cause, value.span, f"uniform {sheet.typed(value)}", f"normal {sheet.typed(value)}"
            )
        return _range((low, natural_shape(low, high, is_percent=is_percent).quantile(0.5), high), unit, "")
    if not isinstance(value, Amount):
        raise Unreadable("I need a range or a number here.", figure.span, "20 to 60")
    lone = _value(sheet, figure, value, unit)
    if lone <= 0:
        raise Unreadable("I can only widen a number above zero. Give a range instead.", value.span, "-5 to 5")
    spread = FromOdds(next_draw([lone / (1 - lone)])) if is_percent and lone < 1 else next_draw([lone])
    return _range(
        [spread.quantile(level) for level in _LEVELS],
        unit,
        "A lone number is widened by the one-datapoint rule.",
    )


def kind_of(answer: Answer) -> tuple[Literal["chance", "range"], str] | None:
    """The kind and unit of round that `answer` can be the baseline of."""
    kinds = [result.kind for result in answer.results if result.kind not in ("odds_ratio", "percentile")]
    if kinds.count("probability") == 1:
        return "chance", ""
    if "probability" in kinds or not isinstance(answer.chart, Curve) or answer.chart.unit == "m":
        return None
    return ("range", answer.chart.unit) if isinstance(read_unit(answer.chart.unit), str) else None


def read_range(text: str, unit: str, now: datetime) -> Range | Refusal:
    try:
        sheet = _sheet(text, now)
        figures = _all_figures(sheet)
        if len(figures) == 1 and _is_alone(sheet, figures):
            return _typed_range(sheet, figures[0], unit)
    except Unreadable as fault:
        return Refusal(fault.cause, fault.span, fault.offers)
    answer = ask(text, now)
    if isinstance(answer, Refusal):
        return (
            answer if figures else Refusal("I need a range or a number here.", None, ("20 to 60", "2k to 5k"))
        )
    curve = answer.chart
    if not isinstance(curve, Curve) or any(result.kind == "probability" for result in answer.results):
        return Refusal(f"That comes to {answer.headline}, but I need a range.", None, ("20 to 60",))
    own, wanted = _unit(curve.unit), _unit(unit)
    if own.kind in ("", "count") and curve.unit != "m" and " per " not in curve.unit:
        scale: float | None = 1 / _per_unit(unit)
    else:
        scale = factor(own, wanted)
    if scale is None:
        return Refusal(
            f"That comes out in {curve.unit}, but this round is {f'in {unit}' if unit else 'a plain number'}."
        )
    values = [curve.distribution.quantile(level) * scale for level in _LEVELS]
    if not values[0] < values[2] < limits.LARGEST_MAGNITUDE:
        return Refusal("That gives no usable range. Type one, such as 20 to 60.")
    return _range(values, unit, answer.results[0].line)


def read_amount(text: str, unit: str, now: datetime) -> float | Refusal:
    try:
        sheet = _sheet(text, now)
        figures = _all_figures(sheet)
        if len(figures) != 1 or not figures[0].amount or not _is_alone(sheet, figures):
            raise Unreadable("I need one number here.", None, "42", "2.5k")
        return _value(sheet, sheet.take(figures[0], "EXACTLY"), figures[0].amount, unit) * _per_unit(unit)
    except Unreadable as fault:
        return Refusal(fault.cause, fault.span, fault.offers)


def _days_away(sheet: Sheet, *, past: bool) -> float:
    figures, parts = _all_figures(sheet), sheet.layout.message.parts
    if len(parts) == 1 and getattr(parts[0], "key", "") == ("yesterday" if past else "tomorrow"):
        return -1 if past else 1
    examples = (
        ("2 hours ago", f"{sheet.now:%Y-%m-%d} 00:00")
        if past
        else ("10 min", "3 days", f"{sheet.now.year + 1}-03-14 18:00")
    )
    if len(figures) != 1 or not _is_alone(sheet, figures) or noun_of(sheet, figures[0]):
        raise Unreadable("I need a length of time or a date (UTC).", None, *examples)
    figure = sheet.take(
        figures[0], "ON", *(("AGO",) if past else ("IN", "BY", "MORE", "AFTER", "UNTIL", "FOR", "THROUGH"))
    )
    if date := dates.as_date(figure.value):
        return dates.moment(sheet, figure, date, future=not past).days
    if figure.kind == "m":
        typed = sheet.typed(figure.value)[:-1].strip()
        raise Unreadable(
            "“m” could be minutes or months.",
            figure.span,
            *(f"{typed} {unit}{' ago' * past}" for unit in ("min", "months")),
        )
    if figure.kind != "time" or (days := value_in(sheet, figure, DAY)) <= 0:
        raise Unreadable(
            "I need a length of time above zero, with its unit, or a date (UTC).", figure.span, *examples
        )
    return -days if past else days


def read_moment(text: str, now: datetime, *, past: bool = False) -> datetime | Refusal:
    try:
        moment = now + timedelta(days=_days_away(_sheet(text, now), past=past))
        # Days counted in floating point are off by microseconds.
        return (moment + timedelta(seconds=0.5)).replace(microsecond=0)
    except Unreadable as fault:
        return Refusal(fault.cause, fault.span, fault.offers)
    except OverflowError:
        return Refusal(f"I only read dates from the year 1 to {dates.LAST_YEAR}.")
