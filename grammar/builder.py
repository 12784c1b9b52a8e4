"""Builds a typed node for each rule of phrases.lark."""

import re
from dataclasses import replace
from typing import Any, Literal

from lark import Transformer

from grammar.nodes import (
    Amount,
    Call,
    Chain,
    Date,
    Expression,
    Figure,
    Formula,
    Interval,
    InUnit,
    Labelled,
    Odds,
    Quantile,
    Range,
    Spread,
    Word,
)
from grammar.vocabulary import PERCENT, SPELLED_YEARS, UNITS, UnitName

_COUNTERS = {
    "TIMES": UnitName("times", "times", "time", "times"),
    "STAR": UnitName("star", "star", "star", "stars"),
    "ORDINAL": UnitName("ordinal", "ordinal", "th", "th"),
}
#: A bare `half` or `a third` is a share of something else, never an amount of its own.
_SHARE = UnitName("share", "share", "", "")
_SYNONYMOUS_MARKS = {
    "OR_MORE": "AT_LEAST",
    "OR_LESS": "AT_MOST",
    "ANOTHER": "MORE",
    "FROM_NOW": "MORE",
    "FIRST": "TOTAL",
}
_FUNCTIONS = {"√": "sqrt"}
DEFAULT_LEVEL = 0.9

Children = list[Any]


def _span(children: Children) -> tuple[int, int]:
    return children[0].start, children[-1].end


def _word(children: Children, *classes: str) -> Word | None:
    return next((child for child in children if isinstance(child, Word) and child.type in classes), None)


def _phrases(children: Children) -> Children:
    return [child for child in children if not isinstance(child, Word) or child.type == "VARIABLE"]


def _form(words: list[Word]) -> Literal["digits", "decimal", "grouped", "spelled"]:
    digits = _word(words, "DIGITS")
    if digits is None:
        return "spelled"
    return "digits" if digits.key.isdigit() else "grouped" if "," in digits.key else "decimal"


