"""The values of amounts, in the unit that the evidence set."""

import math

from bot import limits
from bot.reading.sheet import Sheet
from bot.render.amounts import exact
from bot.render.numbers import number
from bot.units import Unit, convert, count_of, factor, unit_of
from grammar.nodes import Amount, Figure, InUnit, Unreadable, Word

_NOUN_CLASSES = (
    "NAME",
    "PEOPLE",
    "TRIAL",
    "REVIEWS",
    "POINTS",
    "STEPS",
    "TEST",
    "HAPPENS",
    "OPTIONS",
    "SHARES",
    "ARRIVES",
)
_HUNDREDS_OF = (1e5, 1e8, 1e11)
POSSIBLE = ("possible", "different", "equally likely")


def too_extreme(span: tuple[int, int] | None) -> Unreadable:
    largest, smallest = number(limits.LARGEST_MAGNITUDE), number(limits.SMALLEST_MAGNITUDE)
    return Unreadable(f"I only work with sizes from {smallest} to {largest}.", span)


def measure(amount: Amount) -> tuple[float, Unit]:
    value, unit = amount.value, unit_of(amount.unit)
    if amount.rest:
        if factor(unit_of(amount.rest.unit), unit) is None:
            raise Unreadable("The two parts of that amount don't measure the same thing.", amount.span)
        value += math.copysign(convert(amount.rest.value, unit_of(amount.rest.unit), unit), value)
    if not abs(value) <= limits.LARGEST_MAGNITUDE or 0 < abs(value) < limits.SMALLEST_MAGNITUDE:
        raise too_extreme(amount.span)
    return value, unit


def is_count(figure: Figure) -> bool:
    return figure.kind in ("", "times")


def echo(amount: Amount, value: float, unit: Unit) -> str:
    """An amount in the unit that it was typed in; `value` in `unit` if it had none."""
    return exact(*measure(amount)) if amount.unit else exact(value, unit)


def into_asked_unit(sheet: Sheet, unit: Unit, asked: InUnit) -> tuple[float, Unit]:
    """The factor that takes an answer into the unit of `in days`, and that unit."""
    per = count_of(asked.per) if isinstance(asked.per, str) else unit_of(asked.per)
    target = unit_of(asked.unit) * per**-1
    scale = factor(unit.without("count"), target.without("count"))
    if scale is None:
        cause = f"The answer is {described(unit)}, so I can't give it in {target}."
        raise Unreadable(cause, asked.span, sheet.edited(asked.span, ""))
    return scale, target


def noun_of(sheet: Sheet, figure: Figure) -> Word | None:
    """What a bare number counts: the `chapters` of `240 chapters`."""
    word = sheet.word_after(figure)
    is_noun = word is not None and word.type in _NOUN_CLASSES and word.filler in ("", *POSSIBLE)
    return word if is_noun and figure.kind in ("", "range") else None


def kinds_of_thing(sheet: Sheet) -> list[Word]:
    """The `annual` of `annual conventions`, which says what kind of thing it is and not how often."""
    adjectives = [
        word for word in sheet.words("PER_UNIT") if word.key.isalpha() and word.key.endswith(("ly", "al"))
    ]
    return [word for word in adjectives if sheet.class_beside(word, 1) in _NOUN_CLASSES]


def unit_set_by(sheet: Sheet, figure: Figure, amount: Amount) -> Unit:
    noun = noun_of(sheet, figure)
    return count_of(noun.key) if noun and not amount.unit and noun.is_plural else unit_of(amount.unit)


def described(unit: Unit) -> str:
    return f"in {unit}" if unit else "a plain number"


def _counts_the_same(sheet: Sheet, noun: Word, unit: Unit) -> bool:
    if unit.kind != "count":
        return noun.type == "POINTS" or (not noun.is_plural and sheet.mentions(noun))
    if not noun.is_plural or noun.type == "PEOPLE":
        return True
    first = next(
        word for figure in sheet.figures if (word := noun_of(sheet, figure)) and word.key == str(unit)
    )
    # `40 sales calls` counts calls as much as sales, and `users` stands for any crowd.
    second = sheet.beside(first, 1)
    return first.type == "PEOPLE" or noun.stem in (
        first.stem,
        second.stem if isinstance(second, Word) else "",
    )


