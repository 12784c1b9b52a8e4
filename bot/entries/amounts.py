"""An answer to a number round, and its truth."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from bot import limits
from bot.ask import ask
from bot.core.sample import next_draw
from bot.core.transforms import FromOdds
from bot.entries.entry import figures_of, is_alone, refused, sheet_of, with_working_offers
from bot.entries.units import are_calendar_years, format_amounts, per_unit, read_unit, unit_named
from bot.reading.measures import described, measure, noun_of, shared_ends
from bot.reading.ranges import natural_shape
from bot.reading.sheet import NEUTRAL, Sheet
from bot.render.amounts import from_to
from bot.reply import Answer, Curve, Refusal
from bot.units import Unit, factor
from grammar import nodes
from grammar.letter_m import readings_beside_unit
from grammar.nodes import Amount, Figure, Unreadable, Word
from grammar.vocabulary import UNITS, stem

_LEVELS = (0.05, 0.5, 0.95)
_EXAMPLES = ("20 to 60", "2k to 5k")


@dataclass(frozen=True)
class Range:
    """A 90% interval and its median, in the round's unit."""

    low: float
    median: float
    high: float
    reading: str


def _with_m_settled(sheet: Sheet, amount: Amount, unit: Unit) -> Amount:
    """The round's unit is the company that tells what `m` is."""
    if amount.kind != "m" or unit.kind == "m":
        return amount
    is_countable = unit.kind in ("", "count", "money")
    readings = ("million",) if is_countable else readings_beside_unit(unit.name) if unit.name else ()
    if len(readings) != 1:
        raise Unreadable(
            f"I can't tell what the “m” of {sheet.quoted(amount)} is here. Spell it out.", amount.span
        )
    if readings == ("million",):
        return replace(amount, value=amount.value * 1e6, unit=None)
    return replace(amount, unit=UNITS[readings[0]])


def _is_the_unit(noun: Word, name: str) -> bool:
    return noun.stem in map(stem, name.lower().split())


def _other_unit(sheet: Sheet, noun: Word, name: str) -> Unreadable:
    return Unreadable(f"{sheet.quoted(noun)} isn't this round's unit, which is {name}.", noun.span)


def _only_noun(sheet: Sheet, figures: list[Figure], answer: Answer) -> Word | None:
    """What an answer with no known unit is a number of: the `F` of `60F to 70F`."""
    nouns = {noun.stem: noun for figure in figures if (noun := noun_of(sheet, figure))}
    is_bare = isinstance(answer.chart, Curve) and unit_named(answer.chart.unit).kind in ("", "count")
    is_product = sheet.says("MULTIPLY", "SLASH", "PER")
    return next(iter(nouns.values())) if len(nouns) == 1 and is_bare and not is_product else None


def _value(sheet: Sheet, figure: Figure, amount: Amount, name: str) -> float:
    """In the round's unit, with a percentage as a fraction."""
    unit, noun = unit_named(name), noun_of(sheet, figure)
    value, own = measure(_with_m_settled(sheet, amount, unit))
    if noun and unit and not _is_the_unit(noun, name):
        raise _other_unit(sheet, noun, name)
    scale = factor(own, unit) if own else 1 / per_unit(name)
    if scale is None or (unit.kind == "m" and amount.scale >= 1e3):
        cause = f"{sheet.quoted(amount)} is {described(own)}, but this round is {described(unit)}."
        raise Unreadable(cause, amount.span)
    return float(f"{value * scale:.15g}")


def _range(values: Sequence[float], unit: str, how: str = "") -> Range:
    low, median, high = (float(f"{value * per_unit(unit):.15g}") for value in values)
    shown = from_to(*format_amounts([low, high], unit))
    return Range(low, median, high, f"Read as 90% likely to be {shown}. {how}".strip())


