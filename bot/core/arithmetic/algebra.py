"""Reduces an expression to a number or a term, collecting like terms so that a − a and a/a cancel."""

import math
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from bot.core.arithmetic import constants
from bot.core.arithmetic.constants import LARGEST, SMALLEST, Number
from bot.core.arithmetic.expression import Draw, Expression, Operation, bottom_up
from bot.core.arithmetic.terms import Exponential, Extreme, Leaf, Logarithm, Product, Sum, Term
from bot.core.errors import Cause, Impossible
from bot.core.numerics import Z90, exp

Value: TypeAlias = Number | Term

#: A range may stray outside a function's domain with this chance, so that sqrt(100 ± 2) works.
NEGLIGIBLE = 1e-4


@dataclass(frozen=True)
class Doubt:
    """A domain error that neither the support nor a formula rules out. The points will decide."""

    term: Term
    cause: Cause


def _as_sum(value: Value) -> tuple[float, Mapping[Term, float]]:
    if isinstance(value, Sum):
        return value.constant, value.weights
    return (0.0, {value: 1.0}) if isinstance(value, Term) else (float(value), {})


def _as_product(term: Term) -> tuple[float, Mapping[Term, float]]:
    coefficient = 1.0
    if isinstance(term, Sum) and not term.constant and len(term.weights) == 1:
        [(term, coefficient)] = term.weights.items()
    return coefficient, term.powers if isinstance(term, Product) else {term: 1.0}


def _collected(first: Mapping[Term, float], second: Mapping[Term, float]) -> dict[Term, float]:
    collected = dict(first)
    for term, amount in second.items():
        collected[term] = float(constants.add(collected.get(term, 0.0), amount))
        if not collected[term]:
            del collected[term]
    return collected


def _within_limits(value: Value) -> Value:
    """A range is as large as the ends of its 90% interval."""
    if not isinstance(value, Term):
        return constants.checked(value)
    if value.normal and not value.normal.loads:
        return constants.checked(value.normal.centre)
    if value.log_normal and not value.log_normal.loads:
        return constants.checked(constants.exponential(value.log_normal.centre))
    if value.normal:
        size = abs(value.normal.centre) + Z90 * value.normal.deviation
    elif value.log_normal:
        size = exp(abs(value.log_normal.centre) + Z90 * value.log_normal.deviation)
    else:
        size = max(value.low, -value.high, min(1.0, max(value.high, -value.low)))
    if not SMALLEST <= size <= LARGEST:
        raise Impossible(Cause.MAGNITUDE)
    return value


