"""Arithmetic on ranges."""

from dataclasses import dataclass

from bot.core.arithmetic import Outcome, evaluate
from bot.models.baseline import Baseline, Finding, Model
from bot.models.quantity import Quantity
from bot.reading.arithmetic import Arithmetic, Term
from bot.reading.measures import into_asked_unit
from bot.reading.naming import has_side
from bot.reading.questions import Question
from bot.reading.ranges import SHAPE_NAMES
from bot.reading.sheet import Sheet
from bot.render.amounts import amount, clipped, exact, unit_label
from bot.render.numbers import percent
from bot.reply import Result, Rule
from bot.units import Unit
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

RULE = Rule(
    name="fermi",
    title="Fermi arithmetic",
    purpose="Sums with 90% ranges in place of numbers.",
    examples=(
        "2M to 4M * 1% to 5% / 500 to 1500",
        "300 to 500 km / (60 to 100 km per hour) in minutes",
        "sales = $200k to $900k; costs = $300k to $500k; sales - costs, p(>$0)",
    ),
    formula="`a to b` is a 90% interval: lognormal if both ends are positive, logit-normal for percentages strictly "
    "between 0% and 100%, and normal if an end is negative. Products and quotients of lognormals are exact; the "
    "rest is computed on fixed low-discrepancy points.",
    assumes="That the ranges are independent, and that each really holds the truth 9 times in 10.",
    misleads="When the ranges move together, or are too narrow, as most people's are.",
)
_OTHER_RULES = ("SAMPLE", "BEEN", "LASTED", "SO_FAR", "OLD", "STAR", "RATED", "REVIEWS", "COUNTS")
_CONSTANT_DIGITS = 6
_CHATTY_SIGNS = frozenset({"TO", "DASH", "MINUS", "SLASH", "IN", "OF", "PER"})


@dataclass
class Constant(Baseline):
    value: float
    unit: Unit
    command: str
    working: str

    def answer(self, sheet: Sheet, question: Question) -> Finding:
        if question.kind not in ("open", "summary") or question.clause.figures:
            cause = "With no range in it, that is just one number. Write an uncertain part as “a to b”."
            raise self.cannot_answer(question, cause)
        scale, unit = (
            into_asked_unit(sheet, self.unit, question.in_unit) if question.in_unit else (1, self.unit)
        )
        value = self.value * scale
        line = f"{clipped(self.command, 90)} comes to {amount(value, unit, 12)}, by plain arithmetic."
        is_short = float(f"{value:.{_CONSTANT_DIGITS}g}") == float(f"{value:.12g}")
        headline = exact(value, unit) if is_short else amount(value, unit, 4)
        return Finding(Result("quantity", (value,), unit_label(unit), headline, line))


def _is_chat(sheet: Sheet, formulas: list[Formula]) -> bool:
    """`we won 3-1` and `move it from 2 to 4` have the form of sums, but no real operator and no question."""
    has_operator = any(
        not _CHATTY_SIGNS.issuperset(_signs(formula.expression)) or formula.name for formula in formulas
    )
    words = [part for clause in sheet.statements for part in clause.parts if isinstance(part, Word)]
    if has_operator or not words:
        return False
    if has_side(words) and isinstance(formulas[0].expression, Chain):
        return True
    if "%" in sheet.typed(formulas[0]).replace("percent", "%") and "OF" in _signs(formulas[0].expression):
        return False
    is_range = "TO" in _signs(formulas[0].expression)
    is_estimate = sheet.says(
        "TAKES", "TOOK", "ESTIMATE", "MY_GUESS", "CLAIM", "CONTINUES", "BE", "WILL", "CHANCE"
    )
    is_only_nouns = all(word.start >= formulas[0].end for word in words) and len(words) <= 2
    is_a_move = any(figure.has("FROM") for figure in sheet.figures) and not sheet.says("TAKES", "TOOK")
    return not sheet.is_asked and not (is_range and not is_a_move and (is_estimate or is_only_nouns))


def _signs(expression: Expression) -> set[str]:
    """The classes of the outermost operators."""
    match expression:
        case Chain():
            return {word.type for word in expression.operators}.union(*map(_signs, expression.operands))
        case Spread(around=False, shape=None):
            return {"TO"}
        case Labelled():
            return _signs(expression.operand)
    return set() if isinstance(expression, Amount) else {"FUNCTION"}


def _as_formula(sheet: Sheet, figure: Figure) -> Expression | None:
    """A lone range, or an amount to convert, is arithmetic too."""
    value = figure.value
    if isinstance(value, Range) and isinstance(value.low, Amount) and isinstance(value.high, Amount):
        if figure.marks <= {"OF", "AT", "FOR", "FROM", "ON"} or (sheet.questions and figure.marks == {"IN"}):
            sheet.use([figure])
            if (
                sheet.text[value.low.end : value.high.start] == "-"
                and not sheet.questions
                and not value.high.unit
            ):
                return Chain(
                    *value.span, [value.low, value.high], [Word(value.low.end, value.high.start, "DASH", "-")]
                )
            return Spread(*value.span, value.low, value.high, around=False, shape=None)
    is_converted = any(isinstance(part, InUnit) for part in sheet.layout.message.parts)
    if (
        isinstance(value, Amount)
        and value.unit
        and is_converted
        and not figure.marks
        and not sheet.says("NAME", "ESTIMATE", "FIRST", "PAST", "TOOK", "STARTED")
    ):
        sheet.use([figure])
        return value
    return None