class Builder(Transformer[Word, Any]):
    def figure(self, children: Children) -> Figure:
        (value,) = _phrases(children)
        marks = {_SYNONYMOUS_MARKS.get(word.type, word.type) for word in children if word is not value}
        if getattr(value.high if isinstance(value, Range) else value, "more", False):
            marks.add("MORE")
        if len(children) == 2 and _word(children, "FROM_NOW"):
            marks.add("IN")  # `10 days from now` is a moment, as `in 10 days` is.
        return Figure(*_span(children), value, frozenset(marks))

    def range(self, children: Children) -> Range:
        return Range(*_span(children), *_phrases(children))

    def odds(self, children: Children) -> Odds:
        sides = [amount.value for amount in _phrases(children)] or [1, 1]
        return Odds(*_span(children), *sides)

    def number(self, words: list[Word]) -> Amount:
        total, group, scale = 0.0, 0.0, 1.0
        for word in words:
            if word.type == "HUNDRED":
                group = (group or 1) * word.value
            elif word.type == "SCALE":
                # Through text, so that 1.1k is exactly 1100.
                total, group = float(f"{(total + group) * word.value:.15g}"), 0
                scale *= word.value
            elif word.type == "A":
                group = group or 1
            elif word.type == "AND_A_HALF":
                group += 0.5
            elif word.value is not None:
                group += word.value
        if "HUNDRED" in (word.type for word in words[-2:]) and words[-1].type in ("HUNDRED", "SCALE"):
            scale *= 100
        if len(words) == 1 and words[0].type == "HALF":
            return Amount(*_span(words), group, _SHARE, form="spelled")
        sign = -1 if words[0].type == "NEGATIVE" else 1
        return Amount(*_span(words), sign * (total + group), scale=scale, form=_form(words))

    def measure(self, children: Children) -> Amount:
        amount: Amount = _phrases(children)[0]
        amount.start, amount.end = _span(children)
        if unit := _word(children, "UNIT", "MONEY"):
            amount.unit = unit.value
        elif _word(children, "PERCENT"):
            amount.unit, amount.value = PERCENT, float(f"{amount.value / 100:.15g}")
        if _word(children, "NEGATIVE"):
            amount.value = -amount.value
        return amount

    def one_of(self, words: list[Word]) -> Amount:
        value = words[0].value if words[0].type == "HALF" else 1
        if words[-1].type == "PERCENT":
            return Amount(*_span(words), value / 100, PERCENT, form="spelled")
        unit = words[-1].value
        if years := SPELLED_YEARS.get(unit.key):
            return Amount(*_span(words), value * years, UNITS["year"], scale=years, form="spelled")
        return Amount(*_span(words), value, unit, form="implied" if value == 1 else "spelled")

    def two_parts(self, children: Children) -> Amount:
        larger: Amount = children[0]
        return replace(larger, end=children[-1].end, rest=children[-1])

    def and_a_half(self, children: Children) -> Amount:
        whole: Amount = children[0]
        half = 0.005 if whole.unit is PERCENT else whole.scale / 2
        return replace(whole, end=children[-1].end, value=whole.value + half, form="spelled")

    def counted(self, children: Children) -> Amount:
        count: Amount = children[0]
        unit = children[-1]
        return replace(count, end=unit.end, unit=_COUNTERS.get(unit.type) or unit.value)

    def more_of(self, children: Children) -> Amount:
        return replace(self.counted(children), more=True)

    def word_amount(self, words: list[Word]) -> Amount:
        (word,) = words
        unit = {"REPEATS": _COUNTERS["TIMES"], "NTH": _COUNTERS["ORDINAL"]}.get(word.type)
        return Amount(*word.span, word.value or 0, unit, form="spelled")

    def date(self, words: list[Word]) -> Date:
        date = Date(*_span(words))
        for word in words:
            match word.type:
                case "EDGE":
                    date.edge = "end" if word.key.startswith(("end", "close")) else "start"
                case "CALENDAR":
                    fields = [int(field) for field in re.findall(r"\d+", word.key)]
                    date.year, date.month = fields[:2]
                    date.day, date.time = fields[2] if len(fields) > 2 else None, tuple(fields[3:])
                case "RELATIVE":
                    date.relative = word.value
                case "DIGITS" | "YEAR":
                    date.year = (
                        int(word.value) if word.key.replace(",", "").isdigit() and word.value < 1e9 else 10**9
                    )
                case "ERA" if word.key.startswith("b"):
                    date.year = 1 - (date.year or 0)
                case "MONTH":
                    date.month = word.value
                case "DAY":
                    date.day = int(word.value)
        return date

    def interval(self, children: Children) -> Interval:
        levels = [amount.value for amount in _phrases(children)]
        if not levels:
            return Interval(*_span(children), DEFAULT_LEVEL, children[0].key)
        is_fraction = levels[0] < 1 and not _word(children, "PERCENT")
        return Interval(*_span(children), levels[0] if is_fraction else levels[0] / 100)

    def quantile(self, children: Children) -> Quantile:
        first = children[0]
        if isinstance(first, Amount):
            is_fraction = first.value < 1 and len(children) == 2 and children[1].key == "quantile"
            level = first.value if is_fraction else first.value / 100
        elif first.type == "QUARTILE":
            level = 0.25 if first.key.startswith(("lower", "first", "bottom")) else 0.75
        elif first.type == "MEDIAN":
            return Quantile(first.start, first.end, 0.5, worded=first.key)
        else:
            level = first.value / 100
        return Quantile(*_span(children), level, sure=bool(_word(children, "SURE")))

    def in_unit(self, words: list[Word]) -> InUnit:
        unit, per = next(word for word in words if word.type in ("UNIT", "MONEY")), _word(words, "PER_UNIT")
        asks, more = words[0].type == "HOW_MANY", bool(_word(words, "MORE"))
        return InUnit(*_span(words), unit.value, per.value if per else None, asks, more)

    def arithmetic(self, children: Children) -> Formula:
        return Formula(*_span(children), children[0])

    def definition(self, children: Children) -> Formula:
        return Formula(*_span(children), children[-1], children[0].key)

    def of_list(self, children: Children) -> Formula:
        operation, operands = children[0].value, _phrases(children)
        if operation.islower() or len(operands) < 2:
            return Formula(*_span(children), Call(*_span(children), operation, operands))
        operators = [Word(word.start, word.end, operation, word.key) for word in children[2::2]]
        return Formula(*_span(children), Chain(*_span(children), operands, operators))

    def chain(self, children: Children) -> Expression:
        if len(children) == 1:
            only: Expression = children[0]
            return only
        return Chain(*_span(children), children[::2], children[1::2])

    tower = one_in = chain

    def spread(self, children: Children) -> Spread:
        shape = _word(children, "SHAPE")
        name = shape.key.replace(" ", "").removesuffix("ly") if shape else None
        low, high = _phrases(children)
        return Spread(*_span(children), low, high, bool(_word(children, "PLUS_MINUS")), name)

    def negation(self, children: Children) -> Call:
        return Call(*_span(children), "neg", children[1:])

    def labelled(self, children: Children) -> Labelled:
        return Labelled(*_span(children), children[0], children[1:])

    def bracket(self, children: Children) -> Expression:
        group = Call(children[0].start, children[2].end, "group", [children[1]])
        return Labelled(*_span(children), group, children[3:]) if children[3:] else group

    def call(self, children: Children) -> Call:
        function = children[0].key
        return Call(*_span(children), _FUNCTIONS.get(function, function), _phrases(children))
