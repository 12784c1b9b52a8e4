"""Turns a sum into the core's expressions."""

from dataclasses import replace
from functools import reduce

from bot import limits
from bot.core import arithmetic as core
from bot.meaning.amounts import Amount
from bot.meaning.request import Unanswerable
from bot.meaning.sums import Call, Chain, Expression, Labelled, Name, Spread, Sum
from bot.models.ranges import check_level, shaped
from bot.models.sums.terms import Term, apply
from bot.render.lines import clipped
from bot.units import NO_UNIT, PERCENT, Unit


def _unit_of_range(low: Term, high: Term) -> Unit:
    """In `$3 to $6 per day`, whatever the first end lacks comes from the second."""
    kinds = {(name.kind, power > 0) for name, power in low.unit.powers}
    lacking = ((name, power) for name, power in high.unit.powers if (name.kind, power > 0) not in kinds)
    return low.unit * Unit.product((n, p) for n, p in lacking if p < 0 or not low.unit or n.kind == "count")


def _fault(part: Expression, problem: str) -> Unanswerable:
    return Unanswerable(f"“{clipped(str(part), 40)}” {problem}.", part)


def _constant(part: Expression, expression: core.Expression) -> float:
    value = expression if isinstance(expression, float) else core.evaluate(expression).value
    if not isinstance(value, float):
        raise _fault(part, "has a range where it needs one number")
    return value


def _alike(part: Expression, term: Term, unit: Unit) -> core.Expression:
    value = term.value_in(unit)
    if value is None:
        hint = "; I don't convert between currencies" * (term.unit.kind == unit.kind == "money")
        raise _fault(part, f"is in {term.unit}, which doesn't go with {unit}{hint}")
    return value


def _added(part: Expression, left: Term, operator: str, right: Term) -> Term:
    if right.is_percent and not left.is_percent:
        return Term(apply("*", left.value, apply(operator, 1.0, right.value)), left.unit)
    value = apply(operator, left.value, _alike(part, right, left.unit))
    return Term(value, left.unit or right.unit, left.is_percent and right.is_percent)


def _raised(part: Expression, base: Term, exponent: Term) -> Term:
    # The years of `1.05^10 years` are only a label.
    if exponent.measured.without("time"):
        raise _fault(part, f"has an exponent in {exponent.unit}")
    unit = base.measured ** _constant(part, exponent.value) if base.measured else NO_UNIT
    return Term(apply("^", base.value, exponent.value), unit, base.is_percent and not exponent.is_percent)


def _ends(spread: Spread, low: Term, high: Term, unit: Unit) -> tuple[float, float]:
    first = _constant(spread, low.value)
    second = _constant(spread, _alike(spread.high, Term(high.value, high.unit or unit), unit))
    if not spread.is_margin:
        return first, second
    # `100 ± 10%` is relative, and `50% ± 5` is in points.
    margin = (
        second if low.is_percent == high.is_percent else second * (0.01 if low.is_percent else abs(first))
    )
    if not first - margin < first + margin:
        raise _fault(spread, "needs a margin above zero")
    return first - margin, first + margin


class Arithmetic:
    """One sum's names and ranges, and its result."""

    def __init__(self, whole: Sum) -> None:
        self.draws: dict[core.Draw, Spread] = {}
        self.level = check_level(whole.level)
        self._names: dict[str, Term] = {}
        self._used: set[str] = set()
        for name, value in whole.definitions:
            if name in self._names:
                raise _fault(Name(name), "is given a value twice")
            self._names[name] = self._term(value)
        self.result = self._term(whole.result)
        for name in self._names.keys() - self._used:
            raise _fault(Name(name), "is given a value but never used")

    def _term(self, part: Expression) -> Term:
        match part:
            case Amount(value, unit):
                return Term(float(value), unit.without("percent"), unit == PERCENT)
            case Name(name):
                if name not in self._names:
                    raise _fault(part, "is used before it is given a value")
                self._used.add(name)
                return self._names[name]
            case Labelled():
                return self._term(part.operand).labelled(part.unit, part.per)
            case Spread():
                return self._spread(part)
            case Call():
                return self._call(part)
        return self._chain(part)

    def _chain(self, chain: Chain) -> Term:
        terms = [self._term(operand) for operand in chain.operands]
        if chain.operators[0] == "^":
            return reduce(lambda exponent, base: _raised(chain, base, exponent), reversed(terms))
        result = terms[0]
        for operator, operand, term in zip(chain.operators, chain.operands[1:], terms[1:], strict=True):
            is_added = operator in "+-"
            result = (
                _added(operand, result, operator, term)
                if is_added
                else result.times(term, divide=operator == "/")
            )
        return result

    def _call(self, call: Call) -> Term:
        function, terms = call.function, [self._term(argument) for argument in call.arguments]
        takes_several = function in ("min", "max")
        if takes_several != (len(terms) > 1):
            raise _fault(call, f"takes {'two or more values' if takes_several else 'one value'}")
        if takes_several:
            unit = next((term.unit for term in terms if term.unit), NO_UNIT)
            values = [_alike(*pair, unit) for pair in zip(call.arguments, terms, strict=True)]
            return Term(apply(function, *values), unit, all(term.is_percent for term in terms))
        (term,) = terms
        if function == "neg":
            return replace(term, value=apply("neg", term.value))
        if term.measured and function != "sqrt":
            raise _fault(call, f"needs a plain number, not one in {term.measured}")
        return Term(apply(function, term.value), term.measured**0.5)

    def _spread(self, spread: Spread) -> Term:
        low, high = self._term(spread.low), self._term(spread.high)
        unit = _unit_of_range(low, high)
        is_percent = low.is_percent or (high.is_percent and not spread.is_margin)
        shown = PERCENT if is_percent else unit.without("count")
        shape = spread.shape or "normal" * spread.is_margin
        draw = core.Draw(shaped(spread, *_ends(spread, low, high, unit), shown, shape, self.level))
        self.draws[draw] = spread
        if len(self.draws) > limits.RANGES:
            raise Unanswerable(f"I take up to {limits.RANGES} ranges in one message.", spread)
        return Term(draw, unit, is_percent and not unit.without("count"))
