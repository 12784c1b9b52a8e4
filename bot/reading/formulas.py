"""Finds a message's arithmetic, and tells it from chat that only looks like it."""

import re

from bot.reading.arithmetic import Arithmetic
from bot.reading.lists import take_shared_period
from bot.reading.naming import has_side
from bot.reading.sheet import Sheet
from bot.reading.terms import Term
from grammar.nodes import (
    Amount,
    Chain,
    Expression,
    Figure,
    Formula,
    InUnit,
    Labelled,
    Range,
    Spread,
    Unreadable,
    Word,
)

_OTHER_RULES = ("TREND", "SAMPLE", "BEEN", "LASTED", "SO_FAR", "OLD", "STAR", "RATED", "COUNTS")
_ESTIMATING = ("TAKES", "TOOK", "ESTIMATE", "MY_GUESS", "CLAIM", "CONTINUES", "BE", "WILL", "CHANCE")
#: Signs that turn up in scores, dates and times too.
_CHATTY_SIGNS = ("TO", "DASH", "SLASH", "IN", "OF", "PER")


def _signs(expression: Expression) -> list[str]:
    match expression:
        case Chain():
            inner = [sign for operand in expression.operands for sign in _signs(operand)]
            is_share = getattr(expression.operands[0], "kind", "") in ("percent", "share")
            return [word.type for word in expression.operators] + inner + ["MULTIPLY"] * is_share
        case Spread(around=False, shape=None):
            return ["TO"]
        case Labelled():
            return _signs(expression.operand)
    return [] if isinstance(expression, Amount) else ["FUNCTION"]


def _is_chat(sheet: Sheet, formulas: list[Formula]) -> bool:
    """`we won 3-1` and `move it from 2 to 4` have the form of sums, but no real operator and no question."""
    signs = [sign for formula in formulas for sign in _signs(formula.expression)]
    words = [part for clause in sheet.statements for part in clause.parts if isinstance(part, Word)]
    is_sum = (
        len(signs) > 1
        or any(sign not in _CHATTY_SIGNS for sign in signs)
        or " / " in sheet.typed(formulas[0])
    )
    is_size = re.fullmatch(r"\d+[xX]\d+", sheet.typed(formulas[0])) and not sheet.is_asked  # `a 2x4`
    if (is_sum and not is_size) or formulas[0].name or not words:
        return False
    if signs != ["TO"]:
        return has_side(words) or not sheet.is_asked
    is_only_nouns = len(words) <= 2 and all(word.start >= formulas[0].end for word in words)
    is_a_move = any(figure.has("FROM") for figure in sheet.figures) and not sheet.says("TAKES", "TOOK")
    return not sheet.is_asked and (is_a_move or not (sheet.says(*_ESTIMATING) or is_only_nouns))


def _lone_range(sheet: Sheet, figure: Figure, pair: Range) -> Expression | None:
    low, high = pair.low, pair.high
    is_stated = figure.marks <= {"OF", "AT", "FOR", "FROM", "ON"} or (
        sheet.is_asked and figure.marks == {"IN"}
    )
    if not (is_stated and isinstance(low, Amount) and isinstance(high, Amount)):
        return None
    if sheet.text[low.end : high.start] == "-" and not sheet.questions and not high.unit:
        return Chain(*pair.span, [low, high], [Word(low.end, high.start, "DASH", "-")])
    return Spread(*pair.span, low, high, around=False, shape=None)


def _is_conversion(sheet: Sheet, figure: Figure) -> bool:
    """`2y 6mo in days`"""
    is_asked = any(isinstance(part, InUnit) for part in sheet.layout.message.parts)
    is_evidence = sheet.says("NAME", "ESTIMATE", "MY_GUESS", "FIRST", "PAST", "TOOK", "STARTED")
    return is_asked and figure.kind != "" and not figure.marks and not is_evidence


def formulas_of(sheet: Sheet) -> list[Formula]:
    """A lone range, or an amount to convert, counts as one."""
    formulas = [part for clause in sheet.statements for part in clause.parts if isinstance(part, Formula)]
    figure = sheet.figures[0] if len(sheet.figures) == 1 and not formulas else None
    if figure and isinstance(figure.value, Range) and (spread := _lone_range(sheet, figure, figure.value)):
        formulas = [Formula(*spread.span, spread)]
        take_shared_period(sheet)
    elif figure and figure.amount and _is_conversion(sheet, figure):
        formulas = [Formula(*figure.span, figure.amount)]
    if not formulas or sheet.says(*_OTHER_RULES) or _is_chat(sheet, formulas):
        return []
    sheet.use([*formulas, *filter(None, [figure])])
    sheet.use(
        word
        for word in sheet.anywhere("LEFT")
        if any(sign == "MINUS" for f in formulas for sign in _signs(f.expression))
    )
    return formulas


def _check_edges(sheet: Sheet, formula: Formula) -> None:
    """What touches a formula, as in `gamma(3)` and `2 * 5!`, was meant as part of it."""
    before = sheet.beside(formula, -1) if formula in sheet.layout.positions else None
    if (
        isinstance(before, Word)
        and before.type == "NAME"
        and sheet.text[before.end : formula.start + 1] == "("
    ):
        raise Unreadable(f"I don't know the function {sheet.quoted(before)}.", before.span)
    if sheet.text[formula.end : formula.end + 1] == "!" and sheet.text[formula.end - 1].isdigit():
        mark = formula.end, formula.end + 1
        raise Unreadable("I don't do factorials.", mark, sheet.edited(mark, ""))


def result_of(sheet: Sheet, arithmetic: Arithmetic, formulas: list[Formula]) -> Term:
    """The one formula that has no name, or else the last."""
    results = [formula for formula in formulas if formula.name is None]
    if len(results) > 1:
        raise Unreadable(
            f"I don't know how {sheet.quoted(results[1])} joins the sum before it.", results[1].span
        )
    for formula in formulas:
        _check_edges(sheet, formula)
        if formula.name in arithmetic.names:
            raise Unreadable(f"“{formula.name}” is given a value twice.", formula.span)
        if formula.name:
            arithmetic.names[formula.name] = arithmetic.term(formula.expression)
    last = None if results else formulas[-1].name
    term = arithmetic.names[last] if last else arithmetic.term(results[0].expression)
    # A question may name what it asks about: `p(profit > 0)`.
    sheet.use(word for word in sheet.anywhere("VARIABLE") if word.key == last)
    for formula in formulas:
        if formula.name not in (None, last, *arithmetic.used_names):
            raise Unreadable(f"“{formula.name}” is given a value but never used.", formula.span)
    return term
