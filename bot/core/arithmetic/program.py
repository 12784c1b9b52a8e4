"""Runs a term on arrays of points."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce

import numpy as np
from scipy.special import ndtr

from bot.core.arithmetic.algebra import NEGLIGIBLE, Doubt
from bot.core.arithmetic.constants import LARGEST, SMALLEST
from bot.core.arithmetic.expression import bottom_up
from bot.core.arithmetic.points import Array, Scores, normal_scores
from bot.core.arithmetic.terms import Exponential, Extreme, Leaf, Logarithm, Product, Sum, Term
from bot.core.errors import Cause, Impossible
from bot.core.ranges import Bell, LogitNormal, Lognormal

_OUTSIDE = {
    Cause.DIVISION_BY_ZERO: np.equal,
    Cause.LOG_OF_NON_POSITIVE: np.less_equal,
    Cause.ROOT_OF_NEGATIVE: np.less,
}
# Magnitudes are judged on the first points alone, which are evenly spread too.
_GLANCE = 256
_MOST_BEYOND_LIMITS = 0.11
# Single precision is five times as quick. Between these log-scale deviations it neither blurs nor overflows.
_NARROWEST, _WIDEST = 0.01, 2.5


def _drawn(leaf: Leaf, scores: Scores) -> Array:
    shape = leaf.draw.distribution
    if isinstance(shape, Lognormal) and _NARROWEST < shape.sigma < _WIDEST:
        factors = scores * np.float32(shape.sigma)
        return np.asarray(np.multiply(np.exp(factors, out=factors), math.exp(shape.mu), dtype=np.float64))
    values = scores.astype(np.float64)
    if not isinstance(shape, Bell):
        return np.asarray(shape.low + (shape.high - shape.low) * ndtr(values))
    values *= shape.sigma
    values += shape.mu
    if isinstance(shape, Lognormal):
        return np.exp(values, out=values)
    return 1 / (1 + np.exp(-values)) if isinstance(shape, LogitNormal) else values


def _computed(term: Term, operands: list[Array]) -> Array:
    # Taking sizes folds the negligible stray points of sqrt(100 ± 2) back into the domain.
    match term:
        case Sum():
            parts = zip(operands, term.weights.values(), strict=True)
            total = reduce(np.add, (part if weight == 1 else part * weight for part, weight in parts))
            return total + term.constant if term.constant else total
        case Product():
            factors = (
                factor if power == 1 else (np.abs(factor) if power % 1 else factor) ** power
                for factor, power in zip(operands, term.powers.values(), strict=True)
            )
            return reduce(np.multiply, factors)
        case Extreme():
            pick = np.maximum if term.greatest else np.minimum
            return np.asarray(pick(reduce(pick, operands), term.constant))
        case Logarithm():
            return np.asarray(np.log(np.abs(operands[0])))
    return np.exp(operands[0])


def _check_magnitude(values: Array, operands: list[Array]) -> None:
    sizes = np.abs(values[:_GLANCE])
    if sizes.min() >= SMALLEST and sizes.max() <= LARGEST:
        return
    beyond = ~((sizes >= SMALLEST) & (sizes <= LARGEST))
    # A zero is an underflow unless an operand is zero.
    for operand in operands:
        beyond &= operand[:_GLANCE] != 0
    if beyond.mean() > _MOST_BEYOND_LIMITS:
        raise Impossible(Cause.MAGNITUDE)


class Program:
    """The terms that a root and some doubts depend on, in the order to compute them."""

    def __init__(self, root: Term, doubts: Sequence[Doubt] = ()) -> None:
        self.root = root
        self._doubts: dict[Term, list[Cause]] = {}
        for doubt in dict.fromkeys(doubts):
            self._doubts.setdefault(doubt.term, []).append(doubt.cause)
        self.terms = list(bottom_up([root, *self._doubts], lambda term: term.operands))
        self.leaves = [term for term in self.terms if isinstance(term, Leaf)]
        self._uses = Counter(operand for term in self.terms for operand in term.operands)
        self._last_use = {operand: term for term in self.terms for operand in term.operands}
        #: Array operations in one run.
        self.steps = self._uses.total() + len(self.terms)
        self._stretches = dict.fromkeys(self.leaves, 1.0) | dict(self._merged())
        self.dimensions = sum(map(bool, self._stretches.values()))

    def _merged(self) -> Iterator[tuple[Leaf, float]]:
        """Lognormals that only multiply each other, or normals that only add, are as one.

        The widest stretches to stand for them all and the rest stay still. Points are more even in
        fewer dimensions.
        """
        for term in self.terms:
            if isinstance(term, Sum | Product):
                amounts = term.weights if isinstance(term, Sum) else term.powers
                widths = {
                    leaf: abs(amount) * form.deviation
                    for leaf, amount in amounts.items()
                    if isinstance(leaf, Leaf) and self._uses[leaf] == 1
                    if (form := leaf.normal if isinstance(term, Sum) else leaf.log_normal)
                }
                widest = max(widths, key=widths.__getitem__, default=None)
                for leaf, width in widths.items():
                    yield leaf, math.hypot(*widths.values()) / width if leaf is widest and width else 0.0

    def sample(self, count: int, *, start: int = 0, checking: bool = False) -> Array:
        """The root's values from point `start` to `count`. `checking` settles the doubts and limits."""
        rows = (row[start:] for row in normal_scores(count, self.dimensions))
        scores = {
            leaf: next(rows) * np.float32(stretch) if stretch else np.zeros(1, np.float32)
            for leaf, stretch in self._stretches.items()
        }
        values = self.run(scores, checking=checking)
        if checking and np.isnan(values).any():
            raise Impossible(Cause.MAGNITUDE)
        return values

    def run(self, scores: Mapping[Leaf, Scores], *, checking: bool = False) -> Array:
        """The root's values where each draw has the given normal scores."""
        values: dict[Term, Array] = {}
        with np.errstate(all="ignore"):
            for term in self.terms:
                operands = [values[operand] for operand in term.operands]
                own = _drawn(term, scores[term]) if isinstance(term, Leaf) else _computed(term, operands)
                values[term] = own
                if checking:
                    self._check(term, own, operands)
                for operand in term.operands:
                    if self._last_use[operand] is term and operand is not self.root:
                        del values[operand]
        return values[self.root]

    def _check(self, term: Term, values: Array, operands: list[Array]) -> None:
        if isinstance(term, Product | Exponential):
            _check_magnitude(values, operands)
        elif term is self.root:
            _check_magnitude(values, [values])
        for cause in self._doubts.get(term, ()):
            if np.count_nonzero(_OUTSIDE[cause](values, 0)) > NEGLIGIBLE * len(values):
                raise Impossible(cause)