def _result(sheet: Sheet, arithmetic: Arithmetic, formulas: list[Formula]) -> Term:
    term = Term(0.0)
    results = [formula for formula in formulas if formula.name is None]
    if len(results) > 1:
        raise Unreadable(
            f"I don't know how {sheet.quoted(results[1])} joins the sum before it.", results[1].span
        )
    for formula in sorted(formulas, key=lambda formula: formula.name is None):
        sheet.use([formula])
        before = sheet.beside(formula, -1) if formula in sheet.layout.positions else None
        if (
            isinstance(before, Word)
            and before.type == "NAME"
            and sheet.text[before.end : formula.start + 1] == "("
        ):
            raise Unreadable(f"I don't know the function {sheet.quoted(before)}.", before.span)
        if sheet.text[formula.end - 1 : formula.end + 1][1:] == "!" and sheet.text[formula.end - 1].isdigit():
            raise Unreadable(
                "I don't do factorials.",
                (formula.end, formula.end + 1),
                sheet.edited((formula.end, formula.end + 1), ""),
            )
        if formula.name in arithmetic.names:
            raise Unreadable(f"“{formula.name}” is given a value twice.", formula.span)
        term = arithmetic.term(formula.expression)
        if formula.name:
            arithmetic.names[formula.name] = term
    # A question may name what it asks about: `p(profit > 0)`.
    asked = {word.key for clause in sheet.questions for word in clause.words("VARIABLE")}
    last = None if results else formulas[-1].name
    sheet.use(
        word
        for clause in sheet.questions + sheet.statements
        for word in clause.words("VARIABLE")
        if word.key == last
    )
    for formula in formulas:
        if formula.name and formula.name not in arithmetic.used_names | {last} | asked:
            raise Unreadable(f"“{formula.name}” is given a value but never used.", formula.span)
    return term


def _premise(sheet: Sheet, arithmetic: Arithmetic) -> str:
    shapes = list(dict.fromkeys(SHAPE_NAMES[type(draw.distribution)] for draw in arithmetic.draws))
    if len(arithmetic.draws) == 1:
        typed = clipped(sheet.text[slice(*next(iter(arithmetic.draws.values())))], 40)
        return (
            f"Taking {typed} as hard bounds"
            if shapes == ["uniform"]
            else f"Taking {typed} as a {shapes[0]} 90% range"
        )
    return f"With {len(arithmetic.draws)} independent {'90% ' * ('uniform' not in shapes)}ranges ({', '.join(shapes)})"


def _method(sheet: Sheet, arithmetic: Arithmetic, outcome: Outcome) -> str:
    if outcome.driver is None:
        return "by Fermi arithmetic"
    typed = clipped(sheet.text[slice(*arithmetic.draws[outcome.driver])], 30)
    return f"by Fermi arithmetic; {typed} drives {'most' if outcome.driver_share > 0.5 else 'the largest part'} of the spread"


def read(sheet: Sheet) -> Baseline | None:
    formulas = [part for clause in sheet.statements for part in clause.parts if isinstance(part, Formula)]
    if sheet.says(*_OTHER_RULES):
        return None
    if len(sheet.figures) == 1 and not formulas and (expression := _as_formula(sheet, sheet.figures[0])):
        formulas = [Formula(*expression.span, expression)]
    if not formulas or _is_chat(sheet, formulas):
        return None
    arithmetic = Arithmetic(sheet)
    term = _result(sheet, arithmetic, formulas)
    unit = term.shown_unit
    if unit.only("m") and unit.without("count").kind != "m":
        raise arithmetic.ambiguous_m()
    if not unit.name and unit.without("count"):
        unit = Unit.product(pair for pair in unit.powers if pair[0].kind != "count")
    elif unit.only("count"):
        unit = Unit()
    outcome = evaluate(term.value)
    command = "; ".join(" ".join(sheet.typed(formula).split()) for formula in formulas)
    if isinstance(outcome.value, float):
        return Constant(outcome.value, unit, command, "There is no range in it, so there is one answer.")
    how = (
        "has a closed form, so the answer is exact"
        if outcome.exact
        else "is computed on fixed, evenly spread points"
    )
    share = (
        f" The largest source of spread accounts for about {percent(round(outcome.driver_share, 2))} of it."
        if outcome.driver and 0.01 < outcome.driver_share < 0.99
        else ""
    )
    return Quantity(
        distribution=outcome.value,
        unit=unit,
        command=command,
        working=f"Each range is one independent draw, and the result {how}.{share}",
        premise=_premise(sheet, arithmetic),
        subject="the result",
        method=_method(sheet, arithmetic, outcome),
        name="Result",
    )


MODEL = Model(RULE, read, takes_formulas=True)
