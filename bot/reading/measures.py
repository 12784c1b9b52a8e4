"""The values of amounts, in the unit that the evidence set."""

import math

from bot import limits
from bot.reading.sheet import Sheet
from bot.render.amounts import exact
from bot.render.numbers import number
from bot.units import Unit, convert, count_of, factor, unit_of
from grammar.nodes import Amount, Figure, Unreadable, Word

_NOUN_CLASSES = ("NAME", "PEOPLE", "TRIAL", "REVIEWS", "POINTS", "STEPS", "HAPPENS", "OPTIONS", "SHARES")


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


def noun_of(sheet: Sheet, figure: Figure) -> Word | None:
    """What a bare number counts: the `chapters` of `240 chapters`."""
    word = sheet.word_after(figure)
    is_noun = word is not None and word.type in _NOUN_CLASSES and not word.filler
    return word if is_noun and figure.kind in ("", "range") else None


def unit_set_by(sheet: Sheet, figure: Figure, amount: Amount) -> Unit:
    noun = noun_of(sheet, figure)
    return count_of(noun.key) if noun and not amount.unit and noun.key.endswith("s") else unit_of(amount.unit)


def _described(unit: Unit) -> str:
    return f"in {unit}" if unit else "a plain number"


def _check_bare(sheet: Sheet, figure: Figure, amount: Amount, unit: Unit) -> None:
    noun = noun_of(sheet, figure)
    if noun and unit and amount.end == figure.value.end:
        is_other_count = noun.key.endswith("s") and noun.type != "PEOPLE"
        in_evidence = unit.name is not None and Word(0, 0, "NAME", unit.name.key).stem == noun.stem
        if unit.kind != "count":
            clashes = noun.type != "POINTS" and (noun.key.endswith("s") or not sheet.mentions(noun))
        else:
            clashes = is_other_count and not in_evidence and not _shares_a_noun(sheet, noun, unit)
        if clashes:
            cause = f"{sheet.quoted(noun)} isn't a unit that I can turn into {unit}."
            raise Unreadable(cause, noun.span, sheet.edited((amount.end, noun.end), ""))
    if unit.kind == "percent" and amount.value > 1:
        cause = f"The evidence is a percentage, but {sheet.quoted(amount)} isn't."
        raise Unreadable(cause, amount.span, sheet.edited(amount.span, f"{sheet.typed(amount)}%"))
    lead = next((other.amount for other in sheet.figures if other.amount and other.amount.scale >= 1e3), None)
    if lead and amount.scale == 1 and amount.value > 0 and lead.value > 0 and amount.form != "grouped":
        # `sample 2M, p(>4)` more likely means 4M than 4.
        if abs(math.log10(amount.value * lead.scale / lead.value)) < math.log10(lead.scale) / 6:
            scaled = number(amount.value * lead.scale, 12)
            cause = f"Beside {sheet.quoted(lead)}, {sheet.quoted(amount)} may be short for {scaled}."
            plain = f"{amount.value / 1000:.12g}k"
            raise Unreadable(cause, amount.span, sheet.edited(amount.span, scaled), sheet.edited(amount.span, plain))


def _shares_a_noun(sheet: Sheet, noun: Word, unit: Unit) -> bool:
    """`40 sales calls` counts calls as much as sales, and `people` stands for any crowd."""
    for figure in sheet.figures:
        first, second = noun_of(sheet, figure), sheet.beside(figure, 2)
        if first and first.key == str(unit):
            return first.type == "PEOPLE" or (isinstance(second, Word) and second is not noun and second.stem == noun.stem)
    return False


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
    if scale is None:
        both_money = own.kind == unit.kind == "money"
        cause = f"{sheet.quoted(amount)} is {_described(own)}, but the evidence is {_described(unit)}."
        hint = " I don't convert between currencies." if both_money else ""
        raise Unreadable(cause + hint, amount.span, sheet.edited(amount.span, exact(value, unit)))
    return float(f"{value * scale:.15g}")


def require_positive(sheet: Sheet, figure: Figure, value: float, what: str) -> float:
    if value <= 0:
        flipped = sheet.edited(figure.value.span, sheet.typed(figure.value).lstrip("-−–"))
        raise Unreadable(f"{what} must be above zero, and {sheet.quoted(figure.value)} isn't.", figure.span, flipped)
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
    if low.scale == 1 and high.scale > 1 and abs(value * high.scale) <= abs(high.value) and unit in (None, high.unit):
        value *= high.scale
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
        if figure:
            sheet.use([word])
            sheet.take(figure, "WITH", "TO")
            return require_positive(sheet, figure, value_in(sheet, figure, Unit()), "Smoothing")
    return 1.0
