"""Builds a figure or a date for each rule of phrases.lark."""

import re
from dataclasses import replace
from typing import Any, Literal

from lark import Transformer

from grammar.nodes import Date, Figure, Token
from grammar.vocabulary import SPELLED_YEARS, TWO_PART_UNITS, UNITS

Children = list[Any]
_NO_SUCH_YEAR = 10**9


def _token(children: Children, *classes: str) -> Token | None:
    return next((child for child in children if isinstance(child, Token) and child.type in classes), None)


def _figure(children: Children) -> Figure:
    return next(child for child in children if isinstance(child, Figure))


def _form(words: list[Token]) -> Literal["digits", "decimal", "grouped", "spelled"]:
    digits = _token(words, "DIGITS")
    if digits is None:
        return "spelled"
    return "digits" if digits.key.isdecimal() else "grouped" if "," in digits.key else "decimal"


def _tidy(value: float) -> float:
    """Through text, so that 1.1k is exactly 1100."""
    return float(f"{value:.15g}")


class Numerals(Transformer[Token, Any]):
    def number(self, words: list[Token]) -> Figure:
        total, group, scale = 0.0, 0.0, 1.0
        for word in words:
            if word.type == "HUNDRED":
                group = (group or 1) * word.value
            elif word.type == "SCALE":
                total, group, scale = _tidy((total + group) * word.value), 0, scale * word.value
            elif word.type == "A":
                group = group or 1
            elif word.value is not None:
                group += word.value
        if "HUNDRED" in (word.type for word in words[-2:]) and words[-1].type in ("HUNDRED", "SCALE"):
            scale *= 100
        return Figure(
            (total + group) * (-1 if words[0].type == "NEGATIVE" else 1), scale=scale, form=_form(words)
        )

    def measure(self, children: Children) -> Figure:
        figure = _figure(children)
        if unit := _token(children, "UNIT", "MONEY"):
            figure.unit = unit.value
            figure.value = _tidy(figure.value / 100) if figure.kind == "percent" else figure.value
        if _token(children, "NEGATIVE"):
            figure.value = -figure.value
        return figure

    def one_of(self, words: list[Token]) -> Figure:
        value, last = words[0].value or 1, words[-1]
        if last.type == "SCALE":
            return Figure(value * last.value, scale=last.value, form="spelled")
        if years := SPELLED_YEARS.get(last.value.key):
            return Figure(value * years, UNITS["year"], scale=years, form="spelled")
        value /= 100 if last.value.kind == "percent" else 1
        return Figure(value, last.value, form="implied" if value == 1 else "spelled")

    def measure_part(self, children: Children) -> Figure:
        return self.measure(children[1:])

    def two_parts(self, figures: list[Figure]) -> Figure:
        larger, smaller = figures
        usual = (
            UNITS[next(iter(TWO_PART_UNITS[larger.unit.key]))]
            if larger.unit and larger.unit.key in TWO_PART_UNITS
            else None
        )
        return replace(larger, rest=replace(smaller, unit=smaller.unit or usual))

    def and_a_half(self, children: Children) -> Figure:
        whole = _figure(children)
        half = 0.005 if whole.kind == "percent" else whole.scale / 2
        return replace(whole, value=whole.value + half, form="spelled")

    def more_of(self, children: Children) -> Figure:
        return replace(self.measure(children), is_more=True)

    def date(self, words: list[Token]) -> Date:
        date = Date()
        for word in words:
            match word.type:
                case "EDGE":
                    date.edge = word.value
                case "CALENDAR":
                    fields = [int(field) for field in re.findall(r"\d+", word.key)]
                    date.year, date.month = fields[:2]
                    date.day, date.time = fields[2] if len(fields) > 2 else None, tuple(fields[3:])
                case "RELATIVE":
                    date.relative = word.value
                case "DIGITS" | "YEAR":
                    date.year = (
                        int(word.value)
                        if word.value % 1 == 0 and word.value < _NO_SUCH_YEAR
                        else _NO_SUCH_YEAR
                    )
                case "SHORT_YEAR":
                    date.year, date.is_short = int(word.key[-2:]), True
                case "ERA" if word.value < 0:
                    date.year = 1 - (date.year or 0)
                case "MONTH":
                    date.month = word.value
                case "DAY":
                    date.day = int(word.value)
        return date