class Algebra:
    """One reduction. Terms are made once each, so equal ones are the same object."""

    def __init__(self) -> None:
        self.doubts: list[Doubt] = []
        self._terms: dict[Hashable, Term] = {}

    def reduce(self, expression: Expression) -> Value:
        values: dict[Expression, Value] = {}
        for node in bottom_up([expression], lambda node: getattr(node, "operands", ())):
            if isinstance(node, Operation):
                operands = [values[operand] for operand in node.operands]
                values[node] = _within_limits(self._apply(node.operator, operands))
            else:
                values[node] = Leaf(node) if isinstance(node, Draw) else constants.literal(node)
        return values[expression]

    def _apply(self, operator: str, operands: list[Value]) -> Value:
        first, last = operands[0], operands[-1]
        match operator:
            case "+":
                return self._add(first, last)
            case "-":
                return self._add(first, self._multiply(last, -1))
            case "*":
                return self._multiply(first, last)
            case "/":
                return self._multiply(first, self._power(last, -1))
            case "^":
                return self._power(first, last)
            case "neg":
                return self._multiply(first, -1)
            case "sqrt":
                return self._power(first, 0.5)
            case "exp":
                return self._exponential(first)
            case "ln":
                return self._logarithm(first)
            case "log10" if not isinstance(first, Term) and first > 0:
                return math.log10(first)
            case "log10":
                return self._multiply(self._logarithm(first), 1 / math.log(10))
            case "min" | "max":
                return self._extreme(operator == "max", operands)
        raise ValueError(operator)

    def _once(self, key: Hashable, make: Callable[[], Term]) -> Term:
        if key not in self._terms:
            self._terms[key] = make()
        return self._terms[key]

    def _sum(self, constant: float, weights: Mapping[Term, float]) -> Value:
        if not weights:
            return constant
        if not constant and list(weights.values()) == [1.0]:
            return next(iter(weights))
        return self._once((Sum, constant, frozenset(weights.items())), lambda: Sum(constant, weights))

    def _product(self, coefficient: Number, powers: Mapping[Term, float]) -> Value:
        if not 0 < math.fabs(coefficient) < math.inf or any(
            abs(power) > LARGEST for power in powers.values()
        ):
            raise Impossible(Cause.MAGNITUDE)
        if not powers:
            return coefficient
        if list(powers.values()) == [1.0]:
            return self._multiply(next(iter(powers)), coefficient)
        product = self._once((Product, frozenset(powers.items())), lambda: Product(powers))
        return self._multiply(product, coefficient)

    def _add(self, a: Value, b: Value) -> Value:
        if not isinstance(a, Term) and not isinstance(b, Term):
            return constants.add(a, b)
        (constant_a, weights_a), (constant_b, weights_b) = _as_sum(a), _as_sum(b)
        return self._sum(float(constants.add(constant_a, constant_b)), _collected(weights_a, weights_b))

    def _multiply(self, a: Value, b: Value) -> Value:
        if not isinstance(a, Term):
            return self._multiply(b, a) if isinstance(b, Term) else a * b
        if isinstance(b, Term):
            (coefficient_a, powers_a), (coefficient_b, powers_b) = _as_product(a), _as_product(b)
            return self._product(coefficient_a * coefficient_b, _collected(powers_a, powers_b))
        factor = float(b)
        if factor in (0, 1):
            return a if factor else 0.0
        constant, weights = _as_sum(a)
        scaled = {term: weight * factor for term, weight in weights.items()}
        if not all(0 < abs(weight) < math.inf for weight in scaled.values()):
            raise Impossible(Cause.MAGNITUDE)
        return self._sum(constant * factor, scaled)

    def _power(self, base: Value, exponent: Value) -> Value:
        if isinstance(exponent, Term):
            if base == 0:
                self._require(self._extreme(True, [exponent, 0.0]), Cause.DIVISION_BY_ZERO)
                return 0.0
            return self._exponential(self._multiply(exponent, self._logarithm(base, Cause.ROOT_OF_NEGATIVE)))
        if not isinstance(base, Term):
            return constants.power(base, exponent)
        power = float(exponent)
        if not power:
            return 1.0
        if power < 0:
            self._require(base, Cause.DIVISION_BY_ZERO)
        coefficient, powers = _as_product(base)
        if power % 1:
            self._require(base, Cause.ROOT_OF_NEGATIVE)
            # A root distributes only over positive factors: sqrt(a²) is not a.
            if coefficient < 0 or any(factor.low < 0 for factor in powers):
                return self._product(1.0, {base: power})
        raised = {factor: own * power for factor, own in powers.items()}
        return self._product(constants.power(coefficient, power), raised)

    def _exponential(self, value: Value) -> Value:
        if not isinstance(value, Term):
            return constants.exponential(value)
        return self._once((Exponential, value), lambda: Exponential(value))

    def _logarithm(self, value: Value, cause: Cause = Cause.LOG_OF_NON_POSITIVE) -> Value:
        if not isinstance(value, Term):
            if value <= 0:
                raise Impossible(cause)
            return math.log1p(value - 1) if 0.5 < value < 2 else math.log(value)
        self._require(value, cause)
        return self._once((Logarithm, value), lambda: Logarithm(value))

    def _extreme(self, greatest: bool, operands: list[Value]) -> Value:
        sign = 1 if greatest else -1
        pick = max if greatest else min
        constant = pick((each for each in operands if not isinstance(each, Term)), default=-sign * math.inf)
        terms = tuple(
            term
            for term in dict.fromkeys(operands)
            if isinstance(term, Term) and (term.high > constant if greatest else term.low < constant)
        )
        if not terms:
            return constant
        if len(terms) == 1 and (terms[0].low >= constant if greatest else terms[0].high <= constant):
            return terms[0]
        key = (Extreme, greatest, frozenset(terms), constant)
        return self._once(key, lambda: Extreme(greatest, terms, float(constant)))

    def _require(self, value: Value, cause: Cause) -> None:
        """Refuse a divisor that can be zero, or the operand of a root or logarithm that can be negative."""
        if not isinstance(value, Term):
            if value == 0:
                raise Impossible(cause)
        elif value.low > 0 or (cause is Cause.DIVISION_BY_ZERO and value.high < 0):
            return
        elif (shape := value.closed_form()) is None:
            if value.high < 0:
                raise Impossible(cause)
            self.doubts.append(Doubt(value, cause))
        elif cause is not Cause.DIVISION_BY_ZERO and shape.below(0) > NEGLIGIBLE:
            raise Impossible(cause)