def _check_is_not_short(sheet: Sheet, amount: Amount) -> None:
    """`sample 2M, p(>4)` more likely means 4M than 4."""
    stated = (end for other in reversed(sheet.figures) for end in other.ends or [other.amount])
    lead = next((end for end in stated if end and end.scale >= 1e3), None)
    if (
        not lead
        or amount.scale != 1
        or min(amount.value, lead.value) <= 0
        or amount.form in ("grouped", "spelled")
    ):
        return
    if abs(math.log10(amount.value * lead.scale / lead.value)) < math.log10(lead.scale) / 6:
        readings = number(amount.value * lead.scale, 12), f"{amount.value / 1000:.12g}k"
        cause = f"Beside {sheet.quoted(lead)}, {sheet.quoted(amount)} may be short for {readings[0]}."
        raise Unreadable(cause, amount.span, *(sheet.edited(amount.span, reading) for reading in readings))


def _check_bare(sheet: Sheet, figure: Figure, amount: Amount, unit: Unit) -> None:
    noun = noun_of(sheet, figure) if amount.end == figure.value.end else None
    if noun and unit and not _counts_the_same(sheet, noun, unit):
        cause = f"{sheet.quoted(noun)} isn't a unit that I can turn into {unit}."
        raise Unreadable(cause, noun.span, sheet.edited((amount.end, noun.end), ""))
    if unit.kind == "percent" and amount.value > 1:
        cause = f"The evidence is a percentage, but {sheet.quoted(amount)} isn't."
        raise Unreadable(cause, amount.span, sheet.edited(amount.span, f"{sheet.typed(amount)}%"))
    _check_is_not_short(sheet, amount)


def value_in(sheet: Sheet, figure: Figure, unit: Unit, amount: Amount | None = None) -> float:
    """The figure's amount, or the given end of its range, in `unit`. A bare number takes that unit."""
    amount = amount or figure.amount
    if amount is None:
        raise Unreadable(f"I need a single amount where you have {sheet.quoted(figure)}.", figure.span)
    value, own = measure(amount)
    if not own:
        _check_bare(sheet, figure, amount, unit)
        return value
    scale = factor(own, unit)
    if scale is None and own.kind == "times" and unit.kind in ("", "count") and figure in sheet.figures:
        return value
    if scale is None and own.kind in ("times", "ordinal", "star", "share"):
        raise Unreadable(f"I can't turn {sheet.quoted(amount)} into an amount here.", amount.span)
    if scale is None:
        both_money = own.kind == unit.kind == "money"
        cause = f"{sheet.quoted(amount)} is {described(own)}, but the evidence is {described(unit)}."
        hint = " I don't convert between currencies." if both_money else ""
        raise Unreadable(cause + hint, amount.span, sheet.edited(amount.span, exact(value, unit)))
    return float(f"{value * scale:.15g}")


def require_positive(sheet: Sheet, figure: Figure, value: float, what: str) -> float:
    if value <= 0:
        flipped = sheet.edited(figure.value.span, sheet.typed(figure.value).lstrip("-−–"))
        raise Unreadable(
            f"{what} must be above zero, and {sheet.quoted(figure.value)} isn't.", figure.span, flipped
        )
    return value


def whole_count(sheet: Sheet, figure: Figure) -> float:
    amount = figure.amount
    if amount is None or amount.value < 0 or not amount.is_whole or amount.rest or amount.kind == "m":
        cause = f"A count is a whole number, zero or more, and {sheet.quoted(figure.value)} isn't."
        raise Unreadable(cause, figure.span)
    return measure(amount)[0]


def shared_ends(low: Amount, high: Amount) -> tuple[Amount, Amount]:
    """`2 to 4M` and `1 to 5%`: what stands on one end alone covers both, if that keeps them in order."""
    value, unit = low.value, low.unit
    if low.scale == 1 and unit in (None, high.unit):
        # `3 to 5 hundred thousand` shares both words, and `fifty to two hundred thousand` one.
        scales = [high.scale, high.scale / 100] if high.scale in _HUNDREDS_OF else [high.scale]
        value *= next((scale for scale in scales if value * scale < high.value), 1)
    if unit is None and high.kind == "percent":
        value /= 100
    if high.unit is None and low.kind == "percent":
        high = Amount(*high.span, high.value / 100, low.unit)
    elif high.unit is None:
        high = Amount(*high.span, high.value, low.unit, high.scale, high.form)
    scale = high.scale if value != low.value and high.kind != "percent" else low.scale
    return Amount(*low.span, float(f"{value:.15g}"), unit or high.unit, scale, low.form, low.rest), high


def smoothing(sheet: Sheet) -> float:
    """α, which is 1 unless the message sets it."""
    for word in sheet.words("SMOOTHING"):
        near = (sheet.beside(word, offset) for offset in (1, 2, -1))
        figure = next((part for part in near if isinstance(part, Figure) and part.kind == ""), None)
        if figure and figure.amount:
            sheet.use([word])
            sheet.take(figure, "WITH", "TO")
            return require_positive(sheet, figure, measure(figure.amount)[0], "Smoothing")
    return 1.0