def _typed_range(sheet: Sheet, figure: Figure, unit: str) -> Range:
    value, is_percent = sheet.take(figure, "FROM").value, per_unit(unit) != 1
    if isinstance(value, Amount):
        lone = _value(sheet, figure, value, unit)
        if lone <= 0:
            raise Unreadable(
                "I can only widen a number above zero. Give a range instead.", value.span, "-5 to 5"
            )
        if are_calendar_years([lone], unit):
            around = f"{lone - 2:.0f} to {lone + 2:.0f}"
            raise Unreadable("A tenth to ten times a year is no use. Give a range.", value.span, around)
        spread = FromOdds(next_draw([lone / (1 - lone)])) if is_percent and lone < 1 else next_draw([lone])
        how = "A lone number is widened by the one-datapoint rule."
        return _range([spread.quantile(level) for level in _LEVELS], unit, how)
    if not (
        isinstance(value, nodes.Range) and isinstance(value.low, Amount) and isinstance(value.high, Amount)
    ):
        raise Unreadable("I need a range or a number here.", figure.span, *_EXAMPLES)
    low, high = (_value(sheet, figure, end, unit) for end in shared_ends(value.low, value.high))
    if low >= high:
        swapped = f"{sheet.typed(value.high)} to {sheet.typed(value.low)}"
        raise Unreadable("A range goes from a lower end to a higher one.", value.span, swapped)
    if 0 in (low, high):
        cause = "With an end at 0, a range needs a shape, or a small end in its place."
        ends = f"{100 * low:g}% to {100 * high:g}%" if is_percent else sheet.typed(value)
        raise Unreadable(cause, value.span, f"uniform {ends}", f"normal {ends}")
    return _range((low, natural_shape(low, high, is_percent=is_percent).quantile(0.5), high), unit)


def _answered_range(answer: Answer, unit: str) -> Range | Refusal:
    curve, wanted = answer.chart, unit_named(unit)
    if not isinstance(curve, Curve) or any(result.kind == "probability" for result in answer.results):
        return Refusal(f"That comes to {answer.headline}, but I need a range.", None, _EXAMPLES)
    own = unit_named(curve.unit)
    is_bare = not own or (own.kind == "count" and " per " not in curve.unit and wanted.kind in ("", "count"))
    scale = 1 if is_bare and wanted.kind != "percent" else factor(own, wanted)
    if scale is None:
        return Refusal(f"That answer is {described(own)}, but this round is {described(wanted)}.")
    values = [curve.distribution.quantile(level) * scale for level in _LEVELS]
    if not -limits.LARGEST_MAGNITUDE < values[0] < values[2] < limits.LARGEST_MAGNITUDE:
        return Refusal("That gives no usable range.", None, _EXAMPLES)
    return _range(values, unit, answer.results[0].line)


def _entered_range(text: str, unit: str, now: datetime) -> Range | Refusal:
    try:
        sheet = sheet_of(text, now)
        figures = figures_of(sheet)
        # With a mark, as in `at most 10y`, it is a message for a rule to answer.
        is_bare = len(figures) == 1 and figures[0].marks <= {"FROM", *NEUTRAL}
        if is_bare and is_alone(sheet, figures, with_noun=True):
            return _typed_range(sheet, figures[0], unit)
    except Unreadable as fault:
        return refused(fault)
    answer = ask(text, now)
    if isinstance(answer, Refusal):
        return answer if figures else Refusal("I need a range or a number here.", None, _EXAMPLES)
    if unit and (noun := _only_noun(sheet, figures, answer)) and not _is_the_unit(noun, unit):
        return refused(_other_unit(sheet, noun, unit))
    return _answered_range(answer, unit)


def read_range(text: str, unit: str, now: datetime) -> Range | Refusal:
    found = _entered_range(text, unit, now)
    return with_working_offers(found, lambda offer: _entered_range(offer, unit, now), _EXAMPLES)


def read_amount(text: str, unit: str, now: datetime) -> float | Refusal:
    try:
        sheet = sheet_of(text, now)
        figures = figures_of(sheet)
        if len(figures) != 1 or not figures[0].amount or not is_alone(sheet, figures, with_noun=True):
            raise Unreadable("I need one number here.", None, "42", "2.5k")
        value = _value(sheet, sheet.take(figures[0], "EXACTLY"), figures[0].amount, unit)
    except Unreadable as fault:
        return refused(fault)
    return float(f"{value * per_unit(unit):.15g}")


def kind_of(answer: Answer) -> tuple[Literal["chance", "range"], str] | None:
    """The kind and unit of round that `answer` can be the baseline of."""
    chances = sum(result.kind == "probability" for result in answer.results)
    if chances == 1:
        return "chance", ""
    if chances or not isinstance(answer.chart, Curve):
        return None
    return ("range", answer.chart.unit) if isinstance(read_unit(answer.chart.unit), str) else None
