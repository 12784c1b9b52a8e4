"""Uncertain quantities in a normal form. Each knows its support, and any closed form that it has."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bot.core.arithmetic.constants import add
from bot.core.arithmetic.expression import Draw
from bot.core.distribution import Distribution
from bot.core.numerics import exp, log
from bot.core.ranges import Lognormal, Normal
from bot.core.transforms import Affine


@dataclass(frozen=True)
class Gaussian:
    """centre + Σ load · Z, with one independent standard normal Z for each draw."""

    centre: float
    loads: Mapping[Draw, float]

    @property
    def deviation(self) -> float:
        return math.hypot(*self.loads.values())


def _combined(centre: float, parts: Iterable[tuple[Gaussian | None, float]]) -> Gaussian | None:
    loads: dict[Draw, float] = {}
    for part, weight in parts:
        if part is None:
            return None
        centre = float(add(centre, weight * part.centre))
        for draw, load in part.loads.items():
            loads[draw] = float(add(loads.get(draw, 0.0), weight * load))
    return Gaussian(centre, {draw: load for draw, load in loads.items() if load})


class Term:
    operands: tuple["Term", ...] = ()
    low: float
    high: float
    #: Set where the term is normal, and where its logarithm is.
    normal: Gaussian | None = None
    log_normal: Gaussian | None = None

    def closed_form(self) -> Distribution | None:
        if self.normal:
            return Normal(self.normal.centre, self.normal.deviation)
        if self.log_normal:
            return Lognormal(self.log_normal.centre, self.log_normal.deviation)
        return None


class Leaf(Term):
    def __init__(self, draw: Draw) -> None:
        self.draw = draw
        shape = draw.distribution
        self.low, self.high = shape.low, shape.high
        if isinstance(shape, Normal):
            self.normal = Gaussian(shape.mu, {draw: shape.sigma})
        elif isinstance(shape, Lognormal):
            self.log_normal = Gaussian(shape.mu, {draw: shape.sigma})

    def closed_form(self) -> Distribution:
        return self.draw.distribution


class Sum(Term):
    """constant + Σ weight · term, where no term is itself a sum."""

    def __init__(self, constant: float, weights: Mapping[Term, float]) -> None:
        self.constant, self.weights = constant, weights
        self.operands = tuple(weights)
        low = high = constant
        for term, weight in weights.items():
            low += weight * (term.low if weight > 0 else term.high)
            high += weight * (term.high if weight > 0 else term.low)
        self.low = -math.inf if math.isnan(low) else low
        self.high = math.inf if math.isnan(high) else high
        self.normal = _combined(constant, ((term.normal, weight) for term, weight in weights.items()))
        if len(weights) == 1 and not constant:
            [(term, weight)] = weights.items()
            if weight > 0:
                self.log_normal = _combined(math.log(weight), [(term.log_normal, 1.0)])

    def closed_form(self) -> Distribution | None:
        if (own := super().closed_form()) or len(self.weights) != 1:
            return own
        [(term, weight)] = self.weights.items()
        base = term.closed_form()
        return Affine(base, weight, self.constant) if base else None


def _raised(x: float, power: float) -> float:
    if power == 1:
        return x
    size = exp(power * log(abs(x)))
    return -size if x < 0 and power % 2 else size


def _power_support(term: Term, power: float) -> list[float]:
    low, high = (max(term.low, 0.0) if power % 1 else term.low), term.high
    ends = [_raised(low, power), _raised(high, power)]
    if low < 0 <= high:
        ends += [-math.inf, math.inf] if power < 0 and power % 2 else [_raised(0.0, power)]
    return ends


class Product(Term):
    """Π term ^ power."""

    def __init__(self, powers: Mapping[Term, float]) -> None:
        self.powers = powers
        self.operands = tuple(powers)
        self.low = self.high = 1.0
        for term, power in powers.items():
            ends = _power_support(term, power)
            corners = [a * b if a and b else 0.0 for a in (self.low, self.high) for b in ends]
            self.low, self.high = min(corners), max(corners)
        self.log_normal = _combined(0.0, ((term.log_normal, power) for term, power in powers.items()))


class Exponential(Term):
    def __init__(self, operand: Term) -> None:
        self.operands = (operand,)
        self.low, self.high = exp(operand.low), exp(operand.high)
        self.log_normal = operand.normal


class Logarithm(Term):
    def __init__(self, operand: Term) -> None:
        self.operands = (operand,)
        self.low, self.high = log(operand.low), log(operand.high)
        self.normal = operand.log_normal


class Extreme(Term):
    """The greatest or the least of some terms and a constant, which may be infinite."""

    def __init__(self, greatest: bool, operands: tuple[Term, ...], constant: float) -> None:
        self.greatest, self.operands, self.constant = greatest, operands, constant
        pick = max if greatest else min
        self.low = pick(constant, *(term.low for term in operands))
        self.high = pick(constant, *(term.high for term in operands))
